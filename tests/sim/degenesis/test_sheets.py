"""Whole sheets and printed profiles, and the verdicts that a wrong default once turned."""

import pytest

from rixe.experiments import simulate
from rixe.scenarios import InputError, load
from rixe.scenarios.model.sheets import left_out, set_aside
from rixe.sim.degenesis.format.gear_spec import ArmourSpec, WeaponSpec
from rixe.sim.degenesis.format.spec import DegenesisSpec
from rixe.sim.degenesis.rules.pools import size
from support import DATA
from support.degenesis import duel
from support.table import Table

CASES = DATA / "cases" / "degenesis"
WHOLE = DATA / "degenesis" / "whole-sheets.toml"


def test_a_french_sheet_with_all_36_skills_loads_without_warning():
    scenario = load(WHOLE)
    sheet, spec = Table(scenario).sheet("Maëlle"), scenario.fighters[0].spec
    assert scenario.warnings == ()
    assert len(spec.skills.model_fields_set) + len(spec.set_aside["skills"]) == 36
    assert [(size(weapon.attack), weapon.damage) for weapon in sheet.weapons[:2]] == [(5, 6), (5, 6)]
    assert (sheet.armour, sheet.unstable, sheet.max_ego, sheet.speed, sheet.melee) == (4, 6, 8, 5, 0b110)
    assert left_out(spec) == ["Tête dure 1"]
    assert {"joueuse Camille", "Artisanat 3", "calibre [tromblon]"} <= set(set_aside(spec))


def test_a_printed_profile_plays_its_printed_figures():
    scenario = load(WHOLE)
    sheet, spec = Table(scenario).sheet("Gate warden"), scenario.fighters[1].spec
    weapons = [(size(weapon.attack), weapon.damage, weapon.dazed) for weapon in sheet.weapons[:3]]
    assert weapons == [(8, 6, True), (6, 7, False), (6, 1, True)]
    assert (sheet.defence, size(sheet.dodge), sheet.massive, sheet.weapons[1].piercing) == (2, 4, 5, 0)
    assert sheet.owned == 0b1000111
    assert left_out(spec) == [
        "Long Watch 2",
        "Cold Stare 1",
        "Entangled (-2D) [Spear]",
        "a reach of 3 m [Spear]",
        "Area Damage (45°) [Siren]",
        "Needle",
    ]


@pytest.mark.parametrize("path", [WHOLE, *sorted(CASES.glob("*sheet*.toml"))], ids=lambda path: path.stem)
def test_a_sheet_is_written_and_read_back_whole(path):
    scenario = load(path)
    again = load(scenario.document())
    assert bytes(Table(again).fight) == bytes(Table(scenario).fight)
    assert left_out(again.fighters[0].spec) == left_out(scenario.fighters[0].spec)


def test_the_words_of_real_sheets_are_played_or_named():
    spec = load(CASES / "sheet-words.toml").fighters[0].spec
    assert (set_aside(spec), left_out(spec)) == (["crafting 3", "Sealed (2S) [armour]"], ["Good with locks"])


def test_french_has_two_words_for_two_kinds_of_piercing():
    weapons = load(CASES / "french-piercing.toml").fighters[0].spec.weapons
    assert [weapon.qualities for weapon in weapons] == [["piercing (3)"], ["armour piercing"]]
    assert WeaponSpec.model_validate({"damage": 1, "qualities": "antiblindage (3)"}).ratings == {"piercing": 3}


def test_a_printed_passive_defence_of_one_gets_a_warning():
    assert "write passive = 1" in load(CASES / "printed-defence.toml").warnings[0]


@pytest.mark.parametrize(
    ("keys", "unplayed"),
    [
        ({"qualities": "Talisman (+1D among kin)"}, ["Talisman (+1D among kin) [weapon]"]),
        ({"qualities": "Dazed (6)", "skill": "faith", "range": 5}, ["damage 4 besides dazed [weapon]"]),
        ({"qualities": "Salvoes (15)", "range": 50}, ["salvoes of over 10 rounds [weapon]"]),
        ({"qualities": "Piercing (2)", "skill": "faith", "range": 5}, ["piercing (2) [weapon]"]),
    ],
)
def test_what_a_played_quality_cannot_carry_is_named(keys, unplayed):
    assert WeaponSpec.model_validate({"damage": 4} | keys).unplayed() == unplayed


