"""An ability as a scenario file writes it, in any system."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, TypeAdapter, model_validator

from ..core.state import MAX_GRANTED
from ..language.names import fold, shortened
from ..language.translation import language, tr
from ..mechanics.abilities import MOST_ACTIONS
from .base_spec import Metres, Name, OneOrMany, Spec, mistakes, one_of
from .notation import FewDice

MOST_USES = 100
Bonus = Annotated[int, Field(ge=-100, le=100)]
Points = Annotated[int, Field(ge=-1000, le=1000)]
Radius = Annotated[Metres, Field(gt=0)]
Phrases = Annotated[list[Annotated[str, Field(max_length=1000)]], Field(max_length=20), OneOrMany]
_TRIGGERS = {"touche": "hit", "critique": "critical", "coup": "hit", "coup critique": "critical"}
_PERIODS = {"combat": "fight", "jour": "day", "journée": "day"}
_OF_A_STATE = ("attack", "defence", "armour", "initiative")  # these cannot wait for a hit
_EFFECTS = (*_OF_A_STATE, "damage", "regenerates", "actions", "multiplier", "poison")


def _points_or_dice(value: Any) -> Any:
    is_dice = isinstance(value, str) and "d" in value.lower()
    return TypeAdapter(FewDice if is_dice else Points).validate_python(value, strict=True)


class PoisonSpec(Spec):
    """Dice alone stand for one dose."""

    aliases: ClassVar[Mapping[str, str]] = {"dégâts": "damage", "tours": "rounds"}

    damage: FewDice
    rounds: int = Field(ge=1, le=100)

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"damage": data, "rounds": 1} if type(data) in (str, int) else data


class AuraSpec(Spec):
    """Metres. A number alone is for allies."""

    aliases: ClassVar[Mapping[str, str]] = {"alliés": "allies", "ennemis": "enemies", "foes": "enemies"}

    allies: Radius | None = None
    enemies: Radius | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"allies": data} if type(data) in (int, float) else data

    @model_validator(mode="after")
    def _reaches_someone(self) -> Self:
        if not (self.allies or self.enemies):
            raise ValueError(tr("say whom it reaches, and how far, as in { allies = 5 } or { enemies = 3 }."))
        return self


class AbilitySpec(Spec):
    aliases: ClassVar[Mapping[str, str]] = {
        "si": "if",
        "sur": "on",
        "attaque": "attack",
        "défense": "defence",
        "defense": "defence",
        "dégâts": "damage",
        "armure": "armour",
        "armor": "armour",
        **dict.fromkeys(("régénère", "régénération", "regeneration"), "regenerates"),
        "multiplicateur": "multiplier",
        "limite": "limit",
        "par": "per",
        "stoppé par": "stopped_by",
        "arrêté par": "stopped_by",
    }

    name: Name
    description: str | None = None
    when: Phrases | None = Field(None, alias="if")
    on: Annotated[str, one_of("trigger", ("hit", "critical"), _TRIGGERS)] | None = None
    attack: Bonus | None = None
    defence: Bonus | None = None
    damage: Annotated[int | str, BeforeValidator(_points_or_dice)] | None = None
    armour: Points | None = None
    initiative: Bonus | None = None
    regenerates: Annotated[Points, Field(ge=0)] | None = None
    actions: Annotated[int, Field(ge=0, le=MOST_ACTIONS)] | None = None
    multiplier: Annotated[float, Field(ge=0, le=10)] | None = None
    poison: PoisonSpec | None = None
    aura: AuraSpec | None = None
    limit: Annotated[int, Field(ge=1, le=MOST_USES)] | None = None
    per: Annotated[str, one_of("period", ("fight", "day"), _PERIODS)] | None = None
    stopped_by: Annotated[list[Name], Field(max_length=20), OneOrMany] | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, str):
            text = 'a name alone does nothing. Write a table with its effect, as in {{ name = "{name}", attack = 1 }}.'
            raise ValueError(tr(text, name=shortened(data)))
        return data

    def _conflicts(self) -> Iterator[tuple[tuple[int | str, ...], str]]:
        if all(getattr(self, key) is None for key in _EFFECTS):
            yield (
                (),
                tr(
                    "this ability does nothing. Give it one of: {keys}.",
                    keys=", ".join(map(self.keys().shown, _EFFECTS)),
                ),
            )
        for key in _OF_A_STATE:
            if self.on and getattr(self, key) is not None:
                yield (key,), tr("this cannot wait for a hit. Move it to an ability that has no `on`.")
        if self.per and not self.limit:
            yield ("per",), tr("say how many uses it has. Add a limit.")

    @model_validator(mode="after")
    def _keys_go_together(self) -> Self:
        if found := list(self._conflicts()):
            raise mistakes(found)
        return self


Abilities = Annotated[list[AbilitySpec], Field(max_length=MAX_GRANTED), OneOrMany]

# What people write as a key of their own, each with the effect that plays it.
_MEANT = {
    r"regen\w*": "regenerates",
    r"(extra )?(actions|attacks|attaques)( (par|per|a) (tour|round)| supplementaires)?": "actions",
    r"(bonus (de )?)?(meute|pack)( bonus| tactics)?": "pack",
    r"(?=.*crit)(?=.*(doubl|x2)).*": "critical",
    r"(attack|attaque) bonus|bonus (d |a l )?attaque": "attack",
    r"defen[cs]e bonus|bonus (de |a la )?defense": "defence",
}


def _meant(key: str) -> str | None:
    return next((effect for words, effect in _MEANT.items() if re.fullmatch(words, fold(shortened(key)))), None)


def _as_ability(key: str, meant: str, value: Any) -> str:
    """The line to write, in the current language."""
    amount, french = value if type(value) is int else 1, language() == "fr"
    if meant == "pack":
        keys = {"if": f'"{tr("target attackers at least 2")}"', "attack": amount}
    elif meant == "critical":
        keys = {"on": '"critique"' if french else '"critical"', "multiplier": 2}
    elif meant == "actions" and not re.search("extra|suppl", fold(key)):  # the first action needs no ability
        keys = {"actions": max(1, amount - 1)}
    else:
        keys = {meant: amount}
    name = re.sub(r"[\W_]+", " ", shortened(key)).strip().capitalize()
    table = ", ".join(f"{_bare(AbilitySpec.keys().shown(k))} = {v}" for k, v in ({"name": f'"{name}"'} | keys).items())
    return f"{'capacites' if french else 'abilities'} = [{{ {table} }}]"


def _bare(key: str) -> str:
    return fold(key).replace(" ", "_")


def house_rule_for(key: str) -> str | None:
    """For an unknown ruling that an ability of the whole fight would play."""
    if meant := _meant(key):
        text = "this is a house rule, which an ability plays. Above the first [table] of the file, write: {line}"
        return tr(text, line=_as_ability(key, meant, 1))
    return None


class AbilityHolder(Spec):
    """A table that has `abilities`."""

    aliases: ClassVar[Mapping[str, str]] = dict.fromkeys(("capacités", "capacité", "ability"), "abilities")

    @classmethod
    def cure_for(cls, key: str, value: Any) -> str | None:
        if not cls.keys().find(key) and (meant := _meant(key)):
            return tr("an ability plays this. Write instead: {line}", line=_as_ability(key, meant, value))
        return None
