"""What a fighter puts into a roll before making it: Traits, its own reserves (3.2), and manoeuvres (4.3.2)."""

from ...core.decisions import ask, has, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import cold, inlined, lowest_bit, rule
from ...core.state import NOBODY
from ..events import Event
from ..questions import MOST_COUNTED, Arm, Measure, Prepare, Question, Zone
from ..state import Attempt, FluidFight, FluidFighter, Stat, Tally, Use
from . import traits
from .body import melee_arms
from .traits import current_attempt, further_traits, is_attack, spare, spare_res

WIDEST_AIM = 8  # enough to turn any face of the location die into "any part"

_EVERY_ZONE = (1 << len(Zone)) - 1
_STYLES = 1 << Prepare.TWO_WEAPONS | 1 << Prepare.AIM | 1 << Prepare.FURIOUS | 1 << Prepare.FEINT


@rule
def ask_amount(fight: FluidFight, fighter: FluidFighter, measure: int, limit: int) -> None:
    """A number from 1 to the limit."""
    fight.measure = measure
    fight.limit = limit
    ask(fight, fighter, Question.AMOUNT, (2 << min(limit, MOST_COUNTED)) - 2 | int(limit > MOST_COUNTED))


@inlined
def begin_test(fight: FluidFight, fighter: FluidFighter) -> None:
    """Go on to the roll that has been set up in `fight.test`."""
    fight.testing = True
    ask_preparation(fight, fighter)


@rule
def ask_preparation(fight: FluidFight, fighter: FluidFighter) -> None:
    attempt = current_attempt(fight, fighter)
    options = option(Prepare.SPEND_RES, spare_res(fight, fighter) > 0)
    options |= option(Prepare.SPEND_STAT, fighter.stats[attempt.stat] > 1)
    options |= option(Prepare.SPEND_OTHER_STAT, traits.spare_other(fight, fighter, attempt) > 0)
    if is_attack(attempt) and attempt.thrust == NOBODY:
        options |= option(Prepare.AIM) | _melee_manoeuvres(fight, fighter, attempt)
    options &= ~attempt.prepared
    if further_traits(fight, fighter, attempt) != 0:
        options |= option(Prepare.ADD_TRAIT if attempt.trait_count > 0 else Prepare.FIRST_TRAIT)
    ask(fight, fighter, Question.PREPARE, option(Prepare.READY) | options)


@inlined
def _melee_manoeuvres(fight: FluidFight, fighter: FluidFighter, attempt: Attempt) -> int:
    sheet = fight.sheets[fighter.index]
    if has(sheet.shooters, attempt.weapon):
        return 0
    options = option(Prepare.TWO_WEAPONS, second_weapons(fight, fighter, attempt) != 0)
    if fight.rules.feint_with_furious or attempt.fury + attempt.feint == 0:
        options |= option(Prepare.FURIOUS) | option(Prepare.FEINT)
    plain = attempt.count == 1 and attempt.prepared & (_STYLES | option(Prepare.ADD_TRAIT)) == 0
    return options | option(Prepare.THRUST, plain and thrusts(fight, fighter, attempt) != 0)


@inlined
def thrusts(fight: FluidFight, fighter: FluidFighter, attempt: Attempt) -> int:
    """A secret thrust needs a weapon, and someone standing to receive it."""
    known = fight.sheets[fighter.index].thrusts & ~fighter.lent
    if known == 0 or attempt.weapon >= Arm.SHIELD or not fight.fighters[attempt.targets[0]].active:
        return 0
    return known


@inlined
def second_weapons(fight: FluidFight, fighter: FluidFighter, attempt: Attempt) -> int:
    weapons = fight.sheets[fighter.index].weapons
    arms = melee_arms(fight, fighter) & ~option(attempt.weapon) & ~option(Arm.BARE_HANDS)
    if attempt.weapon == Arm.BARE_HANDS:
        return 0
    fitting = 0
    while arms != 0:
        arm = lowest_bit(arms)
        arms &= arms - 1
        fitting |= option(arm, weapons[arm].hands + weapons[attempt.weapon].hands <= 2)
    return fitting


