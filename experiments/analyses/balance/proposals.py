"""Small changes to the opposition, for a `balance` that was not told what to vary."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ....scenarios import InputError, Scenario
from .. import parameters
from .racing import FIRST_FIGHTS, Candidate, Race

PROPOSALS = 3

_STEPS = (-4, -3, -2, -1, 1, 2, 3, 4)
_HP_SCALES = (0.5, 0.65, 0.8, 0.9, 1.1, 1.25, 1.5, 2)


def _adjustments(base: Scenario) -> Iterator[tuple[str, dict[int, float]]]:
    """Each path of the opposition, with values near its own and how large a change each is."""
    foes = base.enemy_sides(base.players)
    for side, parameter in parameters.army_sizes(base):
        steps = (step for step in range(-16, 31) if side in foes and step)
        yield parameter.path, {parameter.value + step * parameter.step_size // 2: abs(step) / 2 for step in steps}
    for group in (group for group in parameters.groups(base) if group.side in foes):
        if not base.mode.whole_armies:
            count, hp = len(group.members), group.spec.full_hp
            yield group.path("count"), {count + step: abs(step) for step in range(-min(count, 6), 7) if step}
            yield (
                group.path("max_hp"),
                {round(hp * scale): 5 * abs(math.log(scale)) for scale in _HP_SCALES if round(hp * scale) != hp},
            )
        for parameter in parameters.abilities(base, group):
            yield parameter.path, {parameter.value + step * parameter.step_size: abs(step) for step in _STEPS}


def _allowed(base: Scenario, values: Mapping[str, Any], change_size: float) -> list[Candidate]:
    try:
        scenario = base.changed(values)
    except InputError:
        return []
    return [Candidate(values, scenario, change_size)] if all(map(scenario.members, range(len(scenario.sides)))) else []


def proposals(race: Race, as_written: Candidate) -> tuple[list[Candidate], list[Candidate]]:
    """The smallest changes of one value that will do, or else of two; and all that were tried."""
    base = as_written.scenario
    race.play_up_to([as_written], race.most)
    if race.meets(as_written):
        return [as_written], [as_written]
    adjustments = _influential(race, as_written, {path: sizes for path, sizes in _adjustments(base) if sizes})
    heats = [
        [r for value, size in sizes.items() for r in _allowed(base, {path: value}, size)]
        for path, sizes in adjustments.items()
    ]
    winners = [race.winner(heat) for heat in heats if heat]
    for lead in [] if any(map(race.meets, winners)) else sorted(winners, key=race.rank)[:2]:
        for path, sizes in [(path, sizes) for path, sizes in adjustments.items() if path not in lead.values][:4]:
            heats.append(
                [
                    r
                    for v, size in sizes.items()
                    for r in _allowed(base, {**lead.values, path: v}, lead.change_size + size)
                ]
            )
            winners += [race.winner(heats[-1])] if heats[-1] else []
    meeting = sorted(filter(race.meets, winners), key=lambda candidate: candidate.change_size + race.loss(candidate))
    return (meeting or sorted([*winners, as_written], key=race.rank))[:PROPOSALS], [r for heat in heats for r in heat]


def _influential(
    race: Race, as_written: Candidate, adjustments: dict[str, dict[int, float]]
) -> dict[str, dict[int, float]]:
    """The paths whose lowest and highest values differ most in effect. Many, such as a bandit's charm, have none."""
    reach = {}
    for path, sizes in adjustments.items():
        ends = [
            next((r for v in order for r in _allowed(as_written.scenario, {path: v}, 0)), as_written)
            for order in (sorted(sizes), sorted(sizes, reverse=True))
        ]
        race.play_up_to(ends, FIRST_FIGHTS)
        one, other = (end.trial.first(FIRST_FIGHTS) for end in ends if end.trial)
        reach[path] = sum(
            abs(one.estimate(t.measure).mean - other.estimate(t.measure).mean) / t.tolerance for t in race.targets
        )
        reach[path] += 0.01 * float(np.mean(one.rounds != other.rounds))
    return {path: adjustments[path] for path in sorted(reach, key=lambda path: -reach[path])[:8] if reach[path] > 0}
