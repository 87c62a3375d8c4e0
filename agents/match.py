"""A fight to step through, read by name, copy, redraw and undo. docs/match.md is its manual."""

import math
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import Any, NamedTuple, Self

from ..scenarios import InputError, Scenario, load
from ..scenarios.errors import Origin, Source
from ..scenarios.staging.events import Event, named_events
from ..scenarios.staging.questions import Action, Question, action_of, question_of
from ..scenarios.staging.saved_state import snapshot
from ..scenarios.staging.status import FighterView, fighter_views
from ..sim.core.dice import AGENT, fight_key, mix
from ..sim.core.events import Common, LoggedEvent
from ..sim.core.state import NOBODY, Ending, Fight
from .learned.policies import shipped_evaluator
from .registry import agent_of
from .runtime.setup import narrated_count
from .runtime.simulator import MOST_SEED, Simulator, whole_argument
from .search.rollouts import determinize

_REDRAWN = 2  # mixed into a clone's key, so that `clone(seed=s)` never has the dice of `Match(seed=s)`


class Choice(NamedTuple):
    round: int
    fighter: str
    action: Action
    forced: bool  # it was the only legal action, so nobody was asked


class Evaluation(NamedTuple):
    win_chance: float  # of the decider's team, if `learned` plays on for everyone
    prior: dict[Action, float]  # how much it favours each legal action. They add up to 1


class _Position(NamedTuple):
    state: bytes
    answer: int | None  # that led here from the position before
    waiting: tuple[LoggedEvent, ...]  # dice and modifiers whose event is still to come


class _Log(NamedTuple):
    """What happened between two positions."""

    first_round: int
    events: tuple[LoggedEvent, ...]


class _Engine(Simulator):
    """A match and its clones share one, and each loads its own position into it."""

    _REBUILT = (*Simulator._REBUILT, "lock")

    def _build(self) -> None:
        super()._build()
        self.lock = RLock()


