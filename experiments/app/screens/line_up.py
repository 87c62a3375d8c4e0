"""A side's fighters, and the panel beside them: the chosen one's sheet, or the bestiary."""

from collections.abc import Callable
from functools import partial

from ....scenarios.model.naming import foe_name
from ....scenarios.model.rosters import FighterDraft
from ....sim.core.state import MAX_FIGHTERS
from ....sim.language.names import fold
from ....sim.language.translation import named, speaking, tr
from ..files.entries import Entry, Files
from ..state import Tab
from ..widgets.controls import button, mark, remove_button, sign
from ..widgets.nodes import Content, Node, h
from .sheet import sheet


def show(tab: Tab, **choice: object) -> None:
    """One panel at a time."""
    tab.choose(**{"editing": None, "adding": None, "side": None} | choice)


def line_up(tab: Tab, side: int, counted: bool) -> Node:
    return h("ul.line-up", (_line(tab, side, at, entry, counted) for at, entry in enumerate(tab.fight.entries[side])))


def _line(tab: Tab, side: int, position: int, entry: Entry, counted: bool) -> Node:
    def recount(step: int) -> None:
        if 0 <= entry.count + step <= MAX_FIGHTERS:
            tab.edit(lambda files: entry.recount(files, entry.count + step))

    def remove() -> None:
        tab.edit(entry.remove)
        show(tab, adding=tab.choices.get("adding"))

    wrong = any(tab.fight.mistakes_under(*entry.addresses))
    chosen = tab.choices.get("editing") == (side, position)
    name = button(
        [
            mark(side),
            h("span", entry.name),
            h("span.pencil", "✎", aria_hidden="true"),
            wrong and h("span.problem", "⚠", role="img", aria_label=tr("To mend"), title=tr("To mend")),
        ],
        lambda: show(tab, editing=None if chosen and tab.screen == "fight" else (side, position)),
        "name",
        aria_pressed=str(chosen).lower(),
    )
    stepper = (counted or entry.count != 1) and h(
        "span.stepper",
        sign("−", tr("One fewer: {name}", name=entry.name), partial(recount, -1), disabled=not entry.count),
        h("output", str(entry.count)),
        sign("+", tr("One more: {name}", name=entry.name), partial(recount, 1)),
    )
    return h("li" if entry.count else "li.absent", name, stepper, remove_button(entry.name, remove))


def add_fighter(tab: Tab, side: int, *tables: dict[str, object]) -> None:
    """If the whole side has been placed, they stand with its last fighter."""
    own = [
        entry.addresses[len(entry.own) - 1].inside(tab.fight.files) for entry in tab.fight.entries[side] if entry.own
    ]
    at = {"at": own[-1]["at"]} if own and all("at" in table for table in own) else {}

    def add(files: Files) -> None:
        files[tab.fight.path]["side"][side].setdefault("fighter", []).extend(table | at for table in tables)

    tab.edit(add)


def add_blank(tab: Tab, side: int, stem: str) -> None:
    names = {fold(entry.name) for entries in tab.fight.entries for entry in entries}
    numbered = (f"{stem} {number}" for number in range(1, len(names) + 2))
    add_fighter(tab, side, {"name": next(name for name in numbered if fold(name) not in names)})
    show(tab, editing=(side, len(tab.fight.entries[side]) - 1))


def panel(title: str, content: Content, close: Callable[[], object] | None) -> Node:
    heading = h("div.heading", h("h2", title), close and button(tr("Done"), close), data_show="")
    return h("section.panel", heading, content)


def chosen_panel(tab: Tab, closes: bool = True) -> Node | None:
    entries, close = tab.fight.entries, lambda: show(tab)
    if (side := tab.choices.get("adding")) is not None and side < len(entries):
        return panel(tr("Add to {side}", side=tab.fight.side_name(side)), _bestiary(tab, side), close)
    side, position = tab.choices.get("editing") or (len(entries), 0)
    if side < len(entries) and position < len(entries[side]):
        return panel(entries[side][position].name, sheet(tab, side, position), close if closes else None)
    return None


def _bestiary(tab: Tab, side: int) -> Content:
    fight, query = tab.fight, tab.choices.get("query", "")

    def texts(foe: FighterDraft) -> tuple[str, str]:
        return foe_name(foe.data["name"], fight.system), named(foe.data.get("description", ""))

    def fits(foe: FighterDraft) -> bool:
        return all(word in fold(" ".join((foe.data["name"], *texts(foe)))) for word in fold(query).split())

    def add(foe: FighterDraft) -> None:
        with speaking(fight.lang):
            like = foe_name(foe.data["name"], fight.system).lower()
        twins = (
            entry for entry in fight.entries[side] if entry.data.get("like") == like and entry.name == texts(foe)[0]
        )
        if twin := next(twins, None):
            tab.edit(lambda files: twin.recount(files, twin.count + 1))
        else:
            add_fighter(tab, side, {"like": like})

    foes = sorted(
        filter(fits, fight.library().bestiary().fighters), key=lambda foe: fold(query) not in fold(texts(foe)[0])
    )
    cards = [
        h(
            "button.card",
            h("b", f"+ {texts(foe)[0]}"),
            h("small", texts(foe)[1]),
            on=partial(add, foe),
            key=foe.data["name"],
        )
        for foe in foes
    ]
    label = tr("Search the bestiary")
    search = h(
        "input",
        type="search",
        value=query,
        placeholder=label,
        aria_label=label,
        data_focus="",
        on=lambda text: tab.choose(query=text),
    )
    blank = button(tr("Make one from nothing"), lambda: add_blank(tab, side, tr("Fighter")))
    return [
        h("div.inline", search, blank),
        h("div.cards.small", cards) if cards else h("p.lead", tr("Nothing in the bestiary fits.")),
    ]
