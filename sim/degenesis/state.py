"""The records of a Degenesis fight, and the questions that it asks."""

from enum import IntEnum, auto
from typing import Annotated

from ..core.decisions import has, option
from ..core.declared import Declared
from ..core.dice import FIRST_SYSTEM_PURPOSE
from ..core.questions import Ask
from ..core.records import Float32, Int8, Int16, Int32, Placed, Record, Slots
from ..core.state import MAX_FIGHTERS, Fight, Fighter, FighterObservation, FightObservation, Move, Sheet
from .rulings import Rules

MAX_WEAPONS = 6
MOST_DICE = 12  # that are rolled
USUAL_BID = 3
MOST_BID = 6
MOST_ACTIONS = 7  # twelve dice, all triggers
MOST_SALVO = 10
MOST_POTENTIAL_TRIGGERS = 6
UNCOUNTED = 1_000_000_000  # rounds, when the scenario counts none
ROLLS_A_STEP = 32  # so that a step's events fit the log


class Phase(IntEnum):
    OPEN, AMBUSH, BID, INITIATIVE, NEXT_ACTOR, ACT, ATTACK, CLOSE = range(8)


class Bid(IntEnum):
    NOTHING, ONE, TWO, THREE, FOUR, FIVE, SIX = range(MOST_BID + 1)


class Stride(IntEnum):
    FULL = 0
    SHORT = 1  # as far as brings no penalty
    HALF = 2  # of the metres left


class Action(IntEnum):
    ATTACK = 0
    GUARD = 1  # keep the action for an active defence
    STEALTH_ATTACK = 2
    SURPRISE_ATTACK = 3
    QUICK_DRAW = 4
    PRECISE_THROW = 5
    AIM = 6
    SNIPE = 7
    DISARM = 8
    ASSIST = 9
    ENCOURAGE = 10
    IGNORE_PAIN = 11
    RELOAD = 12
    READY = 13  # clear a jam, or recover from a heavy swing
    UNPACK = 14


# The actions that make a weapon usable.
PREPARATIONS = option(Action.RELOAD) | option(Action.READY) | option(Action.UNPACK)


class WeaponSlot(IntEnum):
    FIRST, SECOND, THIRD, FOURTH, FIFTH, SIXTH, BARE_HANDS = range(MAX_WEAPONS + 1)


class Salvo(IntEnum):
    """One less than the rounds fired."""

    SINGLE_SHOT, TWO_ROUNDS, THREE_ROUNDS, FOUR_ROUNDS, FIVE_ROUNDS = range(5)
    SIX_ROUNDS, SEVEN_ROUNDS, EIGHT_ROUNDS, NINE_ROUNDS, TEN_ROUNDS = range(5, MOST_SALVO)


class Defence(IntEnum):
    PASSIVE = 0
    DODGE = 1
    PARRY = 2


class Counter(IntEnum):
    STRIKE_BACK = 0
    HOLD_BACK = 1


class FollowUp(IntEnum):
    GO_ON = 0
    STOP = 1


def _by_name(*options: IntEnum) -> dict[str, list[int]]:
    return {member.name.lower(): [member] for member in options}


_SPECIAL_ACTIONS = [one for one in Action if one not in (Action.ATTACK, Action.GUARD) and not has(PREPARATIONS, one)]


class Question(Declared):
    BID = Ask(Bid, "How much Ego does {fighter} spend on this round?", manoeuvres={"bid": list(Bid)[1:]}, secret=True)
    MOVE = Ask(
        Move,
        "Does {fighter} move before acting? Over 2 m in a round brings -2D and +1 passive defence.",
        manoeuvres=_by_name(Move.BACK_AWAY, Move.TAKE_COVER, Move.FLEE),
    )
    APPROACH = Ask(None, "Whom does {fighter} go to?")
    STRIDE = Ask(Stride, "How far does {fighter} go?")
    ACTION = Ask(Action, "What does {fighter} do with this action?", manoeuvres=_by_name(*_SPECIAL_ACTIONS))
    WEAPON = Ask(WeaponSlot, "Which weapon does {fighter} use? One that is not in hand costs 2D.")
    TARGET = Ask(None, "Whom does {fighter} attack?")
    ALLY = Ask(None, "Whom does {fighter} help?")
    SALVO = Ask(Salvo, "How many rounds does {fighter} fire?", manoeuvres={"salvo": list(Salvo)[1:]})
    DEFENCE = Ask(
        Defence,
        "How does {fighter} defend? A dodge or a parry costs an action.",
        reaction=True,
        manoeuvres=_by_name(Defence.DODGE, Defence.PARRY),
    )
    PARRY_WITH = Ask(WeaponSlot, "What does {fighter} parry with?", reaction=True)
    COUNTER = Ask(Counter, "Does {fighter} counter?", reaction=True, manoeuvres={"counter": [Counter.STRIKE_BACK]})
    FOLLOW_UP = Ask(FollowUp, "Does {fighter} attack again?", reaction=True, manoeuvres={"follow_up": [FollowUp.GO_ON]})


