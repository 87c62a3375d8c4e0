"""An actor exported from the Foundry VTT system `degenesis`, as a fighter's table."""

from collections import Counter
from typing import Any

from pydantic import ValidationError

from ...interface.spec import explain
from ...language.names import fold
from ...language.translation import tr
from ..state import MAX_WEAPONS
from .actors import Document, Fields
from .foundry_gear import Table, armour_table, attack_table, calibre, count_rounds, modded, weapon_table
from .gear_spec import ArmourSpec
from .skills import MENTAL_SKILLS, MOST_RANK, SKILLS

_KINDS = ("character", "npc", "aberrant", "abberant", "fromhell")
_ATTRIBUTES = {
    "PHY": "body",
    "AGI": "agility",
    "CHA": "charisma",
    "INT": "intellect",
    "PSY": "psyche",
    "INS": "instinct",
}
_MOST_NPC_POOL = 12
_ROLLS_OF_ACTION = {
    "initiative": ["initiative"],
    "dodge": ["dodge"],
    "attack": ["attack"],
    "a_defense": ["parry"],
    "mentalDefense": ["resist"],
    "action": ["attack", "mental", "initiative", "dodge", "parry", "resist", "last_effort", "combination"],
}
_BELONGINGS = ("equipment", "artifact", "burn", "mod", "transportation")
_READ_ITEMS = ("weapon", "attack", "defense", "armor", "shield", "potential", "modifier", "ammunition")


def fighter_table(actor: dict[str, Any]) -> Table:
    return _Reader(_actor(actor)).table()


def _actor(data: Any) -> Document:
    actor = Document.read(Fields("?", data if isinstance(data, dict) else {}))
    if actor.system.get("attributes.body.skills"):
        message = tr(
            "{name} comes from degenesisnext. rixe reads actors of the Foundry system degenesis.", name=actor.name
        )
        raise ValueError(message)
    if actor.kind not in _KINDS or not actor.system.get("condition" if actor.kind == "fromhell" else "attributes.body"):
        raise ValueError(tr("this is not a Degenesis actor. In Foundry, use Export Data on a character or a creature."))
    return actor


