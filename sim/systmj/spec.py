"""A SYSTMJ fighter as a scenario file writes it."""

import difflib
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from ..gear import GearSpec
from ..language import tr
from ..names import fold
from ..spec import FighterSpec, Metres, Name, OneOrMany, Spec, mistakes, one_of, same, written
from .gear import ARMOURS, CONSUMABLES, POWERS, SHIELDS, WEAPONS
from .state import MAX_CONSUMABLES, MAX_POWERS, MAX_TARGETS, MAX_WEAPONS
from .state_spec import SystmjState
from .tables import PERFECT

MOST_POINTS = 500


def _three_cells(value: Any) -> Any:
    if not isinstance(value, list) or len(value) != 3:
        raise ValueError(
            tr(
                "{value} is not a table of three cells. "
                "Write the points for a d6 of 1-2, 3-4 and 5-6, such as [2, 4, 6].",
                value=written(value),
            )
        )
    return value


Score = Annotated[int, Field(ge=0, le=99)]
Bonus = Annotated[int, Field(ge=-99, le=99)]
Cells = Annotated[list[Annotated[int, Field(ge=0, le=MOST_POINTS)]], BeforeValidator(_three_cells)]
Stock = Annotated[int, Field(ge=0, le=100_000)]
Duration = Annotated[int, Field(ge=1, le=10_000)]

SHOT, THROWN = ("bow", "handgun", "shoulder"), ("thrown", "object", "explosive")
_KINDS = {
    "corps-à-corps": "melee",
    "jet": "thrown",
    "arme de jet": "thrown",
    "trait": "bow",
    "arme de trait": "bow",
    "poing": "handgun",
    "arme de poing": "handgun",
    "épaule": "shoulder",
    "arme d'épaule": "shoulder",
    "objet": "object",
    "explosif": "explosive",
}

# For each effect: the keys that it needs, and those that it may have.
EFFECTS = {
    "sweep": ({"targets"}, set()),
    "ambush": (set(), set()),
    "bolt": ({"points", "range"}, {"targets"}),
    "frighten": ({"amount", "rounds"}, {"range", "targets"}),
    "heal": ({"points"}, {"range", "targets"}),
    "ward": ({"points"}, {"range", "targets"}),
    "boost": ({"amount", "rounds"}, {"range", "targets"}),
}
_EFFECT_NAMES = {
    "balayage": "sweep",
    "embuscade": "ambush",
    "projectile": "bolt",
    "effroi": "frighten",
    "soin": "heal",
    "protection": "ward",
    "renfort": "boost",
}
_SKILL_NAMES = {
    "discrétion": "stealth",
    "dissimulation": "stealth",
    "premiers soins": "first_aid",
    "sang-froid": "composure",
}
_WEAR_NAMES = {"usure": "wear", "pu": "wear"}


class Stats(Spec):
    kind_of_key = "stat"
    aliases: ClassVar[Mapping[str, str]] = {
        "force": "FOR",
        "résistance": "RES",
        "END": "RES",
        "endurance": "RES",
        "agilité": "AGI",
        "rapidité": "RAP",
        "intelligence": "INT",
        "personnalité": "PER",
        "chance": "CHA",
    }

    FOR: Score = 50
    RES: Score = 50
    AGI: Score = 50
    RAP: Score = 50
    INT: Score = 50
    PER: Score = 50
    CHA: Score = 50


class Skills(Spec):
    kind_of_key = "skill"
    aliases: ClassVar[Mapping[str, str]] = _SKILL_NAMES | {"spéciales": "special"}

    stealth: Score = 0
    detection: Score = 0
    first_aid: Score = 0
    composure: Score = 0
    special: dict[str, Score] = {}

    @classmethod
    def expand(cls, data: Any) -> Any:
        """Any other name is a special skill (2.2), unless it looks like a slip for one of these."""
        if not isinstance(data, dict) or not isinstance(data.get("special", {}), dict):
            return data
        known = [fold(name) for name in (*cls.keys().entries, *cls.keys().aliases)]
        scores = {key: value for key, value in data.items() if type(value) is int}
        special = {key: v for key, v in scores.items() if not difflib.get_close_matches(fold(key), known, cutoff=0.75)}
        rest = {key: value for key, value in data.items() if key not in special}
        return rest | {"special": data.get("special", {}) | special} if special else data


class Bonuses(Spec):
    """What the game master adds to, or takes off, every test of a sort (2.3.2)."""

    kind_of_key = "test"
    aliases: ClassVar[Mapping[str, str]] = _SKILL_NAMES | {"attaque": "attack", "défense": "defence"}

    attack: Bonus = 0
    defence: Bonus = 0
    initiative: Bonus = 0
    stealth: Bonus = 0
    detection: Bonus = 0
    first_aid: Bonus = 0
    composure: Bonus = 0


class WeaponSpec(GearSpec):
    catalogue = WEAPONS
    defining = ("damage",)
    aliases: ClassVar[Mapping[str, str]] = _WEAR_NAMES | {
        "type": "kind",
        "attaque": "att",
        "défense": "def",
        "defence": "def",
        "dégâts": "damage",
        "portée": "range",
        "munitions": "ammo",
        "chargeur": "magazine",
        "charge maximale": "magazine",
        "durée de charge": "recharge",
        "souffle": "blast",
        "parade": "parries",
    }

    name: Name = "weapon"
    kind: Annotated[str, one_of("kind of weapon", ("melee", *SHOT, *THROWN), _KINDS)] = "melee"
    damage: Cells
    att: Bonus = 0
    defence: Bonus = Field(0, alias="def")
    range: Metres | None = None
    ammo: Stock | None = None
    magazine: Annotated[Stock, Field(ge=1)] | None = None
    recharge: Duration | None = None
    blast: Metres | None = None
    parries: bool | None = None
    wear: Score = PERFECT

    @property
    def is_ranged(self) -> bool:
        return self.kind != "melee" and bool(self.range)

    @property
    def can_parry(self) -> bool:
        return self.kind != "explosive" if self.parries is None else self.parries

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if self.kind not in ("melee", "object") and not self.range:
            raise mistakes(
                [(("kind",), tr('a weapon of kind "{kind}" needs a range. Add one, in metres.', kind=self.kind))]
            )
        return self


