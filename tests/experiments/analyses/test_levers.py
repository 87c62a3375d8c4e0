"""`balance` with a game master's levers."""

import tomllib

import pytest

from rixe.experiments import balance, simulate, speaking
from rixe.experiments.analyses.balance.balancing import conclusion, next_step, remarks
from rixe.experiments.analyses.balance.levers import LEVERS, levers_of
from rixe.experiments.analyses.sweep.grids import cell_of
from rixe.scenarios import load, shipped
from rixe.scenarios.bands import bands_of
from rixe.scenarios.files.writing import to_toml
from rixe.sim.interface import catalogue
from rixe.sim.language import translation
from support.archery import FOE_ATT, FOES, HERO_HP, agrees, archer, match, odds
from support.commands import refusal, rixe

pytestmark = pytest.mark.xdist_group("systmj")

EXAMPLES = [catalogue.system(system).example for system in catalogue.SYSTEMS]


def values_of(scenario, keep=(), kind=None):
    levers = [lever for lever in levers_of(scenario, keep) if kind in (None, lever.kind)]
    return [pair for lever in levers for setting in lever.settings for pair in setting.values.items()]


def test_the_cost_is_the_share_of_hit_points_lost():
    exact = odds({HERO_HP: 5})
    lost = 1 - sum(chance * hp for (hp, _), chance in exact.wins.items()) / 5
    assert agrees(balance(match(), "cost=0.5", {HERO_HP: [5]}, 4000, 1, jobs=1).best.reached["cost"], lost)


def test_tense_is_dear_and_seldom_kills_on_other_dice():
    found = balance("toll-gate", "tense", fights=4000, seed=1, jobs=1)
    assert found.best.met
    result = simulate(found.best.scenario, 2000, 99, jobs=1)
    side, party = result.summary.sides["travellers"], result.fighters.filter(side="travellers")
    assert side.any_dead.low < 0.1
    assert side.win.high > 0.6
    full = sum(fighter.spec.full_hp for fighter in found.best.scenario.fighters[:2])
    assert party["hp"].clip(0).sum() / 2000 < 0.7 * full


def test_tense_is_refused_where_every_wound_kills():
    foe = archer("Foe")
    foe["weapons"][0]["damage"] = [30, 30, 30]
    found = balance(match(foes=[foe]), "tense", keep=["gear", "mercy"], fights=2000, seed=1, jobs=1)
    assert not found.best.met
    assert "cannot be met" in conclusion(found)
    assert "rixe encounter" in " ".join(next_step(found))


def test_a_high_risk_of_a_death_is_said():
    scenario = load(match(), {"sides.foes.Foe.weapons.bow.damage": [9, 9, 9]})
    found = balance(scenario, "hard", {FOES: [1]}, 500, 1, jobs=1)
    assert "Beware" in remarks(found)[0]
    assert "tense" in remarks(found)[1]


def test_a_named_fighter_is_never_cloned():
    foes = [{"like": "outlaw", "name": "Black Jack"}, {"like": "warlord"}, {"like": "poacher"}, archer("Foe", count=2)]
    most = {}
    for path, count in values_of(load(match(foes=foes)), kind="numbers"):
        most[path.split(".")[2]] = max(count, most.get(path.split(".")[2], 0))
    assert {name for name, count in most.items() if count > 1} == {"poacher", "foe"}
    assert len(most) == 4


def test_pulled_blows_keep_a_sides_own_abilities_and_scale_its_damage():
    changes = {"sides.foes.abilities": [{"name": "Keen", "attack": 5}], "sides.foes.Foe.weapons.bow.damage": [4, 4, 4]}
    scenario = load(match(), changes)
    (quarter,) = (s for lever in levers_of(scenario) for s in lever.settings if "only 25%" in s.words)
    wins = simulate(cell_of(scenario, quarter.values), 4000, 1, jobs=1).summary.sides["party"].win
    assert agrees(wins, odds({FOE_ATT: 5}).win)


