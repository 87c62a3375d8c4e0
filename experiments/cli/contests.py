"""Chases and debates on the screen."""

from ...scenarios import Scenario
from ...scenarios.model.naming import agent_name
from ...sim.interface.contests import Contest
from ...sim.language.translation import figure, tr
from ..statistics.summary import Summary
from ..statistics.verdict import chance, with_interval
from .screen import table


def show_contest(scenario: Scenario, contest: Contest, summary: Summary) -> None:
    sides = [
        (scenario.shown(name), agent_name(side.agent), with_interval(side.win)) for name, side in summary.sides.items()
    ]
    draws = [(tr("(a draw)"), "", with_interval(summary.draw))] * (summary.draw.mean > 0)
    table((tr("Side"), tr("Played by"), tr("Wins (95% interval)")), [*sides, *draws], 2)
    rows = []
    for entrant in scenario.fighters:
        fighter, flees = summary.fighters[entrant.id], bool(scenario.sides[entrant.side].flees)
        fates = [
            chance(getattr(fighter, fate.status.name.lower())) if fate.flees in (None, flees) else ""
            for fate in contest.fates
        ]
        rows.append((entrant.label, *fates, figure(fighter.damage_taken.mean, ",.1f")))
    labels = [tr(fate.label).capitalize() for fate in contest.fates]
    table((tr("Who"), *labels, tr("{points} lost", points=tr(contest.points))), rows)
