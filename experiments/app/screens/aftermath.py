"""After the fight: its review, and what to carry into the next."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ....scenarios.model.naming import agent_name
from ....sim.language.translation import tr
from ...reports.review import review_page
from ...review import review
from ..state import Tab
from ..verdicts import SEED
from ..widgets.controls import actions, button, progress_of
from ..widgets.nodes import Content, h
from ..widgets.slots import fight_slot
from ..work import Work
from . import sessions
from .sessions import Session
from .tune import Page, page_of


class Reviewed(NamedTuple):
    page: Page
    level: int | None  # the players'


def aftermath(tab: Tab, session: Session) -> Content:
    table, about = session.table, (session.record, session.seen)
    players, records = table.scenario.sides[table.scenario.players].name, sessions.records(tab)

    def job(paths: list[Path], work: Work[Reviewed]) -> Iterator[Reviewed]:
        found = review(paths, seed=SEED, **work.controls)
        level = found.known_levels[players].level if players in found.known_levels else None
        levels = list(found.level_lines())[: len(found.sides)]  # the rest is for the command line
        page = Page([*found.records[-1].verdict(), *levels], tab.shared.keep(review_page(found)))
        yield Reviewed(page, level and round(level.mean))

    def keep_party() -> None:
        table.save_roster(
            path := tab.folder.unused(tr("{side} after {fight}", side=players, fight=tab.fight.title), ".toml")
        )
        tab.choose(kept=path.name)

    work, kept = tab.work("review"), tab.choices.get("kept")
    work = work if work and work.about == about else None
    return [
        h("h2", tr("The fight is over")),
        actions(
            button(
                tr("Review it"), lambda: tab.start("review", partial(job, [session.record]), about), "primary.large"
            ),
            len(records) > 1
            and button(
                tr("Review all {count} records", count=len(records)),
                lambda: tab.start("review", partial(job, records), about),
                "large",
            ),
            button(tr("Save the party with its wounds"), keep_party, "large"),
            button(tr("Start this fight again"), partial(tab.choose, again=True), "large"),
        ),
        kept
        and h(
            "p",
            tr("Saved in {path}.", path=kept),
            " ",
            tr("Choose it as the saved party of the next fight."),
            role="status",
        ),
        progress_of(work),
        work and work.result and h("div.answer", page_of(work.result.page), _use_level(tab, work.result.level)),
    ]


def _use_level(tab: Tab, level: int | None) -> Content:
    if level is None:
        return None
    slot = fight_slot(tab) / "side" / tab.fight.players / "agent"
    agent = slot.worded(agent_name, f"level:{level}")
    if slot.value == agent:
        return h("p", f"✓ {tr('Verdicts of this fight now assume level {level}.', level=level)}", role="status")
    return actions(button(tr("Use level {level} for my party", level=level), lambda: slot.put(agent), "primary.large"))
