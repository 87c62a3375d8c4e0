"""The test: 2d10 and more against a difficulty (Résolution des actions)."""

from ...core.decisions import ask, option
from ...core.dice import FIRST_SYSTEM_PURPOSE, roll
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import cold, inlined, rule, unlikely
from ...core.state import Gain
from ...mechanics.abilities import bonus_of, face_off
from ..events import Event
from ..state import Check, DeusExFight, DeusExFighter, Pool, Question, Roll, Spend, Tally
from .tables import FUMBLE

MOST_REROLLS = 20  # of one die: the book sets no end, and the odds of reaching this one are 1 in 10^21


@inlined
def dice_lost(fighter: DeusExFighter) -> int:
    """One for each hit point and each stress point below 0 (Santé, Stress)."""
    return max(0, -fighter.hp) + max(0, -fighter.stress)


@inlined
def mean_total(pool: Pool, lost: int) -> float:
    return (pool.dice - lost) * 5.5 + pool.bonus if pool.dice > lost else 0.0


@inlined
def attack_bonus(fight: DeusExFight, attacker: DeusExFighter) -> int:
    """What abilities add to the total of the attack that it is about to roll. The target's defence comes off it."""
    if not unlikely(fight.setup.has_abilities):
        return 0
    target = fight.fighters[attacker.target]
    face_off(fight, attacker, target, True)
    return bonus_of(attacker, Gain.ATTACK) - bonus_of(target, Gain.DEFENCE)


@inlined
def attempt(
    fight: DeusExFight, fighter: DeusExFighter, check: int, event: int, other: int, pool: Pool, difficulty: int
) -> bool:
    """A test of something that the fighter does, which wounds and stress therefore hinder."""
    return take_test(fight, fighter, check, event, other, pool.dice, pool.bonus, dice_lost(fighter), difficulty)


@inlined
def take_test(
    fight: DeusExFight,
    fighter: DeusExFighter,
    check: int,
    event: int,
    other: int,
    dice: int,
    bonus: int,
    lost: int,
    difficulty: int,
) -> bool:
    """Roll, and keep the result in `fighter.rolls[check]`. With no dice left, the test fails."""
    result = fighter.rolls[check]
    count, total, tens, ones = dice + result.extra - lost, 0, 0, 0
    for _ in range(count):
        face = roll(fight, fighter, FIRST_SYSTEM_PURPOSE + check, 10)
        total += face
        tens += int(face == 10)
        ones += int(face == 1)
    if fight.rules.open_rolls:
        total += _roll_open(fight, fighter, check, tens)
    bonus = bonus if count > 0 else 0
    total += bonus
    luck = luck_of(count, tens, ones)
    success = (count > 0) & (total >= difficulty)
    if fight.rules.criticals_decide and luck != 0:
        success = luck != FUMBLE
    fighter.criticals += int(luck > FUMBLE)
    fighter.fumbles += int(luck == FUMBLE)
    result.total = total
    result.margin = max(0, total - difficulty) if success else min(0, total - difficulty)
    result.success = success
    result.critical = luck > FUMBLE
    result.assured = fight.rules.criticals_decide and luck > FUMBLE
    result.made = True
    grade = 2 * luck + int(success)
    emit(fight, event, fighter.index, other, total=total, difficulty=difficulty, bonus=bonus, lost=lost, outcome=grade)
    return success


@inlined
def luck_of(count: int, tens: int, ones: int) -> int:
    """Two 10s or more are a critical success; two dice or more that all show 1, a critical failure."""
    return tens * int(tens >= 2) + FUMBLE * int((count >= 2) & (ones == count))


@cold
def _roll_open(fight: DeusExFight, fighter: DeusExFighter, check: int, tens: int) -> int:
    """Each 10 is rolled again and added, for as long as it shows 10 (Jet ouvert)."""
    total = 0
    for _ in range(tens):
        for _again in range(MOST_REROLLS):
            face = roll(fight, fighter, FIRST_SYSTEM_PURPOSE + check, 10)
            total += face
            if face < 10:
                break
    return total


@inlined
def beats(one: Roll, other: Roll) -> bool:
    """The only success wins, or else the higher margin. An unmade roll opposes nothing (Test d'opposition)."""
    return one.success & ((not other.success) | (one.margin > other.margin))


@rule
def offer_points(fight: DeusExFight, fighter: DeusExFighter, check: int) -> bool:
    """Before a roll, ask whether to buy one more die, unless that is settled. True if asked (Bonus DeusEx)."""
    if fighter.points == 0 or fighter.rolls[check].settled:
        return False
    fight.check = check
    ask(fight, fighter, Question.SPEND, option(Spend.ROLL) | option(Spend.ADD_A_DIE))
    return True


@answers(Question.SPEND)
def choose_spending(fight: DeusExFight, fighter: DeusExFighter, choice: int) -> None:
    if choice == Spend.ROLL:
        fighter.rolls[fight.check].settled = True
    else:
        fighter.rolls[fight.check].extra += 1
        spend_point(fight, fighter, fight.check)


@rule
def spend_point(fight: DeusExFight, fighter: DeusExFighter, check: int) -> None:
    fighter.points -= 1
    fighter.tallies[Tally.DEUSEX_SPENT] += 1
    fight.points_left -= 1
    emit(fight, Event.SPENDS, fighter.index, use=int(check == Check.MIRACLE), left=fighter.points)