class Purpose(IntEnum):
    INITIATIVE = FIRST_SYSTEM_PURPOSE
    SURPRISE = auto()
    ATTACK = auto()
    DEFENCE = auto()
    COMBINATION = auto()
    RESIST = auto()
    HELP = auto()
    LAST_EFFORT = auto()
    GUESS = auto()  # at a rival's bid
    RECOVERY = auto()
    DAMAGE = auto()


class Tally(IntEnum):
    TRAUMA = 0
    EGO_SPENT = 1
    EGO_LOST = 2
    COLLAPSES = 3
    ACTIVE_DEFENCES = 4
    COUNTERS = 5


class Pool(Record):
    """The dice of one kind of roll."""

    skill: Int16  # with its attribute
    handling: Int16
    potentials: Int16
    gain: Int8  # the bonus of abilities that adds to it


class Weapon(Record):
    near: float
    far: float
    reach: float  # the furthest that it can be used
    attack: Pool
    parry: Pool
    damage: Int16
    ego_damage: Int16  # dealt besides its wounds
    damage_dice: Int8
    damage_dice_divisor: Int8
    adds_triggers: bool
    potential_damage: Annotated[Slots[Int16], MOST_POTENTIAL_TRIGGERS + 1]  # by triggers
    magazine: Int32
    ammo: Int32
    reload: Int16  # actions
    rounds_a_reload: Int32
    smooth_running: Int8
    impact: Int8
    salvoes: Int8
    piercing: Int8
    dazed: bool
    fatal: bool
    jamming: bool
    scatter: bool
    blunt: bool
    edged: bool  # or pointed: a massive armour turns it
    armour_piercing: bool
    double_barreled: bool
    thunder_strike: bool
    fragile: bool
    starts_loaded: bool


class DegenesisSheet(Sheet):
    speed: float
    max_flesh: Int32
    max_trauma: Int32
    max_ego: Int16
    start_ego: Int16
    most_bid: Int8
    armour: Int16
    # The ratings of its armour's qualities, or 0.
    bulletproof: Int16
    massive: Int16
    unstable: Int16  # or brittle
    defence: Int16  # passive: on its feet, aware and still, with its shield and Potentials
    initiative: Pool
    dodge: Pool
    resist: Pool
    last_effort: Pool
    # For combinations, cooperation and ambushes.
    brawl: Pool
    focus: Pool
    leadership: Pool
    mobility: Pool
    perception: Pool
    reaction: Pool
    stealth: Pool
    toughness: Pool
    willpower: Pool
    medicine: Int16  # dice; none without the skill
    harms_ego: bool  # one of its weapons does
    # Masks of weapon slots.
    owned: Int16
    brawling: Int16
    melee: Int16
    projectiles: Int16
    mental: Int16
    firearms: Int16
    loadable: Int16  # those that shoot, and any other with a magazine
    thrown: Int16
    innate: Int16  # always to hand, and never dropped
    outdo_fists: Int16  # as good as bare hands in every way, except against a massive armour
    starts_packed: Int16
    starts_with: Int8  # the slot in hand
    weapons: Annotated[Slots[Weapon], MAX_WEAPONS + 1]


class Carried(Record):
    """The state of one weapon."""

    loaded: Int32
    spare: Int32
    x: Float32  # where it fell
    y: Float32
    work: Int16  # actions spent so far on unpacking or reloading it


class Harm(Record):
    """Damage that has been rolled and not yet applied: in a tie, it waits for the last attack."""

    wounds: Int32
    trauma: Int32
    ego: Int32
    armour: Int16
    drops: Int16  # a mask of weapon slots
    thunder: bool
    due: bool


class Help(Record):
    """What allies have lent to a fighter's next attack."""

    dice: Int16
    successes: Int16
    triggers: Int16
    until: Int16  # the last round in which it counts


class Rest(Record):
    """What is counted between fights."""

    fresh_wounds: Int32  # flesh wounds from the last fight
    minutes: Int16  # towards the next day
    days: Int16  # towards mending the next trauma
    medic_dice: Int16  # as it came out of the last fight


