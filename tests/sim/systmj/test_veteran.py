"""Orders do what their text says, and the veteran earns its name."""

import pytest

from rixe.agents.runtime.simulator import Simulator
from rixe.experiments import simulate
from rixe.scenarios import load
from rixe.sim.core.events import Common
from rixe.sim.systmj.events import Event
from support import ROOT
from support.systmj import BLADE, BOW, table

pytestmark = pytest.mark.xdist_group("systmj")


def played(then, a=None, b=None, rounds=1, **top):
    """The events of the first fighter, whose side follows one order against `basic`."""
    scenario = table(a, b, max_rounds=rounds, **top).scenario
    agent = then if then == "veteran" else {"rule": [{"then": then}]}
    simulator = Simulator(scenario.with_agents({"a": agent, "b": "basic"}), logged=True)
    simulator.begin(1, 0)
    return [(logged_event.kind, logged_event.target) for logged_event in simulator.history if logged_event.actor == 0]


@pytest.mark.parametrize(("hp", "drinks"), [(10, True), (11, False)])
def test_heal_lays_action_only_when_someone_needs_it(hp, drinks):
    events = played("heal", {"hp": hp, "consumables": ["healing potion"]}, distance=30)
    assert ((Event.CONSUMES, -1) in events) == drinks


def test_a_grenade_goes_to_the_crowd_and_never_near_an_ally():
    thrower = {"name": "A", "at": [0, 0], "weapons": [BLADE, "grenade"], "stats": {"RAP": 99}}
    foes = [{"name": "Near", "at": [10, 0]}, {"name": "B", "at": [0, 20]}, {"name": "C", "at": [1, 20]}]
    assert {(Event.THROWS, 2), (Event.THROWS, 3)} & set(played("use missiles", [thrower], foes))
    assert (Event.THROWS, 2) in played("use missiles", [thrower, {"name": "Ally", "at": [0, 19]}], foes)


@pytest.mark.parametrize(("forbid", "waits"), [([], True), (["idle_counter"], False)])
def test_it_lives_on_counters_only_where_that_is_allowed(forbid, waits):
    assert ((Event.WAITS, -1) in played("live on counters", {"forbid": forbid})) == waits


def test_the_veteran_gives_up_waiting_for_an_enemy_who_never_strikes():
    events = played("veteran", {"max_hp": 99}, {"weapons": [BOW, BLADE], "shield": {"def": 40}}, rounds=4)
    assert [kind for kind, _ in events if kind in (Event.WAITS, Event.STRIKES)] == [Event.WAITS] * 2 + [
        Event.STRIKES
    ] * 2


@pytest.mark.parametrize("name", ["duel", "melee", "firefight"])
def test_the_veteran_beats_basic_and_finishes_against_itself(name):
    mirror = load(ROOT / "scenarios" / "mirrors" / "systmj" / f"{name}.toml")
    won, even = (
        simulate(mirror, 1000, seed=1, agents={"a": "veteran", "b": rival}, rows=False, jobs=1).summary
        for rival in ("basic", "veteran")
    )
    assert won.sides["a"].win.mean > 0.65
    assert even.timeout.mean < 0.02


def test_weighing_up_reloads_a_rifle_rather_than_draw_a_dagger():
    empty = {"weapons": ["rifle", "dagger"], "stats": {"FOR": 90}, "state": {"ammo": {"rifle": 0}}}
    assert (Event.RELOADS, -1) in played("weigh up", empty, {"weapons": [], "max_hp": 99})


@pytest.mark.parametrize(("damage", "sweeps"), [(1, True), (20, False)])
def test_weighing_up_sweeps_only_when_the_counters_are_bearable(damage, sweeps):
    foes = [{"name": name, "weapons": [{"damage": [damage] * 3}]} for name in "BC"]
    warrior = {"max_hp": 99, "powers": [{"name": "whirlwind", "score": 90, "cost": 0}]}
    assert ((Event.INVOKES, -1) in played("weigh up", warrior, foes)) == sweeps


def test_target_threat_walks_past_a_club_to_a_rifle_more_than_one_move_away():
    foes = [{"name": "B", "at": [6, 0], "weapons": ["club"]}, {"name": "C", "at": [0, 20], "weapons": ["rifle"]}]
    assert (Common.MOVES, 2) in played("target threat", {"at": [0, 0], "max_hp": 99}, foes)


@pytest.mark.parametrize(("weapon", "throws"), [("club", True), ("rifle", False)])
def test_weighing_up_throws_knives_only_when_no_enemy_shoots(weapon, throws):
    thrower = {"at": [0, 0], "max_hp": 99, "weapons": ["stiletto", "throwing knives"]}
    foes = [{"name": "B", "at": [8, 0]}, {"name": "C", "at": [30, 0], "weapons": [weapon]}]
    assert ((Event.THROWS, 1) in played("weigh up", thrower, foes)) == throws
