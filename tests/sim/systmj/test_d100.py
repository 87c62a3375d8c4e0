"""The test (2.3), and the duel's odds worked out apart from the engine."""

import re
from fractions import Fraction
from functools import cache

import icepool
import pytest

from rixe.sim.systmj.events import Event
from rixe.sim.systmj.rules.d100 import chance, succeeds
from rixe.sim.systmj.state import Action, Outcome
from support import DATA
from support.systmj import FIRST, needed, one_sided, table


def initiative_test(score, change, face):
    played = one_sided({"stats": {"RAP": score}, "bonus": {"initiative": change}})
    return played.until(Event.INITIATIVE, face)


@pytest.mark.parametrize(
    ("face", "outcome"),
    [
        (100, Outcome.CRITICAL_FAILURE),
        (86, Outcome.FAILURE),
        (8, Outcome.SUCCESS),
        (42, Outcome.SUCCESS),
        (69, Outcome.SUCCESS),
        (74, Outcome.CRITICAL_SUCCESS),
    ],
)
def test_the_books_six_rolls_against_74(face, outcome):
    played = initiative_test(74, 0, face)
    assert played.events(Event.INITIATIVE)[0][1] == outcome
    assert (played["A"].criticals, played["A"].fumbles) == (face == 74, face == 100)


@pytest.mark.parametrize(
    ("face", "outcome"),
    [(44, Outcome.SUCCESS), (45, Outcome.FAILURE), (73, Outcome.FAILURE), (74, Outcome.CRITICAL_SUCCESS)],
)
def test_the_books_74_with_a_malus_of_30(face, outcome):
    assert initiative_test(74, -30, face).events(Event.INITIATIVE)[0][:2] == (44, outcome)


def test_a_bonus_widens_success_and_leaves_the_critical_where_it_was():
    outcomes = [initiative_test(60, 20, face).events(Event.INITIATIVE)[0][1] for face in (60, 80, 81)]
    assert outcomes == [Outcome.CRITICAL_SUCCESS, Outcome.SUCCESS, Outcome.FAILURE]
    assert initiative_test(60, 99, 100)["A"].initiative == 0


def test_a_score_of_zero_fails_whatever_the_bonus():
    assert initiative_test(0, 30, 5).events(Event.INITIATIVE)[0][:2] == (0, Outcome.FAILURE)


def test_brutor_falls_back_on_an_attribute_of_70_at_minus_30():
    sneak = {"stats": {"AGI": 70}}
    played = table(sneak, {"unaware": True}, rules={"untrained": "attribute"}).plan("A", Action.SNEAK)
    played.round(40, 21, 99)
    assert (needed(played, Event.SNEAKS), needed(played, Event.DETECTS)) == ([40], [20])


def test_standing_bonuses_apply_to_attacks_and_defences():
    played = one_sided({"bonus": {"attack": 20}}, {"bonus": {"defence": -10}}).round(FIRST, 60, 31, 1)
    assert (needed(played, Event.STRIKES), needed(played, Event.DODGES), played["B"].hp) == ([60], [30], 17)


@pytest.mark.parametrize("score", [1, 40, 74, 99, 120])
@pytest.mark.parametrize("change", [-99, -30, 0, 30])
def test_chances_match_two_ten_sided_dice(score, change):
    die = 10 * (icepool.d10 - 1) + icepool.d10 - 1
    exact = die.map(lambda face: face == score or 0 < face <= score + change).probability(True)
    assert Fraction(sum(succeeds(face, score, change) for face in range(100)), 100) == exact
    assert chance(score, change) == pytest.approx(float(exact))


def test_the_duels_stated_odds_follow_from_the_book():
    attack, defence, rap, damage = (0.47, 0.43), (0.56, 0.54), (50, 70), ((3, 5, 7), (4, 6, 8))
    scores = [(icepool.d100 - 1).map(lambda face, rap=rap: face if face <= rap else 0) for rap in rap]
    a_first = float((scores[0] > scores[1]).probability(True) + (scores[0] == scores[1]).probability(True) / 2)

    def turn(who, odds):
        """From the odds of each pair of points left (armour and hit points), those after one attack in force."""
        after = {}
        for left, share in odds.items():
            hit, countered = attack[who] * (1 - defence[1 - who]), (1 - attack[who]) * attack[1 - who]
            results = [(left, 1.0)]
            if min(left) > 0:
                results = [(left, 1 - hit - countered)]
                for dealer, part in ((who, hit), (1 - who, countered)):
                    results += [
                        ((left[0] - cell * dealer, left[1] - cell * (1 - dealer)), part / 3) for cell in damage[dealer]
                    ]
            for result, part in results:
                after[result] = after.get(result, 0) + share * part
        return after

    @cache
    def outlook(left):
        """The chance that a wins, and the rounds still to play."""
        if min(left) <= 0:
            return float(left[0] > 0), 0.0
        ends = [*turn(1, turn(0, {left: a_first})).items(), *turn(0, turn(1, {left: 1 - a_first})).items()]
        moved = [(outlook(end), share) for end, share in ends if end != left]
        total = sum(share for _, share in moved)
        return sum(o[0] * share for o, share in moved) / total, (1 + sum(o[1] * share for o, share in moved)) / total

    stated = re.search(r"a wins (\S+), .* (\S+) rounds", (DATA / "systmj-duel.toml").read_text(encoding="utf-8"))
    wins, rounds = outlook((24 + 4, 19))
    assert (f"{wins:.4f}", f"{rounds:.3f}") == stated.groups()
