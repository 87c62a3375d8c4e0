"""How the agents rank on the mirror fights: python benchmarks/strength.py [SYSTEM]... It prints a Markdown table."""

import sys

from rixe.experiments import arena
from rixe.experiments.unbalanced import forbidding
from rixe.scenarios import Scenario, load, shipped
from rixe.sim.catalogue import SYSTEMS

SCRIPTED = 4000  # fights from each side
SEARCHED = {"duel": 150, "melee": 20, "firefight": 15}


def _score(scenario: Scenario, agent: str, rival: str, fights: int) -> str:
    score = arena([scenario], [agent, rival], fights, seed=1).table[agent][rival]
    return f"{score.mean:.0%} ({100 * score.low:.0f}–{100 * score.high:.0f})"


if __name__ == "__main__":
    kinds = " | ".join(SEARCHED)
    print(f"| System | Unbalanced | `veteran` over `basic`: {kinds} | `search` over `veteran`: {kinds} |")
    print("| --- " * 8 + "|")
    for system in sys.argv[1:] or SYSTEMS:
        mirrors = {path.stem: load(path) for path in shipped.mirrors(system)}
        names = mirrors["duel"].mode.craft.unbalanced
        for label, banned in [("allowed", []), ("forbidden", names)] if names else [("none", [])]:
            fields = [mirrors[name].changed(forbidding(mirrors[name], banned)) for name in SEARCHED]
            cells = [_score(field, "veteran", "basic", SCRIPTED) for field in fields]
            cells += [_score(field, "search", "veteran", n) for field, n in zip(fields, SEARCHED.values(), strict=True)]
            print(f"| {system} | {label} | {' | '.join(cells)} |", flush=True)
