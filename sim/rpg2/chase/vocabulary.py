"""A chase for tactics files and for observers, and its questions as a person reads them. Nothing is secret."""

from typing import Any

from ...core.dice import average
from ...core.rule import implements, rule
from ...interface.observation import observe_system, scaled
from ...interface.vocabulary import (
    FIRST_SYSTEM_MEASURE,
    Measure,
    Order,
    Preference,
    TacticsVocabulary,
    ammunition,
    danger,
    own_measure,
    shooting_range,
)
from ...mechanics.field import is_foe
from ...mechanics.pursuit import flees, gap_of
from .driving import drives, in_measures
from .spec import RiderSpec
from .state import LOST_AT, Action, Chase, Course, Follow, Gun, Question, Rider

GAP, FLEEING, STEERING, LEAD = range(FIRST_SYSTEM_MEASURE, FIRST_SYSTEM_MEASURE + 4)


@rule
def steering_value(fight: Chase, rider: Rider) -> int:
    sheet = fight.sheets[fight.sheets[rider.index].driver]
    return sheet.steering + sheet.handling


@implements(danger)
def _danger(fight: Chase, rider: Rider) -> float:
    return 1.0 * max(0, fight.sheets[rider.index].shoving + fight.sheets[rider.index].handling)


@implements(shooting_range)
def _range(fight: Chase, rider: Rider) -> float:
    return fight.sheets[rider.index].guns[0].range


@implements(ammunition)
def _ammunition(fight: Chase, rider: Rider) -> int:
    return rider.loaded[0]


@implements(own_measure)
def _measure(fight: Chase, rider: Rider, code: int) -> float:
    if code == GAP:
        return 1.0 * in_measures(fight, max(0.0, gap_of(fight, rider)))
    if code == FLEEING:
        return 1.0 * flees(fight, rider)
    best = -100
    for index in range(fight.setup.fighter_count):
        if is_foe(rider, fight.fighters[index]) and drives(fight, fight.fighters[index]):
            best = max(best, steering_value(fight, fight.fighters[index]))
    return 1.0 * (steering_value(fight, rider) - best * int(code == LEAD))


@implements(observe_system)
def _observe(fight: Chase, viewer: Rider) -> None:
    for place in range(fight.setup.fighter_count):
        rider, row = fight.fighters[fight.row_fighters[place]], fight.rows[place]
        sheet = fight.sheets[rider.index]
        row.flees = flees(fight, rider)
        row.drives = sheet.drives
        row.my_vehicle = sheet.driver == fight.sheets[viewer.index].driver
        row.gap = scaled(gap_of(fight, rider), LOST_AT * fight.rules.measure_metres) if rider.active else 0.0
        row.initiative = scaled(rider.initiative, 20.0)
        row.action[rider.action] = 1.0
        if sheet.drives:
            row.steering = scaled(steering_value(fight, rider), 20.0)
            row.shoving = scaled(sheet.shoving + sheet.handling, 20.0)
            row.armour = scaled(average(sheet.armour), 10.0)
            row.stunts_left = scaled(fight.rules.stunts - rider.stunts, 3.0)
        for gun in range(sheet.gun_count):
            row.loaded[gun] = scaled(rider.loaded[gun], 10.0)
            row.damage[gun] = scaled(average(sheet.guns[gun].damage), 20.0)


def _label(option: Any, spec: RiderSpec) -> str | None:
    return spec.guns[option].name if isinstance(option, Gun) and option < len(spec.guns) else None


VOCABULARY = TacticsVocabulary(
    orders={
        "tight turn": Order("take a tight turn", Preference(Question.COURSE, Course.TIGHT_TURN)),
        "stunt": Order("try a stunt", Preference(Question.COURSE, Course.STUNT)),
        "go round": Order(
            "go the long way round rather than follow a stunt", Preference(Question.FOLLOW, Follow.GO_ROUND)
        ),
        "contact": Order("try to force a vehicle off the road", Preference(Question.ACTION, Action.CONTACT)),
        "ram": Order("ram a vehicle", Preference(Question.ACTION, Action.RAM)),
        "shoot": Order("shoot, even when close enough for contact", Preference(Question.ACTION, Action.SHOOT)),
    },
    measures={
        "gap": Measure(GAP, "{who} is {amount} measures from the other side", steps=(1, 3, 6, 8)),
        "fleeing": Measure(FLEEING, "{who} is being chased", "{who} is pursuing"),
        "driving": Measure(STEERING, "{who} drives under {amount}", steps=(10, 14, 18)),
        "driving lead": Measure(LEAD, "{who} outdrives the best enemy by {amount}", steps=(0, 2, 4)),
    },
    prompts={
        Question.COURSE: "Which way does {fighter} drive?",
        Question.FOLLOW: "Does {fighter} follow the stunt? A failure ends its chase.",
        Question.ACTION: "What does {fighter} declare?",
        Question.WEAPON: "With which weapon, {fighter}?",
        Question.TARGET: "Whose vehicle does {fighter} go for?",
    },
    label=_label,
    reactions=frozenset({Question.FOLLOW}),
    habit="drive straight on, follow any stunt, make contact when it can, and otherwise shoot or reload.",
)
