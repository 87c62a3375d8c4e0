"""Each system's pages are true to its code."""

import importlib
import re

from support import ROOT
from support.modes import every_system


def _rows(system):
    page = (ROOT / "docs" / "systems" / f"{system}.md").read_text(encoding="utf-8")
    section = page.split("## The book, rule by rule")[1].split("\n## ")[0]
    rows = [
        [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        for line in section.splitlines()
        if line.startswith("|")
    ]
    return [row for row in rows if row[2] != "Code" and set(row[2]) - set("-: ")]


@every_system
def test_each_played_rule_names_code_and_tests_that_exist(system):
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    tests = {name for text in sources for name in re.findall(r"^def (test_\w+)", text, re.MULTILINE)}
    rows = _rows(system)
    assert len(rows) > 10
    for _, rule, code, tested in rows:
        if code == "narrator":
            assert tested, f"{rule}: give the reason"
            continue
        functions, checks = re.findall(r"`([\w.]+)`", code), re.findall(r"`(\w+)`", tested)
        assert functions, rule
        assert checks, rule
        assert set(checks) <= tests, rule
        for module, name in (function.rsplit(".", 1) for function in functions):
            own = (ROOT / "sim" / system).joinpath(*module.split(".")).with_suffix(".py").exists()
            assert hasattr(
                importlib.import_module(f"rixe.sim.{system}.{module}" if own else f"rixe.sim.{module}"), name
            )
