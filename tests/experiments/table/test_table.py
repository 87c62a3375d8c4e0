"""The table as a library, in every system."""

import json
import random
import re
from pathlib import Path

import pytest

from rixe.experiments import replay, simulate
from rixe.experiments.review.replaying import replayed
from rixe.experiments.table import Table
from rixe.experiments.table.records import read_record
from rixe.scenarios import InputError, load, shipped
from rixe.sim.interface import catalogue
from support.at_table import entered_by_hand, played_to_the_end, random_evening, seen, usual_entry
from support.files import fight
from support.modes import every_system, played_by

in_rpg2 = pytest.mark.xdist_group("rpg2")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def example(system):
    return load(catalogue.system(system).example)


def brawl(system, agent="basic"):
    """Ann and Bea against three Orcs, hand to hand."""
    party, orcs = [{"name": name, "max_hp": 30} for name in ("Ann", "Bea")], [{"name": "Orc", "count": 3, "max_hp": 30}]
    if system == "degenesis":  # whose hit points come from the sheet
        party, orcs = [{"name": "Ann"}, {"name": "Bea"}], [{"name": "Orc", "count": 3}]
    keys = {"rules": {"local_hp": False}} if system == "rpg2" else {}  # so that no single blow ends it
    return load(fight(party, orcs, system, side_b={"agent": agent}, distance=0, **keys))


@every_system
def test_a_fight_entered_with_the_dice_of_a_replay_is_that_replay(system):
    scenario = played_by(example(system), "veteran", "random")
    table, played = entered_by_hand(scenario, 3, 3), replay(scenario, 3)
    assert (table.winner, table.fighters, table.events) == (played.winner, played.fighters, played.events)


@every_system
def test_the_faces_decide_a_duel_whatever_the_tables_own_dice(system):
    """Lots between equals are no dice and follow the seed, so the table's is one that draws them the same way."""
    duel = played_by(load(next(path for path in shipped.mirrors(system) if path.stem == "duel")), "veteran")
    played = replay(duel, 1)
    for own_seed in range(2, 40):
        try:
            table = entered_by_hand(duel, 1, own_seed)
        except (AssertionError, IndexError, InputError):
            continue
        if table.fighters == played.fighters:
            break
    assert (table.winner, table.fighters) == (played.winner, played.fighters)
    assert replay(duel, own_seed).fighters != played.fighters


@every_system
def test_random_entries_break_nothing_and_are_all_kept(system):
    table = Table(example(system), 1, record="evening.json")
    random_evening(table, random.Random(1), 30)
    assert seen(Table.resume("evening.json")) == seen(table)
    assert replayed(read_record("evening.json"), "evening.json").exact
    while table.can_undo:
        table.undo()
    assert seen(table) == seen(Table(example(system), 1))


@every_system
def test_an_outcome_wounds_its_target_and_spends_the_turn(system):
    table = Table(brawl(system), 1, ["a", "b"])
    first = table.fighters[table.question.fighter]
    target = "orc-2" if first.side == "a" else "ann"
    before = table.fighters[target].hp
    table.hit(first.id, target, 2, "torso" if "torso" in table.parts else None)
    assert table.fighters[target].hp == before - 2
    assert f"{first.name} hits " in table.news[0].text
    assert table.question.fighter != first.id


@every_system
def test_the_game_master_outranks_the_rules(system):
    table = Table(brawl(system), 1, ["a", "b"])
    table.correct("Ann", {"pv": 3, "at": [4, 1]})
    table.correct("Orc 1", {"status": "dead"})
    table.remove("Orc 2")
    table.add("b", {"like": "Orc", "count": 2})
    table.skip("Bea")
    fighters = table.fighters
    assert (fighters["ann"].hp, fighters["ann"].at) == (3, (4, 1))
    assert [fighters[f"orc-{n}"].status for n in (1, 2, 3)] == ["dead", "fled", "standing"]
    assert not fighters["orc-4"].active and not fighters["orc-5"].active
    while table.round == 1:
        assert table.question.fighter != "bea" or not table.turns()
        usual_entry(table)
    assert table.fighters["orc-5"].active
    table.correct("Orc 1", {"status": "standing"})
    assert table.fighters["orc-1"].active


@every_system
def test_the_party_goes_on_to_the_next_fight_with_its_wounds(system):
    table = Table(brawl(system), 1, ["a", "b"])
    table.correct("Ann", {"hp": 3})
    table.correct("Bea", {"status": "dead"})
    table.save_roster("after.toml")
    fighters = Table(load(brawl(system).document(), party="after.toml"), 1, ["a", "b"]).fighters
    assert [(one.name, one.hp) for one in fighters.values() if one.side == "a"] == [("Ann", 3)]


@every_system
def test_the_chances_at_the_start_are_those_of_a_run(system):
    scenario = brawl(system)
    odds, run = Table(scenario, 1, ["a", "b"]).odds(1500), simulate(scenario, 1500, 2, rows=False).summary.sides["a"]
    spread = 0.25 if system == "rpg2" else 0.06  # its initiative is rolled before anyone is asked
    assert odds.win.mean == pytest.approx(run.win.mean, abs=spread)
    assert odds.any_dead.mean == pytest.approx(run.any_dead.mean, abs=spread)


@every_system
def test_a_turn_is_one_entry_and_then_repeats(system):
    table, turns = Table(brawl(system), 1, reactions="none"), []
    while table.round <= 2 and not table.over:
        turns.append((table.round, table.question.fighter, table.turns()[0].repeats))
        usual_entry(table)
    assert sorted(turns)[0] == (1, "ann", False)
    assert (2, "ann", True) in turns
    assert len(turns) <= (8 if system == "degenesis" else 4)  # where triggers give more actions


