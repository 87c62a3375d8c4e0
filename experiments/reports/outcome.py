"""One scenario's fights: the report of `run`, and the part of the others that is about a single scenario."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...scenarios import Scenario
from ...scenarios.model.naming import agent_name
from ...sim.interface import catalogue
from ...sim.language.translation import figure, tr
from ..analyses.balance.balancing import measured
from ..analyses.play_range import Pairing, range_line, range_table
from ..statistics.intervals import Estimate
from ..statistics.summary import ArmySummary, FighterSummary, Summary
from ..statistics.verdict import percent, rounded, verdict
from .charts import Bars, HeatMap, Histogram, Measure, Row, Table, amounts, chances, histogram, with_margin
from .page import render
from .playback import Playback

_WOUNDS = "damage_"  # how the tallies of hit locations start


class Key(NamedTuple):
    """A figure that stands beside the verdict."""

    label: str
    value: str
    interval: str


def key_chance(label: str, estimate: Estimate) -> Key:
    interval = tr("{low} to {high}", low=percent(estimate.low), high=percent(estimate.high))
    return Key(label, rounded(estimate), interval)


def risk_name(scenario: Scenario) -> str:
    return tr("Rout") if scenario.mode.whole_armies else tr("A death")


def game_of(scenario: Scenario) -> str:
    return catalogue.system(scenario.system).title


def credits_of(*scenarios: Scenario) -> list[str]:
    return list(dict.fromkeys(tr(catalogue.system(scenario.system).credit) for scenario in scenarios))


@dataclass(frozen=True)
class Outcome:
    scenario: Scenario
    summary: Summary

    def facts(self) -> list[str]:
        count = tr("{count} fights, seed {seed}", count=figure(self.summary.fights), seed=self.summary.seed)
        return [game_of(self.scenario), count]

    def key_figures(self) -> Iterator[Key]:
        summary, mode = self.summary, self.scenario.mode
        yield key_chance(tr("Wins"), measured(summary, "win"))
        if not mode.contest:
            yield key_chance(risk_name(self.scenario), measured(summary, "death"))
        if not (mode.contest or mode.whole_armies):
            yield key_chance(tr("All down"), measured(summary, "wipe"))
        mean, low, high = summary.rounds.mean, figure(summary.rounds.low, ".2f"), figure(summary.rounds.high, ".2f")
        yield Key(tr("Rounds", self.scenario.system), figure(mean, ".1f"), tr("{low} to {high}", low=low, high=high))

    def wins(self) -> Bars:
        rows = [
            Row(
                self.scenario.shown(name),
                [side.win],
                tr("played by {agent}", agent=agent_name(side.agent)),
                f"side{index}",
            )
            for index, (name, side) in enumerate(self.summary.sides.items())
        ]
        draws = [Row(tr("(a draw)"), [self.summary.draw], tone="neutral")] * (self.summary.draw.mean > 0)
        return Bars([chances(tr("Wins (95% interval)"))], [*rows, *draws])

    def armies(self) -> Bars | None:
        armies = {name: side for name, side in self.summary.sides.items() if isinstance(side, ArmySummary)}
        rows = [
            Row(
                self.scenario.shown(name),
                [army.casualties, army.routed],
                tr("{count} soldiers", count=figure(army.size)),
            )
            for name, army in armies.items()
        ]
        casualties = amounts(tr("Casualties"), (army.casualties for army in armies.values()), "bad")
        return Bars([casualties, chances(tr("Routed"), "bad")], rows) if rows else None

    def lengths(self) -> Histogram:
        return histogram(tr("Share of fights"), self.summary.fights_by_rounds)

    def fates(self, side: int) -> dict[str, str]:
        """The statuses in which that side's fighters are seen to end, with their names."""
        names = {
            "standing": tr("standing"),
            "fled": tr("fled"),
            "surrendered": tr("surrendered"),
            "down": tr("down"),
            "dead": tr("dead"),
        }
        if contest := self.scenario.mode.contest:
            flees = bool(self.scenario.sides[side].flees)
            names |= {f.status.name.lower(): tr(f.label) for f in contest.fates if f.flees in (None, flees)}
        fighters = self.fighters(side).values()
        return {key: name for key, name in names.items() if any(getattr(one, key).mean for one in fighters)}

    def fighters(self, side: int | None = None) -> dict[str, FighterSummary]:
        entrants = (entrant for entrant in self.scenario.fighters if side in (None, entrant.side))
        return {entrant.label: self.summary.fighters[entrant.id] for entrant in entrants}

    def _parts(self) -> list[str]:
        return [name for name in self.scenario.mode.tallies if name.startswith(_WOUNDS)]

    def wounds(self) -> HeatMap | None:
        parts = self._parts()
        rows = [Row(label, [one.tallies[part] for part in parts]) for label, one in self.fighters().items()]
        seen = [estimate for row in rows for estimate in row.estimates if estimate and estimate.mean]
        measure = amounts(tr("Damage taken in a fight"), seen, "bad")
        columns = [_spoken(part.removeprefix(_WOUNDS)) for part in parts]
        return HeatMap(measure, "", "", columns, rows, margins=True) if seen else None

    def bodies(self) -> tuple[Measure, dict[str, dict[str, float]]]:
        """For each side that is ever wounded, the share of its wounds that each part takes."""
        bodies = {}
        for index, side in enumerate(self.scenario.sides):
            fighters = self.fighters(index).values()
            taken = {part: sum(one.tallies[part].mean for one in fighters) for part in self._parts()}
            if total := sum(taken.values()):
                bodies[self.scenario.shown(side.name)] = {
                    part.removeprefix(_WOUNDS): amount / total for part, amount in taken.items()
                }
        return chances("", "bad", max(share for body in bodies.values() for share in body.values())), bodies

    def averages(self) -> Table:
        fighters = self.fighters()
        others = [name for name in self.scenario.mode.tallies if name not in self._parts()]
        others = [name for name in others if any(one.tallies[name].mean for one in fighters.values())]
        rows = [
            (label, *map(with_margin, (one.damage_dealt, one.damage_taken, *(one.tallies[name] for name in others))))
            for label, one in fighters.items()
        ]
        return Table((tr("Fighter"), tr("Deals"), tr("Takes"), *map(_spoken, others)), rows)

    def fights(self) -> Iterator[tuple[str, str, Playback]]:
        """Each with its heading, and why it was chosen."""
        summary = self.summary
        why = tr("The usual winner, at the usual cost and in the usual time.")
        yield tr("A typical fight"), why, Playback(self.scenario, summary.seed, summary.typical_fight)
        if summary.worst_fight != summary.typical_fight:
            why = tr(
                "The worst for {side} out of {count}.",
                side=self.scenario.shown(summary.players),
                count=figure(summary.fights),
            )
            yield tr("The worst fight"), why, Playback(self.scenario, summary.seed, summary.worst_fight)

    def page(self, template: str, kind: str, lines: list[str], **values: Any) -> str:
        """A report that is all about this scenario."""
        about = {"description": self.scenario.description, "credits": credits_of(self.scenario), "outcome": self}
        values = about | {"facts": self.facts(), "keys": list(self.key_figures())} | values
        return render(template, kind=kind, title=self.scenario.title, verdict=lines, **values)


def _spoken(tally: str) -> str:
    return tr(tally.replace("_", " "), "Tally").capitalize()


def run_page(scenario: Scenario, summary: Summary, pairings: list[Pairing]) -> str:
    lines, levels = (
        [*verdict(scenario, summary), range_line(scenario, pairings)],
        Table(*range_table(scenario, pairings)),
    )
    return Outcome(scenario, summary).page("run.html", tr("How the fight goes"), lines, levels=levels)
