"""Between fights: care, hospital and convalescence (Soins et récupération)."""

from ...core.decisions import has, option
from ...core.rule import cold, hook, implements
from ...core.state import NOBODY, Status
from ...mechanics.recovery import carry_over, recover
from ..state import MAX_WEAPONS, Action, DeusExFight, DeusExFighter, Tally
from .care import give_care
from .d10 import dice_lost
from .health import die, heal, tick
from .ranged import load
from .stress import calm, trouble_phase
from .tables import GRAVE, INCIDENT_COUNT, LAST_PHASE

ROUNDS_A_MINUTE = 10
MINUTES_A_DAY = 24 * 60
MOST_ATTEMPTS = 100  # on one patient in one rest


@implements(carry_over)
def _carry_over(fight: DeusExFight, fighter: DeusExFighter, before: DeusExFighter) -> None:
    """DeusEx points and the DeusEx test come back only with the next session, so no rest restores them."""
    fighter.wounds = before.wounds
    fighter.dies_in = before.dies_in
    fighter.stress = before.stress
    fighter.shocks = before.shocks
    fighter.despairs_in = before.despairs_in
    fighter.tallies[Tally.TROUBLE_PHASE] = before.tallies[Tally.TROUBLE_PHASE]
    for incident in range(INCIDENT_COUNT):
        fighter.incidents[incident] = before.incidents[incident]
    fight.hurt_teams |= option(fighter.team)
    fight.points_left += before.points - fighter.points
    fighter.points = before.points
    fighter.luck_called = before.luck_called
    fight.miracles_called |= option(fighter.team, before.luck_called)
    fighter.usable = before.usable
    fighter.empty = before.empty
    for slot in range(MAX_WEAPONS):
        fighter.loaded[slot] = before.loaded[slot]
        fighter.spare[slot] = before.spare[slot]
    fighter.can_care = fighter.status == Status.STANDING
    fighter.care_dice_lost = dice_lost(fighter)


@implements(recover)
def _recover(fight: DeusExFight, fighter: DeusExFighter, minutes: int) -> None:
    if minutes == 0:
        return
    _rearm(fight, fighter)
    for _ in range(min(MOST_ATTEMPTS, minutes * ROUNDS_A_MINUTE)):
        if fighter.status == Status.DEAD or not (_tend(fight, fighter) or fighter.dying):
            break
        if fighter.dying:
            tick(fight, fighter)
    if fighter.dying:  # its count included the round in which the fight stopped
        tick(fight, fighter)
    if minutes >= MINUTES_A_DAY and fighter.status != Status.DEAD:
        _convalesce(fight, fighter, minutes // MINUTES_A_DAY)


@cold
def _rearm(fight: DeusExFight, fighter: DeusExFighter) -> None:
    """Guns are filled from what is left, and what was thrown is picked up unless it blew up."""
    sheet = fight.sheets[fighter.index]
    for slot in range(MAX_WEAPONS):
        weapon, left = sheet.weapons[slot], fighter.loaded[slot] + fighter.spare[slot]
        if has(sheet.throwables, slot) and weapon.radius == 0:
            left = weapon.ammo
        if has(sheet.shooters | sheet.throwables, slot):
            load(fight, fighter, slot, left)


@hook
def choose_carer(fight: DeusExFight, patient: DeusExFighter, talks: bool) -> tuple[int, int]:
    """Who treats its wounds, or its stress if `talks`, and with which action. The players choose: see `ai.care`."""
    raise NotImplementedError


@cold
def _tend(fight: DeusExFight, patient: DeusExFighter) -> bool:
    """One attempt, first at whatever is killing it. False if nobody can do more."""
    sheet = fight.sheets[patient.index]
    index, action = NOBODY, int(Action.WAIT)
    if patient.wounds > 0 and patient.hp < sheet.max_hp:
        index, action = choose_carer(fight, patient, False)
    urgent = patient.despairs_in > 0 and patient.dies_in == 0
    if (index == NOBODY or urgent) and patient.shocks > 0 and patient.stress < sheet.max_stress:
        psychologist, talk = choose_carer(fight, patient, True)
        if psychologist != NOBODY:
            index, action = psychologist, talk
    if index == NOBODY:
        return False
    carer = fight.fighters[index]
    criticals, fumbles = carer.criticals, carer.fumbles
    give_care(fight, carer, patient, action, carer.care_dice_lost)
    carer.criticals, carer.fumbles = criticals, fumbles  # these rolls belong to no fight's results
    return True


@cold
def _convalesce(fight: DeusExFight, fighter: DeusExFighter, days: int) -> None:
    """The gravest cases must go to hospital or die. Only the first two phases of a trouble can be undone."""
    rules, sheet = fight.rules, fight.sheets[fighter.index]
    if min(fighter.hp, fighter.stress) <= GRAVE and not rules.hospital:
        die(fight, fighter)
        return
    fighter.wounds = 0
    fighter.shocks = 0
    if fighter.hp < sheet.max_hp:
        heal(fight, fighter, days * rules.hp_per_day, True)
    if fighter.stress < sheet.max_stress:
        calm(fight, fighter, days * rules.stress_per_day)
    phase = fighter.tallies[Tally.TROUBLE_PHASE]
    if phase < LAST_PHASE:
        fighter.tallies[Tally.TROUBLE_PHASE] = min(phase, trouble_phase(fighter.stress))
