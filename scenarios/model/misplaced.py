"""Keys that exist, written in the wrong table. TOML gives each line to the last [table] above it."""

from ...sim.interface.ability_spec import house_rule_for
from ...sim.interface.spec import FighterSpec, Spec, inner_spec
from ...sim.language.translation import tr
from .schema import PlaceSpec, ScenarioSpec, SideSpec


def misplaced(key: str, spec: type[Spec] | None) -> str | None:
    """Where a key belongs, when a table of this model has no use for it."""
    if spec and (spec.keys().find(key) or not issubclass(spec, FighterSpec | SideSpec | PlaceSpec)):
        return None
    for name in ("stats", "skills"):
        if spec and (group := inner_spec(spec, name)) and group.keys().find(key):
            template = '"{key}" goes inside {table}, as in {table} = {{ {key} = 5 }}.'
            return tr(template, key=key, table=spec.keys().shown(name))
    if ScenarioSpec.keys().find(key):
        return tr('"{key}" is a key of the whole fight. Move its line above the first [table] of the file.', key=key)
    if spec is not SideSpec and SideSpec.keys().find(key):
        return tr('"{key}" is a key of a side. Move its line just under the [[side]] line.', key=key)
    return None if spec else house_rule_for(key)
