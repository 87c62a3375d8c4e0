"""What a freely named Trait is about, from the French and English words in its name (2.3)."""

import re
from functools import lru_cache

from ...language.names import fold
from .gear import SHIELD, UNARMED, WEAPONS

# Topics beside the names of weapons and of their families.
ANY_MELEE, ANY_RANGED, ANY_MAGIC, THRUST = "any melee", "any ranged", "any magic", "thrust"
_NOT_A_SKILL, _NOTHING = "not a skill", "nothing"

_ARMS = {
    "sword": "épée, épéiste, escrime, escrimeur, escrimeuse, bretteur, bretteuse, duelliste, spadassin, fine lame,"
    " glaive, katana, fleuret, sword, swordsman, swordswoman, swordsmanship, swordplay, fencing, fencer, duellist,"
    " duelist",
    "sabre": "sabreur, sabreuse, saber",
    "dagger": "dague, couteau, poignard, surin, surineur, dagger, knife, knives",
    "axe": "hache, hachette, axe, axeman, hatchet",
    "mace": "masse, massue, marteau, matraque, arme contondante, armes contondantes, mace, hammer, cudgel",
    "spear": "lance, lancier, pique, piquier, épieu, hast, spear, spearman, pike, pikeman, polearm",
    "halberd": "hallebardier, halberdier",
    "staff": "bâton, staff, quarterstaff",
    "claws": "griffe, serres, claw, talon",
    "fangs": "croc, mâchoire, morsure, fang, jaw, bite",
    "bow": "arc, archer, archère, archerie, tir à l'arc, bow, bowman, archery",
    "crossbow": "arbalète, arbalétrier, arbalétrière, tir à l'arbalète, crossbow, crossbowman",
    "sling": "fronde, frondeur, lance-pierre, sling, slinger",
    "throwing": "lancer, lanceur, lanceuse, arme de jet, armes de jet, throwing, thrower",
    "pistol": "pistolet, pistolero, arme de poing, armes de poing, pistol, handgun, gunslinger",
    "rifle": "fusil, fusilier, carabine, arquebuse, rifle, rifleman, shotgun, sniper",
    "pistol, rifle": "arme à feu, armes à feu, firearm, gun",
    UNARMED: "mains nues, main nue, bagarre, bagarreur, bagarreuse, boxe, boxeur, lutte, lutteur, pugilat, poing,"
    " art martial, arts martiaux, karaté, judo, kung-fu, unarmed, brawl, brawler, brawling, boxing, boxer, wrestling,"
    " wrestler, martial art, fist",
    SHIELD: "bouclier, shield",
    ANY_MELEE: "mêlée, corps à corps, arme blanche, armes blanches, combat rapproché, maître d'armes, guerrier,"
    " guerrière, combattant, combattante, gladiateur, soldat, close combat, weapon master, warrior, fighter, gladiator,"
    " soldier",
    ANY_RANGED: "tir, tireur, tireuse, combat à distance, arme à distance, armes à distance, shooting, shooter,"
    " marksman, marksmanship, sharpshooter, ranged",
}

_ROLLS = {
    "dodge, disengage, melee": "esquive, esquiver, acrobatie, acrobate, vivacité, réflexe, courir sur les murs, dodge,"
    " dodging, acrobat, acrobatics, reflexes",
    "parry": "parade, parer, parry, parrying",
    "disengage, assist": "athlétisme, athlète, athlétique, athletic",
    "assist": "protéger un allié, garde du corps, diversion, bodyguard, protect an ally",
    "melee": "berserk, berserker, rage, furie, frenzy",
    "charge": "charge",
    "two_weapons": "deux armes, combat à deux mains, ambidextre, two weapon, dual wield, dual wielding, ambidextrous",
    "medicine": "médecine, médecin, soin, secourisme, secouriste, chirurgie, chirurgien, chirurgienne, infirmier,"
    " infirmière, guérisseur, guérisseuse, soigneur, rebouteux, medicine, medic, first aid, surgery, surgeon,"
    " physician, nurse, healer",
    "survival": "dur à cuire, dure à cuire, increvable, hard to kill",
    "sanity, resistance": "sang-froid, nerfs d'acier, moral d'acier, volonté de fer, composure, nerves of steel,"
    " iron will",
    "resistance": "résistance à la magie, magic resistance",
}

# A domain is the effect of its spells, or else a word of their names.
_DOMAINS = {
    "heal": "guérison, soin, healing",
    "ward": "protection, abjuration, warding",
    "bless": "bénédiction, blessing",
    "drain": "nécromancie, nécromancien, nécromancienne, vampirisme, necromancy, necromancer",
    "shock, stun": "esprit, mental, mentale, mind",
    "damage": "guerre, combat, destruction, war, battle",
    "fire": "feu, flamme, brûlant, brûlante, incandescent, incandescente, pyromancie, pyromancien, fire, flame,"
    " fireball, burning, pyromancy, pyromancer",
    "ice": "glace, froid, givre, grêle, ice, cold, frost, hailstorm",
    "storm": "foudre, éclair, orage, tempête, grêle, lightning, thunder, storm, hailstorm",
    "earth": "terre, pierre, racine, nature, earth, stone, root",
    "light": "lumière, éblouissement, illusion, light, dazzle",
}

