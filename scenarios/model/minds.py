"""Warnings about keys that a fighter's mind overrules, or that sit ill with it."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...sim.language.translation import tr
from .. import shipped
from ..scenario import Scenario
from .merging import Draft
from .rosters import FighterDraft
from .schema import SideSpec

_NATURAL_WEAPONS = ("fangs", "claws")


def mind_warnings(
    scenario: Scenario, sides: Sequence[Draft[SideSpec]], fighters: Sequence[FighterDraft]
) -> Iterator[str]:
    for fighter, draft in zip(scenario.fighters, fighters, strict=True):
        spec = fighter.spec
        if spec.mind == "beast":
            for weapon, shown in zip(getattr(spec, "weapons", ()), getattr(fighter.shown, "weapons", ()), strict=True):
                if _is_made(weapon):
                    template = (
                        'a beast fights with natural weapons, and "{weapon}" is not one. It is played as listed. '
                        'Remove it, or write mind = "person".'
                    )
                    yield draft.says(("weapons",), tr(template, weapon=shown.name))
        if spec.mind == "mindless" and spec.flee_at is not None:
            folder = draft.origin("flee_at").source.folder
            if folder != shipped.bestiary(scenario.system).parent:
                yield draft.says(("flee_at",), tr("the mindless never run. Remove it, or change the mind."))
    for index, (side, draft) in enumerate(zip(scenario.sides, sides, strict=True)):
        minds = {scenario.fighters[member].spec.mind for member in scenario.members(index)}
        if side.morale and minds == {"mindless"}:
            yield draft.says(("morale",), tr("the mindless never run. Remove it, or change the mind."))


def _is_made(weapon: Any) -> bool:
    """One of the system's tables. A weapon under a name of the user's own may be anything."""
    natural = getattr(weapon, "natural", False) or getattr(weapon, "kind", None) == "natural"
    return not natural and weapon.catalogue.find(weapon.name) not in (None, *_NATURAL_WEAPONS)
