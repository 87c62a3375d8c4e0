"""How `learned` and `master` play, on fights kept out of training. Each part prints a Markdown table."""

import argparse
import math
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from blunders import MOST_LOSS, Matches, excess
from held_out import SEED, Score, encounters, held_out, mean_of, score_of, scores, timed_fight
from odd_fights import OddFights
from speed import line

from rixe.agents.learned.policies import read_policy, shipped_policy
from rixe.agents.registry import AGENTS
from rixe.agents.tactics.reading import read_tactics
from rixe.experiments.curriculum.calibration import forecasts
from rixe.experiments.curriculum.fights import VariedFights
from rixe.experiments.training import train
from rixe.scenarios import Scenario
from rixe.sim.interface import catalogue

Rows = Iterator[tuple[Any, ...]]
PARTS: dict[str, Callable[[argparse.Namespace], Rows]] = {}

_SMALL = 6  # the most fighters where an agent searches, which takes seconds a fight
_LOOKING_AHEAD = ("search:quick", "search", "master:quick", "master")


def part(function: Callable[[argparse.Namespace], Rows]) -> Callable[[argparse.Namespace], Rows]:
    PARTS[function.__name__] = function
    return function


def _title(system: str) -> str:
    return catalogue.system(system).title


def _policy(given: argparse.Namespace, scenario: Scenario) -> Any:
    if given.policies:
        return read_policy(given.policies / f"{scenario.system}-skirmish.npz", scenario)
    return shipped_policy(scenario)


@part
def learned(given: argparse.Namespace) -> Rows:
    yield "`learned` against `veteran`", "Held out", "Shipped encounters", "The worst of them"
    found: list[tuple[Score, Score]] = []
    for system in given.systems:
        fights, shipped = held_out(system)[: given.scenarios or 128], encounters(system)
        policy = _policy(given, fights[0])
        written = scores(shipped, policy, "veteran", 200)
        found.append((score_of(scores(fights, policy, "veteran", 12).mean(axis=1)), score_of(written.mean(axis=0))))
        worst = int(written.mean(axis=1).argmin())
        yield _title(system), *found[-1], f"{written[worst].mean():.0%} (`{shipped[worst].name}`)"
    yield "All", *map(mean_of, zip(*found, strict=True)), ""


@part
def odd(given: argparse.Namespace) -> Rows:
    yield "Over 5 points worse than `basic`", "`learned`", "`veteran`", "Odd fights"
    for system in given.systems:
        source, count, listed = OddFights(system, SEED), given.scenarios or 100, [0, 0]
        for scenario in map(source.scenario, range(count)):
            play = Matches(scenario, SEED).fights
            basic, veteran = read_tactics("basic", scenario), read_tactics("veteran", scenario)
            for column, agent in enumerate((_policy(given, scenario), veteran)):

                def loss(n: int, play: Any = play, pair: Any = (basic, agent), rival: Any = veteran) -> np.ndarray:
                    return play(pair[0], rival, n).score - play(pair[1], rival, n).score

                listed[column] += excess(loss, MOST_LOSS, 1024) is not None
        yield _title(system), *listed, count


@part
def calibration(given: argparse.Namespace) -> Rows:
    yield "Real less predicted, points", *(f"{10 * tenth}–{10 * tenth + 10}" for tenth in range(10))
    found = []
    for system in given.systems:
        fights = held_out(system)[: given.scenarios or 768]
        found.append(forecasts(fights, _policy(given, fights[0]), SEED))
        yield _title(system), *_gaps(*found[-1])
    yield "All", *_gaps(*map(np.concatenate, zip(*found, strict=True)))


def _gaps(chances: np.ndarray, wins: np.ndarray) -> list[str]:
    tenths = np.minimum(9, (10 * chances).astype(int))
    return [f"{100 * (wins - chances)[tenths == tenth].mean():+.0f}" if tenth in tenths else "" for tenth in range(10)]


