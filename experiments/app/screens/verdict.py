"""The verdict, which stands beside every screen of preparation."""

from functools import partial

from ....sim.language.translation import figure, tr
from ...analyses.play_range import range_line
from ...command_line import command_line
from ...reports.outcome import Key, Outcome
from ...statistics.verdict import rounded, verdict
from ..state import Tab
from ..verdicts import SEED, Verdict
from ..widgets.controls import button, capitalised, compiling, plain_table, problems
from ..widgets.nodes import Content, Node, h


def verdict_panel(tab: Tab) -> Node:
    work, fight = tab.verdict, tab.fight
    if not work:
        return h("aside.verdict", _obstacles(tab), aria_label=tr("Verdict"), data_state="none")
    found = work.result or tab.earlier
    state = "final" if not work.running else "rough" if work.result else "waiting"
    warnings = [h("p.warning", f"⚠ {capitalised(_without_line(text))}") for text in fight.warnings]
    figures = _figures(tab, found, work.running) if found else h("p.headline", tr("Playing the fight…"))
    body = problems(work.failure) or figures
    return h("aside.verdict", compiling(), body, warnings, aria_label=tr("Verdict"), data_state=state)


def _without_line(message: str) -> str:
    return message.split(": ", 1)[-1] if getattr(message, "line", None) else message


def _obstacles(tab: Tab) -> Content:
    fight = tab.fight
    empty = [index for index, side in enumerate(fight.entries) if not side]
    if (
        empty
        and not fight.mode.army
        and len(fight.mistakes) <= len(empty) + 1
        and not any("roster" in s for s in fight.data["side"])
    ):
        party = fight.players in empty
        step = tr("Add the characters first.") if party else tr("Now give them someone to fight.")

        def choose_foes() -> None:
            tab.go("fight")
            tab.choose(adding=empty[0])

        go = (
            button(tr("Add characters"), partial(tab.go, "party"), "primary")
            if party
            else button(tr("Choose the foes"), choose_foes, "primary")
        )
        return [h("p.headline", tr("No verdict yet")), h("p", step), None if party and tab.screen == "party" else go]
    if fight.has_form and fight.unplaced and all(one.path[-1:] == ("at",) for one in fight.mistakes):
        return [h("p.headline", tr("No verdict yet")), h("p", tr("Drag each fighter onto the map."))]
    shown = fight.mistakes[:20]
    texts = [_without_line(one) if fight.has_form and one.file == str(fight.path) else one for one in shown]
    return [h("p.headline", tr("To mend before a verdict")), problems(map(tab.folder.shortened, texts))]


def key_figures(keys: list[Key], earlier: list[str]) -> Node:
    def was(key: Key, before: str) -> Content:
        return before not in ("", key.value) and h("small.was", tr("was {value}", value=before))

    pairs = zip(keys, [*earlier, *[""] * len(keys)], strict=False)
    return h(
        "dl.keys",
        (
            h("div", h("dt", key.label), h("dd", h("b", key.value), h("small", key.interval), was(key, before)))
            for key, before in pairs
        ),
    )


def _figures(tab: Tab, found: Verdict, running: bool) -> Content:
    scenario, summary, pairings = found
    unfolded = tab.choices.get("details", False)  # on a narrow screen
    headline, *lines = verdict(scenario, summary)
    keys = list(Outcome(scenario, summary).key_figures())
    # Rough figures would differ from the earlier ones by luck alone.
    compared = bool(pairings) and tab.settled
    earlier = [key.value for key in Outcome(*compared[:2]).key_figures()] if compared else []
    count = tr("{count} fights, seed {seed}", count=figure(summary.fights), seed=SEED)
    command = command_line("run", tab.folder.name_of(tab.fight.path), "-n", str(summary.fights), "--seed", str(SEED))
    return [
        h("p.headline", headline, aria_live="polite"),
        key_figures(keys, earlier),
        button(
            tr("Details"),
            partial(tab.choose, details=not unfolded),
            "quiet.unfolds",
            aria_expanded=str(unfolded).lower(),
        ),
        h(
            "div.more.unfolded" if unfolded else "div.more",
            h("ul", (h("li", line) for line in lines), bool(pairings) and h("li", range_line(scenario, pairings))),
            _fates(found),
            h("p.facts", count, running and f" · {tr('sharpening…')}", title=command),
        ),
    ]


def _fates(found: Verdict) -> Content:
    scenario, summary = found[:2]
    if scenario.mode.contest or scenario.mode.whole_armies:
        return None
    party = (scenario.fighters[index] for index in scenario.members(scenario.players))
    rows = [
        (one.label, *(rounded(getattr(summary.fighters[one.id], fate)) for fate in ("standing", "dead_or_dying")))
        for one in party
    ]
    return plain_table(("", tr("Standing"), tr("Dead or dying")), rows)
