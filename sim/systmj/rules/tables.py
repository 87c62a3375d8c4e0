"""The book's formulas (3.3.2, 3.3.3) and its wear scale (4)."""

from collections.abc import Mapping

from ...core.rule import rule

# Each formula is a weighted sum of attributes, divided by 5.
FORMULAS: Mapping[str, Mapping[str, int]] = {
    "force": {"FOR": 2, "RES": 1, "RAP": 1},
    "stealth": {"FOR": 1, "AGI": 2, "RAP": 1},
    "object": {"FOR": 2, "AGI": 2},
    "thrown": {"FOR": 2, "AGI": 2},
    "explosive": {"FOR": 2, "AGI": 2},
    "bow": {"FOR": 1, "AGI": 2, "RAP": 1},
    "handgun": {"AGI": 3, "RAP": 1},
    "shoulder": {"AGI": 2, "FOR": 1, "RAP": 1},
    "dodge": {"RAP": 1, "AGI": 2, "CHA": 1},
    "parry": {"FOR": 2, "RES": 1, "AGI": 1},
    "block": {"FOR": 2, "RES": 2},
}

WRECK = 10
PERFECT = 99
# The highest wear of each degree, and its malus.
WEAR_SCALE = ((0, 30), (WRECK, 20), (25, 15), (45, 10), (65, 5), (PERFECT, 0))

# Not in the book: the fewest uses in a fight for each of the dice of wear that the book suggests.
WEAR_DICE = ((11, 10), (6, 8), (3, 6), (1, 4))
_DEGREES, _DICE = len(WEAR_SCALE), len(WEAR_DICE)

# Not in the book: the attribute that stands in for each skill (2.3.1).
STAND_INS = {"stealth": "AGI", "detection": "INT", "first_aid": "INT", "composure": "PER"}


def formula(name: str, stats: Mapping[str, int]) -> int:
    return sum(weight * stats[stat] for stat, weight in FORMULAS[name].items()) // 5


@rule
def wear_malus(wear: int) -> int:
    for degree in range(_DEGREES):
        if wear <= WEAR_SCALE[degree][0]:
            return WEAR_SCALE[degree][1]
    return 0


@rule
def wear_die(uses: int) -> int:
    for row in range(_DICE):
        if uses >= WEAR_DICE[row][0]:
            return WEAR_DICE[row][1]
    return 0
