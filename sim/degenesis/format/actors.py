"""The JSON of an exported Foundry VTT document, read field by field so that a wrong one can be named."""

from dataclasses import dataclass
from typing import Any

from ...interface.spec import written
from ...language.translation import tr


@dataclass(frozen=True)
class Fields:
    """An object, with the name of its document. A field that is absent, null or empty has its kind's zero."""

    owner: str
    data: dict[str, Any]

    def get(self, path: str) -> Any:
        found: Any = self.data
        for key in path.split("."):
            if found is not None and not isinstance(found, dict):
                raise self.wrong(path, found)
            found = found.get(key) if found else None
        return found

    def wrong(self, path: str, value: Any) -> ValueError:
        field = {"owner": self.owner, "path": path, "value": written(value)}
        message = tr("{owner}: {path} cannot be {value}. Correct it in Foundry, and export the actor again.", **field)
        return ValueError(message)

    def number(self, path: str) -> int:
        value = self.get(path)
        try:
            return int(str(value or 0).removesuffix(".0"))
        except ValueError:
            raise self.wrong(path, value) from None

    def text(self, path: str) -> str:
        value = self.get(path)
        if isinstance(value, dict | list):
            raise self.wrong(path, value)
        return "" if value is None else str(value).strip()

    def objects(self, path: str) -> list["Fields"]:
        value = self.get(path) or []
        if not isinstance(value, list) or not all(isinstance(one, dict) for one in value):
            raise self.wrong(path, value)
        return [Fields(self.owner, one) for one in value]


@dataclass(frozen=True)
class Document:
    """An actor or an item."""

    name: str
    kind: str
    envelope: Fields
    system: Fields

    @classmethod
    def read(cls, envelope: Fields) -> "Document":
        """Before Foundry 10, `system` was called `data`."""
        name = envelope.text("name") or envelope.text("type") or "?"
        envelope = Fields(name, envelope.data)
        system = envelope.get("system") or envelope.get("data") or {}
        if not isinstance(system, dict):
            raise envelope.wrong("system", system)
        return cls(name, envelope.text("type"), envelope, Fields(name, system))

    def documents(self, path: str) -> list["Document"]:
        return [Document.read(one) for one in self.envelope.objects(path)]
