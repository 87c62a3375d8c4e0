"""Putting questions to a policy in Python."""

from typing import Any

import numpy as np

from ...scenarios import InputError, Scenario
from ...sim.core.state import NOBODY
from ...sim.language.translation import tr
from ..outside import PythonPolicy
from .spaces import Layout, Observations, layout_of


def decider_of(scenario: Scenario, layout: Layout, decider: int, question: int, round_number: int) -> dict[str, Any]:
    """Who is asked what, by name. Once the fight is over, that is None."""
    fighter = None if decider == NOBODY else scenario.fighters[decider]
    return {
        "scenario": scenario.name,
        "side": fighter and scenario.sides[fighter.side].name,
        "fighter": fighter and fighter.id,
        "question": fighter and layout.question_names[question],
        "round": round_number,
    }


def actions_of(
    agent: PythonPolicy, scenario: Scenario, layout: Layout, observations: Observations, info: dict[str, Any]
) -> np.ndarray:
    """A policy that breaks the rules is refused, since results that it only half played would mislead."""
    own = layout_of(scenario.system, scenario.spec.mode, agent.max_fighters or layout.max_fighters, agent.version)
    observations = layout.converted(observations, own)
    masks = observations["action_mask"].copy()
    actions = np.asarray(agent(observations, info=info) if agent.wants_info else agent(observations))
    if actions.shape != (len(masks),) or actions.dtype.kind not in "iu":
        template = "{name} must return {count} whole numbers, one for each observation, not {shape} of {kind}."
        raise InputError(tr(template, name=agent.name, count=len(masks), shape=actions.shape, kind=actions.dtype))
    legal = (actions >= 0) & (actions < masks.shape[1])
    legal &= masks[np.arange(len(masks)), np.where(legal, actions, 0)] == 1
    if not legal.all():
        template = '{name} chose the illegal action {action}. Choose where observations["action_mask"] is 1.'
        raise InputError(tr(template, name=agent.name, action=actions[~legal][0]))
    return actions if own.version == layout.version else layout.actions_from(own, actions.astype(np.int64))
