"""The three defences (3.3.3)."""

from ...core.decisions import ask, has, option
from ...core.events import emit, modifier
from ...core.rule import inlined, rule
from ...core.state import NOBODY
from ..events import Event, Reason
from ..rulings import DefencesPerRound
from ..state import SHIELD, Action, Defence, Purpose, Question, SystmjFight, SystmjFighter
from .awareness import sees_it_coming
from .d100 import roll_test, spirit
from .equipment import use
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
def defence_score(fight: SystmjFight, fighter: SystmjFighter, defence: int, told: bool) -> tuple[int, int]:
    """The formula with the gear's DEF, and the sum of its bonuses and maluses."""
    sheet = fight.sheets[fighter.index]
    if defence == Defence.DODGE:
        return modifier(fight, Reason.BASE, sheet.dodge, told), spirit(fight, fighter, sheet.defence_bonus, told)
    slot = _slot(fighter, defence)
    score = modifier(fight, Reason.BASE, sheet.parry if defence == Defence.PARRY else sheet.block, told)
    score += modifier(fight, Reason.DEF, sheet.gear[slot].defence, told)
    return score, modifier(fight, Reason.WEAR, -fighter.malus[slot], told) + spirit(
        fight, fighter, sheet.defence_bonus, told
    )


@inlined
def threaten(fight: SystmjFight, attacker: SystmjFighter, target: SystmjFighter, parriable: bool) -> None:
    """An attack has succeeded. It lands, unless a target that knows of it defends."""
    fight.deed.target = target.index
    options = option(Defence.TAKE_IT)
    if not sees_it_coming(fight, target, attacker):
        emit(fight, Event.OFF_GUARD, target.index, attacker.index)
    elif fight.rules.defences_per_round == DefencesPerRound.UNLIMITED or not target.has_defended:
        options |= defences(target) & ~option(Defence.PARRY, not parriable)
    else:
        emit(fight, Event.GUARD_SPENT, target.index, attacker.index)
    ask(fight, target, Question.DEFENCE, options)


@inlined
def defend(fight: SystmjFight, fighter: SystmjFighter, defence: int) -> None:
    """A successful defence cancels the hit."""
    if defence != Defence.TAKE_IT:
        fighter.has_defended = True
        score, change = defence_score(fight, fighter, defence, True)
        event, slot = Event.DODGES + defence - Defence.DODGE, _slot(fighter, defence)
        saved = roll_test(fight, event, fighter, fight.deed.actor, Purpose.DEFENCE, score, change, slot) > 0
        if defence != Defence.DODGE:
            use(fight, fighter, slot)
        if saved:
            return
    elif fight.options != option(Defence.TAKE_IT):
        emit(fight, Event.TAKES_IT, fighter.index, fight.deed.actor)
    land(fight, fight.fighters[fight.deed.actor], fighter)


@rule
def land(fight: SystmjFight, attacker: SystmjFighter, victim: SystmjFighter) -> None:
    if fight.simultaneous:
        wound(fight, victim, fight.deed.blast_damage, attacker.index if victim.team != attacker.team else NOBODY)
    elif attacker.action == Action.BOLT:
        power = fight.sheets[attacker.index].assets[attacker.asset]
        hit(fight, attacker, victim, power.points[roll_cell(fight, attacker, Purpose.DAMAGE)])
    else:
        hit_with(fight, attacker, victim, fight.deed.weapon, Purpose.DAMAGE)
