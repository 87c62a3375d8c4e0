"""A Fluid fighter as a scenario file writes it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from ...interface.gear import Catalogue, GearSpec
from ...interface.spec import MOST_ROUNDS, FighterSpec, Name, OneOrMany, Spec, mistakes, one_of
from ...language.names import words
from ...language.translation import tr
from ..questions import MAX_SPELLS, MAX_TRAITS
from ..rules.advantages import RANGE_BANDS
from ..rules.spells import SPELLS
from ..state import MAX_WEAPONS, ThrustEffect, Use
from .gear import ARMOURS, KNOWN_TRAITS, SHIELD, SHIELDS, STAT_NAMES, UNARMED, WEAPONS, not_among, trait_key
from .spell_spec import SpellSpec, StatName
from .state_spec import FluidState
from .trait_words import ANY_MAGIC, ANY_MELEE, ANY_RANGED, THRUST, domain_of, domain_words, kinds_of_weapon, topics_of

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
_DERIVED = {
    "AUR": "AUR",
    "aura": "AUR",
    "SAN": "SAN",
    "santé mentale": "SAN",
    "sanity": "SAN",
    "INI": "INI",
    "initiative": "INI",
}
_ATTRIBUTES = words("key", [*_DERIVED, "RES", "résistance"])
_FAMILIES = {figures["trait"] for figures in WEAPONS.entries.values()}
_SHOOTERS = {"throwing", *(name for name, figures in WEAPONS.entries.items() if figures.get("ranged"))}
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
    later_names = (
        *("poniard", "poignard", "short sword", "épée courte", "longsword", "épée longue", "scimitar", "cimeterre"),
        *("battle axe", "hache d'arme", "hache d'armes", "war hammer", "marteau de guerre", "flail", "fléau"),
        *("shortbow", "arc court", "longbow", "arc long", "revolver", "musket", "mousquet"),
    )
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
    attribute: StatName | None = None
    ranged: bool = False
    range: Annotated[float, Field(gt=0, le=RANGE_BANDS[-1])] | None = None
    hands: Annotated[int, Field(ge=1, le=2)] | None = None
    natural: bool = False

    @property
    def names_its_trait(self) -> bool:
        """Whether the file gives it one particular Trait, rather than a family of weapons."""
        usual = {WEAPONS[self.name]["trait"]} if WEAPONS.find(self.name) else _FAMILIES
        return self.trait is not None and self.trait not in usual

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
                text = tr('the effect "{effect}" has no {key}. Remove it.', effect=self.effect, key=key)
                raise mistakes([((key,), text)])
        if self.effect == "none" and not self.damage:
            raise mistakes([(("effect",), tr("this thrust does nothing. Give it an effect or some damage."))])
        return self


def _spell_key(name: str) -> str:
    return trait_key(SPELLS.find(name) or name)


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
        "résistance": "max_hp",
    }
    derived_keys: ClassVar[Mapping[str, str]] = _DERIVED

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

    def derived(self) -> Mapping[str, float]:
        stats = self.stats
        return {"AUR": stats.CHA + stats.CONN, "SAN": stats.INT + stats.PER, "INI": stats.FOR + stats.AGI}

    @classmethod
    def expand(cls, data: Any) -> Any:
        """The book's « attributs » are the derived values, which a sheet may also print among its stats."""
        if not isinstance(data, dict):
            return data
        rest, groups = {}, []
        for key, value in data.items():
            if cls.keys().find(key) != "stats" or not isinstance(value, dict):
                rest[key] = value
                continue
            printed = {name: v for name, v in value.items() if _ATTRIBUTES.find(name)}
            lifted = {name: v for name, v in cls.in_english(printed).items() if name not in data}
            rest |= lifted
            stats = {name: v for name, v in value.items() if (cls.keys().find(name) or name) not in lifted}
            groups += [(key, stats)] if stats or not printed else []
        return rest | ({"stats": groups[0][1]} if len(groups) == 1 else dict(groups))

    def topics(self, name: str) -> tuple[str, ...]:
        """What the words of a Trait's name speak of, unless the file itself says what it is for."""
        named = [*self.uses, *(thrust.trait for thrust in self.thrusts)]
        is_spell = any(_spell_key(name) == _spell_key(spell.name) for spell in self.spells)
        return () if is_spell or trait_key(name) in map(trait_key, named) else topics_of(name)

    def _about(self, topics: set[str]) -> list[int]:
        return [slot for slot, name in enumerate(self.skills) if topics.intersection(self.topics(name))]

    def _best_first(self, slots: Iterable[int | None], leader: int | None = None) -> list[int]:
        scores = list(self.skills.values())
        found = {slot for slot in (leader, *slots) if slot is not None}
        return sorted(found, key=lambda slot: (slot != leader, -scores[slot], slot))

    def weapon_traits(self, weapon: WeaponSpec) -> list[int]:
        """The slots of the Traits that serve a weapon. The one that the file names is alone; its namesake leads."""
        if weapon.names_its_trait:
            return self._best_first([self.trait_slot(weapon.trait or "")])
        kinds = kinds_of_weapon(weapon.name) | kinds_of_weapon(weapon.trait or "")
        if not weapon.ranged:
            kinds -= {"throwing"}
        elif kinds - _SHOOTERS:
            kinds = kinds & _SHOOTERS or {"throwing"}
        kinds |= {ANY_RANGED if weapon.ranged else ANY_MELEE}
        family = self.trait_slot(weapon.trait) if weapon.trait else None
        return self._best_first([family, *self._about(kinds)], self.trait_slot(weapon.name))

    def body_traits(self, arm: str) -> list[int]:
        """Those of its shield, or of its bare hands."""
        return self._best_first([self.trait_slot(arm), *self._about({arm})])

    def spell_traits(self, spell: SpellSpec) -> list[int]:
        """The one that the file names, or else that of the spell's own name (5.6) and those of its domain."""
        if spell.trait:
            return self._best_first([self.trait_slot(spell.trait)])
        names = list(self.skills)
        own = next((slot for slot, name in enumerate(names) if _spell_key(name) == _spell_key(spell.name)), None)
        covered = {spell.effect, *domain_words(spell.name)}
        return self._best_first((slot for slot in self._about({ANY_MAGIC}) if domain_of(names[slot]) & covered), own)

    def uses_of(self, name: str) -> list[str]:
        given = [uses for own, uses in self.uses.items() if trait_key(own) == trait_key(name)]
        if given or KNOWN_TRAITS.find(name):
            return given[0] if given else list(KNOWN_TRAITS[name])
        topics = self.topics(name)
        if ANY_MAGIC in topics:
            return [] if domain_of(name) else ["spell"]
        return [topic for topic in topics if topic.upper() in Use.__members__]

    def serving(self) -> set[int | None]:
        """The slots of the Traits that some roll can use."""
        slots: list[int | None] = [slot for slot, name in enumerate(self.skills) if self.uses_of(name)]
        slots += [slot for weapon in self.weapons for slot in self.weapon_traits(weapon)]
        slots += [slot for spell in self.spells for slot in self.spell_traits(spell)]
        slots += [self.trait_slot(thrust.trait) for thrust in self.thrusts]
        return {*slots, *self.body_traits(UNARMED), *(self.body_traits(SHIELD) if self.shield else ())}

    def idle_traits(self) -> list[str]:
        serving = self.serving()
        return [name for slot, (name, score) in enumerate(self.skills.items()) if score and slot not in serving]

    def unplayed(self) -> list[str]:
        """Magic with no spell to serve, and secret thrusts with no effect given."""
        return [name for name in self.idle_traits() if {ANY_MAGIC, THRUST}.intersection(self.topics(name))]

    def inert(self) -> list[str]:
        return [name for name in self.idle_traits() if name not in self.unplayed()]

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
                yield ("uses", name), not_among(name, names)
        taken = set()
        for position, thrust in enumerate(self.thrusts):
            slot, place = self.trait_slot(thrust.trait), ("thrusts", position, "trait")
            if slot is None or self.skills[names[slot]] < 1:
                text = tr('a thrust is a Trait. Give "{trait}" a score of 1 or more in skills.', trait=thrust.trait)
                yield place, text
            elif slot in taken:
                yield place, tr('another thrust has the Trait "{trait}". Give each its own.', trait=thrust.trait)
            taken.add(slot)

    def _spell_mistakes(self) -> Iterator[tuple[tuple[Any, ...], str]]:
        for position, spell in enumerate(self.spells):
            if spell.trait and self.trait_slot(spell.trait) is None:
                yield ("spells", position, "trait"), not_among(spell.trait, self.skills)
        if (prepared := sum(spell.prepared for spell in self.spells)) > self.stats.INT:
            text = tr(
                "{prepared} are prepared, and its INT holds {int} (5.6). Prepare fewer.",
                prepared=prepared,
                int=self.stats.INT,
            )
            yield ("spells",), text
