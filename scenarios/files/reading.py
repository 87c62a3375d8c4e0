"""Reading files as people save them."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np

from ...sim.language.translation import figure, named, tr
from ..errors import MOST_MISTAKES, InputError, Origin, Source, at_line, in_file, located
from .confinement import refuse_outside
from .toml_text import longest_key, mended

FORMAT = 1
MOST_BYTES = 1_000_000
MOST_NESTING = 20
MOST_ITEMS = 2000  # of one list or table

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_ANY_MESS = 10.0  # odd signs in a name are no reason to refuse a file
_REREAD_BYTES = 500_000  # parsed in all, looking past one line that does not parse for the next


def _toml_cures() -> tuple[tuple[str, str], ...]:
    """Patterns in a line that does not parse, each with its likely cure."""
    return (
        ("^```", tr("This line is from the page that it was copied from. Remove it.")),
        ("[“”„«»‘’]", tr('A word processor has curled its quotes. Use straight ones: ".')),
        (r"=\s*-?\d+,\d+\s*(#.*)?$", tr("Write decimals with a point, as in 0.5.")),
        (r'"[^"]*\\', tr("Write paths with / rather than a backslash.")),
        (r"^\s*\w+ +\w[\w ]*=", tr("A key has no spaces. Join its words with _, as in max_hp.")),
        (r"=\s*(\d*[dD]\d|(?!true|false)[^\W\d])", tr('Text needs quotes, as in name = "Aldric" or damage = "2d6".')),
        (r"^\s*[^=\[#]*:", tr("Write key = value, with an equals sign.")),
    )


def read_text(path: Path, label: str, most_bytes: int = MOST_BYTES) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line ends."""
    refuse_outside(path)
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(tr("{file}: cannot be read ({reason}). Check the path.", file=label, reason=reason)) from None
    if len(content) > most_bytes:
        template = "{file}: is over {most} bytes, far more than any fight needs. Check the path."
        raise InputError(tr(template, file=label, most=figure(most_bytes)))
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise InputError(
            tr(
                "{file}: is in an office program's own format. "
                "Save it as plain text, or a spreadsheet as .xlsx, .ods or CSV.",
                file=label,
            )
        )
    readings = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=_ANY_MESS)
    # They come best first, but one that mixes scripts scores badly, and accents are never valid UTF-8 by chance.
    text = min(readings, key=lambda one: one.encoding != "utf_8" or not one.multi_byte_usage, default=None)
    if text is None or "\0" in str(text):
        raise InputError(tr("{file}: is not a text file. Save it as plain text, in UTF-8.", file=label))
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", str(text))).removesuffix("\x1a")


def read_toml(path: Path, label: str) -> tuple[dict[str, Any], Origin]:
    with in_file(label):
        data, text = _parsed(read_text(path, label), label)
    return data, Origin(Source(label, path.parent, text, path))


def _parsed(text: str, label: str) -> tuple[dict[str, Any], str]:
    """The data, and the text as it was parsed, which may have been mended."""
    if any(line.count(".") > MOST_NESTING for line in text.split("\n")) and longest_key(text) > MOST_NESTING:
        raise _too_deep(label)
    try:
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            text = mended(text)
            data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(*_syntax_mistakes(label, text, str(error))) from None
    except (RecursionError, ValueError):
        raise _too_deep(label) from None
    check_size(data, label)
    return data, text


def _too_deep(label: str) -> InputError:
    template = "{file}: has brackets nested over {most} deep, or an endless number. Check the file."
    return InputError(tr(template, file=label, most=MOST_NESTING))


def check_size(data: Any, label: str) -> None:
    """Refuse what no fight needs before any time is spent on it."""
    level = [data]
    for _ in range(MOST_NESTING):
        if any(type(value) is int and value.bit_length() > 1000 for value in level):
            raise _too_deep(label)
        holders = {id(value): value for value in level if isinstance(value, dict | list)}.values()
        if any(len(holder) > MOST_ITEMS for holder in holders):
            raise too_long(label)
        if any(not isinstance(key, str) for holder in holders if isinstance(holder, dict) for key in holder):
            raise InputError(tr("{file}: has a key that is not text. Put it in quotes.", file=label))
        if not (level := [v for holder in holders for v in (holder.values() if isinstance(holder, dict) else holder)]):
            return
    raise _too_deep(label)


def as_plain(data: Any, label: str) -> Any:
    """A checked copy of what was built in code, with the types that a file gives: no tuples, paths or NumPy values."""
    copies: dict[int, tuple[Any, Any]] = {}  # a part that is shared is copied once

    def plain(value: Any, depth: int) -> Any:
        if isinstance(value, np.generic):
            return float(str(value)) if isinstance(value, np.floating) else value.item()  # a float32's 0.1 stays 0.1
        if isinstance(value, np.ndarray) and not value.ndim:
            return plain(value[()], depth)
        if not isinstance(value, Mapping | list | tuple | np.ndarray):
            return os.fspath(value) if isinstance(value, os.PathLike) else value
        if depth == MOST_NESTING:
            raise _too_deep(label)
        if len(value) > MOST_ITEMS:
            raise too_long(label)
        if id(value) not in copies:
            if isinstance(value, Mapping):
                copy = {str(k) if isinstance(k, np.str_) else k: plain(v, depth + 1) for k, v in value.items()}
            else:
                copy = [plain(item, depth + 1) for item in value]
            copies[id(value)] = value, copy
        return copies[id(value)][1]

    check_size(found := plain(data, 0), label)
    return found


def too_long(label: str) -> InputError:
    return InputError(
        tr("{file}: has a list or a table of over {most} items. Use fewer.", file=label, most=figure(MOST_ITEMS))
    )


def _syntax_mistakes(label: str, text: str, reason: str) -> Iterator[str]:
    """The parser stops at the first. When that is a whole `key = value` on one line, it can go on without it."""
    lines = text.rstrip("\n").split("\n")
    for _ in range(min(MOST_MISTAKES, 1 + _REREAD_BYTES // len(text))):
        found = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", reason)
        number = min(int(found[1]), len(lines)) if found and found[1] else len(lines)
        line, reason = lines[number - 1].strip()[:200], reason[: found.start() if found else None]
        cure = next((cure for pattern, cure in _toml_cures() if re.search(pattern, line)), None)
        if "overwrite" in reason or "twice" in reason:
            cure, alone = (
                tr(
                    "This is given twice. Keep one; "
                    "each side starts with [[side]], and each fighter with [[side.fighter]]."
                ),
                False,
            )
        else:
            alone = cure and line.count("[") + line.count("{") == line.count("]") + line.count("}")
            alone = alone and re.match(r"[\w ]+[=:]", line) and reason != "Unclosed array"
            cure = cure or tr("Check its quotes, commas and brackets, and those of the line before.")
        template = "cannot read `{text}` ({reason}). {cure}"
        yield located(at_line(label, number), tr(template, text=line[:80], reason=named(reason, "toml"), cure=cure))
        if not alone:
            return
        lines[number - 1] = ""
        try:
            tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            reason = str(error)
        except (RecursionError, ValueError):
            return
        else:
            return


def check_format(number: int) -> int:
    if number != FORMAT:
        template = "this rixe reads format {ours}, not {number}. Upgrade rixe, or write format = {ours}."
        raise ValueError(tr(template, ours=FORMAT, number=number))
    return number
