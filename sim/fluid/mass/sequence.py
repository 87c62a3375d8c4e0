"""A round of battle: orders in the order of the commanders' INI, an exchange, and any more that they call for (4.3)."""

from ...core.decisions import ask, ask_target, option
from ...core.events import emit
from ...core.machine import advance, beginner_choice, start
from ...core.questions import answers
from ...core.rounds import close_round, line_up, open_round, resume_order
from ...core.rule import clear, implements, inlined, lowest_bit, rule
from ...core.state import NOBODY
from ...mechanics.field import FAR, REACH, SLACK, nearest_foe
from ...mechanics.targeting import offer_foes, quarry_distance, usual_target
from ..contest.questions import Press
from ..rules.rolling import dice_among, splits
from .clash import attacks, break_armies, clash, count_advantages
from .events import Event
from .state import Army, Battle, Fury, Order, Phase, Question


@implements(start)
def _start(fight: Battle) -> None:
    """An army has no state but its soldiers."""


@implements(advance)
def _advance(fight: Battle) -> None:
    if fight.phase == Phase.OPEN:
        _open(fight)
    elif fight.phase == Phase.CLOSE:
        close_round(fight)
    elif fight.cursor < fight.order_count:
        army = fight.fighters[fight.order[fight.cursor]]
        fight.cursor += 1
        if fight.phase == Phase.PRESS:
            _ask_press(fight, army)
        elif army.rolls:
            _ask_order(fight, army)
    elif fight.phase == Phase.PRESS:
        renew(fight)
    else:
        clash(fight)
        fight.cursor = 0
        fight.phase = Phase.PRESS if fight.exchange + 1 < fight.rules.max_actions else Phase.CLOSE


@implements(beginner_choice)
def _choose(fight: Battle, fighter: Army, question: int) -> int:
    """One plain attack a round, with every advantage as a die."""
    return usual_target(fight) if fight.asks_target else lowest_bit(fight.options)


@rule
def _open(fight: Battle) -> None:
    """A surprised army rolls nothing."""
    open_round(fight)
    break_armies(fight)
    clear(fight.strength)
    fight.order_count = 0
    for index in range(fight.setup.fighter_count):
        army = fight.fighters[index]
        army.order = Order.ATTACK
        army.fury = 0
        army.presses = False
        army.rolls = army.active and not (army.surprised or army.acted) and nearest_foe(fight, army) != NOBODY
        if army.active:
            fight.strength[army.team] += army.hp
            line_up(fight, army, fight.sheets[index].initiative)
    resume_order(fight)
    fight.cursor = 0
    fight.exchange = 0
    fight.phase = Phase.ORDERS


@inlined
def may_charge(fight: Battle, army: Army) -> bool:
    return not army.engaged and quarry_distance(fight, army) > REACH + SLACK


@rule
def _ask_order(fight: Battle, army: Army) -> None:
    """Only the round's first exchange takes a new order."""
    if fight.exchange == 0:
        orders = option(Order.ATTACK) | option(Order.FULL_DEFENCE) | option(Order.DISENGAGE)
        ask(fight, army, Question.ORDER, orders | option(Order.CHARGE, may_charge(fight, army)))
    elif attacks(army):
        _choose_target(fight, army, army.target)
    else:
        _commit(fight, army, Fury.NONE)


@answers(Question.ORDER)
def _give_order(fight: Battle, army: Army, order: int) -> None:
    army.order = order
    if attacks(army):
        offer_foes(fight, army, FAR)
        ask_target(fight, army, Question.TARGET)
    else:
        _commit(fight, army, Fury.NONE)


@answers(Question.TARGET)
def _choose_target(fight: Battle, army: Army, target: int) -> None:
    army.target = target
    ask(fight, army, Question.FURY, (2 << Fury.TEN) - 1)


@answers(Question.FURY)
def _commit(fight: Battle, army: Army, fury: int) -> None:
    army.fury = fury
    emit(fight, Event.ORDERS, army.index, army.target if attacks(army) else NOBODY, order=army.order, fury=fury)
    count_advantages(fight, army)
    ask(fight, army, Question.SPLIT, splits(army.net))


@answers(Question.SPLIT)
def _split(fight: Battle, army: Army, split: int) -> None:
    army.dice = dice_among(army.net, split)


@rule
def _ask_press(fight: Battle, army: Army) -> None:
    """Only an army that has just attacked can go on, and only against the same enemy."""
    army.presses = False
    if army.active and army.rolls and attacks(army) and fight.fighters[army.target].active:
        ask(fight, army, Question.PRESS, option(Press.STOP) | option(Press.EXTRA_ACTION))


@answers(Question.PRESS)
def _press(fight: Battle, army: Army, choice: int) -> None:
    army.presses = choice == Press.EXTRA_ACTION
    if army.presses:
        emit(fight, Event.PRESSES, army.index, army.target)


@rule
def renew(fight: Battle) -> None:
    """Those who press fight again, and their targets hit back or keep up their defence (4.3.2)."""
    fight.phase = Phase.CLOSE
    for position in range(fight.order_count):
        army = fight.fighters[fight.order[position]]
        army.rolls = army.presses
        army.fury = 0
        if army.order != Order.FULL_DEFENCE:
            army.order = Order.ATTACK
    for position in range(fight.order_count):
        army = fight.fighters[fight.order[position]]
        if army.presses:
            fight.phase = Phase.ORDERS
            target = fight.fighters[army.target]
            if not target.rolls and not target.surprised:
                target.rolls = True
                target.target = army.index
    fight.cursor = 0
    fight.exchange += 1
