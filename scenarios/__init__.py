"""The scenario format, its loader, and the shipped encounters and bestiaries."""

from .errors import InputError
from .loader import load
from .scenario import Scenario

__all__ = ["InputError", "Scenario", "load"]
