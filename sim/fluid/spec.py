"""A Fluid fighter as a scenario file writes it."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from ..gear import Catalogue, GearSpec
from ..language import tr
from ..names import suggestion
from ..spec import MOST_ROUNDS, FighterSpec, Name, OneOrMany, Spec, mistakes, one_of
from .advantages import RANGE_BANDS
from .gear import ARMOURS, KNOWN_TRAITS, SHIELDS, STAT_NAMES, WEAPONS, trait_key
from .spell_spec import SpellSpec
from .spellbook import SPELLS
from .state import MAX_SPELLS, MAX_TRAITS, MAX_WEAPONS, Stat, ThrustEffect, Use
from .state_spec import FluidState

StatScore = Annotated[int, Field(ge=1, le=100)]
TraitScore = Annotated[int, Field(ge=-10, le=10)]

_USES = {
    "corps à corps": "melee",
    "tir": "shot",
    "parade": "parry",
    "esquive": "dodge",
    "rompre": "disengage",
    "médecine": "medicine",
    "survie": "survival",
    "volonté": "will",
    "deux armes": "two_weapons",
    "aide": "assist",
    "sort": "spell",
    "résistance": "resistance",
    "santé mentale": "sanity",
}
_EFFECTS = {
    "aucun": "none",
    "aveugler": "blind",
    "étourdir": "stun",
    "entraver": "entangle",
    "ralentir": "slow",
    "désarmer": "disarm",
    "faire chuter": "trip",
}
UseName = Annotated[str, one_of("use", [use.name.lower() for use in Use], _USES)]


class Stats(Spec):
    kind_of_key = "stat"
    aliases: ClassVar[Mapping[str, str]] = STAT_NAMES

    FOR: StatScore = 5
    CON: StatScore = 5
    AGI: StatScore = 5
    PER: StatScore = 5
    INT: StatScore = 5
    VOL: StatScore = 5
    CHA: StatScore = 5
    CONN: StatScore = 5
    MAG: StatScore = 5


class WeaponSpec(GearSpec):
    catalogue = WEAPONS
    defining = ("score", "trait", "attribute", "ranged")
    aliases: ClassVar[Mapping[str, str]] = {
        "dégâts": "score",
        "attribut": "attribute",
        "caractéristique": "attribute",
        "à distance": "ranged",
        "portée": "range",
        "mains": "hands",
        "naturelle": "natural",
    }

    name: Name = "weapon"
    score: int = Field(2, ge=0, le=10)
    trait: Name | None = None
    attribute: Annotated[str, one_of("attribute", Stat.__members__, STAT_NAMES)] | None = None
    ranged: bool = False
    range: Annotated[float, Field(gt=0, le=RANGE_BANDS[-1])] | None = None
    hands: Annotated[int, Field(ge=1, le=2)] | None = None
    natural: bool = False

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if self.range is not None and not self.ranged:
            raise mistakes([(("range",), tr("only a ranged weapon has a range. Add ranged = true, or remove it."))])
        if self.hands is not None and self.natural:
            raise mistakes([(("hands",), tr("a natural weapon takes no hands. Remove one of the two keys."))])
        return self


class ThrustSpec(Spec):
    """A secret thrust (4.3.2): one of the fighter's Traits, and what it does when it lands."""

    aliases: ClassVar[Mapping[str, str]] = {
        "effet": "effect",
        "force": "strength",
        "durée": "rounds",
        "dégâts": "damage",
    }

    trait: Name
    effect: Annotated[str, one_of("effect", [effect.name.lower() for effect in ThrustEffect], _EFFECTS)]
    strength: Annotated[int, Field(ge=1, le=20)] | None = None
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = None
    damage: int = Field(0, ge=0, le=100)

    @model_validator(mode="after")
    def _keys_suit_the_effect(self) -> Self:
        idle = {"none": ("strength", "rounds"), "trip": ("strength", "rounds"), "disarm": ("strength",)}
        for key in idle.get(self.effect, ()):
            if getattr(self, key) is not None:
                raise mistakes(
                    [((key,), tr('the effect "{effect}" has no {key}. Remove it.', effect=self.effect, key=key))]
                )
        if self.effect == "none" and not self.damage:
            raise mistakes([(("effect",), tr("this thrust does nothing. Give it an effect or some damage."))])
        return self


def _scored(gear: Catalogue) -> BeforeValidator:
    return BeforeValidator(lambda value: gear[value]["score"] if isinstance(value, str) else value)


