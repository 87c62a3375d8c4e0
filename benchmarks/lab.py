"""CPU seconds of `balance` and `stress` on a 4 against 4, and what a sweep costs beside its fights."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

from rixe.agents import bout
from rixe.experiments import balance, stress, sweep
from rixe.scenarios import load

LINE = Path(__file__).with_name("fluid-line.toml")
SWEPT = "forest-road"  # it draws on the bestiary and `veteran` plays, so a cell costs as much to load as a user's


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def _sweep_share(cells: int) -> tuple[float, float]:
    """The share of a sweep's CPU time spent in the engine, and the milliseconds that a cell takes outside it."""
    in_engine, kernel_for = 0.0, bout.kernel_for

    def timed_kernel(system: str, mode: str) -> Callable[..., int]:
        kernel = kernel_for(system, mode)

        def timed(*records: object) -> int:
            nonlocal in_engine
            started = time.thread_time()
            result = kernel(*records)
            in_engine += time.thread_time() - started
            return result

        return timed

    with mock.patch.object(bout, "kernel_for", timed_kernel):
        started = time.process_time()
        sweep(SWEPT, {"distance": [10 + 20 * cell / cells for cell in range(cells)]}, seed=1, jobs=1)
        total = time.process_time() - started
    return in_engine / total, 1000 * (total - in_engine) / cells


def measure(cells: int = 1000) -> dict[str, float]:
    """Every command plays its default number of fights."""
    line = load(LINE)
    bout.Bout(line)  # compile
    vary = {"sides.b.B.count": "1..8", "sides.b.B.stats.AGI": "1..10"}
    share, overhead = _sweep_share(cells)
    return {
        "balance_cpu_seconds": _seconds(lambda: balance(line, "win=0.8", vary, seed=1, jobs=1)),
        "balance_proposals_cpu_seconds": _seconds(lambda: balance(line, "fair", seed=1, jobs=1)),
        "stress_cpu_seconds": _seconds(lambda: stress(line, seed=1, jobs=1)),
        "sweep_share_of_engine_speed": share,
        "sweep_overhead_ms_a_cell": overhead,
    }


if __name__ == "__main__":
    for name, value in measure(*map(int, sys.argv[1:])).items():
        print(f"{name}: {value:,.2f}")
