"""Debates (4.9)."""

import pytest

from rixe.experiments import simulate
from rixe.scenarios import InputError
from rixe.sim.core.state import Status
from rixe.sim.fluid.contest.events import Event
from rixe.sim.fluid.contest.questions import Argument, Effort, Points, Portion, Press, Question, Stance
from rixe.sim.fluid.questions import Split
from support.chains import absorbed, assert_odds, fluid_margins
from support.commands import rixe
from support.table import Table, two_sides


def speaker(name, charisma=5, **keys):
    """They roll in alphabetical order."""
    return {"name": name, "stats": {"CHA": charisma, "FOR": 80 - ord(name)}} | keys


def debate(a=None, b=None, **top):
    return two_sides("fluid", a or speaker("A"), b or speaker("B"), **{"mode": "débat"} | top)


def table(*sides, **top):
    made = Table(debate(*sides, **top))
    for entrant in made.scenario.fighters:
        made.answers(entrant.name, Question.SPLIT, Split.ALL_POINTS)
    return made


def nets(made, name):
    return [values[0] for values in made.events(Event.WEIGHS, name)]


def test_the_margin_comes_off_aur_and_the_first_at_zero_is_won_over():
    made = table(speaker("A", 7, skills={"éloquence": 1})).round(5, 8)
    assert (made["A"].hp, made["B"].hp) == (12, 10)
    assert made.round(2, 9)["A"].hp == 8
    assert made.round(9, 3)["B"].hp == 1
    made.round(5, 7)
    assert (made["B"].status, made.fight.winner) == (Status.SURRENDERED, 0)


def test_an_argument_is_a_weapon_and_composure_is_armour():
    proof = {"name": "proof", "attribute": "CONN", "using": "law", "score": 3}
    made = table(speaker("A", 1, skills={"law": 2}, arguments=proof), speaker("B", composure=1)).round(5, 5)
    assert made["B"].hp == 10 - (2 + 3 - 1)


def test_effort_in_a_debate_costs_res_and_not_aur():
    made = table(speaker("A", res=7)).answers("A", Question.EFFORT, Effort.SPEND_RES, Effort.READY)
    made.answers("A", Question.RES_BEFORE, Points.THREE).round(5, 5)
    assert (made["A"].res, made["A"].hp, made["B"].hp) == (4, 10, 7)


@pytest.mark.parametrize(
    ("stance", "dice", "left"),
    [
        (Stance.FEINT, (7, 5), (10, 8)),
        (Stance.FEINT, (4, 5), (10, 10)),
        (Stance.FURIOUS, (8, 5), (10, 5)),
        (Stance.FURIOUS, (6, 5), (9, 10)),
        (Stance.FULL_DEFENCE, (9, 2), (10, 10)),
        (Stance.FULL_DEFENCE, (2, 7), (7, 10)),
    ],
)
def test_feints_fury_and_full_defence_in_a_debate(stance, dice, left):
    made = table().plan("A", stance).answers("A", Question.FEINT, Points.TWO).answers("A", Question.FURY, Points.TWO)
    made.answers("A", Question.SPLIT, Split.ALL_POINTS).round(*dice)
    assert (made["A"].hp, made["B"].hp) == left


def test_pressing_again_costs_more_unless_the_argument_changes():
    made = table(speaker("A", arguments=[{"name": "x"}, {"name": "y"}]), rules={"max_actions": 3})
    made.answers("A", Question.PRESS, Press.EXTRA_ACTION)
    made.answers("A", Question.ARGUMENT, Argument.FIRST, Argument.SECOND).round(*[5] * 6)
    assert (nets(made, "A"), nets(made, "B")) == ([0, -1, -3], [0, -1, -1])


def test_one_speaker_against_several_shares_its_lowest_margin():
    made = table(None, [speaker("B"), speaker("C")]).answers("A", Question.VICTIM, "C")
    made.answers("A", Question.PORTION, Portion.ONE_POINT).round(9, 2, 4)
    assert nets(made, "B") == nets(made, "C") == [1]
    assert (made["B"].hp, made["C"].hp) == (10 - 3, 10 - 1)


def test_a_speaker_silenced_by_a_higher_score_deals_nothing():
    made = table([speaker("A"), speaker("B")], speaker("C", aur=2)).round(9, 2, 6)
    assert (made["B"].hp, made["C"].status) == (10, Status.SURRENDERED)


def test_a_speaker_who_has_had_enough_walks_out():
    made = table(None, speaker("B", flee_at=0.5)).round(9, 3).round()
    assert (made["B"].status, made.fight.winner) == (Status.FLED, 0)


def test_a_small_debate_gives_its_exact_odds():
    margins = fluid_margins()

    def step(state):
        ours, theirs = state
        for margin, chance in margins.items():
            lead = margin + 1
            left = (ours - max(0, -lead + 2) * (lead < 0), theirs - max(0, lead - 1))
            yield "lose" if left[0] <= 0 else "win" if left[1] <= 0 else left, chance

    scenario = debate(speaker("A", 6), speaker("B", composure=1, arguments={"name": "proof", "score": 2}))
    summary = simulate(scenario, 100_000, seed=1, rows=False, agents={"a": "basic", "b": "basic"}).summary
    assert_odds(summary, "a", absorbed((11, 10), step))


def test_mistakes_and_idle_keys_in_a_debate():
    with pytest.raises(InputError, match="not among its skills"):
        debate(speaker("A", arguments={"name": "x", "using": "law"}))
    with pytest.raises(InputError, match="above the maximum of 10"):
        debate(speaker("A", state={"res": 11}))
    warnings = debate(speaker("A", weapons="sword", armour=1), distance=3).warnings
    assert sum("it does nothing in a debate" in warning for warning in warnings) == 3


def test_the_screen_says_who_was_won_over():
    printed = rixe("run", "plea-before-the-council", "-n", 200, "--seed", 1).out
    assert all(word in printed for word in ("Won over", "AUR lost"))
