"""Wounds, care and stress."""

import pytest

from rixe.sim.core.state import Status
from rixe.sim.deusex.events import Event
from rixe.sim.deusex.rules.tables import Incident
from rixe.sim.deusex.state import Action, Question, Spend, Tally
from support.deusex import Scene, fencer, gunman, person

LOW = (1, 2, 3)
MEDIC = {"first_aid": 1, "medicine": 1, "psychology": 1}


def shot_to(hp, *clock, medic=MEDIC, **rules):
    """A shoots B down to these hit points. M stands by B. Then all wait."""
    shooter = gunman("A", {"multiplier": 1, "skill": "firearms"})
    scene = Scene(shooter, [fencer("B", hp=hp + 8), person("M", skills=medic)], 10, **rules).idle("B", "M")
    return scene.answers("A", Question.TARGET, "B").rolls(A=(7, 8, 8), B=clock).idle("A")


@pytest.mark.parametrize(
    ("hp", "clock", "status", "dying"),
    [
        (-3, (), Status.STANDING, False),
        (-4, (3,), Status.DOWN, True),
        (-5, (3,), Status.DOWN, True),
        (-6, (), Status.DEAD, False),
    ],
)
def test_the_tiers_of_wounds(hp, clock, status, dying):
    victim = shot_to(hp, *clock)["B"]
    assert (victim.hp, victim.status, victim.dying) == (hp, status, dying)


@pytest.mark.parametrize(("hp", "dice"), [(1, 3), (0, 3), (-1, 2), (-2, 1), (-3, 0)])
def test_each_point_below_0_costs_a_die(hp, dice):
    scene = Scene(gunman("A", hp=hp), person("B"), 10).idle("B").rolls(A=[4] * dice)
    assert scene.events(Event.SHOOTS)[0][0] == 4 * dice


def test_with_no_dice_left_a_test_fails_unless_a_point_buys_one():
    def crawling():
        a = person("A", ["pistol"], stats={"AGI": 5}, hp=-2, deusex=1)
        return Scene(a, person("B"), 3, ranged_difficulty=[5] * 5).idle("B")

    assert crawling().rolls()["A"].hits == 0
    assert crawling().plan("A", Spend.ADD_A_DIE).rolls(A=(2,))["B"].hp == 8


def test_the_dying_last_1d10_rounds():
    scene = shot_to(-4, 2).rolls()
    assert scene["B"].status == Status.DOWN
    assert scene.rolls()["B"].status == Status.DEAD


@pytest.mark.parametrize(("hp", "status"), [(-4, Status.STANDING), (-5, Status.DOWN)])
def test_first_aid_stabilises_and_gives_back_one_point(hp, status):
    victim = shot_to(hp, 1).plan("M", Action.FIRST_AID).rolls(M=(9, 9, 9)).idle("M").rolls()["B"]
    assert (victim.hp, victim.status, victim.dying) == (hp + 1, status, False)


@pytest.mark.parametrize(("faces", "regained"), [(LOW, 0), ((5, 5, 6), 0), ((6, 7, 7), 2), ((9, 9, 9), 3)])
def test_medicine_gives_back_half_the_margin_up_to_3(faces, regained):
    assert shot_to(1).plan("M", Action.MEDICINE).rolls(M=faces)["B"].hp == 1 + regained


@pytest.mark.parametrize("stabilises", [True, False])
def test_medicine_that_heals_nothing_may_still_stabilise(stabilises):
    scene = shot_to(-5, 5, care_stabilises=stabilises).plan("M", Action.MEDICINE).rolls(M=(5, 5, 5))
    assert scene["B"].dying != stabilises


def test_each_wound_is_treated_once():
    scene = shot_to(4).plan("M", Action.FIRST_AID).rolls(M=LOW).idle("M").rolls()
    assert not {Action.FIRST_AID, Action.MEDICINE} & set(scene.options("M", Question.ACTION))


def test_care_stops_at_full_health_and_may_be_given_to_oneself():
    scene = Scene(person("A", skills=MEDIC, hp=11), person("B"), 10).idle("B").plan("A", Action.MEDICINE)
    assert scene.rolls(A=(9, 9, 9))["A"].hp == 12


def test_the_untrained_give_first_aid_with_intellect_and_no_medicine():
    scene = shot_to(1, medic={}).plan("M", Action.FIRST_AID).rolls(M=(7, 7))
    assert scene["B"].hp == 2
    assert Action.MEDICINE not in scene.options("M", Question.ACTION)


def test_a_carer_under_attack_defends_itself_instead():
    scene = Scene(person("A", skills=MEDIC, hp=5), fencer("B")).plan("A", Action.FIRST_AID).rolls(A=(9, 9), B=LOW)
    assert (scene["A"].hp, scene["A"].wounds) == (5, 1)


