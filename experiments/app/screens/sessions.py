"""A fight's table, shared by every tab, and the numbered records that keep it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...table import Odds, Remedy, Table
from ..files.folder import stamp
from ..state import Tab
from ..widgets.nodes import Handler
from ..work import Work

Outlook = tuple[Odds, list[Remedy]]


@dataclass
class Session:
    table: Table
    record: Path
    seen: object = None  # the record's stamp when this table last wrote or read it, which tells one moment from another

    def entry(self, enter: Callable[..., object], *arguments: Any, **keywords: Any) -> Handler:
        """A handler that makes this entry."""

        def act(*more: Any) -> None:
            enter(*arguments, *more, **keywords)
            self.seen = stamp(self.record)

        return act


def records(tab: Tab) -> list[Path]:
    """Those of this fight, the latest last."""
    fight = tab.fight.path
    pattern = re.compile(rf"{re.escape(fight.stem)}\.table-(\d{{1,9}})\.json")
    numbered = [(int(found[1]), path) for path in fight.parent.iterdir() if (found := pattern.fullmatch(path.name))]
    return [path for _, path in sorted(numbered) if tab.folder.holds(path)]


def next_record(tab: Tab) -> Path:
    last = [int(path.stem.rpartition("-")[2]) for path in records(tab)[-1:]]
    return tab.fight.path.with_name(f"{tab.fight.path.stem}.table-{sum(last) + 1}.json")


def opening(tab: Tab) -> Work[Session] | None:
    """The work that opens the latest record. It is done again if something else has written there."""
    work, latest = tab.work(f"table {tab.lang}"), records(tab)[-1:]
    if work and (work.running or (not work.result and work.about in (None, _about(latest), "new"))):
        return work
    if latest and not (work and work.result and (work.result.record, work.result.seen) == _about(latest)):
        begin(tab, latest[0], lambda: Table.resume(latest[0]), _about(latest))
    return tab.work(f"table {tab.lang}") if latest else None


def _about(latest: list[Path]) -> object:
    return (latest[0], stamp(latest[0])) if latest else None


def begin(tab: Tab, record: Path, make: Callable[[], Table], about: object = "new") -> None:
    """In the background, since the engine may have to be compiled."""

    def job(work: Work[Session]) -> Iterator[Session]:
        table = make()
        yield Session(table, record, stamp(record))

    tab.start(f"table {tab.lang}", job, about)


def under_way(tab: Tab) -> Session | None:
    work = opening(tab)
    return work.result if work and not tab.choices.get("again") else None


def outlook(tab: Tab, session: Session) -> Work[Outlook]:
    """The odds from this moment, then the remedies if they are alarming."""
    work, about = tab.work(f"odds {tab.lang}"), (session.record, session.seen)
    if work and work.about == about:
        return work
    shot = session.table.snapshot()

    def job(work: Work[Outlook]) -> Iterator[Outlook]:
        odds = shot.odds(cancel=work.cancel)
        yield odds, []
        if odds.alarming:
            yield odds, shot.remedies(cancel=work.cancel)

    return tab.start(f"odds {tab.lang}", job, about)
