"""The words of tactics files that mean the same in every system, and a scenario's whole vocabulary."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import TypeVar

from ...scenarios import Scenario
from ...scenarios.model.naming import french_words
from ...sim.interface.system import Mode
from ...sim.interface.vocabulary import Measure, Order, Preference
from ...sim.language.names import Vocabulary, fold
from ...sim.language.translation import tr
from .conditions import Gauge
from .targets import Pick

T = TypeVar("T")

_METRES = (2.0, 5.0, 10.0, 20.0)

MEASURES = {
    "hp": Measure(Gauge.HP, "{who} has {amount} hit points", steps=(3, 6, 10)),
    "health": Measure(Gauge.HEALTH, "{who} has {amount} of its hit points", steps=(0.25, 0.5, 0.75)),
    "round": Measure(Gauge.ROUND, "the round is {amount}", steps=(1, 2, 4)),
    "d6": Measure(Gauge.DIE, "a d6, rolled for it each round, shows {amount}", steps=(2, 3, 4)),
    "ammunition": Measure(Gauge.AMMUNITION, "{who} has {amount} shots loaded", steps=(1, 3, 10)),
    "shooter": Measure(Gauge.SHOOTER, "{who} is using a ranged weapon", "{who} is not using a ranged weapon"),
    "in cover": Measure(Gauge.IN_COVER, "{who} is in cover", "{who} is in the open"),
    "distance": Measure(Gauge.DISTANCE, "{who} is {amount} metres from its target", steps=_METRES),
    "in reach": Measure(Gauge.IN_REACH, "{who} is within reach of its target", "{who} is out of reach of its target"),
    "in range": Measure(Gauge.IN_RANGE, "{who} has its target in range", "{who} cannot shoot as far as its target"),
    "nearest foe": Measure(Gauge.NEAREST_FOE, "{who} is {amount} metres from the nearest enemy", steps=_METRES),
    "cover distance": Measure(Gauge.COVER_DISTANCE, "{who} is {amount} metres from better cover", steps=_METRES),
    "ward distance": Measure(Gauge.WARD_DISTANCE, "{who} is {amount} metres from the ally it guards", steps=_METRES),
    "engaged": Measure(Gauge.ENGAGED, "{who} has an enemy within reach", "{who} has no enemy within reach"),
    "foes in reach": Measure(Gauge.FOES_IN_REACH, "{who} has {amount} enemies within reach", steps=(2, 3)),
    "attackers": Measure(Gauge.ATTACKERS, "{who} has {amount} enemies attacking it hand to hand", steps=(1, 2, 3)),
    "foes": Measure(Gauge.FOES, "{who} faces {amount} standing enemies", steps=(2, 3)),
    "allies": Measure(Gauge.ALLIES, "{who} has {amount} standing allies", steps=(1, 2)),
    "outnumbered": Measure(Gauge.OUTNUMBERED, "{who} is on the smaller side", "{who} is not on the smaller side"),
    "outnumbering": Measure(Gauge.OUTNUMBERING, "{who} is on the larger side", "{who} is not on the larger side"),
    "ally down": Measure(Gauge.ALLY_DOWN, "{who} has an ally down or dead", "{who} has no ally down or dead"),
    "ally dying": Measure(Gauge.ALLY_DYING, "{who} has a dying ally", "{who} has no dying ally"),
    "must hold": Measure(Gauge.MUST_HOLD, "{who} has a place to hold", "{who} has no place to hold"),
    "must escape": Measure(Gauge.MUST_ESCAPE, "{who} has to escape", "{who} does not have to escape"),
    "must survive": Measure(Gauge.MUST_SURVIVE, "{who} wins by lasting", "{who} does not win by lasting"),
    "must protect": Measure(Gauge.MUST_PROTECT, "{who} has someone to protect", "{who} has nobody to protect"),
    "must defeat": Measure(Gauge.MUST_DEFEAT, "{who} wins by felling one enemy", "{who} has no one enemy to fell"),
    "must contest": Measure(Gauge.MUST_CONTEST, "{who} has a place to deny", "{who} has no place to deny"),
    "must intercept": Measure(Gauge.MUST_INTERCEPT, "{who} has an escape to stop", "{who} has no escape to stop"),
    "protected": Measure(Gauge.PROTECTED, "{who} is the one to be protected", "{who} is not the one to be protected"),
    "at the objective": Measure(Gauge.AT_OBJECTIVE, "{who} is at the objective", "{who} is not at the objective"),
}


class Targeting(Order):
    """An order that answers any question about a fighter. `named` is the first and last of a run of fighters."""

    def __init__(self, text: str, pick: Pick, named: tuple[int, int] = (0, 0), who: str = "") -> None:
        super().__init__(text)
        self.pick, self.named, self.who = pick, named, who


TARGETING = {
    "target nearest": Targeting("go for the nearest enemy", Pick.NEAREST),
    "target weakest": Targeting("go for the enemy with the fewest hit points", Pick.WEAKEST),
    "target most dangerous": Targeting("go for the enemy who hits hardest", Pick.MOST_DANGEROUS),
    "target ally's": Targeting("go for the enemy that most allies are on", Pick.ALLYS),
    "target untaken": Targeting("go for an enemy that no ally is on", Pick.UNTAKEN),
    "target attacker": Targeting("go for an enemy who is going for it", Pick.ATTACKER),
    "target ward's attacker": Targeting("go for whoever attacks the ally it guards", Pick.WARDS_ATTACKER),
    "target shooter": Targeting("go for an enemy with a ranged weapon", Pick.SHOOTER),
    "target prize": Targeting("go for the enemy whose fall wins the fight", Pick.PRIZE),
    "target nearest the objective": Targeting("go for the enemy nearest the objective", Pick.NEAR_OBJECTIVE),
    "help weakest": Targeting("when it helps an ally, choose the most hurt", Pick.HELP_WEAKEST),
    "help ward": Targeting("when it helps an ally, choose the one it guards", Pick.HELP_WARD),
}


def _vocabulary(kind: str, entries: Mapping[str, T]) -> Vocabulary[T]:
    return Vocabulary(kind, entries, french_words(kind, entries))


def measures_of(mode: Mode) -> Vocabulary[Measure]:
    return _vocabulary("condition", {**MEASURES, **mode.vocabulary.measures})


def orders_of(mode: Mode) -> Vocabulary[Order]:
    """A manoeuvre that the system gives no order of its own is taken whenever it is legal."""
    plain = {name.replace("_", " "): choices for name, choices in mode.manoeuvres.items()}
    taken = {
        name: Order(name, *(Preference(question, option) for question, option in choices))
        for name, choices in plain.items()
        if fold(name) not in map(fold, mode.vocabulary.orders)
    }
    return _vocabulary("order", {**mode.vocabulary.orders, **taken, **TARGETING})


def condition_listing(mode: Mode) -> dict[str, str]:
    """Each condition with its meaning. "hp" stands for "health" too."""
    measures = {name: measure for name, measure in measures_of(mode).entries.items() if name != "health"}
    return {
        tr(name, "condition") + " ..." * bool(m.steps): tr(m.text, who=tr("it"), amount="...")
        for name, m in measures.items()
    }


def order_listing(mode: Mode) -> dict[str, str]:
    return {tr(name, "order"): tr(order.text, "deed") for name, order in orders_of(mode).entries.items()}


class Words:
    """All that a tactics file may say in one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.called = cache(self._called)

    @cached_property
    def measures(self) -> Vocabulary[Measure]:
        return measures_of(self.scenario.mode)

    @cached_property
    def orders(self) -> Vocabulary[Order]:
        return orders_of(self.scenario.mode)

    def _called(self, name: str) -> list[int]:
        """The fighters that answer to a name or an id: one, or all of a `count`."""
        fighters, wanted = list(enumerate(self.scenario.fighters)), fold(name)
        by_id = [index for index, fighter in fighters if wanted in (fold(fighter.id), fold(fighter.entry))]
        by_name = [index for index, fighter in fighters if wanted in (fold(fighter.name), fold(fighter.spec.name))]
        return by_id if any(name in (fighter.id, fighter.entry) for _, fighter in fighters) else by_name or by_id

    def targeting(self, name: str) -> Targeting | None:
        if not (found := self.called(name)):
            return None
        first = self.scenario.fighters[found[0]]
        run = [index for position, index in enumerate(found) if index == found[0] + position]
        return Targeting(
            "go for {name}", Pick.NAMED, (run[0], run[-1]), first.label if len(run) == 1 else first.shown.name
        )
