"""Ready-made cards. The book describes what a card holds and prints none, so every figure here is ours."""

from typing import Any

from ...interface.gear import catalogue


def _weapon(kind: str, damage: str, att: int = 0, defence: int | None = None, **more: Any) -> dict[str, Any]:
    figures = {"kind": kind, "damage": [int(cell) for cell in damage.split()], "att": att or None, "def": defence}
    return {key: value for key, value in figures.items() if value is not None} | more


def _asset(effect: str, **figures: Any) -> dict[str, Any]:
    return {"effect": effect} | figures


WEAPONS = catalogue(
    "weapon",
    [
        ("dagger", "dague", _weapon("melee", "2 4 6")),
        ("club", "gourdin", _weapon("melee", "3 4 5")),
        ("staff", "bâton", _weapon("melee", "2 3 5", defence=15)),
        ("short sword", "épée courte", _weapon("melee", "3 5 7", defence=5)),
        ("long sword", "épée longue", _weapon("melee", "4 6 8", defence=10)),
        ("great sword", "espadon", _weapon("melee", "5 8 11", defence=5)),
        ("axe", "hache", _weapon("melee", "3 6 10")),
        ("mace", "masse", _weapon("melee", "5 6 7")),
        ("war hammer", "marteau de guerre", _weapon("melee", "4 7 9")),
        ("rapier", "rapière", _weapon("melee", "3 5 7", defence=10)),
        ("halberd", "hallebarde", _weapon("melee", "4 8 11", defence=5)),
        ("spear", "lance", _weapon("melee", "3 6 8", defence=10)),
        ("crowbar", "pied-de-biche", _weapon("melee", "3 5 6", defence=5)),
        ("shock baton", "matraque électrique", _weapon("melee", "4 5 7", defence=5)),
        ("stiletto", "stylet", _weapon("melee", "4 8 14", parries=False)),
        ("fangs", "crocs", _weapon("melee", "2 4 6", parries=False)),
        ("claws", "griffes", _weapon("melee", "3 5 8", parries=False)),
        ("throwing knives", "couteaux de lancer", _weapon("thrown", "2 3 5", 10, range=10, ammo=3)),
        ("javelin", "javelot", _weapon("thrown", "4 6 8", 10, range=25, ammo=1)),
        ("sling", "fronde", _weapon("bow", "2 3 5", 5, range=40, ammo=20, parries=False)),
        ("short bow", "arc court", _weapon("bow", "3 4 6", 10, range=50, ammo=20)),
        ("long bow", "arc long", _weapon("bow", "4 6 8", 10, range=100, ammo=20)),
        ("crossbow", "arbalète", _weapon("bow", "6 9 12", 20, range=80, ammo=12, magazine=1)),
        ("revolver", "revolver", _weapon("handgun", "5 7 10", 10, range=30, ammo=18, magazine=6, parries=False)),
        ("pistol", "pistolet", _weapon("handgun", "4 6 9", 15, range=30, ammo=30, magazine=15, parries=False)),
        ("laser pistol", "pistolet laser", _weapon("handgun", "5 7 9", 20, range=40, ammo=20, parries=False)),
        ("shotgun", "fusil de chasse", _weapon("shoulder", "6 10 14", 20, range=20, ammo=12, magazine=2)),
        ("rifle", "fusil", _weapon("shoulder", "7 9 12", 15, range=150, ammo=20, magazine=5)),
        ("plasma rifle", "fusil à plasma", _weapon("shoulder", "10 14 18", 15, range=80, recharge=1)),
        ("bottle", "bouteille", _weapon("object", "1 2 4", range=8, parries=False)),
        ("stool", "tabouret", _weapon("object", "2 3 5", range=5)),
        ("stones", "pierres", _weapon("object", "1 2 3", range=15, ammo=5, parries=False)),
        ("fire flask", "fiole incendiaire", _weapon("explosive", "3 5 7", 10, range=15, blast=2, ammo=1)),
        ("grenade", "grenade", _weapon("explosive", "6 10 14", 15, range=25, blast=4, ammo=1)),
        ("dynamite", "dynamite", _weapon("explosive", "8 12 18", 5, range=15, blast=5, ammo=1)),
    ],
    {
        "longsword": "long sword",
        "sword": "long sword",
        "épée": "long sword",
        "longbow": "long bow",
        "knife": "dagger",
        "couteau": "dagger",
        "poignard": "dagger",
        "bow": "short bow",
        "arc": "short bow",
    },
)

LATER_WEAPONS = (
    *("war hammer", "marteau de guerre", "rapier", "rapière", "halberd", "hallebarde"),
    *("couteau", "poignard", "bow", "arc"),
)

SHIELDS = catalogue(
    "shield",
    [
        ("makeshift shield", "bouclier de fortune", {"def": 0}),
        ("buckler", "bocle", {"def": 10}),
        ("round shield", "rondache", {"def": 15}),
        ("tower shield", "pavois", {"def": 20}),
        ("riot shield", "bouclier anti-émeute", {"def": 20}),
    ],
)

ARMOURS = catalogue(
    "armour",
    [
        ("heavy coat", "manteau épais", {"points": 2}),
        ("helmet", "casque", {"points": 2}),
        ("gambeson", "gambison", {"points": 3}),
        ("bracers", "brassards", {"points": 1}),
        ("greaves", "jambières", {"points": 1}),
        ("breastplate", "cuirasse", {"points": 8}),
        ("leather armour", "armure de cuir", {"points": 4}),
        ("chain mail", "cotte de mailles", {"points": 8}),
        ("plate armour", "armure de plates", {"points": 14}),
        ("bulletproof vest", "gilet pare-balles", {"points": 8}),
        ("combat suit", "combinaison de combat", {"points": 12}),
    ],
)

POWERS = catalogue(
    "Power",
    [
        ("whirlwind", "tourbillon", _asset("sweep", targets=3, cost=1)),
        ("shadow step", "pas de l'ombre", _asset("ambush")),
        ("fire bolt", "trait de feu", _asset("bolt", points=[5, 8, 11], range=30, cost=1)),
        ("forked lightning", "éclair fourchu", _asset("bolt", points=[4, 6, 8], range=20, targets=3, cost=3)),
        ("dread", "effroi", _asset("frighten", amount=20, rounds=3, range=15, targets=4, recharge=3)),
        ("healing touch", "toucher guérisseur", _asset("heal", points=[4, 6, 8], uses=3)),
        ("force field", "champ de force", _asset("ward", points=[4, 6, 8], range=10, uses=2)),
        ("battle cry", "cri de guerre", _asset("boost", amount=10, rounds=3, range=10, targets=4, uses=1)),
    ],
)

CONSUMABLES = catalogue(
    "consumable",
    [
        ("healing potion", "potion de soin", _asset("heal", points=[4, 6, 8])),
        ("medkit", "trousse de soins", _asset("heal", points=[3, 5, 7], uses=2)),
        ("bark salve", "onguent d'écorce", _asset("ward", points=[3, 4, 5])),
        ("stimulant", "stimulant", _asset("boost", amount=20, rounds=3)),
    ],
)
