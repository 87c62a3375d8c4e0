"""Each report in headless Chromium. Opening one also checks that it makes no request and logs no error."""

import json
import re
from contextlib import contextmanager
from itertools import combinations

import pytest

from rixe.experiments.statistics.intervals import Estimate, share
from rixe.experiments.statistics.verdict import chance, percent, points, with_interval
from rixe.sim.interface import catalogue
from support.browser import chromium, opened, texts
from support.commands import rixe
from support.modes import every_mode

on_rpg2 = pytest.mark.xdist_group("rpg2")
PHONE = {"width": 360, "height": 700}
BANDITS = "sides.bandits.Bandit.count"
RUN = ("run", "bridge-ambush", "-n", 300)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def report(browser, tmp_path):
    """Gives a command's page and its JSON. The page must then fit a phone."""

    @contextmanager
    def made(*words, **settings):
        file = tmp_path / "report.html"
        result = rixe(*words, "--seed", 1, "--json", "--report", file, "--overwrite").json
        with opened(browser, file, **settings) as page:
            yield page, result
            page.set_viewport_size(PHONE)
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    return made


def written(estimate):
    return with_interval(Estimate(**estimate))


def cell(row, column):
    return Estimate(row[column], row[f"{column}_low"], row[f"{column}_high"])


def attributes(page, selector, name):
    return page.eval_on_selector_all(selector, "(found, name) => found.map((one) => one.getAttribute(name))", name)


def shares(page, selector, name):
    return pytest.approx([float(text.rstrip("%")) / 100 for text in attributes(page, selector, name)], abs=2e-4)


@on_rpg2
def test_run_shows_the_figures_of_its_result(report):
    with report(*RUN) as (page, result):
        party, fighters = result["sides"]["party"], list(result["fighters"].values())
        wins = [side["win"] for side in result["sides"].values()] + [result["draw"]] * (result["draw"]["mean"] > 0)
        assert texts(page, ".headline")[0] in rixe(*RUN, "--seed", 1).out
        assert texts(page, ".keys b")[:2] == [f"{party[name]['mean']:.0%}" for name in ("win", "any_dead")]
        assert texts(page, "#wins tbody .number") == list(map(written, wins))
        assert [win["mean"] for win in wins] == shares(page, "#wins .bar", "width")
        for end, name in (("low", "x1"), ("high", "x2")):
            assert [win[end] for win in wins] == shares(page, "#wins .whisker line:first-child", name)
        assert texts(page, ".fates tbody .number") == [written(one["dead_or_dying"]) for one in fighters]
        standing = [one["standing"]["mean"] for one in fighters]
        assert standing == shares(page, ".is-standing rect", "width")
        heads = [text.split(" ±")[0] for text in texts(page, "#wounds td:nth-child(2)")]
        assert heads == [f"{one['tallies']['damage_head']['mean']:.2f}" for one in fighters]
        columns = texts(page, "#length rect title")
        counted = 0
        for text in columns:
            span = [int(end) for end in text.partition(":")[0].split("–")]
            count = sum(n for rounds, n in result["fights_by_rounds"].items() if span[0] <= int(rounds) <= span[-1])
            assert text.partition(": ")[2] == with_interval(share(count, 300))
            counted += count
        assert counted == 300


@on_rpg2
def test_stepping_through_a_fight(report):
    with report(*RUN) as (page, result):
        told = rixe("replay", "bridge-ambush", "--seed", 1, "--fight", result["worst_fight"], "--json").json
        lines, fight = told["events"], page.locator(".fight").nth(1)

        def at():
            return int(fight.locator("input").input_value())

        def places():
            return [re.findall(r"\d+", token.get_attribute("style")) for token in fight.locator(".board .token").all()]

        start, full = places(), texts(fight, ".hp")
        assert texts(fight, ".board .name") == ["bridge"]
        for _ in range(2):
            fight.locator("[data-go='line+']").click()
        assert texts(fight, ".now span")[0].startswith(lines[1]["text"])
        page.keyboard.press("ArrowRight")
        assert texts(fight, "[aria-current]")[0].startswith(lines[2]["text"])
        page.keyboard.press("ArrowLeft")
        assert at() == 2
        page.keyboard.press("PageDown")
        assert at() == sum(line["round"] == 1 for line in lines)
        page.keyboard.press("End")
        assert texts(fight, ".now span") == [lines[-1]["text"]]
        assert texts(fight, ".hp") == [str(one["hp"]) for one in told["fighters"].values()] != full
        statuses = [token.get_attribute("data-status") for token in fight.locator(".board .token").all()]
        assert statuses == [one["status"] for one in told["fighters"].values()]
        assert places() != start
        fight.locator("[data-go='round-']").click()
        assert at() == sum(line["round"] < told["rounds"] for line in lines)
        fight.locator(".log li").nth(5).click()
        assert at() == 6
        page.keyboard.press("Home")
        assert (places(), texts(fight, ".hp")) == (start, full)
        page.keyboard.press("Space")
        fight.locator(".log li:nth-child(2)[aria-current]").wait_for(state="attached")
        assert texts(fight, "[data-go=play]") == ["Pause"]
        assert page.locator(".fight input").first.input_value() == "0"


