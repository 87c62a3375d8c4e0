"""How abilities heal, poison and add actions in RPG 2.0. The book has none of this."""

from ...core.decisions import has
from ...core.dice import copy_dice
from ...core.events import emit
from ...core.rule import clear, cold, implements, rule
from ...core.state import NOBODY, Dice
from ...mechanics.abilities import takes_extra_action
from ...mechanics.ability_effects import envenom, is_wounded, regain
from ...mechanics.field import REACH, nearest_foe, within
from ..events import Event
from ..questions import BLOWS, Action, Posture, WeaponSlot
from ..state import Peril, Phase, Rpg2Fight, Rpg2Fighter
from .body import weapon_of
from .hazards import is_exposed
from .healing import heal
from .magic import spell_of
from .ranged import ROUNDS_FIRED, is_missile
from .special_actions import has_subject


@implements(regain)
def _regain(fight: Rpg2Fight, fighter: Rpg2Fighter, points: int) -> None:
    heal(fight, fighter, points)


@implements(is_wounded)
def _is_wounded(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return fighter.hp < fight.sheets[fighter.index].max_hp or fighter.bleeding > 0 or fighter.doomed


@implements(envenom)
def _envenom(fight: Rpg2Fight, victim: Rpg2Fighter, damage: Dice, rounds: int) -> None:
    """It is a poison of the book that allows no test (5.4), so immunity and antidotes count."""
    if is_exposed(fight, victim, Peril.POISON):
        fight.perilous = True
        copy_dice(victim.ailments.poison, damage)
        victim.ailments.poisoned = rounds


@cold
def acts_again(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """An extra action repeats the blow, the shot or the spell that was declared, on any target."""
    if not (fighter.active and _can_repeat(fight, fighter) and takes_extra_action(fight, fighter)):
        return False
    emit(fight, Event.ACTS_AGAIN, fighter.index)
    clear(fight.attack)
    fight.phase = Phase.PERFORM
    return True


@rule
def _can_repeat(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    if fighter.action == Action.CAST:
        affordable = max(1, spell_of(fight, fighter).cost) <= fighter.magic
        return affordable and has_subject(fight, fighter, Action.CAST, fighter.reaches_for, 0.0)
    metres, foe = REACH, nearest_foe(fight, fighter)
    if is_missile(fighter.action):
        if fighter.weapon == WeaponSlot.BARE_HANDS:
            return False
        able = fighter.carried[fighter.weapon].loaded >= ROUNDS_FIRED[fighter.fire_mode]
        metres = weapon_of(fight, fighter).range
    else:
        able = has(BLOWS, fighter.action) and fighter.posture != Posture.DEFENSIVE
    return able and foe != NOBODY and within(fighter, fight.fighters[foe], metres)
