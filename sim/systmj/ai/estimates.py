"""What attacks are worth on average, reckoned from what everyone at the table can see."""

from ...core.decisions import allowed, has, option
from ...core.rule import inlined, lowest_bit, rule
from ...core.state import NOBODY
from ...mechanics.field import is_foe, is_friend, within
from ..rules.defence import defence_score
from ..rules.equipment import melee_weapons, missiles
from ..rules.melee import blow_score, may_counter
from ..rules.ranged import shot_score
from ..rulings import DefencesPerRound
from ..state import SHIELD, Counter, Defence, Gear, Phase, Question, SystmjFight, SystmjFighter
from .basic import first_weapon

_IN_HASTE = 0.3  # the weight of a counter when the enemy wins by lasting


@inlined
def share(score: int, change: int) -> float:
    """A test's chance, near enough: criticals are left out."""
    return max(0, min(99, score + change)) * 0.01


@inlined
def mean(weapon: Gear) -> float:
    return (weapon.damage[0] + weapon.damage[1] + weapon.damage[2]) * (1 / 3)


@inlined
def blow_chance(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> float:
    score, change = blow_score(fight, fighter, fight.sheets[fighter.index].force, slot, False)
    return share(score, change)


@inlined
def blow_harm(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> float:
    return blow_chance(fight, fighter, slot) * mean(fight.sheets[fighter.index].gear[slot])


@inlined
def shot_harm(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> float:
    score, change = shot_score(fight, fighter, slot, False)
    return share(score, change) * mean(fight.sheets[fighter.index].gear[slot])


@inlined
def blade(fight: SystmjFight, fighter: SystmjFighter) -> int:
    return lowest_bit(melee_weapons(fight, fighter))


@inlined
def usual_missile(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """The weapon that `basic` would use, if it is a ranged one. Otherwise NOBODY."""
    sheet = fight.sheets[fighter.index]
    if sheet.shooters | sheet.throwables == 0:
        return NOBODY
    slot = first_weapon(fight, fighter)
    return slot if has((sheet.shooters | sheet.throwables) & ~sheet.melee, slot) else NOBODY


@inlined
def harm(fight: SystmjFight, fighter: SystmjFighter) -> float:
    """Of its first melee weapon or its first ready missile, whichever does more, before any defence."""
    ready, most = missiles(fight, fighter), blow_harm(fight, fighter, blade(fight, fighter))
    return most if ready == 0 else max(most, shot_harm(fight, fighter, lowest_bit(ready)))


@inlined
def guard(fight: SystmjFight, fighter: SystmjFighter) -> float:
    """The chance of its best defence, if it has one left."""
    if fighter.unaware or (fighter.has_defended and fight.rules.defences_per_round == DefencesPerRound.ONE):
        return 0.0
    score, change = defence_score(fight, fighter, Defence.DODGE, False)
    if fighter.parries_with != NOBODY:
        other, more = defence_score(fight, fighter, Defence.PARRY, False)
        score = max(score, other + more - change)
    if has(fighter.held, SHIELD):
        other, more = defence_score(fight, fighter, Defence.BLOCK, False)
        score = max(score, other + more - change)
    return share(score, change)


@inlined
def counters_when_idle(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    return allowed(fight, fighter, Question.IDLE_COUNTER, option(Counter.COUNTER)) != 0


@rule
def exchange(fight: SystmjFight, fighter: SystmjFighter, foe: SystmjFighter) -> float:
    """What an attack in force should deal, less what the counter should take."""
    slot = blade(fight, fighter)
    dealt = blow_harm(fight, fighter, slot) * (1 - guard(fight, foe))
    secret = fight.phase == Phase.CARDS
    spared = foe.routed if secret else not may_counter(fight, foe)
    if spared or allowed(fight, foe, Question.COUNTER, option(Counter.COUNTER)) == 0:
        return dealt
    taken = (1 - blow_chance(fight, fighter, slot)) * blow_harm(fight, foe, blade(fight, foe))
    return dealt - taken * (_IN_HASTE if fight.setup.sides[foe.side].goal.rounds > 0 else 1.0)


@rule
def caught(fight: SystmjFight, thrower: SystmjFighter, centre: SystmjFighter, slot: int) -> int:
    """How many enemies a blast there would catch, or 0 if it would catch one of the thrower's own, fallen or not."""
    count, metres = 0, fight.sheets[thrower.index].gear[slot].blast
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if within(other, centre, metres):
            if index == thrower.index or is_friend(thrower, other):
                return 0
            count += int(other.active)
    return count


@rule
def best_catch(fight: SystmjFight, thrower: SystmjFighter, slot: int) -> int:
    most, metres = 0, fight.sheets[thrower.index].gear[slot].range
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if is_foe(thrower, other) and within(thrower, other, metres):
            most = max(most, caught(fight, thrower, other, slot))
    return most
