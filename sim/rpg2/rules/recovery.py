"""Between fights: first aid, remedies, an operation, and nights of rest (6.1 to 6.3, 6.5.3, 8.2)."""

from ...core.decisions import has, option
from ...core.dice import copy_dice, roll, roll_dice
from ...core.rule import count_bits, implements, lowest_bit, rule
from ...core.state import NOBODY, Status
from ...core.ties import is_better, wins_tie
from ...mechanics.recovery import carry_over, recover
from ..state import MAX_POTIONS, MAX_WEAPONS, Purpose, Remedy, Rpg2Fight, Rpg2Fighter
from .body import break_arm, can_stand
from .d20 import margin_of
from .hazards import is_rolled
from .healing import can_rise, close_wounds, cure, mend_part, restore, rise
from .magic import casting_value
from .ranged import refill
from .tables import ARMS, DAY, FAILED, HOUR, MAD, NIGHT, PARTS, UNHINGED
from .wounds import collapse, death_test_value, fall, first_aid_value, stabilise, stop_bleeding, update_dying

ROUNDS_A_MINUTE = 10
MOST_ROUNDS = 1000  # of bleeding
MOST_CASTS = 100
MOST_DAYS = 366
OPERATION_POINTS = 3  # 6.2


@implements(carry_over)
def _carry_over(fight: Rpg2Fight, fighter: Rpg2Fighter, before: Rpg2Fighter) -> None:
    """Flames, choking and spells end with the fight. Thrown weapons are fetched, explosives apart."""
    sheet = fight.sheets[fighter.index]
    for part in range(PARTS):
        fighter.gauges[part] = before.gauges[part]
    fighter.spent, fighter.broken, fighter.severed = before.spent, before.broken, before.severed
    fighter.doomed, fighter.failing, fighter.drained = before.doomed, before.failing, before.drained
    fighter.needs_care = before.needs_care
    fighter.minutes_to_live, fighter.minutes_to_wake = before.minutes_to_live, before.minutes_to_wake
    fight.bleeders += int(before.bleeding > 0) - int(fighter.bleeding > 0)
    fighter.bleeding = before.bleeding
    fighter.unfit_to_tend = before.status == Status.DOWN or before.broken & ARMS == ARMS or before.sanity <= UNHINGED
    fighter.operated = before.operated and before.damage_taken == 0
    fighter.shield_hp = min(sheet.shield_hp, max(before.shield_hp, before.shield_fallen))
    fighter.magic, fighter.sanity = min(before.magic, sheet.magic), min(before.sanity, sheet.sanity)
    fighter.ailments.poisoned, fighter.ailments.arrest = before.ailments.poisoned, before.ailments.arrest
    copy_dice(fighter.ailments.poison, before.ailments.poison)
    fight.perilous |= before.ailments.poisoned > 0 or before.ailments.arrest > 0
    for slot in range(MAX_POTIONS):
        fighter.doses[slot] = before.doses[slot]
    for slot in range(MAX_WEAPONS):
        if has(sheet.shooters, slot) or sheet.weapons[slot].blast > 0:
            fighter.carried[slot].loaded = before.carried[slot].loaded
            fighter.carried[slot].spare = before.carried[slot].spare
    update_dying(fight, fighter)


@implements(recover)
def _recover(fight: Rpg2Fight, fighter: Rpg2Fighter, minutes: int) -> None:
    if minutes > 0:
        if _is_knocked_out(fighter):
            fighter.minutes_to_wake = max(0, fighter.minutes_to_wake - minutes)
        medic = _best_carer(fight, fighter, False)
        _use_remedies(fight, fighter)
        _first_minutes(fight, fighter, medic, min(MOST_ROUNDS, ROUNDS_A_MINUTE * minutes))
        if fighter.status != Status.DEAD:
            _convalesce(fight, fighter, minutes)
        if can_rise(fighter) and not _is_knocked_out(fighter):
            rise(fight, fighter)
    update_dying(fight, fighter)
    _make_ready(fight, fighter, minutes > 0)


