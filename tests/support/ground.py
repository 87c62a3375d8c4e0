"""Fights among walls, for any system."""

import math
import random

from rixe.agents.runtime.simulator import Simulator
from rixe.scenarios import load

# From each bestiary: a hero with a blade, a foe with one, and a shooter.
CASTS = {
    "rpg2": ("warrior", "goblin", "ranger"),
    "fluid": ("sellsword", "thug", "hunter"),
    "degenesis": ("breaker", "cutthroat", "gunhand"),
    "deusex": ("martial artist", "knife fighter", "police officer"),
    "systmj": ("shieldmaiden", "outlaw", "marksman"),
}
ROOM = {"points": [[0, 0.5], [0, 4], [-8, 4], [-8, -4], [0, -4], [0, -0.5]]}


def door(state="closed"):
    return {"name": "way in", "points": [[0, -0.5], [0, 0.5]], "state": state}


def one(like, at, **more):
    return {"like": like, "at": list(at), "flee_at": "never"} | more


def fight_of(system, ours, theirs, agents=("veteran", "veteran"), goal=None, **top):
    sides = [{"name": "us", "fighter": ours} | ({"goal": goal} if goal else {}), {"name": "them", "fighter": theirs}]
    return load({"system": system, "side": sides} | top).with_agents(dict(zip(("us", "them"), agents, strict=True)))


def played(scenario, fights):
    """The simulator at the end of each fight, with its history."""
    simulator = Simulator(scenario, logged=True)
    for number in range(fights):
        simulator.begin(1, number)
        yield simulator


def told(simulator, kind):
    return [event for event in simulator.history if event.kind == kind]


def random_ground(system, seed):
    """Walls and doors at any angle, with a mixed band on either side."""
    rng = random.Random(seed)

    def line(points):
        path = [[rng.uniform(-9, 9), rng.uniform(-9, 9)]]
        for _ in range(points - 1):
            angle, metres = rng.uniform(0, 2 * math.pi), rng.uniform(1, 6)
            path.append([path[-1][0] + metres * math.cos(angle), path[-1][1] + metres * math.sin(angle)])
        return path

    walls = [{"points": line(rng.randint(2, 4)), "blocks": rng.choice(["all", "all", "movement"])} for _ in range(9)]
    doors = [{"points": line(2), "state": rng.choice(["closed", "open", "locked"])} for _ in range(3)]
    while True:
        bands = [
            [
                one(like, (rng.uniform(-9, 9), rng.uniform(-9, 9)), name=f"{side}{number}")
                for number, like in enumerate((*CASTS[system], CASTS[system][1]))
            ]
            for side in "ab"
        ]
        try:
            return fight_of(system, *bands, wall=walls, door=doors, max_rounds=15)
        except ValueError as error:
            assert "starts in a wall" in str(error)
