"""Whatever chooses, and the loop in which agents and rules take turns. Nothing here names a system."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .match import Action, Choice, Evaluation, Event, FighterView, Match, Question
    from .outside import as_policy

__all__ = ["Action", "Choice", "Evaluation", "Event", "FighterView", "Match", "Question", "as_policy"]


def __getattr__(name: str) -> Any:
    """`match` brings in the compiler, so it is imported only when one of its names is asked for."""
    if name in __all__:
        return getattr(import_module(".outside" if name == "as_policy" else ".match", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
