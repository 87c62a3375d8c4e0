"""The costliest choices of a fight.

Every other answer is tried on a few fights, the best of those on more, and the finalists on fresh dice: a cost that
was picked for being large would otherwise be overstated.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...scenarios.staging.questions import action_of
from ...sim.language.translation import tr
from ..statistics.intervals import Estimate, paired
from ..table.course import PLAYER, Step
from ..table.turns import legal_actions
from .weighing import Evaluator, Query, is_chosen

_SCREENING, _RACE, _CONFIRMATION = 4, 5, 6  # purposes of dice
_MOST_OPTIONS = 16
_RACED, _CONFIRMED, _SHOWN = 40, 8, 5
_LEAST_COST = 0.01


@dataclass(frozen=True)
class Mistake:
    round: int
    fighter: str  # an id
    name: str
    side: str
    question: str
    chosen: str
    better: str
    cost: Estimate  # to its own side's chance of winning


class _Rival(NamedTuple):
    """Another answer to a step's question."""

    step: int
    choice: int


def _gains(
    steps: Sequence[Step], rivals: Sequence[_Rival], evaluator: Evaluator, purpose: int, fights: int
) -> dict[_Rival, Estimate]:
    """What each would have gained for the decider's side, over the answer that was given."""
    given = {n: _Rival(n, answer.choice) for n, _ in rivals if (answer := steps[n].answer)}
    tried = list(dict.fromkeys([*given.values(), *rivals]))
    queries = (Query(steps[n].stage, steps[n].before, fights, n, choice, True) for n, choice in tried)
    wins = {rival: trial.win for rival, trial in zip(tried, evaluator.trials(purpose, queries), strict=True)}
    return {rival: paired(wins[rival], wins[given[rival.step]]) for rival in rivals}


def mistakes_in(steps: Sequence[Step], evaluator: Evaluator) -> list[Mistake]:
    """Those of people, if any played. There is one at most for each fighter and round."""
    steps = [step for step in steps if step.answer and step.answer.by == PLAYER] or list(filter(is_chosen, steps))
    rivals = [_Rival(n, choice) for n, step in enumerate(steps) for choice in _other_answers(step)]

    def best(found: dict[_Rival, Estimate]) -> list[_Rival]:
        return sorted((rival for rival in found if found[rival].mean > 0), key=lambda rival: -found[rival].mean)

    rivals = best(_gains(steps, rivals, evaluator, _SCREENING, evaluator.part(10)))[:_RACED]
    by_turn: dict[tuple[int, int], _Rival] = {}
    for rival in best(_gains(steps, rivals, evaluator, _RACE, evaluator.part(2))):
        step = steps[rival.step]
        assert step.answer
        by_turn.setdefault((step.round, step.answer.fighter), rival)
    costs = _gains(steps, list(by_turn.values())[:_CONFIRMED], evaluator, _CONFIRMATION, 2 * evaluator.fights)
    sure = [rival for rival in best(costs) if costs[rival].low > 0 and costs[rival].mean >= _LEAST_COST]
    return [_mistake(steps[rival.step], rival.choice, costs[rival]) for rival in sure[:_SHOWN]]


def _other_answers(step: Step) -> list[int]:
    """Of a crowd of targets, the nearest."""
    assert step.answer
    fight, rows = step.stage.load(step.before), step.stage.rows(step.before)
    others = [one.code[1] for one in legal_actions(step.stage, fight) if one.code[1] != step.answer.choice]
    if fight.asks_target:
        own = rows[fight.decider]
        others.sort(key=lambda index: (rows[index]["x"] - own["x"]) ** 2 + (rows[index]["y"] - own["y"]) ** 2)
    return others[:_MOST_OPTIONS]


def _mistake(step: Step, better: int, cost: Estimate) -> Mistake:
    assert step.answer
    scenario = step.stage.scenario
    chosen, other = (action_of(scenario, *step.answer[:2], choice) for choice in (step.answer.choice, better))
    one = scenario.fighters[step.answer.fighter]
    question = tr(chosen.question, "Question")
    return Mistake(
        step.round, one.id, one.label, scenario.sides[one.side].name, question, chosen.text, other.text, cost
    )
