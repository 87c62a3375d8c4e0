"""How the agents rank on the mirror fights, as a Markdown table."""

import argparse
import math

from rixe.experiments import arena
from rixe.experiments.statistics.unbalanced import forbidding
from rixe.scenarios import Scenario, load, shipped
from rixe.sim.interface import catalogue

SCRIPTED = 4000  # fights from each side
SEARCHED = {"duel": 5, "melee": 1, "firefight": 1}  # times --fights


def _scores(fields: list[Scenario], agent: str, rival: str, fights: list[int]) -> str:
    """Of each mirror, then their mean with its 95% margin."""
    pairs = zip(fields, fights, strict=True)
    scores = [arena([field], [agent, rival], count, seed=1).table[agent][rival] for field, count in pairs]
    mean = sum(score.mean for score in scores) / len(scores)
    margin = math.hypot(*(score.half_width for score in scores)) / len(scores)
    return ", ".join(f"{100 * score.mean:.0f}" for score in scores) + f" | {mean:.1%} ± {100 * margin:.1f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", default=catalogue.SYSTEMS)
    parser.add_argument("--fights", type=int, default=20, help="of search from each side; five times more in a duel")
    parser.add_argument("--forbid", action="store_true", help="take away the unbalanced manoeuvres")
    given = parser.parse_args()
    print("| System | Forbidden | `veteran` over `basic` | Mean | `search` over `veteran` | Mean | `--fights` |")
    print("| --- " * 7 + "|")
    for system in given.systems:
        mirrors = {path.stem: load(path) for path in shipped.mirrors(system)}
        banned = mirrors["duel"].mode.vocabulary.unbalanced if given.forbid else ()
        fields = [mirrors[name].changed(forbidding(mirrors[name], banned)) for name in SEARCHED]
        scripted = _scores(fields, "veteran", "basic", [SCRIPTED] * len(fields))
        searched = _scores(fields, "search", "veteran", [given.fights * times for times in SEARCHED.values()])
        cells = (catalogue.system(system).title, ", ".join(f"`{name}`" for name in banned), scripted, searched)
        print(f"| {' | '.join(cells)} | {given.fights} |", flush=True)
