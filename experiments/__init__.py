"""Batches, statistics, datasets and the command line.

Each name is imported when it is first used, so that the command line can listen for Ctrl-C before any library loads.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .advice import advise
    from .balancing import balance
    from .cards import make_card
    from .days import day
    from .meeting import arena
    from .results import Result, simulate
    from .statistics import Estimate
    from .stressing import stress
    from .summary import Summary
    from .sweeping import sweep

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
    "Estimate": "statistics",
    "Result": "results",
    "Summary": "summary",
    "advise": "advice",
    "arena": "meeting",
    "balance": "balancing",
    "day": "days",
    "make_card": "cards",
    "simulate": "results",
    "stress": "stressing",
    "sweep": "sweeping",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(f".{_MODULES[name]}", __name__), name)
    if name.isidentifier() and find_spec(f".{name}", __name__):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
