"""How each fighter is doing at some moment of a fight, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from ...sim.core.state import Fight, Status
from ...sim.interface.narration import said
from ...sim.language.translation import tr
from ..scenario import Scenario


class FighterStatus(NamedTuple):
    side: str
    fighter: str
    hp: str
    condition: str


def statuses(scenario: Scenario, fight: Fight) -> Iterator[FighterStatus]:
    return (status_of(scenario, fight, index) for index in range(len(scenario.fighters)))


def status_of(scenario: Scenario, fight: Fight, index: int) -> FighterStatus:
    entrant, fighter, sheet = scenario.fighters[index], fight.fighters[index], fight.sheets[index]
    words = [] if fighter.status == Status.STANDING else [said(Status(fighter.status))]
    contest, flees = scenario.mode.contest, bool(scenario.sides[entrant.side].flees)
    if contest and words:
        words = [tr(contest.fate(fighter.status, flees) or "") or words[0]]
    if fighter.status == Status.STANDING and sheet.arrives > max(1, fight.round_number):
        words.append(tr("arrives in round {number}", number=sheet.arrives))
    words += [tr("dying")] * fighter.dying + [tr("running")] * (fighter.routed and fighter.active)
    if fighter.status != Status.DEAD:
        words += scenario.mode.condition(fight, fighter, entrant.shown)
    side = scenario.shown(scenario.sides[entrant.side].name)
    return FighterStatus(side, entrant.label, f"{fighter.hp}/{sheet.max_hp}", ", ".join(dict.fromkeys(words)))
