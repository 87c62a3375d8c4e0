"""A finished card against other ways of playing, on dice that had no part in finding it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from ....agents.registry import agents_of
from ....agents.tactics.rules import Rule, Tactics
from ....scenarios import Scenario
from ...running.trials import Meter, Trial, fresh_seed, trials
from ...statistics.intervals import Estimate, paired
from .arrangement import Arrangement
from .vocabulary import minded_kinds, orders_for

_STYLES = ("basic", "regular", "veteran", "berserker", "cautious")
_COUNTERS = 3


@dataclass(frozen=True)
class Showing:
    """How the card's side does in some setting."""

    fights: int
    win: Estimate
    change: Estimate  # from its win chance with the card, on the same dice
    own_dead: Estimate  # one of them is dead or dying
    # For the card itself, and in every setting when its aim is a close fight.
    players_win: Estimate | None = None
    players_dead: Estimate | None = None


class Comparison:
    def __init__(
        self, with_card: Scenario, side: int, seed: int, fights: int, jobs: int | None, meter: Meter, for_players: bool
    ) -> None:
        """With `for_players`, every showing also gives how the players fare."""
        self.with_card, self._side, self._fights, self._for_players = with_card, side, fights, for_players
        self._seed, self._jobs, self._meter = seed, jobs, meter
        self._foes = with_card.enemy_sides(side)
        (self._own,) = trials([with_card], seed, range(fights), jobs, meter, side)

    def own(self) -> Showing:
        (players,) = trials([self.with_card], self._seed, range(self._fights), self._jobs, self._meter)
        return self._showing(self._own, players)

    def showings(self, settings: Mapping[str, Scenario], fights: int) -> dict[str, Showing]:
        play = partial(trials, list(settings.values()), self._seed, range(fights), self._jobs, self._meter)
        players = play() if self._for_players else [None] * len(settings)
        return dict(zip(settings, map(self._showing, play(self._side), players), strict=True))

    def _showing(self, own: Trial, players: Trial | None) -> Showing:
        risks = () if players is None else (players.estimate("win"), players.estimate("death"))
        change = paired(own.win, self._own.win[: len(own)])
        return Showing(len(own), own.estimate("win"), change, own.estimate("death"), *risks)

    def styles(self) -> dict[str, Showing]:
        names = [self.with_card.sides[side].name for side in self._foes]
        settings = {style: self.with_card.with_agents(dict.fromkeys(names, style)) for style in _STYLES}
        return self.showings(settings, max(1, self._fights // 2))

    def counters(self) -> dict[str, Showing]:
        """The single orders that would hurt the card most, if its enemies followed them before all else."""
        with_card, agents, settings = self.with_card, agents_of(self.with_card), {}
        arrangement = Arrangement(with_card, minded_kinds(with_card, self._foes))
        for order in orders_for(with_card, self._foes[0], arrangement):
            rule = Rule((), (order,))
            ahead = {
                id(agent): replace(agent, rules=(rule, *agent.rules)) for agent in agents if isinstance(agent, Tactics)
            }
            cast = {
                f.id: ahead.get(id(agent), agent)
                for f, agent in zip(with_card.fighters, agents, strict=True)
                if f.side in self._foes
            }
            settings[arrangement.in_words(rule)] = with_card.cast_with(cast, with_card.fighters[0].agent_origin)
        screening = range(max(1, self._fights // 16))
        wins = trials(list(settings.values()), fresh_seed(self._seed), screening, self._jobs, self._meter, self._side)
        best = sorted(zip(settings, wins, strict=True), key=lambda item: item[1].win.mean())[: 2 * _COUNTERS]
        found = self.showings({text: settings[text] for text, _ in best}, max(1, self._fights // 2))
        harmful = sorted(
            (item for item in found.items() if item[1].change.high < 0), key=lambda item: item[1].change.mean
        )
        return dict(harmful[:_COUNTERS])
