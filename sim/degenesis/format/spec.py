"""A Degenesis fighter as a scenario file writes it."""

from collections.abc import Container, Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from ...interface.sheets import item_names
from ...interface.spec import FighterSpec, Name, OneOrMany, Spec, mistakes, one_of
from ...language.translation import tr
from ..state import MAX_WEAPONS, MOST_BID, MOST_POTENTIAL_TRIGGERS, USUAL_BID
from . import foundry
from .gear_spec import ArmourSpec, Bonus, Mistake, QualifiedGear, ShieldSpec, WeaponSpec
from .notation import Damage, metres, two_figures
from .qualities import listed
from .skills import MARTIAL_SKILLS, SKILL_ALIASES, SKILLS, Skills, Stats
from .state_spec import DegenesisState

Points = Annotated[int, Field(ge=1, le=1000)]

MOST_POTENTIALS = 60
USUAL_DEFENCE = 2  # 1, and 1 for being on one's feet and aware

ATTACK_ROLLS = ("attack", *MARTIAL_SKILLS, "mental")
_ROLLS = (*ATTACK_ROLLS, "initiative", "dodge", "parry", "resist", "last_effort", "combination")
_FRENCH_ROLLS = SKILL_ALIASES | {
    "attaque": "attack",
    "attaque mentale": "mental",
    "esquive": "dodge",
    "parade": "parry",
    "défense mentale": "resist",
    "dernier effort": "last_effort",
    "combinaison": "combination",
}


class PotentialSpec(Spec):
    """A Potential, as the modifiers that it brings to a fight. One with none is left out."""

    aliases: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("sur", "jet", "roll"), "on"),
        "dés": "dice",
        "dégâts": "damage",
        "déclencheurs": "triggers",
        "défense": "defence",
        "mise": "bid",
        "niveau": "level",
    }

    name: Name = "Potential"
    level: Annotated[int, Field(ge=0, le=6)] | None = None
    on: Annotated[list[Annotated[str, one_of("kind of roll", _ROLLS, _FRENCH_ROLLS)]], OneOrMany] = []
    dice: Bonus = 0
    damage: Bonus = 0
    triggers: int = Field(0, ge=0, le=MOST_POTENTIAL_TRIGGERS)
    defence: Bonus = 0
    bid: int = Field(0, ge=0, le=MOST_BID - USUAL_BID)

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data

    @property
    def is_played(self) -> bool:
        return bool(self.dice or self.damage or self.defence or self.bid)

    def _conflicts(self) -> Iterator[Mistake]:
        if self.on and not (self.dice or self.damage):
            yield ("on",), tr("only dice and damage go to a kind of roll. Add one of them, or remove this.")
        if self.dice and not self.on:
            yield ("dice",), tr('say which rolls gain them, as in on = "melee".')
        if self.damage and self.on and not set(self.on) & set(ATTACK_ROLLS):
            yield ("damage",), tr("only attacks deal damage. Add one of {names} to on.", names=", ".join(ATTACK_ROLLS))
        if self.triggers and not self.damage:
            yield ("triggers",), tr("triggers switch on a Potential's damage. Add damage, or remove this.")

    @model_validator(mode="after")
    def _keys_go_together(self) -> Self:
        if found := list(self._conflicts()):
            raise mistakes(found)
        return self


def _potentials(value: Any) -> Any:
    return listed(value) if isinstance(value, str) else [value] if isinstance(value, dict) else value


def _usual_figures(table: dict[str, Any], keys: Container[str], others: list[str]) -> dict[str, Any]:
    usual = {}
    for key, value in table.items():
        usual[key], other = two_figures(value) if key in keys else (value, None)
        others += [f"{key} ({other})"] if other else []
    return usual


