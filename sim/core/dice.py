"""Dice keyed by seed, fight, fighter id, round and purpose.

No roll depends on any other fighter's, nor on its own rolls for another purpose, so two variants of a scenario stay in
step. The arithmetic is on 63 bits, where Python's integers and the machine's agree.
"""

from .events import Common, emit
from .rule import cold, inlined, rule, unlikely, wrapped_product
from .state import MAX_PURPOSES, Dice, Fight, Fighter

# The core's purposes. A system numbers its own from FIRST_SYSTEM_PURPOSE, below ABILITY.
AGENT = 0
TIE = 1
FIRST_SYSTEM_PURPOSE = 2
ABILITY = MAX_PURPOSES - 1

_STRIDE = 0x1E3779B97F4A7C15


@inlined
def mix(key: int, number: int) -> int:
    """A new key from a key and a number, through SplitMix64's finaliser."""
    bits = key ^ wrapped_product(number, _STRIDE)
    bits = wrapped_product(bits ^ (bits >> 30), 0x3F58476D1CE4E5B9)
    bits = wrapped_product(bits ^ (bits >> 27), 0x14D049BB133111EB)
    return bits ^ (bits >> 31)


@rule
def fight_key(seed: int, number: int) -> int:
    return mix(mix(_STRIDE, seed), number)


@rule
def deal_keys(fight: Fight, key: int) -> None:
    """Settle every die still to come."""
    for index in range(fight.setup.fighter_count):
        fight.fighters[index].key = mix(key, fight.sheets[index].id_hash)


@inlined
def draw(fight: Fight, fighter: Fighter, purpose: int, count: int) -> int:
    """A number from 0 to count - 1, for what is not a die on the table: it is neither logged nor scripted."""
    drawn = fighter.draws[purpose]
    fighter.draws[purpose] = drawn + 1
    bits = mix(fighter.key, (fight.round_number << 40) | (purpose << 32) | drawn)
    return ((bits >> 31) * count) >> 32


@inlined
def roll(fight: Fight, fighter: Fighter, purpose: int, sides: int) -> int:
    """One die, from 1 to `sides`."""
    face = draw(fight, fighter, purpose, sides) + 1
    return _shown(fight, fighter, sides, face) if fight.log.on else face


@cold
def _shown(fight: Fight, fighter: Fighter, sides: int, face: int) -> int:
    log = fight.log
    if log.scripted:
        if log.faces_used < log.faces_given:
            face = log.faces[log.faces_used]
        log.faces_used += 1
    emit(fight, Common.DIE, fighter.index, sides=sides, face=face)
    return face


@rule
def roll_dice(fight: Fight, fighter: Fighter, purpose: int, dice: Dice) -> int:
    """The total of a dice code, never below 0."""
    total = dice.bonus
    for _ in range(dice.count):
        total += roll(fight, fighter, purpose, dice.sides)
    for _ in range(dice.extra_count):
        total += roll(fight, fighter, purpose, dice.extra_sides)
    if dice.divisor > 1:
        total //= dice.divisor
    return max(0, total)


@rule
def highest(dice: Dice) -> int:
    return max(0, (dice.count * dice.sides + dice.extra_count * dice.extra_sides + dice.bonus) // max(1, dice.divisor))


@rule
def average(dice: Dice) -> float:
    """The mean before rounding, for agents to compare gear by."""
    rolled = (dice.count * (dice.sides + 1) + dice.extra_count * (dice.extra_sides + 1)) / 2
    return max(0.0, (rolled + dice.bonus) / dice.divisor if unlikely(dice.divisor > 1) else rolled + dice.bonus)


@rule
def copy_dice(to: Dice, source: Dice) -> None:
    to.count, to.sides, to.bonus, to.divisor = source.count, source.sides, source.bonus, source.divisor
    to.extra_count, to.extra_sides = source.extra_count, source.extra_sides
