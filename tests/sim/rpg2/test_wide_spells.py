"""Spells with an area, a protection or an initiative of their own."""

import pytest

from rixe.agents.runtime.simulator import Simulator
from rixe.scenarios import InputError
from rixe.sim.rpg2.events import Event
from rixe.sim.rpg2.questions import Action, Question
from support.modes import played_by
from support.rpg2 import A_FIRST, CHEST, acts_at, dealing, drill, fight, fighter, offered
from support.table import two_sides

BLAST = {"name": "blast", "cost": 4, "kind": "mental", "damage": "5", "range": 20, "radius": 2}
SHELL = {"name": "shell", "cost": 2, "protection": "3", "rounds": 1, "range": 10}
QUICK = {"initiative": 20}


def mage(*spells, **keys):
    return fighter("A", spells=list(spells), **{"POU": 6, "magic": 6, "at": [0, 0]} | keys)


def standing(**places):
    return [fighter(name, at=at) for name, at in places.items()]


def test_an_area_catches_all_within_it_and_each_resists_alone():
    table = drill(mage(BLAST), standing(B=[10, 0], C=[12, 0], D=[12.5, 0]))
    table.plan("A", Action.CAST).answers("A", Question.TARGET, "B").round(6, 1, 1, 1, 12, 1, 20)
    assert [table[name].hp for name in "BCD"] == [18, 13, 18]
    assert (table["A"].magic, table["A"].attacks, table["A"].hits) == (14, 1, 1)


def test_only_a_reckless_caster_catches_an_ally():
    def table(**keys):
        allies = [mage(BLAST | {"resistible": False} | keys), fighter("E", at=[9, 0])]
        return drill(allies, standing(B=[10, 0], C=[15, 0])).plan("A", Action.CAST).plan("E", Action.WAIT)

    careful = table().round(6, 1, 1, 1, 12)
    assert (offered(careful, "A", Question.TARGET), careful["E"].hp) == ([careful["C"].index], 18)
    reckless = table(reckless=True).answers("A", Question.TARGET, "B").round(6, 1, 1, 1, 12)
    assert ([reckless[name].hp for name in "EBC"], reckless["A"].damage_dealt) == ([13, 13, 18], 5)


def test_a_wall_shelters_from_an_area():
    foes, wall = standing(B=[10, 0], C=[11, 0]), {"points": [[10.5, -5], [10.5, 5]]}
    table = drill(mage(BLAST | {"resistible": False}), foes, wall=[wall]).plan("A", Action.CAST).round(6, 1, 1, 12)
    assert [table[name].hp for name in "BC"] == [13, 18]


def test_an_area_is_overspent_once():
    spell = BLAST | {"cost": 20, "resistible": False}
    table = drill(mage(spell), standing(B=[10, 0], C=[11, 0])).plan("A", Action.CAST).round(6, 1, 1, 12)
    assert [table[name].hp for name in "ABC"] == [16, 13, 13]


def test_a_helpful_area_reaches_only_allies():
    balm = {"name": "balm", "cost": 2, "healing": "5", "radius": 3}
    table = drill([mage(balm, hp=5), fighter("E", at=[1, 0], hp=5)], fighter("B", at=[2, 0], hp=5))
    table.plan("A", Action.CAST).plan("E", Action.WAIT).round(6, 1, 1, 12)
    assert [table[name].hp for name in "AEB"] == [10, 10, 5]


def test_a_protecting_spell_is_one_more_layer_until_it_ends():
    table = fight(mage(SHELL), fighter("B", dealing(4), at=[1, 0], melee=10)).plan("A", Action.CAST)
    assert table.round(*A_FIRST, 12, 5, CHEST)["A"].hp == 17
    assert table.plan("A", Action.WAIT).round(5, CHEST)["A"].hp == 16
    assert len(table.events(Event.WARD_ENDS)) == 1
    assert table.round(5, CHEST)["A"].hp == 12


def test_a_spell_has_its_own_initiative():
    tables = [drill(mage(BLAST | keys), standing(B=[10, 0])) for keys in ({}, {"initiative": -3})]
    plain, slow = (acts_at(table.plan("A", Action.CAST).round(*A_FIRST, 20), "A") for table in tables)
    assert slow == plain - 3


def first_cast(allies, foes):
    """The spell that a veteran casts first, and on whom."""
    scenario = played_by(two_sides("rpg2", allies, foes, max_rounds=1), "veteran", "basic")
    simulator = Simulator(scenario, logged=True)
    simulator.begin(1, 0)
    cast = next(event for event in simulator.history if event.kind == Event.CASTS)
    return scenario.fighters[0].spec.spells[cast.values[-1]].name, scenario.fighters[cast.target].name


@pytest.mark.xdist_group("rpg2")
def test_a_veteran_aims_an_area_where_it_catches_most():
    foes = standing(B=[-15, 0], C=[15, 1.5], D=[15, 0], F=[15, -1.5])
    assert first_cast(mage(BLAST | QUICK), foes) == ("blast", "D")


@pytest.mark.xdist_group("rpg2")
def test_a_veteran_protects_an_ally_in_danger_unless_an_attack_is_listed_first():
    ally, foe, dart = fighter("E", at=[9, 0]), standing(B=[18, 0]), BLAST | QUICK | {"radius": 0.1}
    assert first_cast([mage(SHELL | QUICK, dart), ally], foe) == ("shell", "E")
    assert first_cast([mage(dart, SHELL | QUICK), ally], foe) == ("blast", "B")


@pytest.mark.parametrize(
    ("spell", "words"),
    [
        ({"name": "shell", "cost": 2, "protection": "1d4"}, "Add rounds"),
        (SHELL | {"reckless": True}, "only a harmful spell with a radius"),
        (BLAST | {"radius": 0}, "more than 0"),
    ],
)
def test_mistakes_in_wide_spells(spell, words):
    with pytest.raises(InputError, match=words):
        two_sides("rpg2", mage(spell), fighter("B"))
