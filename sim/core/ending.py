"""When a fight ends, and who has won: the last standing, or the first to meet a goal."""

from ..mechanics.field import is_in
from .decisions import has, option
from .events import Common, emit
from .rule import cold, count_bits, hook, lowest_bit, noinline, rule
from .state import NOBODY, Ending, Fight, Status

QUIET_ROUNDS = 5  # after which enemies who cannot meet give up


@hook
def aftermath(fight: Fight) -> None:
    """The fight has ended, in whatever way: settle with dice what the book leaves to chance, such as bleeding.

    The winner is already named, and stays so. This may emit 30 events for each fighter.
    """


@noinline
def finish(fight: Fight, ending: int, winner: int) -> None:
    fight.ending = ending
    fight.winner = winner
    fight.choices = 0
    aftermath(fight)
    emit(fight, Common.ENDS, NOBODY, ending=ending, winner=winner)


@rule
def look_for_end(fight: Fight, round_is_over: bool) -> None:
    """End the fight if it is decided. Rivals who meet their goals at the same moment draw."""
    fight.unsettled = False
    standing = 0
    for side in range(fight.setup.side_count):
        standing |= option(side, fight.standing[side] > 0)
    left = standing
    if fight.setup.has_goals:
        fight.contending |= _teams(fight, standing)
        met, failed = _goals(fight, round_is_over)
        fight.contending = _teams(fight, standing)
        if met != 0:
            _award(fight, met, Ending.GOAL)
            return
        left &= ~failed
    if count_bits(_teams(fight, left)) <= 1:
        _award(fight, left, Ending.LAST_STANDING if count_bits(_teams(fight, standing)) <= 1 else Ending.GOAL)


@cold
def look_for_stalemate(fight: Fight) -> None:
    """Time runs out early when walls part all enemies, and rounds pass with no move, attack or goal to await."""
    activity = activity_in(fight)
    fight.quiet_rounds = fight.quiet_rounds + 1 if activity == fight.activity and not _may_yet_happen(fight) else 0
    fight.activity = activity
    if fight.quiet_rounds >= QUIET_ROUNDS:
        emit(fight, Common.STALEMATE, NOBODY)
        finish(fight, Ending.TIMEOUT, NOBODY)


@cold
def activity_in(fight: Fight) -> float:
    total = 0.0
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        total += fighter.attacks + fighter.damage_taken + (index + 1) * (fighter.x + 0.7 * fighter.y)
    return total


@cold
def _may_yet_happen(fight: Fight) -> bool:
    found = False
    for first in range(fight.setup.fighter_count):
        one, sheet = fight.fighters[first], fight.sheets[first]
        if one.status == Status.STANDING:
            found |= sheet.arrives > fight.round_number or fight.setup.sides[one.side].goal.rounds > 0
            for second in range(first):
                other = fight.fighters[second]
                opposed = other.status == Status.STANDING and other.team != one.team
                found |= opposed and fight.sheets[second].region == sheet.region
    return found


@rule
def _teams(fight: Fight, sides: int) -> int:
    teams = 0
    for side in range(fight.setup.side_count):
        teams |= option(fight.setup.sides[side].team, has(sides, side))
    return teams


@rule
def _award(fight: Fight, sides: int, ending: int) -> None:
    if count_bits(_teams(fight, sides)) == 1:
        finish(fight, ending, lowest_bit(sides))
    else:
        finish(fight, Ending.MUTUAL, NOBODY)


@cold
def _goals(fight: Fight, round_is_over: bool) -> tuple[int, int]:
    """Masks of the sides that have met their goal, and of those whose team has lost the one that it had to keep."""
    met, lost_teams, failed = 0, 0, 0
    for side in range(fight.setup.side_count):
        team, goal = fight.setup.sides[side].team, fight.setup.sides[side].goal
        lost_teams |= option(team, goal.protect != NOBODY and _is_beaten(fight, goal.protect))
        lost_teams |= option(team, goal.rescue != NOBODY and _is_beaten(fight, goal.rescue))
    for side in range(fight.setup.side_count):
        if has(lost_teams, fight.setup.sides[side].team):
            failed |= option(side)
        else:
            met |= option(side, _has_met_goal(fight, side, round_is_over))
    return met, failed


@rule
def _is_beaten(fight: Fight, index: int) -> bool:
    status = fight.fighters[index].status
    return status != Status.STANDING and status != Status.FLED


@rule
def _has_met_goal(fight: Fight, side: int, round_is_over: bool) -> bool:
    goal = fight.setup.sides[side].goal
    if has(fight.achieved, side):
        return True
    if not has(fight.contending, fight.setup.sides[side].team):  # it was out before this moment
        return goal.escape != NOBODY and goal.protect == NOBODY and _has_got_away(fight, side)
    if goal.rescue != NOBODY:
        return not fight.fighters[goal.rescue].captive
    if goal.defeat != NOBODY:
        return _is_beaten(fight, goal.defeat)
    if goal.escape != NOBODY:
        return fight.fighters[goal.protect].escaped if goal.protect != NOBODY else _has_got_away(fight, side)
    if not round_is_over or goal.rounds == 0:
        return False
    if goal.hold != NOBODY:
        fight.held[side] = fight.held[side] + 1 if _holds(fight, side) else 0
        return fight.held[side] >= goal.rounds
    return fight.round_number >= goal.rounds and fight.standing[side] > 0


@rule
def _has_got_away(fight: Fight, side: int) -> bool:
    """Someone has gone through, and nobody who stands is left behind."""
    escaped = False
    for index in range(fight.setup.fighter_count):
        escaped |= fight.fighters[index].side == side and fight.fighters[index].escaped
    return escaped and fight.standing[side] == 0


@rule
def _holds(fight: Fight, side: int) -> bool:
    """One of the team stands in the place, and its enemies there do not outnumber it."""
    place = fight.setup.places[fight.setup.sides[side].goal.hold]
    friends, foes = 0, 0
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fighter.active and is_in(fighter, place):
            ours = fighter.team == fight.setup.sides[side].team
            friends += int(ours)
            foes += int(not ours)
    return friends > 0 and friends >= foes
