"""How the agents rank on the mirror fights: python benchmarks/strength.py [SYSTEM]... It prints a Markdown table."""

import math
import sys

from rixe.experiments import arena
from rixe.experiments.unbalanced import forbidding
from rixe.scenarios import Scenario, load, shipped
from rixe.sim import catalogue

SCRIPTED = 4000  # fights from each side
SEARCHED = {"duel": 100, "melee": 20, "firefight": 20}


def _scores(fields: list[Scenario], agent: str, rival: str, fights: list[int]) -> str:
    """Of each mirror, then their mean with its 95% margin."""
    pairs = zip(fields, fights, strict=True)
    scores = [arena([field], [agent, rival], count, seed=1).table[agent][rival] for field, count in pairs]
    mean = sum(score.mean for score in scores) / len(scores)
    margin = math.hypot(*(score.half_width for score in scores)) / len(scores)
    return ", ".join(f"{100 * score.mean:.0f}" for score in scores) + f" | {mean:.1%} ± {100 * margin:.1f}"


if __name__ == "__main__":
    print("| System | Unbalanced manoeuvres | `veteran` over `basic` | Mean | `search` over `veteran` | Mean |")
    print("| --- " * 6 + "|")
    for system in sys.argv[1:] or catalogue.SYSTEMS:
        mirrors = {path.stem: load(path) for path in shipped.mirrors(system)}
        names = mirrors["duel"].mode.craft.unbalanced
        for label, banned in [("allowed", []), ("forbidden", names)] if names else [("none listed", [])]:
            fields = [mirrors[name].changed(forbidding(mirrors[name], banned)) for name in SEARCHED]
            scripted = _scores(fields, "veteran", "basic", [SCRIPTED] * len(fields))
            searched = _scores(fields, "search", "veteran", list(SEARCHED.values()))
            print(f"| {catalogue.system(system).title} | {label} | {scripted} | {searched} |", flush=True)
