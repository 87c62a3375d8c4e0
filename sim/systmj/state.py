"""The records of a SYSTMJ fight, and the questions that it asks."""

from enum import IntEnum, auto
from typing import Annotated

from ..core.decisions import option
from ..core.declared import Declared
from ..core.dice import FIRST_SYSTEM_PURPOSE
from ..core.questions import Ask
from ..core.records import Float32, Int8, Int16, Int32, Placed, Record, Slots
from ..core.state import MAX_FIGHTERS, Fight, Fighter, FighterObservation, FightObservation, Move, Sheet
from .rulings import Rules

MAX_WEAPONS = 6
SHIELD = MAX_WEAPONS + 1  # its slot among the gear, after bare hands
MAX_POWERS = 6
MAX_CONSUMABLES = 4
MAX_ASSETS = MAX_POWERS + MAX_CONSUMABLES
MAX_TARGETS = 8  # of one Power
MOST_WAITED = 100
UNCOUNTED = 1_000_000  # more shots or uses than a fight has rounds

Cells = Annotated[Slots[Int16], 3]  # for a d6 of 1-2, 3-4 and 5-6


class Phase(IntEnum):
    OPEN = 0
    CARDS = 1
    ACTIONS = 2  # everything but the attacks in force
    BLOWS = 3
    MOVES = 4


class Card(IntEnum):
    ACTION = 0
    MOVEMENT = 1


NO_CARD = -1


class Action(IntEnum):
    STRIKE = 0
    SHOOT = 1
    THROW = 2
    WAIT = 3
    RELOAD = 4
    SNEAK = 5
    FIRST_AID = 6
    # The effects of Powers and consumables.
    SWEEP = 7
    AMBUSH = 8
    BOLT = 9
    FRIGHTEN = 10
    HEAL = 11
    WARD = 12
    BOOST = 13


# Masks of actions.
MELEE = sum(map(option, (Action.STRIKE, Action.SNEAK, Action.SWEEP, Action.AMBUSH)))
RANGED = sum(map(option, (Action.SHOOT, Action.THROW, Action.RELOAD)))
HELPFUL = sum(map(option, (Action.FIRST_AID, Action.HEAL, Action.WARD, Action.BOOST)))
HARMFUL_EFFECTS = sum(map(option, (Action.SWEEP, Action.AMBUSH, Action.BOLT, Action.FRIGHTEN)))
EFFECTS = HARMFUL_EFFECTS | HELPFUL & ~option(Action.FIRST_AID)


class WeaponSlot(IntEnum):
    FIRST = 0
    SECOND = auto()
    THIRD = auto()
    FOURTH = auto()
    FIFTH = auto()
    SIXTH = auto()
    BARE_HANDS = MAX_WEAPONS


class AssetSlot(IntEnum):
    POWER_1 = 0
    POWER_2 = auto()
    POWER_3 = auto()
    POWER_4 = auto()
    POWER_5 = auto()
    POWER_6 = auto()
    CONSUMABLE_1 = MAX_POWERS
    CONSUMABLE_2 = auto()
    CONSUMABLE_3 = auto()
    CONSUMABLE_4 = auto()


class Spread(IntEnum):
    ANOTHER_TARGET = 0
    STOP = 1


class Defence(IntEnum):
    TAKE_IT = 0
    DODGE = 1
    PARRY = 2
    BLOCK = 3


class Counter(IntEnum):
    COUNTER = 0
    HOLD_BACK = 1


ACTION_COUNT, DEFENCE_COUNT = len(Action), len(Defence)
POWER_SLOTS, CONSUMABLE_SLOTS = tuple(AssetSlot)[:MAX_POWERS], tuple(AssetSlot)[MAX_POWERS:]


def _by_name(*options: IntEnum) -> dict[str, list[int]]:
    return {each.name.lower(): [each] for each in options}


