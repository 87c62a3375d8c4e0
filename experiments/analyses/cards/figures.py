"""What the table needs to know of an NPC, beside its rules."""

from collections.abc import Iterator

from ....scenarios import Scenario
from ....scenarios.model.manoeuvres import beyond
from ....scenarios.model.naming import manoeuvre_name
from ....sim.core.state import Fight
from ....sim.interface.card import CardGuide
from ....sim.interface.gear import figures_text
from ....sim.interface.spec import Spec
from ....sim.language.translation import figure, tr

Figure = tuple[str, str]  # a label and its text


def figures_of(scenario: Scenario, fight: Fight, index: int, guide: CardGuide) -> Iterator[Figure]:
    """`fight` is the scenario as staged."""
    spec, sheet, hp = scenario.fighters[index].shown, fight.sheets[index], fight.fighters[index].hp
    yield tr("hit points"), figure(hp) if hp == sheet.max_hp else f"{figure(hp)} / {figure(sheet.max_hp)}"
    yield from _conduct(scenario, fight, index)
    for label, key in ((tr("stats"), "stats"), (tr("skills"), "skills")):
        if scores := _scores(getattr(spec, key, None), keep_zeros=key == "stats"):
            yield label, scores
    yield from ((tr(label, "label"), text) for label, text in scenario.mode.describe(fight, sheet, spec))
    yield from guide.figures(spec)


def _scores(group: Spec | dict[str, int] | None, keep_zeros: bool) -> str:
    given = group.model_dump() if isinstance(group, Spec) else group or {}
    scores = {name: score for name, score in given.items() if score or (keep_zeros and score == 0)}
    return figures_text(scores, type(group) if isinstance(group, Spec) else None)


def _conduct(scenario: Scenario, fight: Fight, index: int) -> Iterator[Figure]:
    """When it comes, when it leaves, and what it never does."""
    fighter, sheet = scenario.fighters[index], fight.sheets[index]
    mind, side = fighter.spec.mind, fight.setup.sides[fighter.side]
    if sheet.arrives > 1:
        yield tr("arrives", "card"), tr("at the start of round {number}", number=sheet.arrives)
    if not (scenario.mode.contest or scenario.mode.whole_armies):
        causes = [tr("at {points} hit points or fewer", points=sheet.flees_at)] * sheet.may_flee
        if side.breaks_at:
            causes.append(tr("once its side has lost {count} of {all}", count=side.breaks_at, all=side.headcount))
        runs = causes and mind != "mindless"
        yield tr("runs", "card"), tr(", or ").join(causes) if runs else tr("never of its own accord")
    if mind == "beast":
        yield tr("mind", "card"), tr("a beast, with no fighting technique")
    elif mind == "mindless":
        yield tr("mind", "card"), tr("mindless, with no tactics and no fear")
    if forbidden := [name for name in fighter.forbid if name not in beyond(mind, scenario.mode)]:
        yield tr("forbidden", "card"), ", ".join(manoeuvre_name(name).replace("_", " ") for name in forbidden)
