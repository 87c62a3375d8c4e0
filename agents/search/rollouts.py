"""The `search` agent: each legal answer is tried on the same redrawn dice, and `veteran` plays the rest of the fight.

Answers race against the one that `veteran` would give. The worst drop out at each doubling of the samples (sequential
halving), and the last one left must lead by more than noise to be played. A fight has hundreds of close decisions, and
following noise in each would lose more than search gains.

One more candidate is `basic`'s answer with `basic` playing on. Where `veteran`'s habits are wrong for a fight, no
single answer escapes them, since each is judged as if they came back at once. So if that candidate takes a clear lead,
the race starts again from `basic`, with the rollouts that are left.
"""

import math

from ...sim.core.decisions import legal_answer
from ...sim.core.dice import deal_keys, mix
from ...sim.core.machine import redraw_secrets
from ...sim.core.rule import clear, copy_bytes, noinline, rule
from ...sim.core.state import Ending, Fight
from ...sim.core.ties import wins_tie
from ..learned.network import judge
from ..runtime.controllers import Candidate, Controllers, Kind, Search
from ..runtime.loop import basic_says, play, resume_scripts, script_says, veteran_says
from ..tactics.interpreter import BASIC
from .evaluation import has_won, tie_breaker
from .lots import decision_key

HORIZON = 30  # rounds that a rollout looks ahead, when no goal needs more
ROUNDS_TO_EVALUATION = 2
_STEPS_A_FIGHTER = 14  # what one evaluation by a network costs
_ENDLESS = 1 << 40
_FIRST_SAMPLES = 16
# A rollout of more steps than this counts for as many more, so that a level costs much the same in any fight.
_USUAL_STEPS = 400
_ALWAYS_ALLOWED = 256  # rollouts, however long they are

# In standard errors of the gain over the default.
_TO_SWITCH = 1.0
_TO_START_AGAIN = 2.0
_HOPELESS = -1.5
_CERTAIN = 3.5


@rule
def search_step(fight: Fight, controllers: Controllers, steps: int) -> int:
    """Go on with the decider's search while steps last. `controllers.suggested` has the answer once it is over."""
    search, team, logged = controllers.search, fight.fighters[fight.decider].team, fight.log.on
    fight.log.on = False
    if not search.under_way:
        _start_search(fight, controllers)
    while search.under_way and steps > 0:
        steps -= _next_rollout(fight, controllers, team)
    resume_scripts(fight, controllers)
    fight.log.on = logged
    if not search.under_way:
        controllers.suggested = search.candidates[0].choice if search.count > 0 else search.default
    return steps


@rule
def determinize(fight: Fight, key: int, team: int) -> None:
    """Replace the dice to come, and the other teams' secrets."""
    deal_keys(fight, key)
    for index in range(fight.setup.fighter_count):
        clear(fight.fighters[index].draws)
    redraw_secrets(fight, team)


@noinline
def play_out(fight: Fight, controllers: Controllers, team: int) -> tuple[float, int]:
    """Play to the end. Return 1 if the team has won and otherwise 0, and the steps taken."""
    last_round = fight.setup.max_rounds
    if not fight.setup.has_goals:
        fight.setup.max_rounds = min(last_round, fight.round_number + HORIZON)
    steps = _ENDLESS - play(fight, controllers, _ENDLESS)
    fight.setup.max_rounds = last_round
    return 1.0 * has_won(fight, team), steps


@noinline
def play_to_evaluation(
    fight: Fight, controllers: Controllers, team: int, network: int, since: int
) -> tuple[float, int]:
    """Play up to the team's first question two rounds after `since`. Return its chance there, and the steps taken."""
    steps, last = 0, since + ROUNDS_TO_EVALUATION
    while fight.ending == Ending.UNDER_WAY:
        if fight.round_number >= last and fight.choices > 1 and fight.fighters[fight.decider].team == team:
            chance = judge(fight, controllers.workspace, network, veteran_says(fight, controllers))
            return chance, steps + _STEPS_A_FIGHTER * fight.setup.fighter_count
        play(fight, controllers, 1)
        steps += 1
    return 1.0 * has_won(fight, team), steps


@rule
def _set_rollout_scripts(fight: Fight, controllers: Controllers, team: int, plain: bool) -> None:
    for index in range(fight.setup.fighter_count):
        controller = controllers.fighters[index]
        own = BASIC if plain and controller.kind == Kind.SEARCH else controller.script
        controllers.active_scripts[index] = own if fight.fighters[index].team == team else controller.assumed_script


@rule
def _start_search(fight: Fight, controllers: Controllers) -> None:
    search, fighter = controllers.search, fight.fighters[fight.decider]
    search.key = decision_key(fight)
    copy_bytes(search.root, fight, fight.setup.state_bytes)
    determinize(fight, mix(fight.agent_key, fight.round_number), fighter.team)
    search.default = script_says(fight, controllers)
    clear(search.candidates[0])
    search.candidates[0].choice, search.candidates[0].plain = basic_says(fight, controllers), True
    copy_bytes(fight, search.root, fight.setup.state_bytes)
    search.count, search.plain, search.under_way = 1, False, True
    search.rollouts_left, search.steps = controllers.fighters[fighter.index].rollouts, 0
    _start_race(fight, search)


