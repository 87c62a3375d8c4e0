"""The report of `arena`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...scenarios import Scenario
from ...sim.language.translation import figure, tr
from ..analyses.arena import Arena, Table
from ..statistics.intervals import Estimate
from ..statistics.verdict import percent
from .charts import Bars, HeatMap, Measure, Row, chances, scale_around
from .outcome import credits_of, game_of
from .page import render


def _score(score: Estimate) -> str:
    return f"{percent(score.mean)} ± {figure(100 * score.half_width, '.1f')}"


def _rating(rating: Estimate) -> str:
    mean, low, high = (figure(value, "+.0f") for value in (rating.mean, rating.low, rating.high))
    return tr("{mean} ({low} to {high})", mean=mean, low=low, high=high) if rating.half_width else figure(0)


def _verdict(found: Arena, ranked: Sequence[str]) -> Iterator[str]:
    first, scores = ranked[0], found.table[ranked[0]]
    if rivals := [other for other in ranked[1:] if scores[other].low <= 0.5]:
        yield tr("{agent} is rated highest, but does not clearly beat {others}.", agent=first, others=", ".join(rivals))
    else:
        yield tr("{agent} is the strongest: it beats every other agent.", agent=first)
    for other in dict.fromkeys((ranked[1], ranked[-1])):
        yield tr("It scores {score} against {agent}.", score=_score(scores[other]), agent=other)


def arena_page(scenarios: Sequence[Scenario], found: Arena) -> str:
    ranked = sorted(found.agents, key=lambda name: -found.ratings[name].mean)
    scale = scale_around(found.ratings.values())
    elo = Measure(tr("Elo above {agent}", agent=found.agents[0]), scale, _rating)
    score = replace(chances(tr("Score")), written=_score)

    def cross(table: Table, caption: str = "") -> HeatMap:
        rows = [Row(one, [table[one].get(other) for other in ranked]) for one in ranked]
        return HeatMap(score, tr("Against"), "", ranked, rows, caption, margins=True)

    counts = {"count": figure(found.fights), "seed": found.seed}
    return render(
        "arena.html",
        kind=tr("Arena"),
        title=tr("Which agent is strongest?"),
        facts=[
            *dict.fromkeys(map(game_of, scenarios)),
            tr("{count} fights from each side of each scenario, seed {seed}", **counts),
        ],
        description=", ".join(scenario.title for scenario in scenarios),
        verdict=list(_verdict(found, ranked)),
        credits=credits_of(*scenarios),
        ratings=Bars([elo], [Row(name, [found.ratings[name]]) for name in ranked]),
        cross=cross(found.table),
        by_scenario=[cross(table, name) for name, table in found.by_scenario.items()],
    )
