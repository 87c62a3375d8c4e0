"""The rules that all systems share: dice, the field, nerve and endings."""

from collections import Counter

import icepool
import pytest

from rixe.scenarios import load
from rixe.sim.core import dice, records
from rixe.sim.core.ending import look_for_end
from rixe.sim.core.rounds import close_round, open_round
from rixe.sim.core.state import NOBODY, Dice, Ending, Move, Status
from rixe.sim.interface import catalogue
from rixe.sim.interface.notation import write_dice
from rixe.sim.mechanics import field, moves
from rixe.sim.mechanics.casualties import put_out
from support.files import fight
from support.table import Table

FORD = [{"name": "ford", "at": [-5, 0], "radius": 2, "cover": 2}]


@pytest.fixture(params=catalogue.SYSTEMS)
def opened(request):
    """A fight at the start of round 1, with Ann at [-5, 0] and Bob at [5, 0]."""

    def table_of(*fighters, more=(), **keys):
        document = fight(*fighters, system=request.param, **keys)
        table = Table(load(document | {"side": [*document["side"], *more]}))
        open_round(table.fight)
        return table

    return table_of


def result(table):
    return table.fight.ending, table.fight.winner


def fell(table, *names, status=Status.DOWN):
    for name in names:
        put_out(table.fight, table[name], status)
    look_for_end(table.fight, False)
    return result(table)


def next_round(table):
    close_round(table.fight)
    if table.fight.ending == Ending.UNDER_WAY:
        open_round(table.fight)
    return result(table)[0]


@pytest.mark.parametrize(
    ("code", "exact"),
    [("1d20", icepool.d20), ("3d6+1", 3 @ icepool.d6 + 1), ("1d8-3/2", ((icepool.d8 - 3) // 2).clip(0, None))],
)
def test_dice_follow_their_exact_distribution(code, exact):
    table, rolled, count = Table(load(fight())), records.new(Dice), 10_000
    write_dice(rolled, code)
    table.fight.log.on = False
    ann = table["Ann"]
    seen = Counter(dice.roll_dice(table.fight, ann, dice.TIE, rolled) for _ in range(count))
    assert set(seen) == set(exact.outcomes())
    for total in seen:
        chance = float(exact.probability(total))
        assert abs(seen[total] - count * chance) < 4 * (count * chance * (1 - chance)) ** 0.5
    assert dice.highest(rolled) == max(seen)


def test_a_fighters_dice_depend_on_no_other_roll():
    alone, crowded = Table(load(fight())), Table(load(fight([{"name": "Zoe"}, {"name": "Ann"}])))
    dice.roll(crowded.fight, crowded["Zoe"], dice.TIE, 6)
    dice.roll(crowded.fight, crowded["Ann"], dice.AGENT, 6)
    rolls = [[dice.roll(t.fight, t[name], dice.TIE, 1000) for name in ("Ann", "Ann", "Bob")] for t in (alone, crowded)]
    assert rolls[0] == rolls[1]
    assert len(set(rolls[0])) == 3


def test_moves_cover_and_the_edge(opened):
    table = opened(place=FORD)
    record, ann, bob = table.fight, table["Ann"], table["Bob"]
    assert (field.distance(ann, bob), field.cover_against(record, ann, bob)) == (10, 2)
    assert moves.go(record, bob, Move.CLOSE, 50, ann.index) == pytest.approx(9)
    assert field.in_reach(ann, bob) and field.cover_against(record, ann, bob) == 0
    moves.go(record, ann, Move.BACK_AWAY, 3)
    assert (ann.x, ann.status) == (pytest.approx(-8), Status.STANDING)
    moves.go(record, ann, Move.FLEE, 40)
    assert ann.status == Status.FLED


def test_last_standing_mutual_and_timeout(opened):
    assert fell(opened(), "Ann") == (Ending.LAST_STANDING, 1)
    assert fell(opened(), "Ann", "Bob") == (Ending.MUTUAL, NOBODY)
    table = opened(max_rounds=2)
    assert [next_round(table), next_round(table)] == [Ending.UNDER_WAY, Ending.TIMEOUT]


def test_allies_win_together(opened):
    table = opened(more=[{"name": "c", "team": "a", "fighter": {"name": "Cat"}}])
    assert fell(table, "Bob") == (Ending.LAST_STANDING, 0)
    assert fell(opened(more=[{"name": "c", "fighter": {"name": "Cat"}}]), "Bob")[0] == Ending.UNDER_WAY


def test_surviving_comes_before_the_timeout(opened):
    table = opened(side_b={"goal": {"survive": 2}}, max_rounds=2)
    assert [next_round(table), next_round(table), table.fight.winner] == [Ending.UNDER_WAY, Ending.GOAL, 1]


def test_a_place_is_held_for_rounds_in_a_row(opened):
    table, endings = opened(place=FORD, side_a={"goal": {"hold": "ford", "rounds": 2}}), []
    for x in (-5, 0, -5, -5):
        table["Ann"].x = x
        endings.append(next_round(table))
    assert endings == [Ending.UNDER_WAY] * 3 + [Ending.GOAL]


def test_defeat_and_protect(opened):
    two = [{"name": "Bob"}, {"name": "Bea"}]
    assert fell(opened(None, two, side_a={"goal": {"defeat": "Bea"}}), "Bea") == (Ending.GOAL, 0)
    assert fell(opened(None, two, side_a={"goal": {"defeat": "Bea"}}), "Bea", status=Status.FLED)[0] == Ending.UNDER_WAY
    assert fell(opened(None, two, side_b={"goal": {"protect": "Bea"}}), "Bea") == (Ending.GOAL, 0)


def test_an_escape_leaves_nobody_behind(opened):
    table = opened(None, [{"name": "Bob"}, {"name": "Bea"}], place=FORD, side_b={"goal": {"escape": "ford"}})
    moves.go(table.fight, table["Bob"], Move.TO_GOAL, 20)
    assert fell(table)[0] == Ending.UNDER_WAY
    moves.go(table.fight, table["Bea"], Move.TO_GOAL, 20)
    assert fell(table) == (Ending.GOAL, 1)


def test_morale_flee_at_and_late_arrivals(opened):
    party = [{"name": "Ann", "max_hp": 10, "flee_at": 0.3}, {"name": "Late", "arrives": 3}]
    table, seen = opened(party, [{"name": "Rat", "count": 3}], side_b={"morale": 0.5}), []
    for hp, rat in ((4, "Rat 1"), (3, "Rat 2")):
        table["Ann"].hp = hp
        fell(table, rat)
        next_round(table)
        seen.append((table["Ann"].routed, table["Rat 3"].routed, table["Late"].active))
    assert seen == [(False,) * 3, (True,) * 3]
