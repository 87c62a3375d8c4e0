"""Power cards, consumables and first aid (2.2.1, 4.2, 4.4)."""

from rixe.sim.core.state import Status
from rixe.sim.systmj.events import Event
from rixe.sim.systmj.state import Action, Card, Question, Spread
from support.systmj import FIRST, actors, needed, offered, one_sided, table

THREE = [{"name": name} for name in "BCD"]
SWEEP = {"name": "sweep", "effect": "sweep", "targets": 2, "score": 60, "cost": 2}
BOLT = {"name": "bolt", "effect": "bolt", "points": [5, 8, 11], "range": 30, "score": 60}


def using(power, b=None, a=None, **top):
    played = one_sided({"powers": [power]} | (a or {}), b, **top)
    return played.plan("A", Card.ACTION, Action[power["effect"].upper()])


def can(played, action):
    """Whether A is offered an action in the next round, which it spends waiting."""
    played.plan("A", Card.ACTION, Action.WAIT).round()
    return action in offered(played, "A", Question.ACTION)[-1]


def test_a_sweep_attacks_several_foes_once_each():
    played = using(SWEEP, THREE).answers("A", Question.TARGET, "B", "C").round(FIRST, 60, 5, 99, 1, 99, 5, 6)
    assert [played[name].hp for name in "ABCD"] == [20 - 2 - 7, 17, 20, 20]
    assert offered(played, "A", Question.TARGET) == [[1, 2, 3], [2, 3]]


def test_a_failed_power_is_paid_for_and_a_failed_sweep_leaves_one_attack():
    played = using(SWEEP, THREE).round(FIRST, 61, 5, 5)
    assert (played["A"].hp, played["A"].attacks) == (18, 1)


def test_a_sweep_ends_when_its_user_stops_or_falls():
    assert using(SWEEP, THREE).plan("A", Action.SWEEP, Spread.STOP).round(FIRST, 60, 5, 5)["A"].attacks == 1
    played = one_sided([{"name": "A", "powers": [SWEEP], "hp": 3}, {"name": "Ally"}], THREE)
    played.plan("A", Action.SWEEP).plan("Ally", Action.WAIT).round(FIRST, 60, 99, 5, 1)
    assert (played["A"].status, played["A"].attacks) == (Status.DOWN, 1)


def test_an_ambush_spares_the_stealth_and_detection_rolls():
    ambush, sentry = {"name": "shadow", "effect": "ambush", "score": 60}, {"unaware": True}
    assert using(ambush, sentry).round(60, 5, 6)["B"].hp == 13
    assert actors(using(ambush, sentry).round(61, 5, 99), Event.SNEAKS, Event.COUNTERS) == ["A", "B"]


def test_a_bolt_is_a_ranged_attack_on_the_powers_score():
    played = using(BOLT, distance=30).round(61).round(60, 5).round(60, 99, 3)
    assert (played["B"].hp, played["A"].attacks, played["A"].hits) == (12, 3, 1)
    assert not can(using(BOLT, distance=31), Action.BOLT)


def test_a_power_needs_its_cost_a_use_and_its_charge():
    assert can(using(BOLT | {"cost": 4}, a={"hp": 5}), Action.BOLT)
    assert not can(using(BOLT | {"cost": 5}, a={"hp": 5}), Action.BOLT)
    assert not can(using(BOLT | {"uses": 1}).round(99), Action.BOLT)
    played = using(BOLT | {"recharge": 1}).round(99)
    assert [can(played, Action.BOLT) for _ in range(2)] == [False, True]


def test_a_special_skill_gives_a_power_its_score():
    played = one_sided({"skills": {"Trait de feu": 35}, "powers": ["fire bolt"]}).plan("A", Action.BOLT).round(99)
    assert (needed(played, Event.INVOKES), played.scenario.warnings) == ([35], ())


def test_fear_is_resisted_by_composure_and_wears_off():
    dread = {"name": "glare", "effect": "frighten", "amount": 20, "rounds": 1, "score": 60}
    played = using(dread, {"skills": {"composure": 45}}).round(5, 45)
    assert played["B"].fear == 0
    played.round(5, 46).plan("A", Action.STRIKE).round(FIRST, 5, 5).round(FIRST, 5, 5)
    assert needed(played, Event.DODGES) == [20, 40]


def test_wards_add_armour_points_and_do_not_pile_up():
    played = using({"name": "ward", "effect": "ward", "points": [2, 4, 6], "score": 60}, a={"armour": 3})
    assert [played.round(5, face)["A"].armour for face in (3, 1, 6)] == [7, 7, 9]


def test_a_consumable_takes_an_action_and_no_test_and_is_used_up():
    played = one_sided({"hp": 15, "consumables": ["healing potion", "medkit"]}).plan("A", Action.HEAL)
    assert played.round(1)["A"].hp == 19
    assert played.round(6)["A"].hp == 20
    assert offered(played, "A", Question.ASSET) == [[6, 7], [7]]


def test_a_boost_lasts_for_its_duration():
    played = one_sided({"consumables": [{"name": "stimulant", "rounds": 2}]}).plan("A", Action.BOOST).round()
    played.plan("A", Action.STRIKE)
    for _ in range(3):
        played.round(FIRST, 5, 5)
    assert needed(played, Event.STRIKES) == [60, 60, 40]


def test_powers_and_consumables_are_forbidden_apart():
    healer = {"hp": 5, "powers": [{"name": "healing touch", "score": 50}], "consumables": ["medkit"]}
    assert can(one_sided(healer | {"forbid": ["power"]}), Action.HEAL)
    assert not can(one_sided(healer | {"forbid": ["power", "consumable"]}), Action.HEAL)


def test_first_aid_works_once_and_may_bring_an_ally_back():
    played = table([{"name": "A", "skills": {"first_aid": 50}}, {"name": "Hurt", "hp": 2}])
    played.plan("A", Action.WAIT).plan("Hurt", Action.WAIT).answers("B", Question.TARGET, "Hurt").round(FIRST, 5, 99, 1)
    assert played.plan("B", Action.WAIT).plan("A", Action.FIRST_AID).round(51)["Hurt"].status == Status.DOWN
    played.round(50, 6)
    assert (played["Hurt"].status, played["Hurt"].hp) == (Status.STANDING, 2)
    assert not can(played, Action.FIRST_AID)
