"""A fight recorded for stepping through: its lines, and what each changes for the fighters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from ...agents.runtime.simulator import Simulator
from ...scenarios import Scenario
from ...scenarios.staging.status import condition_of
from ...sim.core import records
from ...sim.core.events import Common
from ...sim.core.state import Status
from ...sim.interface.narration import Sentence
from .maps import CROWD, FieldMap, Point, tags

MOST_LINES = 5000  # a longer fight skips from there to its end

_TURNING_POINTS = (Common.STATUS, Common.ROUTED, Common.ARRIVES, Common.ESCAPES, Common.FREES, Common.ENDS)


class Look(NamedTuple):
    """How a fighter stands at one moment."""

    point: Point
    hp: int
    status: str  # a `Status` in lower case, or "absent" before it arrives
    condition: str
    running: bool


@dataclass
class Line:
    sentence: Sentence
    round_number: int
    changes: dict[int, Look] = field(default_factory=dict)

    @property
    def is_turning_point(self) -> bool:
        return self.sentence.event.kind in _TURNING_POINTS

    @property
    def opens_round(self) -> bool:
        return self.sentence.event.kind == Common.ROUND


class _Recorder(Simulator):
    """Plays one step at a time, and notes how the fighters stand after each."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario, logged=True)
        self.before_round = lambda: None  # which is what makes it go step by step
        self._records = [records.raw(self.fight.fighters[index]) for index in range(len(scenario.fighters))]
        self._seen = [b""] * len(self._records)
        self.opening = [self._look(index) for index in range(len(self._records))]
        self._looks = list(self.opening)
        self.lines: list[Line] = []
        self.skipped = 0

    def _look(self, index: int) -> Look:
        fighter = self.fight.fighters[index]
        absent = fighter.status == Status.STANDING and not fighter.active and self._is_awaited(index)
        status = "absent" if absent else Status(fighter.status).name.lower()
        condition = condition_of(self.scenario, self.fight, index)
        return Look((fighter.x, fighter.y), fighter.hp, status, condition, fighter.routed)

    def _is_awaited(self, index: int) -> bool:
        fight = self.fight
        kept_back = fight.fighters[index].in_reserve and not fight.sheets[index].captive
        return kept_back or fight.sheets[index].arrives > max(1, fight.round_number)

    def read_log(self) -> None:
        if not self.fight.log.count:  # nothing has happened, or an agent is only thinking ahead
            return
        super().read_log()
        news = self.new_sentences()
        if len(self.lines) >= MOST_LINES:
            kept = news[-1:] if self.over else []
            self.before_round, self.skipped, news = None, self.skipped + len(news) - len(kept), kept
        if news:
            self._note([Line(sentence, self.fight.round_number) for sentence in news])

    def _note(self, step: list[Line]) -> None:
        self.lines += step
        # A fighter's state may hang on another's, as a lead does. In a crowd, that is only caught up each round.
        everyone = len(self._records) <= CROWD or self.over or any(line.opens_round for line in step)
        for index, record in enumerate(self._records):
            if (seen := record.tobytes()) != self._seen[index] or everyone:
                before, after = self._looks[index], self._look(index)
                self._seen[index], self._looks[index] = seen, after
                if after != before:
                    _share_out(step, index, before, after, self.fight.sheets[index].max_hp)


def _share_out(step: Sequence[Line], index: int, before: Look, after: Look, max_hp: int) -> None:
    """The engine is only seen between steps, so each change goes to the line of the step that tells of it."""
    own = [line for line in step if index in line.sentence.event[1:3]] or [step[-1]]
    figures = {after.hp, abs(before.hp - after.hp)}  # a line with both tells of the wound, above all one's own line
    wounds = [line for line in own if before.hp != after.hp and figures <= set(line.sentence.event.values)]
    wounds.sort(key=lambda line: (line.sentence.event.actor != index, max_hp not in line.sentence.event.values))
    wound, look = next(iter(wounds), None), before
    for line in own[:-1]:
        event = line.sentence.event
        if event.kind == Common.MOVES and event.actor == index:
            look = line.changes[index] = look._replace(point=after.point)
        elif line is wound:
            look = line.changes[index] = look._replace(hp=after.hp)
    own[-1].changes[index] = after


class Pose(NamedTuple):
    """A look, as it is drawn. player.js reads these fields in this order."""

    x: float
    y: float
    hp: int
    status: str
    condition: str


class Playback:
    """The same fight as row `number` of a run with this seed."""

    def __init__(self, scenario: Scenario, seed: int, number: int) -> None:
        recorder = _Recorder(scenario)
        recorder.begin(seed, number)
        self.scenario, self.seed, self.number = scenario, seed, number
        self.lines, self.skipped, self.tags = recorder.lines, recorder.skipped, tags(scenario)
        self.max_hp = [recorder.fight.sheets[index].max_hp for index in range(len(scenario.fighters))]
        later = (look for line in self.lines for look in line.changes.values() if not look.running)
        on_a_field = not (scenario.mode.whole_armies or scenario.mode.contest)
        self.map = FieldMap(scenario, [look.point for look in (*recorder.opening, *later)]) if on_a_field else None
        self._placed: dict[int, tuple[Point, Point]] = {}
        self.opening = [self._pose(index, look) for index, look in enumerate(recorder.opening)]
        self._changes = [{i: self._pose(i, look) for i, look in line.changes.items()} for line in self.lines]

    def _pose(self, index: int, look: Look) -> Pose:
        if index not in self._placed or self._placed[index][0] != look.point:
            self._placed[index] = look.point, self.map.put(index, look.point) if self.map else (0, 0)
        return Pose(*self._placed[index][1], look.hp, look.status, look.condition)

    def after(self, round_number: int) -> list[Pose]:
        poses = dict(enumerate(self.opening))
        for line, changes in zip(self.lines, self._changes, strict=True):
            if line.round_number <= round_number:
                poses |= changes
        return list(poses.values())

    def openings(self) -> dict[int, int]:
        """For each door that is opened, the line that tells of it, from 1."""
        events = enumerate((line.sentence.event for line in self.lines), 1)
        return {event.values[0]: number for number, event in events if event.kind == Common.OPENS}

    def opened_by(self, round_number: int) -> list[int]:
        return [door for door, line in self.openings().items() if self.lines[line - 1].round_number <= round_number]

    def rounds(self) -> Iterator[tuple[int, list[Line]]]:
        return ((number, list(lines)) for number, lines in groupby(self.lines, lambda line: line.round_number))

    def stills(self) -> list[int]:
        """The rounds whose end is drawn on paper, after the start."""
        numbers = [number for number, _ in self.rounds()]
        return sorted({numbers[(len(numbers) - 1) * third // 3] for third in (1, 2, 3)})

    def script(self) -> dict[str, Any]:
        lines = zip(self.lines, self._changes, strict=True)
        return {
            "opening": self.opening,
            "most": self.max_hp,
            "openings": list(self.openings().items()),
            "lines": [[line.round_number, *line.sentence.event[1:3], list(changes.items())] for line, changes in lines],
        }
