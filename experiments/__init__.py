"""Batches, statistics, datasets and the command line."""

from .advice import advise
from .results import Result, simulate
from .statistics import Estimate
from .summary import Summary

__all__ = ["Estimate", "Result", "Summary", "advise", "simulate"]
