"""Chance for agents that think. It owes nothing to the fight's dice."""

import math

from ...sim.core.dice import AGENT, mix
from ...sim.core.rule import inlined, rule
from ...sim.core.state import Fight


@rule
def decision_key(fight: Fight) -> int:
    """A new one at each call."""
    fighter = fight.fighters[fight.decider]
    fighter.draws[AGENT] += 1
    moment = (fight.round_number << 32) | fighter.draws[AGENT]
    return mix(mix(fight.agent_key, fight.sheets[fighter.index].id_hash), moment)


@inlined
def uniform(key: int, number: int) -> float:
    """Between 0 and 1, and neither."""
    return ((mix(key, number) >> 11) + 0.5) / (1 << 52)


@rule
def gumbel(key: int, number: int) -> float:
    """Added to logits, it makes the highest a draw from their softmax."""
    return -math.log(-math.log(uniform(key, number)))
