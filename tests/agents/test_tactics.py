"""What the interpreter makes of a rule. The fights are RPG 2.0's, but the words are those of every system."""

import pytest

from rixe.agents.runtime.simulator import Simulator
from rixe.sim.rpg2.questions import Action, Posture, Question
from support.table import two_sides

pytestmark = pytest.mark.xdist_group("rpg2")

HERO = {"name": "Hero", "stats": {"HAB": 20}, "weapons": ["sabre"], "at": [0, 0]}
OGRE = {"name": "Ogre", "stats": {"COR": 10}, "skills": {"melee": 8}, "weapons": ["claymore"], "at": [1.5, 0]}
IMP = {"name": "Imp", "stats": {"COR": 2}, "at": [0, 1.8]}
ARCHER = {"name": "Archer", "weapons": ["short bow"], "at": [1, 0]}


def answer_to(question, rules, a=HERO, b=(OGRE, IMP, ARCHER), **top):
    """What the first fighter's tactics say, the first time that it is asked."""
    scenario = two_sides("rpg2", a, list(b), **top).with_agents({"a": {"rule": rules}, "b": "basic"})
    simulator = Simulator(scenario, external=[0], advised=True)
    simulator.begin(1, 0)
    while (simulator.fight.question, simulator.fight.decider) != (question, 0):
        simulator.answer(simulator.controllers.suggested)
    return (
        scenario.fighters[simulator.controllers.suggested].name
        if simulator.fight.asks_target
        else simulator.controllers.suggested
    )


def holds(condition, **setting):
    return answer_to(Question.POSTURE, [{"if": condition, "then": "attack all out"}], **setting) == Posture.OFFENSIVE


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("hp below 6", False),
        ("hp at most 6", True),
        ("hp is 6", True),
        ("hp >= 7", False),
        ("hp below 50%", True),
        ("hp below 40%", False),
        ("not hp below 40%", True),
        ("outnumbered", True),
        ("not outnumbered", False),
        ("outnumbering", False),
        ("outnumbered and round above 1", False),
        ("foes is 3 and allies is 0", True),
        ("foes in reach is 3 and engaged and in reach", True),
        ("distance is 1", True),
        ("target shooter and target hp is 15", True),
        ("shooter", False),
        ("ally down", False),
        ("ward hp above 0", False),
        ("not ward engaged", False),
        ("must hold", False),
        ("not in cover", True),
    ],
)
def test_a_condition_says_what_can_be_seen(condition, expected):
    assert holds(condition, a=HERO | {"hp": 6}) == expected


def test_conditions_on_allies_ammunition_and_cover():
    squire = {"name": "Squire", "hp": 3, "at": [-6, 0]}
    fallen = {"name": "Fallen", "at": [-1, 0], "state": {"status": "down", "hp": 0, "bleeding": 1}}
    assert holds("ally down and ally dying and allies is 1", a=[HERO, squire, fallen])
    assert holds("ward hp is 3 and ward distance is 6 and not ward engaged", a=[HERO, squire, fallen])
    wall = {"name": "wall", "at": [-10, 0], "radius": 2, "cover": 1}
    assert holds("cover distance is 8 and not in cover", place=[wall])
    gunner = HERO | {"weapons": ["pistol"], "state": {"ammo": {"pistol": 2}}}
    rules = [{"if": "shooter and in range and ammunition is 2", "then": "aim head"}]
    assert answer_to(Question.ACTION, rules, a=gunner) == Action.AIMED_SHOT


@pytest.mark.parametrize(
    ("order", "name"),
    [
        ("target nearest", "Archer"),
        ("target weakest", "Imp"),
        ("target most dangerous", "Ogre"),
        ("target shooter", "Archer"),
        ('target "ogre"', "Ogre"),
        ("target ally's", "Imp"),
        ("target attacker", "Ogre"),
        ("target ward's attacker", "Imp"),
    ],
)
def test_a_choice_of_target(order, name):
    squire = {"name": "Squire", "at": [-9, 0], "state": {"target": "Imp"}}
    foes = (OGRE | {"state": {"target": "Hero"}}, IMP | {"state": {"target": "Squire"}}, ARCHER)
    assert answer_to(Question.TARGET, [{"then": order}], a=[HERO, squire], b=foes) == name


def test_attackers_are_those_who_can_strike_it_hand_to_hand():
    upon_it = {"state": {"target": "Hero"}}
    far_imp = IMP | {"at": [0, 30]}
    assert holds("attackers is 1", b=[foe | upon_it for foe in (OGRE, far_imp, ARCHER | {"at": [20, 0]})])
    assert holds("attackers is 2", b=[OGRE | upon_it, IMP | upon_it, ARCHER])


def test_the_first_rule_that_bears_on_a_question_answers_it():
    rules = [
        {"then": "target weakest"},
        {"if": "round above 1", "then": "defend"},
        {"then": "attack all out"},
        {"then": "target nearest"},
    ]
    assert (answer_to(Question.POSTURE, rules), answer_to(Question.TARGET, rules)) == (Posture.OFFENSIVE, "Imp")


def test_a_rule_for_others_or_for_a_forbidden_manoeuvre_is_passed_over():
    assert answer_to(Question.POSTURE, [{"for": "Ogre", "then": "attack all out"}]) == Posture.NORMAL
    rules = [{"then": "knock out"}, {"then": "disarm"}]
    assert answer_to(Question.ACTION, rules, a=HERO | {"forbid": "knock_out"}) == Action.DISARM


def test_nobody_gives_up_an_attack_for_a_move_that_it_cannot_make():
    assert answer_to(Question.ACTION, [{"then": "flee"}]) == Action.MOVE
    assert answer_to(Question.ACTION, [{"then": "flee"}], a=HERO | {"forbid": "flee"}) == Action.STRIKE
    assert answer_to(Question.ACTION, [{"then": "take cover"}]) == Action.STRIKE


def test_the_d6_is_fair_and_rolled_once_a_round():
    rules = [{"if": "d6 at most 2", "then": "knock out and attack all out"}]
    scenario = two_sides("rpg2", HERO, OGRE).with_agents({"a": {"rule": rules}})
    simulator, turns = Simulator(scenario, external=[0], advised=True), []
    for number in range(900):
        simulator.begin(1, number)
        answers = {}
        while Question.POSTURE not in answers:
            answers[simulator.fight.question] = simulator.controllers.suggested
            simulator.answer(simulator.controllers.suggested)
        turns.append((answers[Question.ACTION], answers[Question.POSTURE]))
    assert set(turns) == {(Action.KNOCK_OUT, Posture.OFFENSIVE), (Action.STRIKE, Posture.NORMAL)}
    assert turns.count((Action.KNOCK_OUT, Posture.OFFENSIVE)) == pytest.approx(300, abs=50)
