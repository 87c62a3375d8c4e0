"""Spells (5), and shocks (4.4.4)."""

import pytest

from rixe.scenarios import InputError
from rixe.sim.core.state import Ending, Status
from rixe.sim.fluid.events import Event
from rixe.sim.fluid.questions import Action, Area, CastingTime, Next, Prepare, Prolong, Question
from rixe.sim.fluid.rules.spells import TIME_ROUNDS, for_time, row_needed
from rixe.sim.fluid.state import Condition, Stat
from rixe.sim.mechanics.recovery import bring_over, recover
from support.fluid import fighter, nets, offered, prepare, scores, table, wounds

DUST = {"name": "dust", "effect": "damage", "range": 50, "area": "room", "ignores_armour": True}


def mage(*spells, skill=0, **keys):
    """It rolls an INT of 7."""
    stats = {"INT": 7} | keys.pop("stats", {})
    return fighter("A", stats=stats, spells=list(spells), skills={"sorcery": skill}, **keys)


def plain(effect, **keys):
    """With its caster's Trait of 1, a spell that has no advantage up to 10 m."""
    return {"name": "spell", "effect": effect, "complexity": 0, "range": 10, **keys}


def casting(a, b=None, distance=10, **top):
    """The mage casts and does nothing more. All others wait."""
    made = table(a, b, distance=distance, **top)
    for entrant in made.scenario.fighters:
        made.answers(entrant.name, Question.ACTION, Action.CAST if entrant.name == "A" else Action.WAIT)
    return made


def test_the_burning_dust():
    """Six disadvantages, five for haste, a Trait of 5 and 4 RES leave two. 14 meets dodges of 8, 10, 12, 15 and 17."""
    thugs = [
        fighter(name, agility, at=[30, y], minion=True, max_hp=6, armour=2, stats={"FOR": 1})
        for y, (name, agility) in enumerate(zip("BCDEF", (5, 5, 5, 8, 8), strict=True))
    ]
    made = casting(mage(DUST, skill=5, at=[0, 0]), thugs).answers("A", Question.SPELL_TARGET, "D")
    prepare(made, "A", Prepare.SPEND_RES, amounts=[4]).answers("A", Question.AREA, Area.ROOM).round(9, 3, 5, 7, 7, 9)
    assert (nets(made, "A"), scores(made, "A"), made["A"].hp) == ([-2], [14], 6)
    assert [made[name].damage_taken for name in "BCDEF"] == [6, 4, 2, 0, 0]
    assert made["B"].status == Status.DOWN


def test_the_table_of_time():
    """The dust takes five hours, or one round from a book. The gnomon takes 15 minutes, and gains 1 in an hour."""
    made = table(mage(DUST, DUST | {"name": "book", "written": True}))
    caster, (dust, book) = (made.fight, made["A"]), made.sheet("A").spells[:2]
    assert [TIME_ROUNDS[row_needed(*caster, dust, total)] * 6 for total in (0, 4, 6)] == [6, 15 * 60, 5 * 3600]
    assert row_needed(*caster, book, 6) == 1
    assert [for_time(*caster, dust, 1, time) for time in CastingTime] == [0, 1, 2, 0]


@pytest.mark.parametrize(
    ("metres", "band"), [(3, 1), (10, 1), (11, 2), (20, 2), (50, 3), (100, 4), (200, 5), (201, 6), (500, 6)]
)
def test_a_spell_made_on_the_spot_pays_for_the_range_that_it_needs(metres, band):
    made = casting(mage(plain("damage", range=500), stats={"INT": 2, "MAG": 2}), distance=metres).round(2)
    assert nets(made, "A") == [-band - (band - 1)]


@pytest.mark.parametrize(
    ("effect", "complexity"), [("blind", 1), ("entangle", 1), ("damage", 2), ("heal", 2), ("ward", 2), ("stun", 3)]
)
def test_each_effect_has_its_complexity_and_touch_adds_nothing(effect, complexity):
    made = casting(mage({"name": "spell", "effect": effect, "range": 0, "prepared": 1}))
    made.until(Event.SPELL_ENDS_IN, 2)
    assert nets(made, "A") == [-complexity]


