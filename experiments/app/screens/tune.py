"""Tune: the lab's questions about the fight, each with its answer in place."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ....scenarios import Scenario, load
from ....sim.language.translation import figure, tr
from ...analyses.balance import balancing
from ...analyses.balance.balancing import Answer, Balance, measured
from ...analyses.cards.aims import AIMS
from ...analyses.cards.card import make_card
from ...analyses.cards.wording import Wording
from ...analyses.day import days
from ...analyses.encounter.building import Encounter, Encounters, encounter
from ...analyses.stress.stressing import stress
from ...reports.card import card_page
from ...reports.day import day_page
from ...reports.outcome import risk_name, run_page
from ...reports.stress import stress_page
from ...statistics.verdict import percent, rounded
from ..files.changes import changed
from ..files.fights import game_of
from ..files.shapes import is_scenario
from ..state import Tab
from ..verdicts import SEED, sharpening
from ..widgets.controls import actions, adder, button, capitalised, labelled, progress_of, remove_button, select
from ..widgets.nodes import Content, Node, h
from ..work import Work


class Page(NamedTuple):
    """A report's first lines, and the address of the whole."""

    lines: list[str]
    address: str


def tune_screen(tab: Tab) -> Content:
    if not (scenario := tab.fight.scenario):
        return [h("h1", tab.fight.title), h("p.lead", tr("Finish the fight first. Then it can be tuned here."))]
    parts = (_difficulty, _report, _stress, _card, _day)
    return [h("h1", tab.fight.title), [part(tab, scenario) for part in parts]]


def _section(tab: Tab, task: str, title: str, lead: str, controls: Content) -> Node:
    return h("section.panel", h("h2", title), h("p.lead", lead), controls, outcome(tab, task, page_of), id=task)


def outcome(tab: Tab, task: str, shown: Callable[[Any], Content]) -> Content:
    work = tab.work(task)
    result = (
        work
        and work.result
        and [
            work.about != tab.fight.texts
            and h("p.warning", f"⚠ {tr('The fight has changed since this was worked out.')}"),
            shown(work.result),
        ]
    )
    return [progress_of(work), result and h("div.answer", result)]


def page_of(page: Page) -> Content:
    link = h("a.link", tr("Open the whole page, to read or print"), href=page.address, target="_blank")
    return [bool(page.lines) and h("ul", (h("li", line) for line in page.lines)), link]


def _picker(tab: Tab, name: str, label: str, options: dict[Any, str]) -> tuple[Any, Node]:
    """The choice, by default the first, and its field."""
    value = value if (value := tab.choices.get(name)) in options else next(iter(options))
    return value, labelled(label, select(options.items(), value, lambda new: tab.choose(**{name: new})), kind="text")


def _difficulty(tab: Tab, scenario: Scenario) -> Node:
    names = {
        "easy": (tr("Easy"), tr("They win about 19 times in 20.")),
        "fair": (tr("Fair"), tr("They win about 4 times in 5.")),
        "tense": (tr("Tense"), tr("It costs them dear, but seldom kills.")),
        "hard": (tr("Hard"), tr("They win about 2 times in 3.")),
        "deadly": (tr("Deadly"), tr("They lose more often than they win.")),
    }
    names = {name: texts for name, texts in names.items() if name != "tense" or not scenario.mode.contest}
    level = tab.choices.get("difficulty", "tense" if "tense" in names else "fair")
    levels = [
        button(
            [h("b", text), h("small", note)],
            partial(tab.choose, difficulty=name),
            "card",
            aria_pressed=str(name == level).lower(),
        )
        for name, (text, note) in names.items()
    ]

    applied = tab.choices.get("applied", ())

    def adjust(work: Work[Balance]) -> Iterator[Balance]:
        yield balancing.balance(scenario, level, seed=SEED, **work.controls)

    def build(work: Work[Encounters]) -> Iterator[Encounters]:
        yield encounter(scenario, level, seed=SEED, **work.controls)

    return h(
        "section.panel",
        h("h2", tr("How hard should it be?")),
        h("div.levels", levels, role="group", aria_label=tr("Difficulty")),
        actions(
            button(tr("Adjust these foes"), lambda: tab.start("balance", adjust), "primary"),
            scenario.spec.mode == "skirmish"
            and button(tr("Suggest other foes"), lambda: tab.start("encounter", build)),
        ),
        applied[1:] == (tab.fight.texts,)
        and h("p.answer", f"✓ {tr('Applied: {change}.', change=applied[0])}", role="status"),
        outcome(tab, "balance", partial(_adjustments, tab)),
        outcome(tab, "encounter", partial(_encounters, tab)),
        id="balance",
    )


def _offer(answer: Answer, action: Content) -> Node:
    facts = [(tr("Wins"), rounded(measured(answer.result, "win")))]
    facts += [(risk_name(answer.scenario), rounded(measured(answer.result, "death")))] * (
        not answer.scenario.mode.contest
    )
    facts += [(tr("Hit points lost"), percent(cost.mean, 0))] if (cost := answer.reached.get("cost")) else []
    facts += [(tr("Rounds", answer.scenario.system), figure(answer.result.rounds.mean, ".1f"))]
    aim = f"✓ {tr('On target')}" if answer.met else f"≈ {tr('The closest found')}"
    figures = h("small", " · ".join([aim, *(f"{label} {value}" for label, value in facts)]))
    return h(
        "div.offer",
        h(
            "div",
            h("b", capitalised(answer.text)),
            figures,
            answer.caution and h("small.warning", f"⚠ {answer.caution}"),
        ),
        action,
    )


