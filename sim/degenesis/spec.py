"""A Degenesis fighter as a scenario file writes it."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from ..gear import GearSpec
from ..language import tr
from ..spec import MOST_METRES, FighterSpec, Name, OneOrMany, Spec, mistakes, one_of, written
from .gear import ARMOURS, SHIELDS, WEAPONS
from .notation import ARMOUR_QUALITIES, WEAPON_QUALITIES, Damage, quality, tidy_qualities
from .state import MAX_WEAPONS, MOST_BID, MOST_POTENTIAL_TRIGGERS, USUAL_BID
from .state_spec import DegenesisState

Stat = Annotated[int, Field(ge=1, le=6)]
Skill = Annotated[int, Field(ge=0, le=6)]
Bonus = Annotated[int, Field(ge=-12, le=12)]
Points = Annotated[int, Field(ge=1, le=1000)]
Mistake = tuple[tuple[int | str, ...], str]

MOST_POTENTIALS = 12

# Each skill with its attribute and its French name (Compétences).
SKILLS = {
    "athletics": ("PHY", "athlétisme"),
    "melee": ("PHY", "corps à corps"),
    "force": ("PHY", "force"),
    "brawl": ("PHY", "lutte"),
    "toughness": ("PHY", "résistance"),
    "stamina": ("PHY", "vigueur"),
    "projectiles": ("AGI", "armes à projectiles"),
    "stealth": ("AGI", "furtivité"),
    "mobility": ("AGI", "mobilité"),
    "leadership": ("CHA", "commandement"),
    "focus": ("INT", "concentration"),
    "medicine": ("INT", "médecine"),
    "domination": ("PSY", "domination"),
    "faith": ("PSY", "foi"),
    "willpower": ("PSY", "volonté"),
    "reaction": ("PSY", "réactivité"),
    "perception": ("INS", "perception"),
    "primal": ("INS", "pulsions"),
}
_FRENCH_SKILLS = {french: skill for skill, (_, french) in SKILLS.items()}

MARTIAL_SKILLS = ("brawl", "melee", "projectiles")
MENTAL_SKILLS = ("domination", "faith", "willpower", "leadership", "focus", "primal")

ATTACK_ROLLS = ("attack", *MARTIAL_SKILLS, "mental")
_ROLLS = (*ATTACK_ROLLS, "initiative", "dodge", "parry", "resist", "last_effort", "combination")
_FRENCH_ROLLS = _FRENCH_SKILLS | {
    "attaque": "attack",
    "attaque mentale": "mental",
    "esquive": "dodge",
    "parade": "parry",
    "défense mentale": "resist",
    "dernier effort": "last_effort",
    "combinaison": "combination",
}

_SHOT_KEYS = ("magazine", "ammo", "reload", "loaded", "firearm", "thrown")
_SHOT_QUALITIES = ("salvoes", "jamming", "muzzle loader", "scatter")


class Stats(Spec):
    kind_of_key = "stat"
    aliases: ClassVar[Mapping[str, str]] = {
        "physique": "PHY",
        "body": "PHY",
        "BOD": "PHY",
        "agilité": "AGI",
        "agility": "AGI",
        "charisme": "CHA",
        "charisma": "CHA",
        "intellect": "INT",
        "psyché": "PSY",
        "instinct": "INS",
    }

    PHY: Stat = 2
    AGI: Stat = 2
    CHA: Stat = 2
    INT: Stat = 2
    PSY: Stat = 2
    INS: Stat = 2


class Skills(Spec):
    kind_of_key = "skill"
    aliases: ClassVar[Mapping[str, str]] = _FRENCH_SKILLS

    athletics: Skill = 0
    melee: Skill = 0
    force: Skill = 0
    brawl: Skill = 0
    toughness: Skill = 0
    stamina: Skill = 0
    projectiles: Skill = 0
    stealth: Skill = 0
    mobility: Skill = 0
    leadership: Skill = 0
    focus: Skill = 0
    medicine: Skill = 0
    domination: Skill = 0
    faith: Skill = 0
    willpower: Skill = 0
    reaction: Skill = 0
    perception: Skill = 0
    primal: Skill = 0


def _distances(value: Any) -> Any:
    pair = value if isinstance(value, list) else [value, value]
    numbers = len(pair) == 2 and all(type(metres) in (int, float) for metres in pair)
    if not numbers or not 0 < pair[0] <= pair[1] <= MOST_METRES:
        raise ValueError(
            tr(
                "{value} is not a range. Write two distances in metres, the nearer first: [10, 40].",
                value=written(value),
            )
        )
    return pair


class WeaponSpec(GearSpec):
    catalogue = WEAPONS
    defining = ("damage",)
    aliases: ClassVar[Mapping[str, str]] = {
        "dégâts": "damage",
        "maniement": "handling",
        "maniabilité": "handling",
        "compétence": "skill",
        "portée": "range",
        "chargeur": "magazine",
        "munitions": "ammo",
        "rechargement": "reload",
        "chargée": "loaded",
        "arme à feu": "firearm",
        "lancée": "thrown",
        "naturelle": "natural",
        "rangement": "carried",
        "propriétés": "qualities",
        "qualités": "qualities",
    }

    name: Name = "weapon"
    damage: Damage
    handling: Bonus = 0
    skill: Annotated[str, one_of("attack skill", MARTIAL_SKILLS + MENTAL_SKILLS, _FRENCH_SKILLS)] = "melee"
    range: Annotated[list[float], BeforeValidator(_distances)] | None = None
    magazine: Annotated[int, Field(ge=1, le=100_000)] | None = None
    ammo: Annotated[int, Field(ge=0, le=100_000)] | None = None
    reload: Annotated[int, Field(ge=1, le=100)] | None = None
    loaded: bool | None = None
    firearm: bool | None = None
    thrown: bool | None = None
    natural: bool | None = None
    carried: (
        Annotated[str, one_of("place", ("belt", "pack"), {"ceinture": "belt", "holster": "belt", "sac": "pack"})] | None
    ) = None
    qualities: Annotated[list[str], BeforeValidator(partial(tidy_qualities, known=WEAPON_QUALITIES))] = []

    @classmethod
    def expand(cls, data: Any) -> Any:
        data = super().expand(data)
        return {"skill": "projectiles"} | data if isinstance(data, dict) and "range" in data else data

    @property
    def ratings(self) -> dict[str, int]:
        return dict(quality(text, WEAPON_QUALITIES) for text in self.qualities)

    @property
    def is_mental(self) -> bool:
        return self.skill in MENTAL_SKILLS

    @property
    def is_innate(self) -> bool:
        return self.is_mental or bool(self.natural)

    @property
    def fires_bullets(self) -> bool:
        """Unless told, whatever shoots and is neither thrown nor part of the body."""
        usual = self.skill == "projectiles" and not self.thrown and not self.natural
        return usual if self.firearm is None else self.firearm

    @property
    def rounds_held(self) -> int | None:
        """None when it never needs reloading."""
        return self.magazine or (1 if self.reload or self.loaded is False or "muzzle loader" in self.ratings else None)

    def _misfits(self) -> Iterator[Mistake]:
        shoots, ratings = self.skill == "projectiles", self.ratings
        if (shoots or self.is_mental) and self.range is None:
            yield ("skill",), tr("an attack with {skill} needs a range. Add one, in metres.", skill=self.skill)
        if self.range and not shoots and not self.is_mental:
            yield (
                ("range",),
                tr('a {skill} weapon has no range. Remove it, or write skill = "projectiles".', skill=self.skill),
            )
        if self.range and self.is_mental and self.range[0] != self.range[1]:
            yield ("range",), tr("a mental attack loses nothing with distance. Write one number.")
        if self.is_mental and ratings:
            yield ("qualities",), tr("a mental attack has no qualities. Remove them.")
        if self.is_innate and self.carried:
            yield ("carried",), tr("a natural weapon or a mental attack is always to hand. Remove this.")
        for key in _SHOT_KEYS:
            if getattr(self, key) is not None and not shoots:
                yield (key,), tr("only a projectiles weapon has {key}. Remove it, or give the weapon a range.", key=key)
            elif getattr(self, key) and self.thrown and key in ("magazine", "reload", "firearm"):
                yield (key,), tr("a thrown weapon has no {key}. Remove it: ammo says how many are carried.", key=key)
        if self.thrown and self.loaded is False:
            yield ("loaded",), tr("a thrown weapon is not loaded. Remove this: ammo says how many are carried.")
        for name in ratings if not self.is_mental else ():
            if name in _SHOT_QUALITIES and (not shoots or self.thrown):
                yield ("qualities",), tr("{name} is for weapons that shoot. Remove it.", name=name)
        if "impact" in ratings and shoots:
            yield ("qualities",), tr("impact is for melee and brawl weapons. Remove it.")
        if "dazed" in ratings and "fatal" in ratings:
            yield ("qualities",), tr("dazed harms Ego and fatal deals trauma. Keep one.")

    @model_validator(mode="after")
    def _keys_suit_the_skill(self) -> Self:
        if found := list(self._misfits()):
            raise mistakes(found)
        return self


class ArmourSpec(GearSpec):
    catalogue = ARMOURS
    defining = ("rating",)
    aliases: ClassVar[Mapping[str, str]] = {
        "valeur": "rating",
        "value": "rating",
        "protection": "rating",
        "propriétés": "qualities",
        "qualités": "qualities",
    }

    name: Name = "armour"
    rating: int = Field(ge=0, le=100)
    qualities: Annotated[list[str], BeforeValidator(partial(tidy_qualities, known=ARMOUR_QUALITIES))] = []

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, list):
            if len(data) > 1:
                raise ValueError(tr("a fighter has one armour rating. Write one piece, or the total as a number."))
            data = data[0] if data else 0
            data = cls.in_english(data) if isinstance(data, dict) else data
        return {"rating": data} if isinstance(data, int | float) else super().expand(data)

    @property
    def against_bullets(self) -> int:
        return dict(quality(text, ARMOUR_QUALITIES) for text in self.qualities).get("bulletproof", self.rating)


class ShieldSpec(GearSpec):
    catalogue = SHIELDS
    defining = ("defence",)
    aliases: ClassVar[Mapping[str, str]] = {"défense": "defence"}

    name: Name = "shield"
    defence: int = Field(ge=0, le=6)

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"defence": data} if isinstance(data, int | float) else super().expand(data)


class PotentialSpec(Spec):
    """A Potential, as the modifiers that it brings to a fight."""

    aliases: ClassVar[Mapping[str, str]] = {
        "sur": "on",
        "jet": "on",
        "roll": "on",
        "dés": "dice",
        "dégâts": "damage",
        "déclencheurs": "triggers",
        "défense": "defence",
        "mise": "bid",
    }

    name: Name = "Potential"
    on: Annotated[list[Annotated[str, one_of("kind of roll", _ROLLS, _FRENCH_ROLLS)]], OneOrMany] = []
    dice: Bonus = 0
    damage: Bonus = 0
    triggers: int = Field(0, ge=0, le=MOST_POTENTIAL_TRIGGERS)
    defence: Bonus = 0
    bid: int = Field(0, ge=0, le=MOST_BID - USUAL_BID)

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, str):
            raise ValueError(
                tr('say what it does, as in {{ name = {data}, on = "melee", dice = 1 }}.', data=written(data))
            )
        return data

    def _misfits(self) -> Iterator[Mistake]:
        if not (self.dice or self.damage or self.defence or self.bid):
            yield (), tr("{name} does nothing. Give it dice, damage, defence or bid.", name=self.name)
        elif self.on and not (self.dice or self.damage):
            yield ("on",), tr("only dice and damage go to a kind of roll. Add one of them, or remove this.")
        if self.dice and not self.on:
            yield ("dice",), tr('say which rolls gain them, as in on = "melee".')
        if self.damage and self.on and not set(self.on) & set(ATTACK_ROLLS):
            yield ("damage",), tr("only attacks deal damage. Add one of {names} to on.", names=", ".join(ATTACK_ROLLS))
        if self.triggers and not self.damage:
            yield ("triggers",), tr("triggers switch on a Potential's damage. Add damage, or remove this.")

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if found := list(self._misfits()):
            raise mistakes(found)
        return self


class DegenesisSpec(FighterSpec):
    aliases: ClassVar[Mapping[str, str]] = {
        "potentiels": "potentials",
        "blessures superficielles": "max_flesh_wounds",
        "flesh wounds": "max_flesh_wounds",
        "traumatismes": "max_trauma",
        "traumatismes max": "max_trauma",
        "ego max": "max_ego",
        "défense passive": "passive_defence",
        "mains nues": "bare_hands",
        "vitesse": "speed",
    }

    stats: Stats = Stats()
    skills: Skills = Skills()
    weapons: Annotated[list[WeaponSpec], Field(max_length=MAX_WEAPONS), OneOrMany] = []
    armour: ArmourSpec | None = None
    shield: ShieldSpec | None = None
    potentials: Annotated[list[PotentialSpec], Field(max_length=MOST_POTENTIALS), OneOrMany] = []
    max_flesh_wounds: Annotated[int, Field(ge=0, le=1000)] | None = None
    max_trauma: Points | None = None
    max_ego: Points | None = None
    ego: Points | None = None
    passive_defence: int = Field(2, ge=1, le=20)
    bare_hands: Damage = "F/2"
    speed: Annotated[float, Field(ge=0, le=1000)] | None = None
    state: DegenesisState | None = None

    def pool(self, skill: str) -> int:
        """The skill with its attribute."""
        return getattr(self.stats, SKILLS[skill][0]) + getattr(self.skills, skill)

    @property
    def natural_trauma(self) -> int:
        return self.max_trauma or self.stats.PHY + self.stats.PSY

    @property
    def full_ego(self) -> int:
        return self.max_ego or 2 * max(self.pool("focus"), self.pool("primal"))

    @property
    def most_bid(self) -> int:
        return USUAL_BID + sum(potential.bid for potential in self.potentials)

    def natural_hp(self) -> int:
        flesh = 2 * self.pool("toughness") if self.max_flesh_wounds is None else self.max_flesh_wounds
        return flesh + self.natural_trauma

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if self.ego is not None and self.ego > self.full_ego:
            text = tr(
                "{ego} is above its maximum of {full_ego}. Lower it, or set max_ego.",
                ego=self.ego,
                full_ego=self.full_ego,
            )
            raise mistakes([(("ego",), text)])
        if self.most_bid > MOST_BID:
            text = tr(
                "these raise its bid to {most_bid}, and the most is {other}. Lower one.",
                most_bid=self.most_bid,
                other=MOST_BID,
            )
            raise mistakes([(("potentials",), text)])
        return self
