"""Choosing who plays a side or a fighter."""

from ....agents.registry import AGENTS, DEFAULT_AGENT
from ....scenarios.model.naming import agent_name
from ....sim.language.names import fold
from ....sim.language.translation import speaking, tr
from .controls import capitalised, labelled, select
from .nodes import Node
from .slots import Slot


def agent_options() -> dict[str, str]:
    """The levels in order, then the other agents."""
    words = {10: tr("Careless"), 50: tr("Ordinary"), 100: tr("Sharp")}
    levels = {
        "regular" if n == 50 else f"level:{n}": f"{words[n]} ({n})" if n in words else tr("Level {level}", level=n)
        for n in range(0, 101, 10)
    }
    return levels | {name: capitalised(agent_name(name)) for name in AGENTS if name not in levels}


def agent_field(slot: Slot, usual: str = "") -> Node:
    options = agent_options()
    with speaking("fr"):
        known = {fold(spelling): name for name in options for spelling in (name, agent_name(name))}
    value = slot.value and known.get(fold(str(slot.value)), slot.value)
    choices = [(None, f"({usual or options[DEFAULT_AGENT]})"), *options.items()]
    field = select(choices, value, lambda name: slot.put(name and slot.worded(agent_name, name)))
    return labelled(tr("How they play"), field, slot.messages, "text")