class FluidSpec(FighterSpec):
    aliases: ClassVar[Mapping[str, str]] = {
        "traits": "skills",
        "emplois": "uses",
        "bottes": "thrusts",
        "sorts": "spells",
        "horreur": "horror",
        "sbire": "minion",
        "avantages": "edge",
        "en hauteur": "high_ground",
        "sans défense": "helpless",
        "res": "max_hp",
    }

    stats: Stats = Stats()
    skills: Annotated[dict[str, TraitScore], Field(max_length=MAX_TRAITS)] = {}
    uses: dict[str, Annotated[list[UseName], OneOrMany]] = {}
    weapons: Annotated[list[WeaponSpec], Field(max_length=MAX_WEAPONS), OneOrMany] = []
    thrusts: Annotated[list[ThrustSpec], OneOrMany] = []
    spells: Annotated[list[SpellSpec], Field(max_length=MAX_SPELLS), OneOrMany] = []
    horror: Annotated[int, Field(ge=0, le=20)] | None = None
    armour: Annotated[int, Field(ge=0, le=3), _scored(ARMOURS)] = 0
    shield: Annotated[int, Field(ge=0, le=3), _scored(SHIELDS)] = 0
    minion: bool = False
    edge: int = Field(0, ge=-20, le=20)
    high_ground: bool = False
    helpless: bool = False
    state: FluidState | None = None

    def natural_hp(self) -> int:
        return self.stats.CON + self.stats.VOL

    def trait_slot(self, name: str) -> int | None:
        return next((slot for slot, own in enumerate(self.skills) if trait_key(own) == trait_key(name)), None)

    def weapon_trait(self, weapon: WeaponSpec) -> int | None:
        """A Trait of the weapon's own name comes before that of its family, unless the file names another."""
        family = WEAPONS[weapon.name]["trait"] if WEAPONS.find(weapon.name) else None
        own = self.trait_slot(weapon.name) if weapon.trait in (None, family) else None
        return self.trait_slot(weapon.trait) if own is None and weapon.trait else own

    def spell_trait(self, spell: SpellSpec) -> int | None:
        """The one that the file names, or else one of the spell's own name in either language (5.6)."""
        wanted = trait_key(SPELLS.find(spell.name) or spell.name)
        own = (slot for slot, name in enumerate(self.skills) if trait_key(SPELLS.find(name) or name) == wanted)
        return self.trait_slot(spell.trait) if spell.trait else next(own, None)

    def uses_of(self, name: str) -> list[str]:
        given = [uses for own, uses in self.uses.items() if trait_key(own) == trait_key(name)]
        return given[0] if given else list(KNOWN_TRAITS[name]) if KNOWN_TRAITS.find(name) else []

    @model_validator(mode="after")
    def _traits_agree(self) -> Self:
        if found := [*self._trait_mistakes(), *self._spell_mistakes()]:
            raise mistakes(found)
        return self

    def _trait_mistakes(self) -> Iterator[tuple[tuple[Any, ...], str]]:
        names = list(self.skills)
        for key, table in (("skills", self.skills), ("uses", self.uses)):
            seen: dict[str, str] = {}
            for name in table:
                if (first := seen.setdefault(trait_key(name), name)) != name:
                    yield (key, name), tr('"{name}" repeats "{first}". Keep one.', name=name, first=first)
        for name in self.uses:
            if self.trait_slot(name) is None:
                yield (
                    ("uses", name),
                    tr('"{name}" is not among its skills. {suggestion}', name=name, suggestion=suggestion(name, names)),
                )
        taken = set()
        for position, thrust in enumerate(self.thrusts):
            slot, place = self.trait_slot(thrust.trait), ("thrusts", position, "trait")
            if slot is None or self.skills[names[slot]] < 1:
                yield (
                    place,
                    tr('a thrust is a Trait. Give "{trait}" a score of 1 or more in skills.', trait=thrust.trait),
                )
            elif slot in taken:
                yield place, tr('another thrust has the Trait "{trait}". Give each its own.', trait=thrust.trait)
            taken.add(slot)

    def _spell_mistakes(self) -> Iterator[tuple[tuple[Any, ...], str]]:
        for position, spell in enumerate(self.spells):
            if spell.trait and self.trait_slot(spell.trait) is None:
                hint = suggestion(spell.trait, self.skills)
                yield (
                    ("spells", position, "trait"),
                    tr('"{trait}" is not among its skills. {hint}', trait=spell.trait, hint=hint),
                )
        if (prepared := sum(spell.prepared for spell in self.spells)) > self.stats.INT:
            yield (
                ("spells",),
                tr(
                    "{prepared} are prepared, and its INT holds {int} (5.6). Prepare fewer.",
                    prepared=prepared,
                    int=self.stats.INT,
                ),
            )
