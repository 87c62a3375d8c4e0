"""No output replaces an input, and `--overwrite` replaces only an earlier result, whole or not at all."""

import errno
import io
import itertools
import json
import shutil
from pathlib import Path

import pytest

from rixe.experiments import simulate
from rixe.scenarios import InputError, load
from rixe.scenarios.files.writing import to_toml
from support.commands import refusal, rixe
from support.files import fight, write
from support.policies import random_policy

pytestmark = pytest.mark.xdist_group("systmj")

RUN = ("run", "x.toml", "-n", 5)
INPUTS = ["x.toml", "outer.toml", "inner.toml", "mine.toml", "used.toml"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    foes = [{"name": "Foe", "like": "outer.toml#Boss"}]
    write(tmp_path, "x.toml", to_toml(fight(b=foes, system="systmj", side_b={"agent": "mine.toml"})))
    write(tmp_path, "outer.toml", '[[fighter]]\nname = "Boss"\nlike = "inner.toml#Orc"\n')
    write(tmp_path, "inner.toml", '[[fighter]]\nname = "Orc"\nmax_hp = 3\n')
    write(tmp_path, "mine.toml", '[[rule]]\nuse = "used.toml"\n')
    for name in ("used.toml", "other.toml"):
        write(tmp_path, name, '[[rule]]\nthen = "target weakest"\n')
    write(tmp_path, "camp/fighters.csv", "name,max_hp\nInes,9\n")


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def harmless_refusal(*arguments):
    before, message = contents(), refusal(*arguments, "--overwrite")
    assert contents() == before
    return message


@pytest.mark.parametrize("name", INPUTS)
@pytest.mark.parametrize("command", [("tactics",), ("replay", "--round", 1), ("train",), ("balance",)], ids=str)
def test_out_replaces_no_input(command, name):
    arguments = (*command, "x.toml", "--out", name)
    if (command[0], name) == ("balance", "x.toml"):
        assert rixe(*arguments, "--overwrite", "--vary", "sides.b.Foe.count=2..3", "-n", 40).status == 0
        assert len(load("x.toml").fighters) > 2
    else:
        assert "is an input" in harmless_refusal(*arguments)


@pytest.mark.parametrize(
    "flags",
    [
        "tactics --like other.toml",
        "tactics --search other.toml",
        "tactics --agent a=other.toml",
        "balance --vary agent.b=basic,other.toml",
        "balance --set sides.a.agent=other.toml",
        "train --opponent other.toml",
        "train --teacher other.toml",
    ],
)
def test_out_replaces_no_file_that_a_flag_names(flags):
    assert "is an input" in harmless_refusal(*flags.split(), "x.toml", "--out", "other.toml")


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize(
    "command", ["run", "stress", "balance", "tactics", "arena", "day x.toml", "sweep --vary distance=1,2"]
)
def test_a_report_replaces_no_input_through_a_link(command, link):
    link(Path("page.html"), "inner.toml")
    assert "is an input" in harmless_refusal(*command.split(), "x.toml", "--report", "page.html")


def test_a_table_replaces_no_roster():
    Path("alias").symlink_to("camp")
    party = ("--party", "camp/fighters.csv")
    assert "is an input" in harmless_refusal(*RUN, *party, "--out", "alias", "--format", "csv")
    sweep = ("sweep", "x.toml", "--out", "alias/fighters.csv", "--vary")
    assert "is an input" in harmless_refusal(*sweep, "distance=1,2", *party)
    assert "is an input" in harmless_refusal(*sweep, "sides.a.roster=outer.toml,camp/fighters.csv")


def test_a_roster_in_the_results_folder_is_kept():
    roster = Path("camp/fighters.csv").read_bytes()
    for _ in range(2):
        assert rixe(*RUN, "--party", "camp/fighters.csv", "--out", "camp", "--overwrite").status == 0
    assert Path("camp/fighters.csv").read_bytes() == roster


def test_a_stored_policy_and_a_stored_run_are_inputs_too():
    policy = write(Path(), "policy.npz", random_policy("systmj"))
    simulate("x.toml", 2, agents={"a": policy}, out="out")
    (stored,) = Path("out").glob("policy-*")
    with pytest.raises(InputError, match="is an input"):
        simulate("x.toml", 2, agents={"a": stored}, out="out", overwrite=True)
    assert "is an input" in harmless_refusal("run", "out", "--out", "out")


def test_a_game_is_not_saved_over_its_scenario(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("save x.toml\nquit\n"))
    before = contents()
    assert "is an input" in rixe("play", "x.toml", "--seed", 1, "--overwrite").err
    assert contents() == before


def test_two_outputs_do_not_share_a_file():
    assert "two outputs" in harmless_refusal("tactics", "x.toml", "--out", "a.md", "--out", "camp/../a.md")


@pytest.mark.parametrize("command", [RUN, ("sweep", "x.toml", "-n", 5, "--vary", "distance=1,2")], ids=["run", "sweep"])
def test_overwrite_removes_what_the_manifest_lists_and_nothing_else(command):
    assert rixe(*RUN, "--out", "out").status == 0
    manifest = json.loads(Path("out/manifest.json").read_bytes())
    manifest["files"].append("../other.toml")
    write(Path("out"), "manifest.json", json.dumps(manifest))
    mine = [write(Path("out"), name, "mine") for name in ("armies.csv", "policy-0123456789ab.npz")]
    assert rixe(*command, "--out", "out", "--overwrite", "--format", "csv").status == 0
    assert [path.read_text() for path in mine] == ["mine"] * 2 and Path("other.toml").exists()
    assert list(Path("out").glob("*.parquet")) == []


def test_a_file_that_no_manifest_lists_is_not_replaced():
    assert "fighters.csv is no part" in harmless_refusal(*RUN, "--out", "camp", "--format", "csv")
    write(Path("camp"), "manifest.json", '{"id": "my-module", "files": ["fighters.csv"]}')
    assert "manifest.json is no part" in harmless_refusal(*RUN, "--out", "camp")


@pytest.mark.parametrize(("fault", "status"), [(OSError(errno.EIO, "I/O error"), 1), (KeyboardInterrupt(), 130)])
@pytest.mark.parametrize("step", range(6))
def test_a_replacement_that_fails_at_any_step_leaves_the_earlier_result(monkeypatch, step, fault, status):
    rixe(*RUN, "--out", "out", "--seed", 1)
    before, replace, steps = contents(), Path.replace, itertools.count()

    def failing(source, target):
        if next(steps) == step:
            raise fault
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    assert rixe(*RUN, "--out", "out", "--seed", 2, "--overwrite").status == status
    assert contents() == before


def test_new_does_not_replace_the_shipped_file_that_it_copies(monkeypatch):
    shutil.copy(load("troll-ford").files[0], "shipped.toml")
    monkeypatch.setattr("rixe.scenarios.shipped.encounters", lambda: {"troll-ford": Path("shipped.toml")})
    assert "is an input" in harmless_refusal("new", "troll-ford", "shipped.toml", "--tactics", "veteran")
