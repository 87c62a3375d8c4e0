"""Tactics cards."""

import re

import pytest

from rixe.agents.tactics.rules import Tactics
from rixe.experiments import simulate
from rixe.experiments.analyses.cards import make_card
from rixe.experiments.analyses.cards.local_search import MOST_RULES
from rixe.experiments.analyses.cards.wording import Wording
from rixe.experiments.running.trials import fresh_seed
from rixe.scenarios import load
from support.commands import refusal, rixe
from support.modes import every_mode, scenarios_of
from support.table import two_sides

in_rpg2 = pytest.mark.xdist_group("rpg2")
QUICK = {"effort": 0.01, "searcher": "search:8"}


def skirmish():
    guard = {"name": "Guard <b>*", "count": 2, "skills": {"melee": 5}, "weapons": ["sabre"], "forbid": ["knock_out"]}
    archer = {"name": "Archer", "skills": {"ranged": 6}, "weapons": ["long bow"]}
    hero = {
        "name": "Hero",
        "count": 2,
        "stats": {"COR": 7, "HAB": 7},
        "skills": {"melee": 6},
        "weapons": ["long sword"],
    }
    return two_sides("rpg2", hero | {"agent": "basic"}, [guard, archer], distance=12)


@pytest.fixture(scope="module")
def card():
    return make_card(skirmish(), seed=1, fights=2000, **QUICK)


@in_rpg2
def test_the_same_seed_gives_the_same_card_on_any_number_of_threads(card):
    assert make_card(skirmish(), seed=1, fights=2000, jobs=1, **QUICK).as_dict() == card.as_dict()


@in_rpg2
def test_the_file_plays_exactly_as_the_card_was_measured(card, tmp_path):
    path = tmp_path / "card.toml"
    path.write_text(Wording(card).toml(), encoding="utf-8")
    assert simulate(skirmish(), 2000, fresh_seed(1), agents={"b": path}).summary.sides["b"].win == card.own.win


@in_rpg2
def test_a_card_beats_basic_holds_its_own_with_veteran_and_respects_forbid(card):
    assert card.beside["basic"].change.high < -0.1
    assert card.beside["veteran"].change.low < 0
    assert all(len(card.rules_of(kind)) <= MOST_RULES for kind in card.kinds)
    assert "knock out" not in [name for rule, _ in card.rules_of("Guard <b>*") for name, _ in rule.orders]


@in_rpg2
def test_every_rule_changes_fights_and_adds_to_the_score(card):
    rules = card.tactics.rules
    whole = simulate(skirmish(), 1000, 5, agents={"b": card.tactics}).fighters
    for position in range(len(rules)):
        shorter = Tactics("shorter", rules[:position] + rules[position + 1 :])
        assert not simulate(skirmish(), 1000, 5, agents={"b": shorter}).fighters.equals(whole)
    assert rules
    assert all(adds.high > 0 for adds in card.adds)


@in_rpg2
def test_a_card_holds_only_what_a_person_can_follow_in_the_order_of_a_turn(card):
    moments = list(map(card.arrangement().moment, card.tactics.rules))
    assert moments == sorted(moments)
    assert not re.search("pays|best odds", Wording(card).toml())


@in_rpg2
def test_minds_bind_a_card():
    hero = {"name": "Hero", "stats": {"COR": 7}, "skills": {"melee": 6}, "weapons": ["long sword"], "agent": "basic"}
    biter = {"skills": {"unarmed": 5}, "weapons": [{"name": "bite", "kind": "natural", "damage": "1d4"}]}
    pack = [biter | {"name": "Wolf", "mind": "beast"}, biter | {"name": "Husk", "mind": "mindless"}]
    fight = two_sides("rpg2", hero, pack, distance=1)
    made = make_card(fight, seed=1, fights=500, **QUICK)
    orders = {name for rule, _ in made.rules_of("Wolf") for name, _ in rule.orders}
    assert orders
    assert not orders & {"knock out", "disarm", "aim", "aim head", "first aid"}
    assert made.rules_of("Husk") == []
    played = simulate(fight, 500, fresh_seed(1), agents={"b": made.tactics}).summary.sides["b"]
    assert played.win.mean == pytest.approx(made.score.mean)
    assert make_card(two_sides("rpg2", hero, pack[1]), seed=1, fights=100, **QUICK).tactics.rules == ()


