"""The debate as a mode: its orders, and what it declares to the rest of rixe."""

from collections.abc import Iterator
from typing import Any

from ...core.declared import declarations
from ...core.rule import rule
from ...core.state import Status
from ...interface.contests import Contest, Fate
from ...interface.system import Mode
from ...interface.vocabulary import Order, Preference, TacticsVocabulary, conditions_in
from ..contest import vocabulary
from ..contest.effort import stat_of
from ..contest.events import Reason, spent_words
from ..contest.questions import Argument, Points, Press, Question, Stance
from ..contest.state import TALLIES
from . import spec
from .events import LINES
from .sequence import strength_of
from .state import Debate, Speaker


@rule
def _largest_feint(fight: Debate, speaker: Speaker) -> int:
    return min(Points.TEN, stat_of(fight, speaker))


@rule
def _best_argument(fight: Debate, speaker: Speaker) -> int:
    best, most = 0, -1000
    for argument in range(fight.sheets[speaker.index].way_count):
        strength = strength_of(fight, speaker, argument) - int(speaker.actions > 0 and argument == speaker.last_way)
        if strength > most:
            best, most = argument, strength
    return best


def _label(option: Any, speaker: spec.SpeakerSpec) -> str | None:
    return speaker.case[option].name if isinstance(option, Argument) and option < len(speaker.case) else None


def _condition(fight: Debate, speaker: Speaker, given: spec.SpeakerSpec) -> Iterator[str]:
    if speaker.res < (full := fight.sheets[speaker.index].full_res):
        yield f"RES {speaker.res}/{full}"
    yield from spent_words(speaker)


VOCABULARY = TacticsVocabulary(
    orders=vocabulary.ORDERS
    | {
        "best argument": Order(
            "use the argument with the highest stat, Trait and score together",
            Preference(Question.ARGUMENT, heuristic=_best_argument),
        ),
        "defend": Order("keep to a full defence", Preference(Question.STANCE, Stance.FULL_DEFENCE)),
        "feint": Order(
            "make the largest feint",
            Preference(Question.STANCE, Stance.FEINT),
            Preference(Question.FEINT, heuristic=_largest_feint),
        ),
        "attack all out": Order(
            "argue furiously, at -3 to the score",
            Preference(Question.STANCE, Stance.FURIOUS),
            Preference(Question.FURY, Points.THREE),
        ),
        "extra action": Order("press the same opponent again", Preference(Question.PRESS, Press.EXTRA_ACTION)),
    },
    conditions=conditions_in(vocabulary),
    label=_label,
    unbalanced=("feint",),
    habit="make its first argument once a round, with every advantage as a die, and spend nothing.",
)

DEBATE = Mode(
    fight=Debate,
    fighter=spec.SpeakerSpec,
    write_sheet=spec.write_sheet,
    asks=tuple(Question),
    lines=LINES,
    describe=spec.describe,
    condition=_condition,
    reasons=declarations(Reason),
    tallies=TALLIES,
    warnings=spec.warnings,
    contest=Contest(
        "AUR",
        (Fate("unconvinced", Status.STANDING), Fate("won over", Status.SURRENDERED), Fate("walked out", Status.FLED)),
    ),
    vocabulary=VOCABULARY,
    write_state=spec.write_state,
    read_state=spec.read_state,
)
