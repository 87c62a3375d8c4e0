"""The `master` agent. Once a round it revises its team's plan, and for each question it races a few answers.

Scripts play the rollouts, its own team's by the plan. The network proposes the answers, and judges the position at
which a rollout stops. In a mode with no network, every rollout goes on to the end.
"""

from ...sim.core.decisions import has, legal_answer
from ...sim.core.dice import mix
from ...sim.core.rule import cold, copy_bytes, noinline, rule
from ...sim.core.state import NO_ANSWER, Fight
from ..learned.network import learned_choice
from ..runtime.controllers import Controllers
from ..runtime.loop import basic_says, resume_scripts, says, script_says
from .evaluation import tie_breaker
from .lots import decision_key, gumbel
from .plans import enter_directives, enter_runners_up, script_under, toggle
from .race import DEFAULT, enter, report, start_race, winner
from .rollouts import determinize, play_out, play_to_evaluation

_FIRST_PLAN, _LATER_PLAN = 12, 3  # their rollouts, in times those of one decision
_PLAN_STEPS, _ANSWER_STEPS = 1200, 300  # a rollout counts for one more each time that it takes as many
# For `Race`. An order acts for longer than an answer, so more of its effect lies beyond the early evaluation.
_PLAN_BIAS, _PLAN_SURPRISE, _PLAN_CAUTION = 0.2, 0.2, 0.5
_ANSWER_BIAS, _ANSWER_SURPRISE, _ANSWER_CAUTION = 0.05, 0.11, 0.15
_A_POINT = 0.008  # of a win: what a point of the network's score is expected to gain
_MIXING = 0.015  # the scale of the random leaning of a secret answer, so that nobody can count on it
_WIDEST_GAP, _WIDEST_LEAD = 8.0, 10.0  # that count, between the network's score of an answer and of the default
_SURE = 100.0  # above every lot


@cold
def master_step(fight: Fight, controllers: Controllers, steps: int) -> int:
    """Go on with the decision while steps last. `controllers.suggested` has the answer once it is over."""
    search, deliberation, logged = controllers.search, controllers.deliberation, fight.log.on
    team, pending = fight.fighters[fight.decider].team, fight.log.count
    fight.log.on, fight.log.count = False, 0
    if not search.under_way:
        _start(fight, controllers, team)
    while search.under_way and steps > 0:
        if not deliberation.race.over:
            steps -= _next_rollout(fight, controllers, team)
        elif deliberation.planning:
            _revise_plan(fight, controllers, team)
        else:
            best = winner(deliberation.race)
            controllers.suggested = search.default if best == DEFAULT else deliberation.race.contenders[best].choice
            search.under_way = False
    resume_scripts(fight, controllers)
    fight.log.on, fight.log.count = logged, pending
    return steps


@rule
def _start(fight: Fight, controllers: Controllers, team: int) -> None:
    search, deliberation, plan = controllers.search, controllers.deliberation, fight.plans[team]
    search.key, search.under_way = decision_key(fight), True
    if plan.next_round > fight.round_number:
        _race_answers(fight, controllers, team)
        return
    share = _FIRST_PLAN if plan.next_round == 0 else _LATER_PLAN
    deliberation.reserve, deliberation.revisions = share * controllers.fighters[fight.decider].rollouts, 0
    enter_directives(fight, controllers, team, mix(mix(fight.agent_key, fight.round_number), -1))
    plan.next_round = fight.round_number + 1
    _race_directives(fight, controllers)


@noinline
def _open_race(fight: Fight, controllers: Controllers, key: int, rollouts: float, most: int) -> None:
    deliberation = controllers.deliberation
    copy_bytes(controllers.search.root, fight, fight.setup.state_bytes)
    deliberation.key, deliberation.early_steps, deliberation.late_steps = key, 0, 0
    start_race(deliberation.race, rollouts, most)


