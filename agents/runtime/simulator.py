"""A scenario on the engine, one fight at a time or a batch."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from numbers import Integral
from threading import Event
from typing import Any

import numpy as np

from ...scenarios import InputError
from ...sim.core import records
from ...sim.core.decisions import is_legal, legal_answer
from ...sim.core.dice import fight_key
from ...sim.core.machine import begin
from ...sim.core.state import MAX_QUESTIONS, NO_ANSWER, NOBODY, Ending
from ..learned.policies import Learned
from ..registry import Agent, PythonPolicy
from .assignment import assign_controllers
from .consulting import actions_of, decider_of
from .controllers import Controllers
from .jobs import Command
from .kernel import kernel_for
from .setup import Columns, FightSetup, kept_rows, most_rows, new_job
from .spaces import Layout, Observations, layout_of, room_for
from .vector_pool import VectorPool

MOST_SEED = 2**63 - 1

_STEPS_A_LOOK = 1.5  # for a wall or a body in the way


def whole_argument(name: str, value: Any, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} cannot be {value!r}. Give a whole number from {low} to {high:,}.")
    return int(value)


def _floats(part: Any) -> np.ndarray:
    return records.raw(part).view(np.float32)


class Simulator(FightSetup):
    _REBUILT = (*FightSetup._REBUILT, "kernel", "job", "_advisers")

    steps_taken = 0  # by its batches: a measure of work that, unlike time, is the same on every machine
    dice = 0, 0  # the seed and the number of the fight that was last begun
    before_round: Callable[[], None] | None = None  # called whenever the fight is between two rounds

    def _build(self) -> None:
        super()._build()
        self.kernel = kernel_for(self.scenario.system, self.scenario.spec.mode)
        self.job = new_job(len(self.scenario.fighters))
        self._steps = self.job.steps
        self._advisers: deque[tuple[Sequence[Agent], Controllers]] = deque(maxlen=4)  # the last that were asked

    def restore(self, state: bytes) -> None:
        self._reset()
        self.state().data[:] = state

    def suggestion(self, agents: Sequence[Agent]) -> int:
        """What these agents would answer to the question at hand. The fight is left exactly as it was."""
        if isinstance(agent := agents[self.fight.decider], PythonPolicy):
            return self._policy_answer(agent)
        before, kept = self.state().tobytes(), self.controllers
        try:
            self.controllers = self._advising(agents)
            self._reset()
            self.play_on()
            return self.controllers.suggested
        finally:
            self.controllers = kept
            self.restore(before)

    def _advising(self, agents: Sequence[Agent]) -> Controllers:
        for asked, controllers in self._advisers:
            if asked == agents:
                return controllers
        self._advisers.append((agents, assign_controllers(self.scenario, self.fight, agents, self.external, True)))
        return self._advisers[-1][1]

    def evaluation(self, policy: Learned) -> tuple[float, list[float]]:
        """The policy's win chance for the decider's team, and its score for each legal answer."""
        self.suggestion(agents := [policy] * len(self.agents))
        workspace = self._advising(agents).workspace
        return workspace.win_chance, [workspace.scores[position] for position in range(self.fight.choices)]

    @property
    def over(self) -> bool:
        return self.fight.ending != Ending.UNDER_WAY

    def begin(self, seed: int, number: int) -> None:
        """Start a fight, and play on to its end or to the first question for Python."""
        self.clear_history()
        self._reset()
        self.dice = seed, number
        begin(self.fight, fight_key(seed, number))
        self.play_on()

    def _reset(self) -> None:
        self.controllers.given, self.controllers.search.under_way, self.fight.log.count = NO_ANSWER, False, 0

    def legal_answers(self) -> list[int]:
        return [legal_answer(self.fight, position) for position in range(self.fight.choices)]

    def answer(self, choice: int) -> None:
        if not is_legal(self.fight, choice):
            raise ValueError(f"{choice} is not among the legal answers {self.legal_answers()}")
        self.controllers.given = choice
        self.play_on()

    def play_on(self) -> None:
        fight, job = self.fight, self.job
        while True:
            if self.before_round and fight.between_rounds and not self.over:
                self.before_round()
            job.command, job.fresh, job.steps = Command.PLAY, False, 1 if self.before_round else self._steps
            stopped = self.kernel(fight, self.controllers, job) > 0
            self.read_log()
            if stopped and (self.over or fight.decider in self.external):
                return
            if stopped:
                self.controllers.given = self._policy_answer(self.policies[fight.decider])

    def _policy_answer(self, policy: PythonPolicy) -> int:
        scenario, (seed, number) = self.scenario, self.dice
        layout = layout_of(scenario.system, scenario.spec.mode, room_for(scenario), policy.version)
        answers, facts = self.answers_by_action(layout), self.decider(layout) | {"seed": seed, "fight": number}
        info = {key: np.array([value], object if isinstance(value, str) else int) for key, value in facts.items()}
        seen = self.observation(self.fight.decider, layout, answers)
        return answers[int(actions_of(policy, scenario, layout, seen, info)[0])]

    def decider(self, layout: Layout) -> dict[str, Any]:
        """Who is asked what, by name."""
        return decider_of(
            self.scenario,
            layout,
            NOBODY if self.over else self.fight.decider,
            self.fight.question,
            self.fight.round_number,
        )

    def answers_by_action(self, layout: Layout) -> dict[int, int]:
        """The legal answers, under the numbers that an environment gives them."""
        fight = self.fight
        self.observe(fight.decider)
        rows, first = list(fight.row_fighters), layout.offsets[fight.question]
        return {
            first + (rows.index(choice) if fight.asks_target else choice): choice for choice in self.legal_answers()
        }

    def observation(self, viewer: int, layout: Layout, legal: Collection[int]) -> Observations:
        """A batch of one."""
        fight, count = self.fight, len(self.scenario.fighters)
        self.observe(viewer, layout.version)
        seen: Observations = {name: np.zeros_like(array) for name, array in layout.empty(1).items()}
        own, rows = _floats(fight.observation), _floats(fight.rows).reshape(len(fight.rows), -1)[:count]
        if layout.version:
            own = np.concatenate([own[: len(layout.question_names)], own[MAX_QUESTIONS:], _floats(fight.extras)])
            rows = np.hstack([rows, _floats(fight.extra_rows).reshape(len(fight.rows), -1)[:count]])
        seen["fight"][0], seen["fighters"][0, :count] = own, rows
        seen["present"][0, :count] = seen["action_mask"][0, list(legal)] = 1
        return seen

    def observe(self, viewer: int, version: int = 0) -> None:
        """Fill `fight.observation` and `fight.rows`."""
        self.job.command, self.job.viewer, self.job.version = Command.OBSERVE, viewer, version
        self.kernel(self.fight, self.controllers, self.job)

    def batch(self, seed: int, first: int, count: int, stop: Event) -> tuple[Columns, Columns]:
        """Return columns for the fights, and for the fighters as fights × fighters."""
        job, most = self.job, most_rows(self.scenario)
        if not 0 < count <= most or self.external:
            raise ValueError(f"a batch holds 1 to {most} fights, and no external side")
        if self.policies and not job.carry_over.party.address:
            return VectorPool(self, count, room_for(self.scenario)).batch(seed, first, count, stop)
        self._reset()
        job.command, job.seed, job.number, job.fresh = Command.BATCH, seed, first, True
        job.wanted, job.done, job.steps = count, 0, self._steps
        while job.done < count and not stop.is_set():
            self.fight.ground.looks = 0
            left = self.kernel(self.fight, self.controllers, job)
            self.steps_taken += self._steps - left + int(_STEPS_A_LOOK * self.fight.ground.looks)
            if left > 0 and not self.over:  # a party that is carried over meets its policy one fight at a time
                self.dice = seed, job.number
                self.controllers.given = self._policy_answer(self.policies[self.fight.decider])
                job.command = Command.BATCH
        return kept_rows(job, self.scenario, count)
