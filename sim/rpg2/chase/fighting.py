"""Contact, ramming and shots between vehicles (7.1, 7.2.2, 7.3)."""

from ...core.decisions import offer_target, option
from ...core.dice import roll, roll_dice
from ...core.events import emit, modifier
from ...core.rule import inlined, rule
from ...core.state import NOBODY, Status
from ...mechanics.casualties import hurt, put_out
from ...mechanics.field import is_foe, whole_metres, within
from ..rules.d20 import halved
from ..rules.ranged import range_difficulty, refill
from ..rules.tables import FAILED, SHOT_IN_LIGHT
from .driving import drives, roll_under
from .events import Event, Reason
from .state import CONTACTS_WON, Action, Chase, Purpose, Rider

FAST_TARGET = -2  # 4.3.4
MOST_RAM_DICE = 100


@inlined
def _is_vehicle_within(fight: Chase, rider: Rider, other: Rider, metres: float) -> bool:
    return is_foe(rider, other) and drives(fight, other) and within(rider, other, metres)


@rule
def vehicle_within(fight: Chase, rider: Rider, metres: float) -> bool:
    found = False
    for index in range(fight.setup.fighter_count):
        found |= _is_vehicle_within(fight, rider, fight.fighters[index], metres)
    return found


@rule
def offer_vehicles(fight: Chase, rider: Rider) -> None:
    """Those that its action can reach."""
    shoots = rider.action == Action.SHOOT
    metres = fight.sheets[rider.index].guns[rider.gun].range if shoots else 1.0 * fight.rules.measure_metres
    for index in range(fight.setup.fighter_count):
        offer_target(fight, index, _is_vehicle_within(fight, rider, fight.fighters[index], metres))


@rule
def guns_for(fight: Chase, rider: Rider, action: int) -> int:
    """A mask of those that it can fire at something, or reload."""
    sheet, guns = fight.sheets[rider.index], 0
    for gun in range(sheet.gun_count):
        if action == Action.SHOOT:
            guns |= option(gun, rider.carried[gun].loaded > 0 and vehicle_within(fight, rider, sheet.guns[gun].range))
        else:
            guns |= option(gun, rider.carried[gun].spare > 0 and rider.carried[gun].loaded < sheet.guns[gun].magazine)
    return guns


@rule
def initiative_modifier(fight: Chase, rider: Rider) -> int:
    """Handling for contact (7.2.2), a tenth of the speed for a ram (7.3), and a shot's own (4.2)."""
    sheet = fight.sheets[rider.index]
    if rider.action == Action.CONTACT:
        return sheet.handling
    if rider.action == Action.RAM:
        return sheet.top_speed // 10
    return sheet.guns[rider.gun].missile_initiative if rider.action == Action.SHOOT else 0


@rule
def _shove(fight: Chase, event: int, driver: Rider, other: Rider) -> int:
    sheet = fight.sheets[driver.index]
    value = modifier(fight, Reason.BASE, sheet.shoving) + modifier(fight, Reason.HANDLING, sheet.handling)
    return roll_under(fight, event, driver, other.index, Purpose.CONTACT, value)


@rule
def make_contact(fight: Chase, driver: Rider, target: Rider) -> None:
    """Both test COR + driving + handling. The assailant must succeed, and do better than its target (7.2.2)."""
    driver.attacks += 1
    ours = _shove(fight, Event.SHOVES, driver, target)
    theirs = FAILED if target.surprised else _shove(fight, Event.RESISTS, target, driver)
    if ours <= theirs:
        return
    driver.hits += 1
    driver.tallies[CONTACTS_WON] += 1
    if driver.action == Action.RAM:
        ram(fight, driver, target)
    else:
        emit(fight, Event.FORCED_OFF, driver.index, target.index)
        put_out(fight, target, Status.DOWN)


@inlined
def ram_dice(structure: int, for_each: int) -> int:
    return max(1, min(MOST_RAM_DICE, structure // for_each))


@rule
def ram(fight: Chase, driver: Rider, target: Rider) -> None:
    """The vehicle as a weapon (7.3). It takes half of what it deals."""
    points = 0
    for _ in range(ram_dice(fight.sheets[driver.index].max_hp, fight.rules.ram_structure)):
        points += roll(fight, driver, Purpose.DAMAGE, 6)
    emit(fight, Event.DAMAGE, driver.index, target.index, points=points)
    damage(fight, target, points, driver.index)
    damage(fight, driver, points // 2, NOBODY)


@rule
def shot_value(fight: Chase, rider: Rider, target: Rider) -> int:
    """As in 4.3. A driver's own gun is at half value, as for anyone who moves and acts (4.2)."""
    sheet, theirs = fight.sheets[rider.index], fight.sheets[target.index]
    value = modifier(fight, Reason.BASE, sheet.guns[rider.gun].missile_value)
    value += modifier(fight, Reason.RANGE, range_difficulty(sheet.range_column, whole_metres(rider, target)))
    value += modifier(fight, Reason.MOVING_TARGET, FAST_TARGET) + modifier(fight, Reason.SIZE, theirs.bulk)
    slower = theirs.top_speed < fight.sheets[sheet.driver].top_speed
    value += modifier(fight, Reason.SLOWER_TARGET, -fight.rules.slower_target * int(slower))
    value += modifier(fight, Reason.LIGHT, SHOT_IN_LIGHT[fight.setup.light])
    return halved(fight, Reason.AT_THE_WHEEL, value) if sheet.drives and rider.gun >= sheet.mounted else value


@rule
def shoot(fight: Chase, rider: Rider, target: Rider) -> None:
    rider.carried[rider.gun].loaded -= 1
    rider.attacks += 1
    if roll_under(fight, Event.SHOOTS, rider, target.index, Purpose.SHOT, shot_value(fight, rider, target)) != FAILED:
        rider.hits += 1
        points = roll_dice(fight, rider, Purpose.DAMAGE, fight.sheets[rider.index].guns[rider.gun].damage)
        emit(fight, Event.DAMAGE, rider.index, target.index, points=points)
        damage(fight, target, points, rider.index)


@rule
def damage(fight: Chase, driver: Rider, points: int, by: int) -> None:
    """Plating works as armour does, and a vehicle with no structure left is a wreck (7.1)."""
    stopped = roll_dice(fight, driver, Purpose.ARMOUR, fight.sheets[driver.index].armour)
    lost = min(driver.hp, max(0, points - stopped))
    hurt(fight, driver, lost, by)
    emit(fight, Event.STRUCTURE, driver.index, lost=lost, left=driver.hp, stopped=stopped)
    if driver.hp == 0:
        put_out(fight, driver, Status.DOWN)


@rule
def reload(fight: Chase, rider: Rider) -> None:
    """One round of the weapon's reloading time (4.2)."""
    weapon, carried = fight.sheets[rider.index].guns[rider.gun], rider.carried[rider.gun]
    carried.reloading += 1
    emit(fight, Event.RELOADS, rider.index, gun=rider.gun, done=carried.reloading, needed=weapon.reload)
    if carried.reloading >= weapon.reload:
        refill(weapon, carried)
