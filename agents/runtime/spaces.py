"""The shapes of actions and observations, which depend only on the mode and on the most fighters allowed."""

from enum import IntEnum
from functools import cache
from typing import get_args, get_type_hints

import numpy as np

from ...scenarios import Scenario
from ...sim.core import records
from ...sim.core.state import ERRANDS, MAX_QUESTIONS, Fight, Move
from ...sim.interface.narration import spoken
from ...sim.interface.system import Mode

DEFAULT_MAX_FIGHTERS = 16

Observations = dict[str, np.ndarray]


@cache
def _field_names(fight: type[Fight]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    hints = get_type_hints(fight)
    return tuple(_flat(records.dtype(hints["observation"]), "")), tuple(
        _flat(records.dtype(get_args(hints["rows"])[0]), "")
    )


def _flat(dtype: np.dtype, name: str) -> list[str]:
    if dtype.subdtype:
        return [leaf for index in range(dtype.shape[0]) for leaf in _flat(dtype.base, f"{name}[{index}]")]
    if dtype.names:
        return [leaf for field in dtype.names for leaf in _flat(dtype[field], f"{name}.{field}".lstrip("."))]
    if dtype != np.float32:
        raise TypeError(f"every field of an observation is a Float32, and {name} is not")
    return [name]


def room_for(*scenarios: Scenario) -> int:
    """The rows of an observation, by default."""
    return max(DEFAULT_MAX_FIGHTERS, *(len(scenario.fighters) for scenario in scenarios))


def options_of(options: type[IntEnum], errands: bool = False) -> list[IntEnum]:
    return [option for option in options if errands or options is not Move or option not in ERRANDS]


class Layout:
    """Actions are each question's options in turn, and then one for each row of fighters.

    The moves that need doors, bodies or captives have actions only with `errands`.
    """

    def __init__(self, mode: Mode, max_fighters: int, errands: bool = False) -> None:
        self.max_fighters = max_fighters
        self.fight_fields, self.fighter_fields = _field_names(mode.fight)
        self.action_names: list[str] = []
        self.offsets = [-1] * MAX_QUESTIONS
        self.question_names = [spoken(question) for question in sorted(mode.questions)]
        for question, options in mode.questions.items():
            if options is not None:
                self.offsets[question] = len(self.action_names)
                names = {int(option): spoken(option) for option in options_of(options, errands)}
                self.action_names += [f"{spoken(question)}: {names.get(n, 'unused')}" for n in range(max(names) + 1)]
        self.first_target = len(self.action_names)
        self.offsets = [self.first_target if offset < 0 else offset for offset in self.offsets]
        self.action_names += [f"target: row {row}" for row in range(max_fighters)]

    def names(self) -> dict[str, list[str]]:
        """What each position means."""
        return {"fight": list(self.fight_fields), "fighter": list(self.fighter_fields), "actions": self.action_names}

    def resized(self, seen: Observations, max_fighters: int) -> Observations:
        """A batch with rows added or dropped. Those in use come first, and the last actions are theirs."""

        def fitted(array: np.ndarray) -> np.ndarray:
            length = array.shape[1] + max_fighters - self.max_fighters
            found = np.zeros((len(array), length, *array.shape[2:]), array.dtype)
            found[:, : array.shape[1]] = array[:, :length]
            return found

        return {name: array if name == "fight" else fitted(array) for name, array in seen.items()}

    def empty(self, count: int) -> Observations:
        return {
            "fight": np.empty((count, len(self.fight_fields)), np.float32),
            "fighters": np.empty((count, self.max_fighters, len(self.fighter_fields)), np.float32),
            "present": np.empty((count, self.max_fighters), np.int8),
            "action_mask": np.empty((count, len(self.action_names)), np.int8),
        }
