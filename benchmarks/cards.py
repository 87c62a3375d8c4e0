"""A card for each shipped skirmish, as a Markdown table."""

import argparse
import math

from rixe.experiments import make_card
from rixe.scenarios import load, shipped

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help="shipped names or systems; all by default")
    parser.add_argument("--effort", type=float, default=0.25)
    parser.add_argument("--no-search", action="store_true", help="search takes many minutes in a large Fluid fight")
    given = parser.parse_args()
    print("| Scenario | Side | `basic` | `veteran` | `search` | Card | Card less `veteran` |\n" + "| --- " * 7 + "|")
    kept = possible = margin = 0.0
    searcher = "random" if given.no_search else "search"
    for name, path in shipped.encounters().items():
        if {name, path.parent.name} & set(given.scenarios or [name]) and load(name).spec.mode == "skirmish":
            card = make_card(name, seed=1, fights=6000, effort=given.effort, searcher=searcher)
            basic, veteran, search = (card.beside[agent] for agent in ("basic", "veteran", searcher))
            wins = [f"{showing.win.mean:.0%}" for showing in (basic, veteran, search, card.own)]
            wins[2] = "" if given.no_search else f"{wins[2]} of {search.fights}"
            lead = f"{-100 * veteran.change.mean:+.1f} ± {100 * veteran.change.half_width:.1f}"
            print(f"| `{name}` | {card.side} | {' | '.join(wins)} | {lead} |", flush=True)
            kept += card.own.win.mean - basic.win.mean
            possible += search.win.mean - basic.win.mean
            margin = math.hypot(margin, search.win.half_width)
    if not given.no_search:
        gains = f"cards gain {100 * kept:.0f} points and search {100 * possible:.0f} ± {100 * margin:.0f}"
        print(f"\nOver basic, {gains}: {kept / possible:.0%}.")