class DegenesisSpec(FighterSpec):
    aliases: ClassVar[Mapping[str, str]] = {
        "potentiels": "potentials",
        **dict.fromkeys(("blessures superficielles", "flesh wounds"), "max_flesh_wounds"),
        **dict.fromkeys(("traumatismes", "traumatismes max", "trauma"), "max_trauma"),
        "ego max": "max_ego",
        **dict.fromkeys(("défense passive", "passive defense"), "passive_defence"),
        "mains nues": "bare_hands",
        **dict.fromkeys(("vitesse", "mouvement", "déplacement", "movement"), "speed"),
        **dict.fromkeys(("ego points", "points d'ego"), "ego"),
        "attributes": "stats",
        **dict.fromkeys(("attack", "attaque"), "weapons"),
    }
    outside_combat: ClassVar[tuple[str, ...]] = (
        *("backgrounds", "historiques", "allies", "alliés", "authority", "autorité", "network", "réseau"),
        *("renown", "renommée", "resources", "ressources", "secrets", "scars", "cicatrices", "infamy"),
        *("spore infestation", "spores", "sporulation", "dinars", "drafts", "lettres de change", "LC"),
        *("encumbrance", "encombrement", "special equipment"),
    )
    derived_keys: ClassVar[Mapping[str, str]] = {
        "initiative": "initiative",
        **dict.fromkeys(("dodge", "esquive"), "dodge"),
        **dict.fromkeys(("mental defence", "mental defense", "défense mentale"), "mental defence"),
    }
    unplayed_keys: ClassVar[tuple[str, ...]] = (
        *("special", "complications", "legacies", "héritages", "phenomena", "phénomènes", "protocols", "protocoles"),
    )

    stats: Stats = Stats()
    skills: Skills = Skills()
    weapons: Annotated[list[WeaponSpec], Field(max_length=MAX_WEAPONS), OneOrMany] = []
    armour: ArmourSpec | None = None
    shield: ShieldSpec | None = None
    potentials: Annotated[list[PotentialSpec], Field(max_length=MOST_POTENTIALS), BeforeValidator(_potentials)] = []
    max_flesh_wounds: Annotated[int, Field(ge=0, le=1000)] | None = None
    max_trauma: Points | None = None
    max_ego: Points | None = None
    ego: Points | None = None
    passive_defence: int = Field(USUAL_DEFENCE, ge=1, le=20)
    passive: Annotated[int, Field(ge=0, le=19)] | None = None  # as a profile prints it
    bare_hands: Damage = "F/2"
    speed: Annotated[float, Field(ge=0, le=1000), BeforeValidator(metres)] | None = None
    state: DegenesisState | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        """Of two printed figures, the one in brackets is left out."""
        if not isinstance(data, dict):
            return data
        others: list[str] = []
        data = _usual_figures(data, ("speed", "max_flesh_wounds", "max_trauma", "ego", "passive"), others)
        for group, keys in (("stats", Stats.model_fields), ("skills", SKILLS)):
            if isinstance(data.get(group), dict):
                data[group] = _usual_figures(data[group], keys, others)
        return data | {"left_out": item_names(data.get("left_out") or []) + others} if others else data

    @classmethod
    def from_actor(cls, actor: dict[str, Any]) -> dict[str, Any]:
        return foundry.fighter_table(actor)

    def pool(self, skill: str) -> int:
        """The skill with its attribute."""
        return self.skills.pool(skill, self.stats)

    @property
    def gear(self) -> list[QualifiedGear]:
        return [*self.weapons, *([self.armour] if self.armour else [])]

    @property
    def played_weapons(self) -> list[tuple[int, WeaponSpec]]:
        return [(slot, weapon) for slot, weapon in enumerate(self.weapons) if weapon.harm is not None]

    @property
    def resolve(self) -> int:
        """PSY + faith or willpower, and the best talisman that is not in its pack."""
        talismans = (weapon.ratings.get("talisman", 0) for weapon in self.weapons if weapon.carried != "pack")
        return max(self.pool("faith"), self.pool("willpower")) + max(talismans, default=0)

    def potential_dice(self, *rolls: str) -> int:
        return sum(potential.dice for potential in self.potentials if set(potential.on) & set(rolls))

    def derived(self) -> Mapping[str, float]:
        return {
            "initiative": self.pool("reaction") + self.potential_dice("initiative"),
            "dodge": self.pool("mobility") + self.potential_dice("dodge"),
            "mental defence": self.resolve + self.potential_dice("resist"),
        }

    def unplayed(self) -> list[str]:
        named = [potential.name for potential in self.potentials if not potential.is_played]
        return named + [thing for piece in self.gear for thing in piece.unplayed()]

    def inert(self) -> list[str]:
        return [thing for piece in self.gear for thing in piece.inert()]

    @property
    def natural_trauma(self) -> int:
        return self.max_trauma or max(1, self.stats.PHY + self.stats.PSY)

    @property
    def natural_ego(self) -> int:
        return max(1, 2 * self.pool("focus"), 2 * self.pool("primal"))

    @property
    def full_ego(self) -> int:
        """Profiles often print more Ego than their pools give."""
        return self.max_ego or max(self.natural_ego, self.ego or 0)

    @property
    def most_bid(self) -> int:
        return USUAL_BID + sum(potential.bid for potential in self.potentials)

    def natural_hp(self) -> int:
        flesh = 2 * self.pool("toughness") if self.max_flesh_wounds is None else self.max_flesh_wounds
        return flesh + self.natural_trauma

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        ego, full, bid = self.ego, self.full_ego, self.most_bid
        if ego is not None and ego > full:
            text = tr("{ego} is above its maximum of {full_ego}. Lower it, or set max_ego.", ego=ego, full_ego=full)
            raise mistakes([(("ego",), text)])
        if self.passive is not None and self.passive_defence != USUAL_DEFENCE:
            raise mistakes([(("passive",), tr("passive_defence gives the same figure. Keep one."))])
        if bid > MOST_BID:
            figures = {"most_bid": bid, "other": MOST_BID}
            text = tr("these raise its bid to {most_bid}, and the most is {other}. Lower one.", **figures)
            raise mistakes([(("potentials",), text)])
        return self
