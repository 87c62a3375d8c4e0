"""Estimates in plain words."""

import math
from collections.abc import Iterator

from ...scenarios import Scenario
from ...scenarios.model.sheets import left_out_line
from ...sim.language.translation import figure, tr
from .intervals import Estimate
from .summary import ArmySummary, SideSummary, Summary
from .unbalanced import caveat


def percent(value: float, digits: int = 1) -> str:
    """With as many digits as it takes for a rare event not to read as 0%, nor a likely one as 100%."""
    edge = 100 * min(abs(value), abs(1 - value))
    if 0 < edge < 10**-digits:
        digits = min(9, math.ceil(-math.log10(edge)))
    return tr("{number}%", number=figure(100 * value, f".{digits}f"))


def chance(estimate: Estimate) -> str:
    """What never happened is shown by its upper bound, and what always did by its lower one."""
    if estimate.low == estimate.high and estimate.mean in (0, 1):  # it is certain, as the end of a recorded fight is
        return percent(estimate.mean, 0)
    if estimate.mean == 0:
        return f"< {percent(_rounded_up(estimate.high))}"
    if estimate.mean == 1:
        return f"> {percent(1 - _rounded_up(1 - estimate.low))}"
    return percent(estimate.mean, _digits(estimate))


def rounded(estimate: Estimate) -> str:
    """To the whole point, as a game master needs it. A chance under 1%, or over 99%, is given by that bound."""
    if estimate.high < 0.01 or estimate.low > 0.99:
        return f"< {percent(0.01, 0)}" if estimate.mean < 0.5 else f"> {percent(0.99, 0)}"
    return chance(estimate) if estimate.mean in (0, 1) else percent(estimate.mean, 0)


def _digits(estimate: Estimate) -> int:
    """A tenth of a point means nothing beside a margin of two points or more."""
    return int(estimate.half_width < 0.02)


def _rounded_up(bound: float) -> float:
    step = min(0.001, 10 ** math.floor(math.log10(bound)))
    return math.ceil(bound / step) * step


def with_interval(estimate: Estimate) -> str:
    if estimate.mean in (0, 1):
        return chance(estimate)
    low, high = (percent(end, _digits(estimate)) for end in (estimate.low, estimate.high))
    return tr("{mean} ({low} to {high})", mean=chance(estimate), low=low, high=high)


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


# Each name, with the least win chance that earns it, and the risk of a death that it must stay under.
_DIFFICULTIES = (
    ("Trivial", 0.99, 0.02),
    ("Easy", 0.9, 0.1),
    ("Fair", 0.75, 0.25),
    ("Hard", 0.5, 0.25),
    ("Bloody", 0.5, 2),
)
_LOST_CAUSE = 0.2  # the win chance under which a fight is overwhelming


def difficulty(win: float, death: float, lethal: bool = True) -> str:
    """A fight is named for what a game master fears most: the more deaths, the less a likely win counts."""
    if fitting := [tr(name) for name, least, most in _DIFFICULTIES if win >= least and death * lethal < most]:
        return fitting[0]
    if win < _LOST_CAUSE:
        return tr("Overwhelming")
    return tr("Deadly") if lethal else tr("Very hard")


def verdict(scenario: Scenario, summary: Summary) -> list[str]:
    """A headline, what the players risk, how long it lasts, then what the figures assume."""
    lines = [*_stakes(scenario, summary), _length(summary)]
    if summary.timeout.mean >= 0.02:
        template = "Nobody has won after round {limit} {often}: they may be unable to hurt or reach each other."
        lines.append(tr(template, limit=scenario.spec.max_rounds, often=how_often(summary.timeout)))
    return [*lines, *left_out_line(scenario), *_default_agent(scenario), *caveat(scenario)]


def _stakes(scenario: Scenario, summary: Summary) -> Iterator[str]:
    side, of_people = summary.sides[summary.players], not (scenario.mode.contest or scenario.mode.whole_armies)
    risk, win, death = side.any_dead.mean * of_people, how_often(side.win), how_often(side.any_dead)
    about = {
        "difficulty": difficulty(side.win.mean, risk, not scenario.mode.contest),
        "side": scenario.shown(summary.players),
    }
    if about["difficulty"] == tr("Bloody"):
        yield tr("{difficulty} for {side}: one of them ends dead or dying {often}.", often=death, **about)
        yield tr("They win {often}.", often=win)
    else:
        yield tr("{difficulty} for {side}: a win {often}.", often=win, **about)
        yield from [tr("One of them ends dead or dying {often}.", often=death)] * of_people
    if of_people:
        yield _wipe_out(side)
    if isinstance(side, ArmySummary):
        template = "Their army loses {count} of {size} on average, and is routed {often}."
        count = figure(side.casualties.mean, ",.0f")
        yield tr(template, count=count, size=figure(side.size), often=how_often(side.routed))


def _wipe_out(side: SideSummary) -> str:
    """Those who are only knocked out, or who surrender, may live to tell of it."""
    out, dead = how_often(side.wiped_out), how_often(side.all_dead)
    if side.all_dead.mean == 0 < side.wiped_out.mean:
        return tr("They are all down or taken {often}, but were never all dead or dying.", often=out)
    if out == dead:
        return (
            tr("They are all dead or dying {often}.", often=dead)
            if side.all_dead.mean
            else tr("They were never all down.")
        )
    return tr("They are all down or taken {often}, and all dead or dying {rarely}.", often=out, rarely=dead)


def _length(summary: Summary) -> str:
    mean, low, high = (
        figure(summary.rounds.mean, ".1f"),
        summary.rounds_quantiles["p10"],
        summary.rounds_quantiles["p90"],
    )
    if low == high:
        return tr("Most fights end in round {number}.", number=low)
    return tr("Rounds: {mean} on average, and {low} to {high} in most fights.", mean=mean, low=low, high=high)


def _default_agent(scenario: Scenario) -> list[str]:
    unnamed = (one.side for one in scenario.fighters if one.agent is None and one.spec.mind != "mindless")
    names = ", ".join(dict.fromkeys(scenario.shown(scenario.sides[side].name) for side in unnamed))
    template = (
        'This assumes expert play ({sides}), since no agent is named. For ordinary play, write agent = "regular".'
    )
    return [tr(template, sides=names)] if names else []
