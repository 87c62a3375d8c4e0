"""The book's gear (4.6, 4.7), under English names with the French ones as aliases.

Damage, ranges, attributes, hands of melee weapons, zones, protection, cover and penalties are the book's. Magazines,
reloading times, bursts, weights, and the hands of ranged weapons are ours: the book gives none. So is the common gear
that its tables lack.
"""

from typing import Any

from ...interface.gear import catalogue


def _melee(attribute: str, damage: str, hands: int, **more: Any) -> dict[str, Any]:
    return {"kind": "melee", "attribute": attribute, "damage": damage, "hands": hands, **more}


def _ranged(damage: str, metres: int, hands: int, **more: Any) -> dict[str, Any]:
    return {"kind": "ranged", "damage": damage, "range": metres, "hands": hands, **more}


def _explosive(damage: str, zone: int, weight: str) -> dict[str, Any]:
    return {"kind": "explosive", "damage": damage, "zone": zone, "weight": weight}


_COMMON_WEAPONS = [
    ("knife", "couteau", _melee("HAB", "1d4", 1, weight="light")),
    ("hatchet", "hachette", _melee("HAB", "1d6", 1, weight="light")),
    ("rapier", "rapière", _melee("HAB", "1d8+1", 1)),
    ("iron bar", "barre de fer", _melee("HAB", "1d6", 1)),
    ("baseball bat", "batte de base-ball", _melee("HAB", "1d6", 1)),
    ("revolver", "revolver", _ranged("1d8", 60, 1, magazine=6)),
    ("shotgun", "fusil de chasse", _ranged("3d6", 30, 2, magazine=2)),
    ("musket", "mousquet", _ranged("2d6", 60, 2, magazine=1, reload=3)),
]
_EVERYDAY_NAMES = {
    "dagger": ("poignard",),
    "knife": ("coutelas", "couteau de lancer", "throwing knife"),
    "long sword": ("épée", "sword"),
    "claymore": ("épée à deux mains", "two-handed sword", "greatsword"),
    "sabre": ("cimeterre", "scimitar"),
    "battle axe": ("hache", "axe"),
    "mace": ("masse",),
    "war hammer": ("marteau", "hammer"),
    "club": ("gourdin",),
    "infantry spear": ("lance",),
    "short bow": ("arc", "bow"),
}
_EVERYDAY = {alias: name for name, aliases in _EVERYDAY_NAMES.items() for alias in aliases}
LATER_WEAPONS = (*(name for entry in _COMMON_WEAPONS for name in entry[:2]), *_EVERYDAY)

