"""Starting an attempt, and the Traits that go into it (3.2)."""

from ...core.decisions import has, option
from ...core.events import emit
from ...core.rule import clear, inlined, lowest_bit, rule
from ...core.state import NOBODY
from ..events import Event
from ..questions import Arm
from ..rulings import MedicineStat
from ..state import Attempt, FluidFight, FluidFighter, FluidSheet, Stat, Use
from .body import weapon_stat
from .d10 import SUCCESS


@inlined
def current_attempt(fight: FluidFight, fighter: FluidFighter) -> Attempt:
    return fight.test if fight.testing else fighter.attempt


@inlined
def bare_attempt(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, use: int, stat: int) -> None:
    clear(attempt)
    attempt.use = use
    attempt.stat = stat
    attempt.value = fighter.stats[stat]
    attempt.weapon = Arm.BARE_HANDS
    attempt.second = attempt.thrust = attempt.zone = NOBODY
    attempt.targets[0] = NOBODY
    attempt.count = 1
    attempt.needed = SUCCESS
    attempt.suited = fight.sheets[fighter.index].suited[use]


@inlined
def attempt_with(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, use: int, arm: int) -> None:
    """An attack or a parry starts from its weapon's stat and Trait."""
    bare_attempt(fight, fighter, attempt, use, weapon_stat(fight, fighter, arm))
    attempt.weapon = arm
    fighter.weapon = arm
    fighter.second = NOBODY
    sheet = fight.sheets[fighter.index]
    trait = sheet.weapons[arm].trait
    attempt.suited |= sheet.weapons[arm].suited
    if trait != NOBODY and has(sheet.strengths & ~fighter.lent, trait):
        use_trait(fight, fighter, attempt, trait)


@rule
def attempt_on(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, use: int, stat: int) -> None:
    """Any other roll starts from the best Trait that suits it."""
    bare_attempt(fight, fighter, attempt, use, stat)
    trait = best_trait(fight, fighter, attempt.suited & fight.sheets[fighter.index].strengths & ~fighter.lent)
    if trait != NOBODY:
        use_trait(fight, fighter, attempt, trait)


@inlined
def medicine_stat(fight: FluidFight) -> int:
    return Stat.CONN if fight.rules.medicine_stat == MedicineStat.CONN else Stat.INT


@rule
def best_trait(fight: FluidFight, fighter: FluidFighter, slots: int) -> int:
    traits, best = fight.sheets[fighter.index].traits, NOBODY
    while slots != 0:
        slot = lowest_bit(slots)
        slots &= slots - 1
        if best == NOBODY or traits[slot].score > traits[best].score:
            best = slot
    return best


@inlined
def use_trait(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, slot: int) -> None:
    """The second Trait counts for 1 less, the third for 2 less, and so on."""
    attempt.trait_total += fight.sheets[fighter.index].traits[slot].score - attempt.trait_count
    attempt.traits |= option(slot)
    attempt.trait_count += 1


@rule
def add_trait(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, slot: int) -> None:
    """Each Trait after the first costs 1 RES."""
    cost, before = min(1, attempt.trait_count), attempt.trait_total
    fighter.hp -= cost
    use_trait(fight, fighter, attempt, slot)
    emit(fight, Event.ADDS_TRAIT, fighter.index, trait=slot, gain=attempt.trait_total - before, cost=cost)


@inlined
def spare_res(fight: FluidFight, fighter: FluidFighter) -> int:
    """A minion keeps its last point, without which it would be out."""
    return max(0, fighter.hp - int(fight.sheets[fighter.index].minion))


@inlined
def other_stat(fight: FluidFight, fighter: FluidFighter, attempt: Attempt) -> int:
    """The second stat that bears on a roll, or NOBODY: AGI for a blow or a parry on FOR, MAG for a spell on INT."""
    if attempt.use == Use.SPELL:
        paired = fight.rules.spend_other_stat and (attempt.stat == Stat.INT or attempt.stat == Stat.MAG)
        return Stat.INT + Stat.MAG - attempt.stat if paired else NOBODY
    by_hand = (attempt.use == Use.MELEE) | (attempt.use == Use.PARRY)
    by_hand &= not has(fight.sheets[fighter.index].shooters, attempt.weapon)
    paired = by_hand & fight.rules.spend_other_stat & ((attempt.stat == Stat.FOR) | (attempt.stat == Stat.AGI))
    return Stat.FOR + Stat.AGI - attempt.stat if paired else NOBODY


@inlined
def spare(fight: FluidFight, fighter: FluidFighter, stat: int) -> int:
    """What it can spend of a stat, or of RES for NOBODY."""
    return spare_res(fight, fighter) if stat == NOBODY else fighter.stats[stat] - 1


@inlined
def spare_other(fight: FluidFight, fighter: FluidFighter, attempt: Attempt) -> int:
    stat = other_stat(fight, fighter, attempt)
    return 0 if stat == NOBODY else fighter.stats[stat] - 1


@inlined
def further_traits(fight: FluidFight, fighter: FluidFighter, attempt: Attempt) -> int:
    """A mask of the Traits that would still add something, if it can pay for one."""
    sheet = fight.sheets[fighter.index]
    slots = attempt.suited & sheet.strengths & ~attempt.traits & ~fighter.lent
    if slots == 0 or (attempt.trait_count > 0 and spare_res(fight, fighter) == 0):
        return 0
    useful = 0
    while slots != 0:
        slot = lowest_bit(slots)
        slots &= slots - 1
        useful |= option(slot, sheet.traits[slot].score > attempt.trait_count)
    return useful


@rule
def flaw_total(fight: FluidFight, fighter: FluidFighter, slots: int) -> int:
    """Negative Traits all count in full, whether the fighter likes it or not (3.3)."""
    total = 0
    while slots != 0:
        total += fight.sheets[fighter.index].traits[lowest_bit(slots)].score
        slots &= slots - 1
    return total


@rule
def weapon_skill(fight: FluidFight, fighter: FluidFighter, arm: int) -> int:
    sheet = fight.sheets[fighter.index]
    return sheet.edge + trait_score(sheet, sheet.weapons[arm].trait)


@inlined
def trait_score(sheet: FluidSheet, slot: int) -> int:
    return 0 if slot == NOBODY else sheet.traits[slot].score


@inlined
def is_for_life(attempt: Attempt) -> bool:
    return (attempt.use == Use.SURVIVAL) | (attempt.use == Use.WILL)


@inlined
def is_attack(attempt: Attempt) -> bool:
    return (attempt.use == Use.MELEE) | (attempt.use == Use.SHOT)
