"""A SYSTMJ shooting match whose odds are worked out here, without the engine.

Nobody defends. The hero is the faster, so it shoots first, at one foe until that one falls.
Each of its hits takes one hit point.
"""

import math
from collections import Counter
from typing import NamedTuple

HERO_HP, FOE_HP = "sides.party.Hero.max_hp", "sides.foes.Foe.max_hp"
HERO_ATT, FOE_ATT = "sides.party.Hero.weapons.bow.att", "sides.foes.Foe.weapons.bow.att"
FOES = "sides.foes.Foe.count"

# A bow hits under (FOR + 2 AGI + RAP) / 5 + ATT.
_HERO_SCORE, _FOE_SCORE = 41, 40


def archer(name, att=0, **keys):
    bow = {"name": "bow", "kind": "bow", "att": att, "damage": [1, 1, 1], "range": 500}
    return {"name": name, "max_hp": 3, "weapons": [bow]} | keys


def match(party=None, foes=None):
    def side(name, fighters):
        forbid = ["dodge", "parry", "block", "strike", "sneak", "movement"]
        return {"name": name, "agent": "basic", "forbid": forbid, "fighter": fighters}

    return {
        "system": "systmj",
        "distance": 20,
        "rules": {"wear_between_fights": False},
        "side": [
            side("party", party or [archer("Hero", stats={"RAP": 55})]),
            side("foes", foes or [archer("Foe", count=1)]),
        ],
    }


class Odds(NamedTuple):
    wins: Counter  # by the hero's hit points and arrows left
    death: float
    rounds: float

    @property
    def win(self):
        return sum(self.wins.values())


def odds(values=(), hp=None, arrows=math.inf, damage=(1, 1, 1)):
    """For `match()` with these paths changed. `hp` is what the hero starts with, and `damage` the foes' table."""
    values = {HERO_HP: 3, FOE_HP: 3, HERO_ATT: 0, FOE_ATT: 0, FOES: 1} | dict(values)
    hits, is_hit = (_HERO_SCORE + values[HERO_ATT]) / 100, (_FOE_SCORE + values[FOE_ATT]) / 100
    going = {(hp or values[HERO_HP], values[FOES] * values[FOE_HP], arrows): 1.0}
    wins, death, rounds = Counter(), 0.0, 0.0
    for _ in range(100):
        rounds, after = rounds + sum(going.values()), Counter()
        for (own, theirs, quiver), chance in going.items():
            shots = ((theirs - 1, hits), (theirs, 1 - hits)) if quiver else ((theirs, 1),)
            for left, shot in shots:
                if left == 0:
                    wins[own, quiver - 1] += chance * shot
                    continue
                for end, volley in _volley(own, math.ceil(left / values[FOE_HP]), is_hit, damage).items():
                    if end > 0:
                        after[end, left, max(0, quiver - 1)] += chance * shot * volley
                    elif 2 * end <= -values[HERO_HP]:
                        death += chance * shot * volley
        going = {state: chance for state, chance in after.items() if chance > 1e-12}
    return Odds(wins, death, rounds)


def _volley(hp, foes, chance, damage):
    """The hero's hit points afterwards. Nobody shoots at the fallen."""
    ends = Counter({hp: 1.0})
    for _ in range(foes):
        before, ends = ends, Counter()
        for own, weight in before.items():
            ends[own] += weight * (1 - chance if own > 0 else 1)
            for points in damage if own > 0 else ():
                ends[own - points] += weight * chance / len(damage)
    return ends


def agrees(estimate, truth):
    """Within four standard errors or so."""
    return abs(estimate.mean - truth) <= 2 * estimate.half_width
