"""A small Monte Carlo tree search on `rixe.agents.Match`, which cannot see the dice to come.

    python examples/tree_search.py bridge-ambush --side bandits --playouts 50

Each playout starts from `match.clone(seed=...)`, whose dice and enemy secrets are redrawn. The tree is keyed by the
actions taken, whatever the dice made of them (an open-loop search).
"""

import argparse
import math
import random
from collections import defaultdict
from dataclasses import dataclass, field

from rixe.agents import Action, Match

EXPLORATION = 1.0


@dataclass
class Node:
    visits: int = 0
    total: float = 0.0
    children: dict = field(default_factory=lambda: defaultdict(Node))

    def bound(self, parent_visits: int) -> float:
        """UCB1."""
        if not self.visits:
            return math.inf
        return self.total / self.visits + EXPLORATION * math.sqrt(math.log(parent_visits) / self.visits)


def select(node: Node, match: Match) -> Action:
    """Between equals, the action of the side's own agent comes first."""
    usual = match.suggest()
    return max(match.legal_actions(), key=lambda action: (node.children[action].bound(node.visits), action == usual))


def search(match: Match, playouts: int, rng: random.Random) -> Node:
    root, side = Node(), match.question.side
    for _ in range(playouts):
        world, path = match.clone(seed=rng.getrandbits(60)), [root]
        while not world.over and (path[-1] is root or path[-1].visits):
            action = select(path[-1], world)
            path.append(path[-1].children[action])
            world.apply(action)
        while not world.over:
            world.apply(world.suggest())
        for node in path:
            node.visits += 1
            node.total += world.reward(side)
    return root


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenario", nargs="?", default="bridge-ambush")
    parser.add_argument("--side", help="the players' by default")
    parser.add_argument("--playouts", type=int, default=50, help="for each decision")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    match, rng = Match(arguments.scenario, arguments.seed, arguments.side), random.Random(arguments.seed)
    while not match.over:
        tried = search(match, arguments.playouts, rng).children
        match.apply(max(match.legal_actions(), key=lambda action: (tried[action].visits, tried[action].total)))
    print(*(event.line for event in match.events), sep="\n")


if __name__ == "__main__":
    main()
