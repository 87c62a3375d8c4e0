"""The compile cache is never stale, and whatever befalls it costs only time."""

import ast
import inspect
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rixe.agents.runtime.kernel import sources
from rixe.sim.core.rule import RULES
from rixe.sim.interface import catalogue
from rixe.sim.jit import cache
from support import ROOT
from support.tiny_rules import answer, write_old, write_rules


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        pytest.skip("nothing is compiled")
    monkeypatch.setenv("RIXE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def rules(tmp_path):
    return write_rules(tmp_path)


@pytest.fixture
def compiled(caplog):
    caplog.set_level("INFO", "rixe")

    def since_last_asked():
        logged = caplog.text
        caplog.clear()
        return "Compiling the tiny engine" in logged

    return since_last_asked


def in_another_process(rules):
    script = "import logging, sys, pathlib, support.tiny_rules as tiny; logging.basicConfig(level='INFO')\n"
    script += "print(tiny.answer(pathlib.Path(sys.argv[1])))"
    command = [sys.executable, "-c", script, rules]
    return subprocess.Popen(command, cwd=ROOT / "tests", stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_processes_may_compile_at_once_and_the_next_finds_the_cache_warm(rules, home):
    assert [process.communicate()[0] for process in [in_another_process(rules) for _ in range(2)]] == ["42\n"] * 2
    assert len(list(home.glob("*.kernel"))) == 1
    assert in_another_process(rules).communicate() == ("42\n", "")


def test_editing_a_table_that_a_rule_reads_compiles_again_though_its_size_and_date_are_the_same(rules, compiled):
    assert (answer(rules), compiled()) == (42, True)
    write_old(rules / "tables.py", "BONUS = 2\n")
    assert (answer(rules), compiled()) == (43, True)
    write_old(rules / "tables.py", "BONUS = 1\n")
    assert (answer(rules), compiled()) == (42, False)


def test_rules_edited_under_a_running_process_are_not_stored(rules, home):
    os.utime(rules / "tables.py")
    assert answer(rules) == 42
    assert not list(home.glob("*.kernel"))


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-100], lambda b: b[:500] + bytes(64) + b[564:]])
def test_a_damaged_kernel_is_compiled_and_stored_again(rules, home, compiled, damage):
    answer(rules)
    compiled()
    (kernel,) = home.glob("*.kernel")
    kernel.write_bytes(damage(kernel.read_bytes()))
    assert (answer(rules), compiled()) == (42, True)
    assert (answer(rules), compiled()) == (42, False)


def test_a_cache_that_cannot_be_written_says_so_and_costs_only_time(rules, home, caplog):
    home.write_text("a file is in the way, even for root")
    assert answer(rules) == 42
    assert "Set RIXE_CACHE" in caplog.text


def test_old_versions_of_a_kernel_are_dropped(home):
    for version in range(10):
        cache.write("tiny", f"v{version}", b"code")
        os.utime(home / f"tiny.v{version}.kernel", (version, version))
    assert [cache.read("tiny", f"v{version}") for version in range(10)] == [None] * 4 + [b"code"] * 6


def test_imports_are_followed_through_packages_and_brackets(tmp_path):
    files = {
        "main.py": "from . import (\n    one as uno,\n)\nfrom .pack import NUMBER\nfrom .other import two\n",
        "one.py": "",
        "pack/__init__.py": "from ..deep import NUMBER\n",
        "deep.py": "",
        "other/two.py": "",
    }
    for name, text in (files | {"unused.py": "", "other/__init__.py": ""}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cache.imported_by([tmp_path / "main.py"]) == {tmp_path / name for name in files}


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_a_kernel_is_named_after_every_file_of_its_rules(system):
    hashed = set(sources(system))
    files = {Path(inspect.unwrap(rule).__code__.co_filename) for rule in RULES if rule.__module__.startswith("rixe.")}
    assert {path for path in files if path.parent.name == system} <= hashed
    for path in hashed & files:
        text = path.read_text(encoding="utf-8")
        assert not any(word in text for word in ("read_text(", "read_bytes(", "os.environ")), (
            f"{path} reads unhashed data"
        )
        for node in ast.parse(text).body:
            if isinstance(node, ast.ImportFrom) and node.level and node.module:
                module = path.parents[node.level - 1].joinpath(*node.module.split(".")).with_suffix(".py")
                assert not module.exists() or module in hashed or module.name == "catalogue.py"
            elif isinstance(node, ast.Import | ast.ImportFrom):
                assert "rixe" not in ast.unparse(node), f"{path}: only relative imports are followed"
