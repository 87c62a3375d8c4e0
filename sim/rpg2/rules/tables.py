"""The book's tables of figures. Its gear is in `format.gear`."""

from enum import IntEnum


class Part(IntEnum):
    """The six local gauges (2.5.1)."""

    HEAD = 0
    TORSO = 1
    RIGHT_ARM = 2
    LEFT_ARM = 3
    RIGHT_LEG = 4
    LEFT_LEG = 5


class Spot(IntEnum):
    """Hit locations, by their first number on the d20 (4.5)."""

    HEAD = 1
    NECK = 2
    RIGHT_WING = 3
    RIGHT_ARM = 4
    RIGHT_HAND = 5
    LEFT_WING = 6
    LEFT_ARM = 7
    LEFT_HAND = 8
    CHEST = 9
    ABDOMEN = 11
    PELVIS = 13
    TAIL = 14
    RIGHT_THIGH = 15
    RIGHT_LEG = 16
    RIGHT_FOOT = 17
    LEFT_THIGH = 18
    LEFT_LEG = 19
    LEFT_FOOT = 20


def mask_of(*numbers: int) -> int:
    """Faces of the location die, or members of an enum, as a mask for `has`."""
    return sum(1 << number for number in set(numbers))


FAILED = -1  # in the place of a test's margin (3.9)
PARTS = len(Part)
ARMS = mask_of(Part.RIGHT_ARM, Part.LEFT_ARM)
LEGS = mask_of(Part.RIGHT_LEG, Part.LEFT_LEG)

# By face of the d20; there is no face 0.
PART_OF = (0, 0, 0, 2, 2, 2, 3, 3, 3, 1, 1, 1, 1, 1, 1, 4, 4, 4, 5, 5, 5)
WINGS = mask_of(Spot.RIGHT_WING, Spot.LEFT_WING)
TAIL = mask_of(Spot.TAIL)
EVERY_SPOT = mask_of(*Spot)

# 2.5.1: up to so many hit points, the gauge of the head and of each limb, then that of the torso.
GAUGES = ((6, 1, 2), (10, 2, 4), (14, 3, 8), (19, 4, 10), (24, 5, 12), (29, 6, 14))
TOP_GAUGES = (7, 16)

# The tables below have a column for each pair of scores, from 1-2 to 9-10.
# 2.5.4: d4s added or taken away, then plain points.
DAMAGE_BONUS = ((-1, 0), (0, -1), (0, 0), (0, 1), (1, 0))

# 4.3.1: the last metre of each band, and its difficulty by PER.
BAND_ENDS = (5, 15, 30, 60, 120)
RANGE_DIFFICULTY = (
    (-2, 0, 2, 5, 10),
    (-5, -2, 0, 2, 5),
    (-10, -5, -2, 0, 2),
    (-15, -10, -5, -2, 0),
    (-20, -15, -10, -5, -2),
)
EACH_DOUBLING = -5

# 4.3.2: metres free of penalty, by weight and COR.
THROWS = {
    "light": (5, 7, 10, 15, 20),
    "medium": (3, 5, 7, 10, 15),
    "heavy": (1, 3, 5, 7, 10),
    "very_heavy": (0, 1, 3, 5, 7),
}

# 4.2
MOVE_INITIATIVE = -2
SHOT_INITIATIVE = 2
THROW_INITIATIVE = 0
UNARMED_INITIATIVE = 1
BLADE_INITIATIVE = -1
PRECISION_INITIATIVE = -1000  # it comes last (4.3.3)

# A gun swung as a club, by its hands. The book allows it (4.2) and gives no damage.
BUTT_DAMAGE = {1: "1d4", 2: "1d6"}

# By light: clear, dim, dark.
SHOT_IN_LIGHT = (0, -1, -2)  # 4.3.4
SHOT_DODGE_IN_LIGHT = (0, -2, -5)  # 4.3.6
BLOW_IN_LIGHT = (0, 0, -1)  # 4.4.2
BLOW_DODGE_IN_LIGHT = (0, -1, -1)  # 4.4.3 has no row for darkness, which is at least as bad as a dim light

SIZES = {"tiny": -2, "normal": 0, "huge": 2}  # 4.3.4, 4.4.2
HANDICAP = -5  # 6.4
HOUR, NIGHT, DAY = 60, 480, 1440  # minutes

# 6.5.2: the most sanity points of each state.
TROUBLED = 5
UNHINGED = 0
DERANGED = -6
MAD = -11

# 4.7.3: top, middle and bottom.
SHIELD_ZONES = (
    mask_of(1, 2, 4, 5, 7, 8, 9, 10),
    mask_of(4, 5, 7, 8, 9, 10, 11, 12, 13, 15, 18),
    mask_of(13, 15, 16, 17, 18, 19, 20),
)
RIGHT_ARM_AND_HAND = mask_of(4, 5)
LEFT_ARM_AND_HAND = mask_of(7, 8)


def column(score: int) -> int:
    """Monsters above 10 read the last column."""
    return (min(score, 10) - 1) // 2


def gauges(hit_points: int) -> tuple[int, ...]:
    """In the order of `Part`."""
    limb, torso = next((row[1:] for row in GAUGES if hit_points <= row[0]), TOP_GAUGES)
    return (limb, torso, limb, limb, limb, limb)


def bonus_text(cor: int) -> str:
    dice, points = DAMAGE_BONUS[column(cor)]
    return f"{dice:+}d4" if dice else f"{points:+}"