class DegenesisFighter(Fighter):
    moved: float  # metres this round
    trauma: Int32
    flesh: Int32  # flesh wounds that it can still take
    ego: Int16
    bid: Int8  # secret while `Fight.sealed`
    has_bid: bool
    has_rolled: bool  # in a round resumed midway, its initiative is known
    ego_dice: Int8  # bought with Ego, for its first action
    initiative: Int16
    actions: Int8  # that it has yet to take this round
    guards: Int8  # actions kept for defence
    move_due: bool  # it spent its last action on a defence, and may still move
    on_the_move: bool
    unaware: bool
    collapsed: bool
    effort_spent: bool
    effort_round: Int16
    painless_until: Int16
    armour_lost: Int16
    heard: bool  # it has fired a thunder strike weapon
    faces: Int16  # the last enemy that it defended against, or caught creeping up
    aims_at: Int16
    aims_with: Int8
    weapon: Int8  # in hand
    # Masks of weapon slots.
    packed: Int16
    dropped: Int16
    empty: Int16
    stuck: Int16  # jammed, or swung too wide
    broken: Int16
    harm: Harm
    lent: Help
    rest: Rest
    carried: Annotated[Slots[Carried], MAX_WEAPONS]


class Turn(Record):
    """The move and the action under way."""

    move: Int8
    towards: Int16
    action: Int8
    weapon: Int8
    target: Int16
    reaching: Int16  # a mask of the weapons that are ready, and reach an enemy
    ego_dice: Int8  # waiting for the action's first roll
    changed: bool  # the weapon was not in hand
    carried: Int16  # triggers from the first test of a combination
    unnoticed: bool
    salvo: Int8
    follow_ups: Int16
    defence: Int8
    parry_weapon: Int8
    parry_changed: bool
    parry_triggers: Int8


class WeaponObservation(Record):
    ready: Float32
    in_hand: Float32
    dice: Float32
    damage: Float32
    near: Float32
    far: Float32
    loaded: Float32
    harms_ego: Float32
    fatal: Float32
    piercing: Float32
    salvoes: Float32
    smooth_running: Float32
    impact: Float32


class DegenesisObservation(FightObservation):
    bids_sealed: Float32
    tied: Float32
    move: Annotated[Slots[Float32], 7, Move]
    action: Annotated[Slots[Float32], len(Action), Action]
    attack_dice: Float32
    attack_damage: Float32
    carried_triggers: Float32
    follow_ups: Float32
    weapons: Annotated[Slots[WeaponObservation], MAX_WEAPONS + 1]


class DegenesisFighterObservation(FighterObservation):
    flesh: Float32
    trauma: Float32
    trauma_left: Float32
    ego: Float32
    ego_share: Float32
    bid: Float32
    ego_dice: Float32
    initiative_dice: Float32
    initiative: Float32
    actions: Float32
    guards: Float32
    metres_left: Float32
    on_the_move: Float32
    passive_defence: Float32
    armour: Float32
    bullet_armour: Float32
    attack_dice: Float32
    damage: Float32
    range: Float32
    dodge_dice: Float32
    parry_dice: Float32
    resist_dice: Float32
    empty_handed: Float32
    weapon_unready: Float32
    unaware: Float32
    collapsed: Float32
    effort_spent: Float32
    painless: Float32
    aiming: Float32
    aims_at_me: Float32
    helped: Float32
    harm_due: Float32
    acting: Float32
    under_attack: Float32


class DegenesisFight(Fight):
    cursor: Int16  # among the fighters, or in `order`
    tie_end: Int16  # where in `order` those who act together stop
    another_pass: bool
    pass_resumed: bool  # some have already had their turn in this pass
    actor: Int16
    sealed: bool  # bids are being made
    ambushed_side: Int8  # the side, from 1, against which the ambushers last rolled
    ambush_successes: Int16
    ambush_triggers: Int16
    turn: Turn
    # A stack of those with harm due. Nobody is on it twice, so it cannot overflow.
    struck_count: Int16
    struck: Annotated[Slots[Int8], MAX_FIGHTERS]

    fighters: Annotated[Slots[DegenesisFighter], MAX_FIGHTERS, Placed.LAST]

    rules: Annotated[Rules, Placed.NOT_COPIED]
    sheets: Annotated[Slots[DegenesisSheet], MAX_FIGHTERS, Placed.NOT_COPIED]
    observation: Annotated[DegenesisObservation, Placed.NOT_COPIED]
    rows: Annotated[Slots[DegenesisFighterObservation], MAX_FIGHTERS, Placed.NOT_COPIED]
