"""The contenders of `master` for one question: its answers, then turns.

A turn is an answer with a follow-up: the same fighter's answer to one later question of the round. Many a manoeuvre
pays only that way, such as to move instead of shooting, and then to back away where a script would close in. A
follow-up is not remembered. When its question comes, it is an answer like any other, and is raced again.
"""

from ...sim.core.decisions import has, is_legal, legal_answer
from ...sim.core.dice import mix
from ...sim.core.rule import clear_bytes, inlined, noinline, rule
from ...sim.core.state import MAX_FIGHTERS, MAX_QUESTIONS, NO_ANSWER, Ending, Fight
from ..learned.network import learned_choice
from ..runtime.controllers import Controllers
from ..runtime.loop import basic_says, play, says, script_says
from .lots import gumbel
from .race import ALONE, Contender, enter

SURE = 100.0  # above every lot

_A_POINT = 0.008  # of a win: what a point of the network's score is expected to gain
_WIDEST_GAP, _WIDEST_LEAD = 8.0, 10.0  # that count, between the network's score of an answer and of the default
_MIXING = 0.015  # the scale of the random leaning of a secret answer, so that nobody can count on it
_QUESTIONS_AHEAD = 5  # in which a follow-up is looked for
_LASTING_LOSS = 0.5  # the share of what an answer loses alone that it is expected to lose with a follow-up
_COMPLICATION = 0.003  # of a win: what a follow-up is expected to lose, if the network has no view of it
_LOT_A_WIN = 30.0  # what a turn that is expected to gain a whole win adds to its lot
# The default answer with a follow-up is a control for the other turns that have it. It enters first, and wins ties.
_CONTROL_LOT, _PLAINNESS = 2.0, 0.02


@noinline
def enter_answers(fight: Fight, controllers: Controllers) -> None:
    """The answers of the scripts and of the network are sure to run. Others are drawn by its scores (Gumbel top-k)."""
    search, race, workspace = controllers.search, controllers.deliberation.race, controllers.workspace
    usual, plain = script_says(fight, controllers), basic_says(fight, controllers)
    favourite = _ask_network(fight, controllers, usual)
    # The network knows nothing of plans, so a plan's own answer is taken to be as good as its best.
    bar = _score_of(fight, controllers, usual) if search.default == usual else workspace.best_score
    mixing, race.count = _MIXING * has(controllers.portfolio.secrets, fight.question), 0
    for position in range(fight.choices):
        choice = legal_answer(fight, position)
        if choice != search.default:
            lead, lot = _lead(fight, controllers, position, bar), gumbel(search.key, _label(fight, choice))
            leaning = mixing * (lot - gumbel(search.key, search.default))
            sure = choice == favourite or choice == usual or choice == plain
            enter(race, choice, leaning, lot + lead / 2 + SURE * sure, _A_POINT * lead)


@noinline
def enter_follow_ups(fight: Fight, controllers: Controllers, opening: Contender) -> None:
    """Play an answer that has been raced, and enter a turn for each way to leave the script later in the round."""
    decider, this_round, asked = fight.decider, fight.round_number, controllers.deliberation.times_asked
    key, questions = mix(controllers.deliberation.key, _label(fight, opening.choice)), 0
    clear_bytes(asked, MAX_QUESTIONS)
    _give(fight, controllers, opening.choice)
    while _goes_on(fight, this_round) and questions < _QUESTIONS_AHEAD:
        if fight.choices > 1 and fight.decider == decider:
            _enter_turns(fight, controllers, opening, asked[fight.question], mix(key, questions))
            asked[fight.question] += 1
            questions += 1
        play(fight, controllers, 1)


@noinline
def play_turn(fight: Fight, controllers: Controllers, answer: int, follow_up: int) -> int:
    """Play up to the follow-up, or to the end of the round if its question does not come. Return the steps taken."""
    decider, this_round, steps = fight.decider, fight.round_number, 1
    _give(fight, controllers, answer)
    later_answer, question, to_skip = _unpacked(follow_up)
    while follow_up != ALONE and to_skip >= 0 and _goes_on(fight, this_round):
        if fight.choices > 1 and fight.decider == decider and fight.question == question:
            if to_skip == 0 and is_legal(fight, later_answer):
                controllers.given = later_answer
            to_skip -= 1
        play(fight, controllers, 1)
        steps += 1
    return steps


@rule
def _enter_turns(fight: Fight, controllers: Controllers, opening: Contender, times_asked: int, key: int) -> None:
    scripted = says(fight, controllers, controllers.active_scripts[fight.decider])
    _ask_network(fight, controllers, script_says(fight, controllers))
    bar, gain = _score_of(fight, controllers, scripted), max(opening.estimate, _LASTING_LOSS * opening.estimate)
    is_control = opening.choice == controllers.search.default
    leaning = 0.0 if is_control else opening.leaning - _PLAINNESS
    for position in range(fight.choices):
        choice = legal_answer(fight, position)
        if choice != scripted:
            expected = gain + _A_POINT * _lead(fight, controllers, position, bar) - _COMPLICATION
            lot = gumbel(key, _label(fight, choice)) + _LOT_A_WIN * expected + _CONTROL_LOT * is_control
            follow_up = _packed(choice, fight.question, times_asked)
            enter(controllers.deliberation.race, opening.choice, leaning, lot, expected, follow_up)


@inlined
def _packed(answer: int, question: int, times_asked: int) -> int:
    return (times_asked * MAX_QUESTIONS + question) * MAX_FIGHTERS + answer


@inlined
def _unpacked(follow_up: int) -> tuple[int, int, int]:
    rest = follow_up // MAX_FIGHTERS
    return follow_up % MAX_FIGHTERS, rest % MAX_QUESTIONS, rest // MAX_QUESTIONS


@inlined
def _give(fight: Fight, controllers: Controllers, answer: int) -> None:
    controllers.given = answer
    play(fight, controllers, 1)


@inlined
def _goes_on(fight: Fight, round_number: int) -> bool:
    return fight.ending == Ending.UNDER_WAY and fight.round_number == round_number


@inlined
def _label(fight: Fight, answer: int) -> int:
    """What an answer's lot is drawn from. A target's owes nothing to the order of the file."""
    return fight.sheets[answer].id_hash if fight.asks_target else answer


@rule
def _ask_network(fight: Fight, controllers: Controllers, advice: int) -> int:
    """Its favourite, if there is a network. Its scores are left in the workspace."""
    network = controllers.fighters[fight.decider].network
    return NO_ANSWER if network == 0 else learned_choice(fight, controllers.workspace, network, advice)


@rule
def _score_of(fight: Fight, controllers: Controllers, answer: int) -> float:
    score = controllers.workspace.best_score
    for position in range(fight.choices):
        if legal_answer(fight, position) == answer:
            score = controllers.workspace.scores[position]
    return score


@rule
def _lead(fight: Fight, controllers: Controllers, position: int, bar: float) -> float:
    if controllers.fighters[fight.decider].network == 0:
        return 0.0
    return max(-_WIDEST_GAP, min(_WIDEST_LEAD, controllers.workspace.scores[position] - bar))
