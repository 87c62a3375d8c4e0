"""Shipped names in the user's language. What a user's own file says is shown as it was typed."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from ...sim.interface.gear import GearSpec
from ...sim.interface.spec import Spec
from ...sim.language.names import fold, words
from ...sim.language.translation import in_french, language, named, phrase_book
from .. import shipped
from ..errors import KeyPath
from ..files.reading import read_toml
from .merging import Draft

_SKILL_KEYS = ("trait", "using")
# The first French name of each mode is the one that rixe writes.
FRENCH_MODES = {
    "escarmouche": "skirmish",
    "masse": "mass",
    "bataille": "mass",
    "poursuite": "chase",
    "débat": "debate",
    "joute": "debate",
    "joute verbale": "debate",
}
# French words that users' files may hold, and that rixe does not write.
_ALSO_READ = {"ally down": "allié à terre"}


def is_translated(draft: Draft[Any], *path: str | int) -> bool:
    return language() != "en" and shipped.holds(draft.origin(*path).source.folder)


@cache
def _french_foes(system: str) -> Mapping[str, str]:
    also_called = read_toml(shipped.bestiary(system), "bestiary")[0].get("also_called", {})
    return {english.lower(): french for french, english in reversed(also_called.items())}


def french_name(name: str, system: str) -> str:
    """That of a shipped fighter, with the number that `count` gave it. Any other name stays as it is."""
    stem, _, number = name.rpartition(" ")
    if stem and number.isdecimal():
        return f"{french_name(stem, system)} {number}"
    french = _french_foes(system).get(name.lower())
    return french[0].upper() + french[1:] if french else in_french(name)


def foe_name(name: str, system: str) -> str:
    """The name of a shipped fighter, in the current language."""
    return french_name(name, system) if language() == "fr" else name


def manoeuvre_name(name: str) -> str:
    """In French, that of the order that takes it."""
    if language() != "fr":
        return name
    return "déséquilibrées" if name == "unbalanced" else named(name.replace("_", " "), "order")


def ruling_name(key: str) -> str:
    """As a file in the current language would write it."""
    return named(key.replace("_", " "), "ruling").replace(" ", "_").replace("'", "_")


def mode_name(name: str) -> str:
    return words("mode", FRENCH_MODES.values(), FRENCH_MODES).shown(name)


def agent_name(name: str) -> str:
    """That of a built-in agent, in the current language. A path stays as it is."""
    return ":".join(named(part, "agent") for part in name.split(":"))


def french_words(kind: str, names: Iterable[str]) -> dict[str, str]:
    """Conditions, orders or rulings under their French."""
    french = phrase_book("fr")
    found = {french[key]: name for name in names if (key := (kind, name.replace("_", " "))) in french}
    return found | {word: name for name, word in _ALSO_READ.items() if name in found.values()}


def shown_texts(top: Draft[Any], sides: Iterable[Draft[Any]]) -> dict[tuple[str, str], str]:
    """A scenario's title, description, sides, places and doors, under their kind and their English."""
    if language() == "en":
        return {}
    texts = [(key, top.data.get(key)) for key in ("title", "description") if is_translated(top, key)]
    texts += [("side", side.data.get("name")) for side in sides if is_translated(side, "name")]
    for kind in ("place", "door"):
        tables = top.data.get(kind) if is_translated(top, kind) else None
        texts += [(kind, table.get("name")) for table in tables] if isinstance(tables, list) else []
    return {(kind, text): named(text, "side" if kind == "side" else "name") for kind, text in texts if text}


def shown_spec(spec: Spec, draft: Draft[Any], system: str) -> Any:
    """A fighter's spec with the names to show: its own, its gear's and its skills'."""
    if language() == "en":
        return spec
    skills = {fold(name): french for path, name, french in _skills(spec, ()) if is_translated(draft, *path, name)}
    names = {key: _shown(value, draft, (key,), skills) for key, value in spec if key != "state"}
    if is_translated(draft, "name"):
        names["name"] = foe_name(names["name"], system)
    return _renamed(spec, names)


def _renamed(spec: Spec, values: Mapping[str, Any]) -> Any:
    """What was assumed stays so."""
    twin = spec.model_copy(update=values)
    twin.model_fields_set.intersection_update(spec.model_fields_set)
    return twin


def _skills(value: Any, path: KeyPath) -> Iterator[tuple[KeyPath, str, str]]:
    """Skills that are named freely, each with its French, unless another of them is called that."""
    if isinstance(value, Spec):
        for key, inner in value:
            yield from _skills(inner, (*path, key))
    elif isinstance(value, dict) and "skills" in path:
        taken = set(map(fold, value))
        yield from ((path, name, named(name)) for name in value if fold(named(name)) not in taken)


def _shown(value: Any, draft: Draft[Any], path: KeyPath, skills: Mapping[str, str]) -> Any:
    """A skill is renamed wherever it is mentioned, whoever wrote the mention."""
    if isinstance(value, list):
        return [_shown(item, draft, path, skills) for item in value]
    if isinstance(value, dict):
        return {skills.get(fold(name), name): inner for name, inner in value.items()}
    if isinstance(value, str) and path[-1] in _SKILL_KEYS:
        return skills.get(fold(value), value)
    if not isinstance(value, Spec):
        return value
    names = {key: _shown(inner, draft, (*path, key), skills) for key, inner in value}
    if isinstance(name := names.get("name"), str) and is_translated(draft, *path, "name"):
        known = value.catalogue.find(name) if isinstance(value, GearSpec) else None
        names["name"] = value.catalogue.shown(name) if known == name and isinstance(value, GearSpec) else named(name)
    return _renamed(value, names)
