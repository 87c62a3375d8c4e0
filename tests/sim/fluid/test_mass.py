"""Fluid's mass combat (4.6), with scripted dice and against an exact calculation."""

import math
from collections import Counter
from functools import cache

import icepool
import pytest

from rixe.experiments import simulate
from rixe.scenarios import InputError, load
from rixe.sim.core.state import NOBODY, Ending, Status
from rixe.sim.fluid.contest.questions import Press
from rixe.sim.fluid.mass.clash import for_numbers
from rixe.sim.fluid.mass.events import Event
from rixe.sim.fluid.mass.state import Fury, Order, Question
from rixe.sim.fluid.questions import Split
from support import ROOT
from support.table import Table

pytestmark = pytest.mark.xdist_group("fluid")


def battle(*armies, sides=None, **top):
    """Sides a, b, ... Each army is a size or a table, and `sides` gives further keys by side."""
    tables = [
        {"name": name, "agent": "basic", "army": {"size": army} if isinstance(army, int) else army}
        | (sides or {}).get(name, {})
        for name, army in zip("abcd", armies, strict=False)
    ]
    return load({"system": "fluid", "mode": "mass", "side": tables, **top})


def first(army):
    """An army whose commander has the higher INI, and so rolls first."""
    army = {"size": army} if isinstance(army, int) else army
    commander = army.get("commander", {})
    return army | {"commander": commander | {"stats": commander.get("stats", {}) | {"AGI": 9}}}


def nets(table, name):
    return [values[0] for values in table.events(Event.WEIGHS, name)]


@pytest.mark.parametrize("scale", [1, 10, 100])
def test_a_score_of_ten_is_ten_casualties_times_the_scale(scale):
    table = Table(battle(first(9000), 9000, rules={"scale": scale})).round(5, 2)
    assert (table["a"].hp, table["b"].hp) == (9000 - 7 * scale, 9000 - 10 * scale)


def test_scores_explode_and_one_below_zero_kills_nobody():
    table = Table(battle(first(100), 100)).round(10, 4, 1, 9)
    assert (table["a"].score, table["b"].score) == (19, -5)
    assert (table["a"].hp, table["b"].hp) == (100, 81)


@pytest.mark.parametrize(
    ("ours", "theirs", "count"),
    [(100, 300, 0), (149, 100, 0), (150, 100, 1), (500, 300, 1), (299, 100, 1), (300, 100, 2), (600, 100, 3)],
)
def test_numbers_give_one_advantage_at_three_to_two_and_one_for_each_doubling(ours, theirs, count):
    assert for_numbers(ours, theirs) == count


def test_numbers_are_recounted_each_round_unless_fixed():
    table = Table(battle(first(150), 100)).round(2, 2, 9).round(2, 2)  # 136 against 93 is under 3 to 2
    assert nets(table, "a") == [1, 0]
    fixed = Table(battle(first({"size": 900, "advantages": {"numbers": 0}}), 100)).round(2, 2)
    assert nets(fixed, "a") == [0]


def test_allies_add_up_their_numbers():
    allied = {name: {"team": "league"} for name in "ab"}
    table = Table(battle(80, 70, 100, sides=allied)).round(5, 5, 5, 5, 5)
    assert [nets(table, name) for name in "abc"] == [[1], [1], [0]]
    assert table["c"].hp == 80


def test_the_five_sources_and_the_trait_add_up_as_dice_or_points():
    commander = {"stats": {"CHA": 7}, "attribute": "CHA", "skills": {"sword": 4, "tactics": 2}, "trait": "tactics"}
    sources = {"arms": 1, "morale": -2, "position": 1, "officers": 1}
    scenario = battle(first({"size": 300, "commander": commander, "advantages": sources}), 200)
    assert Table(scenario).round(2, 3, 8, 4, 5, 2)["a"].score == 7 + 8
    assert Table(scenario).plan("a", Split.ALL_POINTS).round(2, 2)["a"].score == 7 + 2 + 4
    assert Table(scenario).plan("a", Split.ONE_DIE).round(2, 6, 2)["a"].score == 7 + 6 + 3


