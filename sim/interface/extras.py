"""The observations of `-v1`: those of `-v0`, and what it could not see of walls, doors, captives and abilities."""

from ..core.rule import clear, cold, rule
from ..core.state import NO_WAY, NOBODY, SCREENED, Fight, Fighter, FighterExtras, Gain, Mind
from ..mechanics.doorways import door_held_by, middle_of, nearest_door
from ..mechanics.field import SLACK, distance_to, sees, straight_distance
from .observation import metres, observe, scaled

GAINS = len(Gain)
_BONUS_SCALE = 20.0


@rule
def observe_more(fight: Fight, viewer: Fighter) -> None:
    fight.far_sighted = True
    observe(fight, viewer)
    observe_extras(fight, viewer)
    for row in range(fight.setup.fighter_count):
        fighter = fight.fighters[fight.row_fighters[row]]
        if not sees(viewer, fighter):  # which the rules take to be beyond any range
            fight.rows[row].distance = metres(fight, straight_distance(viewer, fighter))
    fight.far_sighted = False


@rule
def observe_extras(fight: Fight, viewer: Fighter) -> None:
    """The rows must be in the viewer's order."""
    extras, setup = fight.extras, fight.setup
    clear(extras)
    extras.has_walls = fight.ground.words > 0
    extras.bodies_block = setup.bodies
    extras.door_distance = _door_distance(fight, viewer) if fight.ground.door_count > 0 else -1.0
    for side in range(setup.side_count):
        if setup.sides[side].goal.rescue != NOBODY and setup.sides[side].team == viewer.team:
            extras.must_rescue = 1.0
        elif setup.sides[side].goal.rescue != NOBODY:
            extras.foes_must_rescue = 1.0
    for row in range(setup.fighter_count):
        _observe_fighter(fight, viewer, fight.fighters[fight.row_fighters[row]], fight.extra_rows[row])


@cold
def _door_distance(fight: Fight, viewer: Fighter) -> float:
    door = nearest_door(fight, viewer)
    if door == NOBODY:
        return -1.0
    x, y = middle_of(fight, door)
    return metres(fight, distance_to(viewer, x, y))


@rule
def _observe_fighter(fight: Fight, viewer: Fighter, fighter: Fighter, row: FighterExtras) -> None:
    obstacle, gap = viewer.obstacles[fighter.index], straight_distance(viewer, fighter)
    clear(row)
    row.in_sight = sees(viewer, fighter)
    row.screened = obstacle == SCREENED
    row.walk_distance = -1.0 if obstacle == NO_WAY else metres(fight, max(gap, 1.0 * obstacle))
    if gap > SLACK:
        side, across, along = fight.setup.sides[viewer.side], fighter.x - viewer.x, fighter.y - viewer.y
        row.behind = scaled(across * side.home_x + along * side.home_y, gap)
        row.to_the_left = scaled(across * side.home_y - along * side.home_x, gap)
    row.at_door = fight.ground.door_count > 0 and door_held_by(fight, fighter) != NOBODY
    row.captive = fighter.captive
    row.beast = fight.sheets[fighter.index].mind == Mind.BEAST
    row.mindless = fight.sheets[fighter.index].mind == Mind.MINDLESS
    if fight.setup.has_abilities:
        row.envenomed = scaled(fighter.abilities.poisoned, 5.0)
        for gain in range(GAINS):
            row.ability[gain] = scaled(fighter.abilities.bonus[gain], _BONUS_SCALE)
