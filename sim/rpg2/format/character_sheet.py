"""The words of a character sheet (2.2 to 2.5) that are not a fighter's own keys."""

# The narrower comes first.
BROAD_DOMAINS = {"ranged_combat": ("ranged", "thrown"), "combat": ("melee", "unarmed", "ranged", "thrown")}

PEACEFUL_DOMAINS = (
    *("animal", "animals", "aquatique", "aquatic", "artistique", "artistic", "destruction"),
    *("financier", "finance", "historique", "history", "mécanique", "mechanics", "minéral"),
    *("langues mortes", "dead languages", "langues vivantes", "living languages"),
    *("relationnel", "social", "restauration", "cooking", "végétal", "plants"),
    *("sciences exactes", "exact sciences", "sciences humaines", "social sciences"),
    *("électronique", "electronics", "nouvelles technologies", "new technologies"),
    *("astronavigation", "biomécanique", "biomechanics"),
)

IDENTITY = (
    *("patronyme", "surname", "prénom", "first name", "stature", "mensurations", "colorations", "peau", "skin"),
    *("couleur des yeux", "couleur des cheveux", "couleur de la peau", "classe sociale", "social class"),
    *("profession des parents", "points de personnalisation", "points d'expérience", "experience points"),
    *("points de vie locaux", "pv locaux", "local hit points"),
)

_DERIVED = {
    "magic points": ("points de magie", "pm"),
    "sanity points": ("points de santé mentale", "santé mentale", "psm", "sanity"),
    "initiative": (),
    "damage bonus": ("bonus aux dégâts", "bonus/malus aux dégâts", "malus aux dégâts", "bonus de dégâts"),
    "head": ("tête",),
    "torso": ("torse",),
    "right arm": ("bras droit", "bras D"),
    "left arm": ("bras gauche", "bras G"),
    "right leg": ("jambe droite", "jambe D"),
    "left leg": ("jambe gauche", "jambe G"),
}
DERIVED_KEYS = {word: name for name, words in _DERIVED.items() for word in (name, *words)}
