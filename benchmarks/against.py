"""This rixe against another install, in alternating turns: python benchmarks/against.py OTHER/bin/python"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent
SYSTEMS = ("rpg2", "fluid", "degenesis", "deusex", "systmj")
TURNS = 7
FIGHTS = 4096


def _serve() -> None:
    """Answer each line with a rate by processor time. It uses only what every release has."""
    from rixe.experiments import simulate, stress
    from rixe.scenarios import load

    for request in sys.stdin:
        work, system, agent = request.split()
        scenario = load(HERE / f"{system}-line.toml")
        scenario = scenario.with_agents({side.name: agent for side in scenario.sides})
        started, done = time.process_time(), 1
        if work == "stress":
            stress(scenario, seed=1)
        else:
            done = simulate(scenario, FIGHTS, seed=1, jobs=1).fighters["attacks"].sum()
        print(done / (time.process_time() - started), flush=True)


def _rate(worker: subprocess.Popen[str], request: str) -> float:
    print(request, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def _compare(other: str) -> None:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([sys.executable, __file__], **pipes) as ours,
        subprocess.Popen([other, __file__], **pipes) as theirs,
    ):
        for agent in ("veteran", "basic"):
            ratios = []
            for system in SYSTEMS:
                request = f"attacks {system} {agent}"
                turns = [_rate(ours, request) / _rate(theirs, request) for _ in range(1 + TURNS)]
                ratios.append(statistics.median(turns[1:]))
                print(f"{system}, {agent}: {ratios[-1]:.2f} times its attacks a second", flush=True)
            print(f"{agent}, geometric mean: {statistics.geometric_mean(ratios):.2f}", flush=True)
        request = "stress fluid veteran"
        print(f"stress on Fluid's fight: {_rate(theirs, request) / _rate(ours, request):.2f} times its time")


if __name__ == "__main__":
    _compare(sys.argv[1]) if sys.argv[1:] else _serve()