_OTHERS = {
    ANY_MAGIC: "magie, mage, magicien, magicienne, sorcier, sorcière, sorcellerie, ensorceleur, ensorceleuse,"
    " sortilège, lanceur de sorts, lanceuse de sorts, nécromancie, nécromancien, nécromancienne, pyromancie,"
    " pyromancien, magic, wizard, wizardry, witch, witchcraft, sorcery, sorcerer, sorceress, spellcasting,"
    " necromancy, necromancer, pyromancy, pyromancer",
    THRUST: "botte secrète, botte de, botte du, feinte de, feinte du, secret thrust",
    _NOT_A_SKILL: "peur, phobie, ennemi, ennemie, ami, amie, fils, fille, collectionneur, collectionneuse, forgeron,"
    " fabricant, fabrication, marchand, marchande, avaleur, connaissance, histoire, contact, détection, fear, afraid,"
    " enemy, friend, son of, daughter, collector, smith, maker, making, merchant, lore, history, detect, detection",
    _NOTHING: "arc-en-ciel, combat de masse, jeanne d'arc, lutte contre, en charge, in charge, lance-flammes",
}
_FILLERS = frozenset(fold("de du des d la le l les of the grand grande puissant puissante great mighty").split())


def _words(name: str) -> tuple[str, ...]:
    """In the singular, roughly, which is enough when the tables are read the same way."""
    return tuple(re.sub(r"(?<=\w{3})[sx]$", "", word) for word in re.findall(r"[^\W\d]+", fold(name)))


def _index(*tables: dict[str, str]) -> dict[tuple[str, ...], list[str]]:
    index: dict[tuple[str, ...], list[str]] = {}
    for table in tables:
        for topics, phrases in table.items():
            for phrase in phrases.split(", "):
                index.setdefault(_words(phrase), []).extend(topics.split(", "))
    return index


_WEAPON_NAMES = {_words(name): [WEAPONS.name(name)] for name in (*WEAPONS.entries, *WEAPONS.aliases)}
_TOPICS = _WEAPON_NAMES | _index(_ARMS, _ROLLS, _OTHERS)
_DOMAIN_WORDS = _index(_DOMAINS)
_LONGEST = max(map(len, _TOPICS))


def _found(name: str) -> list[str]:
    """The longest phrase wins, so that "épée à deux mains" is one weapon."""
    rest, topics = _words(name), []
    while rest:
        length = next((n for n in range(min(_LONGEST, len(rest)), 0, -1) if rest[:n] in _TOPICS), 1)
        topics += _TOPICS.get(rest[:length], ())
        rest = rest[length:]
    return topics


@lru_cache(maxsize=4096)
def topics_of(trait: str) -> tuple[str, ...]:
    """Weapons, families of weapons, kinds of roll, and the topics named above. The narrower meaning prevails."""
    topics = list(dict.fromkeys(_found(trait)))
    if _NOT_A_SKILL in topics:
        return ()
    if ANY_MAGIC in topics:
        return (ANY_MAGIC,)
    if THRUST in topics or "throwing" in topics:
        return (THRUST,) if THRUST in topics else ("throwing",)
    names_arm = any(topic in WEAPONS.entries or topic in (UNARMED, SHIELD) for topic in topics)
    return tuple(topic for topic in topics if not (names_arm and topic in (ANY_MELEE, ANY_RANGED)))


def kinds_of_weapon(name: str) -> set[str]:
    """The weapons that a name speaks of, and their families."""
    named = {topic for topic in _found(name) if topic in WEAPONS.entries or topic == "throwing"}
    return named | {WEAPONS[kind]["trait"] for kind in named if kind in WEAPONS.entries}


def domain_of(trait: str) -> set[str]:
    """What a Trait of magic is limited to. It is empty for magic at large."""
    general = {word for word in _words(trait) if ANY_MAGIC in _TOPICS.get((word,), ()) and (word,) not in _DOMAIN_WORDS}
    if re.search(r"\blanceu\w+ de sorts?\b", fold(trait)):
        general |= {"lanceur", "lanceuse", "sort"}
    return domain_words(" ".join(word for word in _words(trait) if word not in general))


def domain_words(name: str) -> set[str]:
    words = [word for word in _words(name) if word not in _FILLERS]
    return {domain for word in words for domain in _DOMAIN_WORDS.get((word,), (word,))}
