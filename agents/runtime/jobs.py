"""What Python asks of a kernel, and the rows that it gets back."""

from enum import IntEnum
from typing import Annotated

from ...sim.core.records import Float32, Int8, Int16, Int32, Record, Slots
from ...sim.core.rule import rule
from ...sim.core.state import MAX_FIGHTERS, MAX_QUESTIONS, MAX_TALLIES, Fight

MOST_FIGHT_ROWS = 4096
MOST_FIGHTER_ROWS = 32_768
MAX_ACTIONS = 62 * MAX_QUESTIONS + MAX_FIGHTERS
NO_ACTION = -1


class Command(IntEnum):
    PLAY = 0  # go on with one fight
    OBSERVE = 1
    BATCH = 2  # play fights one after another, and keep their rows
    VECTOR_STEP = 3  # take a step in each of many fights


class FightRows(Record):
    winner: Annotated[Slots[Int8], MOST_FIGHT_ROWS]
    ending: Annotated[Slots[Int8], MOST_FIGHT_ROWS]
    rounds: Annotated[Slots[Int16], MOST_FIGHT_ROWS]


# A cache line more, or all columns of a row would fall in one set of the cache.
Column = Annotated[Slots[Int32], MOST_FIGHTER_ROWS + 16]


class FighterRows(Record):
    status: Annotated[Slots[Int8], MOST_FIGHTER_ROWS]
    dying: Annotated[Slots[bool], MOST_FIGHTER_ROWS]
    out_round: Annotated[Slots[Int16], MOST_FIGHTER_ROWS]
    hp: Column
    damage_dealt: Column
    damage_taken: Column
    attacks: Column
    hits: Column
    criticals: Column
    fumbles: Column
    tallies: Annotated[Slots[Column], MAX_TALLIES]


class SubEnv(Record):
    """One fight of a vector step. Its state is kept in `states`, and copied into its scenario's record to step."""

    fight: int  # the addresses of its scenario's records
    controllers: int
    seed: int
    number: int
    action: int  # to play next
    lead: Float32  # how much healthier the viewer's team is than its enemies, from -1 to 1
    suggested: Int16  # the action of the decider's own agent, or NO_ACTION
    viewer: Int16  # a fighter of the side for which `lead` is worked out and the end is observed
    decider: Int16
    question: Int16
    lane: Int16  # of the thread that steps it
    rounds: Int16
    ending: Int8
    winner: Int8
    due: bool  # it is to take a step
    fresh: bool  # it has yet to begin
    replaced: bool  # its action was illegal


class Strided(Record):
    """A NumPy array with a row for each sub-environment."""

    address: int
    stride: int


class VectorStep(Record):
    count: int
    cursor: int
    lane: int
    interrupted: bool  # the sub-environment at the cursor is part-way through its step
    keeps_rows: bool
    briefed: bool  # it writes the inputs of an advised network
    envs: Strided
    states: Strided
    observations: Strided
    rows: Strided
    present: Strided
    masks: Strided
    row_bytes: int
    extra_row_bytes: int
    fight_bytes: int  # of `Fight.observation`
    observation_offset: int
    question_bytes: int  # of the slots of `FightObservation.question` that are kept
    offsets: Annotated[Slots[Int16], MAX_QUESTIONS]  # the action of each question's option 0, or of the first row
    like_env: SubEnv
    like_flags: Annotated[Slots[Int8], MAX_ACTIONS]


class CarryOver(Record):
    """For fights in a row: each fight's party, as it comes in and as it goes out, in one array of fighters."""

    party: Strided  # with a row for each fight of the batch
    fighter_bytes: int
    slots: Annotated[Slots[Int16], MAX_FIGHTERS]  # each fighter's place in a row, from 1; 0 if it is not kept
    rests: Annotated[Slots[Int32], MAX_FIGHTERS]  # minutes since its last fight, or -1 for its first


class Job(Record):
    command: int
    steps: int  # allowed to one call
    seed: int
    number: int  # of the fight under way
    fresh: bool  # it has yet to begin
    viewer: int
    version: int  # of the observations
    wanted: int  # fights in the batch
    done: int
    vector: VectorStep
    carry_over: CarryOver
    fights: FightRows
    fighters: FighterRows


@rule
def keep_rows(fight: Fight, job: Job, position: int) -> None:
    job.fights.winner[position] = fight.winner
    job.fights.ending[position] = fight.ending
    job.fights.rounds[position] = fight.round_number
    rows = job.fighters
    for index in range(fight.setup.fighter_count):
        fighter, row = fight.fighters[index], position * fight.setup.fighter_count + index
        rows.status[row] = fighter.status
        rows.dying[row] = fighter.dying
        rows.out_round[row] = fighter.out_round
        rows.hp[row] = fighter.hp
        rows.damage_dealt[row] = fighter.damage_dealt
        rows.damage_taken[row] = fighter.damage_taken
        rows.attacks[row] = fighter.attacks
        rows.hits[row] = fighter.hits
        rows.criticals[row] = fighter.criticals
        rows.fumbles[row] = fighter.fumbles
        for slot in range(MAX_TALLIES):
            rows.tallies[slot][row] = fighter.tallies[slot]
