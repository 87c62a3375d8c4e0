"""The README and the docs run as they are written. Each page starts in an empty folder, and runs from the top down.

A `console` block's `rixe` lines are run with few fights. A `python` block is run. A `toml` block that starts with
`# NAME.toml` is saved under that name, and one that has a `system` and a side is loaded.
"""

import io
import re
import shlex
import tomllib
from pathlib import Path

import pytest

from rixe.experiments.analyses.cards import local_search
from rixe.experiments.cli import rixe as commands
from rixe.scenarios import load
from support import ROOT
from support.commands import rixe

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())

_SMALLER = {"tactics": ["--effort", "0.01"], "train": ["--steps", "2000"]}
_SHORT_CARD_SEARCH = {"_STAGES": ((20, 8), (40, 4), (80, 2)), "_PROOF": 200, "_FINAL_PROOF": 400}
# Words of a snippet, each with the optional package that it calls for.
_EXTRAS = {
    "pettingzoo": "pettingzoo",
    "CombatAECEnv": "pettingzoo",
    "torch": "torch",
    "train": "torch",
    "sb3_contrib": "sb3_contrib",
    "scheduler": "distributed",
}


def _arguments(line):
    words = shlex.split(line, comments=True)[1:]
    flags = (
        {flag for option in commands.commands[words[0]].params for flag in option.opts}
        if words[0] in commands.commands
        else ()
    )
    few = ["-n", "2" if "search" in line else "40"] if "-n" in flags else []
    return [*words, *few, *_SMALLER.get(words[0], ())]


def _run(line):
    arguments = _arguments(line)
    if arguments[0] == "train":
        pytest.importorskip("torch")
    if "--scheduler" in arguments:
        pytest.importorskip("distributed")
    outcome = rixe(*arguments)
    assert outcome.status == 0, f"{line}: {outcome.err}"


@each_page
@pytest.mark.xdist_group("docs")
def test_every_command_and_snippet_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("\n\nquit\n"))
    for name, fights in _SHORT_CARD_SEARCH.items():
        monkeypatch.setattr(local_search, name, fights)
    names = {}
    for language, block in re.findall(
        r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    ):
        lines = [line.removeprefix("$ ") for line in block.replace("\\\n", " ").splitlines()]
        if language == "console":
            for line in (line for line in lines if line.startswith("rixe ")):
                _run(line)
        elif language == "python":
            for word in _EXTRAS.keys() & set(re.findall(r"\w+", block)):
                pytest.importorskip(_EXTRAS[word])
            exec(block, names)
        elif language == "toml":
            data = tomllib.loads(block)
            if named := re.fullmatch(r"# ([\w-]+\.toml)", lines[0]):
                Path(named[1]).write_text(block, encoding="utf-8")
            if "system" in data and len(data.get("side", ())) > 1:
                assert load(data).warnings == ()
        else:
            assert language in ("text", "sh", "csv", "json"), "a block that is not run must say what it is"


@each_page
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?://)([^)#]*)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.xdist_group("docs")
def test_the_readmes_verdict_is_the_real_one():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    line, shown = re.search(r"\$ rixe (.*)\n```\n\n```text\n([^`]*)", readme).groups()
    assert set(shown.splitlines()) <= set(rixe(*line.split()).out.splitlines())


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []


def test_the_french_guide_has_every_command_and_flag_of_the_english_one():
    english, french = (
        set(re.findall(r"rixe [a-z]+(?= )|--[a-z-]+", " ".join(re.findall(r"(?m)^\$ .*", text))))
        for text in ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("guide.md", "demarrage.md"))
    )
    assert english <= french
