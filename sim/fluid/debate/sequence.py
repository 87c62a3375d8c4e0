"""A round of a debate: announcements in the order of INI, an exchange, and any more that are called for (4.3, 4.9)."""

from ...core.decisions import ask, ask_target, option
from ...core.events import emit
from ...core.machine import advance, beginner_choice, start
from ...core.questions import answers
from ...core.rounds import close_round, open_round
from ...core.rule import implements, inlined, lowest_bit, rule
from ...core.state import NOBODY, Status
from ...interface.observation import observe_system, scaled
from ...mechanics.casualties import put_out
from ...mechanics.field import FAR
from ...mechanics.targeting import offer_foes, usual_target
from ..contest import effort
from ..contest.questions import Points, Press, Question, Stance
from ..contest.state import Phase
from .events import DebateEvent
from .exchange import argues, compare_scores, land_next, traits_in_use
from .state import Debate, Speaker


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
    elif phase == Phase.RENEW:
        renew(fight)
    else:
        index = effort.next_to_roll(fight)
        if index != NOBODY:
            _take_turn(fight, fight.fighters[index], phase)


@inlined
def _take_turn(fight: Debate, speaker: Speaker, phase: int) -> None:
    if phase == Phase.ANNOUNCE:
        _ask_stance(fight, speaker)
    elif phase == Phase.WEIGH:
        effort.ask_split(fight, speaker)
    elif phase == Phase.THROW:
        effort.roll_attempt(fight, speaker)
    elif phase == Phase.MEND:
        compare_scores(fight, speaker)
        effort.ask_after(fight, speaker)
    elif argues(speaker) and fight.fighters[speaker.target].active:
        ask(fight, speaker, Question.PRESS, option(Press.STOP) | option(Press.EXTRA_ACTION))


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
    effort.order_by_initiative(fight)


@rule
def _ask_stance(fight: Debate, speaker: Speaker) -> None:
    """A full defence is for the whole round (4.3.2)."""
    stances = option(Stance.ARGUE) | option(Stance.FEINT) | option(Stance.FURIOUS)
    if speaker.stance == Stance.FULL_DEFENCE:
        _take_stance(fight, speaker, Stance.FULL_DEFENCE)
    else:
        ask(fight, speaker, Question.STANCE, stances | option(Stance.FULL_DEFENCE, fight.exchange == 0))


@answers(Question.STANCE)
def _take_stance(fight: Debate, speaker: Speaker, stance: int) -> None:
    speaker.stance = stance
    ask(fight, speaker, Question.ARGUMENT, (1 << fight.sheets[speaker.index].way_count) - 1)


@answers(Question.ARGUMENT)
def _choose_argument(fight: Debate, speaker: Speaker, argument: int) -> None:
    """A further exchange is with the same opponent. With no opponent there yet, nothing is rolled."""
    effort.take_way(fight, speaker, argument)
    if speaker.stance == Stance.FULL_DEFENCE or fight.exchange > 0:
        _choose_target(fight, speaker, speaker.target)
    else:
        offer_foes(fight, speaker, FAR)
        speaker.rolls = ask_target(fight, speaker, Question.TARGET)


@answers(Question.TARGET)
def _choose_target(fight: Debate, speaker: Speaker, target: int) -> None:
    speaker.target = target
    if speaker.stance == Stance.FEINT:
        effort.ask_points(fight, speaker, Question.FEINT, effort.stat_of(fight, speaker))
    elif speaker.stance == Stance.FURIOUS:
        effort.ask_points(fight, speaker, Question.FURY, Points.TEN)
    else:
        _announce(fight, speaker, 0)


@answers(Question.FEINT, Question.FURY)
def _announce(fight: Debate, speaker: Speaker, shift: int) -> None:
    speaker.shift, speaker.announced = shift, True
    target = speaker.target if argues(speaker) else NOBODY
    emit(fight, DebateEvent.ANNOUNCES, speaker.index, target, announcement=speaker.stance, way=speaker.way, shift=shift)
    effort.ask_effort(fight, speaker)


@answers(Question.PRESS)
def _press(fight: Debate, speaker: Speaker, choice: int) -> None:
    if choice == Press.EXTRA_ACTION:
        speaker.presses = True
        emit(fight, DebateEvent.PRESSES, speaker.index, speaker.target)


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
    effort.enter(fight, Phase.PRESS if fight.exchange < fight.rules.max_actions else Phase.RENEW)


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
        effort.enter(fight, Phase.ANNOUNCE)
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
        effort.observe_roll(fight, speaker, row)
        row.composure = scaled(fight.sheets[speaker.index].composure, 3.0)
        row.presses = speaker.presses
        row.announced = speaker.announced
        for argument in range(fight.sheets[speaker.index].way_count):
            row.strengths[argument] = scaled(strength_of(fight, speaker, argument), 20.0)
        if speaker.announced or speaker.index == viewer.index:
            row.stance[speaker.stance] = 1.0
            row.argument[speaker.way] = 1.0
            row.shift = scaled(speaker.shift, Points.TEN)
