"""The exchange of blows and shots: who meets whom, everyone's roll, and what comes of it (Affrontement)."""

from ...core.decisions import has
from ...core.events import emit
from ...core.rule import inlined, rule
from ...mechanics.field import REACH, within
from ..events import Event
from ..state import ATTACKS, BLOWS, Check, DeusExFight, DeusExFighter
from .d10 import offer_points
from .melee import can_defend, land_blow, roll_blow, roll_defence
from .ranged import assails, land_shot, roll_dodge, roll_shot, will_dodge


@inlined
def engage(fight: DeusExFight, fighter: DeusExFighter) -> None:
    """Once all have closed in, a blow within reach puts both in melee."""
    if not (has(ATTACKS, fighter.action) and fighter.active):
        return
    target, weapon = fight.fighters[fighter.target], fight.sheets[fighter.index].weapons[fighter.weapon]
    blow = has(BLOWS, fighter.action)
    fighter.attacking = target.active and within(fighter, target, REACH if blow else weapon.range)
    if not fighter.attacking:
        emit(fight, Event.NO_TARGET, fighter.index, target.index)
    elif blow:
        fighter.in_melee = True
        target.in_melee = True
    elif fight.rules.dodge_shots and weapon.radius == 0:
        target.shot_at = True


@inlined
def _will_roll(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    return fighter.attacking or (fighter.in_melee and can_defend(fight, fighter))


@rule
def offer_dice(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """Points are spent before anyone rolls. True if a question is put."""
    if _will_roll(fight, fighter) and offer_points(fight, fighter, Check.COMBAT):
        return True
    return will_dodge(fight, fighter) and offer_points(fight, fighter, Check.DODGE)


@rule
def roll_once(fight: DeusExFight, fighter: DeusExFighter) -> None:
    if fighter.rolls[Check.COMBAT].made or not _will_roll(fight, fighter):
        return
    fighter.attacks += int(fighter.attacking)
    if not fighter.attacking:
        roll_defence(fight, fighter)
    elif has(BLOWS, fighter.action):
        roll_blow(fight, fighter)
    else:
        roll_shot(fight, fighter)


@inlined
def roll_together(fight: DeusExFight, fighter: DeusExFighter) -> None:
    """In a simultaneous round, every die is rolled before any wound can take one away."""
    roll_once(fight, fighter)
    if will_dodge(fight, fighter):
        roll_dodge(fight, fighter)


@inlined
def land(fight: DeusExFight, fighter: DeusExFighter) -> None:
    if fighter.attacking:
        if has(BLOWS, fighter.action):
            land_blow(fight, fighter, fight.fighters[fighter.target])
        else:
            land_shot(fight, fighter, fight.fighters[fighter.target])


@rule
def take_turn(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """By agility: each roll waits until it is needed, and a wound counts at once. False if there are rolls to come."""
    if not fighter.attacking:
        return True
    target = fight.fighters[fighter.target]
    if not (fighter.active and fighter.holders == 0 and target.active):
        fighter.attacking = False
        return True
    roll_once(fight, fighter)
    if fighter.in_melee and target.in_melee and within(fighter, target, REACH):
        roll_once(fight, target)
    elif fighter.in_melee:
        for index in range(fight.setup.fighter_count):
            other = fight.fighters[index]
            if assails(other, fighter) and other.active and not other.rolls[Check.COMBAT].made:
                roll_once(fight, other)
                return False
    if will_dodge(fight, target) and fighter.rolls[Check.COMBAT].success:
        roll_dodge(fight, target)
    land(fight, fighter)
    return True
