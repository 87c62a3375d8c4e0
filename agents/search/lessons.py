"""For training: a policy plays, and at some of its decisions rollouts measure a few answers against `veteran`'s.

One such lesson is mostly noise. A network that is fitted to a million of them keeps what a long search would find.
"""

import math

from ...sim.core.decisions import legal_answer
from ...sim.core.dice import mix
from ...sim.core.rule import clear, cold, copy_bytes, rule, size_of, view_at
from ...sim.core.state import Fight
from ..learned.network import learned_choice
from ..runtime.controllers import Controllers
from ..runtime.loop import resume_scripts, script_says
from .evaluation import tie_breaker
from .lots import decision_key, uniform
from .notebook import MAX_ANSWERS, Lesson
from .race import enter, start_race
from .rollouts import determinize, play_out, play_to_evaluation

_SAMPLES = 3  # for each answer. The first goes on to the end, and the others do if that costs little
_EXPLORING = 0.06  # the share of lessons after which it plays the last answer that it tried
# An answer whose score is this close to the best may always be tried. Beyond that its chance falls, down to a floor.
_CLOSE, _TEMPERATURE, _WIDEST_GAP = 2.0, 2.5, 9.0
_SURE = 1e12  # above every lot
_LONG_FIGHT = 8  # rounds, after which lessons are half as frequent


@cold
def student_choice(fight: Fight, controllers: Controllers) -> int:
    """It takes most lessons while the outcome is open."""
    notebook, workspace, key = controllers.notebook, controllers.workspace, decision_key(fight)
    advice = script_says(fight, controllers)
    choice = learned_choice(fight, workspace, notebook.network, advice)
    interest = (0.15 + 4 * workspace.win_chance * (1 - workspace.win_chance)) / (1 + fight.round_number / _LONG_FIGHT)
    if notebook.count == notebook.room or uniform(key, -1) > interest or not _is_teachable(fight, controllers, advice):
        return choice
    race = controllers.deliberation.race
    lesson = view_at(notebook.like_lesson, notebook.lessons + notebook.count * size_of(notebook.like_lesson))
    race.count = 0
    enter(race, advice, 0.0, _SURE)
    for position in range(fight.choices):
        answer, gap = legal_answer(fight, position), abs(workspace.best_score - workspace.scores[position])
        lot = math.exp((_CLOSE - min(gap, _WIDEST_GAP)) / _TEMPERATURE) / uniform(key, answer)
        if lot > 1 and _is_teachable(fight, controllers, answer):
            enter(race, answer, 0.0, _SURE - 1 if answer == choice else min(lot, _SURE - 2))
    start_race(race, 0.0, MAX_ANSWERS)
    if race.count == 1:
        return choice
    _write_position(fight, controllers, lesson)
    _try_answers(fight, controllers, lesson, mix(key, -2))
    notebook.count += 1
    return race.contenders[race.count - 1].choice if uniform(key, -3) < _EXPLORING else choice


@rule
def _is_teachable(fight: Fight, controllers: Controllers, answer: int) -> bool:
    return fight.asks_target or answer < controllers.workspace.briefer.widths[fight.question]


@rule
def _write_position(fight: Fight, controllers: Controllers, lesson: Lesson) -> None:
    """As the network has just observed it."""
    notebook, race = controllers.notebook, controllers.deliberation.race
    clear(lesson)
    lesson.question, lesson.count = fight.question, race.count
    for position in range(race.count):
        answer = race.contenders[position].choice
        lesson.answers[position] = controllers.workspace.rows[answer] if fight.asks_target else answer
    inputs, network = controllers.workspace.inputs, view_at(controllers.workspace.like_network, notebook.network)
    to = view_at(inputs, notebook.observations + notebook.count * notebook.observation_bytes)
    copy_bytes(to, inputs, 4 * (network.fight_fields + fight.setup.fighter_count * network.fighter_fields))


@rule
def _try_answers(fight: Fight, controllers: Controllers, lesson: Lesson, key: int) -> None:
    team, root, notebook = fight.fighters[fight.decider].team, controllers.search.root, controllers.notebook
    copy_bytes(root, fight, fight.setup.state_bytes)
    for index in range(fight.setup.fighter_count):
        controllers.active_scripts[index] = controllers.fighters[index].assumed_script
    early_steps, late_steps, full_samples = 0, 0, 0
    for sample in range(_SAMPLES):
        to_the_end = 2 * late_steps <= early_steps
        full_samples += int(to_the_end)
        for position in range(lesson.count):
            determinize(fight, mix(key, sample), team)
            controllers.given = controllers.deliberation.race.contenders[position].choice
            chance, steps = play_to_evaluation(fight, controllers, team, notebook.network, fight.round_number)
            value, early_steps = chance + tie_breaker(fight, team), early_steps + steps
            lesson.values[position] += value / _SAMPLES
            lesson.chance += chance / _SAMPLES * (position == 0)
            if to_the_end:
                won, steps = play_out(fight, controllers, team)
                lesson.corrections[position] += won + tie_breaker(fight, team) - value
                lesson.chance_correction += (won - chance) / lesson.count
                late_steps += steps
            copy_bytes(fight, root, fight.setup.state_bytes)
    lesson.chance_correction /= full_samples
    for position in range(lesson.count):
        lesson.corrections[position] /= full_samples
    resume_scripts(fight, controllers)
