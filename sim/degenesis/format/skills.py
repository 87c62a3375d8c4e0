"""Attributes and skills, as players' sheets and printed profiles write them (Attributs, Compétences)."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field, PlainValidator

from ...interface.spec import Spec, written
from ...language.translation import tr
from .notation import dice_count

MOST_RANK = 6
MOST_POOL = 40

MARTIAL_SKILLS = ("brawl", "melee", "projectiles")
MENTAL_SKILLS = ("domination", "faith", "willpower", "leadership", "focus", "primal", "engineering")


def _rank_or_pool(value: Any) -> int | str:
    if type(value) is int and 0 <= value <= MOST_RANK:
        return value
    is_pool = isinstance(value, str) and value[:1].isdigit() and "D" in value.upper()
    if is_pool and 0 <= (dice := dice_count(value)) <= MOST_POOL:
        return f"{dice}D"
    message = tr(
        '{value} will not do here. Write a rank from 0 to 6, or the whole pool with its attribute, as in "7D".',
        value=written(value),
    )
    raise ValueError(message)


Stat = Annotated[int, Field(ge=0, le=MOST_RANK)]
Skill = Annotated[int | str, PlainValidator(_rank_or_pool, json_schema_input_type=int | str)]


class Stats(Spec):
    kind_of_key = "stat"
    aliases: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("physique", "body", "BOD"), "PHY"),
        **dict.fromkeys(("agilité", "agility"), "AGI"),
        **dict.fromkeys(("charisme", "charisma"), "CHA"),
        **dict.fromkeys(("intellect", "intelligence"), "INT"),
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
    """Each skill that a fight uses, with its attribute and its French name."""

    kind_of_key = "skill"
    outside_combat: ClassVar[tuple[str, ...]] = (
        *("crafting", "artisanat", "dexterity", "dextérité", "navigation"),
        *("arts", "art", "conduct", "considération", "expression", "negotiation", "négociation", "seduction"),
        *("artifact lore", "artifact", "connaissance des artefacts", "artefacts", "co artefacts"),
        *("legends", "légendes", "science", "cunning", "ruse", "deception", "tromperie"),
        *("empathy", "empathie", "orienteering", "orientation", "survival", "survie", "taming", "dressage"),
    )

    athletics: Annotated[Skill, ("PHY", "athlétisme")] = 0
    melee: Annotated[Skill, ("PHY", "corps à corps")] = 0
    force: Annotated[Skill, ("PHY", "force")] = 0
    brawl: Annotated[Skill, ("PHY", "lutte")] = 0
    toughness: Annotated[Skill, ("PHY", "résistance")] = 0
    stamina: Annotated[Skill, ("PHY", "vigueur")] = 0
    projectiles: Annotated[Skill, ("AGI", "armes à projectiles")] = 0
    stealth: Annotated[Skill, ("AGI", "furtivité")] = 0
    mobility: Annotated[Skill, ("AGI", "mobilité")] = 0
    leadership: Annotated[Skill, ("CHA", "commandement")] = 0
    engineering: Annotated[Skill, ("INT", "technologie")] = 0
    focus: Annotated[Skill, ("INT", "concentration")] = 0
    medicine: Annotated[Skill, ("INT", "médecine")] = 0
    domination: Annotated[Skill, ("PSY", "domination")] = 0
    faith: Annotated[Skill, ("PSY", "foi")] = 0
    willpower: Annotated[Skill, ("PSY", "volonté")] = 0
    reaction: Annotated[Skill, ("PSY", "réactivité")] = 0
    perception: Annotated[Skill, ("INS", "perception")] = 0
    primal: Annotated[Skill, ("INS", "pulsions")] = 0

    def pool(self, skill: str, stats: Stats) -> int:
        given = getattr(self, skill)
        return int(given[:-1]) if isinstance(given, str) else getattr(stats, SKILLS[skill][0]) + given


SKILLS: dict[str, tuple[str, str]] = {skill: field.metadata[-1] for skill, field in Skills.model_fields.items()}
SKILL_ALIASES = Skills.aliases = {french: skill for skill, (_, french) in SKILLS.items()} | {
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
