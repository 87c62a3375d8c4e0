"""The logs of whole fights as rows, with the same columns in every system.

A system's `event_rows.py` says which of its events are attacks, defences and damage. It works on arrays of positions
in the log, since a run has millions of events. Any event that it leaves alone still gives a row.
"""

import importlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from ..core.declared import declarations
from ..core.events import Common, Line
from ..core.state import NOBODY, Move, Status

NONE = -1  # no position, name or truth value
NO_NUMBER = np.iinfo(np.int32).min

Positions = np.ndarray  # in the log, in ascending order; one found by `latest` may be NONE

_NAMED = ("kind", "event", "manoeuvre", "style", "weapon", "location")
_CARRIED = ("manoeuvre", "style", "weapon")  # from an attack to its damage
_ASIDES = [kind for kind in Common if kind.name.startswith("ABILITY")]


class EventLog:
    """`events` are records of the log, from the start of one fight to the end of another."""

    def __init__(
        self, events: np.ndarray, lines: Mapping[Any, Line], specs: Sequence[Any], teams: Sequence[int]
    ) -> None:
        """`specs` and `teams` are each fighter's."""
        self._lines, self._specs = {**lines, **declarations(Common)}, specs
        self._teams = np.array([*teams, NOBODY])
        kinds = events["kind"]
        kept = np.flatnonzero((kinds != Common.DIE.value) & (kinds != Common.MODIFIER.value))
        self._events, self._places, self.size = events, np.append(kept, 0), len(kept)
        # Each array ends with a spare item, which the position NONE reads.
        self.kind, self.actor, self.target = (np.append(events[key][kept], NONE) for key in ("kind", "actor", "target"))
        ends = self.kind == Common.ENDS.value
        self.fight = np.cumsum(ends) - ends
        self._by_kind = np.argsort(self.kind[:-1].astype(np.int16), kind="stable")
        self._starts = np.searchsorted(self.kind[self._by_kind], np.arange(max(self._lines) + 2))
        self._main = np.flatnonzero(~np.isin(self.kind[:-1], _ASIDES))
        self._codes: dict[str, int] = {}
        self._means = {name: np.full(self.size + 1, NONE, np.int32) for name in _CARRIED}
        self._claimed = np.isin(self.kind, (Common.CHOICE, Common.TURNS))
        self._rows: list[dict[str, Any]] = []

    def find(self, *kinds: int) -> Positions:
        return np.sort(np.concatenate([self._by_kind[self._starts[kind] : self._starts[kind + 1]] for kind in kinds]))

    def having(self, *fields: str) -> Positions:
        """The events of any kind that has all these fields."""
        return self.find(*(kind for kind, line in self._lines.items() if set(fields) <= line.wordings.keys()))

    def is_a(self, at: Positions, *kinds: int) -> np.ndarray:
        return np.isin(self.kind[at], kinds)

    def field(self, at: Positions, name: str) -> np.ndarray:
        """NONE where the event has no such field."""
        slots = np.full(len(self._starts), NONE)
        for kind, line in self._lines.items():
            if name in line.wordings:
                slots[kind] = list(line.wordings).index(name)
        slots = slots[self.kind[at]]
        return np.where(slots == NONE, NONE, self._events["values"][self._places[at], slots])

    def next(self, at: Positions) -> Positions:
        """The event after each, whatever abilities had to say in between."""
        return np.append(self._main, NONE)[np.searchsorted(self._main, at, "right")]

    def previous(self, at: Positions) -> Positions:
        return np.append(self._main, NONE)[np.searchsorted(self._main, at) - 1]

    def poisons(self) -> Positions:
        """Each time that an ability's poison works. The system says what it costs."""
        self.means(at := self.find(Common.POISON_WORKS), weapon=self.name("poison"))
        return at

    def die(self, at: Positions) -> np.ndarray:
        """The face of the die that was rolled just before."""
        before = self._places[at] - 1
        return np.where(self._events["kind"][before] == Common.DIE.value, self._events["values"][before, 1], NO_NUMBER)

    def choices(self, *questions: int) -> Positions:
        """Their field "answer" is what was chosen."""
        found = self.find(Common.CHOICE)
        return found[np.isin(self.field(found, "question"), questions)]

    def latest(self, among: Positions, at: Positions, by: Any = None, keys: Any = None) -> Positions:
        """For each of `at`, the last of `among` up to it in the same fight, or NONE.

        With `by`, it must have that actor, or that value among `keys`.
        """
        keys, by = (0, 0) if by is None else (self.actor[among] if keys is None else keys, by)
        span = self.size + 1
        ranked = np.append(np.sort((keys + 1) * span + among), NONE)
        key, found = np.divmod(ranked[np.searchsorted(ranked[:-1], (by + 1) * span + at, "right") - 1], span)
        return np.where((key == by + 1) & (at != NONE) & (self.fight[found] == self.fight[at]), found, NONE)

    def own(self, among: Positions, at: Positions) -> Positions:
        """As `latest`, of the same actor."""
        return self.latest(among, at, self.actor[at])

    def count(self, at: Positions, found: Positions) -> np.ndarray:
        """How many times each of `at` is among `found`."""
        return np.bincount(found[found != NONE], minlength=self.size)[at]

    def are_allies(self, at: Positions) -> np.ndarray:
        return self._teams[self.actor[at]] == self._teams[self.target[at]]

    def name(self, text: str | None) -> int:
        """The code of a name."""
        return NONE if text is None else self._codes.setdefault(text, len(self._codes))

    def names(self, texts: Iterable[str | None], indexes: np.ndarray) -> np.ndarray:
        return np.array([*map(self.name, texts), NONE])[indexes]

    def members(self, enum: type[IntEnum], values: np.ndarray, plain: int | None = None) -> np.ndarray:
        """The names of an enum's members, spelt as `forbid` takes them. The `plain` one has none."""
        known = {int(member): member.name.lower() for member in enum if member != plain}
        return self.names((known.get(value) for value in range(max(enum) + 1)), values)

    def gear(self, at: Positions, slots: np.ndarray, name_of: Callable[[Any, int], str]) -> np.ndarray:
        """The names of the actors' gear, given a spec and a slot."""
        width, actors = int(slots.max(initial=0)) + 2, self.actor[at]
        pairs = np.where((slots == NONE) | (actors == NOBODY), 0, actors * width + slots + 1)
        codes = np.full(len(self._specs) * width, NONE)
        for pair in np.flatnonzero(np.bincount(pairs, minlength=1)[1:]).tolist():
            codes[pair + 1] = self.name(name_of(self._specs[pair // width], pair % width))
        return codes[pairs]

    def means(self, at: Positions, **means: Any) -> None:
        """Note the manoeuvre, style and weapon of events that may be the `cause` of damage."""
        for name, codes in means.items():
            self._means[name][at] = codes

    def attacks(self, at: Positions, hits: Any, each: Any = 1, roll: Any = NO_NUMBER, **columns: Any) -> None:
        """An event may stand for several attacks, `each`, of which so many hit."""
        self.means(at, **{name: columns[name] for name in _CARRIED if name in columns})
        each = np.broadcast_to(each, at.shape)
        rank = np.arange(each.sum()) - np.repeat(np.cumsum(each) - each, each)
        columns |= {"roll": roll, "success": hits}
        columns = {name: np.repeat(np.broadcast_to(values, at.shape), each) for name, values in columns.items()}
        self._add(np.repeat(at, each), "attack", **columns | {"success": rank < columns["success"]})

    def defences(self, at: Positions, **columns: Any) -> None:
        self._add(at, "defence", **columns)

    def damage(self, at: Positions, points: Any, cause: Positions | int = NONE, **columns: Any) -> None:
        """Its actor is whoever the fighters' table credits, and its target the victim."""
        self._add(at, "damage", damage=points, **{name: self._means[name][cause] for name in _CARRIED} | columns)

    def tests(self, at: Positions, **columns: Any) -> None:
        """Rolls, of which those that have no row yet get one."""
        free = ~self._claimed[at]
        self._add(at[free], "test", **{name: values[free] for name, values in columns.items()})

    def _add(self, at: Positions, kind: str, **columns: Any) -> None:
        self._claimed[at] = True
        self._rows.append(columns | {"at": at, "kind": self.name(kind)})

    def columns(self, first_round: int) -> tuple[dict[str, np.ndarray], dict[str, list[str]]]:
        """The rows, and the names of the codes in each column that has some. Fights count from 0."""
        moves, statuses = self.find(Common.MOVES), self.find(Common.STATUS)
        self._add(moves, "move", manoeuvre=self.members(Move, self.field(moves, "move")))
        self._add(statuses, "status", event=self.members(Status, self.field(statuses, "status")))
        self._add(np.flatnonzero(~self._claimed[:-1]), "other")
        at = np.concatenate([rows["at"] for rows in self._rows])
        order, known = np.argsort(at, kind="stable"), {int(kind): kind.name.lower() for kind in self._lines}
        found = {name: np.full(len(at), NONE, np.int32) for name in (*_NAMED, "success")}
        found |= {name: np.full(len(at), NO_NUMBER, np.int32) for name in ("roll", "damage")}
        found |= {"actor": self.actor[at], "target": self.target[at]}
        found["event"] = self.names(map(known.get, range(len(self._starts))), self.kind[at])
        start = 0
        for rows in self._rows:
            for name in rows.keys() - {"at"}:
                found[name][start : start + len(rows["at"])] = rows[name]
            start += len(rows["at"])
        at, found = at[order], {name: values[order] for name, values in found.items()}
        fight = self.fight[at]
        lengths = np.bincount(fight)
        found |= {"fight": fight, "step": np.arange(len(at)) - np.repeat(np.cumsum(lengths) - lengths, lengths)}
        found["round"] = self._rounds(first_round)[at]
        return found, {name: list(self._codes) for name in _NAMED}

    def _rounds(self, first_round: int) -> np.ndarray:
        """Each event's. What comes before the first round is in the one before it."""
        marks = self.find(Common.ROUND, Common.ENDS)
        opens = self.is_a(marks, Common.ROUND)
        numbers = np.where(opens, self.field(marks, "number"), first_round - 1)
        return np.repeat([first_round - 1, *numbers], np.diff(marks + ~opens, prepend=0, append=self.size))


def joined(*positions: Positions) -> Positions:
    return np.sort(np.concatenate(positions))


def mapping_of(system: str, mode: str) -> Callable[[EventLog], None]:
    return importlib.import_module(f"..{system}.event_rows", __package__).MAPPINGS[mode]
