"""What must hold at every decision of any system, under play that is part random and part sensible."""

import random

import numpy as np

from rixe.agents.runtime.simulator import Simulator
from rixe.experiments.running.batches import chunks
from rixe.sim.core import records
from rixe.sim.core.dice import fight_key
from rixe.sim.core.events import Common
from rixe.sim.core.state import ERRANDS, NOBODY, Ending, Status
from rixe.sim.interface.vocabulary import shooting_range
from support.modes import every_mode, played_by, scenarios_of, skirmishes_as_battles
from support.table import Table, basic_answer


def decisions(scenario, fights):
    """Yield the simulator at each decision, and at the end of each fight."""
    simulator, rng = Simulator(scenario, external=range(len(scenario.sides))), random.Random(1)
    for number in range(fights):
        simulator.begin(1, number)
        whim = (0.1, 0.3, 1.0)[number % 3]
        for _ in range(1500):
            yield simulator
            if simulator.over:
                break
            legal, plain = simulator.legal_answers(), basic_answer(simulator.fight)
            assert plain in legal, f"basic answers {plain} to question {simulator.fight.question}, not one of {legal}"
            simulator.answer(rng.choice(legal) if rng.random() < whim else int(plain))


@every_mode
def test_invariants_hold_at_every_decision(system, mode):
    for scenario in scenarios_of(system, mode):
        shoots = scenario.mode.vocabulary.shoots
        for simulator in decisions(scenario, 6):
            fight = simulator.fight
            fighters = fight.fighters[: fight.setup.fighter_count]
            standing = [
                fighter.side for fighter in fighters if fighter.status == Status.STANDING and not fighter.captive
            ]
            assert list(fight.standing) == [standing.count(side) for side in range(len(fight.standing))]
            assert all(fighter.status == Status.STANDING for fighter in fighters if fighter.active)
            for team in (team for team in range(len(fight.foes)) if fight.listed >> team & 1):
                foes = fight.foes[team]
                assert foes.indexes[: foes.count] == [f.index for f in fighters if f.active and f.team != team]
            assert not any(shooting_range(fight, f) for f in fighters if not shoots(fight.sheets[f.index]))
            assert all(fighter.hp <= fight.sheets[fighter.index].max_hp for fighter in fighters)
            assert not any(fighter.dying and fighter.status == Status.DEAD for fighter in fighters)
            assert sum(f.damage_dealt for f in fighters) <= sum(f.damage_taken for f in fighters)
            assert all(0 <= fighter.hits <= fighter.attacks for fighter in fighters)
            assert fight.round_number <= scenario.spec.max_rounds
            if simulator.over:
                assert (fight.winner == NOBODY) == (fight.ending in (Ending.MUTUAL, Ending.TIMEOUT))
                continue
            assert fighters[fight.decider].active, "only standing fighters decide"
            legal, options = simulator.legal_answers(), scenario.mode.questions[fight.question]
            assert len(set(legal)) == len(legal) > 1
            assert fight.asks_target == (options is None)
            assert set(legal) <= set(range(len(fighters)) if options is None else options)


@every_mode
def test_hits_over_attacks_is_a_rate(system, mode):
    for scenario in scenarios_of(system, mode):
        for agent in ("veteran", "random"):
            rows = next(chunks(played_by(scenario, agent), 200, seed=1, jobs=1)).fighters
            assert (rows["hits"] <= rows["attacks"]).all(), (scenario.name, agent)


@every_mode
def test_observations_lie_between_minus_one_and_one(system, mode):
    for scenario in scenarios_of(system, mode):
        for simulator in decisions(scenario, 3):
            simulator.observe(simulator.fight.decider)
            rows = records.raw(simulator.fight.rows).view(np.float32).reshape(len(simulator.fight.rows), -1)
            assert np.abs(records.raw(simulator.fight.observation).view(np.float32)).max() <= 1
            assert np.abs(rows[: len(scenario.fighters)]).max() <= 1


@every_mode
def test_forbidden_manoeuvres_are_never_offered_and_fights_still_end(system, mode):
    for scenario in scenarios_of(system, mode):
        names = list(scenario.mode.manoeuvres)
        banned = {choice for name in names for choice in scenario.mode.manoeuvres[name]}
        bare = scenario.changed({f'sides."{side.name}".forbid': names for side in scenario.sides})
        for simulator in decisions(bare, 3):
            assert not banned & {(simulator.fight.question, answer) for answer in simulator.legal_answers()}
        simulator = Simulator(played_by(bare, "random"))
        simulator.begin(1, 0)
        assert simulator.over


@every_mode
def test_long_random_play_reaches_every_option_and_event(system, mode):
    """The moves that need doors, bodies or captives are played in `test_ground.py`."""
    scenarios = [*scenarios_of(system, mode), *skirmishes_as_battles(system, mode)]
    rules = scenarios[0].mode
    events = {int(kind): kind for kind in rules.lines}
    options = {(int(q), int(option)): option for q, kind in rules.questions.items() for option in kind or ()}
    options = {key: option for key, option in options.items() if not any(option is errand for errand in ERRANDS)}
    questions = {int(question): question for question in rules.questions}
    pairings = (("random",), ("random", "basic"), ("basic", "random"), ("basic",))
    simulators = [Simulator(played_by(scenario, *agents), logged=True) for scenario in scenarios for agents in pairings]
    for number in range(300):
        for simulator in simulators:
            simulator.begin(2, number)
            if number < 2 or any(logged_event.kind in events for logged_event in simulator.history):
                assert all(told.text for told in simulator.new_sentences())
            for logged_event in simulator.history:
                events.pop(logged_event.kind, None)
                if logged_event.kind == Common.CHOICE:
                    questions.pop(logged_event.values[0], None)
                    options.pop(logged_event.values[:2], None)
        if not (events or options or questions):
            break
    assert [*events.values(), *options.values(), *questions.values()] == []


@every_mode
def test_the_dead_and_the_gone_neither_choose_nor_roll(system, mode):
    for scenario in scenarios_of(system, mode):
        simulator = Simulator(played_by(scenario, "random", "basic"), logged=True)
        for number in range(5):
            simulator.begin(3, number)
            statuses, together = {}, set()
            for kind, actor, _, values, _ in simulator.history:
                if kind == Common.STATUS:
                    statuses[actor] = values[0]
                    together.add(actor)  # a blow that lands at the same moment may still be rolled
                elif kind == Common.ROUND:
                    together.clear()
                elif kind == Common.CHOICE and values[2] > 1:
                    assert statuses.get(actor, Status.STANDING) == Status.STANDING
                elif kind == Common.DIE and actor not in together:
                    assert statuses.get(actor) not in (Status.DEAD, Status.FLED)


@every_mode
def test_compiled_and_uncompiled_rules_play_the_same_fight(system, mode):
    for scenario in scenarios_of(system, mode):
        simulator = Simulator(played_by(scenario, "basic"), logged=True)
        simulator.begin(4, 7)
        table = Table(scenario, fight_key(4, 7)).play(None, lambda news: False)
        assert table.history == simulator.history
