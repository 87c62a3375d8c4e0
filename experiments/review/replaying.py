"""A record played again with its own choices and dice. Where today's rules disagree, it is taken round by round."""

import copy
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ...scenarios import InputError, Scenario
from ...sim.core.state import NO_ANSWER
from ..storage.atomic_write import PathLike
from ..table.course import FORCED, Course, Step
from ..table.records import Fact, Record, not_a_record, scenario_of, standings
from ..table.rolls import Die, dice_in
from ..table.turns import legal_actions

_DAMAGED = (KeyError, TypeError, AttributeError)


class Replayed(NamedTuple):
    record: Record
    courses: list[Course]  # the whole fight, or else as much of each round as still fits
    exact: bool

    @property
    def scenario(self) -> Scenario:
        return self.courses[0].steps[0].stage.scenario

    @property
    def steps(self) -> list[Step]:
        return [step for course in self.courses for step in course.steps]


def replayed(record: Record, path: PathLike) -> Replayed:
    first = scenario_of(record, path)
    if record.winner is not None:
        first.side_index(record.winner)
    course, fits = _followed(record, first, record.steps)
    if fits and standings(course) == record.fighters and course.over == (record.ending is not None):
        return Replayed(record, [course], True)
    scenarios, courses = [first], []
    for saved in record.rounds:
        try:
            scenarios.append(scenario_of(record, path, _resumed(record, saved)))
        except InputError:  # today's rules allow no such state, so the round goes with the one before
            continue
        except _DAMAGED:
            raise not_a_record(path) from None
    for scenario in scenarios:
        number = scenario.spec.now.round if scenario.spec.now else 1
        courses.append(_followed(record, scenario, [fact for fact in record.steps if fact.round == number])[0])
    return Replayed(record, courses, False)


def _resumed(record: Record, saved: Mapping[str, Any]) -> dict[str, Any]:
    """The scenario that starts with one of the record's rounds."""
    document = copy.deepcopy(record.scenario) | {key: value for key, value in saved.items() if key != "fighters"}
    if "field_radius" in saved:
        document.pop("distance", None)
    additions = [fact.correction for fact in record.steps if fact.correction and fact.correction["kind"] == "add"]
    for side in document["side"]:
        for addition in (one for one in additions if one["side"] == side["name"]):
            side["fighter"] += [dict(table) for table in addition["fighters"] if table["id"] in saved["fighters"]]
        for table in side.get("fighter") or [side["army"]]:
            table.pop("hp", None)
            table |= saved["fighters"][table["id"]]
    return document


def _followed(record: Record, scenario: Scenario, facts: Sequence[Fact]) -> tuple[Course, bool]:
    """As far as the facts fit, and whether they all do."""
    course = Course.start(scenario, [scenario.side_index(name) for name in record.by_hand], record.seed, record.fight)
    for fact in facts:
        course, following = course if fact.at_once else _until_a_fact(course), None
        with suppress(InputError, *_DAMAGED):
            following = _with_fact(course, fact)
        if following is None:
            return course, False
        course = following
    return _until_a_fact(course), True


def _until_a_fact(course: Course) -> Course:
    everyone = range(len(course.stage.scenario.sides))
    while not course.over and course.fight().choices <= 1:
        if not isinstance(following := course.stepped(real=everyone), Course):
            break
        course = following
    return course


def _with_fact(course: Course, fact: Fact) -> Course | None:
    index_of = {fighter.id: index for index, fighter in enumerate(course.stage.scenario.fighters)}
    dice = tuple(Die(index_of[fighter], sides, face) for fighter, sides, face in fact.dice)
    fight, choice = course.fight(), NO_ANSWER
    if any(die.face > die.sides for die in dice):
        return None
    if fact.correction:
        following = course.corrected(fact.correction, dice)
    elif course.over or (fight.choices > 1) != (fact.fighter is not None):
        return None
    else:
        if fact.fighter is not None:
            if fight.decider != index_of[fact.fighter]:
                return None
            legal = {(one.question, one.name): one.code[1] for one in legal_actions(course.stage, fight)}
            choice = legal[fact.question or "", fact.answer or ""]
        # After dice that the log leaves out, faces can no longer be given, and only the seed brings them back.
        tries = (course.stepped(choice, fact.by or FORCED, dice[:count]) for count in range(len(dice), -1, -1))
        following = next((one for one in tries if isinstance(one, Course) and dice_in(one.steps[-1].log) == dice), None)
    return following if isinstance(following, Course) and dice_in(following.steps[-1].log) == dice else None
