"""What an agent sees of an RPG 2.0 skirmish. Nothing is secret: sheets are known and declarations are open."""

from ..core.decisions import has
from ..core.dice import average
from ..core.rounds import score_of
from ..core.rule import implements, rule
from ..core.state import NOBODY
from ..interface.observation import METRES_SCALE, metres, observe_system, scaled
from ..mechanics.field import FAR, distance_to
from .questions import Defence, Posture, Question
from .rules.armour import bears_shield, mean_protection
from .rules.body import at_hand, is_moving, weapon_of
from .rules.d20 import chance
from .rules.defence import defence_value
from .rules.hazards import threat_to
from .rules.healing import doses_left
from .rules.magic import resistance_value, shield_value
from .rules.melee import is_swinging
from .rules.tables import PARTS, Spot, mask_of
from .state import (
    LONG_BURST_ROUNDS,
    MAX_POTIONS,
    MAX_WEAPONS,
    Enchantment,
    Peril,
    Phase,
    Rpg2Fight,
    Rpg2Fighter,
    Rpg2FighterObservation,
)

MAGIC_SCALE = 30.0
_ATTACKING = mask_of(Phase.ATTACK, Phase.NEXT_VICTIM, Phase.LAND, Phase.BLAST, Phase.FOLLOW_UP)
_ACTING = _ATTACKING | mask_of(Phase.PERFORM, Phase.WITHDRAW)


@implements(observe_system)
def _observe(fight: Rpg2Fight, viewer: Rpg2Fighter) -> None:
    observation = fight.observation
    observation.local_hp = fight.rules.local_hp
    if has(_ACTING, fight.phase):
        observation.margin = scaled(fight.attack.margin, 20.0)
        observation.attack_number = scaled(fight.attack.number, 10.0)
    if observation.question[Question.DEFENCE] > 0:
        if has(fight.options, Defence.PARRY):
            observation.parry_chance = chance(defence_value(fight, viewer, Defence.PARRY))
        if has(fight.options, Defence.DODGE):
            observation.dodge_chance = chance(defence_value(fight, viewer, Defence.DODGE))
    for slot in range(MAX_WEAPONS + 1):
        if has(viewer.usable, slot):
            _observe_weapon(fight, viewer, slot)
    if fight.sheets[viewer.index].has_magic_or_potions:
        _observe_resources(fight, viewer)
    if observation.question[Question.COUNTER] > 0:
        observation.resist_chance = chance(shield_value(fight, viewer))
    elif observation.question[Question.RESISTANCE] > 0:
        observation.resist_chance = chance(resistance_value(fight, viewer))
    nearest = FAR
    for index in range(fight.setup.place_count):
        place = fight.setup.places[index]
        if fight.hazards[index].kind != Peril.NONE:
            nearest = min(nearest, max(0.0, distance_to(viewer, place.x, place.y) - place.radius))
    observation.hazard_nearness = 1.0 - scaled(nearest, METRES_SCALE)
    for row in range(fight.setup.fighter_count):
        _observe_fighter(fight, fight.fighters[fight.row_fighters[row]], fight.rows[row])


@rule
def _observe_resources(fight: Rpg2Fight, viewer: Rpg2Fighter) -> None:
    sheet = fight.sheets[viewer.index]
    for slot in range(sheet.spell_count):
        spell, seen = sheet.spells[slot], fight.observation.spells[slot]
        seen.cost = scaled(spell.cost, MAGIC_SCALE)
        seen.range = metres(fight, spell.range)
        seen.damage = scaled(average(spell.damage) + average(spell.effect.damage), 20.0)
        seen.healing = scaled(average(spell.remedy.healing), 20.0)
        seen.disables = 1.0 if spell.state == Enchantment.ASLEEP else scaled(spell.rounds, 10.0) * (not spell.helpful)
        seen.mental = spell.mental
    for slot in range(MAX_POTIONS):
        fight.observation.potion_healing[slot] = scaled(average(sheet.potions[slot].remedy.healing), 20.0)


