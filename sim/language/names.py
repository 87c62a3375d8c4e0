"""Names as people type them: in any letter case, with or without accents, and now and then misspelt."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from .translation import language, tr

T = TypeVar("T")

_LISTED = 24  # more choices than this would bury the message
_QUOTED = 60  # characters
_CLOSE = 0.75  # the share of letters that a slip has in common with the word that was meant


@lru_cache(maxsize=16_384)
def fold(name: str) -> str:
    """The form under which two spellings of a name are equal."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("œ", "oe").replace("æ", "ae"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[\s_\-'’]+", " ", bare).strip()


def shortened(text: str) -> str:
    """Text that a message quotes."""
    return text if len(text) <= _QUOTED else text[: _QUOTED - 3] + "..."


def near_misses(word: str, choices: Iterable[str]) -> list[str]:
    """The choices of which a word may be a slip of the pen, the closest first."""
    typed, spelled = fold(word)[:_QUOTED], {fold(choice): choice for choice in choices}
    swapped = [typed[:at] + typed[at + 1] + typed[at] + typed[at + 2 :] for at in range(len(typed) - 1)]
    close = [*(form for form in swapped if form in spelled), *difflib.get_close_matches(typed, spelled, cutoff=_CLOSE)]
    return [spelled[form] for form in dict.fromkeys(close)]


def suggestion(word: str, choices: Iterable[str], aliases: Iterable[str] = (), otherwise: str | None = None) -> str:
    """A sentence that offers a close choice, or else lists the choices, unless told what to say `otherwise`."""
    choices = list(choices)
    spellings = list({fold(choice): choice for choice in [*aliases, *choices]}.values())
    if close := near_misses(word, spellings):
        return tr('Did you mean "{name}"?', name=close[0])
    if longer := [choice for choice in spellings if f" {fold(word)} " in f" {fold(choice)} "]:
        return tr("Choose from: {names}.", names=", ".join(longer[:_LISTED]))
    if otherwise is not None:
        return otherwise
    if not choices:
        return tr("There is none to choose from.")
    if len(choices) > _LISTED:
        return tr("Choose from: {names}, ...", names=", ".join(choices[:_LISTED]))
    return tr("Choose from: {names}.", names=", ".join(choices))


class Vocabulary(Generic[T]):
    """Things by their English name, also found under their aliases."""

    def __init__(self, kind: str, entries: Mapping[str, T], aliases: Mapping[str, str] | None = None) -> None:
        self.kind = kind
        self.entries = dict(entries)
        self.aliases = {alias: name for alias, name in (aliases or {}).items() if name in entries}
        self._names = {fold(alias): name for alias, name in self.aliases.items()} | {fold(n): n for n in entries}

    def find(self, word: str) -> str | None:
        """The English name, or None."""
        return self._names.get(fold(word))

    def name(self, word: str) -> str:
        if (name := self.find(word)) is None:
            raise ValueError(self.complaint(word))
        return name

    def shown(self, name: str) -> str:
        """An entry as a reader of the current language would type it.

        Its French name is its first alias, other than its English plural.
        """
        aliases = (alias for alias, english in self.aliases.items() if english == name and alias != f"{name}s")
        return next(aliases, name) if language() == "fr" else name

    def complaint(self, word: str, also_accepted: Iterable[str] = ()) -> str:
        hint = suggestion(word, map(self.shown, self.entries), [*also_accepted, *self.aliases, *self.entries])
        return tr('unknown {kind} "{word}". {hint}', kind=tr(self.kind, "kind"), word=shortened(word), hint=hint)

    def __getitem__(self, word: str) -> T:
        return self.entries[self.name(word)]


def words(kind: str, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> Vocabulary[str]:
    return Vocabulary(kind, {name: name for name in names}, aliases)