@on_rpg2
@pytest.mark.parametrize("paper", [False, True], ids=["without JavaScript", "on paper"])
def test_a_fight_can_be_read_standing_still(report, paper):
    with report(*RUN, java_script_enabled=paper) as (page, result):
        told = rixe("replay", "bridge-ambush", "--seed", 1, "--fight", result["typical_fight"], "--json").json
        fight = page.locator(".fight").first
        if paper:
            page.emulate_media(media="print")
            page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert not fight.locator(".controls").is_visible()
        assert fight.locator(".strip .map:visible").count() >= 2
        assert told["events"][-1]["text"] in fight.locator(".still").inner_text()
        assert texts(fight, ".hp") == [str(one["hp"]) for one in told["fighters"].values()]
        assert fight.locator(".log").is_visible() != paper


@on_rpg2
def test_stress(report):
    with report("stress", "duel-at-dawn", "-n", 100) as (page, result):
        effects = {effect["text"]: effect for effect in result["effects"]}
        ranked = texts(page, "#effects .bars tbody th span")
        assert ranked
        assert ranked == [text for text in effects if text in ranked]
        changes = [
            points(Estimate(**effects[text][name])) for text in ranked for name in ("win_change", "death_change")
        ]
        assert texts(page, "#effects .bars tbody .number") == changes
        assert texts(page, ".verdict li") == result["findings"]


@on_rpg2
@pytest.mark.parametrize("vary", [(), ("--vary", f"{BANDITS}=1..5")], ids=["proposed", "given"])
def test_balance(report, vary):
    with report("balance", "bridge-ambush", "--target", "win=0.8", *vary, "-n", 200) as (page, result):
        answers = [result["best"], *result["others"], result["before"]]
        wins = texts(page, "#answers tbody >> nth=0 >> .number")
        assert wins == [written(answer["reached"]["win"]) for answer in answers]
        assert shares(page, "#answers .target", "x1") == [0.8] * len(answers)
        dots = [f"{tried['values'][BANDITS]}: {written(tried['win'])}" for tried in result["tried"] if vary]
        assert texts(page, "#tried .panels > :first-child .dot") == dots
        assert bool(page.locator("#tried .bar").count()) != bool(vary)


def sweep(*axes, fights=40):
    return ("sweep", "bridge-ambush", *(word for axis in axes for word in ("--vary", axis)), "-n", fights)


@on_rpg2
def test_sweeps_of_one_axis(report):
    with report(*sweep("distance=30,5,10")) as (page, result):
        rows = sorted(result["rows"], key=lambda row: row["distance"])
        assert texts(page, ".measure >> nth=0 >> .dot") == [
            f"{r['distance']}: {with_interval(cell(r, 'win'))}" for r in rows
        ]
        assert [1 - row["win"] for row in rows] == shares(page, ".measure >> nth=0 >> .dot", "cy")
    with report(*sweep("agent.party=basic,veteran")) as (page, result):
        assert texts(page, ".measure >> nth=0 >> tbody .number") == [
            with_interval(cell(r, "win")) for r in result["rows"]
        ]


@on_rpg2
def test_a_sweep_of_three_axes_puts_each_cell_in_its_place(report):
    with report(*sweep(f"{BANDITS}=2..6", "agent.party=basic,veteran", "distance=0..50:10")) as (page, result):
        rows = sorted(result["rows"], key=lambda row: (row["agent.party"], row[BANDITS], row["distance"]))
        assert texts(page, ".measure >> nth=0 >> figcaption") == ["agent.party = basic", "agent.party = veteran"]
        assert texts(page, ".measure >> nth=0 >> tbody td") == [percent(row["win"], 0) for row in rows]
        assert chance(cell(min(rows, key=lambda row: row["win"]), "win")) in texts(page, ".headline")[0]


@on_rpg2
def test_a_sweep_of_a_thousand_cells(report):
    with report("sweep", "duel-at-dawn", "--vary", "distance=1..40", "--vary", "max_rounds=1..25", "-n", 4) as made:
        page, rows = made[0], sorted(made[1]["rows"], key=lambda row: (row["max_rounds"], row["distance"]))
        titles = [f"{row['max_rounds']}, {row['distance']}: {with_interval(cell(row, 'win'))}" for row in rows]
        assert attributes(page, ".measure >> nth=0 >> tbody td", "title") == titles


