"""Pools, successes, triggers and botches."""

import collections
import itertools

import icepool
import pytest

from rixe.sim.degenesis.events import Event
from rixe.sim.degenesis.rules.pools import beats, roll_pool
from rixe.sim.degenesis.state import Purpose
from support.degenesis import A_FIRST, duel


def scripted(table, dice, faces):
    log = table.fight.log
    log.scripted, log.faces_given, log.faces_used, log.count = True, len(faces), 0, 0
    log.faces[: len(faces)] = faces
    result = roll_pool(table.fight, table["A"], Purpose.ATTACK, dice)
    assert log.faces_used == len(faces)
    return result


def test_every_roll_of_four_dice_matches_the_exact_distribution():
    table = duel()
    seen = collections.Counter(scripted(table, 4, faces) for faces in itertools.product(range(1, 7), repeat=4))
    die = icepool.Die(
        [icepool.Vector(face) for face in [(0, 0, 1), (0, 0, 0), (0, 0, 0), (1, 0, 0), (1, 0, 0), (1, 1, 0)]]
    )
    assert seen == {tuple(outcome): ways for outcome, ways in (4 @ die).items()}


def test_dice_beyond_twelve_are_successes_but_not_triggers():
    assert scripted(duel(), 15, [6, 4, *[2] * 10]) == (5, 1, 0)


@pytest.mark.parametrize("dice", [0, -3])
def test_a_pool_of_no_dice_has_no_success(dice):
    assert scripted(duel(), dice, []) == (0, 0, 0)


@pytest.mark.parametrize(("faces", "botches"), [((1, 1, 4), 1), ((1, 2, 4), 0), ((1, 2, 3), 1), ((2, 2, 3), 0)])
def test_a_failure_with_more_ones_than_successes_is_a_botch(faces, botches):
    table = duel().round(*A_FIRST, *faces)
    assert table["A"].fumbles == len(table.events(Event.BOTCHES)) == botches


def test_a_success_is_never_a_botch():
    table = duel({"skills": {"melee": 3}}).round(*A_FIRST, 1, 1, 1, 4, 4)
    assert (table["A"].hits, table["A"].fumbles) == (1, 0)


def test_a_confrontation_goes_to_successes_then_triggers_then_against_whoever_started_it():
    assert beats(3, 0, 2, 2)
    assert beats(2, 1, 2, 0)
    assert not beats(2, 1, 2, 1)
    assert not beats(1, 1, 2, 0)