def test_an_army_breaks_on_losing_its_share():
    assert Table(battle(first(21), 21)).round(5, 2).fight.ending == Ending.UNDER_WAY
    table = Table(battle(first(21), 21)).round(6, 2)
    assert (table.fight.winner, table["b"].status, table["b"].hp, table["b"].routed) == (0, Status.FLED, 10, True)
    assert table["a"].hp == 14, "the routed army's blow still lands"


def test_rout_at_one_fights_to_the_last():
    table = Table(battle(first(12), 12, rules={"rout_at": 1.0})).round(6, 2)
    assert table.fight.ending == Ending.UNDER_WAY
    table.round(5, 5, 5, 1, 9)
    assert (table["b"].hp, table["b"].damage_taken, table["b"].status, table["b"].routed) == (0, 12, Status.DEAD, False)


def test_a_sides_morale_replaces_rout_at():
    table = Table(battle(first(100), 100, sides={"b": {"morale": 0.1}})).round(5, 9)
    assert (table.fight.winner, table["b"].hp) == (0, 90)


def test_armies_that_break_together_draw():
    table = Table(battle(first(20), 20)).round(5, 9)
    assert (table.fight.ending, table.fight.winner) == (Ending.MUTUAL, NOBODY)


def test_a_surprised_army_rolls_nothing_in_the_first_round():
    table = Table(battle(100, 100, sides={"b": {"surprised": True}})).plan("a", Press.EXTRA_ACTION)
    table.until(Event.STRIKES, 5).until(Event.STRIKES, 4, 5, 6)
    assert (table["a"].hp, table["b"].hp) == (100, 81)


def test_an_army_charges_only_from_afar_and_before_it_has_fought():
    table = Table(battle(first(100), 100)).plan("a", Order.CHARGE).round(2, 7, 2)
    assert table["b"].hp == 88
    assert Order.CHARGE not in table.until_asked(Question.ORDER).legal()
    assert Order.CHARGE not in Table(battle(100, 100, distance=0)).until_asked(Question.ORDER).legal()


@pytest.mark.parametrize(("enemy_die", "lost"), [(4, 16), (5, 10)])
def test_a_furious_army_gains_only_with_the_higher_score(enemy_die, lost):
    table = Table(battle(first(100), 100)).plan("a", Fury.THREE).round(8, enemy_die)
    assert table["b"].damage_taken == lost


@pytest.mark.parametrize(("die", "lost"), [(3, 4), (9, 0)])
def test_a_full_defence_takes_its_score_off_and_kills_nobody(die, lost):
    table = Table(battle(first(100), 100)).plan("b", Order.FULL_DEFENCE).round(9, die)
    assert (table["a"].damage_taken, table["b"].damage_taken) == (0, lost)


def test_an_army_breaks_off_on_a_success_and_is_not_routed():
    table = Table(battle(first(100), 100)).plan("b", Order.DISENGAGE).round(9, 5)
    assert (table["a"].hp, table["b"].hp, table["b"].status) == (100, 86, Status.STANDING)
    table.round(9, 6)
    assert (table.fight.winner, table["b"].hp, table["b"].status, table["b"].routed) == (0, 86, Status.FLED, False)


def test_each_further_exchange_costs_its_taker_more():
    table = Table(battle(first(500), 500, rules={"max_actions": 3})).plan("a", Press.EXTRA_ACTION, Split.ALL_POINTS)
    table.plan("b", Split.ALL_POINTS).round(*[5] * 6)
    assert (nets(table, "a"), nets(table, "b")) == ([0, -2, -3], [0, -1, -1])
    assert (table["b"].damage_taken, table["a"].damage_taken) == (10 + 8 + 7, 10 + 9 + 9)


def test_a_round_takes_the_same_steps_and_dice_at_any_size():
    def work(size):
        sizes = {f"sides.{side}.army.size": size for side in "ab"}
        table, steps = Table(load(ROOT / "benchmarks" / "fluid-battle.toml", sizes)), 0
        while table.fight.round_number < 2:
            table.step()
            steps += 1
        assert table["a"].hp + table["a"].damage_taken == size
        return steps, [logged_event.kind for logged_event in table.history], table.fight.setup.state_bytes

    assert work(100) == work(100_000)