@noinline
def _race_directives(fight: Fight, controllers: Controllers) -> None:
    """Its dice are the same for all who decide in the round, so that hints asked one by one come from one plan."""
    deliberation = controllers.deliberation
    rollouts = 0.6 * deliberation.reserve
    deliberation.planning, deliberation.reserve = True, deliberation.reserve - rollouts
    race = deliberation.race
    race.bias, race.surprise, race.caution = _PLAN_BIAS, _PLAN_SURPRISE, _PLAN_CAUTION
    key = mix(mix(fight.agent_key, fight.round_number), deliberation.revisions)
    _open_race(fight, controllers, key, rollouts, int(rollouts) // 20)


@rule
def _revise_plan(fight: Fight, controllers: Controllers, team: int) -> None:
    deliberation, race = controllers.deliberation, controllers.deliberation.race
    adopted = NO_ANSWER if winner(race) == DEFAULT else race.contenders[winner(race)].choice
    if adopted != NO_ANSWER:
        toggle(fight.plans[team], adopted)
    deliberation.reserve += race.left
    deliberation.revisions += 1
    promising = race.entered > 0 and (adopted != NO_ANSWER or deliberation.revisions == 1)
    if promising and deliberation.reserve > controllers.fighters[fight.decider].rollouts:
        enter_runners_up(fight, controllers, team, mix(deliberation.key, -1), adopted)
        _race_directives(fight, controllers)
    else:
        _race_answers(fight, controllers, team)


@noinline
def _race_answers(fight: Fight, controllers: Controllers, team: int) -> None:
    """The plan's answer is the default. Those that race it are drawn from the policy (Gumbel top-k)."""
    search, race, workspace = controllers.search, controllers.deliberation.race, controllers.workspace
    controller = controllers.fighters[fight.decider]
    copy_bytes(search.root, fight, fight.setup.state_bytes)
    determinize(fight, mix(fight.agent_key, fight.round_number), team)
    search.default = says(fight, controllers, script_under(controllers, fight.plans[team], fight.decider))
    usual, plain, favourite = script_says(fight, controllers), basic_says(fight, controllers), NO_ANSWER
    if controller.network != 0:
        favourite = learned_choice(fight, workspace, controller.network, usual)
    bar, race.count = workspace.best_score, 0
    for position in range(fight.choices):
        if legal_answer(fight, position) == search.default == usual:  # the policy knows nothing of plans
            bar = workspace.scores[position]
    for position in range(fight.choices):
        choice = legal_answer(fight, position)
        lead = 0.0 if favourite == NO_ANSWER else max(-_WIDEST_GAP, min(_WIDEST_LEAD, workspace.scores[position] - bar))
        lot = gumbel(search.key, fight.sheets[choice].id_hash if fight.asks_target else choice)
        mixed = (
            _MIXING * has(controllers.portfolio.secrets, fight.question) * (lot - gumbel(search.key, search.default))
        )
        sure = choice == favourite or choice == usual or choice == plain
        if choice != search.default:
            enter(race, choice, mixed, lot + lead / 2 + _SURE * sure, _A_POINT * lead)
    copy_bytes(fight, search.root, fight.setup.state_bytes)
    controllers.deliberation.planning = False
    race.bias, race.surprise, race.caution = _ANSWER_BIAS, _ANSWER_SURPRISE, _ANSWER_CAUTION
    _open_race(fight, controllers, mix(search.key, -1), controller.rollouts, max(3, controller.rollouts // 48))


@rule
def _next_rollout(fight: Fight, controllers: Controllers, team: int) -> int:
    """Return the steps that it took. As many are spent after the evaluations as before them."""
    deliberation, race = controllers.deliberation, controllers.deliberation.race
    network = controllers.fighters[fight.decider].network
    if race.cursor == DEFAULT:
        deliberation.to_the_end = network != 0 and deliberation.late_steps < deliberation.early_steps
    _set_out(fight, controllers, team)
    if network == 0:
        chance, early = play_out(fight, controllers, team)
    else:
        chance, early = play_to_evaluation(fight, controllers, team, network)
    value, correction, late = chance + tie_breaker(fight, team), 0.0, 0
    if deliberation.to_the_end:
        won, late = play_out(fight, controllers, team)
        correction = won + tie_breaker(fight, team) - value
    copy_bytes(fight, controllers.search.root, fight.setup.state_bytes)
    deliberation.early_steps += early
    deliberation.late_steps += late
    cost = 1 + (early + late) / (_PLAN_STEPS if deliberation.planning else _ANSWER_STEPS)
    report(race, value, correction, deliberation.to_the_end or network == 0, cost)
    return early + late


@rule
def _set_out(fight: Fight, controllers: Controllers, team: int) -> None:
    """Redraw the dice, and put the contender at the cursor into play."""
    deliberation, race, plan = controllers.deliberation, controllers.deliberation.race, fight.plans[team]
    determinize(fight, mix(deliberation.key, race.samples), team)
    if not deliberation.planning:
        controllers.given = (
            controllers.search.default if race.cursor == DEFAULT else race.contenders[race.cursor].choice
        )
    elif race.cursor != DEFAULT:
        toggle(plan, race.contenders[race.cursor].choice)
    for index in range(fight.setup.fighter_count):
        ours = fight.fighters[index].team == team
        controllers.active_scripts[index] = (
            script_under(controllers, plan, index) if ours else controllers.fighters[index].assumed_script
        )
