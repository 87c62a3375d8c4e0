"""A round of a debate: announcements in the order of INI, an exchange, and any more that are called for (4.3, 4.9)."""

from ...core.decisions import ask, ask_target, option
from ...core.events import emit
from ...core.machine import advance, apply, beginner_choice, start
from ...core.rounds import close_round, open_round
from ...core.rule import implements, inlined, lowest_bit, rule
from ...core.state import NOBODY, Status
from ...interface.observation import observe_system, scaled
from ...mechanics.casualties import put_out
from ...mechanics.field import FAR
from ...mechanics.targeting import offer_foes, usual_target
from ..contest.effort import (
    answer_about_roll,
    ask_after,
    ask_effort,
    ask_points,
    ask_split,
    enter,
    next_to_roll,
    observe_roll,
    order_by_initiative,
    stat_of,
    take_way,
    throw,
)
from ..contest.state import Event, Phase, Points, Question
from .exchange import argues, choose_victim, land_next, shake, take_stock, traits_in_use
from .state import Debate, Press, Speaker, Stance


@implements(start)
def _start(fight: Debate) -> None:
    """Everyone is within earshot, and nobody is nearer than another."""
    for index in range(fight.setup.fighter_count):
        speaker = fight.fighters[index]
        speaker.x = speaker.y = 0.0
        speaker.res = fight.sheets[index].full_res


@implements(advance)
def _advance(fight: Debate) -> None:
    phase = fight.phase
    if phase == Phase.OPEN:
        _open(fight)
    elif phase == Phase.RESOLVE:
        if not land_next(fight):
            _end_exchange(fight)
    elif phase > Phase.PRESS:
        renew(fight)
    else:
        index = next_to_roll(fight)
        if index != NOBODY:
            _take_turn(fight, fight.fighters[index], phase)


@inlined
def _take_turn(fight: Debate, speaker: Speaker, phase: int) -> None:
    if phase == Phase.ANNOUNCE:
        _ask_stance(fight, speaker)
    elif phase == Phase.WEIGH:
        ask_split(fight, speaker)
    elif phase == Phase.THROW:
        throw(fight, speaker)
    elif phase == Phase.MEND:
        take_stock(fight, speaker)
        ask_after(fight, speaker)
    elif argues(speaker) and fight.fighters[speaker.target].active:
        ask(fight, speaker, Question.PRESS, option(Press.STOP) | option(Press.EXTRA_ACTION))


@implements(apply)
def _apply(fight: Debate, speaker: Speaker, question: int, choice: int) -> None:
    if question < Question.STANCE:
        answer_about_roll(fight, speaker, choice)
    elif question == Question.STANCE:
        speaker.stance = choice
        ask(fight, speaker, Question.ARGUMENT, (1 << fight.sheets[speaker.index].way_count) - 1)
    elif question == Question.ARGUMENT:
        take_way(fight, speaker, choice)
        _ask_target(fight, speaker)
    elif question == Question.TARGET:
        speaker.target = choice
        _ask_shift(fight, speaker)
    elif question <= Question.FURY:
        speaker.shift = choice
        _announce(fight, speaker)
    elif question == Question.VICTIM:
        choose_victim(fight, speaker, choice)
    elif question == Question.PORTION:
        shake(fight, speaker, choice)
    elif choice == Press.EXTRA_ACTION:
        speaker.presses = True
        emit(fight, Event.PRESSES, speaker.index, speaker.target)


@implements(beginner_choice)
def _choose(fight: Debate, fighter: Speaker, question: int) -> int:
    """Its first argument, once a round, with every advantage as a die."""
    return usual_target(fight) if fight.asks_target else lowest_bit(fight.options)


@rule
def _open(fight: Debate) -> None:
    """Whoever has had enough walks out."""
    open_round(fight)
    for index in range(fight.setup.fighter_count):
        speaker = fight.fighters[index]
        if speaker.active and speaker.routed:
            put_out(fight, speaker, Status.FLED)
        speaker.announced = speaker.presses = speaker.landed = False
        speaker.actions = speaker.shift = speaker.stance = 0
    fight.exchange = 0
    order_by_initiative(fight)


