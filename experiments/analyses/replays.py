"""One fight, told die by die."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...agents.runtime.simulator import Simulator
from ...scenarios import Scenario
from ...sim.core.events import Common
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

    def lines(self) -> Iterator[str]:
        return (line_of(told) for told in self.told)

    def as_dict(self) -> dict[str, Any]:
        fight, fighters = self.simulator.fight, self.scenario.fighters
        ids = {index: fighter.id for index, fighter in enumerate(fighters)}
        events, round_number = [], 0
        for logged_event, text, section in self.told:
            round_number = logged_event.values[0] if logged_event.kind == Common.ROUND else round_number
            actors = {"actor": ids.get(logged_event.actor), "target": ids.get(logged_event.target)}
            events.append({"round": round_number, **actors, "text": text, "section": section})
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


def line_of(told: Sentence) -> str:
    if told.event.kind in (Common.ROUND, Common.ENDS):
        return f"\n{told.text}"
    return f"  {told.text} [§{told.section}]" if told.section else f"  {told.text}"


def replay(scenario: Scenario, seed: int, number: int) -> Replay:
    """The same fight as row `number` of a run with this seed."""
    simulator = Simulator(scenario, logged=True)
    simulator.begin(seed, number)
    return Replay(scenario, seed, number, simulator.new_sentences(), simulator)
