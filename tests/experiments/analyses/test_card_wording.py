"""How a card reads."""

import pickle

import pytest

from rixe.agents.tactics.words import measures_of, orders_of
from rixe.experiments.analyses.cards.wording import Wording
from rixe.sim.interface import catalogue
from rixe.sim.interface.card import card_guide
from support.cards import card_of
from support.modes import every_mode, scenarios_of
from support.table import two_sides

HERO = {"name": "Hero"}
GUARD = {"name": "Guard", "count": 2, "skills": {"melee": 5}, "weapons": ["sabre"]}
ARCHER = {"name": "Archer", "skills": {"ranged": 6}, "weapons": ["long bow"]}


def sheets(foes, *rules, **changes):
    scenario = two_sides("rpg2", HERO, foes).changed(changes)
    return list(Wording(card_of(scenario, *({"then": order} for order in rules))).sheets())


def test_rules_stand_in_the_order_of_a_turn_and_say_what_they_take_for_granted():
    (archer,) = sheets(ARCHER, "dodge", "target weakest", "quick", "knock out", "disarm")
    assert [(step.moment, step.text) for step in archer.steps] == [
        ("Action", "If it is about to strike hand to hand: strike to knock out."),
        ("", "If it is about to strike hand to hand: strike to disarm."),
        ("Weapon and manner", "If it is about to shoot: fire quickly."),
        ("Target", "Go for the enemy with the fewest hit points."),
        ("When attacked", "Always dodge, even at the cost of its action."),
    ]
    assert "it shoots" in archer.remarks[0]
    assert archer.remarks[1].startswith("Rule 1 exploits the book")


def test_a_shared_rule_has_its_gain_shown_once():
    guard, archer = sheets([GUARD, ARCHER], "target weakest")
    assert (guard.steps[0].adds, archer.steps[0].adds) == ("+1.0 ± 0.5, for all who follow it", "")


def test_nobody_is_given_what_it_may_not_do():
    foes = [GUARD | {"forbid": ["knock_out"]}, ARCHER, {"name": "Husk", "mind": "mindless"}]
    assert [len(sheet.steps) for sheet in sheets(foes, "knock out", "target weakest")] == [1, 2, 0]


def test_the_figures_that_the_table_needs():
    armour = [
        {"name": "cap", "protection": "1d4", "covers": [1]},
        {"name": "coat", "protection": "2", "covers": [9, 10, 11, 12]},
        {"name": "plate", "protection": "1d6", "covers": [9, 10]},
    ]
    late = GUARD | {"arrives": 3, "flee_at": 0.25, "max_hp": 18, "armour": armour, "forbid": ["knock_out"]}
    husk = {"name": "Husk", "mind": "mindless"}
    guard, husk = (dict(sheet.figures) for sheet in sheets([late, husk], **{"sides.b.morale": 0.5}))
    assert guard["skills"] == "melee 5"
    assert guard["arrives"] == "at the start of round 3"
    assert guard["runs"] == "at 4 hit points or fewer, or once its side has lost 2 of 3"
    assert guard["forbidden"] == "knock out"
    assert (
        guard["armour by location (d20)"]
        == "1 (head): 1d4 · 9–10 (chest): 2 + 1d6 · 11–12 (abdomen): 2 · none elsewhere"
    )
    assert (husk["runs"], husk["mind"]) == ("never of its own accord", "mindless, with no tactics and no fear")


@every_mode
def test_a_guide_places_every_question_and_names_only_words_that_exist(system, mode):
    played = catalogue.system(system).modes[mode]
    guide, orders = card_guide(system, played), set(orders_of(played).entries)
    assert sorted(question for moment in guide.moments for question in moment.questions) == sorted(played.asks)
    stand_ins = {name for names in guide.computed_orders.values() for name in names}
    named = [*(moment.orders for moment in guide.moments), *guide.situations.values(), guide.deeds]
    assert stand_ins.union(guide.computed_orders, *named) - orders == set()
    assert not stand_ins & set(guide.computed_orders)
    assert set(guide.computed_conditions) <= set(measures_of(played).entries)


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_every_skirmish_has_a_guide_of_its_own(system):
    assert len(card_guide(system, catalogue.system(system).modes["skirmish"]).moments) > 2


@every_mode
def test_a_card_of_every_order_pickles(system, mode):
    scenario = scenarios_of(system, mode)[0]
    card = card_of(scenario, *({"then": name} for name in orders_of(scenario.mode).entries))
    assert Wording(pickle.loads(pickle.dumps(card))).markdown() == Wording(card).markdown()
