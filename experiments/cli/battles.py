"""Armies on the screen."""

from collections.abc import Mapping

from ...scenarios import Scenario
from ...scenarios.model.naming import agent_name
from ...sim.language.translation import figure, tr
from ..statistics.summary import ArmySummary, Summary
from ..statistics.verdict import chance, with_interval
from .screen import table


def show_armies(scenario: Scenario, summary: Summary) -> None:
    rows = [
        (
            scenario.shown(name),
            agent_name(army.agent),
            with_interval(army.win),
            figure(army.size),
            figure(army.casualties.mean, ",.0f"),
            figure(army.survivors.mean, ",.0f"),
            chance(army.routed),
        )
        for name, army in summary.sides.items()
        if isinstance(army, ArmySummary)
    ]
    draws = [(tr("(a draw)"), "", with_interval(summary.draw))] * (summary.draw.mean > 0)
    headers = (tr("Army"), tr("Played by"), tr("Wins (95% interval)"), tr("Size"), tr("Casualties"), tr("Survivors"))
    table((*headers, tr("Routed")), [*rows, *draws], 2)


def show_tolls(scenario: Scenario, tolls: Mapping[str, Mapping[str, int]]) -> None:
    rows = [
        (
            scenario.shown(name),
            figure(toll["casualties"]),
            figure(toll["survivors"]),
            tr("yes") if toll["routed"] else tr("no"),
        )
        for name, toll in tolls.items()
    ]
    table((tr("Army"), tr("Casualties"), tr("Survivors"), tr("Routed")), rows)