@on_rpg2
def test_day(report):
    with report("day", "bridge-ambush", "tavern-brawl", "--same-party", "-n", 200) as (page, result):
        stages = result["fights"]
        assert texts(page, "#ends tbody .number") == [
            *(written(s["breaks"]) for s in stages),
            written(result["cleared"]),
        ]
        assert texts(page, "#wear tbody .number") == [written(s[name]) for s in stages for name in ("fresh_win", "win")]
        assert texts(page, "#lost tbody td")[:-2] == [
            written(s["lost"][key]) for key in result["names"] for s in stages
        ]


@on_rpg2
def test_arena(report):
    with report("arena", "rpg2", "--agents", "basic,random,veteran", "-n", 30) as (page, result):
        ranked = texts(page, "#ratings tbody th")
        assert ranked == sorted(result["agents"], key=lambda name: -result["ratings"][name]["mean"])
        assert ranked[0] in texts(page, ".headline")[0]
        ratings = [int(text.split()[0]) for text in texts(page, "#ratings tbody .number")]
        assert ratings == [round(result["ratings"][name]["mean"]) for name in ranked]
        scores = [percent(result["table"][a][b]["mean"]) if a != b else "" for a in ranked for b in ranked]
        assert [text.split(" ±")[0] for text in texts(page, "#cross tbody td")] == scores


@on_rpg2
def test_128_fighters_each_have_a_token_of_their_own(report):
    crowd = ("--set", f"{BANDITS}=64", "--set", "sides.party.Aldric.count=61")
    with report("run", "bridge-ambush", *crowd, "-n", 1) as (page, _):
        page.locator(".stage").press("End")
        spots = [tuple(map(int, re.findall(r"\d+", style))) for style in attributes(page, ".board .token", "style")]
        assert (
            len(spots) == len(set(texts(page, ".board .token text"))) == page.locator(".fates tbody tr").count() == 128
        )
        assert min(abs(complex(*one) - complex(*other)) for one, other in combinations(spots, 2)) >= 16


@every_mode
def test_every_mode_has_a_report(report, system, mode):
    listed = rixe("list", "--json").json["scenarios"]
    name = next(one["name"] for one in listed if (one["system"], one["mode"]) == (system, mode))
    rules = catalogue.system(system).modes[mode]
    with report("run", name, "-n", 30) as (page, result):
        assert texts(page, "#wins tbody .number")[0] == written(next(iter(result["sides"].values()))["win"])
        assert bool(page.locator(".map").count()) != bool(rules.whole_armies or rules.contest)
        assert page.locator("#armies").count() == bool(rules.army)
        page.locator(".stage").first.press("End")
        told = rixe("replay", name, "--seed", 1, "--fight", result["typical_fight"], "--json").json
        assert texts(page, ".now span")[0].startswith(told["events"][-1]["text"])
    with report("sweep", name, "--vary", "max_rounds=20,30,40", "-n", 10) as (page, result):
        assert texts(page, "#cells td:nth-child(2)") == [with_interval(cell(row, "win")) for row in result["rows"]]


NAMES = [
    "<script>alert(1)</script>",
    "</script><img src=x>",
    "=1+1",
    "{{x}} {0} {% if %}",
    "\"a\" onload='b' &amp; <!--",
]


@on_rpg2
@pytest.mark.parametrize("command", ["run", "stress", "balance", "sweep", "day", "arena"])
def test_names_stay_text(report, tmp_path, command):
    title, file = " ".join(NAMES), tmp_path / "odd.toml"
    quoted, fighters = json.dumps(title), [f"[[side.fighter]]\nname = {json.dumps(name)}\n" for name in NAMES]
    top = f'system = "rpg2"\ntitle = {quoted}\ndescription = {quoted}\nmax_rounds = 3\ndistance = 1\n'
    place = f"[[place]]\nname = {quoted}\nat = [0, 0]\n"
    sides = [f"[[side]]\nname = {quoted}\n", *fighters[:3], '[[side]]\nname = "</script>"\n', *fighters[3:]]
    file.write_text("".join([top, place, *sides]))
    more = {
        "balance": ("--vary", "distance=1..3"),
        "sweep": ("--vary", f"title={quoted},'b'", "--vary", f"description={quoted},'b'"),
        "day": (file,),
        "arena": ("--agents", "basic,random"),
    }
    with report(command, file, *more.get(command, ()), "-n", 8) as (page, _):
        assert title in texts(page, "header")[0]
        assert page.locator("img, [onload]").count() == 0
        assert page.locator("script").count() == page.locator(".fight.live").count() + 1
        if command != "arena":
            assert texts(page, ".roster >> nth=0 >> tbody th span") == NAMES
            assert texts(page, ".board >> nth=0 >> .name") == [title]
            page.locator(".log li", has_text=NAMES[1]).first.click()
            assert NAMES[1] in texts(page, ".now")[0]
