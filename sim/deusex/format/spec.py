"""A DeusEx fighter as a scenario file writes it."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from ...interface.gear import GearSpec
from ...interface.spec import MOST_HP, MOST_METRES, FighterSpec, Name, OneOrMany, Spec, mistakes, one_of, same, written
from ...language.translation import tr
from ..rules.tables import GRAVE, HUMAN_MAXIMUM, TROUBLES
from ..state import MAX_WEAPONS, MOST_POINTS
from .aptitudes import WEAPON_SKILLS, Aptitude, Skills, covers
from .gear import ARMOURS, LATER_WEAPONS, PISTOL, WEAPONS
from .saved_state import DeusExState

Talent = Annotated[int, Field(ge=-1, le=5)]
Distance = Annotated[float, Field(gt=0, le=MOST_METRES)]

MOST_MULTIPLIER = 100


class Stats(Spec):
    kind_of_key = "stat"
    aliases: ClassVar[Mapping[str, str]] = {
        "force": "FOR",
        "strength": "FOR",
        "santé": "SAN",
        "health": "SAN",
        "agilité": "AGI",
        "agility": "AGI",
        "intellect": "INT",
        "stabilité": "STA",
        "stability": "STA",
        "présence": "PRE",
    }

    FOR: Talent = 1
    SAN: Talent = 1
    AGI: Talent = 1
    INT: Talent = 1
    STA: Talent = 1
    PRE: Talent = 1

    @property
    def hit_points(self) -> int:
        return min(HUMAN_MAXIMUM, 2 * (self.FOR + self.SAN + self.AGI))

    @property
    def stress_points(self) -> int:
        return min(HUMAN_MAXIMUM, 2 * (self.INT + self.STA + self.PRE))


def _multiplier(value: Any) -> Any:
    if isinstance(value, str) and (same(value, PISTOL) or same(value, "pistolet")):
        return PISTOL
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= MOST_MULTIPLIER:
        raise ValueError(
            tr(
                "{value} will not do here. Write a number from 0 to {most_multiplier}, such as 0.5.",
                value=written(value),
                most_multiplier=MOST_MULTIPLIER,
            )
        )
    return value


class WeaponSpec(GearSpec):
    catalogue = WEAPONS
    defining = ("multiplier",)
    later_names = LATER_WEAPONS
    aliases: ClassVar[Mapping[str, str]] = {
        "multiplicateur": "multiplier",
        "modificateur": "multiplier",
        "aptitude": "skill",
        "compétence": "skill",
        "niveau": "level",
        "portée": "range",
        "chargeur": "magazine",
        "munitions": "ammo",
        "rayon": "radius",
        "corps à corps": "melee",
    }

    name: Name = "weapon"
    multiplier: Annotated[float | str, BeforeValidator(_multiplier)]
    skill: Annotated[str, one_of("weapon skill", dict.fromkeys(WEAPON_SKILLS.values()), WEAPON_SKILLS)] = "blades"
    level: Aptitude | None = None
    range: Distance | None = None
    magazine: Annotated[int, Field(ge=1, le=100_000)] | None = None
    ammo: Annotated[int, Field(ge=0, le=100_000)] | None = None
    radius: Distance | None = None
    melee: bool | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        data = super().expand(data)
        if isinstance(data, dict) and "skill" not in data and data.keys() & {"range", "magazine", "radius"}:
            return data | {"skill": "firearms"}
        return data

    @property
    def shoots(self) -> bool:
        return self.magazine is not None or (self.skill in ("firearms", "archery") and self.radius is None)

    @property
    def is_thrown(self) -> bool:
        return not self.shoots and (self.range is not None or self.radius is not None)

    @property
    def strikes(self) -> bool:
        return not self.shoots and self.radius is None and self.melee is not False

    @model_validator(mode="after")
    def _has_a_use(self) -> Self:
        missile = self.shoots or self.is_thrown
        if self.melee and not self.strikes:
            raise mistakes([(("melee",), tr("a gun or an explosive cannot strike. List a second weapon for that."))])
        if self.melee is False and not missile:
            raise mistakes([(("melee",), tr("it could then neither strike nor be thrown. Give it a range."))])
        if self.ammo is not None and not missile:
            raise mistakes([(("ammo",), tr("ammo is for shooting or throwing. Give it a range too, or remove ammo."))])
        return self


class ArmourSpec(GearSpec):
    catalogue = ARMOURS
    defining = ("protection",)

    name: Name = "armour"
    protection: int = Field(ge=0, le=1000)

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"protection": data} if type(data) in (int, float) else super().expand(data)


def _pieces(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


class DeusExSpec(FighterSpec):
    aliases: ClassVar[Mapping[str, str]] = {
        "talents": "stats",
        "talents innés": "stats",
        "aptitudes": "skills",
        "aptitudes cognitives": "skills",
        "réserve deusex": "deusex",
        "réserve deus ex": "deusex",
        "deus ex": "deusex",
        "ps": "stress",
        "ps max": "max_stress",
        "points de stress": "max_stress",
        "stress points": "max_stress",
        "trouble mental": "trouble",
        "proches": "bond",
        "surnaturel": "supernatural",
        "vitesse": "speed",
    }
    outside_combat: ClassVar[tuple[str, ...]] = (
        *("prénom", "first name", "signes particuliers", "distinguishing marks", "niveau de vie", "lifestyle"),
        *("champ d'aptitudes", "skill field", "points d'évolution", "advancement points", "phase"),
    )

    hp: int | None = Field(None, gt=GRAVE, le=MOST_HP)
    stats: Stats = Stats()
    skills: Skills = Skills()
    weapons: Annotated[list[WeaponSpec], Field(max_length=MAX_WEAPONS), OneOrMany] = []
    armour: Annotated[list[ArmourSpec], Field(max_length=8), BeforeValidator(_pieces)] = []
    deusex: int | None = Field(None, ge=0, le=MOST_POINTS)
    speed: Annotated[float, Field(ge=0, le=1000)] | None = None
    stress: int | None = Field(None, gt=GRAVE, le=1000)
    max_stress: int | None = Field(None, ge=1, le=1000)
    trouble: (
        Annotated[str, one_of("mental trouble", [*TROUBLES.values(), "other"], TROUBLES | {"autre": "other"})] | None
    ) = None
    bond: Name | None = None
    supernatural: bool = False
    state: DeusExState | None = None

    def natural_hp(self) -> int:
        return max(1, self.stats.hit_points)

    def inert(self) -> Iterator[str]:
        for name, level in (self.skills.specialities or {}).items():
            if not any(covers(name, weapon.name, weapon.skill) for weapon in self.weapons):
                yield f"{name} {level}"

    @property
    def full_stress(self) -> int:
        return self.max_stress or max(1, self.stats.stress_points)

    @model_validator(mode="after")
    def _stress_within_maximum(self) -> Self:
        if self.stress is not None and self.stress > self.full_stress:
            text = tr(
                "{stress} is above its maximum of {full_stress}. Lower it, or set max_stress.",
                stress=self.stress,
                full_stress=self.full_stress,
            )
            raise mistakes([(("stress",), text)])
        return self
