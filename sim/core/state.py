"""The records that every system shares. A system subclasses `Sheet`, `Fighter` and `Fight` to add its own fields."""

from enum import IntEnum
from typing import Annotated

from .ground import MAX_DOORS, Ground
from .records import Float32, Int8, Int16, Int32, Placed, Record, Slots

MAX_FIGHTERS = 128
MAX_SIDES = 4
MAX_PLACES = 16
MAX_QUESTIONS = 32
MAX_PURPOSES = 16
MAX_TALLIES = 10
MAX_SCRIPTED = 128
MAX_ABILITIES = 62  # different ones in a fight, so that a mask holds them
MAX_GRANTED = 16  # to one fighter
MAX_CLAUSES = 6
MAX_WEAPON_SLOTS = 16
# The machine pauses for its log to be read once half of this is used, so one step may emit the other half.
MAX_EVENTS = 8192
EVENT_VALUES = 5
MAX_STATE_BYTES = 1 << 18
MAX_DIRECTIVES = 6

NOBODY = -1
NO_ANSWER = -1
UNKNOWN_CORNER = -2

# In `Fighter.obstacles`, 0 is nothing at all. Above it, the other is out of sight and about so many metres' walk away.
SCREENED = -1  # it would be within reach, but a third fighter stands between
NO_WAY = 127


class Status(IntEnum):
    STANDING = 0
    DOWN = 1
    DEAD = 2
    FLED = 3
    SURRENDERED = 4


class Ending(IntEnum):
    UNDER_WAY = 0
    LAST_STANDING = 1
    GOAL = 2
    MUTUAL = 3
    TIMEOUT = 4


class Move(IntEnum):
    STAY = 0
    CLOSE = 1  # on an enemy
    REACH_ALLY = 2
    BACK_AWAY = 3
    TAKE_COVER = 4
    FLEE = 5
    TO_GOAL = 6  # the place that its side, or else another side, must hold or escape through
    # The rest need doors, bodies or captives.
    TO_DOOR = 7
    CHANGE_PLACES = 8
    FREE_CAPTIVE = 9  # it goes to the nearest, and spends its action once within reach
    KILL_CAPTIVE = 10


ERRANDS = tuple(move for move in Move if move > Move.TO_GOAL)


class Mind(IntEnum):
    PERSON = 0
    BEAST = 1  # it fights with its natural weapons, and has no technique
    MINDLESS = 2  # nor any tactics or fear


class Light(IntEnum):
    CLEAR = 0
    DIM = 1
    DARK = 2


class Surprise(IntEnum):
    NO = 0
    YES = 1
    ROLL = 2  # left to the system's own test


class Gain(IntEnum):
    """What an ability changes."""

    NONE = 0
    ATTACK = 1
    DEFENCE = 2
    DAMAGE = 3
    ARMOUR = 4
    INITIATIVE = 5
    REGENERATES = 6
    ACTIONS = 7


class Trigger(IntEnum):
    NONE = 0
    HIT = 1
    CRITICAL = 2


class Dice(Record):
    """(count d sides + extra_count d extra_sides + bonus) / divisor."""

    count: Int16
    sides: Int16
    bonus: Int16
    divisor: Int16
    extra_count: Int16
    extra_sides: Int16


class Clause(Record):
    """It holds when the measure is from `low` to `high`, or, if `negated`, when it is not."""

    low: float
    high: float
    code: Int16
    subject: Int16
    negated: bool


class Ability(Record):
    clauses: Annotated[Slots[Clause], MAX_CLAUSES]
    to_allies: float  # the metres of its aura; both are 0 when it serves its owner
    to_enemies: float
    multiplier: float
    amounts: Annotated[Slots[Int16], len(Gain)]
    damage_dice: Dice
    poison: Dice
    poison_rounds: Int8
    clause_count: Int8
    place: Int8  # in which its owner must stand, or NOBODY
    limit: Int8  # 0 for none
    trigger: Int8
    daily: bool


class AbilityBook(Record):
    """The different abilities of a fight. Masks of abilities follow its order."""

    auras: int
    triggered: int
    stopped_by_fire: int
    entries: Annotated[Slots[Ability], MAX_ABILITIES]


class Granted(Record):
    """A fighter's abilities, by their place in the book: its own, then its side's, the fight's and the places'."""

    stops: Annotated[Slots[int], MAX_WEAPON_SLOTS]  # for each of its weapons, a mask of those that a wound stops
    indexes: Annotated[Slots[Int8], MAX_GRANTED]
    count: Int8
    own_count: Int8


class AbilityState(Record):
    bonus: Annotated[Slots[Int16], len(Gain)]  # from the abilities in `working` that wait for no hit
    working: int  # a mask of those that served it when they were last looked at
    stopped: int  # and of those that a wound has stopped for the round
    uses: Annotated[Slots[Int8], MAX_GRANTED]
    paid: Int32  # a mask of the slots whose use covers this round
    criticals: Int32  # the fighter's count, before its last attack
    poison: Dice
    poisoned: Int8  # doses to come
    actions_earned: Int8  # by this round's hits
    actions_taken: Int8


