"""The shapes of actions and observations, which depend only on the mode and on the most fighters allowed."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import get_args, get_origin, get_type_hints

import numpy as np

from ...scenarios import Scenario
from ...sim.core import records
from ...sim.core.state import ERRANDS, MAX_QUESTIONS, Fight, FighterExtras, FightExtras, Move
from ...sim.interface import catalogue
from ...sim.interface.briefing import FightBriefing, FighterBriefing
from ...sim.interface.conditions import MEASURES
from ...sim.interface.narration import spoken
from ...sim.interface.observation import FARTHEST
from ...sim.interface.system import Mode
from ...sim.interface.vocabulary import Measure

DEFAULT_MAX_FIGHTERS = 16
VERSIONS = (0, 1)

Observations = dict[str, np.ndarray]


@cache
def _field_names(fight: type[Fight], version: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    hints = get_type_hints(fight)
    parts = ((hints["observation"], FightExtras), (get_args(hints["rows"])[0], FighterExtras))
    own, rows = (tuple(name for record in both[: 1 + version] for name in _flat(record, version)) for both in parts)
    return own, rows


def _flat(record: type[records.Record], version: int) -> Iterator[str]:
    """From `-v1` on, an array's items go by the names of the enum that its declaration gives after its length."""
    hints = get_type_hints(record, include_extras=True)
    for name, _ in records.layout(record)._fields_:
        if isinstance(hints[name], type) and issubclass(hints[name], records.Record):
            yield from (f"{name}.{leaf}" for leaf in _flat(hints[name], version))
            continue
        kind, *notes = get_args(hints[name])
        if get_origin(kind) is not records.Slots:
            if hints[name] != records.Float32:
                raise TypeError(f"every field of an observation is a Float32, and {name} is not")
            yield name
            continue
        (item,), (length, *members) = get_args(kind), notes
        stems = [f"{name}[{index}]" for index in range(length)]
        if version and members:
            stems = [f"{name}.{member.name.lower()}" for member in members[0]][:length]
        yield from stems if item == records.Float32 else (f"{s}.{leaf}" for s in stems for leaf in _flat(item, version))


def briefed_measures(mode: Mode) -> list[Measure]:
    """The conditions of tactics files, less those that roll a die."""
    common = [known for name, known in MEASURES.items() if name not in ("d6", "d100", "fight d100")]
    return [*common, *mode.vocabulary.measures.values()]


def room_for(*scenarios: Scenario) -> int:
    """The rows of an observation, by default."""
    return max(DEFAULT_MAX_FIGHTERS, *(len(scenario.fighters) for scenario in scenarios))


def options_of(options: type[IntEnum], errands: bool = False) -> list[IntEnum]:
    return [option for option in options if errands or options is not Move or option not in ERRANDS]


