"""Gear in a scenario: a name from a system's tables, a table of figures, or a name with some figures changed."""

from collections.abc import Mapping
from typing import Any, ClassVar

from .language import tr
from .names import Vocabulary
from .spec import Spec

Catalogue = Vocabulary[dict[str, Any]]
Entry = tuple[str, str, dict[str, Any]]  # English name, French name, figures


def catalogue(kind: str, entries: list[Entry], more_aliases: Mapping[str, str] | None = None) -> Catalogue:
    aliases = {french: name for name, french, _ in entries} | dict(more_aliases or {})
    return Vocabulary(kind, {name: figures for name, _, figures in entries}, aliases)


def listing(gear: Catalogue) -> dict[str, str]:
    """Each name, with its French one, and its figures, for `rixe list` and the docs."""
    french: dict[str, str] = {}
    for alias, name in gear.aliases.items():
        french.setdefault(name, alias)
    return {
        name if french.get(name, name) == name else f"{name} ({french[name]})": figures_text(figures)
        for name, figures in gear.entries.items()
    }


def figures_text(figures: Mapping[str, Any]) -> str:
    """As in "damage 2d6, hands 2, burst"."""
    shown = {key: value for key, value in figures.items() if value is not None and value is not False and value != []}
    return ", ".join(key if value is True else f"{key} {_figure(value)}" for key, value in shown.items())


def _figure(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(_figure, value))
    if isinstance(value, dict):
        return f"({figures_text(value)})"
    return f"{value:g}" if isinstance(value, float) else str(value)


class GearSpec(Spec):
    """A name from the catalogue brings its figures. Under any other name, one of the `defining` keys is needed."""

    catalogue: ClassVar[Catalogue]
    defining: ClassVar[tuple[str, ...]]

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, str):
            data = {"name": data}
        if not isinstance(data, dict) or not isinstance(name := data.get("name"), str):
            return data
        if cls.catalogue.find(name):
            return cls.catalogue[name] | data
        if any(key in data for key in cls.defining) or data.keys() - cls.keys().entries:
            return data
        raise ValueError(
            tr(
                "{complaint} For one of your own, write a table with its {key}.",
                complaint=cls.catalogue.complaint(name),
                key=cls.defining[0],
            )
        )

    def figures(self) -> str:
        return figures_text(self.model_dump(exclude={"name"}, by_alias=True))
