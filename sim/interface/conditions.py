"""The conditions that tactics files and abilities may use in every system."""

import sys
from dataclasses import replace
from enum import IntEnum, auto

from ..core.dice import mix
from ..core.rule import by_cases, noinline, rule
from ..core.state import NOBODY, Fight, Fighter, Status
from ..mechanics.field import (
    FAR,
    REACH,
    SLACK,
    better_cover,
    cover_of,
    distance,
    distance_to,
    foes_of,
    goal_place,
    in_reach,
    nearest_foe,
)
from ..mechanics.targeting import quarry_distance
from . import ground_words
from .subjects import has_ward, is_protected, ward_of
from .vocabulary import ammunition, condition, conditions_in, health, own_measure, shooting_range

_METRES = (2.0, 5.0, 10.0, 20.0)
_PERCENTILES = 1 << 20  # above any round, so that a d100 owes nothing to a d6


@condition("hp", "{who} has {amount} hit points", steps=(3, 6, 10))
def _hp(fight: Fight, fighter: Fighter) -> int:
    return fighter.hp


@condition("health", "{who} has {amount} of its hit points", steps=(0.25, 0.5, 0.75))
def _health(fight: Fight, fighter: Fighter) -> float:
    return health(fight, fighter)


@condition("down", "{who} is out of the fight", "{who} is still in the fight")
def _is_down(fight: Fight, fighter: Fighter) -> bool:
    return fighter.status != Status.STANDING


@condition("round", "the round is {amount}", steps=(1, 2, 4))
def _round(fight: Fight, fighter: Fighter) -> int:
    return fight.round_number


@condition("d6", "a d6, rolled for it each round, shows {amount}", steps=(2, 3, 4))
def _die(fight: Fight, fighter: Fighter) -> int:
    """One die a round, however many rules read it."""
    return mix(fighter.key, fight.round_number) % 6 + 1


@condition("d100", "a d100, rolled for it each round, shows {amount}", steps=(25, 50, 75))
def _percentile(fight: Fight, fighter: Fighter) -> int:
    return mix(mix(fighter.key, _PERCENTILES), fight.round_number) % 100 + 1


@condition("fight d100", "a d100, rolled for it once a fight, shows {amount}", steps=(25, 50, 75))
def _percentile_of_the_fight(fight: Fight, fighter: Fighter) -> int:
    return mix(mix(fighter.key, _PERCENTILES), 0) % 100 + 1


@condition("ammunition", "{who} has {amount} shots loaded", steps=(1, 3, 10))
def _ammunition(fight: Fight, fighter: Fighter) -> int:
    return ammunition(fight, fighter)


@condition("shooter", "{who} is using a ranged weapon", "{who} is not using a ranged weapon", needs="shooters")
def _is_shooter(fight: Fight, fighter: Fighter) -> bool:
    return shooting_range(fight, fighter) > 0


@condition("in cover", "{who} is in cover", "{who} is in the open", needs="places")
def _in_cover(fight: Fight, fighter: Fighter) -> bool:
    return cover_of(fight, fighter) > 0


@condition("distance", "{who} is {amount} metres from its target", steps=_METRES)
def _distance(fight: Fight, fighter: Fighter) -> float:
    return quarry_distance(fight, fighter)


@condition("in reach", "{who} is within reach of its target", "{who} is out of reach of its target")
def _in_reach(fight: Fight, fighter: Fighter) -> bool:
    return quarry_distance(fight, fighter) <= REACH + SLACK


@condition("in range", "{who} has its target in range", "{who} cannot shoot as far as its target")
def _in_range(fight: Fight, fighter: Fighter) -> bool:
    metres = shooting_range(fight, fighter)
    return metres > 0 and quarry_distance(fight, fighter) <= metres + SLACK


@condition("nearest foe", "{who} is {amount} metres from the nearest enemy", steps=_METRES)
def _nearest_foe(fight: Fight, fighter: Fighter) -> float:
    other = nearest_foe(fight, fighter)
    return FAR if other == NOBODY else distance(fighter, fight.fighters[other])


@condition("cover distance", "{who} is {amount} metres from better cover", steps=_METRES, needs="places")
def _cover_distance(fight: Fight, fighter: Fighter) -> float:
    return gap_to_place(fight, fighter, better_cover(fight, fighter))


@condition("ward distance", "{who} is {amount} metres from the ally it guards", steps=_METRES)
def _ward_distance(fight: Fight, fighter: Fighter) -> float:
    ward = ward_of(fight, fighter)
    return FAR if ward == NOBODY else distance(fighter, fight.fighters[ward])


@rule
def gap_to_place(fight: Fight, fighter: Fighter, index: int) -> float:
    if index == NOBODY:
        return FAR
    place = fight.setup.places[index]
    return max(0.0, distance_to(fighter, place.x, place.y) - place.radius)


@condition("engaged", "{who} has an enemy within reach", "{who} has no enemy within reach")
def _is_engaged(fight: Fight, fighter: Fighter) -> bool:
    return _foes_in_reach(fight, fighter) > 0


@condition("foes in reach", "{who} has {amount} enemies within reach", steps=(2, 3))
def _foes_in_reach(fight: Fight, fighter: Fighter) -> int:
    count, foes = 0, foes_of(fight, fighter)
    for position in range(foes.count):
        count += int(in_reach(fighter, fight.fighters[foes.indexes[position]]))
    return count


