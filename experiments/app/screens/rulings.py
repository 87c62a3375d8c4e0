"""The book's optional rules, and rixe's rulings where it is silent."""

from typing import Any

from ....scenarios.model.naming import ruling_name
from ....sim.interface.rulings import Ruling
from ....sim.language.translation import named, tr
from ..widgets.controls import button, capitalised, checkbox, fold_out, labelled, problems, select
from ..widgets.forms import listed, number
from ..widgets.nodes import Node, h
from ..widgets.slots import Slot


def rulings(slot: Slot) -> Node:
    known, slot = slot.shape.mode.rulings, slot.tidy()
    rows = [
        h(
            "div.ruling",
            _field(capitalised(ruling_name(key).replace("_", " ")), slot / key, ruling),
            h(
                "small",
                f"{tr(ruling.reason)} (§{named(ruling.section, 'section')})",
                key in slot.table and h("b", f" {tr('Set by this fight.')}"),
            ),
        )
        for key, ruling in known.items()
    ]
    strays = [
        button(tr("Remove {name}", name=key), lambda key=key: (slot / key).put(None))
        for key in slot.table
        if key not in known
    ]
    title = tr("Rulings and optional rules") + f" ({len(slot.table)})" * bool(slot.table)
    return fold_out(title, problems(slot.messages_outside(known)), strays, rows, opened=bool(slot.mistakes))


def _field(label: str, slot: Slot, ruling: Ruling) -> Node:
    value = ruling.default if slot.value is None else slot.value

    def put(new: Any) -> None:
        slot.put(None if new == ruling.default else new)

    if isinstance(ruling.default, bool):
        return checkbox(label, value is True, put, slot.messages)
    if isinstance(ruling.default, list):
        return listed(label, slot, ruling.default)
    if ruling.bounds:
        return number(label, slot, ruling.default, *ruling.bounds, whole=isinstance(ruling.default, int))
    options = [(one, named(str(one), "value").replace("_", " ")) for one in (ruling.default, *ruling.others)]
    return labelled(label, select(options, value, put), slot.messages)
