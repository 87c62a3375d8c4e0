"""The state machine: the hooks that a system fills in, and the steps that drive them."""

from .dice import deal_keys, mix
from .ending import look_for_end
from .events import Common, emit
from .rule import clear_bytes, copy_bytes, hook, inlined, rule
from .state import MAX_STATE_BYTES, NOBODY, UNKNOWN_CORNER, Ending, Fight, Fighter


@hook
def start(fight: Fight) -> None:
    """Set up the system's own fields, which are all 0 by now. Roll nothing: dice belong to a round."""
    raise NotImplementedError


@hook
def advance(fight: Fight) -> None:
    """Nothing is asked: play a little of the current phase, perhaps up to a question with its legal answers."""
    raise NotImplementedError


@hook
def apply(fight: Fight, fighter: Fighter, question: int, choice: int) -> None:
    """Carry out the decider's answer, perhaps up to the next question. It calls the rule marked with `@answers`."""
    raise NotImplementedError


@hook
def beginner_choice(fight: Fight, fighter: Fighter, question: int) -> int:
    """The `basic` agent's answer. It must be legal and sensible whatever was chosen earlier in the turn."""
    raise NotImplementedError


@hook
def redraw_secrets(fight: Fight, team: int) -> None:
    """Replace whatever this team may not know, such as a rival's sealed bid, by a draw that owes nothing to it."""


@hook
def spend_action(fight: Fight, fighter: Fighter, walked: float) -> bool:
    """At the end of a move, take its action for a door or a captive. False if it has none to give this turn."""
    return True


def prepare(fight: Fight) -> None:
    """Put the state as it is before the first round. This runs once for a scenario, and is never compiled."""
    clear_bytes(fight, fight.setup.state_bytes)
    fight.between_rounds = True
    fight.winner = fight.first_to_act = NOBODY
    fight.unsettled = True
    for index in range(fight.setup.fighter_count):
        fighter, sheet = fight.fighters[index], fight.sheets[index]
        fighter.index = index
        fighter.side = sheet.side
        fighter.team = fight.setup.sides[sheet.side].team
        fighter.x = sheet.x
        fighter.y = sheet.y
        fighter.hp = sheet.start_hp
        fighter.target = NOBODY
        fighter.corner = UNKNOWN_CORNER
        fighter.captive = fighter.in_reserve = sheet.captive
        fight.standing[sheet.side] += int(not sheet.captive)
    start(fight)


def keep_opening(fight: Fight) -> None:
    """Make the present state the one from which each fight starts."""
    if fight.setup.state_bytes > MAX_STATE_BYTES:
        raise OverflowError(f"a state of {fight.setup.state_bytes} bytes is over MAX_STATE_BYTES")
    copy_bytes(fight.opening, fight, fight.setup.state_bytes)


@rule
def begin(fight: Fight, key: int) -> None:
    """Put the fight at its start, with nothing left of the one before."""
    copy_bytes(fight, fight.opening, fight.setup.state_bytes)
    deal_keys(fight, key)
    fight.agent_key = mix(key, 0)
    settle(fight)


@inlined
def answer(fight: Fight, choice: int) -> None:
    """Give a legal answer to the question at hand."""
    emit(fight, Common.CHOICE, fight.decider, question=fight.question, answer=choice, legal=fight.choices)
    fight.choices = 0
    apply(fight, fight.fighters[fight.decider], fight.question, choice)


@inlined
def settle(fight: Fight) -> None:
    """Follows every `advance` and every `answer`."""
    if fight.unsettled and not fight.simultaneous and fight.ending == Ending.UNDER_WAY:
        look_for_end(fight, False)
