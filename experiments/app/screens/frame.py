"""What surrounds every screen: the bar at the top, and the messages."""

from functools import partial

from ....sim.language.translation import tr
from ..state import Tab
from ..widgets.abilities import condition_hints
from ..widgets.controls import button, problems, sign
from ..widgets.nodes import Content, Node, h
from . import sessions
from .fight import fight_screen
from .party import party_screen
from .source import source_editor
from .start import start_screen
from .table import table_screen
from .tune import tune_screen
from .verdict import verdict_panel


def frame(tab: Tab, as_text: bool = False) -> Node:
    title = f"{tab.fight.title} · rixe" if tab.opened else "rixe"
    notices = tab.notices and h(
        "div.notices", h("div", problems(map(tab.folder.shortened, tab.notices))), sign("×", tr("Close"), lambda: None)
    )
    body = h(f"div.screen.at-{tab.screen}", _text(tab) if as_text else _body(tab), key=tab.address)
    return h("div.app", _bar(tab), notices or None, body, lang=tab.lang, data_title=title, data_address=tab.address)


def _text(tab: Tab) -> Content:
    return tab.opened and h("main", h("h1", tab.fight.title), source_editor(tab, opened=True))


def _body(tab: Tab) -> Content:
    if not tab.opened:
        return h("main", start_screen(tab))
    if not tab.fight.has_form:
        return [_text(tab), verdict_panel(tab)]
    if tab.screen == "table":
        return table_screen(tab)
    screen = {"party": party_screen, "fight": fight_screen, "tune": tune_screen}[tab.screen]
    return [h("main", screen(tab), condition_hints(tab.fight.mode)), verdict_panel(tab)]


def _bar(tab: Tab) -> Node:
    names = {"party": tr("Party"), "fight": tr("Fight"), "tune": tr("Tune"), "table": tr("Table")}
    steps = [
        button(text, partial(tab.go, screen), aria_current="page" if screen == tab.screen else None)
        for screen, text in names.items()
    ]
    other, name = ("fr", "Français") if tab.lang == "en" else ("en", "English")
    return h(
        "header.top",
        button("rixe", lambda: tab.go("start", ""), "brand", title=tr("All fights")),
        tab.opened
        and [h("nav", steps), h("span.file", tr("Saved in {path}.", path=tab.folder.name_of(tab.fight.path)))],
        h("span.tools", tab.opened and _history(tab), button(name, lambda: tab.speak(other), "quiet", lang=other)),
    )


def _history(tab: Tab) -> Content:
    """At the table it is that of the fight under way, and elsewhere that of the files."""
    folder, path = tab.folder, tab.fight.path
    if tab.screen != "table":
        undo = bool(folder.done[path]) and (lambda: tab.rewrite(lambda: folder.undo(path)))
        redo = bool(folder.undone[path]) and (lambda: tab.rewrite(lambda: folder.redo(path)))
    elif session := sessions.under_way(tab):
        undo, redo = (
            session.table.can_undo and session.entry(session.table.undo),
            session.table.can_redo and session.entry(session.table.redo),
        )
    else:
        return None
    return [
        h("button", f"↶ {tr('Undo')}", on=undo or None, id="undo", disabled=not undo),
        h("button", f"↷ {tr('Redo')}", on=redo or None, id="redo", disabled=not redo),
    ]
