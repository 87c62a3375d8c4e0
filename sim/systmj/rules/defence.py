"""Who may defend, and the three defences (3.3.3)."""

from ...core.decisions import ask, has, option
from ...core.events import emit, modifier
from ...core.questions import answers
from ...core.rule import inlined, rule
from ...core.state import NOBODY, Gain
from ...mechanics.abilities import granted
from ...mechanics.field import REACH, in_reach
from ..events import Event, Reason
from ..rulings import DefencesPerRound
from ..state import SHIELD, Action, Defence, Purpose, Question, SystmjFight, SystmjFighter
from .d100 import gear_modifiers, personal_modifiers, roll_test
from .equipment import use
from .targets import has_foe_within
from .wounds import hit, hit_with, roll_cell, wound


@inlined
def defences(fighter: SystmjFighter) -> int:
    """A parry takes a weapon or a fit object, and a block a shield."""
    parry = option(Defence.PARRY, fighter.parries_with != NOBODY)
    return option(Defence.DODGE) | parry | option(Defence.BLOCK, has(fighter.held, SHIELD))


@inlined
def _slot(fighter: SystmjFighter, defence: int) -> int:
    return fighter.parries_with if defence == Defence.PARRY else SHIELD


@inlined
def defence_score(fight: SystmjFight, fighter: SystmjFighter, defence: int) -> tuple[int, int]:
    """The formula with the gear's DEF, and the sum of its bonuses and maluses."""
    sheet = fight.sheets[fighter.index]
    if defence == Defence.DODGE:
        score = modifier(fight, Reason.BASE, sheet.dodge)
        return score, personal_modifiers(fight, fighter, sheet.defence_bonus, Gain.DEFENCE)
    slot = _slot(fighter, defence)
    score = modifier(fight, Reason.BASE, sheet.parry if defence == Defence.PARRY else sheet.block)
    score += modifier(fight, Reason.DEF, sheet.gear[slot].defence)
    return score, gear_modifiers(fight, fighter, slot, sheet.defence_bonus, Gain.DEFENCE)


@rule
def sees_it_coming(fight: SystmjFight, target: SystmjFighter, attacker: SystmjFighter) -> bool:
    hidden = fight.rules.melee_hides_shots and not in_reach(target, attacker) and has_foe_within(fight, target, REACH)
    return not target.unaware and not hidden


@inlined
def threaten(fight: SystmjFight, attacker: SystmjFighter, target: SystmjFighter, parriable: bool) -> None:
    """An attack has succeeded. It lands, unless a target that knows of it defends."""
    fight.turn.target = target.index
    options = option(Defence.TAKE_IT)
    if not sees_it_coming(fight, target, attacker):
        emit(fight, Event.OFF_GUARD, target.index, attacker.index)
    elif fight.rules.defences_per_round == DefencesPerRound.UNLIMITED or not target.has_defended:
        options |= defences(target) & ~option(Defence.PARRY, not parriable)
    else:
        emit(fight, Event.GUARD_SPENT, target.index, attacker.index)
    ask(fight, target, Question.DEFENCE, options)


@answers(Question.DEFENCE)
def defend(fight: SystmjFight, fighter: SystmjFighter, defence: int) -> None:
    """A successful defence cancels the hit."""
    if defence != Defence.TAKE_IT:
        fighter.has_defended = True
        granted(fight, fighter, fight.turn.actor, Gain.DEFENCE)
        score, change = defence_score(fight, fighter, defence)
        event = (
            Event.DODGES if defence == Defence.DODGE else Event.PARRIES if defence == Defence.PARRY else Event.BLOCKS
        )
        slot = _slot(fighter, defence)
        saved = roll_test(fight, event, fighter, fight.turn.actor, Purpose.DEFENCE, score, change, slot) > 0
        if defence != Defence.DODGE:
            use(fight, fighter, slot)
        if saved:
            return
    elif fight.options != option(Defence.TAKE_IT):
        emit(fight, Event.TAKES_IT, fighter.index, fight.turn.actor)
    land(fight, fight.fighters[fight.turn.actor], fighter)


@rule
def land(fight: SystmjFight, attacker: SystmjFighter, victim: SystmjFighter) -> None:
    if fight.simultaneous:
        wound(fight, victim, fight.turn.blast_damage, attacker.index if victim.team != attacker.team else NOBODY)
    elif attacker.action == Action.BOLT:
        power = fight.sheets[attacker.index].assets[attacker.asset]
        hit(fight, attacker, victim, power.points[roll_cell(fight, attacker, Purpose.DAMAGE)])
    else:
        hit_with(fight, attacker, victim, fight.turn.weapon, Purpose.DAMAGE)
