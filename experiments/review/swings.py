"""The players' chance of winning over a fight, and what moved it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...sim.core.state import Status
from ...sim.interface.narration import said
from ...sim.language.translation import tr
from ..statistics.intervals import Estimate, average
from ..table import story
from ..table.course import Step
from ..table.rolls import dice_in
from ..table.stage import Stage
from .replaying import Replayed
from .weighing import Evaluator, Query, is_chosen

_CURVE, _PILOT, _EFFECTS = 1, 2, 3  # purposes of dice
_TURNING_POINTS = 5
_LEAST_SWING = 0.05
_BUDGET = 80  # times the fights of one figure, shared among a fight's choices


@dataclass(frozen=True)
class Moment:
    round: int
    text: str  # what has just happened
    win: Estimate  # the players' chance after it
    change: float


@dataclass(frozen=True)
class Causes:
    """Changes in the players' chance, which add up to that of the whole fight."""

    dice: Estimate
    choices: dict[str, Estimate]  # by side: from what its agent would have chosen
    corrections: Estimate


def curve_of(fight: Replayed, evaluator: Evaluator) -> list[Moment]:
    told = list(_turns(fight) if fight.exact else _rounds(fight))
    queries = (Query(stage, state, evaluator.fights, 0) for _, _, stage, state in told)
    points = [(*one[:2], t.estimate("win")) for one, t in zip(told, evaluator.trials(_CURVE, queries), strict=True)]
    record, scenario = fight.record, fight.scenario
    if record.ending is not None:
        teams = scenario.teams
        won = float(record.winner is not None and teams[scenario.side_index(record.winner)] == teams[scenario.players])
        last_round = fight.courses[-1].steps[0].round, tr("The fight ends.")
        number, text = points.pop()[:2] if fight.exact and points[1:] else last_round
        points.append((number, text, Estimate(won, won, won)))
    return [Moment(*point, point[2].mean - last[2].mean) for last, point in pairwise([points[0], *points])]


def _turns(fight: Replayed) -> Iterator[tuple[int, str, Stage, bytes]]:
    first, *steps = fight.steps
    yield first.round, tr("The fight begins."), first.stage, first.after
    beats = story.beats(steps)
    for beat in beats:
        lines, last = list(story.lines_of(beat)), beat.steps[-1]
        text = " ".join(line.text for line in lines if not line.heading)
        if text or beat is beats[-1]:
            yield last.round, text or " ".join(line.text for line in lines), last.stage, last.after


def _rounds(fight: Replayed) -> Iterator[tuple[int, str, Stage, bytes]]:
    """Each round's start, with who went out in the one before."""
    starts = [course.steps[0] for course in fight.courses]
    yield starts[0].round, tr("The fight begins."), starts[0].stage, starts[0].after
    for last, start in pairwise(starts):
        before, after = (dict(_statuses(step)) for step in (last, start))
        news = [f"{name} ({said(status)})" for name, status in after.items() if before.get(name, status) != status]
        text = tr("The whole round: {names}.", names=", ".join(news)) if news else tr("The whole round.")
        yield last.round, text, start.stage, start.after


def _statuses(step: Step) -> Iterator[tuple[str, Status]]:
    rows = zip(step.stage.scenario.fighters, step.stage.rows(step.after), strict=True)
    return ((one.label, Status(row["status"])) for one, row in rows)


def turning_points(curve: list[Moment]) -> list[Moment]:
    """The largest swings that are beyond noise, in the order in which they came."""
    pairs = enumerate(pairwise(curve), 1)
    large = [n for n, (a, b) in pairs if abs(b.change) >= max(_LEAST_SWING, _margin([a.win, b.win]))]
    return [curve[n] for n in sorted(sorted(large, key=lambda n: -abs(curve[n].change))[:_TURNING_POINTS])]


def causes_of(fight: Replayed, curve: list[Moment], evaluator: Evaluator) -> Causes:
    """Choices and corrections are measured. What they leave unexplained is the dice's.

    A pilot shows how often each could change the result, and the fights are shared out to narrow the sum most.
    """
    changes = [change for course in fight.courses for change in _changes(course.steps)]

    def differences(purpose: int, counts: dict[int, int]) -> dict[int, tuple[np.ndarray, bool]]:
        queries = (end._replace(fights=count, dice=n) for n, count in counts.items() for end in changes[n][1:])
        trials = evaluator.trials(purpose, queries)
        return {
            n: (after.win.astype(np.int8) - before.win, not np.array_equal(after.rounds, before.rounds))
            for n, before, after in zip(counts, trials[::2], trials[1::2], strict=True)
        }

    pilot = differences(_PILOT, dict.fromkeys(range(len(changes)), evaluator.part(10)))
    spreads = {n: math.sqrt(np.count_nonzero(gaps) + 0.25) for n, (gaps, moved) in pilot.items() if moved or gaps.any()}
    shares = {n: _BUDGET * evaluator.fights * spread / sum(spreads.values()) for n, spread in spreads.items()}
    counts = {n: max(evaluator.part(10), min(8 * evaluator.fights, round(share))) for n, share in shares.items()}
    effects = {n: average(gaps) for n, (gaps, _) in differences(_EFFECTS, counts).items()}

    def caused_by(side: int | None) -> Estimate:
        return _sum([effect for n, effect in effects.items() if changes[n][0] == side])

    left = curve[-1].win.mean - curve[0].win.mean - sum(effect.mean for effect in effects.values())
    dice = _around(left, _margin([curve[0].win, curve[-1].win, *effects.values()]))
    return Causes(dice, {side.name: caused_by(n) for n, side in enumerate(fight.scenario.sides)}, caused_by(None))


def _changes(steps: Iterable[Step]) -> list[tuple[int | None, Query, Query]]:
    """Each with its side, and the fight without it and with it. A side's choices with no die between them make one.

    A correction has no side. An outcome that the game master gave came from real dice, and is left to the dice.
    """
    changes: list[tuple[int | None, Query, Query]] = []
    going_on, last = None, None
    for step in steps:
        if step.correction and last and step.correction["kind"] != "hit":
            changes.append((None, Query(last.stage, step.before, 0, 0), Query(step.stage, step.after, 0, 0)))
        elif step.answer and is_chosen(step):
            side, before = step.stage.scenario.fighters[step.answer.fighter].side, Query(step.stage, step.before, 0, 0)
            start = changes.pop()[1] if going_on == (side, step.round) else before
            changes.append((side, start, before._replace(choice=step.answer.choice)))
            going_on = side, step.round
        if step.correction or dice_in(step.log):
            going_on = None
        last = step
    return changes


def _margin(estimates: Iterable[Estimate]) -> float:
    return math.hypot(*(estimate.half_width for estimate in estimates))


def _around(mean: float, margin: float) -> Estimate:
    return Estimate(mean, mean - margin, mean + margin)


def _sum(estimates: list[Estimate]) -> Estimate:
    return _around(math.fsum(estimate.mean for estimate in estimates), _margin(estimates))
