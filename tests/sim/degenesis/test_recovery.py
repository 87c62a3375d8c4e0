"""From one fight to the next."""

import pytest

from rixe.sim.core.state import Status
from rixe.sim.degenesis.events import Event
from rixe.sim.degenesis.rules.recovery import DAY
from rixe.sim.mechanics.recovery import bring_over, recover
from support.degenesis import GUN, duel

MEDIC = {"skills": {"medicine": 2}}


def rested(before, minutes, *faces, sheet=None, **rules):
    """The next fight, once A has been brought over from `before` and has rested, using exactly these dice."""
    table = duel(sheet, rules=rules)
    log = table.fight.log
    log.scripted, log.faces_given = True, len(faces)
    log.faces[: len(faces)] = faces
    bring_over(table.fight, table["A"], before["A"])
    recover(table.fight, table["A"], minutes)
    assert log.faces_used == len(faces)
    return table


def left(sheet=None, **state):
    return duel((sheet or {}) | {"state": state})


@pytest.mark.parametrize(("minutes", "ego"), [(0, 1), (DAY - 1, 1), (DAY, 2), (2 * DAY, 3), (365 * DAY, 4)])
def test_ego_comes_back_at_a_point_a_day(minutes, ego):
    assert rested(left(ego=1), minutes)["A"].ego == ego


def test_a_concept_well_played_adds_a_die_of_ego_a_day():
    sheet = {"max_ego": 20}
    assert rested(left(sheet, ego=1), 2 * DAY, 5, 2, sheet=sheet, concept_played=True)["A"].ego == 1 + 6 + 3


def test_short_rests_add_up_to_a_day():
    assert rested(rested(left(ego=1), DAY // 2), DAY // 2)["A"].ego == 2


def test_a_collapse_ends_with_the_fight_or_else_with_the_first_ego():
    down = left(ego=0, effort_spent=True, status="down")
    fighter = rested(down, 1)["A"]
    assert (fighter.status, fighter.ego, fighter.collapsed, fighter.effort_spent) == (Status.STANDING, 1, False, False)
    assert rested(down, 0)["A"].status == Status.DOWN
    assert rested(down, DAY - 1, collapse_outlasts_fight=True)["A"].status == Status.DOWN
    assert rested(down, DAY, collapse_outlasts_fight=True)["A"].status == Status.STANDING


def test_a_last_effort_still_to_come_is_made_in_the_next_fight():
    assert rested(left(ego=0), 0).round(1, 1).events(Event.LAST_EFFORT, "A")


@pytest.mark.parametrize(("days", "flesh", "trauma"), [(0, 0, 2), (9, 9, 2), (10, 10, 1), (365, 20, 0)])
def test_wounds_heal_by_the_day(days, flesh, trauma):
    fighter = rested(left(trauma=2), days * DAY)["A"]
    assert (fighter.flesh, fighter.trauma, fighter.hp) == (flesh, trauma, flesh + 3 - trauma)


def test_first_aid_mends_only_the_last_fights_flesh_wounds():
    before = left(MEDIC, flesh_wounds=10)
    before["A"].damage_taken = 3
    assert rested(before, 10, 6, 4, 1, 1, sheet=MEDIC)["A"].flesh == 12
    assert rested(before, 10, 6, 1, 1, 1, sheet=MEDIC)["A"].flesh == 10
    tended = rested(before, 10, 6, 6, 6, 6, sheet=MEDIC)
    assert tended["A"].flesh == rested(tended, 10, sheet=MEDIC)["A"].flesh == 13
    assert rested(before, 9, sheet=MEDIC)["A"].flesh == 10
    assert rested(before, 10, sheet=MEDIC, first_aid=False)["A"].flesh == 10
    assert rested(before, 10)["A"].flesh == 10


def test_a_rest_reloads_from_what_is_left_and_fetches_thrown_weapons():
    sheet = {"weapons": [GUN | {"magazine": 6, "ammo": 20}, "javelin"]}
    before = left(sheet, ammo={"gun": 1, "javelin": 0}, spare={"gun": 7}, dropped={"gun": [9, 9]})

    def rounds(minutes, **rules):
        fighter = rested(before, minutes, sheet=sheet, **rules)["A"]
        assert (fighter.weapon, fighter.dropped) == (0, 0)
        return fighter.carried[0].loaded, fighter.carried[0].spare, fighter.carried[1].loaded

    assert (rounds(0), rounds(1), rounds(1, thrown_weapons_return=False)) == ((1, 7, 0), (6, 2, 2), (6, 2, 0))
