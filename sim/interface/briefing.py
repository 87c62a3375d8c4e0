"""What an advised network is told besides its observation: what a player would work out at a glance.

An observation gives a distance and a speed. To learn from those who arrives this round takes millions of fights.
"""

import math

from ..core.records import Float32, Record
from ..core.rule import clear, hook, inlined, rule
from ..core.state import NOBODY, Fight, Fighter
from ..mechanics.field import FAR, REACH, SLACK, distance, foes_of, goal_place, straight_distance
from ..mechanics.targeting import quarry_of
from .conditions import gap_to_place
from .observation import scaled
from .vocabulary import danger, health, shooting_range

_LEAST_WEAR = 0.01


class FighterBriefing(Record):
    """The rival of an enemy is the one who decides. That of anyone else is its own target."""

    health: Float32
    danger: Float32
    pace: Float32
    shooter: Float32
    close_to_me: Float32
    near_me: Float32
    is_my_quarry: Float32
    acts_before_me: Float32
    is_advised: Float32  # as a target
    foes_in_reach: Float32
    foes_a_move_away: Float32  # who could be in reach after one move of theirs
    foes_on_it: Float32
    close_to_a_foe: Float32
    near_a_foe: Float32
    close_to_goal: Float32
    moves_to_goal: Float32
    wears_rival: Float32
    worn_by_rival: Float32
    lead_on_rival: Float32
    outpaces_rival: Float32
    reaches_rival: Float32  # in one move
    reaches_rival_later: Float32  # in two
    reached_by_rival: Float32
    reached_by_rival_later: Float32
    has_rival_in_range: Float32
    in_rivals_range: Float32
    rival_is_on_it: Float32


class TeamBriefing(Record):
    standing: Float32
    to_come: Float32
    health: Float32
    wear: Float32  # the sum of what each of its fighters does to its rival
    worn: Float32
    shooters: Float32
    near_breaking: Float32
    near_its_goal: Float32  # by the rounds left


class FightBriefing(Record):
    first_round: Float32
    odds: Float32  # by Lanchester's square law
    ours: TeamBriefing
    theirs: TeamBriefing


@hook
def metres_a_round(fight: Fight, fighter: Fighter) -> float:
    """How far a move takes it."""
    return 0.0


@hook
def wear(fight: Fight, attacker: Fighter, victim: Fighter) -> float:
    """About what share of the way to felling the victim a round of its attacks goes."""
    return 0.0


@inlined
def squashed(value: float, half: float) -> float:
    """Between -1 and 1, and a half at `half`."""
    return value / (abs(value) + half)


@inlined
def _closeness(metres: float, half: float) -> float:
    return half / (half + metres)


@rule
def brief_fighter(fight: Fight, viewer: Fighter, fighter: Fighter, row: FighterBriefing, whole: FightBriefing) -> None:
    """Fill a fighter's row, and add it to its team's sums."""
    team = whole.ours if fighter.team == viewer.team else whole.theirs
    clear(row)
    if not fighter.active:
        return
    gap, pace = straight_distance(viewer, fighter), metres_a_round(fight, fighter)
    row.health, row.danger = health(fight, fighter), squashed(danger(fight, fighter), 8.0)
    row.pace, row.shooter = squashed(pace, 10.0), shooting_range(fight, fighter) > 0
    row.close_to_me, row.near_me = _closeness(gap, 2.0), _closeness(gap, 10.0)
    row.acts_before_me = fighter.rank > viewer.rank
    _brief_surroundings(fight, fighter, row)
    place = goal_place(fight, fighter) if fight.setup.has_goals else NOBODY
    if place != NOBODY:
        metres = gap_to_place(fight, fighter, place)
        row.close_to_goal, row.moves_to_goal = _closeness(metres, 1.0), scaled(metres / max(1.0, pace), 4.0)
    rival = quarry_of(fight, fighter) if fighter.team == viewer.team else viewer.index
    if rival != NOBODY and fight.fighters[rival].active:
        _brief_rivalry(fight, fighter, fight.fighters[rival], row)
    team.standing += 1
    team.health += row.health
    team.wear += row.wears_rival * row.wears_rival
    team.worn += row.worn_by_rival * row.worn_by_rival
    team.shooters += row.shooter


