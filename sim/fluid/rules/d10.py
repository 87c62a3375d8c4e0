"""The d10 with its advantage dice, and the ranks of a score (3.1 to 3.3). Every mode rolls through here."""

from enum import IntEnum

from ...core.dice import roll
from ...core.records import Record
from ...core.rule import cold, inlined, rule
from ...core.state import Fight, Fighter
from ...interface.narration import counted
from ...interface.rulings import switch
from ...language.translation import tr

SUCCESS = 11  # the lowest score that succeeds
MOST_DICE = 60  # beside the base die; more advantages or disadvantages than this count as points
LONGEST_CHAIN = 20


class DiceRules(Record):
    """The book's options on the dice. A mode's own rulings extend it."""

    base_die_explodes: bool = switch(
        True, "3.2", "A 10 on the base die explodes and a 1 implodes. Option 1 drops this."
    )
    doubles_explode: bool = switch(
        True,
        "3.2",
        "Two 10s explode with advantage dice, and two 1s implode with disadvantage dice. Option 2 drops this.",
    )


class Rank(IntEnum):
    CRITICAL_FAILURE = 0
    MAJOR_FAILURE = 1
    FAILURE = 2
    MARGINAL_FAILURE = 3
    MARGINAL_SUCCESS = 4
    SUCCESS = 5
    MAJOR_SUCCESS = 6
    CRITICAL_SUCCESS = 7


RANK_FLOORS = (1, 6, 10, 11, 12, 16, 21)  # the lowest score of each rank but the first


@rule
def rank_of(score: int) -> int:
    rank = 0
    for step in range(Rank.CRITICAL_SUCCESS):
        rank += int(score >= RANK_FLOORS[step])
    return rank


@inlined
def as_dice(advantages: int) -> int:
    """How many of these advantages (or disadvantages, when negative) can be rolled as dice."""
    return max(-MOST_DICE, min(MOST_DICE, advantages))


@rule
def roll_d10(fight: Fight, fighter: Fighter, purpose: int, dice: int, rules: DiceRules) -> int:
    """What the dice add to a stat: the base die with so many advantage dice, or disadvantage dice when negative."""
    base = roll(fight, fighter, purpose, 10)
    extreme = 10 if dice > 0 else 1
    kept, extremes = base, int(base == extreme)
    for _ in range(abs(dice)):
        face = roll(fight, fighter, purpose, 10)
        kept = max(kept, face) if dice > 0 else min(kept, face)
        extremes += int(face == extreme)
    if rules.base_die_explodes and (base == 10 or base == 1):
        return _chain(fight, fighter, purpose, base)
    if rules.doubles_explode and extremes >= 2:
        return _chain(fight, fighter, purpose, extreme)
    return kept


@cold
def _chain(fight: Fight, fighter: Fighter, purpose: int, first: int) -> int:
    """A 10 explodes upwards and a 1 downwards, each for as long as the same face comes again."""
    total = first
    for _ in range(LONGEST_CHAIN):
        face = roll(fight, fighter, purpose, 10)
        total += face
        if face != first:
            break
    return total if first == 10 else -total


def advantages_text(net: int, *context: object) -> str:
    """A count of advantages, as a line of a replay words it."""
    if net < 0:
        return counted(-net, "{count} disadvantage", "{count} disadvantages")
    return counted(net, "{count} advantage", "{count} advantages") if net else tr("no advantage")
