"""A step in each of many fights, in one compiled call: actions in, observations out."""

from ...sim.core.decisions import is_legal, legal_answer
from ...sim.core.dice import fight_key
from ...sim.core.machine import begin
from ...sim.core.rule import clear_bytes, copy_bytes, inlined, rule, view_at
from ...sim.core.state import MAX_QUESTIONS, NO_ANSWER, NOBODY, Ending, Fight, Fighter
from ...sim.interface.extras import observe_more
from ...sim.interface.observation import observe, order_rows
from ..learned.inputs import write_briefing, write_observation
from ..search.evaluation import health_lead
from .controllers import Controllers
from .dispatch import dispatch
from .jobs import NO_ACTION, Job, Strided, SubEnv, VectorStep, keep_rows

_QUESTION_BYTES = 4 * MAX_QUESTIONS


@inlined
def _row(array: Strided, position: int) -> int:
    return array.address + position * array.stride


@rule
def step_vector(like_fight: Fight, like_controllers: Controllers, job: Job) -> int:
    """Return the steps left. At 0, call it again."""
    vector, steps = job.vector, job.steps
    while vector.cursor < vector.count:
        env = view_at(vector.like_env, _row(vector.envs, vector.cursor))
        if env.lane == vector.lane and env.due:
            fight, controllers = view_at(like_fight, env.fight), view_at(like_controllers, env.controllers)
            if not vector.interrupted:
                _load(fight, controllers, vector, env)
            steps = dispatch(fight, controllers, steps)
            vector.interrupted = steps <= 0
            if vector.interrupted:
                return 0
            copy_bytes(view_at(fight, _row(vector.states, vector.cursor)), fight, fight.setup.state_bytes)
            _write_outputs(fight, controllers, vector, env, job.version)
            if vector.keeps_rows and fight.ending != Ending.UNDER_WAY:
                keep_rows(fight, job, vector.cursor)
        vector.cursor += 1
    return steps


@rule
def _load(fight: Fight, controllers: Controllers, vector: VectorStep, env: SubEnv) -> None:
    env.replaced = False
    controllers.given = NO_ANSWER
    controllers.search.under_way = False
    if env.fresh:
        env.fresh = False
        begin(fight, fight_key(env.seed, env.number))
        return
    copy_bytes(fight, view_at(fight, _row(vector.states, vector.cursor)), fight.setup.state_bytes)
    if fight.ending != Ending.UNDER_WAY:
        env.replaced = env.action != 0
        return
    choice = env.action - vector.offsets[fight.question]
    if fight.asks_target:
        order_rows(fight, fight.fighters[fight.decider])
        choice = fight.row_fighters[choice] if 0 <= choice < fight.setup.fighter_count else NO_ANSWER
    env.replaced = not is_legal(fight, choice)
    controllers.given = legal_answer(fight, 0) if env.replaced else choice


@rule
def observe_as(fight: Fight, viewer: Fighter, version: int) -> None:
    if version == 0:
        observe(fight, viewer)
    else:
        observe_more(fight, viewer)


@rule
def _copy_with_extras(fight: Fight, vector: VectorStep, env: SubEnv, observation: int, rows: int) -> None:
    """The slots of `question` that the mode does not use are left out."""
    rest = vector.fight_bytes - _QUESTION_BYTES
    copy_bytes(view_at(fight.extras, observation), fight.observation, vector.question_bytes)
    after = view_at(fight.extras, env.fight + vector.observation_offset + _QUESTION_BYTES)
    copy_bytes(view_at(fight.extras, observation + vector.question_bytes), after, rest)
    extras = observation + vector.question_bytes + rest
    copy_bytes(view_at(fight.extras, extras), fight.extras, observation + vector.observations.stride - extras)
    for row in range(fight.setup.fighter_count):
        start = rows + row * (vector.row_bytes + vector.extra_row_bytes)
        copy_bytes(view_at(fight.rows, start), fight.rows[row], vector.row_bytes)
        copy_bytes(view_at(fight.rows, start + vector.row_bytes), fight.extra_rows[row], vector.extra_row_bytes)


@inlined
def _action_of(fight: Fight, vector: VectorStep, choice: int) -> int:
    """The rows must be in the decider's order."""
    row = 0
    while fight.asks_target and fight.row_fighters[row] != choice:
        row += 1
    return vector.offsets[fight.question] + (row if fight.asks_target else choice)


@rule
def _write_outputs(fight: Fight, controllers: Controllers, vector: VectorStep, env: SubEnv, version: int) -> None:
    """Once the fight is over, the only legal action is 0."""
    over, position, count = fight.ending != Ending.UNDER_WAY, vector.cursor, fight.setup.fighter_count
    env.decider = NOBODY if over else fight.decider
    env.question = fight.question
    env.ending, env.winner, env.rounds = fight.ending, fight.winner, fight.round_number
    env.lead = health_lead(fight, fight.fighters[env.viewer].team)
    viewer, advice = fight.fighters[env.viewer if over else fight.decider], NO_ANSWER if over else controllers.suggested
    fields, rows = _row(vector.observations, position), _row(vector.rows, position)
    if vector.briefed:
        write_briefing(fight, controllers.workspace.briefer, viewer, advice, fields, rows)
    elif version == 0:
        write_observation(fight, viewer, fields, rows)
    else:
        observe_more(fight, viewer)
        _copy_with_extras(fight, vector, env, fields, rows)
    used = count * (vector.row_bytes + vector.extra_row_bytes)
    clear_bytes(view_at(fight.rows, rows + used), vector.rows.stride - used)
    present = view_at(vector.like_flags, _row(vector.present, position))
    for row in range(vector.present.stride):
        present[row] = int(row < count)
    mask = view_at(vector.like_flags, _row(vector.masks, position))
    clear_bytes(mask, vector.masks.stride)
    mask[0] = int(over)
    for answer in range(0 if over else fight.choices):
        mask[_action_of(fight, vector, legal_answer(fight, answer))] = 1
    env.suggested = NO_ACTION if advice == NO_ANSWER else _action_of(fight, vector, advice)
