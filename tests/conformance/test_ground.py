"""Walls, doors, bodies and captives, in every system. Shapely is the judge of paths and sight."""

import itertools
import math

import numpy as np
import pytest
import shapely

from rixe.agents.runtime.simulator import Simulator
from rixe.experiments import simulate
from rixe.scenarios import load
from rixe.scenarios.staging.saved_state import snapshot
from rixe.scenarios.staging.stage import stage
from rixe.sim.core.events import Common
from rixe.sim.core.state import Ending, Status
from rixe.sim.mechanics.field import sees
from rixe.sim.mechanics.paths import find_way, route_length
from support.ground import CASTS, ROOM, door, fight_of, one, played, random_ground, told
from support.modes import every_system, played_by


def barriers(scenario, opened, sight=False):
    walls = [wall.points for wall in scenario.spec.wall if wall.blocks == "all" or not sight]
    shut = [door.points for door in scenario.spec.door if door.state == "locked"]
    shut += [door.points for number, door in enumerate(scenario.doors) if number not in opened]
    return shapely.MultiLineString(walls + shut)


@every_system
def test_no_move_crosses_a_wall_or_a_standing_enemy(system):
    legs = 0
    for seed in range(12):
        scenario = played_by(random_ground(system, seed), *[("random",), ("veteran", "random"), ("basic",)][seed % 3])
        teams = [fighter.side for fighter in scenario.fighters]
        for simulator in played(scenario, 3):
            at = [(sheet.x, sheet.y) for sheet in simulator.fight.sheets[: len(teams)]]
            opened = {number for number, door in enumerate(scenario.doors) if door.state == "open"}
            standing, stops, screens = (
                set(range(len(teams))),
                barriers(scenario, opened),
                barriers(scenario, opened, True),
            )
            for kind, actor, _, values, _ in simulator.history:
                if kind == Common.OPENS:
                    opened.add(values[0])
                    stops, screens = barriers(scenario, opened), barriers(scenario, opened, True)
                elif kind == Common.STATUS:
                    (standing.add if values[0] == Status.STANDING else standing.discard)(actor)
                elif kind in (Common.TURNS, Common.MOVES):
                    to = tuple(cm / 100 for cm in (values[:2] if kind == Common.TURNS else values[2:4]))
                    leg = shapely.LineString([at[actor], to])
                    assert leg.distance(stops) > 0.17, (seed, actor, leg)
                    for foe in (other for other in standing if teams[other] != teams[actor] and actor in standing):
                        nearest = shapely.shortest_line(leg, shapely.Point(at[foe]))
                        room = min(1.0, math.dist(at[actor], at[foe])) - 0.04
                        assert nearest.length > room or nearest.distance(screens) < 0.03, (seed, actor, foe, leg)
                    at[actor], legs = to, legs + 1
    assert legs > 500


@every_system
def test_fighters_see_what_shapely_sees_and_harm_nobody_else(system):
    hidden = 0
    for seed in range(20, 26):
        scenario = random_ground(system, seed)
        simulator = Simulator(scenario, external=[0, 1], advised=True)
        simulator.begin(1, 0)
        fight, fighters = simulator.fight, simulator.fight.fighters[: len(scenario.fighters)]
        while not simulator.over:
            screens = barriers(scenario, {n for n in range(len(scenario.doors)) if fight.opened[n]}, sight=True)
            pairs = [pair for pair in itertools.combinations(fighters, 2) if pair[0].active and pair[1].active]
            lines = shapely.linestrings([[(a.x, a.y), (b.x, b.y)] for a, b in pairs])
            for (a, b), gap in zip(pairs, shapely.distance(lines, screens), strict=True):
                assert 0 < gap < 0.01 or sees(a, b) == sees(b, a) == (gap > 0)
                hidden += gap == 0
            simulator.answer(simulator.controllers.suggested)
    assert hidden > 100


@pytest.mark.parametrize("seed", range(3))
def test_a_way_is_as_short_as_a_plain_search_finds(seed):
    scenario = random_ground("rpg2", seed)
    fight, solid = stage(scenario), barriers(scenario, range(len(scenario.doors))).buffer(0.196, quad_segs=2)
    starts = [(sheet.x, sheet.y) for sheet in fight.sheets[:8]]
    points = np.vstack([starts, shapely.get_coordinates(solid.buffer(0.002, join_style="mitre").boundary)])
    ends = np.stack(np.broadcast_arrays(points[:, None], points[None]), axis=2)
    shapely.prepare(solid)
    lengths = np.where(
        shapely.intersects(solid, shapely.linestrings(ends)), np.inf, np.hypot(*np.diff(ends, axis=2).T[:, 0])
    )
    for via in range(len(points)):
        lengths = np.minimum(lengths, lengths[:, via, None] + lengths[via])
    for first, second in itertools.combinations(range(8), 2):
        assert find_way(fight, *starts[first], *starts[second]) == (lengths[first, second] < np.inf)
        if lengths[first, second] < np.inf:
            assert route_length(fight.ground.way) == pytest.approx(lengths[first, second], rel=0.08, abs=0.1)


