"""The command line as a user meets it: compiling, answering, and streaming to disk. It needs Linux or macOS."""

import os
import subprocess
import sys
import tempfile
import time

from speed import HERE

from rixe.sim.interface.catalogue import SYSTEMS


def _run(*arguments: object, **environment: str) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    command = [sys.executable, "-m", "rixe.experiments.cli", *map(str, arguments)]
    started = time.perf_counter()
    with subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure() -> dict[str, float]:
    figures, line = {}, HERE / "rpg2-line.toml"
    with tempfile.TemporaryDirectory() as scratch:
        for system in SYSTEMS:
            figures[f"{system}: first compile, seconds"] = _run(
                "run", HERE / f"{system}-line.toml", "-n", 1, RIXE_CACHE=scratch
            )[0]
        figures["10,000 fights from a warm cache, seconds"] = _run(
            "run", "bridge-ambush", "-n", 10_000, RIXE_CACHE=scratch
        )[0]
        for fights in (1_000_000, 10_000_000):
            seconds, memory = _run("run", line, "-n", fights, "--out", f"{scratch}/{fights}", RIXE_CACHE=scratch)
            figures |= {f"{fights:,} fights to disk, seconds": seconds, f"{fights:,} fights to disk, peak MB": memory}
        crowd = ("--set", "sides.a.A.count=40", "--set", "sides.b.B.count=40")
        for name, arguments in (
            ("a million fights' events", ("bridge-ambush", "-n", 1_000_000, "--events")),
            ("the decisions of 80 fighters", (line, *crowd, "-n", 256, "--decisions")),
        ):
            memory = _run("run", *arguments, "--out", f"{scratch}/{arguments[-1][2:]}", RIXE_CACHE=scratch)[1]
            figures[f"{name}, peak MB"] = memory
    return figures
