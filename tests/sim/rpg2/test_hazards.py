import pytest

from rixe.scenarios import InputError
from rixe.sim.core.state import Ending, Status
from rixe.sim.rpg2.events import Event
from rixe.sim.rpg2.questions import Action, Posture, Question
from rixe.sim.rpg2.state import Tally
from support.rpg2 import A_FIRST, CHEST, MISS, dealing, drill, fighter, offered, values


def within(hazard, *friends, **keys):
    """A stands in the place, and B far from it."""
    place = {"name": "there", "at": [0, 0], "radius": 3, "hazard": hazard}
    table = drill([fighter("A", at=[1, 0], **keys), *friends], fighter("B", at=[30, 0]), place=place)
    return table.plan("A", Action.WAIT)


def struck(effect, b=None):
    return drill(fighter("A", dealing(1, effect=effect)), b)


@pytest.mark.parametrize(("ground", "dice", "lost"), [(0, (6, 5, 3, 2), 6), (0, (7, 5, 3), 8), (1, (7, 5, 3, 1), 9)])
def test_a_fall_from_a_roof_of_six_metres(ground, dice, lost):
    table = struck({"kind": "fall", "height": 6, "ground": ground}).round(*A_FIRST, 2, CHEST, *dice)
    assert (table["B"].hp, table["B"].prone, table["B"].tallies[Tally.DAMAGE_HAZARDS]) == (17 - lost, True, lost)


def test_a_pit_takes_whoever_enters_it_once():
    pit = {"name": "pit", "at": [10, 0], "hazard": {"kind": "chute", "hauteur": 3}}
    table = drill(fighter("A", at=[0, 0]), fighter("B", at=[11.5, 0]), place=pit).plan("A", Action.MOVE)
    table.round(*A_FIRST, MISS, 4).plan("A", Action.WAIT).round()
    assert (table["A"].hp, table["B"].hp) == (14, 18)


def test_the_burning_beam_does_four_and_lights_nothing():
    table = drill(fighter("A", "torch")).round(*A_FIRST, 2, CHEST, 4, 5)
    assert (table["B"].hp, table["B"].ailments.burning) == (14, False)


def test_clothes_catch_on_a_six_and_burn_until_put_out():
    table = struck("fire").round(*A_FIRST, 2, CHEST, 6, 3).plan("A", Action.WAIT).plan("B", Action.DOUSE)
    assert table.round(7, 2)["B"].hp == 12
    assert table.round(6).plan("B", Action.WAIT).round()["B"].hp == 12


def test_an_ally_smothers_flames_with_no_test():
    table = drill([fighter("A"), fighter("C", state={"burning": True, "status": "down"})])
    assert table["C"].dying
    assert not table.plan("A", Action.DOUSE).round(*A_FIRST)["C"].dying


def test_a_camp_fire_does_a_d6_and_two_until_one_gets_clear():
    table = within("feu").round(*A_FIRST, 3, 1).plan("A", Action.GET_CLEAR).round()
    assert (table["A"].hp, table["A"].x) == (13, 3.5)


@pytest.mark.parametrize(("dice", "hp"), [((1, 4, 60), 14), ((6, 4, 61, 2), 12), ((3, 60), 18)])
def test_a_blaze_catches_on_a_one_or_a_six_and_chokes(dice, hp):
    assert within("blaze").round(*A_FIRST, *dice)["A"].hp == hp


def test_buried_alive():
    table = within("asphyxia", COR=7).round(*A_FIRST, 70).round(63).round(57, 3).round(4)
    assert values(table, Event.HOLDS_BREATH) == [70, 63, 56]
    assert table.plan("A", Action.GET_CLEAR).round()["A"].hp == 21 - 7


def test_breath_is_never_held_under_less_than_cor():
    table = within("asphyxia", state={"airless": 8}).round(*A_FIRST, 1).round(1).round(1)
    assert values(table, Event.HOLDS_BREATH) == [12, 6, 6]


def test_a_weapon_chokes_for_its_rounds():
    table = struck({"kind": "asphyxia", "rounds": 2}).round(*A_FIRST, 2, CHEST, 99, 1)
    assert table.plan("A", Action.WAIT).round(2).round()["B"].hp == 14


def test_a_poison_needs_a_wound_and_runs_its_course():
    poison = {"kind": "poison", "damage": "1d4", "rounds": 2}
    table = struck(poison).round(*A_FIRST, 2, CHEST, 3).plan("A", Action.WAIT).round(4).round()
    assert table["B"].hp == 10
    assert struck(poison, fighter("B", armour={"protection": "1"})).round(*A_FIRST, 2, CHEST)["B"].hp == 18
    assert struck(poison, fighter("B", immune="poison")).round(*A_FIRST, 2, CHEST)["B"].hp == 17