@rule
def choose_preparation(fight: FluidFight, fighter: FluidFighter, preparation: int) -> None:
    attempt = current_attempt(fight, fighter)
    attempt.prepared |= option(preparation)
    if preparation == Prepare.ADD_TRAIT:
        ask(fight, fighter, Question.TRAIT, further_traits(fight, fighter, attempt))
    elif preparation == Prepare.FIRST_TRAIT:
        _choose_trait(fight, fighter, traits.best_trait(fight, fighter, further_traits(fight, fighter, attempt)))
    elif preparation == Prepare.SPEND_RES:
        fight.spent_from = NOBODY
        ask_amount(fight, fighter, Measure.RES_BEFORE, spare_res(fight, fighter))
    elif preparation == Prepare.SPEND_STAT or preparation == Prepare.SPEND_OTHER_STAT:
        fight.spent_from = (
            attempt.stat if preparation == Prepare.SPEND_STAT else traits.other_stat(fight, fighter, attempt)
        )
        ask_amount(fight, fighter, Measure.STAT_BEFORE, spare(fight, fighter, fight.spent_from))
    elif preparation == Prepare.TWO_WEAPONS:
        ask(fight, fighter, Question.SECOND_WEAPON, second_weapons(fight, fighter, attempt))
    elif preparation == Prepare.FURIOUS:
        ask_amount(fight, fighter, Measure.FURY, MOST_COUNTED)
    elif preparation == Prepare.FEINT:
        ask_amount(fight, fighter, Measure.FEINT, fighter.stats[Stat.AGI])
    elif preparation == Prepare.THRUST:
        ask(fight, fighter, Question.THRUST, thrusts(fight, fighter, attempt))
    elif fight.rules.hit_locations:
        ask_amount(fight, fighter, Measure.AIM, WIDEST_AIM)
    else:
        ask(fight, fighter, Question.ZONE, _EVERY_ZONE)


@answers(Question.TRAIT)
def _choose_trait(fight: FluidFight, fighter: FluidFighter, slot: int) -> None:
    traits.add_trait(fight, fighter, current_attempt(fight, fighter), slot)
    ask_preparation(fight, fighter)


@rule
def spend(fighter: FluidFighter, stat: int, points: int) -> None:
    """Take points from a stat, or from RES for NOBODY (3.2)."""
    fighter.tallies[Tally.POINTS_SPENT] += points
    if stat == NOBODY:
        fighter.hp -= points
    else:
        fighter.stats[stat] -= points


@rule
def measure_preparation(fight: FluidFight, fighter: FluidFighter, points: int) -> None:
    attempt, measure = current_attempt(fight, fighter), fight.measure
    if measure == Measure.FURY:
        attempt.fury = points
        emit(fight, Event.FURIOUS, fighter.index, cost=points, gain=2 * points)
    elif measure == Measure.FEINT:
        attempt.feint = points
        emit(fight, Event.FEINTS, fighter.index, points=points)
    elif measure == Measure.AIM:
        attempt.aim = points
        emit(fight, Event.AIMS, fighter.index, zone=NOBODY, cost=points)
    else:
        spend(fighter, fight.spent_from, points)
        attempt.spent += points
        emit(fight, Event.SPENDS, fighter.index, points=points, reserve=fight.spent_from)
    ask_preparation(fight, fighter)


@answers(Question.ZONE)
def aim(fight: FluidFight, fighter: FluidFighter, zone: int) -> None:
    """One disadvantage for a broad zone, two for a precise one."""
    fighter.attempt.zone = zone
    fighter.attempt.aim = 2 if zone == Zone.HAND or zone == Zone.HEAD else 1
    emit(fight, Event.AIMS, fighter.index, zone=zone, cost=fighter.attempt.aim)
    ask_preparation(fight, fighter)


@answers(Question.SECOND_WEAPON)
@cold
def take_second_weapon(fight: FluidFight, fighter: FluidFighter, arm: int) -> None:
    """Both weapons' Traits go into the roll as multiple Traits, and their scores add to the damage."""
    attempt, sheet = fighter.attempt, fight.sheets[fighter.index]
    attempt.second = fighter.second = arm
    attempt.suited |= sheet.suited[Use.TWO_WEAPONS] | sheet.weapons[arm].suited
    emit(fight, Event.TWO_WEAPONS, fighter.index, arm=arm)
    trait = sheet.weapons[arm].trait
    if trait != NOBODY and has(further_traits(fight, fighter, attempt), trait):
        traits.add_trait(fight, fighter, attempt, trait)
    ask_preparation(fight, fighter)


@answers(Question.THRUST)
@cold
def take_thrust(fight: FluidFight, fighter: FluidFighter, slot: int) -> None:
    """Its Trait leads, and the weapon's may follow as a second one."""
    attempt = fighter.attempt
    attempt.thrust = slot
    attempt.traits = attempt.trait_count = attempt.trait_total = 0
    traits.use_trait(fight, fighter, attempt, slot)
    emit(fight, Event.THRUSTS, fighter.index, trait=slot)
    ask_preparation(fight, fighter)


@rule
def share_out(fight: FluidFight, fighter: FluidFighter) -> bool:
    """Ask what the next target of a sweep or a volley gets of the stat and Traits. False once each has its share."""
    attempt = fighter.attempt
    left, part = attempt.value + attempt.trait_total + attempt.spent, 0
    while attempt.shares[part] > 0:
        left -= attempt.shares[part]
        part += 1
    fight.part = part
    if part == attempt.count - 1:
        attempt.shares[part] = left
        return False
    ask_amount(fight, fighter, Measure.SHARE, left - (attempt.count - 1 - part))
    return True
