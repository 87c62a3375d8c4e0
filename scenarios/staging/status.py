"""How each fighter is doing at some moment of a fight."""

from dataclasses import dataclass, field

from ...sim.core.state import NOBODY, Fight, Status
from ...sim.interface.narration import said
from ...sim.language.translation import tr
from ..scenario import Scenario


@dataclass(frozen=True)
class FighterView:
    """What anyone at the table can see of a fighter."""

    id: str
    side: str
    status: str
    active: bool  # standing, and on the field
    dying: bool
    routed: bool
    hp: int
    max_hp: int
    at: tuple[float, float]  # in metres
    target: str | None  # the id of the fighter that it last went for
    name: str = field(compare=False)
    condition: str = field(compare=False)


def fighter_views(scenario: Scenario, fight: Fight) -> dict[str, FighterView]:
    """By id."""
    views = {}
    for index, entrant in enumerate(scenario.fighters):
        fighter = fight.fighters[index]
        views[entrant.id] = FighterView(
            id=entrant.id,
            side=scenario.sides[entrant.side].name,
            status=Status(fighter.status).name.lower(),
            active=fighter.active,
            dying=fighter.dying,
            routed=fighter.routed,
            hp=fighter.hp,
            max_hp=fight.sheets[index].max_hp,
            at=(fighter.x, fighter.y),
            target=None if fighter.target == NOBODY else scenario.fighters[fighter.target].id,
            name=entrant.label,
            condition=condition_of(scenario, fight, index),
        )
    return views


def condition_of(scenario: Scenario, fight: Fight, index: int) -> str:
    entrant, fighter, sheet = scenario.fighters[index], fight.fighters[index], fight.sheets[index]
    words = [] if fighter.status == Status.STANDING else [said(Status(fighter.status))]
    contest, flees = scenario.mode.contest, bool(scenario.sides[entrant.side].flees)
    if contest and words:
        words = [tr(contest.fate(fighter.status, flees) or "") or words[0]]
    if fighter.status == Status.STANDING and sheet.arrives > max(1, fight.round_number):
        words.append(tr("arrives in round {number}", number=sheet.arrives))
    words += [tr("captive")] * (fighter.captive and fighter.status == Status.STANDING)
    words += [tr("dying")] * fighter.dying + [tr("running")] * (fighter.routed and fighter.active)
    if fighter.status != Status.DEAD:
        words += scenario.mode.condition(fight, fighter, entrant.shown)
    return ", ".join(dict.fromkeys(words))