@rule
def _observe_condition(fight: Rpg2Fight, fighter: Rpg2Fighter, row: Rpg2FighterObservation) -> None:
    """All of this is 0 in a fight without magic, potions, hazards or fear."""
    sheet, ailments = fight.sheets[fighter.index], fighter.ailments
    row.magic = scaled(fighter.magic, MAGIC_SCALE)
    row.casting = scaled(sheet.casting * int(sheet.magic > 0), 20.0)
    row.sanity_lost = scaled(sheet.sanity - fighter.sanity, sheet.sanity)
    row.fearsome = scaled(average(sheet.fear.damage), 10.0)
    row.doses = scaled(doses_left(fighter), 6.0)
    row.burning = ailments.burning
    row.poisoned = scaled(ailments.poisoned * average(ailments.poison), 20.0)
    row.airless = 1.0 if ailments.suffocating else scaled(ailments.airless, 10.0)
    row.heart_stopped = scaled(ailments.arrest, 7.0)
    row.hindered = ailments.hindered > 0
    row.in_hazard = threat_to(fight, fighter) != NOBODY


@rule
def _observe_weapon(fight: Rpg2Fight, viewer: Rpg2Fighter, slot: int) -> None:
    sheet = fight.sheets[viewer.index]
    weapon, seen = sheet.weapons[slot], fight.observation.weapons[slot]
    seen.ready = has(at_hand(viewer), slot)
    seen.melee_value = scaled(weapon.melee_value, 20.0)
    seen.melee_damage = scaled(average(weapon.blow), 20.0)
    if has(sheet.shooters | sheet.throwables, slot):
        seen.missile_value = scaled(weapon.missile_value, 20.0)
        seen.missile_damage = scaled(average(weapon.damage), 20.0)
        seen.range = metres(fight, weapon.range)
        seen.loaded = scaled(viewer.carried[slot].loaded, LONG_BURST_ROUNDS)
        seen.blast = metres(fight, weapon.blast)


@rule
def _observe_fighter(fight: Rpg2Fight, fighter: Rpg2Fighter, row: Rpg2FighterObservation) -> None:
    sheet, weapon = fight.sheets[fighter.index], weapon_of(fight, fighter)
    swings = is_swinging(fight, fighter)
    row.cor = scaled(sheet.cor, 20.0)
    row.initiative = scaled(score_of(fighter), 20.0)
    row.attack_value = scaled(weapon.melee_value if swings else weapon.missile_value, 20.0)
    row.melee_domain = scaled(weapon.melee_domain, 10.0)
    row.dodge = scaled(sheet.dodge + sheet.armour_penalty, 20.0)
    row.damage = scaled(average(weapon.blow) if swings else average(weapon.damage), 20.0)
    row.range = 0.0 if swings else metres(fight, weapon.range)
    row.head_armour = scaled(mean_protection(sheet, Spot.HEAD), 10.0)
    row.chest_armour = scaled(mean_protection(sheet, Spot.CHEST), 10.0)
    if bears_shield(fight, fighter):
        row.shield = scaled(sheet.shield_zones, 3.0)
        row.shield_zone[fighter.shield_zone] = 1.0
    for part in range(PARTS):
        row.gauges[part] = scaled(fighter.gauges[part], 16.0)
    row.action[fighter.action] = 1.0
    row.offensive = fighter.posture == Posture.OFFENSIVE
    row.defensive = fighter.posture == Posture.DEFENSIVE
    row.moving = is_moving(fighter)
    row.pending = fighter.pending
    row.defences = scaled(fighter.defences - fighter.defences_made, 2.0)
    row.prone = fighter.prone
    row.bleeding = scaled(fighter.bleeding, 2.0)
    row.disarmed = weapon.hands == 0
    row.helpless = fighter.helpless
    if sheet.has_magic_or_potions or fight.perilous or fight.fearsome or fighter.sanity < sheet.sanity:
        _observe_condition(fight, fighter, row)
    row.will = scaled(sheet.will, 20.0)
    if has(_ACTING, fight.phase):
        row.acting = fight.actor == fighter.index
        row.under_attack = has(_ATTACKING, fight.phase) and fight.attack.target == fighter.index
