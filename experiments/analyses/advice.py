"""`advise`: a fighter's whole turns, ranked.

A turn is an answer to each question that the fighter meets in a round. There are thousands, so they are grown one
answer at a time, keeping the best on shared dice. The finalists are then measured on fresh dice.
"""

import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from ...agents.registry import DEFAULT_AGENT, Random, agents_of
from ...agents.runtime.assignment import plan_turn
from ...agents.runtime.simulator import Simulator
from ...agents.tactics.rules import Tactics
from ...scenarios import InputError, Scenario, load
from ...scenarios.errors import located
from ...scenarios.staging.questions import answer_label, topic
from ...sim.language.translation import tr
from ..running.batches import MOST_FIGHTS, chosen_seed, in_order, whole
from ..running.results import ScenarioLike
from ..running.trials import Trial, fresh_seed, joined, played, trial_of
from ..statistics.intervals import Estimate, paired

DEFAULT_FIGHTS = 4000
FINALISTS = 8

_BEAM = 6
_PROBES = 8  # fights in which a turn is followed, to see what it is asked next
_HABIT = 0.01  # what an answer must gain over the one that the fighter's agent would give
_LIVES = 0.05

Plan = tuple[tuple[int, int], ...]  # questions, each with its answer


@dataclass(frozen=True)
class Turn:
    text: str
    answers: dict[str, str]
    win: Estimate
    change: Estimate  # from leaving the turn to the fighter's agent
    any_dead: Estimate  # on its own side


@dataclass(frozen=True)
class Advice:
    fighter: str
    round: int
    agent: str  # who plays it after this turn
    seed: int
    fights: int
    usual_win: Estimate  # if its agent played this turn too
    turns: list[Turn]

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


class _Next(NamedTuple):
    """The question that a plan meets next."""

    question: int
    answers: list[int]
    usual: int


class _Branch(NamedTuple):
    plan: Plan
    whims: int  # answers that its agent would not have given
    score: float


