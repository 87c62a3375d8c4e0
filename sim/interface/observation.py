"""Observations: the fight as the one who decides may know it."""

import math

from ..core.events import unlog
from ..core.rule import clear, hook, inlined, rule
from ..core.state import NOBODY, Fight, Fighter, FighterObservation, Light, Status
from ..mechanics.field import better_cover, cover_of, distance, distance_to, goal_place, in_reach

HP_SCALE = 50.0
METRES_SCALE = 50.0
ROUNDS_SCALE = 20.0
FARTHEST = 10.0  # in `-v1`, the value of some 400 km


@hook
def observe_system(fight: Fight, viewer: Fighter) -> None:
    """Fill the system's own fields of `fight.observation`, and of `fight.rows[row]` for `fight.row_fighters[row]`."""
    raise NotImplementedError


@inlined
def scaled(value: float, full: float) -> float:
    """A share of `full`, held between -1 and 1."""
    return max(-1.0, min(1.0, value / full))


@inlined
def metres(fight: Fight, length: float) -> float:
    """A share of 50 m. Past that, `-v0` stays at 1 and `-v1` goes on by the logarithm."""
    if fight.far_sighted and length > METRES_SCALE:
        return min(FARTHEST, 1.0 + math.log(length / METRES_SCALE))
    return scaled(length, METRES_SCALE)


@rule
def order_rows(fight: Fight, viewer: Fighter) -> None:
    """Rows go: the viewer, its allies, then its enemies, each in the scenario's order."""
    fight.row_fighters[0] = viewer.index
    rows = 1
    for enemies in range(2):
        for index in range(fight.setup.fighter_count):
            if index != viewer.index and int(fight.fighters[index].team != viewer.team) == enemies:
                fight.row_fighters[rows] = index
                rows += 1


@rule
def observe(fight: Fight, viewer: Fighter) -> None:
    logged = fight.log.count
    order_rows(fight, viewer)
    for row in range(fight.setup.fighter_count):
        _observe_fighter(fight, viewer, fight.fighters[fight.row_fighters[row]], fight.rows[row])
    _observe_fight(fight, viewer)
    observe_system(fight, viewer)
    unlog(fight, logged)


@rule
def _place_distance(fight: Fight, fighter: Fighter, index: int) -> float:
    if index == NOBODY:
        return -1.0
    place = fight.setup.places[index]
    return metres(fight, max(0.0, distance_to(fighter, place.x, place.y) - place.radius))


@rule
def _observe_fight(fight: Fight, viewer: Fighter) -> None:
    observation, setup = fight.observation, fight.setup
    clear(observation)
    if fight.choices > 0 and fight.decider == viewer.index:
        observation.question[fight.question] = 1.0
    observation.rounds_left = scaled(setup.max_rounds - fight.round_number, 100.0)
    observation.rounds_played = scaled(fight.round_number, ROUNDS_SCALE)
    observation.edge_distance = metres(fight, setup.radius - distance_to(viewer, setup.centre_x, setup.centre_y))
    observation.cover_distance = _place_distance(fight, viewer, better_cover(fight, viewer))
    observation.dim = setup.light == Light.DIM
    observation.dark = setup.light == Light.DARK
    observation.confined = setup.confined
    observation.goal_distance = _place_distance(fight, viewer, goal_place(fight, viewer))
    for side in range(setup.side_count):
        goal = setup.sides[side].goal
        done = fight.held[side] if goal.hold != NOBODY else fight.round_number - 1
        left = scaled(max(0, goal.rounds - done), ROUNDS_SCALE) if goal.rounds > 0 else 0.0
        if setup.sides[side].team == viewer.team:
            observation.must_hold = max(observation.must_hold, 1.0 * (goal.hold != NOBODY))
            observation.must_escape = max(observation.must_escape, 1.0 * (goal.escape != NOBODY))
            observation.goal_rounds_left = max(observation.goal_rounds_left, left)
        else:
            observation.foes_must_hold = max(observation.foes_must_hold, 1.0 * (goal.hold != NOBODY))
            observation.foes_must_escape = max(observation.foes_must_escape, 1.0 * (goal.escape != NOBODY))
            observation.foes_goal_rounds_left = max(observation.foes_goal_rounds_left, left)


@rule
def _observe_fighter(fight: Fight, viewer: Fighter, fighter: Fighter, row: FighterObservation) -> None:
    sheet = fight.sheets[fighter.index]
    clear(row)
    row.is_self = fighter.index == viewer.index
    row.is_enemy = fighter.team != viewer.team
    row.active = fighter.active
    row.down = fighter.status == Status.DOWN
    row.arrives_in = scaled(max(0, sheet.arrives - fight.round_number), ROUNDS_SCALE)
    row.hp_share = scaled(fighter.hp, sheet.max_hp)
    row.hp = scaled(fighter.hp, HP_SCALE)
    row.distance = metres(fight, distance(viewer, fighter))
    row.in_reach = in_reach(viewer, fighter)
    row.cover = scaled(cover_of(fight, fighter), 3.0)
    row.my_target = viewer.target == fighter.index
    row.targets_me = fighter.target == viewer.index
    row.dying = fighter.dying
    row.routed = fighter.routed
    row.surprised = fighter.surprised
    row.goal_distance = -1.0
    if fight.setup.has_goals:
        row.goal_distance = _place_distance(fight, fighter, goal_place(fight, fighter))
        row.is_prize = is_prize(fight, fighter)


@rule
def is_prize(fight: Fight, fighter: Fighter) -> bool:
    """Whether a goal is to defeat, protect or rescue this fighter."""
    named = False
    for side in range(fight.setup.side_count):
        goal = fight.setup.sides[side].goal
        named |= goal.defeat == fighter.index or goal.protect == fighter.index or goal.rescue == fighter.index
    return named
