"""Names of the first release that have changed since. They go on working, and nothing in rixe uses them."""

import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from .imports import Aliases, when_imported

# Each module that defined a public name, or a class that a public function returns, with where its names are now.
MODULES = {
    "agents.tactics.measures": "sim.interface.subjects",
    "experiments.advice": "experiments.analyses.advice",
    "experiments.balancing": "experiments.analyses.balance.balancing",
    "experiments.cards": "experiments.analyses.cards",
    "experiments.cards.card": "experiments.analyses.cards.card",
    "experiments.cards.ring": "experiments.analyses.cards.comparison",
    "experiments.days": "experiments.analyses.day.days",
    "experiments.exams": "experiments.analyses.evaluation",
    "experiments.manifests": "experiments.storage.manifests",
    "experiments.meeting": "experiments.analyses.arena",
    "experiments.results": "experiments.running.results",
    "experiments.stressing": "experiments.analyses.stress.stressing",
    "experiments.summary": "experiments.statistics.summary",
    "experiments.sweeping": "experiments.analyses.sweep.sweeping",
    "experiments.targets": "experiments.analyses.balance.targets",
    "scenarios.schema": "scenarios.model.schema",
    "sim.craft": "sim.interface.vocabulary",
    "sim.degenesis.spec": "sim.degenesis.format.spec",
    "sim.deusex.spec": "sim.deusex.format.spec",
    "sim.fluid.spec": "sim.fluid.format.spec",
    "sim.fluid.spell_spec": "sim.fluid.format.spell_spec",
    "sim.narration": "sim.interface.narration",
    "sim.rpg2.hazard_spec": "sim.rpg2.format.hazard_spec",
    "sim.rpg2.magic_spec": "sim.rpg2.format.magic_spec",
    "sim.rpg2.spec": "sim.rpg2.format.spec",
    "sim.system": "sim.interface.system",
    "sim.systmj.spec": "sim.systmj.format.spec",
}


def _first_of(method: str) -> Callable[[Any, Any], int | None]:
    return lambda spec, gear: next(iter(getattr(spec, method)(gear)), None)


# A module, one of its classes, and an attribute that the class was released with.
ATTRIBUTES = (
    ("sim.interface.system", "Mode", "craft", property(lambda mode: mode.vocabulary)),
    ("sim.interface.vocabulary", "Order", "wishes", property(lambda order: order.preferences)),
    ("sim.fluid.format.spec", "FluidSpec", "weapon_trait", _first_of("weapon_traits")),
    ("sim.fluid.format.spec", "FluidSpec", "spell_trait", _first_of("spell_traits")),
    (
        "sim.degenesis.format.gear_spec",
        "ArmourSpec",
        "against_bullets",
        property(lambda armour: armour.ratings.get("bulletproof", armour.rating)),
    ),
)


def keep_released_names() -> None:
    sys.meta_path.insert(0, Aliases({f"rixe.{old}": f"rixe.{new}" for old, new in MODULES.items()}))
    for module, class_name, name, value in ATTRIBUTES:
        when_imported(f"rixe.{module}", partial(_add_attribute, class_name, name, value))


def _add_attribute(class_name: str, name: str, value: Any, module: ModuleType) -> None:
    setattr(getattr(module, class_name), name, value)
