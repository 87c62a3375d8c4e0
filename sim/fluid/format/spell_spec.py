"""A spell as a scenario file writes it (5)."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from ...core.decisions import has
from ...interface.gear import GearSpec
from ...interface.spec import Name, mistakes, one_of
from ...language.translation import tr
from ..questions import Area
from ..rules.spells import HELPFUL, SPELL_RANGES, SPELLS
from ..state import Magic, Resistance, Stat
from .gear import STAT_NAMES

_EFFECTS = {
    "dégâts": "damage",
    "vampiriser": "drain",
    "choc": "shock",
    "aveugler": "blind",
    "étourdir": "stun",
    "entraver": "entangle",
    "ralentir": "slow",
    "protéger": "ward",
    "bénir": "bless",
    "soigner": "heal",
}
_AREAS = {
    "un": "one",
    "pièce": "room",
    "maison": "house",
    "bâtiment": "building",
    "quartier": "district",
    "ville": "city",
}
_RESISTANCES = {"aucune": "none", "esquive": "dodge", "volonté": "will"}

StatName = Annotated[str, one_of("attribute", Stat.__members__, STAT_NAMES)]
AreaName = Annotated[str, one_of("area", [area.name.lower() for area in Area], _AREAS)]
ResistanceName = Annotated[str, one_of("resistance", [way.name.lower() for way in Resistance], _RESISTANCES)]
SpellRange = Annotated[float, Field(ge=0, le=SPELL_RANGES[-1])]


class SpellSpec(GearSpec):
    catalogue = SPELLS
    defining = ("effect",)
    aliases: ClassVar[Mapping[str, str]] = {
        "effet": "effect",
        "complexité": "complexity",
        "portée": "range",
        "aire": "area",
        "résistance": "resisted_by",
        "attribut": "attribute",
        "caractéristique": "attribute",
        "écrit": "written",
        "préparé": "prepared",
        "ignore l'armure": "ignores_armour",
    }

    name: Name = "spell"
    effect: Annotated[str, one_of("effect", [effect.name.lower() for effect in Magic], _EFFECTS)]
    complexity: Annotated[int, Field(ge=0, le=5)] | None = None
    range: SpellRange = 20
    area: AreaName = "one"
    resisted_by: ResistanceName | None = None
    attribute: StatName | None = None
    trait: Name | None = None
    written: bool = False
    prepared: Annotated[int, Field(ge=0, le=100), BeforeValidator(lambda n: int(n) if type(n) is bool else n)] = 0
    ignores_armour: bool = False

    @property
    def magic(self) -> Magic:
        return Magic[self.effect.upper()]

    @model_validator(mode="after")
    def _keys_suit_the_effect(self) -> Self:
        if self.ignores_armour and self.magic != Magic.DAMAGE:
            text = tr("only a spell of damage meets armour. Remove it, or write false.")
            raise mistakes([(("ignores_armour",), text)])
        if self.resisted_by not in (None, "none") and has(HELPFUL, self.magic):
            text = tr('nobody resists the effect "{effect}". Remove it.', effect=self.effect)
            raise mistakes([(("resisted_by",), text)])
        return self
