"""Fight: who fights, where, and under which rulings."""

from ....scenarios.model.naming import agent_name
from ....scenarios.model.schema import ScenarioSpec
from ....sim.core.state import MAX_SIDES
from ....sim.interface import catalogue
from ....sim.language.translation import tr
from ..state import Tab
from ..widgets.controls import button, fold_out, problems
from ..widgets.fields import fields_of
from ..widgets.forms import form, strays
from ..widgets.manoeuvres import forbid_field
from ..widgets.nodes import Content, h
from ..widgets.slots import Slot, fight_slot
from .ground import GROUND, ground
from .line_up import chosen_panel, panel, show
from .rulings import rulings
from .sides import side_card, side_settings
from .source import source_editor

_OWN_FIELDS = ("format", "system", "mode", "title", "forbid", "rules", "side", "distance", *GROUND)
_READ_BY_SOME = ("light", "confined")


def fight_screen(tab: Tab) -> Content:
    fight, slot = tab.fight, fight_slot(tab)
    sides = slot / "side"

    def add_side() -> None:
        sides.append(
            {"name": tr("side {number}", number=len(sides.items) + 1), "agent": slot.worded(agent_name, "regular")}
        )
        show(tab, adding=len(sides.items))

    title = h(
        "input.title",
        type="text",
        value=fight.title,
        aria_label=tr("Title"),
        on=lambda text: (slot / "title").put(text.strip() or None),
    )
    more = fight.has_map and len(sides.items) < MAX_SIDES and button(f"+ {tr('Another side')}", add_side, "quiet")
    return [
        h("div.heading", h("h1", title), h("p.kind", catalogue.system(fight.system).title)),
        h(
            "div.columns",
            h("div", (side_card(tab, index) for index in range(len(sides.items))), more),
            _beside(tab, slot),
        ),
        _settings(tab, slot),
        rulings(slot / "rules"),
        source_editor(tab),
    ]


def _beside(tab: Tab, slot: Slot) -> Content:
    if (side := tab.choices.get("side")) is not None and side < len(tab.fight.entries):
        return panel(tab.fight.side_name(side), side_settings(tab, side), lambda: show(tab))
    if chosen := chosen_panel(tab):
        return chosen
    if tab.fight.has_map:
        return h("div", ground(tab, slot), key="map")
    return h(
        "section.panel",
        h("p.description", str(slot.table.get("description", ""))),
        form(slot, ["distance"]),
        key="plain",
    )


def _settings(tab: Tab, slot: Slot) -> Content:
    unread = [key for key in _READ_BY_SOME if key not in tab.fight.mode.reads and key not in slot.table]
    keys = [
        key
        for key in fields_of(ScenarioSpec)
        if key not in (*_OWN_FIELDS, *unread) and (key != "now" or key in slot.table)
    ]
    loose = slot.messages_outside([*keys, "forbid", "rules", "side", "distance", *GROUND])
    wrong = bool(loose) or any((slot / key).mistakes for key in (*keys, "forbid"))
    content = [form(slot, keys), forbid_field(slot / "forbid"), problems(loose), strays(slot)]
    return fold_out(tr("Circumstances and house rules"), content, opened=wrong)