WEAPONS = catalogue(
    "weapon",
    [
        ("staff", "bâton", _melee("HAB", "1d6", 1)),
        ("club", "massue primitive", _melee("HAB", "1d6", 1, weight="medium")),
        ("mace", "masse d'armes", _melee("HAB", "1d8", 1)),
        ("war hammer", "marteau de guerre", _melee("HAB", "1d8", 1, weight="medium")),
        ("flail", "fléau", _melee("HAB", "2d6", 1)),
        ("whip", "fouet", _melee("HAB", "1d6", 1)),
        ("battle axe", "hache de bataille", _melee("COR", "1d8", 1, weight="medium")),
        ("two-handed axe", "hache à deux mains", _melee("COR", "2d6", 2)),
        ("dagger", "dague", _melee("HAB", "1d6", 1, weight="light")),
        ("halberd", "hallebarde", _melee("COR", "3d6", 2)),
        ("javelin", "javelot", _melee("HAB", "1d8", 1, weight="light")),
        ("infantry spear", "lance d'infanterie", _melee("HAB", "3d6", 2)),
        ("cavalry lance", "lance de cavalerie", _melee("HAB", "3d6", 1, charge_from=6)),
        ("sabre", "sabre", _melee("HAB", "1d8+2", 1)),
        ("short sword", "épée courte", _melee("HAB", "1d8+2", 1)),
        ("long sword", "épée longue", _melee("HAB", "2d6", 1)),
        ("claymore", "claymore", _melee("COR", "3d6", 2)),
        ("torch", "torche", _melee("HAB", "1d6", 1, effect="fire")),  # 5.2
        ("short bow", "arc court", _ranged("1d6", 100, 2)),
        ("long bow", "arc long", _ranged("1d8", 100, 2)),
        ("sling", "fronde", _ranged("1d4", 100, 1)),
        ("staff sling", "bâton à fronde", _ranged("1d6", 120, 2)),
        ("blowgun", "sarbacane", _ranged("1d6/2", 30, 1)),
        ("light crossbow", "arbalète légère", _ranged("1d8", 225, 2, magazine=1)),
        ("crossbow", "arbalète standard", _ranged("1d8", 275, 2, magazine=1)),
        ("heavy crossbow", "arbalète lourde", _ranged("3d6", 330, 2, magazine=1, reload=2)),
        ("light pistol", "pistolet léger", _ranged("1d6", 60, 1, magazine=10)),
        ("pistol", "pistolet standard", _ranged("1d8", 60, 1, magazine=8)),
        ("heavy pistol", "pistolet lourd", _ranged("1d10+2", 45, 1, magazine=7)),
        ("light rifle", "fusil léger", _ranged("1d6", 80, 2, magazine=10)),
        ("rifle", "fusil standard", _ranged("2d6+3", 120, 2, magazine=5)),
        ("heavy rifle", "fusil lourd", _ranged("2d10+2", 120, 2, magazine=3)),
        ("assault rifle", "fusil d'assaut", _ranged("2d6+1", 90, 2, magazine=30, burst=True)),
        ("submachine gun", "pistolet mitrailleur", _ranged("1d10", 40, 2, magazine=32, burst=True)),
        ("laser pistol", "pistolet laser", _ranged("2d6", 30, 1)),
        ("laser rifle", "fusil laser", _ranged("3d6", 60, 2, one_armed=True)),
        ("dynamite", "bâton de dynamite", _explosive("2d6", 3, "light")),
        ("grenade", "grenade", _explosive("3d6", 6, "light")),
        ("molotov cocktail", "cocktail Molotov", _explosive("1d6+1", 3, "light")),
        ("home-made bomb", "bombe artisanale", _explosive("4d6", 8, "medium")),
        ("heavy bomb", "bombe lourde militaire", _explosive("10d6", 15, "heavy")),
        ("plastic explosive", "plastic", _explosive("8d6", 10, "medium")),
        *_COMMON_WEAPONS,
    ],
    {
        "longsword": "long sword",
        "shortsword": "short sword",
        "longbow": "long bow",
        "shortbow": "short bow",
        "saber": "sabre",
        "spear": "infantry spear",
        "massue": "club",
        "standard crossbow": "crossbow",
        "standard pistol": "pistol",
        "standard rifle": "rifle",
        "arbalète": "crossbow",
        "pistolet": "pistol",
        "fusil": "rifle",
        "AK 47": "assault rifle",
        "Uzi": "submachine gun",
        **_EVERYDAY,
    },
)

MATERIALS = catalogue(
    "material",
    [
        ("soft leather", "cuir souple", {"protection": "1d4-2"}),
        ("hard leather", "cuir rigide", {"protection": "1d4-1"}),
        ("studded leather", "cuir clouté", {"protection": "1d4"}),
        ("sewn rings", "mailles cousues", {"protection": "1d6-1"}),
        ("chain", "mailles enchaînées", {"protection": "1d6"}),
        ("brigandine", "brigandine", {"protection": "1d6+1"}),
        ("sewn plates", "plaques métalliques cousues", {"protection": "1d6+2"}),
        ("overlapping plates", "plaques métalliques superposées", {"protection": "1d8+1"}),
        ("solid metal", "métal plein", {"protection": "1d10+1"}),
        ("kevlar", "kevlar", {"protection": "1d6", "projectiles_only": True}),
        ("plastection", "plastection", {"protection": "1d20"}),
    ],
)

