"""No import goes round in a circle, and only the command line prints."""

import ast
from graphlib import TopologicalSorter

from support import ROOT

# Each imports only earlier ones.
PACKAGES = ("statistics", "storage", "running", "analyses", "table", "review", "reports", "app", "cli")
TREES = {
    path.relative_to(ROOT): ast.parse(path.read_text(encoding="utf-8"))
    for folder in ("sim", "scenarios", "agents", "experiments")
    for path in (ROOT / folder).rglob("*.py")
}


def imported_by(path):
    """The files that one imports, even inside a function or only for type checking."""
    for node in ast.walk(TREES[path]):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for alias in node.names:
                stems = (base / alias.name, base / alias.name / "__init__", base, base / "__init__")
                yield next(file for stem in stems if (file := stem.with_suffix(".py")) in TREES)


IMPORTS = {path: set(imported_by(path)) for path in TREES if path.parts[0] == "experiments"}


def test_no_module_imports_itself_through_others():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= set(IMPORTS)  # a circle raises CycleError


def test_packages_import_one_way():
    rank = {path: PACKAGES.index(path.parts[1]) for path in IMPORTS if path.parts[1] in PACKAGES}
    assert [(path, other) for path in rank for other in IMPORTS[path] if rank.get(other, 0) > rank[path]] == []


def test_nothing_below_the_command_line_prints():
    """But for the bar that `progress=True` asks for."""
    printers = {"print", "stdout", "stderr", "click", "rich", "tqdm"}
    found = {
        (path.as_posix(), name)
        for path, tree in TREES.items()
        if path.parts[:2] != ("experiments", "cli")
        for node in ast.walk(tree)
        for key in ("id", "attr", "module")
        if (name := str(getattr(node, key, "")).partition(".")[0]) in printers
    }
    assert found == {("experiments/running/progress.py", "tqdm")}
