"""Cards with given rules and made-up figures, for testing how a card reads without searching for one."""

from rixe.agents.tactics.reading import from_document
from rixe.agents.tactics.rules import Tactics
from rixe.experiments.analyses.cards import Card
from rixe.experiments.analyses.cards.arrangement import Arrangement
from rixe.experiments.analyses.cards.comparison import Showing
from rixe.experiments.analyses.cards.vocabulary import kinds_of, minded_kinds
from rixe.experiments.statistics.intervals import Estimate
from rixe.scenarios.errors import Origin, Source


def rules_from(scenario, *rules):
    return from_document({"rule": list(rules)}, Origin(Source("test")), scenario).rules


def card_of(scenario, *rules):
    """For the second side."""
    arrangement = Arrangement(scenario, minded_kinds(scenario, [1]))
    tactics = Tactics("card", arrangement.arranged(rules_from(scenario, *rules)))
    share, gain = Estimate(0.555, 0.545, 0.565), Estimate(-0.333, -0.444, -0.222)
    showing = Showing(1000, share, gain, share, share, share)
    agents = dict.fromkeys(("basic", "regular", "veteran", "search:quick"), showing)
    counters = dict.fromkeys(map(arrangement.in_words, tactics.rules[:3]), showing)
    adds = [Estimate(n / 100, n / 100 - 0.005, n / 100 + 0.005) for n in range(1, len(tactics.rules) + 1)]
    side, kinds = scenario.sides[1].name, kinds_of(scenario, [1])
    return Card(scenario, side, "win", None, 1, tactics, kinds, share, adds, showing, agents, agents, counters)
