"""`encounter`: which foes from the bestiary give this party the fight asked for?"""

from .building import Encounter, Encounters, encounter

__all__ = ["Encounter", "Encounters", "encounter"]
