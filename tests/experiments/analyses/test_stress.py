"""`stress` names what a verdict hangs on, and nothing else."""

from functools import cache

import polars as pl
import pytest

from rixe.experiments import Estimate, simulate, stress
from rixe.experiments.analyses.stress import racing, stressing
from rixe.experiments.analyses.stress.sensitivity import findings
from rixe.experiments.analyses.stress.stressing import Effect
from rixe.experiments.analyses.stress.variants import STRONGER, Variant, variants_of
from rixe.experiments.running.trials import fresh_seed
from rixe.scenarios import load
from support import DATA
from support.archery import FOE_ATT, FOES, HERO_ATT, HERO_HP, agrees, archer, match, odds
from support.commands import refusal, rixe

pytestmark = pytest.mark.xdist_group("systmj")


def named(scenario):
    found = stress(scenario, 2000, 1, jobs=1)
    subjects = {kind: names for kind, names in found.hangs_on.items() if kind != "play"}
    assert ("No ruling" in found.findings[0]) == (not subjects)
    assert all(name in " ".join(found.findings) for names in subjects.values() for name in names)
    return subjects


@cache
def plain_match():
    return stress(match(), 8000, 1, jobs=1)


def test_effects_are_the_exact_ones():
    effects = {effect.text: effect for effect in plain_match().effects}
    exact = {
        "one more Foe 1": odds({FOES: 2}),
        "party at 50% of their hit points": odds({HERO_HP: 3}, hp=1),
        "Hero AGI 50 → 55": odds({HERO_ATT: 2}),
        "Foe 1 AGI 50 → 45": odds({FOE_ATT: -2}),
        "Hero INT 50 → 55": odds(),
    }
    for text, after in exact.items():
        assert agrees(effects[text].win_change, after.win - odds().win), text
    assert effects["Hero INT 50 → 55"].win_change.mean == 0
    order = list(effects)
    assert order.index("one more Foe 1") < order.index("Hero AGI 50 → 55") < order.index("Hero INT 50 → 55")
    assert {effect.kind for effect in effects.values()} == {"play", "start", "fighter", "stat", "ruling", "manoeuvre"}


def test_a_plain_match_hangs_on_nothing():
    assert set(plain_match().hangs_on) <= {"play"}
    assert plain_match().findings[0].startswith("No ruling")


def test_a_ruling():
    """The foe can only defend by parrying arrows."""
    foe = archer("Foe")
    foe["weapons"][0]["def"] = 30
    scenario = load(match(foes=[foe]), {"sides.foes.forbid": ["dodge", "strike", "sneak", "movement"]})
    assert named(scenario) == {"ruling": ["parry_missiles"]}


def test_a_champion_among_squires():
    party = [archer("Champion", 55, max_hp=8), archer("Page", -30), archer("Groom", -30)]
    assert named(match(party, [archer("Foe", count=3)])) == {"fighter": ["Champion"]}


def test_nobody_stands_out_among_equals_though_each_is_missed():
    scenario = match([archer(name) for name in ("Ann", "Bea", "Cal")], [archer("Foe", count=3)])
    absences = [effect for effect in stress(scenario, 2000, 1, jobs=1).effects if effect.text.startswith("without")]
    assert [effect.win_change.high < -0.1 for effect in absences] == [True] * 3
    assert named(scenario) == {}


@pytest.mark.parametrize(("order", "expected"), [("wait", ["idle_counter"]), ("strike", None)])
def test_an_unbalanced_manoeuvre(order, expected):
    """One who only waits lives on idle counters. One who strikes never makes any."""
    sides = [{"name": name, "agent": "basic", "fighter": [{"name": name, "max_hp": 4}]} for name in "ab"]
    scenario = load({"system": "systmj", "distance": 0, "side": sides}).with_agents({"a": {"rule": [{"then": order}]}})
    assert named(scenario).get("manoeuvre") == expected