@in_rpg2
def test_a_leader_hangs_back_only_when_that_is_allowed_and_the_card_then_says_so():
    """The chief wins by lasting, which he does best by keeping away from a slow giant."""
    giant = {"name": "Giant", "stats": {"COR": 12, "HAB": 9}, "skills": {"melee": 8}, "weapons": ["long sword"]}
    chief = {"name": "Chief", "skills": {"melee": 3}, "weapons": ["sabre"], "speed": 10}
    fight = two_sides("rpg2", giant | {"speed": 1, "agent": "basic"}, chief, distance=6)
    fight = fight.changed({"sides.b.goal": {"survive": 3}})
    bold, shy = (make_card(fight, seed=1, fights=500, hang_back=allowed, **QUICK) for allowed in (False, True))
    attacks = [simulate(fight, 500, 1, agents={"b": made.tactics}).fighters for made in (bold, shy)]
    often, seldom = ((rows.filter(rows["side"] == "b")["attacks"] > 0).mean() for rows in attacks)
    assert often > 0.3 > seldom
    assert (list(bold.hanging_back), list(shy.hanging_back)) == ([], ["Chief"])
    assert "It hangs back" in Wording(shy).markdown()


@in_rpg2
def test_names_stay_text_in_markdown(card):
    assert r"## Guard \<b\>\* × 2" in Wording(card).markdown()


@in_rpg2
def test_the_outmatched_who_value_their_lives_lose_fewer_of_them():
    hopeless = skirmish().changed({"sides.a.Hero.count": 5})
    bold, wary = (make_card(hopeless, aim=aim, seed=1, fights=1000, **QUICK) for aim in ("win", "survive"))
    assert wary.own.own_dead.high < bold.own.own_dead.low - 0.2


@in_rpg2
def test_a_close_fight_is_won_by_the_players_without_a_death():
    sparring = make_card(skirmish(), aim="close", seed=1, fights=2000, **QUICK)
    party = simulate(skirmish(), 2000, 1, agents={"b": sparring.tactics}).summary.sides["a"]
    assert party.win.mean > 0.7
    assert party.any_dead.mean < simulate(skirmish(), 2000, 1).summary.sides["a"].any_dead.low - 0.1
    measured = simulate(skirmish(), 2000, fresh_seed(1), agents={"b": sparring.tactics}).summary.sides["a"]
    assert (sparring.own.players_win, sparring.own.players_dead) == (measured.win, measured.any_dead)
    for listing in Wording(sparring).worth():
        assert listing.headers[1:] == ("The players win", "A player dies")
        assert {len(row) for row in listing.rows} == {3}


@in_rpg2
def test_a_temperament_is_kept_even_against_the_aim():
    rules = make_card(skirmish(), aim="survive", like="berserker", seed=1, fights=200, **QUICK).tactics.rules
    names = [name for rule in rules for name, _ in rule.orders]
    assert "attack all out" in names
    assert not {"defend", "fight normally", "defensive"} & set(names[: names.index("attack all out")])


@every_mode
def test_a_card_is_made_and_runs_in_every_mode(system, mode, tmp_path):
    shipped = [scenario for scenario in scenarios_of(system, mode) if scenario.spec.title]
    name = min(shipped, key=lambda scenario: len(scenario.fighters)).name
    files = [tmp_path / f"card.{suffix}" for suffix in ("toml", "md", "html")]
    flags = ("--effort", 0.01, "--search", "search:8", "-n", 200, "--seed", 1, "--json")
    found = rixe("tactics", name, *flags, *(word for file in files for word in ("--out", file))).json
    again = rixe(
        "run", name, "--agent", f"{found['side']}={files[0]}", "-n", 200, "--seed", fresh_seed(1), "--json"
    ).json
    assert again["sides"][found["side"]]["win"] == found["card"]["win"]
    assert all(load(name).sides[1].name in file.read_text(encoding="utf-8") for file in files)


@in_rpg2
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--aim", "wine"), 'Did you mean "win"'),
        (("--aim", "close", "--side", "party"), "enemies"),
        (("--like", "search"), "temperament"),
        (("--out", "card.pdf"), ".toml, .md or .html"),
        (("--effort", "0"), "above 0"),
    ],
)
def test_a_mistake_is_refused_before_the_work(flags, words):
    assert words in refusal("tactics", "bridge-ambush", *flags)
