"""The numbers of a scenario that a game master would adjust, each with its path."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ...scenarios import Scenario
from ...scenarios.model.overrides import path_of
from ...sim.interface.spec import Spec, inner_spec
from ...sim.language.translation import tr

_GROUPS = ("stats", "skills", "advantages", "commander")


@dataclass(frozen=True)
class Group:
    """The fighters of one table of the file, or an army."""

    name: str
    side: int
    keys: tuple[str, ...]
    members: tuple[int, ...]
    spec: Any

    def path(self, *keys: str) -> str:
        return path_of(*self.keys, *keys)


@dataclass(frozen=True)
class Parameter:
    name: str  # as in "Bandit COR"
    path: str
    value: int
    step_size: int


def groups(scenario: Scenario) -> Iterator[Group]:
    for (side, entry), run in groupby(enumerate(scenario.fighters), lambda item: (item[1].side, item[1].entry)):
        members = tuple(index for index, _ in run)
        first = scenario.fighters[members[0]]
        keys = ("sides", scenario.sides[side].name, "army" if scenario.mode.whole_armies else entry)
        yield Group(_name_of(scenario, members), side, keys, members, first.spec)


def _name_of(scenario: Scenario, members: tuple[int, ...]) -> str:
    """As in "Bandit", or "Bandit 3–4" when another table has that name too."""
    first, last = (scenario.fighters[members[end]] for end in (0, -1))
    if first is last:
        return first.label
    namesakes = sum(one.shown.name == first.shown.name for one in scenario.fighters)
    return first.shown.name if namesakes == len(members) else f"{first.label}–{last.label.rpartition(' ')[2]}"


def _numbers(table: Any, keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], int]]:
    """Skills at 0 are left out: nobody wonders about those."""
    for key, value in table.items() if isinstance(table, Mapping) else table if isinstance(table, Spec) else ():
        if type(value) is int and keys and (value != 0 or keys[-1] != "skills"):
            yield (*keys, key), value
        elif key in _GROUPS:
            yield from _numbers(value, (*keys, key))


def abilities(scenario: Scenario, group: Group) -> Iterator[Parameter]:
    """Its stats and skills. On a scale of percentages, a step is 5."""
    numbers = list(_numbers(group.spec, ()))
    stats = sorted(value for keys, value in numbers if keys[0] == "stats")
    step_size = 5 if stats and stats[len(stats) // 2] >= 20 else 1
    shown = _numbers(scenario.fighters[group.members[0]].shown, ())
    own = {keys[-1]: theirs[-1] for (keys, _), (theirs, _) in zip(numbers, shown, strict=True)}
    for keys, value in numbers:
        table = inner_spec(type(group.spec), keys[0])
        yield Parameter(
            f"{group.name} {table.keys().shown(keys[-1]) if table else own.get(keys[-1], keys[-1])}",
            group.path(*keys),
            value,
            step_size,
        )


def army_sizes(scenario: Scenario) -> Iterator[tuple[int, Parameter]]:
    for index, (side, size) in enumerate(zip(scenario.sides, scenario.army_sizes, strict=False)):
        name = tr("{side} size", side=scenario.shown(side.name))
        yield index, Parameter(name, path_of("sides", side.name, "army", "size"), size, max(1, size // 10))
