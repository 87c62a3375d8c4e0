"""The test: a d20 under attribute + domain (3.9)."""

from ...core.dice import roll
from ...core.events import emit, modifier
from ...core.rule import inlined, rule
from ...core.state import Fight, Fighter
from ..state import Rpg2Fight, Rpg2Fighter
from .tables import FAILED


@inlined
def margin_of(die: int, value: int) -> int:
    """The margin of a success, at least 0, or FAILED. A 1 always succeeds and a 20 always fails (3.9.1, 3.9.2)."""
    if die == 20 or (die > value and die != 1):
        return FAILED
    return max(0, value - die)


@inlined
def judge(fight: Rpg2Fight, event: int, fighter: Rpg2Fighter, target: int, die: int, value: int) -> int:
    """The margin of a test whose die is rolled, counted and logged."""
    margin, critical = margin_of(die, value), count_critical(fighter, die, value)
    emit(fight, event, fighter.index, target, value=value, outcome=margin, critical=critical, weapon=fighter.weapon)
    return margin


@inlined
def count_critical(fighter: Fighter, die: int, value: int) -> bool:
    """No critical counts when its face was the only way to succeed, or to fail (3.9.2)."""
    critical, fumble = (die == 1) & (value > 1), (die == 20) & (value < 19)
    fighter.criticals += int(critical)
    fighter.fumbles += int(fumble)
    return critical | fumble


@rule
def roll_under(fight: Rpg2Fight, event: int, fighter: Rpg2Fighter, target: int, purpose: int, value: int) -> int:
    return judge(fight, event, fighter, target, roll(fight, fighter, purpose, 20), value)


@inlined
def halved(fight: Fight, reason: int, value: int) -> int:
    """Half the chance, rounded down. A value below 0 gains nothing by it."""
    return value + modifier(fight, reason, min(0, value // 2 - value))


@rule
def chance(value: int) -> float:
    return max(1, min(19, value)) / 20
