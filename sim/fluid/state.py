"""The records of a Fluid skirmish, and the questions that it asks."""

from enum import IntEnum, auto
from typing import Annotated, Any

from ..core.dice import FIRST_SYSTEM_PURPOSE
from ..core.records import Float32, Int8, Int16, Int32, Placed, Record, Slots
from ..core.state import MAX_FIGHTERS, MAX_SIDES, Fight, Fighter, FighterObservation, FightObservation, Sheet
from .rulings import Rules

MAX_WEAPONS = 4
MAX_TRAITS = 12
MAX_SPELLS = 6
MAX_SPREAD = 6  # targets of one sweep or volley
MAX_WOUNDS = 8  # further ones join the lightest
MOST_COUNTED = 20  # the largest `Amount` with a number
NO_NEED = -1_000_000_000  # the score needed by a roll that has nothing to beat


class Phase(IntEnum):
    OPEN = 0
    BLEED = auto()
    NEXT_TURN = auto()
    TURN = auto()
    SHOOT = auto()
    EVADE = auto()
    REVIEW_SHOT = auto()
    LAND_SHOT = auto()
    RESPOND = auto()
    ROLL = auto()
    REVIEW = auto()
    NEXT_BLOW = auto()
    SHARE_OUT = auto()
    SHOCKS = auto()
    PROLONG = auto()
    NEXT_CAUGHT = auto()
    LAND_SPELL = auto()


class Question(IntEnum):
    ACTION = 0
    NEXT = auto()
    WEAPON = auto()
    TARGET = auto()
    SPREAD = auto()
    PREPARE = auto()
    TRAIT = auto()
    SECOND_WEAPON = auto()
    THRUST = auto()
    ZONE = auto()
    AMOUNT = auto()
    SPLIT = auto()
    AFTER = auto()
    FOOTWORK = auto()
    PACE = auto()
    APPROACH = auto()
    DEFENCE = auto()
    PARRY_WITH = auto()
    VICTIM = auto()
    EFFECT = auto()
    PART = auto()
    ALLY = auto()
    GIFT = auto()
    LENT_TRAIT = auto()
    SPELL = auto()
    CASTING_TIME = auto()
    SPELL_TARGET = auto()
    AREA = auto()
    PROLONG = auto()


class Action(IntEnum):
    STRIKE = 0
    CHARGE = auto()
    SWEEP = auto()
    SHOOT = auto()
    VOLLEY = auto()
    FINISH = auto()
    DEFEND = auto()
    MOVE = auto()
    DISENGAGE = auto()
    ASSIST = auto()
    STAND_UP = auto()
    PICK_UP = auto()
    HEAL = auto()
    WAIT = auto()
    CAST = auto()


class Next(IntEnum):
    STOP = 0
    EXTRA_ACTION = auto()
    MOVE = auto()


class Arm(IntEnum):
    """What a fighter can strike or parry with: its listed weapons, its shield, or nothing."""

    WEAPON_1 = 0
    WEAPON_2 = auto()
    WEAPON_3 = auto()
    WEAPON_4 = auto()
    SHIELD = auto()
    BARE_HANDS = auto()


ARMS = len(Arm)


class OffHand(IntEnum):
    """The arms that can be the second of two weapons."""

    WEAPON_1 = 0
    WEAPON_2 = auto()
    WEAPON_3 = auto()
    WEAPON_4 = auto()
    SHIELD = auto()


class Spread(IntEnum):
    ENOUGH = 0
    ONE_MORE = auto()


class Prepare(IntEnum):
    """What can be added to a roll before it is made. The question comes back until the answer is READY."""

    READY = 0
    ADD_TRAIT = auto()
    SPEND_RES = auto()
    SPEND_STAT = auto()
    TWO_WEAPONS = auto()
    AIM = auto()
    FURIOUS = auto()
    FEINT = auto()
    THRUST = auto()
    FIRST_TRAIT = auto()  # the best that suits a roll which has none yet
    SPEND_OTHER_STAT = auto()


