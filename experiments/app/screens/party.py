"""Party: the players' characters, typed in or imported, and kept for other fights."""

from functools import partial
from pathlib import Path

from ....scenarios import InputError
from ....scenarios.errors import Origin, Source
from ....scenarios.files.editing import path_from
from ....scenarios.model.schema import RosterSpec
from ....sim.interface import catalogue
from ....sim.language.translation import tr
from ..files.entries import OF_THIS_FIGHT, Files
from ..files.folder import Upload
from ..files.rewriting import rewritten
from ..files.shapes import is_roster
from ..state import Tab
from ..widgets.controls import button, file_button, labelled, select
from ..widgets.nodes import Content, h
from ..widgets.slots import fight_slot
from .line_up import add_blank, add_fighter, chosen_panel, line_up, panel, show
from .sides import side_settings

_SHEETS = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,.json,.toml"


def party_screen(tab: Tab) -> Content:
    side, entries = tab.fight.players, tab.fight.entries[tab.fight.players]
    if tab.fight.mode.whole_armies:
        return [h("h1", tr("The party")), panel(tab.fight.side_name(side), side_settings(tab, side), None)]
    if entries and not chosen_panel(tab):
        show(tab, editing=(side, 0))
    ways = h(
        "div.stack",
        button(f"+ {tr('A new character')}", lambda: add_blank(tab, side, tr("Character")), "primary"),
        button(f"+ {tr('A ready-made one')}", lambda: show(tab, adding=side)),
        file_button(tr("Import a spreadsheet or Foundry actors"), _SHEETS, partial(_import, tab), multiple=True),
        _saved_parties(tab),
    )
    welcome = h(
        "section.panel",
        h(
            "p.lead",
            tr(
                "Copy in each character's sheet, take ready-made ones, or drop a spreadsheet here. "
                "It needs a row for each character, and a column for the name and for each stat or skill."
            ),
        ),
    )
    return [
        h("h1", tr("The party")),
        h("div.columns", h("div", line_up(tab, side, counted=False), ways), chosen_panel(tab, closes=False) or welcome),
    ]


def _import(tab: Tab, upload: Upload) -> None:
    """Its fighters are copied into the fight, where they can be edited."""
    fight, library = tab.fight, tab.fight.library()
    with tab.folder.borrowed(upload) as path:
        drafts = fight.roster(library, path.name, Origin(Source(upload.name, path.parent)))
        for draft in drafts:
            with library.mistakes.gathered():
                library.completed(draft).check()
        library.mistakes.raise_any()
        tab.notices += [notice.replace(str(path), upload.name) for notice in library.notices]
    add_fighter(tab, fight.players, *(draft.data for draft in drafts))
    show(tab, editing=(fight.players, len(tab.fight.entries[fight.players]) - len(drafts)))


def _saved_parties(tab: Tab) -> Content:
    fight, slot = tab.fight, fight_slot(tab) / "side" / tab.fight.players
    rosters = {
        path: RosterSpec.in_english(data) for path, data in tab.folder.tables().items() if data and is_roster(data)
    }
    names = [
        path_from(fight.path.parent, path)
        for path, data in rosters.items()
        if catalogue.SYSTEM_NAMES.find(str(data.get("system", fight.system))) == fight.system
    ]

    def use(name: str | None) -> None:
        """It takes the place of whoever was there."""
        own = [table for table in (slot / "fighter").items if not name and "member" not in table]
        slot.put(
            {
                key: value
                for key, value in (slot.table | {"roster": name, "fighter": own or None}).items()
                if value is not None
            }
        )

    roster = slot / "roster"
    options = [(None, tr("None")), *((name, name) for name in names)]
    chooser = bool(names or roster.value) and labelled(
        tr("A saved party"), select(options, roster.value, use), roster.messages, "text"
    )
    keepable = bool(fight.scenario or fight.entries[fight.players]) and not roster.value
    return [chooser, keepable and button(tr("Save this party for other fights"), lambda: _keep(tab))]


def _keep(tab: Tab) -> None:
    """The characters move to a roster, which the fight then names."""
    fight, entries = tab.fight, tab.fight.entries[tab.fight.players]
    tables = fight.data["side"][fight.players]["fighter"]
    if fight.path.parent != tab.folder.root and any("#" in str(table.get("like")) for table in tables):
        raise InputError(tr("This party draws on other files. Move the fight to the top of the folder first."))
    local = [key for key in OF_THIS_FIGHT if key != "count"]
    sheets = [{key: value for key, value in tables[entry.own[0]].items() if key not in local} for entry in entries]
    sheets = [
        sheet | ({"count": entry.count} if "count" in sheet else {})
        for sheet, entry in zip(sheets, entries, strict=True)
    ]
    members = [
        {"member": entry.data.get("id", entry.name), **here}
        for entry in entries
        if (here := {key: value for key, value in tables[entry.own[0]].items() if key in local})
    ]
    text = rewritten("", {"system": fight.system, "fighter": sheets}, fight.mode, fight.lang)
    roster: Path = tab.folder.create(fight.side_name(fight.players), text)

    def refer(files: Files) -> None:
        side = files[fight.path]["side"][fight.players]
        del side["fighter"]
        side |= {"roster": path_from(fight.path.parent, roster)} | ({"fighter": members} if members else {})

    tab.edit(refer)
