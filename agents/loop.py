"""The one loop that plays every fight: in batches, replays, environments and rollouts."""

from ..sim.decisions import legal_answer
from ..sim.dice import AGENT, draw
from ..sim.machine import advance, answer, settle
from ..sim.rule import inlined, rare, rule
from ..sim.state import MAX_EVENTS, NO_ANSWER, Ending, Fight
from .seats import AT_RANDOM, PAUSE, Seats
from .tactics.interpreter import BASIC, scripted_choice


@rule
def play(fight: Fight, seats: Seats, steps: int) -> int:
    """Play until the end, a fighter on PAUSE, a half-full log or the last step. Return the steps left."""
    _note_habits(fight, seats)
    while fight.ending == Ending.UNDER_WAY and steps > 0 and fight.log.count < MAX_EVENTS // 2:
        if fight.choices == 0:
            advance(fight)
        else:
            choice = seats.given
            if choice != NO_ANSWER:
                seats.given = NO_ANSWER
            elif fight.choices == 1:
                choice = legal_answer(fight, 0)
            elif seats.hands[fight.decider] == PAUSE:
                break
            else:
                choice = _quick_choice(fight, seats, seats.hands[fight.decider])
            answer(fight, choice)
        settle(fight)
        steps -= 1 + fight.steps_ahead
        fight.steps_ahead = 0
    return steps


@inlined
def _note_habits(fight: Fight, seats: Seats) -> None:
    """A fight that is logged takes its steps one by one, since the log has room for only one."""
    for index in range(fight.setup.fighter_count):
        script = seats.hands[index]
        fight.habits[index] = ~seats.playbook.programs[script].ruled if script >= BASIC and not fight.log.on else 0


@inlined
def _quick_choice(fight: Fight, seats: Seats, script: int) -> int:
    if script == AT_RANDOM:
        return legal_answer(fight, draw(fight, fight.fighters[fight.decider], AGENT, fight.choices))
    return scripted_choice(fight, seats.playbook, script)


@rare
def _says(fight: Fight, seats: Seats, script: int) -> int:
    return _quick_choice(fight, seats, script)


@inlined
def script_says(fight: Fight, seats: Seats) -> int:
    """What the decider's own script would answer."""
    return _says(fight, seats, seats.fighters[fight.decider].script)


@inlined
def basic_says(fight: Fight, seats: Seats) -> int:
    return _says(fight, seats, BASIC)


@inlined
def is_paused(fight: Fight, seats: Seats) -> bool:
    return fight.choices > 1 and seats.hands[fight.decider] == PAUSE and seats.given == NO_ANSWER
