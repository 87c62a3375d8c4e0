"""`day`: fights in a row, with wounds carried over and rests between."""

import os
import threading
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from ....agents.runtime.setup import batch_limit
from ....agents.runtime.simulator import Simulator
from ....scenarios import InputError, Scenario, load
from ....sim.core import records
from ....sim.core.state import Status
from ....sim.language.translation import tr
from ...notebook import card
from ...running import outcomes
from ...running.batches import Chunk, chosen_seed, in_order
from ...running.progress import OnProgress, per_call, tracked
from ...running.results import ScenarioLike
from ...running.trials import fresh_seed, in_python, usual_fights, with_agents_read
from ...statistics.intervals import Estimate, from_moments, share
from ...statistics.verdict import chance, with_interval
from .itinerary import minutes_of, with_one_party

DEFAULT_DAYS, SEARCHED_DAYS = 20_000, 100
DEFAULT_REST = 60

_TALLIES = 6


@dataclass(frozen=True)
class Stage:
    """One fight of the day. Estimates marked * are over the days that reach it, and None if none does."""

    scenario: str
    title: str
    rest: int  # minutes before it
    reached: Estimate
    win: Estimate | None  # *
    fresh_win: Estimate  # if the party met it unhurt
    breaks: Estimate  # the day ends here, with no win
    cleared: Estimate
    any_dead: Estimate  # by its end, counting days that ended earlier
    standing: Estimate | None  # * how many of the party are, at its end
    lost: dict[str, Estimate]  # by fighter: dead or dying by its end


@dataclass(frozen=True)
class Day:
    party: str
    days: int
    seed: int
    cleared: Estimate
    any_dead: Estimate
    breaks_at: int | None  # the fight that ends the day most often, from 0
    fights: list[Stage]
    names: dict[str, str]
    warnings: list[str] = field(default_factory=list)
    chain: Sequence[Scenario] = field(default=(), compare=False)  # as they were played

    def as_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(replace(self, chain=())).items() if key != "chain"}

    def __repr__(self) -> str:
        return f"<Day of {len(self.fights)} fights, {self.days:,} times, seed {self.seed}: {self.cleared.mean:.1%} won>"

    def _repr_html_(self) -> str:
        headline, *lines = conclusions(self, self.chain[0])
        rows = [(stage.title, *map(chance, (stage.reached, stage.breaks, stage.any_dead))) for stage in self.fights]
        return card(headline, lines, (tr("Fight"), tr("Reached"), tr("Ends the day"), tr("A death")), rows, len(rows))


