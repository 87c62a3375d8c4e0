"""Weapons, armour and shields as a scenario file writes them."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from ...interface.gear import GearSpec, figures_text
from ...interface.sheets import item_names, storable
from ...interface.spec import Metres, Name, OneOrMany, mistakes, one_of
from ...language.names import Vocabulary, near_misses, shortened, words
from ...language.translation import tr
from ...mechanics.field import REACH
from ..state import MOST_SALVO
from .gear import ARMOURS, SHIELDS, WEAPONS
from .notation import Damage, choice_of_figures, dice_count, distances, formula, metres
from .qualities import ARMOUR_QUALITIES, WEAPON_QUALITIES, Quality, Ratings, quality, tidy_qualities
from .skills import MARTIAL_SKILLS, MENTAL_SKILLS, MOST_POOL, SKILL_ALIASES

Bonus = Annotated[int, Field(ge=-12, le=12), BeforeValidator(dice_count)]
WholePool = Annotated[int, Field(ge=0, le=MOST_POOL), BeforeValidator(dice_count)]
Mistake = tuple[tuple[int | str, ...], str]

MOST_LAYERED = 3  # the highest rating to which another piece of armour still adds
NO_RATING = "rating (?)"

_ATTACK_SKILLS = words("attack skill", MARTIAL_SKILLS + MENTAL_SKILLS, SKILL_ALIASES)
_SKILL_AND_POOL = re.compile(r"(\D*\S)\s+(\d.*)")
_PLACE_ALIASES = {"ceinture": "belt", "holster": "belt", "sac": "pack"}
_MAGAZINE_KEYS = ("ammo", "reload", "loaded")
_SHOT_KEYS = ("firearm", "thrown")
_SHOT_QUALITIES = ("salvoes", "muzzle loader", "scatter", "double barreled")
_MENTAL_QUALITIES = ("dazed", "jamming", "fragile", "talisman", "thunder strike", "single loader")


class QualifiedGear(GearSpec):
    """What weapons and armour share: qualities, and the other columns of a table of equipment."""

    known_qualities: ClassVar[Vocabulary[Ratings]]
    aliases: ClassVar[Mapping[str, str]] = {"propriétés": "qualities", "qualités": "qualities", "non joué": "left_out"}
    outside_combat: ClassVar[tuple[str, ...]] = (
        *("encumbrance", "enc", "encombrement", "tech", "slots", "emplacements", "caliber", "calibre"),
        *("value", "valeur", "price", "prix", "resources", "ressources", "cult", "culte", "description", "notes"),
    )

    name: Name
    qualities: list[str] = []
    set_aside: dict[str, Any] | None = None
    left_out: Annotated[list[str], OneOrMany] | None = None

    @classmethod
    def without_extras(cls, data: dict[str, Any]) -> dict[str, Any]:
        aside = {key: value for key, value in data.items() if cls.other_keys().find(key)}
        kept = {key: value for key, value in data.items() if key not in aside}
        return {"set_aside": storable(aside)} | kept if aside else kept

    @property
    def all_qualities(self) -> list[Quality]:
        return [quality(text, self.known_qualities) for text in self.qualities]

    @property
    def ratings(self) -> dict[str, int]:
        """The qualities that are played. One without a rating has 1."""
        return {one.name: one.rating for one in self.all_qualities if one.name}

    def figures(self) -> str:
        played = {"qualities": [one.text for one in self.all_qualities if one.name]}
        return figures_text(
            self.model_dump(exclude={"name", "own", "qualities", "set_aside", "left_out"}) | played, type(self)
        )

    def unplayed(self) -> list[str]:
        return self._own([one.text for one in self.all_qualities if one.unplayed] + (self.left_out or []))

    def inert(self) -> list[str]:
        return self._own([one.text for one in self.all_qualities if one.inert] + list(self.set_aside or ()))

    def _own(self, things: list[str]) -> list[str]:
        return [f"{thing} [{self.name}]" for thing in things]


class WeaponSpec(QualifiedGear):
    catalogue = WEAPONS
    known_qualities = WEAPON_QUALITIES
    defining = ("damage", "qualities")
    later_names = (
        *("glass dagger", "dague de verre", "staff", "bâton", "mace", "masse d'armes"),
        *("double-barreled shotgun", "fusil à deux coups", "lever carbine", "carabine à levier"),
        *("wall gun", "fusil de rempart"),
    )
    aliases: ClassVar[Mapping[str, str]] = {
        "dégâts": "damage",
        **dict.fromkeys(("maniement", "maniabilité"), "handling"),
        "compétence": "skill",
        "personnelle": "own",
        "dés": "dice",
        "dés de parade": "parry_dice",
        **dict.fromkeys(("portée", "distance"), "range"),
        "allonge": "reach",
        **dict.fromkeys(("chargeur", "mag", "mag."), "magazine"),
        "munitions": "ammo",
        "rechargement": "reload",
        "chargée": "loaded",
        "arme à feu": "firearm",
        "lancée": "thrown",
        "naturelle": "natural",
        "rangement": "carried",
    }

    name: Name = "weapon"
    own: bool | None = None  # it takes no figure from a shipped weapon of its name
    damage: Damage | None = None
    handling: Bonus = 0
    skill: Annotated[str, one_of("attack skill", MARTIAL_SKILLS + MENTAL_SKILLS, SKILL_ALIASES)] = "melee"
    dice: WholePool | None = None
    parry_dice: WholePool | None = None
    range: Annotated[list[float], BeforeValidator(distances)] | None = None
    reach: Annotated[Metres, BeforeValidator(metres)] | None = None
    magazine: Annotated[int, Field(ge=1, le=100_000)] | None = None
    ammo: Annotated[int, Field(ge=0, le=100_000)] | None = None
    reload: Annotated[int, Field(ge=1, le=100)] | None = None
    loaded: bool | None = None
    firearm: bool | None = None
    thrown: bool | None = None
    natural: bool | None = None
    carried: Annotated[str, one_of("place", ("belt", "pack"), _PLACE_ALIASES)] | None = None
    qualities: Annotated[list[str], BeforeValidator(partial(tidy_qualities, known=WEAPON_QUALITIES))] = []

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, dict) and (printed := _SKILL_AND_POOL.fullmatch(str(data.get("skill", ""))[:100])):
            data = {"dice": printed[2]} | data | {"skill": printed[1]}
        for key in ("dice", "parry_dice", "magazine"):
            if isinstance(data, dict) and (figures := choice_of_figures(data.get(key)))[1]:
                data = data | {
                    key: figures[0],
                    "left_out": [*item_names(data.get("left_out") or []), f"{key} ({figures[1]})"],
                }
        if not (isinstance(data, dict) and cls._is_complete(data)):
            data = super().expand(data)
        if not isinstance(data, dict) or "range" not in data:
            return data
        if _is_reach(data):
            return {"reach": data["range"]} | {key: value for key, value in data.items() if key != "range"}
        return {"skill": "projectiles"} | data

    @classmethod
    def _is_complete(cls, data: dict[str, Any]) -> bool:
        """A printed attack, with its dice and its damage, takes no figure from a shipped weapon of its name."""
        return data.get("own") is True or ("dice" in data and any(key in data for key in cls.defining))

    @property
    def harm(self) -> str | None:
        """Its damage formula, or else the n of dazed (n). A weapon with neither is left out."""
        if self.lacks_range:
            return None
        return self.damage if self.also_dazes else self._dazing or self.damage

    @property
    def lacks_range(self) -> bool:
        """A printed attack that shoots, and does not say how far, is left out."""
        return self.skill == "projectiles" and self.range is None and None not in (self.dice, self.damage)

    @property
    def _dazing(self) -> str | None:
        return next((one.ego_damage for one in self.all_qualities if one.ego_damage), None)

    @property
    def also_dazes(self) -> str | None:
        """The n of dazed (n), when the weapon has another damage, which wounds."""
        return None if self.is_mental or self.damage in (None, "0", self._dazing) else self._dazing

    @property
    def is_mental(self) -> bool:
        return self.skill in MENTAL_SKILLS

    @property
    def rolls(self) -> tuple[str, ...]:
        """The words by which a Potential's `on` names its attacks."""
        return ("mental",) if self.is_mental else ("attack", self.skill)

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
        if "double barreled" in self.ratings:
            return self.magazine or 2
        return self.magazine or (1 if self.reload or self.loaded is False or "muzzle loader" in self.ratings else None)

    def unplayed(self) -> list[str]:
        if self.harm is None:
            return [self.name]
        things = [one.text for one in self.all_qualities if one.name and one.name not in self.ratings]
        if self.damage not in (None, "0", self.harm):
            things.append(tr("damage {damage} besides dazed", damage=self.damage))
        if self.also_dazes and formula(self.also_dazes).dice:
            things.append(tr("the dice of dazed ({damage})", damage=self.also_dazes))
        if self.ratings.get("salvoes", 0) > MOST_SALVO:
            things.append(tr("salvoes of over {most} rounds", most=MOST_SALVO))
        if self.reach and self.reach > REACH:
            things.append(tr("a reach of {reach:g} m", reach=self.reach))
        return super().unplayed() + self._own(things)

    @property
    def ratings(self) -> dict[str, int]:
        """A mental attack meets no armour and fires no bullet, so few qualities bear on it."""
        return {
            name: rating for name, rating in super().ratings.items() if name in _MENTAL_QUALITIES or not self.is_mental
        }

    def _conflicts(self) -> Iterator[Mistake]:
        if self.lacks_range:
            return
        shoots, ratings = self.skill == "projectiles", self.ratings
        if self.harm is None and not any(one.unplayed for one in self.all_qualities):
            yield ("damage",), tr('"{key}" is missing. Add it.', key="damage")
        if (shoots or self.is_mental) and self.range is None:
            yield ("skill",), tr("an attack with {skill} needs a range. Add one, in metres.", skill=self.skill)
        if self.range and not shoots and not self.is_mental:
            text = tr('a {skill} weapon has no range. Remove it, or write skill = "projectiles".', skill=self.skill)
            yield ("range",), text
        if self.range and self.is_mental and self.skill != "engineering" and self.range[0] != self.range[1]:
            yield ("range",), tr("a mental attack loses nothing with distance. Write one number.")
        if self.reach is not None and (shoots or self.is_mental):
            yield ("reach",), tr("only a melee or brawl weapon has a reach. Remove it.")
        if self.is_innate and self.carried:
            yield ("carried",), tr("a natural weapon or a mental attack is always to hand. Remove this.")
        for key in _SHOT_KEYS:
            if getattr(self, key) is not None and not shoots:
                yield (key,), tr("only a projectiles weapon has {key}. Remove it, or give the weapon a range.", key=key)
        for key in _MAGAZINE_KEYS:
            if getattr(self, key) is not None and not shoots and not self.magazine:
                yield (key,), tr("{key} needs a magazine or a range. Add one, or remove this.", key=key)
        for key in ("magazine", "reload", "firearm"):
            if getattr(self, key) and self.thrown:
                yield (key,), tr("a thrown weapon has no {key}. Remove it: ammo says how many are carried.", key=key)
        if self.thrown and self.loaded is False:
            yield ("loaded",), tr("a thrown weapon is not loaded. Remove this: ammo says how many are carried.")
        for name in ratings:
            if name in _SHOT_QUALITIES and (not shoots or self.thrown):
                yield ("qualities",), tr("{name} is for weapons that shoot. Remove it.", name=name)
        if "salvoes" in ratings and "double barreled" in ratings:
            yield ("qualities",), tr("a weapon fires salvoes, or two barrels. Keep one.")
        if "dazed" in ratings and "fatal" in ratings and not self.also_dazes:
            yield ("qualities",), tr("dazed harms Ego and fatal deals trauma. Keep one.")

    @model_validator(mode="after")
    def _keys_suit_the_skill(self) -> Self:
        if found := list(self._conflicts()):
            raise mistakes(found)
        return self


