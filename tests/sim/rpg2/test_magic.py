import icepool
import pytest

from rixe.experiments import simulate
from rixe.scenarios import InputError
from rixe.sim.core.state import Ending, Status
from rixe.sim.rpg2.events import Event
from rixe.sim.rpg2.questions import Action, Counter, PotionSlot, Question, Resistance
from rixe.sim.rpg2.rules.tables import Part
from rixe.sim.rpg2.state import Tally
from support.rpg2 import A_FIRST, B_FIRST, CHEST, MISS, dealing, drill, fighter, margins, offered, values
from support.table import two_sides

QUEST = {"name": "quest", "cost": 5, "kind": "mental", "state": "asleep"}
BOLT = {"name": "bolt", "cost": 4, "kind": "physical", "damage": "5", "range": 20}
MEND = {"name": "balm", "cost": 2, "healing": "5"}


def mage(name, *spells, **keys):
    return fighter(name, spells=list(spells), **{"POU": 6, "magic": 6} | keys)


def casting(spell, b=None, a=None, **top):
    return drill(mage("A", spell, **(a or {})), b, **top).plan("A", Action.CAST)


@pytest.mark.parametrize(("die", "status"), [(1, Status.STANDING), (2, Status.DOWN)])
def test_emerett_resists_sarlack_only_on_a_one(die, status):
    table = casting(QUEST, fighter("B", ESP=7, POU=4), {"POU": 9, "magic": 8}).round(*A_FIRST, 8, die)
    assert (values(table, Event.CASTS), margins(table, Event.CASTS)) == ([17], [9])
    assert (values(table, Event.RESISTS_SPELL), table["B"].status) == ([11 - 18], status)


def test_the_troll_cannot_resist_a_spell_that_it_does_not_see_coming():
    table = casting(QUEST, mage("B"))
    table.fight.setup.sides[1].surprise = 1
    assert table.round(6, 12)["B"].status == Status.DOWN
    assert offered(table, "B", Question.COUNTER) is offered(table, "B", Question.RESISTANCE) is None


def test_a_failed_spell_is_paid_for():
    table = casting(BOLT).round(*A_FIRST, 13)
    assert (table["A"].magic, table["A"].tallies[Tally.MAGIC_SPENT], table["B"].hp) == (14, 4, 18)


def test_a_physical_spell_is_dodged_and_lands_as_a_projectile():
    table = casting(BOLT, fighter("B", movement=4, armour={"protection": "2"})).round(*A_FIRST, 9, 8, CHEST)
    assert values(table, Event.DODGES_MISSILE) == [10 - 3]
    assert (table["B"].hp, table["B"].gauges[Part.TORSO]) == (15, 7)
    assert table.round(9, 7)["B"].hp == 15


def test_dodging_a_spell_costs_an_action_not_yet_taken():
    table = casting(BOLT).plan("B", Action.STRIKE, Resistance.DODGE).round(*A_FIRST, 12, 1)
    assert (len(table.events(Event.LOSES_ACTION, "B")), table["B"].attacks) == (1, 0)


def test_a_mental_spell_ignores_armour_and_some_allow_no_resistance():
    spell = BOLT | {"kind": "mental", "resistible": False, "difficulty": -2}
    table = casting(spell, fighter("B", armour="full plate")).round(*A_FIRST, 10)
    assert (values(table, Event.CASTS), table["B"].hp, table["B"].gauges[Part.TORSO]) == ([10], 13, 10)


def test_a_spell_with_nobody_in_range_costs_nothing_and_moving_halves_it():
    assert casting(BOLT, a={"speed": 0}, distance=21).round(*A_FIRST)["A"].magic == 18
    assert values(casting(BOLT, distance=21).round(*A_FIRST, MISS), Event.CASTS) == [6]


def test_overspending_costs_hit_points_and_then_no_spell_can_be_cast():
    table = casting(BOLT, a={"state": {"magic": 1}}).round(*A_FIRST, MISS)
    assert (table["A"].magic, table["A"].hp) == (0, 15)
    assert Action.CAST not in offered(table.plan("A", Action.WAIT).round(), "A", Question.ACTION)
    lenient = casting(BOLT, a={"state": {"magic": 0}}, rules={"casting_on_empty": True})
    assert lenient.round(*A_FIRST, MISS)["A"].hp == 14


def test_overspending_brings_a_coma_and_the_spell_still_lands():
    table = casting(QUEST | {"cost": 100}).round(*A_FIRST, 5, MISS)
    assert (table["A"].status, table["A"].drained, table.fight.ending) == (Status.DOWN, True, Ending.MUTUAL)


@pytest.mark.parametrize(("dice", "status"), [((8,), Status.STANDING), ((9, MISS), Status.DOWN)])
def test_a_counter_shield_needs_a_better_margin(dice, status):
    table = casting(QUEST, mage("B")).plan("B", Action.WAIT, Counter.SHIELD).round(*A_FIRST, 9, *dice)
    assert (table["B"].status, table["B"].magic) == (status, 17)