def test_written_and_prepared_spells_have_their_full_range_and_area_and_no_haste():
    for keys in ({"written": True}, {"prepared": 1}):
        assert nets(casting(mage(DUST | keys), distance=5).round(5), "A") == [-6]


def test_a_written_spell_is_a_trait_and_combines_with_another():
    jonas = mage({"name": "fire dart", "written": True}) | {"skills": {"trait de feu": 3, "sorcery": 2}}
    made = prepare(casting(jonas), "A", Prepare.ADD_TRAIT).round(2)
    assert nets(made, "A") == [3 + 1 - 4]


def test_a_prepared_spell_is_used_up_and_can_follow_another_in_the_round():
    made = casting(mage(plain("damage", prepared=1), skill=1))
    made.answers("A", Question.CASTING_TIME, CastingTime.ONE_ROUND)
    made.answers("A", Question.NEXT, Next.EXTRA_ACTION, Next.STOP).round(2, 2).round(2)
    slow = [CastingTime.ONE_ROUND, CastingTime.FIVE_ROUNDS, CastingTime.THREE_MINUTES]
    assert offered(made, "A", Question.CASTING_TIME) == [[*slow, CastingTime.PREPARED], [CastingTime.PREPARED], slow]
    assert nets(made, "A") == [0, -1 - 1 - 1, -2]  # an extra action, a repeat, and each failure before


def test_a_long_incantation_takes_its_rounds_and_is_lost_to_any_other_action():
    made = casting(mage(plain("damage"), skill=1)).answers("A", Question.CASTING_TIME, CastingTime.FIVE_ROUNDS)
    made.round().round().round().round().round(2, 9)
    assert nets(made, "A") == [1]
    made.round().answers("B", Question.ACTION, Action.STRIKE).round(5, 5)
    assert (len(made.events(Event.LOSES_SPELL)), made["A"].casting.left) == (1, 0)


@pytest.mark.parametrize(("allowed", "offer"), [(False, False), (True, True)])
def test_one_who_is_engaged_casts_only_by_ruling(allowed, offer):
    made = table(mage("fire dart"), rules={"spells_in_melee": allowed}).round(5, 5)
    assert (Action.CAST in offered(made, "A", Question.ACTION)[0]) == offer


@pytest.mark.parametrize(
    ("dice", "res", "damage"),
    [((1, 9), 6, 0), ((1, 2), 6, 0), ((2,), 10, 0), ((4,), 6, 1), ((5,), 5, 1), ((9,), 6, 5), ((10, 5), 8, 11)],
    ids=["critical failure", "major", "failure", "marginal failure", "marginal success", "success", "critical"],
)
def test_each_rank_of_a_spell(dice, res, damage):
    """A stat of 2 and 4 RES put in."""
    caster = mage(plain("damage", resisted_by="none"), skill=1, stats={"INT": 2, "MAG": 2})
    made = prepare(casting(caster, fighter("B", max_hp=50)), "A", Prepare.SPEND_RES, amounts=[4]).round(*dice)
    assert (made["A"].hp, made["B"].damage_taken) == (res, damage)


def test_the_margin_is_split_between_strength_and_duration():
    made = casting(mage(plain("blind"), skill=1)).answers("A", Question.AMOUNT, 2).round(8, 5)
    assert offered(made, "A", Question.AMOUNT) == [[1, 2, 3, 4, 5]]
    assert made.events(Event.HAMPERED)[0][:3] == (Condition.BLINDED, 2, 30)  # three points are three minutes


def test_one_who_matches_the_score_escapes_a_spell():
    made = casting(mage(plain("stun"), skill=1)).round(7, 9)
    assert (len(made.events(Event.RESISTS)), made.events(Event.HAMPERED)) == (1, [])


