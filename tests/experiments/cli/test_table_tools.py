"""`advise`, `play`, saved rounds and `arena`, as they are used."""

import io
import math

import pytest

from rixe.experiments import advise, simulate
from rixe.experiments.analyses.replays import replay
from rixe.scenarios import load
from rixe.sim.interface import catalogue
from support import DATA
from support.commands import refusal, rixe
from support.modes import every_mode, scenarios_of
from support.table import two_sides

in_rpg2 = pytest.mark.xdist_group("rpg2")
DUEL = DATA / "rpg2-duel.toml"


@in_rpg2
def test_advice_finds_the_one_target_that_must_fall():
    hero = {"name": "Hero", "stats": {"HAB": 10}, "skills": {"melee": 8}, "weapons": ["sabre"], "max_hp": 4}
    killer = {"name": "Killer", "hp": 1, "skills": {"melee": 10}, "weapons": ["claymore"]}
    sleeper = {"name": "Sleeper", "max_hp": 1, "helpless": True, "count": 2}
    scenario = two_sides("rpg2", hero | {"agent": "basic"}, [sleeper, killer], now={"round": 2, "turn": "Hero"})
    advice = advise(scenario, fights=1600, seed=1)
    assert (advice.fighter, advice.round) == ("hero", 2)
    assert advice.turns[0].answers["target"] == "Killer"
    assert advice.turns[0].change.low > 0.3
    assert [turn.win.mean for turn in advice.turns] == sorted((turn.win.mean for turn in advice.turns), reverse=True)


@in_rpg2
def test_advice_names_a_target_that_is_the_only_one_and_never_calls_it_an_ally():
    command = ("advise", DUEL, "--for", "A", "--set", "distance=6", "-n", 16, "--seed", 1)
    charges = [turn for turn in rixe(*command, "--json").json["turns"] if turn["answers"].get("footwork") == "close"]
    assert charges
    assert all("approach: B" in turn["text"] for turn in charges)
    assert any("target: B" in turn["text"] for turn in charges)
    french = rixe(*command, "--lang", "fr").out
    assert "vers" in french
    assert "allié" not in french


@in_rpg2
def test_advice_needs_a_fighter_who_can_act():
    assert "--for" in refusal("advise", DUEL)
    assert "Did you mean" in refusal("advise", "bridge-ambush", "--for", "Aldrik")
    assert "no choice to make" in refusal("advise", DUEL, "--for", "A", "--set", "sides.a.A.helpless=true")


@every_mode
def test_a_round_is_saved_advised_on_and_played_to_its_end(system, mode, tmp_path, monkeypatch):
    name = catalogue.system(system).example if mode == "skirmish" else scenarios_of(system, mode)[0].name
    number = next(number for number in range(50) if replay(load(name), 1, number).rounds > 2)
    saved = tmp_path / "round.toml"
    assert rixe("replay", name, "--seed", 1, "--fight", number, "--round", 2, "--out", saved).status == 0
    scenario = load(saved)
    outcomes = (rixe("advise", saved, "--for", fighter.id, "-n", 80, "--json") for fighter in scenario.fighters)
    advice = next(outcome for outcome in outcomes if outcome.status == 0).json
    assert advice["round"] >= scenario.spec.now.round == 2
    assert all(
        turn["text"] and turn["win"]["low"] <= turn["win"]["mean"] <= turn["win"]["high"] for turn in advice["turns"]
    )

    monkeypatch.setattr("sys.stdin", io.StringIO("hint\nview\n" + "\n" * 5000))
    played = rixe("play", saved, "--seed", 3)
    assert played.status == 0
    usual = replay(scenario.with_agents({scenario.sides[scenario.players].name: "veteran"}), 3, 0)
    assert usual.events[-1].text in played.out, "Enter plays as veteran, and a hint changes nothing"


@in_rpg2
def test_play_takes_numbers_explains_itself_and_saves(tmp_path, monkeypatch):
    saved = tmp_path / "game.toml"
    monkeypatch.setattr("sys.stdin", io.StringIO(f"99\nhint\n1\nsave {saved}\nsave {saved}\nquit\n"))
    outcome = rixe("play", DUEL, "--seed", 1, "--side", "b", "--agent", "a=cautious", "--forbid", "unbalanced")
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.out.count("Type a number") == 2
    assert "Master would choose" in outcome.out
    assert "B declares nothing" in outcome.out
    resumed = load(saved)
    assert (resumed.spec.now.round, resumed.fighters[0].agent) == (2, "cautious")


@in_rpg2
def test_a_round_that_was_never_fought_is_refused(tmp_path):
    assert "has rounds 1 to" in refusal("replay", DUEL, "--round", 500, "--out", tmp_path / "x.toml")
    assert "go together" in refusal("replay", DUEL, "--round", 2)


@in_rpg2
def test_an_arena_scores_both_seatings_and_rates_by_the_odds():
    found = rixe("arena", DUEL, "--agents", "basic,berserker", "-n", 3000, "--seed", 1, "--json").json
    home, away = (
        simulate(DUEL, 3000, 1, agents=dict(zip("ab", agents, strict=True))).summary
        for agents in (("berserker", "basic"), ("basic", "berserker"))
    )
    score = (home.sides["a"].win.mean + away.sides["b"].win.mean + (home.draw.mean + away.draw.mean) / 2) / 2
    assert found["table"]["berserker"]["basic"]["mean"] == pytest.approx(score)
    assert found["table"]["basic"]["berserker"]["mean"] == pytest.approx(1 - score)
    rating = found["ratings"]["berserker"]
    assert rating["mean"] == pytest.approx(400 * math.log10(score / (1 - score)), abs=1)
    assert rating["low"] < rating["mean"] < rating["high"] < rating["low"] + 40


@in_rpg2
def test_an_arena_refuses_what_it_cannot_play():
    assert "two agents" in refusal("arena", "rpg2", "--agent", "basic")
    assert "both sides" in refusal("arena", "rpg2", "--agent", "a=basic")
    assert "needs a scenario" in refusal("arena")
    assert "knock_out" in refusal("arena", "rpg2", "--forbid", "knockuot")


@in_rpg2
def test_a_verdict_says_when_unbalanced_manoeuvres_are_in_play():
    flags = ("run", DUEL, "-n", 50, "--agent", "a=veteran")
    assert "--forbid unbalanced" in rixe(*flags).out
    assert "unbalanced in the book" not in rixe(*flags, "--forbid", "unbalanced").out
    assert "unbalanced in the book" not in rixe(*flags[:4]).out
