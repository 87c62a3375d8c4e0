"""A fight told in few lines: one for each turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...scenarios.staging.events import Event, named_events
from ...sim.core.events import Common, LoggedEvent
from ...sim.core.state import NOBODY
from ...sim.interface.narration import Narrator
from . import corrections
from .course import Step

_OWN_LINE = (Common.ROUND, Common.ENDS)


@dataclass(frozen=True)
class Line:
    round: int
    fighter: str | None  # the id of the one whose turn it is
    text: str
    heading: bool = False  # it opens a round, or ends the fight


class Beat(NamedTuple):
    """Steps in a row that belong to one fighter, or to nobody."""

    fighter: int
    steps: list[Step]


def _owner(step: Step) -> int | None:
    """None for a step that only goes on with the one before."""
    if step.correction or any(event.kind == Common.ROUND for event in step.log):
        return NOBODY
    if step.answer and not step.stage.asks[step.answer.question].reaction:
        return step.answer.fighter
    if step.log and not step.answer:
        before, after = step.stage.rows(step.before), step.stage.rows(step.after)
        for column in ("attacks", "hits", "damage_dealt"):
            if (risen := (after[column] > before[column]).nonzero()[0]).size:
                return int(risen[0])
        if step.log[0].kind == Common.MOVES:
            return step.log[0].actor
    return None


def beats(steps: Sequence[Step]) -> list[Beat]:
    found: list[Beat] = []
    for step in steps:
        owner = _owner(step)
        if not found or owner == NOBODY or owner not in (None, found[-1].fighter) or found[-1].steps[-1].correction:
            found.append(Beat(NOBODY if owner is None else owner, []))
        found[-1].steps.append(step)
    return found


def lines_of(beat: Beat) -> Iterator[Line]:
    """Without the terms of each roll, and without the system's asides."""
    first, scenario = beat.steps[0], beat.steps[-1].stage.scenario
    asides = first.stage.rules.asides if scenario.spec.mode == "skirmish" else ()
    owner = None if beat.fighter == NOBODY else scenario.fighters[beat.fighter].id
    log = (event for step in beat.steps for event in step.log if event.kind != Common.MODIFIER)
    given = first.correction
    texts = [corrections.in_words(first.stage, given)] if given and not given.get("again") else []
    for sentence in Narrator(scenario.mode.lines, scenario.mode.reasons, scenario.cast).tell(log):
        if sentence.event.kind in _OWN_LINE:
            yield from [Line(first.round, owner, " ".join(texts))] * bool(texts)
            yield Line(first.round, None, sentence.text, heading=True)
            texts = []
        elif sentence.event.kind not in asides:
            texts.append(sentence.text)
    if texts:
        yield Line(first.round, owner, " ".join(texts))


def lines(steps: Sequence[Step]) -> list[Line]:
    return [line for beat in beats(steps) for line in lines_of(beat)]


def events(steps: Sequence[Step], more: Sequence[LoggedEvent] = ()) -> list[Event]:
    log = (*(event for step in steps for event in step.log), *more)
    return list(named_events(steps[-1].stage.scenario, log, steps[0].round))
