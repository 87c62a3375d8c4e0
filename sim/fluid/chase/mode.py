"""The chase as a mode: its questions, its manoeuvres and its words."""

from collections.abc import Iterator

from ... import pursuit
from ...contests import Contest
from ...craft import Craft, Measure
from ...language import figure
from ...narration import Line
from ...system import Mode
from ..contest import craft, telling
from ..contest.state import TALLIES, Contestant, Event
from . import sequence, spec
from .state import Chase


def _condition(fight: Chase, runner: Contestant, given: spec.RunnerSpec) -> Iterator[str]:
    yield from pursuit.gap_words(fight, runner)
    yield from telling.toll(runner)


CHASE = Mode(
    fight=Chase,
    fighter=spec.RunnerSpec,
    write_sheet=spec.write_sheet,
    questions=craft.QUESTIONS,
    manoeuvres=craft.MANOEUVRES,
    lines={
        **pursuit.LINES,
        **telling.LINES,
        Event.GAP: Line(
            "4.8", "{actor} leads by {metres} m.", metres=lambda tenths, event, cast: figure(tenths / 10, "g")
        ),
    },
    describe=spec.describe,
    condition=_condition,
    reasons=telling.REASONS,
    tallies=TALLIES,
    warnings=spec.warnings,
    contest=Contest("RES", pursuit.FATES, chase=True, mistakes=spec.chase_mistakes),
    craft=Craft(
        orders=craft.ORDERS,
        measures=craft.MEASURES
        | {
            "gap": Measure(sequence.GAP, "{who} is {amount} m from the other side", steps=(3, 10, 30, 100)),
            "fleeing": Measure(sequence.FLEEING, "{who} is being chased", "{who} is pursuing"),
        },
        prompts=craft.PROMPTS,
        reactions=craft.REACTIONS,
        habit="roll its best Trait, with every advantage as a die, and spend nothing.",
    ),
    write_state=spec.write_state,
    read_state=spec.read_state,
)
