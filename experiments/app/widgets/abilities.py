"""Help with writing an ability: some to start from, and the words of its condition."""

from typing import Any

from ....agents.tactics.words import condition_listing
from ....sim.interface.system import Mode
from ....sim.language.translation import tr
from .nodes import Node, h

CONDITIONS = "conditions"


def usual_abilities() -> list[dict[str, Any]]:
    return [
        {"name": tr("Pack hunter"), "if": tr("target attackers at least 2"), "attack": 1},
        {"name": tr("Regeneration"), "regenerates": 2},
        {"name": tr("Second attack"), "actions": 1},
        {"name": tr("Venom"), "poison": {"damage": 1, "rounds": 3}},
        {"name": tr("War cry"), "attack": 1, "aura": {"allies": 5}},
        {"name": tr("Savage criticals"), "on": "critical", "multiplier": 2},
        {"name": tr("An ability of your own")},
    ]


def condition_hints(mode: Mode) -> Node:
    options = (h("option", text, value=words.removesuffix("...")) for words, text in condition_listing(mode).items())
    return h("datalist", options, id=CONDITIONS)
