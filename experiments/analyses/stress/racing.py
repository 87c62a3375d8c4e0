"""How many fights each change deserves. Most need few to be known as small.

The race only decides that. Every figure that is shown comes from other dice, so neither stopping early nor picking the
largest bends an interval.
"""

from collections.abc import Sequence

from ....scenarios import Scenario
from ...running.trials import Meter, Trial, joined, trials
from ...statistics.intervals import Estimate, paired
from .sensitivity import Effect, may_be_named
from .variants import Variant

FINALISTS = 20
SMALL = 0.02  # of the win chance; the risk of a death counts half

_LOOKS = (100, 40, 16)  # times fewer fights than a finalist plays
_REPLAYED = 2  # times the fights that a change had played when it left the race

Change = tuple[Variant, Scenario]


def effect_of(variant: Variant, after: Trial, before: Trial) -> Effect:
    before = before.first(len(after))
    facts = (variant.kind, variant.text, variant.subject, variant.changes, variant.agents, len(after))
    changes = paired(after.win, before.win), paired(after.death, before.death)
    return Effect(*facts, after.estimate("win"), *changes, variant.step)


def assured(change: Estimate) -> float:
    """The least that a change amounts to."""
    return max(0.0, change.low, -change.high)


def size_of(effect: Effect) -> tuple[float, float]:
    return max(assured(effect.win_change), assured(effect.death_change) / 2), abs(effect.win_change.mean)


def _at_most(effect: Effect) -> float:
    win, death = effect.win_change, effect.death_change
    return max(-win.low, win.high, -death.low / 2, death.high / 2)


def race(base: Scenario, changes: Sequence[Change], seed: int, most: int, jobs: int | None, meter: Meter) -> list[int]:
    """The number of fights for each change: `most` for the largest, and for any that a finding could rest on."""
    running, done = list(range(len(changes))), 0
    played: dict[int, list[Trial]] = {index: [] for index in (-1, *running)}
    effects: dict[int, Effect] = {}
    for look in sorted({max(1, most // fewer) for fewer in _LOOKS}):
        scenarios = [base, *(changes[index][1] for index in running)]
        for index, trial in zip((-1, *running), trials(scenarios, seed, range(done, look), jobs, meter), strict=True):
            played[index].append(trial)
        before, done = joined(played[-1]), look
        effects |= {index: effect_of(changes[index][0], joined(played[index]), before) for index in running}
        running.sort(key=lambda index: size_of(effects[index]), reverse=True)
        bar = max([SMALL, *(size_of(effects[index])[0] for index in running[FINALISTS - 1 : FINALISTS])])
        running = [i for i in running if _at_most(effects[i]) >= bar or may_be_named(changes[i][0], effects[i])]
    moved = [index for index in running if effects[index].win_change.mean or effects[index].death_change.mean]
    finalists = {*moved[:FINALISTS], *(index for index in running if may_be_named(changes[index][0], effects[index]))}
    return [most if index in finalists else min(most, _REPLAYED * effect.fights) for index, effect in effects.items()]
