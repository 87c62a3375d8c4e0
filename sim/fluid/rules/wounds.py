"""Losing RES, then taking wound Traits (4.4.2), and which wounds are critical (4.4.3). Minions just drop (4.7)."""

from ...core.decisions import option
from ...core.dice import roll
from ...core.events import emit
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY, Status
from ...mechanics.casualties import hurt, put_out
from ..events import Event
from ..questions import Part
from ..rulings import WoundPenalty
from ..state import MAX_WOUNDS, FluidFight, FluidFighter, Purpose, Tally
from .body import is_on_field
from .survival import begin_survival_test

GRAVE = 5  # a larger wound calls for a survival test
MAIMING = 10  # a larger wound destroys an organ
HEAVIEST = 2_000_000  # of all wounds together, to keep the counters in bounds

_LIMBS = (Part.LEFT_LEG, Part.RIGHT_LEG, Part.LEFT_ARM, Part.RIGHT_ARM)
# The location die, from 1 to 8. A 9 is any part, and a 10 two parts.
LOCATIONS = (*_LIMBS, Part.ABDOMEN, Part.ABDOMEN, Part.CHEST, Part.HEAD)
ANY_PART = 9
TWO_PARTS = -2
EVERY_PART = (1 << len(Part)) - 1


@inlined
def locates(fight: FluidFight) -> bool:
    return fight.rules.hit_locations or fight.rules.wound_penalty == WoundPenalty.LOCATED


@inlined
def just_drops(fight: FluidFight, fighter: FluidFighter) -> bool:
    return fight.sheets[fighter.index].minion and (not fight.rules.minion_survival or fight.rules.simple_wounds)


@rule
def roll_location(fight: FluidFight, attacker: FluidFighter, shift: int) -> int:
    """A mask of the parts within `shift` of the die. It is empty for a 10 that cannot be shifted."""
    face = roll(fight, attacker, Purpose.LOCATION, 10)
    emit(fight, Event.LOCATION, attacker.index, face=face, shift=shift)
    if abs(face - ANY_PART) <= shift:
        return EVERY_PART
    parts = 0
    for number in range(max(1, face - shift), min(ANY_PART, face + shift + 1)):
        parts |= option(LOCATIONS[number - 1])
    return parts


@rule
def _one_part(fight: FluidFight, attacker: FluidFighter) -> int:
    """For each half of a split wound, a 9 or a 10 is rolled again."""
    for _ in range(20):
        face = roll(fight, attacker, Purpose.LOCATION, 10)
        if face < ANY_PART:
            return LOCATIONS[face - 1]
    return Part.CHEST


@inlined
def deal(fight: FluidFight, attacker: FluidFighter, victim: FluidFighter, damage: int, part: int) -> None:
    """What goes beyond the remaining RES is one wound Trait."""
    beyond = damage - max(0, victim.hp)
    hurt(fight, victim, damage, attacker.index)
    if not fight.rules.simple_wounds:
        victim.hp = max(0, victim.hp)
    emit(fight, Event.LOSES_RES, victim.index, damage=damage, res=victim.hp)
    if beyond < 0:
        return
    if just_drops(fight, victim):
        put_out(fight, victim, Status.DOWN if victim.active else Status.DEAD)
    elif beyond > 0 or fight.sheets[victim.index].minion:
        _wound(fight, attacker, victim, beyond, part)


@rule
def _wound(fight: FluidFight, attacker: FluidFighter, victim: FluidFighter, size: int, part: int) -> None:
    if part == TWO_PARTS:
        _add_wound(fight, victim, size - size // 2, _one_part(fight, attacker))
        if size > 1:
            _add_wound(fight, victim, size // 2, _one_part(fight, attacker))
        size -= size // 2
    elif size > 0:
        _add_wound(fight, victim, size, part)
    _face_wound(fight, victim, size)


@rule
def _add_wound(fight: FluidFight, fighter: FluidFighter, size: int, part: int) -> None:
    size = min(size, HEAVIEST - fighter.wound_total)
    slot = fighter.wound_count
    if slot < MAX_WOUNDS:
        fighter.wound_count += 1
        fighter.wounds[slot].part = part
    else:
        slot = 0
        for other in range(1, MAX_WOUNDS):
            if fighter.wounds[other].score < fighter.wounds[slot].score:
                slot = other
    fighter.wounds[slot].score += size
    fighter.wound_total += size
    fighter.tallies[Tally.WOUNDS] += 1
    fighter.tallies[Tally.WOUND_POINTS] = fighter.wound_total
    emit(fight, Event.WOUNDED, fighter.index, size=size, part=part, total=fighter.wound_total)
    if size > MAIMING:
        fighter.wounds[slot].lasting = True
        fighter.tallies[Tally.ORGANS_DESTROYED] += 1
        emit(fight, Event.MAIMED, fighter.index)


@rule
def _face_wound(fight: FluidFight, fighter: FluidFighter, size: int) -> None:
    """One survival test, whose disadvantages are the larger excess: of this wound over 5, or of all over RES."""
    sheet = fight.sheets[fighter.index]
    excess = max(size - GRAVE, fighter.wound_total - sheet.max_hp)
    if fight.rules.simple_wounds:
        if fighter.hp <= -sheet.max_hp:
            put_out(fight, fighter, Status.DEAD)
    elif just_drops(fight, fighter):
        if excess > 0 and fighter.active:
            put_out(fight, fighter, Status.DOWN)
    elif excess > 0 or (sheet.minion and fighter.hp == 0):
        begin_survival_test(fight, fighter, max(0, excess))


@cold
def pay_for_success(fight: FluidFight) -> None:
    """The next negative Trait that bought a success (3.2) becomes a wound. After the last, the fight may end."""
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        size = fighter.strain
        fighter.strain = 0
        if size > 0 and is_on_field(fighter):
            _add_wound(fight, fighter, size, NOBODY)
            if not fight.rules.simple_wounds:
                _face_wound(fight, fighter, size)
            elif fighter.wound_total >= fight.sheets[index].max_hp:  # or success could be bought for ever
                put_out(fight, fighter, Status.DEAD)
            return
    fight.strained = fight.simultaneous = False
