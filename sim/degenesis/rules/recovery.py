"""Between fights: Ego comes back (Régénération), wounds are tended and heal, and weapons are seen to."""

from ...core.decisions import has
from ...core.dice import roll
from ...core.rule import implements, rule
from ...core.state import Status
from ...mechanics.casualties import revive
from ...mechanics.recovery import carry_over, recover
from ..state import MAX_WEAPONS, DegenesisFight, DegenesisFighter, Purpose, WeaponSlot
from .pools import roll_pool
from .weapons import load

DAY = 24 * 60  # minutes
FIRST_AID_MINUTES = 10


@implements(carry_over)
def _carry_over(fight: DegenesisFight, fighter: DegenesisFighter, before: DegenesisFighter) -> None:
    """Whoever is at 0 Ego with a last effort still to come makes it when the first round ends."""
    sheet = fight.sheets[fighter.index]
    fighter.flesh, fighter.trauma, fighter.ego = before.flesh, before.trauma, before.ego
    fighter.collapsed = before.ego == 0
    fighter.effort_round = fight.setup.first_round
    fighter.rest.minutes, fighter.rest.days = before.rest.minutes, before.rest.days
    fighter.rest.fresh_wounds = min(before.damage_taken, sheet.max_flesh - before.flesh)
    fit = fighter.status == Status.STANDING and before.ego > 0
    fighter.rest.medic_dice = sheet.medicine - before.trauma if fit else 0
    fighter.stuck, fighter.broken = before.stuck, before.broken
    fighter.packed &= ~before.broken
    fighter.armour_lost = before.armour_lost
    for slot in range(MAX_WEAPONS):
        if has(sheet.loadable, slot):
            load(fighter, slot, before.carried[slot].loaded, before.carried[slot].spare)
    if has(_used_up(fight, fighter), fighter.weapon):
        fighter.weapon = WeaponSlot.BARE_HANDS


@rule
def _used_up(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return fight.sheets[fighter.index].thrown & fighter.empty | fighter.broken


@implements(recover)
def _recover(fight: DegenesisFight, fighter: DegenesisFighter, minutes: int) -> None:
    """Short rests add up to days."""
    if minutes == 0:
        return
    see_to_weapons(fight, fighter)
    if minutes >= FIRST_AID_MINUTES and fight.rules.first_aid:
        give_first_aid(fight, fighter)
    days = (fighter.rest.minutes + minutes) // DAY
    fighter.rest.minutes = (fighter.rest.minutes + minutes) % DAY
    heal(fight, fighter, days)
    regain_ego(fight, fighter, days)
    if not fight.rules.collapse_outlasts_fight:
        fighter.ego = max(1, fighter.ego)
    if fighter.ego > 0:
        fighter.collapsed = False
        if fighter.status == Status.DOWN:
            revive(fight, fighter)


@rule
def see_to_weapons(fight: DegenesisFight, fighter: DegenesisFighter) -> None:
    """Jams are cleared, magazines filled from what is left, and thrown weapons fetched."""
    sheet = fight.sheets[fighter.index]
    fighter.stuck = 0
    for slot in range(MAX_WEAPONS):
        if has(sheet.loadable, slot):
            weapon, carried = sheet.weapons[slot], fighter.carried[slot]
            fetched = has(sheet.thrown, slot) and fight.rules.thrown_weapons_return
            rounds = weapon.ammo if fetched else carried.loaded + carried.spare
            load(fighter, slot, min(rounds, weapon.magazine), max(0, rounds - weapon.magazine))
    if fighter.weapon == WeaponSlot.BARE_HANDS and not has(_used_up(fight, fighter), sheet.starts_with):
        fighter.weapon = sheet.starts_with


@rule
def give_first_aid(fight: DegenesisFight, patient: DegenesisFighter) -> None:
    """The team's best medic rolls INT + medicine once, to mend 1 + triggers of the last fight's flesh wounds."""
    dice = 0
    for index in range(fight.setup.fighter_count):
        if fight.fighters[index].team == patient.team:
            dice = max(dice, fight.fighters[index].rest.medic_dice)
    if patient.rest.fresh_wounds > 0:
        successes, triggers, _ = roll_pool(fight, patient, Purpose.RECOVERY, dice)
        if successes >= fight.rules.combination_difficulty:
            _mend(patient, min(patient.rest.fresh_wounds, 1 + triggers), 0)


@rule
def heal(fight: DegenesisFight, fighter: DegenesisFighter, days: int) -> None:
    """Flesh wounds and trauma mend side by side, each at its own pace."""
    flesh = min(fight.sheets[fighter.index].max_flesh - fighter.flesh, days * fight.rules.flesh_wounds_a_day)
    mending = fighter.rest.days + days
    _mend(fighter, flesh, min(fighter.trauma, mending // fight.rules.days_a_trauma))
    fighter.rest.days = mending % fight.rules.days_a_trauma if fighter.trauma > 0 else 0


@rule
def _mend(fighter: DegenesisFighter, flesh: int, trauma: int) -> None:
    fighter.flesh += flesh
    fighter.trauma -= trauma
    fighter.hp += flesh + trauma


@rule
def regain_ego(fight: DegenesisFight, fighter: DegenesisFighter, days: int) -> None:
    """A point each day, and a die more for a concept well played (Régénération)."""
    most = fight.sheets[fighter.index].max_ego
    for _ in range(days):
        if fighter.ego >= most:
            break
        bonus = roll(fight, fighter, Purpose.RECOVERY, 6) if fight.rules.concept_played else 0
        fighter.ego = min(most, fighter.ego + 1 + bonus)
