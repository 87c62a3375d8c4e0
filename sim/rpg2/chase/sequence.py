"""A round of a chase: turns and stunts, the tests of the pursuit, then an action each as in a fight (7.2, 7.3)."""

from ...core.decisions import ask, ask_target, has, option
from ...core.dice import roll
from ...core.events import emit
from ...core.machine import advance, start
from ...core.questions import answers
from ...core.rounds import close_round, line_up, open_round, resume_order, score_of, shift_score, sort_order
from ...core.rule import implements, inlined, rule
from ...mechanics.field import SLACK, is_foe
from ...mechanics.pursuit import flees, hindmost_quarry, join_and_give_up, take_marks
from ..rules.ranged import load
from . import driving
from .events import Event
from .fighting import guns_for, initiative_modifier, make_contact, offer_vehicles, reload, shoot, vehicle_within
from .state import WITH_GUN, Action, Chase, Course, Follow, Phase, Purpose, Question, Rider


@inlined
def starting_gap(fight: Chase) -> float:
    return 1.0 * driving.in_measures(fight, fight.setup.distance) * fight.rules.measure_metres


@implements(start)
def _start(fight: Chase) -> None:
    take_marks(fight, starting_gap(fight))
    sheets = [fight.sheets[index] for index in range(fight.setup.fighter_count)]
    for index, sheet in enumerate(sheets):
        rider = fight.fighters[index]
        vehicles = (i for i, s in enumerate(sheets) if s.drives and s.side == sheet.side and sheet.seat in (0, s.seat))
        sheet.driver = index if sheet.drives else next(vehicles)
        for slot in range(sheet.gun_count):
            load(sheet.guns[slot], rider.carried[slot])


@implements(advance)
def _advance(fight: Chase) -> None:
    phase = fight.phase
    if phase == Phase.OPEN:
        _open(fight)
    elif phase == Phase.FOLLOW:
        _next_follower(fight)
    elif phase == Phase.PURSUIT:
        driving.pursue(fight)
        _enter(fight, Phase.DECLARE)
    elif fight.cursor == fight.order_count:
        _end_phase(fight)
    else:
        fight.cursor += 1
        position = fight.order_count - fight.cursor if phase == Phase.DECLARE else fight.cursor - 1
        rider = fight.fighters[fight.order[position]]
        if rider.active and not (rider.surprised or rider.acted):
            _take_part(fight, rider)


@inlined
def _enter(fight: Chase, phase: int) -> None:
    fight.phase = phase
    fight.cursor = 0


@rule
def _open(fight: Chase) -> None:
    """The initiative die is rolled once a chase."""
    open_round(fight)
    for index in range(fight.setup.fighter_count):
        fight.fighters[index].routed &= fight.sheets[index].drives  # a passenger cannot leave
    join_and_give_up(fight, starting_gap(fight))
    driving.close_ranks(fight)
    driving.sort_out(fight)
    fight.order_count = 0
    for index in range(fight.setup.fighter_count):
        rider = fight.fighters[index]
        rider.action = Action.NOTHING
        if rider.active:
            if rider.initiative == 0:
                rider.initiative = fight.sheets[index].hab + roll(fight, rider, Purpose.INITIATIVE, 6)
                emit(fight, Event.INITIATIVE, index, score=rider.initiative)
            line_up(fight, rider, rider.initiative)
    _enter(fight, Phase.COURSE)


@rule
def _end_phase(fight: Chase) -> None:
    if fight.phase == Phase.ACT:
        close_round(fight)
    elif fight.phase == Phase.DECLARE:
        sort_order(fight)
        resume_order(fight)
        _enter(fight, Phase.ACT)
    else:
        _enter(fight, Phase.PURSUIT)


@rule
def _take_part(fight: Chase, rider: Rider) -> None:
    """The slowest declares first and the fastest acts first (3.5)."""
    if fight.phase == Phase.COURSE:
        if driving.drives(fight, rider) and flees(fight, rider):
            stunt = option(Course.STUNT, rider.stunts < fight.rules.stunts)
            ask(fight, rider, Question.COURSE, option(Course.STRAIGHT_ON) | option(Course.TIGHT_TURN) | stunt)
    elif fight.phase == Phase.DECLARE:
        close = driving.drives(fight, rider) and vehicle_within(fight, rider, 1.0 * fight.rules.measure_metres)
        actions = option(Action.NOTHING) | option(Action.CONTACT, close) | option(Action.RAM, close)
        actions |= option(Action.SHOOT, guns_for(fight, rider, Action.SHOOT) != 0)
        ask(fight, rider, Question.ACTION, actions | option(Action.RELOAD, guns_for(fight, rider, Action.RELOAD) != 0))
    elif rider.action == Action.RELOAD:
        reload(fight, rider)
    elif rider.action != Action.NOTHING:
        offer_vehicles(fight, rider)
        ask_target(fight, rider, Question.TARGET)


@answers(Question.FOLLOW)
def _follow(fight: Chase, driver: Rider, choice: int) -> None:
    if choice == Follow.FOLLOW:
        driving.try_stunt(fight, driver)
    else:
        driving.lose_ground(fight, driver, fight.rules.stunt_measures)


@answers(Question.ACTION)
def _choose_action(fight: Chase, rider: Rider, action: int) -> None:
    rider.action = action
    if has(WITH_GUN, action):
        ask(fight, rider, Question.WEAPON, guns_for(fight, rider, action))
    elif action != Action.NOTHING:
        _declare(fight, rider, rider.gun)


@answers(Question.TARGET)
def _attack(fight: Chase, rider: Rider, index: int) -> None:
    rider.target = index
    if rider.action == Action.SHOOT:
        shoot(fight, rider, fight.fighters[index])
    else:
        make_contact(fight, rider, fight.fighters[index])
    if fight.unsettled:
        driving.sort_out(fight)


@answers(Question.WEAPON)
def _declare(fight: Chase, rider: Rider, gun: int) -> None:
    rider.gun = gun
    shift_score(rider, initiative_modifier(fight, rider))
    emit(fight, Event.DECLARES, rider.index, action=rider.action, score=score_of(rider), gun=gun)


@answers(Question.COURSE)
def _lead(fight: Chase, driver: Rider, course: int) -> None:
    """Pursuers must match only the turns and stunts that the hindmost quarry succeeds in."""
    if course == Course.STRAIGHT_ON:
        return
    tailed = driver.x <= hindmost_quarry(fight) + SLACK
    driver.stunts += int(course == Course.STUNT)
    made = driving.try_stunt(fight, driver) if course == Course.STUNT else driving.take_turn(fight, driver)
    driving.carry_passengers(fight)
    if made and tailed:
        fight.leader = driver.index
        fight.course = course
        fight.followers = 0
        fight.phase = Phase.FOLLOW


@rule
def _next_follower(fight: Chase) -> None:
    if fight.followers == fight.order_count:
        fight.phase = Phase.COURSE
        return
    driver = fight.fighters[fight.order[fight.followers]]
    fight.followers += 1
    if driving.drives(fight, driver) and is_foe(fight.fighters[fight.leader], driver):
        if fight.course == Course.STUNT:
            ask(fight, driver, Question.FOLLOW, option(Follow.FOLLOW) | option(Follow.GO_ROUND))
        else:
            driving.take_turn(fight, driver)