@rule
def _is_knocked_out(fighter: Rpg2Fighter) -> bool:
    return fighter.minutes_to_wake > 0 and not fighter.drained


@rule
def _can_tend(carer: Rpg2Fighter, patient: Rpg2Fighter) -> bool:
    """Those who ended the last fight on their feet, with their wits and an arm."""
    able = carer.status == Status.STANDING and not carer.unfit_to_tend and not (carer.helpless or carer.captive)
    return able and carer.side == patient.side and carer.sanity > UNHINGED and carer.broken & ARMS != ARMS


@rule
def _best_carer(fight: Rpg2Fight, patient: Rpg2Fighter, operates: bool) -> int:
    """Nobody operates on itself."""
    best, most = NOBODY, 0 if operates else -100
    for index in range(fight.setup.fighter_count):
        carer = fight.fighters[index]
        value = fight.sheets[index].surgery if operates else first_aid_value(fight, carer)
        able = _can_tend(carer, patient) and not (operates and index == patient.index)
        if able and is_better(fight, patient, index, -1.0 * value, best, -1.0 * most):
            best, most = index, value
    return best


@rule
def _passes(fight: Rpg2Fight, fighter: Rpg2Fighter, value: int) -> bool:
    """A test that the tallies of the fight to come do not count."""
    return margin_of(roll(fight, fighter, Purpose.CARE, 20), value) != FAILED


@rule
def _lose(fight: Rpg2Fight, patient: Rpg2Fighter, points: int, kills: bool) -> None:
    tested = points > 0 and patient.hp <= points and (patient.hp > 0 or kills)
    patient.hp -= points
    if tested and _passes(fight, patient, death_test_value(fight, patient)):
        collapse(fight, patient)
    elif tested:
        fall(fight, patient, Status.DEAD)


@rule
def _wants(fight: Rpg2Fight, patient: Rpg2Fighter, remedy: Remedy) -> bool:
    low = patient.hp < fight.rules.mend_below * fight.sheets[patient.index].max_hp or patient.doomed
    low |= fight.rules.healing_revives and _is_knocked_out(patient)
    return fight.rules.mend_below > 0 and (
        (is_rolled(remedy.healing) and low)
        or (is_rolled(remedy.sanity) and MAD < patient.sanity <= UNHINGED)
        or (remedy.antidote and patient.ailments.poisoned > 0)
    )


@rule
def _take(fight: Rpg2Fight, patient: Rpg2Fighter, remedy: Remedy) -> None:
    close_wounds(fight, patient, roll_dice(fight, patient, Purpose.CARE, remedy.healing))
    if is_rolled(remedy.healing) and fight.rules.healing_revives and _is_knocked_out(patient):
        patient.minutes_to_wake = 0
    if patient.sanity > MAD:
        calm = roll_dice(fight, patient, Purpose.CARE, remedy.sanity)
        patient.sanity = min(fight.sheets[patient.index].sanity, patient.sanity + calm)
    patient.ailments.poisoned *= int(not remedy.antidote)


@rule
def _next_giver(fight: Rpg2Fight, patient: Rpg2Fighter, last: int) -> int:
    """Those of its side who have magic or potions, in an order drawn by lot. It starts and ends with NOBODY."""
    giver = NOBODY
    for index in range(fight.setup.fighter_count):
        fit = fight.sheets[index].has_magic_or_potions and fight.fighters[index].side == patient.side
        if fit and (last == NOBODY or wins_tie(fight, patient, last, index)) and wins_tie(fight, patient, index, giver):
            giver = index
    return giver


