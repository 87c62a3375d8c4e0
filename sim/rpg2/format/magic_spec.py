"""Spells and potions as a scenario file writes them."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from ...interface.gear import GearSpec
from ...interface.notation import FewDice, write_dice
from ...interface.spec import MOST_METRES, Name, mistakes, one_of
from ...language.translation import tr
from ...mechanics.field import REACH
from ..state import Enchantment, Remedy, Spell
from .hazard_spec import Difficulty, Duration, EffectSpec
from .spells import POTIONS, SPELLS

_STATES = {"endormi": "asleep", "paralysé": "paralysed", "paralyzed": "paralysed", "gêné": "hindered"}
State = Annotated[str, one_of("state", [state.name.lower() for state in Enchantment if state], _STATES)]


class RemedySpec(GearSpec):
    aliases: ClassVar[Mapping[str, str]] = {"soins": "healing", "santé mentale": "sanity", "contrepoison": "antidote"}

    name: Name
    healing: FewDice | None = None
    sanity: FewDice | None = None
    antidote: bool | None = None

    @property
    def helpful(self) -> bool:
        return bool(self.healing or self.sanity or self.antidote)

    def write_remedy(self, remedy: Remedy) -> None:
        write_dice(remedy.healing, self.healing or "0")
        write_dice(remedy.sanity, self.sanity or "0")
        remedy.antidote = bool(self.antidote)


class PotionSpec(RemedySpec):
    catalogue = POTIONS
    defining = ("healing", "sanity", "antidote")

    name: Name = "potion"
    doses: int = Field(1, ge=0, le=100)

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.helpful:
            raise ValueError(tr("this potion does nothing. Give it healing, sanity or antidote."))
        return self


class SpellSpec(RemedySpec):
    catalogue = SPELLS
    defining = ("cost",)
    later_names = ("fireball", "boule de feu", "stoneskin", "peau de pierre")
    aliases: ClassVar[Mapping[str, str]] = {
        "coût": "cost",
        "type": "kind",
        "portée": "range",
        "dégâts": "damage",
        "état": "state",
        "tours": "rounds",
        "effet": "effect",
        "difficulté": "difficulty",
        "rayon": "radius",
        "zone": "radius",
        "area": "radius",
        "téméraire": "reckless",
        "MI": "initiative",
        "résistance": "resistible",
    }

    name: Name = "spell"
    cost: int = Field(ge=0, le=300)
    kind: Annotated[str, one_of("kind of spell", ("physical", "mental"), {"physique": "physical"})] | None = None
    range: float = Field(REACH, gt=0, le=MOST_METRES)
    damage: FewDice | None = None
    state: State | None = None
    rounds: Duration | None = None
    effect: EffectSpec | None = None
    difficulty: Difficulty | None = None
    resistible: bool | None = None
    radius: Annotated[float, Field(gt=0, le=MOST_METRES)] | None = None
    reckless: bool | None = None
    protection: FewDice | None = None
    initiative: Annotated[int, Field(ge=-50, le=50)] | None = None

    @property
    def helpful(self) -> bool:
        return super().helpful or bool(self.protection)

    @model_validator(mode="after")
    def _helps_or_harms(self) -> Self:
        hostile = [key for key in ("damage", "state", "effect", "kind", "resistible") if getattr(self, key) is not None]
        found: list[tuple[tuple[int | str, ...], str]] = []
        if self.helpful:
            text = "a spell that helps an ally has no {key}. Remove it, or make two spells."
            found += [((key,), tr(text, key=key)) for key in hostile]
        elif not (self.damage or self.state or self.effect):
            text = (
                "this spell does nothing. Give it damage, a state, an effect, protection, healing, sanity or antidote."
            )
            found.append(((), tr(text)))
        elif self.kind is None:
            text = 'say how it is resisted. Add kind = "physical" for a dodge, or "mental" for a test of will.'
            found.append(((), tr(text)))
        if self.reckless and (self.helpful or not self.radius):
            found.append((("reckless",), tr("only a harmful spell with a radius can catch allies. Remove it.")))
        if (self.protection or self.state in ("paralysed", "hindered")) and self.rounds is None:
            found.append((("protection" if self.protection else "state",), tr("say how long it lasts. Add rounds.")))
        elif self.rounds and not self.protection and self.state in (None, "asleep"):
            found.append((("rounds",), tr("only protection, paralysed and hindered last for rounds. Remove it.")))
        if found:
            raise mistakes(found)
        return self

    def write(self, spell: Spell) -> None:
        spell.cost, spell.range, spell.difficulty = self.cost, self.range, self.difficulty or 0
        spell.helpful, spell.mental = self.helpful, self.kind == "mental"
        spell.resistible = self.resistible is not False
        spell.state, spell.rounds = Enchantment[(self.state or "none").upper()], self.rounds or 0
        write_dice(spell.damage, self.damage or "0")
        self.write_remedy(spell.remedy)
        spell.radius, spell.reckless, spell.initiative = self.radius or 0, bool(self.reckless), self.initiative or 0
        if self.protection:
            write_dice(spell.remedy.ward, self.protection)
            spell.remedy.ward_rounds = spell.rounds
        if self.effect:
            self.effect.write(spell.effect)