@rule
def _start_race(fight: Fight, search: Search) -> None:
    for position in range(fight.choices):
        if legal_answer(fight, position) != search.default:
            clear(search.candidates[search.count])
            search.candidates[search.count].choice = legal_answer(fight, position)
            search.count += 1
    search.samples = 0
    search.checkpoint = _first_checkpoint(search)
    search.cursor = -1


@rule
def _first_checkpoint(search: Search) -> int:
    return max(2, min(_FIRST_SAMPLES, search.rollouts_left // (3 * (search.count + 1))))


@rule
def _fit_budget(search: Search) -> None:
    """Each answer has been tried once, which shows how long a rollout is."""
    length = max(_USUAL_STEPS, search.steps // (search.count + 1))
    search.rollouts_left = max(
        min(search.rollouts_left, _ALWAYS_ALLOWED), search.rollouts_left * _USUAL_STEPS // length
    )
    search.checkpoint = _first_checkpoint(search)


@rule
def _next_rollout(fight: Fight, controllers: Controllers, team: int) -> int:
    """Return the steps that it took."""
    search = controllers.search
    determinize(fight, mix(search.key, search.samples), team)
    controllers.given = search.default if search.cursor < 0 else search.candidates[search.cursor].choice
    _set_rollout_scripts(
        fight, controllers, team, search.plain or (search.cursor >= 0 and search.candidates[search.cursor].plain)
    )
    pending = fight.log.count
    fight.log.count = 0
    won, steps = play_out(fight, controllers, team)
    value = won + tie_breaker(fight, team)
    fight.log.count = pending
    copy_bytes(fight, search.root, fight.setup.state_bytes)

    if search.cursor < 0:
        search.baseline = value
    else:
        search.candidates[search.cursor].gain += value - search.baseline
        search.candidates[search.cursor].squares += (value - search.baseline) * (value - search.baseline)
    search.rollouts_left -= 1
    search.steps += steps
    search.cursor += 1
    if search.cursor == search.count:
        search.cursor = -1
        search.samples += 1
        if search.samples == 1 and not search.plain:
            _fit_budget(search)
        if search.samples == search.checkpoint and not _starts_again(fight, search):
            _halve(fight, search)
    return steps


@rule
def _starts_again(fight: Fight, search: Search) -> bool:
    for position in range(search.count):
        if (
            search.candidates[position].plain
            and _z_score(search, position) > _TO_START_AGAIN
            and search.rollouts_left > 0
        ):
            search.default, search.plain, search.count = search.candidates[position].choice, True, 0
            _start_race(fight, search)
            return True
    return False


@rule
def _z_score(search: Search, position: int) -> float:
    """A candidate's gain in standard errors, taking the spread around 0 so that a few lucky samples prove little."""
    candidate = search.candidates[position]
    return candidate.gain / math.sqrt(candidate.squares) if candidate.squares > 0 else 0.0


@rule
def _halve(fight: Fight, search: Search) -> None:
    """Sort the candidates by gain, keep as many as the rollouts left can tell apart, and end the search when it can."""
    kept = 0
    for position in range(search.count):
        candidate = search.candidates[position]
        same = candidate.squares == 0 and search.samples >= 4 * _FIRST_SAMPLES
        if not same and (_z_score(search, position) > _HOPELESS or search.samples < _FIRST_SAMPLES):
            _insert(fight, search, kept, candidate.choice, candidate.plain, candidate.gain, candidate.squares)
            kept += 1
    search.count = min(kept, max(1, search.rollouts_left // (3 * search.samples) - 1))
    more = min(search.samples, search.rollouts_left // (search.count + 1))
    search.checkpoint += more
    if search.count == 0 or more <= 0 or (search.count == 1 and _z_score(search, 0) > _CERTAIN):
        search.under_way = False
        if search.count > 0 and _z_score(search, 0) <= _TO_SWITCH:
            search.count = 0


@rule
def _overtakes(fight: Fight, choice: int, gain: float, other: Candidate) -> bool:
    if fight.asks_target and gain == other.gain:
        return wins_tie(fight, fight.fighters[fight.decider], choice, other.choice)
    return gain > other.gain


@rule
def _insert(fight: Fight, search: Search, position: int, choice: int, plain: bool, gain: float, squares: float) -> None:
    while position > 0 and _overtakes(fight, choice, gain, search.candidates[position - 1]):
        lower, higher = search.candidates[position], search.candidates[position - 1]
        lower.choice, lower.plain, lower.gain, lower.squares = higher.choice, higher.plain, higher.gain, higher.squares
        position -= 1
    slot = search.candidates[position]
    slot.choice, slot.plain, slot.gain, slot.squares = choice, plain, gain, squares
