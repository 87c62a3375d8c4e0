"""A moment at the table, and how the fight runs on from an entry to the next thing that people must say."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...scenarios.staging.questions import action_of
from ...sim.core.decisions import is_legal
from ...sim.core.state import NO_ANSWER, NOBODY, Ending, Fight
from .corrections import TURN_ENDERS
from .course import AGENT_SAID, DEFAULT, PLAYER, Answer, Course
from .rolls import Die, Wanted
from .turns import Plan, legal_actions, next_in, plain_answer

ALL, MAIN, NONE = "all", "main", "none"


@dataclass
class Position:
    """An entry changes a copy, so that undoing it is going back to the one before. Fighters are given by index."""

    course: Course
    real: frozenset[int]  # the sides that roll real dice
    told: int = 0  # the steps before the last entry
    # The step that waits for dice: its answer or its correction, the dice that it has, and those that it wants.
    given: Answer | None = None
    correction: Mapping[str, Any] | None = None
    known: tuple[Die, ...] = ()
    wanted: Wanted | None = None
    plans: dict[int, Plan] = field(default_factory=dict)  # what is left of each turn entered in this round
    last: dict[int, Plan] = field(default_factory=dict)
    orders: dict[tuple[int, int], int] = field(default_factory=dict)  # by fighter and question
    reactions: str = MAIN  # those that a player is asked, unless `asked` has others for it
    asked: Mapping[int, str] = field(default_factory=dict)
    spent: frozenset[int] = frozenset()  # those whose round a correction has ended
    spelling: int = NOBODY  # who is giving its turn answer by answer
    overruled: frozenset[int] = frozenset()  # those for whom rixe chooses no more in this round
    turns: dict[int, "Position"] = field(default_factory=dict)  # where rixe last began to choose for each fighter

    def copy(self) -> Self:
        return replace(self, plans={**self.plans}, last={**self.last}, orders={**self.orders}, turns={**self.turns})

    def run_on(self) -> None:
        while True:
            if self.correction:
                stepped = self.course.corrected(self.correction, self.known, self.real)
            elif (fight := self.course.fight()).ending != Ending.UNDER_WAY:
                self.wanted = None
                return
            elif fight.choices and fight.decider in self.spent and fight.question in self.course.stage.rules.openers:
                fighter = self.course.stage.scenario.fighters[fight.decider].id
                self.correction, self.known = {"kind": "skip", "fighter": fighter, "again": True}, ()
                continue
            elif self._answered(fight):
                choice, by = self.given[2:] if self.given else (NO_ANSWER, "")
                stepped = self.course.stepped(choice, by, self.known, self.real)
            else:
                self.wanted, self.known = None, ()
                return
            if isinstance(stepped, Wanted):
                self.wanted, self.known = stepped, stepped.known
                return
            if not self.correction:
                self.given = None
            elif self.correction["kind"] in TURN_ENDERS:
                index = stepped.stage.scenario.fighter_index(self.correction["fighter"])
                self.spent |= {index} if stepped.fight().fighters[index].acted else set()
            self.course, self.correction, self.known = stepped, None, ()
            if stepped.fight().between_rounds:
                self.plans, self.given, self.spelling = {}, None, NOBODY
                self.overruled = self.spent = frozenset()

    def _answered(self, fight: Fight) -> bool:
        """Find the answer to the question at hand, if there is one. False when a person must give it."""
        if fight.choices == 0:
            self.given = None
            return True
        index, question, stage = fight.decider, fight.question, self.course.stage
        if self.given and self.given[:2] == (index, question) and is_legal(fight, self.given.choice):
            return True
        if index in stage.players or (index in self.overruled and not stage.asks[question].reaction):
            found = self._from_player(fight)
        elif fight.choices == 1:
            found = legal_actions(stage, fight)[0].code[1], AGENT_SAID
        else:
            if self._opens_turn(fight):
                self._mark(index)
            found = self.suggestion(), AGENT_SAID
        if index != self.spelling:
            self.spelling = NOBODY
        self.given = found and Answer(index, question, *found)
        return found is not None

    def suggestion(self) -> int:
        self.course.fight()
        return self.course.stage.engine.suggestion(self.course.stage.engine.agents)

    def _opens_turn(self, fight: Fight) -> bool:
        """A turn is the questions put to a fighter in a row, from one that opens an action or asks for a target."""
        stage = self.course.stage
        if stage.asks[fight.question].reaction or not (fight.question in stage.rules.openers or fight.asks_target):
            return False
        if (start := self.turns.get(fight.decider)) is None:
            return True
        since = self.course.steps[len(start.course.steps) :]
        others = (step.answer for step in since if step.answer and step.answer.fighter != fight.decider)
        begun = start.course.steps[-1].round
        return begun != fight.round_number or any(other.question in stage.rules.openers for other in others)

    def _from_player(self, fight: Fight) -> tuple[int, str] | None:
        index, question, stage = fight.decider, fight.question, self.course.stage
        only = (legal_actions(stage, fight)[0].code[1], DEFAULT) if fight.choices == 1 else None
        reaction, opens = stage.asks[question].reaction, question in stage.rules.openers
        planned, rest = next_in(() if reaction else self.plans.get(index, ()), stage, question)
        if planned and (is_legal(fight, planned.code[1]) or opens or fight.asks_target):
            self.plans[index] = rest
            return (planned.code[1], PLAYER) if is_legal(fight, planned.code[1]) else only
        if only or is_legal(fight, self.orders.get((index, question), NO_ANSWER)):
            return only or (self.orders[index, question], PLAYER)
        if fight.asks_target and not reaction:
            target = fight.fighters[index].target
            return (target, DEFAULT) if index in self.plans and is_legal(fight, target) else None
        asked = ALL if index in self.overruled and index in stage.players else self.asked.get(index, self.reactions)
        main = question in stage.rules.main_reactions
        if opens or asked == ALL or (main and asked == MAIN) or (index == self.spelling and not reaction):
            return None
        if reaction and self._has_chosen_since(index):
            self._mark(index)
        return (self.suggestion() if main else plain_answer(self.course.fight())), DEFAULT

    def _has_chosen_since(self, index: int) -> bool:
        """Whether a player has answered anything, or the round has changed, since rixe last began to react for it."""
        if (start := self.turns.get(index)) is None or start.course.steps[-1].round != self.course.steps[-1].round:
            return True
        since = (step.answer for step in self.course.steps[len(start.course.steps) :] if step.answer)
        return any((answer.fighter, answer.by) == (index, PLAYER) for answer in since)

    def _mark(self, index: int) -> None:
        self.turns[index] = replace(self.copy(), given=None, known=(), wanted=None)

    def plan(self, actions: Plan) -> None:
        fight = self.course.fight()
        self.plans[fight.decider], self.spelling = actions, NOBODY
        if any(action.question == "action" for action in actions):
            self.last[fight.decider] = actions
        else:  # it mends a turn that was cut short, as by the fall of its target
            target = [action for action in actions if action.asks_target][:1]
            scenario, earlier = self.course.stage.scenario, self.last.get(fight.decider, ())
            self.last[fight.decider] = tuple(
                action_of(scenario, fight.decider, one.code[0], target[0].code[1])
                if one.asks_target and target
                else one
                for one in earlier
            )
