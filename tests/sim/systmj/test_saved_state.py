"""A fighter's `state`."""

import pytest

from rixe.scenarios import InputError
from rixe.sim.systmj.events import Event
from rixe.sim.systmj.state import Action, Card, Defence, Question
from support.systmj import BLADE, FIRST, actors, needed, offered, one_sided, table

KIT = {
    "weapons": [BLADE, "revolver", "plasma rifle"],
    "powers": [{"name": "dread", "score": 50}],
    "consumables": ["medkit"],
}


def test_a_boost_and_a_fright_count_the_present_round():
    state = {"renfort": {"valeur": 20, "durée": 2}, "effroi": {"valeur": 5, "durée": 1}}
    played = one_sided({"état": state}, now={"round": 4})
    for _ in range(3):
        played.round(FIRST, 5, 5)
    assert needed(played, Event.STRIKES) == [55, 60, 40]


def test_a_revealed_card_binds_for_that_round_only():
    played = one_sided({"state": {"carte": "mouvement"}}).round().round(FIRST, 5, 5)
    assert offered(played, "A", Question.CARD) == [[Card.MOVEMENT], [Card.ACTION, Card.MOVEMENT]]


def test_a_defence_already_made_counts_for_that_round_only():
    played = one_sided(b={"state": {"defended": True, "pa": 2}}, rules={"defences_per_round": 1}, now={"round": 3})
    played.round(FIRST, 5, 6).round(FIRST, 5, 5)
    assert [Defence.DODGE in legal for legal in offered(played, "B", Question.DEFENCE)] == [False, True]
    assert played["B"].hp == 20 - (7 - 2)


def test_the_named_fighter_strikes_first_whatever_the_initiative():
    played = table(now={"round": 2, "turn": "B"}).round(45, 2, 5, 5, 5, 5)
    assert actors(played, Event.STRIKES) == ["B", "A"]


def test_one_who_has_acted_has_no_turn_and_still_counters():
    played = table(b={"state": {"acted": True, "card": "action"}, "forbid": "idle_counter"}).round(FIRST, 99, 99)
    assert actors(played, Event.STRIKES, Event.COUNTERS) == ["A", "B"]


def test_a_weapon_is_idle_for_the_rounds_written():
    played = one_sided({"weapons": ["plasma rifle"], "state": {"recharging": {"1": 1}}}, distance=9)
    played.plan("A", Card.ACTION).round().round(99)
    assert offered(played, "A", Question.ACTION) == [[Action.WAIT], [Action.SHOOT, Action.WAIT]]


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"ammo": {"revolver": 7}}, "holds 6 at most"),
        ({"ammo": {"blade": 1}}, "neither shot nor thrown"),
        ({"ammo": {"revolvre": 1}}, "fits 0"),
        ({"spare": {"revolver": 13}}, "12 at most"),
        ({"spare": {"plasma rifle": 1}}, "no magazine"),
        ({"recharging": {"plasma rifle": 3}}, "2 at most"),
        ({"uses": {"medkit": 3}}, "2 at most"),
        ({"uses": {"dread": 1}}, "no limit"),
        ({"ready_in": {"dread": 5}}, "4 at most"),
        ({"card": "action", "unaware": True}, "lays no card"),
        ({"card": "action", "routed": True}, "can only run"),
        ({"dying": True}, "nobody bleeds"),
        ({"status": "down", "hp": 3}, "0 hit points or fewer"),
        ({"status": "down", "hp": -10}, "is death"),
    ],
)
def test_a_state_that_the_sheet_rules_out_is_refused(state, words):
    with pytest.raises(InputError, match=words):
        table([KIT | {"name": "A", "state": state}, {"name": "C"}])
