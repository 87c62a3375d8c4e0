"""Spells and potions. The book lists no spell, and gives one potion (6.3): all the others are ours."""

from typing import Any

from ...interface.gear import catalogue


def _physical(cost: int, metres: int, **more: Any) -> dict[str, Any]:
    return {"kind": "physical", "cost": cost, "range": metres, **more}


def _mental(cost: int, metres: int, **more: Any) -> dict[str, Any]:
    return {"kind": "mental", "cost": cost, "range": metres, **more}


SPELLS = catalogue(
    "spell",
    [
        ("arcane dart", "trait arcanique", _physical(2, 40, damage="1d8")),
        ("fire bolt", "trait de feu", _physical(4, 30, damage="2d6", effect="fire")),
        ("fireball", "boule de feu", _physical(8, 30, damage="2d6", effect="fire", radius=3, initiative=-3)),
        ("lightning", "éclair", _physical(5, 30, effect={"kind": "shock", "damage": "2d4"})),
        ("gust", "bourrasque", _physical(3, 15, effect={"kind": "fall", "height": 3})),
        ("mind spike", "pointe mentale", _mental(3, 20, damage="1d6")),
        ("sleep", "sommeil", _mental(8, 15, state="asleep", difficulty=-2)),
        ("hold", "paralysie", _mental(5, 20, state="paralysed", rounds=1)),
        ("daze", "hébétude", _mental(2, 20, state="hindered", rounds=3)),
        ("dread", "effroi", _mental(3, 20, effect={"kind": "fear", "damage": "1d10", "least": "1d4"})),
        ("mend", "soins", {"cost": 3, "range": 10, "healing": "1d6+1"}),
        ("stoneskin", "peau de pierre", {"cost": 3, "range": 10, "protection": "1d4", "rounds": 5}),
        ("soothe", "apaisement", {"cost": 2, "range": 10, "sanity": "1d6"}),
    ],
)

POTIONS = catalogue(
    "potion",
    [
        ("healing potion", "potion de guérison", {"doses": 3, "healing": "1d6"}),
        ("antidote", "contrepoison", {"doses": 1, "antidote": True}),
        ("calming draught", "décoction relaxante", {"doses": 2, "sanity": "1d4"}),
    ],
    {"potion de soins": "healing potion"},
)