class ShieldSpec(GearSpec):
    catalogue = SHIELDS
    defining = ("def",)
    aliases: ClassVar[Mapping[str, str]] = _WEAR_NAMES | {"défense": "def", "defence": "def"}

    name: Name = "shield"
    defence: Bonus = Field(0, alias="def")
    wear: Score = PERFECT


class ArmourSpec(GearSpec):
    catalogue = ARMOURS
    defining = ("points",)
    aliases: ClassVar[Mapping[str, str]] = _WEAR_NAMES | {"pa": "points"}

    name: Name = "armour"
    points: int = Field(ge=0, le=100_000)
    wear: Score = PERFECT


def _pieces(value: Any) -> Any:
    """A bare number is armour points."""
    pieces = value if isinstance(value, list) else [value]
    return [piece if isinstance(piece, str | dict | ArmourSpec) else {"points": piece} for piece in pieces]


class AssetSpec(GearSpec):
    defining = ("effect",)
    aliases: ClassVar[Mapping[str, str]] = {
        "effet": "effect",
        "damage": "points",
        "dégâts": "points",
        "valeur": "amount",
        "durée": "rounds",
        "portée": "range",
        "cibles": "targets",
        "utilisations": "uses",
        "durée de charge": "recharge",
    }

    name: Name
    effect: Annotated[str, one_of("effect", EFFECTS, _EFFECT_NAMES)]
    points: Cells | None = None
    amount: Annotated[Score, Field(ge=1)] | None = None
    rounds: Duration | None = None
    range: Annotated[Metres, Field(gt=0)] | None = None
    targets: int | None = Field(None, ge=1, le=MAX_TARGETS)
    uses: Stock | None = None
    recharge: Duration | None = None

    @model_validator(mode="after")
    def _keys_suit_the_effect(self) -> Self:
        needed, optional = EFFECTS[self.effect]
        given = {key for key in ("points", "amount", "rounds", "range", "targets") if getattr(self, key) is not None}
        found = [
            (("effect",), tr('the effect "{effect}" needs {key}. Add it.', effect=self.effect, key=key))
            for key in sorted(needed - given)
        ]
        found += [
            ((key,), tr('the effect "{effect}" has no {key}. Remove it.', effect=self.effect, key=key))
            for key in sorted(given - needed - optional)
        ]
        if found:
            raise mistakes(found)
        return self


class PowerSpec(AssetSpec):
    catalogue = POWERS
    aliases: ClassVar[Mapping[str, str]] = {"coût": "cost"}

    score: Score | None = None
    cost: int = Field(0, ge=0, le=MOST_POINTS)


class ConsumableSpec(AssetSpec):
    catalogue = CONSUMABLES
    aliases: ClassVar[Mapping[str, str]] = {"count": "uses", "nombre": "uses"}

    effect: Annotated[str, one_of("effect of a consumable", ("heal", "ward", "boost"), _EFFECT_NAMES)]


def names_power(skill: str, power: PowerSpec) -> bool:
    return same(POWERS.find(skill) or skill, POWERS.find(power.name) or power.name)


class SystmjSpec(FighterSpec):
    aliases: ClassVar[Mapping[str, str]] = {
        "pa": "armour",
        "pouvoirs": "powers",
        "consommables": "consumables",
        "ressources": "consumables",
        "speed": "move_metres",
        "vitesse": "move_metres",
        "inattentif": "unaware",
    }

    stats: Stats = Stats()
    skills: Skills = Skills()
    weapons: Annotated[list[WeaponSpec], Field(max_length=MAX_WEAPONS), OneOrMany] = []
    armour: Annotated[list[ArmourSpec], Field(max_length=16), BeforeValidator(_pieces)] = []
    shield: ShieldSpec | None = None
    powers: Annotated[list[PowerSpec], Field(max_length=MAX_POWERS), OneOrMany] = []
    consumables: Annotated[list[ConsumableSpec], Field(max_length=MAX_CONSUMABLES), OneOrMany] = []
    bonus: Bonuses = Bonuses()
    move_metres: Annotated[float, Field(ge=0, le=1000)] | None = None
    unaware: bool = False
    state: SystmjState | None = None

    def natural_hp(self) -> int:
        """Ours: the book has no formula."""
        return max(1, (self.stats.FOR + self.stats.RES) // 5)

    def score_of(self, power: PowerSpec) -> int | None:
        """The card's own, or else that of the special skill of the same name."""
        if power.score is not None:
            return power.score
        return next((score for skill, score in self.skills.special.items() if names_power(skill, power)), None)

    @model_validator(mode="after")
    def _powers_have_scores(self) -> Self:
        found = [
            (
                ("powers", index),
                tr(
                    'it has no score. Write {{ name = "{name}", score = 60 }}, or a skill of that name.',
                    name=power.name,
                ),
            )
            for index, power in enumerate(self.powers)
            if self.score_of(power) is None
        ]
        if found:
            raise mistakes(found)
        return self
