"""Foundry VTT actors, written here after that system's source."""

import copy
import re

import pytest

from rixe.scenarios.model.sheets import left_out
from rixe.sim.degenesis.format.spec import DegenesisSpec
from rixe.sim.degenesis.rules.pools import size
from support.table import Table, two_sides

STATS = {"body": 3, "agility": 2, "charisma": 1, "intellect": 2, "psyche": 3, "instinct": 4}


def item(kind, name, flags=None, **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "flags": {"degenesis": flags or {}}}


def quality(name, *values):
    return {"name": name, "values": [{"name": "rating", "value": value} for value in values]}


def weapon(name="cleaver", flags=None, **system):
    usual = {"equipped": True, "group": "armedMelee", "damage": 4, "handling": None, "mag": {"size": None}}
    return item("weapon", name, flags, **usual | system)


def gun(name="pistol", **system):
    usual = {"group": "handguns", "distance": {"short": 5, "far": 20}, "caliber": "556"}
    return weapon(name, **usual | {"mag": {"size": 6, "current": 4}} | system)


def actor(*items, kind="character", skills=None, **system):
    values = {"attributes": STATS, "skills": skills or {}}
    values = {group: {key: {"value": value} for key, value in given.items()} for group, given in values.items()}
    return {"name": "A", "type": kind, "system": values | system, "items": list(items)}


def table_of(exported):
    return Table(two_sides("degenesis", DegenesisSpec.from_actor(exported), {"name": "B"}))


def sheet_of(exported):
    return table_of(exported).sheet("A")


def spec_of(exported):
    return DegenesisSpec.model_validate(DegenesisSpec.from_actor(exported))


@pytest.mark.parametrize(
    ("kind", "value", "dice"),
    [("character", 2, 5), ("npc", 7, 7), ("npc", 1, 3), ("npc", 14, 12), ("aberrant", 14, 14), ("abberant", 7, 7)],
)
def test_a_skill_is_a_rank_on_a_character_and_a_whole_pool_on_the_others(kind, value, dice):
    assert size(sheet_of(actor(weapon(), kind=kind, skills={"melee": value})).weapons[0].attack) == dice


@pytest.mark.parametrize(("kind", "most"), [("character", (2 * 5 + 3, 6, 6)), ("npc", (20, 9, 11))])
def test_only_a_characters_maxima_are_worked_out(kind, most):
    condition = {"fleshwounds": {"max": 20, "override": 3}, "trauma": {"max": 9}, "ego": {"max": 11}}
    sheet = sheet_of(actor(kind=kind, skills={"toughness": 2, "focus": 1}, condition=condition))
    assert (sheet.max_flesh, sheet.max_trauma, sheet.max_ego, sheet.defence) == (*most, 2)


@pytest.mark.parametrize(("skills", "ego"), [({"primal": 1}, 10), ({"focus": 1, "primal": 1}, 6), ({}, 4)])
def test_ego_goes_by_focus_unless_it_has_only_primal(skills, ego):
    assert sheet_of(actor(skills=skills)).max_ego == ego


@pytest.mark.parametrize(("skills", "dice"), [({"faith": 3}, 6), ({"faith": 3, "willpower": 1}, 4)])
def test_mental_defence_goes_by_willpower_unless_it_has_only_faith(skills, dice):
    assert size(sheet_of(actor(skills=skills)).resist) == dice


def test_a_conditions_value_is_what_has_been_lost():
    fighter = table_of(actor(condition={"ego": {"value": 3}, "fleshwounds": {"value": 2}, "trauma": {"value": 1}}))["A"]
    assert (fighter.ego, fighter.flesh, fighter.trauma) == (1, 4, 1)


def test_a_creature_has_its_pools_in_items():
    dice = {"passive": 2, "meleeActive": 4, "rangedActive": 5, "mental": 3}
    items = [item("defense", group, group=group, defense={"D": count}) for group, count in dice.items()]
    items.append(item("attack", "jaws", group="closeQuarter", attack={"D": 9}, damage="6"))
    system = {"condition": {"fleshwounds": {"max": 12}, "trauma": {"max": 4}, "ego": {"max": 6}}}
    system |= {"general": {"movement": 9}, "fighting": {"initiative": 7}, "armor": {"name": "hide", "rating": "2"}}
    sheet = sheet_of({"name": "A", "type": "fromhell", "system": system, "items": items})
    pools = (sheet.weapons[0].attack, sheet.weapons[0].parry, sheet.dodge, sheet.resist, sheet.initiative)
    assert list(map(size, pools)) == [9, 4, 5, 3, 7]
    assert (sheet.defence, sheet.armour, sheet.speed, sheet.max_hp, sheet.weapons[0].damage) == (3, 2, 9, 16, 6)


def test_the_old_spelling_of_system_is_read():
    new = actor(weapon(damageBonus="F2"))
    old = copy.deepcopy(new)
    for document in (old, *old["items"]):
        document["data"] = document.pop("system")
    assert DegenesisSpec.from_actor(old) == DegenesisSpec.from_actor(new)
    assert sheet_of(old).weapons[0].damage == 4 + 2


