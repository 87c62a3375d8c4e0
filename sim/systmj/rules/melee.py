"""Initiative, the attack in force, the counter and the stealth attack (3.3.1, 3.3.2)."""

from ...core.decisions import ask, has, option
from ...core.events import modifier
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY, Gain
from ...mechanics.abilities import face_off, granted
from ..events import Event, Reason
from ..rulings import BlowUnseen
from ..state import HELPFUL, Action, Card, Counter, Purpose, Question, Skill, SystmjFight, SystmjFighter, Tally
from .d100 import gear_modifiers, passes_skill, roll_test
from .defence import threaten
from .equipment import use
from .wounds import hit_with

_PEACEFUL = HELPFUL | option(Action.WAIT) | option(Action.RELOAD)


@inlined
def roll_initiative(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """A test of RAP: a success scores the number rolled, and a failure 0 (3.3.1)."""
    sheet, bonus = fight.sheets[fighter.index], granted(fight, fighter, NOBODY, Gain.INITIATIVE)
    score, change = modifier(fight, Reason.BASE, sheet.rap), modifier(fight, Reason.BONUS, sheet.initiative_bonus)
    change += modifier(fight, Reason.ABILITY, bonus)
    return roll_test(fight, Event.INITIATIVE, fighter, NOBODY, Purpose.INITIATIVE, score, change, 0)


@inlined
def blow_score(fight: SystmjFight, fighter: SystmjFighter, formula: int, slot: int) -> tuple[int, int]:
    """A melee formula's score with a weapon, and the sum of its bonuses and maluses."""
    sheet = fight.sheets[fighter.index]
    score = modifier(fight, Reason.BASE, formula) + modifier(fight, Reason.ATT, sheet.gear[slot].melee_att)
    return score, gear_modifiers(fight, fighter, slot, sheet.attack_bonus, Gain.ATTACK)


@inlined
def _swing(fight: SystmjFight, event: int, fighter: SystmjFighter, target: SystmjFighter, slot: int) -> bool:
    sheet = fight.sheets[fighter.index]
    fighter.attacks += 1
    face_off(fight, fighter, target, False)
    score, change = blow_score(fight, fighter, sheet.stealth if event == Event.STABS else sheet.force, slot)
    purpose = Purpose.COUNTER if event == Event.COUNTERS else Purpose.ATTACK
    success = roll_test(fight, event, fighter, target.index, purpose, score, change, slot) > 0
    use(fight, fighter, slot)
    return success


@rule
def attack_in_force(fight: SystmjFight, attacker: SystmjFighter, target: SystmjFighter) -> None:
    """A success may be defended, and a miss may be countered."""
    fight.alarm = True
    target.waiting = False
    if target.unaware:
        target.unaware = _goes_unseen(fight, attacker, target)
    if _swing(fight, Event.STRIKES, attacker, target, fight.turn.weapon):
        threaten(fight, attacker, target, True)
    else:
        offer_counter(fight, target)


@cold
def _goes_unseen(fight: SystmjFight, attacker: SystmjFighter, target: SystmjFighter) -> bool:
    """An attack in force takes the unaware by surprise on the same two rolls as a stealth attack."""
    if fight.rules.blow_unseen != BlowUnseen.STEALTH_ROLL:
        return fight.rules.blow_unseen == BlowUnseen.ALWAYS
    if not passes_skill(fight, Event.SNEAKS, attacker, target.index, Skill.STEALTH):
        return False
    return not passes_skill(fight, Event.DETECTS, target, attacker.index, Skill.DETECTION)


@inlined
def may_counter(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    """The routed think only of running, and a Movement card allows nothing but the move (3.2)."""
    return not fighter.routed and (fight.rules.movers_counter or fighter.card != Card.MOVEMENT)


@inlined
def offer_counter(fight: SystmjFight, fighter: SystmjFighter) -> None:
    """A failed attack alerts its target, and opens a counter."""
    fighter.unaware = False
    if may_counter(fight, fighter):
        idle = fighter.card == Card.MOVEMENT or (fighter.card == Card.ACTION and has(_PEACEFUL, fighter.action))
        question = Question.IDLE_COUNTER if idle else Question.COUNTER
        ask(fight, fighter, question, option(Counter.COUNTER) | option(Counter.HOLD_BACK))


@rule
def counter(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> None:
    """An attack in force that costs no action, allows no defence, and brings no counter if it misses."""
    attacker = fight.fighters[fight.turn.actor]
    fight.turn.countering = False
    fighter.tallies[Tally.COUNTERS] += 1
    if _swing(fight, Event.COUNTERS, fighter, attacker, slot):
        hit_with(fight, fighter, attacker, slot, Purpose.COUNTER_DAMAGE)


@cold
def sneak_up(fight: SystmjFight, attacker: SystmjFighter, target: SystmjFighter) -> None:
    """Failed stealth loses the attack and opens a counter. Detection turns it into an attack in force."""
    if not passes_skill(fight, Event.SNEAKS, attacker, target.index, Skill.STEALTH):
        fight.alarm = True
        offer_counter(fight, target)
    elif passes_skill(fight, Event.DETECTS, target, attacker.index, Skill.DETECTION):
        target.unaware = False
        attack_in_force(fight, attacker, target)
    else:
        attack_by_stealth(fight, attacker, target)


@cold
def attack_by_stealth(fight: SystmjFight, attacker: SystmjFighter, target: SystmjFighter) -> None:
    """It allows no defence, and raises no alarm if it fells its target."""
    if _swing(fight, Event.STABS, attacker, target, fight.turn.weapon):
        hit_with(fight, attacker, target, fight.turn.weapon, Purpose.DAMAGE)
    elif fight.rules.counter_after_stealth:
        offer_counter(fight, target)
    fight.alarm |= target.active
