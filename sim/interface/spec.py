"""A fighter and its state as a scenario file writes them, and what a system builds its own tables from."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    BeforeValidator,
    Field,
    ModelWrapValidatorHandler,
    model_validator,
)

from ..core.state import MAX_FIGHTERS
from ..language.names import fold, suggestion
from ..language.translation import tr
from .ability_spec import Abilities, AbilityHolder, PoisonSpec
from .base_spec import (
    MOST_HP,
    MOST_METRES,
    MOST_ROUNDS,
    Metres,
    Name,
    OneOrMany,
    Point,
    Position,
    Share,
    Spec,
    explain,
    inner_spec,
    listed,
    mistakes,
    one_of,
    same,
    shown_word,
    written,
)
from .sheets import IDENTITY, item_names, storable

__all__ = [
    "MOST_HP",
    "MOST_METRES",
    "MOST_ROUNDS",
    "FighterSpec",
    "Metres",
    "Name",
    "OneOrMany",
    "Point",
    "Position",
    "Share",
    "Spec",
    "StateError",
    "StateSpec",
    "explain",
    "inner_spec",
    "item_index",
    "item_key",
    "mistakes",
    "one_of",
    "same",
    "shown_word",
    "written",
]

_MINDS = {"personne": "person", "bête": "beast", "sans esprit": "mindless"}
_STATUSES = {
    "debout": "standing",
    "hors de combat": "down",
    "à terre": "down",
    "mort": "dead",
    "en fuite": "fled",
    "rendu": "surrendered",
}


def _unless_never(value: Any) -> Any:
    return None if isinstance(value, str) and fold(value) in ("never", "jamais") else value


class StateSpec(Spec):
    """How a fighter is doing in a fight under way. A system adds its own keys."""

    aliases: ClassVar[Mapping[str, str]] = {
        "statut": "status",
        "pv": "hp",
        "cible": "target",
        "a agi": "acted",
        "en déroute": "routed",
        "mourant": "dying",
        "capacités utilisées": "ability_uses",
        "libéré": "freed",
    }

    status: Annotated[str, one_of("status", [*_STATUSES.values(), "escaped"], _STATUSES)] = "standing"
    hp: int | None = Field(None, ge=-MOST_HP, le=MOST_HP)
    target: Name | None = None
    acted: bool | None = None
    routed: bool = False
    dying: bool = False
    ability_uses: dict[str, Annotated[int, Field(ge=0)]] | None = None  # those spent, by the ability's name
    poison: PoisonSpec | None = None
    freed: bool = False  # a captive

    stands_without_hp: ClassVar[bool] = False

    def others(self) -> list[tuple[str, str]]:
        """Each key that names another fighter, with that name."""
        return [("target", self.target)] if self.target else []


class StateError(ValueError):
    """A key of a fighter's `state` that its sheet rules out."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def item_index(items: Sequence[Any], name: str, key: str) -> int:
    """The place of a piece of gear that a state names, by its name or its number from 1."""
    names = [item.name for item in items]
    found = [index for index, known in enumerate(names) if same(known, name)]
    found = found or [index for index, item in enumerate(items) if item.is_also_called(name)]
    if len(found) == 1:
        return found[0]
    if not found and name.isdecimal() and 1 <= int(name) <= len(items):
        return int(name) - 1
    cure = tr("Give its number in the list, from 1.") if found else suggestion(name, names)
    raise StateError(
        key, tr('"{name}" fits {count} of the things that it carries. {cure}', name=name, count=len(found), cure=cure)
    )


def item_key(items: Sequence[Any], index: int) -> str:
    """How a state names a piece of gear."""
    return items[index].name if sum(same(item.name, items[index].name) for item in items) == 1 else str(index + 1)