@rule
def _use_remedies(fight: Rpg2Fight, patient: Rpg2Fighter) -> None:
    """Spells first, since magic comes back, and never overspent. Then potions, those of the fallen included."""
    tended = _best_carer(fight, patient, False) != NOBODY
    index = _next_giver(fight, patient, NOBODY)
    while index != NOBODY:
        mage, sheet = fight.fighters[index], fight.sheets[index]
        for slot in range(sheet.spell_count if _can_tend(mage, patient) else 0):
            spell = sheet.spells[slot]
            for _ in range(MOST_CASTS):
                if mage.magic < max(1, spell.cost) or not _wants(fight, patient, spell.remedy):
                    break
                mage.magic -= spell.cost
                if _passes(fight, mage, casting_value(fight, mage, spell.difficulty)):
                    _take(fight, patient, spell.remedy)
        index = _next_giver(fight, patient, index)
    index = _next_giver(fight, patient, NOBODY) if tended else NOBODY
    while index != NOBODY:
        owner = fight.fighters[index]
        for slot in range(MAX_POTIONS):
            remedy = fight.sheets[index].potions[slot].remedy
            while owner.doses[slot] > 0 and _wants(fight, patient, remedy):
                owner.doses[slot] -= 1
                _take(fight, patient, remedy)
        index = _next_giver(fight, patient, index)


@rule
def _first_minutes(fight: Rpg2Fight, patient: Rpg2Fighter, medic: int, rounds: int) -> None:
    """Round by round: one try at first aid, and then bleeding, poison and a stopped heart take their course."""
    ailments = patient.ailments
    for _ in range(rounds):
        urgent = patient.bleeding > 0 or ailments.arrest > 0 or (patient.needs_care and medic != NOBODY)
        if patient.status == Status.DEAD or not (urgent or ailments.poisoned > 0):
            return
        tended = urgent and medic != NOBODY and fight.fighters[medic].status == Status.STANDING
        if tended and _passes(fight, patient, first_aid_value(fight, fight.fighters[medic])):
            stabilise(fight, patient)
        if ailments.arrest == 1:
            fall(fight, patient, Status.DEAD)
        ailments.arrest = max(0, ailments.arrest - 1)
        _lose(fight, patient, patient.bleeding, fight.rules.bleeding_kills)
        if ailments.poisoned > 0:
            ailments.poisoned -= 1
            _lose(fight, patient, roll_dice(fight, patient, Purpose.CARE, ailments.poison), True)
    if rounds == MOST_ROUNDS:
        stop_bleeding(fight, patient)


@rule
def _is_grave(fight: Rpg2Fight, patient: Rpg2Fighter) -> bool:
    """An empty gauge, a vital organ, or a coma that nobody has tended, rules out healing by rest alone (6.1)."""
    grave = patient.doomed or patient.needs_care
    for part in range(PARTS):
        grave |= patient.gauges[part] <= 0
    return grave


