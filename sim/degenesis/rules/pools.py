"""The roll: a pool of d6, its successes and triggers, and how two rolls compare (Principes de base, Tests)."""

from ...core.dice import roll
from ...core.events import emit, modifier
from ...core.rule import inlined, rule, unlikely
from ...core.state import Fighter
from ...mechanics.abilities import bonus_of
from ..events import Event, Reason
from ..state import MOST_DICE, DegenesisFight, DegenesisFighter, Pool, Purpose

LOWEST_SUCCESS = 4
MOVING = -2  # Déplacement


@rule
def roll_pool(fight: DegenesisFight, fighter: Fighter, purpose: int, dice: int) -> tuple[int, int, int]:
    """The successes, the triggers and the 1s. Dice beyond the twelfth are successes, unrolled (Dés, Déclencheurs)."""
    successes, triggers, ones = max(0, dice - MOST_DICE), 0, 0
    for _ in range(min(dice, MOST_DICE)):
        face = roll(fight, fighter, purpose, 6)
        successes += int(face >= LOWEST_SUCCESS)
        triggers += int(face == 6)
        ones += int(face == 1)
    return successes, triggers, ones


@inlined
def note_failure(fight: DegenesisFight, fighter: DegenesisFighter, successes: int, ones: int) -> None:
    """A failure with more 1s than successes is a botch, to which the summary gives no effect (Échec)."""
    if ones > successes:
        fighter.fumbles += 1
        emit(fight, Event.BOTCHES, fighter.index, ones=ones)


@rule
def roll_openly(
    fight: DegenesisFight, event: int, actor: Fighter, on: int, purpose: int, dice: int, slot: int = 0, needed: int = 0
) -> tuple[int, int, int]:
    """Roll a pool, and log it as this event, with its target, its weapon and its difficulty."""
    rolled, sixes, ones = roll_pool(fight, actor, purpose, dice)
    emit(fight, event, actor.index, on, pool=dice, successes=rolled, triggers=sixes, difficulty=needed, weapon=slot)
    return rolled, sixes, ones


@rule
def attempt(
    fight: DegenesisFight, event: int, fighter: DegenesisFighter, target: int, purpose: int, dice: int, difficulty: int
) -> tuple[bool, int, int]:
    """Whether the successes reach the difficulty, then the successes and the triggers (Difficulté)."""
    successes, triggers, ones = roll_openly(fight, event, fighter, target, purpose, dice, 0, difficulty)
    if successes < difficulty:
        note_failure(fight, fighter, successes, ones)
    return successes >= difficulty, successes, triggers


@inlined
def beats(successes: int, triggers: int, other_successes: int, other_triggers: int) -> bool:
    """More successes win, and then more triggers (Confrontation)."""
    return successes > other_successes or (successes == other_successes and triggers > other_triggers)


@rule
def confront(
    fight: DegenesisFight, event: int, rival: DegenesisFighter, pool: Pool, against: int, successes: int, triggers: int
) -> bool:
    """The rival's answer to a roll, which costs it no action. Whoever started it must win outright (Confrontation)."""
    dice = reflex_dice(fight, rival, pool)
    theirs, their_triggers, ones = roll_openly(fight, event, rival, against, Purpose.RESIST, dice)
    won = beats(successes, triggers, theirs, their_triggers)
    if won:
        note_failure(fight, rival, theirs, ones)
    return won


@inlined
def size(pool: Pool) -> int:
    return pool.skill + pool.handling + pool.potentials


@inlined
def pain(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """Each point of trauma takes a die from every roll (Traumatisme)."""
    return 0 if fighter.painless_until >= fight.round_number else fighter.trauma


@rule
def reflex_dice(fight: DegenesisFight, fighter: DegenesisFighter, pool: Pool) -> int:
    """The dice of a roll that is not an action."""
    dice = modifier(fight, Reason.BASE, pool.skill) + modifier(fight, Reason.HANDLING, pool.handling)
    dice += modifier(fight, Reason.POTENTIALS, pool.potentials)
    if unlikely(fight.setup.has_abilities):
        dice += modifier(fight, Reason.ABILITY, bonus_of(fighter, pool.gain))
    return dice + modifier(fight, Reason.TRAUMA, -pain(fight, fighter))


@inlined
def action_dice(fight: DegenesisFight, fighter: DegenesisFighter, pool: Pool, ego_dice: int) -> int:
    dice = reflex_dice(fight, fighter, pool) + modifier(fight, Reason.EGO, ego_dice)
    return dice + modifier(fight, Reason.MOVING, MOVING * int(fighter.on_the_move))


@rule
def turn_dice(fight: DegenesisFight, actor: DegenesisFighter, pool: Pool) -> int:
    """The dice of a test in the action under way. Only its first roll gains from Ego (Initiative)."""
    dice = action_dice(fight, actor, pool, fight.turn.ego_dice)
    fight.turn.ego_dice = 0
    return dice
