"""Imports run one way, and only a system's own folder names it."""

import ast
import importlib
import re

import pytest

from rixe.sim.interface.catalogue import SYSTEMS
from rixe.sim.jit.cache import imported_by
from support import ROOT

LAYERS = ("sim", "scenarios", "agents", "sim/envs", "experiments")
SOURCES = sorted(
    path.relative_to(ROOT) for layer in LAYERS if "/" not in layer for path in (ROOT / layer).rglob("*.py")
)


def layer_of(parts):
    return LAYERS.index("sim/envs" if tuple(parts[:2]) == ("sim", "envs") else parts[0])


def imports_of(path):
    """Each of the project's modules or names that a file imports, as its parts."""
    for node in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            assert not any(alias.name.startswith("rixe") for alias in node.names), f"{path}: import it relatively"
        elif isinstance(node, ast.ImportFrom):
            assert node.level or not node.module.startswith("rixe"), f"{path}: import it relatively"
            base = [*path.parts[: -node.level], *(node.module.split(".") if node.module else ())]
            yield from ((*base, alias.name) for alias in node.names if node.level)


def test_imports_run_one_way():
    upward = [
        (str(path), parts) for path in SOURCES for parts in imports_of(path) if layer_of(parts) > layer_of(path.parts)
    ]
    assert upward == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_code_outside_a_systems_folder_imports_it_or_branches_on_it(system):
    outside = [
        path
        for path in SOURCES
        if path.parts[:2] != ("sim", system) and path.as_posix() != "sim/interface/catalogue.py"
    ]
    assert [str(path) for path in outside if any(parts[:2] == ("sim", system) for parts in imports_of(path))] == []
    assert [str(path) for path in outside if re.search(f'"{system}"', (ROOT / path).read_text(encoding="utf-8"))] == []


def test_only_set_active_puts_a_fighter_on_or_off_the_field():
    """Any other write would leave the lists of foes stale. `observation.py` writes a row's field of the same name."""
    writers = [
        path.as_posix()
        for path in SOURCES
        for node in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr == "active" and isinstance(node.ctx, ast.Store)
    ]
    assert writers == ["sim/interface/observation.py", "sim/mechanics/casualties.py"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_systems_rules_reach_no_agents_code_at_any_remove(system):
    rules = list((ROOT / "sim" / system / "rules").glob("*.py"))
    reached = imported_by(rules)
    assert len(reached) > len(rules) > 5
    assert [path.name for path in reached if "ai" in path.relative_to(ROOT).with_suffix("").parts] == []


def test_every_event_is_emitted_with_its_fields_in_order():
    """Compiled code takes them by position, and could not tell."""
    checked = 0
    for path in (path for path in SOURCES if path.parts[0] == "sim"):
        for call in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "emit":
                names = vars(importlib.import_module(".".join(("rixe", *path.with_suffix("").parts))))
                given = [keyword.arg for keyword in call.keywords]
                assert len(call.args) <= 4, f"{path}:{call.lineno}"
                for enum, member in re.findall(r"\b(\w*Event|Common)\.(\w+)", ast.unparse(call.args[1])):
                    assert given == list(names[enum][member].declaration.wordings)[: len(given)], (
                        f"{path}:{call.lineno}"
                    )
                    checked += 1
    assert checked > 200