def killing(*witnesses, stress=True, victims=("V",), **rules):
    """A, who feels nothing, kills in front of the witnesses, who take their tests in the next round."""
    killers = [gunman(f"A{name}", supernatural=stress, at=[0, 0]) for name in victims]
    others = [person(name, at=[10, 0], bond="kin") for name in victims]
    scene = Scene(killers, [*others, *(witness | {"at": [10, 1]} for witness in witnesses)], stress=stress, **rules)
    for fighter in scene.fight.fighters[: len(scene.scenario.fighters)]:
        fighter.incidents_met = 1 << Incident.CREATURE_GLIMPSED  # they are used to the killers
    scene.idle(*victims, *(witness["name"] for witness in witnesses))
    for name in victims:
        scene.answers(f"A{name}", Question.TARGET, name)
    return scene.rolls(**{f"A{name}": (9, 9, 9) for name in victims}).idle(*(f"A{name}" for name in victims))


def test_without_the_option_nobody_takes_a_stress_test():
    assert killing(person("W"), stress=False).rolls().events(Event.STRESS_TEST) == []


@pytest.mark.parametrize(
    ("keys", "difficulty", "on_success", "on_failure_by_5"),
    [({}, 15, 1, 2), ({"bond": "Kin", "arrives": 2}, 25, 3, 5), ({"bond": "kin"}, 30, 4, 10)],
)
def test_the_stress_of_a_death(keys, difficulty, on_success, on_failure_by_5):
    for total, loss in ((difficulty, on_success), (difficulty - 5, on_failure_by_5)):
        witness = person("W", max_stress=50, **keys)
        scene = killing(witness, open_rolls=True, stress_test="plain")
        assert scene.rolls(W=open_faces(total))["W"].stress == 50 - loss


def open_faces(total):
    """Two open dice that make this total."""
    return {10: (5, 5), 15: (7, 8), 20: (10, 5, 5), 25: (10, 7, 8), 30: (10, 10, 5, 5)}[total]


@pytest.mark.parametrize(("metres", "total", "loss"), [(20, 20, 2), (20, 15, 5), (5, 30, 5), (5, 25, 15)])
def test_the_stress_of_the_supernatural_comes_once(metres, total, loss):
    witness, creature = person("W", max_stress=50, stats={"STA": 0}), person("G", supernatural=True)
    scene = Scene(witness, creature, metres, stress=True, open_rolls=True).idle("W", "G")
    assert scene.rolls(W=open_faces(total)).rolls()["W"].stress == 50 - loss


@pytest.mark.parametrize(("repeats", "tests"), [(True, 2), (False, 1)])
def test_each_death_calls_for_a_test(repeats, tests):
    scene = killing(person("W"), victims=("V", "X"), stress_repeats=repeats)
    assert scene.rolls(W=(7, 7) * tests)["W"].stress == 6 - tests


def shaken(start, *clock, **keys):
    """W loses 4 stress points. M, who loses 1, can talk to it."""
    witness = person("W", ["pistol"], {"firearms": 1}, stress=start, max_stress=12, **keys)
    return killing(witness, person("M", skills=MEDIC)).rolls(W=(3, 3, *clock), M=(7, 7))


@pytest.mark.parametrize(
    ("start", "clock", "status", "phase"),
    [
        (10, (), Status.STANDING, 0),
        (9, (), Status.STANDING, 1),
        (4, (), Status.STANDING, 2),
        (1, (), Status.STANDING, 2),
        (0, (5,), Status.DOWN, 3),
        (-2, (), Status.DEAD, 3),
    ],
)
def test_the_tiers_of_stress_and_the_phases_of_a_trouble(start, clock, status, phase):
    witness = shaken(start, *clock, trouble="panic")["W"]
    assert (witness.stress, witness.status, witness.tallies[Tally.TROUBLE_PHASE]) == (start - 4, status, phase)


def test_stress_and_wounds_each_cost_dice():
    scene = shaken(3, hp=-1).plan("W").rolls(W=(9,))
    assert scene.events(Event.SHOOTS, "W")[0][3] == 2


def test_a_major_crisis_kills_in_1d10_rounds():
    assert shaken(0, 1).rolls()["W"].status == Status.DEAD


@pytest.mark.parametrize(("keys", "status"), [({}, Status.STANDING), ({"trouble": "panic"}, Status.DOWN)])
def test_psychology_gives_back_half_the_margin_and_leaves_the_phase(keys, status):
    witness = shaken(0, 1, **keys).plan("M", Action.PSYCHOLOGY).rolls(M=(6, 7, 7))["W"]
    assert (witness.stress, witness.dying, witness.status) == (-2, False, status)
