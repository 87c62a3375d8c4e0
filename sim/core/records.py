"""Fixed-size records, declared once as annotated classes.

A declaration gives a C layout. Python reads it through ctypes, NumPy through its dtype, and compiled rules through
`jit.views`, all over the same bytes.
"""

import ctypes
import mmap
from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import Annotated, Any, ClassVar, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

Int8 = Annotated[int, ctypes.c_int8]
Int16 = Annotated[int, ctypes.c_int16]
Int32 = Annotated[int, ctypes.c_int32]
Float32 = Annotated[float, ctypes.c_float]

_PLAIN = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool}
_INTEGERS = (ctypes.c_int8, ctypes.c_int16, ctypes.c_int32, ctypes.c_int64)
_MAPPED_FROM = 1 << 17  # bytes

T = TypeVar("T")


class Slots(Protocol[T]):
    """An array inside a record, declared as `Annotated[Slots[Int16], 6]`."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __iter__(self) -> Iterator[T]: ...
    def __len__(self) -> int: ...


class Placed(Enum):
    """Where a field goes in its record. Unmarked fields come first, so that a state is one run of bytes."""

    LAST = 1  # ends the state: only its slots in use are copied
    NOT_COPIED = 2  # no part of the state: sheets, settings and buffers


class Record:
    """The base of every declaration. A subclass adds fields, or narrows one by naming it again."""

    declared: ClassVar[type["Record"]]
    _limits: ClassVar[dict[str, int | None]]

    def __setattr__(self, name: str, value: Any) -> None:
        """Refuse what ctypes would let through in silence: an unknown field, or an integer that wraps."""
        if name not in self._limits:
            raise AttributeError(f"{self.declared.__name__} has no field {name!r}")
        limit = self._limits[name]
        if limit and not -limit <= value < limit:
            raise OverflowError(f"{value} does not fit {self.declared.__name__}.{name}")
        ctypes.Structure.__setattr__(cast(Any, self), name, value)


R = TypeVar("R", bound=Record)


def integer_limit(ctype: Any) -> int | None:
    """The first value too large for an integer type, or None for any other type."""
    return 1 << (8 * ctypes.sizeof(ctype) - 1) if ctype in _INTEGERS else None


def _ctype(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return _PLAIN.get(hint) or layout(hint)
    inner, *notes = get_args(hint)
    if get_origin(inner) is Slots:
        return _ctype(get_args(inner)[0]) * notes[0]
    return notes[0] if isinstance(notes[0], type) else _ctype(inner)


def _place(hint: Any) -> int:
    return max((note.value for note in getattr(hint, "__metadata__", ()) if isinstance(note, Placed)), default=0)


@cache
def layout(record: type[Record]) -> Any:
    """The ctypes structure of a declaration."""
    hints = {
        name: hint
        for name, hint in get_type_hints(record, include_extras=True).items()
        if get_origin(hint) is not ClassVar
    }
    if taken := sorted(name for name in hints if hasattr(np.record, name)):
        raise TypeError(f"{record.__name__}: NumPy's records hide fields named {', '.join(taken)}; rename them")
    fields = [(name, _ctype(hints[name])) for name in sorted(hints, key=lambda name: _place(hints[name]))]
    members = {"_fields_": fields, "declared": record, "_limits": {name: integer_limit(c) for name, c in fields}}
    metaclass: Any = type(ctypes.Structure)
    return metaclass(record.__name__, (record, ctypes.Structure), members)


@cache
def dtype(record: type[Record]) -> np.dtype[np.void]:
    return np.dtype(layout(record))


def new(record: type[R]) -> R:
    """A record full of zeros. Pages that are never written cost no memory."""
    structure = layout(record)
    size = ctypes.sizeof(structure)
    # The allocator would clear a large block that it had used before, and so touch all of its pages.
    zeros = mmap.mmap(-1, size, access=mmap.ACCESS_COPY) if size >= _MAPPED_FROM else np.zeros(size, np.uint8)
    return structure.from_buffer(zeros)


def address(record: Record) -> int:
    return ctypes.addressof(cast(Any, record))


def raw(part: Record | Slots[Any]) -> np.ndarray:
    """The bytes of a record or of an array, shared and writable."""
    return np.frombuffer(cast(Any, part), np.uint8)
