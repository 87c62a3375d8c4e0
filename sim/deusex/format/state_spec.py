"""A DeusEx fighter's `state`, as a scenario file writes it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from ...interface.spec import MOST_HP, Name, OneOrMany, StateSpec, one_of
from ..rules.tables import LAST_PHASE, Incident
from ..state import MOST_POINTS

_INCIDENTS = {
    "meurtre vu": "killing_seen",
    "créature aperçue": "creature_glimpsed",
    "perte apprise": "loss_learnt",
    "perte vue": "loss_seen",
    "créature affrontée": "creature_faced",
}

Count = Annotated[int, Field(ge=0, le=100_000)]
Rounds = Annotated[int, Field(ge=1, le=11)]
Incidents = Annotated[
    list[Annotated[str, one_of("incident", [incident.name.lower() for incident in Incident], _INCIDENTS)]],
    Field(max_length=1000),
    OneOrMany,
]


class DeusExState(StateSpec):
    aliases: ClassVar[Mapping[str, str]] = {
        "blessures": "wounds",
        "meurt dans": "dies_in",
        "munitions": "ammo",
        "ammunition": "ammo",
        "réserve": "spare",
        "arme": "weapon",
        "réserve deusex": "deusex",
        "test deusex utilisé": "deusex_test_used",
        "immobilise": "holding",
        "prises gagnées": "hold_wins",
        "déséquilibré": "off_balance",
        "travail": "work",
        "ps": "stress",
        "chocs": "shocks",
        "désespère dans": "despairs_in",
        "incidents vécus": "incidents_met",
        "tests dus": "tests_owed",
    }
    stands_without_hp = True

    wounds: Annotated[int, Field(ge=0, le=MOST_HP)] | None = None
    dies_in: Rounds | None = None
    weapon: Name | None = None
    # By a weapon's name, or its number in the list.
    ammo: dict[str, Count] = {}
    spare: dict[str, Count] = {}
    deusex: int | None = Field(None, ge=0, le=MOST_POINTS)
    deusex_test_used: bool = False
    holding: Name | None = None
    hold_wins: int | None = Field(None, ge=1, le=10_000)
    off_balance: Annotated[str, one_of("attack", ["strike", "hold"], {"coup": "strike", "prise": "hold"})] | None = None
    work: Count = 0
    stress: int | None = Field(None, ge=-1000, le=1000)
    shocks: int | None = Field(None, ge=0, le=10_000)
    despairs_in: Rounds | None = None
    phase: int | None = Field(None, ge=0, le=LAST_PHASE)
    incidents_met: Incidents = []
    tests_owed: Incidents = []

    def others(self) -> list[tuple[str, str]]:
        return super().others() + ([("holding", self.holding)] if self.holding else [])
