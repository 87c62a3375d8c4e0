"""A spreadsheet's headings and cells as keys and values. A cell is read by the type of its key."""

import re
from functools import cache
from typing import Any, get_args, get_origin

from annotated_types import Le
from pydantic import ValidationError

from ...sim.interface.spec import FighterSpec, Spec, inner_spec
from ...sim.language.names import fold, shortened, suggestion
from ...sim.language.translation import tr
from ..model.overrides import typed_value

Key = tuple[str, ...]  # such as ("hp",) or ("stats", "COR")

GROUPS = ("stats", "skills")

_TEXT_KEYS = {"name", "id", "like", "member", "description", "agent"}
_TRUTHS: dict[str, bool] = dict.fromkeys(("true", "vrai", "yes", "oui", "1", "x"), True)
_TRUTHS |= dict.fromkeys(("false", "faux", "no", "non", "0"), False)
# With three decimals, 1,000 could be 1 or 1000.
_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d{1,2}|[.,]\d{4,20})?|0[.,]\d{3}|\d([.,]\d{1,20})?[eE][+-]?0?\d", re.ASCII)


def known_key(heading: str, spec: type[FighterSpec]) -> Key | None:
    """The key that a heading stands for, if the system knows the word."""
    first, dot, rest = heading.partition(".")
    key = spec.keys().find(first)
    if key and (dot or key not in GROUPS):
        inner = inner_spec(spec, key)
        return (key, (inner and inner.keys().find(rest)) or rest) if dot else (key,)
    groups = {name: group for name in GROUPS if (group := inner_spec(spec, name))}
    played = ((name, inner) for name, group in groups.items() if (inner := group.keys().find(heading)))
    others = ((name, heading) for name, group in groups.items() if group.other_keys().find(heading))
    return next(played, None) or ((heading,) if spec.other_keys().find(heading) else next(others, None))


def key_of(heading: str, spec: type[FighterSpec]) -> Key:
    """Where players name their own skills, any other heading is one. Raises ValueError."""
    if key := known_key(heading, spec):
        return key
    skills, free = inner_spec(spec, "skills"), get_origin(_hint(spec, "skills")) is dict
    specs = [spec, *filter(None, (inner_spec(spec, name) for name in GROUPS))]
    names = [name for each in specs for name in each.keys().entries if name not in GROUPS]
    aliases = [name for each in specs for name in (*each.other_keys().entries, *each.keys().aliases)]
    slip = suggestion(heading, names, aliases, otherwise="")
    if not spec.keys().find(heading) and (free or (skills and skills.is_invented(heading) and not slip)):
        return ("skills", heading)
    hint = slip or tr("Start its heading with # to have it skipped. `rixe check` on a shipped fight shows the keys.")
    raise ValueError(tr('unknown column "{title}". {hint}', title=shortened(heading), hint=hint))


def is_played(key: Key, spec: type[FighterSpec]) -> bool:
    return key[0] in spec.model_fields and key[0] != "description"


def value_of(cell: str, key: Key, spec: type[FighterSpec], from_workbook: bool) -> Any:
    """What cannot be read as the key's type stays text, for the key's own check to explain. Raises ValueError."""
    if key[0] in _TEXT_KEYS or key[0] not in spec.model_fields:
        return cell
    if cell[0] in "[{":
        return typed_value(cell)
    owner = inner_spec(spec, key[0]) if key[1:] else spec
    hint = _hint(owner, key[-1])
    if bool in (hint, *get_args(hint)):
        return _TRUTHS.get(fold(cell), cell) if cell[0] != "-" else cell
    tight = re.sub(r"\s", "", cell).replace("−", "-")
    if not _NUMBER.fullmatch(tight.removesuffix("%")):
        listed = any(get_origin(each) is list for each in _parts(hint)) and str not in get_args(hint)
        return [item.strip() for item in re.split(r"[,;|\n]", cell) if item.strip()] if listed else cell
    number = float(tight.removesuffix("%").replace(",", "."))
    if tight.endswith("%"):
        return number / 100 if _is_share(owner, key[-1]) else f"{number:g}%"
    if from_workbook and (number == 1 or not number.is_integer()) and _takes_percentages(spec, key):
        if number == 1:
            raise ValueError(tr("a workbook stores 1 and 100% alike. Save this sheet as CSV, which keeps the % sign."))
        return f"{round(100 * number, 6):g}%"
    return int(number) if number.is_integer() else number


def _hint(spec: type[Spec] | None, key: str) -> Any:
    return spec.model_fields[key].annotation if spec and key in spec.model_fields else None


def _parts(hint: Any) -> list[Any]:
    """A type, and all that it is made of, constraints included."""
    inner = (*get_args(hint), *getattr(hint, "metadata", ()))
    return [hint, *(part for each in inner for part in _parts(each))]


def _is_share(spec: type[Spec] | None, key: str) -> bool:
    field = spec.model_fields.get(key) if spec else None
    parts = [*_parts(field.annotation), *field.metadata] if field else []
    return float in parts and Le(1) in parts


@cache
def _takes_percentages(spec: type[FighterSpec], key: Key) -> bool:
    first, *inner = key
    try:
        spec.model_validate({"name": "?", first: {inner[0]: "50%"} if inner else "50%"})
    except ValidationError:
        return False
    return first == "hp" or bool(inner and (group := inner_spec(spec, first)) and group.keys().find(inner[0]))
