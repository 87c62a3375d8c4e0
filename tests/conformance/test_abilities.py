"""Abilities and house rules, in every system."""

import numpy as np
import pytest

from rixe.agents.runtime.simulator import Simulator
from rixe.experiments import day
from rixe.experiments.running.batches import chunks
from rixe.scenarios import load
from rixe.scenarios.model.conditions import measures_of
from rixe.sim.core.events import Common
from rixe.sim.core.state import MAX_GRANTED, Gain, Status
from rixe.sim.interface.catalogue import SYSTEMS
from rixe.sim.mechanics.abilities import MOST_ACTIONS, NIGHT, carry_uses
from support import DATA
from support.abilities import by_round, duel, gifted, played, served, with_ally
from support.modes import every_system, played_by
from support.table import Table

each_system = pytest.mark.parametrize("system", SYSTEMS)
HARMLESS = {"multiplier": 0}


def blade(system, **keys):
    return {"sides.a.A.weapons": [duel(system)["side"][0]["fighter"][0]["weapons"][0] | keys]}


def potential(**keys):
    return {"sides.a.A.potentials": [{"name": "Gift", **keys}]}


MAIL = duel("rpg2")["side"][0]["fighter"][0]["armour"]
CROSSED = {"rules.crossed_tests": True, "sides.a.A.max_hp": 12, "sides.b.B.max_hp": 10}
BY_AGILITY = {"rules.turn_order": "agility", "distance": 10, "sides.a.A.max_hp": 12} | {
    f"sides.{who}.{key}": value
    for who in ("a.A", "b.B")
    for key, value in (("weapons", ["pistol"]), ("skills.firearms", 2))
}

# An ability of A's, the changes that write the same on a sheet, and those that both fights need for that.
ON_THE_SHEET = [
    ("rpg2", {"attack": 2, "defence": 2}, {"sides.a.A.stats.PER": 7}, blade("rpg2", attribute="PER")),
    ("rpg2", {"damage": 2}, blade("rpg2", damage="2d6+2"), {}),
    ("rpg2", {"armour": 2}, {"sides.a.A.armour": [*MAIL, {"protection": "2"}]}, {}),
    ("rpg2", {"initiative": 3}, blade("rpg2", initiative=3), blade("rpg2", initiative=0)),
    ("fluid", {"attack": 2}, {"sides.a.A.edge": 2}, {}),
    ("fluid", {"defence": 1}, {"sides.b.B.edge": -1}, {}),
    ("fluid", {"damage": 1}, blade("fluid", natural=True, score=3), blade("fluid", natural=True)),
    ("fluid", {"armour": 1, "initiative": -1}, {"sides.a.A.armour": 2}, {}),
    ("degenesis", {"attack": 2}, potential(on="attack", dice=2), {}),
    ("degenesis", {"defence": 1}, potential(defence=1), {}),
    ("degenesis", {"damage": 2}, potential(damage=2), {}),
    ("degenesis", {"armour": 2}, {"sides.a.A.armour": 4}, {}),
    ("degenesis", {"initiative": 2}, potential(on="initiative", dice=2), {}),
    ("deusex", {"attack": 2}, {"sides.a.A.stats.FOR": 5}, CROSSED),
    ("deusex", {"defence": 2}, {"sides.b.B.stats.FOR": 0, "sides.b.B.stats.AGI": 0}, CROSSED),
    ("deusex", {"multiplier": 2}, blade("deusex", multiplier=2), {}),
    ("deusex", {"armour": 2}, {"sides.a.A.armour": 2}, {}),
    ("deusex", {"initiative": 2}, {"sides.a.A.stats.AGI": 3}, BY_AGILITY),
    ("systmj", {"attack": 15}, {"sides.a.A.bonus.attack": 15}, {}),
    ("systmj", {"defence": -20}, {"sides.a.A.bonus.defence": -20}, {}),
    ("systmj", {"damage": 2}, blade("systmj", damage=[5, 7, 9]), {}),
    ("systmj", {"armour": 6}, {"sides.a.A.armour": 10}, {}),
    ("systmj", {"initiative": 30}, {"sides.a.A.bonus.initiative": 30}, {}),
]


