"""Enums whose members carry their own declaration, so that each thing is written once."""

from enum import IntEnum
from typing import Any, Self


class Declared(IntEnum):
    """Write `NAME = declaration`. Members are numbered in order; `NAME = declaration, 200` goes on from 200."""

    declaration: Any

    def __new__(cls, declaration: Any, number: int | None = None) -> Self:
        if number is None:
            number = max(cls.__members__.values(), default=cls.first_number() - 1) + 1
        member = int.__new__(cls, number)
        member._value_, member.declaration = number, declaration
        return member

    @classmethod
    def first_number(cls) -> int:
        return 0


def declarations(*enums: type[Declared]) -> dict[Any, Any]:
    return {member: member.declaration for enum in enums for member in enum}
