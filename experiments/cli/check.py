"""`rixe check`."""

from collections.abc import Iterator
from itertools import groupby

import click

from ...agents.registry import agents_of
from ...scenarios import Scenario
from ...scenarios.errors import located
from ...scenarios.model.naming import manoeuvre_name
from ...scenarios.model.sheets import left_out, set_aside
from ...scenarios.staging.stage import stage
from ...sim.core.state import Fight
from ...sim.interface.gear import GearSpec, figures_text
from ...sim.interface.spec import Spec, written
from ...sim.language.translation import tr
from . import options
from .run import title_line
from .screen import heading, print_json, say

_SHOWN_APART = {"format", "system", "title", "description", "rules", "place", "side", "field_radius", "now"}
_TOLD_APART = {"name", "id", "like", "description", "count", "agent", "at", "forbid", "hp", "max_hp"}
_TOLD_APART |= {"set_aside", "left_out"}


@click.command()
@click.argument("source", metavar="SCENARIO")
@options.variant
@options.as_json
def check(source: str, variant: options.Variant, as_json: bool) -> None:
    """How was my file understood?"""
    scenario = variant.load(source)
    fight, names = stage(scenario), [agent.name for agent in agents_of(scenario)]
    if as_json:
        agents = {fighter.id: name for fighter, name in zip(scenario.fighters, names, strict=True)}
        print_json({"scenario": scenario.document(), "agents": agents, "warnings": scenario.warnings})
        return
    title_line(scenario)
    say(tr("A * marks a value that was assumed."), "")
    spec, on_field = scenario.spec, _has_field(scenario)
    unused = {"distance"} if all(fighter.spec.at is not None for fighter in scenario.fighters) else set()
    say(_values(spec, _SHOWN_APART | unused))
    if on_field:
        radius = f"{fight.setup.radius:.0f}{'*' * (spec.field_radius is None)}"
        say(tr("The field is a circle of {metres} m in radius.", metres=radius))
    say(
        *(
            tr(
                "place {name}: {values}",
                name=_both(scenario.shown(place.name, "place"), place.name),
                values=_values(place, {"name"}),
            )
            for place in spec.place
        )
    )
    if spec.now:
        say(located(spec.keys().shown("now"), _values(spec.now, set())))
    given = {key: value for key, value in scenario.rules.items() if value != scenario.mode.rulings[key].default}
    say(*(f"rules.{key} = {written(value)}" for key, value in given.items()))
    say(tr("Other rulings keep their defaults*: see `rixe rules {system}`.", system=scenario.system))
    for index, side in enumerate(scenario.sides):
        players = f" ({tr('the players')}{'' if side.players else '*'})" if index == scenario.players else ""
        heading(f"\n{_both(scenario.shown(side.name), side.name)}{players}")
        facts = [
            _values(side, {"name", "players", "agent", "roster", "fighter", *["army"] * scenario.mode.whole_armies})
        ]
        facts += [tr("wins as the last standing") + "*"] * (side.goal is None and not scenario.mode.contest)
        say(f"  {', '.join(filter(None, facts))}".rstrip())
        for _, alike in groupby(scenario.members(index), lambda member: _likeness(scenario, member)):
            say(*_fighters(scenario, fight, list(alike), names))


def _both(shown: str, written: str) -> str:
    return shown if shown == written else f"{shown} [{written}]"


def _has_field(scenario: Scenario) -> bool:
    return not (scenario.mode.contest or scenario.mode.whole_armies)


def _likeness(scenario: Scenario, index: int) -> object:
    fighter = scenario.fighters[index]
    return fighter.spec, fighter.forbid, fighter.agent


def _values(spec: Spec, left_out: set[str]) -> str:
    """Each key with its value. Switches that are off, and keys with nothing in them, are shown only when given."""
    parts = []
    for key, value in spec.model_dump(exclude=left_out, exclude_none=True).items():
        given = key in spec.model_fields_set
        if isinstance(inner := getattr(spec, key), Spec) and given:
            parts.append(f"{spec.keys().shown(key)} ({_values(inner, set())})")
        elif value is False or value == [] or value == {}:
            parts += [f"{spec.keys().shown(key)} {str(value).lower()}"] * given
        else:
            parts.append(figures_text({key: value}, type(spec)) + "*" * (not given))
    return ", ".join(parts)


def _fighters(scenario: Scenario, fight: Fight, indexes: list[int], agents: list[str]) -> Iterator[str]:
    first, sheet = scenario.fighters[indexes[0]], fight.sheets[indexes[0]]
    for index in indexes:
        fighter, at = scenario.fighters[index], fight.sheets[index]
        position = f"[{round(at.x, 1) + 0:g}, {round(at.y, 1) + 0:g}]{'*' * (fighter.spec.at is None)}"
        where = tr(", at {position}", position=position) if _has_field(scenario) else ""
        yield (
            "\n" * (index == indexes[0])
            + f"  {fighter.label.removesuffix(f' ({fighter.id})')} (id {fighter.id}{where})"
        )
    spec, shown = first.shown, first.spec.keys().shown
    fighter, assumed = fight.fighters[indexes[0]], spec.hp is None and (spec.state is None or spec.state.hp is None)
    points = f"{shown('hp')} {fighter.hp}{'*' * assumed}, {shown('max_hp')} {sheet.max_hp}{'*' * (spec.max_hp is None)}"
    yield f"    agent {agents[indexes[0]]}{'*' * (first.agent is None)}, {points}"
    groups = {key: value for key, value in spec if isinstance(value, Spec) and not isinstance(value, GearSpec)}
    gear = {
        key for key, value in spec if isinstance(value[0] if isinstance(value, list) and value else value, GearSpec)
    }
    yield f"    {_values(spec, _TOLD_APART | gear | set(groups))}"
    for key, group in groups.items():
        yield "    " + located(shown(key), _values(group, set()))
    if spec.state and spec.state.acted is None and fighter.acted:
        yield f"    {tr('has acted this round, going by its initiative')}*"
    if first.forbid:
        yield "    " + located(shown("forbid"), ", ".join(map(manoeuvre_name, first.forbid)))
    for label, text in scenario.mode.describe(fight, sheet, first.shown):
        yield "    " + located(tr(label, "label"), text)
    if idle := set_aside(spec):
        yield "    " + tr("set aside, with no part in a fight: {things}", things=", ".join(idle))
    if unplayed := left_out(spec):
        yield "    " + tr("left out, since rixe does not play it: {things}", things=", ".join(unplayed))
