"""Batches, statistics, datasets and the command line.

Each name is imported when it is first used, so that the command line can listen for Ctrl-C before any library loads.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from .. import sim as sim  # for the environments' ids and the released module paths; it loads no library

if TYPE_CHECKING:
    from ..sim.language.translation import speaking
    from .analyses.advice import advise
    from .analyses.arena import arena
    from .analyses.balance.balancing import balance
    from .analyses.cards import make_card
    from .analyses.checks import check
    from .analyses.day.days import day
    from .analyses.encounter.building import encounter
    from .analyses.play_range import if_played
    from .analyses.replays import replay
    from .analyses.stress.stressing import stress
    from .analyses.sweep.sweeping import sweep
    from .reports.saving import report
    from .running.progress import Cancelled, Progress
    from .running.results import Result, Results, simulate
    from .statistics.intervals import Estimate
    from .statistics.summary import Summary
    from .storage.atomic_write import WriteError

__all__ = [
    "Cancelled",
    "Estimate",
    "Progress",
    "Result",
    "Results",
    "Summary",
    "WriteError",
    "advise",
    "arena",
    "balance",
    "check",
    "day",
    "encounter",
    "if_played",
    "make_card",
    "replay",
    "report",
    "simulate",
    "speaking",
    "stress",
    "sweep",
]

_MODULES = {
    "Cancelled": ".running.progress",
    "Estimate": ".statistics.intervals",
    "Progress": ".running.progress",
    "Result": ".running.results",
    "Results": ".running.results",
    "Summary": ".statistics.summary",
    "WriteError": ".storage.atomic_write",
    "advise": ".analyses.advice",
    "arena": ".analyses.arena",
    "balance": ".analyses.balance.balancing",
    "check": ".analyses.checks",
    "day": ".analyses.day.days",
    "encounter": ".analyses.encounter.building",
    "if_played": ".analyses.play_range",
    "make_card": ".analyses.cards",
    "replay": ".analyses.replays",
    "report": ".reports.saving",
    "simulate": ".running.results",
    "speaking": "..sim.language.translation",
    "stress": ".analyses.stress.stressing",
    "sweep": ".analyses.sweep.sweeping",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(_MODULES[name], __name__), name)
    if name.isidentifier() and find_spec(f".{name}", __name__):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