def test_worn_armours_are_layered():
    pieces = [item("armor", "coat", AP=2, equipped=True), item("armor", "spare", AP=5, equipped=False)]
    pieces.append(item("armor", "cap", AP=1, equipped=True, qualities=[quality("bulletproof", "6")]))
    sheet = sheet_of(actor(*pieces, item("modifier", "thick skin", action="armor", number=1)))
    assert (sheet.armour, sheet.bulletproof) == (4, 6)


def test_mods_change_the_stored_weapon_and_not_the_export():
    changes = [{"key": "data.damage", "mode": "add", "value": 2}, {"key": "mag.size", "mode": "override", "value": 9}]
    mod = item("mod", "kit", changes=changes, qualities=[quality("piercing", "3")])
    exported = actor(gun(flags={"mods": [mod]}, qualities=[quality("piercing", "1"), quality("armorPiercing")]))
    before = copy.deepcopy(exported)
    held = sheet_of(exported).weapons[0]
    assert (held.damage, held.magazine, held.piercing, held.armour_piercing, exported) == (6, 9, 3, True, before)


def test_lasting_modifiers_and_shields_are_played_and_a_bid_is_not():
    exported = actor(
        weapon(),
        item("modifier", "Spent Ego Bonus", action="action", type="D", number=3),
        item("modifier", "fever", action="action", type="D", number=-1),
        item("modifier", "drill", action="skill:melee", type="D", number=2),
        item("modifier", "off", action="attack", type="D", number=5, disabled=True),
        item("modifier", "luck", action="attack", type="T", number=1),
        item("shield", "lid", equipped=True, defense={"p_defense": 1, "D": 2}, attack={"D": -1}),
        item("potential", "Stubborn", level=2),
        item("complication", "Limp"),
    )
    sheet = sheet_of(exported)
    assert (size(sheet.weapons[0].attack), size(sheet.weapons[0].parry), sheet.defence) == (3, 6, 3)
    assert left_out(spec_of(exported)) == ["Limp", "luck", "Stubborn"]


def test_a_weapon_is_ready_only_if_equipped_and_in_no_container():
    items = [weapon("a", equipped=False), weapon("b", location="bag"), weapon("c"), item("transportation", "bag")]
    assert [(one.name, one.carried) for one in spec_of(actor(*items)).weapons] == [
        ("c", None),
        ("a", "pack"),
        ("b", "pack"),
    ]


def test_spare_rounds_go_by_the_calibres_label():
    spec = spec_of(actor(gun(), item("ammunition", "5.56x45mm", quantity=7), item("ammunition", "Plombs", quantity=2)))
    assert (spec.weapons[0].ammo, left_out(spec)) == (11, ["Plombs"])


def test_rounds_that_nobody_has_counted_are_not_counted():
    spec = spec_of(actor(gun(mag={"size": 6, "current": 0})))
    assert (spec.weapons[0].ammo, left_out(spec)) == (None, ["the count of rounds [pistol]"])


@pytest.mark.parametrize(
    ("system", "harm", "ratings"),
    [
        ({"damage": None, "qualities": [quality("dazed", "8")]}, "8", {"dazed": 1}),
        ({"damage": 0, "qualities": [quality("dazed", "F3")]}, "F/3", {"dazed": 1}),
        ({"damageType": "ego", "damageBonus": "T"}, "4+T", {"dazed": 1}),
        ({"damageType": "trauma", "damageBonus": "D2"}, "4+1D/2", {"fatal": 1}),
        ({"qualities": [quality("smoothRunning", "2T"), quality("impact", None)]}, "4", {"smooth running": 2}),
    ],
)
def test_damage_and_qualities(system, harm, ratings):
    [read] = spec_of(actor(weapon(**system))).weapons
    assert (read.harm, read.ratings) == (harm, ratings)


def test_a_weapon_owes_nothing_to_the_shipped_one_of_its_name():
    exported = actor(weapon("Javelin"), gun("Crossbow", group="projectiles"), gun("Shotgun", mag={"belt": True}))
    javelin, crossbow, shotgun = spec_of(exported).weapons
    assert (javelin.range, crossbow.reload, crossbow.ratings, shotgun.rounds_held) == (None, None, {}, None)


def test_what_cannot_be_wielded_is_named():
    unfit = [gun("launcher", damage=None), weapon("mine", group="explosives"), weapon("trick", primarySkill="cunning")]
    spec = spec_of(actor(*unfit, *(weapon(str(number)) for number in range(7))))
    assert left_out(spec) == ["launcher", "mine", "trick", "6"]


@pytest.mark.parametrize(
    ("exported", "message"),
    [
        ({}, "not a Degenesis actor"),
        (weapon(), "not a Degenesis actor"),
        ({"type": "character", "system": {"attributes": {"hp": {}}}}, "not a Degenesis actor"),
        (actor(attributes={"body": {"skills": {"melee": {}}}}), "degenesisnext"),
        (actor(weapon(damage="lots")), 'cleaver: damage cannot be "lots"'),
        (actor(weapon(damageBonus="Q")), 'cleaver: damageBonus cannot be "Q"'),
        (actor(weapon(qualities="blunt")), "cleaver: qualities cannot be"),
        (actor(item("armor", "coat", AP=-2, equipped=True)), "coat: AP cannot be -2"),
        (actor(7), "A: items cannot be"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(exported, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        DegenesisSpec.from_actor(exported)
