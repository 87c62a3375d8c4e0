"""The report of `sweep`."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...scenarios import Scenario
from ...sim.language.translation import figure, tr
from ..analyses.sweep.grids import cell_of
from ..analyses.sweep.sweeping import Sweep, label_of
from ..running.results import simulate
from ..statistics.intervals import Estimate, average
from ..statistics.verdict import chance, points, with_interval
from .charts import Bars, Curves, HeatMap, Measure, Row, Table, amounts, chances, plain, scale_along
from .outcome import Outcome, credits_of, game_of, risk_name
from .page import render

MOST_ROWS = 2000  # of the table
_MOST_PANELS = 24
_MOST_VALUES = 50  # along one side of a heat map
_MOST_POINTS = 1000  # of a curve
_MOST_CURVES = 4
_MOST_STRETCHES = 8  # of an axis of numbers, in a sample

Cell = dict[str, int]  # a position along each axis; the first where none is given


def is_numeric(values: Sequence[Any]) -> bool:
    return all(type(value) in (int, float) and math.isfinite(value) for value in values) and len(set(values)) > 2


def _estimate(row: dict[str, Any], column: str) -> Estimate:
    return Estimate(row[column], row[f"{column}_low"], row[f"{column}_high"])


class _Grid:
    """The longest axis runs across, a run of numbers if there is one, and the next runs down. The rest make panels."""

    def __init__(self, scenario: Scenario, found: Sweep) -> None:
        self.found, self.axes = found, found.axes
        self.shape = [len(values) for values in self.axes.values()]
        self.varied = [path for path, values in self.axes.items() if len(values) > 1] or list(self.axes)[:1]
        self.varied.sort(key=lambda path: (not is_numeric(self.axes[path]), -len(self.axes[path])))
        self.risk = "routed" if "routed" in found.rows[0] else "any_dead"
        self.measures = {"win": chances(tr("Wins"))}
        if not scenario.mode.contest:
            self.measures[self.risk] = chances(risk_name(scenario), "bad")
        for column, title, tone in (("casualties", tr("Casualties"), "bad"), ("rounds", tr("Rounds"), "good")):
            if column in found.rows[0]:
                self.measures[column] = amounts(title, (_estimate(row, column) for row in found.rows), tone)
        self.thinned = False

    def at(self, cell: Cell, column: str) -> Estimate:
        number = np.ravel_multi_index([cell.get(path, 0) for path in self.axes], self.shape)
        return _estimate(self.found.rows[number], column)

    def label(self, path: str, value: Any) -> str:
        return plain(value) if type(value) in (int, float) else label_of(path, value)

    def named(self, values: dict[str, Any]) -> str:
        return ", ".join(f"{path} = {self.label(path, values[path])}" for path in self.varied if path in values)

    def _some(self, items: Sequence[Any], most: int) -> list[Any]:
        self.thinned |= len(items) > most
        return [items[round(place)] for place in np.linspace(0, len(items) - 1, min(most, len(items)))]

    def _along(self, path: str, most: int) -> list[tuple[int, Any]]:
        values = list(enumerate(self.axes[path]))
        return self._some(sorted(values, key=lambda item: item[1]) if is_numeric(self.axes[path]) else values, most)

    def _panels(self) -> Iterator[tuple[Cell, str]]:
        rest = self.varied[2:]
        for places in self._some(list(itertools.product(*(range(len(self.axes[p])) for p in rest))), _MOST_PANELS):
            cell = dict(zip(rest, places, strict=True))
            yield cell, self.named({path: self.axes[path][place] for path, place in cell.items()})

    def _averages(self, path: str, column: str) -> Iterator[Row]:
        """In a sample, over the cells that share a value, or a stretch of values, of one axis."""
        values = [value for _, value in self._along(path, len(self.axes[path]))]
        stretches = min(len(values), _MOST_STRETCHES if is_numeric(values) else _MOST_VALUES)
        for places in np.array_split(np.arange(len(values)), stretches):
            labels = [self.label(path, values[place]) for place in places]
            wanted = set(labels)
            cells = [_estimate(row, column) for row in self.found.rows if self.label(path, row[path]) in wanted]
            if len(cells) > 1:
                mean = average(np.array([cell.mean for cell in cells]))
                # The luck of the draw, and that of the dice, which the cells share.
                margin = math.hypot(mean.half_width, np.mean([cell.half_width for cell in cells]))
                highest = math.inf if column in ("rounds", "casualties") else 1.0
                found = Estimate(mean.mean, max(0.0, mean.mean - margin), min(highest, mean.mean + margin))
                span = labels[0] if len(labels) == 1 else tr("{low} to {high}", low=labels[0], high=labels[-1])
                yield Row(f"{path} = {span}", [found], tr("mean of {count} cells", count=len(cells)))

    def charts(self, column: str, measure: Measure) -> Iterator[Bars | Curves | HeatMap]:
        if self.found.sampled:
            yield from (Bars([measure], rows) for path in self.varied if (rows := list(self._averages(path, column))))
            return
        across, down = self.varied[0], self.varied[1] if len(self.varied) > 1 else None
        numeric = is_numeric(self.axes[across])
        if not (down or numeric):
            along = self._along(across, MOST_ROWS)
            yield Bars([measure], [Row(self.label(across, v), [self.at({across: i}, column)]) for i, v in along])
            return
        for panel, caption in self._panels():
            if down and not (numeric and len(self.axes[down]) <= _MOST_CURVES):
                along = self._along(across, _MOST_VALUES)
                rows = [
                    Row(self.label(down, value), [self.at(panel | {down: j, across: i}, column) for i, _ in along])
                    for j, value in self._along(down, _MOST_VALUES)
                ]
                yield HeatMap(measure, across, down, [self.label(across, v) for _, v in along], rows, caption)
                continue
            lines = {self.named({down: v}): {down: j} for j, v in enumerate(self.axes[down])} if down else {"": {}}
            along = self._along(across, _MOST_POINTS)
            series = {
                name: [(value, self.at(panel | line | {across: i}, column)) for i, value in along]
                for name, line in lines.items()
            }
            yield Curves(measure, across, scale_along(self.axes[across]), series, caption)

    def verdict(self, side: str) -> Iterator[str]:
        rows = self.found.rows
        worst, best = (pick(rows, key=lambda row: row["win"]) for pick in (min, max))
        low, high = (_estimate(row, "win") for row in (worst, best))
        if low.mean == high.mean:
            yield tr("The win chance of {side} is {share} in every cell.", side=side, share=chance(low))
            return
        yield tr("The win chance of {side} runs from {low} to {high}.", side=side, low=chance(low), high=chance(high))
        yield tr("Lowest: {share} with {cell}.", share=with_interval(low), cell=self.named(worst))
        yield tr("Highest: {share} with {cell}.", share=with_interval(high), cell=self.named(best))
        if not any(_estimate(row, "win_change").beyond_noise for row in rows):
            yield tr("No cell differs from the first by more than luck could explain. Play more fights to be sure.")
        elif len(self.varied) > 1 and not self.found.sampled:
            wins = np.reshape([row["win"] for row in rows], self.shape)
            swings = {path: float(np.ptp(wins, axis=axis).mean()) for axis, path in enumerate(self.axes)}
            path = max(swings, key=lambda path: swings[path])
            count = figure(100 * swings[path], ".0f")
            yield tr("{path} moves it most: by {count} points on average.", path=path, count=count)

    def table(self) -> Table:
        rows = [
            (
                *(self.label(path, row[path]) for path in self.axes),
                *(measure.written(_estimate(row, column)) for column, measure in self.measures.items()),
                points(_estimate(row, "win_change")),
            )
            for row in self.found.rows[:MOST_ROWS]
        ]
        titles = (measure.title for measure in self.measures.values())
        return Table((*self.axes, *titles, tr("Wins from the first row, in points")), rows, len(self.axes))


def _margin(measure: Measure, panels: Sequence[Bars | Curves | HeatMap]) -> str:
    """The widest interval in these heat maps, whose cells have no room for their own."""
    cells = (cell for panel in panels if isinstance(panel, HeatMap) for row in panel.rows for cell in row.estimates)
    widest = max((max(cell.high - cell.mean, cell.mean - cell.low) for cell in cells if cell), default=0)
    return measure.brief(widest) if widest else ""


def sweep_page(scenario: Scenario, found: Sweep, jobs: int | None = None) -> str:
    """The most even cell is played again, for its typical and its worst fight."""
    grid = _Grid(scenario, found)
    even = min(found.rows, key=lambda row: abs(row["win"] - 0.5))
    cell = cell_of(scenario, {path: even[path] for path in found.axes})
    charts = [(measure, list(grid.charts(column, measure))) for column, measure in grid.measures.items()]
    counts = {"cells": figure(len(found.rows)), "count": figure(found.fights), "seed": found.seed}
    return render(
        "sweep.html",
        kind=tr("How the outcome moves"),
        title=found.title,
        facts=[game_of(scenario), tr("{cells} cells of {count} fights, seed {seed}", **counts)],
        verdict=list(grid.verdict(scenario.shown(scenario.sides[scenario.players].name))),
        credits=credits_of(scenario),
        charts=charts,
        margins=[_margin(measure, panels) for measure, panels in charts],
        thinned=grid.thinned,
        cells=grid.table(),
        left_out=max(0, len(found.rows) - MOST_ROWS),
        even=grid.named(even),
        outcome=Outcome(cell, simulate(cell, found.fights, found.seed, jobs=jobs, rows=False).summary),
    )