def rows(document, changes=None, fights=400):
    chunk = next(chunks(load(document, changes or {}), fights, seed=1, jobs=1))
    return np.concatenate([np.ravel(column) for column in (*chunk.fights.values(), *chunk.fighters.values())]).tolist()


@pytest.mark.parametrize(
    ("system", "ability", "written", "shared"),
    [
        pytest.param(*case, marks=pytest.mark.xdist_group(case[0]), id=f"{case[0]}-{next(iter(case[1]))}")
        for case in ON_THE_SHEET
    ],
)
def test_an_ability_plays_the_very_fights_of_the_same_bonus_on_the_sheet(system, ability, written, shared):
    with_ability = rows(gifted(system, [ability]), shared)
    assert with_ability == rows(duel(system), shared | written)
    assert with_ability != rows(duel(system), shared)


@every_system
def test_an_ability_whose_condition_never_holds_changes_no_fight(system):
    never = {"if": "round above 200", "attack": 5, "defence": 5, "damage": "2d6", "armour": 5, "initiative": 5}
    assert rows(gifted(system, [never | {"regenerates": 5, "actions": 2, "poison": 3}])) == rows(duel(system))


@every_system
def test_a_side_a_place_and_the_whole_fight_give_what_each_fighter_could_have(system):
    gift = {"name": "Gift", "damage": 2, "attack": 1}
    of_side = duel(system)
    of_side["side"][0]["abilities"] = [gift]
    assert rows(of_side) == rows(gifted(system, [gift]))
    everywhere = duel(system) | {"place": [{"name": "hall", "at": [0, 0], "radius": 50, "abilities": [gift]}]}
    assert rows(duel(system) | {"abilities": [gift]}) == rows(everywhere) == rows(gifted(system, [gift], [gift]))
    elsewhere = duel(system) | {"place": [{"name": "hall", "at": [9, 9], "radius": 1, "abilities": [gift]}]}
    assert rows(elsewhere) == rows(duel(system))


@each_system
def test_a_condition_is_read_at_each_roll_and_about_the_real_target(system):
    lone = gifted(system, [{"if": "target attackers at least 2", "attack": 1}], [HARMLESS], max_rounds=4)
    lone["side"][1]["fighter"][0]["max_hp"] = 17
    assert served(played(lone), Gain.ATTACK) == set()
    lone["side"][0]["abilities"] = [{"name": "Blunt"} | HARMLESS]
    assert served(played(with_ally(lone)), Gain.ATTACK) == {"A"}


@each_system
@pytest.mark.parametrize(
    ("aura", "at", "reached"),
    [(3, [0, 1], {"C"}), (0.5, [0, 1], set()), ({"enemies": 3}, [0, 1], {"B"})],
)
def test_an_aura_serves_those_within_it_and_not_its_owner(system, aura, at, reached):
    document = gifted(system, [{"attack": 1, "aura": aura}], abilities=[{"name": "Blunt"} | HARMLESS], max_rounds=2)
    document["side"][0]["fighter"][0]["at"], document["side"][1]["fighter"][0]["at"] = [0, 0], [1, 0]
    assert served(played(with_ally(document, at=at)), Gain.ATTACK) == reached


@each_system
@pytest.mark.parametrize("keys", [{"state": {"status": "dead"}}, {"captive": True}])
def test_the_aura_of_the_fallen_or_of_a_captive_serves_nobody(system, keys):
    document = with_ally(gifted(system, [{"attack": 1, "aura": 30}], max_rounds=2))
    document["side"][0]["fighter"][0] |= keys
    assert served(played(document), Gain.ATTACK) == set()


@each_system
@pytest.mark.parametrize(("blocks", "reached"), [("all", set()), ("movement", {"A"})])
def test_an_aura_crosses_a_river_and_no_wall(system, blocks, reached):
    document = with_ally(gifted(system, max_rounds=1), at=[0, 2], abilities=[{"name": "Gift", "attack": 1, "aura": 50}])
    document["side"][0]["fighter"][0]["at"], document["side"][1]["fighter"][0]["at"] = [0, 0], [1, 0]
    document["wall"] = [{"points": [[-30, 1], [30, 1]], "blocks": blocks}]
    document["abilities"] = [{"name": "Blunt"} | HARMLESS]
    assert served(played(document), Gain.ATTACK) == reached


