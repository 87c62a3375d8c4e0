"""A Fluid fighter's `state`, as a scenario file writes it."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from ...interface.spec import MOST_ROUNDS, Name, OneOrMany, Point, Spec, StateSpec, mistakes, one_of
from ...language.translation import tr
from ..questions import Part
from ..rules.spells import LAST_ROW
from ..rules.survival import LONGEST_COMA
from ..rules.wounds import HEAVIEST
from ..state import MAX_WOUNDS, Condition
from .spell_spec import AreaName, SpellRange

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
    "protégé": "warded",
    "béni": "blessed",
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
    aliases: ClassVar[Mapping[str, str]] = {
        "type": "kind",
        "force": "strength",
        "durée": "rounds",
        "lanceur": "caster",
        "rang": "row",
    }

    kind: Annotated[str, one_of("condition", [kind.name.lower() for kind in Condition], _CONDITIONS)]
    strength: int = Field(1, ge=1, le=1000)
    rounds: int = Field(1, ge=0, le=MOST_ROUNDS)
    caster: Name | None = None
    row: int = Field(1, ge=0, le=LAST_ROW)


class IncantationSpec(Spec):
    aliases: ClassVar[Mapping[str, str]] = {
        "sort": "spell",
        "reste": "left",
        "sur": "of",
        "portée": "range",
        "aire": "area",
    }

    spell: Name
    left: int = Field(ge=1, le=29)
    of: int = 5
    range: SpellRange | None = None
    area: AreaName | None = None

    @model_validator(mode="after")
    def _fits_the_table_of_time(self) -> Self:
        if self.of not in (5, 30):
            raise mistakes([(("of",), tr("an incantation takes 5 or 30 rounds. Write one of those."))])
        if self.left >= self.of:
            text = tr("an incantation of {of} rounds that has begun has fewer left. Lower it.", of=self.of)
            raise mistakes([(("left",), text)])
        return self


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
        "sorts utilisés": "spells_used",
        "incantation": "incanting",
        "sort raté": "failed_spell",
        "san perdue": "san_lost",
        "traumatisme": "trauma",
        "horreur vue": "horror_faced",
        "morts vus": "deaths_faced",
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
    spells_used: dict[str, Few] = {}
    incanting: IncantationSpec | None = None
    failed_spell: Annotated[dict[str, Few], Field(max_length=1)] = {}
    san_lost: Annotated[int, Field(ge=0, le=200)] = 0
    trauma: Points = 0
    horror_faced: Annotated[int, Field(ge=0, le=20)] | None = None
    deaths_faced: Annotated[int, Field(ge=0, le=127)] = 0
