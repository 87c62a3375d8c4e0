"""Skills that a sheet narrows down, as in "Langue (Espagnol)"."""

import re

from ..language.names import Vocabulary


def split_speciality(key: str) -> tuple[str, str]:
    """The skill, and its speciality or "", from "skill (speciality)", "skill: speciality" or "skill/speciality"."""
    skill, *speciality = re.split(r"[(:/]", key, maxsplit=1)
    return skill.strip(" .…"), "".join(speciality).strip(" )")


class SpecialisedWords(Vocabulary[str]):
    """Words that are also found with a speciality after them."""

    def __init__(self, plain: Vocabulary[str]) -> None:
        super().__init__(plain.kind, plain.entries, plain.aliases)

    def find(self, word: str) -> str | None:
        return super().find(word) or super().find(split_speciality(word)[0])