TraitSlot: Any = IntEnum("TraitSlot", {f"TRAIT_{slot + 1}": slot for slot in range(MAX_TRAITS)})

# ALL is offered only when more than MOST_COUNTED could be chosen.
Amount: Any = IntEnum("Amount", {"ALL": 0} | {f"POINTS_{points}": points for points in range(1, MOST_COUNTED + 1)})


class Measure(IntEnum):
    """What an AMOUNT is of."""

    RES_BEFORE = 0
    STAT_BEFORE = auto()
    FURY = auto()
    FEINT = auto()
    AIM = auto()
    SHARE = auto()  # of a stat and Traits, for one target of a sweep or a volley
    RES_AFTER = auto()
    STAT_AFTER = auto()
    RES_GIVEN = auto()
    STAT_GIVEN = auto()
    PORTION = auto()  # of the damage, for one of several beaten
    EFFECT = auto()  # points of damage turned into a manoeuvre
    STRENGTH = auto()  # of a stun or a blinding; the same points make a weaker one last longer
    BOUGHT = auto()  # the margin of a success that is bought
    INTENSITY = auto()  # of a spell; the rest of its margin is duration
    PROLONGING = auto()


class Zone(IntEnum):
    TORSO = 0
    LEGS = auto()
    HAND = auto()
    HEAD = auto()


class Split(IntEnum):
    """How many advantages or disadvantages are dice. The rest are points."""

    ALL_DICE = 0
    ALL_POINTS = auto()
    ONE_DIE = auto()
    TWO_DICE = auto()
    THREE_DICE = auto()
    FOUR_DICE = auto()
    FIVE_DICE = auto()
    SIX_DICE = auto()
    SEVEN_DICE = auto()
    EIGHT_DICE = auto()
    NINE_DICE = auto()
    TEN_DICE = auto()


class After(IntEnum):
    ACCEPT = 0
    SPEND_RES = auto()
    SPEND_STAT = auto()
    BUY_SUCCESS = auto()
    SPEND_OTHER_STAT = auto()


class Pace(IntEnum):
    FULL = 0
    DOUBLE = auto()
    HALF = auto()


class Defence(IntEnum):
    DODGE = 0
    PARRY = auto()


class Effect(IntEnum):
    """What damage is turned into. WOUND deals all that is left."""

    WOUND = 0
    PUSH = auto()
    TRIP = auto()
    STUN = auto()
    BLIND = auto()
    DISARM = auto()
    SNATCH_SHIELD = auto()
    HARM_WEAPON = auto()
    HARM_ARMOUR = auto()
    HARM_SHIELD = auto()


class ThrustEffect(IntEnum):
    NONE = 0
    BLIND = auto()
    STUN = auto()
    ENTANGLE = auto()
    SLOW = auto()
    DISARM = auto()
    TRIP = auto()


class Part(IntEnum):
    CHEST = 0
    ABDOMEN = auto()
    HEAD = auto()
    LEFT_ARM = auto()
    RIGHT_ARM = auto()
    LEFT_LEG = auto()
    RIGHT_LEG = auto()


class Gift(IntEnum):
    TRAIT = 0
    RES = auto()
    STAT = auto()


class Stat(IntEnum):
    FOR = 0
    CON = auto()
    AGI = auto()
    PER = auto()
    INT = auto()
    VOL = auto()
    CHA = auto()
    CONN = auto()
    MAG = auto()


class Use(IntEnum):
    """The rolls that a Trait can serve in. All but CHARGE, TWO_WEAPONS and ASSIST are also kinds of attempt."""

    MELEE = 0
    SHOT = auto()
    PARRY = auto()
    DODGE = auto()
    DISENGAGE = auto()
    MEDICINE = auto()
    SURVIVAL = auto()
    WILL = auto()
    CHARGE = auto()
    TWO_WEAPONS = auto()
    ASSIST = auto()
    SPELL = auto()
    RESISTANCE = auto()  # to a spell, by VOL
    SANITY = auto()