@each_system
def test_a_use_covers_a_round_or_one_hit(system):
    abilities = [{"attack": 1, "limit": 2}, {"on": "hit", "damage": 1, "limit": 3}, HARMLESS]
    table = played(gifted(system, abilities, [HARMLESS], max_rounds=40))
    rounds = [any(event.kind == Common.ABILITY for event in events) for events in by_round(table)]
    assert rounds == [True, True] + [False] * 38
    assert sum(values[0] == 1 for values in table.events(Common.ABILITY_DAMAGE)) == 3 < table["A"].hits
    assert [values[0] for values in table.events(Common.ABILITY_RUNS_OUT)] == [0, 1]


@each_system
def test_double_damage_comes_after_bonuses_and_only_on_a_critical(system):
    house_rule = [{"name": "Double", "on": "critical", "multiplier": 2}, {"name": "Sharp", "damage": 1}]
    document = gifted(system, [{"attack": 3}], abilities=house_rule, max_rounds=150)
    document["abilities"].append({"name": "Blunt"} | HARMLESS)
    table = played(document)
    changes = [values[:3] for values in table.events(Common.ABILITY_DAMAGE)]
    doubled = [position for position, (ability, _, _) in enumerate(changes) if ability == 0]
    assert 0 < len(doubled) < sum(ability == 1 for ability, _, _ in changes) / 2
    for position in doubled:
        (sharp, plain, sharpened), (_, before, after) = changes[position - 1 : position + 1]
        assert (sharp, sharpened, before, after) == (1, plain + 1, plain + 1, 2 * plain + 2)


@each_system
def test_regeneration_mends_as_each_round_ends_and_never_past_the_maximum(system):
    document = gifted(system, [{"regenerates": 2}, HARMLESS], [HARMLESS])
    full = load(document).fighters[0].spec.full_hp
    document["side"][0]["fighter"][0]["hp"] = full - 5
    table = Table(load(document))
    table.play(None, lambda news: not table.fight.between_rounds)
    hit_points = []
    for _ in range(4):
        table.play(None, lambda news: table.fight.between_rounds)
        hit_points.append(full - table["A"].hp)
    assert hit_points == [3, 1, 0, 0]
    assert len(table.events(Common.ABILITY)) == 3


@each_system
@pytest.mark.parametrize("bane", ["blade", "silver"])
def test_a_wound_from_its_bane_stops_regeneration_for_that_round(system, bane):
    document = gifted(system, [{"regenerates": 30, "stopped_by": bane}, HARMLESS], [{"multiplier": 0.6}], max_rounds=12)
    rounds = [events for key in range(6) for events in by_round(played(document, key))]
    stopped = [events for events in rounds if any(event.kind == Common.ABILITY_STOPS for event in events)]
    assert bool(stopped) == (bane == "blade")
    assert not any(event.kind == Common.ABILITY for events in stopped for event in events)
    assert any(event.kind == Common.ABILITY for events in rounds for event in events)


@each_system
def test_a_poisoned_wound_takes_its_doses_and_no_more(system):
    venom = {"on": "hit", "poison": {"damage": "1", "rounds": 3}, "limit": 1}
    lost = []
    for first in (venom, {"on": "hit", "damage": 0}):
        document = gifted(system, [first, {"on": "hit", "multiplier": 0, "if": "target hp below 100%"}], [HARMLESS])
        document["side"][1]["fighter"][0]["max_hp"] = 17
        table = played(document | {"max_rounds": 25}, 2)
        lost.append(table["B"].damage_taken)
    assert lost[0] == lost[1] + 3


@each_system
@pytest.mark.parametrize("extra", [1, 2])
def test_each_extra_action_is_one_more_attack_a_round(system, extra):
    def attacks(abilities):
        document = gifted(system, abilities, abilities=[{"name": "Blunt"} | HARMLESS], max_rounds=10)
        document["forbid"] = ["counter"] * ("counter" in load(document).mode.manoeuvres)
        return played(document)["A"].attacks

    assert attacks([{"actions": extra}]) == attacks([]) + 10 * extra


@each_system
def test_actions_earned_by_hits_are_bounded(system):
    abilities = [{"on": "hit", "actions": 5}, {"attack": 30}, {"actions": 2}, HARMLESS]
    table, most = Table(load(gifted(system, abilities, [HARMLESS], max_rounds=4))), 0
    while not table.fight.ending:
        table.step()
        most = max(most, table["A"].abilities.actions_taken)
    assert most == MOST_ACTIONS


