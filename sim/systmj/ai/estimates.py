"""What attacks are worth on average, worked out from what everyone at the table can see."""

from ...core.decisions import allowed, has, option
from ...core.rule import inlined, lowest_bit, rule
from ...core.state import NOBODY
from ...mechanics.field import foes_of, in_reach, is_foe, is_friend, within
from ..rules.defence import defence_score, defences
from ..rules.equipment import melee_weapons, missiles
from ..rules.melee import blow_score, may_counter
from ..rules.ranged import shot_score
from ..rulings import DefencesPerRound
from ..state import Counter, Defence, Gear, Phase, Question, SystmjFight, SystmjFighter
from .basic import first_weapon

_MANY = 100.0  # points, above any exchange
_IN_HASTE = 0.3  # the weight of a counter when the enemy wins by lasting


@inlined
def rough_chance(score: int, change: int) -> float:
    """A test's chance, near enough: criticals are left out."""
    return max(0, min(99, score + change)) * 0.01


@inlined
def mean_damage(weapon: Gear) -> float:
    return (weapon.damage[0] + weapon.damage[1] + weapon.damage[2]) * (1 / 3)


@inlined
def blow_chance(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> float:
    return rough_chance(*blow_score(fight, fighter, fight.sheets[fighter.index].force, slot))


@inlined
def blow_harm(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> float:
    return blow_chance(fight, fighter, slot) * mean_damage(fight.sheets[fighter.index].gear[slot])


@inlined
def shot_harm(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> float:
    return rough_chance(*shot_score(fight, fighter, slot)) * mean_damage(fight.sheets[fighter.index].gear[slot])


@inlined
def first_melee(fight: SystmjFight, fighter: SystmjFighter) -> int:
    return lowest_bit(melee_weapons(fight, fighter))


@inlined
def usual_missile(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """The weapon that `basic` would use, if it is a ranged one. Otherwise NOBODY."""
    sheet = fight.sheets[fighter.index]
    slot = first_weapon(fight, fighter)
    return slot if has((sheet.shooters | sheet.throwables) & ~sheet.melee, slot) else NOBODY


@inlined
def harm(fight: SystmjFight, fighter: SystmjFighter) -> float:
    """Of its first melee weapon or its first ready missile, whichever does more, before any defence."""
    ready, most = missiles(fight, fighter), blow_harm(fight, fighter, first_melee(fight, fighter))
    return most if ready == 0 else max(most, shot_harm(fight, fighter, lowest_bit(ready)))


@rule
def defence_chance(fight: SystmjFight, fighter: SystmjFighter) -> float:
    """The chance of its best defence, if it has one left."""
    if fighter.unaware or (fighter.has_defended and fight.rules.defences_per_round == DefencesPerRound.ONE):
        return 0.0
    best = _defence_total(fight, fighter, Defence.DODGE)
    if has(defences(fighter), Defence.PARRY):
        best = max(best, _defence_total(fight, fighter, Defence.PARRY))
    if has(defences(fighter), Defence.BLOCK):
        best = max(best, _defence_total(fight, fighter, Defence.BLOCK))
    return rough_chance(best, 0)


@inlined
def _defence_total(fight: SystmjFight, fighter: SystmjFighter, defence: int) -> int:
    score, change = defence_score(fight, fighter, defence)
    return score + change


@rule
def exchange(fight: SystmjFight, fighter: SystmjFighter, foe: SystmjFighter) -> float:
    """What an attack in force should deal, less what the counter should take."""
    slot = first_melee(fight, fighter)
    dealt = blow_harm(fight, fighter, slot) * (1 - defence_chance(fight, foe))
    secret = fight.phase == Phase.CARDS
    spared = foe.routed if secret else not may_counter(fight, foe)
    if spared or allowed(fight, foe, Question.COUNTER, option(Counter.COUNTER)) == 0:
        return dealt
    taken = (1 - blow_chance(fight, fighter, slot)) * blow_harm(fight, foe, first_melee(fight, foe))
    return dealt - taken * (_IN_HASTE if fight.setup.sides[foe.side].goal.rounds > 0 else 1.0)


@rule
def best_exchange(fight: SystmjFight, fighter: SystmjFighter) -> tuple[float, float, bool]:
    """The best exchange within reach, the sum of them all, and whether there is any."""
    best, total, engaged = -_MANY, 0.0, False
    foes = foes_of(fight, fighter)
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        if in_reach(fighter, foe):
            worth = exchange(fight, fighter, foe)
            best, total, engaged = max(best, worth), total + worth, True
    return best, total, engaged


@rule
def blast_victims(fight: SystmjFight, thrower: SystmjFighter, centre: SystmjFighter, slot: int) -> int:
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
def missile_harm(fight: SystmjFight, thrower: SystmjFighter, slot: int) -> float:
    """An explosive counts once for each enemy in the best blast within its range."""
    weapon = fight.sheets[thrower.index].gear[slot]
    victims = int(not weapon.explodes)
    for index in range(fight.setup.fighter_count if weapon.explodes else 0):
        other = fight.fighters[index]
        if is_foe(thrower, other) and within(thrower, other, weapon.range):
            victims = max(victims, blast_victims(fight, thrower, other, slot))
    return shot_harm(fight, thrower, slot) * victims
