"""Tests and their options, and the book's worked examples."""

import math

import icepool
import pytest

from rixe.experiments import simulate
from rixe.sim.core.state import Ending, Status
from rixe.sim.deusex.events import Event
from rixe.sim.deusex.rules.d10 import MOST_REROLLS
from rixe.sim.deusex.state import Action, Call, Check, Question, Spend, Tally
from support.deusex import Scene, fencer, gunman, person
from support.table import two_sides

JERRY = {
    "name": "Jerry",
    "stats": {"FOR": 3, "SAN": 2, "AGI": 1, "INT": 1, "STA": 1, "PRE": 2},
    "skills": {"Armes de poing": 2, "Art martial": 1, "Premiers soins": 1},
}


def shoots(shooter, distance=10, **rules):
    return Scene(shooter, person("T", max_hp=1000), distance, **rules).idle("T")


def test_example_jerry_has_12_hit_points_and_8_stress_points():
    scene = Scene(JERRY, person("B"), stress=True)
    assert (scene["Jerry"].hp, scene["Jerry"].stress) == (12, 8)


def test_example_jerry_takes_hold_with_17_on_three_dice():
    scene = Scene(JERRY, person("B")).plan("Jerry", Action.HOLD).rolls(Jerry=(4, 6, 7), B=(5, 5))
    assert scene.events(Event.GRAPPLES)[0][:2] == (17, 15)
    assert scene["B"].holders == 1


def test_example_a_crossed_hold_adds_agility_and_then_strength():
    scene = Scene(JERRY, person("B"), crossed_tests=True).plan("Jerry", Action.HOLD)
    scene.rolls(Jerry=(4, 6, 7), B=(5, 5)).rolls(Jerry=(4, 6, 7), B=(5, 5))
    assert (scene.events(Event.GRAPPLES)[0][0], scene.events(Event.KEEPS_HOLD)[0][0]) == (18, 20)


def test_example_a_tonfa_takes_1_hit_point_to_minus_2_and_two_dice():
    scene = Scene(person("A", ["tonfa"], {"martial_arts": 1}), fencer("B", hp=1))
    scene.rolls(A=(6, 6, 6), B=(1, 2, 3))
    assert (scene["B"].hp, scene["B"].status) == (-2, Status.STANDING)
    scene.rolls(A=(1, 2, 3), B=(9,))


def test_example_a_double_1_at_a_door_is_a_fumble():
    scene = at_the_door(person("A", stats={"FOR": 3})).rolls(A=(1, 1))
    assert (scene["A"].fumbles, scene["A"].hp) == (1, 12)


@pytest.mark.parametrize(("rules", "hits"), [({"criticals_decide": False}, 0), ({}, 1)])
def test_example_a_critical_beyond_100_metres(rules, hits):
    scene = shoots(gunman("A", "sniper rifle"), 120, **rules).rolls(A=(10, 10, 3))
    assert (scene["A"].criticals, scene["A"].hits) == (1, hits)


@pytest.mark.parametrize(
    ("faces", "counts"), [((1, 1, 2), (0, 0)), ((1, 1, 1), (0, 1)), ((10, 9, 9), (0, 0)), ((10, 10, 10), (1, 0))]
)
def test_a_critical_needs_two_10s_and_a_fumble_all_1s(faces, counts):
    fighter = shoots(gunman("A")).rolls(A=faces)["A"]
    assert (fighter.criticals, fighter.fumbles) == counts


def test_a_fumble_fails_whatever_its_total():
    easy = {"ranged_difficulty": [1] * 5}
    assert shoots(gunman("A"), criticals_decide=False, **easy).rolls(A=(1, 1, 1))["A"].hits == 1
    assert shoots(gunman("A"), **easy).rolls(A=(1, 1, 1))["A"].hits == 0


@pytest.mark.parametrize(("faces", "hits"), [((5, 5, 5), 1), ((5, 5, 4), 0)])
def test_equalling_the_difficulty_succeeds(faces, hits):
    scene = shoots(gunman("A")).rolls(A=faces)
    assert (scene["A"].hits, scene["T"].damage_taken) == (hits, 0)


def test_without_the_skill_a_talent_is_added_to_two_dice():
    stats = {"FOR": 4, "AGI": 2}
    assert shoots(person("A", ["pistol"], stats=stats)).rolls(A=(5, 5)).events(Event.SHOOTS)[0][0] == 12
    scene = Scene(person("A", ["knife"], stats=stats), person("B", stats={"FOR": -1, "AGI": -1}))
    scene.rolls(A=(5, 5), B=(5, 5))
    assert [scene[name].rolls[Check.COMBAT].total for name in "AB"] == [14, 9]


def test_an_open_roll_adds_each_10_again():
    scene = shoots(gunman("A"), open_rolls=True).rolls(A=(10, 2, 3, 10, 4))
    assert (scene.events(Event.SHOOTS)[0][0], scene["A"].criticals) == (29, 0)
    shoots(gunman("A"), open_rolls=True).rolls(A=(10, 2, 3, *[10] * MOST_REROLLS))