class Layout:
    """Actions are each question's options in turn, and then one for each row of fighters.

    `version` is that of the environments. The moves that need doors, bodies or captives have no actions in 0.
    If `briefed`, the fields of 0 are followed by the other inputs of an advised network.
    """

    def __init__(self, mode: Mode, max_fighters: int, version: int = 0, briefed: bool = False) -> None:
        self.max_fighters, self.version, self.highest = max_fighters, version, FARTHEST if version else 1.0
        self.fight_fields, self.fighter_fields = _field_names(mode.fight, version)
        if version:
            asked = (f"question.{question.name.lower()}" for question in sorted(mode.questions))
            self.fight_fields = (*asked, *self.fight_fields[MAX_QUESTIONS:])
        self.action_names: list[str] = []
        self.offsets, self.widths = [-1] * MAX_QUESTIONS, [0] * MAX_QUESTIONS
        self.question_names = [spoken(question) for question in sorted(mode.questions)]
        for question, options in mode.questions.items():
            if options is not None:
                self.offsets[question] = len(self.action_names)
                names = {int(option): spoken(option) for option in options_of(options, version > 0)}
                self.action_names += [f"{spoken(question)}: {names.get(n, 'unused')}" for n in range(max(names) + 1)]
                self.widths[question] = max(names) + 1
        self.first_target, self.briefed = len(self.action_names), briefed
        if briefed:
            self._add_briefing(mode)
        self.offsets = [self.first_target if offset < 0 else offset for offset in self.offsets]
        self.action_names += [f"target: row {row}" for row in range(max_fighters)]

    def _add_briefing(self, mode: Mode) -> None:
        """In the order of `learned.inputs.write_briefing`."""
        asked = [*self.question_names, *range(len(self.question_names), MAX_QUESTIONS)]
        self.fight_fields += (
            *_flat(FightExtras, 1),
            *(f"briefing: {name}" for name in _flat(FightBriefing, 1)),
            *(f"condition: {known.name}" for known in briefed_measures(mode)),
            *(
                f"advice: {number if name.endswith(': unused') else name}"
                for number, name in enumerate(self.action_names)
            ),
            *(f"restricted: {name}" for name in asked),
        )
        self.fighter_fields += (*_flat(FighterExtras, 1), *(f"briefing: {name}" for name in _flat(FighterBriefing, 1)))

    def names(self) -> dict[str, list[str]]:
        """What each position means."""
        return {"fight": list(self.fight_fields), "fighter": list(self.fighter_fields), "actions": self.action_names}

    def converted(self, seen: Observations, to: "Layout") -> Observations:
        """A batch as it is in another layout, of the same version or an earlier one."""
        if self.briefed:
            fight, rows = seen["fight"][:, : len(to.fight_fields)], seen["fighters"][..., : len(to.fighter_fields)]
            seen = seen | {"fight": fight, "fighters": rows}
        if to.version < self.version:
            seen = self._as_first_version(seen, to)
        if to.max_fighters == self.max_fighters:
            return seen

        def fitted(array: np.ndarray) -> np.ndarray:
            """The rows in use come first, and the last actions are the rows'."""
            length = array.shape[1] + to.max_fighters - self.max_fighters
            found = np.zeros((len(array), length, *array.shape[2:]), array.dtype)
            found[:, : array.shape[1]] = array[:, :length]
            return found

        return {name: array if name == "fight" else fitted(array) for name, array in seen.items()}

    def _as_first_version(self, seen: Observations, to: "Layout") -> Observations:
        asked = len(self.question_names)
        fight = np.insert(seen["fight"], [asked] * (MAX_QUESTIONS - asked), 0, axis=1)[:, : len(to.fight_fields)]
        rows = np.minimum(seen["fighters"][..., : len(to.fighter_fields)], 1)
        hidden = seen["present"] > seen["fighters"][..., self.fighter_fields.index("in_sight")]
        rows[hidden, to.fighter_fields.index("distance")] = 1
        kept = self.actions_from(to, np.arange(to.first_target + self.max_fighters))
        return seen | {"fight": np.minimum(fight, 1), "fighters": rows, "action_mask": seen["action_mask"][:, kept]}

    def actions_from(self, other: "Layout", actions: np.ndarray) -> np.ndarray:
        """The same actions, by their numbers here."""
        shifts = np.full(other.first_target + 1, self.first_target - other.first_target)
        for theirs, ours in sorted(set(zip(other.offsets, self.offsets, strict=True))):
            shifts[theirs:] = ours - theirs
        return actions + shifts[np.minimum(actions, other.first_target)]

    def empty(self, count: int) -> Observations:
        return {
            "fight": np.empty((count, len(self.fight_fields)), np.float32),
            "fighters": np.empty((count, self.max_fighters, len(self.fighter_fields)), np.float32),
            "present": np.empty((count, self.max_fighters), np.int8),
            "action_mask": np.empty((count, len(self.action_names)), np.int8),
        }


@cache
def layout_of(system: str, mode: str, max_fighters: int, version: int) -> Layout:
    return Layout(catalogue.system(system).modes[mode], max_fighters, version)
