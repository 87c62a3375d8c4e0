"""Whole character sheets, and the names and suggestions that go with them."""

import icepool
import pytest

from rixe.agents.runtime.simulator import Simulator
from rixe.experiments.storage.scenario_output import round_of, save_scenario
from rixe.scenarios import load, shipped
from rixe.scenarios.staging.stage import stage
from rixe.sim.core import dice
from rixe.sim.interface import catalogue
from rixe.sim.interface.notation import parse
from rixe.sim.language.names import suggestion
from rixe.sim.language.translation import speaking
from support import DATA
from support.commands import rixe
from support.files import fight, mistake, write
from support.modes import every_system

CASES = DATA / "cases" / "files"


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_identity_is_set_aside_and_changes_nothing(system):
    sheet = {"name": "Ann", "joueur": "Zoé", "Âge": 31, "Trade": "smith", "équipement": ["corde", "20 po"]}
    whole, bare = load(fight([sheet], system=system)), load(fight(system=system))
    assert whole.fighters[0].spec.set_aside == {key: value for key, value in sheet.items() if key != "name"}
    assert (bytes(stage(whole)), whole.warnings) == (bytes(stage(bare)), bare.warnings)
    assert load(whole.document()).document() == whole.document()


@every_system
def test_check_lists_what_is_set_aside_and_the_verdict_what_is_left_out(system, tmp_path):
    sides = '[[side]]\nname = "a"\nfighter = { name = "Ann", born = 0, left_out = "Evil eye" }\n'
    sides += '[[side]]\nname = "b"\nfighter = { name = "Bob" }'
    path = write(tmp_path, "f.toml", f'system = "{system}"\n{sides.replace("born = 0", "age = 1990-05-03")}')
    assert "with no part in a fight: age 1990-05-03" in rixe("check", path).out
    assert "does not play it: Evil eye (Ann)." in rixe("run", path, "-n", 2, "--out", tmp_path / "out").out


def test_a_weapon_among_the_equipment_gets_a_warning():
    sheet = {"name": "Ann", "weapons": "dagger", "equipment": "rope, épée longue, dague"}
    (warning,) = load(fight([sheet])).warnings
    assert '"épée longue" is not used in the fight' in warning


@pytest.mark.parametrize(
    ("word", "choices", "offered"),
    [
        ("crafting", ["reaction"], False),
        ("joueur", ["peur"], False),
        ("melee", ["Tir à l'arc"], False),
        ("bandti", ["bandit"], True),
        ("HBA", ["HAB"], True),
        ("endurence", ["endurance"], True),
    ],
)
def test_only_a_close_spelling_is_suggested(word, choices, offered):
    assert ("Did you mean" in suggestion(word, choices)) == offered


def test_a_key_in_the_wrong_table_is_sent_to_its_own():
    assert "above the first [table]" in mistake(CASES / "misplaced-key.toml")
    assert "above the first [table]" in mistake(fight(rules={"distance": 3}))
    assert "under the [[side]] line" in mistake(fight([{"name": "Ann", "morale": 0.5}]))
    assert "stats = { COR = 5 }" in mistake(fight([{"name": "Ann", "COR": 7}]))


def test_dice_as_people_write_them():
    weapons = load(CASES / "dice-codes.toml").fighters[0].spec.weapons
    assert [weapon.damage for weapon in weapons] == ["1d6+2", "1d6-1", "1d6+1d4"]
    for text in ("1d6-1d4", "1d4+1d6+1d8", "1+2", "d"):
        with pytest.raises(ValueError, match="not a dice code"):
            parse(text)


def test_two_kinds_of_die_have_their_exact_distribution():
    record = stage(load(CASES / "dice-codes.toml"))
    code, exact = record.sheets[0].weapons[2].damage, icepool.d6 + icepool.d4
    rolls = [dice.roll_dice(record, record.fighters[0], dice.FIRST_SYSTEM_PURPOSE, code) for _ in range(6000)]
    assert (dice.highest(code), dice.average(code)) == (exact.max_outcome(), exact.mean())
    assert all(abs(rolls.count(total) / 6000 - exact.probability(total)) < 0.02 for total in range(12))


@pytest.mark.parametrize("code", ["en", "fr"])
def test_a_name_that_is_shown_in_french_is_accepted(code):
    with speaking(code):
        goblins = load(CASES / "french-model-name.toml", {"camp.gobelins.Gobelin.nombre": 2})
        assert goblins.changed({"camp.gobelins.Gobelin 2.pv": 1}).fighters[5].spec.hp == 1
        assert goblins.fighter_index("Gobelin 2") == 5
        paths = {"camp.groupe.Aldric.armes.épée longue.dégâts": "3d6", "lieu.pont.couvert": 3}
        bridge = load("bridge-ambush", paths)
    assert (bridge.fighters[0].spec.weapons[0].damage, bridge.spec.place[0].cover) == ("3d6", 3)


def _events(scenario):
    simulator = Simulator(scenario, logged=True)
    simulator.begin(1, 0)
    return simulator.history


@every_system
def test_a_saved_round_keeps_the_names_that_were_shown_and_the_same_fight(system, tmp_path):
    for name in (name for name, path in shipped.encounters().items() if path.parent.name == system):
        with speaking("fr"):
            scenario, path = load(name), tmp_path / f"{name}.toml"
            simulator = Simulator(scenario)
            simulator.begin(1, 0)
            document = round_of(scenario, 1, 0, min(2, simulator.fight.round_number))
            save_scenario(scenario, document, path, False)
        saved = load(path)
        assert [one.label for one in saved.fighters] == [one.label for one in scenario.fighters]
        assert (saved.title, saved.sides[0].name) == (scenario.title, scenario.shown(scenario.sides[0].name))
        assert _events(saved) == _events(load(document)), name


def test_armour_of_ones_own_keeps_its_figures_when_its_name_is_shipped():
    own, shipped_helmet = (
        load(fight([{"name": "A", "armour": [{"name": "helmet", "protection": 2}, "helmet"]}])).fighters[0].spec.armour
    )
    assert (len(own.covers), shipped_helmet.covers) == (20, [1])