@part
def versus(given: argparse.Namespace) -> Rows:
    agent, rival = (f"{name}:{given.level}".removesuffix(":") for name in ("master", "search"))
    yield f"`{agent}` against `{rival}`", "Score", "Its time, as a share of its rival's", "Fights"
    found, count = [], given.scenarios or 48
    for system in given.systems:
        results, seconds = [], np.zeros(2)
        for number, scenario in enumerate(held_out(system, _SMALL)[:count]):
            home, away = timed_fight(scenario, (agent, rival), number), timed_fight(scenario, (rival, agent), number)
            results.append((home.scores[0] + away.scores[1]) / 2)
            seconds += home.seconds + away.seconds[::-1]
        found.append(score_of(results))
        yield _title(system), found[-1], f"{seconds[0] / seconds[1]:.2f}", 2 * count
    yield "All", mean_of(found), "", 2 * count * len(found)


@part
def decisions(given: argparse.Namespace) -> Rows:
    yield "ms a decision, 4 against 4", "`master:quick`", "`master`"
    for system in given.systems:
        cells = []
        for agent in ("master:quick", "master"):
            seconds = made = number = 0
            while made < 200:
                fight = timed_fight(line(system), (agent, "veteran"), number := number + 1)
                seconds, made = seconds + fight.seconds[0], made + fight.decisions[0]
            cells.append(f"{1000 * seconds / made:.1f}")
        yield _title(system), *cells


@part
def ladder(given: argparse.Namespace) -> Rows:
    yield "Against `veteran`", *map(_title, given.systems), "All", "Elo"
    rows = []
    for agent in (*(name for name in AGENTS if name not in (*_LOOKING_AHEAD, "veteran")), *given.also):
        throws = 1 if agent in given.also else 12
        fields = (held_out(system, _SMALL)[: given.scenarios or 48] for system in given.systems)
        found = [score_of(scores(fights, agent, "veteran", throws).mean(axis=1)) for fights in fields]
        mean = mean_of(found)
        elo = 400 * math.log10(mean.mean / (1 - mean.mean))
        rows.append((mean.mean, (f"`{agent}`", *(f"{one.mean:.0%}" for one in found), mean, f"{elo:+.0f}")))
    yield from (row for _, row in sorted(rows, reverse=True))


@part
def exploit(given: argparse.Namespace) -> Rows:
    """A copy of `learned` is trained against `learned` alone."""
    yield "An exploiter against `learned`", "Held out", "Processor seconds of training"
    for system in given.systems:
        with tempfile.TemporaryDirectory() as folder:
            fights, out = VariedFights(system, 256 * math.ceil(given.steps / 2e6), SEED), Path(folder) / "policy.npz"
            trained = train(fights, out, given.steps, SEED, opponent="learned", start="learned", fights=1, jobs=1)
            found = scores(held_out(system)[: given.scenarios or 128], out, "learned", 12)
        yield _title(system), score_of(found.mean(axis=1)), f"{trained.curve[-1].cpu_seconds:.0f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--systems", nargs="+", default=list(catalogue.SYSTEMS), choices=catalogue.SYSTEMS)
    parser.add_argument("--scenarios", type=int, help="for each system")
    parser.add_argument("--policies", type=Path, metavar="FOLDER", help="judge these files, not the shipped ones")
    parser.add_argument("--level", default="", help="for versus: quick or deep")
    parser.add_argument("--also", nargs="*", default=_LOOKING_AHEAD, help="for ladder: the agents that look ahead")
    parser.add_argument("--steps", type=int, default=20_000_000, help="for exploit: about ten minutes by default")
    arguments = parser.parse_args()
    for name in arguments.parts:
        for position, row in enumerate(PARTS[name](arguments)):
            print(
                f"| {' | '.join(map(str, row))} |" + f"\n| --- {'| ---: ' * (len(row) - 1)}|" * (position == 0),
                flush=True,
            )
        print()
