"""The figures of docs/table.md and docs/review.md: entries in a round, and how well a known level is read."""

import argparse
import random
from collections import Counter
from itertools import cycle

from rixe.experiments.review.levels import Level, levels_of
from rixe.experiments.review.replaying import replayed
from rixe.experiments.review.weighing import Evaluator
from rixe.experiments.table import Table
from rixe.experiments.table.records import played_record
from rixe.scenarios import Scenario, load, shipped
from rixe.sim.interface.catalogue import SYSTEMS

RECORDS = 5


def skirmishes(system: str) -> list[Scenario]:
    scenarios = [load(name) for name, path in shipped.encounters().items() if path.parent.name == system]
    return [scenario for scenario in scenarios if scenario.spec.mode == "skirmish"]


def four_against_five(scenario: Scenario) -> Scenario:
    """Its players and their first enemies, repeated or cut to that number, face to face."""
    document, sides = scenario.document(brief=True), []
    for index, count in ((scenario.players, 4), (scenario.enemy_sides(scenario.players)[0], 5)):
        tables = (one for one in document["side"][index]["fighter"] if not one.get("captive"))
        kept = ({key: value for key, value in one.items() if key not in ("id", "at", "arrives")} for one in tables)
        fighters = [one | {"name": f"{index}.{number}"} for number, one in zip(range(count), cycle(kept))]
        sides.append({"name": f"side {index}", "agent": "regular", "fighter": fighters})
    return load({"system": scenario.system, "rules": document["rules"], "distance": 10, "side": sides})


def entries_by_round(scenario: Scenario, seed: int, reactions: str) -> list[int]:
    """Each entry is the one that Enter makes."""
    table, counts = Table(scenario, seed, reactions=reactions), Counter[int]()
    while not table.over:
        counts[table.round] += 1
        table.play(turns[0]) if (turns := table.turns()) else table.answer(table.suggest())
    return list(counts.values())


def read_levels(scenario: Scenario, agents: dict[str, str], seed: int) -> dict[str, Level]:
    records = [played_record(scenario.with_agents(agents), seed, number) for number in range(RECORDS)]
    return levels_of([replayed(one, "record").steps for one in records], Evaluator(seed, 1000, 1, lambda count: None))


def level_errors(system: str, groups: int) -> list[tuple[float, bool]]:
    """The shipped skirmishes take turns. Each side that has a mind gets a level of its own, at random."""
    scenarios, rng, found = skirmishes(system), random.Random(system), []
    for seed in range(groups):
        scenario = scenarios[seed % len(scenarios)]
        levels = {
            scenario.sides[one.side].name: rng.randint(0, 100)
            for one in scenario.fighters
            if one.spec.mind != "mindless"
        }
        read = read_levels(scenario, {side: f"level:{level}" for side, level in levels.items()}, seed)
        for side, level in levels.items():
            found.append((abs(read[side].level.mean - level), read[side].level.low <= level <= read[side].level.high))
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("entries", "levels"))
    parser.add_argument("-n", type=int, default=24, help="fights, or groups of five, for each system")
    given = parser.parse_args()
    for system in SYSTEMS:
        if given.part == "levels":
            errors = level_errors(system, given.n)
            near, covered = sum(error <= 20 for error, _ in errors), sum(inside for _, inside in errors)
            print(f"{system}: {len(errors)} sides, {near} within 20 levels, {covered} inside the interval", flush=True)
            continue
        for reactions in ("main", "none"):
            fights = zip(range(given.n), cycle(map(four_against_five, skirmishes(system))))
            counts = [count for seed, scenario in fights for count in entries_by_round(scenario, seed, reactions)]
            over = sum(count > 12 for count in counts)
            mean = sum(counts) / len(counts)
            print(
                f"{system}, {reactions}: mean {mean:.1f}, most {max(counts)}, {over} of {len(counts)} over 12",
                flush=True,
            )
