"""A Fluid fighter's `state`, as a scenario file writes it."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from ..spec import MOST_ROUNDS, Name, OneOrMany, Point, Spec, StateSpec, one_of
from .state import MAX_WOUNDS, Condition, Part
from .survival import LONGEST_COMA
from .wounds import HEAVIEST

_PARTS = {
    "poitrine": "chest",
    "tête": "head",
    "bras gauche": "left_arm",
    "bras droit": "right_arm",
    "jambe gauche": "left_leg",
    "jambe droite": "right_leg",
}
_CONDITIONS = {
    "aveuglé": "blinded",
    "étourdi": "stunned",
    "entravé": "entangled",
    "ralenti": "slowed",
    "engourdi": "numbed",
}

Points = Annotated[int, Field(ge=0, le=HEAVIEST)]
Few = Annotated[int, Field(ge=0, le=100)]


class WoundSpec(Spec):
    aliases: ClassVar[Mapping[str, str]] = {"partie": "part", "détruit": "destroyed"}

    score: Points
    part: Annotated[str, one_of("part", [part.name.lower() for part in Part], _PARTS)] | None = None
    destroyed: bool = False

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"score": data} if type(data) is int else data


class ConditionSpec(Spec):
    aliases: ClassVar[Mapping[str, str]] = {"type": "kind", "force": "strength", "durée": "rounds"}

    kind: Annotated[str, one_of("condition", [kind.name.lower() for kind in Condition], _CONDITIONS)]
    strength: int = Field(1, ge=1, le=1000)
    rounds: int = Field(1, ge=1, le=MOST_ROUNDS)


class FluidState(StateSpec):
    aliases: ClassVar[Mapping[str, str]] = {
        "blessures": "wounds",
        "dépensé": "spent",
        "arme": "weapon",
        "seconde arme": "second_weapon",
        "lâchées": "dropped",
        "abîmé": "damaged",
        "au sol": "prone",
        "hémorragie": "bleeding",
        "inconscient": "unconscious",
        "évanoui pour": "out_for",
        "échecs": "retries",
        "adrénaline": "adrenaline",
        "soigné": "treated",
        "reposé": "rested",
        "en mouvement": "moved",
        "essoufflé": "winded",
        "trait prêté": "lent_trait",
        "points reçus": "given_points",
    }
    stands_without_hp = True

    wounds: Annotated[list[WoundSpec], Field(max_length=MAX_WOUNDS)] = []
    conditions: Annotated[list[ConditionSpec], OneOrMany] = []
    spent: dict[str, Few] = {}
    weapon: Name | None = None
    second_weapon: Name | None = None
    dropped: dict[str, Point] = {}
    damaged: dict[str, Few] = {}
    prone: bool = False
    bleeding: Points = 0
    unconscious: bool = False
    out_for: Annotated[int, Field(ge=0, le=LONGEST_COMA)] = 0
    retries: Few = 0
    adrenaline: bool = False
    treated: bool = False
    rested: Few = 0
    moved: bool = False
    winded: bool = False
    lent_trait: Annotated[int, Field(ge=0, le=10)] = 0
    given_points: Points = 0
