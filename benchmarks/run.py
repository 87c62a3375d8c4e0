"""Print every figure of speed, or those of the parts named: python benchmarks/run.py [PART]..."""

import importlib
import sys

# Commands go first: a child's peak memory starts from that of the process that made it.
PARTS = ("commands", "engine", "agents", "environments", "lab", "app")

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"there is no part {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
    for part in (part for part in PARTS if part in (sys.argv[1:] or PARTS)):
        print(f"\n{part}")
        for name, value in importlib.import_module(part).measure().items():
            print(f"  {name:<62}{value:>12,.{0 if value >= 100 else 2}f}", flush=True)