class _Reader:
    def __init__(self, actor: Document) -> None:
        self.actor, self.system, self.is_character = actor, actor.system, actor.kind == "character"
        self.items = actor.documents("items")
        self.stats = {stat: self.system.number(f"attributes.{name}.value") for stat, name in _ATTRIBUTES.items()}
        self.pools = {skill: self._pool(skill) for skill in SKILLS}
        self.defences = {item.system.text("group"): item.system.number("defense.D") for item in self._all("defense")}
        self.potentials: list[Table] = []
        self.bonuses: Counter[str] = Counter()  # to skills, movement and armour
        self.left_out = [item.name for item in self.items if item.kind not in _READ_ITEMS + _BELONGINGS]
        self.left_out += [
            effect.text("name") or effect.text("label") or "?"
            for effect in actor.envelope.objects("effects")
            if not effect.get("disabled")
        ]

    def _all(self, *kinds: str) -> list[Document]:
        return [item for item in self.items if item.kind in kinds]

    def _pool(self, skill: str) -> int:
        """A character stores ranks, and the others whole pools."""
        attribute, value = self.stats[SKILLS[skill][0]], self.system.number(f"skills.{skill}.value")
        if self.is_character:
            return attribute + value
        return max(attribute, min(value, _MOST_NPC_POOL) if self.actor.kind == "npc" else value)

    def _knows(self, skill: str) -> bool:
        return self.pools[skill] > self.stats[SKILLS[skill][0]]

    def table(self) -> Table:
        for item in self._all("modifier"):
            self._read_modifier(item)
        shield, health = self._shield(), self._health()
        named = [{"name": item.name, "level": item.system.number("level")} for item in self._all("potential")]
        speed = self.pools["athletics"] if self.is_character else self.system.number("general.movement")
        table = {
            "stats": {stat: min(value, MOST_RANK) for stat, value in self.stats.items()},
            "skills": self._skills(),
            "weapons": self._weapons(),
            "armour": self._armour(),
            "shield": shield,
            "potentials": named + self.potentials,
            "passive": self.defences.get("passive"),
            "equipment": [item.name for item in self._all(*_BELONGINGS)],
            "left_out": self.left_out,
        }
        table |= {key: self.system.text(f"details.{key}.value") for key in ("culture", "concept", "cult", "rank")}
        speed = max(0, (speed or self.pools["athletics"]) + self.bonuses["movement"])
        if self.actor.kind == "fromhell" and not speed:
            self.left_out.append(tr("movement, which is blank"))
        return {"name": self.actor.name, "speed": speed} | health | {key: one for key, one in table.items() if one}

    def _skills(self) -> Table:
        """A rank where that says all, and otherwise a whole pool."""
        pools = dict(self.pools)
        resolve = "faith" if self._knows("faith") and not self._knows("willpower") else "willpower"
        if resolve == "willpower":
            pools["faith"] = min(pools["faith"], pools["willpower"])
        typed = {
            "reaction": 0 if self.is_character else self.system.number("fighting.initiative"),
            "mobility": self.defences.get("rangedActive", 0),
            resolve: self.defences.get("mental", 0),
        }
        if typed[resolve]:
            pools["faith"] = pools["willpower"] = typed[resolve]
        skills = {}
        for skill, pool in (pools | {skill: dice for skill, dice in typed.items() if dice}).items():
            dice = max(0, pool + self.bonuses[skill])
            rank = dice - min(self.stats[SKILLS[skill][0]], MOST_RANK)
            if rank:
                skills[skill] = rank if 0 < rank <= MOST_RANK and self.actor.kind != "fromhell" else f"{dice}D"
        return skills

    def _health(self) -> Table:
        """A `value` is what has been lost. A character's `max` is stale, and its `override` adds to the formula."""
        ego_skill = "primal" if self._knows("primal") and not self._knows("focus") else "focus"
        usual = {
            "fleshwounds": 2 * self.pools["toughness"],
            "trauma": self.stats["PHY"] + self.stats["PSY"],
            "ego": 2 * self.pools[ego_skill],
        }
        most, lost = {}, {key: self.system.number(f"condition.{key}.value") for key in usual}
        for key, points in usual.items():
            if self.is_character:
                most[key] = points + self.system.number(f"condition.{key}.override")
            else:
                most[key] = self.system.number(f"condition.{key}.max") or points
        if most["fleshwounds"] + most["trauma"] <= 0:
            raise self.system.wrong("condition.fleshwounds.max", most["fleshwounds"])
        if most["trauma"] <= 0:  # its last flesh wound kills it
            most |= {"fleshwounds": most["fleshwounds"] - 1, "trauma": 1}
        table: Table = {"max_flesh_wounds": most["fleshwounds"], "max_trauma": most["trauma"]}
        if most["ego"] > 0:
            table["max_ego"] = most["ego"]
        state: Table = {"ego": max(0, most["ego"] - lost["ego"])} if lost["ego"] else {}
        if lost["fleshwounds"] or lost["trauma"]:
            state |= {"flesh_wounds": lost["fleshwounds"], "trauma": lost["trauma"]}
        return table | ({"state": state} if state else {})

    def _read_modifier(self, item: Document) -> None:
        action, number, kind = item.system.text("action"), item.system.number("number"), item.system.text("type")
        if item.system.get("disabled") or not number or (action == "action" and self._is_bid(item)):
            return
        scope, _, subject = action.partition(":")
        if action in ("movement", "armor"):
            self.bonuses[action] += number
        elif action in ("damage", "p_defense"):
            self.potentials.append({"name": item.name, "damage" if action == "damage" else "defence": number})
        elif kind == "D" and action in _ROLLS_OF_ACTION:
            self.potentials.append({"name": item.name, "on": _ROLLS_OF_ACTION[action], "dice": number})
        elif kind == "D" and scope in ("attr", "skill"):
            for skill, (stat, _) in SKILLS.items():
                if subject in (skill, _ATTRIBUTES[stat]) and skill != "force":  # it adds to rolls, and so not to F
                    self.bonuses[skill] += number
        else:
            self.left_out.append(item.name)

    def _is_bid(self, item: Document) -> bool:
        """Spending Ego leaves a modifier behind, for one action."""
        spent = self.system.number("state.spentEgo.value")
        return "ego" in fold(item.name).split() or item.system.number("number") == spent

    def _is_ready(self, item: Document) -> bool:
        containers = {one.envelope.text("_id") for one in self._all("transportation")} - {""}
        return bool(item.system.get("equipped")) and item.system.text("location") not in containers

    def _weapons(self) -> list[Table]:
        """What is ready comes first, and the rest is in the pack."""
        stock: Counter[str] = Counter()
        for item in self._all("ammunition"):
            stock[calibre(item.name)] += item.system.number("quantity")
        found = [(item, attack_table(item, self.defences.get("meleeActive"))) for item in self._all("attack")]
        for item in sorted(map(modded, self._all("weapon")), key=lambda item: not self._is_ready(item)):
            table = weapon_table(item)
            if table and not self._is_ready(item):
                table = None if table["skill"] in MENTAL_SKILLS else table | {"carried": "pack"}
            found.append((item, table))
        weapons = []
        for item, table in found:
            if table is None or len(weapons) == MAX_WEAPONS:
                self.left_out.append(item.name)
                continue
            weapons.append(table)
            if item.kind == "weapon":
                self.left_out += count_rounds(table, item, stock)
        self.left_out += [item.name for item in self._all("ammunition") if stock.get(calibre(item.name))]
        return weapons

    def _armour(self) -> Table | None:
        """Worn pieces are layered. Other actors than characters may have a typed rating instead."""
        pieces = [armour_table(modded(item)) for item in self._all("armor") if item.system.get("equipped")]
        try:
            table = ArmourSpec.model_validate(pieces).model_dump(exclude_none=True)
        except ValidationError as error:
            raise ValueError(f"{self.actor.name}: {explain(error.errors()[0])}") from None
        if not self.is_character and self.system.number("armor.rating"):
            table |= {"name": self.system.text("armor.name") or table["name"]}
            table |= {"rating": self.system.number("armor.rating")}
        table["rating"] = max(0, table["rating"] + self.bonuses["armor"])
        return table if table["rating"] or table["qualities"] else None

    def _shield(self) -> Table | None:
        shields = [item for item in self._all("shield") if item.system.get("equipped")]
        for item in shields:
            for roll, path in (("parry", "defense.D"), ("attack", "attack.D")):
                if dice := item.system.number(path):
                    self.potentials.append({"name": item.name, "on": [roll], "dice": dice})
        defence = sum(item.system.number("defense.p_defense") for item in shields)
        return {"name": " + ".join(item.name for item in shields), "defence": defence} if shields else None
