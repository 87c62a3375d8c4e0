"""The words that a card for one side can usefully be made of."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from ....agents.runtime.simulator import Simulator
from ....agents.tactics.fitting import is_in_play
from ....agents.tactics.rules import Condition, Rule
from ....agents.tactics.words import Words
from ....scenarios import Scenario
from ....scenarios.model.conditions import span_of
from ....scenarios.staging.stage import stage
from ....sim.core.state import NOBODY, Move
from ....sim.interface.conditions import measure
from ....sim.interface.subjects import Subject, subject_of
from ....sim.interface.vocabulary import FIRST_SYSTEM_MEASURE, Order
from .arrangement import Arrangement

_SAMPLES = 150  # decisions looked at for each kind
_RARE = 0.04  # a condition that holds less often than this, or fails less often, is left out
_NAMED_FOES = 8
_OF_A_TARGET = ("hp", "health", "shooter", "in cover", "attackers", "at the objective", "protected")
_DICE = ("d6", "d100", "fight d100")
_OF_A_WARD = ("health", "engaged")


@dataclass(frozen=True)
class CardVocabulary:
    kinds: dict[str, list[int]]  # each kind on the side that follows rules, by the name that `for` takes
    arrangement: Arrangement
    orders: list[tuple[str, Order]]
    conditions: dict[str, list[Condition]]  # by kind: those seen to hold at some decisions and not at others


def kinds_of(scenario: Scenario, sides: list[int]) -> dict[str, list[int]]:
    """Fighters with one name and one sheet are of a kind."""
    words, kinds = Words(scenario), dict[str, list[int]]()
    for index in (index for side in sides for index in scenario.members(side)):
        fighter = scenario.fighters[index]
        namesakes = [other for other in words.called(fighter.spec.name) if scenario.fighters[other].side in sides]
        alone = index in namesakes and all(scenario.fighters[other].entry == fighter.entry for other in namesakes)
        if not fighter.spec.captive:
            kinds.setdefault(fighter.spec.name if alone else fighter.entry, []).append(index)
    return kinds


def minded_kinds(scenario: Scenario, sides: list[int]) -> dict[str, list[int]]:
    """The mindless follow no rules."""
    kinds = kinds_of(scenario, sides).items()
    return {kind: members for kind, members in kinds if scenario.fighters[members[0]].spec.mind != "mindless"}


def orders_for(scenario: Scenario, side: int, arrangement: Arrangement) -> list[tuple[str, Order]]:
    """The mode's orders that a person can follow and a fighter may take, and one to go for each kind of enemy."""
    words = Words(scenario)
    foes = kinds_of(scenario, scenario.enemy_sides(side))
    named = [
        (f'target "{name}"', order)
        for name in list(foes)[:_NAMED_FOES]
        if '"' not in name and (order := words.targeting(name))
    ]
    fight = stage(scenario)
    # Whether to kill a captive is for the story to say.
    usable = [item for item in words.orders.entries.items() if item[1].move != Move.KILL_CAPTIVE]
    orders = [*(item for item in usable if is_in_play(item[1], fight)), *(named if len(named) > 1 else [])]
    return [item for item in orders if arrangement.takers(*item) and not arrangement.is_computed(Rule((), (item,)))]


def vocabulary_of(scenario: Scenario, side: int, seed: int) -> CardVocabulary:
    kinds = minded_kinds(scenario, [side])
    arrangement = Arrangement(scenario, kinds)
    candidates = [c for c in _conditions(Words(scenario)) if c.name not in arrangement.guide.computed_conditions]
    samples = _samples(
        scenario, side, kinds, seed, list(dict.fromkeys((c.subject, c.measure.code) for c in candidates))
    )
    conditions = {kind: _dividing(candidates, samples[kind]) for kind in kinds}
    return CardVocabulary(kinds, arrangement, orders_for(scenario, side, arrangement), conditions)


def _conditions(words: Words) -> Iterator[Condition]:
    """The plainest first. Dice are left out: chance gains nothing against a foe whose play is fixed."""
    for subject in Subject:
        for name, known in words.measures.entries.items():
            of_target = name in _OF_A_TARGET or known.code >= FIRST_SYSTEM_MEASURE
            fits = {
                Subject.SELF: name not in _DICE,
                Subject.TARGET: of_target,
                Subject.WARD: name in _OF_A_WARD,
            }
            if fits[subject] and not known.steps:
                yield from (Condition(name, known, subject, negated=negated) for negated in (False, True))
            for value in known.steps if fits[subject] else ():
                yield from (
                    Condition(name, known, subject, way, value) for way in ("at least", "below", "at most", "above")
                )


Sample = dict[tuple[int, int], float | None]  # by subject and measure


def _samples(
    scenario: Scenario, side: int, kinds: dict[str, list[int]], seed: int, asked: list[tuple[Subject, int]]
) -> dict[str, list[Sample]]:
    simulator, rng = (
        Simulator(scenario.with_agents({scenario.sides[side].name: "veteran"}), [side], advised=True),
        random.Random(seed),
    )
    samples: dict[str, list[Sample]] = {kind: [] for kind in kinds}
    by_fighter = {index: samples[kind] for kind, members in kinds.items() for index in members}
    fight, wanted = simulator.fight, max(20, _SAMPLES // max(1, len(kinds) // 2))
    for number in range(60):
        simulator.begin(seed, number)
        while not simulator.over and any(len(seen) < wanted for seen in samples.values()):
            seen, fighter = by_fighter.get(fight.decider), fight.fighters[fight.decider]
            if seen is not None and len(seen) < wanted and rng.random() < 0.5 / len(scenario.members(side)):
                who = {subject: subject_of(fight, fighter, subject) for subject in Subject}
                seen.append(
                    {
                        (s, code): None if who[s] == NOBODY else measure(fight, fight.fighters[who[s]], code)
                        for s, code in asked
                    }
                )
            simulator.answer(
                rng.choice(simulator.legal_answers()) if rng.random() < 0.03 else simulator.controllers.suggested
            )
    return samples


def _dividing(conditions: list[Condition], samples: list[Sample]) -> list[Condition]:
    """The conditions that hold in some samples and fail in others. Of equivalent ones, the first is kept."""
    kept: dict[tuple[bool, ...], Condition] = {}
    for condition in conditions:
        low, high = span_of(condition)
        values = (sample[condition.subject, condition.measure.code] for sample in samples)
        truths = tuple(value is not None and (low <= value <= high) != condition.negated for value in values)
        if _RARE * len(truths) < sum(truths) < (1 - _RARE) * len(truths):
            kept.setdefault(truths, condition)
    return list(kept.values())
