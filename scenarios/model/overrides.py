"""Changes to a scenario, named by paths such as `distance` or `sides.party."Dr. No".stats.COR`."""

import re
import tomllib
from dataclasses import dataclass
from functools import reduce
from typing import Any

from ...sim.language.translation import tr
from ..errors import InputError, Origin, Source
from ..files.reading import MOST_NESTING, as_plain, check_size
from ..files.toml_text import longest_key, mended

_KEY = r'"[^"]+"|\'[^\']+\'(?=\s*(?:\.|=|$))|[^."=]+'
_PATH = re.compile(rf"(?>{_KEY})(?:\.(?>{_KEY}))*+")


@dataclass(frozen=True)
class Change:
    keys: tuple[str, ...]
    value: Any
    origin: Origin

    def error(self, message: str) -> InputError:
        return self.origin.error("", message)


def change(path: str, value: Any) -> Change:
    origin = Origin(Source(f"--set {path}"))
    if not _PATH.fullmatch(path):
        raise origin.error(
            "", tr('this is not a path. Join keys with dots, and quote a name that holds one: sides.a."Dr. No".hp')
        )
    keys = tuple(k[1:-1] if k[0] == k[-1] and k[0] in "\"'" else k.strip() for k in re.findall(_KEY, path))
    found = Change(keys, as_plain(value, origin.source.label), Origin(origin.source, keys))
    check_size(reduce(lambda inner, key: {key: inner}, found.keys[:MOST_NESTING], found.value), origin.source.label)
    return found


def path_of(*keys: str) -> str:
    return ".".join(key if re.fullmatch(r"[\w-]+", key) else f"'{key}'" if '"' in key else f'"{key}"' for key in keys)


def split_setting(text: str, flag: str, example: str) -> tuple[str, str]:
    """PATH=VALUE, where a quoted name may hold an equals sign."""
    found = re.fullmatch(r'((?:"[^"]*"|[^"=])+)=(.*)', text, re.DOTALL)
    if not found or not found[2].strip():
        template = "{flag} {text}: a name and a value are needed, as in {flag} {example}"
        raise InputError(tr(template, flag=flag, text=text, example=example))
    return found[1].strip(), found[2].strip()


def typed_value(text: str) -> Any:
    """A value as TOML reads it, or else the bare text, so that `2d6` and `dark` need no quotes."""
    if longest_key(text) > MOST_NESTING:
        return text
    try:
        parsed = tomllib.loads(mended(f"value = {text}"))
    except (ValueError, RecursionError):
        return text
    return parsed["value"] if len(parsed) == 1 else text
