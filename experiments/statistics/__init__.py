"""Estimates, their intervals, and the verdict in words."""

from .intervals import Estimate, Z, average, from_moments, paired, share

# The first release had these in a module of this name.
__all__ = ["Estimate", "Z", "average", "from_moments", "paired", "share"]