@every_system
def test_one_fighter_holds_a_doorway_and_those_behind_are_safe_until_it_falls(system):
    hero, foe, _ = CASTS[system]
    ours = [one(hero, (-0.3, 0)), one(foe, (-3, 0), name="Ward")]
    holding = {"rule": [{"then": "hold ground"}, {"use": "veteran"}]}
    scenario = fight_of(system, ours, [one(foe, (6, 0), count=6)], (holding, "veteran"), wall=ROOM, door=door("open"))
    simulator, watched = Simulator(scenario, external=[1], advised=True), 0
    for number in range(15):
        simulator.begin(1, number)
        holder, ward, *foes = simulator.fight.fighters[:8]
        while not simulator.over and holder.active and (holder.x, holder.y) == (-0.3, 0):
            assert ward.damage_taken == 0
            assert all(other.x > 0 for other in foes)
            simulator.answer(simulator.controllers.suggested)
            watched += holder.damage_taken > 0
    assert watched > 15


@every_system
def test_a_shut_door_takes_an_action_and_a_locked_one_gives_a_quick_timeout(system):
    hero, foe, shooter = CASTS[system]
    bands = [one(hero, (-1, 0)), one(shooter, (-4, 0))], [one(foe, (1, 0))]
    for simulator in played(fight_of(system, *bands, wall=ROOM, door=door()), 5):
        assert len(told(simulator, Common.OPENS)) == 1
        assert simulator.fight.ending != Ending.TIMEOUT
    locked = fight_of(system, *bands, wall=ROOM, door=door("locked"))
    assert "no way leads" in locked.warnings[-1]
    result = simulate(locked, fights=20, seed=1)
    assert set(result.fights["ending"]) == {"timeout"}
    assert result.fights["rounds"].max() < 12
    assert result.fighters["damage_taken"].sum() == 0


@every_system
def test_whoever_opens_a_door_makes_no_attack_in_that_round(system):
    hero, foe, _ = CASTS[system]
    waiting = {"rule": [{"then": "hold ground"}]}
    rules = {"max_actions": 1} if system == "fluid" else {}
    bands = [one(hero, (-0.6, 0))], [one(foe, (0.6, 0))]
    scenario = fight_of(system, *bands, ("basic", waiting), wall=ROOM, door=door(), max_rounds=1, rules=rules)
    for simulator in played(scenario, 10):
        assert told(simulator, Common.OPENS)
        assert simulator.fight.fighters[0].attacks <= simulator.fight.fighters[1].attacks  # it may counter


@every_system
def test_shots_cross_a_river_and_not_a_wall(system):
    _, foe, shooter = CASTS[system]
    for blocks, harmed in (("movement", True), ("all", False)):
        wall = {"points": [[0, -500], [0, 500]], "blocks": blocks}
        scenario = fight_of(system, [one(shooter, (-5, 0))], [one(foe, (4, 0))], ("basic", "basic"), wall=wall)
        fighters = simulate(scenario, fights=20, seed=1).fighters
        assert (fighters.filter(side="them")["damage_taken"].sum() > 0) == harmed


@every_system
def test_a_shooter_moves_only_until_it_has_a_line_of_sight(system):
    _, foe, shooter = CASTS[system]
    waiting = {"rule": [{"then": "hold ground"}]}
    bands = [one(shooter, (-3, 0))], [one(foe, (9, 0))]
    scenario = fight_of(system, *bands, ("basic", waiting), wall={"points": [[0, -2], [0, 2]]}, max_rounds=4)
    for simulator in played(scenario, 3):
        archer = simulator.fight.fighters[0]
        assert archer.attacks > 0
        assert archer.x < 1


@every_system
def test_a_cornered_fighter_cannot_flee(system):
    hero, foe, _ = CASTS[system]
    running, holding = {"rule": [{"then": "flee"}]}, {"rule": [{"then": "hold ground"}]}
    for at, fled in (((0.3, 0), False), ((20, 20), True)):
        bands = [one(hero, at, max_hp=200)], [one(foe, (-6, 0))]
        scenario = fight_of(system, *bands, (holding, running), wall=ROOM, door=door("open"), max_rounds=60)
        statuses = simulate(scenario, fights=20, seed=1).fighters.filter(side="them")["status"]
        assert ("fled" in set(statuses)) == fled


