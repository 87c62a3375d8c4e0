"""The level at which each side plays, from its choices.

A fighter of level L follows `veteran` in L% of its rounds, and settles once a fight, with the same chance, whether to
follow it in where it stands and what it holds (`agents/tactics/levels.py`). So each turn is compared with what the four
outcomes of those two draws would choose, which gives the likelihood of every level.

A turn that fits none is a stray. Strays count for the share of `veteran`'s lead over `basic` that they keep, which is
measured by playing them out. The estimate is the posterior's mean, from a flat prior, and its densest 95%.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from ...agents.runtime.simulator import Simulator
from ...agents.tactics.levels import TOP_LEVEL, at_level
from ...agents.tactics.rules import Tactics
from ...scenarios import Scenario
from ...sim.core.decisions import legal_answer
from ..statistics.intervals import Estimate, Z, average
from ..table.course import Step
from ..table.stage import Stage
from .weighing import Evaluator, Query, is_chosen

_WEIGHING = 7  # a purpose of dice
_WEIGHED = 60  # turns of each kind
# What a stray may be worth, where a beginner's turn is 0 and an expert's 1. Beyond those it counts as they do.
_WORTHS = np.linspace(-2, 3, 51)
_LEAST_MARGIN = 1e-3
_SHARES = np.clip(np.arange(TOP_LEVEL + 1) / TOP_LEVEL, 1e-3, 1 - 1e-3)

Draws = tuple[bool, bool]  # whether it follows `veteran` in this fight, and in this round
_BEGINNER, _EXPERT = (False, False), (True, True)


@dataclass(frozen=True)
class Level:
    level: Estimate  # on the scale of `level:N`
    turns: int  # in which `veteran` and `basic` would differ. The others tell little or nothing
    strays: int  # turns that neither would have played


class _Decision(NamedTuple):
    step: Step
    chosen: int
    answers: Mapping[Draws | None, int]  # None is for `basic`, which unlike level 1 pays no heed to a goal


class _Turn(NamedTuple):
    decisions: Sequence[_Decision]

    def fits(self, draws: Draws) -> bool:
        keys = (draws, None) if draws == _BEGINNER else (draws,)
        return any(all(one.chosen == one.answers[key] for one in self.decisions) for key in keys)

    @property
    def telling(self) -> bool:
        return any(one.answers[_EXPERT] != one.answers[_BEGINNER] for one in self.decisions)


class _Count(NamedTuple):
    """A fighter's turns, supposing one outcome of its draw for the fight."""

    expert: int  # with that draw itself
    beginner: int
    strays: list[_Turn]


def levels_of(fights: Sequence[Sequence[Step]], evaluator: Evaluator) -> dict[str, Level]:
    """By the name of a side, over every fight that has it."""
    sides: dict[str, list[list[_Turn]]] = {side.name: [] for f in fights for side in f[0].stage.scenario.sides}
    for steps in fights:
        fighters: dict[tuple[str, str], dict[int, list[_Decision]]] = defaultdict(lambda: defaultdict(list))
        for decision in _decisions(steps):
            step, scenario = decision.step, decision.step.stage.scenario
            assert step.answer
            if (one := scenario.fighters[step.answer.fighter]).spec.mind != "mindless":
                fighters[scenario.sides[one.side].name, one.id][step.round].append(decision)
        for (side, _), rounds in fighters.items():
            sides[side].append([_Turn(decisions) for decisions in rounds.values()])
    return {side: _level(fighters, evaluator) for side, fighters in sides.items()}


def _decisions(steps: Sequence[Step]) -> Iterator[_Decision]:
    for _, group in groupby(filter(is_chosen, steps), lambda step: step.stage):
        chosen = list(group)
        scenario = chosen[0].stage.scenario
        answers = {draws: list(_answers(chosen, tactics)) for draws, tactics in _outcomes(scenario).items()}
        for n, step in enumerate(chosen):
            assert step.answer
            yield _Decision(step, step.answer.choice, {draws: found[n] for draws, found in answers.items()})


