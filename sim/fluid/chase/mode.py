"""The chase as a mode: its questions, its manoeuvres and its words."""

from collections.abc import Iterator

from ...core.events import Line
from ...interface.contests import Contest
from ...interface.system import Mode
from ...interface.vocabulary import Measure, TacticsVocabulary
from ...language.translation import figure
from ...mechanics import pursuit
from ..contest import narration, vocabulary
from ..contest.state import TALLIES, Contestant, Event
from . import sequence, spec
from .state import Chase


def _condition(fight: Chase, runner: Contestant, given: spec.RunnerSpec) -> Iterator[str]:
    yield from pursuit.gap_words(fight, runner)
    yield from narration.toll(runner)


CHASE = Mode(
    fight=Chase,
    fighter=spec.RunnerSpec,
    write_sheet=spec.write_sheet,
    questions=vocabulary.QUESTIONS,
    manoeuvres=vocabulary.MANOEUVRES,
    lines={
        **pursuit.LINES,
        **narration.LINES,
        Event.GAP: Line(
            "4.8", "{actor} leads by {metres} m.", metres=lambda tenths, event, cast: figure(tenths / 10, "g")
        ),
    },
    describe=spec.describe,
    condition=_condition,
    reasons=narration.REASONS,
    tallies=TALLIES,
    warnings=spec.warnings,
    contest=Contest("RES", pursuit.FATES, chase=True, mistakes=spec.chase_mistakes),
    vocabulary=TacticsVocabulary(
        orders=vocabulary.ORDERS,
        measures=vocabulary.MEASURES
        | {
            "gap": Measure(sequence.GAP, "{who} is {amount} m from the other side", steps=(3, 10, 30, 100)),
            "fleeing": Measure(sequence.FLEEING, "{who} is being chased", "{who} is pursuing"),
        },
        prompts=vocabulary.PROMPTS,
        reactions=vocabulary.REACTIONS,
        habit="roll its best Trait, with every advantage as a die, and spend nothing.",
    ),
    write_state=spec.write_state,
    read_state=spec.read_state,
)