@pytest.mark.parametrize(("change", "count"), [(-0.2, 1), (0.2, 0), (-0.05, 0)])
def test_a_manoeuvre_is_unbalanced_only_if_it_serves_its_user(change, count):
    variant = next(w for w in variants_of(load(match())) if w.text == "foes use idle_counter whenever they can")
    win, shift = (Estimate(mean, mean - 0.01, mean + 0.01) for mean in (0.5 + change, change))
    effect = Effect(variant.kind, variant.text, variant.subject, {}, {}, 10_000, win, shift, shift)
    assert len(findings(0.5, [(variant, effect)])) == count


def test_insisting_on_a_manoeuvre_leaves_each_its_own_agent():
    scenario = load(match([archer("Ann", agent="cautious"), archer("Bea", agent="random"), archer("Cal")]))
    variant = next(w for w in variants_of(scenario) if w.text == "party use idle_counter whenever they can")
    assert {key: agent.name for key, agent in variant.cast.items()} == {"ann": "cautious", "cal": "basic"}


def test_the_command_lists_what_it_could_not_try():
    flags = ("--set", "sides.a.A.stats.FOR=99", "-n", 16, "--jobs", 1, "--seed", 1)
    shown = rixe("stress", DATA / "systmj-duel.toml", "--all", *flags)
    assert "Not tried, A FOR 99 → 104" in shown.out
    assert "A FOR 99 → 94" in shown.out


def test_small_changes_leave_the_race_early():
    fights = {effect.text: effect.fights for effect in plain_match().effects}
    assert fights["one more Foe 1"] == 8000 and fights["Hero INT 50 → 55"] < 1000


def test_intervals_cover_the_exact_effect_wherever_a_change_left_the_race(monkeypatch):
    """With two finalists, these changes are now picked and now dropped, by luck."""
    base, exact = load(match()), {step: odds({HERO_ATT: step}).win - odds().win for step in (1, 2, 3, -1, -2, -3)}
    changes = [(Variant("stat", "", step=step), base.changed({HERO_ATT: step})) for step in exact]
    monkeypatch.setattr(racing, "FINALISTS", 2)
    covered, sizes = [], set()
    for seed in range(40):
        fights = racing.race(base, changes, fresh_seed(seed), 4000, 1, lambda count: None)
        for effect in stressing._effects(base, changes, fights, seed, 1, lambda count: None):
            covered.append(effect.win_change.low <= exact[effect.step] <= effect.win_change.high)
            sizes.add(effect.fights)
    assert len(sizes) > 2 and sum(covered) / len(covered) > 0.91


def test_one_kind_of_change_gets_every_fight_and_a_frame(tmp_path):
    found = stress(match(), 2000, 1, only="caractéristique", jobs=1)
    assert set(found.table.select("kind", "fights").rows()) == {("stat", 2000)} and found.findings == []
    row = found.table.filter(text="Hero AGI 50 → 55").row(0, named=True)
    assert (row["path"], row["value"], row["step"]) == ("sides.party.hero.stats.AGI", "55", 5)
    assert row["win"] == simulate(load(match(), {row["path"]: 55}), 2000, 1).summary.sides["party"].win.mean
    flags = ("stress", DATA / "systmj-duel.toml", "-n", 16, "--out", tmp_path / "t.csv")
    assert rixe(*flags, "--only", "start,fighter").status == 0
    assert set(pl.read_csv(tmp_path / "t.csv")["kind"]) == {"start", "fighter"}
    assert "--overwrite" in refusal(*flags)
    assert "stat" in refusal(*flags[:4], "--only", "stst")


def test_search_sits_out_a_long_fight_and_says_so(monkeypatch):
    monkeypatch.setattr(stressing, "_LEAST_SEARCHED", 101)
    flags = ("stress", DATA / "systmj-duel.toml", "-n", 16)
    assert f"Not tried, a played by {STRONGER}" in rixe(*flags).out
    assert {"a": STRONGER} in [effect["agents"] for effect in rixe(*flags, "--only", "play", "--json").json["effects"]]
