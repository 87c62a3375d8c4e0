"""Survival tests, and what each rank of them does (4.4.3)."""

from ...core.events import emit
from ...core.rule import cold, rule
from ...core.state import Status
from ...mechanics.casualties import put_out
from ..events import Event
from ..questions import Split
from ..rulings import Haemorrhage
from ..state import FluidFight, FluidFighter, Phase, Stat, Tally, Use
from .body import in_turn_order, is_on_field
from .d10 import SUCCESS, Rank
from .preparing import ask_preparation
from .rolling import count_advantages, result_of, roll_attempt
from .traits import attempt_on

# In minutes.
HOUR = 60
DAY = 24 * HOUR
LONGEST_COMA = 1000 * DAY


@rule
def begin_survival_test(fight: FluidFight, fighter: FluidFighter, burden: int) -> None:
    """A test of CON. One who is already down has no say in it, and rolls its disadvantages as dice."""
    if fighter.adrenaline:
        fighter.adrenaline = False
        emit(fight, Event.SHRUGS_OFF, fighter.index)
        return
    fighter.tallies[Tally.SURVIVAL_TESTS] += 1
    _open_test(fight, fighter, Use.SURVIVAL, Stat.CON, burden)
    if fighter.active:
        ask_preparation(fight, fighter)
    else:
        _roll_unasked(fight, fighter)
        conclude_survival(fight, fighter)


@cold
def _roll_unasked(fight: FluidFight, fighter: FluidFighter) -> None:
    count_advantages(fight, fighter, fight.test)
    roll_attempt(fight, fighter, fight.test, Split.ALL_DICE)
    fight.testing = False


@rule
def _open_test(fight: FluidFight, fighter: FluidFighter, use: int, stat: int, burden: int) -> None:
    attempt_on(fight, fighter, fight.test, use, stat)
    fight.test.burden = burden
    fight.testing = True


@rule
def conclude_survival(fight: FluidFight, fighter: FluidFighter) -> None:
    rank, burden = result_of(fight, fight.test.scores[0]), fight.test.burden
    if rank == Rank.CRITICAL_FAILURE:
        fighter.unconscious = False
        put_out(fight, fighter, Status.DEAD)
        return
    if rank == Rank.MAJOR_FAILURE:
        _bleed(fight, fighter, burden)
    elif rank == Rank.FAILURE:
        _collapse(fight, fighter, True)
    elif rank == Rank.MARGINAL_FAILURE:
        _collapse(fight, fighter, False)
    elif rank == Rank.CRITICAL_SUCCESS:
        fighter.adrenaline = True
        emit(fight, Event.ADRENALINE, fighter.index)
    if fighter.dying and fight.phase == Phase.BLEED and _ends_bleeding(fight, rank):
        stop_bleeding(fight, fighter)
    if fighter.active and (rank == Rank.MAJOR_FAILURE or rank == Rank.MARGINAL_SUCCESS):
        _open_test(fight, fighter, Use.WILL, Stat.VOL, burden)
        fight.coma_threatens = rank == Rank.MAJOR_FAILURE
        ask_preparation(fight, fighter)
    elif fighter.unconscious and rank == Rank.MAJOR_FAILURE:
        _open_test(fight, fighter, Use.WILL, Stat.VOL, burden)
        fight.coma_threatens = True
        _roll_unasked(fight, fighter)
        conclude_will(fight, fighter)


@rule
def _ends_bleeding(fight: FluidFight, rank: int) -> bool:
    """Read literally, only another haemorrhage brings yet another test."""
    if fight.rules.haemorrhage == Haemorrhage.ONE_TEST:
        return rank != Rank.MAJOR_FAILURE
    return fight.rules.haemorrhage == Haemorrhage.UNTIL_PASSED and rank >= Rank.MARGINAL_SUCCESS


@rule
def conclude_will(fight: FluidFight, fighter: FluidFighter) -> None:
    if fight.test.scores[0] < SUCCESS:
        _collapse(fight, fighter, fight.coma_threatens)


@rule
def _collapse(fight: FluidFight, fighter: FluidFighter, coma: bool) -> None:
    """Medicine can end unconsciousness, but not a coma. They last an hour, or a day, for each disadvantage."""
    if fighter.active or (coma and fighter.unconscious):
        emit(fight, Event.COMA if coma else Event.FAINTS, fighter.index)
        fighter.unconscious = not coma
        fighter.out_for = max(1, min(LONGEST_COMA, fight.test.burden * (DAY if coma else HOUR)))
        fighter.prone = True
        put_out(fight, fighter, Status.DOWN)


@rule
def _bleed(fight: FluidFight, fighter: FluidFighter, burden: int) -> None:
    if not fighter.dying:
        fighter.bleeds_from = fight.round_number + 1
    fighter.dying = fight.any_dying = True
    fighter.bleeding = max(fighter.bleeding, burden + 1)
    emit(fight, Event.BLEEDS, fighter.index, burden=fighter.bleeding)


@rule
def stop_bleeding(fight: FluidFight, fighter: FluidFighter) -> None:
    fighter.dying = False
    fighter.bleeding = 0
    emit(fight, Event.STOPS_BLEEDING, fighter.index)


@cold
def bleed_next(fight: FluidFight) -> bool:
    """A haemorrhage brings a harder test each round. Start one that is due, and say whether there was any."""
    for position in range(fight.order_count + fight.setup.fighter_count):
        fighter = in_turn_order(fight, position)
        if fighter.dying and fighter.bleeds_from <= fight.round_number and is_on_field(fighter):
            fighter.bleeds_from = fight.round_number + 1
            fighter.bleeding += 1
            begin_survival_test(fight, fighter, fighter.bleeding - 1)
            return True
    return False
