"""`advise`: a fighter's whole turns, ranked.

A turn is an answer to each question that the fighter meets in a round. There are thousands, so they are grown one
answer at a time, keeping the best on shared dice. `master`'s network says which answers are worth a try, and judges
where they lead. The finalists are then measured on fresh dice, in fights played to the end.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from statistics import mode
from typing import Any, NamedTuple

import numpy as np

from ...agents.learned.policies import Learned, shipped_evaluator
from ...agents.match import Match
from ...agents.registry import DEFAULT_AGENT, Random, agents_of
from ...agents.runtime.assignment import plan_turn
from ...agents.tactics.rules import Tactics
from ...scenarios import InputError, Scenario, load
from ...scenarios.errors import located
from ...scenarios.staging.questions import Action
from ...sim.language.translation import tr
from ..running.batches import Simulators, chosen_seed, fight_count, in_order
from ..running.progress import per_call
from ..running.results import ScenarioLike
from ..running.trials import Trial, fresh_seed, joined, played, trial_of
from ..statistics.intervals import Estimate, paired

DEFAULT_FIGHTS = 4000  # unless they are long
FINALISTS = 8

_LEAST_FIGHTS, _STEPS_A_FINALIST, _PILOT_FIGHTS = 300, 800_000, 32
_JUDGED_FIGHTS = (16, 128)  # the fewest and the most for a partial turn
_ANSWERS = 4  # tried for each question, when there is a network to choose them
_BEAM = 6  # partial turns kept at each step
_PROBES = 8  # fights in which a turn is followed, to see what it is asked next
_DEPARTURE_COST = 0.01  # what an answer must gain over the one that the fighter's agent would give
_DEATH_COST = 0.05  # of a death on its own side, as a share of a win

Plan = tuple[Action, ...]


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

    actions: list[Action]
    usual: Action


class _Probe(NamedTuple):
    """One fight in which a plan is followed."""

    match: Match
    unasked: dict[str, Action]  # the plan's answers that it has yet to use, by question


class _Branch(NamedTuple):
    plan: Plan
    departures: int  # answers that its agent would not have given
    score: float = 0.0


@per_call
def advise(
    scenario: ScenarioLike,
    fighter: str | None = None,
    fights: int | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Advice:
    """Everyone goes on as its agent would; `veteran` stands in for agents that are not scripted."""
    scenario, seed = scripted(load(scenario)), chosen_seed(seed)
    name = fighter or (scenario.spec.now and scenario.spec.now.turn)
    if not name:
        names = ", ".join(entrant.id for entrant in scenario.fighters)
        raise InputError(
            tr("say whom to advise, with --for or with `turn` under [now]. Choose from: {names}.", names=names)
        )
    adviser = _Adviser(scenario, scenario.fighter_index(name), seed, jobs)
    fights = fight_count(fights, adviser.usual_fights())
    plans = adviser.finalists(fights)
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
    """Whether a turn is another with one needless departure: their chances differ by no more than noise."""
    extends = branch.departures > plainer.departures and len(set(branch.plan) - set(plainer.plan)) == 1
    return extends and not paired(trial.win, its_trial.win).beyond_noise


def scripted(scenario: Scenario) -> Scenario:
    """`veteran` stands in for agents that are too slow to play by the hundred thousand."""
    cast = zip(scenario.fighters, agents_of(scenario), strict=True)
    slow = {fighter.id: DEFAULT_AGENT for fighter, agent in cast if not isinstance(agent, Tactics | Random)}
    return scenario.cast_with(slow, scenario.fighters[0].agent_origin)


class _Adviser:
    def __init__(self, scenario: Scenario, index: int, seed: int, jobs: int | None) -> None:
        self.scenario, self.index, self._seed, self._jobs = scenario, index, seed, jobs
        self._simulators = Simulators(scenario)
        self._usual: dict[Plan, Action] = {}
        self._judge = shipped_evaluator(scenario)
        match = Match(scenario, seed, fighters=scenario.fighters[index].id)
        starts: list[Match] = []
        for number in range(4 * _PROBES):
            match.restart(seed, number)
            starts.append(match.clone())
        rounds = [found for start in starts if (found := _first_turn(start.clone()))]
        if not rounds:
            template = "{name} has no choice to make in this fight: it is out, helpless or too late. Name another."
            raise InputError(tr(template, name=scenario.fighters[index].label))
        self.round = min(rounds)
        self._probes: dict[Plan, list[_Probe]] = {(): [self._gone_on(start, {}, ()) for start in starts[:_PROBES]]}

    def usual_fights(self) -> int:
        """Fewer when they are long, so that advice takes much the same time in any fight."""
        with self._simulators.borrowed() as simulator:
            simulator.batch(self._seed, 0, _PILOT_FIGHTS, threading.Event())
            affordable = _STEPS_A_FINALIST * _PILOT_FIGHTS // max(1, simulator.steps_taken)
        return max(_LEAST_FIGHTS, min(DEFAULT_FIGHTS, round(affordable, -2)))

    def _follow(self, plan: Plan) -> list[Match]:
        """Each probe, played up to a question of the turn that the plan does not answer, or to the round's end."""
        if plan not in self._probes:
            self._follow(plan[:-1])
            self._probes[plan] = [
                self._gone_on(match.clone(), unasked | {plan[-1].question: plan[-1]}, plan)
                for match, unasked in self._probes[plan[:-1]]
            ]
        return [probe.match for probe in self._probes[plan]]

    def _gone_on(self, match: Match, unasked: dict[str, Action], plan: Plan) -> _Probe:
        planned = {action.question for action in plan}
        while (question := match.question) and match.round <= self.round:
            if match.round == self.round and question.name not in planned and not question.reaction:
                break
            wished = unasked.pop(question.name, None) if match.round == self.round else None
            match.apply(wished if wished and wished in match.legal_actions() else match.suggest())
        return _Probe(match, unasked)

    def _next(self, plan: Plan) -> _Next | None:
        asked = [(match, match.question) for match in self._follow(plan) if match.round == self.round]
        if not (names := [question.name for _, question in asked if question]):
            return None
        alike = [match for match, question in asked if question and question.name == mode(names)]
        usual = mode(match.suggest() for match in alike)
        if not self._judge:
            actions = {action for match in alike for action in match.legal_actions()}
        else:
            favour = Counter[Action]()
            for match in alike:
                favour.update(match.evaluate().prior)
            most = len(favour) if usual.asks_target or not plan else _ANSWERS
            actions = {usual, *(action for action, _ in favour.most_common(most))}
        return _Next(sorted(actions, key=lambda action: action.code), usual)

    def finalists(self, fights: int) -> list[_Branch]:
        fights = max(_JUDGED_FIGHTS[0], min(_JUDGED_FIGHTS[1], fights // 16)) if self._judge else max(1, fights // 8)
        growing, whole_turns = [_Branch((), 0)], []
        while growing:
            longer: list[_Branch] = []
            for branch in growing:
                if found := self._next(branch.plan):
                    self._usual[branch.plan] = found.usual
                    for action in found.actions:
                        longer.append(_Branch((*branch.plan, action), branch.departures + (action != found.usual)))
                else:
                    whole_turns.append(branch)
            growing = self._best(longer, fights, _BEAM)
        return self._best(whole_turns, 2 * fights, FINALISTS)

    def _best(self, branches: Sequence[_Branch], fights: int, count: int) -> list[_Branch]:
        results = self._play([branch.plan for branch in branches], self._seed, fights, self._judge)
        return _varied_best(_distinct(branches, results), count)

    def measure(self, plans: Sequence[Plan], seed: int, fights: int) -> list[Trial]:
        return [trial for trial, _ in self._play(plans, seed, fights, None)]

    def _play(self, plans: Sequence[Plan], seed: int, fights: int, judge: Learned | None) -> list[tuple[Trial, float]]:
        """Each plan's fights, with the sum of its win chances in those that the judge cut short."""
        side = self.scenario.fighters[self.index].side

        def play(plan: Plan, stop: threading.Event) -> tuple[Trial, float]:
            with self._simulators.borrowed() as simulator:
                plan_turn(simulator.controllers, self.index, self.round, dict(action.code for action in plan), judge)
                chunks = played(simulator, seed, range(fights), stop)
                return joined([trial_of(self.scenario, chunk, side) for chunk in chunks]), simulator.controllers.chances

        with closing(in_order(play, plans, self._jobs)) as results:
            return list(results)

    def words(self, plan: Plan) -> tuple[str, dict[str, str]]:
        """An option 0, such as not to move, goes without saying unless the agent would choose another."""
        obvious = {
            action.question
            for position, action in enumerate(plan)
            if position and not self._is_named(action) and action.code[1] == self._usual[plan[:position]].code[1] == 0
        }
        answers = {action.question: action.text for action in plan}
        answers |= {question: names for question, names in self._forced_targets(plan) if question not in answers}
        said = (
            located(tr(question, "Question"), text) for question, text in answers.items() if question not in obvious
        )
        return ", ".join(said), answers

    def _is_named(self, action: Action) -> bool:
        """Whether it is a fighter, or one of its own weapons or spells."""
        options, spec = self.scenario.mode.questions[action.code[0]], self.scenario.fighters[self.index].shown
        return options is None or bool(self.scenario.mode.vocabulary.label(options(action.code[1]), spec))

    def _forced_targets(self, plan: Plan) -> Iterator[tuple[str, str]]:
        """A plan has no answer for a target that is the only legal one. The dice may decide who that is."""
        names: dict[str, Counter[str]] = defaultdict(Counter)
        for match in self._follow(plan):
            targets = [one.action for one in match.choices if one.round == self.round and one.action.asks_target]
            for action in targets:
                names[action.question][action.text] += 1
        for question, counts in names.items():
            yield question, f" {tr('or')} ".join(name for name, _ in counts.most_common())


def _first_turn(match: Match) -> int:
    """The round of its first question that is not a reaction, or 0."""
    while (question := match.question) and question.reaction:
        match.apply(match.suggest())
    return 0 if match.over else match.round


def _distinct(branches: Sequence[_Branch], results: Sequence[tuple[Trial, float]]) -> list[_Branch]:
    """Score each. Of those that gave identical fights, only the plainest is kept."""
    kept: dict[tuple[bytes, float], _Branch] = {}
    plainest_first = sorted(
        zip(branches, results, strict=True), key=lambda pair: (pair[0].departures, len(pair[0].plan))
    )
    for branch, (trial, chances) in plainest_first:
        worth = float(np.mean(trial.win) - _DEATH_COST * np.mean(trial.death)) + chances / len(trial)
        fights = trial.win.tobytes() + trial.death.tobytes() + trial.rounds.tobytes()
        kept.setdefault((fights, chances), branch._replace(score=worth - _DEPARTURE_COST * branch.departures))
    return list(kept.values())


def _varied_best(branches: Sequence[_Branch], count: int) -> list[_Branch]:
    """The best, with half the places kept for turns that start differently, so that there is a real choice."""
    ranked = sorted(branches, key=lambda branch: -branch.score)
    leaders = list({branch.plan[:1]: branch for branch in reversed(ranked)}.values())
    kept = sorted(leaders, key=lambda branch: -branch.score)[: count // 2]
    return kept + [branch for branch in ranked if branch not in kept][: count - len(kept)]
