"""The heuristics of weapons, targets and dodges, which orders in `vocabulary` name."""

from ...core.decisions import has
from ...core.dice import average
from ...core.rule import rule
from ...core.state import NO_ANSWER, NOBODY
from ...core.ties import is_better
from ...interface.spec import MOST_HP
from ...mechanics.field import FAR, REACH, distance, is_foe, within
from ...mechanics.targeting import quarry_of
from ..questions import MELEE, SHOTS, Action, Defence, Question, Resistance
from ..rules.armour import mean_protection
from ..rules.body import at_hand, weapon_of
from ..rules.defence import defence_value
from ..rules.explosives import throws_explosive
from ..rules.magic import resistance_value
from ..rules.ranged import is_missile
from ..rules.tables import Spot
from ..state import MAX_WEAPONS, Rpg2Fight, Rpg2Fighter
from .basic import first_weapon
from .estimates import best_weapon

FAIR_CHANCE = 7  # on the d20


@rule
def weapon_for_action(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    if not has(MELEE | SHOTS, fighter.action):
        return NO_ANSWER
    return best_weapon(fight, fighter, fight.options, is_missile(fighter.action), fighter.action == Action.KNOCK_OUT)


@rule
def bare_spot(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    sheet = fight.sheets[fight.attack.target]
    return Spot.NECK if mean_protection(sheet, Spot.NECK) < mean_protection(sheet, Spot.HEAD) else Spot.HEAD


@rule
def likely_dodge(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    if fight.question == Question.RESISTANCE:
        return Resistance.DODGE if resistance_value(fight, fighter) >= FAIR_CHANCE else NO_ANSWER
    shot = is_missile(fight.fighters[fight.actor].action) and not has(fight.options, Defence.PARRY)
    return Defence.DODGE if shot and defence_value(fight, fighter, Defence.DODGE) >= FAIR_CHANCE else NO_ANSWER


@rule
def easy_throw(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """The action, and then its weapon."""
    slot = _best_throw(fight, fighter)
    if fight.question == Question.ACTION:
        return NO_ANSWER if slot == NO_ANSWER else Action.THROW
    return slot if fighter.action == Action.THROW else NO_ANSWER


@rule
def _caught(fight: Rpg2Fight, thrower: Rpg2Fighter, target: Rpg2Fighter, blast: float) -> int:
    """How many enemies a blast would catch, or 0 if it would catch the thrower or an ally."""
    foes, friends = 0, 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if other.active and within(target, other, blast):
            foes += int(is_foe(thrower, other))
            friends += int(not is_foe(thrower, other))
    return foes if friends == 0 else 0


@rule
def _best_throw(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """What does most harm to a target out of reach and within an easy throw. It keeps its first melee weapon."""
    sheet, best, most = fight.sheets[fighter.index], NO_ANSWER, 0.0
    quarry = quarry_of(fight, fighter)
    if quarry == NOBODY:
        return NO_ANSWER
    target, favourite = fight.fighters[quarry], first_weapon(fight, fighter)
    for slot in range(MAX_WEAPONS):
        weapon = sheet.weapons[slot]
        kept = slot == favourite and has(sheet.made_for_melee, slot) and fighter.carried[slot].loaded == 1
        if has(at_hand(fighter) & sheet.throwables, slot) and not kept:
            easy = REACH < distance(fighter, target) <= min(weapon.range, weapon.free_throw + 2.0)
            harm = average(weapon.damage) * (_caught(fight, fighter, target, weapon.blast) if weapon.blast > 0 else 1)
            if easy and harm > most:
                best, most = slot, harm
    return best


@rule
def blast_target(fight: Rpg2Fight, thrower: Rpg2Fighter) -> int:
    """For an explosive, the target within an easy throw that has most enemies around it, and no ally."""
    weapon, best, most = weapon_of(fight, thrower), NO_ANSWER, 0
    for position in range(fight.choices if throws_explosive(fight, thrower) else 0):
        target = fight.fighters[fight.targets[position]]
        count = _caught(fight, thrower, target, weapon.blast)
        easy = within(thrower, target, weapon.free_throw + 2.0)
        if easy and is_better(fight, thrower, target.index, -1.0 * count, best, -1.0 * most):
            best, most = target.index, count
    return best


@rule
def unguarded_target(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """Among those with no defence left, one who has yet to act, and then the one with the fewest hit points."""
    best, least = NOBODY, FAR
    for position in range(fight.choices if has(MELEE, fighter.action) else 0):
        other = fight.fighters[fight.targets[position]]
        score = other.hp + (0.0 if other.pending else 2.0 * MOST_HP)
        if other.defences_made >= other.defences and is_better(fight, fighter, other.index, score, best, least):
            best, least = other.index, score
    return best
