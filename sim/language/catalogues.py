"""A language's gettext catalogues, the .po files of `phrases/CODE`, read as one phrase book.

Parsing them is slow, so the result is kept in the user's cache folder with a hash of their contents.
"""

import gettext
import hashlib
import json
import re
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..jit.cache import folder

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

PHRASES = Path(__file__).parent / "phrases"

Key = tuple[str, str]  # a sense, which is the msgctxt or "" for the usual one, and an English template

_UNBREAKABLE = re.compile(r" (?=[:;?!»]|%(?!\())|(?<=«) ")
_AGREES = re.compile(r"Agrees with \{(\w+)\}")


class Plural(NamedTuple):
    number: str  # the placeholder that the phrase agrees with
    forms: Sequence[str]


class Book(NamedTuple):
    phrases: dict[Key, str]
    plurals: dict[Key, Plural]
    form_for: Callable[[int], int]  # the catalogues' Plural-Forms


def catalogue_files(code: str) -> list[Path]:
    return sorted((PHRASES / code).glob("*.po"))


def read_catalogue(path: Path) -> "Catalog":
    from babel.messages.pofile import read_po  # not at the top: most runs find the cache, and need no parser

    with path.open("rb") as file:
        return read_po(file, ignore_obsolete=True, abort_invalid=True)


def keys_of(message: "Message") -> list[Key]:
    """An entry with a plural answers both of its English templates. The header answers none."""
    return [(message.context or "", english) for english in dict.fromkeys(forms_of(message.id)) if english]


def forms_of(text: str | Sequence[str] | None) -> list[str]:
    """Babel gives a msgid or a msgstr as one text, or as several when the entry has a plural."""
    return [text] if isinstance(text, str) else list(text or [""])


def number_of(message: "Message") -> str:
    """The placeholder that chooses among an entry's plural forms."""
    named = _AGREES.search(" ".join(message.user_comments))
    return named[1] if named else "count"


@cache
def book(code: str) -> Book:
    files = catalogue_files(code)
    compiled = _cached(files) if files else _compiled(files)
    return Book(
        {(sense, english): text for sense, english, text in compiled["phrases"]},
        {(sense, english): Plural(number, forms) for sense, english, number, forms in compiled["plurals"]},
        gettext.c2py(compiled["rule"]),
    )


def _compiled(files: Sequence[Path]) -> dict[str, Any]:
    """The translated entries, as JSON can hold them."""
    compiled: dict[str, Any] = {"phrases": [], "plurals": [], "rule": "n != 1"}
    for catalogue in map(read_catalogue, files):
        compiled["rule"] = catalogue.plural_expr
        for message in catalogue:
            forms = [_UNBREAKABLE.sub("\u00a0", form) for form in forms_of(message.string)]
            if not all(forms):
                continue
            for key, text in zip(keys_of(message), (forms[0], forms[-1]), strict=False):
                compiled["phrases"].append([*key, text])
                if message.pluralizable:
                    compiled["plurals"].append([*key, number_of(message), forms])
    return compiled


def _cached(files: Sequence[Path]) -> dict[str, Any]:
    """Each install has one file in the cache, which is written again when a catalogue or this module changes."""
    contents = hashlib.sha256(b"\0".join(path.read_bytes() for path in (Path(__file__), *files))).hexdigest()
    kept = folder() / "phrases" / f"{hashlib.sha256(bytes(files[0].parent)).hexdigest()[:24]}.json"
    with suppress(OSError, ValueError, LookupError, TypeError):  # absent, stale or damaged
        return json.loads(kept.read_bytes())[contents]
    compiled = _compiled(files)
    with suppress(OSError):  # without a cache, rixe only starts more slowly
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
            draft = Path(scratch) / "draft"
            draft.write_text(json.dumps({contents: compiled}), encoding="ascii")
            draft.replace(kept)
    return compiled
