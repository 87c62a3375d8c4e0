"""An RPG 2.0 fighter as a scenario file writes it."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from ...interface.gear import GearSpec
from ...interface.notation import DiceText
from ...interface.spec import MOST_METRES, FighterSpec, Name, OneOrMany, Spec, mistakes, one_of
from ...language.translation import tr
from ..rules.tables import DAMAGE_BONUS, SIZES, THROWS, Part, column, gauges
from ..state import MAX_LAYERS, MAX_PIECES, MAX_POTIONS, MAX_SPELLS, MAX_WEAPONS
from .character_sheet import BROAD_DOMAINS, DERIVED_KEYS, IDENTITY, PEACEFUL_DOMAINS
from .gear import ARMOURS, LATER_ARMOURS, LATER_WEAPONS, MATERIALS, SHIELDS, WEAPONS
from .hazard_spec import PERILS, EffectSpec, FearSpec
from .magic_spec import PotionSpec, SpellSpec
from .state_spec import Rpg2State

Stat = Annotated[int, Field(ge=1, le=100)]
Domain = Annotated[int, Field(ge=0, le=10)]
Distance = Annotated[float, Field(gt=0, le=MOST_METRES)]
Rounds = Annotated[int, Field(ge=1, le=100_000)]

_STATS = {"corps": "COR", "habileté": "HAB", "perception": "PER", "esprit": "ESP", "pouvoir": "POU", "charisme": "CHA"}
_KINDS = {"mêlée": "melee", "tir": "ranged", "lancer": "thrown", "explosif": "explosive", "naturelle": "natural"}
_IMMUNITIES = {alias: name for alias, name in PERILS.items() if name != "blaze"}
_WEIGHTS = {"léger": "light", "moyen": "medium", "lourd": "heavy", "très lourd": "very_heavy"}

# The keys that mean something for each kind of weapon, besides its name, damage, initiative and effect.
_KEYS_OF_KIND = {
    "melee": {"attribute", "hands", "weight", "range", "ammo", "charge_from"},
    "natural": {"attribute", "charge_from"},
    "ranged": {"attribute", "hands", "range", "magazine", "burst", "reload", "ammo", "loaded", "one_armed"},
    "thrown": {"hands", "weight", "range", "ammo"},
    "explosive": {"hands", "weight", "range", "ammo", "zone"},
}


class Stats(Spec):
    kind_of_key = "stat"
    aliases: ClassVar[Mapping[str, str]] = _STATS

    COR: Stat = 5
    HAB: Stat = 5
    PER: Stat = 5
    ESP: Stat = 5
    POU: Stat = 5
    CHA: Stat = 5


class Skills(Spec):
    kind_of_key = "skill"
    open_ended = True  # 2.4.0
    outside_combat = PEACEFUL_DOMAINS
    aliases: ClassVar[Mapping[str, str]] = {
        "armes blanches": "melee",
        "arme blanche": "melee",
        "mains nues": "unarmed",
        "armes à distance": "ranged",
        "armes à feu": "ranged",
        "tir": "ranged",
        "armes de lancer": "thrown",
        "lancer": "thrown",
        "mouvements": "movement",
        "mouvement": "movement",
        "médecine": "medicine",
        "furtif": "stealth",
        "survie": "survival",
        "magique": "magic",
        "magie": "magic",
        "véhicules": "driving",
        "combat à l'arme blanche": "melee",
        "combat aux armes blanches": "melee",
        "melee combat": "melee",
        "combat à mains nues": "unarmed",
        "unarmed combat": "unarmed",
        "arts martiaux": "unarmed",
        "bagarre": "unarmed",
        "combat à distance": "ranged_combat",
        "médical": "medicine",
        "furtivité": "stealth",
        "discrétion": "stealth",
        "vehicles": "driving",
        "pilotage": "driving",
    }

    melee: Domain = 0
    unarmed: Domain = 0
    ranged: Domain = 0
    thrown: Domain = 0
    movement: Domain = 0
    endurance: Domain = 0
    medicine: Domain = 0
    stealth: Domain = 0
    investigation: Domain = 0
    survival: Domain = 0
    magic: Domain = 0
    driving: Domain = 0
    # These are shared out among the narrow domains as they are read.
    combat: Domain | None = Field(default=None, exclude=True)
    ranged_combat: Domain | None = Field(default=None, exclude=True)

    @classmethod
    def expand(cls, data: Any) -> Any:
        """A broad domain gives its score to each narrow one that has none of its own (2.4.0)."""
        for broad, narrow in BROAD_DOMAINS.items() if isinstance(data, dict) else ():
            if type(score := data.get(broad)) is int and 0 <= score <= 10:
                data = dict.fromkeys(narrow, score) | data
        return data


class WeaponSpec(GearSpec):
    catalogue = WEAPONS
    defining = ("damage",)
    later_names = LATER_WEAPONS
    aliases: ClassVar[Mapping[str, str]] = {
        "type": "kind",
        "dégâts": "damage",
        "attribut": "attribute",
        "mains": "hands",
        "portée": "range",
        "chargeur": "magazine",
        "rafale": "burst",
        "rechargement": "reload",
        "munitions": "ammo",
        "chargée": "loaded",
        "poids": "weight",
        "effet": "effect",
    }

    name: Name = "weapon"
    kind: Annotated[str, one_of("kind of weapon", _KEYS_OF_KIND, _KINDS)] = "melee"
    damage: DiceText
    attribute: Annotated[str, one_of("attribute", ("COR", "HAB", "PER"), _STATS)] | None = None
    hands: Annotated[int, Field(ge=1, le=2)] | None = None
    initiative: Annotated[int, Field(ge=-20, le=20)] | None = None
    range: Distance | None = None
    magazine: Rounds | None = None
    burst: bool | None = None
    reload: Annotated[int, Field(ge=1, le=100)] | None = None
    ammo: Annotated[int, Field(ge=0, le=100_000)] | None = None
    loaded: bool | None = None
    one_armed: bool | None = None
    weight: Annotated[str, one_of("weight", THROWS, _WEIGHTS)] | None = None
    zone: Distance | None = None
    charge_from: Distance | None = None
    effect: EffectSpec | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        data = super().expand(data)
        if not isinstance(data, dict) or "kind" in data:
            return data
        shoots = "weight" not in data and data.keys() & {"range", "magazine", "burst", "reload"}
        return data | {"kind": "explosive" if "zone" in data else "ranged" if shoots else "melee"}

    @model_validator(mode="after")
    def _keys_suit_the_kind(self) -> Self:
        given = {key for key, value in self if value is not None} - {"name", "kind", "damage", "initiative", "effect"}
        text = "a {kind} weapon has no {key}. Remove it, or change the weapon's name or kind."
        found = [((key,), tr(text, kind=self.kind, key=key)) for key in sorted(given - _KEYS_OF_KIND[self.kind])]
        if self.kind == "melee" and self.weight is None:
            text = "{key} is for throwing it. Give it a weight too."
            found += [((key,), tr(text, key=key)) for key in given & {"range", "ammo"}]
        needed = {"ranged": "range", "explosive": "zone"}.get(self.kind)
        if needed and needed not in given:
            found.append((("kind",), tr("a {kind} weapon needs a {needed}. Add one.", kind=self.kind, needed=needed)))
        if found:
            raise mistakes(found)
        return self


def _a_malus(penalty: int) -> int:
    if penalty > 0:
        raise ValueError(tr("a penalty is negative, as in the book. Write {penalty}.", penalty=-penalty))
    return penalty


class ArmourSpec(GearSpec):
    catalogue = ARMOURS
    defining = ("protection", "material")
    later_names = LATER_ARMOURS
    aliases: ClassVar[Mapping[str, str]] = {
        "matériau": "material",
        "régions": "covers",
        "couvre": "covers",
        "pénalité": "penalty",
        "projectiles seulement": "projectiles_only",
    }

    name: Name = "armour"
    material: Annotated[str, AfterValidator(MATERIALS.name)] | None = None
    protection: DiceText
    covers: list[Annotated[int, Field(ge=1, le=20)]] = Field(list(range(1, 21)), min_length=1)
    penalty: Annotated[int, Field(ge=-20), AfterValidator(_a_malus)] = 0
    projectiles_only: bool = False

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, str) and MATERIALS.find(data):
            data = {"name": data, "material": data}
        if isinstance(data, dict):
            if isinstance(protection := data.get("protection"), str) and MATERIALS.find(protection):
                data = data | MATERIALS[protection]
            if isinstance(material := data.get("material"), str):
                data = MATERIALS[material] | data
        return super().expand(data)


class ShieldSpec(GearSpec):
    catalogue = SHIELDS
    defining = ("protection",)
    aliases: ClassVar[Mapping[str, str]] = {"pv": "hp"}

    name: Name = "shield"
    protection: DiceText
    hp: int = Field(ge=1, le=100_000)
    zones: int = Field(1, ge=1, le=3)


class Rpg2Spec(FighterSpec):
    aliases: ClassVar[Mapping[str, str]] = {
        "domaines": "skills",
        "domains": "skills",
        "taille": "size",
        "ailes": "wings",
        "queue": "tail",
        "gaucher": "left_handed",
        "encombré": "encumbered",
        "immobilisé": "helpless",
        "attentif": "attentive",
        "vitesse": "speed",
        "sorts": "spells",
        "sortilèges": "spells",
        "philtres": "potions",
        "peur": "fear",
        "immunités": "immune",
    }
    outside_combat: ClassVar[tuple[str, ...]] = IDENTITY
    derived_keys: ClassVar[Mapping[str, str]] = DERIVED_KEYS
    unplayed_keys: ClassVar[tuple[str, ...]] = ("dons", "gifts", "pouvoirs", "powers", "handicaps", "séquelles")

    stats: Stats = Stats()
    skills: Skills = Skills()
    weapons: Annotated[list[WeaponSpec], Field(max_length=MAX_WEAPONS), OneOrMany] = []
    armour: Annotated[list[ArmourSpec], Field(max_length=MAX_PIECES), OneOrMany] = []
    shield: ShieldSpec | None = None
    size: Annotated[str, one_of("size", SIZES, {"minuscule": "tiny", "gigantesque": "huge"})] = "normal"
    speed: Annotated[float, Field(ge=0, le=1000)] | None = None
    wings: bool = False
    tail: bool = False
    left_handed: bool = False
    encumbered: bool = False
    helpless: bool = False
    attentive: bool = True
    spells: Annotated[list[SpellSpec], Field(max_length=MAX_SPELLS), OneOrMany] = []
    potions: Annotated[list[PotionSpec], Field(max_length=MAX_POTIONS), OneOrMany] = []
    fear: FearSpec | None = None
    immune: Annotated[list[Annotated[str, one_of("hazard", EffectSpec.keys_of_kind, _IMMUNITIES)]], OneOrMany] = []
    state: Rpg2State | None = None

    def natural_hp(self) -> int:
        return 3 * self.stats.COR

    def derived(self) -> Mapping[str, float]:
        """2.5. A damage bonus that is a die is no number to compare."""
        stats, (dice, points) = self.stats, DAMAGE_BONUS[column(self.stats.COR)]
        values = {"magic points": 3 * stats.POU, "sanity points": 3 * stats.ESP, "initiative": stats.HAB}
        values |= {part.name.lower().replace("_", " "): gauges(self.full_hp)[part] for part in Part}
        return values if dice else values | {"damage bonus": points}

    @classmethod
    def in_english(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        """On a sheet, « taille » with a figure is a height (2.2). A spreadsheet's column comes here as `size`."""
        heights = [key for key, value in data.items() if cls.keys().find(key) == "size" and re.match(r"\d", str(value))]
        renamed = dict.fromkeys(heights[:1] if "stature" not in data else (), "stature")
        return super().in_english({renamed.get(key, key): value for key, value in data.items()})

    @classmethod
    def expand(cls, data: Any) -> Any:
        """The book counts shields as armour, so one may stand in that list. A number protects the whole body."""
        if isinstance(data, dict) and type(data.get("armour")) is int:
            return data | {"armour": [{"protection": data["armour"]}] if data["armour"] else []}
        if isinstance(data, dict) and isinstance(armour := data.get("armour"), list) and "shield" not in data:
            for piece in armour:
                if isinstance(piece, str) and SHIELDS.find(piece):
                    position = armour.index(piece)
                    return data | {"armour": armour[:position] + armour[position + 1 :], "shield": piece}
        return data

    @model_validator(mode="after")
    def _two_layers_at_most(self) -> Self:
        for number in range(1, 21):
            layers = [piece.name for piece in self.armour if number in piece.covers]
            if len(layers) > MAX_LAYERS:
                text = "{names} all cover location {number}, and the book allows two layers (4.7.2). Remove one."
                raise mistakes([(("armour",), tr(text, names=", ".join(layers), number=number))])
        return self
