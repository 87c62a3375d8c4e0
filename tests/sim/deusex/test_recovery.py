"""What lasts from one fight to the next, and what care and rest undo."""

import icepool
import pytest

from rixe.sim.core.state import Status
from rixe.sim.deusex.ai.estimates import chance, mean_margin
from rixe.sim.deusex.state import Action, Call, Question, Spend, Tally
from rixe.sim.mechanics.recovery import bring_over, recover
from support.deusex import Scene, fencer, gunman, person

DAY = 24 * 60
DYING = {"status": "down", "hp": -4, "dies_in": 3}


def rest(party, minutes, *faces, **rules):
    """A fresh fight, once the party has rested from the state in which it is given."""
    before = party if isinstance(party, Scene) else Scene(party, person("Foe"), **rules)
    fresh = [entrant.spec.model_dump(exclude_unset=True, exclude={"state"}) for entrant in before.scenario.fighters]
    after = Scene(fresh[:-1], fresh[-1], **rules)
    fight, log = after.fight, after.fight.log
    log.scripted, log.faces_given, log.faces[: len(faces)] = True, len(faces), faces
    for index in range(len(fresh) - 1):
        bring_over(fight, fight.fighters[index], before.fight.fighters[index])
    for index in range(len(fresh) - 1):
        if fight.fighters[index].status <= Status.DOWN:
            recover(fight, fight.fighters[index], minutes)
    assert log.faces_used == len(faces)
    log.scripted = False
    return after


def test_after_a_fight_the_best_carer_tries_each_wound_once():
    party = [person("Ann", state={"hp": 2, "wounds": 3}), person("Doc", skills={"medicine": 2})]
    after = rest(party, 10, *(10, 10, 5, 5), *(1, 2, 3, 4), *(5, 5, 5, 4))
    assert (after["Ann"].hp, after["Ann"].wounds, after["Doc"].criticals) == (2 + 3 + 0 + 2, 0, 0)


@pytest.mark.parametrize(
    ("state", "faces", "status"),
    [
        ({}, (7, 7), Status.STANDING),
        ({"hp": -5}, (7, 7), Status.DOWN),
        ({}, (7, 6), Status.DEAD),
        ({"wounds": 2}, (1, 2, 7, 7), Status.STANDING),
        ({"wounds": 2, "dies_in": 1}, (1, 2), Status.DEAD),
    ],
)
def test_the_dying_are_saved_in_time_or_die(state, faces, status):
    after = rest([person("Ann", state=DYING | state), person("Bob")], 1, *faces)
    assert (after["Ann"].status, after["Ann"].dying) == (status, False)


def test_a_minute_outlasts_the_longest_dying():
    shot = Scene(person("Ann", hp=1), gunman("Foe"), distance=5).idle("Ann").rolls(Foe=(5, 4, 4), Ann=(10,))
    assert shot["Ann"].dying
    assert rest(shot, 1)["Ann"].status == Status.DEAD


def test_without_a_rest_the_dying_go_on_dying():
    after = rest([person("Ann", state=DYING), person("Bob")], 0).idle("Bob", "Foe").rolls().rolls()
    assert after["Ann"].dying
    assert after.rolls()["Ann"].status == Status.DEAD


def test_the_gravely_wounded_need_a_hospital():
    party = [person("Ann", state={"status": "down", "hp": -5, "wounds": 0}), person("Bob")]
    assert rest(party, DAY - 1, hospital=False)["Ann"].status == Status.DOWN
    assert rest(party, DAY, hospital=False)["Ann"].status == Status.DEAD
    outcomes = [rest(party, days * DAY)["Ann"] for days in (1, 2, 365)]
    assert [(ann.hp, ann.status) for ann in outcomes] == [
        (-4, Status.DOWN),
        (-3, Status.STANDING),
        (12, Status.STANDING),
    ]


