"""Ctrl-C, a kill, a full disk and a closed pipe, each in a real process."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from support.commands import refusal, rixe

pytestmark = [pytest.mark.xdist_group("rpg2"), pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")]

PATIENCE = 120  # seconds: only a guard against a hang, since the work that is interrupted would take days
ENDLESS = ("run", "bridge-ambush", "-n", "1e11", "--jobs", "1")
# It says when its first call into the engine is under way.
ANNOUNCING = """
from rixe.agents.runtime.simulator import Simulator
batch = Simulator.batch
def announced(*arguments):
    Simulator.batch = batch
    print("playing", file=sys.stderr, flush=True)
    return batch(*arguments)
Simulator.batch = announced
"""


@contextmanager
def started(*arguments, prelude="", stdout=subprocess.PIPE, **environment):
    script = "import signal, sys\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
    script += f"{prelude}\nfrom rixe.experiments.cli import main\nsys.exit(main())"
    command = [sys.executable, "-c", script, *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=stdout, stderr=subprocess.PIPE, text=True, env=os.environ | environment
    ) as run:
        try:
            yield run
        finally:
            run.kill()


def stopped(run, cue, sign):
    assert any(line.startswith(cue) for line in run.stderr)
    time.sleep(0.3)
    run.send_signal(sign)
    out, err = run.communicate(timeout=PATIENCE)
    return run.returncode, out, err.strip()


def visible(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.startswith(".")}


@pytest.fixture
def earlier(tmp_path):
    assert rixe("run", "bridge-ambush", "-n", 5, "--out", tmp_path).status == 0
    return visible(tmp_path)


@pytest.mark.parametrize("agent", ["veteran", "search:10000000"])
def test_ctrl_c_harms_no_earlier_result_and_leaves_nothing(tmp_path, earlier, agent):
    with started(*ENDLESS, "--agent", f"party={agent}", "--out", tmp_path, "--overwrite", prelude=ANNOUNCING) as run:
        assert stopped(run, "playing", signal.SIGINT) == (130, "", "Interrupted.")
    assert visible(tmp_path) == earlier and len(list(tmp_path.iterdir())) == len(earlier)


def test_ctrl_c_while_compiling_stores_nothing(tmp_path):
    with started("warm", "rpg2", RIXE_CACHE=str(tmp_path), NUMBA_DISABLE_JIT="0") as run:
        assert stopped(run, "Compiling", signal.SIGINT) == (130, "", "Interrupted.")
    assert [path for path in tmp_path.iterdir() if path.suffix != ".lock"] == []


def test_a_kill_harms_no_earlier_result(tmp_path, earlier):
    with started(*ENDLESS, "--out", tmp_path, "--overwrite", prelude=ANNOUNCING) as run:
        assert stopped(run, "playing", signal.SIGKILL)[0] == -signal.SIGKILL
    assert visible(tmp_path) == earlier


@pytest.mark.parametrize(("file_format", "room"), [("parquet", 1000), ("csv", 50_000)])
def test_a_full_disk_harms_no_earlier_result(tmp_path, earlier, file_format, room):
    full = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    flags = ("--out", tmp_path, "--overwrite", "--format", file_format)
    with started("run", "bridge-ambush", "-n", 300, *flags, prelude=full, PYTHONDONTWRITEBYTECODE="1") as run:
        out, err = run.communicate(timeout=PATIENCE)
    assert (run.returncode, out, err.count("\n")) == (1, "", 1), err
    assert "Nothing was saved" in err
    assert visible(tmp_path) == earlier and len(list(tmp_path.iterdir())) == len(earlier)


@pytest.mark.parametrize("file_format", ["parquet", "csv"])
def test_a_disk_that_fills_at_any_byte_is_reported_as_such(tmp_path, file_format):
    script = f"""
import errno, resource, sys
from pathlib import Path
import polars as pl
from rixe.experiments.storage.atomic_write import save_table
rows, path = pl.LazyFrame(dict(a=range(3000), b=list(map(str, range(3000))))), Path(sys.argv[1])
save_table(rows, path, "{file_format}", 100)
size = path.stat().st_size
for room in (*range(0, size, size // 40), size - 1):
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    try:
        save_table(rows, path, "{file_format}", 100)
    except OSError as error:
        assert error.errno == errno.EFBIG, error
    else:
        sys.exit(f"nothing was said with room for {{room}} bytes")
"""
    run = subprocess.run([sys.executable, "-B", "-c", script, tmp_path / "table"], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")


# Like some libraries, it turns an interruption into an error of its own.
INTERRUPTING = """
class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError("initialization failed") from None
sys.meta_path.insert(0, Finder())
"""


@pytest.mark.parametrize("module", ["numpy", "click", "polars"])
def test_ctrl_c_during_imports_gives_one_line(tmp_path, module):
    with started(*ENDLESS, "--out", tmp_path / "out", prelude=INTERRUPTING.format(module=module)) as run:
        assert (*run.communicate(timeout=PATIENCE), run.returncode) == ("", "Interrupted.\n", 130)
    assert list(tmp_path.iterdir()) == []


def test_a_running_command_holds_its_folder_until_it_is_killed(tmp_path):
    second = ("run", "bridge-ambush", "-n", 5, "--out", tmp_path)
    with started(*ENDLESS, "--out", tmp_path, prelude=ANNOUNCING) as run:
        assert any(line.startswith("playing") for line in run.stderr)
        assert "another rixe command is writing" in refusal(*second, "--overwrite")
    assert rixe(*second).status == 0


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with started("rules", "rpg2", stdout=writing) as run:
        os.close(writing)
        assert (run.communicate(timeout=PATIENCE)[1], run.returncode) == ("", 1)
