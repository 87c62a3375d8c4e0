"""A SYSTMJ fighter as a scenario file writes it."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from ...interface.gear import GearSpec, figures_text
from ...interface.sheets import item_names, storable
from ...interface.spec import FighterSpec, Metres, Name, OneOrMany, Spec, mistakes, one_of, same, written
from ...language.names import near_misses
from ...language.translation import tr
from ..rules.tables import FORMULAS, PERFECT, formula
from ..state import MAX_CONSUMABLES, MAX_POWERS, MAX_TARGETS, MAX_WEAPONS
from .gear import ARMOURS, CONSUMABLES, LATER_WEAPONS, POWERS, SHIELDS, WEAPONS
from .skills import OUTSIDE_COMBAT, SKILL_NAMES, Bonus, Score, Skills
from .state_spec import SystmjState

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


Cells = Annotated[list[Annotated[int, Field(ge=0, le=MOST_POINTS)]], BeforeValidator(_three_cells)]
Stock = Annotated[int, Field(ge=0, le=100_000)]
Duration = Annotated[int, Field(ge=1, le=10_000)]

SHOT, THROWN = ("bow", "handgun", "shoulder"), ("thrown", "object", "explosive")


def _aliases(**words: tuple[str, ...]) -> dict[str, str]:
    """Each of the other words for a name, with that name."""
    return {word: name for name, others in words.items() for word in others}


_KINDS = _aliases(
    melee=("corps-à-corps", "arme de corps-à-corps", "armes de corps-à-corps"),
    thrown=("jet", "arme de jet", "armes de jet"),
    bow=("trait", "arme de trait", "armes de trait"),
    handgun=("poing", "arme de poing", "armes de poing"),
    shoulder=("épaule", "arme d'épaule", "armes d'épaule"),
    object=("objet",),
    explosive=("explosif", "explosifs"),
)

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
_WEAR_NAMES = {"usure": "wear", "pu": "wear", "points d'usure": "wear"}


class Stats(Spec):
    kind_of_key = "stat"
    aliases: ClassVar[Mapping[str, str]] = _aliases(
        FOR=("force", "strength"),
        RES=("résistance", "END", "endurance"),
        AGI=("agilité", "agility"),
        RAP=("rapidité", "speed"),
        INT=("intelligence",),
        PER=("personnalité", "personality"),
        CHA=("chance", "luck"),
    )

    FOR: Score = 50
    RES: Score = 50
    AGI: Score = 50
    RAP: Score = 50
    INT: Score = 50
    PER: Score = 50
    CHA: Score = 50


class Bonuses(Spec):
    """What the game master adds to, or takes off, every test of a sort (2.3.2)."""

    kind_of_key = "test"
    aliases: ClassVar[Mapping[str, str]] = SKILL_NAMES | {"attaque": "attack", "défense": "defence"}

    attack: Bonus = 0
    defence: Bonus = 0
    initiative: Bonus = 0
    stealth: Bonus = 0
    detection: Bonus = 0
    first_aid: Bonus = 0
    composure: Bonus = 0


class CardSpec(GearSpec):
    """A whole card may be copied out (4.1 to 4.4). What no rule reads is kept in `set_aside`."""

    outside_combat: ClassVar[tuple[str, ...]] = (
        *("numéro", "numéro de registre", "number", "type", "catégorie", "category", "famille", "familles", "family"),
        *("qualité", "quality", "taille", "size", "poids", "weight", "emplacement", "location"),
        *("entretien", "entretien et réparation", "E&R", "upkeep", "conservation", "shelf life"),
        *("descriptif", "description", "DA", "difficulté d'apprentissage", "learning difficulty"),
    )

    name: Name
    set_aside: dict[str, Any] | None = None

    @classmethod
    def without_extras(cls, data: dict[str, Any]) -> dict[str, Any]:
        aside = {key: value for key, value in data.items() if cls.other_keys().find(key)}
        if not aside or not isinstance(given := data.get("set_aside") or {}, dict):
            return data
        return {key: value for key, value in data.items() if key not in aside} | {"set_aside": storable(given | aside)}

    def figures(self) -> str:
        return figures_text(self.model_dump(exclude={"name", "set_aside"}, by_alias=True), type(self))


class WeaponSpec(CardSpec):
    catalogue = WEAPONS
    defining = ("damage",)
    later_names = LATER_WEAPONS
    aliases: ClassVar[Mapping[str, str]] = _WEAR_NAMES | {
        "type": "kind",
        "attaque": "att",
        "défense": "def",
        "defence": "def",
        "dégâts": "damage",
        "table des dégâts": "damage",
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
            text = tr('a weapon of kind "{kind}" needs a range. Add one, in metres.', kind=self.kind)
            raise mistakes([(("kind",), text)])
        return self


class ShieldSpec(CardSpec):
    catalogue = SHIELDS
    defining = ("def",)
    aliases: ClassVar[Mapping[str, str]] = _WEAR_NAMES | {"défense": "def", "defence": "def"}

    name: Name = "shield"
    defence: Bonus = Field(0, alias="def")
    wear: Score = PERFECT


class ArmourSpec(CardSpec):
    catalogue = ARMOURS
    defining = ("points",)
    aliases: ClassVar[Mapping[str, str]] = _WEAR_NAMES | {"pa": "points", "points d'armure": "points"}

    name: Name = "armour"
    points: int = Field(ge=0, le=100_000)
    wear: Score = PERFECT


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _pieces(value: Any) -> Any:
    """A bare number is armour points."""
    return [piece if isinstance(piece, str | dict | ArmourSpec) else {"points": piece} for piece in _as_list(value)]


class AssetSpec(CardSpec):
    defining = ("effect",)
    aliases: ClassVar[Mapping[str, str]] = {
        "effet": "effect",
        "dégâts": "points",
        "damage": "points",
        "valeur": "amount",
        "durée": "rounds",
        "durée d'effet": "rounds",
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


def _has_no_effect(card: Any, spec: type[AssetSpec]) -> bool:
    """A Power or a resource that is known by name only, and is no slip for a ready-made one."""
    table = spec.in_english(card) if isinstance(card, dict) else {"name": card}
    name, known = table.get("name"), spec.catalogue
    plain = all(key in ("name", "score", "cost", "uses") or spec.other_keys().find(key) for key in table)
    return plain and isinstance(name, str) and not near_misses(name, [*known.entries, *known.aliases])


def names_power(skill: str, power: PowerSpec) -> bool:
    return same(POWERS.find(skill) or skill, POWERS.find(power.name) or power.name)


class SystmjSpec(FighterSpec):
    aliases: ClassVar[Mapping[str, str]] = _aliases(
        armour=("pa", "points d'armure", "armour points"),
        powers=("pouvoirs",),
        consumables=("consommables", "ressources"),
        move_metres=("vitesse", "speed"),
        unaware=("inattentif",),
    )
    outside_combat: ClassVar[tuple[str, ...]] = ("savoir", "savoirs", "knowledge", "ethnie", "ethnicity", "size")
    # Each formula of 3.3.2 and 3.3.3, before any weapon's ATT or DEF.
    derived_keys: ClassVar[Mapping[str, str]] = _aliases(
        force=("attaque en force", "attack in force"),
        stealth=("attaque furtive", "stealth attack"),
        object=("jet d'objet", "thrown object"),
        thrown=("arme de jet", "thrown weapon"),
        bow=("arme de trait", "bow"),
        handgun=("arme de poing", "handgun"),
        shoulder=("arme d'épaule", "shoulder weapon"),
        dodge=("esquive", "feinte", "feinte ou esquive", "dodge"),
        parry=("parade", "parry"),
        block=("encaissement", "block"),
        initiative=("initiative",),
        learning=("limite cognitive", "cognitive limit"),
    )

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

    @classmethod
    def without_extras(cls, data: dict[str, Any]) -> dict[str, Any]:
        table = super().without_extras(data)
        for key, spec in (("powers", PowerSpec), ("consumables", ConsumableSpec)):
            cards, left_out = _as_list(table.get(key, [])), _as_list(table.get("left_out", []))
            if idle := [card for card in cards if _has_no_effect(card, spec)]:
                table[key] = [card for card in cards if card not in idle]
                table["left_out"] = [*left_out, *item_names(idle)]
        return table

    def derived(self) -> Mapping[str, float]:
        stats = self.stats.model_dump()
        others = {"initiative": self.stats.RAP, "learning": (self.stats.INT + self.stats.PER) // 2}
        return {name: formula(name, stats) for name in FORMULAS} | others

    def _idle_skills(self) -> dict[str, int]:
        """The special skills from which no Power takes its score."""
        unscored = [power for power in self.powers if power.score is None]
        special = self.skills.special.items()
        return {skill: score for skill, score in special if not any(names_power(skill, power) for power in unscored)}

    def unplayed(self) -> Iterator[str]:
        return (skill for skill, score in self._idle_skills().items() if score and not OUTSIDE_COMBAT.find(skill))

    def inert(self) -> Iterator[str]:
        for skill, score in self._idle_skills().items():
            if not score or OUTSIDE_COMBAT.find(skill):
                yield f"{skill} {score}"
        for card in (*self.weapons, *self.armour, self.shield, *self.powers, *self.consumables):
            if card and card.set_aside:
                yield f"{card.name} ({', '.join(card.set_aside)})"

    def natural_hp(self) -> int:
        """The book has no formula for this."""
        return max(1, (self.stats.FOR + self.stats.RES) // 5)

    def score_of(self, power: PowerSpec) -> int | None:
        """The card's own, or else that of the special skill of the same name."""
        if power.score is not None:
            return power.score
        return next((score for skill, score in self.skills.special.items() if names_power(skill, power)), None)

    @model_validator(mode="after")
    def _powers_have_scores(self) -> Self:
        found = []
        for index, power in enumerate(self.powers):
            if self.score_of(power) is None:
                text = tr(
                    'it has no score. Write {{ name = "{name}", score = 60 }}, or a skill of that name.',
                    name=power.name,
                )
                found.append((("powers", index), text))
        if found:
            raise mistakes(found)
        return self