def test_prolonging_counts_from_the_first_duration_each_time():
    made = casting(mage(plain("ward", range=0))).answers("A", Question.AMOUNT, 3, 1, 1, 2).round(7)
    made.answers("A", Question.ACTION, Action.WAIT).answers("A", Question.PROLONG, Prolong.SPEND_RES)
    for _ in range(12):
        made.round()
    assert [values[2] for values in made.events(Event.PROLONGS)] == [5, 5, 30]
    assert (made["A"].hp, made["A"].until[Condition.WARDED]) == (6, 2 + 5 + 5 + 30)


@pytest.mark.parametrize(("effect", "net", "taken"), [("ward", 0, 3), ("bless", 3, 3)])
def test_a_ward_is_armour_and_a_blessing_advantages(effect, net, taken):
    made = casting(mage(plain(effect, range=0))).answers("B", Question.ACTION, Action.STRIKE).round(8, 3, 7)
    assert (nets(made, "A")[1], made["A"].damage_taken) == (net, taken)


def test_armour_stops_a_spell_unless_it_says_otherwise():
    assert casting(mage(plain("damage"), skill=1), fighter("B", armour=2)).round(8, 5)["B"].hp == 7


def test_draining_sets_vol_against_vol_and_takes_only_res():
    made = casting(mage(plain("drain"), skill=1, hp=2, stats={"VOL": 8}), fighter("B", hp=4)).round(9, 3)
    assert (scores(made, "A"), scores(made, "B")) == ([17], [8])
    assert (made["A"].hp, made["B"].hp, wounds(made, "B")) == (6, 0, [])


def test_an_ally_can_give_res_to_a_spell():
    made = casting([mage(plain("damage"), skill=1), fighter("C", stats={"FOR": 30})], distance=8)
    made.answers("C", Question.ACTION, Action.ASSIST, Action.WAIT).answers("C", Question.AMOUNT, 3)
    made.answers("A", Question.SPELL_TARGET, "B").round(5, 5)
    assert nets(made, "A") == [3]


def test_healing_mends_wounds_then_res_and_wakes():
    hurt = fighter("C", state={"hp": 0, "wounds": [3], "status": "down", "unconscious": True})
    made = casting([mage(plain("heal", range=0)), hurt], now={"round": 2}).round(8)
    assert (wounds(made, "C"), made["C"].hp, made["C"].status) == ([0], 2, Status.STANDING)


@pytest.mark.parametrize(
    ("spared", "dice", "status"), [(False, (9, 2, 2), Status.DOWN), (True, (9, 2), Status.STANDING)]
)
def test_an_area_catches_allies_before_the_fight_ends(spared, dice, status):
    caster = mage(plain("damage", area="room", prepared=1), skill=2, at=[0, 0])
    sides = [
        {"name": "b", "fighter": [fighter("B", at=[9, 0], minion=True, max_hp=1)]},
        {"name": "a", "fighter": [caster, fighter("C", at=[6, 0], minion=True, max_hp=1)]},
    ]
    made = casting(caster, side=sides, rules={"areas_spare_allies": spared}).round(*dice)
    assert (made["C"].status, made["A"].hp, made.fight.ending) == (status, 10, Ending.LAST_STANDING)


@pytest.mark.parametrize(("ruled", "stat"), [("best", Stat.MAG), ("MAG", Stat.MAG), ("INT", Stat.INT)])
def test_the_stat_of_a_spell(ruled, stat):
    made = casting(mage(DUST, stats={"MAG": 8}), rules={"magic_stat": ruled}).round(2)
    assert made.events(Event.TESTS)[0][2] == stat