@pytest.mark.parametrize(("dice", "hp"), [((3, 5, 4), (18, 14)), ((13, 12, 6), (12, 18)), ((7, 7), (18, 18))])
def test_in_a_duel_the_better_margin_does_a_d6(dice, hp):
    table = drill(mage("A"), mage("B")).plan("A", Action.DUEL).plan("B", Action.DUEL).round(*A_FIRST, *dice)
    assert (table["A"].hp, table["B"].hp) == hp
    assert table["A"].magic == table["B"].magic == 17


def test_only_mages_duel():
    assert Action.DUEL not in offered(drill(mage("A")).plan("A", Action.WAIT).round(*A_FIRST), "A", Question.ACTION)


def test_the_odds_of_a_clash():
    scenario = two_sides("rpg2", mage("A", magic=9), mage("B"), distance=25, max_rounds=1)
    rows = simulate(scenario, 40_000, seed=1, agents={side: {"rule": [{"then": "duel"}]} for side in "ab"}).fighters
    exact = icepool.map(lambda a, b: a <= 15 and (b > 12 or 15 - a > 12 - b), icepool.d20, icepool.d20)
    assert rows.filter(name="B")["damage_taken"].mean() == pytest.approx(3.5 * exact.probability(True), abs=0.04)


def test_the_veteran_raises_a_fallen_ally_and_then_casts():
    fallen = fighter("C", state={"status": "down", "hp": 0})
    scenario = two_sides(
        "rpg2", [mage("A", BOLT | {"cost": 7}, MEND), fallen], fighter("B", speed=0, COR=33), distance=15
    )
    rows = simulate(scenario.changed({"max_rounds": 8}), 200, seed=1, agents={"a": "veteran", "b": "basic"}).fighters
    assert (rows.filter(name="C")["hp_healed"] > 0).mean() > 0.9
    assert (rows.filter(name="A")["magic_spent"] >= 2 + 7).mean() > 0.8


def test_paralysis_takes_this_round_and_its_own():
    table = casting(QUEST | {"state": "paralysed", "rounds": 1}).plan("B", Action.STRIKE).round(*A_FIRST, 5, MISS)
    table.plan("A", Action.STRIKE).round(MISS, CHEST)
    assert (len(table.events(Event.STRIKES_HELPLESS)), table["B"].attacks) == (1, 0)
    assert table.plan("A", Action.WAIT).round(MISS)["B"].attacks == 1


def test_the_hindered_are_at_minus_five():
    table = casting(QUEST | {"state": "hindered", "rounds": 1}).plan("B", Action.STRIKE).round(*A_FIRST, 5, MISS, MISS)
    table.plan("A", Action.WAIT).round(MISS).round(MISS)
    assert values(table, Event.STRIKES) == [1, 1, 6]


@pytest.mark.parametrize(("revives", "status"), [(True, Status.STANDING), (False, Status.DOWN)])
def test_a_healing_spell_closes_wounds_and_raises_the_fallen(revives, status):
    fallen = fighter("C", state={"status": "down", "hp": -2, "wounds": {"torso": 12}, "bleeding": 1})
    table = drill([mage("A", MEND), fallen], rules={"healing_revives": revives}).plan("A", Action.CAST)
    patient = table.round(*A_FIRST, 12)["C"]
    assert (patient.status, patient.hp, patient.gauges[Part.TORSO]) == (status, 3, 3)
    assert (patient.bleeding, patient.dying, patient.tallies[Tally.HP_HEALED]) == (0, False, 5)


def test_the_potion_of_healing_has_three_doses_of_a_d6():
    table = drill(fighter("A", hp=4, potions="potion de guérison")).plan("A", Action.POTION)
    assert table.round(*A_FIRST, 6).round(5)["A"].hp == 15
    assert (table.round(6)["A"].hp, table["A"].doses[0]) == (18, 0)


def test_an_antidote_and_a_calming_draught():
    state = {"poison": {"damage": "2", "rounds": 5}, "sanity": 3}
    table = drill(fighter("A", potions=["antidote", "calming draught"], state=state))
    table.plan("A", Action.POTION, PotionSlot.FIRST).round(*B_FIRST)
    assert (table.round(4)["A"].hp, table["A"].sanity) == (18, 7)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"spells": "fire bol"}, "fire bolt"),
        ({"spells": {"cost": 2}}, "does nothing"),
        ({"spells": {"cost": 2, "damage": "1d6"}}, "how it is resisted"),
        ({"spells": MEND | {"damage": "1d6"}}, "helps an ally has no damage"),
        ({"spells": QUEST | {"state": "hindered"}}, "Add rounds"),
        ({"spells": QUEST | {"rounds": 2}}, "only protection, paralysed and hindered"),
        ({"potions": {"doses": 2}}, "does nothing"),
        ({"weapons": dealing(1, effect="blaze")}, "blaze will not do here"),
        ({"weapons": dealing(1, effect="poison")}, "needs its damage"),
        ({"fear": "30d6"}, "at most 20 dice"),
    ],
)
def test_mistakes_in_spells_potions_and_effects(keys, words):
    with pytest.raises(InputError, match=words):
        drill(fighter("A") | keys)
