"""A round of a chase: turns and stunts, the tests of the pursuit, then an action each as in a fight (7.2, 7.3)."""

from ...core.decisions import ask, ask_target, has, option, preferred
from ...core.dice import roll
from ...core.events import emit
from ...core.machine import advance, apply, beginner_choice, start
from ...core.rounds import close_round, line_up, open_round, resume_order, score_of, shift_score, sort_order
from ...core.rule import implements, inlined, lowest_bit, rule
from ...core.state import NOBODY
from ...mechanics.field import SLACK, is_foe
from ...mechanics.pursuit import flees, hindmost_quarry, join_and_give_up, take_marks
from ...mechanics.targeting import usual_target
from .driving import (
    carry_passengers,
    close_ranks,
    drives,
    in_measures,
    lose_ground,
    pursue,
    sort_out,
    take_turn,
    try_stunt,
)
from .fighting import guns_for, initiative_modifier, make_contact, offer_vehicles, reload, shoot, vehicle_within
from .state import Action, Chase, Course, Event, Follow, Phase, Purpose, Question, Rider


@inlined
def starting_gap(fight: Chase) -> float:
    return 1.0 * in_measures(fight, fight.setup.distance) * fight.rules.measure_metres


@implements(start)
def _start(fight: Chase) -> None:
    take_marks(fight, starting_gap(fight))
    sheets = [fight.sheets[index] for index in range(fight.setup.fighter_count)]
    for index, sheet in enumerate(sheets):
        rider = fight.fighters[index]
        vehicles = (i for i, s in enumerate(sheets) if s.drives and s.side == sheet.side and sheet.seat in (0, s.seat))
        sheet.driver = index if sheet.drives else next(vehicles)
        for slot in range(sheet.gun_count):
            gun = sheet.guns[slot]
            rider.loaded[slot] = min(gun.ammo, gun.magazine) * gun.starts_loaded
            rider.spare[slot] = gun.ammo - rider.loaded[slot]


@implements(advance)
def _advance(fight: Chase) -> None:
    phase = fight.phase
    if phase == Phase.OPEN:
        _open(fight)
    elif phase == Phase.FOLLOW:
        _next_follower(fight)
    elif phase == Phase.PURSUIT:
        pursue(fight)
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
    close_ranks(fight)
    sort_out(fight)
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
        return
    if fight.phase == Phase.DECLARE:
        sort_order(fight)
        resume_order(fight)
    _enter(fight, fight.phase + 1)


@rule
def _take_part(fight: Chase, rider: Rider) -> None:
    """The slowest declares first and the fastest acts first (3.5)."""
    if fight.phase == Phase.COURSE:
        if drives(fight, rider) and flees(fight, rider):
            stunt = option(Course.STUNT, rider.stunts < fight.rules.stunts)
            ask(fight, rider, Question.COURSE, option(Course.STRAIGHT_ON) | option(Course.TIGHT_TURN) | stunt)
    elif fight.phase == Phase.DECLARE:
        close = drives(fight, rider) and vehicle_within(fight, rider, 1.0 * fight.rules.measure_metres)
        actions = option(Action.NOTHING) | option(Action.CONTACT, close) | option(Action.RAM, close)
        actions |= option(Action.SHOOT, guns_for(fight, rider, Action.SHOOT) != 0)
        ask(fight, rider, Question.ACTION, actions | option(Action.RELOAD, guns_for(fight, rider, Action.RELOAD) != 0))
    elif rider.action == Action.RELOAD:
        reload(fight, rider)
    elif rider.action != Action.NOTHING:
        offer_vehicles(fight, rider)
        ask_target(fight, rider, Question.TARGET)


@implements(apply)
def _apply(fight: Chase, rider: Rider, question: int, choice: int) -> None:
    if question == Question.COURSE:
        _lead(fight, rider, choice)
    elif question == Question.FOLLOW:
        if choice == Follow.FOLLOW:
            try_stunt(fight, rider)
        else:
            lose_ground(fight, rider, fight.rules.stunt_measures)
    elif question == Question.ACTION:
        rider.action = choice
        if choice >= Action.SHOOT:
            ask(fight, rider, Question.WEAPON, guns_for(fight, rider, choice))
        elif choice != Action.NOTHING:
            _declare(fight, rider)
    elif question == Question.WEAPON:
        rider.gun = choice
        _declare(fight, rider)
    else:
        rider.target = choice
        if rider.action == Action.SHOOT:
            shoot(fight, rider, fight.fighters[choice])
        else:
            make_contact(fight, rider, fight.fighters[choice])
        if fight.unsettled:
            sort_out(fight)


@rule
def _declare(fight: Chase, rider: Rider) -> None:
    shift_score(rider, initiative_modifier(fight, rider))
    emit(fight, Event.DECLARES, rider.index, NOBODY, rider.action, score_of(rider), 0, rider.gun)


@rule
def _lead(fight: Chase, driver: Rider, course: int) -> None:
    """The pursuers are on the last quarry's tail, so only what that one brings off must be matched."""
    if course == Course.STRAIGHT_ON:
        return
    tailed = driver.x <= hindmost_quarry(fight) + SLACK
    driver.stunts += int(course == Course.STUNT)
    made = try_stunt(fight, driver) if course == Course.STUNT else take_turn(fight, driver)
    carry_passengers(fight)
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
    if drives(fight, driver) and is_foe(fight.fighters[fight.leader], driver):
        if fight.course == Course.STUNT:
            ask(fight, driver, Question.FOLLOW, option(Follow.FOLLOW) | option(Follow.GO_ROUND))
        else:
            take_turn(fight, driver)


@implements(beginner_choice)
def _choose(fight: Chase, fighter: Rider, question: int) -> int:
    """It drives straight on, follows any stunt, makes contact when it can, and otherwise shoots."""
    if fight.asks_target:
        return usual_target(fight)
    if question != Question.ACTION:
        return lowest_bit(fight.options)
    if has(fight.options, Action.CONTACT):
        return Action.CONTACT
    return Action.SHOOT if has(fight.options, Action.SHOOT) else preferred(fight, Action.RELOAD)
