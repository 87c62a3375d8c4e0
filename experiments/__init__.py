"""Batches, statistics, datasets and the command line."""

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
