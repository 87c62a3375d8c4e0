"""The records of a DeusEx fight, and the questions that it asks."""

from enum import IntEnum
from typing import Annotated

from ..core.decisions import option
from ..core.declared import Declared
from ..core.dice import FIRST_SYSTEM_PURPOSE
from ..core.questions import Ask
from ..core.records import Float32, Int8, Int16, Int32, Placed, Record, Slots
from ..core.state import MAX_FIGHTERS, MAX_SIDES, Fight, Fighter, FighterObservation, FightObservation, Move, Sheet
from .rules.tables import Incident
from .rulings import Miracle, Rules

MAX_WEAPONS = 4
MOST_POINTS = 10
UNCOUNTED = 1_000_000  # more shots than any fight has rounds


class Phase(IntEnum):
    """The parts of a round. Each but OPEN goes through the fighters in order."""

    OPEN = 0
    AMBUSH = 1
    STRESS = 2
    MIRACLE = 3
    GRIPS = 4
    DECLARE = 5
    SPEND = 6
    ROLL = 7
    LAND = 8
    CHORES = 9


class Action(IntEnum):
    WAIT = 0
    STRIKE = 1
    HOLD = 2
    SHOOT = 3
    THROW = 4
    MOVE = 5
    RELOAD = 6
    FIRST_AID = 7
    MEDICINE = 8
    PSYCHOLOGY = 9
    WORK = 10


# Masks of actions.
BLOWS = option(Action.STRIKE) | option(Action.HOLD)
SHOTS = option(Action.SHOOT) | option(Action.THROW)
ATTACKS = BLOWS | SHOTS
CARE = option(Action.FIRST_AID) | option(Action.MEDICINE) | option(Action.PSYCHOLOGY)
CHORES = CARE | option(Action.RELOAD) | option(Action.WORK)  # these take the whole round


class WeaponSlot(IntEnum):
    FIRST = 0
    SECOND = 1
    THIRD = 2
    FOURTH = 3
    BARE_HANDS = 4


class Grip(IntEnum):
    KEEP = 0
    RELEASE = 1


class Resistance(IntEnum):
    STRUGGLE = 0
    SURRENDER = 1


class Spend(IntEnum):
    ROLL = 0
    ADD_A_DIE = 1


class Call(IntEnum):
    PASS = 0
    CALL = 1


def _by_name(*options: IntEnum) -> dict[str, list[int]]:
    return {each.name.lower(): [each] for each in options}


_MANOEUVRES = _by_name(Action.HOLD, Action.THROW, Action.FIRST_AID, Action.MEDICINE, Action.PSYCHOLOGY, Action.WORK)


class Question(Declared):
    ACTION = Ask(Action, "What does {fighter} declare?", manoeuvres=_MANOEUVRES)
    WEAPON = Ask(WeaponSlot, "Which weapon does {fighter} use?")
    TARGET = Ask(None, "Whom does {fighter} attack?")
    FOOTWORK = Ask(Move, "Does {fighter} move?", manoeuvres=_by_name(Move.BACK_AWAY, Move.TAKE_COVER, Move.FLEE))
    APPROACH = Ask(None, "Whom does {fighter} go to?")
    PATIENT = Ask(None, "Whom does {fighter} treat?")
    GRIP = Ask(Grip, "Does {fighter} keep hold?", manoeuvres=_by_name(Grip.RELEASE))
    RESISTANCE = Ask(
        Resistance, "{fighter} is held. Struggle on?", reaction=True, manoeuvres=_by_name(Resistance.SURRENDER)
    )
    SPEND = Ask(
        Spend,
        "Does {fighter} spend a DeusEx point on this roll?",
        reaction=True,
        manoeuvres={"extra_die": [Spend.ADD_A_DIE]},
    )
    DEUSEX_TEST = Ask(Call, "Does {fighter} call the DeusEx test?", manoeuvres={"deusex_test": [Call.CALL]})


class Check(IntEnum):
    """The rolls that a fighter may make in one round. Each draws its dice under a purpose of its own."""

    COMBAT = 0
    DODGE = 1
    CHORE = 2
    NERVE = 3
    AMBUSH = 4
    MIRACLE = 5


CLOCK_PURPOSE = FIRST_SYSTEM_PURPOSE + len(Check)


class Tally(IntEnum):
    DEUSEX_SPENT = 0
    HOLDS_TAKEN = 1
    HP_RESTORED = 2
    STRESS_LOST = 3
    TROUBLE_PHASE = 4


class Pool(Record):
    """So many d10, plus a talent."""

    dice: Int8
    bonus: Int8


class Roll(Record):
    total: Int16
    margin: Int16
    extra: Int8  # dice bought with DeusEx points
    settled: bool  # it will buy no more
    made: bool
    success: bool
    critical: bool
    assured: bool  # a critical success, which no difficulty undoes


class Weapon(Record):
    multiplier: float
    range: float
    radius: float
    magazine: Int32
    ammo: Int32
    blow: Pool
    shot: Pool


