"""Generic gear, under English names with the French ones as aliases.

The summary lists none. docs/systems/degenesis.md says which figures come from elsewhere; the rest are ours.
"""

from typing import Any

from ...interface.gear import catalogue


def _arm(damage: str, handling: int, *qualities: str, **more: Any) -> dict[str, Any]:
    figures = {"damage": damage, "handling": handling, **more, "qualities": list(qualities)}
    return {key: value for key, value in figures.items() if value or value is False}


def _gun(damage: str, near: int, far: int, magazine: int, *qualities: str) -> dict[str, Any]:
    return _arm(damage, 0, *qualities, range=[near, far], magazine=magazine, firearm=True)


def _bow(damage: str, near: int, far: int, *qualities: str, **more: Any) -> dict[str, Any]:
    return _arm(damage, 0, *qualities, range=[near, far], magazine=1, firearm=False, **more)


WEAPONS = catalogue(
    "weapon",
    [
        ("knuckleduster", "poing américain", _arm("1+F/2", 1, "blunt", skill="brawl")),
        ("wrist blade", "bracelet-poignard", _arm("2+F/3", 1, "smooth running (3)", skill="brawl")),
        ("knife", "couteau", _arm("2+F/3", 1, "smooth running (2)")),
        ("club", "gourdin", _arm("2+F/2", 0, "blunt")),
        ("glass dagger", "dague de verre", _arm("4+F/3", 0, "fragile")),
        ("staff", "bâton", _arm("2+F/3", 0, "blunt")),
        ("mace", "masse d'armes", _arm("4+F/3", 0, "blunt")),
        ("machete", "machette", _arm("4+F/3", 0)),
        ("spear", "lance", _arm("4+F/3", 0, "piercing (2)")),
        ("sword", "épée", _arm("6+F/3", 0)),
        ("axe", "hache", _arm("5+F/2", -1)),
        ("sledgehammer", "masse", _arm("4+F", -1, "impact (2)", "blunt")),
        ("shock rod", "électrocuteur", _arm("6", 0, "dazed")),
        ("throwing knife", "couteau de lancer", _arm("3+F/3", 0, range=[4, 10], thrown=True, ammo=3)),
        ("javelin", "javelot", _arm("4+F/2", 0, range=[10, 25], thrown=True, ammo=2)),
        ("sling", "fronde", _bow("4", 10, 30, "blunt")),
        ("bow", "arc", _bow("6", 15, 50)),
        ("crossbow", "arbalète", _bow("9", 15, 60, "piercing (3)", reload=2)),
        ("dart gun", "pistolet à fléchettes", _bow("1", 8, 20, "fatal")),
        ("musket", "mousquet", _gun("9", 10, 40, 1, "muzzle loader")),
        ("pipe gun", "pistolet artisanal", _gun("7", 8, 25, 4, "jamming")),
        ("pistol", "pistolet", _gun("9", 10, 40, 12)),
        ("revolver", "revolver", _gun("10", 10, 40, 6)),
        ("shotgun", "fusil à pompe", _gun("10", 6, 20, 4, "scatter")),
        ("double-barreled shotgun", "fusil à deux coups", _gun("8", 6, 20, 2, "scatter", "double barreled")),
        ("lever carbine", "carabine à levier", _gun("8", 25, 100, 8, "single loader (2)")),
        ("wall gun", "fusil de rempart", _gun("13", 50, 400, 5, "armour piercing", "thunder strike")),
        ("hunting rifle", "fusil de chasse", _gun("9", 40, 150, 4)),
        ("submachine gun", "pistolet mitrailleur", _gun("7", 10, 40, 30, "salvoes (5)", "jamming")),
        ("assault rifle", "fusil d'assaut", _gun("11", 30, 120, 30, "salvoes (3)")),
        ("sonic emitter", "vocodeur", _bow("5", 5, 15, "dazed", "piercing (6)") | {"magazine": 6}),
    ],
    {"brass knuckles": "knuckleduster", "dagger": "knife", "massue": "club", "marteau": "sledgehammer"},
)

ARMOURS = catalogue(
    "armour",
    [
        ("helmet", "casque", {"rating": 1}),
        ("furs", "fourrures", {"rating": 1}),
        ("leather", "cuir", {"rating": 2}),
        ("scrap plates", "plaques de récupération", {"rating": 3}),
        ("tin plates", "tôles", {"rating": 3, "qualities": ["unstable (8)"]}),
        ("mail", "mailles", {"rating": 4}),
        ("kevlar", "kevlar", {"rating": 4, "qualities": ["bulletproof (7)"]}),
        ("plate", "plates", {"rating": 5}),
        ("hardened plate", "plates trempées", {"rating": 6, "qualities": ["brittle (12)"]}),
        ("cast armour", "armure moulée", {"rating": 5, "qualities": ["massive (7)"]}),
    ],
    {"chain mail": "mail", "cotte de mailles": "mail"},
)

SHIELDS = catalogue(
    "shield", [("shield", "bouclier", {"defence": 1}), ("tower shield", "pavois", {"defence": 2})], {"écu": "shield"}
)
