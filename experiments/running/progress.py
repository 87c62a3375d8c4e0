"""What the caller of long work controls: its language, how it reports progress, and when it stops."""

import functools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any, ParamSpec, TypeVar, cast

from tqdm import tqdm

from ...sim.language.translation import language, speaking

P = ParamSpec("P")
R = TypeVar("R")

_cancel: ContextVar[threading.Event | None] = ContextVar("cancel", default=None)


class Cancelled(Exception):
    """The call's `cancel` event was set."""


@dataclass(frozen=True)
class Progress:
    """How far one stage of the work has got. Its texts are in the call's language."""

    done: int
    total: int | None  # an estimate, or None when there is none
    unit: str
    stage: str = ""  # for work that has several
    note: str = ""


OnProgress = bool | Callable[[Progress], Any] | None  # True asks for a bar


def per_call(function: Callable[P, R]) -> Callable[P, R]:
    """Put a function's `lang` and `cancel` keywords in force while it runs. Without them it inherits its caller's."""

    @functools.wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> R:
        given = cast(dict[str, Any], keywords)
        before = _cancel.set(given.get("cancel") or _cancel.get())
        try:
            with speaking(given.get("lang") or language()):
                stop_if_cancelled()
                return function(*arguments, **keywords)
        finally:
            _cancel.reset(before)

    return call


def cancel_event() -> threading.Event:
    """That of the call under way, for a batch that is played in the caller's own thread."""
    return _cancel.get() or threading.Event()


def stop_if_cancelled() -> None:
    if (event := _cancel.get()) and event.is_set():
        raise Cancelled


class Tracker:
    """Counts the work of one stage. The caller may cancel at each report."""

    def __init__(self, start: Progress, report: Callable[[Progress], Any]) -> None:
        self._now, self._report = start, report

    def update(self, count: int = 1, **changes: Any) -> None:
        self._now = replace(self._now, done=self._now.done + count, **changes)
        self._report(self._now)
        stop_if_cancelled()

    def expect(self, left: int) -> None:
        self.update(0, total=self._now.done + left)


@contextmanager
def tracked(progress: OnProgress, total: int | None, unit: str, stage: str = "") -> Iterator[Tracker]:
    """A bar goes to standard error, and only when that is a terminal."""
    options: Any = {"unit_scale": True, "leave": False, "delay": 0.3}
    hidden = None if progress and not callable(progress) else True
    with tqdm(total=total, desc=stage, unit=f" {unit}", disable=hidden, **options) as bar:

        def draw(now: Progress) -> None:
            bar.total = now.total
            bar.set_postfix_str(now.note, refresh=False)
            bar.update(now.done - bar.n)

        tracker = Tracker(Progress(0, total, unit, stage), progress if callable(progress) else draw)
        tracker.update(0)
        yield tracker
