"""Aptitudes as a sheet names them, specialities included (Aptitudes cognitives)."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from ...interface.spec import Spec
from ...interface.specialities import SpecialisedWords, split_speciality
from ...language.names import Vocabulary, fold, words
from .gear import WEAPONS

Aptitude = Annotated[int, Field(ge=0, le=3)]

WEAPON_SKILLS = {
    "armes à feu": "firearms",
    "arme à feu": "firearms",
    "armes de poing": "firearms",
    "armes blanches": "blades",
    "arme blanche": "blades",
    "art martial": "martial_arts",
    "arts martiaux": "martial_arts",
    "martial art": "martial_arts",
    "bagarre": "brawl",
    "athlétisme": "athletics",
    "tir à l'arc": "archery",
}

# Kinds of gun, with the shipped weapons of each.
_HANDGUNS = ("pistol", "revolver", "heavy pistol")
_LONG_GUNS = ("shotgun", "pump shotgun", "hunting rifle", "sniper rifle")
_WAR_WEAPONS = (
    "submachine gun",
    "assault rifle",
    "sniper rifle",
    "machine gun",
    "grenade",
    "rocket launcher",
    "mortar",
)
_GUNS = Vocabulary(
    "skill",
    {"handguns": _HANDGUNS, "long guns": _LONG_GUNS, "war weapons": _WAR_WEAPONS},
    {
        **dict.fromkeys(("armes de poing", "arme de poing", "de poing", "poing"), "handguns"),
        **dict.fromkeys(("armes d'épaule", "arme d'épaule", "d'épaule", "de chasse", "fusils"), "long guns"),
        **dict.fromkeys(("armes de guerre", "arme de guerre", "de guerre", "guerre"), "war weapons"),
    },
)
_MARTIAL_ARTS = words(
    "skill",
    ("ju-jitsu", "jiu-jitsu", "judo", "karaté", "aïkido", "kung-fu", "taekwondo", "krav-maga", "boxe", "boxing"),
)

_OUTSIDE_COMBAT = (
    *("conduite", "driving", "pickpocket", "pickpocketing"),
    *("artisanat", "crafts", "chimie", "chemistry", "hacking", "investigation", "mécanique", "mechanics"),
    *("photographie", "photography", "pilotage", "piloting", "survie", "survival"),
    *("bureaucratie", "bureaucracy", "milieu", "connections", "bullshit detector", "flatterie", "flattery"),
    *("imitation", "impersonation", "intimidation", "jargon", "argot", "slang"),
    *("négociation", "negotiation", "séduction"),
    *("art", "comptabilité", "accounting", "histoire", "history", "langue", "langue étrangère", "language"),
    *("loi", "law", "physique", "physics", "science", "aptitude à définir"),
)


class Skills(Spec):
    kind_of_key = "skill"
    open_ended = True
    outside_combat: ClassVar[tuple[str, ...]] = _OUTSIDE_COMBAT
    aliases: ClassVar[Mapping[str, str]] = WEAPON_SKILLS | {
        "premiers soins": "first_aid",
        "médecine": "medicine",
        "psychologie": "psychology",
        "infiltration": "stealth",
        "sixième sens": "sixth_sense",
        "tâche": "task",
        "spécialités": "specialities",
    }

    firearms: Aptitude = 0
    blades: Aptitude = 0
    martial_arts: Aptitude = 0
    brawl: Aptitude = 0
    first_aid: Aptitude = 0
    medicine: Aptitude = 0
    psychology: Aptitude = 0
    athletics: Aptitude = 0
    stealth: Aptitude = 0
    sixth_sense: Aptitude = 0
    task: Aptitude = 0
    archery: Aptitude = 0
    specialities: dict[str, Aptitude] | None = None  # where a sheet has several of one weapon skill

    @classmethod
    def other_keys(cls) -> Vocabulary[str]:
        return SpecialisedWords(super().other_keys())

    @classmethod
    def is_invented(cls, key: str) -> bool:
        return not _skill_of(key) and super().is_invented(key) and super().is_invented(split_speciality(key)[0])

    @classmethod
    def in_english(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        """A lone speciality stands for its skill. Several stay as they are typed."""
        skills, table = [_skill_of(key) for key in data], {}
        for typed, skill, (key, level) in zip(data, skills, super().in_english(data).items(), strict=True):
            special = skill and _is_speciality(typed)
            table[key if not special else skill if skills.count(skill) == 1 else typed] = level
        return table

    @classmethod
    def expand(cls, data: Any) -> Any:
        """Of several specialities, a weapon takes its own, or else the general level, or else the lowest."""
        if not isinstance(data, dict) or not isinstance(data.get("specialities") or {}, dict):
            return data
        table = dict(data)
        for skill in cls.model_fields:
            special = {key: data[key] for key in data if _is_speciality(key) and _skill_of(key) == skill}
            if not special or not all(type(level) is int for level in (*special.values(), data.get(skill, 0))):
                continue
            table = {key: level for key, level in table.items() if key not in special}
            if skill in ("firearms", "blades"):
                table.setdefault(skill, min(special.values()))
                table["specialities"] = (table.get("specialities") or {}) | special
            else:
                table[skill] = max(table.get(skill, 0), *special.values())
        return table

    def level_with(self, weapon: str, skill: str) -> int:
        levels = [level for key, level in (self.specialities or {}).items() if covers(key, weapon, skill)]
        return max(levels, default=getattr(self, skill))


def _is_speciality(key: str) -> bool:
    return bool(split_speciality(key)[1] or _GUNS.find(key) or _MARTIAL_ARTS.find(key))


def _skill_of(key: str) -> str | None:
    name = split_speciality(key)[0]
    return "firearms" if _GUNS.find(name) else "martial_arts" if _MARTIAL_ARTS.find(name) else Skills.keys().find(name)


def covers(key: str, weapon: str, skill: str) -> bool:
    """A speciality names a kind of gun, or one weapon."""
    speciality, weapon = split_speciality(key)[1] or key, WEAPONS.find(weapon) or weapon
    if _GUNS.find(speciality):
        return weapon in _GUNS[speciality]
    named = WEAPONS.find(speciality) or WEAPONS.find(speciality.removesuffix("s")) or speciality
    return _skill_of(key) in (skill, None) and fold(named) == fold(weapon)