class Question(Declared):
    CARD = Ask(Card, "Which card does {fighter} lay face down?", manoeuvres=_by_name(Card.MOVEMENT), secret=True)
    ACTION = Ask(Action, "What does {fighter} do with the Action card?", manoeuvres=_by_name(*Action))
    ASSET = Ask(
        AssetSlot,
        "Which Power or consumable does {fighter} use?",
        manoeuvres={"power": POWER_SLOTS, "consumable": CONSUMABLE_SLOTS},
    )
    WEAPON = Ask(WeaponSlot, "Which weapon does {fighter} use?")
    TARGET = Ask(None, "Whom does {fighter} attack?")
    ALLY = Ask(None, "Whom does {fighter} help?")
    SPREAD = Ask(Spread, "Does {fighter} go on to another target?")
    DEFENCE = Ask(
        Defence,
        "How does {fighter} defend?",
        reaction=True,
        manoeuvres=_by_name(Defence.DODGE, Defence.PARRY, Defence.BLOCK),
    )
    COUNTER = Ask(
        Counter, "The attack has failed. Does {fighter} counter?", reaction=True, manoeuvres=_by_name(Counter.COUNTER)
    )
    MOVE = Ask(
        Move,
        "Where does {fighter} move?",
        manoeuvres={"wait": [Move.STAY]} | _by_name(Move.BACK_AWAY, Move.TAKE_COVER, Move.FLEE),
    )
    APPROACH = Ask(None, "Whom does {fighter} go to?")
    IDLE_COUNTER = Ask(
        Counter,
        "The attack has failed. Does {fighter}, who makes none this round, counter?",
        reaction=True,
        manoeuvres={"counter": [Counter.COUNTER], "idle_counter": [Counter.COUNTER]},
    )


class Skill(IntEnum):
    STEALTH = 0
    DETECTION = 1
    FIRST_AID = 2
    COMPOSURE = 3


class Outcome(IntEnum):
    """Of a test: 1 for a success, plus 2 for a critical."""

    FAILURE = 0
    SUCCESS = 1
    CRITICAL_FAILURE = 2
    CRITICAL_SUCCESS = 3


class Tally(IntEnum):
    COUNTERS = 0
    ARMOUR_LOST = 1


class Purpose(IntEnum):
    INITIATIVE = FIRST_SYSTEM_PURPOSE
    ATTACK = auto()
    COUNTER = auto()
    DEFENCE = auto()
    DAMAGE = auto()
    COUNTER_DAMAGE = auto()
    SKILL = auto()
    POWER = auto()
    EFFECT = auto()
    WEAR = auto()
    GUESS = auto()


class Gear(Record):
    """A weapon, bare hands or the shield."""

    range: float
    blast: float
    ammo: Int32
    magazine: Int32
    damage: Cells
    formula: Int16  # of its ranged attack
    att: Int16  # what it adds at range
    melee_att: Int16
    defence: Int16
    recharge: Int16
    wear: Int8  # at the start; the fighter's record has the present value
    explodes: bool


class Asset(Record):
    """A Power card (4.4) or a consumable (4.2)."""

    range: float
    uses: Int32
    points: Cells
    score: Int16
    cost: Int16
    amount: Int16
    rounds: Int16
    recharge: Int16
    effect: Int8  # an Action
    targets: Int8


class SystmjSheet(Sheet):
    speed: float
    armour: Int32
    rap: Int16
    # The formulas.
    force: Int16
    stealth: Int16
    dodge: Int16
    parry: Int16
    block: Int16
    # The game master's standing bonuses and maluses (2.3.2).
    attack_bonus: Int16
    defence_bonus: Int16
    initiative_bonus: Int16
    skill_bonuses: Annotated[Slots[Int16], len(Skill)]
    skills: Annotated[Slots[Int16], len(Skill)]
    untrained: Int16  # a mask of the skills for which an attribute stands in
    # Masks of slots.
    carried: Int16
    melee: Int16
    shooters: Int16
    throwables: Int16
    parriers: Int16
    has_assets: Int16
    effects: Int16  # a mask of the actions that its assets give
    unaware: bool
    gear: Annotated[Slots[Gear], SHIELD + 1]
    assets: Annotated[Slots[Asset], MAX_ASSETS]


