"""The rules: dice, the field, the state machine and one folder a system. Importing this registers the environments."""

import gymnasium

from .catalogue import SYSTEMS

_ENV = "rixe.sim.envs.single:CombatEnv"

gymnasium.register("rixe/Combat-v0", _ENV)
for _system, _name in SYSTEMS.items():
    gymnasium.register(f"rixe/{_name}-v0", _ENV, kwargs={"system": _system})
