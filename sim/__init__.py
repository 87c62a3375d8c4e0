"""The rules: dice, the field, the state machine and one folder a system. Importing this registers the environments."""

from types import ModuleType

from .imports import when_imported
from .released import keep_released_names

_SINGLE, _VECTOR = "rixe.sim.envs.single:CombatEnv", "rixe.sim.envs.vector:CombatVectorEnv"


def _register(gymnasium: ModuleType) -> None:
    from .interface.catalogue import SYSTEMS

    for name, arguments in [("Combat", {}), *((name, {"system": system}) for system, name in SYSTEMS.items())]:
        gymnasium.register(f"rixe/{name}-v0", _SINGLE, vector_entry_point=_VECTOR, kwargs=arguments)
        gymnasium.register(f"rixe/{name}-v1", _SINGLE, vector_entry_point=_VECTOR, kwargs=arguments | {"version": 1})


keep_released_names()
when_imported("gymnasium", _register)
