"""Between fights. The book gives the wear of gear (3.4.1, 4) and names first aid (2.2.1); the rest is rulings."""

from ...core.decisions import allowed, has, option
from ...core.dice import roll
from ...core.events import unlog
from ...core.rule import cold, implements
from ...core.state import NOBODY, Status
from ...core.ties import is_better
from ...mechanics.recovery import carry_over, recover
from .. import state
from ..events import Event
from ..state import Action, Purpose, Question, Skill, SystmjFight, SystmjFighter, WeaponSlot
from .d100 import chance, roll_test, skill_score
from .equipment import fill, lose, set_stock, set_wear
from .tables import wear_die
from .wounds import give_first_aid, heal, roll_cell

DAY = 1440
MOST_TRIES = 1000  # of one healing Power on one patient


@implements(carry_over)
def _carry_over(fight: SystmjFight, fighter: SystmjFighter, before: SystmjFighter) -> None:
    """Boosts, frights and charging times end with the fight, and so does a ward above the starting armour."""
    sheet = fight.sheets[fighter.index]
    fighter.armour, fighter.ability_armour_lost = min(before.armour, sheet.armour), before.ability_armour_lost
    fighter.tended = before.tended
    fighter.rested = before.rested
    fighter.carer = fighter.status == Status.STANDING
    for slot in range(state.MAX_ASSETS):
        fighter.assets_used[slot] = before.assets_used[slot]
    for slot in range(state.MAX_WEAPONS):
        picked_up = fight.rules.thrown_recovered and has(sheet.throwables, slot) and not sheet.gear[slot].explodes
        if has(sheet.shooters | sheet.throwables, slot) and not picked_up:
            set_stock(fight, fighter, slot, before.loaded[slot], before.spare[slot])
    wear_after_fight(fight, fighter, before)


@cold
def wear_after_fight(fight: SystmjFight, fighter: SystmjFighter, before: SystmjFighter) -> None:
    """Each weapon or shield that was used loses a die of wear: the more use, the larger the die (3.4.1, 4)."""
    sheet = fight.sheets[fighter.index]
    for slot in range(state.SHIELD + 1):
        if has(sheet.carried, slot) and slot != WeaponSlot.BARE_HANDS:
            wear, uses = 0 if has(before.broken, slot) else before.wear[slot], before.times_used[slot]
            if fight.rules.wear_between_fights and wear > 0 and uses > 0 and not sheet.gear[slot].explodes:
                wear = max(0, wear - roll(fight, fighter, Purpose.WEAR, wear_die(uses)))
            set_wear(fighter, slot, min(wear, fighter.wear[slot]))
            fighter.broken |= option(slot, wear == 0)
    lose(fight, fighter, fighter.broken)


@implements(recover)
def _recover(fight: SystmjFight, fighter: SystmjFighter, minutes: int) -> None:
    sheet = fight.sheets[fighter.index]
    if minutes > 0:
        fill_magazines(fight, fighter)
        tend(fight, fighter)
        heal_by_powers(fight, fighter, minutes)
        heal_by_rest(fight, fighter, minutes)
    fighter.tended = False
    if minutes >= fight.rules.repair_minutes:
        fighter.armour, fighter.ability_armour_lost = sheet.armour, 0
    if minutes >= fight.rules.power_rest_minutes:
        for slot in range(state.MAX_POWERS):
            fighter.assets_used[slot] = 0


@cold
def fill_magazines(fight: SystmjFight, fighter: SystmjFighter) -> None:
    for slot in range(state.MAX_WEAPONS):
        if has(fight.sheets[fighter.index].shooters, slot):
            fill(fight, fighter, slot)


@cold
def _may_help(fight: SystmjFight, carer: SystmjFighter, patient: SystmjFighter, action: int) -> bool:
    return carer.carer and carer.team == patient.team and allowed(fight, carer, Question.ACTION, option(action)) != 0


@cold
def tend(fight: SystmjFight, patient: SystmjFighter) -> None:
    """The ally who is best at first aid has one try, unless it has already worked on this patient in the fight."""
    medic, best, logged = NOBODY, 0.0, fight.log.count
    for index in range(fight.setup.fighter_count):
        score, change = skill_score(fight, fight.fighters[index], Skill.FIRST_AID)
        odds = chance(score, change) if _may_help(fight, fight.fighters[index], patient, Action.FIRST_AID) else 0.0
        if is_better(fight, patient, index, -odds, medic, -best):
            medic, best = index, odds
    unlog(fight, logged)
    if medic != NOBODY and not patient.tended and patient.hp < fight.sheets[patient.index].max_hp:
        give_first_aid(fight, fight.fighters[medic], patient)


@cold
def heal_by_powers(fight: SystmjFight, patient: SystmjFighter, minutes: int) -> None:
    """A healing Power with no cost and no limit of uses is tried once a minute. Scarcer care is kept for fights."""
    full = fight.sheets[patient.index].max_hp
    for index in range(fight.setup.fighter_count):
        healer = fight.fighters[index]
        for slot in range(state.MAX_POWERS):
            power = fight.sheets[index].assets[slot]
            free = power.effect == Action.HEAL and power.uses == state.UNCOUNTED and power.cost == 0
            free &= allowed(fight, healer, Question.ASSET, option(slot)) != 0
            tries = min(minutes, MOST_TRIES) if free and _may_help(fight, healer, patient, Action.HEAL) else 0
            while tries > 0 and patient.hp < full:
                tries -= 1
                if roll_test(fight, Event.INVOKES, healer, NOBODY, Purpose.POWER, power.score, 0, slot) > 0:
                    heal(fight, patient, power.points[roll_cell(fight, healer, Purpose.EFFECT)])


@cold
def heal_by_rest(fight: SystmjFight, fighter: SystmjFighter, minutes: int) -> None:
    """Short rests add up, for as long as it is hurt."""
    rested = fighter.rested + minutes
    if rested >= DAY:
        heal(fight, fighter, rested // DAY * fight.rules.hp_per_day)
    fighter.rested = rested % DAY if fighter.hp < fight.sheets[fighter.index].max_hp else 0
