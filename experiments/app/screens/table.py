"""Table: the real fight, kept entry by entry, with large buttons."""

from functools import partial
from typing import Any

from ....scenarios import InputError, Scenario
from ....sim.language.translation import tr
from ...table import Roll, Table
from ..files.folder import stamp
from ..state import Tab
from ..widgets.agents import agent_options
from ..widgets.board import Token, board
from ..widgets.controls import actions, button, capitalised, checkbox, fold_out, labelled, mark, progress_of, select
from ..widgets.nodes import Content, Node, h
from . import sessions
from .aftermath import aftermath
from .corrections import corrections, table_settings
from .sessions import Session
from .tracker import odds_panel, tracker

_LEAST_NEWS = 5  # lines


def table_screen(tab: Tab) -> Content:
    work = sessions.opening(tab)
    if not (session := sessions.under_way(tab)):
        return h("main", h("h1", tab.fight.title), progress_of(work), not (work and work.running) and _setting_up(tab))
    table = session.table
    asked = (
        aftermath(tab, session) if table.over else _dice(session, table.roll) if table.roll else _question(tab, session)
    )
    lines, fresh = table.lines, len(table.news)
    story = [
        h(f"li.{'round' * line.heading}.{'old' * (index < len(lines) - fresh)}", line.text, key=index)
        for index, line in enumerate(lines)
    ]
    news = story[-max(fresh, _LEAST_NEWS) :]
    main = h(
        "main",
        _edited_since(tab, session),
        h("section.panel.asked", h("div", asked, key=session.seen)),
        corrections(tab, session),
        h(
            "div.scene",
            h("section.panel", h("h3", tr("Just now")), h("ol.story", news, aria_live="polite")),
            h("div", _map(tab, session)),
        ),
        fold_out(tr("The story so far"), h("ol.story", story)),
        table_settings(tab, session),
    )
    return [main, h("aside.verdict", odds_panel(tab, session), tracker(tab, session))]


def _edited_since(tab: Tab, session: Session) -> Content:
    edited = (stamp(tab.fight.path) or ()) > (stamp(session.record) or ()) and not session.table.over
    text = tr("The fight has been edited since. This table goes on with it as it was.")
    again = button(tr("Start this fight again"), partial(tab.choose, again=True), "quiet")
    return edited and h("p.warning", f"⚠ {text} ", again)


def _setting_up(tab: Tab) -> Content:
    scenario = tab.fight.scenario
    if not scenario:
        return h("p.lead", tr("Finish the fight first. Then it can be played here."))
    if scenario.spec.mode != "skirmish":
        return h("p.lead", tr("The table keeps skirmishes only. Play this one in a terminal, with rixe play."))
    usual = {
        side.name: ("hand" if index == scenario.players else None, False) for index, side in enumerate(scenario.sides)
    }
    seats = {name: tab.choices.get(f"seat {name}", seat) for name, seat in usual.items()}

    def seat(index: int, name: str) -> Node:
        (who, real), key = seats[name], f"seat {name}"
        options = [
            ("hand", tr("People at the table")),
            (None, tr("rixe, as the fight says")),
            *((agent, f"rixe · {text}") for agent, text in agent_options().items()),
        ]
        return h(
            f"section.side.side{index}",
            h("h2", mark(index), " ", name),
            h(
                "div.inline",
                labelled(
                    tr("Played by"), select(options, who, lambda new: tab.choose(**{key: (new, real)})), kind="text"
                ),
                checkbox(tr("We roll their dice ourselves"), real, lambda new: tab.choose(**{key: (who, new)})),
            ),
        )

    back = tab.choices.get("again") and button(
        tr("Back to the fight under way"), lambda: tab.choose(again=False), "large"
    )
    return [
        h(
            "p.lead",
            tr(
                "rixe keeps the turns and the wounds, plays the sides that you leave to it, and shows the odds as "
                "they move. Take the foes yourself to try them against any agent."
            ),
        ),
        [seat(index, name) for index, name in enumerate(seats)],
        actions(button(tr("Start the fight"), partial(_start, tab, scenario, seats), "primary.large"), back),
    ]