@condition("attackers", "{who} has {amount} enemies attacking it hand to hand", steps=(1, 2, 3))
def _attackers(fight: Fight, fighter: Fighter) -> int:
    count, foes = 0, foes_of(fight, fighter)
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        count += int(foe.target == fighter.index and in_reach(fighter, foe) and shooting_range(fight, foe) == 0)
    return count


@condition("foes", "{who} faces {amount} standing enemies", steps=(2, 3))
def _foes(fight: Fight, fighter: Fighter) -> int:
    return foes_of(fight, fighter).count


@condition("allies", "{who} has {amount} standing allies", steps=(1, 2))
def _allies(fight: Fight, fighter: Fighter) -> int:
    count = 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        count += int(other.active & (other.team == fighter.team) & (index != fighter.index))
    return count


@condition("outnumbered", "{who} is on the smaller side", "{who} is not on the smaller side")
def _is_outnumbered(fight: Fight, fighter: Fighter) -> bool:
    return _allies(fight, fighter) + 1 < _foes(fight, fighter)


@condition("outnumbering", "{who} is on the larger side", "{who} is not on the larger side")
def _is_outnumbering(fight: Fight, fighter: Fighter) -> bool:
    return _allies(fight, fighter) + 1 > _foes(fight, fighter)


@condition("ally down", "{who} has an ally down or dead", "{who} has no ally down or dead")
def _has_ally_down(fight: Fight, fighter: Fighter) -> bool:
    found = False
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        fallen = other.status == Status.DOWN or other.status == Status.DEAD
        found |= fallen and other.team == fighter.team and index != fighter.index
    return found


@condition("ally dying", "{who} has a dying ally", "{who} has no dying ally")
def _has_ally_dying(fight: Fight, fighter: Fighter) -> bool:
    found = False
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        dying = other.dying and (other.active or other.status == Status.DOWN)
        found |= dying and other.team == fighter.team and index != fighter.index
    return found


class _Aim(IntEnum):
    HOLD = auto()
    ESCAPE = auto()
    SURVIVE = auto()
    DEFEAT = auto()
    PROTECT = auto()


@noinline
def _has_goal(fight: Fight, fighter: Fighter, ours: bool, aim: int) -> bool:
    """Whether a side of its own team, or else of another, has this kind of goal."""
    found = False
    for index in range(fight.setup.side_count):
        side = fight.setup.sides[index]
        if fight.setup.has_goals and (side.team == fighter.team) == ours:
            found |= aim == _Aim.HOLD and side.goal.hold != NOBODY
            found |= aim == _Aim.ESCAPE and side.goal.escape != NOBODY
            found |= aim == _Aim.SURVIVE and side.goal.rounds > 0 and side.goal.hold == NOBODY
            found |= aim == _Aim.DEFEAT and side.goal.defeat != NOBODY
            found |= aim == _Aim.PROTECT and side.goal.protect != NOBODY
    return found


@condition("must hold", "{who} has a place to hold", "{who} has no place to hold", fixed=True)
def _must_hold(fight: Fight, fighter: Fighter) -> bool:
    return _has_goal(fight, fighter, True, _Aim.HOLD)


@condition("must escape", "{who} has to escape", "{who} does not have to escape", fixed=True)
def _must_escape(fight: Fight, fighter: Fighter) -> bool:
    return fight.setup.has_goals and fight.setup.sides[fighter.side].goal.escape != NOBODY


@condition("must survive", "{who} wins by lasting", "{who} does not win by lasting", fixed=True)
def _must_survive(fight: Fight, fighter: Fighter) -> bool:
    return _has_goal(fight, fighter, True, _Aim.SURVIVE)


@condition("must protect", "{who} has someone to protect", "{who} has nobody to protect", fixed=True)
def _must_protect(fight: Fight, fighter: Fighter) -> bool:
    return has_ward(fight, fighter.team) and not is_protected(fight, fighter, fighter.team)


@condition("must defeat", "{who} wins by felling one enemy", "{who} has no one enemy to fell", fixed=True)
def _must_defeat(fight: Fight, fighter: Fighter) -> bool:
    return _has_goal(fight, fighter, True, _Aim.DEFEAT) or _has_goal(fight, fighter, False, _Aim.PROTECT)


@condition("must contest", "{who} has a place to deny", "{who} has no place to deny", fixed=True)
def _must_contest(fight: Fight, fighter: Fighter) -> bool:
    return _has_goal(fight, fighter, False, _Aim.HOLD)


@condition("must intercept", "{who} has an escape to stop", "{who} has no escape to stop", fixed=True)
def _must_intercept(fight: Fight, fighter: Fighter) -> bool:
    return _has_goal(fight, fighter, False, _Aim.ESCAPE)


@condition("protected", "{who} is the one to be protected", "{who} is not the one to be protected", fixed=True)
def _is_protected(fight: Fight, fighter: Fighter) -> bool:
    return is_protected(fight, fighter, fighter.team)


@condition("at the objective", "{who} is at the objective", "{who} is not at the objective", needs="goals")
def _at_objective(fight: Fight, fighter: Fighter) -> bool:
    return fight.setup.has_goals and gap_to_place(fight, fighter, goal_place(fight, fighter)) <= SLACK


_COMMON = conditions_in(sys.modules[__name__], ground_words)
MEASURES = {known.name: replace(known, code=code) for code, known in enumerate(_COMMON)}

# The value of any condition, the system's own included, by its code.
measure = noinline(by_cases(own_measure, "code", {m.code: (m.rule,) for m in MEASURES.values()}, otherwise=own_measure))
