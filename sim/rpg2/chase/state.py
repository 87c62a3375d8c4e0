"""The records of an RPG 2.0 chase, its rulings, and the questions that it asks."""

from enum import IntEnum, auto
from typing import Annotated

from ...core.declared import Declared
from ...core.dice import FIRST_SYSTEM_PURPOSE
from ...core.questions import Ask
from ...core.records import Float32, Int8, Int16, Int32, Placed, Record, Slots
from ...core.state import MAX_FIGHTERS, Dice, Fight, Fighter, FighterObservation, Sheet
from ...interface.rulings import choice, number
from ..rules.tables import mask_of
from ..rulings import ShootingAttribute
from ..state import Carried, Weapon

MAX_GUNS = 4  # a vehicle's and its driver's together
LOST_AT = 11  # measures: beyond ten, the quarry is gone (7.2.1)
TALLIES = ("contacts_won", "stunts")
CONTACTS_WON, STUNTS = range(len(TALLIES))


class Failure(IntEnum):
    NO_MARGIN = 0
    CRASH = 1


class ChaseRules(Record):
    measure_metres: int = number(5, 1, 5000, (), "7.2.1", "The length of a measure, as in the book's example of cars.")
    difficulty: int = number(0, -20, 20, (-4,), "7.2.1", "Added to each test of the pursuit, for the course.")
    failed_test: int = choice(
        Failure, "7.2.1", "A failed test of the pursuit counts as a margin of 0, or puts the vehicle out."
    )
    outclassed_at: float = number(
        3.0, 1, 1000, (), "7.2.1", "The ratio of top speeds at which there is no chase. The book gives no figure."
    )
    turn_difficulty: int = number(-3, -20, 20, (0, -6), "7.2.3", "Added to the test of a tight turn.")
    turn_measures: int = number(
        3, 1, 10, (1,), "7.2.3", "Lost by whoever fails a tight turn. The book gives no figure."
    )
    stunt_difficulty: int = number(-5, -20, 20, (-2, -8), "7.2.4", "Added to the test of a stunt.")
    stunt_measures: int = number(
        5, 1, 10, (3,), "7.2.4", "Lost by a pursuer who goes round rather than follow a stunt."
    )
    stunts: int = number(1, 0, 100, (0, 3), "7.2.4", "How many stunts the course offers each driver who flees.")
    ram_structure: int = number(
        10, 1, 1000, (20,), "7.3", "A ram does 1d6 for so many points of full structure. The book gives no damage."
    )
    slower_target: int = number(
        2, 0, 20, (0, 5), "7.3", "Off a shot at a vehicle with a lower top speed. The book gives no figure."
    )
    shooting_attribute: int = choice(
        ShootingAttribute, "4.3.5", "The book gives both, as in a skirmish.", ("HAB", "PER")
    )


class Purpose(IntEnum):
    INITIATIVE = FIRST_SYSTEM_PURPOSE
    PURSUIT = auto()
    MANOEUVRE = auto()
    CONTACT = auto()
    SHOT = auto()
    DAMAGE = auto()
    ARMOUR = auto()


class Phase(IntEnum):
    OPEN = 0
    COURSE = auto()
    PURSUIT = auto()
    DECLARE = auto()
    ACT = auto()
    FOLLOW = auto()  # within COURSE


class Course(IntEnum):
    STRAIGHT_ON = 0
    TIGHT_TURN = auto()
    STUNT = auto()


class Follow(IntEnum):
    FOLLOW = 0
    GO_ROUND = auto()


class Action(IntEnum):
    NOTHING = 0
    CONTACT = auto()
    RAM = auto()
    SHOOT = auto()
    RELOAD = auto()


class Gun(IntEnum):
    FIRST = 0
    SECOND = auto()
    THIRD = auto()
    FOURTH = auto()


WITH_GUN = mask_of(Action.SHOOT, Action.RELOAD)
_COURSES = {"tight_turn": [Course.TIGHT_TURN], "stunt": [Course.STUNT]}
_ATTACKS = {"contact": [Action.CONTACT], "ram": [Action.RAM], "shoot": [Action.SHOOT]}


class Question(Declared):
    COURSE = Ask(Course, "Which way does {fighter} drive?", manoeuvres=_COURSES)
    FOLLOW = Ask(Follow, "Does {fighter} follow the stunt? A failure ends its chase.", reaction=True)
    ACTION = Ask(Action, "What does {fighter} declare?", manoeuvres=_ATTACKS)
    WEAPON = Ask(Gun, "With which weapon, {fighter}?")
    TARGET = Ask(None, "Whose vehicle does {fighter} go for?")


class RiderSheet(Sheet):
    """A driver with its vehicle, whose structure is its hit points, or a passenger."""

    seat: int  # a hash of its name if it drives, or of its driver's; 0 for the only vehicle of its side
    drives: bool
    driver: Int16  # itself, if it drives
    hab: Int16
    steering: Int16  # its attribute and domain for the pursuit
    shoving: Int16  # and for contact
    handling: Int16
    top_speed: Int32
    bulk: Int8
    range_column: Int8
    armour: Dice
    gun_count: Int8
    mounted: Int8  # the first so many guns are the vehicle's
    guns: Annotated[Slots[Weapon], MAX_GUNS]


class Rider(Fighter):
    initiative: Int16  # 0 until it is rolled
    stunts: Int16  # those that it has led
    action: Int8
    gun: Int8
    carried: Annotated[Slots[Carried], MAX_GUNS]


class RiderObservation(FighterObservation):
    flees: Float32
    drives: Float32
    my_vehicle: Float32
    gap: Float32  # as a share of the gap that ends the chase
    steering: Float32
    shoving: Float32
    armour: Float32
    initiative: Float32
    stunts_left: Float32
    action: Annotated[Slots[Float32], len(Action), Action]
    loaded: Annotated[Slots[Float32], MAX_GUNS]
    damage: Annotated[Slots[Float32], MAX_GUNS]


class Chase(Fight):
    cursor: Int16  # in `order`
    leader: Int16  # whose turn or stunt is being followed
    course: Int8
    followers: Int16  # how far through `order` its pursuers are

    fighters: Annotated[Slots[Rider], MAX_FIGHTERS, Placed.LAST]

    rules: Annotated[ChaseRules, Placed.NOT_COPIED]
    sheets: Annotated[Slots[RiderSheet], MAX_FIGHTERS, Placed.NOT_COPIED]
    rows: Annotated[Slots[RiderObservation], MAX_FIGHTERS, Placed.NOT_COPIED]
