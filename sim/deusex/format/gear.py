"""Gear, under English names with French ones as aliases.

The multipliers follow the book's table (Blessures). Ranges, magazines, radii and all armour are ours. A magazine counts
attacks, so that of an automatic weapon counts bursts.
"""

from typing import Any

from ...interface.gear import catalogue

PISTOL = "pistol"  # as a multiplier: whatever `pistol_multiplier` says


def _hand(multiplier: float, skill: str, **more: Any) -> dict[str, Any]:
    return {"multiplier": multiplier, "skill": skill, **more}


def _gun(multiplier: float | str, metres: int, magazine: int, **more: Any) -> dict[str, Any]:
    return {"multiplier": multiplier, "skill": "firearms", "range": metres, "magazine": magazine, **more}


WEAPONS = catalogue(
    "weapon",
    [
        ("improvised weapon", "arme improvisée", _hand(0.5, "brawl")),
        ("bottle", "bouteille", _hand(0.5, "brawl", range=10)),
        ("cobblestone", "pavé", _hand(0.5, "brawl", range=15)),
        ("crowbar", "pied-de-biche", _hand(1, "brawl")),
        ("baseball bat", "batte de base-ball", _hand(1, "brawl")),
        ("baton", "matraque", _hand(1, "brawl")),
        ("tonfa", "tonfa", _hand(1, "martial_arts")),
        ("brass knuckles", "poing américain", _hand(1, "brawl")),
        ("knife", "couteau", _hand(1, "blades", range=10)),
        ("machete", "machette", _hand(1, "blades")),
        ("fire axe", "hache d'incendie", _hand(1, "blades")),
        ("sword", "épée", _hand(1, "blades")),
        ("javelin", "javelot", _hand(1, "blades", range=30, melee=False)),
        ("throwing knives", "couteaux de lancer", _hand(1, "blades", range=10, ammo=3, melee=False)),
        ("bow", "arc", _hand(1, "archery", range=50, ammo=20)),
        ("crossbow", "arbalète", _gun(1, 50, 1)),
        ("pistol", "pistolet", _gun(PISTOL, 50, 15)),
        ("revolver", "revolver", _gun(PISTOL, 50, 6)),
        ("heavy pistol", "pistolet de gros calibre", _gun(2, 50, 7)),
        ("shotgun", "fusil de chasse", _gun(2, 40, 2)),
        ("pump shotgun", "fusil à pompe", _gun(2, 40, 6)),
        ("hunting rifle", "carabine", _gun(2, 300, 5)),
        ("submachine gun", "mitraillette", _gun(3, 100, 6)),
        ("assault rifle", "fusil d'assaut", _gun(3, 300, 10)),
        ("sniper rifle", "fusil de précision", _gun(3, 800, 5)),
        ("machine gun", "mitrailleuse", _gun(3, 600, 20)),
        ("grenade", "grenade", _hand(5, "firearms", range=30, radius=5)),
        ("petrol bomb", "cocktail Molotov", _hand(2, "brawl", range=20, radius=2)),
        ("rocket launcher", "lance-roquette", _gun(5, 300, 1, radius=5, ammo=3)),
        ("mortar", "mortier", _gun(5, 2000, 1, radius=10, ammo=6)),
    ],
    {
        "bat": "baseball bat",
        "batte": "baseball bat",
        "handgun": "pistol",
        "arme de poing": "pistol",
        "axe": "fire axe",
        "hache": "fire axe",
        "katana": "sword",
        "rifle": "hunting rifle",
        "fusil": "hunting rifle",
        "pistolet-mitrailleur": "submachine gun",
        "lance-roquettes": "rocket launcher",
        "Uzi": "submachine gun",
        "M16": "assault rifle",
        "war weapon": "assault rifle",
        "arme de guerre": "assault rifle",
        "rocket": "rocket launcher",
        "shell": "mortar",
        "obus": "mortar",
    },
)

LATER_WEAPONS = (
    *("brass knuckles", "poing américain", "bow", "arc", "petrol bomb", "cocktail Molotov", "arme de poing"),
    *("axe", "hache", "katana", "rifle", "fusil", "pistolet-mitrailleur", "lance-roquettes"),
)

ARMOURS = catalogue(
    "armour",
    [
        ("leather jacket", "blouson de cuir", {"protection": 1}),
        ("helmet", "casque", {"protection": 1}),
        ("riot shield", "bouclier anti-émeute", {"protection": 2}),
        ("riot gear", "tenue anti-émeute", {"protection": 2}),
        ("bulletproof vest", "gilet pare-balles", {"protection": 3}),
        ("plate carrier", "porte-plaques", {"protection": 5}),
    ],
)
