"""What a beast and the mindless never do, whoever plays them."""

import random

import pytest

from rixe.agents import Match
from rixe.experiments import replay, simulate
from rixe.scenarios import load
from support import DATA
from support.modes import every_mode, every_system, played_by, scenarios_of

TRAINED = {"knock out", "disarm", "feint", "aim", "aimed strike", "aimed shot", "snipe", "first aid", "medicine"}
OF_THE_FEARFUL = {"back away", "take cover", "flee", "surrender"}


def all_of(scenario, **keys):
    """With these keys on every fighter, and nothing that would make one run or hold back."""
    document = scenario.document() | {"forbid": []}
    for side in document["side"]:
        side.pop("morale", None)
    for table in scenario.fighter_tables(document):
        table.pop("flee_at", None)
        table.update(keys)
    return load(document)


def offered(scenario):
    """The actions that are open to someone at some time, under random play."""
    rng, names = random.Random(1), set()
    match = Match(scenario, seed=1, sides=[side.name for side in scenario.sides])
    for _ in range(150):
        if match.over:
            break
        actions = match.legal_actions()
        names |= {action.name.replace("_", " ") for action in actions}
        match.apply(rng.choice(actions))
    return names


@every_system
@pytest.mark.parametrize(
    ("mind", "barred"), [("person", set()), ("beast", TRAINED), ("mindless", TRAINED | OF_THE_FEARFUL)]
)
def test_no_agent_is_offered_what_is_beyond_its_mind(system, mind, barred):
    names = set().union(*(offered(all_of(each, mind=mind)) for each in scenarios_of(system, "skirmish")[-3:]))
    assert names & barred == set()
    assert bool(names & TRAINED) == (mind == "person")
    assert bool(names & OF_THE_FEARFUL) == (mind != "mindless")


@every_mode
def test_the_mindless_play_alike_whoever_is_named(system, mode):
    scenario = all_of(scenarios_of(system, mode)[0], mind="mindless")
    plain, *others = (
        simulate(played_by(scenario, agent), 10, 1, jobs=1).fighters
        for agent in ("basic", "random", "search:8", "master:8")
    )
    assert all(plain.equals(rows) for rows in others)
    assert plain["damage_dealt"].sum() > 0 or mode == "chase"


@every_system
def test_every_technique_is_a_manoeuvre(system):
    mode = scenarios_of(system, "skirmish")[0].mode
    assert set() < set(mode.vocabulary.techniques) <= set(mode.manoeuvres)


@pytest.mark.xdist_group("rpg2")
def test_wolves_only_bite():
    scenario = load(DATA / "cases/play/wolves-knock-out.toml")
    party = simulate(scenario, 1000, 1, jobs=1).summary.sides["party"]
    assert party.win.mean > 0.9
    assert 0.2 < party.any_dead.mean < 0.45
    declared = [line for line in replay(scenario, 1).lines() if "Wolf" in line and "declares" in line]
    assert declared
    assert all("melee with bite" in line for line in declared)


@pytest.mark.xdist_group("fluid")
def test_a_lone_fencer_does_not_count_the_archers_and_press_on():
    scenario = load(DATA / "cases/play/fluid-presses-alone.toml")
    lines = [line for seed in range(10) for line in replay(scenario, seed).lines()]
    assert any("Fencer attacks" in line for line in lines)
    assert not any("Fencer goes on to action" in line for line in lines)