@in_rpg2
def test_a_fighter_who_has_arrived_is_not_offered_its_move_again():
    table, offered = Table(load(fight([{"name": "Ann"}], [{"name": "Orc"}], distance=19)), 1, reactions="none"), []
    while table.round <= 2 and not table.over:
        offered += [turn.actions[0].name for turn in table.turns()[:1]]
        usual_entry(table)
    assert (offered[0], offered[-1]) == ("move", "strike")


@in_rpg2
def test_doors_walls_and_captives_are_the_game_masters_too():
    room = {"points": [[0, 0.5], [0, 4], [6, 4], [6, -4], [0, -4], [0, -0.5]]}
    door = {"name": "gate", "points": [[0, -0.5], [0, 0.5]], "state": "closed"}
    party = [
        {"name": "Ann", "at": [-5, 0], "weapons": ["short bow"]},
        {"name": "Miller", "at": [5, 3], "captive": True},
    ]
    table = Table(
        fight(
            party, [{"name": "Bob", "at": [3, 0], "max_hp": 99}], rules={"local_hp": False}, wall=[room], door=[door]
        ),
        1,
        ["a", "b"],
    )
    for is_open in (False, True):
        table.set_door("gate", is_open)
        table.ask_reactions("none")
        table.skip("Bob")
        table.play("shoot")
        assert any("Ann shoots at Bob" in line.text for line in table.lines) == is_open
    with pytest.raises(InputError, match="in a wall"):
        table.correct("Ann", {"at": [0, 2]})
    table.correct("Miller", {"freed": True})
    table.correct("Ann", {"status": "dead"})
    assert table.fighters["miller"].active and not table.over
    table.remove("Miller")
    assert table.winner == "b"


@in_rpg2
def test_a_turn_is_spelled_out_in_any_order_or_refused():
    table = Table(brawl("rpg2"), 1)
    with pytest.raises(InputError, match='"orc" fits several'):
        table.play("strike orc")
    with pytest.raises(InputError, match='"juggle" fits no turn'):
        table.play("juggle")
    name = table.fighters[table.question.fighter].name
    turn = table.play("orc 3 offensive strike")
    assert {"strike", "offensive", "orc-3"} <= {action.name for action in turn.actions}
    while table.round == 1:
        usual_entry(table)
    assert any(f"{name} strikes at Orc 3" in line.text for line in table.lines)


@in_rpg2
def test_real_dice_are_asked_for_with_their_target_and_their_faces_count():
    table = Table(brawl("rpg2"), 1, reactions="none")
    table.set_dice("a")
    while not (table.roll and "strikes" in table.roll.text):
        usual_entry(table)
    assert table.roll.dice == (20,)
    target = re.search(r"d20 against (\d+)$", table.roll.text)[1]
    for faces in ([21], [1, 2], []):
        with pytest.raises(InputError, match="no bonus added"):
            table.give_dice(faces)
    table.give_dice([20])
    assert f"d20: 20 against {target}, misses" in table.news[0].text
    table.undo()
    table.give_dice([1])
    assert f"d20: 1 against {target}, hits" in table.news[0].text


@in_rpg2
def test_a_standing_order_answers_for_a_fighter():
    table = Table(brawl("rpg2"), 1)
    while not table.question.reaction:
        usual_entry(table)
    asked = table.question
    table.answer("take it", always=True)
    while not table.over:
        assert table.question != asked
        usual_entry(table)


@in_rpg2
def test_an_npcs_turn_is_explained_and_overruled():
    table = Table(brawl("rpg2", "berserker"), 1, reactions="none")
    while table.round == 1:
        usual_entry(table)
    assert any("offensive" in line for line in table.why("Orc 1", 20))
    while not table.question or (table.question.fighter, table.question.name) != ("orc-1", "action"):
        table.overrule("Orc 1")
    table.play("wait")
    assert "Orc 1 declares melee" not in " ".join(line.text for line in table.lines if line.round == table.round)


@in_rpg2
def test_a_likely_wipe_out_has_remedies_that_do_what_they_say():
    table = Table("bridge-ambush", 1)
    table.correct("Aldric", {"status": "down"})
    assert table.snapshot().odds(400).alarming
    remedies = table.snapshot().remedies(200)
    assert {"run", "Help"} <= {word for remedy in remedies for word in re.findall(r"\w+", remedy.text)}
    for remedy in remedies:
        table.apply(remedy)
        assert table.odds(400).wiped_out.mean == pytest.approx(remedy.odds.wiped_out.mean, abs=0.12)
        table.undo()


@in_rpg2
def test_an_entry_is_not_saved_over_those_of_another_table():
    table = Table(brawl("rpg2"), 1, record="x.json")
    usual_entry(Table.resume("x.json"))
    before, kept = seen(table), Path("x.json").read_bytes()
    with pytest.raises(InputError, match="something else has changed"):
        usual_entry(table)
    assert (seen(table), Path("x.json").read_bytes()) == (before, kept)


@in_rpg2
def test_a_record_that_no_longer_plays_is_not_resumed():
    played_to_the_end(Table(brawl("rpg2"), 1, record="x.json"))
    record = json.loads(Path("x.json").read_bytes())
    Path("x.json").write_text(json.dumps(record | {"seed": 2}))
    with pytest.raises(InputError, match="no longer plays as it did"):
        Table.resume("x.json")