def _adjustments(tab: Tab, found: Balance) -> Content:
    work = tab.work("balance")

    def apply(answer: Answer) -> None:
        tab.save(changed(tab.fight, answer.values, answer.scenario))
        del tab.shared.works[tab.fight.path, "balance"]
        tab.choose(applied=(answer.text, tab.fight.texts))

    def action(answer: Answer) -> Content:
        return bool(answer.values) and button(
            tr("Apply"), partial(apply, answer), "primary", disabled=not work or work.about != tab.fight.texts
        )

    lead = (not found.best.met or not found.best.words) and h("p", balancing.conclusion(found))
    return [lead, [_offer(answer, action(answer)) for answer in (found.best, *found.others)]]


def _encounters(tab: Tab, found: Encounters) -> Content:
    def open_it(one: Encounter) -> None:
        tab.go("fight", tab.folder.create(one.title, one.toml(tab.folder.root)).name)

    offers = [
        _offer(one, button(tr("Open as a new fight"), partial(open_it, one), "primary")) for one in found.encounters
    ]
    return [offers, h("small", tr("These are measured on open ground, against ordinary play."))]


def _report(tab: Tab, scenario: Scenario) -> Node:
    def job(work: Work[Any]) -> Iterator[Page]:
        *_, last = sharpening(scenario, work)
        yield Page([], tab.shared.keep(run_page(*last)))

    def shown(page: Page) -> Content:
        return [page_of(page), h("iframe", src=page.address, title=tr("The report"))]

    return h(
        "section.panel",
        h("h2", tr("How the fight goes")),
        h("p.lead", tr("Charts, then a typical fight and the worst one, to step through blow by blow.")),
        button(tr("Make the report"), lambda: tab.start("report", job)),
        outcome(tab, "report", shown),
        id="report",
    )


def _stress(tab: Tab, scenario: Scenario) -> Node:
    def job(work: Work[Page]) -> Iterator[Page]:
        found = stress(scenario, seed=SEED, **work.controls)
        yield Page(list(found.findings), tab.shared.keep(stress_page(scenario, found)))

    lead = tr("Each score, piece of gear and ruling is nudged in turn, to see which matter.")
    return _section(
        tab, "stress", tr("What would turn this fight"), lead, button(tr("Find out"), lambda: tab.start("stress", job))
    )


def _card(tab: Tab, scenario: Scenario) -> Node:
    order = sorted(range(len(scenario.sides)), key=lambda index: index not in scenario.enemy_sides(scenario.players))
    side, sides = _picker(tab, "card side", tr("Side"), {scenario.sides[i].name: scenario.sides[i].name for i in order})
    aim, aims = _picker(tab, "aim", tr("They fight"), {name: tr(one.text) for name, one in AIMS.entries.items()})

    def job(work: Work[Page]) -> Iterator[Page]:
        wording = Wording(make_card(scenario, side, aim, seed=SEED, **work.controls))
        yield Page([f"{wording.aim} {wording.risk()}"], tab.shared.keep(card_page(wording)))

    controls = h("div.inline", sides, aims, button(tr("Make the card"), lambda: tab.start("card", job)))
    return _section(
        tab, "card", tr("How to play the NPCs"), tr("A card of a few rules for each of them, to print."), controls
    )


def _day(tab: Tab, scenario: Scenario) -> Node:
    folder = tab.folder
    same_game = (
        path
        for path, data in folder.tables().items()
        if data and is_scenario(data) and (game_of(data) or [""])[0] == scenario.system
    )
    names, later = sorted(map(folder.name_of, same_game)), tab.choices.get("later", [])
    rests = {"1h": tr("An hour"), "none": tr("None"), "10m": tr("Ten minutes"), "night": tr("A night")}
    rest, rest_field = _picker(tab, "rest", tr("Rest between fights"), rests)

    def job(work: Work[Page]) -> Iterator[Page]:
        chain = [scenario, *(load(folder.file(name)) for name in later)]
        found = days.day(chain, rest, seed=SEED, same_party=True, **work.controls)
        yield Page([*days.conclusions(found, scenario), *found.warnings], tab.shared.keep(day_page(chain, found, True)))

    chips = [
        h(
            "span.chip",
            f"{at + 2}. {name}",
            remove_button(name, partial(tab.choose, later=later[:at] + later[at + 1 :])),
        )
        for at, name in enumerate(later)
    ]
    then = adder(
        tr("Then another fight"), zip(names, names, strict=True), lambda name: tab.choose(later=[*later, name])
    )
    controls = [
        h("div.chips", h("span.chip", f"1. {folder.name_of(tab.fight.path)}"), chips, then),
        h("div.inline", rest_field, button(tr("Play the day"), lambda: tab.start("day", job), disabled=not later)),
    ]
    return _section(
        tab,
        "day",
        tr("A day of fights"),
        tr("This party goes from one fight to the next, and keeps its wounds."),
        controls,
    )
