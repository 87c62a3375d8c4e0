"""The table: its entries, what it shows, and the file that keeps it."""

import copy
import json
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from ...agents.registry import agent_of
from ...agents.runtime.setup import narrated_count
from ...scenarios import InputError, Scenario, load
from ...scenarios.errors import Origin, Source
from ...scenarios.files.writing import to_toml
from ...scenarios.model.overrides import change
from ...scenarios.staging.events import Event
from ...scenarios.staging.questions import Action, Question, action_of, question_of
from ...scenarios.staging.status import FighterView, fighter_views
from ...sim.core.state import NOBODY
from ...sim.language.names import fold
from ...sim.language.translation import tr
from ..running.batches import MOST_FIGHTS, chosen_seed, fight_count, whole
from ..running.progress import per_call
from ..running.trials import fresh_seed
from ..storage.atomic_write import PathLike, refuse_existing, refuse_inputs, save_text
from ..storage.inputs import inputs_of
from . import entries, ground, records, restaging, story
from .course import AGENT_SAID, Course, Step
from .odds import Odds, odds_of
from .position import MAIN, Position
from .reasons import reasons_for
from .remedies import Remedy, remedies_for
from .rolls import Roll, roll_of
from .rosters import roster_of
from .stage import Stage
from .turns import Turn, legal_actions, likely_turns, spelled_turn

DEFAULT_FIGHTS = 2000

Entry = dict[str, Any]


