"""The advantages and disadvantages of a roll, which cancel one for one (3.2, 3.3)."""

from ...core.decisions import has
from ...core.events import modifier
from ...core.rule import cold, inlined, rule, unlikely
from ...core.state import NOBODY, Gain, Light
from ...mechanics.abilities import bonus_of
from ...mechanics.field import SLACK, cover_against, distance
from ..events import Reason
from ..rulings import Trauma
from ..state import MENTAL_USES, Attempt, Condition, FluidFight, FluidFighter, Use
from .body import condition_penalty, handicap, load, suffers, wound_penalty
from .spells import for_time
from .traits import flaw_total, is_attack, is_for_life

RANGE_BANDS = (10, 20, 50, 100, 200, 500)  # metres, by disadvantages (4.4)
TWO_WEAPONS = -2  # one for each weapon (4.3.2)

_TESTED_ACTIONS = 1 << Use.DISENGAGE | 1 << Use.MEDICINE | 1 << Use.SPELL


@rule
def advantages(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, part: int) -> int:
    """Negative for disadvantages. A sweep or a volley has already shared out its Traits and what was spent."""
    sheet, net = fight.sheets[fighter.index], 0
    if attempt.count == 1:
        net += modifier(fight, Reason.TRAITS, attempt.trait_total)
        net += modifier(fight, Reason.SPENT, attempt.spent)
    if has(MENTAL_USES, attempt.use):
        return net + _of_the_mind(fight, fighter, attempt)
    if is_for_life(attempt):
        net += modifier(fight, Reason.EDGE, max(0, sheet.edge))
        return net + modifier(fight, Reason.CRITICAL_WOUND, -attempt.burden)
    net += modifier(fight, Reason.EDGE, sheet.edge)
    if attempt.suited & sheet.flaws != 0:
        net += modifier(fight, Reason.FLAWS, flaw_total(fight, fighter, attempt.suited & sheet.flaws))
    if fighter.wound_count > 0:
        net += modifier(fight, Reason.WOUNDS, -wound_penalty(fight, fighter, attempt.use))
    net += modifier(fight, Reason.CONDITION, -condition_penalty(fight, fighter))
    if fight.supernatural:
        net += _blessing_and_trauma(fight, fighter, attempt, part)
    if fight.setup.light != Light.CLEAR:
        gloom = fight.rules.dim_light if fight.setup.light == Light.DIM else fight.rules.darkness
        net += modifier(fight, Reason.LIGHT, -gloom)
    if is_action(fight, attempt):
        net += _of_the_action(fight, fighter, attempt)
    if unlikely(fight.setup.has_abilities) and is_attack(attempt):
        defence = bonus_of(fight.fighters[attempt.targets[part]], Gain.DEFENCE)
        net += modifier(fight, Reason.ABILITY, bonus_of(fighter, Gain.ATTACK) - defence)
    if attempt.use == Use.MELEE:
        net += _in_melee(fight, fighter, attempt, fight.fighters[attempt.targets[part]])
    elif attempt.use == Use.SHOT:
        net += _at_range(fight, fighter, fight.fighters[attempt.targets[part]])
    elif attempt.use == Use.MEDICINE or (attempt.use == Use.DISENGAGE and fight.rules.disengage_handicap):
        net += modifier(fight, Reason.HANDICAP, -handicap(fight, fighter))
        net += modifier(fight, Reason.STRESS, -fight.rules.medicine_stress * int(attempt.use == Use.MEDICINE))
        net += modifier(fight, Reason.CRITICAL_WOUND, -attempt.burden)
    if attempt.use == Use.DISENGAGE:
        net += modifier(fight, Reason.RETRY, -fighter.retries)
    if fight.rules.equipment_difference and attempt.use != Use.SHOT and not fight.testing:
        net += modifier(fight, Reason.LIGHTER, int(_is_lighter(fight, fighter, attempt.targets[part])))
    return net


@cold
def _blessing_and_trauma(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, part: int) -> int:
    """A blessing, and a trauma when the roll has to do with it (4.4.4)."""
    related = has(MENTAL_USES, attempt.use) or (is_attack(attempt) and fight.sheets[attempt.targets[part]].horror > 0)
    trauma = fighter.mind.trauma if related or fight.rules.trauma_hampers == Trauma.ALL else 0
    net = modifier(fight, Reason.BLESSING, suffers(fight, fighter, Condition.BLESSED))
    return net + modifier(fight, Reason.TRAUMA, -trauma)


