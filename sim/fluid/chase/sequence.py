"""A round of a chase (4.8). Everyone rolls once and moves by its score, so each gap changes by a margin."""

from ...core.events import Events, Line, emit, modifier
from ...core.machine import advance, beginner_choice, start
from ...core.rounds import close_round, open_round
from ...core.rule import implements, inlined, lowest_bit, rule
from ...core.state import NOBODY, Status
from ...interface.observation import observe_system, scaled
from ...language.translation import figure
from ...mechanics.casualties import put_out
from ...mechanics.field import FAR, SLACK, is_foe
from ...mechanics.pursuit import flees, foremost_pursuer, gap_of, join_and_give_up, take_marks, thin_out
from ..contest import effort
from ..contest.events import Event, Reason
from ..contest.state import Contestant, Phase
from .state import Chase


class ChaseEvent(Events):
    GAP = (
        Line("4.8", "{actor} leads by {metres} m.", metres=lambda tenths, *_: figure(tenths / 10, "g")),
        max(Event) + 1,
    )


@implements(start)
def _start(fight: Chase) -> None:
    take_marks(fight, fight.setup.distance)


@implements(advance)
def _advance(fight: Chase) -> None:
    phase = fight.phase
    if phase == Phase.OPEN:
        open_round(fight)
        join_and_give_up(fight, fight.setup.distance)
        thin_out(fight, escape_gap(fight))
        effort.order_by_initiative(fight)
    elif phase == Phase.RESOLVE:
        run(fight)
        close_round(fight)
    else:
        index = effort.next_to_roll(fight)
        if index != NOBODY:
            _take_turn(fight, fight.fighters[index], phase)


@inlined
def _take_turn(fight: Chase, runner: Contestant, phase: int) -> None:
    if phase == Phase.ANNOUNCE:
        effort.ask_effort(fight, runner)
    elif phase == Phase.WEIGH:
        effort.ask_split(fight, runner)
    elif phase == Phase.THROW:
        effort.roll_attempt(fight, runner)
    else:
        _compare_scores(fight, runner)
        effort.ask_after(fight, runner)


@implements(beginner_choice)
def _choose(fight: Chase, runner: Contestant, question: int) -> int:
    """Its best Trait, every advantage as a die, and nothing spent."""
    return lowest_bit(fight.options)


@implements(effort.circumstances)
def _circumstances(fight: Chase, runner: Contestant) -> int:
    sheet = fight.sheets[runner.index]
    net = modifier(fight, Reason.VEHICLE, sheet.vehicle)
    net += modifier(fight, Reason.EQUIPMENT, -sheet.handicap)
    return net + modifier(fight, Reason.DIFFICULTY, -fight.rules.difficulty)


@inlined
def escape_gap(fight: Chase) -> float:
    return 1.0 * fight.rules.escape_at if fight.rules.escape_at > 0 else 2 * fight.setup.distance


@inlined
def _reached(fight: Chase, runner: Contestant) -> float:
    return runner.x + runner.score * fight.sheets[runner.index].stride


@rule
def _compare_scores(fight: Chase, runner: Contestant) -> None:
    """Its opponent is the enemy that the scores would leave closest."""
    sign, stride = 1 if flees(fight, runner) else -1, fight.sheets[runner.index].stride
    gap, rival = FAR, 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        between = sign * (_reached(fight, runner) - _reached(fight, other))
        if is_foe(runner, other) and (between < gap or (between == gap and other.score > rival)):
            gap, rival = between, other.score
    runner.shortfall = max(0, rival + 1 - runner.score)
    over = -gap if sign > 0 else gap - escape_gap(fight)
    runner.rescue = int((over + SLACK) / stride) + 1 if gap < FAR and over >= -SLACK else 0


@rule
def run(fight: Chase) -> None:
    """A gap of 0 is a catch."""
    for position in range(fight.order_count):
        runner = fight.fighters[fight.order[position]]
        runner.x = _reached(fight, runner)
    front = foremost_pursuer(fight)
    for index in range(fight.setup.fighter_count):
        quarry = fight.fighters[index]
        if quarry.active and flees(fight, quarry):
            emit(fight, ChaseEvent.GAP, index, metres=int(10 * max(0.0, min(FAR / 10, quarry.x - front)) + 0.5))
            if quarry.x <= front + SLACK:
                put_out(fight, quarry, Status.SURRENDERED)
    thin_out(fight, escape_gap(fight))


@implements(observe_system)
def _observe(fight: Chase, viewer: Contestant) -> None:
    fight.observation.escape_at = scaled(escape_gap(fight) / fight.sheets[viewer.index].stride, 100.0)
    for place in range(fight.setup.fighter_count):
        runner, row = fight.fighters[fight.row_fighters[place]], fight.rows[place]
        effort.observe_roll(fight, runner, row)
        row.flees = flees(fight, runner)
        row.gap = scaled(gap_of(fight, runner), escape_gap(fight)) if runner.active else 0.0
