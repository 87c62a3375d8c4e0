"""The book's figures."""

from enum import IntEnum

BASE_DICE = 2
HUMAN_MAXIMUM = 17  # of hit points and of stress points
FUMBLE = 1  # as a roll's luck; that of a critical success is its number of 10s
MOST_REGAINED = 3  # by medicine or psychology

# The top of each tier, for hit points and stress points alike (Santé, Stress).
SHAKEN = 5
SERIOUS = 0
GRAVE = -4
FATAL = -6

# Where each of our range bands ends, in metres. A fifth lies beyond.
RANGE_BANDS = (5, 15, 50, 100)


class Incident(IntEnum):
    KILLING_SEEN = 0
    CREATURE_GLIMPSED = 1
    LOSS_LEARNT = 2
    LOSS_SEEN = 3
    CREATURE_FACED = 4


# By incident: the difficulty, the loss on a success, and the loss on a failure in halves of the margin.
INCIDENTS = ((15, 1, 1), (20, 2, 2), (25, 3, 2), (30, 4, 4), (30, 5, 6))
INCIDENT_COUNT = len(INCIDENTS)

TROUBLES = {
    "personnalité addictive": "addiction",
    "dépression": "depression",
    "dissociation psychique": "dissociation",
    "mégalomanie": "megalomania",
    "personnalité multiple": "multiple personality",
    "désordre panique": "panic",
    "schizophrénie": "schizophrenia",
    "impulsivité": "impulsiveness",
    "trouble de la personnalité multiple": "multiple personality",
    "faible contrôle de l'impulsivité": "impulsiveness",
}
LAST_PHASE = 3
