"""The chase as a mode: its conditions, and what it declares to the rest of rixe."""

import sys
from collections.abc import Iterator

from ...core.declared import declarations
from ...interface.contests import Contest
from ...interface.system import Mode
from ...interface.vocabulary import TacticsVocabulary, condition, conditions_in
from ...mechanics import pursuit
from ...mechanics.pursuit import flees, gap_of
from ..contest import vocabulary
from ..contest.events import Event, Reason, spent_words
from ..contest.questions import ROLL_QUESTIONS
from ..contest.state import TALLIES, Contestant
from . import spec
from .sequence import ChaseEvent
from .state import Chase


@condition("gap", "{who} is {amount} m from the other side", steps=(3, 10, 30, 100))
def _gap(fight: Chase, runner: Contestant) -> float:
    return gap_of(fight, runner)


@condition("fleeing", "{who} is being chased", "{who} is pursuing")
def _is_fleeing(fight: Chase, runner: Contestant) -> bool:
    return flees(fight, runner)


def _condition(fight: Chase, runner: Contestant, given: spec.RunnerSpec) -> Iterator[str]:
    yield from pursuit.gap_words(fight, runner)
    yield from spent_words(runner)


CHASE = Mode(
    fight=Chase,
    fighter=spec.RunnerSpec,
    write_sheet=spec.write_sheet,
    asks=ROLL_QUESTIONS,
    lines=pursuit.LINES | declarations(Event, ChaseEvent),
    describe=spec.describe,
    condition=_condition,
    reasons=declarations(Reason),
    tallies=TALLIES,
    warnings=spec.warnings,
    contest=Contest("RES", pursuit.FATES, chase=True, mistakes=spec.chase_mistakes),
    vocabulary=TacticsVocabulary(
        orders=vocabulary.ORDERS,
        conditions=conditions_in(vocabulary, sys.modules[__name__]),
        habit="roll its best Trait, with every advantage as a die, and spend nothing.",
    ),
    write_state=spec.write_state,
    read_state=spec.read_state,
)
