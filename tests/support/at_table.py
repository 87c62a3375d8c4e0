"""People at the table, played by a script."""

from collections import defaultdict, deque
from contextlib import suppress

from rixe.agents.runtime.simulator import Simulator
from rixe.experiments.table import Table
from rixe.scenarios import InputError
from rixe.scenarios.staging.questions import action_of
from rixe.sim.core.events import Common
from rixe.sim.core.state import Status


def usual_entry(table):
    """What Enter does."""
    if table.roll:
        table.give_dice()
    elif turns := table.turns():
        table.play(turns[0])
    else:
        table.answer(table.suggest())


def played_to_the_end(table):
    while not table.over:
        usual_entry(table)
    return table


def entered_by_hand(scenario, seed, own_seed):
    """A table at which every choice and every die of a replay is typed in. Its own dice come from `own_seed`."""
    simulator, faces, answers = Simulator(scenario, logged=True), defaultdict(deque), defaultdict(deque)
    simulator.begin(seed, 0)
    for kind, actor, _, values, _ in simulator.history:
        if kind == Common.DIE:
            faces[scenario.fighters[actor].id].append(values[:2])
        elif kind == Common.CHOICE and values[2] > 1:
            answers[scenario.fighters[actor].id].append(action_of(scenario, actor, *values[:2]))
    sides = [side.name for side in scenario.sides]
    table = Table(scenario, own_seed, sides, real_dice=sides, reactions="all")
    while not table.over:
        if roll := table.roll:
            dice = [faces[roll.fighter].popleft() for _ in roll.dice]
            assert tuple(sides for sides, _ in dice) == roll.dice, roll.text
            table.give_dice([face for _, face in dice])
            continue
        table.answer(answers[table.question.fighter].popleft())
    assert not any((*faces.values(), *answers.values()))
    return table


def seen(table):
    """All that a table shows."""
    return table.round, table.fighters, table.question, table.roll, table.lines, table.winner, table.legal_actions()


def random_entry(table, rng):
    """It may be refused."""
    one, other = (rng.choice(list(table.fighters.values())) for _ in range(2))
    side, decider = rng.choice(table.scenario.sides).name, getattr(table.question or table.roll, "fighter", one.id)
    corrections = [
        {"hp": rng.randint(-3, one.max_hp + 1)},
        {"status": rng.choice(["standing", "down", "dead", "fled", "surrendered"])},
        {"status": "standing", "hp": 1},
        {"at": rng.choice([[rng.uniform(-9, 9), 0], other.id])},
        {"routed": rng.random() < 0.5},
        {"target": other.id},
        {"freed": rng.random() < 0.7},
        {"arrives": table.round + 1},
        dict([rng.choice(list(table.state_of(one.id).items()))]),
    ]
    rng.choice(
        [
            *[lambda: table.play(rng.choice(table.turns() or ["wait"]))] * 5,
            *[lambda: table.answer(rng.choice(table.legal_actions() or ["wait"]), rng.random() < 0.1)] * 5,
            *[lambda: table.give_dice(table.roll and [rng.randint(1, sides) for sides in table.roll.dice])] * 5,
            *[lambda: table.correct(one.id, rng.choice(corrections))] * 3,
            lambda: table.hit(decider, other.id, rng.randint(0, 12), rng.choice([None, *table.parts])),
            lambda: table.hit(one.id, decider, rng.randint(0, 30), rng.choice([None, *table.parts])),
            lambda: table.miss(decider),
            lambda: table.set_door(rng.choice([*table.doors] or ["none"]), rng.random() < 0.5),
            lambda: table.skip(rng.choice([decider, one.id])),
            lambda: table.remove(rng.choice([decider, one.id])),
            lambda: table.add(side, one.name),
            lambda: table.set_dice(side, rng.random() < 0.6),
            lambda: table.set_agent(side, rng.choice([None, None, "level:40", "random"])),
            lambda: table.ask_reactions(rng.choice(["all", "main", "none"])),
            lambda: table.overrule(rng.choice([None, one.id])),
            table.undo,
            table.redo,
        ]
    )()


def random_evening(table, rng, entries):
    """After each entry the fight is sound, and undoing it brings back what was shown before."""
    for _ in range(entries):
        before, count = seen(table), len(table._entries)
        try:
            table.undo() if table.over and rng.random() < 0.7 else random_entry(table, rng)
        except InputError:
            assert seen(table) == before
        check_invariants(table)
        if len(table._entries) > count and rng.random() < 0.2:
            after = seen(table)
            table.undo()
            assert seen(table) == before
            table.redo()
            assert seen(table) == after
        if rng.random() < 0.1:
            table.odds(4)
            with suppress(InputError):
                table.why(fights=2)


def check_invariants(table):
    assert table.over + (table.question is not None) + (table.roll is not None) == 1
    assert table.question is None or len(table.legal_actions()) > 1
    fight = table._now.course.fight()
    fighters = fight.fighters[: fight.setup.fighter_count]
    standing = [fighter.side for fighter in fighters if fighter.status == Status.STANDING and not fighter.captive]
    assert list(fight.standing) == [standing.count(side) for side in range(len(fight.standing))]
    assert all(fighter.status == Status.STANDING for fighter in fighters if fighter.active)
    assert all(fighter.hp <= fight.sheets[fighter.index].max_hp for fighter in fighters)
    assert not any(fighter.active and fighter.captive for fighter in fighters)
    assert not any(fighter.dying and fighter.status == Status.DEAD for fighter in fighters)
    for team in (team for team in range(len(fight.foes)) if fight.listed >> team & 1):
        foes = fight.foes[team]
        assert foes.indexes[: foes.count] == [f.index for f in fighters if f.active and f.team != team]
    if table.question:
        assert fighters[fight.decider].active, "only standing fighters decide"
        assert fight.simultaneous or len({table.scenario.teams[side] for side in standing}) > 1
