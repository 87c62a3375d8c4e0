"""Many moments of a fight played out, over threads."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from ...sim.core.state import NO_ANSWER
from ..running.batches import in_order
from ..running.trials import Trial, fresh_seed
from ..table.course import AGENT_SAID, PLAYER, Step
from ..table.odds import Outcomes, played_out
from ..table.stage import Stage


class Query(NamedTuple):
    """Queries with the same `dice` are played on the same dice."""

    stage: Stage
    state: bytes
    fights: int
    dice: int
    choice: int = NO_ANSWER
    decider: bool = False  # as `played_out` takes it


@dataclass(frozen=True)
class Evaluator:
    seed: int
    fights: int  # for a figure that is shown
    jobs: int | None
    meter: Callable[[int], None]

    def part(self, divisor: int) -> int:
        return max(8, self.fights // divisor)

    def trials(self, purpose: int, queries: Iterable[Query]) -> list[Trial]:
        return [one.trial for one in self.outcomes(purpose, queries)]

    def outcomes(self, purpose: int, queries: Iterable[Query]) -> list[Outcomes]:
        """Each purpose has dice of its own, so that what was picked on one's can be measured on another's."""
        seed, found = fresh_seed(self.seed, purpose), []

        def play(one: Query, _: object) -> Outcomes:
            return played_out(one.stage, one.state, fresh_seed(seed, one.dice), one.fights, one.choice, one.decider)

        with closing(in_order(play, queries, self.jobs)) as results:
            for outcomes in results:
                found.append(outcomes)
                self.meter(len(outcomes.trial))
        return found


def is_chosen(step: Step) -> bool:
    """Whether a player or an agent picked its answer among several."""
    return step.answer is not None and step.answer.by in (PLAYER, AGENT_SAID)