def test_a_small_battle_gives_its_exact_odds():
    """36 with INT 6 against 44 with INT 4. Dice do not explode, and numbers tip in either's favour as they fall."""

    @cache
    def scores(stat, ours, theirs):
        extra = sum(ours / theirs >= 1.5 * 2**doublings for doublings in range(4))
        die = icepool.d10.highest(1 + extra) + stat
        return [(score, float(die.probability(score))) for score in die.outcomes()]

    @cache
    def future(a, b):
        if a <= 18 or b <= 22:
            return Counter(a_wins=a > 18, b_wins=b > 22, a_left=a, b_left=b, a_routed=a <= 18)
        total = Counter(rounds=1)
        for by_a, p in scores(6, a, b):
            for by_b, q in scores(4, b, a):
                for key, value in future(a - by_b, b - by_a).items():
                    total[key] += p * q * value
        return total

    plain = {"base_die_explodes": False, "doubles_explode": False}
    scenario = battle({"size": 36, "commander": 6}, {"size": 44, "commander": 4}, rules=plain)
    summary, exact = simulate(scenario, 200_000, seed=1, rows=False).summary, future(36, 44)
    a, b = summary.sides.values()
    found = {"a_wins": a.win, "b_wins": b.win, "a_left": a.survivors, "b_left": b.survivors, "a_routed": a.routed}
    for key, estimate in (found | {"rounds": summary.rounds}).items():
        assert estimate.mean == pytest.approx(exact[key], abs=2 * estimate.half_width), key
    assert math.isclose(a.casualties.mean + a.survivors.mean, 36)


def test_the_veteran_beats_a_like_army_of_beginners():
    army = {"size": 300, "advantages": 4}
    sides = simulate(battle(army, army), 2000, seed=1, agents={"a": "veteran"}, rows=False).summary.sides
    assert sides["a"].win.low > sides["b"].win.high


def test_an_army_may_be_written_in_french_and_with_shorthands():
    french = {"effectif": 300, "général": {"traits": {"tactique": 2}}, "avantages": ["armement", "moral", "moral"]}
    scenario = battle(french, {"size": 500, "commander": 7, "advantages": 2}).changed({"sides.a.armée.taille": 400})
    a, b = (fighter.spec for fighter in scenario.fighters)
    assert (a.size, a.advantages.arms, a.advantages.morale, a.commander.trait_used) == (400, 1, 2, "tactique")
    assert (b.commander.stats.INT, b.advantages.other, scenario.army_sizes) == (7, 2, (400, 500))


@pytest.mark.parametrize(
    ("army", "side", "message"),
    [
        ({"size": 0}, {}, "army, size: 0 will not do"),
        ({"commander": 5}, {}, '"size" is missing'),
        ({"size": 9, "count": 2}, {}, "an army has no count"),
        ({"size": 9, "advantages": {"moral": 1, "postion": 1}}, {}, 'Did you mean "position"'),
        ({"size": 9, "commander": {"skills": {"sword": 1, "tactics": 2}}}, {}, "say which Trait"),
        ({"size": 9, "commander": {"trait": "tactics"}}, {}, "not among its skills"),
        ({"size": 9, "flee_at": 0.2}, {"morale": 0.2}, "Keep one"),
        ({"size": 9}, {"morale": "half"}, "will not do here"),
        (9, {"fighter": [{"name": "Hero"}]}, "is its army alone"),
        (9, {"goal": {"defeat": "b"}}, "armies win by breaking the enemy"),
    ],
)
def test_a_mistake_in_an_army_is_explained(army, side, message):
    with pytest.raises(InputError, match=message):
        battle(army, 10, sides={"a": side})


@pytest.mark.parametrize(
    ("army", "message"),
    [
        (100_000, "Raise rules.scale"),
        ({"size": 100, "hp": 50}, "breaks at once"),
        ({"size": 100, "commander": {"stats": {"CHA": 8}}}, 'attribute = "CHA"'),
    ],
)
def test_an_army_that_will_not_play_as_meant_gets_a_warning(army, message):
    assert [message in warning for warning in battle(army, 100).warnings] == [True]
