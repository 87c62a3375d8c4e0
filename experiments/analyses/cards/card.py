"""`make_card`, and what a card is worth."""

import threading
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ....agents.registry import DEFAULT_AGENT, agent_of
from ....agents.tactics.reading import read_tactics
from ....agents.tactics.rules import Rule, Tactics
from ....agents.tactics.words import Words
from ....scenarios import InputError, Scenario, load
from ....scenarios.errors import Origin, Source
from ....sim.language.translation import tr
from ...running.batches import chosen_seed, fight_count
from ...running.progress import OnProgress, per_call, tracked
from ...running.results import ScenarioLike
from ...running.trials import fresh_seed, searched_fights
from ...statistics.intervals import Estimate, average
from ..advice import scripted
from .aims import AIMS
from .comparison import Comparison, Showing
from .evaluator import Draft, Evaluator
from .local_search import LocalSearch
from .vocabulary import CardVocabulary, vocabulary_of

DEFAULT_FIGHTS = 10_000
SEARCHER = "search:quick"
WORK = 700_000_000  # steps of search, at an effort of 1
MOST_EFFORT = 1000

_SEARCHED = 100  # times fewer fights for the searching agent


@dataclass(frozen=True)
class Card:
    scenario: Scenario = field(repr=False)
    side: str
    aim: str
    like: str | None
    seed: int
    tactics: Tactics
    kinds: dict[str, list[int]]
    score: Estimate  # of the aim
    adds: list[Estimate]  # for each rule, what the score would lose without it
    own: Showing
    beside: dict[str, Showing]  # other agents in the card's place
    against: dict[str, Showing]  # the card, when its enemies are played otherwise
    counters: dict[str, Showing]  # what its enemies could do about it, in words

    def rules_of(self, kind: str) -> list[tuple[Rule, Estimate]]:
        return [
            (rule, adds)
            for rule, adds in zip(self.tactics.rules, self.adds, strict=True)
            if kind in (rule.fighters or (kind,))
        ]

    def as_dict(self) -> dict[str, Any]:
        def listed(kind: str) -> list[dict[str, Any]]:
            return [
                rule.document() | {"text": rule.in_words(), "adds": adds.as_dict()}
                for rule, adds in self.rules_of(kind)
            ]

        showings = {
            key: {name: asdict(s) for name, s in getattr(self, key).items()}
            for key in ("beside", "against", "counters")
        }
        facts = {key: getattr(self, key) for key in ("side", "aim", "like", "seed")}
        return (
            facts
            | {
                "kinds": {kind: listed(kind) for kind in self.kinds},
                "score": self.score.as_dict(),
                "card": asdict(self.own),
            }
            | showings
        )


@per_call
def make_card(
    scenario: ScenarioLike,
    side: str | None = None,
    aim: str = "win",
    like: str | None = None,
    fights: int | None = None,
    seed: int | None = None,
    *,
    effort: float = 1.0,
    searcher: str = SEARCHER,
    jobs: int | None = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Card:
    """For the first side that opposes the players, by default. `fights` is for measuring the finished card."""
    base, seed = scripted(load(scenario)), chosen_seed(seed)
    fights = fight_count(fights, DEFAULT_FIGHTS)
    own = _side_of(base, side, aim)
    aim, name = AIMS.name(aim), base.sides[own].name
    if not 0 < effort <= MOST_EFFORT:
        raise InputError(tr("effort is a number above 0 and up to {most}. The default is 1.", most=MOST_EFFORT))
    agent_of(searcher, Origin(Source("--search")), base)  # a mistake is refused before the work
    vocabulary, budget = vocabulary_of(base, own, seed), int(WORK * effort)
    pinned = _single_orders(_temperament(like, base), base, vocabulary)
    usual = _single_orders(read_tactics(DEFAULT_AGENT, base).rules, base, vocabulary)
    with tracked(progress, int(1.15 * budget), tr("moves"), tr("Finding rules")) as meter:
        evaluator = Evaluator(base, own, AIMS[aim], seed, jobs, meter.update)
        rules = LocalSearch(evaluator, vocabulary, pinned, seed).card(
            tuple(rule for rule in usual if rule not in pinned), budget
        )
        with_all, *without = evaluator.scores(
            [rules, *(rules[:n] + rules[n + 1 :] for n in range(len(rules)))], fresh_seed(seed), fights
        )
    tactics = Tactics(tr("{side}, in {title}", side=base.shown(name), title=base.title), rules)
    adds = [average(with_all.score - scores.score) for scores in without]
    with tracked(progress, None, tr("fights"), tr("Measuring")) as meter:
        comparison = Comparison(base.with_agents({name: tactics}), own, fresh_seed(seed), fights, jobs, meter.update)
        beside = comparison.showings({agent: base.with_agents({name: agent}) for agent in ("basic", "veteran")}, fights)
        few = searched_fights(base, fights // _SEARCHED)
        beside |= comparison.showings({searcher: base.with_agents({name: searcher})}, few)
        own_showing = comparison.showings({"card": comparison.with_card}, fights)["card"]
        return Card(
            base,
            name,
            aim,
            like,
            seed,
            tactics,
            vocabulary.kinds,
            average(with_all.score),
            adds,
            own_showing,
            beside,
            comparison.styles(),
            comparison.counters(),
        )


def _side_of(scenario: Scenario, side: str | None, aim: str) -> int:
    if not AIMS.find(aim):
        raise InputError(AIMS.complaint(aim))
    foes = scenario.enemy_sides(scenario.players)
    own = foes[0] if side is None else scenario.side_index(side)
    if AIMS.name(aim) == "close" and own not in foes:
        raise InputError(
            tr("a close fight is for the players' enemies to give. Choose another --side, or another --aim.")
        )
    if not scenario.members(own):
        raise InputError(tr('side "{name}" has no fighter. Choose another.', name=scenario.sides[own].name))
    return own


def _temperament(like: str | None, scenario: Scenario) -> Sequence[Rule]:
    """Its own rules, without those that it takes from `veteran` at its end."""
    if like is None:
        return ()
    origin = Origin(Source(f"--like {like}"))
    if not isinstance(agent := agent_of(like, origin, scenario), Tactics):
        raise origin.error(
            "", tr("a temperament is a tactics file, such as berserker, cautious, skirmisher or protector.")
        )
    usual = read_tactics(DEFAULT_AGENT, scenario).rules
    own = len(agent.rules) - len(usual)
    return agent.rules[:own] if agent.rules[own:] == usual else agent.rules


def _single_orders(rules: Sequence[Rule], scenario: Scenario, vocabulary: CardVocabulary) -> Draft:
    """One order to a rule, each for whole kinds of this side."""
    words, singles = Words(scenario), []
    for rule in rules:
        named = {index for name in rule.fighters for index in words.called(name)}
        kinds = tuple(kind for kind, members in vocabulary.kinds.items() if named & set(members))
        singles += [
            replace(rule, orders=(order,), fighters=kinds) for order in rule.orders if kinds or not rule.fighters
        ]
    return tuple(dict.fromkeys(singles))
