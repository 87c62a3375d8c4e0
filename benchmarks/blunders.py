"""Where `veteran` blunders, over generated skirmishes.

Side a faces `veteran`. It is listed where it scores over 5 points more as `basic`, or as `veteran` less one rule; a win
counts 1 and a draw a half. It is also listed where it harms its own side by a tenth of its hit points more than `basic`
does, and where two veterans run out of rounds in 5 points more of their fights than two beginners.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import NamedTuple

import numpy as np
from odd_fights import OddFights

from rixe.agents.runtime.setup import most_rows
from rixe.agents.runtime.simulator import Simulator
from rixe.agents.tactics.fitting import fitted
from rixe.agents.tactics.reading import read_tactics
from rixe.agents.tactics.rules import Rule, Tactics
from rixe.agents.tactics.words import Words
from rixe.experiments.running.batches import in_order
from rixe.scenarios import Scenario
from rixe.scenarios.files.writing import to_toml
from rixe.sim.core.state import NOBODY, Ending
from rixe.sim.interface import catalogue

MOST_LOSS, MOST_STALLS, MOST_HARM = 0.05, 0.05, 0.1

_FIRST_FIGHTS = 128
_TO_CLEAR, _TO_LIST = 2.0, 3.0  # standard errors from the limit that end a race early


class Fights(NamedTuple):
    """For side a, fight by fight."""

    score: np.ndarray
    stalled: np.ndarray
    own_harm: np.ndarray  # what it dealt beyond all that its foes took, as a share of its hit points


class Blunder(NamedTuple):
    fault: str
    size: float


class Matches:
    """One scenario under several pairs of tactics, all on the same dice. No fight is played twice."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.simulator, self._seed = Simulator(scenario), seed
        self._ours = np.array([fighter.side == 0 for fighter in scenario.fighters])
        self._hit_points = sum(fighter.spec.full_hp for fighter in scenario.fighters if fighter.side == 0)
        self._played: dict[tuple[str, str], np.ndarray] = defaultdict(lambda: np.zeros((len(Fights._fields), 0)))

    def fights(self, ours: Tactics, theirs: Tactics, count: int) -> Fights:
        key = (ours.name, theirs.name)
        if self._played[key].shape[1] < count:
            self.simulator.set_agents([ours if is_ours else theirs for is_ours in self._ours])
        while (done := self._played[key].shape[1]) < count:
            more = self._batch(done, min(count - done, most_rows(self.simulator.scenario)))
            self._played[key] = np.hstack([self._played[key], more])
        return Fights(*self._played[key][:, :count])

    def _batch(self, first: int, count: int) -> Fights:
        fights, fighters = self.simulator.batch(self._seed, first, count, Event())
        dealt, taken = fighters["damage_dealt"][:, self._ours], fighters["damage_taken"][:, ~self._ours]
        harm = np.clip((dealt.sum(axis=1) - taken.sum(axis=1)) / self._hit_points, 0, 1)
        score = (fights["winner"] == 0) + (fights["winner"] == NOBODY) / 2
        return Fights(score, fights["ending"] == Ending.TIMEOUT, harm)


def excess(differences: Callable[[int], np.ndarray], limit: float, most: int) -> float | None:
    """The mean of paired differences, if it is over the limit. The fights double until that is clear, or run out."""
    count = min(_FIRST_FIGHTS, most)
    while True:
        values = differences(count)
        mean, error = float(values.mean()), math.sqrt((values.var() + 1 / count) / count)
        if mean + _TO_CLEAR * error < limit:
            return None
        if mean - _TO_LIST * error > limit or count == most:
            return mean if mean > max(limit, _TO_LIST * error) else None
        count = min(2 * count, most)


def _written(rule: Rule) -> str:
    return ", ".join(f"{key} {value}" for key, value in rule.document().items())


def _rivals(simulator: Simulator, veteran: Tactics) -> Iterator[Tactics]:
    """`veteran` less each rule that side a may use."""
    words, members = Words(simulator.scenario), simulator.scenario.members(0)
    for position, rule in enumerate(veteran.rules):
        if any(kept.orders for index in members for kept in fitted([rule], words, simulator.fight, index)):
            rules = veteran.rules[:position] + veteran.rules[position + 1 :]
            yield replace(veteran, name=f"better without rule {position + 1} ({_written(rule)})", rules=rules)


def blunders(scenario: Scenario, veteran: Tactics, seed: int, most: int) -> list[Blunder]:
    matches, basic = Matches(scenario, seed), Tactics("worse than basic", ())
    play = matches.fights
    found = {
        rival.name: excess(
            lambda n, rival=rival: play(rival, veteran, n).score - play(veteran, veteran, n).score, MOST_LOSS, most
        )
        for rival in (basic, *_rivals(matches.simulator, veteran))
    }
    found["hurts its own side"] = excess(
        lambda n: play(veteran, basic, n).own_harm - play(basic, basic, n).own_harm, MOST_HARM, most
    )
    found["stalls"] = excess(
        lambda n: play(veteran, veteran, n).stalled - play(basic, basic, n).stalled, MOST_STALLS, most
    )
    return [Blunder(fault, size) for fault, size in found.items() if size is not None]


def _outline(scenario: Scenario) -> str:
    sides = [
        ", ".join(scenario.fighters[index].spec.name for index in scenario.members(number))
        + (f" [{' '.join(side.goal.model_dump(exclude_none=True))}]" if side.goal else "")
        for number, side in enumerate(scenario.sides)
    ]
    return f"{' against '.join(sides)}, at {scenario.spec.distance:g} m"


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=catalogue.SYSTEMS)
    parser.add_argument("--scenarios", type=int, default=200)
    parser.add_argument("--only", type=int, nargs="+", metavar="NUMBER", help="try just these scenarios")
    parser.add_argument("--fights", type=int, default=2048, help="the most for one comparison")
    parser.add_argument("--seed", type=int, default=1, help="another seed gives other scenarios")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--tactics", type=Path, default=None, help="a file to judge in the place of veteran")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write each listed scenario there")
    return parser.parse_args()


def main() -> None:
    given = _arguments()
    source, numbers = OddFights(given.system, given.seed), given.only or range(given.scenarios)
    veteran = read_tactics(given.tactics or "veteran", source.scenario(numbers[0]))

    def judge(number: int, _: Event) -> tuple[int, Scenario, list[Blunder]]:
        scenario = source.scenario(number)
        return number, scenario, blunders(scenario, veteran, given.seed + 1, given.fights)

    by_fault: dict[str, list[tuple[float, int, str]]] = defaultdict(list)
    listed = []
    for number, scenario, found in in_order(judge, numbers, given.jobs):
        listed += [number] * bool(found)
        for fault, size in found:
            by_fault[fault].append((size, number, _outline(scenario)))
        if found and given.save:
            given.save.mkdir(parents=True, exist_ok=True)
            notes = "".join(f"# Side a, by {100 * size:.0f} points: {fault}\n" for fault, size in found)
            path = given.save / f"{given.system}-{given.seed}-{number}.toml"
            path.write_text(notes + to_toml(scenario.document(brief=True)), encoding="utf-8")
    for fault, cases in sorted(by_fault.items(), key=lambda item: -len(item[1])):
        print(f"{len(cases)} × {fault}")
        for size, number, outline in sorted(cases, reverse=True):
            print(f"    {100 * size:3.0f} points in no. {number}: {outline}")
    print(f"Listed: {len(listed)} of {len(numbers)} ({len(listed) / len(numbers):.1%}).", *listed)


if __name__ == "__main__":
    main()
