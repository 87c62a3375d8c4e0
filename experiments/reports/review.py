"""The report of `review`."""

from collections import Counter
from collections.abc import Iterator

from ...sim.language.translation import figure, tr
from ..review.reviewing import FightReview, Review, whole_points
from ..statistics.intervals import Estimate
from .charts import Bars, Curves, Measure, Row, Scale, Table, chances, round_step, scale_to, shifts
from .outcome import credits_of, game_of
from .page import render


def turning_table(fight: FightReview) -> Table:
    rows = [(figure(moment.round), fight.swing(moment), moment.text) for moment in fight.turning_points]
    return Table((tr("Round"), tr("Chance"), tr("Turning point")), rows, 3)


def mistakes_table(fight: FightReview) -> Table:
    rows = [
        (figure(one.round), one.name, one.question, one.chosen, one.better, whole_points(one.cost).lstrip("+"))
        for one in fight.mistakes
    ]
    return Table((tr("Round"), tr("Fighter"), tr("Choice"), tr("Chosen"), tr("Better"), tr("Cost, in points")), rows, 5)


def _along(fight: FightReview) -> Iterator[float]:
    """A round's moments are spread evenly from its number to the next."""
    counts, seen = Counter(moment.round for moment in fight.curve[1:]), Counter[int]()
    yield fight.curve[0].round
    for moment in fight.curve[1:]:
        seen[moment.round] += 1
        yield round(moment.round + seen[moment.round] / counts[moment.round], 2)


def _curve(fight: FightReview) -> tuple[Curves, list[tuple[float, float]]]:
    """With the place of each turning point on it."""
    first, last = fight.curve[0].round, fight.curve[-1].round
    rounds = range(first, last + 1, max(1, round(round_step(last + 1 - first, 12))))
    scale, measure = Scale(first, last + 1, {number: figure(number) for number in rounds}), chances(tr("Wins"))
    points = list(zip(_along(fight), fight.curve, strict=True))
    marks = [(x, moment.win.mean) for x, moment in points if any(moment is one for one in fight.turning_points)]
    return Curves(measure, tr("Round"), scale, {"": [(x, moment.win) for x, moment in points]}), marks


def _causes(fight: FightReview) -> Bars:
    causes = fight.named_causes()
    measure = shifts(tr("Wins, in points"), causes.values())
    rows = [Row(name[:1].upper() + name[1:], [one], tone="bad" * (one.mean < 0)) for name, one in causes.items()]
    return Bars([Measure(measure.title, measure.scale, whole_points)], rows)


def _level(level: Estimate) -> str:
    return tr("{mean} ({low} to {high})", mean=round(level.mean), low=round(level.low), high=round(level.high))


def review_page(found: Review) -> str:
    scenarios, alone = [fight.scenario for fight in found.records], len(found.records) == 1
    levels = [Row(found.shown(side), [one.level]) for side, one in found.known_levels.items()]
    return render(
        "review.html",
        kind=tr("Review"),
        title=scenarios[0].title if alone else tr("{count} recorded fights", count=len(scenarios)),
        facts=[
            *dict.fromkeys(map(game_of, scenarios)),
            tr("{count} fights for each chance, seed {seed}", count=figure(found.fights), seed=found.seed),
        ],
        verdict=found.records[0].verdict() if alone else list(found.level_lines()),
        credits=credits_of(*scenarios),
        alone=alone,
        fights=[(one, *_curve(one), _causes(one), turning_table(one), mistakes_table(one)) for one in found.records],
        levels=Bars([Measure(tr("Level"), scale_to(100, steps=5), _level)], levels),
        level_lines=list(found.level_lines()),
    )
