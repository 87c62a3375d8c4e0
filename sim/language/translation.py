"""The language of what users read. English templates are the keys of every other language's phrase book.

A phrase book is the TOML files of `phrases/CODE`. A table in one of them holds a sense: what its templates become in
one system, one enum or one kind of place. A French phrase may agree with a number, as in "{count:point|points}". It is
written with plain spaces, and "de {name}" or "que {name}" is elided when the name needs it.
"""

import re
import string
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "fr")
PHRASES = Path(__file__).parent / "phrases"

Phrases = dict[tuple[str, str], str]  # by sense, which is "" for the usual one, and by English template

# The templates that were asked for and that the phrase book lacks.
misses: set[str] = set()

_current = "en"
_UNBREAKABLE = re.compile(r" (?=[:;?!»]|%(?!\())|(?<=«) ")
_VOWEL = re.compile("[aeiouàâéèêîôœ]|h(?:omme|éroïne|ôte)", re.IGNORECASE)
_ELIDED = re.compile(r"\b([Dd]|[Qq]u)e $")


def set_language(code: str) -> None:
    global _current
    if code not in LANGUAGES:
        raise ValueError(f"rixe speaks {' and '.join(LANGUAGES)}, not {code}")
    _current = code


def language() -> str:
    return _current


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _current
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


@cache
def phrase_file(path: Path) -> Phrases:
    phrases: Phrases = {}
    for key, value in tomllib.loads(path.read_text(encoding="utf-8")).items():
        sense, table = (key, value) if isinstance(value, dict) else ("", {key: value})
        phrases |= {(sense, english): _UNBREAKABLE.sub("\u00a0", text) for english, text in table.items()}
    return phrases


@cache
def phrase_book(code: str) -> Phrases:
    return {key: text for path in sorted((PHRASES / code).glob("*.toml")) for key, text in phrase_file(path).items()}


def tr(template: str, /, *senses: str, **values: Any) -> str:
    """A template in the current language, in the first of the senses that has it, filled in when values are given."""
    if _current == "en":
        return template.format(**values) if values else template
    book = phrase_book(_current)
    text = next((book[sense, template] for sense in (*senses, "") if (sense, template) in book), None)
    if text is None and has_words(template):
        misses.add(template)
    return _filled_in_french(text or template, values) if values else text or template


def has_words(template: str) -> bool:
    """Whether there is anything to translate. Some signs count, since French puts a space before them."""
    return bool(re.search(r"[a-z]{2}|\ba |[:;?%]", re.sub(r"\{[^{}]*\}", "", template)))


def named(name: str, sense: str = "name") -> str:
    """A name in the current language, if it has one there."""
    return phrase_book(_current).get((sense, name), name)


def in_french(name: str, sense: str = "name") -> str:
    """A shipped name as French readers see it, whatever the current language."""
    return phrase_book("fr").get((sense, name), name)


def figure(value: float, pattern: str = ",") -> str:
    """A number as the current language writes it."""
    text = format(value, pattern)
    return text.replace(",", "\u00a0").replace(".", ",") if _current == "fr" else text


def _filled_in_french(template: str, values: Mapping[str, Any]) -> str:
    text = ""
    for literal, key, pattern, _ in string.Formatter().parse(template):
        word = _word(values[key], pattern or "") if key else ""
        text += (_ELIDED.sub(r"\1'", literal) if _VOWEL.match(word) else literal) + word
    return text


def _word(value: Any, pattern: str) -> str:
    if "|" in pattern:  # French keeps the singular below 2
        return pattern.split("|")[not re.fullmatch(r"[-+]?[01]([.,]\d+)?", str(value))]
    return figure(value, pattern) if isinstance(value, int | float) else format(value, pattern)