def _outcomes(scenario: Scenario) -> dict[Draws | None, Tactics]:
    """A middling level, with its draws settled."""
    level, found = at_level(TOP_LEVEL // 2, "level", scenario), {}
    for fight, this_round in product((False, True), repeat=2):
        values = {"fight d100": TOP_LEVEL * fight, "d100": TOP_LEVEL * this_round}
        rules = (
            replace(rule, conditions=tuple(replace(c, value=values.get(c.name, c.value)) for c in rule.conditions))
            for rule in level.rules
        )
        found[fight, this_round] = replace(level, rules=tuple(rules))
    return found | {None: at_level(0, "level", scenario)}


def _answers(steps: Sequence[Step], tactics: Tactics) -> Iterator[int]:
    stage = steps[0].stage
    engine = Simulator(_played_by(stage.scenario, tactics))
    engine.external = list(range(len(stage.scenario.fighters)))
    for step in steps:
        fight = stage.load(step.before, engine)
        if not fight.asks_target:
            fight.options = fight.options & ~fight.sheets[fight.decider].forbidden[fight.question] or fight.options
            fight.choices = fight.options.bit_count()
        yield engine.suggestion(engine.agents) if fight.choices > 1 else legal_answer(fight, 0)


def _counts(turns: Sequence[_Turn]) -> list[_Count]:
    """For each outcome of the draw for the fight, but for one that leaves more strays than the other."""
    counts = []
    for fight in (False, True):
        fits = [(turn.fits((fight, False)), turn.fits((fight, True))) for turn in turns]
        strays = [turn for turn, fit in zip(turns, fits, strict=True) if not any(fit)]
        counts.append(_Count(fight + fits.count((False, True)), (not fight) + fits.count((True, False)), strays))
    return [count for count in counts if len(count.strays) == min(len(one.strays) for one in counts)]


def _level(fighters: Sequence[Sequence[_Turn]], evaluator: Evaluator) -> Level:
    counts = [_counts(turns) for turns in fighters]
    telling = [turn for turns in fighters for turn in turns if turn.telling]
    strays = [turn for own in counts for turn in own[-1].strays]
    worth = _WORTHS.clip(0, 1)[:, None]
    log = np.zeros((len(worth), len(_SHARES)))
    for own in counts:
        terms = []
        for expert, beginner, unfit in own:
            weight = sum(turn.telling for turn in unfit)
            ups, downs = expert + worth * weight, beginner + (1 - worth) * weight
            terms.append(ups * np.log(_SHARES) + downs * np.log1p(-_SHARES))
        log += np.logaddexp.reduce(terms)
    likely = np.exp(log - log.max(axis=1, keepdims=True))
    posterior = (_worth(strays, telling, evaluator) @ (likely / likely.sum(axis=1, keepdims=True))).round(12)
    ranked = np.sort(posterior)[::-1]
    inside = np.flatnonzero(posterior >= ranked[np.searchsorted(ranked.cumsum(), 0.95)])
    mean = round(float(posterior @ np.arange(len(posterior))), 1)
    return Level(Estimate(mean, min(mean, float(inside[0])), max(mean, float(inside[-1]))), len(telling), len(strays))


def _worth(strays: Sequence[_Turn], telling: Sequence[_Turn], evaluator: Evaluator) -> np.ndarray:
    """The chance of each of `_WORTHS`, for a telling stray. They also answer for what the other strays have cost."""
    if not (count := sum(turn.telling for turn in strays)):
        return np.full(len(_WORTHS), 1 / len(_WORTHS))
    lost, lead = _lead(strays, None, evaluator), _lead(telling, _BEGINNER, evaluator)
    scale, errors = len(strays) / count, np.linspace(-3, 3, 25)
    losses = np.outer(1 - _WORTHS, (lead.mean + errors * lead.half_width / Z).clip(0))
    misses = (scale * lost.mean - losses) * Z / max(_LEAST_MARGIN, scale * lost.half_width)
    log = np.logaddexp.reduce(-0.5 * (misses**2 + errors**2), axis=1)
    likely = np.exp(log - log.max())
    return likely / likely.sum()


def _lead(turns: Sequence[_Turn], over: Draws | None, evaluator: Evaluator) -> Estimate:
    """What `veteran`'s answers gain in a turn over those of other draws, or over those that were given.

    Experts play on. Fitness counts as much as the win, since it still differs when the win is no longer in doubt.
    """
    turns, places, queries = turns[:: -(-len(turns) // _WEIGHED)], [], []
    stages = {one.step.stage for turn in turns for one in turn.decisions}
    experts = {stage: Stage(_played_by(stage.scenario, f"level:{TOP_LEVEL}"), (), stage) for stage in stages}
    for place, turn in enumerate(turns):
        for step, chosen, answers in turn.decisions:
            if (other := answers[over] if over else chosen) != answers[_EXPERT]:
                query = Query(experts[step.stage], step.before, evaluator.part(4), len(places), decider=True)
                queries += [query._replace(choice=answers[_EXPERT]), query._replace(choice=other)]
                places.append(place)
    values = np.array([np.mean(one.trial.win + one.lead) for one in evaluator.outcomes(_WEIGHING, queries)])
    return average(np.bincount(np.array(places, int), values[::2] - values[1::2], len(turns)))


def _played_by(scenario: Scenario, agent: Tactics | str) -> Scenario:
    return scenario.cast_with({one.id: agent for one in scenario.fighters}, scenario.fighters[0].agent_origin)
