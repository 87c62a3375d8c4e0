"""A fighter's sheet, laid out from its system's model."""

from collections.abc import Iterator
from contextlib import suppress

from ....scenarios import InputError, Scenario, load
from ....scenarios.model.ability_text import ability_lines
from ....scenarios.staging.stage import stage
from ....sim.interface.spec import FighterSpec
from ....sim.language.translation import tr
from ..files.entries import OF_THIS_FIGHT, Entry
from ..state import Tab
from ..widgets.agents import agent_field
from ..widgets.controls import capitalised, fold_out, grid, problems
from ..widgets.fields import fields_of
from ..widgets.forms import form, strays
from ..widgets.manoeuvres import forbid_field
from ..widgets.nodes import Content, Node, h
from ..widgets.slots import Slot, entry_slot

_SCORES, _GEAR = ("stats", "skills"), ("weapons", "armour", "shield", "abilities")
_CONDUCT = ("hp", "arrives", "flee_at", "mind", "captive", "at")
_BOOKKEEPING = ("max_hp", "description", "id", "like", "state")


def sheet(tab: Tab, side: int, position: int) -> Node:
    entry = tab.fight.entries[side][position]
    slot = entry_slot(tab, entry)
    fields = fields_of(tab.fight.mode.fighter)
    own = [key for key in fields if key not in (*FighterSpec.model_fields, *_SCORES, *_GEAR)]
    used = [key for key in own if slot.table.get(key) and slot.shape.inner(key).spec]
    rest = [*(key for key in own if key not in used), *_BOOKKEEPING]
    conduct = [key for key in _CONDUCT if key != "at" or len(entry.own) < 2]
    shown = ["name", *_SCORES, *_GEAR, *used, *conduct, "agent", "forbid", *rest]
    elsewhere = entry.sheet and tr(
        "This sheet is kept in {file}, for every fight that uses it.", file=tab.folder.name_of(entry.sheet.file)
    )
    return h(
        "div.sheet",
        form(slot, ["name"]),
        elsewhere and h("small", elsewhere),
        problems(slot.messages_outside(shown)),
        strays(slot),
        form(slot, _SCORES),
        _derived(tab, side, position),
        form(slot, [*_GEAR, *used]),
        fold_out(
            tr("In this fight"),
            grid(agent_field(slot / "agent", tr("as their side"))),
            form(slot, conduct),
            forbid_field(slot / "forbid"),
            opened=_is_wrong(slot, [*conduct, "agent", "forbid"]),
        ),
        fold_out(tr("More of the sheet"), form(slot, rest), opened=_is_wrong(slot, rest)),
        key=f"{side}-{position}",
    )


def _is_wrong(slot: Slot, keys: list[str]) -> bool:
    return any((slot / key).mistakes for key in keys)


def _derived(tab: Tab, side: int, position: int) -> Content:
    """What the rules work out from it, even while the rest of the fight is unfinished."""
    scenario, members = tab.fight.scenario, tab.fight.members(side)[position]
    if not (scenario and members):
        scenario, members = _alone(tab, tab.fight.entries[side][position]), [0]
    facts = list(_facts(scenario, members[0])) if scenario else []
    rows = (h("div", h("dt", capitalised(label)), h("dd", text)) for label, text in facts)
    return bool(facts) and h("dl.derived", rows)


def _alone(tab: Tab, entry: Entry) -> Scenario | None:
    fight = tab.fight
    table = {key: value for key, value in entry.data.items() if key not in (*OF_THIS_FIGHT, "like", "id", "member")}
    sides = [{"name": name, "fighter": [table]} for name in "ab"]
    with suppress(InputError):
        return load({"system": fight.system, "rules": fight.data.get("rules", {}), "side": sides})
    return None


def _facts(scenario: Scenario, index: int) -> Iterator[tuple[str, str]]:
    fight = stage(scenario)
    yield tr("Hit points"), str(fight.sheets[index].max_hp)
    for label, text in scenario.mode.describe(fight, fight.sheets[index], scenario.fighters[index].shown):
        if label not in ("armour", "shield", "potion"):  # their own lines say the same
            yield tr(label, "label"), text
    yield from ((tr("Ability"), line) for line in ability_lines(scenario, index))
