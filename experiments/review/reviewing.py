"""`review`: what decided recorded fights, and how well each side plays."""

import os
import threading
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ...scenarios import InputError, Scenario
from ...sim.interface.narration import counted
from ...sim.language.translation import figure, tr
from ..command_line import command_line
from ..running.batches import chosen_seed, fight_count, whole
from ..running.progress import OnProgress, per_call, tracked
from ..statistics.intervals import Estimate
from ..statistics.verdict import percent, rounded
from ..storage.atomic_write import PathLike
from ..table.records import Record, read_record
from .levels import Level, levels_of
from .mistakes import Mistake, mistakes_in
from .replaying import Replayed, replayed
from .swings import Causes, Moment, causes_of, curve_of, turning_points
from .weighing import Evaluator

DEFAULT_FIGHTS = 1000
MOST_FIGHTS = 1_000_000
_TOO_WIDE = 70  # levels in an interval


def chance_at(moment: Moment) -> str:
    return percent(moment.win.mean, 0) if moment.win.half_width == 0 else rounded(moment.win)


def whole_points(change: Estimate) -> str:
    mean, margin = round(100 * change.mean), round(100 * change.half_width)
    return (figure(mean, "+") if mean else "0") + (f" ± {margin}" if margin else "")


@dataclass(frozen=True)
class FightReview:
    path: str
    scenario: Scenario = field(repr=False)
    winner: str | None
    ending: str | None  # None if the record stops before the end
    exact: bool  # today's rules play it as it was recorded
    curve: list[Moment] = field(repr=False)
    turning_points: list[Moment]
    causes: Causes
    mistakes: list[Mistake]

    def verdict(self) -> list[str]:
        """A headline, then what moved the players' chance."""
        scenario, first, last = self.scenario, self.curve[0], self.curve[-1]
        if self.ending is None:
            template = "Unfinished in round {number}: the chance of {side} has gone from {start} to {end}."
        elif last.win.mean:
            template = "A win for {side} in round {number}, from a chance of {start} at the start."
        elif self.winner is None:
            template = "A draw for {side} in round {number}, from a chance of {start} at the start."
        else:
            template = "A defeat for {side} in round {number}, from a chance of {start} at the start."
        side = scenario.shown(scenario.sides[scenario.players].name)
        causes = ", ".join(f"{name} {whole_points(change)}" for name, change in self.named_causes().items())
        lines = [
            tr(template, side=side, number=last.round, start=chance_at(first), end=chance_at(last)),
            tr("What moved that chance, in points: {causes}.", causes=causes),
        ]
        if not self.exact:
            template = (
                "Today's rules do not play this fight as it was recorded, so it is weighed round by round. "
                "Choices that no longer fit count as dice."
            )
            lines.append(tr(template))
        return lines

    def named_causes(self) -> dict[str, Estimate]:
        causes = {tr("the dice"): self.causes.dice}
        for side, change in self.causes.choices.items():
            causes[tr("the choices of {side}", side=self.scenario.shown(side))] = change
        return causes | ({tr("corrections"): self.causes.corrections} if self.causes.corrections.mean else {})

    def swing(self, moment: Moment) -> str:
        before = self.curve[next(n for n, one in enumerate(self.curve) if one is moment) - 1]
        return f"{chance_at(before)} → {chance_at(moment)}"

    def as_dict(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("path", "winner", "ending", "exact")}
        lists = {name: list(map(asdict, getattr(self, name))) for name in ("curve", "turning_points", "mistakes")}
        return plain | {"system": self.scenario.system, "title": self.scenario.title, **asdict(self.causes), **lists}


@dataclass(frozen=True)
class Review:
    seed: int
    fights: int  # played out for each chance
    records: list[FightReview]
    sides: dict[str, Level]

    def shown(self, side: str) -> str:
        scenarios = (record.scenario for record in self.records)
        return next(one.shown(side) for one in scenarios if side in (known.name for known in one.sides))

    @property
    def known_levels(self) -> dict[str, Level]:
        """Those that the choices say something about."""
        return {side: one for side, one in self.sides.items() if 2 * one.level.half_width < _TOO_WIDE}

    def level_lines(self) -> Iterator[str]:
        for side, one in self.sides.items():
            if side not in self.known_levels:
                yield tr("{side}: too few choices to tell a level. Add more records.", side=self.shown(side))
                continue
            mean, low, high = (round(end) for end in (one.level.mean, one.level.low, one.level.high))
            turns = counted(one.turns, "{count} telling turn", "{count} telling turns")
            template = "{side}: about level {mean} ({low} to {high}), from {turns}."
            yield tr(template, side=self.shown(side), mean=mean, low=low, high=high, turns=turns)
        agents = [f"{side}=level:{round(one.level.mean)}" for side, one in self.known_levels.items()]
        if agents:
            flags = command_line(*(word for agent in agents for word in ("--agent", agent))).partition(" ")[2]
            yield tr("For a verdict on this table, add to rixe run: {flags}", flags=flags)

    def as_dict(self) -> dict[str, Any]:
        records, sides = [one.as_dict() for one in self.records], {k: asdict(one) for k, one in self.sides.items()}
        return {"seed": self.seed, "fights": self.fights, "sides": sides, "records": records}


@per_call
def review(
    records: PathLike | Sequence[PathLike],
    fights: int | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    progress: OnProgress = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Review:
    """Chances assume that everyone goes on as the agents of the record's scenario would."""
    paths = [os.fspath(path) for path in ([records] if isinstance(records, str | os.PathLike) else records)]
    seed, fights = chosen_seed(seed), whole("fights", fight_count(fights, DEFAULT_FIGHTS), 1, MOST_FIGHTS)
    played = {path: replayed(record, path) for path, record in _distinct(paths).items()}
    with tracked(progress, None, tr("fights")) as tracker:
        evaluator = Evaluator(seed, fights, jobs, tracker.update)
        found = [_reviewed(path, fight, evaluator) for path, fight in played.items()]
        return Review(seed, fights, found, levels_of([fight.steps for fight in played.values()], evaluator))


def _distinct(paths: Sequence[str]) -> dict[str, Record]:
    """A fight that counted twice would make a level look surer than it is."""
    records: dict[str, Record] = {}
    for path in paths:
        record = read_record(path)
        for other, known in records.items():
            if (known.seed, known.steps, known.scenario) == (record.seed, record.steps, record.scenario):
                raise InputError(tr("{path} holds the same fight as {other}. Leave one out.", path=path, other=other))
        records[path] = record
    if not records:
        raise InputError(tr("name at least one record."))
    return records


def _reviewed(path: str, fight: Replayed, evaluator: Evaluator) -> FightReview:
    curve, record = curve_of(fight, evaluator), fight.record
    causes, mistakes = causes_of(fight, curve, evaluator), mistakes_in(fight.steps, evaluator)
    return FightReview(
        path, fight.scenario, record.winner, record.ending, fight.exact, curve, turning_points(curve), causes, mistakes
    )
