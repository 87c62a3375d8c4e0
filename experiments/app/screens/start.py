"""Start: the folder's fights, a new one, and the shipped ones."""

import tomllib
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import Any

from babel.dates import format_date

from ....scenarios import shipped
from ....scenarios.files.starters import starter
from ....scenarios.model.naming import agent_name, manoeuvre_name
from ....scenarios.model.schema import ScenarioSpec
from ....sim.interface import catalogue
from ....sim.language.translation import language, named, tr
from ..files.fights import game_of
from ..files.folder import stamp
from ..files.rewriting import rewritten
from ..files.shapes import is_scenario
from ..state import Tab
from ..widgets.controls import button, fold_out, labelled
from ..widgets.nodes import Content, Node, h

_RECENT = 6


def start_screen(tab: Tab) -> Content:
    fights = [_own(tab, path, data) for path, data in tab.folder.tables().items() if data is None or is_scenario(data)]
    older = fights[_RECENT:] and fold_out(tr("Older fights"), h("div.cards", fights[_RECENT:]))
    system = tab.choices.get("system", next(iter(catalogue.SYSTEMS)))
    games = [
        button(catalogue.system(name).title, partial(tab.choose, system=name), aria_pressed=str(name == system).lower())
        for name in catalogue.SYSTEMS
    ]
    name = labelled(
        tr("Name of a new fight"), h("input", type="text", name="title", placeholder=tr("My fight")), kind="text"
    )
    return [
        h("h1", tr("Will this fight kill the party?")),
        h("p.lead", tr("Fights are kept as ordinary files in {folder}.", folder=tab.folder.root)),
        bool(fights) and h("section", h("h2", tr("Your fights")), h("div.cards", fights[:_RECENT]), older or None),
        h(
            "section",
            h("h2", tr("A new fight")),
            h("div.segments", games, role="group", aria_label=tr("System")),
            h("form.inline", name, h("button.primary", tr("Start from nothing")), on=partial(_create, tab, system)),
            h("h3", tr("Or start from a copy of one of these")),
            h(
                "div.cards",
                (_example(tab, path, data) for path, data in _shipped().items() if data["system"] == system),
            ),
        ),
    ]


@cache
def _shipped() -> dict[Path, dict[str, Any]]:
    """Skirmishes first."""
    found = {path: tomllib.loads(path.read_text(encoding="utf-8")) for path in shipped.encounters().values()}
    return dict(sorted(found.items(), key=lambda item: "mode" in item[1]))


def _card(kind: str, title: str, note: str, on: Any, key: object) -> Node:
    return h("button.card", kind and h("span.kind", kind), h("b", title), h("small", note), on=on, key=key)


def _own(tab: Tab, path: Path, data: dict[str, Any] | None) -> Node:
    name, game = tab.folder.name_of(path), game_of(data or {})
    day = format_date(datetime.fromtimestamp((stamp(path) or (0,))[0] / 1e9), "medium", language())
    title = str(ScenarioSpec.in_english(data or {}).get("title") or path.stem)
    kind = catalogue.system(game[0]).title if game else f"⚠ {tr('To mend')}"
    return _card(kind, title, f"{name} · {day}", lambda: tab.go("fight", name), name)


def _example(tab: Tab, path: Path, data: dict[str, Any]) -> Node:
    def copy() -> None:
        tab.go("fight", tab.folder.create(named(data["title"]), starter(path)).name)

    return _card(
        tr(data["mode"]) if "mode" in data else "",
        named(data["title"]),
        named(data.get("description", "")),
        copy,
        path.stem,
    )


def _create(tab: Tab, system: str, values: dict[str, str]) -> None:
    title, agent = values["title"].strip() or tr("My fight"), agent_name("regular")
    sides = [
        {"name": named("party", "side"), "players": True, "agent": agent},
        {"name": named("foes", "side"), "agent": agent},
    ]
    data = {"system": system, "title": title, "forbid": [manoeuvre_name("unbalanced")], "side": sides}
    text = rewritten("", data, catalogue.system(system).modes["skirmish"], language())
    tab.go("party", tab.folder.create(title, text).name)
