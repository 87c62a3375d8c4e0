"""What each ability is worth: the same fight without it."""

from collections.abc import Iterator
from typing import Any

from ....scenarios import Scenario
from ....scenarios.model.overrides import path_of
from ....sim.language.translation import tr
from ..parameters import groups


def without_each_ability(scenario: Scenario) -> Iterator[tuple[str, dict[str, Any]]]:
    """The words for each variant, and its changes."""
    holders: list[tuple[str, tuple[str, ...], Any, Any]] = [("", (), scenario.spec, scenario.spec)]
    holders += [(scenario.shown(one.name, "place"), ("place", one.name), one, one) for one in scenario.spec.place]
    holders += [(scenario.shown(side.name), ("sides", side.name), side, side) for side in scenario.sides]
    holders += [(one.name, one.keys, one.spec, scenario.fighters[one.members[0]].shown) for one in groups(scenario)]
    for owner, keys, spec, shown in holders:
        tables = [ability.model_dump(by_alias=True, exclude_none=True) for ability in spec.abilities or ()]
        for index, ability in enumerate(shown.abilities or ()):
            changes = {path_of(*keys, "abilities"): tables[:index] + tables[index + 1 :]}
            if owner:
                yield tr("{owner} without {ability}", owner=owner, ability=ability.name), changes
            else:
                yield tr("without {name}", name=ability.name), changes