@rule
def _convalesce(fight: Rpg2Fight, patient: Rpg2Fighter, minutes: int) -> None:
    """Each day has one operation, if one is needed, and then one night."""
    if patient.doomed and patient.minutes_to_live == 0:  # 4.8.2
        patient.minutes_to_live = roll(fight, patient, Purpose.CARE, 6) * (HOUR if patient.failing else DAY)
    if patient.drained:
        _sleep_off(fight, patient, minutes)
    for day in range(min(MOST_DAYS, minutes // DAY + 1)):
        until = min(minutes, (day + 1) * DAY)
        at = day * DAY + fight.rules.operation_minutes
        if at <= minutes and (not patient.doomed or at <= patient.minutes_to_live):
            _operate(fight, patient)
        if patient.doomed and patient.minutes_to_live <= until:
            fall(fight, patient, Status.DEAD)
        if patient.status == Status.DEAD:
            return
        if day * DAY + NIGHT <= minutes:
            _night(fight, patient)
        if until == (day + 1) * DAY and patient.sanity > MAD:  # 6.5.3
            patient.sanity = min(fight.sheets[patient.index].sanity, patient.sanity + 1)
    patient.minutes_to_live = patient.minutes_to_live - minutes if patient.doomed else 0


@rule
def _sleep_off(fight: Rpg2Fight, mage: Rpg2Fighter, minutes: int) -> None:
    """The coma of overspending lasts 1d6 hours (8.2.1), and it wakes with one hit point."""
    if mage.minutes_to_wake == 0:
        mage.minutes_to_wake = roll(fight, mage, Purpose.CARE, 6) * HOUR
    mage.minutes_to_wake = max(0, mage.minutes_to_wake - minutes)
    if mage.minutes_to_wake == 0:
        mage.hp, mage.drained = max(1, mage.hp), False


@rule
def _operate(fight: Rpg2Fight, patient: Rpg2Fighter) -> None:
    """A success gives back its margin, 3 at most, and a failure costs a point (6.2)."""
    needed = patient.doomed or (
        not patient.operated and (_is_grave(fight, patient) or (patient.hp <= 0 and not patient.drained))
    )
    surgeon = _best_carer(fight, patient, True) if needed else NOBODY
    if surgeon == NOBODY:
        return
    value = fight.sheets[surgeon].surgery + fight.rules.operation_difficulty
    margin = margin_of(roll(fight, patient, Purpose.CARE, 20), value)
    if margin == FAILED:
        _lose(fight, patient, 1, True)
    else:
        patient.operated = True
        cure(patient)
        stop_bleeding(fight, patient)
        restore(fight, patient, min(OPERATION_POINTS, margin))


@rule
def _night(fight: Rpg2Fight, patient: Rpg2Fighter) -> None:
    """All the magic points (8.2.2), and 1d4 after an operation (6.2) or else a point in each wounded part (6.1)."""
    sheet = fight.sheets[patient.index]
    if fight.rules.poor_rest:
        if patient.magic < sheet.magic:
            patient.magic = min(sheet.magic, patient.magic + roll(fight, patient, Purpose.CARE, 20))
        return
    patient.magic = sheet.magic
    wounded = _wounded_parts(fight, patient)
    if patient.operated and not patient.needs_care:
        if wounded != 0 or patient.hp < sheet.max_hp:
            restore(fight, patient, roll(fight, patient, Purpose.CARE, 4))
    elif not _is_grave(fight, patient):
        for part in range(PARTS):
            mend_part(patient, part, int(has(wounded, part)))
        patient.hp = min(sheet.max_hp, patient.hp + max(1, count_bits(wounded)))
    knit = patient.broken & ~patient.severed & ~_wounded_parts(fight, patient)
    patient.broken &= ~knit
    patient.spent &= ~knit


@rule
def _wounded_parts(fight: Rpg2Fight, patient: Rpg2Fighter) -> int:
    parts = 0
    for part in range(PARTS):
        parts |= option(part, patient.gauges[part] < fight.sheets[patient.index].gauges[part])
    return parts


@rule
def _make_ready(fight: Rpg2Fight, fighter: Rpg2Fighter, reloads: bool) -> None:
    """Take up what its arms and its ammunition still allow."""
    sheet = fight.sheets[fighter.index]
    fighter.empty = 0
    for slot in range(MAX_WEAPONS):
        carried = fighter.carried[slot]
        if has(sheet.shooters | sheet.throwables, slot):
            if reloads:
                refill(sheet.weapons[slot], carried)
            fighter.empty |= option(slot, carried.loaded == 0)
    fighter.usable &= ~(fighter.empty & sheet.throwables)
    for part in range(PARTS):
        if has(fighter.broken & ARMS, part):
            break_arm(fight, fighter, part)
    if has(fighter.broken, sheet.shield_arm):
        fighter.shield_fallen, fighter.shield_hp = fighter.shield_hp, 0
    if not has(fighter.usable, fighter.weapon):
        fighter.weapon = lowest_bit(fighter.usable)
    fighter.prone = not can_stand(fighter)
    fighter.routed |= fighter.sanity <= UNHINGED
