"""The records of a Fluid skirmish."""

from enum import IntEnum, auto
from typing import Annotated

from ..core.dice import FIRST_SYSTEM_PURPOSE
from ..core.records import Float32, Int8, Int16, Int32, Placed, Record, Slots
from ..core.state import MAX_FIGHTERS, MAX_SIDES, Fight, Fighter, FighterObservation, FightObservation, Sheet
from .questions import ARMS, MAX_SPELLS, MAX_TRAITS, Measure
from .rulings import Rules

MAX_WEAPONS = 4
MAX_SPREAD = 6  # targets of one sweep or volley
MAX_WOUNDS = 8  # further ones join the lightest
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


class ThrustEffect(IntEnum):
    NONE = 0
    BLIND = auto()
    STUN = auto()
    ENTANGLE = auto()
    SLOW = auto()
    DISARM = auto()
    TRIP = auto()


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


STATS = len(Stat)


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


MENTAL_USES = 1 << Use.SPELL | 1 << Use.RESISTANCE | 1 << Use.SANITY


class Condition(IntEnum):
    BLINDED = 0
    STUNNED = auto()
    ENTANGLED = auto()
    SLOWED = auto()
    NUMBED = auto()
    WARDED = auto()
    BLESSED = auto()


CONDITIONS = len(Condition)
# By the name of a spell's or a thrust's effect, the condition that it gives.
CONDITION_NAMED = {
    "BLIND": Condition.BLINDED,
    "STUN": Condition.STUNNED,
    "ENTANGLE": Condition.ENTANGLED,
    "SLOW": Condition.SLOWED,
    "WARD": Condition.WARDED,
    "BLESS": Condition.BLESSED,
}


class Magic(IntEnum):
    """What a spell does."""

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
    stats: Annotated[Slots[Int8], STATS]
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


class Mind(Record):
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
    attacked: bool  # has attacked, cast or given care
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
    unconscious: bool  # down, and medicine can bring it round
    hampered_until: Int16  # the last round of any condition
    bleeds_from: Int16  # the round of its next test while it is dying
    bleeding: Int32  # that test's disadvantages
    strain: Int32  # a negative Trait taken for a success, until the action is over
    out_for: Int32  # minutes until it comes round by itself
    wound_count: Int8
    wound_total: Int32
    stats: Annotated[Slots[Int8], STATS]
    scores: Annotated[Slots[Int8], ARMS]
    strengths: Annotated[Slots[Int16], CONDITIONS]
    until: Annotated[Slots[Int16], CONDITIONS]
    casters: Annotated[Slots[Int8], CONDITIONS]  # whose spell each is, while it can be prolonged; or NOBODY
    rows: Annotated[Slots[Int8], CONDITIONS]  # and its row in the table of time
    used: Annotated[Slots[Int8], MAX_SPELLS]  # prepared spells
    casting: Casting
    mind: Mind
    attempt: Attempt
    wounds: Annotated[Slots[Wound], MAX_WOUNDS]
    fallen: Annotated[Slots[Spot], ARMS]  # where each dropped arm lies


class Blow(Record):
    """The hit being dealt."""

    attacker: Int16
    victim: Int16
    beaten: Int16  # how many may still get a share
    part: Int8  # of the body, or NOBODY
    effect: Int8  # the one whose points are being asked
    effects: Int16  # a mask of those chosen
    placed: bool  # the damage has been turned into what it will be, and only waits for its part
    pool: Int32  # to share out, before armour
    damage: Int32  # for the victim, after armour
    converted: Int32
    defence: Int32  # the score that a shot must beat


class Release(Record):
    """The spell taking effect, or being prolonged."""

    res: Int32  # the caster's RES before it spent any on the spell
    score: Int32
    strength: Int32
    row: Int8
    condition: Int8
    faint: bool  # a marginal failure


class SpellObservation(Record):
    effect: Annotated[Slots[Float32], len(Magic), Magic]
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
    use: Annotated[Slots[Float32], Use.CHARGE, Use]
    measure: Annotated[Slots[Float32], len(Measure), Measure]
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
    mind_use: Annotated[Slots[Float32], len(Use) - Use.SPELL, tuple(Use)[Use.SPELL :]]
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
    action: Int8  # whose weapon and targets are being chosen
    footwork: Int8
    heading: Int16  # whom a move goes to, or a gift, or care
    measure: Int8
    spent_from: Int8  # the stat that points are being spent from, or NOBODY for RES
    responding: bool  # the one asked has been attacked, and did not take the initiative
    engaged: bool  # the one asked has an enemy within reach
    retargeting: bool
    testing: bool  # the current roll is `test`, rather than the decider's `attempt`
    strained: bool  # someone has bought a success, and has yet to take the wound
    coma_threatens: bool  # failing the VOL test means a coma, rather than unconsciousness
    any_guard: bool
    any_dying: bool
    any_announced: bool
    supernatural: bool  # there may be spells or shocks in this fight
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