def _is_reach(data: dict[str, Any]) -> bool:
    """Whether its one distance is how far a blow reaches, rather than a shot."""
    given, skill = metres(data["range"]), _ATTACK_SKILLS.find(str(data.get("skill")))
    if type(given) not in (int, float):
        return False
    shoots = "skill" in data or any(key in data for key in _SHOT_KEYS)
    return skill in ("melee", "brawl") or (given <= REACH and not shoots)


class ArmourSpec(QualifiedGear):
    catalogue = ARMOURS
    known_qualities = ARMOUR_QUALITIES
    defining = ("rating",)
    later_names = ("tin plates", "tôles", "hardened plate", "plates trempées", "cast armour", "armure moulée")
    aliases: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ("valeur", "value", "protection", "armour", "armor", "armure"), "rating"
    )

    name: Name = "armour"
    rating: int = Field(ge=0, le=100)
    qualities: Annotated[list[str], BeforeValidator(partial(tidy_qualities, known=ARMOUR_QUALITIES))] = []

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, list):
            if len(data) > 1:
                return _worn_together([cls.model_validate(piece) for piece in data])
            data = data[0] if data else 0
            data = cls.in_english(data) if isinstance(data, dict) else data
        if isinstance(data, dict) and cls._lacks_rating(data):
            return data | {"rating": 0, "left_out": [*item_names(data.get("left_out") or []), NO_RATING]}
        return {"rating": data} if isinstance(data, int | float) else super().expand(data)

    @classmethod
    def _lacks_rating(cls, data: dict[str, Any]) -> bool:
        """A printed piece with qualities and no rating, whose name is no shipped one, nor a slip for one."""
        name, shipped = data.get("name"), [*ARMOURS.entries, *ARMOURS.aliases]
        unrated = isinstance(name, str) and "qualities" in data and "rating" not in data
        return unrated and not ARMOURS.find(str(name)) and not near_misses(str(name), shipped)


