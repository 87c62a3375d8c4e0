"""How agents use explosives without catching their own side. Everyone who closes in does so before a blast lands."""

from ...core.decisions import has, option
from ...core.rule import cold, lowest_bit, rule
from ...core.state import NO_ANSWER, NOBODY, Move
from ...core.ties import is_better
from ...interface.vocabulary import shooting_range
from ...mechanics.field import FAR, SLACK, distance, is_foe, is_friend, within
from ...mechanics.targeting import quarry_distance
from ..rules.movement import free_move, goes_to_someone
from ..state import MAX_WEAPONS, SHOTS, Action, DeusExFight, DeusExFighter, Question, Weapon
from .basic import first_weapon

_LONG_FIGHT = 12  # rounds, after which even gunmen are expected to close in
_PER_FOE = 1_000_000  # one more enemy in a blast outweighs any distance


@cold
def use_explosive(fight: DeusExFight, fighter: DeusExFighter, action: int) -> int:
    """The action, the weapon or the target, for the blast within range that catches most enemies and no friend."""
    sheet = fight.sheets[fighter.index]
    if fighter.usable & sheet.explosives == 0 or (fight.question != Question.ACTION and fighter.action != action):
        return NO_ANSWER
    slots = fighter.usable & ~fighter.empty & (sheet.throwables if action == Action.THROW else sheet.shooters)
    slots &= option(fighter.weapon) if fight.question == Question.TARGET else sheet.explosives
    slot, target = _best_blast(fight, fighter, slots & sheet.explosives, False)
    if target == NOBODY:
        return NO_ANSWER
    return action if fight.question == Question.ACTION else slot if fight.question == Question.WEAPON else target


@cold
def mind_blasts(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """Another action, weapon or target, where `basic` would set off a blast that may catch a friend."""
    sheet = fight.sheets[fighter.index]
    if fighter.usable & sheet.explosives == 0:
        return NO_ANSWER
    if fight.question == Question.TARGET:
        target = _best_blast(fight, fighter, option(fighter.weapon) & sheet.explosives, True)[1]
        return NO_ANSWER if target == NOBODY else target
    slot = first_weapon(fight, fighter) if fight.question == Question.ACTION else lowest_bit(fight.options)
    if not has(sheet.explosives & ~fighter.empty, slot) or _best_blast(fight, fighter, option(slot), True)[1] != NOBODY:
        return NO_ANSWER
    if fight.question == Question.ACTION:
        guns = fighter.usable & ~fighter.empty & sheet.shooters & ~sheet.explosives
        return Action.SHOOT if guns != 0 else Action.STRIKE
    plain = fight.options & ~sheet.explosives
    return NO_ANSWER if plain == 0 else lowest_bit(plain)


@rule
def keep_clear(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """Stay put if a move could take it into a blast that it or an ally has declared this round."""
    for index in range(fight.setup.fighter_count):
        other, sheet = fight.fighters[index], fight.sheets[index]
        if has(SHOTS, other.action) and other.team == fighter.team and has(sheet.explosives, other.weapon):
            target = fight.fighters[other.target]
            metres = (
                sheet.weapons[other.weapon].radius + _likely_move(fight, target) + fight.sheets[fighter.index].speed
            )
            if within(fighter, target, metres):
                return Move.STAY
    return NO_ANSWER


@rule
def _best_blast(fight: DeusExFight, fighter: DeusExFighter, slots: int, may_close: bool) -> tuple[int, int]:
    """A weapon and a target, or NOBODY for the target. Of blasts that catch as many enemies, the nearest."""
    best_slot, best, least = 0, NOBODY, FAR
    for slot in range(MAX_WEAPONS):
        weapon = fight.sheets[fighter.index].weapons[slot]
        for index in range(fight.setup.fighter_count if has(slots, slot) else 0):
            foe = fight.fighters[index]
            in_range = within(fighter, foe, weapon.range)
            caught = _caught(fight, fighter, foe, weapon) if is_foe(fighter, foe) and (in_range or may_close) else 0
            score = distance(fighter, foe) - _PER_FOE * caught * int(in_range)
            if caught > 0 and is_better(fight, fighter, index, score, best, least):
                best_slot, best, least = slot, index, score
    return best_slot, best


@rule
def _caught(fight: DeusExFight, thrower: DeusExFighter, target: DeusExFighter, weapon: Weapon) -> int:
    """The enemies in a blast, or 0 if a friend could be in it by the time it lands."""
    caught, metres = 0, weapon.radius + _likely_move(fight, target)
    if within(thrower, target, metres + (0.0 if within(thrower, target, weapon.range) else free_move(fight, thrower))):
        return 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if is_friend(thrower, other) and within(target, other, metres + _likely_move(fight, other)):
            return 0
        caught += int(is_foe(thrower, other) and within(target, other, weapon.radius))
    return caught


@rule
def _likely_move(fight: DeusExFight, fighter: DeusExFighter) -> float:
    """How far it may close in this round: by its declaration, or else by what it fights with."""
    speed = fight.sheets[fighter.index].speed
    if not fighter.active or fighter.surprised or fighter.holders > 0:
        return 0.0
    if fighter.action != Action.WAIT:
        return speed if goes_to_someone(fighter) else 0.0
    metres = shooting_range(fight, fighter)
    in_range = metres > 0 and quarry_distance(fight, fighter) <= metres + SLACK
    return 0.0 if in_range and fight.round_number <= _LONG_FIGHT else speed