@pytest.mark.xdist_group("deusex")
@pytest.mark.parametrize("open_rolls", [False, True])
def test_the_damage_of_a_shot_has_its_exact_distribution(open_rolls):
    a, b = gunman("A", agent="basic"), person("T", max_hp=1000, agent="basic", speed=0)
    scenario = two_sides("deusex", a, b, distance=10, max_rounds=1, rules={"open_rolls": open_rolls})
    dealt = simulate(scenario, 50_000, seed=1).fighters.filter(name="A")["damage_dealt"]
    die = icepool.d10.explode(depth=6) if open_rolls else icepool.d10
    exact = (3 @ die).map(lambda total: 2 * max(0, total - 15))
    for points in range(0, 50, 2):
        share = float(exact.probability("<=", points))
        assert (dealt <= points).mean() == pytest.approx(
            share, abs=1e-9 + 4.5 * math.sqrt(share * (1 - share) / 50_000)
        )


def at_the_door(crew):
    goal = {"hold": "door", "rounds": 50}
    scenario = two_sides("deusex", crew, person("B"), distance=40, place={"name": "door", "at": [-20, 0]})
    scene = Scene.of(scenario.changed({"sides.a.goal": goal, "rules.task_total": 50})).idle("B")
    for fighter in scenario.fighters[:-1]:
        scene.plan(fighter.name, Action.WORK)
    return scene


def test_successful_rolls_add_up_until_the_task_is_done():
    scene = at_the_door([person("A", stats={"FOR": 3}), person("C", skills={"task": 1})])
    scene.rolls(A=(7, 7), C=(4, 5, 5))
    assert (scene.fight.work_done[0], scene.fight.ending) == (17, Ending.UNDER_WAY)
    assert Action.WORK not in scene.options("B", Question.ACTION)
    scene.rolls(A=(7, 7), C=(5, 5, 6))
    assert (scene.fight.ending, scene.fight.winner) == (Ending.GOAL, 0)


def test_each_deusex_point_buys_one_die_once():
    scene = shoots(gunman("A", deusex=3)).answers("A", Question.SPEND, Spend.ADD_A_DIE, Spend.ADD_A_DIE, Spend.ROLL)
    scene.rolls(A=(1, 2, 3, 4, 5)).rolls(A=(1, 2, 3))
    assert (scene["A"].points, scene["A"].tallies[Tally.DEUSEX_SPENT]) == (1, 2)


def test_points_are_spent_before_any_die_of_the_round_is_seen():
    scene = Scene(fencer("A", deusex=1), fencer("B", deusex=1)).plan("A", Spend.ADD_A_DIE).plan("B", Spend.ADD_A_DIE)
    scene.until(Event.SPENDS).until(Event.SPENDS)
    assert (scene["A"].points, scene["B"].points) == (0, 0)


def lucky(effect, a=None, **rules):
    scene = Scene(a or person("A", deusex=2), gunman("B"), 10, deusex_effect=effect, **rules)
    return scene.plan("A", Call.CALL, Action.WAIT)


@pytest.mark.parametrize(("strict", "faces", "passes"), [(True, (8, 8), 1), (True, (8, 7), 0), (False, (8, 7), 1)])
def test_the_deusex_test_must_exceed_its_difficulty(strict, faces, passes):
    scene = lucky("distraction", deusex_must_exceed=strict).rolls(A=faces, B=() if passes else (1, 2, 3))
    assert (len(scene.events(Event.MIRACLE)), scene["A"].points) == (passes, 1)


def test_a_team_has_one_deusex_test():
    scene = lucky("rout", [person("A", deusex=2), person("C", deusex=0)]).idle("C").rolls(A=(2, 3), B=(1, 2, 3))
    scene["C"].points = 1
    scene.rolls(B=(1, 2, 3))
    assert sum(question == Question.DEUSEX_TEST for _, question, _ in scene.asked) == 1


def test_no_deusex_test_is_offered_without_an_effect():
    assert lucky("none").rolls(B=(1, 2, 3))["A"].points == 2


def test_the_effects_of_the_deusex_test():
    assert lucky("rout").rolls(A=(9, 9))["B"].x == 15
    assert lucky("getaway").rolls(A=(9, 9))["A"].status == Status.FLED
    scene = lucky("second_wind", [person("A", deusex=1, hp=-3), gunman("C", hp=1, deusex=0)]).idle("C")
    scene.plan("A", Action.WAIT).answers("B", Question.TARGET, "C").rolls(B=(6, 6, 6), C=(9,))
    scene.plan("A", Call.CALL, Action.WAIT).plan("C").idle("B").rolls(A=(9, 9), C=(1, 2, 3))
    assert (scene["A"].hp, scene["C"].hp, scene["C"].dying) == (2, 0, False)


@pytest.mark.parametrize(
    ("backlash", "faces", "worse"),
    [("never", (1, 1), False), ("fumble", (1, 1), True), ("fumble", (1, 2), False), ("failure", (1, 2), True)],
)
def test_a_failed_deusex_test_may_make_things_worse(backlash, faces, worse):
    assert lucky("rout", deusex_backlash=backlash).rolls(A=faces, B=(1, 2, 3))["A"].surprised == worse