def test_two_tables_of_one_name_are_told_apart():
    scenario = load(match(foes=[archer("Foe", count=2), archer("Foe", count=3, arrives=2)]))
    assert {group.name for lever in levers_of(scenario) for group in lever.touches} == {"Foe 1–2", "Foe 3–5"}


def test_what_is_kept_is_left_alone():
    scenario = load("toll-gate")
    assert {lever.kind for lever in levers_of(scenario)} == set(LEVERS.entries)
    assert {lever.kind for lever in levers_of(scenario, ["Équipement", "stats"])}.isdisjoint({"gear", "stats"})
    assert not any("poacher" in path for path, _ in values_of(scenario, ["Poacher"]))


def test_a_blow_forbidden_by_name_stays_forbidden():
    def lets_them_knock_out(changes):
        scenario = load("bridge-ambush", changes)
        settings = [each for lever in levers_of(scenario) if lever.kind == "mercy" for each in lever.settings]
        fighters = [cell_of(scenario, each.values).fighters for each in settings]
        assert all("knock_out" in each[0].forbid for each in fighters)
        return any("knock_out" not in each[-1].forbid for each in fighters)

    assert lets_them_knock_out({})
    assert not lets_them_knock_out({"sides.bandits.forbid": ["knock_out"]})


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_lever_loads_and_has_its_words_in_french(name):
    translation.misses.clear()
    with speaking("fr"):
        scenario = load(name)
        levers = {(lever.kind, len(lever.touches)): lever for lever in levers_of(scenario)}
        for lever in levers.values():
            setting = min(lever.settings, key=lambda each: each.size)
            changed = cell_of(scenario, setting.values)
            assert changed.fighters[0].spec == scenario.fighters[0].spec
            assert not any("sides." in phrase for phrase in setting.phrases(scenario))
    assert translation.misses == set()


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_bands_name_only_what_exists(system):
    bands = bands_of(system)
    bestiary = tomllib.loads(shipped.bestiary(system).read_text(encoding="utf-8"))
    foes = {name for band in bands.bands for name in (*band.lone, *band.chiefs, *band.troops)}
    assert foes <= {foe["name"].lower() for foe in bestiary["fighter"]}
    gear = {kind: [name.split(" (")[0] for name in names] for kind, names in catalogue.system(system).gear().items()}
    manoeuvres = catalogue.system(system).modes["skirmish"].manoeuvres
    assert {bands.sparing_weapon, *bands.guns, *(name for each in bands.weapons for name in each)} <= set(
        gear["weapons"]
    )
    assert set(bands.armours) <= set(gear["armour"])
    assert {*bands.killing_blows, *bands.killing_shots, bands.sparing_blow} <= {*manoeuvres, None}


def test_words_come_before_paths_and_a_card_is_held(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "card.toml").write_text('[[rule]]\nthen = "target weakest"\n', encoding="utf-8")
    (tmp_path / "match.toml").write_text(to_toml(match(foes=[archer("Foe", count=2)])), encoding="utf-8")
    target, flags = f"win={odds().win:.2f}", ("-n", 4000, "--seed", 1, "--jobs", 1, "--out", "new.toml")
    out = rixe("balance", "match.toml", "--target", target, "--agent", "foes=card.toml", *flags).out
    assert 0 < out.index("one Foe fewer") < out.index("--set sides.foes.foe.count=1")
    assert "throughout" in out
    assert load("new.toml").sides[1].agent == "card.toml"
    assert values_of(load("new.toml"), kind="level") == [] != values_of(load("match.toml"), kind="level")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["toll-gate", "--keep", "moral,gaer"], 'Did you mean "gear"'),
        (["toll-gate", "--keep", "gear", "--vary", "distance=1..3"], "Leave out --keep"),
        (["thief-in-the-market", "--difficulty", "tense"], "no cost in hit points"),
    ],
)
def test_mistakes(arguments, words):
    assert words in refusal("balance", *arguments)
