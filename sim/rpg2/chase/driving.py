"""The pursuit in measures, tight turns and stunts (7.2.1, 7.2.3, 7.2.4)."""

from ...core.dice import roll
from ...core.events import emit, modifier
from ...core.rule import inlined, rule
from ...core.state import NOBODY, Status
from ...mechanics.casualties import put_out
from ...mechanics.field import FAR, SLACK
from ...mechanics.pursuit import flees, gap_of, hindmost_quarry, thin_out
from ..rules.d20 import count_critical, margin_of
from ..rules.tables import FAILED
from .events import Event, Reason
from .state import LOST_AT, STUNTS, Chase, Failure, Purpose, Rider


@inlined
def drives(fight: Chase, rider: Rider) -> bool:
    return rider.active and fight.sheets[rider.index].drives


@inlined
def in_measures(fight: Chase, metres: float) -> int:
    return int(min(FAR / 100, metres) / fight.rules.measure_metres + SLACK)


@rule
def roll_under(fight: Chase, event: int, rider: Rider, target: int, purpose: int, value: int) -> int:
    die = roll(fight, rider, purpose, 20)
    margin, critical = margin_of(die, value), count_critical(rider, die, value)
    emit(fight, event, rider.index, target, value=value, outcome=margin, critical=critical, gun=rider.gun)
    return margin


@rule
def steering_value(fight: Chase, rider: Rider) -> int:
    sheet = fight.sheets[fight.sheets[rider.index].driver]
    return sheet.steering + sheet.handling


@rule
def driving_test(fight: Chase, event: int, driver: Rider, purpose: int, difficulty: int) -> int:
    sheet = fight.sheets[driver.index]
    value = modifier(fight, Reason.BASE, sheet.steering) + modifier(fight, Reason.HANDLING, sheet.handling)
    return roll_under(fight, event, driver, NOBODY, purpose, value + modifier(fight, Reason.DIFFICULTY, difficulty))


@rule
def pursue(fight: Chase) -> None:
    """Those who flee roll first. Each vehicle gains its margin, so a gap changes by the difference (7.2.1)."""
    for chasing in range(2):
        for position in range(fight.order_count):
            driver = fight.fighters[fight.order[position]]
            if drives(fight, driver) and int(flees(fight, driver)) != chasing and not driver.surprised:
                margin = driving_test(fight, Event.DRIVES, driver, Purpose.PURSUIT, fight.rules.difficulty)
                driver.x += max(0, margin) * fight.rules.measure_metres
                if margin == FAILED and fight.rules.failed_test == Failure.CRASH:
                    put_out(fight, driver, Status.DOWN)
    close_ranks(fight)
    for index in range(fight.setup.fighter_count):
        quarry = fight.fighters[index]
        if drives(fight, quarry) and flees(fight, quarry) and gap_of(fight, quarry) < FAR / 2:
            gap = in_measures(fight, gap_of(fight, quarry))
            emit(fight, Event.GAP, index, gap=gap, metres=fight.rules.measure_metres)
    sort_out(fight)


@rule
def close_ranks(fight: Chase) -> None:
    """No pursuer comes nearer than one measure, from where it can make contact."""
    carry_passengers(fight)
    limit = hindmost_quarry(fight) - fight.rules.measure_metres
    for index in range(fight.setup.fighter_count):
        rider = fight.fighters[index]
        if rider.active and not flees(fight, rider):
            rider.x = min(rider.x, limit)


@rule
def carry_passengers(fight: Chase) -> None:
    """They go where their vehicle goes, and share its fate."""
    for index in range(fight.setup.fighter_count):
        rider, driver = fight.fighters[index], fight.fighters[fight.sheets[index].driver]
        rider.x = driver.x
        if rider.status == Status.STANDING and driver.status != Status.STANDING:
            rider.escaped = driver.escaped
            put_out(fight, rider, Status.DOWN if driver.status == Status.DEAD else driver.status)


@rule
def sort_out(fight: Chase) -> None:
    carry_passengers(fight)
    thin_out(fight, 1.0 * LOST_AT * fight.rules.measure_metres)


@rule
def lose_ground(fight: Chase, driver: Rider, measures: int) -> None:
    driver.x -= measures * fight.rules.measure_metres
    emit(fight, Event.LOSES_GROUND, driver.index, gap=measures)


@rule
def take_turn(fight: Chase, driver: Rider) -> bool:
    """7.2.3"""
    made = driving_test(fight, Event.TURNS, driver, Purpose.MANOEUVRE, fight.rules.turn_difficulty) != FAILED
    if not made:
        lose_ground(fight, driver, fight.rules.turn_measures)
    return made


@rule
def try_stunt(fight: Chase, driver: Rider) -> bool:
    """A failure ends the vehicle's chase (7.2.4)."""
    driver.tallies[STUNTS] += 1
    made = driving_test(fight, Event.STUNT, driver, Purpose.MANOEUVRE, fight.rules.stunt_difficulty) != FAILED
    if not made:
        put_out(fight, driver, Status.DOWN)
        sort_out(fight)
    return made
