"""A SYSTMJ fighter's `state`, as a scenario file writes it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from ...interface.spec import Name, OneOrMany, Spec, StateSpec, one_of
from ..state import MOST_WAITED

# By the name of a piece of gear, or its number in the list.
Counts = dict[str, Annotated[int, Field(ge=0, le=100_000)]]
Delays = dict[str, Annotated[int, Field(ge=0, le=10_000)]]


class Lasting(Spec):
    """A boost or a fright. `rounds` counts the present one."""

    aliases: ClassVar[Mapping[str, str]] = {"valeur": "amount", "durée": "rounds"}

    amount: int = Field(ge=1, le=99)
    rounds: int = Field(ge=1, le=10_001)


class SystmjState(StateSpec):
    aliases: ClassVar[Mapping[str, str]] = {
        "carte": "card",
        "pa": "armour",
        "armure": "armour",
        "armor": "armour",
        "pa de capacité perdus": "ability_armour_lost",
        "a défendu": "defended",
        "inattentif": "unaware",
        "soigné": "tended",
        "attente": "waited",
        "munitions": "ammo",
        "réserve": "spare",
        "en charge": "recharging",
        "brisés": "broken",
        "utilisations": "uses",
        "pouvoirs en charge": "ready_in",
        "renfort": "boost",
        "effroi": "fear",
    }

    card: Annotated[str, one_of("card", ("action", "movement"), {"mouvement": "movement"})] | None = None
    armour: int | None = Field(None, ge=0, le=2_000_000)
    defended: bool = False
    unaware: bool | None = None
    tended: bool = False
    waited: int = Field(0, ge=0, le=MOST_WAITED)
    ammo: Counts = {}
    spare: Counts = {}
    recharging: Delays = {}
    broken: Annotated[list[Name], OneOrMany] = []
    ability_armour_lost: int | None = Field(None, ge=0, le=1000)
    uses: Counts = {}
    ready_in: Delays = {}
    boost: Lasting | None = None
    fear: Lasting | None = None
