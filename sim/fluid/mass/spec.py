"""An army as a scenario file writes it, and the sheet that the rules read."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from ...core.state import Status
from ...interface.armies import ArmySpec
from ...interface.gear import figures_text
from ...interface.spec import FighterSpec, Name, Spec, StateError, StateSpec, mistakes
from ...interface.system import Rules
from ...language.translation import tr
from ...mechanics.field import SLACK
from ..format.gear import not_among, trait_key
from ..format.spec import Stats, TraitScore
from ..format.spell_spec import StatName
from .events import SOURCES, Reason
from .state import ROUTED, Army, ArmySheet, Battle, Scale

Count = Annotated[int, Field(ge=-20, le=20)]

GOOD_SCORE = 15  # the best of an average commander whose die does not explode
LONG_BATTLE = 1000  # points of enemy scores, which take about a hundred rounds


class Commander(Spec):
    """The one who rolls for the army, with one stat and at most one Trait."""

    aliases: ClassVar[Mapping[str, str]] = {
        "caractéristiques": "stats",
        "traits": "skills",
        "compétences": "skills",
        "attribut": "attribute",
        "caractéristique": "attribute",
    }

    name: Name = "commander"
    stats: Stats = Stats()
    skills: dict[str, TraitScore] = {}
    attribute: StatName = "INT"
    trait: Name | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        """A number is the stat, and a text the name."""
        if isinstance(data, str):
            return {"name": data}
        return {"stats": {"INT": data}} if type(data) is int else data

    @property
    def trait_used(self) -> str | None:
        return next((own for own in self.skills if not self.trait or trait_key(own) == trait_key(self.trait)), None)

    @model_validator(mode="after")
    def _one_trait(self) -> Self:
        if self.trait and self.trait_used is None:
            raise mistakes([(("trait",), not_among(self.trait, self.skills))])
        if not self.trait and len(self.skills) > 1:
            text = tr('say which Trait commands the army, as in trait = "{trait_used}".', trait_used=self.trait_used)
            raise mistakes([(("skills",), text)])
        return self


class Advantages(Spec):
    """The book's five sources, and whatever else the game master grants."""

    kind_of_key = "source of advantage"
    aliases: ClassVar[Mapping[str, str]] = {
        "nombre": "numbers",
        "armement": "arms",
        "moral": "morale",
        "officiers": "officers",
        "autre": "other",
    }

    numbers: Count | None = None  # counted each round, unless given
    arms: Count = 0
    morale: Count = 0
    position: Count = 0
    officers: Count = 0
    other: Count = 0

    @classmethod
    def expand(cls, data: Any) -> Any:
        """A number needs no source, and a list gives one advantage each time that it names one."""
        if isinstance(data, list) and all(isinstance(name, str) for name in data):
            names = [cls.keys().find(name) or name for name in data]
            return {name: names.count(name) for name in names}
        return {"other": data} if type(data) is int else data


class ArmyState(StateSpec):
    aliases: ClassVar[Mapping[str, str]] = {"engagée": "engaged"}

    engaged: bool = False


class FluidArmy(FighterSpec, ArmySpec):
    aliases: ClassVar[Mapping[str, str]] = {
        "commandant": "commander",
        "général": "commander",
        "avantages": "advantages",
    }

    commander: Commander = Commander()
    advantages: Advantages = Advantages()
    state: ArmyState | None = None

    def natural_hp(self) -> int:
        return self.size


def write_sheet(fight: Battle, sheet: ArmySheet, spec: FluidArmy) -> None:
    commander = spec.commander
    sheet.stat = getattr(commander.stats, commander.attribute)
    sheet.initiative = commander.stats.FOR + commander.stats.AGI
    sheet.advantages[SOURCES.index(Reason.TRAIT)] = commander.skills.get(commander.trait_used or "", 0)
    for source, count in spec.advantages:
        sheet.advantages[SOURCES.index(Reason[source.upper()])] = count or 0
    sheet.counts_numbers = spec.advantages.numbers is None
    sheet.flees_at = _left_at_rout(spec, fight.rules.rout_at)


def _left_at_rout(spec: FluidArmy, rout_at: float) -> int:
    return math.floor((1 - rout_at if spec.flee_at is None else spec.flee_at) * spec.size + SLACK)


def write_state(fight: Battle, army: Army, spec: FluidArmy, index_of: Callable[[str], int]) -> None:
    if army.dying:
        raise StateError("dying", tr("an army is never dying. Remove it."))
    if army.hp < 0:
        raise StateError("hp", tr("these are the soldiers that it has left. Write 0 or more."))
    army.engaged = bool(spec.state and spec.state.engaged)
    army.tallies[ROUTED] = int(army.routed and army.status == Status.FLED)


def read_state(fight: Battle, army: Army, spec: FluidArmy, ids: Sequence[str]) -> dict[str, Any]:
    return {"engaged": True} if army.engaged else {}


def describe(fight: Battle, sheet: ArmySheet, spec: FluidArmy) -> Iterator[tuple[str, str]]:
    trait = spec.commander.trait_used
    given = {source: count for source, count in spec.advantages if count}
    terms = figures_text(({trait: spec.commander.skills[trait]} if trait else {}) | given, type(spec.advantages))
    numbers = tr(", and any for numbers") if sheet.counts_numbers else ""
    stat = spec.commander.attribute
    assumed = "*" * (stat not in spec.commander.stats.model_fields_set)
    text = tr(
        "d10 + {stat} {value}{assumed}; advantages: {terms}{numbers}",
        stat=stat,
        value=sheet.stat,
        assumed=assumed,
        terms=terms or tr("none"),
        numbers=numbers,
    )
    yield "roll", text
    yield "scale", tr("each point of its score costs the enemy {scale}", scale=fight.rules.scale)
    yield (
        "rout",
        tr("with {flees_at:,} soldiers left or fewer", flees_at=sheet.flees_at)
        if sheet.flees_at
        else tr("it fights to the last"),
    )


def warnings(spec: FluidArmy, rules: Rules) -> Iterator[tuple[str, str]]:
    to_lose, scale = (spec.hp or spec.size) - _left_at_rout(spec, rules["rout_at"]), rules["scale"]
    if to_lose <= 0:
        yield "hp" if spec.hp else "flee_at", tr("it starts with so few that it breaks at once.")
    elif to_lose <= GOOD_SCORE * scale:
        cure = tr("Lower rules.scale.") if scale > 1 else tr("Play so few as a skirmish, with minions.")
        text = tr(
            "at scale {scale}, one enemy score of {score} breaks it, however few the enemy are.",
            scale=scale,
            score=math.ceil(to_lose / scale),
        )
        yield "size", f"{text} {cure}"
    elif to_lose > LONG_BATTLE * scale and scale < Scale.HUNDREDS:
        text = tr(
            "at scale {scale} it would take about {to_lose:,} rounds to break. Raise rules.scale.",
            scale=scale,
            to_lose=to_lose // (10 * scale),
        )
        yield "size", text
    commander = spec.commander
    given = sorted(commander.stats.model_fields_set - {"FOR", "AGI"})
    if given and commander.attribute not in given and "attribute" not in commander.model_fields_set:
        text = tr('it rolls with INT, which is left at 5. To use {given}, add attribute = "{given}".', given=given[0])
        yield "commander", text
