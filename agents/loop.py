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
        steps -= 1
    return steps


@inlined
def _quick_choice(fight: Fight, seats: Seats, script: int) -> int:
    if script == AT_RANDOM:
        return legal_answer(fight, draw(fight, fight.fighters[fight.decider], AGENT, fight.choices))
    return scripted_choice(fight, seats.playbook, script)


@rare
def script_says(fight: Fight, seats: Seats) -> int:
    """What the decider's own script would answer."""
    return _quick_choice(fight, seats, seats.fighters[fight.decider].script)


@rare
def basic_says(fight: Fight, seats: Seats) -> int:
    return scripted_choice(fight, seats.playbook, BASIC)


@inlined
def is_paused(fight: Fight, seats: Seats) -> bool:
    return fight.choices > 1 and seats.hands[fight.decider] == PAUSE and seats.given == NO_ANSWER
