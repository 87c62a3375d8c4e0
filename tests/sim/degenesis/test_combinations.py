"""Combinations of tests, and cooperation."""

import pytest

from rixe.scenarios import load
from rixe.sim.core.state import Move
from rixe.sim.degenesis.events import Event
from rixe.sim.degenesis.state import Action, Bid, Defence, Question, WeaponSlot
from support.degenesis import A_FIRST, B_FIRST, GUN, armed, duel, fighter, offered, pools
from support.table import Table, two_sides

READY = {"skills": {"reaction": 1}}  # two dice, for initiative too
FIRST = (4, 2, 1)


def ambush(a=None, **top):
    """B is surprised, and so off guard until it acts or defends."""
    sides = [
        {"name": "a", "fighter": fighter("A", **(a or {}))},
        {"name": "b", "fighter": fighter("B"), "surprised": True},
    ]
    return Table(load({"system": "degenesis", "distance": 0, "side": sides, **top})).plan("B", Action.GUARD)


def two_on_one(**top):
    """B is busy with C, who does nothing."""
    b = fighter("B", state={"target": "C"})
    table = Table(two_sides("degenesis", [fighter("A"), fighter("C")], b, **top))
    return table.plan("C", Action.GUARD).plan("B", Action.GUARD, Defence.PARRY)


def test_two_triggers_and_then_one_make_three():
    """The summary's worked example, as a surprise attack."""
    table = ambush(READY).plan("A", Action.SURPRISE_ATTACK).round(*FIRST, 6, 6, 6, 4, 2)
    assert table.events(Event.CARRIES)[0][:2] == (2, 3)
    assert table["B"].damage_taken == 5 + 3


def test_a_failed_first_test_loses_the_action():
    assert ambush(READY).plan("A", Action.SURPRISE_ATTACK).round(*FIRST, 6, 2)["A"].attacks == 0


def test_carried_triggers_do_nothing_for_a_failed_second_test():
    assert ambush(READY).plan("A", Action.SURPRISE_ATTACK).round(*FIRST, 6, 6, 2, 2, 2)["B"].damage_taken == 0


def test_only_the_first_roll_of_a_combination_gains_from_ego():
    table = ambush(READY).plan("A", Bid.TWO, Action.SURPRISE_ATTACK).round(2, 2, *FIRST, 4, 4, 2, 2, 2, 2, 2)
    assert (pools(table, Event.SPRINGS), pools(table, Event.ATTACKS)) == ([4], [3])


def test_nobody_is_caught_off_guard_by_the_one_it_fights():
    table = duel(rules={"off_guard": "untargeted"}).plan("B").until_asked(Question.ACTION, *B_FIRST)
    assert {Action.STEALTH_ATTACK, Action.SURPRISE_ATTACK} <= set(table.legal())
    assert not {Action.STEALTH_ATTACK, Action.SURPRISE_ATTACK} & set(
        table.until_asked(Question.ACTION, 2, 2, 2).legal()
    )


def test_one_who_waits_for_a_foe_is_not_off_guard():
    assert Action.STEALTH_ATTACK not in duel().until_asked(Question.ACTION, *A_FIRST).legal()


@pytest.mark.parametrize(("ruling", "again"), [("distracted", False), ("untargeted", True)])
@pytest.mark.parametrize(("action", "faces"), [(Action.ATTACK, [2] * 6), (Action.STEALTH_ATTACK, [2, 2, 4, 4])])
def test_whoever_parries_or_notices_a_foe_is_no_longer_off_guard_against_it(action, faces, ruling, again):
    table = two_on_one(rules={"off_guard": ruling}).plan("A", action).round(4, 1, 1, *faces)
    assert Action.STEALTH_ATTACK in offered(table, "A", Question.ACTION)[0]
    assert (Action.STEALTH_ATTACK in table.until_asked(Question.ACTION, 4, 1, 1).legal()) == again


def test_thunder_strike_rouses_the_unaware_and_ends_all_stealth():
    a = armed(GUN, "thunder strike") | {"skills": {"reaction": 1}}
    table = ambush(a).until(Event.THUNDERS, 6, 6, 1, 2, 2, 2)
    assert not table["B"].unaware
    assert Action.STEALTH_ATTACK not in offered(table.round(2, 2, 2), "A", Question.ACTION)[1]
    assert [values[3] for values in table.events(Event.ATTACKS)] == [1, 2]


def test_a_stealth_attack_that_goes_unnoticed_meets_no_active_defence():
    table = (
        duel(rules={"off_guard": "untargeted"}).plan("A", Action.STEALTH_ATTACK).plan("B", Action.GUARD, Defence.DODGE)
    )
    assert table.round(*A_FIRST, 6, 2, 4, 2, 4, 2)["B"].damage_taken == 1 + 1
    assert table.round(*A_FIRST, 4, 2, 4, 2)["A"].attacks == 1


