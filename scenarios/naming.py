"""Shipped names in the user's language. What a user's own file says is shown as it was typed."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from ..sim.gear import GearSpec
from ..sim.language import PHRASES, language, named, phrase_file
from ..sim.spec import Spec
from . import shipped
from .drafts import Draft
from .errors import KeyPath
from .files import read_toml


def is_translated(draft: Draft[Any], *path: str | int) -> bool:
    return language() != "en" and shipped.holds(draft.origin(*path).source.folder)


@cache
def _french_foes(system: str) -> Mapping[str, str]:
    also_called = read_toml(shipped.bestiary(system), "bestiary")[0].get("also_called", {})
    return {english.lower(): french for french, english in reversed(also_called.items())}


def foe_name(name: str, system: str) -> str:
    """The name of a shipped fighter."""
    french = _french_foes(system).get(name.lower()) if language() == "fr" else None
    return french[0].upper() + french[1:] if french else named(name)


def manoeuvre_name(name: str) -> str:
    """In French, that of the order that takes it."""
    return named(name.replace("_", " "), "order") if language() == "fr" else name


def french_words(kind: str, names: Iterable[str]) -> dict[str, str]:
    """Conditions or orders under their French. They have a file of their own, so English need not read the rest."""
    french = phrase_file(PHRASES / "fr" / "tactics.toml")
    return {french[key]: name for name in names if (key := (kind, name.replace("_", " "))) in french}


def shown_spec(spec: Spec, draft: Draft[Any], system: str) -> Any:
    """A fighter's spec with the names to show: its own, its gear's and its skills'."""
    if language() == "en":
        return spec
    names = {key: _shown(value, draft, (key,)) for key, value in spec if key != "state"}
    if is_translated(draft, "name"):
        names["name"] = foe_name(names["name"], system)
    return spec.model_copy(update=names)


def _shown(value: Any, draft: Draft[Any], path: KeyPath) -> Any:
    if isinstance(value, list):
        return [_shown(item, draft, path) for item in value]
    if isinstance(value, dict) and "skills" in path:
        return {named(name) if is_translated(draft, *path, name) else name: score for name, score in value.items()}
    if not isinstance(value, Spec):
        return value
    names = {key: _shown(inner, draft, (*path, key)) for key, inner in value}
    if isinstance(name := names.get("name"), str) and is_translated(draft, *path, "name"):
        names["name"] = named(value.catalogue.shown(name) if isinstance(value, GearSpec) else name)
    return value.model_copy(update=names)
