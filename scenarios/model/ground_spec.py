"""The tables of a scenario file that shape its ground: walls, doors and a map."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from ...sim.interface.spec import Name, Point, Spec, one_of

_BLOCKS = {"tout": "all", "déplacement": "movement", "mouvement": "movement"}
_STATES = {"fermée": "closed", "fermé": "closed", "ouverte": "open", "ouvert": "open"}
_STATES |= {"verrouillée": "locked", "verrouillé": "locked"}
_PORTALS = {"portes": "doors", "fenêtres": "windows"}


class WallSpec(Spec):
    aliases: ClassVar[Mapping[str, str]] = {"bloque": "blocks"}

    name: Name | None = None
    points: Annotated[list[Point], Field(min_length=2)]
    blocks: Annotated[str, one_of("value", ("all", "movement"), _BLOCKS)] = "all"


class DoorSpec(Spec):
    aliases: ClassVar[Mapping[str, str]] = {"état": "state"}

    name: Name | None = None
    points: Annotated[list[Point], Field(min_length=2, max_length=2)] | None = None  # a map's door has its own
    state: Annotated[str, one_of("value", ("closed", "open", "locked"), _STATES)] = "closed"


class MapSpec(Spec):
    aliases: ClassVar[Mapping[str, str]] = {
        "fichier": "file",
        "mètres par case": "metres_per_square",
        "meters per square": "metres_per_square",
        "ouvertures": "open_portals",
    }

    file: Name
    metres_per_square: float = Field(ge=0.1, le=100)
    open_portals: Annotated[str, one_of("value", ("doors", "windows"), _PORTALS)] = "doors"


def _file_alone(value: Any) -> Any:
    return {"file": value} if isinstance(value, str) else value


MapOrFile = Annotated[MapSpec, BeforeValidator(_file_alone)]
