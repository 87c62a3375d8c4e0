"""A side's `army` table, in the modes that play battles."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import Field

from .spec import MOST_HP, Spec


class ArmySpec(Spec):
    """Where a mode's fighters are of this kind too, each side is one fighter, whose hit points are its soldiers."""

    aliases: ClassVar[Mapping[str, str]] = {"taille": "size", "effectif": "size", "effectifs": "size"}

    size: int = Field(ge=1, le=MOST_HP)


class SampledArmy(ArmySpec):
    """An army of which only a few are played: the heroes, and as many foes as the odds give them.

    The mode has a ruling `rout_at`: the share that an army has lost once all who are played for it are out.
    """

    aliases: ClassVar[Mapping[str, str]] = {"soldat": "soldier"}

    soldier: dict[str, Any] | None = None  # the fighter whose copies make up the number of foes

    @classmethod
    def expand(cls, data: Any) -> Any:
        named = isinstance(data, dict) and isinstance(data.get("soldier"), str)
        return data | {"soldier": {"like": data["soldier"]}} if named else data
