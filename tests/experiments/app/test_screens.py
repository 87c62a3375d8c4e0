"""The verdict, the lab and the table, as the app puts them together."""

import shutil
from functools import partial
from unittest.mock import create_autospec

import pytest

from rixe.experiments import balance, simulate
from rixe.experiments.analyses.balance.levers import levers_of
from rixe.experiments.analyses.sweep.grids import cell_of
from rixe.experiments.app import verdicts
from rixe.experiments.app.files.changes import changed
from rixe.experiments.app.screens import aftermath, tune
from rixe.experiments.app.widgets.slots import fight_slot
from rixe.experiments.statistics.verdict import verdict
from rixe.experiments.table import Table
from rixe.scenarios import load, shipped
from rixe.sim.interface import catalogue
from support.cards import card_of
from support.screens import Screen, text_of


@pytest.fixture
def screen(tmp_path, monkeypatch):
    monkeypatch.setattr(verdicts, "_FIGHTS", (20, 50))
    shutil.copy(shipped.encounters()["bridge-ambush"], tmp_path / "fight.toml")
    return Screen(tmp_path, "fight.toml")


def test_the_verdict_is_the_librarys_and_an_edit_cancels_the_last(screen, tmp_path):
    stale = screen.tab.verdict
    screen.press("One more: Bandit")
    screen.settle()
    scenario = load(tmp_path / "fight.toml")
    assert stale.cancel.is_set()
    assert all(line in screen.text for line in verdict(scenario, simulate(scenario, 50, 1).summary))


@pytest.mark.usefixtures("no_verdict")
@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_every_lever_of_balance_can_be_applied(tmp_path, system):
    """`changed` itself refuses a text that is not the scenario that was measured."""
    shutil.copy(shipped.encounters()[catalogue.system(system).example], tmp_path / "fight.toml")
    screen = Screen(tmp_path, "fight.toml")
    last_of_a_group = [one for one in screen.tab.sound.fighters if (one.spec.count or 0) > 1][-1]
    screen.use(last_of_a_group.label, ("g",), {"step": [-1, 0]})
    fight = screen.tab.fight
    for lever in {lever.kind: lever for lever in reversed(levers_of(fight.scenario))}.values():
        values = min(lever.settings, key=lambda setting: (setting.size, setting.amount or 0)).values
        assert changed(fight, values, cell_of(fight.scenario, values))[fight.path] != fight.texts[fight.path]


def test_a_difficulty_is_applied_with_one_press(screen, tmp_path, monkeypatch):
    counts = {"sides.bandits.Bandit.count": "1..2"}
    monkeypatch.setattr(tune.balancing, "balance", lambda *given, **more: balance(*given, counts, 64, **more))
    for button in ("Tune", "Easy", "Adjust these foes"):
        screen.press(button)
    screen.settle()
    best = screen.tab.work("balance").result.best
    screen.press("Apply")
    assert best.values
    assert load(tmp_path / "fight.toml").document() == best.scenario.document()


@pytest.mark.usefixtures("no_verdict")
def test_each_question_of_the_lab_has_its_page(tmp_path, monkeypatch):
    shutil.copy(shipped.encounters()["duel-at-dawn"], tmp_path / "fight.toml")
    screen = Screen(tmp_path, "fight.toml")
    monkeypatch.setattr(verdicts, "_FIGHTS", (20,))
    monkeypatch.setattr(tune, "stress", partial(tune.stress, fights=8))
    monkeypatch.setattr(tune, "make_card", create_autospec(tune.make_card, return_value=card_of(load("duel-at-dawn"))))
    monkeypatch.setattr(tune.days, "day", partial(tune.days.day, fights=20))
    screen.press("Tune")
    screen.pick("Then another fight", "fight.toml")
    for button in ("Make the report", "Find out", "Make the card", "Play the day"):
        screen.press(button)
        screen.settle()
    links = [node[1]["href"].removeprefix("/kept/") for node, _ in screen.nodes() if node[0] == "a"]
    assert [b"Duel at dawn" in screen.tab.shared.kept[link][0] for link in links] == [True] * 4
    screen.do(lambda: (fight_slot(screen.tab) / "distance").put(5))
    assert screen.text.count("The fight has changed since") == 4


def test_other_foes_open_as_a_new_fight(screen, tmp_path, monkeypatch):
    monkeypatch.setattr(tune, "encounter", partial(tune.encounter, foes="wolf", fights=8))
    for button in ("Tune", "Fair", "Suggest other foes"):
        screen.press(button)
    screen.settle()
    offered = screen.tab.work("encounter").result.encounters[0]
    screen.press("Open as a new fight")
    assert (screen.tab.fight.scenario.document(), len([*tmp_path.iterdir()])) == (offered.scenario.document(), 2)


def test_the_game_master_outranks_the_table_and_then_reviews_it(screen, tmp_path, monkeypatch):
    for button in ("Table", "Start the fight"):
        screen.press(button)
    screen.settle()
    table = screen.tab.work("table en").result.table
    screen.use("Aldric", ("g",), {"step": [0, 0]})
    screen.use("Enter the blow", ("form",), {"target": "bandit-1", "points": "6", "part": "right leg"})
    screen.pick("Someone joins them", "Wolf", number=1)
    screen.pick("Status", "dead")
    assert (table.fighters["aldric"].status, table.fighters["bandit-1"].hp < 15, "wolf" in table.fighters) == (
        "dead",
        True,
        True,
    )
    table.correct("maelle", {"status": "fled"})  # so that someone lives to be saved
    screen.use("People at the table", ("input",), False)
    monkeypatch.setattr(aftermath, "review", partial(aftermath.review, fights=4))
    screen.press("Review it")
    screen.settle()
    screen.tab.work("review").result = screen.tab.work("review").result._replace(level=30)  # one fight seldom tells
    screen.press("Save the party with its wounds")
    screen.press("Use level 30 for my party")
    assert load(tmp_path / "fight.toml").sides[0].agent == "level:30"
    assert (tmp_path / screen.tab.choices["kept"]).exists()


def test_long_work_can_be_cancelled(screen):
    for button in ("Tune", "Make the card", "Cancel"):
        screen.press(button)
    screen.settle()
    assert (screen.tab.work("card").result, "Cancel" in screen.text) == (None, False)


def test_the_table_goes_on_in_another_tab_and_after_a_restart(screen, tmp_path):
    screen.press("Table")
    screen.press("Start the fight")
    screen.settle()
    screen.use("Bandit 1", ("g",), {"step": [0, 0]})
    screen.fill("Hit points now", 3)
    record = tmp_path / "fight.table-1.json"
    assert Table.resume(record).fighters["bandit-1"].hp == 3
    restarted = Screen(tmp_path, "fight.toml", "table", "fr")
    restarted.settle()
    assert "3/15" in restarted.text
    restarted.press("Annuler")
    screen.draw()
    screen.settle()
    assert "3/15" not in text_of(screen.find("Order of play", ("ol",))[0])


@pytest.mark.usefixtures("no_verdict")
def test_the_tables_map_shows_a_door_once_it_is_opened(tmp_path):
    shutil.copy(shipped.encounters()["the-millers-cellar"], tmp_path / "fight.toml")
    screen = Screen(tmp_path, "fight.toml", "table")
    screen.pick("Played by", "rixe, as the fight says")
    screen.press("Start the fight")
    screen.settle()
    doors = [node[1]["class"] for node, _ in screen.nodes() if node[1].get("class", "").startswith("door")]
    assert ("The fight is over" in screen.text, "door open" in doors) == (True, True)
