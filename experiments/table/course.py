"""The course of a fight: each step of its state machine, with the choice, the dice or the correction behind it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from ...scenarios import Scenario
from ...sim.core.decisions import legal_answer
from ...sim.core.dice import AGENT, fight_key
from ...sim.core.machine import begin
from ...sim.core.state import NO_ANSWER, Ending, Fight
from . import corrections, rolls
from .rolls import Die, Log, Wanted
from .stage import Stage, step

# Who gave an answer. Those of a player or of an agent say how well the side plays.
PLAYER, AGENT_SAID, DEFAULT, FORCED = "player", "agent", "default", "forced"


class Answer(NamedTuple):
    fighter: int
    question: int
    choice: int
    by: str


class Step(NamedTuple):
    stage: Stage  # that of `after`
    round: int
    before: bytes
    after: bytes
    log: Log
    answer: Answer | None = None
    correction: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Course:
    stage: Stage
    state: bytes
    steps: tuple[Step, ...] = ()

    @classmethod
    def start(cls, scenario: Scenario, by_hand: Collection[int], seed: int, number: int) -> Self:
        stage = Stage(scenario, by_hand)
        played = rolls.play(stage, stage.opening, lambda fight: begin(fight, fight_key(seed, number)), (), ())
        assert isinstance(played, rolls.Played)
        return cls(stage, played.state, (Step(stage, stage.first_round, stage.opening, played.state, played.log),))

    def fight(self) -> Fight:
        """The record, which holds this moment until the stage next loads another."""
        return self.stage.load(self.state)

    @property
    def over(self) -> bool:
        return self.fight().ending != Ending.UNDER_WAY

    def stepped(
        self, choice: int = NO_ANSWER, by: str = FORCED, known: Sequence[Die] = (), real: Collection[int] = ()
    ) -> Self | Wanted:
        """One step on. A `choice` is needed when a question has several legal answers."""
        fight, answer = self.fight(), None
        if fight.choices > 0:
            choice = choice if fight.choices > 1 else legal_answer(fight, 0)
            answer = Answer(fight.decider, fight.question, choice, by if fight.choices > 1 else FORCED)

        def act(fight: Fight) -> None:
            fight.fighters[fight.decider].draws[AGENT] += fight.choices > 1  # as `Match` does
            step(self.stage.engine, choice)

        return self._after(self.stage, rolls.play(self.stage, self.state, act, known, real), answer, None)

    def corrected(
        self, correction: Mapping[str, Any], known: Sequence[Die] = (), real: Collection[int] = ()
    ) -> Self | Wanted:
        """A question that has only just been put is put again afterwards, so that its answers fit the new facts."""
        fight, last, course = self.fight(), self.steps[-1], self
        just_asked = fight.choices > 0 and not (last.log or last.correction)
        if just_asked and not corrections.cancels_turn(self.stage, correction, fight.decider):
            course = replace(self, state=last.before, steps=self.steps[:-1])
        stage, state, act = corrections.prepared(course.stage, course.state, correction)
        return course._after(stage, rolls.play(stage, state, act, known, real), None, correction)

    def _after(
        self, stage: Stage, played: rolls.Played | Wanted, answer: Answer | None, correction: Mapping[str, Any] | None
    ) -> Self | Wanted:
        if isinstance(played, Wanted):
            return played
        number = max(stage.first_round, stage.load(played.state).round_number)
        done = Step(stage, number, self.state, played.state, played.log, answer, correction)
        return replace(self, stage=stage, state=played.state, steps=(*self.steps, done))
