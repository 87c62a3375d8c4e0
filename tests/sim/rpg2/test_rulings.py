"""Rules that the book settles and that a ruling can unsettle, with scripted dice."""

import pytest

from rixe.sim.core.ending import finish
from rixe.sim.core.machine import begin
from rixe.sim.core.state import NOBODY, Ending, Move, Status
from rixe.sim.interface.narration import drain
from rixe.sim.rpg2.events import Event
from rixe.sim.rpg2.questions import Action, Defence, FireMode, Posture, Question, Timing
from rixe.sim.rpg2.rules.body import pace
from support.rpg2 import A_FIRST, CHEST, MISS, RIGHT_ARM, dealing, drill, fight, fighter, offered, values

HIT = (2, CHEST)
TAP = dealing(1)


@pytest.mark.parametrize("allowed", [False, True])
def test_nobody_charges_out_of_a_melee(allowed):
    foes = [fighter("B", at=[1, 0]), fighter("C", at=[-6, 0])]
    table = drill(fighter("A", TAP, at=[0, 0]), foes, rules={"charge_when_engaged": allowed}).round(6, 1, 1, MISS)
    assert (Action.CHARGE in offered(table, "A", Question.ACTION)) == allowed


def test_a_charge_is_one_plain_blow_once_an_enemy_has_come_up():
    foes = [fighter("B", at=[5, 0]), fighter("C", at=[-6, 0])]
    table = drill(fighter("A", TAP, at=[0, 0]), foes).plan("A", Action.CHARGE).plan("B", Action.MOVE)
    table.round(1, 6, 1, MISS)
    assert (values(table, Event.CHARGES), values(table, Event.STRIKES), table["A"].x) == ([], [6 - 1], 0)


@pytest.mark.parametrize(("counts", "blows"), [(False, [6, 6]), (True, [5, 6])])
def test_closing_on_one_within_reach_gives_no_protection(counts, blows):
    table = fight(fighter("A"), fighter("B"), rules={"unmade_move_counts": counts}).plan("B", Move.CLOSE)
    assert values(table.round(*A_FIRST, MISS, MISS), Event.STRIKES) == blows


def test_a_move_that_has_hampered_a_shot_is_paid_for():
    foes = [fighter("B", "pistol", HAB=10, at=[5, 0]), fighter("C", HAB=9, at=[-4, 0])]
    table = fight(fighter("A", at=[0, 0]), foes).plan("C", Action.MOVE).round(1, 6, 6, MISS, MISS)
    assert values(table, Event.SHOOTS) == [10 + 2 - 1]
    assert (table["A"].x, values(table, Event.STRIKES)) == (0, [(6 - 1) // 2])
    assert Timing.GIVE_UP not in offered(table, "A", Question.TIMING)


@pytest.mark.parametrize(("again", "dice"), [(False, ()), (True, (1,))])
def test_a_blast_rolls_once_for_a_part_that_it_has_emptied(again, dice):
    table = drill(fighter("A", "grenade"), distance=6, rules={"blast_rolls_again": again})
    table.plan("B", Action.WAIT, Defence.TAKE_IT).round(*A_FIRST, 2, 3, 3, 4, RIGHT_ARM, 1, RIGHT_ARM, *dice, CHEST)
    assert len(table.events(Event.ARM_RESULT)) == 1 + again


@pytest.mark.parametrize(("least", "die", "dodges"), [(2, CHEST, [17]), (1, 1, [17, 8])])
def test_one_attacker_is_not_many(least, die, dodges):
    rules = {"many_attackers": True, "many_attackers_from": least, "max_attacks": 2}
    table = fight(fighter("A", TAP), fighter("B", HAB=17), rules=rules).plan("A", Posture.OFFENSIVE)
    table.plan("B", Defence.DODGE).round(1, 1, MISS, 6, 1, 6, die)
    assert values(table, Event.DODGES) == dodges


@pytest.mark.parametrize(
    ("dice", "chained"), [((MISS, *HIT, MISS), [5]), ((*HIT, *HIT, MISS, MISS), [5, 4]), ((MISS, MISS), [])]
)
def test_each_hit_may_earn_a_further_blow(dice, chained):
    table = drill(fighter("A", TAP), rules={"chain_start": "each_hit"}).plan("A", Posture.OFFENSIVE)
    assert values(table.round(*A_FIRST, *dice), Event.CHAINS) == chained


@pytest.mark.parametrize(
    ("penalty", "broken", "value", "metres"), [(5, [], 1, 5), (2, [], 4, 5), (0, [], 6, 10), (0, ["right_arm"], 1, 10)]
)
def test_what_a_light_wound_to_a_limb_costs(penalty, broken, value, metres):
    state = {"wounds": {"right_arm": 4, "left_leg": 5}, "broken": broken}
    table = drill(fighter("A", TAP, state=state), rules={"light_limb_penalty": penalty}).round(*A_FIRST, MISS)
    assert (values(table, Event.STRIKES), pace(table.fight, table["A"])) == ([value], metres)


@pytest.mark.parametrize(("die", "needs_care"), [(2, False), (3, True), (4, True), (7, True)])
def test_a_wound_to_the_torso_that_fells_needs_care(die, needs_care):
    assert drill(fighter("A", dealing(11))).round(*A_FIRST, *HIT, die)["B"].needs_care == needs_care


def test_each_round_of_a_long_burst_is_an_attack():
    gun = dealing(1, range=50, burst=True)
    table = drill(fighter("A", gun), distance=10).plan("A", FireMode.LONG_BURST).plan("B", Action.WAIT, Defence.TAKE_IT)
    table.round(*A_FIRST, 1, 4, *[CHEST] * 4)
    assert (table["A"].hits, table["A"].attacks) == (4, 10)


@pytest.mark.parametrize(
    ("state", "rules", "odds"),
    [
        ({"hp": 2, "poison": {"damage": "1", "rounds": 4}}, {}, 1 - 0.3**3),
        ({"hp": 9, "poison": {"damage": "1", "rounds": 4}}, {}, 0),
        ({"hp": 9, "bleeding": 1}, {"bleeding_kills": False}, 0.7),
        ({"hp": 9, "bleeding": 1}, {}, 1),
    ],
)
def test_the_dice_say_whom_poison_or_bleeding_would_kill(state, rules, odds):
    table, dying = drill(fighter("A", state=state), rules=rules), 0
    for key in range(1000):
        begin(table.fight, key)
        finish(table.fight, Ending.TIMEOUT, NOBODY)
        drain(table.fight)
        dying += table["A"].dying
        assert (table["A"].status, table["A"].hp) == (Status.STANDING, state["hp"])
    assert dying / 1000 == pytest.approx(odds, abs=4 * (odds * (1 - odds) / 1000) ** 0.5)
