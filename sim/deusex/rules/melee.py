"""Melee: each fighter rolls once a round, opposes every attacker with that roll, and harms only its own target."""

from ...core.decisions import has
from ...core.events import emit
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY
from ..events import Event
from ..rulings import DamageMargin
from ..state import MAX_WEAPONS, Action, Check, DeusExFight, DeusExFighter, WeaponSlot
from .d10 import attack_bonus, attempt, beats, dice_lost, mean_total, take_test
from .health import harm
from .holds import contest_hold, seize


@inlined
def can_defend(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """The test is opposed only while both can attack and defend (Corps à Corps)."""
    return not fighter.surprised or fight.rules.surprised_opposes


@inlined
def roll_blow(fight: DeusExFight, fighter: DeusExFighter) -> None:
    sheet, event = fight.sheets[fighter.index], Event.STRIKES
    dice, bonus = sheet.weapons[fighter.weapon].blow.dice, sheet.weapons[fighter.weapon].blow.bonus
    if fighter.action == Action.HOLD:
        lasting = fighter.holding != NOBODY
        event = Event.KEEPS_HOLD if lasting else Event.GRAPPLES
        dice, bonus = sheet.grip.dice, sheet.grip.bonus if lasting else sheet.seize.bonus
    if fighter.botched_round == fight.round_number and fighter.botched_target == fighter.target:
        bonus -= fight.rules.retry_malus * int(fighter.botched_action == fighter.action)
    bonus += attack_bonus(fight, fighter)
    lost, difficulty = dice_lost(fighter), fight.rules.melee_difficulty
    take_test(fight, fighter, Check.COMBAT, event, fighter.target, dice, bonus, lost, difficulty)


@rule
def best_guard(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """The slot of the weapon with which it defends best."""
    sheet, best = fight.sheets[fighter.index], int(WeaponSlot.BARE_HANDS)
    for slot in range(MAX_WEAPONS):
        better = mean_total(sheet.weapons[slot].blow, 0) > mean_total(sheet.weapons[best].blow, 0)
        if better and has(fighter.usable & sheet.melee_weapons, slot):
            best = slot
    return best


@cold
def roll_defence(fight: DeusExFight, fighter: DeusExFighter) -> None:
    """One who attacks nobody still opposes, and harms nobody."""
    sheet, difficulty = fight.sheets[fighter.index], fight.rules.melee_difficulty
    if fighter.pinned:
        attempt(fight, fighter, Check.COMBAT, Event.STRUGGLES, NOBODY, sheet.grip, difficulty)
    else:
        guard = sheet.weapons[best_guard(fight, fighter)].blow
        attempt(fight, fighter, Check.COMBAT, Event.DEFENDS, NOBODY, guard, difficulty)


@inlined
def land_blow(fight: DeusExFight, attacker: DeusExFighter, target: DeusExFighter) -> None:
    """The winner of the opposed test deals damage from its margin, or takes hold (Corps à Corps)."""
    own, other = attacker.rolls[Check.COMBAT], target.rolls[Check.COMBAT]
    if attacker.holding != NOBODY:
        contest_hold(fight, attacker, target)
        return
    opposed = other.made & (fight.rules.held_opposes | (not target.pinned))
    if beats(own, other) if opposed else own.success:
        attacker.hits += 1
        if attacker.action == Action.HOLD:
            seize(fight, attacker, target)
        elif opposed and fight.rules.damage_margin == DamageMargin.DIFFERENCE:
            harm(fight, attacker, target, max(0, own.total - other.total))
        else:
            harm(fight, attacker, target, own.margin)
    elif own.success:
        emit(fight, Event.PARRIED, attacker.index, target.index, own=own.total, other=other.total)
    elif fight.rules.retry_malus > 0 and opposed and not other.success and own.margin < other.margin:
        _lose_balance(fight, attacker)


@cold
def _lose_balance(fight: DeusExFight, fighter: DeusExFighter) -> None:
    """Of two who fail, the lower may suffer for trying the same again (Test d'opposition)."""
    fighter.botched_round = fight.round_number + 1
    fighter.botched_action = fighter.action
    fighter.botched_target = fighter.target
    emit(fight, Event.OFF_BALANCE, fighter.index, fighter.target, malus=fight.rules.retry_malus)
