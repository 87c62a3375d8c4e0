"""Words that character sheets hold in any system, and that play no part in a fight."""

import json
from typing import Any

from ..language.names import fold

EQUIPMENT = ("equipment", "gear", "inventory", "équipement", "matériel", "inventaire", "possessions")
IDENTITY = (
    *("player", "joueur", "joueuse", "campaign", "campagne", "nickname", "surnom", "portrait"),
    *("race", "species", "espèce", "people", "peuple", "origin", "origine", "nationality", "nationalité"),
    *("trade", "métier", "profession", "occupation", "job", "class", "classe", "archetype", "concept"),
    *("cult", "culte", "culture", "clan", "faction", "religion", "rank", "rang"),
    *("age", "sex", "sexe", "gender", "genre", "height", "taille", "weight", "poids"),
    *("eyes", "yeux", "hair", "cheveux", "appearance", "apparence", "personality", "personnalité"),
    *("background", "historique", "history", "histoire", "languages", "langues", "contacts"),
    *("money", "argent", "experience", "xp"),
    *("note", "notes", "remark", "remarks", "remarque", "remarques"),
    *("comment", "comments", "commentaire", "commentaires"),
    *EQUIPMENT,
)


def storable(value: Any) -> Any:
    """A value that a manifest can hold: a date, say, becomes text."""
    return json.loads(json.dumps(value, default=str), parse_constant=str)


def item_names(value: Any) -> list[str]:
    """The things that a sheet lists under one key: as text, as a list, or as a table of names and levels."""
    if isinstance(value, list):
        return [name for item in value for name in item_names(item)]
    if isinstance(value, dict):
        return [str(name) for key, name in value.items() if fold(key) in ("name", "nom")] or list(value)
    return [name for part in str(value).split(",") if (name := part.strip())]