class SystmjFighter(Fighter):
    ability_armour_lost: Int16
    armour: Int32
    card: Int8  # secret while the phase is CARDS
    shown: Int8  # in a fight resumed mid-round: the card that it has already turned over, or NO_CARD
    pending: bool  # has yet to play its card
    action: Int8
    asset: Int8
    initiative: Int8
    unaware: bool
    has_defended: bool
    tended: bool
    waited: Int8  # rounds in which it held back a blow, and none was aimed at it
    waiting: bool  # it has held back a blow this round, and none has been aimed at it yet
    carer: bool  # it ended the last fight on its feet
    rested: Int16  # minutes towards its next day of healing
    parries_with: Int8  # a slot, or NOBODY
    # Masks of slots.
    held: Int16  # neither broken nor thrown away
    broken: Int16
    worn: Int16  # with a malus
    empty: Int16
    recharging: Int16
    boost: Int16
    boost_ends: Int16  # its last round
    fear: Int16
    fear_ends: Int16
    loaded: Annotated[Slots[Int32], MAX_WEAPONS]
    spare: Annotated[Slots[Int32], MAX_WEAPONS]
    charged_in: Annotated[Slots[Int16], MAX_WEAPONS]  # a round
    wear: Annotated[Slots[Int8], SHIELD + 1]
    malus: Annotated[Slots[Int8], SHIELD + 1]
    times_used: Annotated[Slots[Int32], SHIELD + 1]
    assets_used: Annotated[Slots[Int32], MAX_ASSETS]
    asset_ready_in: Annotated[Slots[Int16], MAX_ASSETS]  # a round


class Turn(Record):
    """The action under way."""

    actor: Int8
    target: Int8
    weapon: Int8
    move: Int8
    countering: bool  # the target is choosing the weapon for its counter
    targets_left: Int8
    chosen_count: Int8
    chosen: Annotated[Slots[Int8], MAX_TARGETS]
    blast_centre: Int8
    blast_next: Int16
    blast_damage: Int16


class WeaponObservation(Record):
    ready: Float32
    melee_chance: Float32
    ranged_chance: Float32
    damage: Float32
    range: Float32
    loaded: Float32
    blast: Float32


class AssetObservation(Record):
    ready: Float32
    chance: Float32
    cost: Float32
    uses: Float32
    strength: Float32
    targets: Float32
    range: Float32


class SystmjObservation(FightObservation):
    phase: Annotated[Slots[Float32], len(Phase), Phase]
    defence_chances: Annotated[Slots[Float32], len(Defence), Defence]
    countering: Float32
    targets_left: Float32
    one_defence: Float32
    weapons: Annotated[Slots[WeaponObservation], MAX_WEAPONS + 1]
    assets: Annotated[Slots[AssetObservation], MAX_ASSETS]


class SystmjFighterObservation(FighterObservation):
    armour: Float32
    rap: Float32
    speed: Float32
    force_chance: Float32
    melee_damage: Float32
    sneak_chance: Float32
    detection_chance: Float32
    ranged_chance: Float32
    ranged_damage: Float32
    range: Float32
    defence_chance: Float32
    has_defended: Float32
    card: Annotated[Slots[Float32], len(Card), Card]
    action: Annotated[Slots[Float32], len(Action), Action]
    pending: Float32
    initiative: Float32
    unaware: Float32
    tended: Float32
    waited: Float32
    boost: Float32
    fear: Float32
    acting: Float32
    under_attack: Float32


class SystmjFight(Fight):
    cursor: Int16  # among the fighters while cards are laid, and then in `order`
    movers: Int16
    alarm: bool  # there has been fighting that nobody could miss
    unaware_left: bool  # someone began this round unaware
    turn: Turn

    fighters: Annotated[Slots[SystmjFighter], MAX_FIGHTERS, Placed.LAST]

    rules: Annotated[Rules, Placed.NOT_COPIED]
    sheets: Annotated[Slots[SystmjSheet], MAX_FIGHTERS, Placed.NOT_COPIED]
    observation: Annotated[SystmjObservation, Placed.NOT_COPIED]
    rows: Annotated[Slots[SystmjFighterObservation], MAX_FIGHTERS, Placed.NOT_COPIED]