class Condition(IntEnum):
    BLINDED = 0
    STUNNED = auto()
    ENTANGLED = auto()
    SLOWED = auto()
    NUMBED = auto()
    WARDED = auto()
    BLESSED = auto()


CONDITIONS = len(Condition)


SpellSlot: Any = IntEnum("SpellSlot", {f"SPELL_{slot + 1}": slot for slot in range(MAX_SPELLS)})


class Magic(IntEnum):
    """What a spell does. Those from BLIND to BLESS last."""

    DAMAGE = 0
    DRAIN = auto()
    SHOCK = auto()
    BLIND = auto()
    STUN = auto()
    ENTANGLE = auto()
    SLOW = auto()
    WARD = auto()
    BLESS = auto()
    HEAL = auto()


class Resistance(IntEnum):
    NONE = 0
    DODGE = auto()
    WILL = auto()


class CastingTime(IntEnum):
    """The first rows of the table of time, or none at all."""

    ONE_ROUND = 0
    FIVE_ROUNDS = auto()
    THREE_MINUTES = auto()
    PREPARED = auto()


class Area(IntEnum):
    """Each is as many disadvantages as its number (5.2)."""

    ONE = 0
    ROOM = auto()
    HOUSE = auto()
    BUILDING = auto()
    DISTRICT = auto()
    VILLAGE = auto()
    CITY = auto()


class Prolong(IntEnum):
    LET_END = 0
    SPEND_RES = auto()
    SPEND_STAT = auto()


class Purpose(IntEnum):
    ACTION = FIRST_SYSTEM_PURPOSE
    TEST = auto()
    SURVIVAL = auto()
    LOCATION = auto()
    SURPRISE = auto()


class Tally(IntEnum):
    WOUNDS = 0
    WOUND_POINTS = auto()
    ORGANS_DESTROYED = auto()
    SURVIVAL_TESTS = auto()
    POINTS_SPENT = auto()
    EXTRA_ACTIONS = auto()
    SPELLS_CAST = auto()
    SAN_LOST = auto()


class Weapon(Record):
    range: float  # 0 for a melee weapon
    suited: Int16  # a mask of the Traits that name it
    score: Int8
    stat: Int8  # NOBODY for the better of FOR and AGI
    trait: Int8  # a slot, or NOBODY
    hands: Int8  # 0 for what is part of the body


class Trait(Record):
    score: Int8
    thrust: Int8  # the effect of the secret thrust that it names
    strength: Int8
    damage: Int8
    rounds: Int16


class Spell(Record):
    range: float  # 0 for touch
    suited: Int16  # a mask of the Traits that name it, or its domain
    effect: Int8
    complexity: Int8
    area: Int8
    resistance: Int8
    stat: Int8  # NOBODY leaves it to the ruling
    trait: Int8  # a slot, or NOBODY
    prepared: Int8  # how many times over
    written: bool
    ignores_armour: bool


class FluidSheet(Sheet):
    initiative: Int16  # before equipment
    edge: Int8
    armour: Int8
    minion: bool
    helpless: bool
    high_ground: bool
    horror: Int8  # 1 more than the disadvantages of the test that it causes, or 0
    spell_count: Int8
    # Masks of arms.
    arms: Int8
    shooters: Int8
    # Masks of Traits.
    strengths: Int16  # the positive ones
    flaws: Int16
    thrusts: Int16
    lendable: Int16
    suited: Annotated[Slots[Int16], len(Use)]
    stats: Annotated[Slots[Int8], len(Stat)]
    weapons: Annotated[Slots[Weapon], ARMS]
    traits: Annotated[Slots[Trait], MAX_TRAITS]
    spells: Annotated[Slots[Spell], MAX_SPELLS]


