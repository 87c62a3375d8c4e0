"""The scenario format, its loader, and the shipped encounters and bestiaries."""

from .errors import InputError, Message
from .loader import load
from .scenario import Scenario

__all__ = ["InputError", "Message", "Scenario", "load"]
