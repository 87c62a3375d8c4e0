"""One fight, told die by die."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...agents.runtime.simulator import Simulator
from ...scenarios import Scenario
from ...scenarios.staging.events import Event, named_events
from ...sim.core.state import NOBODY, Ending, Status
from ...sim.interface.narration import Sentence
from ..running.battles import final_tolls


@dataclass(frozen=True)
class Replay:
    scenario: Scenario
    seed: int
    number: int
    told: list[Sentence]
    simulator: Simulator  # as the fight ended

    @property
    def events(self) -> list[Event]:
        return list(named_events(self.scenario, self.simulator.history, 0))

    def lines(self) -> Iterator[str]:
        return (event.line for event in self.events)

    def as_dict(self) -> dict[str, Any]:
        fight, fighters = self.simulator.fight, self.scenario.fighters
        keys = ("round", "actor", "target", "text", "section")
        events = [{key: getattr(event, key) for key in keys} for event in self.events]
        return {
            "seed": self.seed,
            "fight": self.number,
            "winner": None if fight.winner == NOBODY else self.scenario.sides[fight.winner].name,
            "ending": Ending(fight.ending).name.lower(),
            "rounds": fight.round_number,
            "fighters": {
                entrant.id: {"status": Status(fighter.status).name.lower(), "dying": fighter.dying, "hp": fighter.hp}
                for entrant, fighter in zip(fighters, fight.fighters, strict=False)
            },
            **({"sides": final_tolls(self.scenario, fight)} if self.scenario.army_sizes else {}),
            "events": events,
        }


def replay(scenario: Scenario, seed: int, number: int) -> Replay:
    """The same fight as row `number` of a run with this seed."""
    simulator = Simulator(scenario, logged=True)
    simulator.begin(seed, number)
    return Replay(scenario, seed, number, simulator.new_sentences(), simulator)