class Place(Record):
    x: float
    y: float
    radius: float
    entry_x: float  # among walls, the point nearest to its middle where a fighter can stand
    entry_y: float
    entry_gap: float  # how near to that point one must go to be well inside
    region: Int16
    cover: Int8


class Goal(Record):
    """Places and fighters by index, or NOBODY; `rounds` is 0 when the goal sets none."""

    hold: Int16
    escape: Int16
    defeat: Int16
    protect: Int16
    rescue: Int16
    rounds: Int16


class Side(Record):
    home_x: float  # a unit vector from the middle of the field towards this side's rear
    home_y: float
    goal: Goal
    headcount: Int16
    breaks_at: Int16  # how many must be out for the rest to run; 0 for never
    team: Int8  # the index of the first side of its team
    surprise: Int8
    flees: bool  # in a chase
    players: bool  # the file says so; being listed first is not enough, since order must never change the odds


class Setup(Record):
    """What the scenario says of the field and the sides."""

    centre_x: float
    centre_y: float
    radius: float
    distance: float  # between the sides at the start
    state_bytes: int  # the length of the state: the fight's own fields and the fighters in use
    sides: Annotated[Slots[Side], MAX_SIDES]
    places: Annotated[Slots[Place], MAX_PLACES]
    fighter_count: Int16
    side_count: Int8
    place_count: Int8
    first_round: Int16  # 1, unless the fight is under way
    max_rounds: Int16
    light: Int8
    confined: bool
    has_goals: bool
    has_abilities: bool
    bodies: bool
    has_ground: bool  # walls, doors or bodies
    has_captives: bool
    has_ground_or_captives: bool


class Sheet(Record):
    """What never changes about a fighter."""

    id_hash: int
    x: float
    y: float
    max_hp: Int32
    start_hp: Int32
    flees_at: Int32  # hit points at or below which it runs, when `may_flee`
    may_flee: bool
    arrives: Int16
    side: Int8
    mind: Int8
    region: Int16  # fighters can walk to each other when theirs is the same
    walled_in: bool  # its region does not reach the edge of the field
    captive: bool  # at the start
    ruthless: bool  # its tactics may have it kill a captive
    forbidden: Annotated[Slots[int], MAX_QUESTIONS]  # for each question, a mask of the options taken away
    granted: Annotated[Granted, Placed.LAST]


class Fighter(Record):
    x: float
    y: float
    key: int  # of its dice in this fight
    rank: int  # its place in `Fight.order`, highest first
    hp: Int32
    index: Int16
    target: Int16  # the enemy that it last went for, or NOBODY
    side: Int8
    team: Int8
    status: Int8
    active: bool  # standing, and has arrived; only `set_active` changes it
    dying: bool
    captive: bool  # it is `in_reserve` too, until the end of the round in which it is freed
    in_reserve: bool  # kept off the field until a rule of the mode sends it in
    routed: bool  # must flee
    surprised: bool
    escaped: bool
    acted: bool  # in a fight resumed mid-round: it has had its turn, and gets no other until the next round
    draws: Annotated[Slots[Int32], MAX_PURPOSES]  # dice drawn this round, by purpose
    out_round: Int16
    damage_dealt: Int32
    damage_taken: Int32
    attacks: Int32
    hits: Int32
    criticals: Int32
    fumbles: Int32
    tallies: Annotated[Slots[Int32], MAX_TALLIES]  # the mode's own columns
    abilities: Annotated[AbilityState, Placed.LAST]
    corner: Int16  # the nearest to which it can walk straight, or NOBODY, or UNKNOWN_CORNER until that is needed
    obstacles: Annotated[Slots[Int8], MAX_FIGHTERS]  # what lies between it and each fighter


class Roster(Record):
    """Fighters by index, in their order."""

    count: Int16
    indexes: Annotated[Slots[Int8], MAX_FIGHTERS]


class Plan(Record):
    """The standing orders of a team that `master` plays. No rule reads them."""

    directives: Annotated[Slots[Int16], MAX_DIRECTIVES]  # a later one overrules those before it
    count: Int16
    next_round: Int16  # in which it is to be revised; 0 before the first plan


class Event(Record):
    kind: Int16
    actor: Int16
    target: Int16
    values: Annotated[Slots[Int32], EVENT_VALUES]


class Log(Record):
    """The events since they were last read, and dice that a test has scripted. Batches leave it off."""

    on: bool
    scripted: bool
    count: Int32
    faces_given: Int32
    faces_used: Int32
    faces: Annotated[Slots[Int16], MAX_SCRIPTED]
    events: Annotated[Slots[Event], MAX_EVENTS]


