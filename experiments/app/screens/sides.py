"""A side: its card in the line-up, and its settings."""

from typing import Any

from ....scenarios.model.schema import GoalSpec, SideSpec
from ....sim.interface.gear import figures_text
from ....sim.language.names import fold
from ....sim.language.translation import tr
from ...statistics.verdict import percent
from ..state import Tab
from ..widgets.agents import agent_field
from ..widgets.controls import actions, button, grid, labelled, problems, select
from ..widgets.fields import fields_of
from ..widgets.forms import form, number, strays
from ..widgets.manoeuvres import forbid_field
from ..widgets.nodes import Content, Node, h
from ..widgets.slots import Slot, fight_slot
from .line_up import line_up, show

_OWN_FIELDS = ("name", "players", "agent", "goal", "morale", "surprised", "forbid", "fighter", "army", "flees")
_USUAL_ROUNDS = 5


def side_card(tab: Tab, index: int) -> Node:
    fight, slot = tab.fight, fight_slot(tab) / "side" / index
    name, players = fight.side_name(index), index == fight.players
    wrong = any(path and path[0] not in ("fighter", "agent") for path, _ in slot.mistakes)
    settings = button(
        [wrong and "⚠ ", tr("Army and goal") if fight.mode.army else tr("Goal and morale")],
        lambda: show(tab, side=index),
        "quiet",
        aria_label=tr("Settings of {side}", side=name),
    )
    add = button(
        f"+ {tr('Add an ally') if players else tr('Add a foe')}",
        lambda: show(tab, adding=index),
        "" if players else "primary",
    )
    return h(
        f"section.side.side{index}",
        h("div.heading", h("h2", name), settings),
        bool(goal := (slot / "goal").table) and h("small", f"{tr('Goal')} · {figures_text(goal, GoalSpec)}"),
        line_up(tab, index, counted=not players),
        h("div.inline", agent_field(slot / "agent"), not fight.mode.whole_armies and add),
    )


def side_settings(tab: Tab, index: int) -> Content:
    fight, sides = tab.fight, fight_slot(tab) / "side"
    slot, mode = sides / index, fight.mode
    others = [key for key in fields_of(SideSpec) if key not in _OWN_FIELDS]
    others += ["army"] * bool(mode.army or "army" in slot.table) + ["flees"] * bool(
        mode.contest or "flees" in slot.table
    )

    def remove() -> None:
        slot.put(None)
        show(tab)

    def make_players() -> None:
        plain = [{key: value for key, value in side.items() if key != "players"} for side in sides.items]
        sides.put([side | {"players": True} if at == index else side for at, side in enumerate(plain)])

    return [
        form(slot, ["name"]),
        fight.has_map and _goal(tab, index, slot / "goal"),
        grid(_morale(slot / "morale"), _surprise(slot / "surprised")),
        form(slot, others),
        forbid_field(slot / "forbid"),
        problems(slot.messages_outside([*others, *(key for key in _OWN_FIELDS if key != "players")])),
        actions(
            strays(slot),
            index != fight.players and button(tr("These are the players"), make_players),
            len(sides.items) > 2 and button(tr("Remove this side"), remove),
        ),
    ]


def _morale(slot: Slot) -> Node:
    shares: list[float] = sorted({0.25, 0.5, 0.75, 1, *([slot.value] if type(slot.value) is float else [])})
    options = [
        (None, tr("Never")),
        *((share, tr("When {share} of them are out", share=percent(share, 0))) for share in shares),
    ]
    return labelled(tr("They break and run"), select(options, slot.value, slot.put), slot.messages, "text")


def _surprise(slot: Slot) -> Node:
    options = [(None, tr("no")), (True, tr("yes"))]
    rolls = [("jet" if slot.lang == "fr" else "roll", tr("If they fail a test"))] * (
        "surprise_roll" in slot.shape.mode.reads
    )
    return labelled(
        tr("Taken by surprise"), select([*options, *rolls], slot.value or None, slot.put), slot.messages, "text"
    )


def _goal(tab: Tab, side: int, slot: Slot) -> Content:
    scenario, goal = tab.sound, slot.table
    fighters = scenario.fighters if scenario and side < len(scenario.sides) else ()
    places = [place.name for place in scenario.spec.place] if scenario else []
    teams = scenario.teams if scenario else ()

    def names(allied: bool | None, captive: bool = False) -> dict[str, str]:
        """Each as a goal names it, with its label."""
        chosen = (f for f in fighters if allied in (None, teams[f.side] == teams[side]) and f.spec.captive >= captive)
        return {f.name if sum(other.name == f.name for other in fighters) == 1 else f.id: f.label for f in chosen}

    ways: dict[tuple[str, Any] | None, str] = {
        None: tr("Be the last standing"),
        ("survive", None): tr("Hold out for some rounds"),
    }
    ways |= {("hold", name): tr("Hold: {name}", name=name) for name in places}
    ways |= {("escape", name): tr("Escape through: {name}", name=name) for name in places}
    ways |= {("defeat", name): tr("Defeat: {name}", name=label) for name, label in names(False).items()}
    ways |= {("rescue", name): tr("Rescue: {name}", name=label) for name, label in names(True, captive=True).items()}
    kind = next((key for key in ("survive", "hold", "escape", "defeat", "rescue") if key in goal), None)
    way = (kind, None if kind == "survive" else str(goal[kind])) if kind else None
    way = next(
        (known for known in ways if way and known and (known[0], fold(known[1] or "")) == (kind, fold(way[1] or ""))),
        way,
    )
    if way and way not in ways:
        ways[way] = str(way[1])

    def choose(way: tuple[str, Any] | None) -> None:
        new = {way[0]: way[1] or _USUAL_ROUNDS} if way else {}
        new |= {"rounds": goal.get("rounds", _USUAL_ROUNDS)} if "hold" in new else {}
        slot.put(new | {key: goal[key] for key in ["protect"] if key in goal} or None)

    def guard(name: str | None) -> None:
        """Alone, `protect` may have rounds, which must not outlive it."""
        (slot.tidy() / "protect").put(name) if name or kind else slot.put(None)

    counted = "survive" if kind == "survive" else "rounds" if kind == "hold" or (goal and not kind) else None
    wards = select([(None, tr("Nobody")), *names(True).items()], goal.get("protect"), guard)
    return [
        grid(
            labelled(
                tr("Goal"), select(ways.items(), way, choose), slot.messages_outside([counted or "", "protect"]), "text"
            ),
            counted and number(tr("Rounds", tab.fight.system), slot / counted, None, 1, None),
            labelled(tr("Must not fall"), wards, (slot / "protect").messages, "text"),
        ),
        not places and h("small", tr("To hold a place or escape through it, first draw it on the map.")),
    ]