class Table:
    """People play `sides`, by default the players', and the scenario's agents play the others.

    An entry that is refused raises `InputError` and changes nothing. A table belongs to one thread at a time.
    """

    def __init__(
        self,
        scenario: Any,
        seed: int | None = None,
        sides: str | Sequence[str] | None = None,
        *,
        real_dice: str | Sequence[str] = (),
        reactions: str = MAIN,
        record: PathLike | None = None,
        overwrite: bool = False,
        fight: int = 0,
    ) -> None:
        scenario = load(scenario)
        if scenario.spec.mode != "skirmish":
            raise InputError(tr("the table keeps skirmishes only. For this fight, use rixe play."))
        self.seed, self._number, self._inputs = (
            chosen_seed(seed),
            whole("fight", fight, 0, MOST_FIGHTS),
            inputs_of(scenario),
        )
        by_hand = [scenario.players] if sides is None else _sides(scenario, sides)
        if record is not None:
            refuse_inputs([record], self._inputs)
            refuse_existing(record, overwrite)
        start = Position(Course.start(scenario, by_hand, self.seed, fight), frozenset(_sides(scenario, real_dice)))
        start.reactions = entries.checked_reactions(reactions)
        start.run_on()
        self._positions, self._entries, self._undone, self.record = [start], list[Entry](), list[Entry](), record
        self._saved: bytes | None = None
        self._keep(self._positions, [], [])

    @classmethod
    def resume(cls, record: PathLike) -> Self:
        """Go on from a record's last entry, and go on saving there."""
        kept = records.read_record(record)
        if kept.entries is None:
            raise InputError(tr("{path} was not made at the table. Read it with rixe review.", path=record))
        scenario = records.scenario_of(kept, record)
        table = cls(
            scenario, kept.seed, kept.by_hand, real_dice=kept.real_dice, reactions=kept.reactions, fight=kept.fight
        )
        try:
            for entry in kept.entries:
                table._enter(entry)
            same = list(records.facts_of(table._now.course.steps)) == kept.steps
        except (InputError, KeyError, TypeError, AttributeError):
            same = False
        if not same:
            template = (
                "{path} no longer plays as it did: rixe has changed, or the file has. rixe review still reads it. "
                "To play on, start a new record."
            )
            raise InputError(tr(template, path=record))
        table._undone, table.record, table._saved = kept.undone, record, _contents(record)
        return table

    # What it shows.

    @property
    def _now(self) -> Position:
        return self._positions[-1]

    @property
    def scenario(self) -> Scenario:
        """With the fighters who have joined."""
        return self._now.course.stage.scenario

    @property
    def sides(self) -> list[str]:
        """Those that people play."""
        return [self.scenario.sides[side].name for side in sorted(self._now.course.stage.by_hand)]

    @property
    def real_dice(self) -> list[str]:
        return [self.scenario.sides[side].name for side in sorted(self._now.real)]

    @property
    def over(self) -> bool:
        return self._now.course.over

    @property
    def winner(self) -> str | None:
        winner = self._now.course.fight().winner
        return None if winner == NOBODY else self.scenario.sides[winner].name

    @property
    def round(self) -> int:
        return self._waiting_steps(-1)[-1].round

    @property
    def fighters(self) -> dict[str, FighterView]:
        return fighter_views(self.scenario, self._now.course.fight())

    @property
    def order(self) -> list[str]:
        """The ids of those who stand, in the order of the phase under way."""
        fight = self._now.course.fight()
        indexes = dict.fromkeys([*list(fight.order)[: fight.order_count], *range(len(self.scenario.fighters))])
        return [self.scenario.fighters[index].id for index in indexes if fight.fighters[index].active]

    @property
    def open_doors(self) -> list[str]:
        doors = zip(self.scenario.doors, self._now.course.fight().opened, strict=False)
        return [door.name or "" for door, opened in doors if opened]

    @property
    def question(self) -> Question | None:
        """None while dice are wanted, and at the end."""
        return None if self.over or self._now.wanted else question_of(self.scenario, self._now.course.fight())

    @property
    def roll(self) -> Roll | None:
        return self._now.wanted and roll_of(self._now.course.stage, self._now.wanted)

    @property
    def doors(self) -> dict[str, bool]:
        """Whether each that is not locked is open, by its name."""
        opened = self._now.course.fight().opened
        return {ground.door_name(self.scenario, door): opened[n] for n, door in enumerate(self.scenario.doors)}

    @property
    def parts(self) -> list[str]:
        """Where `hit` can land."""
        parts = self._now.course.stage.rules.parts
        return [parts.shown(name) for name in parts.entries] if parts else []

    def state_of(self, fighter: str) -> dict[str, Any]:
        """Its `at`, and the keys of its `state` that are not at their defaults. `correct` takes the same."""
        course, index = self._now.course, self.scenario.fighter_index(fighter)
        table = self.scenario.fighter_tables(course.stage.saved(course.state))[index]
        return {"at": [round(metres, 1) for metres in self.fighters[table["id"]].at], **table.get("state", {})}

    @property
    def state_keys(self) -> list[str]:
        """Those that `correct` takes, besides "at" and "arrives"."""
        keys = restaging.state_spec(self.scenario).keys()
        return [keys.shown(key).replace(" ", "_") for key in keys.entries]

    def value_of(self, fighter: str, path: str) -> Any:
        """What `correct` would replace, or None."""
        first, *inner = change(next(iter(restaging.english_keys(self.scenario, {path: None}))), None).keys
        fields, value = restaging.state_spec(self.scenario).model_fields, self.state_of(fighter)
        value = value.get(first, fields[first].default if first in fields else None)
        for key in inner:
            value = {fold(name): v for name, v in value.items()}.get(fold(key)) if isinstance(value, dict) else None
        return value

    def legal_actions(self) -> list[Action]:
        return legal_actions(self._now.course.stage, self._now.course.fight()) if self.question else []

    def suggest(self) -> Action:
        """What the decider's agent would answer."""
        entries.expect_question(self._now)
        choice, fight = self._now.suggestion(), self._now.course.fight()
        return action_of(self.scenario, fight.decider, fight.question, choice)

    def turns(self) -> list[Turn]:
        """The decider's likely turns. There are none for a reaction."""
        if (question := self.question) is None or question.reaction:
            return []
        return likely_turns(self._now.course, self._now.last.get(self._now.course.fight().decider, ()))

    def _waiting_steps(self, first: int = 0) -> list[Step]:
        """The steps from the `first`, and what has happened so far in one that waits for dice."""
        now, steps = self._now, list(self._now.course.steps[first:])
        if now.wanted:
            state, last = now.course.state, now.course.steps[-1]
            steps.append(
                Step(now.course.stage, self._round(last), state, state, now.wanted.log, now.given, now.correction)
            )
        return steps

    def _round(self, last: Step) -> int:
        fight = self._now.course.fight()
        return fight.round_number + 1 if fight.between_rounds and not self._now.correction else last.round

    @property
    def lines(self) -> list[story.Line]:
        return story.lines(self._waiting_steps())

    @property
    def news(self) -> list[story.Line]:
        """The lines that followed the last entry."""
        steps, earlier = self._waiting_steps(self._now.told), self._positions[-2:-1]
        if earlier and (wanted := earlier[0].wanted) and steps and steps[0].log[: len(wanted.log)] == wanted.log:
            told = wanted.log[: narrated_count(wanted.log)]
            steps[0] = steps[0]._replace(
                log=steps[0].log[len(told) :], correction=None if earlier[0].correction else steps[0].correction
            )
        return story.lines(steps)

    @property
    def events(self) -> list[Event]:
        """Die by die."""
        return story.events(self._waiting_steps())

    @per_call
    def odds(self, fights: int | None = None, *, cancel: threading.Event | None = None) -> Odds:
        course = self._now.course
        return odds_of(course.stage, course.state, fresh_seed(self.seed), fight_count(fights, DEFAULT_FIGHTS))

    @per_call
    def remedies(self, fights: int | None = None, *, cancel: threading.Event | None = None) -> list[Remedy]:
        fights = max(2, fight_count(fights, DEFAULT_FIGHTS))
        return [] if self.over else remedies_for(self._now.course, fresh_seed(self.seed, 2), fights)

    def snapshot(self) -> Self:
        """This moment with engines of its own and no record, so that another thread can ask its odds and remedies."""
        twin, course = copy.copy(self), self._now.course
        own = replace(course, stage=Stage(course.stage.scenario, course.stage.by_hand, course.stage))
        twin._positions = [replace(self._now.copy(), course=own, turns={})]
        twin._entries, twin._undone, twin.record = [], [], None
        return twin

    def why(self, fighter: str | None = None, fights: int | None = None) -> list[str]:
        """The reasons for an NPC's choices in the last round in which it made any. By default, the last to act."""
        index, steps, fights = self._npc(fighter), self._now.course.steps, fight_count(fights, DEFAULT_FIGHTS)
        own = [s for s in steps if s.answer and (s.answer.fighter, s.answer.by) == (index, AGENT_SAID)]
        own = [step for step in own if step.answer and not step.stage.asks[step.answer.question].reaction]
        if not own:
            raise entries.no_turn(self.scenario, index)
        return reasons_for([step for step in own if step.round == own[-1].round], fresh_seed(self.seed), fights)

    def _npc(self, name: str | None) -> int:
        now = self._now
        turns = {index: start for index, start in now.turns.items() if index not in now.course.stage.players}
        if name is None and not turns:
            raise InputError(tr("no NPC has had a turn yet."))
        return (
            max(turns, key=lambda i: len(turns[i].course.steps)) if name is None else self.scenario.fighter_index(name)
        )

    # Entries.

    def play(self, turn: Turn | str) -> Turn:
        """The decider's whole turn: one of `turns()`, or words such as "strike bandit 2"."""
        entries.expect_question(self._now, turn=True)
        turn = spelled_turn(self._now.course, turn) if isinstance(turn, str) else turn
        self._enter({"kind": "turn", "answers": [[action.question, action.name] for action in turn.actions]})
        return turn

    def answer(self, action: Action | str, always: bool = False) -> None:
        """Answer the one question at hand. With `always`, the fighter answers it so whenever it can."""
        self._enter({"kind": "answer", "answer": action if isinstance(action, str) else action.name, "always": always})

    def give_dice(self, faces: Sequence[int] | None = None) -> None:
        """The faces of `roll`, in its order. Without them, rixe rolls these dice."""
        self._enter({"kind": "dice", "faces": None if faces is None else list(faces)})

    def hit(self, attacker: str, target: str, points: int, part: str | None = None) -> None:
        """The outcome of an attack, which takes the place of the attacker's action. A miss is a hit for 0."""
        self._correct(kind="hit", fighter=self._id(attacker), target=self._id(target), points=points, part=part)

    def miss(self, attacker: str) -> None:
        """The outcome of an attack that harms nobody."""
        self._correct(kind="hit", fighter=self._id(attacker), target=None, points=0, part=None)

    def correct(self, fighter: str, values: Mapping[str, Any]) -> None:
        """Set keys of a fighter's `state`, such as "hp" or "ammo.bow", or its "at" or "arrives"."""
        self._correct(kind="set", fighter=self._id(fighter), values=restaging.english_keys(self.scenario, values))

    def add(self, side: str, fighter: Mapping[str, Any] | str) -> None:
        """A fighter's table, as in a scenario, or what it is `like`. It arrives as the next round opens."""
        index, course = self.scenario.side_index(side), self._now.course
        table = {"like": fighter} if isinstance(fighter, str) else fighter
        tables = restaging.resolved(course.stage, course.state, index, table)
        self._correct(kind="add", side=self.scenario.sides[index].name, fighters=tables)

    def remove(self, fighter: str) -> None:
        """It leaves the field, and counts as having fled."""
        self._correct(kind="remove", fighter=self._id(fighter))

    def skip(self, fighter: str) -> None:
        """It does nothing more in this round, but for defending itself."""
        self._correct(kind="skip", fighter=self._id(fighter))

    def set_door(self, door: str, is_open: bool) -> None:
        name = self.scenario.doors[ground.door_number(self.scenario, door)].name
        self._correct(kind="door", door=name, open=is_open)

    def set_agent(self, side: str, agent: Any) -> None:
        """Have this agent play a side from now on, even one that people played. With None, people play it."""
        if agent is None:
            self.set_by_hand(side)
            return
        name, read = self._side(side), agent_of(agent, Origin(Source(tr("Agent"))), self.scenario)
        handed = [{"kind": "by hand", "side": name, "by_hand": False}] * (name in self.sides)
        changes = [*handed, {"kind": "agent", "side": name, "agent": records.kept_agent(read)}]
        self._enter({"kind": "corrections", "corrections": changes})

    def set_by_hand(self, side: str, by_hand: bool = True) -> None:
        """Take a side over from its agent, or hand it back."""
        self._correct(kind="by hand", side=self._side(side), by_hand=by_hand)

    def apply(self, remedy: Remedy) -> None:
        self._enter({"kind": "corrections", "corrections": list(remedy.corrections)})

    def overrule(self, fighter: str | None = None) -> None:
        """Go back to an NPC's last turn, or to the reactions last taken for a player, to give them by hand."""
        self._enter({"kind": "overrule", "fighter": self.scenario.fighters[self._npc(fighter)].id})

    def set_dice(self, side: str, real: bool = True) -> None:
        self._enter({"kind": "real dice", "side": self._side(side), "real": real})

    def ask_reactions(self, which: str, fighter: str | None = None) -> None:
        """Which a player is asked, or every player: "all", the "main" ones as at first, or "none".

        With "none", its agent answers the main ones that have no standing order. The other two end its orders.
        """
        self._enter({"kind": "reactions", "fighter": fighter and self._id(fighter), "asked": which})

    @property
    def can_undo(self) -> bool:
        return bool(self._entries)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        if not self.can_undo:
            raise InputError(tr("there is nothing to undo."))
        self._keep(self._positions[:-1], self._entries[:-1], [*self._undone, self._entries[-1]])

    def redo(self) -> None:
        if not self.can_redo:
            raise InputError(tr("there is nothing to redo."))
        self._enter(self._undone[-1], self._undone[:-1])

    def save_roster(self, path: PathLike, overwrite: bool = False) -> None:
        """The players' side as it is now, for `--party`."""
        refuse_inputs([path], [*self._inputs, *filter(None, [self.record])])
        save_text(path, to_toml(roster_of(self._now.course)), overwrite)

    def _side(self, name: str) -> str:
        return self.scenario.sides[self.scenario.side_index(name)].name

    def _id(self, name: str) -> str:
        return self.scenario.fighters[self.scenario.fighter_index(name)].id

    def _correct(self, **correction: Any) -> None:
        self._enter({"kind": "corrections", "corrections": [correction]})

    def _enter(self, entry: Entry, undone: Sequence[Entry] = ()) -> None:
        try:
            entry = json.loads(json.dumps(entry, allow_nan=False))  # as it will be read back
        except (TypeError, ValueError):
            raise InputError(tr("give only plain numbers, texts and lists.")) from None
        self._keep([*self._positions, entries.entered(self._now, entry)], [*self._entries, entry], list(undone))

    def _keep(self, positions: list[Position], made: list[Entry], undone: list[Entry]) -> None:
        """The file comes first, so that the table never shows what it has failed to save."""
        if self.record is not None:
            if self._saved is not None and _contents(self.record) not in (self._saved, None):
                template = "something else has changed {path}. Open it again, to go on from what it now holds."
                raise InputError(tr(template, path=self.record))
            real = [self.scenario.sides[side].name for side in sorted(positions[0].real)]
            more = {"real_dice": real, "reactions": positions[0].reactions, "entries": made, "undone": undone}
            record = records.record_of(positions[-1].course, self.seed, self._number, **more)
            records.save_record(record, self.record, overwrite=True)
            self._saved = _contents(self.record)
        self._positions, self._entries, self._undone = positions, made, undone


def _contents(path: PathLike) -> bytes | None:
    try:
        return Path(path).read_bytes()
    except OSError:
        return None


def _sides(scenario: Scenario, names: str | Sequence[str]) -> list[int]:
    return [scenario.side_index(name) for name in ([names] if isinstance(names, str) else names)]
