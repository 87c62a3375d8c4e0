"""The file that `rixe new` writes: a shipped scenario, in the user's language."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ...sim.interface import catalogue
from ...sim.interface.gear import GearSpec
from ...sim.interface.spec import FighterSpec, Spec, inner_spec, shown_word
from ...sim.interface.system import Mode
from ...sim.language.names import fold
from ...sim.language.translation import language, named, tr
from ..model.fighters import slug
from ..model.naming import agent_name, french_name, manoeuvre_name, mode_name, ruling_name
from ..model.schema import ScenarioSpec, SideSpec
from .writing import inline

_COMMENT_COLUMN = 32
_TOKEN = re.compile(
    r"""(?P<comment>\ *\#[^\n]*) | (?P<header>^\[+[\w.]+\]+) | (?P<key>(?:[\w-]+|"[^"\n]*")(?=\ *=))
    | (?P<text>"(?:[^"\\\n]|\\.)*") | .""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_EXPLANATIONS = {
    'forbid = ["unbalanced"]': "no manoeuvre that the book balances badly",
    'agent = "regular"': "ordinary play: level:50, from level:0 to level:100",
}
_NAME_A_FIGHTER = ("defeat", "protect", "rescue", "aboard", "target")


def starter(path: Path) -> str:
    text = _explained(path.read_text(encoding="utf-8"))
    if language() == "en":
        return text
    french = _French(tomllib.loads(text))
    return "".join(french.pieces(french.with_ids(text)))


def _explained(text: str) -> str:
    for line, comment in _EXPLANATIONS.items():
        text = text.replace(f"\n{line}\n", f"\n{_commented(line, comment)}", 1)
    return text


def _commented(line: str, comment: str) -> str:
    return f"{line:{_COMMENT_COLUMN}}# {comment}\n" if comment else f"{line}\n"


def _bare(key: str) -> str:
    """Without accents or spaces, so that any TOML editor takes it."""
    return key if key.isupper() else fold(key).replace(" ", "_")


class _French:
    """Rewrites a shipped file word by word, which keeps its layout. A path is the English keys that lead to a value."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.system: str = data["system"]
        self.mode: Mode = catalogue.system(self.system).modes[data.get("mode", "skirmish")]

    def with_ids(self, text: str) -> str:
        """A fighter's dice follow its id, which comes from its name. So one that is renamed is given its id."""
        tables, side = re.split(r"(?m)^(?=\[)", text), ""
        comment = tr("optional: its name in results, which also sets its dice")
        for index, table in enumerate(tables):
            header, _, body = table.partition("\n")
            if header == "[[side]]":
                side = tomllib.loads(body)["name"]
            elif header == "[[side.fighter]]" or (header == "[side.army]" and self.mode.whole_armies):
                keys = tomllib.loads(body)
                name = keys.get("name", side if header == "[side.army]" else "")
                french = french_name(name, self.system) if "name" in keys else named(name, "side")
                if "id" not in keys and slug(french) != slug(name):
                    line = _commented(f'id = "{slug(name)}"', comment)
                    tables[index], comment = f"{header}\n{line}{body}", ""
        return "".join(tables)

    def pieces(self, text: str) -> Iterator[str]:
        tables: list[tuple[str, ...]] = [()]  # the [table], then each open { table }
        path: tuple[str, ...] = ()
        column = 0
        for token in _TOKEN.finditer(text):
            piece = token[0]
            if token.lastgroup == "comment":
                gap = " " * max(_COMMENT_COLUMN - column, 2) if column else piece.partition("#")[0]
                french = named(piece.partition("#")[2].strip(), "comment")
                piece = f"{gap}# {french}".replace("\u00a0", " ")
            elif token.lastgroup == "header":
                tables = [path := tuple(piece.strip("[]").split("."))]
                keys = (self._key(path[: length + 1]) for length in range(len(path)))
                piece = piece.replace(".".join(path), ".".join(keys))
            elif token.lastgroup == "key":
                piece = self._key(path := (*tables[-1], piece.strip('"')))
            elif token.lastgroup == "text":
                value = self._value(path, tomllib.loads(f"text = {piece}")["text"])
                piece = inline([value.replace("\u00a0", " ")])[0].as_string()
            elif piece == "{":
                tables.append(path)
            elif piece == "}":
                path = tables.pop()
            column = 0 if piece == "\n" else column + len(piece)
            yield piece

    def _spec(self, path: Sequence[str]) -> type[Spec] | None:
        """The model of the table at a path, unless its keys are free."""
        chosen_by_mode = {
            (ScenarioSpec, "side"): SideSpec,
            (SideSpec, "fighter"): self.mode.fighter,
            (SideSpec, "army"): self.mode.army,
        }
        spec: Any = ScenarioSpec
        for key in path:
            key = (spec and spec.keys().find(key)) or key
            spec = self.mode.hazard if key == "hazard" else chosen_by_mode.get((spec, key)) or inner_spec(spec, key)
        return spec

    def _key(self, path: Sequence[str]) -> str:
        *table, key = path
        if key.isupper():  # the books' own abbreviations
            return key
        if spec := self._spec(table):
            return _bare(spec.keys().shown(spec.keys().find(key) or key))
        if table == ["rules"]:
            return _bare(ruling_name(key))
        name = named(key) if table[-1] == "skills" else key  # shown as it is typed, so it keeps its accents
        return name if re.fullmatch("[A-Za-z0-9_]+", name) else f'"{name}"'

    def _value(self, path: Sequence[str], text: str) -> str:
        *table, key = path
        spec, inner = self._spec(table), self._spec(path)
        if gear := inner if key != "name" else spec:
            if issubclass(gear, GearSpec):
                return gear.catalogue.shown(known) if (known := gear.catalogue.find(text)) else named(text)
            if key != "name":
                return shown_word(gear, "kind", text)
        if key in ("like", "soldier"):
            return french_name(text, self.system).lower()
        if key in _NAME_A_FIGHTER or (key == "name" and spec and issubclass(spec, FighterSpec)):
            return french_name(text, self.system)
        if key in ("name", "team") and spec is SideSpec:
            return named(text, "side")
        if key in ("name", "title", "description", "at", "hold", "escape", "trait", "using", "bond"):
            return named(text)
        if wording := {"forbid": manoeuvre_name, "agent": agent_name, "mode": mode_name}.get(key):
            return wording(text)
        if key == "if":
            return named(text, "value")
        if key == "surprised":
            return "jet"
        return text if key in ("system", "id") or spec is None or text.isupper() else shown_word(spec, key, text)
