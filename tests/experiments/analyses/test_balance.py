"""`balance` against exactly known odds."""

import itertools

import pytest

from rixe.experiments import balance
from rixe.experiments.analyses.balance.balancing import conclusion, next_step
from rixe.experiments.analyses.balance.targets import DIFFICULTIES, targets_of
from rixe.experiments.statistics.verdict import difficulty
from rixe.scenarios import load
from rixe.scenarios.files.writing import to_toml
from support.archery import FOE_ATT, FOE_HP, FOES, HERO_ATT, HERO_HP, agrees, match, odds
from support.commands import refusal, rixe

pytestmark = pytest.mark.xdist_group("systmj")


def closest(vary, target, measure="win", **fixed):
    cells = [dict(zip(vary, values, strict=True)) for values in itertools.product(*vary.values())]
    return min(cells, key=lambda cell: abs(getattr(odds(cell, **fixed), measure) - target))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("target", [0.3, 0.65, 0.8])
def test_it_picks_the_value_that_is_truly_closest(target, seed):
    vary = {HERO_ATT: range(-30, 51, 5)}
    found = balance(match(), f"win={target}", vary, seed=seed, jobs=1)
    assert found.best.values == closest(vary, target)
    assert found.best.met
    assert agrees(found.best.reached["win"], odds(found.best.values).win)


def test_fights_go_to_the_contenders_and_the_answer_gets_fresh_dice():
    found = balance(match(), "win=0.8", {HERO_ATT: "-30..50"}, seed=1, jobs=1)
    fights = {tried.values[HERO_ATT]: tried.fights for tried in found.tried}
    assert fights[-30] == 250 < 8000 <= fights[found.best.values[HERO_ATT]]
    assert sum(fights.values()) < 0.2 * 32_000 * len(fights)
    assert found.best.result.seed != found.seed


def test_a_target_between_two_steps():
    vary = {FOES: range(1, 5)}
    found = balance(match(), "win=0.4", vary, 4000, 1, jobs=1)
    assert (found.best.values, found.best.met) == (closest(vary, 0.4), False)
    assert "cannot be met" in conclusion(found)
    assert "between two steps" in next_step(found)[0]


def test_an_impossible_target():
    found = balance(match(), "win=0.99", {HERO_ATT: "0..20:10"}, 4000, 1, jobs=1)
    assert (found.best.values, found.best.met) == ({HERO_ATT: 20}, False)
    assert "Widen the range" in next_step(found)[0]


def test_an_axis_that_goes_down_and_up_again():
    """Past half its range a shot loses 30 (the score itself still hits): the hero's first, then the foe's."""
    ranges = {"sides.party.Hero.weapons.bow.range": 40, "sides.foes.Foe.weapons.bow.range": 60}
    scenario = load(match(), {HERO_ATT: 20, "rules.long_range_malus": 30, **ranges})
    near, middle, far = (odds({HERO_ATT: ours, FOE_ATT: theirs}).win for ours, theirs in ((20, 0), (-9, 0), (-9, -29)))
    assert middle + 0.05 < near < far - 0.05
    for target, distances in ((near, range(5, 21)), (middle, range(21, 31)), (far, range(31, 41))):
        found = balance(scenario, f"win={target:.3f}", {"distance": "5..40"}, 4000, 1, jobs=1)
        assert found.best.values["distance"] in distances


def test_several_axes():
    vary = {HERO_HP: range(1, 7), FOE_ATT: range(-20, 21, 20), FOES: (1, 2)}
    assert balance(match(), "win=0.75", vary, seed=1, jobs=1).best.values == closest(vary, 0.75)


def test_a_grid_too_large_to_play_whole():
    found = balance(match(), "win=0.9", {HERO_ATT: "-30..50", FOE_ATT: "-30..50", FOE_HP: "1..8"}, seed=1, jobs=1)
    assert len(found.tried) < 500
    assert odds(found.best.values).win == pytest.approx(0.9, abs=0.01)


def test_a_length():
    vary = {FOE_HP: range(1, 9)}
    assert balance(match(), "rounds=5.5", vary, seed=1, jobs=1).best.values == closest(vary, 5.5, "rounds")


def test_a_limit_on_deaths_overrules_the_closest_win_chance():
    damage, vary = (1, 1, 6), {HERO_HP: range(2, 16), FOE_ATT: (-20, 0, 20)}
    scenario = load(match(), {"sides.foes.Foe.weapons.bow.damage": list(damage)})
    assert odds(closest(vary, 0.535, damage=damage), damage=damage).death > 0.07
    found = balance(scenario, ["win=0.535", "death<5%"], vary, seed=1, jobs=1)
    exact = odds(found.best.values, damage=damage)
    assert found.best.met
    assert exact.death < 0.05
    assert exact.win == pytest.approx(0.535, abs=0.05)


@pytest.mark.parametrize("seed", range(6))
def test_a_limit_alone_is_met_by_the_smallest_change(seed):
    limit = odds({HERO_ATT: 20}).win - 0.01
    assert balance(match(), f"win>{limit:.3f}", {HERO_ATT: "0..50:5"}, seed=seed, jobs=1).best.values == {HERO_ATT: 20}


def test_with_nothing_to_vary_it_changes_only_the_foes():
    found = balance(match(), "fair", fights=8000, seed=1, jobs=1)
    assert found.best.met
    assert all(path.startswith("sides.foes.") for answer in (found.best, *found.others) for path in answer.values)
    assert balance(match(), f"win={odds().win:.2f}", fights=8000, seed=1, jobs=1).best.values == {}


@pytest.mark.parametrize("name", [name for name in DIFFICULTIES if name != "tense"])
def test_a_difficulty_aims_at_what_the_verdict_calls_so(name):
    assert difficulty(targets_of([name])[0].value, 0).lower() == name


@pytest.fixture
def file(tmp_path):
    (tmp_path / "match.toml").write_text(to_toml(match()), encoding="utf-8")
    return tmp_path / "match.toml"


def test_the_command(file):
    arguments = ("balance", file, "--target", "victoire=80%", "--vary", f"{HERO_HP}=1..6", "-n", 2000, "--seed", 1)
    best = rixe(*arguments, "--json").json["best"]
    assert best["values"] == closest({HERO_HP: range(1, 7)}, 0.8)
    assert best["result"]["sides"]["party"]["win"] == best["reached"]["win"]
    assert rixe(*arguments, "--jobs", 1).out == rixe(*arguments, "--jobs", 3).out


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--target", "win=80"], "0.8 or 80%"),
        (["--target", "wni=0.8"], 'Did you mean "win"'),
        (["--target", "death"], "in quotes"),
        (["--vary", "distance=5..1"], "goes upwards"),
        (["--vary", "distance=1-5"], "1..12"),
        (["--vary", "sides.foes.Fo.count=1..3"], "--vary sides.foes.Fo.count"),
        (["--vary", "agent.foes=basic,vetran"], 'Did you mean "veteran"'),
    ],
)
def test_mistakes(file, flags, words):
    assert words in refusal("balance", file, "-n", 10, *flags)
