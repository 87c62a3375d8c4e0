"""A hazard as a scenario file writes it: a place's `hazard`, an `effect`, or a fighter's `fear`."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from ...interface.notation import FewDice, write_dice
from ...interface.spec import Spec, mistakes, one_of
from ...language.translation import tr
from ..state import Hazard, Peril, Rpg2Fight

MOST_ROUNDS = 100

PERILS = {
    "chute": "fall",
    "feu": "fire",
    "incendie": "blaze",
    "asphyxie": "asphyxia",
    "noyade": "asphyxia",
    "drowning": "asphyxia",
    "maladie": "poison",
    "disease": "poison",
    "électricité": "shock",
    "electricity": "shock",
    "peur": "fear",
}


Difficulty = Annotated[int, Field(ge=-50, le=50)]
Duration = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class EffectSpec(Spec):
    """Of a weapon or a spell."""

    aliases: ClassVar[Mapping[str, str]] = {
        "type": "kind",
        "dégâts": "damage",
        "perte": "damage",
        "loss": "damage",
        "hauteur": "height",
        "sol": "ground",
        "difficulté": "difficulty",
        "tours": "rounds",
        "minimum": "least",
        "retient": "grips",
    }
    # For each kind, the keys that it needs, and those that it may have.
    keys_of_kind: ClassVar[Mapping[str, tuple[set[str], set[str]]]] = {
        "fall": ({"height"}, {"ground"}),
        "fire": (set(), {"damage"}),
        "asphyxia": ({"rounds"}, set()),
        "poison": ({"damage"}, {"difficulty", "rounds"}),
        "shock": (set(), {"damage"}),
        "fear": ({"damage"}, {"difficulty", "least"}),
    }
    fire_damage: ClassVar[str] = "0"

    kind: Annotated[str, one_of("hazard", [peril.name.lower() for peril in Peril if peril], PERILS)]
    damage: FewDice | None = None
    height: Annotated[float, Field(gt=0, le=60)] | None = None
    ground: Annotated[int, Field(ge=-20, le=5)] | None = None
    difficulty: Difficulty | None = None
    rounds: Duration | None = None
    least: FewDice | None = None
    grips: bool | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"kind": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _keys_suit_the_kind(self) -> Self:
        if self.kind not in self.keys_of_kind:
            expected = f" {tr('or')} ".join(self.keys_of_kind)
            text = tr("{value} will not do here. Write {expected}.", value=self.kind, expected=expected)
            raise mistakes([(("kind",), text)])
        needed, allowed = self.keys_of_kind[self.kind]
        given = {key for key, value in self if value is not None} - {"kind"}
        text = "{kind} has no {key} here. Remove it."
        found = [((key,), tr(text, kind=self.kind, key=key)) for key in sorted(given - needed - allowed)]
        text = "{kind} needs its {key}. Add it."
        found += [(("kind",), tr(text, kind=self.kind, key=key)) for key in sorted(needed - given)]
        if found:
            raise mistakes(found)
        return self

    @property
    def dice(self) -> str:
        """5.1, 5.2, 5.5"""
        if self.height:
            count = int(self.height // 3) + (self.ground or 0)
            return f"{count}d6" if count > 0 else "0"
        return self.damage or {"fire": self.fire_damage, "shock": "1d4"}.get(self.kind, "0")

    def write(self, hazard: Hazard) -> None:
        hazard.kind = Peril[self.kind.upper()]
        write_dice(hazard.damage, self.dice)
        write_dice(hazard.least, self.least or "0")
        hazard.difficulty, hazard.resistible = self.difficulty or 0, self.difficulty is not None
        hazard.rounds, hazard.grips = self.rounds or int(self.kind == "poison"), bool(self.grips)


class HazardSpec(EffectSpec):
    """Of a place, which lasts for as long as a fighter stays."""

    keys_of_kind: ClassVar[Mapping[str, tuple[set[str], set[str]]]] = {
        **EffectSpec.keys_of_kind,
        "blaze": (set(), set()),
        "asphyxia": (set(), set()),
        "shock": (set(), {"damage", "grips"}),
    }
    fire_damage: ClassVar[str] = "1d6+2"


class FearSpec(EffectSpec):
    """What the sight of a fighter costs its enemies. Dice alone stand for the table."""

    keys_of_kind: ClassVar[Mapping[str, tuple[set[str], set[str]]]] = {"fear": EffectSpec.keys_of_kind["fear"]}

    @classmethod
    def expand(cls, data: Any) -> Any:
        table = {"damage": data} if type(data) in (str, int) else data
        return {"kind": "fear"} | table if isinstance(table, dict) else table


def write_hazard(fight: Rpg2Fight, index: int, spec: HazardSpec) -> None:
    spec.write(fight.hazards[index])
