"""Batches, statistics, datasets and the command line.

Each name is imported when it is first used, so that the command line can listen for Ctrl-C before any library loads.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analyses.advice import advise
    from .analyses.arena import arena
    from .analyses.balance.balancing import balance
    from .analyses.cards import make_card
    from .analyses.day.days import day
    from .analyses.stress.stressing import stress
    from .analyses.sweep.sweeping import sweep
    from .running.results import Result, simulate
    from .statistics.intervals import Estimate
    from .statistics.summary import Summary

__all__ = [
    "Estimate",
    "Result",
    "Summary",
    "advise",
    "arena",
    "balance",
    "day",
    "make_card",
    "simulate",
    "stress",
    "sweep",
]

_MODULES = {
    "Estimate": "statistics.intervals",
    "Result": "running.results",
    "Summary": "statistics.summary",
    "advise": "analyses.advice",
    "arena": "analyses.arena",
    "balance": "analyses.balance.balancing",
    "day": "analyses.day.days",
    "make_card": "analyses.cards",
    "simulate": "running.results",
    "stress": "analyses.stress.stressing",
    "sweep": "analyses.sweep.sweeping",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(f".{_MODULES[name]}", __name__), name)
    if name.isidentifier() and find_spec(f".{name}", __name__):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
