"""Policy files made without training."""

import numpy as np

from rixe.agents.learned.archives import pack, unpack
from rixe.agents.learned.network import ROLES
from rixe.agents.learned.policies import names_of, policy_bytes
from rixe.sim.interface import catalogue


def random_policy(system, mode="skirmish", seed=1, embedded=5, hidden=12):
    rng, names = np.random.default_rng(seed), names_of(catalogue.system(system).modes[mode])
    fight, fighter, actions = map(len, names)
    shapes = {
        "embedding": (fighter, embedded),
        "embedding_bias": embedded,
        "fight": (fight, hidden),
        "own": (fighter, hidden),
        "pools": (ROLES * embedded, hidden),
        "first_bias": hidden,
        "second": (hidden, hidden),
        "second_bias": hidden,
        "options": (actions, hidden),
        "options_bias": actions,
        "query": (hidden, embedded),
        "query_bias": embedded,
    }
    weights = {name: rng.normal(size=shape) for name, shape in shapes.items()}
    never_offered = [name.endswith(": unused") for name in names.actions]
    weights["options"][never_offered] = weights["options_bias"][never_offered] = 0
    weights["fight"][[name.startswith("question[") for name in names.fight_fields]] = 0
    return policy_bytes(system, mode, weights, {})


def edited(content, edit):
    """A policy's file after `edit(about, arrays)`."""
    about, arrays = unpack(content, "policy")
    arrays = {name: array.copy() for name, array in arrays.items()}
    edit(about, arrays)
    return pack(about, arrays)
