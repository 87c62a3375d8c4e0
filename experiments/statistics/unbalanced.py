"""Manoeuvres that win far more than their share as the books have them: taking them away, and warning of them."""

from collections.abc import Sequence
from typing import Any

from ...agents.registry import Random, agents_of
from ...agents.tactics.rules import Tactics
from ...scenarios import InputError, Scenario
from ...scenarios.errors import located
from ...scenarios.model.manoeuvres import manoeuvres_named
from ...scenarios.model.naming import manoeuvre_name
from ...scenarios.model.overrides import path_of
from ...sim.language.translation import tr


def forbidding(scenario: Scenario, names: Sequence[str]) -> dict[str, Any]:
    """The changes that take manoeuvres from every side. "unbalanced" stands for all that the system lists as such."""
    try:
        banned = manoeuvres_named([name.strip() for given in names for name in given.split(",")], scenario.mode)
    except ValueError as error:
        raise InputError(located("--forbid", str(error))) from None
    return {
        path_of("sides", side.name, "forbid"): list(dict.fromkeys([*side.forbid, *banned]))
        for side in scenario.sides
        if banned
    }


def in_play(scenario: Scenario) -> list[str]:
    """Those that some fighter's agent goes for on purpose, and is allowed."""
    mode, found = scenario.mode, set()
    for fighter, agent in zip(scenario.fighters, agents_of(scenario), strict=True):
        allowed = [name for name in mode.vocabulary.unbalanced if name not in fighter.forbid]
        if isinstance(agent, Tactics):
            allowed = [name for name in allowed if name not in agent.forbid]
            preferences = [
                preference for rule in agent.rules for _, order in rule.orders for preference in order.preferences
            ]
            chosen = {(preference.question, option) for preference in preferences for option in preference.options}
            reckoned = {preference.question for preference in preferences if not preference.options}
            allowed = [name for name in allowed if any(c in chosen or c[0] in reckoned for c in mode.manoeuvres[name])]
        found.update(() if isinstance(agent, Random) else allowed)
    return sorted(found)


def caveat(scenario: Scenario) -> list[str]:
    """A line for the verdict, or none."""
    template = "It allows moves that are unbalanced in the book ({names}). To ban them, add --forbid unbalanced."
    return (
        [tr(template, names=", ".join(map(manoeuvre_name, names)).replace("_", " "))]
        if (names := in_play(scenario))
        else []
    )
