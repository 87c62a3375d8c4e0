"""What tactics files can test and order."""

import itertools

import pytest

from rixe.experiments import simulate
from rixe.sim.core.state import NO_ANSWER
from rixe.sim.degenesis.ai import estimates, heuristics
from rixe.sim.degenesis.ai.estimates import chance_of, chance_to_stop
from rixe.sim.degenesis.ai.vocabulary import VOCABULARY
from rixe.sim.degenesis.state import Action, Bid, Defence, Question, WeaponSlot
from rixe.sim.mechanics.casualties import set_active
from support import DATA, ROOT
from support.degenesis import A_FIRST, GUN, STICK, armed, duel, fighter
from support.table import Table, two_sides


@pytest.mark.parametrize(
    ("weapon", "metres", "bids"), [(STICK, 4, True), (STICK, 5, False), (GUN, 40, True), (GUN, 41, False)]
)
def test_ego_is_spent_only_when_an_attack_is_within_reach(weapon, metres, bids):
    table = duel({"weapons": [weapon]}, distance=metres).until_asked(Question.BID)
    assert (heuristics.bid_to_strike(table.fight, table["A"]) == Bid.THREE) == bids


@pytest.mark.parametrize(("mobility", "defence", "edge"), [(1, Defence.PARRY, 0), (3, Defence.DODGE, 2)])
def test_a_defender_weighs_its_dice_against_the_blow(mobility, defence, edge):
    table = duel(b={"skills": {"mobility": mobility}, "armour": 2}).until_asked(Question.DEFENCE, *A_FIRST)
    rules = [VOCABULARY.measures[name].rule for name in ("threat", "defence edge", "attacker's edge")]
    assert [rule(table.fight, table["B"]) for rule in rules] == [3, edge, -edge]
    assert [rule(table.fight, table["A"]) for rule in rules] == [0, 0, 0]
    assert heuristics.best_defence(table.fight, table["B"], 0) == defence


@pytest.mark.parametrize(("armour", "slot"), [(0, WeaponSlot.FIRST), (5, WeaponSlot.SECOND)])
def test_the_best_weapon_depends_on_armour(armour, slot):
    spike = {"name": "spike", "damage": 4, "qualities": ["piercing (5)"]}
    table = duel({"weapons": [STICK, spike], "skills": {"melee": 4}}, {"armour": armour})
    assert heuristics.strongest_weapon(table.until_asked(Question.WEAPON, *A_FIRST).fight, table["A"], False) == slot


def test_no_action_is_spent_on_a_defence_without_dice():
    table = duel({"weapons": [GUN]}, {"state": {"trauma": 2}}).until_asked(Question.DEFENCE, 4)
    assert heuristics.best_defence(table.fight, table["B"], 0) == NO_ANSWER


@pytest.mark.parametrize("dice", [0, 1, 4])
def test_the_odds_of_a_defence_match_every_roll_of_the_dice(dice):
    rolls = list(itertools.product((0, 1), repeat=dice + 3))
    hits = [roll for roll in rolls if sum(roll[:dice]) >= 2]
    stopped = [roll for roll in hits if sum(roll[dice:]) >= sum(roll[:dice])]
    assert (chance_of(dice, 2), chance_to_stop(dice, 2, 3)) == (len(hits) / len(rolls), len(stopped) / len(rolls))


@pytest.mark.parametrize(("metres", "action"), [(0, Action.ATTACK), (9, Action.RELOAD)])
def test_an_empty_musket_gives_way_to_a_blade_within_reach(metres, action):
    a = {"weapons": [GUN | {"reload": 2, "loaded": False}, STICK], "skills": {"melee": 3}}
    table = duel(a, distance=metres).until_asked(Question.ACTION, *A_FIRST)
    assert heuristics.best_action(table.fight, table["A"]) == action


@pytest.mark.parametrize(("ego", "bid"), [(6, Bid.THREE), (8, Bid.NOTHING), (10, Bid.TWO)])
def test_no_bid_brings_a_collapse_one_blow_nearer(ego, bid):
    """A blow takes 6 Ego with one trigger, and 7 with two."""
    table = duel({"max_ego": ego}, armed(STICK, "dazed")).until_asked(Question.BID)
    assert heuristics.safe_bid(table.fight, table["A"]) == bid


def priorities(table, foes):
    return [estimates.priority(table.fight, table["A"], table[foe]) for foe in foes]


def test_an_enemy_is_judged_by_its_best_weapon_wherever_that_is_listed():
    twig = {"name": "twig", "damage": 0}
    foes = [fighter("B", weapons=[twig]), fighter("C", weapons=[twig, STICK])]
    harmless, armed_too = priorities(Table(two_sides("degenesis", fighter("A"), foes)), "BC")
    assert armed_too > harmless


@pytest.mark.parametrize(("qualities", "shared"), [((), True), (("dazed",), False)])
def test_allies_share_a_target_only_when_their_harms_add_up(qualities, shared):
    allies = [fighter("A"), fighter("D", **armed(STICK, *qualities))]
    table = Table(two_sides("degenesis", allies, [fighter("B"), fighter("C")]))
    for name in "ABCD":
        set_active(table.fight, table[name], True)
    table["D"].target = table["B"].index
    allys_target, other = priorities(table, "BC")
    assert allys_target > other if shared else allys_target < other


@pytest.mark.xdist_group("degenesis")
@pytest.mark.parametrize("mirror", ["duel", "melee", "firefight"])
def test_the_veteran_beats_basic(mirror):
    path = ROOT / "scenarios" / "mirrors" / "degenesis" / f"{mirror}.toml"
    result = simulate(path, 1000, 1, agents={"a": "veteran", "b": "basic"}, rows=False, jobs=1)
    assert result.summary.sides["a"].win.low > 0.65


@pytest.mark.xdist_group("degenesis")
def test_veterans_with_shock_rods_still_shoot_on_their_way_in():
    """Were they to wait for their rods, they would win about one fight in five."""
    result = simulate(DATA / "cases/play/shock-rods.toml", 500, 1, rows=False, jobs=1)
    assert result.summary.sides["collectors"].win.low > 0.7
