"""Whole fights that once gave a wrong number."""

from pathlib import Path

import pytest

from rixe.experiments import simulate
from rixe.scenarios import load
from rixe.sim.fluid.questions import Action, CastingTime, Next, Question
from support.fluid import fighter, nets, offered, table
from support.table import Table

CASES = Path(__file__).parents[2] / "data/cases/fluid"


def case(name, **changes):
    return load(CASES / f"fluid-{name}.toml", changes)


def rows(scenario, name, count=400):
    fighters = simulate(scenario, count, seed=1, jobs=1).fighters
    return fighters.filter(fighters["name"] == name)


def test_a_crossbow_shoots_once_a_round():
    assert rows(case("five-crossbow-bolts", max_rounds=1), "A")["attacks"].max() == 1
    assert rows(case("five-crossbow-bolts", max_rounds=1, **{"rules.extra_shots": True}), "A")["attacks"].max() == 5


def test_veteran_does_not_press_alone_because_archers_share_its_target():
    assert rows(case("presses-alone"), "Fencer")["extra_actions"].max() == 0


def test_two_nimble_veterans_finish_their_duel():
    assert simulate(case("endless-feints"), 400, seed=1, jobs=1).fights["rounds"].max() < 100


def chance_of_bleeding_to_death(burden):
    """At CON 5, by the lowest of 1 + burden dice: a 10 on the base die passes, and an implosion kills from a 4."""
    if burden > 60:
        return 1.0
    no_ones, one = 0.9**burden, burden * 0.1 * 0.9 ** (burden - 1)
    implodes = 0.1 + 0.8 * (1 - no_ones - one)
    passes = 0.1 + 0.4 * 0.5**burden
    dies = implodes * (0.7 + 0.1 * 0.8 + 0.01 * 0.9 + 0.001)
    return dies + (1 - passes - dies) * chance_of_bleeding_to_death(burden + 1)


@pytest.mark.parametrize("rounds", [1, 100])
def test_a_haemorrhage_kills_as_often_however_soon_the_fight_ends(rounds):
    bleeder = rows(case("haemorrhage-is-not-death", max_rounds=rounds), "B", 4000)
    assert not bleeder["dying"].any()
    assert (bleeder["status"] == "dead").mean() == pytest.approx(chance_of_bleeding_to_death(2), abs=0.03)


@pytest.mark.parametrize(("score", "damage"), [(10, 12 - 10 + 2), ("stat", 12 - 3 + 2)])
def test_the_defenceless_may_count_their_bare_stat(score, damage):
    made = Table(case("bound-is-safer", **{"rules.defenceless_score": score})).round(7)
    assert made["B"].damage_taken == damage


@pytest.mark.parametrize(("size", "scale", "warned"), [(20, 1, True), (40, 1, False), (200, 10, True)])
def test_a_scale_that_lets_one_score_break_an_army_is_warned_of(size, scale, warned):
    scenario = case("one-soldier-routs-twenty", **{"sides.b.army.size": size, "rules.scale": scale})
    assert any('"b"' in str(text) and "one enemy score of 10" in str(text) for text in scenario.warnings) == warned


def twice(second, **rules):
    bolt = {"name": "bolt", "effect": "damage", "range": 10, "complexity": 0, "prepared": 2}
    made = table(fighter("A", spells=[bolt, bolt | {"name": "flash"}]), distance=10, rules=rules)
    made.answers("A", Question.ACTION, Action.CAST).answers("A", Question.NEXT, Next.EXTRA_ACTION, Next.STOP)
    return made.answers("A", Question.SPELL, 0, second).answers("B", Question.ACTION, Action.WAIT).round(4, 4)


@pytest.mark.parametrize(("second", "any_spell", "cost"), [(1, False, 1), (0, False, 1 + 1 + 1), (1, True, 1 + 1)])
def test_two_different_spells_are_no_repeat(second, any_spell, cost):
    """The same spell is also a second try at one that failed."""
    first, then = nets(twice(second, any_spell_repeats=any_spell), "A")
    assert first - then == cost


@pytest.mark.parametrize(("allowed", "times"), [(False, [CastingTime.PREPARED]), (True, list(CastingTime))])
def test_only_a_prepared_spell_is_an_extra_action(allowed, times):
    assert offered(twice(1, extra_incantations=allowed), "A", Question.CASTING_TIME)[1] == times
