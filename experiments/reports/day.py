"""The report of `day`."""

from collections.abc import Sequence

from ...scenarios import Scenario
from ...sim.language.translation import figure, tr
from ..analyses.day.days import Day, Stage, conclusions
from ..analyses.day.itinerary import with_one_party
from ..running.results import simulate
from .charts import Bars, HeatMap, Row, chances
from .outcome import Outcome, credits_of, game_of, key_chance
from .page import render


def _rest(stage: Stage) -> str:
    if not stage.rest:
        return tr("with no rest")
    hours, minutes = divmod(stage.rest, 60)
    if minutes:
        return tr("after {count} min of rest", count=figure(stage.rest))
    return tr("after {count} h of rest", count=figure(hours))


def day_page(scenarios: Sequence[Scenario], found: Day, same_party: bool = False, jobs: int | None = None) -> str:
    """The fight that ends most days is played again with a fresh party, for its typical and its worst fight."""
    stages = [(f"{n}. {stage.title}", _rest(stage) if n > 1 else "", stage) for n, stage in enumerate(found.fights, 1)]
    ends = [Row(label, [stage.breaks], rest) for label, rest, stage in stages]
    ends.append(Row(tr("The whole day is won"), [found.cleared], tone="good"))
    wear = [Row(label, [stage.fresh_win, stage.win], rest) for label, rest, stage in stages]
    lost = [Row(name, [stage.lost[key] for stage in found.fights]) for key, name in found.names.items()]
    lost.append(Row(tr("Any of them"), [stage.any_dead for stage in found.fights]))
    numbers = [figure(number) for number in range(1, len(stages) + 1)]
    hardest = -1 if found.breaks_at is None else found.breaks_at
    scenario = with_one_party(scenarios, same_party, [])[hardest]
    return render(
        "day.html",
        kind=tr("A day of fights"),
        title=tr("{count} fights in a row", count=len(stages)),
        description=" → ".join(stage.title for stage in found.fights),
        facts=[game_of(scenario), tr("{count} days, seed {seed}", count=figure(found.days), seed=found.seed)],
        verdict=conclusions(found, scenarios[0]),
        keys=[key_chance(tr("The whole day is won"), found.cleared), key_chance(tr("A death"), found.any_dead)],
        credits=credits_of(scenario),
        warnings=found.warnings,
        ends=Bars([chances(tr("Share of days"), "bad")], ends),
        wear=Bars([chances(tr("Won, if fresh")), chances(tr("Won, if reached"))], wear),
        lost=HeatMap(
            chances(tr("Dead or dying"), "bad"), tr("After fight"), "", numbers, lost, margins=len(stages) <= 6
        ),
        hardest=stages[hardest][0],
        outcome=Outcome(scenario, simulate(scenario, found.days, found.seed, jobs=jobs, rows=False).summary),
    )
