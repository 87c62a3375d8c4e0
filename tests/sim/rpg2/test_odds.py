"""Every way that the dice can fall, against exact distributions."""

from collections import Counter
from fractions import Fraction

import pytest
from icepool import d

from rixe.sim.core import machine
from rixe.sim.core.events import Common
from rixe.sim.core.state import Status
from rixe.sim.rpg2.questions import Action, Defence, Posture
from rixe.sim.rpg2.rules.tables import Spot
from support.rpg2 import A_FIRST, CHEST, dealing, drill, fight, fighter


def exact(table, given, outcome):
    """The odds of each outcome of the first round, over every die after those given."""
    odds, scripts = Counter(), [(tuple(given), Fraction(1))]
    while scripts:
        faces, chance = scripts.pop()
        machine.begin(table.fight, 1)
        table.history.clear()
        log = table.fight.log
        log.scripted, log.faces_given, log.faces_used = True, len(faces), 0
        log.faces[: len(faces)] = faces
        table.step()
        while not (table.fight.between_rounds or table.fight.ending or log.faces_used > len(faces)):
            table.step()
        if log.faces_used == len(faces):
            odds[outcome(table["B"])] += chance
        else:
            sides = table.events(Common.DIE)[len(faces)][0]
            scripts += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(odds)


def odds_of(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def under(value):
    return d(20).map(lambda face: face == 1 or face <= min(19, value))


def lost(state):
    return state.damage_taken


def at_least_0(die):
    return die.map(lambda points: max(0, points))


@pytest.mark.parametrize(("defence", "value"), [(Defence.PARRY, 11 - 1), (Defence.DODGE, 9)])
def test_the_odds_that_a_blow_gets_past_a_defence(defence, value):
    table = fight(fighter("A", dealing(1), melee=6), fighter("B", "mace", melee=5, movement=3))
    table.plan("B", Posture.DEFENSIVE, defence)
    lands = d(20).map(lambda face: under(value - (9 - face)).if_else(0, 1) if face <= 9 else 0)
    assert exact(table, A_FIRST, lost) == odds_of(lands)


def test_the_odds_of_damage_through_armour_and_shield():
    victim = fighter("B", armour=["leather jacket"], shield="wooden heater")
    table = drill(fighter("A", "dagger", COR=2), victim)
    damage = at_least_0(at_least_0(d(6) - d(4)) - at_least_0(d(4) - 2) - d(4))
    assert exact(table, [*A_FIRST, 2, CHEST], lost) == odds_of(damage)


def test_the_odds_of_a_blowgun():
    table = drill(fighter("A", "blowgun"), distance=10).plan("B", Action.WAIT, Defence.TAKE_IT)
    assert exact(table, [*A_FIRST, 2, CHEST], lost) == odds_of(d(6) // 2)


def test_the_odds_of_a_punch():
    table = drill(fighter("A", COR=7, unarmed=3), rules={"local_hp": False})
    assert exact(table, A_FIRST, lost) == odds_of(d(20).map(lambda face: 9 - face + 1 if face <= 9 else 0))


def test_the_odds_of_a_knock_out():
    table = drill(fighter("A", unarmed=4)).plan("A", Action.KNOCK_OUT)
    assert exact(table, A_FIRST, lambda state: state.status)[Status.DOWN] == Fraction(10, 20) * Fraction(14, 20)


def test_the_odds_of_death_by_a_blow_aimed_at_the_head():
    """A blow of 5 kills on the head, and on a limb with a 10. The aim misses the head on 9 and 10, and still hits."""
    table = drill(fighter("A", dealing(5), melee=4)).plan("A", Action.AIMED_STRIKE, Spot.HEAD)
    stray = Fraction(2, 20) + Fraction(12, 20) * Fraction(1, 10)
    assert exact(table, A_FIRST, lambda state: state.status)[Status.DEAD] == Fraction(8, 20) + Fraction(2, 20) * stray