@rule
def _brief_surroundings(fight: Fight, fighter: Fighter, row: FighterBriefing) -> None:
    foes, nearest, in_reach, coming, on_it = foes_of(fight, fighter), FAR, 0, 0, 0
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        gap = distance(fighter, foe)
        nearest = min(nearest, gap)
        in_reach += int(gap <= REACH + SLACK)
        coming += int(gap <= REACH + SLACK + metres_a_round(fight, foe))
        on_it += int(foe.target == fighter.index)
    row.foes_in_reach, row.foes_a_move_away = squashed(in_reach, 1.0), squashed(coming, 1.0)
    row.foes_on_it = squashed(on_it, 1.0)
    row.close_to_a_foe, row.near_a_foe = _closeness(nearest, 2.0), _closeness(nearest, 10.0)


@rule
def _brief_rivalry(fight: Fight, fighter: Fighter, rival: Fighter, row: FighterBriefing) -> None:
    dealt, taken = min(1.0, wear(fight, fighter, rival)), min(1.0, wear(fight, rival, fighter))
    row.wears_rival, row.worn_by_rival = math.sqrt(dealt), math.sqrt(taken)
    row.lead_on_rival = (dealt - taken) / (dealt + taken + _LEAST_WEAR)
    gap, own, its = distance(fighter, rival), metres_a_round(fight, fighter), metres_a_round(fight, rival)
    row.outpaces_rival = squashed(own - its, 1.0)
    row.reaches_rival, row.reaches_rival_later = _covers(own + REACH, gap), _covers(2 * own + REACH, gap)
    row.reached_by_rival, row.reached_by_rival_later = _covers(its + REACH, gap), _covers(2 * its + REACH, gap)
    row.has_rival_in_range = _in_range(shooting_range(fight, fighter), gap)
    row.in_rivals_range = _in_range(shooting_range(fight, rival), gap)
    row.rival_is_on_it = rival.target == fighter.index


@inlined
def _covers(metres: float, gap: float) -> float:
    """A step where the metres are just enough, with a slope on each side of it."""
    spare = metres + SLACK - gap
    return 0.6 * squashed(spare, 4.0) + (0.4 if spare >= 0 else -0.4)


@inlined
def _in_range(metres: float, gap: float) -> float:
    return 0.0 if metres == 0 else -0.5 if gap > metres + SLACK else 1.0 - 0.5 * gap / metres


@rule
def finish_briefing(fight: Fight, viewer: Fighter, whole: FightBriefing) -> None:
    """Once every fighter has been added."""
    whole.first_round = fight.round_number == 1
    ours = (whole.ours.wear + whole.theirs.worn + _LEAST_WEAR) * whole.ours.standing
    theirs = (whole.theirs.wear + whole.ours.worn + _LEAST_WEAR) * whole.theirs.standing
    whole.odds = (ours - theirs) / (ours + theirs + SLACK)
    for index in range(fight.setup.side_count):
        side = fight.setup.sides[index]
        team = whole.ours if side.team == viewer.team else whole.theirs
        team.to_come += fight.standing[index]
        if side.breaks_at > 0:
            team.near_breaking = 1 / (1 + max(0, side.breaks_at - side.headcount + fight.standing[index]))
        if side.goal.rounds > 0:
            done = fight.held[index] if side.goal.hold != NOBODY else fight.round_number - 1
            team.near_its_goal = 1 / max(1, side.goal.rounds - done)
    _scale_sums(whole.ours)
    _scale_sums(whole.theirs)


@rule
def _scale_sums(team: TeamBriefing) -> None:
    team.to_come = squashed(team.to_come - team.standing, 1.0)
    team.shooters /= max(1.0, team.standing)
    team.standing, team.health = squashed(team.standing, 3.0), squashed(team.health, 3.0)
    team.wear, team.worn = squashed(team.wear, 0.7), squashed(team.worn, 0.7)