@pytest.mark.parametrize(("hospital", "status"), [(True, Status.STANDING), (False, Status.DEAD)])
def test_a_major_crisis_needs_a_hospital(hospital, status):
    party = [person("Ann", state={"status": "down", "stress": -4, "shocks": 0}), person("Bob")]
    assert rest(party, DAY, stress=True, hospital=hospital)["Ann"].status == status


@pytest.mark.parametrize(
    ("state", "days", "phase", "status"),
    [
        ({"stress": 0}, 1, 1, Status.STANDING),
        ({"stress": 0}, 6, 0, Status.STANDING),
        ({"stress": -4, "status": "down"}, 365, 3, Status.DOWN),
    ],
)
def test_rest_undoes_only_the_first_two_phases_of_a_trouble(state, days, phase, status):
    party = [person("Ann", trouble="panic", state=state), person("Bob")]
    ann = rest(party, days * DAY, stress=True)["Ann"]
    assert (ann.tallies[Tally.TROUBLE_PHASE], ann.status) == (phase, status)


def test_psychology_after_a_fight_needs_someone_else():
    ann = person("Ann", skills={"psychology": 1}, state={"stress": 1})
    assert rest([ann], 10, stress=True)["Ann"].stress == 1
    assert rest([ann, person("Bob", skills={"psychology": 1})], 10, 9, 5, 5, stress=True)["Ann"].stress == 3


def test_guns_are_refilled_and_knives_picked_up_but_grenades_are_gone():
    weapons = [{"name": "revolver", "ammo": 12}, "knife", "grenade"]
    state = {"ammo": {"revolver": 1, "knife": 0, "grenade": 0}, "spare": {"revolver": 3}}
    at_once, rested = (rest([person("Ann", weapons, state=state)], minutes)["Ann"] for minutes in (0, 1))
    assert (at_once.loaded[:3], at_once.usable) == ([1, 0, 0], 0b10001)
    assert (rested.loaded[:3], rested.spare[0], rested.usable) == ([4, 1, 0], 0, 0b10011)


def test_no_rest_gives_back_deusex_points_or_the_test():
    scene = Scene(fencer("Ann", deusex=3), person("Foe"), deusex_effect="rout")
    scene.plan("Ann", Call.CALL).answers("Ann", Question.SPEND, Spend.ADD_A_DIE, Spend.ROLL)
    after = rest(scene.rolls(Ann=[1, 2, 1, 2, 3, 4], Foe=[1, 2]), 30 * DAY, deusex_effect="rout")
    after.idle("Ann", "Foe").rolls()
    assert after["Ann"].points == after.fight.points_left == 1
    assert Question.DEUSEX_TEST not in [question for _, question, _ in after.asked]


def test_one_who_falls_and_is_raised_in_a_round_loses_its_action():
    party = [person("Bob", stats={"AGI": 2}), person("Ann", hp=2)]
    scene = (
        Scene(party, gunman("Foe"), turn_order="agility").plan("Bob", Action.FIRST_AID).plan("Ann", Action.FIRST_AID)
    )
    scene.answers("Foe", Question.TARGET, "Ann").rolls(Foe=[4, 4, 5], Ann=[5], Bob=[7, 7])
    assert (scene["Ann"].hp, scene["Ann"].status, scene["Ann"].wounds) == (-3, Status.STANDING, 1)


@pytest.mark.parametrize(("lost", "difficulty"), [(0, 1), (0, 15), (0, 52), (0, 100), (2, 20), (4, 9)])
def test_the_odds_that_guide_choices_are_exact(lost, difficulty):
    scene = Scene(person("Ann", skills={"brawl": 3}, stats={"FOR": 2}), person("Foe"), crossed_tests=True)
    pool, total = scene.sheet("Ann").grip, (5 - lost) @ icepool.d10 + 2
    assert chance(pool, lost, difficulty) == pytest.approx(float(total.probability(">=", difficulty)))
    assert mean_margin(pool, lost, difficulty) == pytest.approx(
        float(total.map(lambda t: max(0, t - difficulty)).mean())
    )
