"""Reading files as people save them."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from ..sim.language import figure, tr
from .errors import InputError, Origin, Source, at_line, located

FORMAT = 1
MOST_BYTES = 1_000_000
MOST_NESTING = 20


def _toml_cures() -> tuple[tuple[str, str], ...]:
    """Patterns in a line that does not parse, each with its likely cure."""
    return (
        ("[“”„«»‘’]", tr('A word processor has curled its quotes. Use straight ones: ".')),
        (r"=\s*-?\d+,\d+\s*(#.*)?$", tr("Write decimals with a point, as in 0.5.")),
        (r"=\s*(True|False|TRUE|FALSE)\b", tr("Write true or false in lower case.")),
        (r"=\s*(\d*[dD]\d|(?!true|false)[^\W\d])", tr('Text needs quotes, as in name = "Aldric" or damage = "2d6".')),
        (r"^\s*[^=\[#]*:", tr("Write key = value, with an equals sign.")),
    )


def read_text(path: Path, label: str) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line ends."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(tr("{file}: cannot be read ({reason}). Check the path.", file=label, reason=reason)) from None
    if len(content) > MOST_BYTES:
        raise InputError(
            tr(
                "{file}: is over {most} bytes, far more than any fight needs. Check the path.",
                file=label,
                most=figure(MOST_BYTES),
            )
        )
    for encoding in _encodings(content):
        try:
            text = content.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)).removesuffix("\x1a")
    raise InputError(tr("{file}: is not a text file. Save it as plain text, in UTF-8.", file=label))


def _encodings(content: bytes) -> tuple[str, ...]:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if b"\0" in content[:2]:
        return ("utf-16-le" if content[0] else "utf-16-be",)
    return ("utf-8-sig", "cp1252")


def read_toml(path: Path, label: str) -> tuple[dict[str, Any], Origin]:
    # Web pages and word processors indent and pad with no-break spaces, which TOML refuses outside text.
    text = re.sub(
        r"(?m)^[ \t\xa0]+|[ \xa0]*=[ \xa0]*|[ \t\xa0]+$", lambda m: m[0].replace("\xa0", " "), read_text(path, label)
    )
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_syntax_mistake(label, text, str(error))) from None
    except (RecursionError, ValueError):
        data = None
    if data is None or _nesting(data) > MOST_NESTING:
        raise InputError(
            tr(
                "{file}: has brackets nested over {most} deep, or an endless number. Check the file.",
                file=label,
                most=MOST_NESTING,
            )
        )
    return data, Origin(Source(label, path.parent, text))


def _nesting(data: Any) -> int:
    depth, level = 0, [data]
    while level and depth <= MOST_NESTING:
        level = [
            v
            for item in level
            if isinstance(item, dict | list)
            for v in (item.values() if isinstance(item, dict) else item)
        ]
        depth += 1
    return depth


def _syntax_mistake(label: str, text: str, reason: str) -> str:
    lines = text.rstrip("\n").split("\n")
    found = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", reason)
    number = min(int(found[1]), len(lines)) if found and found[1] else len(lines)
    line = lines[number - 1].strip()
    if "overwrite" in reason or "twice" in reason:
        cure = tr(
            "This is given twice. Keep one; each side starts with [[side]], and each fighter with [[side.fighter]]."
        )
    else:
        cures = (cure for pattern, cure in _toml_cures() if re.search(pattern, line))
        cure = next(cures, tr("Check its quotes, commas and brackets, and those of the line before."))
    reason = reason[: found.start() if found else None]
    return located(
        at_line(label, number), tr("cannot read `{text}` ({reason}). {cure}", text=line[:80], reason=reason, cure=cure)
    )


def check_format(number: int) -> int:
    if number != FORMAT:
        raise ValueError(
            tr(
                "this rixe reads format {ours}, not {number}. Upgrade rixe, or write format = {ours}.",
                ours=FORMAT,
                number=number,
            )
        )
    return number
