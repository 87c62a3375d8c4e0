"""`day` against exact calculations."""

import pytest

from rixe.agents.registry import agents_of
from rixe.experiments import day, simulate
from rixe.experiments.analyses.day.itinerary import minutes_of, with_one_party
from rixe.scenarios import InputError, load
from rixe.scenarios.files.writing import to_toml
from support.archery import FOE_ATT, HERO_HP, agrees, archer, match, odds
from support.commands import refusal, rixe

pytestmark = pytest.mark.xdist_group("systmj")

DAYS = 20_000
STURDY = {HERO_HP: 6}


@pytest.mark.parametrize(("rest", "healed"), [("none", 0), ("night", 0), ("1d", 2), ("3d", 6)])
def test_wounds_carry_over_and_mend_by_two_points_a_day(rest, healed):
    found, going = day([load(match(), STURDY)] * 3, rest, DAYS, 1, jobs=1), {6: 1.0}
    for stage in found.fights:
        reached, after = sum(going.values()), dict.fromkeys(range(1, 7), 0.0)
        for hp, chance in going.items():
            for (left, _), win in odds(STURDY, hp).wins.items():
                after[min(6, left + healed)] += chance * win
        going, cleared = after, sum(after.values())
        assert agrees(stage.reached, reached)
        assert agrees(stage.win, cleared / reached)
        assert agrees(stage.breaks, reached - cleared)
        assert agrees(stage.fresh_win, odds(STURDY).win)
    assert agrees(found.cleared, cleared)


def test_each_gap_has_its_own_rest_and_the_party_breaks_after_the_short_one():
    found = day([load(match(), STURDY)] * 4, ["3d", "none", "3d"], DAYS, 1, jobs=1)
    assert [agrees(stage.win, odds(STURDY).win) for stage in found.fights] == [True, True, False, True]
    assert found.breaks_at == 2


def test_deaths_add_up():
    damage = (1, 1, 9)
    scenario = load(match(), STURDY | {"sides.foes.Foe.weapons.bow.damage": list(damage)})
    first = odds(STURDY, damage=damage)
    exact = first.death + sum(win * odds(STURDY, hp, damage=damage).death for (hp, _), win in first.wins.items())
    found = day([scenario] * 2, "none", DAYS, 1, jobs=1)
    assert agrees(found.any_dead, exact)
    assert found.fights[1].lost == {"hero": found.any_dead}


def test_arrows_run_out():
    scenario = load(match(), STURDY | {"sides.party.Hero.weapons.bow.ammo": 14})
    first = odds(STURDY, arrows=14).wins
    exact = sum(win * odds(STURDY, arrows=arrows).win for (_, arrows), win in first.items())
    assert agrees(day([scenario] * 2, "3d", DAYS, 1, jobs=1).cleared, exact)


@pytest.mark.parametrize(("rest", "second"), [("7h", 0), ("8h", 0.6)])
def test_a_spent_power_comes_back_after_a_night(rest, second):
    bolt = {"name": "spark", "effect": "bolt", "score": 60, "points": [9, 9, 9], "range": 50, "uses": 1}
    scenario = load(match([{"name": "Mage", "stats": {"RAP": 55}, "powers": [bolt]}]))
    found = day([scenario.with_agents({"party": {"rule": [{"then": "bolt"}]}})] * 2, rest, 4000, 1, jobs=1)
    assert agrees(found.fights[0].win, 0.6)
    assert agrees(found.fights[1].win, second)


def test_fighters_match_by_id_and_one_may_sit_a_fight_out():
    hero = archer("Hero", id="h", stats={"RAP": 55}, max_hp=6)
    giant = archer("Giant", 55, max_hp=500)
    chain = [match([hero, giant | {"count": 0}]), match([giant, hero | {"arrives": 100}]), match([giant])]
    found = day([*chain, match([hero | {"name": "Renamed"}])], ["10h", "10h", "10h"], DAYS, 1, jobs=1)
    exact = sum(win * odds(STURDY, min(6, hp + 2)).win for (hp, _), win in odds(STURDY).wins.items())
    assert agrees(found.cleared, exact)
    assert list(found.names) == ["h", "giant"]
    assert len(found.warnings) == 1
    assert "Renamed differs" in found.warnings[0]


def test_strangers_are_refused_unless_the_party_is_to_replace_them():
    first, second = load(match(), STURDY), load(match([archer("Other"), archer("Another")]))
    with pytest.raises(InputError, match="--same-party"):
        day([first, second], fights=10)
    assert day([first, second], "none", 500, 1, same_party=True) == day([first, first], "none", 500, 1)


def test_the_same_party_keeps_its_habits_and_the_foes_their_named_target():
    first = load(match([archer("Hero", forbid=["shoot"], flee_at=0.5)]))
    second = load(match([archer("Other"), archer("Hero")])).with_agents({"foes": {"rule": [{"then": "target Hero"}]}})
    later = with_one_party([first, second], True, [])[1]
    assert ("shoot" in later.fighters[0].forbid, later.fighters[0].spec.flee_at) == (True, 0.5)
    assert agents_of(later)[1].rules[0].orders[0][1].named == (0, 0)


def test_the_first_fight_is_the_one_that_simulate_plays_whatever_the_threads():
    scenario = load(match(), {FOE_ATT: -10})
    found = day([scenario] * 2, "1h", 9000, 5, jobs=1)
    assert found == day([scenario] * 2, 60, 9000, 5, jobs=3)
    assert found.fights[0].win == simulate(scenario, 9000, 5).summary.sides["party"].win


@pytest.mark.parametrize(
    ("text", "minutes"), [("10 min", 10), ("1h30", 90), ("1h30m", 90), ("2 jours", 2880), ("0", 0)]
)
def test_rests(text, minutes):
    assert minutes_of(text) == minutes


def test_the_command(tmp_path):
    file = tmp_path / "match.toml"
    file.write_text(to_toml(match()), encoding="utf-8")
    assert "gets through the whole day" in rixe("day", file, file, "-n", 50).out
    assert [fight["rest"] for fight in rixe("day", file, file, "-n", 50, "--json").json["fights"]] == [0, 60]
    assert "2 to 50 fights" in refusal("day", file)
    assert "10m, 1h" in refusal("day", file, file, "--rest", "30")
    assert "one for each" in refusal("day", file, file, "--rest", "1h", "--rest", "2h")
    assert "one system" in refusal("day", file, "bridge-ambush")
