"""The rules: dice, the field, the state machine and one folder a system. Importing this registers the environments."""

import gymnasium

from .interface.catalogue import SYSTEMS

_SINGLE, _VECTOR = "rixe.sim.envs.single:CombatEnv", "rixe.sim.envs.vector:CombatVectorEnv"

for _name, _arguments in [("Combat", {}), *((name, {"system": system}) for system, name in SYSTEMS.items())]:
    gymnasium.register(f"rixe/{_name}-v0", _SINGLE, vector_entry_point=_VECTOR, kwargs=_arguments)
