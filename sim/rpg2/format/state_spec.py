"""An RPG 2.0 fighter's `state`, as a scenario file writes it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from ...interface.notation import FewDice
from ...interface.spec import MOST_HP, Name, OneOrMany, Point, Spec, StateSpec, one_of
from ..questions import Posture, ShieldZone
from ..rules.tables import Part

_PARTS = {
    "tête": "head",
    "torse": "torso",
    "bras droit": "right_arm",
    "bras gauche": "left_arm",
    "jambe droite": "right_leg",
    "jambe gauche": "left_leg",
}
_ZONES = {"haut": "top", "milieu": "middle", "bas": "bottom"}
_POSTURES = {"normale": "normal"}

RoundsLeft = Annotated[int, Field(ge=0, le=101)]
Points = Annotated[int, Field(ge=0, le=MOST_HP)]
Parts = Annotated[list[Annotated[str, one_of("part", [part.name.lower() for part in Part], _PARTS)]], OneOrMany]
ByWeapon = dict[str, Annotated[int, Field(ge=0, le=100_000)]]


class Wounds(Spec):
    """Points lost from each gauge."""

    kind_of_key = "part"
    aliases: ClassVar[Mapping[str, str]] = _PARTS

    head: Points = 0
    torso: Points = 0
    right_arm: Points = 0
    left_arm: Points = 0
    right_leg: Points = 0
    left_leg: Points = 0


class Warding(Spec):
    aliases: ClassVar[Mapping[str, str]] = {"tours": "rounds"}

    protection: FewDice
    rounds: Annotated[RoundsLeft, Field(ge=1)]


class Rpg2State(StateSpec):
    aliases: ClassVar[Mapping[str, str]] = {
        "blessures": "wounds",
        "hors d'usage": "spent",
        "brisés": "broken",
        "au sol": "prone",
        "hémorragie": "bleeding",
        "condamné": "doomed",
        "agonisant": "failing",
        "arme": "weapon",
        "munitions": "ammo",
        "ammunition": "ammo",
        "réserve": "spare",
        "rechargement": "reloading",
        "lâchées": "dropped",
        "pv du bouclier": "shield_hp",
        "zone du bouclier": "shield_zone",
        "défenses faites": "defences_made",
        "arrachés": "severed",
        "pm": "magic",
        "magie": "magic",
        "psm": "sanity",
        "santé mentale": "sanity",
        "en feu": "burning",
        "étouffé": "choking",
        "sans air": "airless",
        "asphyxié": "suffocating",
        "arrêt cardiaque": "heart_stopped",
        "retenu": "gripped",
        "paralysé": "paralysed",
        "paralyzed": "paralysed",
        "gêné": "hindered",
        "protégé": "ward",
        "à soigner": "needs_care",
        "épuisé": "drained",
        "évanoui pour": "out_for",
    }

    initiative: Annotated[int, Field(ge=1, le=200)] | None = None
    posture: Annotated[str, one_of("posture", [posture.name.lower() for posture in Posture], _POSTURES)] | None = None
    defences_made: int = Field(0, ge=0, le=100)
    wounds: Wounds = Wounds()
    spent: Parts | None = None
    broken: Parts = []
    severed: Parts = []
    prone: bool = False
    bleeding: int = Field(0, ge=0, le=100)
    doomed: bool = False
    failing: bool = False
    weapon: Name | None = None
    # By a weapon's name, or its number in the list.
    ammo: ByWeapon = {}
    spare: ByWeapon = {}
    reloading: dict[str, Annotated[int, Field(ge=0, le=100)]] = {}
    dropped: dict[str, Point] = {}
    shield_hp: Points | None = None
    shield_zone: Annotated[str, one_of("zone", [zone.name.lower() for zone in ShieldZone], _ZONES)] = "top"
    magic: Annotated[int, Field(ge=0)] | None = None
    sanity: Annotated[int, Field(ge=-3000)] | None = None
    doses: dict[str, Annotated[int, Field(ge=0, le=100)]] = {}
    needs_care: bool | None = None
    drained: bool = False
    out_for: int = Field(0, ge=0, le=30_000)  # minutes
    burning: bool = False
    ward: Warding | None = None
    suffocating: bool = False
    gripped: bool = False
    airless: int = Field(0, ge=0, le=10)
    # Rounds left, this one included.
    choking: RoundsLeft = 0
    heart_stopped: RoundsLeft = 0
    paralysed: RoundsLeft = 0
    hindered: RoundsLeft = 0
