"""Marks for the functions that run compiled. A marked function stays plain Python, and this module needs no Numba.

A rule takes and returns `int`, `float`, `bool` and records, and may return a tuple of numbers. It may read enums,
numbers and rectangular tuples of integers from its module. It holds no strings, lists or recursion.
"""

import ctypes
import inspect
import time
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import singledispatch
from typing import Any, TypeVar, cast, get_type_hints

import numpy as np

from .records import Record, Slots

F = TypeVar("F", bound=Callable[..., Any])
V = TypeVar("V", bound=Record | Slots[Any])


class Inlining(Enum):
    FREE = auto()
    ALWAYS = auto()
    NEVER = auto()
    COLD = auto()


RULES: dict[Callable[..., Any], Inlining] = {}
# Rules that take named values, each with the rule that compiled code calls instead, with those values in order.
BY_POSITION: dict[Callable[..., Any], Callable[..., Any]] = {}
LANES = 64  # of `add_rows`, whose sums stay in registers
IMPORTED_AT = time.time()  # every module of rules imports this one


def rule(function: F) -> F:
    RULES[function] = Inlining.FREE
    return function


def inlined(function: F) -> F:
    """A small rule on the hot path, copied into each caller."""
    RULES[function] = Inlining.ALWAYS
    return function


def noinline(function: F) -> F:
    """A large rule called from a loop, which would prepare for all of its branches on each entry if it held a copy."""
    RULES[function] = Inlining.NEVER
    return function


def cold(function: F) -> F:
    """A rule that batches seldom reach, kept out of its callers so that they stay small."""
    RULES[function] = Inlining.COLD
    return function


def hook(default: F) -> F:
    """A rule that each system may write for itself, chosen by the class of the first argument."""
    return rule(cast(F, singledispatch(rule(default))))


def implements(generic: Callable[..., Any]) -> Callable[[F], F]:
    """Make a rule the version of a hook for the record that annotates its first parameter."""

    def register(function: F) -> F:
        record = next(iter(get_type_hints(function).values()))
        cast(Any, generic).register(record, function)
        return function if function in RULES else rule(function)

    return register


def by_cases(like: F, selector: str, cases: Mapping[int, tuple[Any, ...]], otherwise: F | None = None) -> F:
    """A rule with the signature of `like`, which calls the case whose number is its `selector` argument.

    A case is a rule, then any whole numbers to pass to it after the other arguments. With no `otherwise`, the number
    must be that of a case. Compiled rules cannot index a table of functions, so this writes the ladder out.
    """
    parameters, hints = list(inspect.signature(like).parameters), get_type_hints(like)
    passed = [name for name in parameters if name != selector]
    calls = [f"case_{n}({', '.join([*passed, *(str(int(v)) for v in given)])})" for n, (_, *given) in cases.items()]
    tests = [f"if {selector} == {number}: " for number in cases]
    if otherwise:
        calls.append(f"otherwise({', '.join(parameters)})")
    as_float = "1.0 * " * (hints["return"] is float)
    steps = [f"{test}return {as_float}{call}" for test, call in zip([*tests[: len(calls) - 1], ""], calls, strict=True)]
    names: dict[str, Any] = {f"case_{number}": case[0] for number, case in cases.items()}
    names |= {"otherwise": otherwise, "__name__": like.__module__}
    exec("\n    ".join([f"def {like.__name__}({', '.join(parameters)}):", *steps]), names)
    ladder = names[like.__name__]
    ladder.__annotations__ = hints
    # The cache of kernels reads this, since no file holds the ladder.
    ladder.__doc__ = repr({n: (case.__module__, case.__name__, *given) for n, (case, *given) in cases.items()})
    return rule(ladder)


def implement_by_cases(
    generic: Callable[..., Any], record: type[Record], selector: str, cases: Mapping[int, tuple[Any, ...]]
) -> None:
    """Make `by_cases` the version of a hook for a record."""
    if cases:
        cast(Any, generic).register(record, by_cases(generic, selector, cases))


def inherited(generic: F, record: type[Record]) -> F:
    """The version of a hook that a record has, for a mode that extends it to call."""
    return cast(Any, generic).dispatch(record)


# What follows are single machine operations; `jit.primitives` holds their compiled forms.


def count_bits(mask: int) -> int:
    return mask.bit_count()


def lowest_bit(mask: int) -> int:
    """The position of the lowest bit set in a mask that is not 0."""
    return (mask & -mask).bit_length() - 1


def select(condition: bool, one: int, other: int) -> int:
    """`one if condition else other` with no branch, for a condition that the processor could not foresee."""
    return one if condition else other


def unlikely(condition: bool) -> bool:
    """The condition itself. The compiler keeps the code for when it holds out of the way."""
    return condition


def wrapped_product(one: int, other: int) -> int:
    """The low 63 bits of a product. A plain product that overflows is undefined once compiled."""
    return (one * other) & ((1 << 63) - 1)


def clear(part: Record | Slots[Any]) -> None:
    """Fill a record or an array with zeros."""
    ctypes.memset(ctypes.addressof(cast(Any, part)), 0, ctypes.sizeof(cast(Any, part)))


def clear_bytes(part: Record | Slots[Any], size: int) -> None:
    ctypes.memset(ctypes.addressof(cast(Any, part)), 0, size)


def copy_bytes(to: Record | Slots[Any], source: Record | Slots[Any], size: int) -> None:
    ctypes.memmove(ctypes.addressof(cast(Any, to)), ctypes.addressof(cast(Any, source)), size)


def size_of(part: Record | Slots[Any]) -> int:
    return ctypes.sizeof(cast(Any, part))


def add_rows(sums: int, start: int, table: int, row_bytes: int, factors: int, count: int, least: float) -> None:
    """To LANES float32 at `start`, add those of each row of a table, times its factor. Store them, or `least` if more.

    Rows are added in order, those whose factor is 0 are skipped, and every step is rounded to a float32. Factors are
    read LANES at a time, so there must be room after the last.
    """
    total = _floats(start, LANES).copy()
    for row in np.flatnonzero(scales := _floats(factors, count)).tolist():
        total += scales[row] * _floats(table + row * row_bytes, LANES)
    _floats(sums, LANES)[:] = np.where(total > least, total, least)


def _floats(address: int, count: int) -> np.ndarray:
    return np.frombuffer(cast(Any, (ctypes.c_float * count).from_address(address)), np.float32)


def address_of(part: Record | Slots[Any]) -> int:
    return ctypes.addressof(cast(Any, part))


def view_at(like: V, address: int) -> V:
    """The memory at an address, read as a record or an array of the same type as `like`."""
    return cast(Any, type(like)).from_address(address)
