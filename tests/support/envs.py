"""Scenarios for the environments' corner cases, and a way to play any environment."""

import hashlib

import numpy as np

# The first side has won by the end of the first round, before anybody arrives to be asked anything.
NO_DECISION = {
    "system": "rpg2",
    "side": [
        {"name": "late", "goal": {"survive": 1}, "fighter": [{"like": "guard", "arrives": 3}]},
        {"name": "later", "fighter": [{"like": "bandit", "arrives": 3}]},
    ],
}


def first_legal(observations):
    return observations["action_mask"].argmax(axis=-1)


def transcript(env, steps):
    """Play any kind of environment. Return a digest of all that it gave, and how many episodes ended."""
    digest, episodes = hashlib.sha256(), 0
    for _ in range(steps):
        if hasattr(env, "last"):
            env.step(first_legal(env.last()[0]))
            outputs = env.last()
        else:
            outputs = env.step(env.unwrapped.action_masks().argmax(axis=-1))
        digest.update(b"".join(array.tobytes() for array in outputs[0].values()))
        digest.update(repr((outputs[1:], env.render_mode and env.render())).encode())
        episodes += int(np.sum(outputs[2]))
        if outputs[2] is True:
            env.reset()
    return digest.hexdigest(), episodes