def _start(tab: Tab, scenario: Scenario, seats: dict[str, tuple[str | None, bool]]) -> None:
    cast = scenario.with_agents({name: who for name, (who, _) in seats.items() if who not in (None, "hand")})
    by_hand, real = (
        [name for name, (who, _) in seats.items() if who == "hand"],
        [name for name, (_, real) in seats.items() if real],
    )
    record = sessions.next_record(tab)
    sessions.begin(tab, record, lambda: Table(cast, sides=by_hand, real_dice=real, record=record))
    tab.choices.clear()


def _dice(session: Session, roll: Roll) -> Content:
    table = session.table

    def give(values: dict[str, str]) -> None:
        if not all(face.strip().isdecimal() for face in values.values()):
            raise InputError(tr("Give the face of each die."))
        table.give_dice([int(values[str(at)]) for at in range(len(roll.dice))])

    auto = button(tr("Let rixe roll"), session.entry(table.give_dice), "large")
    if len(roll.dice) == 1 and roll.dice[0] <= 20:
        faces = [
            button(str(face), session.entry(table.give_dice, [face]), "face") for face in range(1, roll.dice[0] + 1)
        ]
        return [h("h2", roll.text), h("div.faces", faces), actions(auto)]
    fields = [
        labelled(
            f"d{sides}",
            h(
                "input",
                type="number",
                name=str(at),
                min=1,
                max=sides,
                required=True,
                inputmode="numeric",
                data_focus=None if at else "",
            ),
        )
        for at, sides in enumerate(roll.dice)
    ]
    return [
        h("h2", roll.text),
        h(
            "form.dice",
            h("div.inline", fields),
            actions(h("button.primary.large", tr("Enter the dice")), auto),
            on=session.entry(give),
        ),
    ]


def _question(tab: Tab, session: Session) -> Content:
    table = session.table
    question, turns = table.question, table.turns()
    assert question
    always = question.reaction and tab.choices.get("always") == session.seen
    steps = h(
        "div.choices",
        (
            button(
                capitalised(one.text),
                session.entry(table.answer, one, always),
                "large",
                data_focus=None if at or turns else "idle",
            )
            for at, one in enumerate(table.legal_actions())
        ),
    )
    if not turns:
        standing = question.reaction and checkbox(
            tr("Always answer so"), always, lambda on: tab.choose(always=session.seen if on else None)
        )
        return [h("h2", question.text), steps, standing]
    offers = [
        button(
            [turn.repeats and "↻ ", capitalised(turn.text)],
            session.entry(table.play, turn),
            "large" if at else "large.primary",
            data_focus=None if at else "idle",
        )
        for at, turn in enumerate(turns)
    ]
    name = table.fighters[question.fighter].name
    return [
        h("h2", tr("{name}'s turn", name=name)),
        h("div.choices", offers),
        fold_out(tr("Something else"), h("p", question.text), steps),
    ]


def _map(tab: Tab, session: Session) -> Content:
    table = session.table
    fighters, asked = list(table.fighters.values()), table.roll or table.question
    # One who is coming on is not yet active while its initiative is rolled, but has no reason to be absent.
    tokens = [
        Token(
            one.at,
            "absent" if one.status == "standing" and not one.active and one.condition else one.status,
            one.hp / one.max_hp,
            bool(asked and asked.fighter == one.id),
        )
        for one in fighters
    ]

    def move(index: int, at: list[float]) -> Any:
        session.entry(table.correct, fighters[index].id, {"at": at})()

    return board(
        tab,
        table.scenario,
        tokens,
        move,
        lambda index: tab.choose(fighter=fighters[index].id),
        doors_open=table.open_doors,
    )
