"""Beside the table: the odds from this moment, and everyone's wounds in the order of play."""

from functools import partial

from ....sim.language.translation import tr
from ...reports.maps import tags
from ...reports.outcome import key_chance
from ...statistics.verdict import rounded
from ...table import Remedy
from ..state import Tab
from ..widgets.controls import button, capitalised, mark, problems
from ..widgets.nodes import Content, Node, h
from .sessions import Session, outlook
from .verdict import key_figures


def odds_panel(tab: Tab, session: Session) -> Content:
    table = session.table
    heading = h("p.headline", tr("Round {number}", number=table.round))
    if table.over:
        return heading
    hidden = tab.choices.get("no odds", False)
    toggle = button(
        tr("Show the odds") if hidden else tr("Hide the odds"), partial(tab.choose, **{"no odds": not hidden}), "quiet"
    )
    work = outlook(tab, session)
    tab.choose(odds=work.result or tab.choices.get("odds"))
    if hidden or not tab.choices["odds"]:
        return [h("div.heading", heading, toggle), problems(work.failure)]
    odds, remedies = tab.choices["odds"]
    keys = [
        key_chance(tr("Wins"), odds.win),
        key_chance(tr("A death"), odds.any_dead),
        key_chance(tr("All down"), odds.wiped_out),
    ]
    alarm = odds.alarming and h(
        "details.alarm",
        h("summary", f"⚠ {tr('The whole party may go down.')}"),
        [_remedy(session, one) for one in remedies]
        if work.result and not work.running
        else h("small", tr("Looking for a way out…")),
    )
    return [
        h("div.heading", heading, toggle),
        h("div", key_figures(keys, []), alarm, data_state="final" if work.result else "waiting"),
    ]


def _remedy(session: Session, remedy: Remedy) -> Node:
    after = h("small", f"{tr('All down')} {rounded(remedy.odds.wiped_out)}")
    return button([h("b", capitalised(remedy.text)), after], session.entry(session.table.apply, remedy), "card")


def tracker(tab: Tab, session: Session) -> Node:
    table = session.table
    fighters, asked, scenario = table.fighters, table.roll or table.question, table.scenario
    marks = {one.id: mark(one.side, tag) for one, tag in zip(scenario.fighters, tags(scenario), strict=True)}
    rows = []
    for one in (fighters[key] for key in dict.fromkeys([*table.order, *fighters])):
        acts, chosen = bool(asked and asked.fighter == one.id), tab.choices.get("fighter") == one.id
        content = [
            marks[one.id],
            h("span.who", h("b", "▶ " * acts, one.name), h("small", one.condition)),
            h(
                "span.health",
                f"{one.hp}/{one.max_hp}",
                h("meter", value=max(0, one.hp), max=one.max_hp, aria_hidden="true"),
            ),
        ]
        pick = partial(tab.choose, fighter=None if chosen else one.id)
        row = button(content, pick, "" if one.status == "standing" else "out", aria_pressed=str(chosen).lower())
        rows.append(h("li", row, aria_current="true" if acts else None))
    return h("ol.tracker", rows, aria_label=tr("Order of play"))
