"""The estimates of a run."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ...sim.core.version import ENGINE_VERSION
from .intervals import Estimate


@dataclass(frozen=True)
class SideSummary:
    agent: str
    win: Estimate
    any_dead: Estimate  # someone is dead or dying
    all_out: Estimate  # nobody is left standing
    wiped_out: Estimate  # nobody is left standing, and nobody got away
    all_dead: Estimate  # everyone is dead or dying


@dataclass(frozen=True)
class ArmySummary(SideSummary):
    """A side in a battle."""

    size: int
    casualties: Estimate
    survivors: Estimate
    routed: Estimate


@dataclass(frozen=True)
class FighterSummary:
    name: str
    side: str
    standing: Estimate
    down: Estimate
    dead: Estimate
    fled: Estimate
    surrendered: Estimate
    dying: Estimate
    dead_or_dying: Estimate
    hp: Estimate
    damage_dealt: Estimate
    damage_taken: Estimate
    tallies: dict[str, Estimate]  # the mode's own columns


@dataclass(frozen=True)
class Summary:
    scenario: str
    system: str
    mode: str
    fights: int
    seed: int
    players: str
    draw: Estimate  # timeouts included
    timeout: Estimate
    rounds: Estimate
    rounds_quantiles: dict[str, int]  # p10, p50 and p90
    typical_fight: int
    worst_fight: int
    sides: dict[str, SideSummary]
    fighters: dict[str, FighterSummary]
    fights_by_rounds: dict[int, int] = field(repr=False)
    engine_version: int = ENGINE_VERSION

    def __repr__(self) -> str:
        wins = ", ".join(f"{name} {side.win.mean:.1%}" for name, side in self.sides.items())
        return f"<Summary of {self.fights:,} fights, seed {self.seed}: {wins}>"

    def as_dict(self) -> dict[str, Any]:
        """What `rixe run --json` prints."""
        return asdict(self)
