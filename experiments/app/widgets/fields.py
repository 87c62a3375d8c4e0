"""What each key of a model holds, read from its annotation, and what a form calls it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from ....sim.interface.spec import FighterSpec, Spec, StateSpec
from ....sim.language.names import Vocabulary
from ....sim.language.translation import tr
from .controls import capitalised


@dataclass(frozen=True)
class Field:
    attribute: str
    types: frozenset[Any]  # list and dict stand for any of theirs
    inner: frozenset[Any]  # those of a list's items, or of a table's values
    default: Any
    optional: bool
    vocabulary: Vocabulary[Any] | None
    low: float | None
    high: float | None


@cache
def fields_of(spec: type[Spec]) -> dict[str, Field]:
    """By key."""
    return {info.alias or name: _field(name, info) for name, info in spec.model_fields.items() if not info.exclude}


def _field(name: str, info: FieldInfo) -> Field:
    hints, notes = list(_alternatives(info.annotation)), [*info.metadata, *_notes(info.annotation)]
    inner = (one for hint in hints for item in get_args(hint)[-1:] for one in _alternatives(item))
    owners = (getattr(getattr(note, "func", None), "__self__", None) for note in notes)
    return Field(
        name,
        frozenset(get_origin(hint) or hint for hint in hints) - {NoneType},
        frozenset(get_origin(hint) or hint for hint in inner),
        None if info.is_required() else info.default,
        NoneType in hints,
        next((owner for owner in owners if isinstance(owner, Vocabulary)), None),
        next((note.ge for note in notes if hasattr(note, "ge")), None),
        next((note.le for note in notes if hasattr(note, "le")), None),
    )


def _alternatives(hint: Any) -> Iterator[Any]:
    if get_origin(hint) is Annotated:
        yield from _alternatives(get_args(hint)[0])
    elif get_origin(hint) in (Union, UnionType):
        yield from (one for inner in get_args(hint) for one in _alternatives(inner))
    else:
        yield hint


def _notes(hint: Any) -> Iterator[Any]:
    """The bounds and validators at any depth."""
    for note in getattr(hint, "__metadata__", ()):
        yield from note.metadata if isinstance(note, FieldInfo) else [note]
    for inner in getattr(hint, "__args__", ()):
        yield from _notes(inner)


def label_of(spec: type[Spec], key: str) -> str:
    """The key itself, unless it would not be understood alone."""
    plainer = {
        "arrives": tr("Arrives in round"),
        "at": tr("Position (m)"),
        "charge_from": tr("Charges from (m)"),
        "distance": tr("Distance between the sides (m)"),
        "field_radius": tr("Radius of the field (m)"),
        "flee_at": tr("Runs at this share of its hit points"),
        "if": tr("Only if"),
        "on": tr("Only on a"),
        "limit": tr("Number of uses"),
        "id": tr("Name in results"),
        "max_hp": tr("Hit points when unhurt"),
        "max_rounds": tr("Last round"),
        "one_armed": tr("Usable with one arm"),
        "radius": tr("Radius (m)"),
    }
    if key == "hp" and issubclass(spec, FighterSpec | StateSpec):
        return tr("Hit points now")
    return plainer.get(key) or (key if key.isupper() else capitalised(spec.keys().shown(key).replace("_", " ")))