@every_system
def test_every_word_of_the_tactics_files_can_be_a_condition(system):
    document = load(DATA / system / "abilities.toml").document()
    measures = measures_of(load(document).mode).entries
    phrases = [
        f"{subject}{name}{' at least 1' * bool(measure.steps)}"
        for name, measure in measures.items()
        for subject in ("", "not target ")
        if name != "health"
    ]
    bare = {key: value for key, value in document.items() if key not in ("abilities", "place")}
    for holder in (*bare["side"], *(fighter for side in bare["side"] for fighter in side["fighter"])):
        holder.pop("abilities", None)
    plain = rows(bare, fights=20)
    for start in range(0, len(phrases), MAX_GRANTED):
        idle = [{"name": phrase, "if": phrase, "attack": 0} for phrase in phrases[start : start + MAX_GRANTED]]
        assert rows(bare | {"abilities": idle}, fights=20) == plain, phrases[start : start + MAX_GRANTED]


@every_system
def test_a_replay_names_each_ability_at_work(system):
    scenario = load(DATA / system / "abilities.toml")
    simulator, text = Simulator(played_by(scenario, "basic", "veteran"), logged=True), ""
    for number in range(20):
        simulator.begin(1, number)
        text += "\n".join(told.text for told in simulator.new_sentences())
    assert [grant.name for grant in scenario.abilities.entries if f"{grant.name}: " not in text] == []


@pytest.mark.parametrize(("minutes", "spent"), [(0, [1, 2]), (1, [0, 2]), (NIGHT - 1, [0, 2]), (NIGHT, [0, 0])])
def test_a_rest_gives_back_the_uses_of_a_fight_and_a_night_those_of_a_day(minutes, spent):
    abilities = [{"attack": 1, "limit": 1}, {"damage": 1, "limit": 2, "per": "day"}, HARMLESS]
    before = played(gifted("rpg2", abilities, [HARMLESS], max_rounds=30))
    after = Table(before.scenario)
    carry_uses(after.fight, after["A"], before["A"], minutes)
    assert after["A"].abilities.uses[:2] == spent


@every_system
def test_a_day_carries_uses_over(system):
    """A can win only by its one mighty blow, and B can do nothing."""

    def second_won(per):
        might = {"on": "hit", "damage": 1000, "limit": 1, "per": per}
        document = gifted(system, [might], [HARMLESS, {"armour": 100}], max_rounds=60 if system != "systmj" else 8)
        fights = day([document, document], "1h", 50, seed=1, jobs=1).fights
        assert fights[0].cleared.mean > 0.9
        return fights[1].cleared.mean

    assert second_won("day") == 0
    assert second_won("fight") > 0.8


@every_system
def test_regeneration_goes_on_at_rest(system):
    """A outlasts the one round of the first fight, and can harm B in the second only once it is unhurt."""
    own = [{"regenerates": 1}, {"if": "hp below 100%"} | HARMLESS, {"damage": 1000}]
    first, second = (gifted(system, own, [HARMLESS], max_rounds=rounds) for rounds in (1, 4))
    first["side"][0]["goal"] = {"survive": 1}
    first["side"][0]["fighter"][0]["hp"] = load(first).fighters[0].spec.full_hp - 6
    without_rest, rested = (day([first, second], rest, 50, seed=1, jobs=1).fights[1].cleared for rest in (0, 1))
    assert without_rest.mean == 0 < 0.5 < rested.mean


@pytest.mark.parametrize("system", ["rpg2", "deusex", "systmj"])
def test_one_who_regenerates_gets_up_while_an_ally_fights_on(system):
    document = with_ally(gifted(system, [{"regenerates": 3}], abilities=[{"name": "Blunt"} | HARMLESS], max_rounds=4))
    document["side"][0]["fighter"][0]["state"] = {"status": "down", "hp": -4}
    assert played(document)["A"].status == Status.STANDING


def test_armour_points_that_are_worn_away_are_not_named_again():
    table = played(gifted("systmj", [{"armour": 1}, HARMLESS]))
    assert len(table.events(Common.ABILITY)) == 1 < table["B"].hits
