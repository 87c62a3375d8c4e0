"""JSON Schemas, from which editors complete and check files. The loader knows more, and has the last word."""

import re
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from ...sim.core.state import MAX_SIDES
from ...sim.interface import catalogue
from ...sim.interface.gear import GearSpec
from ...sim.interface.rulings import Ruling
from ...sim.interface.spec import OneOrMany, Spec
from ...sim.interface.system import Mode
from ...sim.language.names import Vocabulary, fold
from ..model.schema import RosterSpec, ScenarioSpec, SideSpec

Schema = dict[str, Any]


def _word(choices: Any) -> Schema:
    """Any text may be another spelling of a choice."""
    return {"anyOf": [{"enum": list(choices)}, {"type": "string"}]}


def _one_or_many(item: Schema, **bounds: int) -> Schema:
    return {"if": {"type": "array"}, "then": {"items": item, **bounds}, "else": item}


def _other_keys(spec: type[Spec]) -> Schema:
    """French keys and those that are set aside are let through unchecked, and anything else is flagged."""
    spellings = {form for alias in (*spec.keys().aliases, *spec.other_keys().entries) for form in (alias, fold(alias))}
    pattern = "|".join(sorted(re.sub(r"[\W_]", ".", form) for form in spellings))
    return {"additionalProperties": spec.open_ended} | (
        {"patternProperties": {f"^({pattern})$": {}}} if pattern else {}
    )


class _Generator(GenerateJsonSchema):
    """Its method names are pydantic's."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: Any) -> Schema:
        return self.generate_inner(schema["schema"])  # TOML has no null

    def default_schema(self, schema: Any) -> Schema:
        plain = type(schema.get("default")) in (bool, int, float, str)
        return self.generate_inner(schema["schema"]) | ({"default": schema["default"]} if plain else {})

    def function_before_schema(self, schema: Any) -> Schema:
        inner = self.generate_inner(schema["schema"])
        if schema["function"]["function"] is OneOrMany.func:
            return _one_or_many(inner["items"], **{key: inner[key] for key in inner.keys() & {"maxItems"}})
        # Such a key has other forms, as a dice code may be a plain number.
        return {"if": {"type": inner["type"]}, "then": inner} if "type" in inner else {}

    def function_after_schema(self, schema: Any) -> Schema:
        owner = getattr(schema["function"]["function"], "__self__", None)
        return _word(owner.entries) if isinstance(owner, Vocabulary) else self.generate_inner(schema["schema"])

    def model_schema(self, schema: Any) -> Schema:
        spec, properties = schema["cls"], super().model_schema(schema)["properties"]
        table = {"properties": properties, **_other_keys(spec)}
        if issubclass(spec, GearSpec):
            return table | {"anyOf": [{"type": "object"}, *_word(spec.catalogue.entries)["anyOf"]]}
        if spec.expand.__func__ is vars(Spec)["expand"].__func__:
            return table | {"type": "object"}
        # It has shorthands: a word may stand for it, or for a table inside it.
        return table | {"properties": {key: {} if v.get("type") == "object" else v for key, v in properties.items()}}


def _table(spec: type[Spec], shared: Schema, prefix: str = "") -> Schema:
    """The tables inside it go to `shared`."""
    schema = spec.model_json_schema(ref_template=f"#/definitions/{prefix}{{model}}", schema_generator=_Generator)
    shared |= {prefix + name: inner for name, inner in schema.pop("$defs", {}).items()}
    if "system" in schema["properties"]:
        schema["properties"]["system"] = _word(catalogue.SYSTEMS)
    return schema


def _document(title: str, table: Schema, shared: Schema) -> Schema:
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": title, **table, "definitions": shared}


def schema_of(spec: type[Spec], title: str) -> Schema:
    shared: Schema = {}
    return _document(title, _table(spec, shared), shared)


def _named(spec: type[Spec], shared: Schema, system: str) -> Schema:
    shared[f"{system}.{spec.__name__}"] = _table(spec, shared, f"{system}.")
    return {"$ref": f"#/definitions/{system}.{spec.__name__}"}


def _ruling(ruling: Ruling) -> Schema:
    values = [ruling.default, *ruling.others]
    if ruling.bounds is None:
        allowed = _word(values) if any(isinstance(value, str) for value in values) else {"enum": values}
    else:
        kind = "number" if isinstance(ruling.default, float) else "integer"
        allowed = {"type": kind, "minimum": ruling.bounds[0], "maximum": ruling.bounds[1]}
        allowed = {"type": "array", "items": allowed} if isinstance(ruling.default, list) else allowed
        if named := [value for value in values if isinstance(value, str)]:
            allowed = {"anyOf": [allowed, {"enum": named}]}
    return {"description": f"{ruling.reason} (§{ruling.section})", "default": ruling.default, **allowed}


def _in_mode(system: str, name: str, mode: Mode, shared: Schema) -> Schema:
    side = {"fighter": _one_or_many(_named(mode.fighter, shared, system))}
    side |= {"army": _named(mode.army, shared, system)} if mode.army else {}
    rules = {"properties": {key: _ruling(r) for key, r in mode.rulings.items()}, "additionalProperties": False}
    chosen = {"system": {"const": system}, "mode": {"const": name}}
    return {
        "if": {"properties": chosen, "required": ["system"] if name == "skirmish" else ["system", "mode"]},
        "then": {"properties": {"rules": rules, "side": {"items": {"properties": side}}}},
    }


def scenario_schema() -> Schema:
    shared: Schema = {}
    top = _table(ScenarioSpec, shared)
    modes = [(system, *mode) for system in catalogue.SYSTEMS for mode in catalogue.system(system).modes.items()]
    top["properties"]["mode"] = _word(dict.fromkeys(name for _, name, _ in modes))
    top["properties"]["side"] = {"type": "array", "items": _table(SideSpec, shared), "maxItems": MAX_SIDES}
    return _document("rixe scenario", top | {"allOf": [_in_mode(*mode, shared) for mode in modes]}, shared)


def roster_schema() -> Schema:
    shared: Schema = {}
    fighters = {system: catalogue.system(system).modes["skirmish"].fighter for system in catalogue.SYSTEMS}
    by_system = [
        {
            "if": {"properties": {"system": {"const": system}}, "required": ["system"]},
            "then": {"properties": {"fighter": _one_or_many(_named(fighter, shared, system))}},
        }
        for system, fighter in fighters.items()
    ]
    return _document("rixe roster", _table(RosterSpec, shared) | {"allOf": by_system}, shared)
