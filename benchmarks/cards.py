"""A card for each shipped skirmish: python benchmarks/cards.py EFFORT [SYSTEM]... It prints a Markdown table."""

import math
import sys

from rixe.experiments import make_card
from rixe.scenarios import load, shipped

RIVALS = ("basic", "veteran", "search")

if __name__ == "__main__":
    print("| Scenario | Side | `basic` | `veteran` | `search` | Card | Card less `veteran` |\n" + "| --- " * 7 + "|")
    kept = possible = margin = 0.0
    for name, path in shipped.encounters().items():
        if path.parent.name in (sys.argv[2:] or [path.parent.name]) and load(name).spec.mode == "skirmish":
            card = make_card(name, seed=1, fights=6000, effort=float(sys.argv[1]), searcher="search")
            basic, veteran, search = (card.beside[agent] for agent in RIVALS)
            wins = [f"{showing.win.mean:.0%}" for showing in (basic, veteran, search, card.own)]
            wins[2] += f" of {search.fights}"
            lead = f"{-100 * veteran.change.mean:+.1f} ± {100 * veteran.change.half_width:.1f}"
            print(f"| `{name}` | {card.side} | {' | '.join(wins)} | {lead} |", flush=True)
            kept += card.own.win.mean - basic.win.mean
            possible += search.win.mean - basic.win.mean
            margin = math.hypot(margin, search.win.half_width)
    gains = f"cards gain {100 * kept:.0f} points and search {100 * possible:.0f} ± {100 * margin:.0f}"
    print(f"\nOver basic, {gains}: {kept / possible:.0%}.")