@rule
def _ask_stance(fight: Debate, speaker: Speaker) -> None:
    """A full defence is for the whole round (4.3.2)."""
    stances = option(Stance.ARGUE) | option(Stance.FEINT) | option(Stance.FURIOUS)
    if speaker.stance == Stance.FULL_DEFENCE:
        ask(fight, speaker, Question.ARGUMENT, (1 << fight.sheets[speaker.index].way_count) - 1)
    else:
        ask(fight, speaker, Question.STANCE, stances | option(Stance.FULL_DEFENCE, fight.exchange == 0))


@rule
def _ask_target(fight: Debate, speaker: Speaker) -> None:
    """A further exchange is with the same opponent. With no opponent there yet, nothing is rolled."""
    if speaker.stance == Stance.FULL_DEFENCE or fight.exchange > 0:
        _ask_shift(fight, speaker)
    else:
        offer_foes(fight, speaker, FAR)
        speaker.rolls = ask_target(fight, speaker, Question.TARGET)


@rule
def _ask_shift(fight: Debate, speaker: Speaker) -> None:
    if speaker.stance == Stance.FEINT:
        ask_points(fight, speaker, Question.FEINT, stat_of(fight, speaker))
    elif speaker.stance == Stance.FURIOUS:
        ask_points(fight, speaker, Question.FURY, Points.TEN)
    else:
        _announce(fight, speaker)


@rule
def _announce(fight: Debate, speaker: Speaker) -> None:
    speaker.announced = True
    target = speaker.target if argues(speaker) else NOBODY
    emit(fight, Event.ANNOUNCES, speaker.index, target, speaker.stance, speaker.way, speaker.shift)
    ask_effort(fight, speaker)


@rule
def _end_exchange(fight: Debate) -> None:
    fight.exchange += 1
    for position in range(fight.order_count):
        speaker = fight.fighters[fight.order[position]]
        speaker.presses = False
        if speaker.rolls:
            speaker.actions += 1
            speaker.last_way = speaker.way
            speaker.last_traits = traits_in_use(fight, speaker)
    enter(fight, Phase.PRESS if fight.exchange < fight.rules.max_actions else Phase.PRESS + 1)


@rule
def renew(fight: Debate) -> None:
    """Those who press roll again, and their targets answer or keep up their defence (4.3.2)."""
    pressed = False
    for position in range(fight.order_count):
        speaker = fight.fighters[fight.order[position]]
        speaker.rolls = speaker.presses
        speaker.announced = speaker.landed = False
        speaker.shift = speaker.score = speaker.shortfall = speaker.rescue = 0
    for position in range(fight.order_count):
        speaker = fight.fighters[fight.order[position]]
        if speaker.presses:
            pressed = True
            target = fight.fighters[speaker.target]
            if not target.rolls and not target.surprised:
                target.rolls = True
                target.target = speaker.index
    if pressed:
        enter(fight, Phase.ANNOUNCE)
    else:
        close_round(fight)


@rule
def strength_of(fight: Debate, speaker: Speaker, argument: int) -> int:
    sheet = fight.sheets[speaker.index]
    way = sheet.ways[argument]
    return sheet.stats[way.stat] - speaker.drained[way.stat] + way.scores[0] + way.flaws + sheet.weights[argument]


@implements(observe_system)
def _observe(fight: Debate, viewer: Speaker) -> None:
    fight.observation.exchange = scaled(fight.exchange, 5.0)
    fight.observation.exchanges_left = scaled(fight.rules.max_actions - 1 - fight.exchange, 5.0)
    fight.observation.to_share = scaled(fight.to_share * int(fight.phase == Phase.RESOLVE), 20.0)
    for place in range(fight.setup.fighter_count):
        speaker, row = fight.fighters[fight.row_fighters[place]], fight.rows[place]
        observe_roll(fight, speaker, row)
        row.composure = scaled(fight.sheets[speaker.index].composure, 3.0)
        row.presses = speaker.presses
        row.announced = speaker.announced
        for argument in range(fight.sheets[speaker.index].way_count):
            row.strengths[argument] = scaled(strength_of(fight, speaker, argument), 20.0)
        if speaker.announced or speaker.index == viewer.index:
            row.stance[speaker.stance] = 1.0
            row.argument[speaker.way] = 1.0
            row.shift = scaled(speaker.shift, Points.TEN)
