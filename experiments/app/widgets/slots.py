"""A value in a file, with the way to change it and the mistakes that lie in it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from ....scenarios.errors import KeyPath
from ....scenarios.model.schema import ScenarioSpec
from ....sim.language.translation import speaking
from ..files.entries import Address, Entry
from ..files.shapes import Shape
from ..state import Tab


@dataclass(frozen=True)
class Slot:
    value: Any  # None when it is left out
    put: Callable[[Any], object]  # None takes it out
    shape: Shape
    mistakes: tuple[tuple[KeyPath, str], ...]
    lang: str  # the file's

    @property
    def table(self) -> dict[str, Any]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> list[Any]:
        """A lone value stands for a list of one."""
        return self.value if isinstance(self.value, list) else [] if self.value is None else [self.value]

    @property
    def messages(self) -> list[str]:
        return [text for _, text in self.mistakes]

    def messages_outside(self, keys: Iterable[str | int]) -> list[str]:
        """Those that no field under these keys shows."""
        shown = {(key,) for key in keys}
        return [text for path, text in self.mistakes if path[:1] not in shown]

    def __truediv__(self, key: str | int) -> "Slot":
        def put(value: Any) -> None:
            if isinstance(key, int):
                self.put([*self.items[:key], *([] if value is None else [value]), *self.items[key + 1 :]])
            else:
                self.put({name: item for name, item in (self.table | {key: value}).items() if item is not None})

        mistakes = tuple((path[1:], text) for path, text in self.mistakes if path[:1] == (key,))
        value = self.items[key] if isinstance(key, int) else self.table.get(key)
        return Slot(value, put, self.shape.inner(key), mistakes, self.lang)

    def holding(self, value: Any) -> "Slot":
        return replace(self, value=value)

    def tidy(self) -> "Slot":
        """The same, but its key goes when it is emptied."""
        return replace(self, put=lambda value: self.put(value or None))

    def append(self, item: Any) -> None:
        self.put([*self.items, item])

    def worded(self, wording: Callable[..., str], *arguments: Any) -> str:
        """A word as this file would write it."""
        with speaking(self.lang):
            return wording(*arguments)


def fight_slot(tab: Tab) -> Slot:
    fight = tab.fight
    mistakes = tuple(fight.mistakes_under(Address(fight.path, ())))

    def put(data: Any) -> None:
        tab.edit(lambda files: files.update({fight.path: data}))

    return Slot(fight.data, put, Shape(fight.mode, ScenarioSpec), mistakes, fight.lang)


def entry_slot(tab: Tab, entry: Entry) -> Slot:
    fight = tab.fight
    mistakes = tuple(fight.mistakes_under(*entry.addresses))

    def put(data: Any) -> None:
        tab.edit(lambda files: entry.become(files, data))

    return Slot(entry.data, put, Shape(fight.mode, fight.mode.fighter), mistakes, fight.lang)
