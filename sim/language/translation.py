"""The language of what users read. English templates are the keys of every other language's phrase book.

The language belongs to the call: each thread and each asyncio task has its own. A sense tells apart what one template
becomes in one system, one enum or one kind of place. French is written with plain spaces, and "de {name}" or
"que {name}" is elided when the name needs it. docs/translating.md says how to add a phrase.
"""

import re
import string
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, ParamSpec, TypeVar

from .catalogues import Book, Key, book
from .elision import elided

P = ParamSpec("P")
R = TypeVar("R")

LANGUAGES = ("en", "fr")

# The templates that were asked for and that the phrase book lacks.
misses: set[str] = set()

_current = ContextVar("language", default="en")
_NUMBER = re.compile(r"[-+]?(\d{1,18})(?:[.,]\d+)?")


def language() -> str:
    return _current.get()


def set_language(code: str) -> None:
    """For the rest of this thread or task."""
    _current.set(_known(code))


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """For this block, in this thread or task alone."""
    before = _current.set(_known(code))
    try:
        yield
    finally:
        _current.reset(before)


def in_this_language(work: Callable[P, R]) -> Callable[P, R]:
    """The same work, to hand to another thread, which would otherwise speak English."""
    return speaking(language())(work)


def _known(code: str) -> str:
    if code not in LANGUAGES:
        raise ValueError(f"rixe speaks {' and '.join(LANGUAGES)}, not {code}")
    return code


def phrase_book(code: str) -> Mapping[Key, str]:
    return book(code).phrases


def tr(template: str, /, *senses: str, **values: Any) -> str:
    """A template in the current language, in the first of the senses that has it, filled in when values are given."""
    if (code := _current.get()) == "en":
        return template.format(**values) if values else template
    phrases = phrase_book(code)
    key = next((key for sense in (*senses, "") if (key := (sense, template)) in phrases), None)
    if key is None and has_words(template):
        misses.add(template)
    text = template if key is None else _agreed(book(code), key, values)
    return _filled_in_french(text, values) if values else text


def has_words(template: str) -> bool:
    """Whether there is anything to translate. Some signs count, since French puts a space before them."""
    return bool(re.search(r"[a-z]{2}|\ba |[:;?%]", re.sub(r"\{[^{}]*\}", "", template)))


def named(name: str, sense: str = "name") -> str:
    """A name in the current language, if it has one there."""
    return phrase_book(_current.get()).get((sense, name), name)


def in_french(name: str, sense: str = "name") -> str:
    """A shipped name as French readers see it, whatever the current language."""
    return phrase_book("fr").get((sense, name), name)


def figure(value: float, pattern: str = ",") -> str:
    """A number as the current language writes it. The pattern is one of Python's, such as ",.1f" or ".0%"."""
    text, code = format(value, pattern), _current.get()
    return text if code == "en" else text.translate(_signs(code))


@cache
def _signs(code: str) -> dict[int, str]:
    """What a language writes for the signs in a number. Python rounds, so every language shows the same digits."""
    from babel import numbers  # not at the top, since English does without it

    signs = {
        ",": numbers.get_group_symbol(code),
        ".": numbers.get_decimal_symbol(code),
        "%": numbers.format_percent(0, locale=code).removeprefix("0"),
    }
    # Windows writes redirected output in a code page that lacks the narrow no-break space.
    return {ord(ours): theirs.replace("\u202f", "\u00a0") for ours, theirs in signs.items()}


def _agreed(catalogues: Book, key: Key, values: Mapping[str, Any]) -> str:
    """The phrase, in the form that its number asks for. 1.5 counts as 1, and what is no plain number as many."""
    if (plural := catalogues.plurals.get(key)) is None or not values:
        return catalogues.phrases[key]
    number = _NUMBER.fullmatch(str(values[plural.number]))
    return plural.forms[catalogues.form_for(int(number[1])) if number else -1]


def _filled_in_french(template: str, values: Mapping[str, Any]) -> str:
    text = ""
    for literal, key, pattern, _ in string.Formatter().parse(template):
        word = _word(values[key], pattern or "") if key else ""
        text += elided(literal, word) + word
    return text


def _word(value: Any, pattern: str) -> str:
    return figure(value, pattern) if isinstance(value, int | float) else format(value, pattern)
