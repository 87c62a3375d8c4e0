"""The smallest changes that would spare the players a wipe-out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...agents.registry import agents_of
from ...sim.core.state import Mind, Status
from ...sim.language.translation import tr
from . import restaging
from .course import Course
from .odds import Odds, odds_of

SAFE = 0.1  # the chance of a wipe-out that a remedy aims for
_MOST_HELPERS = 3
_LEVELS = (75, 50, 25, 0)

Corrections = tuple[Mapping[str, Any], ...]
Ladder = Iterator[tuple[str, Corrections]]  # each rung is a larger change, with its words


@dataclass(frozen=True)
class Remedy:
    text: str
    odds: Odds  # once it is applied
    corrections: Corrections = field(repr=False)


def remedies_for(course: Course, seed: int, fights: int) -> list[Remedy]:
    """Of each kind, the least that is safe, or else the one that helps most if it takes a third off the risk.

    They are chosen on one seed's dice, and their odds come from another's.
    """
    risk, found = odds_of(course.stage, course.state, seed, fights).wiped_out.mean, []
    for ladder in (_worse_play, _flight, _late_foes, _help):
        best: tuple[float, str, Corrections, Course] | None = None
        for text, corrections in ladder(course):
            changed = _corrected(course, corrections)
            left = odds_of(changed.stage, changed.state, seed, fights // 2).wiped_out.mean
            if left < (best[0] - 0.03 if best else risk * 2 / 3):
                best = left, text, corrections, changed
            if left <= SAFE:
                break
        if best:
            found.append(Remedy(best[1], odds_of(best[3].stage, best[3].state, seed + 1, fights), best[2]))
    return found


def _corrected(course: Course, corrections: Corrections) -> Course:
    for correction in corrections:
        changed = course.corrected(correction)
        assert isinstance(changed, Course)
        course = changed
    return course


def _foes(course: Course) -> list[int]:
    scenario, fight = course.stage.scenario, course.fight()
    foes = (index for side in scenario.enemy_sides(scenario.players) for index in scenario.members(side))
    return [index for index in foes if fight.fighters[index].status == Status.STANDING]


def _names(course: Course, indexes: Sequence[int]) -> str:
    return ", ".join(course.stage.scenario.fighters[index].label for index in indexes)


def _set(course: Course, index: int, **values: Any) -> Mapping[str, Any]:
    return {"kind": "set", "fighter": course.stage.scenario.fighters[index].id, "values": values}


def _worse_play(course: Course) -> Ladder:
    scenario, agents = course.stage.scenario, agents_of(course.stage.scenario)
    sides = dict.fromkeys(scenario.sides[scenario.fighters[index].side].name for index in _foes(course))
    if any(agents[index].name not in ("basic", "level:0") for index in _foes(course)):
        for level in _LEVELS:
            changes = tuple({"kind": "agent", "side": side, "agent": f"level:{level}"} for side in sides)
            yield tr("The foes fight worse, at level {level}", level=level), changes


def _flight(course: Course) -> Ladder:
    """The most badly hurt run first."""
    foes, fight = _foes(course), course.fight()
    able = (i for i in foes if fight.fighters[i].active and not fight.fighters[i].routed)
    runners = [index for index in able if fight.sheets[index].mind != Mind.MINDLESS]
    runners.sort(key=lambda index: fight.fighters[index].hp / fight.sheets[index].max_hp)
    for count in sorted({min(count, len(runners)) for count in (1, 2, 3, 4, 6, 8, 12, 16, 32, len(runners))} - {0}):
        changes = tuple(_set(course, index, routed=True) for index in runners[:count])
        yield tr("These foes lose heart and run: {names}", names=_names(course, runners[:count])), changes


def _late_foes(course: Course) -> Ladder:
    foes, fight = _foes(course), course.fight()
    coming = {index: fight.sheets[index].arrives for index in foes if fight.sheets[index].arrives > fight.round_number}
    for rounds in (2, 4, 8) if coming else ():
        changes = tuple(_set(course, index, arrives=number + rounds) for index, number in coming.items())
        yield tr("These foes come {count} rounds late: {names}", count=rounds, names=_names(course, [*coming])), changes


def _help(course: Course) -> Ladder:
    scenario = course.stage.scenario
    model, side = scenario.fighters[scenario.members(scenario.players)[0]], scenario.sides[scenario.players].name
    for count in range(1, _MOST_HELPERS + 1):
        table = {"like": model.name, "name": tr("Ally"), "count": count}
        tables = restaging.resolved(course.stage, course.state, scenario.players, table)
        text = tr("Help arrives next round: {count} like {name}", count=count, name=model.label)
        yield text, ({"kind": "add", "side": side, "fighters": tables},)