@pytest.mark.parametrize(("dice", "hp"), [((4,), 18), ((5, 2), 16)])
def test_the_yellow_plague_is_resisted_under_cor_less_two(dice, hp):
    assert within({"kind": "maladie", "damage": "1d4", "difficulty": -2}).round(*A_FIRST, *dice)["A"].hp == hp


def test_a_shock_of_four_may_stop_the_heart_for_a_d6_of_rounds():
    table = within("shock", fighter("C", at=[20, 20], helpless=True), endurance=2).round(*A_FIRST, 3).round(4, 9, 2)
    assert (values(table, Event.RESISTS_SHOCK), table["A"].status, table["A"].dying) == ([8], Status.DOWN, True)
    assert table.round(1)["A"].status == Status.DOWN
    assert table.round()["A"].status == Status.DEAD


def test_first_aid_restarts_a_heart():
    table = drill([fighter("A"), fighter("C", state={"status": "down", "heart_stopped": 1})])
    patient = table.plan("A", Action.FIRST_AID).round(*A_FIRST, 6)["C"]
    assert (patient.status, patient.dying) == (Status.DOWN, False)


def test_a_current_holds_whoever_fails_cor_and_hab():
    table = within({"kind": "shock", "grips": True}).round(*A_FIRST, 1, 13).round(1, 12)
    assert not {Action.MOVE, Action.GET_CLEAR} & set(offered(table, "A", Question.ACTION))
    assert table.plan("A", Action.GET_CLEAR).round()["A"].hp == 16


def test_hazards_fell_both_sides_at_once():
    place = {"name": "hearth", "at": [0, 0], "hazard": "fire"}
    table = drill(fighter("A", hp=1), fighter("B", hp=1), place=place).plan("A", Action.WAIT)
    assert table.round(*A_FIRST, 1, MISS, 1, MISS).fight.ending == Ending.MUTUAL


@pytest.mark.parametrize(("dice", "sanity"), [((5, 2), 13), ((6, 7), 8)])
def test_fear_is_tested_once_under_esp_and_endurance(dice, sanity):
    horrors = [fighter("B", fear={"damage": "1d8", "least": "1d4", "difficulty": -2}), fighter("C", fear="1d4")]
    table = drill(fighter("A", endurance=2), horrors).plan("A", Action.WAIT).round(*dice, 6, 1, 2).round()
    assert (table["A"].sanity, table["A"].tallies[Tally.SANITY_LOST]) == (sanity, 15 - sanity)


@pytest.mark.parametrize(("later", "dice"), [("1d4", ()), ("1d10", (1,))])
def test_only_a_worse_horror_costs_another_test(later, dice):
    horrors = [fighter("B", fear="1d6"), fighter("C", fear=later, arrives=2)]
    table = drill(fighter("A"), horrors).plan("A", Action.WAIT).round(1, *A_FIRST).round(*dice, 3)
    assert len(table.events(Event.RESISTS_FEAR)) == 1 + len(dice)


@pytest.mark.parametrize(("esp", "sanity", "value"), [(5, 6, 4), (5, 5, 3), (1, 3, 4), (1, 2, 3)])
def test_the_troubled_lose_a_point_when_they_concentrate(esp, sanity, value):
    table = drill(fighter("A", ESP=esp, state={"sanity": sanity})).plan("A", Action.AIMED_STRIKE).round(*A_FIRST, MISS)
    assert values(table.plan("A", Action.STRIKE).round(MISS), Event.STRIKES) == [value, 6]


def test_the_unhinged_run_the_deranged_lash_out_and_the_mad_are_lost():
    def after(loss, *dice):
        return drill(fighter("A"), fighter("B", fear=loss)).round(MISS, *dice)

    assert after(15, *A_FIRST)["A"].x < -9
    deranged = after(21, *A_FIRST, MISS, MISS)["A"]
    assert (deranged.posture, deranged.attacks) == (Posture.OFFENSIVE, 2)
    assert after(26)["A"].status == Status.DOWN


@pytest.mark.parametrize(
    ("hazard", "words"),
    [("lava", "unknown hazard"), ("fall", "needs its height"), ({"kind": "blaze", "rounds": 2}, "has no rounds")],
)
def test_mistakes_in_a_places_hazard(hazard, words):
    with pytest.raises(InputError, match=words):
        within(hazard)
