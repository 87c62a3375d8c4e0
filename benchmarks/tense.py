"""`balance --difficulty tense` on every shipped skirmish, or on those named, with each answer checked on other dice.

The check reads the rows of `simulate`, and shares no arithmetic with `balance`.
"""

import sys
import time

import polars as pl

from rixe.experiments import balance, simulate
from rixe.scenarios import load, shipped

SEED, CHECK_SEED, CHECK_FIGHTS = 1, 2, 4000


def checked(name: str, values: dict) -> tuple[float, float, float]:
    """The players' share of hit points lost, risk of a death, and wins."""
    scenario = load(name, values)
    result, players = simulate(scenario, CHECK_FIGHTS, CHECK_SEED, jobs=1), scenario.sides[scenario.players].name
    start = {one.id: one.spec.hp or one.spec.full_hp for one in scenario.fighters if one.side == scenario.players}
    full = pl.col("fighter_id").cast(pl.String).replace_strict(start)
    on_foot = pl.col("status").cast(pl.String).is_in(["standing", "fled"]) & ~pl.col("dying")
    left = pl.when(on_foot).then(pl.col("hp").clip(0, full)).otherwise(0)
    kept = result.fighters.filter(pl.col("side") == players).select(left.sum()).item()
    side = result.summary.sides[players]
    return 1 - kept / (CHECK_FIGHTS * sum(start.values())), side.any_dead.mean, side.win.mean


def main(names: list[str]) -> None:
    counts = {"met": 0, "refused": 0, "WRONG": 0}
    for name in names or [name for name in shipped.encounters() if load(name).spec.mode == "skirmish"]:
        simulate(name, 1, SEED)  # compile
        started = time.process_time()
        best = balance(name, "tense", seed=SEED, jobs=1).best
        seconds = time.process_time() - started
        cost, death, win = checked(name, dict(best.values))
        outcome = "refused" if not best.met else "met" if cost >= 0.33 and death < 0.1 and win >= 0.6 else "WRONG"
        counts[outcome] += 1
        figures = f"cost {cost:4.0%}  death {death:6.1%}  win {win:4.0%}  {seconds:4.1f} s"
        print(f"{name:24} {outcome:8} {figures}  {best.text}", flush=True)
    print(counts)


if __name__ == "__main__":
    main(sys.argv[1:])
