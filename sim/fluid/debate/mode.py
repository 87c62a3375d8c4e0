"""The debate as a mode: its questions, its manoeuvres and its words."""

from collections.abc import Iterator
from typing import Any

from ...core.events import Cast, Common, Line, LoggedEvent
from ...core.rule import implements, inherited
from ...core.state import Ending, Fighter, Status
from ...interface.contests import Contest, Fate
from ...interface.system import Mode
from ...interface.vocabulary import Order, Preference, TacticsVocabulary, heuristic_choice
from ...language.translation import tr
from ..contest import narration, vocabulary
from ..contest.effort import stat_of
from ..contest.state import TALLIES, ContestFight, Event, Points, Question
from . import spec
from .sequence import strength_of
from .state import Argument, Debate, Portion, Press, Speaker, Stance

BEST_ARGUMENT, LARGEST_FEINT = vocabulary.RESCUE_POINTS + 1, vocabulary.RESCUE_POINTS + 2
_shared_knack = inherited(heuristic_choice, ContestFight)

_STANCES = {
    Stance.ARGUE: "takes on {target} with {argument}",
    Stance.FULL_DEFENCE: "only defends, with {argument}",
    Stance.FEINT: "takes on {target} with {argument}, feinting (+{shift} to the score, -{shift} to damage)",
    Stance.FURIOUS: "takes on {target} with {argument}, furiously (-{shift} to the score, +{double} to damage)",
}
_ENDINGS = {Ending.MUTUAL: "A draw: no side comes out ahead.", Ending.TIMEOUT: "A draw: time has run out."}


@implements(heuristic_choice)
def _heuristic(fight: Debate, decider: Fighter, heuristic: int) -> int:
    speaker, best, most = fight.fighters[fight.decider], 0, -1000
    if heuristic == LARGEST_FEINT:
        return min(Points.TEN, stat_of(fight, speaker))
    if heuristic != BEST_ARGUMENT:
        return _shared_knack(fight, decider, heuristic)
    for argument in range(fight.sheets[speaker.index].way_count):
        strength = strength_of(fight, speaker, argument) - int(speaker.actions > 0 and argument == speaker.last_way)
        if strength > most:
            best, most = argument, strength
    return best


def _announcement(stance: int, event: LoggedEvent, cast: Cast) -> str:
    _, way, shift, *_ = event.values
    argument = cast.specs[event.actor].case[way].name
    return tr(
        _STANCES[Stance(stance)], target=cast.names[event.target], argument=argument, shift=shift, double=2 * shift
    )


def _label(option: Any, speaker: spec.SpeakerSpec) -> str | None:
    return speaker.case[option].name if isinstance(option, Argument) and option < len(speaker.case) else None


def _condition(fight: Debate, speaker: Speaker, given: spec.SpeakerSpec) -> Iterator[str]:
    if speaker.res < (full := fight.sheets[speaker.index].full_res):
        yield f"RES {speaker.res}/{full}"
    yield from narration.toll(speaker)


LINES = narration.LINES | {
    Event.ANNOUNCES: Line("4.9", "{actor} {announcement}.", announcement=_announcement),
    Event.BEATS: Line(
        "4.9",
        "{actor} beats {target}, {ours} to {theirs}: {points} damage{modifiers}.",
        ours=int,
        theirs=int,
        points=int,
    ),
    Event.SHAKES: Line(
        "4.9",
        "{target} loses {lost} AUR{composure}, and has {left} left.",
        lost=int,
        left=int,
        composure=lambda points, event, cast: tr(" (after {points} for composure)", points=points) * (points > 0),
    ),
    Event.PRESSES: Line("4.3.2", "{actor} presses {target} again."),
    Common.ROUTED: Line("", "{actor} has had enough."),
    Common.STATUS: Line(
        "", "{actor} {status}.", status={Status.SURRENDERED: "is beaten, or won over", Status.FLED: "walks out"}
    ),
    Common.ENDS: Line(
        "",
        "{ending}",
        ending=lambda ending, event, cast: tr(
            _ENDINGS.get(Ending(ending), "The debate goes to {side}."), side=cast.teams[event.values[1]]
        ),
    ),
}

VOCABULARY = TacticsVocabulary(
    orders=vocabulary.ORDERS
    | {
        "best argument": Order(
            "use the argument with the highest stat, Trait and score together",
            Preference(Question.ARGUMENT, heuristic=BEST_ARGUMENT),
        ),
        "defend": Order("keep to a full defence", Preference(Question.STANCE, Stance.FULL_DEFENCE)),
        "feint": Order(
            "make the largest feint",
            Preference(Question.STANCE, Stance.FEINT),
            Preference(Question.FEINT, heuristic=LARGEST_FEINT),
        ),
        "attack all out": Order(
            "argue furiously, at -3 to the score",
            Preference(Question.STANCE, Stance.FURIOUS),
            Preference(Question.FURY, Points.THREE),
        ),
        "extra action": Order("press the same opponent again", Preference(Question.PRESS, Press.EXTRA_ACTION)),
    },
    measures=vocabulary.MEASURES,
    prompts=vocabulary.PROMPTS
    | {
        Question.STANCE: "How does {fighter} speak?",
        Question.ARGUMENT: "Which argument does {fighter} use?",
        Question.TARGET: "Whom does {fighter} take on?",
        Question.FEINT: "How large is the feint of {fighter}? It adds to the score and comes off the damage.",
        Question.FURY: "How many points of fury for {fighter}? Twice as many add to the damage.",
        Question.VICTIM: "Which of the beaten does {fighter} turn on?",
        Question.PORTION: "How much of the damage does {fighter} deal to that one?",
        Question.PRESS: "Does {fighter} press again?",
    },
    label=_label,
    reactions=vocabulary.REACTIONS | {Question.VICTIM, Question.PORTION},
    unbalanced=("feint",),
    habit="make its first argument once a round, with every advantage as a die, and spend nothing.",
)

DEBATE = Mode(
    fight=Debate,
    fighter=spec.SpeakerSpec,
    write_sheet=spec.write_sheet,
    questions=vocabulary.QUESTIONS
    | {
        Question.STANCE: Stance,
        Question.ARGUMENT: Argument,
        Question.TARGET: None,
        Question.FEINT: Points,
        Question.FURY: Points,
        Question.VICTIM: None,
        Question.PORTION: Portion,
        Question.PRESS: Press,
    },
    manoeuvres=vocabulary.MANOEUVRES
    | {
        "full_defence": ((Question.STANCE, Stance.FULL_DEFENCE),),
        "feint": ((Question.STANCE, Stance.FEINT),),
        "furious": ((Question.STANCE, Stance.FURIOUS),),
        "extra_action": ((Question.PRESS, Press.EXTRA_ACTION),),
    },
    lines=LINES,
    describe=spec.describe,
    condition=_condition,
    reasons=narration.REASONS,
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