@every_system
def test_allies_change_places(system):
    hero, foe, _ = CASTS[system]
    relief = {"rule": [{"for": "First", "if": "at a door", "then": "change places"}, {"then": "hold ground"}]}
    ours = [one(hero, (-0.3, 0), name="First"), one(hero, (-1.4, 0), name="Second")]
    bands, waiting = (ours, [one(foe, (9, 0))]), {"rule": [{"then": "hold ground"}]}
    scenario = fight_of(system, *bands, (relief, waiting), wall=ROOM, door=door("open"), max_rounds=2)
    first, second = next(played(scenario, 1)).fight.fighters[:2]
    assert (first.x, second.x) == (-1.4, -0.3)


@every_system
def test_hold_the_door_goes_there_and_stays(system):
    hero, foe, _ = CASTS[system]
    orders = {"rule": [{"then": "hold the door"}]}, {"rule": [{"then": "hold ground"}]}
    scenario = fight_of(
        system, [one(hero, (-4, 2))], [one(foe, (9, 0))], orders, wall=ROOM, door=door("open"), max_rounds=8
    )
    holder = next(played(scenario, 1)).fight.fighters[0]
    assert math.dist((holder.x, holder.y), (0, 0)) <= 0.6


def hostage(system, jailer="veteran", **top):
    hero, foe, _ = CASTS[system]
    ours = [one(hero, (-20, 0)), one(hero, (-20, 3), name="Second"), one(foe, (6, 0), name="Miller", captive=True)]
    theirs = [one(foe, (7, 0), name="Jailer"), one(foe, (-12, 3), name="Chief")]
    return fight_of(system, ours, theirs, ("veteran", jailer), {"rescue": "Miller"}, **top)


@every_system
def test_a_captive_takes_no_part_and_is_left_alone(system):
    for jailer in ("veteran", "random", "basic"):
        result = simulate(hostage(system, jailer), fights=40, seed=1)
        miller = result.fighters.filter(name="Miller")
        assert set(miller["status"]) == {"standing"}
        assert miller["damage_taken"].sum() == miller["damage_dealt"].sum() == 0


@every_system
def test_freeing_the_captive_wins(system):
    waiting = {"rule": [{"then": "hold ground"}]}
    scenario = hostage(system, waiting).changed({"sides.them.Jailer.at": [30, 30], "sides.them.Chief.at": [30, -30]})
    for simulator in played(scenario, 3):
        assert (simulator.fight.winner, simulator.fight.ending) == (0, Ending.GOAL)
        assert len(told(simulator, Common.FREES)) == 1


@every_system
def test_captors_kill_the_captive_when_their_tactics_say_so(system):
    timed = {"rule": [{"for": "Jailer", "if": "round at least 2", "then": "kill the captive"}, {"then": "hold ground"}]}
    for simulator in played(hostage(system, timed).changed({"sides.us.Second.at": [-40, 0]}), 3):
        assert (simulator.fight.winner, simulator.fight.round_number) == (1, 2)
        assert simulator.fight.fighters[2].status == Status.DEAD


@every_system
def test_captors_kill_the_captive_when_the_chief_falls(system):
    spiteful = {"rule": [{"for": "Jailer", "if": "Chief down", "then": "kill the captive"}, {"then": "hold ground"}]}
    scenario = hostage(system, spiteful).changed(
        {"sides.them.Chief.hp": 1, "sides.us.Miller.at": [60, 0], "sides.them.Jailer.at": [61, 0]}
    )
    ends = [[fighter.status for fighter in simulator.fight.fighters[2:5:2]] for simulator in played(scenario, 10)]
    assert any(miller == Status.DEAD for miller, _ in ends)
    assert all(chief != Status.STANDING for miller, chief in ends if miller == Status.DEAD)


@every_system
def test_a_saved_round_keeps_doors_and_captives(system):
    hero, foe, _ = CASTS[system]
    ours = [one(hero, (1, 0)), one(foe, (-2, 2), name="Miller", captive=True)]
    freeing = {"rule": [{"then": "free the captive"}, {"use": "veteran"}]}
    bands = ours, [one(foe, (9, 0), count=2, arrives=7)]
    scenario = fight_of(system, *bands, (freeing, "veteran"), wall=ROOM, door=door())
    simulator, saved = Simulator(scenario), {}
    simulator.before_round = lambda: saved.setdefault(simulator.fight.round_number, snapshot(scenario, simulator.fight))
    simulator.begin(1, 0)
    assert saved[6]["door"][0]["state"] == "open"
    assert saved[6]["side"][0]["fighter"][1]["state"]["freed"]
    resumed = next(played(load(saved[6]).with_agents({"us": freeing}), 1))
    ends = [[(f.hp, f.status, f.x, f.y) for f in each.fight.fighters[:4]] for each in (simulator, resumed)]
    assert ends[0] == ends[1]
