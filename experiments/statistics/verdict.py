"""Estimates in plain words."""

import math

from ...scenarios import Scenario
from ...scenarios.model.sheets import left_out_line
from ...sim.language.translation import figure, tr
from .intervals import Estimate
from .summary import ArmySummary, Summary
from .unbalanced import caveat


def percent(value: float, digits: int = 1) -> str:
    """With as many digits as it takes for a rare event not to read as 0%, nor a likely one as 100%."""
    edge = 100 * min(abs(value), abs(1 - value))
    if 0 < edge < 10**-digits:
        digits = min(9, math.ceil(-math.log10(edge)))
    return tr("{number}%", number=figure(100 * value, f".{digits}f"))


def chance(estimate: Estimate) -> str:
    """What never happened is shown by its upper bound, and what always did by its lower one."""
    if estimate.mean == 0:
        return f"< {percent(_rounded_up(estimate.high))}"
    return f"> {percent(1 - _rounded_up(1 - estimate.low))}" if estimate.mean == 1 else percent(estimate.mean)


def _rounded_up(bound: float) -> float:
    step = min(0.001, 10 ** math.floor(math.log10(bound)))
    return math.ceil(bound / step) * step


def with_interval(estimate: Estimate) -> str:
    if estimate.mean in (0, 1):
        return chance(estimate)
    return tr("{mean} ({low} to {high})", mean=chance(estimate), low=percent(estimate.low), high=percent(estimate.high))


def points(difference: Estimate) -> str:
    """A difference between two chances, in percentage points."""
    return f"{figure(100 * difference.mean, '+.1f')} ± {figure(100 * difference.half_width, '.1f')}"


def how_often(estimate: Estimate) -> str:
    if estimate.mean == 0:
        return tr("in none of the fights played ({bound})", bound=chance(estimate))
    if estimate.mean >= 0.995:
        return tr("in nearly every fight")
    if estimate.mean >= 0.25:
        return tr("in {share} of fights", share=percent(estimate.mean, 0))
    return tr("in about 1 fight in {count}", count=figure(int(float(f"{1 / estimate.mean:.2g}") + 0.5)))


# Each name, and the least win chance that earns it.
_DIFFICULTIES = (("Trivial", 0.99), ("Easy", 0.9), ("Fair", 0.75), ("Hard", 0.5), ("Deadly", 0.2), ("Overwhelming", 0))
_BLOODY = 0.25  # the risk of a death from which no fight is called merely easy or fair


def difficulty(win: float, death: float, lethal: bool = True) -> str:
    name = next(name for name, least in _DIFFICULTIES if win >= least)
    name = tr("Very hard") if name == "Deadly" and not lethal else tr(name)
    if death < _BLOODY or win < 0.5:
        return name
    return tr("{difficulty} but bloody" if win >= 0.75 else "{difficulty} and bloody", difficulty=name)


def verdict(scenario: Scenario, summary: Summary) -> list[str]:
    """A headline, then what the players risk."""
    side, lengths = summary.sides[summary.players], summary.rounds_quantiles
    lines = [
        tr(
            "{difficulty} for {side}: a win {often}.",
            difficulty=difficulty(side.win.mean, side.any_dead.mean, lethal=not scenario.mode.contest),
            side=scenario.shown(summary.players),
            often=how_often(side.win),
        ),
        tr("One of them ends dead or dying {often}.", often=how_often(side.any_dead)),
        tr("They are wiped out {often}.", often=how_often(side.wiped_out)),
        tr(
            "Rounds: {mean} on average, and {low} to {high} in most fights.",
            scenario.system,
            mean=figure(summary.rounds.mean, ".1f"),
            low=lengths["p10"],
            high=lengths["p90"],
        ),
    ]
    if isinstance(side, ArmySummary):
        template = "Their army loses {count} of {size} on average, and is routed {often}."
        toll = tr(
            template, count=figure(side.casualties.mean, ",.0f"), size=figure(side.size), often=how_often(side.routed)
        )
        lines[1:3] = [toll] if scenario.mode.whole_armies else [*lines[1:3], toll]
    if scenario.mode.contest:
        del lines[1:3]
    if summary.timeout.mean >= 0.02:
        template = "Nobody has won after round {limit} {often}: they may be unable to hurt or reach each other."
        lines.append(tr(template, limit=scenario.spec.max_rounds, often=how_often(summary.timeout)))
    return lines + left_out_line(scenario) + caveat(scenario)
