"""From the `army` tables of a battle to the fighters that play it."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from ...sim.core.state import MAX_FIGHTERS
from ...sim.interface.armies import ArmySpec, SampledArmy
from ...sim.interface.system import Mode
from ...sim.language.names import fold
from ...sim.language.translation import figure, tr
from ..errors import Mistakes
from ..scenario import Scenario
from .fighters import expand_tables
from .merging import Draft
from .overrides import Change
from .rosters import FighterDraft, Library
from .schema import ScenarioSpec, SideSpec

Sides = Sequence[Draft[SideSpec]]
Changes = Sequence[tuple[int, Change]]
Tables = Sequence[list[FighterDraft]]


def is_for_army(change: Change) -> bool:
    return SideSpec.keys().find(change.keys[0]) == "army"


def armies_of(mode: Mode, drafts: Sides, changes: Changes) -> list[Draft[Any]]:
    """Each side's army with its changes, or none when the mode plays no battle."""
    mistakes, armies = Mistakes(), []
    for index, side in enumerate(drafts):
        own = [change for owner, change in changes if owner == index and is_for_army(change)]
        if mode.army is None:
            if "army" in side.data:
                mistakes.add(side.says(("army",), tr('only a battle has armies. Write mode = "mass", or remove it.')))
        elif "army" not in side.data and not own:
            mistakes.add(side.says((), tr("in a battle every side has an army. Add one, as in army = { size = 300 }.")))
        else:
            with mistakes.gathered():
                armies.append(_army(mode, mode.army, side, own))
    mistakes.raise_any()
    return armies


def _army(mode: Mode, spec: type[ArmySpec], side: Draft[SideSpec], changes: Sequence[Change]) -> Draft[Any]:
    army = Draft(spec, side.data.get("army", {}), side.origin("army"), tr("{side}, army", side=side.place))
    for change in changes:
        army.put(change.keys[1:], change.value, change.origin)
    if mode.whole_armies:
        for key in ("like", "count", "max_hp"):
            if key in army.data:
                raise army.error(
                    (key,), tr("an army has no {key}. Remove it: size gives the number of its soldiers.", key=key)
                )
        army.data.setdefault("name", side.data["name"])
        if (morale := side.data.get("morale")) and isinstance(morale, int | float):  # the side refuses any other
            left = army.data.setdefault("flee_at", round(1 - morale, 9))
            if isinstance(left, int | float) and not math.isclose(left, 1 - morale, abs_tol=1e-6):
                raise army.error(("flee_at",), tr("the side's morale already says when it breaks. Keep one."))
    army.check()
    return army


def as_fighters(armies: Sequence[Draft[Any]], drafts: Sides, tables: Tables) -> Tables:
    """Each army is its side's only fighter."""
    for side, listed in zip(drafts, tables, strict=True):
        if listed:
            template = "in this battle {side} is its army alone. Remove its fighters, and see army.commander."
            raise listed[0].error((), tr(template, side=side.place))
    return [[army] for army in armies]


def foes_due(heroes: int, ours: int, theirs: int) -> int:
    """At one against three, three foes for each hero."""
    return max(1, heroes * theirs // ours)


def with_soldiers(
    library: Library, armies: Sequence[Draft[SampledArmy]], friendly: Sequence[bool], tables: Tables, changes: Changes
) -> Tables:
    """Make each enemy side up to the number that the odds dictate, with copies of its army's soldier."""
    specs = [army.check() for army in armies]
    full = [list(listed) for listed in tables]
    soldiers: dict[int, FighterDraft] = {}
    for side, (army, spec) in enumerate(zip(armies, specs, strict=True)):
        if spec.soldier is None:
            continue
        if friendly[side]:
            raise army.error(("soldier",), tr("only the heroes are played on the players' team. Remove it."))
        soldier = soldiers[side] = library.draft(spec.soldier, army.origin("soldier"), army.place)
        if "count" in soldier.data:
            raise soldier.error(("count",), tr("the sizes of the armies give this count. Remove it."))
        soldier.data["count"] = 0
        full[side].append(soldier)
    recounts = [(side, c) for side, c in changes if library.spec.keys().find(c.keys[-1]) in ("count", "like")]
    listed = [member.side for member in expand_tables(library, full, recounts)]
    heroes, total = sum(friendly[side] for side in listed), len(listed)
    ours = sum(spec.size for spec, friend in zip(specs, friendly, strict=True) if friend)
    for side, army in enumerate(armies):
        due = 0 if friendly[side] else foes_due(heroes, ours, specs[side].size)
        missing = max(0, due - listed.count(side))
        total += missing
        if total > MAX_FIGHTERS:
            text = tr(
                "these odds give the heroes {due} foes, and a fight holds {most} fighters.",
                due=figure(due),
                most=MAX_FIGHTERS,
            )
            raise army.error(("size",), text + " " + tr("Lower it, or play fewer heroes."))
        if side in soldiers:
            soldiers[side].data["count"] = missing
        elif missing:
            text = tr(
                "the odds give the heroes {due} foes, and this side lists {listed}.", due=due, listed=listed.count(side)
            )
            raise army.error((), text + " " + tr('Add a soldier to make up the number, as in soldier = "guard".'))
    return full


def players_team(sides: Sequence[SideSpec], players: int) -> list[bool]:
    teams = [fold(side.team or side.name) for side in sides]
    return [team == teams[players] for team in teams]


def army_mistakes(scenario: Scenario, drafts: Sides) -> Iterator[str]:
    if not scenario.mode.whole_armies:
        return
    for side, draft in zip(scenario.sides, drafts, strict=True):
        for key, value in side.goal or ():
            if value is not None and key not in ("survive", "rounds"):
                yield draft.says(("goal", key), tr("armies win by breaking the enemy, or with survive = N. Change it."))


def army_warnings(scenario: Scenario, top: Draft[ScenarioSpec], drafts: Sides) -> Iterator[str]:
    if scenario.mode.whole_armies:
        if scenario.spec.place and all(fighter.spec.at is None for fighter in scenario.fighters):
            yield top.says(("place",), tr("armies make no use of places. Give the ground as an advantage instead."))
    elif scenario.mode.army:
        friendly = players_team(scenario.sides, scenario.players)
        heroes = sum(friendly[fighter.side] for fighter in scenario.fighters)
        ours = sum(size for size, friend in zip(scenario.army_sizes, friendly, strict=True) if friend)
        for side, draft in enumerate(drafts):
            due, listed = foes_due(heroes, ours, scenario.army_sizes[side]), len(scenario.members(side))
            if not friendly[side] and listed > due:
                template = "the odds give the heroes {due} foes, but all {listed} listed will fight."
                yield draft.says(("army",), tr(template, due=due, listed=listed))
