"""The game master outranks the rules: outcomes, wounds, newcomers, and who plays whom."""

from functools import partial
from typing import Any

from ....scenarios import InputError
from ....scenarios.errors import Mistakes
from ....scenarios.model.naming import foe_name
from ....scenarios.model.overrides import path_of
from ....scenarios.model.rosters import Library
from ....sim.language.translation import tr
from ..files.entries import differences
from ..files.shapes import Shape
from ..state import Tab
from ..widgets.agents import agent_options
from ..widgets.controls import actions, adder, button, checkbox, fold_out, labelled, mark, named_select
from ..widgets.fields import fields_of
from ..widgets.forms import form
from ..widgets.nodes import Content, Node, h
from ..widgets.slots import Slot
from .line_up import panel
from .sessions import Session

_FIRST = ("hp", "status")


def corrections(tab: Tab, session: Session) -> Content:
    """For the fighter who was tapped."""
    table = session.table
    if not (fighter := table.fighters.get(tab.choices.get("fighter", ""))):
        return None
    mode, state = table.scenario.mode, {"hp": fighter.hp} | table.state_of(fighter.id)

    def correct(new: dict[str, Any]) -> None:
        if values := {path_of(*keys): value for keys, value in differences(state, new)}:
            session.entry(table.correct, fighter.id, values)()

    def explain() -> None:
        tab.choose(why=(session.seen, fighter.id, table.why(fighter.id)))

    slot = Slot(state, correct, Shape(mode, mode.fighter).inner("state"), (), tab.lang)
    assert slot.shape.spec
    why = tab.choices.get("why", ())
    played_by_rixe = fighter.side not in table.sides and [
        button(tr("Why did it do that?"), explain),
        button(tr("Play its turn myself"), session.entry(table.overrule, fighter.id)),
    ]
    content = [
        form(slot, _FIRST),
        not table.over and _outcome(session, fighter.id),
        fighter.active
        and actions(
            played_by_rixe,
            button(tr("Skip its turn"), session.entry(table.skip, fighter.id)),
            button(tr("It leaves the fight"), session.entry(table.remove, fighter.id)),
        ),
        why[:2] == (session.seen, fighter.id) and h("ul", (h("li", line) for line in why[2])),
        fold_out(
            tr("Wounds, ammunition and the rest"),
            form(slot, [key for key in fields_of(slot.shape.spec) if key not in _FIRST]),
        ),
    ]
    return h("div", panel(fighter.name, content, partial(tab.choose, fighter=None)), key=fighter.id, data_show="")


def _outcome(session: Session, attacker: str) -> Node:
    table = session.table
    side = table.fighters[attacker].side
    others = sorted(
        (one for one in table.fighters.values() if one.id != attacker),
        key=lambda one: (one.side == side, not one.active),
    )

    def hit(values: dict[str, str]) -> None:
        if not values["points"].isdecimal():
            raise InputError(tr("Give the damage as a whole number."))
        table.hit(attacker, values["target"], int(values["points"]), values.get("part") or None)

    return h(
        "form.inline",
        labelled(tr("It hits"), named_select("target", {one.id: one.name for one in others}), kind="text"),
        labelled(tr("For this damage"), h("input", type="number", name="points", min=0, required=True)),
        bool(table.parts)
        and labelled(tr("Where"), named_select("part", {"": "", **{part: part for part in table.parts}})),
        h("button", tr("Enter the blow")),
        on=session.entry(hit),
        aria_label=tr("Enter the blow"),
    )


def table_settings(tab: Tab, session: Session) -> Node:
    table, scenario = session.table, session.table.scenario
    bestiary = Library(scenario.system, scenario.mode.fighter, Mistakes()).bestiary().fighters
    foes = sorted(
        ((foe.data["name"], foe_name(foe.data["name"], scenario.system)) for foe in bestiary), key=lambda foe: foe[1]
    )
    sides = [
        h(
            f"section.side.side{index}",
            h("h3", mark(index), " ", side.name),
            h(
                "div.inline",
                checkbox(
                    tr("People at the table"), side.name in table.sides, session.entry(table.set_by_hand, side.name)
                ),
                checkbox(
                    tr("We roll their dice ourselves"),
                    side.name in table.real_dice,
                    session.entry(table.set_dice, side.name),
                ),
                adder(tr("Change how they play"), agent_options().items(), session.entry(table.set_agent, side.name)),
                adder(tr("Someone joins them"), foes, session.entry(table.add, side.name)),
            ),
        )
        for index, side in enumerate(scenario.sides)
    ]
    asked = {"main": tr("Ask the main ones"), "all": tr("Ask them all"), "none": tr("Let rixe answer them")}
    return fold_out(
        tr("Sides, dice and newcomers"),
        sides,
        actions(
            adder(tr("The players' reactions"), asked.items(), session.entry(table.ask_reactions)),
            button(tr("Start this fight again"), partial(tab.choose, again=True)),
        ),
        h("small", tr("Saved in {path}.", path=tab.folder.name_of(session.record))),
    )
