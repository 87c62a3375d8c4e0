"""What a chase or a debate asks of a scenario, and the keys that mean nothing off the field."""

from collections.abc import Iterator, Sequence

from ...sim.interface.contests import Entered
from ...sim.language.translation import tr
from ..scenario import Scenario
from .merging import Draft
from .rosters import FighterDraft
from .schema import ScenarioSpec, SideSpec

Top = Draft[ScenarioSpec]
Sides = Sequence[Draft[SideSpec]]


def contest_mistakes(scenario: Scenario, top: Top, sides: Sides, fighters: Sequence[FighterDraft]) -> Iterator[str]:
    contest, name = scenario.mode.contest, scenario.spec.mode
    if not (contest and contest.chase):
        for side, draft in zip(scenario.sides, sides, strict=True):
            if side.flees is not None:
                yield draft.says(("flees",), tr('this is for a chase. Remove it, or write mode = "chase" at the top.'))
    if contest is None:
        return
    for key in ("place", "field_radius", "field_centre"):
        if getattr(scenario.spec, key):
            yield top.says((key,), tr("a {mode} has no field. {cure}", mode=tr(name), cure=tr("Remove it.")))
    for fighter, draft in zip(scenario.fighters, fighters, strict=True):
        if fighter.spec.at is not None:
            cure = tr("Set distance at the top, or state = { along = METRES }.") if contest.chase else tr("Remove it.")
            yield draft.says(("at",), tr("a {mode} has no field. {cure}", mode=tr(name), cure=cure))
    if roles := list(_role_mistakes(scenario, top, sides, fighters) if contest.chase else ()):
        yield from roles
        return
    entered = [Entered(f.spec, f.side, bool(scenario.sides[f.side].flees)) for f in scenario.fighters]
    for index, key, message in contest.mistakes(entered, scenario.spec.distance, scenario.rules):
        yield top.says((key,), message) if index is None else fighters[index].says((key,), message)


def _role_mistakes(scenario: Scenario, top: Top, sides: Sides, fighters: Sequence[FighterDraft]) -> Iterator[str]:
    roles = {(team, bool(side.flees)) for team, side in zip(scenario.teams, scenario.sides, strict=True)}
    if not any(side.flees for side in scenario.sides):
        yield top.says(("side",), tr("nobody is being chased. Add flees = true to one side."))
    elif all(side.flees for side in scenario.sides):
        yield sides[-1].says(("flees",), tr("every side flees, so nobody pursues. Remove it from one."))
    elif len(roles) > 2:
        cure = tr("Give one team to all the sides that flee, and another to all the rest.")
        yield sides[-1].says(("team",), tr("a chase has two teams. {cure}", cure=cure))
    starts = any(f.spec.arrives == 1 and not scenario.sides[f.side].flees for f in scenario.fighters)
    for fighter, draft in zip(scenario.fighters, fighters, strict=True):
        if fighter.spec.arrives > 1 and (scenario.sides[fighter.side].flees or not starts):
            yield draft.says(("arrives",), tr("only a pursuer can join late, and only a chase under way. Remove it."))


def contest_warnings(scenario: Scenario, top: Top) -> Iterator[str]:
    contest, spec = scenario.mode.contest, scenario.spec
    if contest and not contest.chase and spec.distance not in (0, ScenarioSpec.model_fields["distance"].default):
        yield top.says(("distance",), tr("it does nothing in a {mode}.", mode=tr(spec.mode)))
