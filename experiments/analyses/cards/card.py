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
from .arrangement import Arrangement, Draft
from .comparison import Comparison, Showing
from .evaluator import Evaluator
from .local_search import LocalSearch
from .vocabulary import CardVocabulary, kinds_of, minded_kinds, vocabulary_of

DEFAULT_FIGHTS = 10_000
SEARCHER = "search:quick"
WORK = 700_000_000  # steps of search, at an effort of 1
MOST_EFFORT = 1000

_SEARCHED = 100  # times fewer fights for the searching agent
_PILOT = 1000  # fights to learn how often each kind usually attacks
_USUAL_AGENTS = ("basic", "regular", "veteran")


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
    # The kinds that the card keeps out of the fight, each with the share of fights in which it still attacks.
    hanging_back: dict[str, float] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Card of {len(self.tactics.rules)} rules for {self.side}, to {self.aim}, seed {self.seed}>"

    def arrangement(self) -> Arrangement:
        return Arrangement(self.scenario, minded_kinds(self.scenario, [self.scenario.side_index(self.side)]))

    def rules_of(self, kind: str) -> list[tuple[Rule, Estimate]]:
        """In the order of a turn. The mindless have none."""
        minded = self.scenario.fighters[self.kinds[kind][0]].spec.mind != "mindless"
        return [
            (rule, adds)
            for rule, adds in zip(self.tactics.rules, self.adds, strict=True)
            if minded and kind in (rule.fighters or (kind,))
        ]

    def as_dict(self) -> dict[str, Any]:
        arrangement = self.arrangement()

        def listed(kind: str) -> list[dict[str, Any]]:
            return [
                rule.document()
                | {"moment": arrangement.heading(rule), "text": arrangement.in_words(rule), "adds": adds.as_dict()}
                for rule, adds in self.rules_of(kind)
            ]

        showings = {
            key: {name: asdict(s) for name, s in getattr(self, key).items()}
            for key in ("beside", "against", "counters")
        }
        facts = {key: getattr(self, key) for key in ("side", "aim", "like", "seed", "hanging_back")}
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
    hang_back: bool = False,
    jobs: int | None = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Card:
    """For the first side that opposes the players, by default. `fights` is for measuring the finished card.

    No rule may keep a fighter from attacking, unless `hang_back` allows it or the aim is to survive.
    """
    base, seed = scripted(load(scenario)), chosen_seed(seed)
    fights = fight_count(fights, DEFAULT_FIGHTS)
    own = _side_of(base, side, aim)
    aim, name = AIMS.name(aim), base.sides[own].name
    if not 0 < effort <= MOST_EFFORT:
        raise InputError(tr("effort is a number above 0 and up to {most}. The default is 1.", most=MOST_EFFORT))
    agent_of(searcher, Origin(Source("--search")), base)  # a mistake is refused before the work
    vocabulary, budget = vocabulary_of(base, own, seed), int(WORK * effort)
    pinned = _single_orders(_temperament(like, base), base, vocabulary)
    veteran = _single_orders(read_tactics(DEFAULT_AGENT, base).rules, base, vocabulary)
    usual = tuple(rule for rule in dict.fromkeys(vocabulary.arrangement.plainer(veteran)) if rule not in pinned)
    is_skirmish = not (base.mode.contest or base.mode.whole_armies)
    with tracked(progress, int(1.15 * budget), tr("moves"), tr("Finding rules")) as meter:
        evaluator = Evaluator(base, own, vocabulary, AIMS[aim], seed, jobs, meter.update)
        plain, start = evaluator.scores([(), (*pinned, *usual)], evaluator.new_seed(), _PILOT)
        if is_skirmish and not hang_back and aim != "survive":
            evaluator.must_attack = {kind: min(share, start.attacking[kind]) for kind, share in plain.attacking.items()}
        rules = LocalSearch(evaluator, vocabulary, pinned, seed).card(usual, budget)
        with_all, *without = evaluator.scores(
            [rules, *(rules[:n] + rules[n + 1 :] for n in range(len(rules)))], fresh_seed(seed), fights
        )
    tactics = Tactics(tr("{side}, in {title}", side=base.shown(name), title=base.title), rules)
    adds = [average(with_all.score - scores.score) for scores in without]
    with tracked(progress, None, tr("fights"), tr("Measuring")) as meter:
        with_card = base.with_agents({name: tactics})
        comparison = Comparison(with_card, own, fresh_seed(seed), fights, jobs, meter.update, aim == "close")
        beside = comparison.showings({agent: base.with_agents({name: agent}) for agent in _USUAL_AGENTS}, fights)
        few = searched_fights(base, fights // _SEARCHED)
        beside |= comparison.showings({searcher: base.with_agents({name: searcher})}, few)
        shirkers = with_all.shirkers(plain.attacking) if is_skirmish else ()
        return Card(
            base,
            name,
            aim,
            like,
            seed,
            tactics,
            kinds_of(base, [own]),
            average(with_all.score),
            adds,
            comparison.own(),
            beside,
            comparison.styles(),
            comparison.counters(),
            {kind: share for kind, share in with_all.attacking.items() if kind in shirkers},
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