class Attempt(Record):
    """A roll, from its announcement to its score. A sweep or a volley has one part for each target."""

    use: Int8
    stat: Int8
    value: Int8  # of the stat, before anything is spent from it
    weapon: Int8
    second: Int8  # another weapon, or NOBODY
    thrust: Int8  # a Trait, or NOBODY
    zone: Int8  # or NOBODY
    aim: Int8  # disadvantages taken for it
    fury: Int8
    feint: Int8
    earlier: Int8  # actions before it that count against it
    charging: bool
    trait_count: Int8
    count: Int8  # of parts
    winning: Int8  # a mask of the parts whose blow has yet to land
    prepared: Int16  # a mask of `Prepare`
    suited: Int16  # a mask of the Traits that could serve
    traits: Int16  # and of those that do
    trait_total: Int16
    spent: Int32
    burden: Int32  # the disadvantages of a survival test, or of a shock
    needed: Int32  # the lowest score that succeeds
    targets: Annotated[Slots[Int8], MAX_SPREAD]
    shares: Annotated[Slots[Int32], MAX_SPREAD]
    scores: Annotated[Slots[Int32], MAX_SPREAD]


class Wound(Record):
    score: Int32
    part: Int8  # or NOBODY
    lasting: bool  # an organ is destroyed


class Spot(Record):
    x: Float32
    y: Float32


class Casting(Record):
    """The spell that a fighter last began."""

    spell: Int8
    time: Int8
    band: Int8  # of range, in disadvantages
    area: Int8
    left: Int8  # rounds of incantation still to come
    failures: Int8  # of this spell, in a row
    last_round: Int16  # in which it incanted


class Workspace(Record):
    trauma: Int32  # negative Traits from shocks beyond SAN
    san_lost: Int16
    faced: Int8  # the worst `horror` that it has seen in this fight
    mourned: Int8  # dead allies that it has seen


class FluidFighter(Fighter):
    # This round.
    walked: float
    initiative: Int16
    pace: Int16
    actions: Int8
    moves: Int8
    doubled: bool
    attacked: bool  # or given care
    has_shot: bool
    committed: bool  # has done more than defend
    guarding: bool  # in full defence
    announced: bool  # has an attempt in the coming exchange
    due: bool  # gets a turn in this pass
    loose: bool  # has broken off
    tried_to_leave: bool
    assisted: bool
    beaten: bool  # by the blow being shared out
    calm: bool  # shares in a pause
    last_use: Int8
    last_weapon: Int8  # NOBODY before its first action
    last_spell: Int8
    last_traits: Int16
    lent: Int16  # Traits that it has ceded
    assailants: Annotated[Slots[Int8], MAX_SIDES]  # in this exchange, by team
    # Lasting.
    moved: bool  # since its last turn began
    winded: bool  # by a double move
    prone: bool
    weapon: Int8  # in hand
    second: Int8
    usable: Int8  # masks of arms
    dropped: Int8
    armour: Int8
    gift_trait: Int8
    gift_points: Int32
    retries: Int8  # tests to break off that it has failed in a row
    rested: Int8  # RES regained in pauses today
    treated: bool
    adrenaline: bool
    senseless: bool  # down, and medicine can bring it round
    hampered_until: Int16  # the last round of any condition
    bleeds_from: Int16  # the round of its next test while it is dying
    bleeding: Int32  # that test's disadvantages
    strain: Int32  # a negative Trait taken for a success, until the action is over
    out_for: Int32  # minutes until it comes round by itself
    wound_count: Int8
    wound_total: Int32
    stats: Annotated[Slots[Int8], len(Stat)]
    scores: Annotated[Slots[Int8], ARMS]
    strengths: Annotated[Slots[Int16], CONDITIONS]
    until: Annotated[Slots[Int16], CONDITIONS]
    casters: Annotated[Slots[Int8], CONDITIONS]  # whose spell each is, while it can be prolonged; or NOBODY
    rows: Annotated[Slots[Int8], CONDITIONS]  # and its row in the table of time
    used: Annotated[Slots[Int8], MAX_SPELLS]  # prepared spells
    casting: Casting
    mind: Workspace
    attempt: Attempt
    wounds: Annotated[Slots[Wound], MAX_WOUNDS]
    fallen: Annotated[Slots[Spot], ARMS]  # where each dropped arm lies


