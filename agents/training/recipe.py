"""The settings of training."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    environments: int = 512  # each step of theirs is one minibatch
    horizon: int = 48  # steps between two updates
    shaping: float = 0.5
    step_cost: float = 0.0003
    trace: float = 0.85  # GAE's lambda; nothing is discounted
    imitation_rate: float = 4e-3
    rate: float = 1.8e-3
    doubt: float = 0.08  # label smoothing in imitation, so that PPO still tries the other legal actions
    entropy: float = 0.02
    decay: float = 0.1
    clip: float = 0.2
    value_weight: float = 2.0
    embedded: int = 32
    hidden: int = 64
    advised: bool = False  # the policy is told `veteran`'s answer, and favours it
    lesson_rate: float = 5e-3
    lesson_trace: float = 0.45  # the weight of full rollouts in a lesson, once the win chance has been learned
    passes: int = 3  # how many times a lesson is studied, on average


# Those that the first release lacked. At their defaults they are no part of a checkpoint's fingerprint.
NEWER = ("advised", "lesson_rate", "lesson_trace", "passes")
