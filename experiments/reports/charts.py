"""The geometry of charts, in percentages of their size. templates/charts.html draws them."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...sim.language.translation import figure, tr
from ..statistics.intervals import Estimate, share
from ..statistics.verdict import percent, points, with_interval

_MOST_COLUMNS = 30  # of a histogram
_MOST_WRITTEN = 13  # columns of a heat map whose cells still hold their figure
# Both ramps only ever get darker, so that they read the same in greyscale.
_RAMPS = {
    "good": ((247, 249, 251), (158, 202, 225), (49, 130, 189), (8, 48, 107)),
    "bad": ((254, 249, 242), (253, 190, 133), (217, 95, 14), (110, 32, 4)),
}


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    ticks: Mapping[float, str]

    def at(self, value: float) -> float:
        return round(100 * min(1.0, max(0.0, (value - self.low) / (self.high - self.low))), 2)


def round_step(span: float, count: int) -> float:
    """The least of 1, 2, 5, 10, 20... that covers the span in so many steps."""
    unit = 10.0 ** math.floor(math.log10(span / count))
    return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * count >= span * (1 - 1e-9))


def plain(value: float) -> str:
    return figure(round(value, 9) + 0.0, ",.10g")


def _as_percent(value: float) -> str:
    return tr("{number}%", number=plain(100 * value))


def scale_to(most: float, label: Callable[[float], str] = plain, steps: int = 4) -> Scale:
    """From zero to a round number."""
    step = round_step(most or 1.0, steps)
    high = step * math.ceil((most or 1.0) / step - 1e-9)
    return Scale(0.0, high, _ticks(0.0, high, step, label))


def scale_around(estimates: Iterable[Estimate], label: Callable[[float], str] = plain) -> Scale:
    """For differences: just wide enough for their intervals and for zero."""
    ends = [0.0, *(end for estimate in estimates for end in (estimate.low, estimate.high))]
    low, high = min(ends), max(ends) if any(ends) else 1.0
    return Scale(low, high, _ticks(low, high, round_step(high - low, 6), lambda tick: "+" * (tick > 0) + label(tick)))


def _ticks(low: float, high: float, step: float, label: Callable[[float], str]) -> dict[float, str]:
    return {step * n: label(step * n) for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)}


def scale_along(values: Sequence[float]) -> Scale:
    """From the least value to the greatest, with whole ticks for whole values."""
    low, high = min(values), max(values)
    step = max(round_step(high - low, 7), all(value == int(value) for value in values))
    return Scale(low, high, _ticks(low, high, step, plain))


def with_margin(estimate: Estimate) -> str:
    pattern = ",.0f" if estimate.mean >= 100 else ",.1f" if estimate.mean >= 10 else ".2f"
    return f"{figure(estimate.mean, pattern)} ± {figure(estimate.half_width, pattern)}"


@dataclass(frozen=True)
class Measure:
    """What a chart shows, and how it is scaled and written."""

    title: str
    scale: Scale
    written: Callable[[Estimate], str]
    brief: Callable[[float], str] = plain
    tone: str = "good"  # or "bad"
    target: float | None = None

    def paint(self, value: float) -> tuple[str, str]:
        """A colour for this value, and one for text upon it."""
        ramp = np.array(_RAMPS[self.tone])
        stops = np.linspace(0, 100, len(ramp))
        colour = np.array([np.interp(self.scale.at(value), stops, channel) for channel in ramp.T])
        dark = (colour / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722) < 0.18
        return "#" + bytes(round(channel) for channel in colour).hex(), "#fff" if dark else "#000"


def chances(title: str, tone: str = "good", most: float = 1.0) -> Measure:
    scale = scale_to(most, _as_percent, 2 if most == 1 else 4)
    return Measure(title, scale, with_interval, lambda value: percent(value, 0), tone)


def amounts(title: str, estimates: Iterable[Estimate], tone: str = "good") -> Measure:
    scale = scale_to(max((estimate.high for estimate in estimates), default=0.0))
    return Measure(title, scale, with_margin, lambda value: figure(value, ",.1f" if value < 100 else ",.0f"), tone)


def shifts(title: str, changes: Iterable[Estimate], tone: str = "good") -> Measure:
    """Differences between chances, in points."""
    return Measure(title, scale_around(changes, lambda tick: plain(100 * tick)), points, tone=tone)


class Row(NamedTuple):
    label: str
    estimates: Sequence[Estimate | None]  # one for each measure
    note: str = ""
    tone: str = ""  # in place of the measure's


class Bars(NamedTuple):
    measures: Sequence[Measure]
    rows: Sequence[Row]


class Curves(NamedTuple):
    measure: Measure
    across: str
    scale: Scale
    series: Mapping[str, Sequence[tuple[float, Estimate]]]
    caption: str = ""


class Histogram(NamedTuple):
    measure: Measure
    columns: Mapping[str, Estimate]


def histogram(title: str, counts: Mapping[int, int]) -> Histogram:
    first, last, total = min(counts), max(counts), sum(counts.values())
    width = math.ceil((last - first + 1) / _MOST_COLUMNS)
    columns = {}
    for start in range(first, last + 1, width):
        end = min(last, start + width - 1)
        label = figure(start) if start == end else f"{figure(start)}–{figure(end)}"
        columns[label] = share(sum(counts.get(value, 0) for value in range(start, end + 1)), total)
    return Histogram(chances(title, most=max(column.high for column in columns.values())), columns)


class HeatMap(NamedTuple):
    measure: Measure
    across: str
    down: str
    columns: Sequence[str]
    rows: Sequence[Row]
    caption: str = ""
    margins: bool = False  # whether each cell is written out with its interval

    @property
    def dense(self) -> bool:
        return not self.margins and len(self.columns) > _MOST_WRITTEN


class Table(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int = 1  # how many columns, from the left, are not figures
