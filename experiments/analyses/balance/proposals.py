"""A few changes to the opposition that reach the targets, for a `balance` that was not told what to vary.

Each lever is first played at its ends. The search then goes best first: from the most promising variant so far, it adds
up the effects last seen for each setting, in log-odds, and plays the changes of one or two settings that look best.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ....agents.registry import agent_warnings
from ....scenarios import InputError
from ..sweep.grids import cell_of
from .levers import Lever, Setting
from .measures import MEASURES
from .racing import FIRST_FIGHTS, Candidate, Race
from .targets import Target

PROPOSALS = 3
MOST_CHANGES = 4

_ROUNDS = 24
_FIGHTS_FOR_A_ROUND = 20  # with fewer for each variant, a longer search would only follow the luck of the dice
_ROUNDS_AFTER_A_FIND = 4  # to look for a smaller change, and for other ways
_TRIED_A_ROUND = 10
_SIZE_WEIGHT = 0.06  # of a change's size, beside a miss in log-odds
_SCALES = {"rounds": 3.0, "cost": 2.0}  # of their logarithm and log-odds, which move less than those of a chance
_MARGIN = 0.2  # how far inside a limit the search aims

Plan = frozenset[int]  # settings, by their number


@dataclass(frozen=True)
class _Option:
    lever: Lever
    setting: Setting

    def clashes(self, other: "_Option") -> bool:
        """Two settings of one value, or a change to someone whom the other leaves out."""
        shared = any(group in other.lever.touches for group in self.lever.touches)
        absent = any(one.lever.kind == "numbers" and 0 in one.setting.values.values() for one in (self, other))
        same = self.lever is other.lever or not self.setting.values.keys().isdisjoint(other.setting.values)
        return same or (shared and absent)


def _scaled(measure: str, value: float) -> float:
    odds = max(0.5, value) if measure == "rounds" else (value + 0.004) / (1.004 - value)
    return _SCALES.get(measure, 1.0) * math.log(odds)


def _point(candidate: Candidate) -> np.ndarray:
    return np.array([_scaled(measure, candidate.estimate(measure).mean) for measure in MEASURES])


def _misses(targets: Sequence[Target], points: np.ndarray) -> np.ndarray:
    squares = np.zeros(points.shape[:-1])
    for target in targets:
        gap = points[..., MEASURES.index(target.measure)] - _scaled(target.measure, target.value)
        beyond = np.maximum(0, _MARGIN + (gap if "<" in target.sign else -gap))
        squares += np.square(gap if target.sign == "=" else beyond)
    return np.sqrt(squares)


def shortfall(targets: Sequence[Target], candidate: Candidate) -> float:
    """How far it is from the targets in log-odds, which still tell two lost causes apart."""
    return float(_misses(targets, _point(candidate)))


class _Search:
    def __init__(self, race: Race, as_written: Candidate, levers: Sequence[Lever]) -> None:
        self.race, self.base = race, as_written.scenario
        self.options = [_Option(lever, setting) for lever in levers for setting in lever.settings]
        self.effects: dict[int, np.ndarray] = {}
        self.candidates: dict[Plan, Candidate | None] = {frozenset(): as_written}
        self._warnings = len(self.base.warnings) + len(agent_warnings(self.base))
        self._first_look(levers, as_written)

    def candidate(self, plan: Plan) -> Candidate | None:
        """None when the scenario does not allow it, or would warn of it."""
        if plan not in self.candidates:
            settings = [self.options[number].setting for number in sorted(plan)]
            values = {path: value for setting in settings for path, value in setting.values.items()}
            try:
                scenario = cell_of(self.base, values)
                sound = len(scenario.warnings) + len(agent_warnings(scenario)) <= self._warnings
                sound = sound and all(map(scenario.members, range(len(scenario.sides))))
                size = sum(setting.size for setting in settings)
                self.candidates[plan] = Candidate(values, scenario, size, settings=settings) if sound else None
            except InputError:
                self.candidates[plan] = None
        return self.candidates[plan]

    def _first_look(self, levers: Sequence[Lever], as_written: Candidate) -> None:
        """A setting's effect is that of the end on its side, in proportion. Many, such as charm, have none."""
        assert as_written.sample
        start = Candidate({}, self.base, sample=as_written.sample.first(FIRST_FIGHTS))
        ends: dict[int, list[int]] = {}
        for lever in levers:
            numbers = [number for number, option in enumerate(self.options) if option.lever is lever]
            for run in self._runs(lever, numbers):
                end = next((number for number in run if self.candidate(frozenset([number]))), None)
                ends |= {} if end is None else {end: run}
        played = {end: self.candidates[frozenset([end])] or start for end in ends}
        self.race.play_up_to(list(played.values()), FIRST_FIGHTS)
        for end, run in ends.items():
            effect, reach = _point(played[end]) - _point(start), self.options[end].setting.amount or 1
            if effect.any():
                self.effects |= {n: effect * (self.options[n].setting.amount or 1) / reach for n in run}

    def _runs(self, lever: Lever, numbers: list[int]) -> list[list[int]]:
        """The settings that one look stands for, the furthest first. Stats are many, so each gets only one."""
        amounts = {number: self.options[number].setting.amount or 0 for number in numbers}
        ordered = sorted(numbers, key=lambda number: -abs(amounts[number]))
        if not any(amounts.values()):
            return [[number] for number in numbers]
        if lever.kind == "stats":
            return [ordered]
        return [[number for number in ordered if amounts[number] * way > 0] for way in (-1, 1)]

    def score(self, candidate: Candidate) -> float:
        return shortfall(self.race.targets, candidate) + _SIZE_WEIGHT * candidate.change_size

    def played(self) -> dict[Plan, Candidate]:
        return {plan: candidate for plan, candidate in self.candidates.items() if candidate and candidate.fights}

    def leader(self, among: dict[Plan, Candidate]) -> Plan:
        """The best of many short trials is partly luck, so it plays on until it keeps its lead."""
        scores = {plan: self.score(candidate) for plan, candidate in among.items()}
        while among[plan := min(scores, key=scores.__getitem__)].fights < min(4 * FIRST_FIGHTS, self.race.most):
            self.race.play_up_to([among[plan]], 4 * FIRST_FIGHTS)
            scores[plan] = self.score(among[plan])
        return plan

    def explore(self, plan: Plan, found: Iterable[Plan]) -> None:
        """Play its most promising neighbours, and note what each setting did there."""
        here, fresh = _point(self.played()[plan]), {}
        for near in self._neighbours(plan, here):
            if self._fits(near, found) and (candidate := self.candidate(near)) and not candidate.fights:
                fresh[near] = candidate
                if len(fresh) == _TRIED_A_ROUND:
                    break
        self.race.play_up_to(list(fresh.values()), FIRST_FIGHTS)
        for near, candidate in fresh.items():
            surprise = _point(candidate) - here - self._sum(near - plan) + self._sum(plan - near)
            for number in near - plan:
                self.effects[number] = self.effects[number] + surprise / (len(near - plan) + 0.5)

    def _sum(self, plan: Plan) -> np.ndarray:
        return sum((self.effects[number] for number in plan if number in self.effects), np.zeros(len(MEASURES)))

    def _neighbours(self, plan: Plan, here: np.ndarray) -> Iterable[Plan]:
        """With up to two settings dropped and up to two added, the best guess first."""
        numbers = list(self.effects)
        effects = np.array([*self.effects.values(), np.zeros(len(MEASURES))])
        sizes = np.array([*(self.options[number].setting.size for number in numbers), 0])
        first, second = np.triu_indices(len(effects), 1)
        first, second = np.append(first, len(numbers)), np.append(second, len(numbers))
        added = (first < len(numbers)).astype(int) + (second < len(numbers))
        kept = [frozenset(rest) for drop in range(3) for rest in combinations(plan, max(0, len(plan) - drop))]
        kept, guesses = list(dict.fromkeys(kept)), []
        for rest in kept:
            points = here - self._sum(plan - rest) + effects[first] + effects[second]
            size = sum(self.options[number].setting.size for number in rest) + sizes[first] + sizes[second]
            doubt = 0.05 * (added + len(plan - rest))  # each step of a guess adds to its error
            guess = _misses(self.race.targets, points) + _SIZE_WEIGHT * size + doubt
            guesses.append(np.where(len(rest) + added <= MOST_CHANGES, guess, np.inf))
        flat, uses = np.concatenate(guesses), dict.fromkeys(map(id, (o.lever for o in self.options)), 0)
        for index in np.argsort(flat, kind="stable")[: min(4000, np.isfinite(flat).sum())]:
            rest, pair = divmod(int(index), len(first))
            new = {numbers[at] for at in (first[pair], second[pair]) if at < len(numbers)} - plan
            levers = [id(self.options[number].lever) for number in new]
            if all(uses[lever] < _TRIED_A_ROUND // 2 for lever in levers):  # or one wrong guess would fill the round
                before = len(self.candidates)
                yield kept[rest] | new
                uses |= {lever: uses[lever] + (len(self.candidates) > before) for lever in levers}

    def _fits(self, plan: Plan, found: Iterable[Plan]) -> bool:
        options = [self.options[number] for number in plan]
        return not any(done < plan for done in found) and not any(a.clashes(b) for a, b in combinations(options, 2))

    def levers_in(self, plan: Plan) -> set[int]:
        return {id(self.options[number].lever) for number in plan}


def proposals(
    race: Race, as_written: Candidate, levers: Sequence[Lever], limits: Sequence[Target], wanted: int = PROPOSALS
) -> tuple[list[Candidate], list[Candidate]]:
    """Different ways that will do, the smallest first, or else the one that comes closest; and all that were tried.

    The `limits` are kept too if they can be.
    """
    race.play_up_to([as_written], race.most)
    stricter = race.also(limits)
    if stricter.meets(as_written):
        return [as_written], [as_written]
    search = _Search(stricter, as_written, levers)
    rounds = min(_ROUNDS, 1 + race.most // _FIGHTS_FOR_A_ROUND)
    winners = _best_ways(search, wanted, (rounds + 1) // 2 if limits else rounds)
    if limits and not stricter.meets(winners[0]):
        search.race = race
        winners = [as_written] if race.meets(as_written) else _best_ways(search, wanted, rounds)
    return winners, list(search.played().values())


def _best_ways(search: _Search, wanted: int, left: int) -> list[Candidate]:
    """`left` is how many variants may be explored."""
    race, explored, found = search.race, set(), []
    while left and (open_plans := {p: c for p, c in search.played().items() if p not in explored}):
        plan = search.leader({p: c for p, c in open_plans.items() if not any(f < p for f in found)} or open_plans)
        if race.meets(open_plans[plan]):
            race.play_up_to([open_plans[plan]], race.most)
        if race.meets_surely(open_plans[plan]):
            left = min(left, _ROUNDS_AFTER_A_FIND + wanted) if not found else left
            found.append(plan)
        explored.add(plan)
        search.explore(plan, found)
        left -= 1
    played = search.played()
    if not found:
        closest = sorted(played.values(), key=lambda c: (c.fights <= FIRST_FIGHTS, shortfall(race.targets, c)))
        return [race.winner(list(dict.fromkeys([*closest[:4], played[frozenset()]])))]
    chosen: list[Plan] = []
    for plan in sorted(found, key=lambda plan: played[plan].change_size + race.loss(played[plan])):
        chosen += [] if any(search.levers_in(other) <= search.levers_in(plan) for other in chosen) else [plan]
    return [played[plan] for plan in chosen[:wanted]]