class Match:
    """The caller decides for `sides` and `fighters`, by default the players' side. Their agents play the others.

    It has the dice of fight number `fight` in `simulate(scenario, seed=seed)`.
    """

    def __init__(
        self,
        scenario: Any,
        seed: int | None = None,
        sides: str | Sequence[str] | None = None,
        *,
        fighters: str | Sequence[str] = (),
        fight: int = 0,
    ) -> None:
        self.scenario = scenario = load(scenario)
        own = [scenario.players] if sides is None and not fighters else map(scenario.side_index, _listed(sides or ()))
        played = [index for side in own for index in scenario.members(side)]
        self._engine = _Engine(scenario, logged=True)
        self._engine.external = sorted({*played, *map(scenario.fighter_index, _listed(fighters))})
        self._engine.set_agents(self._engine.agents)
        self.restart(seed, fight)

    def restart(self, seed: int | None = None, fight: int = 0) -> None:
        """Start the scenario again, which is much faster than making a new match. A seed is drawn if none is given."""
        seed = secrets.randbelow(10**9) if seed is None else whole_argument("seed", seed, 0, MOST_SEED)
        self._start: tuple[int, int] | None = (seed, whole_argument("fight", fight, 0, MOST_SEED))
        with self._engine.lock:
            self._engine.begin(*self._start)
            self._positions: list[_Position] = []
            self._logs: list[_Log] = []
            self._keep(None, self._engine.fight.setup.first_round)

    @property
    def seed(self) -> int | None:
        """None in a clone whose dice were redrawn."""
        return self._start and self._start[0]

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def ending(self) -> str | None:
        with self._loaded() as fight:
            return None if fight.ending == Ending.UNDER_WAY else Ending(fight.ending).name.lower()

    @property
    def winner(self) -> str | None:
        """A side's name. None while the fight is under way, and after a draw."""
        with self._loaded() as fight:
            return None if fight.winner == NOBODY else self.scenario.sides[fight.winner].name

    def reward(self, side: str) -> int:
        """1 if this side or an ally has won, -1 if an enemy has, and otherwise 0."""
        teams, own = self.scenario.teams, self.scenario.side_index(side)
        with self._loaded() as fight:
            return 0 if fight.winner == NOBODY else 1 if teams[fight.winner] == teams[own] else -1

    @property
    def round(self) -> int:
        with self._loaded() as fight:
            return fight.round_number

    @property
    def question(self) -> Question | None:
        """None once the fight is over."""
        with self._loaded() as fight:
            return None if self._engine.over else question_of(self.scenario, fight)

    @property
    def fighters(self) -> dict[str, FighterView]:
        """By id."""
        with self._loaded() as fight:
            return fighter_views(self.scenario, fight)

    @property
    def events(self) -> list[Event]:
        return self._events(self._logs)

    @property
    def latest_events(self) -> list[Event]:
        """Those that followed the last action."""
        return self._events(self._logs[-1:])

    @property
    def choices(self) -> list[Choice]:
        """What the caller's fighters have chosen. Until the end it leaves out the decider's enemies."""
        scenario, choices = self.scenario, []
        with self._loaded() as fight:
            team = fight.fighters[fight.decider].team
            known = {i for i in self._engine.external if self._engine.over or fight.fighters[i].team == team}
            round_number = self._logs[0].first_round
        for event in (*(event for log in self._logs for event in log.events), *self._positions[-1].waiting):
            if event.kind == Common.ROUND:
                round_number = event.values[0]
            elif event.kind == Common.CHOICE and event.actor in known:
                question, answer, legal = event.values[:3]
                action = action_of(scenario, event.actor, question, answer)
                choices.append(Choice(round_number, scenario.fighters[event.actor].id, action, legal == 1))
        return choices

    def legal_actions(self) -> list[Action]:
        """At least two, or none once the fight is over."""
        with self._loaded() as fight:
            answers = [] if self._engine.over else self._engine.legal_answers()
            return [action_of(self.scenario, fight.decider, fight.question, answer) for answer in answers]

    def apply(self, action: Action | str) -> None:
        """Play a legal action, or the one of this name, and go on to the caller's next question or to the end."""
        with self._deciding() as fight:
            legal, round_number = self.legal_actions(), fight.round_number
            if not (found := [one for one in legal if action in (one, one.name)]):
                raise InputError(f"{action!r} is illegal. Choose from: {', '.join(one.name for one in legal)}.")
            answer = found[0].code[1]
            self._play(self._positions[-1], answer)
            self._keep(answer, round_number)

    def suggest(self, agent: Any = None) -> Action:
        """What an agent would do now, by default the decider's own. The match is left as it was."""
        engine = self._engine
        with self._deciding() as fight:
            agents = engine.agents
            if agent is not None:
                asked = agent_of(agent, Origin(Source("suggest")), self.scenario)
                agents = [asked if index in engine.external else own for index, own in enumerate(agents)]
            answer = engine.suggestion(agents)
            return action_of(self.scenario, fight.decider, fight.question, answer)

    def evaluate(self) -> Evaluation:
        """What `master`'s network makes of the position, at a glance. Only skirmishes have one."""
        if not (policy := shipped_evaluator(self.scenario)):
            raise InputError(f"no network judges {self.scenario.system} in mode {self.scenario.spec.mode}.")
        with self._deciding():
            chance, scores = self._engine.evaluation(policy)
            weights = [math.exp(score - max(scores)) for score in scores]
            return Evaluation(
                chance, {one: w / sum(weights) for one, w in zip(self.legal_actions(), weights, strict=True)}
            )

    @property
    def can_undo(self) -> bool:
        return len(self._positions) > 1

    def undo(self) -> None:
        """Take back the last action and all that followed it. The same action would meet the same dice again."""
        if not self.can_undo:
            raise InputError("there is no action to undo.")
        del self._positions[-1], self._logs[-1]

    def clone(self, seed: int | None = None) -> Self:
        """A copy that goes on with the same dice.

        With a `seed`, the coming dice and the secrets of the decider's enemies are redrawn from that seed alone. Such
        a clone cannot undo what came before it, which would bring the real ones back.
        """
        clone = object.__new__(type(self))
        vars(clone).update(vars(self), _positions=[*self._positions], _logs=[*self._logs])
        if seed is not None:
            key = mix(fight_key(whole_argument("seed", seed, 0, MOST_SEED), 0), _REDRAWN)
            with self._loaded() as fight:
                determinize(fight, key, fight.fighters[fight.decider].team)
                fight.agent_key = mix(key, 0)
                position = _Position(self._engine.state().tobytes(), None, self._positions[-1].waiting)
            clone._start, clone._positions = None, [position]
        return clone

    __copy__ = clone

    def saved_round(self) -> dict[str, Any]:
        """The scenario that starts with this round, as `load` takes it. The round's start is found by replaying."""
        engine, saves = self._engine, []
        with engine.lock:
            engine.before_round = lambda: saves.append(snapshot(self.scenario, engine.fight))
            try:
                for index in reversed(range(len(self._positions))):
                    if (answer := self._positions[index].answer) is not None:
                        self._play(self._positions[index - 1], answer)
                    elif self._start:
                        engine.begin(*self._start)
                    if saves:
                        return _with_agents(saves[-1], self.scenario)
            finally:
                engine.before_round = None
        raise InputError("this clone was redrawn after the round began. Save the match that it came from.")

    @contextmanager
    def _loaded(self) -> Iterator[Fight]:
        with self._engine.lock:
            self._engine.restore(self._positions[-1].state)
            yield self._engine.fight

    @contextmanager
    def _deciding(self) -> Iterator[Fight]:
        with self._loaded() as fight:
            if self._engine.over:
                raise InputError("the fight is over. Use undo() or restart().")
            yield fight

    def _play(self, position: _Position, answer: int) -> None:
        engine = self._engine
        engine.restore(position.state)
        engine.history = list(position.waiting)
        # An agent that draws uses one number for each decision. Skipping it makes the next suggestion a fresh draw.
        engine.fight.fighters[engine.fight.decider].draws[AGENT] += 1
        engine.answer(answer)

    def _keep(self, answer: int | None, first_round: int) -> None:
        engine = self._engine
        log = [event for event in engine.history if event.kind != Common.CHOICE or event.actor in engine.external]
        count = narrated_count(log)
        self._positions.append(_Position(engine.state().tobytes(), answer, tuple(log[count:])))
        self._logs.append(_Log(first_round, tuple(log[:count])))

    def _events(self, logs: Sequence[_Log]) -> list[Event]:
        return list(named_events(self.scenario, (event for log in logs for event in log.events), logs[0].first_round))


def _listed(names: str | Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def _with_agents(document: dict[str, Any], scenario: Scenario) -> dict[str, Any]:
    """Those that have a name or a file."""
    for table, fighter in zip(scenario.fighter_tables(document), scenario.fighters, strict=True):
        if isinstance(fighter.agent, str):
            file = fighter.agent_origin.source.folder / fighter.agent
            table["agent"] = str(file.absolute()) if file.is_file() else fighter.agent
    return document
