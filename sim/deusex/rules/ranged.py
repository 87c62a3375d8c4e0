"""Shots and throws: a plain test, unless the shooter is in melee (Combat à distance)."""

from ...core.decisions import has, option
from ...core.events import emit, modifier
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY, Light, Status
from ...mechanics.field import SLACK, cover_against, distance, in_reach, is_in_blast
from ..events import Event, Reason
from ..rulings import DamageMargin
from ..state import BLOWS, Action, Check, DeusExFight, DeusExFighter
from .d10 import attack_bonus, attempt, beats, dice_lost, take_test
from .health import harm
from .melee import can_defend
from .tables import RANGE_BANDS

_BANDS = len(RANGE_BANDS)


@inlined
def range_difficulty(fight: DeusExFight, metres: float) -> int:
    band = 0
    for limit in range(_BANDS):
        band += int(metres * metres > RANGE_BANDS[limit] * RANGE_BANDS[limit] + SLACK)
    return fight.rules.ranged_difficulty[band]


@rule
def shot_difficulty(fight: DeusExFight, shooter: DeusExFighter, target: DeusExFighter) -> int:
    rules = fight.rules
    difficulty = modifier(fight, Reason.RANGE, range_difficulty(fight, distance(shooter, target)))
    if cover_against(fight, target, shooter) > 0:
        difficulty += modifier(fight, Reason.COVER, rules.cover_difficulty)
    if fight.setup.light != Light.CLEAR:
        gloom = rules.darkness_difficulty if fight.setup.light == Light.DARK else rules.darkness_difficulty // 2
        difficulty += modifier(fight, Reason.LIGHT, gloom)
    return difficulty


@rule
def roll_shot(fight: DeusExFight, shooter: DeusExFighter) -> None:
    difficulty, bonus = fight.rules.melee_difficulty, attack_bonus(fight, shooter)
    if not shooter.in_melee:
        difficulty = shot_difficulty(fight, shooter, fight.fighters[shooter.target])
    event = Event.SHOOTS if shooter.action == Action.SHOOT else Event.THROWS
    pool = fight.sheets[shooter.index].weapons[shooter.weapon].shot
    bonus += pool.bonus
    take_test(fight, shooter, Check.COMBAT, event, shooter.target, pool.dice, bonus, dice_lost(shooter), difficulty)
    shooter.loaded[shooter.weapon] -= 1
    note_if_empty(shooter, shooter.weapon)


@rule
def note_if_empty(fighter: DeusExFighter, slot: int) -> None:
    if fighter.loaded[slot] == 0:
        fighter.empty |= option(slot)
        fighter.usable &= ~option(slot, fighter.spare[slot] == 0)


@rule
def load(fight: DeusExFight, fighter: DeusExFighter, slot: int, shots: int) -> None:
    """Fill a weapon from the shots that are left for it. The rest are spare."""
    fighter.loaded[slot] = min(fight.sheets[fighter.index].weapons[slot].magazine, shots)
    fighter.spare[slot] = shots - fighter.loaded[slot]
    fighter.usable |= option(slot)
    fighter.empty &= ~option(slot)
    note_if_empty(fighter, slot)


@inlined
def will_dodge(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """One roll serves against every shot of the round. Those in melee have no time for it."""
    return fighter.shot_at and not fighter.in_melee and can_defend(fight, fighter)


@cold
def roll_dodge(fight: DeusExFight, fighter: DeusExFighter) -> None:
    if not fighter.rolls[Check.DODGE].made:
        pool = fight.sheets[fighter.index].dodge
        attempt(fight, fighter, Check.DODGE, Event.DODGES, NOBODY, pool, fight.rules.dodge_difficulty)


@rule
def land_shot(fight: DeusExFight, shooter: DeusExFighter, target: DeusExFighter) -> None:
    shot = shooter.rolls[Check.COMBAT]
    if not shot.success:
        return
    margin = _margin_from_melee(fight, shooter, target) if shooter.in_melee else shot.margin
    if margin < 0:
        return
    dodge = target.rolls[Check.DODGE]
    if fight.sheets[shooter.index].weapons[shooter.weapon].radius > 0:
        shooter.hits += 1
        explode(fight, shooter, target, margin)
    elif dodge.success and dodge.margin >= margin:
        emit(fight, Event.DODGED, shooter.index, target.index, shot=margin, dodge=dodge.margin)
    else:
        shooter.hits += 1
        harm(fight, shooter, target, margin)


@cold
def _margin_from_melee(fight: DeusExFight, shooter: DeusExFighter, target: DeusExFighter) -> int:
    """Below 0 for a miss. A target in the same melee opposes the shot; for any other, every assailant does."""
    shot, same_melee = shooter.rolls[Check.COMBAT], target.in_melee and in_reach(shooter, target)
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        opposes = index == target.index if same_melee else assails(other, shooter)
        if opposes and (fight.rules.held_opposes or not other.pinned) and other.rolls[Check.COMBAT].made:
            if not beats(shot, other.rolls[Check.COMBAT]):
                emit(fight, Event.PARRIED, shooter.index, index, own=shot.total, other=other.rolls[Check.COMBAT].total)
                return -1
            if same_melee and fight.rules.damage_margin == DamageMargin.DIFFERENCE:
                return max(0, shot.total - other.rolls[Check.COMBAT].total)
    if same_melee:
        return shot.margin
    difficulty = shot_difficulty(fight, shooter, target)
    margin = shot.margin - max(0, difficulty - fight.rules.melee_difficulty)
    margin = max(0, margin) if shot.assured else margin
    emit(fight, Event.SHOOTS_FROM_MELEE, shooter.index, target.index, difficulty=difficulty, outcome=int(margin >= 0))
    return margin


@inlined
def assails(fighter: DeusExFighter, other: DeusExFighter) -> bool:
    return fighter.attacking and has(BLOWS, fighter.action) and fighter.target == other.index


@cold
def explode(fight: DeusExFight, thrower: DeusExFighter, target: DeusExFighter, margin: int) -> None:
    """Friend or foe, standing or down, all within the radius of the target take the same damage."""
    radius = fight.sheets[thrower.index].weapons[thrower.weapon].radius
    emit(fight, Event.EXPLODES, thrower.index, target.index, weapon=thrower.weapon)
    for index in range(fight.setup.fighter_count):
        victim = fight.fighters[index]
        if (victim.active or victim.status == Status.DOWN) and is_in_blast(target, victim, radius):
            harm(fight, thrower, victim, margin)
