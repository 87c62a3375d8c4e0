"""A character in a chase or a debate, as a scenario file writes it. Any Fluid fighter will do."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from ...interface.spec import MOST_HP, Name, OneOrMany, StateError, StateSpec
from ...language.translation import tr
from ..format.gear import not_among, trait_key
from ..format.spec import FluidSpec
from ..format.spell_spec import StatName
from ..state import Stat
from .state import Contestant, ContestSheet

TraitNames = Annotated[list[Name], OneOrMany]

READ = ("stats", "skills", "minion", "edge", "attribute", "using")  # of a fighter's keys
ALIASES = {"attribut": "attribute", "caractéristique": "attribute", "utilise": "using"}


class ContestantSpec(FluidSpec):
    def idle_traits(self) -> list[str]:
        """Those of a fight do not matter here. `unused_traits` reports on this mode's."""
        return []


class Approach(NamedTuple):
    stat: str
    traits: list[str]  # as the character's skills spell them


class ContestState(StateSpec):
    aliases: ClassVar[Mapping[str, str]] = {"dépensés": "spent", "traits négatifs": "strain"}

    spent: dict[StatName, Annotated[int, Field(ge=0, le=99)]] = {}
    strain: int = Field(0, ge=0, le=MOST_HP)


def own_traits(spec: FluidSpec, names: Iterable[str]) -> list[str]:
    keys = set(map(trait_key, names))
    return [own for own in spec.skills if trait_key(own) in keys]


def unknown_traits(spec: FluidSpec, names: Sequence[str], *place: Any) -> Iterator[tuple[tuple[Any, ...], str]]:
    for name in names:
        if spec.trait_slot(name) is None:
            yield place, not_among(name, spec.skills)


def write_contestant(sheet: ContestSheet, spec: FluidSpec, approaches: Sequence[Approach], res: int) -> None:
    sheet.initiative = spec.stats.FOR + spec.stats.AGI
    sheet.edge, sheet.minion, sheet.full_res, sheet.way_count = spec.edge, spec.minion, res, len(approaches)
    for stat in Stat:
        sheet.stats[stat] = getattr(spec.stats, stat.name)
    for way, (stat, traits) in zip(sheet.ways, approaches, strict=False):
        best_first = sorted((name for name in traits if spec.skills[name] > 0), key=lambda name: -spec.skills[name])
        way.stat, way.trait_count = Stat[stat], len(best_first)
        way.flaws = sum(min(0, spec.skills[name]) for name in traits)
        for rank, name in enumerate(best_first):
            way.scores[rank], way.slots[rank] = spec.skills[name], list(spec.skills).index(name)


def write_spent(fighter: Contestant, spec: FluidSpec, state: ContestState) -> None:
    fighter.strain = state.strain
    for stat, points in state.spent.items():
        if points >= getattr(spec.stats, stat):
            text = tr(
                "{stat} cannot go below 1. Write {value} or less.", stat=stat, value=getattr(spec.stats, stat) - 1
            )
            raise StateError("spent", text)
        fighter.drained[Stat[stat]] = points


def read_spent(fighter: Contestant) -> dict[str, Any]:
    spent = {stat.name: fighter.drained[stat] for stat in Stat if fighter.drained[stat]}
    return {key: value for key, value in (("spent", spent), ("strain", fighter.strain)) if value}


def roll_text(spec: FluidSpec, approach: Approach) -> str:
    traits = ", ".join(f"{name} {spec.skills[name]}" for name in approach.traits)
    return tr(
        "d10 + {stat} {value}, with {traits}",
        stat=approach.stat,
        value=getattr(spec.stats, approach.stat),
        traits=traits or tr("no Trait"),
    )


def unused_traits(spec: FluidSpec, approaches: Sequence[Approach]) -> Iterator[tuple[str, str]]:
    """Warn of Traits that no roll uses."""
    used = {name for approach in approaches for name in approach.traits}
    if idle := [name for name, score in spec.skills.items() if score and name not in used]:
        cure = tr('List the Traits that count, as in using = ["{idle}"], or using = [].', idle=idle[0])
        yield "skills", tr("no roll uses {names}. {cure}", names=", ".join(idle), cure=cure)