_TRUNK = [9, 10, 11, 12, 13]
_ALL_BUT_WINGS = [number for number in range(1, 21) if number not in (3, 6)]


def _suit(protection: str, penalty: int, covers: list[int], **more: Any) -> dict[str, Any]:
    return {"protection": protection, "penalty": penalty, "covers": sorted(covers), **more}


# Ours, from the book's materials.
_COMMON_ARMOURS = [
    ("helmet", "casque", _suit("1d10+1", 0, [1])),
    ("great helm", "heaume", _suit("1d10+1", 0, [1, 2])),
    ("leather cap", "casque de cuir", _suit("1d4-1", 0, [1])),
    ("mail coif", "camail", _suit("1d6", 0, [1, 2])),
    ("kevlar helmet", "casque en kevlar", _suit("1d6", 0, [1], projectiles_only=True)),
    ("breastplate", "cuirasse", _suit("1d10+1", 0, [9, 10, 11, 12])),
    ("bracers", "brassards", _suit("1d4-1", 0, [4, 7])),
    ("gauntlets", "gantelets", _suit("1d8+1", 0, [5, 8])),
    ("greaves", "jambières", _suit("1d10+1", 0, [16, 19])),
    ("boots", "bottes", _suit("1d4-2", 0, [16, 17, 19, 20])),
]
LATER_ARMOURS = tuple(name for entry in _COMMON_ARMOURS for name in entry[:2])

ARMOURS = catalogue(
    "armour",
    [
        ("leather jacket", "veste de cuir", _suit("1d4-2", 0, [3, 4, 6, 7, *_TRUNK])),
        ("leather coat", "manteau de cuir", _suit("1d4-2", 0, [3, 4, 6, 7, *_TRUNK, 14, 15, 16, 18])),
        ("leather hood", "cagoule de cuir", _suit("1d4-1", 0, [1, 2])),
        ("leather tunic", "tunique de cuir", _suit("1d4-1", 0, _TRUNK)),
        ("chain shirt", "chemise de mailles", _suit("1d6", -1, [4, 7, *_TRUNK])),
        ("chain mail", "cotte de mailles", _suit("1d6", -1, [4, 7, *_TRUNK, 15, 18])),
        ("full plate", "armure complète", _suit("1d10+1", -2, _ALL_BUT_WINGS)),
        ("bulletproof vest", "gilet pare-balles", _suit("1d6", 0, [9, 10, 11, 12], projectiles_only=True)),
        ("space armour", "armure spatiale", _suit("1d20", -1, _ALL_BUT_WINGS)),
        *_COMMON_ARMOURS,
    ],
    {
        "hauberk": "chain mail",
        "full armour": "full plate",
        "space armor": "space armour",
        "gillet par-balles": "bulletproof vest",
    },
)


def _shield(protection: str, points: int, zones: int) -> dict[str, Any]:
    return {"protection": protection, "hp": points, "zones": zones}


SHIELDS = catalogue(
    "shield",
    [
        ("wooden heater", "écu de bois", _shield("1d4", 30, 1)),
        ("metal heater", "écu de métal", _shield("1d6", 60, 1)),
        ("wooden round shield", "rondache de bois", _shield("1d4", 50, 1)),
        ("metal round shield", "rondache de métal", _shield("1d6", 100, 1)),
        ("wooden targe", "targe de bois", _shield("1d4", 70, 2)),
        ("metal targe", "targe de métal", _shield("1d8", 150, 2)),
        ("wooden pavise", "pavois de bois", _shield("1d4", 70, 3)),
        ("metal pavise", "pavois de métal", _shield("1d8", 160, 3)),
    ],
)
