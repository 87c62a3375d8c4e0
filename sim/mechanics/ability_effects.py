"""What abilities do on a hit, and as a round opens and closes. A system that plays abilities fills in the hooks."""

from ..core.decisions import has
from ..core.dice import ABILITY, copy_dice, roll_dice
from ..core.events import Common, emit
from ..core.rule import clear, cold, hook, lowest_bit, rule
from ..core.state import NOBODY, Ability, Dice, Fight, Fighter, Gain, Status, Trigger
from .abilities import MOST_ACTIONS, bonus_of, spend, update, use
from .field import SLACK

MOST_DAMAGE = 10_000  # to which abilities can raise one hit
ROUNDS_A_MINUTE = 10  # of regeneration at rest, in every system


@hook
def regain(fight: Fight, fighter: Fighter, points: int) -> None:
    """Heal a fighter who is standing or down, as the system's best healing would."""


@hook
def is_wounded(fight: Fight, fighter: Fighter) -> bool:
    """Whether `regain` has anything to mend."""
    return fighter.hp < fight.sheets[fighter.index].max_hp


@hook
def suffer_poison(fight: Fight, victim: Fighter, points: int) -> None:
    """Take hit points off, whatever the armour. It must ask no question."""


@hook
def envenom(fight: Fight, victim: Fighter, damage: Dice, rounds: int) -> None:
    """A new poison replaces the last. A system whose book has poisons uses its own."""
    copy_dice(victim.abilities.poison, damage)
    victim.abilities.poisoned = rounds


@rule
def _is_present(fighter: Fighter) -> bool:
    return fighter.active or fighter.status == Status.DOWN


@cold
def open_abilities(fight: Fight) -> None:
    """Poison works, and agents get bonuses that owe nothing to the last round."""
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        clear(fighter.abilities.bonus)  # a condition may weigh another fighter's roll
        if fighter.abilities.poisoned > 0 and _is_present(fighter):
            fighter.abilities.poisoned -= 1
            points = roll_dice(fight, fighter, ABILITY, fighter.abilities.poison)
            emit(fight, Common.POISON_WORKS, index, points=points)
            if points > 0:
                suffer_poison(fight, fighter, points)
    for index in range(fight.setup.fighter_count):
        update(fight, fight.fighters[index], NOBODY)


@cold
def close_abilities(fight: Fight) -> None:
    """All conditions are read before anyone regenerates, so the order of the file changes nothing."""
    for index in range(fight.setup.fighter_count):
        update(fight, fight.fighters[index], NOBODY)
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if bonus_of(fighter, Gain.REGENERATES) > 0 and _is_present(fighter) and is_wounded(fight, fighter):
            use(fight, fighter, Gain.REGENERATES)
            regain(fight, fighter, bonus_of(fighter, Gain.REGENERATES))
    for index in range(fight.setup.fighter_count):
        state = fight.fighters[index].abilities
        state.stopped = state.paid = state.actions_earned = state.actions_taken = 0


@cold
def regenerate_at_rest(fight: Fight, fighter: Fighter, minutes: int) -> None:
    """Between fights, its own abilities mend it, unless they have a condition, a limit, a trigger or an aura."""
    owned, points = fight.sheets[fighter.index].granted, 0
    for slot in range(owned.own_count):
        ability = fight.abilities.entries[owned.indexes[slot]]
        plain = not has(fight.abilities.auras | fight.abilities.triggered, owned.indexes[slot])
        if plain and ability.clause_count == 0 and ability.limit == 0:
            points += ability.amounts[Gain.REGENERATES] * minutes * ROUNDS_A_MINUTE
    if points > 0 and is_wounded(fight, fighter):
        regain(fight, fighter, min(points, MOST_DAMAGE))


@cold
def boosted(fight: Fight, attacker: Fighter, victim: Fighter, points: int, critical: bool) -> int:
    """The damage of a weapon's hit, before armour: bonuses first, then multipliers. Call it under `has_abilities`."""
    update(fight, attacker, victim.index)
    working = attacker.abilities.working
    for multiplying in range(2):
        left = working
        while left != 0:
            index = lowest_bit(left)
            left &= left - 1
            ability = fight.abilities.entries[index]
            if ability.trigger == Trigger.CRITICAL and not critical:
                attacker.abilities.working &= ~(1 << index)
            elif multiplying and ability.multiplier != 1:
                points = _changed(fight, attacker, victim, index, points, int(points * ability.multiplier + SLACK))
            elif not multiplying and _adds_damage(ability):
                added = ability.amounts[Gain.DAMAGE] + roll_dice(fight, attacker, ABILITY, ability.damage_dice)
                points = _changed(fight, attacker, victim, index, points, points + added)
    return points


@rule
def _changed(fight: Fight, attacker: Fighter, victim: Fighter, ability: int, before: int, wanted: int) -> int:
    after = max(0, min(wanted, max(before, MOST_DAMAGE)))
    emit(fight, Common.ABILITY_DAMAGE, attacker.index, victim.index, ability=ability, before=before, after=after)
    return after


@rule
def _adds_damage(ability: Ability) -> bool:
    return ability.amounts[Gain.DAMAGE] != 0 or ability.damage_dice.count > 0


@cold
def after_hit(fight: Fight, attacker: Fighter, victim: Fighter, weapon: int, wounded: bool) -> None:
    """Follows `boosted`, once armour has had its part. Poison needs a wound, as does stopping an ability."""
    state = attacker.abilities
    left = state.working
    while left != 0:
        index = lowest_bit(left)
        left &= left - 1
        ability = fight.abilities.entries[index]
        used = _adds_damage(ability) or ability.multiplier != 1
        if ability.poison_rounds > 0 and wounded and victim.status != Status.DEAD:
            used = True
            emit(fight, Common.ABILITY_POISONS, attacker.index, victim.index, ability=index)
            envenom(fight, victim, ability.poison, ability.poison_rounds)
        if has(fight.abilities.triggered, index):
            actions = min(ability.amounts[Gain.ACTIONS], MOST_ACTIONS - state.actions_earned)
            drains = wounded and attacker.active and is_wounded(fight, attacker)
            points = ability.amounts[Gain.REGENERATES] if drains else 0
            if actions > 0:
                state.actions_earned += actions
                emit(fight, Common.ABILITY, attacker.index, ability=index, gain=Gain.ACTIONS, amount=actions)
            if points > 0:
                emit(fight, Common.ABILITY, attacker.index, ability=index, gain=Gain.REGENERATES, amount=points)
                regain(fight, attacker, points)
            used |= actions > 0 or points > 0
        if used:
            spend(fight, attacker, index)
    state.working = 0  # a blow that is shared out has these effects once
    if wounded:
        stop_abilities(fight, victim, fight.sheets[attacker.index].granted.stops[weapon])


@cold
def stop_abilities(fight: Fight, victim: Fighter, abilities: int) -> None:
    """Those of its own that are in the mask do nothing until the round ends."""
    owned = fight.sheets[victim.index].granted
    for slot in range(owned.count if victim.status != Status.DEAD else 0):
        index = owned.indexes[slot]
        if has(abilities & ~victim.abilities.stopped, index):
            victim.abilities.stopped |= 1 << index
            emit(fight, Common.ABILITY_STOPS, victim.index, ability=index)
