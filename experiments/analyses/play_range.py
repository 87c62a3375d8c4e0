"""`if_played`: how a verdict moves from careless to sharp play, on each side."""

import threading
from dataclasses import dataclass
from itertools import product
from typing import Any

from ...scenarios import Scenario, load
from ...sim.language.translation import tr
from ..running.batches import chosen_seed, fight_count
from ..running.progress import OnProgress, per_call, tracked
from ..running.results import ScenarioLike
from ..running.trials import trials
from ..statistics.intervals import Estimate
from ..statistics.verdict import rounded

DEFAULT_FIGHTS = 1000  # for each pairing: within 3 points

# Careless, ordinary and sharp play. The first is above level 0, so that a side still pursues its goal.
LEVELS = ("level:10", "regular", "level:100")


@dataclass(frozen=True)
class Pairing:
    players: str  # the agent of the players and their allies
    foes: str
    win: Estimate
    any_dead: Estimate  # for an army, a rout

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {"win": self.win.as_dict(), "any_dead": self.any_dead.as_dict()}


@per_call
def if_played(
    scenario: ScenarioLike,
    fights: int | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> list[Pairing]:
    """Three levels of the players against three of their foes, on the same dice."""
    base, fights, pairs = load(scenario), fight_count(fights, DEFAULT_FIGHTS), list(product(LEVELS, LEVELS))
    friendly = {side.name: team == base.teams[base.players] for side, team in zip(base.sides, base.teams, strict=True)}
    variants = [
        base.with_agents({name: ours if friend else theirs for name, friend in friendly.items()})
        for ours, theirs in pairs
    ]
    with tracked(progress, fights * len(pairs), tr("fights")) as meter:
        played = trials(variants, chosen_seed(seed), range(fights), jobs, meter.update)
    return [Pairing(*pair, one.estimate("win"), one.estimate("death")) for pair, one in zip(pairs, played, strict=True)]


def range_line(scenario: Scenario, pairings: list[Pairing]) -> str:
    """For a verdict."""

    def span(estimates: list[Estimate]) -> str:
        low, high = (rounded(pick(estimates, key=lambda each: each.mean)) for pick in (min, max))
        return tr("stays at {share}", share=low) if low == high else tr("runs from {low} to {high}", low=low, high=high)

    win, death = span([each.win for each in pairings]), span([each.any_dead for each in pairings])
    if scenario.mode.contest or scenario.mode.whole_armies:
        return tr("By how well each side plays, the win {win}.", win=win)
    return tr("By how well each side plays, the win {win}, and the risk of a death {death}.", win=win, death=death)


def range_table(scenario: Scenario, pairings: list[Pairing]) -> tuple[list[str], list[list[str]]]:
    """Headers, and a row for each level of the players."""
    lethal = not (scenario.mode.contest or scenario.mode.whole_armies)
    cells = {
        (each.players, each.foes): f"{rounded(each.win)} / {rounded(each.any_dead)}" if lethal else rounded(each.win)
        for each in pairings
    }
    headers = [tr("Win / a death") if lethal else tr("Wins")]
    headers += [tr("Careless foes"), tr("Ordinary foes"), tr("Sharp foes")]
    names = (tr("Careless players"), tr("Ordinary players"), tr("Sharp players"))
    return headers, [[name, *(cells[ours, foes] for foes in LEVELS)] for name, ours in zip(names, LEVELS, strict=True)]