@pytest.mark.parametrize(("minutes", "used"), [(14, 2), (15, 1), (30, 0)])
def test_spells_are_prepared_again_in_their_full_time(minutes, used):
    spell = {"name": "fire dart", "prepared": 3}
    last = table(mage(spell, state={"spells_used": {"fire dart": 2}}), now={"round": 2})
    made = table(mage(spell))
    bring_over(made.fight, made["A"], last["A"])
    recover(made.fight, made["A"], minutes)
    assert made["A"].used[0] == used


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"spells": ["fire drat"]}, "fire dart"),
        ({"spells": [{"name": "dazzle", "prepared": 6}]}, "its INT holds 5"),
        ({"spells": [{"name": "dazzle", "trait": "illusions"}]}, "not among its skills"),
        ({"spells": [{"name": "mend flesh", "resisted_by": "will"}]}, "nobody resists"),
        ({"spells": [{"name": "dazzle", "ignores_armour": True}]}, "only a spell of damage"),
        ({"spells": ["dazzle"], "state": {"spells_used": {"dazzle": 1}}}, "prepares dazzle 0 times"),
        ({"spells": ["dazzle"], "state": {"incanting": {"spell": "dazzle", "left": 5}}}, "fewer left"),
        ({"state": {"san_lost": 11}}, "its SAN is 10"),
    ],
)
def test_mistakes_in_spells_are_explained(keys, words):
    with pytest.raises(InputError, match=words):
        table(fighter("A", **keys), now={"round": 2})


def test_a_spell_can_be_written_in_french():
    sort = {"nom": "nuée", "effet": "dégâts", "portée": 50, "aire": "pièce", "préparé": True, "écrit": True}
    spell = table(fighter("A", sorts=[sort])).sheet("A").spells[0]
    assert (spell.range, spell.area, spell.prepared, spell.written) == (50, Area.ROOM, 1, True)


def facing(a, b, **top):
    return casting(a, b, **top).answers("A", Question.ACTION, Action.WAIT)


@pytest.mark.parametrize(("threshold", "trauma"), [(10, 5), (11, 6)])
def test_a_shock_beyond_san_is_a_negative_trait(threshold, trauma):
    """The betrayal: three disadvantages, and a 5."""
    tonki = fighter("A", state={"san_lost": 10})
    made = facing(tonki, fighter("B", horror=3), now={"round": 2}, rules={"shock_threshold": threshold}).round(3)
    assert (scores(made, "A"), made["A"].mind.trauma) == ([5], trauma)


def test_a_horror_is_faced_once_unless_a_worse_one_comes():
    horrors = [fighter("B", horror=0), fighter("C", horror=0, arrives=2), fighter("D", horror=2, arrives=3)]
    made = facing(fighter("A"), horrors).round(2).round().round(9)
    assert (nets(made, "A"), made["A"].mind.san_lost) == ([0, -2], 3)


def test_an_allys_death_is_a_shock_by_ruling():
    party = [fighter("A"), fighter("C", state={"status": "dead"})]
    assert (
        facing(party, None, now={"round": 2}, rules={"carnage_shocks": True}).round(2).round()["A"].mind.san_lost == 3
    )
    assert facing(party, None, now={"round": 2}).round()["A"].mind.san_lost == 0


@pytest.mark.parametrize(
    ("horror", "ruled", "net"), [({}, "related", 0), ({"horror": 0}, "related", -2), ({}, "all", -2)]
)
def test_a_trauma_hampers_what_relates_to_it(horror, ruled, net):
    shaken = fighter("A", state={"trauma": 2, "horror_faced": 0})
    made = table(shaken, fighter("B", **horror), now={"round": 2}, rules={"trauma_hampers": ruled}).round(5, 5)
    assert nets(made, "A") == [net]


def test_a_spell_of_shock_takes_the_difference_off_san():
    assert casting(mage(plain("shock"), skill=1)).round(8, 4)["B"].mind.san_lost == 6


@pytest.mark.parametrize(("minutes", "left"), [(479, (10, 3)), (480, (0, 2))])
def test_a_night_gives_back_all_san_and_a_point_of_trauma(minutes, left):
    last, made = table(fighter("A", state={"san_lost": 10, "trauma": 3}), now={"round": 2}), table()
    bring_over(made.fight, made["A"], last["A"])
    recover(made.fight, made["A"], minutes)
    assert (made["A"].mind.san_lost, made["A"].mind.trauma) == left