@pytest.mark.parametrize(("waives", "dice"), [(True, 3), (False, 1)])
def test_a_quick_draw_needs_a_holstered_gun(waives, dice):
    table = duel(READY | armed(GUN, carried="belt"), rules={"quick_draw_waives_penalty": waives})
    table.plan("A", Action.QUICK_DRAW).round(*FIRST, 4, 4, *[2] * dice)
    assert pools(table, Event.ATTACKS) == [dice]
    assert Action.QUICK_DRAW not in table.until_asked(Question.ACTION, *FIRST).legal()


def test_sniping_follows_an_action_of_aiming():
    table = duel(armed(GUN)).answers("A", Question.ACTION, Action.AIM, Action.SNIPE).round(*A_FIRST)
    assert Action.SNIPE not in offered(table, "A", Question.ACTION)[0]
    assert table.round(*A_FIRST, 6, 6, 4, 4, 2)["B"].damage_taken == 5 + 2
    assert Action.SNIPE not in table.until_asked(Question.ACTION, *A_FIRST).legal()


def test_a_wound_spoils_an_aim():
    table = duel(armed(GUN)).plan("A", Action.AIM).plan("B").round(*A_FIRST, 4, 4, 2)
    assert Action.SNIPE not in table.until_asked(Question.ACTION, *A_FIRST).legal()


@pytest.mark.parametrize(("mobility", "damage"), [((6, 4), 5 + 2), ((6, 2), 0)])
def test_a_precise_throw_adds_a_test_of_mobility(mobility, damage):
    table = duel(armed(GUN, thrown=True)).plan("A", Action.PRECISE_THROW).round(*A_FIRST, 6, 4, 2, *mobility)
    assert table["B"].damage_taken == damage


@pytest.mark.parametrize(("grab", "dice"), [((6, 4), 1), ((4, 4), 3)])
def test_a_disarmed_fighter_picks_its_weapon_up_at_two_dice_fewer(grab, dice):
    """The wrench and the grip tie, so that a trigger carried from the grab decides."""
    table = duel().plan("A", Action.DISARM).plan("B").round(*A_FIRST, *grab, 4, 4, *[2] * dice)
    assert pools(table, Event.ATTACKS, "B") == [dice]


def test_a_dropped_weapon_stays_where_it_fell():
    table = duel(b={"speed": 3}).plan("A", Action.DISARM).plan("B", Move.BACK_AWAY, Action.GUARD)
    table.round(*A_FIRST, 4, 4, 4, 2).plan("A", Action.GUARD).plan("B", Move.STAY, Action.GUARD).round(*A_FIRST)
    table.plan("B").until_asked(Question.WEAPON, *B_FIRST)
    assert table.legal() == [WeaponSlot.BARE_HANDS]


def test_ignoring_pain_lifts_trauma_until_the_next_round_ends():
    table = duel({"hp": 2, "skills": {"willpower": 2, "toughness": 1, "reaction": 1}}).plan("A", Action.IGNORE_PAIN)
    table.round(*A_FIRST, 4, 4, 4, 4).plan("A").round(*FIRST, 2, 2, 2).round(*A_FIRST, 2, 2)
    assert pools(table, Event.ATTACKS) == [3, 2]


def allies(**rules):
    """H acts before A."""
    side = [fighter("H", skills={"leadership": 1}), fighter("A")]
    return Table(two_sides("degenesis", side, fighter("B"), rules=rules)).plan("B", Action.GUARD)


@pytest.mark.parametrize("action", [Action.ASSIST, Action.ENCOURAGE])
@pytest.mark.parametrize(("faces", "dice"), [((6, 6, 4), 5), ((6, 6, 2), 3)])
def test_a_helper_faces_one_more_difficulty_and_its_triggers_become_dice(action, faces, dice):
    table = allies().plan("H", action).round(4, 1, 1, *faces, *[2] * dice)
    table.plan("H", Action.GUARD).round(4, 1, 1, 2, 2, 2)
    assert (pools(table, Event.ATTACKS), table["B"].damage_taken) == ([dice, 3], 0)


def test_pooled_help_adds_successes_and_triggers():
    table = allies(cooperation="pooled").plan("H", Action.ASSIST).round(4, 1, 1, 6, 6, 4, 2, 2, 2)
    assert table["B"].damage_taken == 5 + 2


def test_help_lapses_when_the_next_round_ends():
    table = allies().plan("H", Action.ASSIST).plan("A", Action.GUARD).round(4, 1, 1, 6, 6, 6)
    assert table.plan("H", Action.GUARD).round(4, 1, 1)["A"].lent.dice == 3
    assert pools(table.plan("A").round(4, 1, 1, 2, 2, 2), Event.ATTACKS) == [3]