@cold
def _of_the_mind(fight: FluidFight, fighter: FluidFighter, attempt: Attempt) -> int:
    """Casting, resisting a spell and facing a shock are not physical, so wounds do not hamper them."""
    sheet, casting = fight.sheets[fighter.index], fighter.casting
    net = modifier(fight, Reason.EDGE, sheet.edge)
    net += modifier(fight, Reason.FLAWS, flaw_total(fight, fighter, attempt.suited & sheet.flaws))
    net += _blessing_and_trauma(fight, fighter, attempt, 0)
    if attempt.use != Use.SPELL:
        return net + modifier(fight, Reason.HORROR, -attempt.burden)
    spell = sheet.spells[casting.spell]
    time = for_time(fight, fighter, spell, spell.complexity + casting.band + casting.area, casting.time)
    net += modifier(fight, Reason.COMPLEXITY, -spell.complexity)
    net += modifier(fight, Reason.RANGE, -casting.band) + modifier(fight, Reason.AREA, -casting.area)
    net += modifier(fight, Reason.CASTING_TIME, time) + modifier(fight, Reason.RETRY, -casting.failures)
    net += modifier(fight, Reason.CONDITION, -condition_penalty(fight, fighter))
    net += modifier(fight, Reason.HANDICAP, -handicap(fight, fighter) * int(fight.rules.casting_handicap))
    return net + _of_the_action(fight, fighter, attempt)


@inlined
def is_action(fight: FluidFight, attempt: Attempt) -> bool:
    """Neither evading a shot nor a survival test is an action."""
    return not fight.testing or has(_TESTED_ACTIONS, attempt.use)


@inlined
def _of_the_action(fight: FluidFight, fighter: FluidFighter, attempt: Attempt) -> int:
    net = modifier(fight, Reason.EXTRA_ACTION, -attempt.earlier)
    net += modifier(fight, Reason.REPEAT, -int(repeats(fight, fighter, attempt)))
    net += modifier(fight, Reason.DOUBLE_MOVE, -int(fighter.winded))
    help_given = fighter.gift_points + max(0, fighter.gift_trait - attempt.trait_count)
    net += modifier(fight, Reason.HELP, help_given)
    return net + modifier(fight, Reason.AIM, -attempt.aim)


@inlined
def repeats(fight: FluidFight, fighter: FluidFighter, attempt: Attempt) -> bool:
    """Whether it is the same action as the last one this round, or shares a Trait with it (4.3.2)."""
    same = fighter.last_use == attempt.use and fighter.last_weapon == attempt.weapon
    same &= attempt.use != Use.SPELL or fighter.last_spell == fighter.casting.spell or fight.rules.any_spell_repeats
    return same or fighter.last_traits & attempt.traits != 0


@inlined
def _in_melee(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, target: FluidFighter) -> int:
    """Position is higher ground, or a target that lies on the ground or has turned its back to run (4.3.1)."""
    above = fight.sheets[fighter.index].high_ground and not fight.sheets[target.index].high_ground
    net = modifier(fight, Reason.POSITION, int(above or target.prone or target.routed))
    net += modifier(fight, Reason.NUMBERS, max(0, target.assailants[fighter.team] - 1))
    net += modifier(fight, Reason.CHARGE, int(attempt.charging))
    return net + modifier(fight, Reason.TWO_WEAPONS, TWO_WEAPONS * int(attempt.second != NOBODY))


@rule
def range_band(metres: float) -> int:
    band = 0
    for step in range(5):
        band += int(metres > RANGE_BANDS[step] + SLACK)
    return band


@rule
def _at_range(fight: FluidFight, fighter: FluidFighter, target: FluidFighter) -> int:
    net = modifier(fight, Reason.RANGE, -range_band(distance(fighter, target)))
    net += modifier(fight, Reason.COVER, -cover_against(fight, target, fighter))
    return net + modifier(fight, Reason.MOVING_TARGET, -fight.rules.moving_target * int(target.moved))


@inlined
def part_aimed_at(attempt: Attempt, index: int) -> int:
    """Which part of an attempt goes for a fighter, or NOBODY."""
    for part in range(attempt.count):
        if attempt.targets[part] == index:
            return part
    return NOBODY


@cold
def _is_lighter(fight: FluidFight, fighter: FluidFighter, target: int) -> bool:
    """Than its target, or when it only defends, than one of those who attack it (4.4.1)."""
    heavy, lighter = load(fight, fighter) + fight.rules.notable_difference, False
    if target != NOBODY:
        return load(fight, fight.fighters[target]) >= heavy
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        attacks = other.announced and is_attack(other.attempt) and part_aimed_at(other.attempt, fighter.index) != NOBODY
        lighter |= attacks and load(fight, other) >= heavy
    return lighter