class Blow(Record):
    """The hit being dealt."""

    attacker: Int16
    victim: Int16
    beaten: Int16  # how many may still get a share
    part: Int8  # of the body, or NOBODY
    effect: Int8  # being measured
    effects: Int16  # a mask of those chosen
    placed: bool  # the damage has been turned into what it will be, and only waits for its part
    pool: Int32  # to share out, before armour
    damage: Int32  # for the victim, after armour
    converted: Int32
    defence: Int32  # the score that a shot must beat


class Release(Record):
    """The spell taking effect, or being prolonged."""

    res: Int32  # that its caster had before putting any into it
    score: Int32
    strength: Int32
    row: Int8
    condition: Int8
    faint: bool  # a marginal failure


class SpellObservation(Record):
    effect: Annotated[Slots[Float32], len(Magic)]
    total: Float32
    range: Float32
    area: Float32
    prepared: Float32
    chosen: Float32


class ArmObservation(Record):
    ready: Float32
    dropped: Float32
    score: Float32
    skill: Float32
    range: Float32


class FluidObservation(FightObservation):
    use: Annotated[Slots[Float32], Use.CHARGE]
    measure: Annotated[Slots[Float32], len(Measure)]
    limit: Float32
    advantages: Float32
    stat: Float32
    fury: Float32
    feint: Float32
    aim: Float32
    shortfall: Float32
    damage: Float32
    exchange: Float32
    responding: Float32
    metres_left: Float32
    hit_locations: Float32
    simple_wounds: Float32
    arms: Annotated[Slots[ArmObservation], ARMS]
    traits: Annotated[Slots[Float32], MAX_TRAITS]
    mind_use: Annotated[Slots[Float32], len(Use) - Use.SPELL]
    spells: Annotated[Slots[SpellObservation], MAX_SPELLS]


class FluidFighterObservation(FighterObservation):
    minion: Float32
    initiative: Float32
    agility: Float32
    constitution: Float32
    weapon_stat: Float32
    weapon_skill: Float32
    weapon_score: Float32
    shoots: Float32
    armour: Float32
    shield: Float32
    wound_penalty: Float32
    wound_total: Float32
    conditions: Float32
    prone: Float32
    disarmed: Float32
    helpless: Float32
    senseless: Float32
    high_ground: Float32
    engaged: Float32
    guarding: Float32
    announced: Float32
    strikes_me: Float32
    feint: Float32
    fury: Float32
    score: Float32
    actions: Float32
    moved: Float32
    winded: Float32
    helped: Float32
    retries: Float32
    is_victim: Float32
    caster: Float32
    incanting: Float32
    ward: Float32
    blessing: Float32
    san_lost: Float32
    trauma: Float32
    horror: Float32


class FluidFight(Fight):
    cursor: Int16  # in `order`
    actor: Int16
    exchange: Int8  # of this round, from 0
    part: Int8  # of the attempt being rolled
    action: Int8  # being spelt out
    footwork: Int8
    heading: Int16  # whom a move goes to, or a gift, or care
    measure: Int8
    tapped: Int8  # the stat that points are being spent from, or NOBODY for RES
    responding: bool  # the one asked has been attacked, and did not take the initiative
    engaged: bool  # the one asked is
    retargeting: bool
    testing: bool  # `test` is the attempt at hand, and not the decider's own
    strained: bool
    coma_threatens: bool  # and not mere unconsciousness, if the VOL test fails
    any_guard: bool
    any_dying: bool
    any_announced: bool
    uncanny: bool  # there may be spells or shocks in this fight
    limit: Int32  # of the AMOUNT asked
    net: Int32  # advantages of the roll about to be made
    test: Attempt
    blow: Blow
    release: Release

    fighters: Annotated[Slots[FluidFighter], MAX_FIGHTERS, Placed.LAST]

    rules: Annotated[Rules, Placed.NOT_COPIED]
    sheets: Annotated[Slots[FluidSheet], MAX_FIGHTERS, Placed.NOT_COPIED]
    observation: Annotated[FluidObservation, Placed.NOT_COPIED]
    rows: Annotated[Slots[FluidFighterObservation], MAX_FIGHTERS, Placed.NOT_COPIED]
