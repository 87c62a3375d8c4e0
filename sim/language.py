"""The language of what users read. English templates are the keys of every other language's phrase book."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "fr")

_current = "en"


def set_language(code: str) -> None:
    global _current
    if code not in LANGUAGES:
        raise ValueError(f"rixe speaks {' and '.join(LANGUAGES)}, not {code}")
    _current = code


def language() -> str:
    return _current


@cache
def phrase_book(code: str) -> dict[str, str]:
    paths = sorted((Path(__file__).parent / "phrases" / code).glob("*.toml"))
    return {key: text for path in paths for key, text in tomllib.loads(path.read_text(encoding="utf-8")).items()}


def tr(template: str, /, **values: Any) -> str:
    """A template in the current language, filled in when values are given."""
    text = phrase_book(_current).get(template, template)
    return text.format(**values) if values else text


def figure(value: float, pattern: str = ",") -> str:
    """A number as the current language writes it."""
    text = format(value, pattern)
    return text.replace(",", "\u202f").replace(".", ",") if _current == "fr" else text
