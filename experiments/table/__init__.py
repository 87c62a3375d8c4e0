"""A real fight, kept entry by entry, whose NPCs rixe plays. docs/table.md is its manual."""

from .odds import Odds
from .remedies import Remedy
from .rolls import Roll
from .story import Line
from .table import Table
from .turns import Turn

__all__ = ["Line", "Odds", "Remedy", "Roll", "Table", "Turn"]
