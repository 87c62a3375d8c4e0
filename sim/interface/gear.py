"""Gear in a scenario: a name from a system's tables, a table of figures, or a name with some figures changed."""

from collections.abc import Mapping
from typing import Any, ClassVar

from ..language.names import Vocabulary, fold
from ..language.translation import figure, language, speaking, tr
from .spec import Spec, inner_spec, shown_word

Catalogue = Vocabulary[dict[str, Any]]
Entry = tuple[str, str, dict[str, Any]]  # English name, French name, figures


def catalogue(kind: str, entries: list[Entry], more_aliases: Mapping[str, str] | None = None) -> Catalogue:
    aliases = {french: name for name, french, _ in entries} | dict(more_aliases or {})
    return Vocabulary(kind, {name: figures for name, _, figures in entries}, aliases)


def listing(gear: Catalogue, spec: type[Spec] | None = None) -> dict[str, str]:
    """Each name, with that of the other language, and its figures, for `rixe list` and the docs."""
    with speaking("fr"):
        french = {name: gear.shown(name) for name in gear.entries}
    listed = {}
    for name, figures in gear.entries.items():
        first, second = (french[name], name) if language() == "fr" else (name, french[name])
        listed[first if first == second else f"{first} ({second})"] = figures_text(figures, spec)
    return listed


def figures_text(figures: Mapping[str, Any], spec: type[Spec] | None = None) -> str:
    """As in "damage 2d6, hands 2, burst". The spec of the table gives its keys their French names."""
    return ", ".join(
        (spec.keys().shown(key) if spec else key) + ("" if value is True else f" {_figure(value, key, spec)}")
        for key, value in figures.items()
        if value is not None and value is not False and value != []
    )


def _figure(value: Any, key: str, spec: type[Spec] | None) -> str:
    if isinstance(value, list):
        return " ".join(_figure(item, key, spec) for item in value)
    if isinstance(value, dict):
        return f"({figures_text(value, inner_spec(spec, key))})"
    if isinstance(value, str) and key != "name":
        return shown_word(spec, key, value)
    return figure(value, "g") if isinstance(value, float) else str(value)


class GearSpec(Spec):
    """A name from the catalogue brings its figures. Under any other name, one of the `defining` keys is needed."""

    catalogue: ClassVar[Catalogue]
    defining: ClassVar[tuple[str, ...]]
    # Names that the catalogue gained after files could use them for gear of their own, which keeps its own figures.
    later_names: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, str):
            data = {"name": data}
        if not isinstance(data, dict) or not isinstance(name := data.get("name"), str):
            return data
        own = any(key in data for key in cls.defining) and fold(name) in map(fold, cls.later_names)
        if cls.catalogue.find(name) and not own:
            return cls.catalogue[name] | data
        if any(key in data for key in cls.defining) or data.keys() - cls.keys().entries:
            return data
        raise ValueError(
            tr(
                "{complaint} For one of your own, write a table with its {key}.",
                complaint=cls.catalogue.complaint(name),
                key=cls.keys().shown(cls.defining[0]),
            )
        )

    def is_also_called(self, name: str) -> bool:
        shipped = self.catalogue.find(name)
        return bool(shipped and shipped == self.catalogue.find(getattr(self, "name", ""))) or super().is_also_called(
            name
        )

    def figures(self) -> str:
        return figures_text(self.model_dump(exclude={"name"}, by_alias=True), type(self))
