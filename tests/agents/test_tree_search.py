"""examples/tree_search.py."""

import random
import runpy

import pytest

from rixe.agents import Match
from rixe.scenarios import load
from rixe.sim.interface import catalogue
from support import ROOT
from support.modes import mirror_document

pytestmark = pytest.mark.xdist_group("systmj")

EXAMPLE = runpy.run_path(str(ROOT / "examples" / "tree_search.py"))


def duel():
    document = mirror_document(load(catalogue.system("systmj").example))
    for side in document["side"]:
        side["fighter"] = side["fighter"][:1]
    return load(document | {"distance": 0})


class Peeking(Match):
    def clone(self, seed=None):
        return super().clone()


def test_the_search_cannot_see_the_coming_dice():
    """Matches that differ only in their coming dice get the same tree, unless clones keep those dice."""

    def trees(kind):
        return [EXAMPLE["search"](kind(duel(), seed), 12, random.Random(0)) for seed in range(4)]

    honest, peeking = trees(Match), trees(Peeking)
    assert honest == honest[:1] * 4
    assert peeking != peeking[:1] * 4


def test_the_example_plays_a_fight_to_its_end(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["tree_search.py", catalogue.system("systmj").example, "--playouts", "2"])
    EXAMPLE["main"]()
    assert capsys.readouterr().out.splitlines()[-1].startswith(("Victory", "A draw"))
