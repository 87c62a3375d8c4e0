"""A step in each of many fights, in one compiled call: actions in, observations out."""

from ...sim.core.decisions import is_legal, legal_answer
from ...sim.core.dice import fight_key
from ...sim.core.machine import begin
from ...sim.core.rule import clear_bytes, copy_bytes, inlined, rule, view_at
from ...sim.core.state import NO_ANSWER, NOBODY, Ending, Fight
from ...sim.interface.observation import observe, order_rows
from ..search.evaluation import health_lead
from .controllers import Controllers
from .dispatch import drive
from .jobs import NO_ACTION, Job, Lane, Lanes, Strided, keep_rows


@inlined
def _row(array: Strided, position: int) -> int:
    return array.address + position * array.stride


@rule
def step_lanes(like_fight: Fight, like_seats: Controllers, job: Job) -> int:
    """Return the steps left. At 0, call it again."""
    lanes, steps = job.lanes, job.steps
    while lanes.cursor < lanes.count:
        lane = view_at(lanes.like_lane, _row(lanes.lanes, lanes.cursor))
        if lane.due:
            fight, controllers = view_at(like_fight, lane.fight), view_at(like_seats, lane.controllers)
            if not lanes.interrupted:
                _take_up(fight, controllers, lanes, lane)
            steps = drive(fight, controllers, steps)
            lanes.interrupted = steps <= 0
            if lanes.interrupted:
                return 0
            copy_bytes(view_at(fight, _row(lanes.states, lanes.cursor)), fight, fight.setup.state_bytes)
            _report(fight, controllers, lanes, lane)
            if lanes.keeps_rows and fight.ending != Ending.UNDER_WAY:
                keep_rows(fight, job, lanes.cursor)
        lanes.cursor += 1
    return steps


@rule
def _take_up(fight: Fight, controllers: Controllers, lanes: Lanes, lane: Lane) -> None:
    lane.replaced = False
    controllers.given = NO_ANSWER
    controllers.search.under_way = False
    if lane.fresh:
        lane.fresh = False
        begin(fight, fight_key(lane.seed, lane.number))
        return
    copy_bytes(fight, view_at(fight, _row(lanes.states, lanes.cursor)), fight.setup.state_bytes)
    if fight.ending != Ending.UNDER_WAY:
        lane.replaced = lane.action != 0
        return
    choice = lane.action - lanes.offsets[fight.question]
    if fight.asks_target:
        order_rows(fight, fight.fighters[fight.decider])
        choice = fight.row_fighters[choice] if 0 <= choice < fight.setup.fighter_count else NO_ANSWER
    lane.replaced = not is_legal(fight, choice)
    controllers.given = legal_answer(fight, 0) if lane.replaced else choice


@inlined
def _action_of(fight: Fight, lanes: Lanes, choice: int) -> int:
    """The rows must be in the decider's order."""
    row = 0
    while fight.asks_target and fight.row_fighters[row] != choice:
        row += 1
    return lanes.offsets[fight.question] + (row if fight.asks_target else choice)


@rule
def _report(fight: Fight, controllers: Controllers, lanes: Lanes, lane: Lane) -> None:
    """Once the fight is over, the only legal action is 0."""
    over, position, count = fight.ending != Ending.UNDER_WAY, lanes.cursor, fight.setup.fighter_count
    lane.decider = NOBODY if over else fight.decider
    lane.ending, lane.winner, lane.rounds = fight.ending, fight.winner, fight.round_number
    lane.lead = health_lead(fight, fight.fighters[lane.viewer].team)
    observe(fight, fight.fighters[lane.viewer if over else fight.decider])
    copy_bytes(view_at(fight.observation, _row(lanes.sights, position)), fight.observation, lanes.sights.stride)
    rows, used = _row(lanes.rows, position), count * lanes.row_bytes
    copy_bytes(view_at(fight.rows, rows), fight.rows, used)
    clear_bytes(view_at(fight.rows, rows + used), lanes.rows.stride - used)
    present = view_at(lanes.like_flags, _row(lanes.present, position))
    for row in range(lanes.present.stride):
        present[row] = int(row < count)
    mask = view_at(lanes.like_flags, _row(lanes.masks, position))
    clear_bytes(mask, lanes.masks.stride)
    mask[0] = int(over)
    for answer in range(0 if over else fight.choices):
        mask[_action_of(fight, lanes, legal_answer(fight, answer))] = 1
    lane.suggested = (
        NO_ACTION if over or controllers.suggested == NO_ANSWER else _action_of(fight, lanes, controllers.suggested)
    )