class FighterSpec(AbilityHolder):
    """The keys that a fighter has in every system."""

    aliases: ClassVar[Mapping[str, str]] = {
        "identifiant": "id",
        "comme": "like",
        "nombre": "count",
        "pv": "hp",
        "pv max": "max_hp",
        "points de vie": "max_hp",
        "hit points": "max_hp",
        "membre": "member",
        "mis de côté": "set_aside",
        "non joué": "left_out",
        "position": "at",
        "arrivée": "arrives",
        "fuit à": "flee_at",
        "interdit": "forbid",
        "mentalité": "mind",
        "captif": "captive",
        "prisonnier": "captive",
        "attributs": "stats",
        "caractéristiques": "stats",
        "compétences": "skills",
        "armes": "weapons",
        "arme": "weapons",
        "weapon": "weapons",
        "armure": "armour",
        "armures": "armour",
        "armor": "armour",
        "bouclier": "shield",
        "état": "state",
    }
    outside_combat: ClassVar[tuple[str, ...]] = IDENTITY
    # Values that a sheet prints and the system works out: each word for one, with its name in `derived`.
    derived_keys: ClassVar[Mapping[str, str]] = {}
    # Keys that list things which would matter in a fight, and which rixe does not play.
    unplayed_keys: ClassVar[tuple[str, ...]] = ()

    name: Name
    id: Name | None = None
    like: str | None = None
    member: Name | None = None  # of the side's roster, whom this table changes
    description: str | None = None
    count: int | None = Field(None, ge=0, le=MAX_FIGHTERS)
    agent: str | None = None
    hp: int | None = Field(None, ge=1, le=MOST_HP)
    max_hp: int | None = Field(None, ge=1, le=MOST_HP)
    at: Position | None = None
    arrives: int = Field(1, ge=1, le=MOST_ROUNDS)
    flee_at: Annotated[Share | None, BeforeValidator(_unless_never)] = None
    forbid: Annotated[list[str], OneOrMany] = []
    mind: Annotated[str, one_of("mind", _MINDS.values(), _MINDS)] = "person"
    abilities: Abilities | None = None
    captive: bool = False
    state: StateSpec | None = None
    set_aside: dict[str, Any] | None = None  # what plays no part in a fight
    left_out: Annotated[list[str], OneOrMany] | None = None  # what would, and is not played

    @classmethod
    def from_actor(cls, actor: dict[str, Any]) -> dict[str, Any]:
        """A fighter's table, from an actor that Foundry VTT has exported."""
        raise ValueError(tr("rixe reads no Foundry actors of this system. Use a spreadsheet or a TOML roster."))

    @classmethod
    def without_extras(cls, data: dict[str, Any]) -> dict[str, Any]:
        kept, aside, unplayed = {}, {}, []
        for key, value in data.items():
            group = inner_spec(cls, key) if key in ("stats", "skills") and isinstance(value, dict) else None
            if group:
                idle = {name: level for name, level in value.items() if group.other_keys().find(name)}
                ranked = [name for name, level in value.items() if type(level) is int and name not in idle]
                invented = [name for name in ranked if group.is_invented(name)]
                kept[key] = {name: level for name, level in value.items() if name not in (*idle, *invented)}
                aside |= {key: idle} if idle else {}
                unplayed += invented
            elif not cls.other_keys().find(key):
                kept[key] = value
            elif any(same(key, word) for word in cls.unplayed_keys):
                unplayed += item_names(value)
            else:
                aside[key] = value
        if isinstance(given := kept.get("set_aside") or {}, dict) and (aside or given):
            kept["set_aside"] = storable(given | aside)
        if isinstance(given := listed(kept.get("left_out") or []), list) and unplayed:
            kept["left_out"] = [*given, *unplayed]
        return kept

    def derived(self) -> Mapping[str, float]:
        """The values that `derived_keys` name."""
        return {}

    def unplayed(self) -> Iterable[str]:
        """What its gear and powers hold that would matter in a fight, and is not played."""
        return ()

    def inert(self) -> Iterable[str]:
        """What its gear and powers hold that plays no part in a fight."""
        return ()

    def misprints(self) -> Iterator[tuple[str, Any, float]]:
        """Each derived value that the sheet gives otherwise than the system: its key, its figure and the system's."""
        names = {fold(word): name for word, name in self.derived_keys.items()}
        for key, printed in (self.set_aside or {}).items():
            played = self.derived().get(names.get(fold(key), ""))
            number = re.fullmatch(r"\s*([+-]?\d{1,9}(?:[.,]\d+)?)\D*", str(printed))
            if played is not None and number and not math.isclose(float(number[1].replace(",", ".")), played):
                yield key, printed, played

    def natural_hp(self) -> int:
        """The hit points that the system gives it."""
        raise NotImplementedError

    @property
    def full_hp(self) -> int:
        return self.max_hp or self.natural_hp()

    @model_validator(mode="wrap")
    @classmethod
    def _hp_as_percentage(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        """`hp = "50%"` is half of its maximum, rounded up."""
        typed = [key for key in data if cls.keys().find(key) == "hp"] if isinstance(data, dict) else []
        percent = len(typed) == 1 and re.fullmatch(r"(\d{1,3})\s*%", str(data[typed[0]]))
        if not percent:
            return handler(data)
        full = handler({key: value for key, value in data.items() if key not in typed}).full_hp
        return handler(data | {typed[0]: -(-full * int(percent[1]) // 100)})

    @model_validator(mode="after")
    def _hp_within_maximum(self) -> Self:
        if self.hp is not None and self.hp > self.full_hp:
            text = tr("{hp} is above its maximum of {most}. Lower it, or set max_hp.", hp=self.hp, most=self.full_hp)
            raise mistakes([(("hp",), text)])
        if self.state and self.state.hp is not None and (self.hp is not None or self.state.hp > self.full_hp):
            cure = (
                tr("it is above the maximum of {most}. Lower it.", most=self.full_hp)
                if self.hp is None
                else tr("hp is given twice. Keep one.")
            )
            raise mistakes([(("state", "hp"), cure)])
        return self
