"""The report of `stress`."""

from ...scenarios import Scenario
from ...sim.language.translation import figure, tr
from ..analyses.stress.stressing import Stress
from ..statistics.verdict import chance, points, verdict
from .charts import Bars, Row, Table, shifts
from .outcome import Outcome, risk_name

_CHARTED = 20


def stress_page(scenario: Scenario, found: Stress) -> str:
    telling = [e for e in found.effects if e.win_change.beyond_noise or e.death_change.beyond_noise][:_CHARTED]
    headers = (tr("Wins, in points"), tr("{risk}, in points", risk=risk_name(scenario)))
    changes = [change for e in telling for change in (e.win_change, e.death_change)]
    measures = [shifts(headers[0], changes)]
    if not scenario.mode.contest:
        measures.append(shifts(headers[1], changes, "bad"))
    rows = [Row(e.text, [e.win_change, e.death_change], tr("wins {share}", share=chance(e.win))) for e in telling]
    every = [
        (e.text, chance(e.win), points(e.win_change), points(e.death_change), figure(e.fights)) for e in found.effects
    ]
    return Outcome(scenario, found.result).page(
        "stress.html",
        tr("What would turn this fight"),
        [verdict(scenario, found.result)[0], *found.findings],
        effects=Bars(measures, rows),
        every=Table((tr("Change", "variant"), tr("Wins"), *headers, tr("Fights")), every),
        skipped=found.skipped,
    )
