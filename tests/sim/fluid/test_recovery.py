"""Between two fights (4.4.3, 4.5)."""

import pytest

from rixe.sim.core.state import Status
from rixe.sim.fluid.questions import Arm, Question
from rixe.sim.fluid.state import Stat
from rixe.sim.mechanics.recovery import bring_over, recover
from support.fluid import fighter, table, wounds

HOUR, DAY = 60, 1440


def after(minutes, state, *faces, friend=None, rules=None, **keys):
    """The next fight of "A", who ended the last one in this state, once it has had this rest."""
    party = [friend] if friend else []
    top = {"rules": rules or {}}
    last = table([fighter("A", state=state, **keys), *party], now={"round": 2}, **top)
    made = table([fighter("A", **keys), *party], **top)
    log = made.fight.log
    log.scripted, log.faces_given = True, len(faces)
    log.faces[: len(faces)] = faces
    for member in ("A", *(member["name"] for member in party)):
        bring_over(made.fight, made[member], last[member])
    recover(made.fight, made["A"], minutes)
    assert log.faces_used == len(faces)
    return made


def test_wounds_spent_stats_and_damage_last_and_postures_do_not():
    state = {"hp": 0, "wounds": [3, 2], "spent": {"AGI": 2}, "damaged": {"armour": 1, "blade": 2}, "prone": True}
    made = after(0, state | {"dropped": {"shield": [1, 1]}}, armour=2, shield=1)
    a = made["A"]
    assert (a.hp, wounds(made, "A"), a.stats[Stat.AGI], a.armour, a.prone) == (0, [3, 2], 3, 1, False)
    assert a.usable == 1 << Arm.SHIELD | 1 << Arm.BARE_HANDS


@pytest.mark.parametrize(("minutes", "gain"), [(14, 0), (15, 1), (59, 1), (60, 2), (75, 3), (479, 5)])
def test_pauses_between_fights_give_back_no_more_than_con(minutes, gain):
    assert after(minutes, {"hp": 1})["A"].hp == 1 + gain


def test_the_days_pauses_add_up_across_fights():
    assert after(HOUR, {"hp": 1, "rested": 4})["A"].hp == 2


def test_the_best_healer_treats_the_wounded_once_a_day():
    surgeon = fighter("C", stats={"CONN": 7}, skills={"medicine": 3}, armour=3)
    made = after(5, {"hp": 0, "wounds": [5]}, 4, 7, friend=surgeon)  # 7 + 7 + 2 is a major success
    assert wounds(made, "A") == [2]
    assert wounds(after(5, {"hp": 0, "wounds": [5], "treated": True}, friend=surgeon), "A") == [5]


def test_each_night_gives_all_res_a_point_and_another_test_of_medicine():
    state = {"hp": 0, "wounds": [4], "spent": {"AGI": 2}, "treated": True}
    made = after(8 * HOUR + DAY, state, 2, 7, friend=fighter("C"))
    assert (made["A"].hp, wounds(made, "A"), made["A"].stats[Stat.AGI]) == (10, [0], 3)
    assert after(365 * DAY, {"spent": {"AGI": 4, "FOR": 9}})["A"].stats[Stat.AGI] == 5


@pytest.mark.parametrize(("roll", "lasts"), [(7, 2 * HOUR), (5, 2 * DAY)])
def test_unconsciousness_lasts_hours_and_a_coma_days(roll, lasts):
    made = table(b=fighter("B", hp=1)).round(8, 2, roll)  # a wound of 7
    assert (made["B"].status, made["B"].out_for) == (Status.DOWN, lasts)


@pytest.mark.parametrize(("minutes", "status", "hp"), [(119, Status.DOWN, 0), (135, Status.STANDING, 1)])
def test_the_unconscious_come_round_in_their_time(minutes, status, hp):
    made = after(minutes, {"hp": 0, "status": "down", "unconscious": True, "out_for": 120, "treated": True})
    assert (made["A"].status, made["A"].hp, made.fight.standing[0]) == (status, hp, int(status == Status.STANDING))


def test_medicine_wakes_the_unconscious_but_not_from_a_coma():
    down = {"hp": 0, "wounds": [7], "status": "down", "out_for": 3 * DAY}
    assert (
        after(5, down | {"unconscious": True, "out_for": HOUR}, 7, friend=fighter("C"))["A"].status == Status.STANDING
    )
    assert after(5, down, 8, friend=fighter("C"))["A"].status == Status.DOWN


@pytest.mark.parametrize("state", [{"unconscious": True, "out_for": 3 * HOUR}, {"bleeding": 4}])
def test_care_after_a_fight_has_the_disadvantages_of_the_survival_test(state):
    surgeon = fighter("C", skills={"medicine": 3})
    made = after(5, {"hp": 0, "wounds": [8], "status": "down"} | state, 6, friend=surgeon)
    assert wounds(made, "A") == [7]  # 5 + 6, with no advantage left


def test_a_haemorrhage_is_stopped_or_runs_its_course():
    bleeding = {"hp": 0, "wounds": [7], "status": "down", "bleeding": 1}
    assert not after(5, bleeding, 8, friend=fighter("C"))["A"].dying
    assert after(5, bleeding, 2, 3, 3, 1, 9, 9, 9, friend=fighter("C"))["A"].status == Status.DEAD
    made = after(5, bleeding, 8, 8, friend=fighter("C", helpless=True))
    assert (made["A"].status, made["A"].dying) == (Status.DOWN, False)


def test_one_who_bleeds_on_its_feet_may_fall_into_a_coma():
    state = {"hp": 0, "wounds": [7], "bleeding": 3, "treated": True}
    made = after(5, state | {"bleeding": 1}, 4, 9, 9, 9)  # 5 + 4 - 1, and then 5 + 9
    assert (made["A"].status, made["A"].dying, made.fight.choices) == (Status.DOWN, False, 0)


def test_with_no_time_the_bleeding_goes_on_in_the_next_fight():
    made = after(0, {"hp": 0, "wounds": [1], "bleeding": 2}).until_asked(Question.PREPARE)
    assert made.fight.test.burden == 2


def test_a_fallen_minion_stays_out():
    assert after(30 * DAY, {"hp": 0, "status": "down"}, minion=True)["A"].status == Status.DOWN
