"""The weapons and armour of a Foundry VTT actor, as a fighter's tables."""

import copy
import re
from dataclasses import replace
from typing import Any

from ...language.names import fold
from ...language.translation import tr
from .actors import Document, Fields
from .qualities import ARMOUR_QUALITIES, WEAPON_QUALITIES
from .skills import MARTIAL_SKILLS, MENTAL_SKILLS

Table = dict[str, Any]

_FIREARMS = ("handguns", "rifles", "heavy")
_THROWN = ("thrown", "explosives")
_SKILL_OF_GROUP = {
    "": "brawl",
    "brawl": "brawl",
    "armedMelee": "melee",
    "sonic": "engineering",
    **dict.fromkeys(("projectiles", *_FIREARMS, *_THROWN), "projectiles"),
}
_BONUSES = {"": "", "F": "F", "F2": "F/2", "F3": "F/3", "F4": "F/4", "T": "T", "D": "1D", "D2": "1D/2", "2D": "2D"}
_QUALITY_OF_DAMAGE = {"": "", "fleshwounds": "", "ego": "dazed", "trauma": "fatal"}
# An item of ammunition is known by its name. These calibres have a label that differs from their key.
_CALIBRES = {
    "410sh": ".410 shot",
    "410sl": ".410 slug",
    "556": "5.56x45mm",
    "jacket": "HF Full Jacket",
    "hollowPoint": "HF Hollow Point",
    "flechette": "5.56mm HUNTER Flechette",
    "46x30": "4.6x30mm",
    "5x30": "5x30mm Caseless",
    "14": "14mm",
    "buckshot": "CALIBER 12 (Buckshot)",
    "rifleBarrel": "CALIBER 12 (Rifle barrel ammo)",
    "fragger": "Fragger Round",
    "petro": "Can of Petro",
}


def calibre(name: str) -> str:
    """The form under which a calibre's key and the name of its ammunition are equal."""
    return re.sub(r"\W", "", fold(_CALIBRES.get(name, name)))


def modded(item: Document) -> Document:
    """An item is stored as it was before its mods."""
    system = Fields(item.name, copy.deepcopy(item.system.data))
    for mod in item.documents("flags.degenesis.mods"):
        for change in mod.system.objects("changes"):
            _apply(change, system)
        qualities = system.objects("qualities") + mod.system.objects("qualities")
        system.data["qualities"] = [quality.data for quality in qualities]
    return replace(item, system=system)


def _apply(change: Fields, system: Fields) -> None:
    path, mode, value = re.sub(r"^(data|system)\.", "", change.text("key")), change.text("mode"), change.get("value")
    if not path or not value:
        return
    if mode not in ("add", "override"):
        raise change.wrong("mode", mode)
    parent, _, key = path.rpartition(".")
    holder = system.get(parent) if parent else system.data
    if not isinstance(holder, dict):
        raise change.wrong("key", path)
    holder[key] = system.number(path) + change.number("value") if mode == "add" else value


def _qualities(system: Fields) -> dict[str, str]:
    """Each under its name, so that a mod's replaces the item's own. A rating that was left blank becomes "?"."""
    found = {}
    for quality in system.objects("qualities"):
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", quality.text("name")).lower()
        values = ", ".join(filter(None, (value.text("value") for value in quality.objects("values"))))
        rated = WEAPON_QUALITIES.entries.get(name) or ARMOUR_QUALITIES.entries.get(name)
        found[name] = f"{name} ({values or '?'})" if values or rated else name
    return found


def _chosen(system: Fields, path: str, choices: dict[str, str]) -> str:
    if (key := system.text(path)) not in choices:
        raise system.wrong(path, key)
    return choices[key]


def _harm(system: Fields) -> Table | None:
    """Its damage and qualities, or None if it has no figure for any harm."""
    qualities, bonus = _qualities(system), _chosen(system, "damageBonus", _BONUSES)
    if (kind := _chosen(system, "damageType", _QUALITY_OF_DAMAGE)) and not qualities.keys() & {"dazed", "fatal"}:
        qualities[kind] = kind
    damage = system.number("damage")
    if not (damage or bonus or qualities.get("dazed", "dazed") != "dazed"):
        return None
    return {"damage": f"{damage}+{bonus}" if bonus else damage, "qualities": list(qualities.values())}


def _range(system: Fields) -> list[int] | None:
    short, far = system.number("distance.short"), system.number("distance.far")
    return [short or far, max(short, far)] if short or far else None


def weapon_table(item: Document) -> Table | None:
    """None for what rixe cannot wield: a weapon with no damage, a charge with no range, an unusual skill."""
    system, group = item.system, item.system.text("group")
    skill = system.text("primarySkill") or _chosen(system, "group", _SKILL_OF_GROUP)
    harm, held = _harm(system), skill in ("brawl", "melee")
    if harm is None or skill not in MARTIAL_SKILLS + MENTAL_SKILLS or not (held or _range(system)):
        return None
    table = {"name": item.name, "own": True, "skill": skill, "handling": system.number("handling")} | harm
    if held:
        table |= {"reach": system.number("distance.melee")} if system.number("distance.melee") else {}
    elif skill == "projectiles":
        table |= {"range": _range(system), "firearm": group in _FIREARMS, "thrown": group in _THROWN}
    else:
        table["range"] = max(_range(system) or ())
    if table.get("thrown"):
        table["ammo"] = max(1, system.number("quantity"))
    elif system.number("mag.size") and not system.get("mag.belt"):
        table["magazine"] = system.number("mag.size")
    return table


def count_rounds(table: Table, item: Document, stock: dict[str, int]) -> list[str]:
    """Give it its loaded rounds, and take its spare ones out of the stock. Returns what is left out."""
    if table.get("thrown") or not ("magazine" in table or table["skill"] == "projectiles"):
        return []
    loaded, spare = item.system.number("mag.current"), stock.pop(calibre(item.system.text("caliber")), None)
    if not loaded and spare is None:
        return [tr("the count of rounds [{name}]", name=item.name)]
    table["ammo"] = loaded + (spare or 0)
    return []


def attack_table(item: Document, parry_dice: int | None) -> Table | None:
    """An `attack` item holds its whole pool, and is part of the creature."""
    system = item.system
    harm, shoots = _harm(system), system.text("group") == "ranged"
    if harm is None or (shoots and not _range(system)):
        return None
    table = {"name": item.name, "dice": system.number("attack.D"), "natural": True} | harm
    if shoots:
        return table | {"skill": "projectiles", "range": _range(system)}
    return table | {"skill": "brawl"} | ({} if parry_dice is None else {"parry_dice": parry_dice})


def armour_table(item: Document) -> Table:
    if not 0 <= (rating := item.system.number("AP")) <= 100:
        raise item.system.wrong("AP", rating)
    return {"name": item.name, "rating": rating, "qualities": list(_qualities(item.system).values())}
