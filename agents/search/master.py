"""The `master` agent. Once a round it revises its team's plan. For each question it races answers, then turns.

Scripts play the rollouts, its own team's by the plan. The network proposes the answers, and judges the position at
which a rollout stops. In a mode with no network, every rollout goes on to the end.
"""

from ...sim.core.dice import mix
from ...sim.core.rule import clear, cold, copy_bytes, noinline, rule, size_of
from ...sim.core.state import NO_ANSWER, Fight
from ..runtime.controllers import MAX_OPENINGS, Controllers, Stage
from ..runtime.loop import resume_scripts, says
from .evaluation import tie_breaker
from .lots import decision_key
from .plans import enter_directives, enter_runners_up, script_under, toggle
from .race import ALONE, DEFAULT, enter, report, stakes, start_race, winner
from .rollouts import determinize, play_out, play_to_evaluation
from .turns import SURE, enter_answers, enter_follow_ups, play_turn

_FIRST_PLAN, _LATER_PLAN = 4.0, 0.7  # their rollouts, in times those of one decision
_WORTH_A_REVISION = 0.35  # and those that must be left for one more race of directives
_PLAN_STEPS, _ANSWER_STEPS = 1200, 100  # a rollout counts for one more each time that it takes as many
# For `Race`. An order acts for longer than an answer, so more of its effect lies beyond the early evaluation.
_PLAN_BIAS, _PLAN_SURPRISE, _PLAN_CAUTION = 0.2, 0.2, 0.5
_ANSWER_BIAS, _ANSWER_SURPRISE, _ANSWER_CAUTION = 0.05, 0.11, 0.15
_FOR_ANSWERS = 0.35  # the share of a decision's rollouts that answers may use. Turns get what they leave
_FEWEST_A_TURN, _MOST_A_TURN = 8, 64  # rollouts, on average
_SOME_STAKES = 0.01  # of a win. Below it no turn is tried, and an answer that loses more does not run again alone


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
        elif deliberation.stage == Stage.DIRECTIVES:
            _revise_plan(fight, controllers, team)
        elif deliberation.stage == Stage.ANSWERS and stakes(deliberation.race) >= _SOME_STAKES:
            _race_turns(fight, controllers, team)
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
    deliberation.stage, deliberation.reserve = Stage.DIRECTIVES, deliberation.reserve - rollouts
    race = deliberation.race
    race.bias, race.surprise, race.caution = _PLAN_BIAS, _PLAN_SURPRISE, _PLAN_CAUTION
    race.default_choice = NO_ANSWER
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
    if promising and deliberation.reserve > _WORTH_A_REVISION * controllers.fighters[fight.decider].rollouts:
        enter_runners_up(fight, controllers, team, mix(deliberation.key, -1), adopted)
        _race_directives(fight, controllers)
    else:
        _race_answers(fight, controllers, team)


@noinline
def _race_answers(fight: Fight, controllers: Controllers, team: int) -> None:
    """The plan's answer is the default."""
    search, deliberation, race = controllers.search, controllers.deliberation, controllers.deliberation.race
    rollouts = controllers.fighters[fight.decider].rollouts
    copy_bytes(search.root, fight, fight.setup.state_bytes)
    determinize(fight, mix(fight.agent_key, fight.round_number), team)
    search.default = says(fight, controllers, script_under(controllers, fight.plans[team], fight.decider))
    enter_answers(fight, controllers)
    copy_bytes(fight, search.root, fight.setup.state_bytes)
    deliberation.stage, deliberation.reserve = Stage.ANSWERS, (1 - _FOR_ANSWERS) * rollouts
    race.bias, race.surprise, race.caution = _ANSWER_BIAS, _ANSWER_SURPRISE, _ANSWER_CAUTION
    race.default_choice = search.default
    _open_race(fight, controllers, mix(search.key, -1), _FOR_ANSWERS * rollouts, max(3, rollouts // 48))


@noinline
def _race_turns(fight: Fight, controllers: Controllers, team: int) -> None:
    """On new dice, the default and the best answers run with each follow-up. What they gained alone is the prior."""
    search, deliberation, race = controllers.search, controllers.deliberation, controllers.deliberation.race
    openings, count = deliberation.openings, min(race.entered, MAX_OPENINGS - 1)
    copy_bytes(openings, race.contenders, count * size_of(race.spare))
    clear(openings[count])
    openings[count].choice = search.default
    deliberation.stage, deliberation.key, race.count = Stage.TURNS, mix(search.key, -2), 0
    for position in range(count + 1):
        opening = openings[position]
        if position < count and opening.estimate > -_SOME_STAKES:
            enter(race, opening.choice, opening.leaning, SURE - position, opening.estimate)
        determinize(fight, mix(search.key, -3), team)
        _follow_plan(fight, controllers, team)
        enter_follow_ups(fight, controllers, opening)
        copy_bytes(fight, search.root, fight.setup.state_bytes)
    cost = race.spent / race.rollouts
    rollouts = min(deliberation.reserve + race.left, _MOST_A_TURN * cost * race.count)
    _open_race(fight, controllers, deliberation.key, rollouts, max(2, int(rollouts / (_FEWEST_A_TURN * cost))))


@rule
def _next_rollout(fight: Fight, controllers: Controllers, team: int) -> int:
    """Return the steps that it took. As many are spent after the evaluations as before them."""
    deliberation, race = controllers.deliberation, controllers.deliberation.race
    network, this_round = controllers.fighters[fight.decider].network, fight.round_number
    if race.cursor == DEFAULT:
        deliberation.to_the_end = network != 0 and deliberation.late_steps < deliberation.early_steps
    opening = _set_out(fight, controllers, team)
    if network == 0:
        chance, early = play_out(fight, controllers, team)
    else:
        chance, early = play_to_evaluation(fight, controllers, team, network, this_round)
    value, correction, late = chance + tie_breaker(fight, team), 0.0, 0
    if deliberation.to_the_end:
        won, late = play_out(fight, controllers, team)
        correction = won + tie_breaker(fight, team) - value
    copy_bytes(fight, controllers.search.root, fight.setup.state_bytes)
    deliberation.early_steps += opening + early
    deliberation.late_steps += late
    steps = opening + early + late
    cost = 1 + steps / (_PLAN_STEPS if deliberation.stage == Stage.DIRECTIVES else _ANSWER_STEPS)
    report(race, value, correction, deliberation.to_the_end or network == 0, cost)
    return steps


@rule
def _set_out(fight: Fight, controllers: Controllers, team: int) -> int:
    """Redraw the dice, and put the contender at the cursor into play. Return the steps that this took."""
    deliberation, race = controllers.deliberation, controllers.deliberation.race
    choice, follow_up = race.default_choice, ALONE
    if race.cursor != DEFAULT:
        choice, follow_up = race.contenders[race.cursor].choice, race.contenders[race.cursor].follow_up
    determinize(fight, mix(deliberation.key, race.samples), team)
    if deliberation.stage == Stage.DIRECTIVES and race.cursor != DEFAULT:
        toggle(fight.plans[team], choice)
    _follow_plan(fight, controllers, team)
    return 0 if deliberation.stage == Stage.DIRECTIVES else play_turn(fight, controllers, choice, follow_up)


@noinline
def _follow_plan(fight: Fight, controllers: Controllers, team: int) -> None:
    """Give everyone its script for a rollout."""
    plan = fight.plans[team]
    for index in range(fight.setup.fighter_count):
        ours = fight.fighters[index].team == team
        controllers.active_scripts[index] = (
            script_under(controllers, plan, index) if ours else controllers.fighters[index].assumed_script
        )