@per_call
def day(
    scenarios: Sequence[ScenarioLike],
    rests: Sequence[str | int] | str | int = DEFAULT_REST,
    fights: int | None = None,
    seed: int | None = None,
    *,
    same_party: bool = False,
    jobs: int | None = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Day:
    """`fights` is the number of days. A day ends at the first fight that the players do not win.

    `rests` is one time, or one for each gap. With `same_party`, the first scenario's players fight them all.
    """
    if isinstance(scenarios, str | os.PathLike | Mapping | Scenario):
        scenarios = [scenarios]
    warnings: list[str] = []
    chain, seed = with_one_party([load(scenario) for scenario in scenarios], same_party, warnings), chosen_seed(seed)
    chain = [with_agents_read(scenario) for scenario in chain]
    gaps = [minutes_of(rest) for rest in ([rests] if isinstance(rests, str | int) else rests)]
    if len(gaps) not in (1, len(chain) - 1):
        raise InputError(
            tr("give one --rest for all, or one for each of the {count} gaps between fights.", count=len(chain) - 1)
        )
    gaps = [0, *(gaps * (len(chain) - 1) if len(gaps) == 1 else gaps)]
    days = usual_fights(chain, fights, DEFAULT_DAYS, SEARCHED_DAYS)
    names = {s.fighters[index].id: s.fighters[index].label for s in chain for index in s.members(s.players)}
    size, totals = min(map(batch_limit, chain)), np.zeros((len(chain), _TALLIES + len(names)), np.int64)
    Simulator(chain[0])  # compile in this thread, where Ctrl-C is heard
    jobs = 1 if in_python(chain) else jobs

    def play(first: int, stop: threading.Event) -> tuple[int, np.ndarray]:
        count = min(size, days - first)
        return count, _days(chain, gaps, list(names), seed, first, count, stop)

    with tracked(progress, days, tr("days")) as meter, closing(in_order(play, range(0, days, size), jobs)) as parts:
        for count, part in parts:
            totals += part
            meter.update(count)
    stages = [_stage(*item, list(names), days) for item in zip(chain, gaps, totals.tolist(), strict=True)]
    worst = max(range(len(stages)), key=lambda index: stages[index].breaks.mean)
    party, last = chain[0].sides[chain[0].players].name, stages[-1]
    breaks_at = worst if stages[worst].breaks.mean else None
    return Day(party, days, seed, last.cleared, last.any_dead, breaks_at, stages, names, warnings, chain)


def _days(
    chain: Sequence[Scenario],
    gaps: Sequence[int],
    ids: list[str],
    seed: int,
    first: int,
    count: int,
    stop: threading.Event,
) -> np.ndarray:
    """A row of counts for each fight, as `_stage` reads them."""
    simulators = [Simulator(scenario) for scenario in chain]
    fighter_bytes = records.raw(simulators[0].fight.fighters[0]).size
    party = np.zeros((count, len(ids) * fighter_bytes), np.uint8)
    going, lost = np.ones(count, bool), np.zeros((count, len(ids)), bool)
    resting: dict[str, int] = {}
    tallies = []
    for position, (scenario, simulator, gap) in enumerate(zip(chain, simulators, gaps, strict=True)):
        dice, members = fresh_seed(seed, position) if position else seed, scenario.members(scenario.players)
        fresh = Chunk(first, *simulator.batch(dice, first, count, stop)) if position else None
        resting = {name: minutes + gap for name, minutes in resting.items()}
        carry_over, slots = simulator.job.carry_over, [ids.index(scenario.fighters[index].id) for index in members]
        carry_over.party.address, carry_over.party.stride, carry_over.fighter_bytes = (
            party.ctypes.data,
            party.strides[0],
            fighter_bytes,
        )
        for index, slot in zip(members, slots, strict=True):
            carry_over.slots[index], carry_over.rests[index] = slot + 1, resting.get(ids[slot], -1)
            resting[ids[slot]] = 0
        chunk = Chunk(first, *simulator.batch(dice, first, count, stop))
        fallen = (chunk.fighters["status"] == Status.DEAD) | chunk.fighters["dying"]
        lost[:, slots] = np.where(going[:, None], fallen[:, members], lost[:, slots])
        won = outcomes.wins(scenario, chunk, scenario.players) & going
        standing = outcomes.with_status(scenario, chunk, scenario.players, Status.STANDING)[going]
        unhurt = outcomes.wins(scenario, fresh or chunk, scenario.players)
        counts = (going, won, unhurt, lost.any(axis=1), standing, standing**2)
        tallies.append([*(values.sum() for values in counts), *lost.sum(axis=0)])
        going = won
    return np.array(tallies)


def _stage(scenario: Scenario, rest: int, tallies: list[int], ids: list[str], days: int) -> Stage:
    reached, won, unhurt, any_dead, standing, squares, *lost = tallies
    return Stage(
        scenario=scenario.name,
        title=scenario.title,
        rest=rest,
        reached=share(reached, days),
        win=share(won, reached) if reached else None,
        fresh_win=share(unhurt, days),
        breaks=share(reached - won, days),
        cleared=share(won, days),
        any_dead=share(any_dead, days),
        standing=from_moments(standing, squares, reached) if reached else None,
        lost={name: share(count, days) for name, count in zip(ids, lost, strict=True)},
    )


def conclusions(found: Day, first: Scenario) -> list[str]:
    """A headline, then the risk and where the party breaks."""
    lines = [
        tr(
            "{side} gets through the whole day {share} of the time.",
            side=first.shown(found.party),
            share=with_interval(found.cleared),
        ),
        tr("One of them ends it dead or dying {share} of the time.", share=chance(found.any_dead)),
    ]
    if found.breaks_at is not None:
        stage = found.fights[found.breaks_at]
        template = "It breaks most often at fight {number}, {title}, which ends {share} of days."
        lines.append(tr(template, number=found.breaks_at + 1, title=stage.title, share=chance(stage.breaks)))
    return lines
