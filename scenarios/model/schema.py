"""The tables of a scenario file above the fighters, whose keys each system gives."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ...sim.core.state import MAX_PLACES
from ...sim.interface.ability_spec import Abilities, AbilityHolder
from ...sim.interface.catalogue import system_id
from ...sim.interface.spec import MOST_ROUNDS, Metres, Name, OneOrMany, Point, Share, Spec, one_of, written
from ...sim.language.names import fold
from ...sim.language.translation import tr
from ..files.reading import FORMAT, check_format
from .ground_spec import DoorSpec, MapOrFile, WallSpec

Format = Annotated[int, AfterValidator(check_format)]
SystemId = Annotated[str, AfterValidator(system_id)]
Rounds = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
Tables = Annotated[list[dict[str, Any]], OneOrMany]

_LIGHTS = {"clair": "clear", "pénombre": "dim", "obscurité": "dark"}
_FIGHTERS = {"fighters": "fighter", "combattant": "fighter", "combattants": "fighter", "effectif": "roster"}


def _kind_alone(value: Any) -> Any:
    return {"kind": value} if isinstance(value, str) else value


class PlaceSpec(AbilityHolder):
    aliases: ClassVar[Mapping[str, str]] = {"position": "at", "rayon": "radius", "couvert": "cover", "danger": "hazard"}

    name: Name
    at: Point
    radius: Annotated[Metres, Field(gt=0)] = 2.0
    cover: int = Field(0, ge=0, le=3)
    abilities: Abilities | None = None
    hazard: Annotated[dict[str, Any], BeforeValidator(_kind_alone)] | None = None  # its keys are the mode's


class GoalSpec(Spec):
    kind_of_key = "goal"
    aliases: ClassVar[Mapping[str, str]] = {
        "survivre": "survive",
        "tenir": "hold",
        "vaincre": "defeat",
        "protéger": "protect",
        "s'échapper": "escape",
        "fuir": "escape",
        "délivrer": "rescue",
        "secourir": "rescue",
        "sauver": "rescue",
        "tours": "rounds",
    }

    survive: Rounds | None = None
    hold: Name | None = None
    defeat: Name | None = None
    protect: Name | None = None
    escape: Name | None = None
    rescue: Name | None = None
    rounds: Rounds | None = None

    @model_validator(mode="after")
    def _one_way_to_win(self) -> Self:
        ways = [key for key in ("survive", "hold", "defeat", "escape", "rescue") if getattr(self, key) is not None]
        if len(ways) > 1 or not (ways or self.protect):
            template = "give one of survive, hold, defeat, escape or rescue. protect may stand alone or beside it."
            raise ValueError(tr(template))
        if self.hold and not self.rounds:
            raise ValueError(tr("hold needs a number of rounds. Add one, as in rounds = 6."))
        if self.rounds and ways and not self.hold:
            raise ValueError(tr("rounds goes with hold or protect, not with {goal}. Remove it.", goal=ways[0]))
        return self


def _surprise(value: Any) -> Any:
    if isinstance(value, str) and fold(value) in ("roll", "jet", "test"):
        return "roll"
    if not isinstance(value, bool):
        raise ValueError(tr('{value} will not do here. Write true, false or "roll".', value=written(value)))
    return value


class SideSpec(AbilityHolder):
    aliases: ClassVar[Mapping[str, str]] = {
        "joueurs": "players",
        "objectif": "goal",
        "interdit": "forbid",
        "moral": "morale",
        "surpris": "surprised",
        "équipe": "team",
        "armée": "army",
        "fuit": "flees",
        "fuyard": "flees",
        "poursuivi": "flees",
        **_FIGHTERS,
    }

    name: Name
    players: bool = False
    agent: str | None = None
    goal: GoalSpec | None = None
    forbid: Annotated[list[str], OneOrMany] = []
    abilities: Abilities | None = None
    morale: Annotated[Share, Field(gt=0)] | None = None
    surprised: Annotated[bool | str, BeforeValidator(_surprise)] = False
    team: Name | None = None
    flees: bool | None = None  # in a chase
    army: dict[str, Any] | None = None  # its keys are the mode's; once loaded, it holds the size alone
    roster: str | None = None
    fighter: Tables = []


class NowSpec(Spec):
    aliases: ClassVar[Mapping[str, str]] = {
        "tour": "round",
        "au tour de": "turn",
        "to act": "turn",
        "tenu": "held",
        "calme": "quiet",
    }

    round: Rounds = 1
    turn: Name | None = None  # who is to act
    held: dict[str, Annotated[int, Field(ge=0, le=MOST_ROUNDS)]] = {}  # by side, rounds for which it has held its place
    quiet: Annotated[int, Field(ge=0, le=MOST_ROUNDS)] | None = None  # rounds in which enemies could not meet


class ScenarioSpec(AbilityHolder):
    aliases: ClassVar[Mapping[str, str]] = {
        "système": "system",
        "titre": "title",
        "tours max": "max_rounds",
        "lumière": "light",
        "confiné": "confined",
        "rayon du terrain": "field_radius",
        "centre du terrain": "field_centre",
        "field center": "field_centre",
        "interdit": "forbid",
        "maintenant": "now",
        "règles": "rules",
        "rulings": "rules",
        "places": "place",
        "lieu": "place",
        "lieux": "place",
        "corps": "bodies",
        "carte": "map",
        "walls": "wall",
        "mur": "wall",
        "murs": "wall",
        "doors": "door",
        "porte": "door",
        "portes": "door",
        "sides": "side",
        "camp": "side",
        "camps": "side",
    }

    format: Format = FORMAT
    system: SystemId
    mode: str = "skirmish"
    title: str | None = None
    description: str | None = None
    distance: Metres = 10.0
    max_rounds: Rounds = 100
    light: Annotated[str, one_of("light", ("clear", "dim", "dark"), _LIGHTS)] = "clear"
    confined: bool = False
    field_radius: Annotated[Metres, Field(gt=0)] | None = None
    field_centre: Point | None = None
    forbid: Annotated[list[str], OneOrMany] = []  # for every side
    abilities: Abilities | None = None  # for every fighter
    bodies: bool | None = None  # true by default once there is a wall or a door
    map: MapOrFile | None = None
    now: NowSpec | None = None
    rules: dict[str, Any] = {}
    place: Annotated[list[PlaceSpec], Field(max_length=MAX_PLACES), OneOrMany] = []
    wall: Annotated[list[WallSpec], OneOrMany] = []
    door: Annotated[list[DoorSpec], OneOrMany] = []
    side: Tables = []


class RosterSpec(Spec):
    """A file of fighters: a party, a game master's NPCs, or a bestiary."""

    aliases: ClassVar[Mapping[str, str]] = {
        "système": "system",
        "titre": "title",
        "aussi appelé": "also_called",
        **_FIGHTERS,
    }

    format: Format = FORMAT
    system: SystemId | None = None
    title: str | None = None
    description: str | None = None
    roster: str | None = None
    also_called: dict[str, str] = {}  # other names, such as French ones, under which `like` finds a fighter
    fighter: Tables = []