class DeusExSheet(Sheet):
    speed: float
    bond: int  # the same for those who are dear to one another, or 0
    armour: Int16
    max_stress: Int16
    start_stress: Int16
    points: Int8
    agility: Int8
    supernatural: bool
    troubled: bool
    # Masks of weapon slots.
    melee_weapons: Int8
    shooters: Int8
    throwables: Int8
    explosives: Int8
    seize: Pool
    grip: Pool
    dodge: Pool
    first_aid: Pool
    medicine: Pool  # no dice without the skill
    psychology: Pool  # likewise
    task: Pool
    nerve: Pool
    stealth: Pool
    sixth_sense: Pool
    weapons: Annotated[Slots[Weapon], MAX_WEAPONS + 1]


class DeusExFighter(Fighter):
    stride: float  # metres left to move this round
    # This round's declaration, and what came of the moves.
    action: Int8
    weapon: Int8
    footwork: Int8
    toward: Int16  # whom it goes to, or treats
    attacking: bool  # its target is within reach or range
    in_melee: bool
    shot_at: bool
    pinned: bool  # was held when the round's actions were declared
    rolls: Annotated[Slots[Roll], len(Check)]
    # Masks of weapon slots.
    usable: Int8
    empty: Int8
    loaded: Annotated[Slots[Int32], MAX_WEAPONS]
    spare: Annotated[Slots[Int32], MAX_WEAPONS]
    points: Int8
    holding: Int16  # its victim, or NOBODY
    hold_wins: Int16
    holders: Int16
    # The attack that it botched, and the round in which trying it again is harder.
    botched_action: Int8
    botched_target: Int16
    botched_round: Int16
    wounds: Int32  # not yet treated
    dies_in: Int16  # ends of rounds until its wounds kill it, or 0
    stress: Int16
    shocks: Int16  # not yet treated
    despairs_in: Int16  # as `dies_in`, for a major crisis
    incidents_met: Int8  # a mask
    incidents: Annotated[Slots[Int16], len(Incident)]  # still to be tested
    work: Int32  # its share of the task
    luck_called: bool  # its team has used the DeusEx test
    # Its state when the last fight ended, so that the order in which a party is treated changes nothing.
    can_care: bool
    care_dice_lost: Int16


class WeaponObservation(Record):
    usable: Float32
    loaded: Float32
    multiplier: Float32
    blow: Float32
    shot: Float32
    range: Float32
    radius: Float32


class DeusExObservation(FightObservation):
    melee_difficulty: Float32
    simultaneous: Float32
    check: Annotated[Slots[Float32], len(Check), Check]
    dice_bought: Float32
    deusex_effect: Annotated[Slots[Float32], len(Miracle), Miracle]
    deusex_difficulty: Float32
    task_left: Float32
    weapons: Annotated[Slots[WeaponObservation], MAX_WEAPONS + 1]


class DeusExFighterObservation(FighterObservation):
    attack: Float32
    multiplier: Float32
    range: Float32
    guard: Float32
    grip: Float32
    armour: Float32
    agility: Float32
    speed: Float32
    dice_lost: Float32
    shot_difficulty: Float32
    deusex_points: Float32
    action: Annotated[Slots[Float32], len(Action), Action]
    moving: Float32
    in_melee: Float32
    held: Float32
    holding: Float32
    must_reload: Float32
    first_aid: Float32
    medicine: Float32
    psychology: Float32
    untreated_wounds: Float32
    rounds_to_live: Float32
    stress: Float32
    untreated_shocks: Float32
    supernatural: Float32


class Appraisal(Record):
    """What an agent has worked out about one enemy, for the decision at hand."""

    threat: float
    spared: float  # the chance that it outlasts the attacks declared at it
    usual_total: Int16
    comes: bool
    struck: bool


class WoundOdds(Record):
    """How far an attack goes towards disabling and towards felling, with all that this was worked out from."""

    rolls: int
    needs: int
    multiplier: float
    disabled: float
    felled: float


KEPT_ODDS = 2048


class DeusExFight(Fight):
    cursor: Int16  # in `order`
    check: Int8  # the roll for which points are on offer
    points_left: Int16  # of all fighters
    hold_count: Int16
    chore_count: Int16  # declared this round
    mover_count: Int16  # likewise
    # Masks of teams.
    present: Int8
    hurt_teams: Int8  # someone in it has been wounded or shocked
    miracles_called: Int8
    work_done: Annotated[Slots[Int32], MAX_SIDES]  # by team

    fighters: Annotated[Slots[DeusExFighter], MAX_FIGHTERS, Placed.LAST]

    rules: Annotated[Rules, Placed.NOT_COPIED]
    appraisals: Annotated[Slots[Appraisal], MAX_FIGHTERS, Placed.NOT_COPIED]
    wound_odds: Annotated[Slots[WoundOdds], KEPT_ODDS, Placed.NOT_COPIED]  # by a hash, from one fight to the next
    sheets: Annotated[Slots[DeusExSheet], MAX_FIGHTERS, Placed.NOT_COPIED]
    observation: Annotated[DeusExObservation, Placed.NOT_COPIED]
    rows: Annotated[Slots[DeusExFighterObservation], MAX_FIGHTERS, Placed.NOT_COPIED]
