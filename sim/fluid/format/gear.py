"""Gear by the book's classes (4.4.1), the names of stats, and the Traits whose names say what they serve in.

The book scores classes of weapon and gives a few examples of each. The other names, and the ranges of what is thrown,
are ours.
"""

from collections.abc import Iterable
from typing import Any

from ...interface.gear import catalogue
from ...language.names import Vocabulary, fold, suggestion
from ...language.translation import tr


def _melee(score: int, trait: str, **more: Any) -> dict[str, Any]:
    return {"score": score, "trait": trait, **more}


def _ranged(score: int, trait: str, **more: Any) -> dict[str, Any]:
    return _melee(score, trait, ranged=True, **more)


WEAPONS = catalogue(
    "weapon",
    [
        ("dagger", "dague", _melee(1, "dagger")),
        ("knife", "couteau", _melee(1, "dagger")),
        ("stiletto", "stylet", _melee(1, "dagger")),
        ("poniard", "poignard", _melee(1, "dagger")),
        ("club", "gourdin", _melee(1, "mace")),
        ("staff", "bâton", _melee(1, "staff", hands=2)),
        ("sword", "épée", _melee(2, "sword")),
        ("rapier", "rapière", _melee(2, "sword", attribute="AGI")),
        ("sabre", "sabre", _melee(2, "sword")),
        ("short sword", "épée courte", _melee(2, "sword")),
        ("longsword", "épée longue", _melee(2, "sword")),
        ("scimitar", "cimeterre", _melee(2, "sword")),
        ("battle axe", "hache d'arme", _melee(2, "axe")),
        ("war hammer", "marteau de guerre", _melee(2, "mace")),
        ("flail", "fléau", _melee(2, "mace")),
        ("axe", "hache", _melee(2, "axe")),
        ("mace", "masse", _melee(2, "mace")),
        ("spear", "lance", _melee(2, "spear")),
        ("two-handed sword", "épée à deux mains", _melee(3, "sword")),
        ("two-handed axe", "hache à deux mains", _melee(3, "axe")),
        ("halberd", "hallebarde", _melee(3, "spear")),
        ("claws", "griffes", _melee(1, "claws", natural=True)),
        ("fangs", "crocs", _melee(1, "fangs", natural=True)),
        ("sling", "fronde", _ranged(1, "sling", range=100)),
        ("throwing knives", "couteaux de lancer", _ranged(1, "throwing", range=20)),
        ("javelins", "javelots", _ranged(2, "throwing", range=50)),
        ("bow", "arc", _ranged(2, "bow", hands=2)),
        ("shortbow", "arc court", _ranged(2, "bow", hands=2)),
        ("longbow", "arc long", _ranged(2, "bow", hands=2)),
        ("crossbow", "arbalète", _ranged(3, "crossbow")),
        ("pistol", "pistolet", _ranged(3, "pistol", hands=1)),
        ("revolver", "revolver", _ranged(3, "pistol", hands=1)),
        ("musket", "mousquet", _ranged(3, "rifle")),
        ("rifle", "fusil", _ranged(3, "rifle")),
    ],
    {"greatsword": "two-handed sword", "hache d'armes": "battle axe"},
)

ARMOURS = catalogue(
    "armour",
    [
        ("clothes", "vêtements", {"score": 0}),
        ("leather", "cuir", {"score": 1}),
        ("furs", "fourrures", {"score": 1}),
        ("chain mail", "cotte de mailles", {"score": 2}),
        ("plate", "armure de plates", {"score": 3}),
        ("bulletproof vest", "gilet pare-balles", {"score": 3}),
    ],
    {
        "cuir épais": "leather",
        "armure de cuir": "leather",
        "leather armour": "leather",
        "mail": "chain mail",
        "plates": "plate",
    },
)

SHIELDS = catalogue(
    "shield",
    [
        ("buckler", "targe", {"score": 1}),
        ("round shield", "rondache", {"score": 2}),
        ("tower shield", "pavois", {"score": 3}),
    ],
    {
        "petit bouclier": "buckler",
        "small shield": "buckler",
        "bouclier": "round shield",
        "shield": "round shield",
        "écu": "round shield",
        "grand bouclier": "tower shield",
        "large shield": "tower shield",
    },
)

STAT_NAMES = {
    "force": "FOR",
    "strength": "FOR",
    "constitution": "CON",
    "agilité": "AGI",
    "adresse": "AGI",
    "agility": "AGI",
    "perception": "PER",
    "intelligence": "INT",
    "volonté": "VOL",
    "will": "VOL",
    "charisme": "CHA",
    "charisma": "CHA",
    "connaissances": "CONN",
    "knowledge": "CONN",
    "magie": "MAG",
    "magic": "MAG",
}

UNARMED = "unarmed"
SHIELD = "shield"

# What a Trait serves in when the fighter's `uses` does not say.
KNOWN_TRAITS: Vocabulary[tuple[str, ...]] = Vocabulary(
    "Trait",
    {
        UNARMED: (),
        SHIELD: (),
        "throwing": (),
        "dodge": ("dodge", "disengage", "melee"),
        "parry": ("parry",),
        "acrobatics": ("dodge", "disengage", "melee"),
        "athletics": ("disengage", "assist"),
        "berserk": ("melee",),
        "charge": ("charge",),
        "two weapons": ("two_weapons",),
        "medicine": ("medicine",),
        "sorcery": ("spell",),
        "composure": ("sanity", "resistance"),
    },
    {
        "mains nues": UNARMED,
        "combat à mains nues": UNARMED,
        "brawling": UNARMED,
        "bouclier": SHIELD,
        "lancer": "throwing",
        "esquive": "dodge",
        "parade": "parry",
        "acrobatie": "acrobatics",
        "athlétisme": "athletics",
        "combat à deux armes": "two weapons",
        "combat à deux mains": "two weapons",
        "médecine": "medicine",
        "sorcellerie": "sorcery",
        "sang-froid": "composure",
    },
)


def trait_key(name: str) -> str:
    """The form under which two names of one Trait are equal, in either language."""
    return fold(KNOWN_TRAITS.find(name) or WEAPONS.find(name) or name)


def not_among(name: str, skills: Iterable[str]) -> str:
    return tr('"{name}" is not among its skills. {suggestion}', name=name, suggestion=suggestion(name, skills))
