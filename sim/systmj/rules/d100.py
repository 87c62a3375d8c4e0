"""The test: a d100, read from 00 to 99, against a score (2.3)."""

from ...core.decisions import has
from ...core.dice import roll
from ...core.events import emit, modifier
from ...core.rule import inlined, rule, unlikely
from ...core.state import Fight, Fighter, Light
from ...mechanics.abilities import bonus_of
from ..events import Reason
from ..state import Purpose, Skill, SystmjFight, SystmjFighter


@inlined
def succeeds(die: int, score: int, change: int) -> bool:
    """From 1 up to the modified score, or the unmodified score itself (2.3.3). A score of 0 always fails (2.2)."""
    return (die > 0) & (score > 0) & ((die <= score + change) | (die == score))


@inlined
def roll_test(
    fight: Fight, event: int, fighter: Fighter, target: int, purpose: int, score: int, change: int, slot: int
) -> int:
    """The number rolled on a success, and 0 on a failure. Criticals are counted: the book gives them no effect."""
    face = roll(fight, fighter, purpose, 100)
    die = 0 if face == 100 else face
    success = succeeds(die, score, change)
    critical, fumble = success & (die == score), die == 0
    fighter.criticals += int(critical)
    fighter.fumbles += int(fumble)
    needed, outcome = score + change if score > 0 else 0, int(success) + 2 * int(critical | fumble)
    emit(fight, event, fighter.index, target, needed=needed, outcome=outcome, means=slot, die=die)
    return die * int(success)


@rule
def chance(score: int, change: int) -> float:
    if score <= 0:
        return 0.0
    return (max(0, min(99, score + change)) + int(score + change < score <= 99)) / 100


@inlined
def personal_modifiers(fight: SystmjFight, fighter: SystmjFighter, bonus: int, gain: int) -> int:
    """The bonuses and maluses that follow a fighter through all its attacks, or all its defences (2.3.2)."""
    change = modifier(fight, Reason.BONUS, bonus) + modifier(fight, Reason.BOOST, fighter.boost)
    if unlikely(fight.setup.has_abilities):
        change += modifier(fight, Reason.ABILITY, bonus_of(fighter, gain))
    return change + modifier(fight, Reason.FEAR, -fighter.fear)


@inlined
def gear_modifiers(fight: SystmjFight, fighter: SystmjFighter, slot: int, bonus: int, gain: int) -> int:
    """The same, after the wear of the weapon or shield that it uses (4)."""
    return modifier(fight, Reason.WEAR, -fighter.malus[slot]) + personal_modifiers(fight, fighter, bonus, gain)


@inlined
def poor_light(fight: SystmjFight) -> int:
    light = fight.setup.light
    return 0 if light == Light.CLEAR else modifier(fight, Reason.LIGHT, -fight.rules.light_malus[light - 1])


@rule
def skill_score(fight: SystmjFight, fighter: SystmjFighter, skill: int) -> tuple[int, int]:
    """A skill, or the attribute that stands in for it (2.3.1), and the sum of its bonuses and maluses."""
    sheet = fight.sheets[fighter.index]
    if sheet.skills[skill] == 0:
        return 0, 0
    score = modifier(fight, Reason.BASE, sheet.skills[skill])
    change = modifier(fight, Reason.BONUS, sheet.skill_bonuses[skill])
    if has(sheet.untrained, skill):
        change += modifier(fight, Reason.UNTRAINED, -fight.rules.untrained_malus)
    if skill == Skill.DETECTION:
        change += poor_light(fight)
    return score, change


@rule
def passes_skill(fight: SystmjFight, event: int, fighter: SystmjFighter, target: int, skill: int) -> bool:
    score, change = skill_score(fight, fighter, skill)
    return roll_test(fight, event, fighter, target, Purpose.SKILL, score, change, 0) > 0