def advise(
    scenario: ScenarioLike,
    fighter: str | None = None,
    fights: int | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
) -> Advice:
    """Everyone goes on as its agent would; `veteran` stands in for agents that are not scripted."""
    scenario, seed = scripted(load(scenario)), chosen_seed(seed)
    fights = whole("fights", DEFAULT_FIGHTS if fights is None else fights, 1, MOST_FIGHTS)
    name = fighter or (scenario.spec.now and scenario.spec.now.turn)
    if not name:
        names = ", ".join(entrant.id for entrant in scenario.fighters)
        raise InputError(
            tr("say whom to advise, with --for or with `turn` under [now]. Choose from: {names}.", names=names)
        )
    adviser = _Adviser(scenario, scenario.fighter_index(name), seed, jobs)
    plans = adviser.finalists(max(1, fights // 8))
    usual, *results = adviser.measure([(), *(branch.plan for branch in plans)], fresh_seed(seed), fights)
    finalists = list(zip(plans, results, strict=True))
    turns = [
        Turn(*adviser.words(branch.plan), trial.estimate("win"), paired(trial.win, usual.win), trial.estimate("death"))
        for branch, trial in finalists
        if not any(_adds_nothing(branch, trial, *other) for other in finalists)
    ]
    turns.sort(key=lambda turn: (-turn.win.mean, turn.any_dead.mean))
    entrant, agent = scenario.fighters[adviser.index], agents_of(scenario)[adviser.index]
    return Advice(entrant.id, adviser.round, agent.name, seed, fights, usual.estimate("win"), turns)


def _adds_nothing(branch: _Branch, trial: Trial, plainer: _Branch, its_trial: Trial) -> bool:
    """Whether a turn is another with one needless flourish: their chances differ by no more than noise."""
    flourish = branch.whims > plainer.whims and len(set(branch.plan) - set(plainer.plan)) == 1
    return flourish and not paired(trial.win, its_trial.win).beyond_noise


def scripted(scenario: Scenario) -> Scenario:
    """`veteran` stands in for agents that are too slow to play by the hundred thousand."""
    cast = zip(scenario.fighters, agents_of(scenario), strict=True)
    slow = {fighter.id: DEFAULT_AGENT for fighter, agent in cast if not isinstance(agent, Tactics | Random)}
    return scenario.cast_with(slow, scenario.fighters[0].agent_origin)


class _Adviser:
    def __init__(self, scenario: Scenario, index: int, seed: int, jobs: int | None) -> None:
        self.scenario, self.index, self._seed, self._jobs = scenario, index, seed, jobs
        self._idle: list[Simulator] = []
        self._usual: dict[Plan, int] = {}
        self._probe = Simulator(scenario)
        self._probe.external = [index]
        self._probe.set_agents(self._probe.agents, advised=True)
        rounds = [found for number in range(4 * _PROBES) if (found := self._first_round(number))]
        if not rounds:
            template = "{name} has no choice to make in this fight: it is out, helpless or too late. Name another."
            raise InputError(tr(template, name=scenario.fighters[index].label))
        self.round = min(rounds)

    def _first_round(self, number: int) -> int:
        simulator = self._probe
        simulator.begin(self._seed, number)
        while not simulator.over and simulator.fight.question in self.scenario.mode.vocabulary.reactions:
            simulator.answer(simulator.controllers.suggested)
        return 0 if simulator.over else simulator.fight.round_number

    def _next(self, plan: Plan) -> _Next | None:
        simulator, met = self._probe, []
        for number in range(_PROBES):
            left, known = dict(plan), {question for question, _ in plan} | self.scenario.mode.vocabulary.reactions
            simulator.begin(self._seed, number)
            while not simulator.over and simulator.fight.round_number <= self.round:
                question, choice, legal = (
                    simulator.fight.question,
                    simulator.controllers.suggested,
                    simulator.legal_answers(),
                )
                if simulator.fight.round_number == self.round:
                    if question not in known:
                        met.append(_Next(question, legal, choice))
                        break
                    choice = wished if (wished := left.pop(question, choice)) in legal else choice
                simulator.answer(choice)
        if not met:
            return None
        question = Counter(found.question for found in met).most_common(1)[0][0]
        alike = [found for found in met if found.question == question]
        usual = Counter(found.usual for found in alike).most_common(1)[0][0]
        return _Next(question, sorted({answer for found in alike for answer in found.answers}), usual)

    def finalists(self, fights: int) -> list[_Branch]:
        growing, whole_turns = [_Branch((), 0, 0.0)], []
        while growing:
            shoots: list[_Branch] = []
            for branch in growing:
                if found := self._next(branch.plan):
                    self._usual[branch.plan] = found.usual
                    for answer in found.answers:
                        shoots.append(
                            _Branch(
                                (*branch.plan, (found.question, answer)), branch.whims + (answer != found.usual), 0.0
                            )
                        )
                else:
                    whole_turns.append(branch)
            results = self.measure([shoot.plan for shoot in shoots], self._seed, fights)
            growing = _best(_distinct(shoots, results), _BEAM)
        whole_turns = _distinct(whole_turns, self.measure([branch.plan for branch in whole_turns], self._seed, fights))
        return _best(whole_turns, FINALISTS)

    def measure(self, plans: Sequence[Plan], seed: int, fights: int) -> list[Trial]:
        side = self.scenario.fighters[self.index].side

        def play(plan: Plan, stop: threading.Event) -> Trial:
            try:
                simulator = self._idle.pop()
            except IndexError:
                simulator = Simulator(self.scenario)
            plan_turn(simulator.controllers, self.index, self.round, dict(plan))
            trial = joined(
                [trial_of(self.scenario, chunk, side) for chunk in played(simulator, seed, range(fights), stop)]
            )
            self._idle.append(simulator)
            return trial

        with closing(in_order(play, plans, self._jobs)) as results:
            return list(results)

    def words(self, plan: Plan) -> tuple[str, dict[str, str]]:
        answers = {topic(self.scenario, q): answer_label(self.scenario, self.index, q, answer) for q, answer in plan}
        # A plain answer, such as not to move, goes without saying, unless the agent would give another.
        told = [
            position == 0
            or self.scenario.mode.questions[question] is None
            or answer != 0
            or self._usual[plan[:position]] != 0
            for position, (question, answer) in enumerate(plan)
        ]
        return ", ".join(located(tr(name, "Question"), text) for name, text in compress(answers.items(), told)), answers


def _distinct(branches: Sequence[_Branch], results: Sequence[Trial]) -> list[_Branch]:
    """Score each. Of those that gave the very same fights, only the plainest is kept."""
    kept: dict[bytes, _Branch] = {}
    for branch, trial in sorted(
        zip(branches, results, strict=True), key=lambda pair: (pair[0].whims, len(pair[0].plan))
    ):
        score = float(np.mean(trial.win) - _LIVES * np.mean(trial.death)) - _HABIT * branch.whims
        kept.setdefault(
            trial.win.tobytes() + trial.death.tobytes() + trial.rounds.tobytes(), branch._replace(score=score)
        )
    return list(kept.values())


def _best(branches: Sequence[_Branch], count: int) -> list[_Branch]:
    """The best, with half the places kept for turns that start differently, so that there is a real choice."""
    ranked = sorted(branches, key=lambda branch: -branch.score)
    leaders = list({branch.plan[:1]: branch for branch in reversed(ranked)}.values())
    kept = sorted(leaders, key=lambda branch: -branch.score)[: count // 2]
    return kept + [branch for branch in ranked if branch not in kept][: count - len(kept)]
