"""`Match`, in every mode."""

import copy
import pickle
import random
import subprocess
import sys

import pytest

from rixe.agents import Match
from rixe.experiments.analyses.replays import replay
from rixe.scenarios import InputError, load
from rixe.sim.interface import catalogue
from support.modes import every_mode, played_by, scenarios_of

on_systmj = pytest.mark.xdist_group("systmj")


def short(system, mode):
    return min(scenarios_of(system, mode), key=lambda one: len(one.fighters)).changed({"max_rounds": 4})


def all_sides(scenario):
    return [side.name for side in scenario.sides]


def view(match):
    conditions = [fighter.condition for fighter in match.fighters.values()]
    return match.question, match.legal_actions(), match.fighters, conditions, match.latest_events, match.winner


def played_out(match, seed=0):
    rng = random.Random(seed)
    while not match.over:
        match.apply(rng.choice(match.legal_actions()))
    return match.events


@every_mode
@pytest.mark.parametrize("agent", ["veteran", "random"])
def test_following_an_agent_gives_the_fight_that_it_would_have_played(system, mode, agent):
    scenario = played_by(short(system, mode), agent)
    match, alone = Match(scenario, 3, fight=2), replay(scenario, 3, 2)
    while not match.over:
        match.apply(match.suggest().name)
    assert (match.events, match.fighters) == (alone.events, alone.fighters)
    assert (match.winner, match.ending, match.round) == (alone.winner, alone.ending, alone.rounds)


@every_mode
def test_undo_goes_back_through_every_position(system, mode):
    scenario, rng, views = short(system, mode), random.Random(1), []
    match = Match(scenario, 1, all_sides(scenario))
    while not match.over:
        views.append(view(match))
        names = [action.name for action in match.legal_actions()]
        assert len(set(names)) == len(names) > 1
        match.apply(rng.choice(names))
    events = match.events
    asked = [(choice.fighter, choice.action.question) for choice in match.choices if not choice.forced]
    assert asked == [(question.fighter, question.name) for question, *_ in views]
    for earlier in reversed(views):
        match.undo()
        assert view(match) == earlier
    assert views
    assert not match.can_undo
    assert played_out(match, 1) == events


@every_mode
def test_copies_go_on_with_the_same_dice(system, mode):
    match = Match(short(system, mode), 1)
    match.apply(match.suggest())
    copies = [match.clone(), copy.copy(match), copy.deepcopy(match), pickle.loads(pickle.dumps(match))]
    events = played_out(match)
    assert [played_out(one) for one in copies] == [events] * 4


@every_mode
def test_a_redrawn_clone_looks_the_same_and_has_other_dice(system, mode):
    scenario = short(system, mode)
    match = Match(scenario, 1, all_sides(scenario))
    clones = [match.clone(seed=seed) for seed in (1, 1, 2)]
    assert [view(clone) for clone in clones] == [view(match)] * 3
    first, again, other = map(played_out, clones)
    assert other != first == again != played_out(match)


@pytest.mark.parametrize(
    ("system", "secret"),
    [
        pytest.param(*case, marks=pytest.mark.xdist_group(case[0]))
        for case in [("systmj", "card"), ("degenesis", "bid")]
    ],
)
def test_an_enemys_secret_shows_nowhere_and_a_redrawn_clone_owes_nothing_to_it(system, secret):
    scenario = short(system, "skirmish")
    one, other = (Match(scenario, 1, all_sides(scenario)) for _ in range(2))
    for match, position in ((one, 0), (other, -1)):
        while match.question.side == scenario.sides[0].name:
            assert match.question.name == secret
            match.apply(match.legal_actions()[position])
    assert one.question.name == secret
    assert (view(one), one.events, one.choices) == (view(other), other.events, other.choices)
    assert played_out(one.clone(seed=5)) == played_out(other.clone(seed=5))
    assert played_out(one) != played_out(other)


@on_systmj
def test_a_redrawn_clone_cannot_undo_its_way_back_to_the_real_dice():
    match = Match(short("systmj", "skirmish"), 1)
    match.apply(match.suggest())
    clone = match.clone(seed=1)
    with pytest.raises(InputError, match="no action to undo"):
        clone.undo()
    assert (clone.seed, match.seed, clone.events) == (None, 1, match.events)


@on_systmj
def test_any_agent_can_be_asked_and_asking_changes_nothing():
    match = Match(short("systmj", "skirmish"), 1)
    untouched = match.clone()
    for agent in ("basic", "random", "search:8", "master:8", "learned"):
        assert match.suggest(agent) in match.legal_actions()
    assert match.suggest(lambda seen: seen["action_mask"].argmax(axis=1)) == match.legal_actions()[0]
    assert played_out(match) == played_out(untouched)


@on_systmj
def test_a_refused_action_changes_nothing():
    match = Match(short("systmj", "skirmish"), 1)
    before = view(match)
    with pytest.raises(InputError, match=r"'dance' is illegal. Choose from: action, movement"):
        match.apply("dance")
    assert view(match) == before
    played_out(match)
    with pytest.raises(InputError, match="the fight is over"):
        match.apply("action")


@on_systmj
def test_events_are_in_the_books_units_and_agree_with_the_fighters():
    match = Match(catalogue.system("systmj").example, 1, sides=[])
    last_moves = {event.actor: event.fields for event in match.events if event.kind == "moves"}
    assert last_moves
    for name, fields in last_moves.items():
        assert (fields["x"], fields["y"]) == pytest.approx(match.fighters[name].at, abs=0.011)
    assert match.events[-1].fields == {"ending": match.ending, "winner": match.winner}
    assert sorted(match.reward(side.name) for side in match.scenario.sides) == [-1, 1]


@on_systmj
def test_a_saved_round_goes_on_as_the_match_does():
    match = Match(catalogue.system("systmj").example, 1)
    while match.round < 2:
        match.apply(match.suggest())
    match.apply(match.suggest())
    resumed = Match(load(match.saved_round()), 1, sides=[])
    while not match.over:
        match.apply(match.suggest())
    assert resumed.events == [event for event in match.events if event.round >= 2]


def test_importing_the_package_does_not_import_the_compiler():
    subprocess.run([sys.executable, "-c", "import sys, rixe.agents; assert 'numba' not in sys.modules"], check=True)
