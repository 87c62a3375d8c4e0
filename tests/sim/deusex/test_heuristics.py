"""The heuristics behind the orders of tactics files."""

import pytest

from rixe.sim.core.state import NO_ANSWER, Move
from rixe.sim.deusex.ai import attacks, blasts, heuristics
from rixe.sim.deusex.state import Action, Question
from support.deusex import Scene, fencer, gunman, person


def answer(scene, question, heuristic, *given):
    """Ann's, who is listed first."""
    fight = scene.fight
    scene.play(None, lambda news: fight.choices > 0 and (fight.decider, fight.question) == (0, question))
    return heuristic(fight, fight.fighters[0], *given)


def test_the_threat_is_not_the_one_with_no_dice_left():
    foes = [gunman("Spent", hp=-3, at=[10, 0]), gunman("Fresh", at=[12, 0]), gunman("Far", "M16", at=[40, 0])]
    scene = Scene(gunman("Ann", at=[0, 0]), foes)
    assert answer(scene, Question.TARGET, heuristics.easiest_target, False) == 1
    assert heuristics.easiest_target(scene.fight, scene.fight.fighters[0], True) == 2


@pytest.mark.parametrize(("ally_at", "action"), [(0, Action.THROW), (17, NO_ANSWER)])
def test_a_grenade_spares_allies(ally_at, action):
    party = [person("Ann", ["pistol", "grenade"], at=[0, 0]), gunman("Bob", at=[ally_at, 0])]
    scene = Scene(party, gunman("Foe", at=[20, 0]))
    assert answer(scene, Question.ACTION, blasts.use_explosive, Action.THROW) == action


@pytest.mark.parametrize(("distance", "action"), [(12, Action.STRIKE), (13, Action.SHOOT)])
def test_a_fencer_with_a_gun_strikes_when_it_can(distance, action):
    ann = person("Ann", ["pistol", "machete"], {"blades": 2})
    assert answer(Scene(ann, fencer("Foe"), distance), Question.ACTION, heuristics.best_attack) == action


@pytest.mark.parametrize(("radius", "move"), [(30, Move.BACK_AWAY), (12, NO_ANSWER)])
def test_backing_away_stops_at_the_edge(radius, move):
    scene = Scene(gunman("Ann"), fencer("Foe"), 10, top={"field_radius": radius})
    assert answer(scene, Question.FOOTWORK, heuristics.back_away) == move


def test_weighing_up_strikes_at_the_gunman_before_a_nearer_bystander():
    foes = [person("Near", at=[3, 0]), gunman("Gun", at=[0, 8])]
    assert answer(Scene(fencer("Ann", at=[0, 0]), foes), Question.TARGET, attacks.weigh_up) == 2


def test_a_gunman_keeps_shooting_at_an_enemy_who_charges_its_ally_from_afar():
    party = [person("Ann", ["pistol"], {"brawl": 1}, at=[0, 0]), person("Bob", at=[0, 1])]
    scene = Scene(party, person("Foe", at=[30, 0]))
    answer(scene, Question.ACTION, attacks.weigh_up)
    ann, foe = scene.fight.fighters[0], scene.fight.fighters[2]
    foe.action, foe.footwork, foe.target, foe.toward = Action.STRIKE, Move.CLOSE, 1, 1
    assert attacks.weigh_up(scene.fight, ann) == Action.SHOOT


def test_weighing_up_shoots_the_enemy_who_is_about_to_arrive():
    foes = [fencer("Slow", speed=2, at=[18, 0]), fencer("Quick", at=[0, 20])]
    assert answer(Scene(gunman("Ann", at=[0, 0]), foes), Question.TARGET, attacks.weigh_up) == 2
