"""Two tests in a row: the second needs the first to succeed, and gains its triggers (Combinaison de tests)."""

from ...core.decisions import option
from ...core.events import emit
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY, Gain
from ...mechanics.abilities import granted
from ..events import Event
from ..rulings import OffGuard
from ..state import Action, DegenesisFight, DegenesisFighter, Pool, Purpose, WeaponSlot
from .defence import passive_defence
from .pools import attempt, confront, note_failure, roll_openly, turn_dice
from .wounds import deal


@inlined
def is_off_guard(fight: DegenesisFight, target: DegenesisFighter, attacker: DegenesisFighter) -> bool:
    """A stealth or surprise attack needs a target that is unaware, or busy with someone other than the attacker."""
    if target.collapsed:
        return True
    if target.target == attacker.index or attacker.heard:
        return False
    if fight.rules.off_guard == OffGuard.UNTARGETED:
        return True
    busy = target.target != NOBODY and fight.fighters[target.target].active
    busy |= target.faces != NOBODY and fight.fighters[target.faces].active
    return target.faces != attacker.index and (busy or target.unaware)


@inlined
def can_be_disarmed(target: DegenesisFighter) -> bool:
    return target.weapon != WeaponSlot.BARE_HANDS and not target.collapsed


@rule
def unopposed(fight: DegenesisFight, event: int, actor: DegenesisFighter, target: int, pool: Pool) -> bool:
    dice, difficulty = turn_dice(fight, actor, pool), fight.rules.combination_difficulty
    passed, _, triggers = attempt(fight, event, actor, target, Purpose.COMBINATION, dice, difficulty)
    if passed:
        fight.turn.carried += triggers
    return passed


@cold
def open_attack(fight: DegenesisFight, attacker: DegenesisFighter, target: DegenesisFighter) -> bool:
    """The first test of an attack that has two. When it fails, the action is lost."""
    action, sheet = fight.turn.action, fight.sheets[attacker.index]
    if action == Action.STEALTH_ATTACK:
        return sneak_up(fight, attacker, target)
    if action == Action.SURPRISE_ATTACK:
        return unopposed(fight, Event.SPRINGS, attacker, target.index, sheet.reaction)
    if action == Action.SNIPE:
        return unopposed(fight, Event.FOCUSES, attacker, target.index, sheet.focus)
    if fight.rules.quick_draw_waives_penalty:
        fight.turn.changed = False
    return unopposed(fight, Event.DRAWS_FAST, attacker, target.index, sheet.reaction)


@rule
def sneak_up(fight: DegenesisFight, attacker: DegenesisFighter, target: DegenesisFighter) -> bool:
    """AGI + stealth against INS + perception. Who does not see the blow coming is unaware, and cannot defend."""
    dice = turn_dice(fight, attacker, fight.sheets[attacker.index].stealth)
    successes, triggers, ones = roll_openly(fight, Event.SNEAKS, attacker, target.index, Purpose.COMBINATION, dice)
    perception = fight.sheets[target.index].perception
    fight.turn.unnoticed = confront(fight, Event.WATCHES, target, perception, attacker.index, successes, triggers)
    if fight.turn.unnoticed:
        fight.turn.carried = triggers
    else:
        target.faces = attacker.index
        emit(fight, Event.NOTICED, attacker.index, target.index)
        note_failure(fight, attacker, successes, ones)
    return fight.turn.unnoticed


@cold
def disarm(fight: DegenesisFight, attacker: DegenesisFighter, target: DegenesisFighter) -> None:
    """PHY + brawl against the passive defence, then a confrontation of PSY + reaction."""
    sheet = fight.sheets[attacker.index]
    granted(fight, target, attacker.index, Gain.DEFENCE)
    dice, difficulty = turn_dice(fight, attacker, sheet.brawl), passive_defence(fight, target, attacker)
    grabbed, _, carried = attempt(fight, Event.GRABS, attacker, target.index, Purpose.COMBINATION, dice, difficulty)
    if not grabbed:
        return
    dice = turn_dice(fight, attacker, sheet.reaction)
    successes, triggers, ones = roll_openly(fight, Event.WRENCHES, attacker, target.index, Purpose.COMBINATION, dice)
    if carried > 0:
        emit(fight, Event.CARRIES, attacker.index, carried=carried, total=triggers + carried)
    grip = fight.sheets[target.index].reaction
    if confront(fight, Event.HOLDS_ON, target, grip, attacker.index, successes, triggers + carried):
        target.harm.drops |= option(target.weapon)
        deal(fight, target)
    else:
        emit(fight, Event.KEEPS_GRIP, target.index, weapon=target.weapon)
        note_failure(fight, attacker, successes, ones)


@cold
def ignore_pain(fight: DegenesisFight, fighter: DegenesisFighter) -> None:
    """PSY + willpower, then PHY + toughness. Trauma then takes no dice until the next round ends."""
    sheet = fight.sheets[fighter.index]
    steeled = unopposed(fight, Event.STEELS, fighter, NOBODY, sheet.willpower)
    if steeled and unopposed(fight, Event.ENDURES, fighter, NOBODY, sheet.toughness):
        fighter.painless_until = fight.round_number + 1
        emit(fight, Event.IGNORES_PAIN, fighter.index)