def test_printed_successes_are_the_dice_beyond_twelve():
    assert WeaponSpec.model_validate({"damage": 4, "skill": "Brawl 12D (+3S)"}).dice == 15
    assert DegenesisSpec.model_validate({"name": "A", "skills": {"brawl": "12D+2S"}}).pool("brawl") == 14


def test_of_two_printed_figures_the_first_is_played_and_the_other_named():
    spec = DegenesisSpec.model_validate({"name": "A", "skills": {"Faith": "5D (7D)"}, "trauma": "6 (+2)"})
    assert (spec.pool("faith"), spec.max_trauma, left_out(spec)) == (5, 6, ["max_trauma (+2)", "faith (7D)"])


def test_of_a_choice_of_figures_a_weapon_plays_the_first_and_names_the_other():
    gun = {"skill": "Projectiles 9D or 7D (one-handed)", "range": 20, "damage": 4, "mag": "3/6"}
    weapon = WeaponSpec.model_validate(WeaponSpec.model_validate(gun).model_dump())
    assert (weapon.dice, weapon.magazine) == (9, 3)
    assert weapon.unplayed() == ["dice (7D (one-handed)) [weapon]", "magazine (6) [weapon]"]


def test_a_printed_shot_with_no_range_is_left_out_with_a_warning():
    table = duel({"weapons": [{"name": "carbine", "skill": "Projectiles 8D", "damage": 9, "mag": 5}]})
    assert left_out(table.scenario.fighters[0].spec) == ["carbine"]
    assert "carbine has no range" in table.scenario.warnings[0]
    assert table.fight.sheets[0].projectiles == 0


@pytest.mark.parametrize(("beside", "rating"), [([], 0), (["leather"], 2)])
def test_a_printed_armour_with_no_rating_counts_as_none_with_a_warning(beside, rating):
    table = duel({"armour": [{"name": "Gown of office", "qualities": "Respected (+2D)"}, *beside]})
    assert table.fight.sheets[0].armour == rating
    assert "lacks a rating" in table.scenario.warnings[0]
    assert left_out(table.scenario.fighters[0].spec)[0].startswith("rating (?) [Gown of office")


def test_a_slip_for_a_shipped_armour_is_still_refused():
    with pytest.raises(InputError, match='Did you mean "leather"'):
        duel({"armour": {"name": "leathr", "qualities": "Respected (+2D)"}})


@pytest.mark.parametrize(
    ("pieces", "rating"), [([2, 1], 3), ([1, 2], 3), ([3, 3], 4), ([2, 4], 4), ([4, 1, 5], 5), ([2, 1, 1, 1], 4)]
)
def test_pieces_of_armour_add_a_point_each_up_to_four(pieces, rating):
    assert ArmourSpec.model_validate(pieces).rating == rating


@pytest.mark.xdist_group("degenesis")
def test_a_runner_who_dodges_still_runs():
    assert simulate(CASES / "dodge-roots.toml", 2000, 1, jobs=1).summary.fighters["runner"].fled.mean == pytest.approx(
        0.79, abs=0.04
    )


@pytest.mark.xdist_group("degenesis")
def test_nobody_sneaks_up_on_a_guard_who_faces_it():
    result = simulate(CASES / "stealth-face-to-face.toml", 2000, 1, rows=False, jobs=1)
    assert result.summary.sides["a"].win.mean == pytest.approx(0.195, abs=0.04)


def test_a_weapon_of_ones_own_is_not_changed_by_a_later_one_of_its_name():
    assert WeaponSpec.model_validate({"name": "wall gun", "damage": 4, "range": 9}).ratings == {}
