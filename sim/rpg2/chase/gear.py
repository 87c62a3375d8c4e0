"""Vehicles (7.1). The first seven are the book's, but for their `size`. The rest are ours."""

from typing import Any

from ...interface.gear import catalogue


def _vehicle(top_speed: int, acceleration: float, handling: int, structure: int, **more: Any) -> dict[str, Any]:
    return {"top_speed": top_speed, "acceleration": acceleration, "handling": handling, "structure": structure, **more}


_GUN = {"name": "machine gun", "damage": "3d6", "range": 120}

VEHICLES = catalogue(
    "vehicle",
    [
        ("family car", "voiture familiale", _vehicle(180, 10, 2, 50)),
        ("sports car", "voiture de sport", _vehicle(250, 6.5, -1, 45)),
        ("lorry", "camion", _vehicle(140, 15, 0, 80, size="huge")),
        ("airliner", "avion de ligne", _vehicle(900, 3, -2, 200, size="huge")),
        ("attack helicopter", "hélicoptère de combat", _vehicle(190, 4, -1, 150, size="huge")),
        ("motor launch", "vedette maritime", _vehicle(15, 30, 0, 95, size="huge")),
        ("space fighter", "chasseur spatial", _vehicle(4500, 1, -1, 140, size="huge")),
        ("motorbike", "moto", _vehicle(200, 5, 1, 20)),
        ("patrol car", "voiture de police", _vehicle(210, 8, 1, 55)),
        ("armoured van", "fourgon blindé", _vehicle(130, 18, -1, 90, armour="1d6+2", size="huge")),
        ("gun truck", "pick-up armé", _vehicle(150, 13, 0, 60, armour="1d4", weapons=[_GUN])),
    ],
    {"truck": "lorry", "car": "family car", "voiture": "family car"},
)
