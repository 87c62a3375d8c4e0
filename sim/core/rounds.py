"""What every round starts and ends with, and the order in which fighters go."""

from ..mechanics.ability_effects import close_abilities, open_abilities
from ..mechanics.casualties import set_active
from .dice import TIE, draw
from .ending import finish, look_for_end, look_for_stalemate
from .events import Common, emit
from .rule import clear, cold, hook, inlined, rule, select, unlikely
from .state import NOBODY, Ending, Fight, Fighter, Mind, Status, Surprise

_LOTS = 1 << 30


@hook
def call_reserves(fight: Fight) -> None:
    """As a round opens, a mode that keeps fighters `in_reserve` sends in those whose time has come."""


@rule
def open_round(fight: Fight) -> None:
    """Bring in late arrivals, mark the surprised, and break those whose nerve has gone."""
    fight.round_number += 1
    fight.between_rounds = False
    emit(fight, Common.ROUND, NOBODY, number=fight.round_number)
    call_reserves(fight)
    for index in range(fight.setup.fighter_count):
        fighter, sheet = fight.fighters[index], fight.sheets[index]
        clear(fighter.draws)
        fighter.surprised = False
        if sheet.arrives == fight.round_number and fighter.status == Status.STANDING and not fighter.in_reserve:
            set_active(fight, fighter, True)
            if fight.round_number > 1:
                emit(fight, Common.ARRIVES, index)
            elif fight.setup.sides[fighter.side].surprise == Surprise.YES:
                surprise(fight, fighter)
        side = fight.setup.sides[fighter.side]
        if (sheet.may_flee or side.breaks_at > 0) and sheet.mind != Mind.MINDLESS:
            shaken = sheet.may_flee and fighter.hp <= sheet.flees_at
            if fighter.active and not fighter.routed and (shaken or is_broken(fight, fighter.side)):
                fighter.routed = True
                emit(fight, Common.ROUTED, index)
    if unlikely(fight.setup.has_abilities):
        open_abilities(fight)


@inlined
def is_broken(fight: Fight, index: int) -> bool:
    """Whether a side has lost as many as its morale can bear."""
    side = fight.setup.sides[index]
    return 0 < side.breaks_at <= side.headcount - fight.standing[index]


@rule
def surprise(fight: Fight, fighter: Fighter) -> None:
    """Mark a fighter as surprised until the round ends. The system says what that costs."""
    fighter.surprised = True
    emit(fight, Common.SURPRISED, fighter.index)


@rule
def close_round(fight: Fight) -> None:
    """The last thing that a round does: closing effects come before goals, and goals before the timeout.

    The next round opens in a step of its own, from phase 0, so that a fight can be saved between the two.
    """
    if unlikely(fight.setup.has_abilities):
        close_abilities(fight)
    fight.between_rounds = True
    fight.phase = 0
    if fight.round_number == fight.setup.first_round:
        fight.first_to_act = NOBODY
        for index in range(fight.setup.fighter_count):
            fight.fighters[index].acted = False
    if fight.unsettled or fight.setup.has_goals:
        look_for_end(fight, True)
    if unlikely(fight.setup.has_ground_or_captives) and fight.ending == Ending.UNDER_WAY:
        _enlist_the_freed(fight)
        look_for_stalemate(fight)
    if fight.ending == Ending.UNDER_WAY and fight.round_number >= fight.setup.max_rounds:
        finish(fight, Ending.TIMEOUT, NOBODY)


@cold
def _enlist_the_freed(fight: Fight) -> None:
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fight.sheets[index].captive and fighter.in_reserve and not fighter.captive:
            fighter.in_reserve = False
            set_active(fight, fighter, fighter.status == Status.STANDING)


@inlined
def line_up(fight: Fight, fighter: Fighter, score: int) -> None:
    """Add a fighter to `fight.order`, highest score first, ties by lot. Set `order_count` to 0 to start a new order."""
    fighter.rank = score * _LOTS + draw(fight, fighter, TIE, _LOTS)
    carried = fighter.index
    for position in range(fight.order_count):  # no early exit: between equals it would be a coin toss
        other = fight.order[position]
        behind = fight.fighters[other].rank < fighter.rank
        fight.order[position] = select(behind, carried, other)
        carried = select(behind, other, carried)
    fight.order[fight.order_count] = carried
    fight.order_count += 1


@inlined
def shift_score(fighter: Fighter, change: int) -> None:
    """Change a lined-up fighter's score and keep its lot. `sort_order` then moves it."""
    fighter.rank += change * _LOTS


@inlined
def score_of(fighter: Fighter) -> int:
    return fighter.rank // _LOTS


@rule
def sort_order(fight: Fight) -> None:
    for position in range(1, fight.order_count):
        fighter, place = fight.fighters[fight.order[position]], position
        while place > 0 and fight.fighters[fight.order[place - 1]].rank < fighter.rank:
            fight.order[place] = fight.order[place - 1]
            place -= 1
        fight.order[place] = fighter.index


@inlined
def resume_order(fight: Fight) -> None:
    """Call this once the order of action is settled: in a resumed round, whoever the file names goes first."""
    if fight.first_to_act == NOBODY:
        return
    for position in range(fight.order_count - 1, 0, -1):
        if fight.order[position] == fight.first_to_act:
            fight.order[position] = fight.order[position - 1]
            fight.order[position - 1] = fight.first_to_act
