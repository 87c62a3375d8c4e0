"""Attributes and skills, as players' sheets and printed profiles write them (Attributs, Compétences)."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field, PlainValidator

from ...interface.spec import Spec, written
from ...language.translation import tr
from .notation import dice_count

MOST_RANK = 6
MOST_POOL = 40

# Each skill that a fight uses, with its attribute and its French name.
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
    "engineering": ("INT", "technologie"),
    "focus": ("INT", "concentration"),
    "medicine": ("INT", "médecine"),
    "domination": ("PSY", "domination"),
    "faith": ("PSY", "foi"),
    "willpower": ("PSY", "volonté"),
    "reaction": ("PSY", "réactivité"),
    "perception": ("INS", "perception"),
    "primal": ("INS", "pulsions"),
}
SKILL_ALIASES = {french: skill for skill, (_, french) in SKILLS.items()} | {
    "bagarre": "brawl",
    "c à corps": "melee",
    "endurance": "stamina",
    "armes proj.": "projectiles",
    "firearms": "projectiles",
    "ingénierie": "engineering",
    "dominate": "domination",
    "réflexes": "reaction",
    "primaire": "primal",
}

MARTIAL_SKILLS = ("brawl", "melee", "projectiles")
MENTAL_SKILLS = ("domination", "faith", "willpower", "leadership", "focus", "primal", "engineering")


def _rank_or_pool(value: Any) -> int | str:
    if type(value) is int and 0 <= value <= MOST_RANK:
        return value
    if (
        isinstance(value, str)
        and value[:1].isdigit()
        and "D" in value.upper()
        and 0 <= (dice := dice_count(value)) <= MOST_POOL
    ):
        return f"{dice}D"
    raise ValueError(
        tr(
            '{value} will not do here. Write a rank from 0 to 6, or the whole pool with its attribute, as in "7D".',
            value=written(value),
        )
    )


Stat = Annotated[int, Field(ge=0, le=MOST_RANK)]
Skill = Annotated[int | str, PlainValidator(_rank_or_pool, json_schema_input_type=int | str)]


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
        "intelligence": "INT",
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
    aliases: ClassVar[Mapping[str, str]] = SKILL_ALIASES
    outside_combat: ClassVar[tuple[str, ...]] = (
        *("crafting", "artisanat", "dexterity", "dextérité", "navigation"),
        *("arts", "art", "conduct", "considération", "expression", "negotiation", "négociation", "seduction"),
        *("artifact lore", "artifact", "connaissance des artefacts", "artefacts", "co artefacts"),
        *("legends", "légendes", "science", "cunning", "ruse", "deception", "tromperie"),
        *("empathy", "empathie", "orienteering", "orientation", "survival", "survie", "taming", "dressage"),
    )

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
    engineering: Skill = 0
    focus: Skill = 0
    medicine: Skill = 0
    domination: Skill = 0
    faith: Skill = 0
    willpower: Skill = 0
    reaction: Skill = 0
    perception: Skill = 0
    primal: Skill = 0

    def pool(self, skill: str, stats: Stats) -> int:
        given = getattr(self, skill)
        return int(given[:-1]) if isinstance(given, str) else getattr(stats, SKILLS[skill][0]) + given
