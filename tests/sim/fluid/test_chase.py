"""Chases (4.8)."""

import pytest

from rixe.experiments import simulate
from rixe.scenarios import InputError, load
from rixe.sim.core.state import Status
from rixe.sim.fluid.contest.events import Event
from rixe.sim.fluid.contest.questions import After, Effort, Points, Question
from rixe.sim.fluid.contest.vocabulary import cheapest_rescue
from rixe.sim.fluid.questions import Split
from rixe.sim.fluid.state import Stat
from support.chains import absorbed, assert_odds, fluid_margins
from support.commands import rixe
from support.table import Table


def chase(quarry=None, pursuers=None, flees=True, **top):
    """Q announces and rolls first."""
    sides = [
        {"name": "q", "flees": flees, "fighter": quarry or runner("Q")},
        {"name": "p", "fighter": pursuers or runner("P")},
    ]
    return load({"system": "fluid", "mode": "chase", "distance": 10, "side": sides, **top})


def runner(name, agility=5, **keys):
    return {"name": name, "stats": {"AGI": agility, "FOR": {"Q": 40, "R": 30, "P": 20}.get(name, 1)}} | keys


def table(*arguments, **top):
    made = Table(chase(*arguments, **top))
    for entrant in made.scenario.fighters:
        made.answers(entrant.name, Question.SPLIT, Split.ALL_POINTS)
    return made


def gap(made):
    return made["Q"].x - made["P"].x


def test_the_winners_margin_widens_or_narrows_the_gap():
    made = table()
    assert gap(made.round(8, 5)) == 13
    assert gap(made.round(2, 9)) == 6
    assert gap(made.round(4, 4)) == 6


def test_by_vehicle_the_margin_counts_tenfold():
    made = table(runner("Q", vehicle="voiture de sport"), runner("P", vehicle="van"), distance=100)
    assert gap(made.round(5, 7)) == 100 + 10 * ((5 + 2) - (7 - 1))


@pytest.mark.parametrize(
    ("dice", "status", "winner"),
    [
        ((2, 7), Status.SURRENDERED, 1),
        ((2, 6), Status.STANDING, -1),
        ((8, 3), Status.STANDING, -1),
        ((9, 3), Status.FLED, 0),
    ],
)
def test_a_catch_at_zero_and_an_escape_at_the_target(dice, status, winner):
    made = table(distance=5, rules={"escape_at": 11}).round(*dice)
    assert (made["Q"].status, made.fight.winner) == (status, winner)
    assert (made["P"].status == Status.FLED) == (status == Status.FLED)


def test_equipment_the_course_and_negative_traits_hamper_a_runner():
    laden = runner("Q", skills={"athlétisme": 3, "limp": -1}, using=["athletics", "limp"], armour=2, weapons="dagger")
    assert table(laden, rules={"difficulty": 1}).round(5, 5).events(Event.WEIGHS, "Q")[0][0] == 3 - 1 - 2 - 1
    assert table(laden, rules={"equipment_handicap": False}).round(5, 5).events(Event.WEIGHS, "Q")[0][0] == 2


def test_a_runner_draws_on_traits_res_and_its_stat():
    made = table(runner("Q", skills={"a": 2, "b": 3}, using=["a", "b"]), rules={"escape_at": 99})
    made.answers("Q", Question.EFFORT, Effort.ADD_TRAIT, Effort.SPEND_RES, Effort.SPEND_STAT, Effort.READY)
    made.answers("Q", Question.RES_BEFORE, Points.TWO).answers("Q", Question.RES_AFTER, Points.THREE)
    made.answers("Q", Question.AFTER, After.SPEND_RES, After.ACCEPT)
    assert gap(made.round(5, 5)) == 10 + (3 + 1) + 2 + 1 + 3
    assert (made["Q"].hp, made["Q"].drained[Stat.AGI]) == (10 - 1 - 2 - 6, 1)
    assert gap(made.round(5, 5)) == 20 + 3 - 1


def test_a_bought_success_hampers_later_rolls_and_is_never_grave():
    made = table().answers("Q", Question.AFTER, After.BUY_SUCCESS, After.ACCEPT)
    assert (gap(made.round(4, 6)), made["Q"].strain) == (11, 3)
    assert gap(made.round(4, 6)) == 11 - 5
    assert After.BUY_SUCCESS not in [legal for *who, legal in made.asked if who == ["Q", Question.AFTER]][-1]


def test_hanging_on_pays_just_enough():
    made = table(distance=3).until_asked(Question.AFTER, 3, 8)
    assert (made["Q"].rescue, cheapest_rescue(made.fight, made["Q"])) == (3, After.SPEND_RES)


def test_each_quarry_and_each_pursuer_has_its_own_gap():
    made = table([runner("Q", 9), runner("R")], [runner("P"), runner("S", 1)], rules={"escape_at": 16})
    made.round(9, 7, 6, 2)
    assert [made[name].status for name in "QRPS"] == [Status.FLED, Status.STANDING, Status.STANDING, Status.FLED]
    made.round(2, 10, 3)
    assert (made["R"].status, made.fight.winner) == (Status.SURRENDERED, 0)


def test_a_late_pursuer_joins_at_the_starting_distance():
    made = table(None, [runner("P"), runner("S", arrives=2)]).round(9, 2).round(5, 5, 5)
    assert (gap(made), made["Q"].x - made["S"].x) == (17, 10)


@pytest.mark.parametrize(("vehicle", "stride"), [({}, 1), ({"vehicle": "car"}, 10)])
def test_a_small_chase_gives_its_exact_odds(vehicle, stride):
    margins = fluid_margins()

    def step(lead):
        for margin, chance in margins.items():
            after = lead + margin + 1
            yield "lose" if after <= 0 else "win" if after >= 20 else after, chance

    scenario = chase(
        runner("Q", 6, **vehicle), runner("P", **vehicle), distance=7 * stride, rules={"escape_at": 20 * stride}
    )
    summary = simulate(scenario, 100_000, seed=1, rows=False, agents={"q": "basic", "p": "basic"}).summary
    assert_odds(summary, "q", absorbed(7, step))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"flees": False}, "nobody is being chased"),
        ({"mode": "skirmish"}, "this is for a chase"),
        ({"distance": 0}, "caught already"),
        ({"rules": {"escape_at": 10}}, "got away already"),
        ({"quarry": runner("Q", vehicle="car")}, "others have a vehicle"),
        ({"quarry": runner("Q", using="runing", skills={"running": 1})}, 'Did you mean "running"'),
        ({"quarry": runner("Q", at=[0, 0])}, "has no field"),
        ({"quarry": runner("Q", arrives=2)}, "only a pursuer can join late"),
        ({"quarry": runner("Q", state={"spent": {"AGI": 5}})}, "cannot go below 1"),
    ],
)
def test_mistakes_in_a_chase(keys, message):
    with pytest.raises(InputError, match=message):
        chase(**keys)


def test_keys_that_do_nothing_in_a_chase():
    warnings = "\n".join(chase(runner("Q", skills={"cooking": 2}, high_ground=True)).warnings)
    assert "no roll uses cooking" in warnings
    assert "high_ground" in warnings


def test_the_screen_says_who_got_away():
    printed = rixe("run", "thief-in-the-market", "-n", 200, "--seed", 1).out
    assert all(word in printed for word in ("Got away", "Caught", "Left behind"))
    assert "dead" not in printed