def layered(ratings: list[int]) -> int:
    """The rating of pieces worn together, taken in order."""
    total = 0
    for rating in filter(None, ratings):
        adds = 0 < total <= MOST_LAYERED and rating <= MOST_LAYERED
        total = max(total, rating) + int(adds)
    return total


def _worn_together(pieces: list[ArmourSpec]) -> dict[str, Any]:
    """Of a quality that several pieces have, the highest rating counts."""
    found = sorted((one for piece in pieces for one in piece.all_qualities), key=lambda one: one.rating)
    aside = {key: value for piece in pieces for key, value in (piece.set_aside or {}).items()}
    return {
        "name": shortened(" + ".join(piece.name for piece in pieces)),
        "rating": layered([piece.rating for piece in pieces]),
        "qualities": list({one.name or one.text: one.text for one in found}.values()),
        "set_aside": aside or None,
        "left_out": [thing for piece in pieces for thing in piece.left_out or ()] or None,
    }


class ShieldSpec(GearSpec):
    catalogue = SHIELDS
    defining = ("defence",)
    aliases: ClassVar[Mapping[str, str]] = {"défense": "defence"}

    name: Name = "shield"
    defence: int = Field(ge=0, le=6)

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"defence": data} if isinstance(data, int | float) else super().expand(data)
