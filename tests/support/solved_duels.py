"""Small RPG 2.0 duels solved by value iteration, from the book's rules and with no use of the engine.

A is always the faster, so it declares last and acts first. Each round it chooses a posture, and whether to wound or to
knock out. What else it could do is forbidden, or is plainly worse: bare hands, a dodge, an aim with no locations.
"""

import math
from dataclasses import dataclass
from functools import cache

from icepool import d

from .table import two_sides

POSTURES = {"normal": (1, 1), "offensive": (2, 0), "defensive": (0, 2)}  # attacks and defences
BASIC = [("normal", False)]
EVERY_PLAN = [(posture, knocks_out) for posture in POSTURES for knocks_out in (False, True)]


@dataclass(frozen=True)
class Duellist:
    hab: int
    melee: int
    cor: int
    hp: int
    dice: tuple[int, int]

    @property
    def damage(self):
        bonus = {5: 0, 6: 0, 7: 1, 8: 1}.get(self.cor, d(4))
        die = self.dice[0] @ d(self.dice[1]) + bonus
        return [(points, float(die.probability(points))) for points in die.outcomes()]

    def table(self, name, forbid):
        return {
            "name": name,
            "stats": {"HAB": self.hab, "COR": self.cor},
            "skills": {"melee": self.melee},
            "max_hp": self.hp,
            "weapons": [{"name": "blade", "damage": "{}d{}".format(*self.dice)}],
            "forbid": ["disarm", "delay", "flee", "back_away", "charge", *forbid],
        }


def _chance(value):
    return max(1, min(19, value)) / 20


@cache
def _blows(striker, victim, hp, attacks, defences, knocks_out, number=1, unbroken=True):
    """The chance of each number of hit points left to the victim, 0 for out. Offensive blows chain while all land."""
    if hp <= 0:
        return {0: 1.0}
    if number > attacks and not (attacks == 2 and unbroken):
        return {hp: 1.0}
    value = striker.hab + striker.melee - math.ceil(victim.melee / 2) - max(0, number - 2)
    margins = [max(0, value - face) for face in range(1, 20) if face <= value or face == 1]
    parried = sum(_chance(victim.hab + victim.melee - margin - 1) for margin in margins) / 20 if defences else 0
    landed, left = len(margins) / 20 - parried, max(0, defences - 1)
    harm = [(1, _chance(victim.cor)), (hp, 1 - _chance(victim.cor))] if knocks_out else striker.damage
    branches = [(1 - len(margins) / 20, hp, defences, False), (parried, hp, left, False)]
    branches += [(landed * chance, hp - points, left, unbroken) for points, chance in harm]
    outcome = {}
    for chance, rest, guard, whole in (branch for branch in branches if branch[0]):
        for end, more in _blows(striker, victim, rest, attacks, guard, knocks_out, number + 1, whole).items():
            outcome[end] = outcome.get(end, 0) + chance * more
    return outcome


@dataclass(frozen=True)
class Duel:
    a: Duellist
    b: Duellist
    b_posture: str

    def scenario(self):
        """B is left one way to play, which every agent then takes."""
        unused = {"normal": ["offensive", "defensive"], "offensive": ["defensive"]}[self.b_posture]
        tables = self.a.table("A", []), self.b.table("B", ["knock_out", "aim", *unused])
        return two_sides("rpg2", *tables, rules={"local_hp": False}).with_agents({"b": "berserker"})

    def win_chance(self, plans):
        """If A takes the best of these plans in each round."""
        return self.solve(plans)[0][self.a.hp, self.b.hp]

    def solve(self, plans):
        """A's win chance by the hit points of both, and a function that gives it after one round of any plan."""
        attacks, defences = POSTURES[self.b_posture]
        values = {(ours, theirs): 0.0 for theirs in range(1, self.b.hp + 1) for ours in range(1, self.a.hp + 1)}

        def worth(ours, theirs, posture, knocks_out):
            dealt = _blows(self.a, self.b, theirs, POSTURES[posture][0], defences, knocks_out)
            taken = _blows(self.b, self.a, ours, attacks, POSTURES[posture][1], False)
            onward = sum(p * q * values[i, j] for j, p in dealt.items() if j for i, q in taken.items() if i)
            return dealt.get(0, 0) + onward

        for state in values:  # hit points never rise, so each state needs only itself and those before it
            while (better := max(worth(*state, *plan) for plan in plans)) > values[state] + 1e-9:
                values[state] = better
        return values, worth


DUELS = {
    "a foe who cannot be knocked out": Duel(Duellist(13, 2, 5, 12, (2, 6)), Duellist(4, 9, 19, 16, (1, 8)), "normal"),
    "a guard worth keeping": Duel(Duellist(13, 9, 5, 5, (1, 8)), Duellist(4, 10, 18, 22, (2, 6)), "normal"),
    "a wild foe, best stunned": Duel(Duellist(13, 0, 5, 10, (2, 6)), Duellist(4, 10, 7, 20, (1, 8)), "offensive"),
}