class FightObservation(Record):
    """What the one who decides knows of the fight. Every field of a sight lies between -1 and 1."""

    question: Annotated[Slots[Float32], MAX_QUESTIONS]
    rounds_left: Float32
    rounds_played: Float32
    edge_distance: Float32
    cover_distance: Float32
    dim: Float32
    dark: Float32
    confined: Float32
    must_hold: Float32
    must_escape: Float32
    goal_distance: Float32
    goal_rounds_left: Float32
    foes_must_hold: Float32
    foes_must_escape: Float32
    foes_goal_rounds_left: Float32


class FighterObservation(Record):
    """What the one who decides knows of a fighter."""

    is_self: Float32
    is_enemy: Float32
    active: Float32
    down: Float32
    arrives_in: Float32
    hp_share: Float32
    hp: Float32
    distance: Float32
    in_reach: Float32
    cover: Float32
    my_target: Float32
    targets_me: Float32
    dying: Float32
    routed: Float32
    surprised: Float32
    is_prize: Float32
    goal_distance: Float32


class FightExtras(Record):
    """What `-v1` adds to the fight's observation."""

    has_walls: Float32
    bodies_block: Float32
    door_distance: Float32  # to the nearest that is in sight and free to hold, or -1
    must_rescue: Float32
    foes_must_rescue: Float32


class FighterExtras(Record):
    """What `-v1` adds to a fighter's row."""

    in_sight: Float32
    screened: Float32  # it would be within reach, but a third fighter stands between
    walk_distance: Float32  # roughly, round the walls; -1 when there is no way
    behind: Float32  # the direction in which it stands, along the viewer's way home and across it
    to_the_left: Float32
    at_door: Float32
    captive: Float32
    beast: Float32
    mindless: Float32
    envenomed: Float32
    ability: Annotated[Slots[Float32], len(Gain), Gain]


class Fight(Record):
    """One fight. Its state runs from the first field to the last fighter in use; the rest is never copied."""

    options: int  # a mask of the legal answers, unless the question asks for a fighter
    agent_key: int  # what agents that think draw from, apart from the dice
    planned: int  # a mask of the questions for which a planned turn has had its say
    round_number: Int16
    first_to_act: Int16  # in a fight resumed mid-round, or else NOBODY
    phase: Int16  # the system's own; a fight starts in phase 0
    question: Int16
    decider: Int16
    choices: Int16  # how many legal answers there are; 0 when nothing is asked
    asks_target: bool
    between_rounds: bool
    unsettled: bool  # someone has gone out since the end was last looked for
    simultaneous: bool  # blows are landing together, and the end must wait for the last
    ending: Int8
    winner: Int8  # a side, or NOBODY
    standing: Annotated[Slots[Int16], MAX_SIDES]  # by side, counting those yet to arrive
    held: Annotated[Slots[Int16], MAX_SIDES]  # rounds in a row that each side has held its place
    achieved: Int8  # a mask of the sides whose goal a rule of the system has met
    contending: Int8  # a mask of the teams that had someone standing when the end was last looked for
    quiet_rounds: Int16  # in a row, in which enemies who cannot meet have neither moved nor attacked
    activity: float  # a sum that any move or attack changes, as the last round closed
    opened: Annotated[Slots[bool], MAX_DOORS]
    order_count: Int16
    order: Annotated[Slots[Int8], MAX_FIGHTERS]
    targets: Annotated[Slots[Int8], MAX_FIGHTERS]  # the legal answers, when the question asks for a fighter
    listed: Int8  # a mask of the teams whose `foes` are up to date
    foes: Annotated[Slots[Roster], MAX_SIDES]  # read through `foes_of`
    plans: Annotated[Slots[Plan], MAX_SIDES]  # by team

    fighters: Annotated[Slots[Fighter], MAX_FIGHTERS, Placed.LAST]

    setup: Annotated[Setup, Placed.NOT_COPIED]
    opening: Annotated[Slots[Int8], MAX_STATE_BYTES, Placed.NOT_COPIED]  # the state from which each fight starts
    rules: Annotated[Record, Placed.NOT_COPIED]
    sheets: Annotated[Slots[Sheet], MAX_FIGHTERS, Placed.NOT_COPIED]
    observation: Annotated[FightObservation, Placed.NOT_COPIED]
    rows: Annotated[Slots[FighterObservation], MAX_FIGHTERS, Placed.NOT_COPIED]
    row_fighters: Annotated[Slots[Int8], MAX_FIGHTERS, Placed.NOT_COPIED]  # who each row shows
    abilities: Annotated[AbilityBook, Placed.NOT_COPIED]
    far_sighted: Annotated[bool, Placed.NOT_COPIED]  # while an observation of `-v1` is being made
    extras: Annotated[FightExtras, Placed.NOT_COPIED]
    extra_rows: Annotated[Slots[FighterExtras], MAX_FIGHTERS, Placed.NOT_COPIED]
    log: Annotated[Log, Placed.NOT_COPIED]
    ground: Annotated[Ground, Placed.NOT_COPIED]
