"""The verdict that follows every edit: a rough one at once, then sharper ones."""

from collections.abc import Iterator
from typing import NamedTuple

from ...scenarios import Scenario
from ..analyses.play_range import DEFAULT_FIGHTS as RANGE_FIGHTS
from ..analyses.play_range import Pairing, if_played
from ..running.results import simulate
from ..running.trials import is_slow
from ..statistics.summary import Summary
from .work import Work

SEED = 1  # always the same dice, so that figures move only with the edits
_FIGHTS, _SEARCHED_FIGHTS = (400, 4000, 20_000), (10, 40, 200)


class Verdict(NamedTuple):
    scenario: Scenario
    summary: Summary
    pairings: list[Pairing]  # empty until the last


def sharpening(scenario: Scenario, work: Work[Verdict]) -> Iterator[Verdict]:
    *rough, last = _SEARCHED_FIGHTS if is_slow(scenario) else _FIGHTS
    for fights in rough:
        yield Verdict(scenario, simulate(scenario, fights, SEED, rows=False, cancel=work.cancel).summary, [])
    summary = simulate(scenario, last, SEED, rows=False, cancel=work.cancel).summary
    yield Verdict(scenario, summary, if_played(scenario, min(last, RANGE_FIGHTS), SEED, cancel=work.cancel))
