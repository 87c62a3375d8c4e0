"""The advantages and disadvantages of a roll, which cancel one for one (3.2, 3.3)."""

from ...core.decisions import has
from ...core.events import modifier
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY, Light
from ...mechanics.field import SLACK, cover_against, distance
from ..events import Reason
from ..rulings import Trauma
from ..state import Attempt, Condition, FluidFight, FluidFighter, Use
from .body import condition_penalty, handicap, load, suffers, wound_penalty
from .spells import for_time
from .traits import flaw_total, is_attack

RANGE_BANDS = (10, 20, 50, 100, 200, 500)  # metres, by disadvantages (4.4)
TWO_WEAPONS = -2  # one for each weapon (4.3.2)

_TESTED_ACTIONS = 1 << Use.DISENGAGE | 1 << Use.MEDICINE | 1 << Use.SPELL


@rule
def advantages(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, part: int, told: bool) -> int:
    """Negative for disadvantages. A sweep or a volley has already shared out its Traits and what was spent."""
    sheet, net = fight.sheets[fighter.index], 0
    if attempt.count == 1:
        net += modifier(fight, Reason.TRAITS, attempt.trait_total, told)
        net += modifier(fight, Reason.SPENT, attempt.spent, told)
    if attempt.use >= Use.SPELL:
        return net + _of_the_mind(fight, fighter, attempt, told)
    if attempt.use >= Use.SURVIVAL:
        net += modifier(fight, Reason.EDGE, max(0, sheet.edge), told)
        return net + modifier(fight, Reason.CRITICAL_WOUND, -attempt.burden, told)
    net += modifier(fight, Reason.EDGE, sheet.edge, told)
    if attempt.suited & sheet.flaws != 0:
        net += modifier(fight, Reason.FLAWS, flaw_total(fight, fighter, attempt.suited & sheet.flaws), told)
    if fighter.wound_count > 0:
        net += modifier(fight, Reason.WOUNDS, -wound_penalty(fight, fighter, attempt.use), told)
    net += modifier(fight, Reason.CONDITION, -condition_penalty(fight, fighter), told)
    if fight.uncanny:
        net += _of_the_uncanny(fight, fighter, attempt, part, told)
    if fight.setup.light != Light.CLEAR:
        gloom = fight.rules.dim_light if fight.setup.light == Light.DIM else fight.rules.darkness
        net += modifier(fight, Reason.LIGHT, -gloom, told)
    if is_action(fight, attempt):
        net += _of_the_action(fight, fighter, attempt, told)
    if attempt.use == Use.MELEE:
        net += _in_melee(fight, fighter, attempt, fight.fighters[attempt.targets[part]], told)
    elif attempt.use == Use.SHOT:
        net += _at_range(fight, fighter, fight.fighters[attempt.targets[part]], told)
    elif attempt.use == Use.MEDICINE or (attempt.use == Use.DISENGAGE and fight.rules.disengage_handicap):
        net += modifier(fight, Reason.HANDICAP, -handicap(fight, fighter), told)
        net += modifier(fight, Reason.STRESS, -fight.rules.medicine_stress * int(attempt.use == Use.MEDICINE), told)
        net += modifier(fight, Reason.CRITICAL_WOUND, -attempt.burden, told)
    if attempt.use == Use.DISENGAGE:
        net += modifier(fight, Reason.RETRY, -fighter.retries, told)
    if fight.rules.equipment_difference and attempt.use != Use.SHOT and not fight.testing:
        net += modifier(fight, Reason.LIGHTER, int(_is_lighter(fight, fighter, attempt.targets[part])), told)
    return net


@cold
def _of_the_uncanny(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, part: int, told: bool) -> int:
    """A blessing, and a trauma when the roll has to do with it (4.4.4)."""
    related = attempt.use >= Use.SPELL or (is_attack(attempt) and fight.sheets[attempt.targets[part]].horror > 0)
    trauma = fighter.mind.trauma if related or fight.rules.trauma_hampers == Trauma.ALL else 0
    net = modifier(fight, Reason.BLESSING, suffers(fight, fighter, Condition.BLESSED), told)
    return net + modifier(fight, Reason.TRAUMA, -trauma, told)


@cold
def _of_the_mind(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, told: bool) -> int:
    """Casting, resisting a spell and facing a shock are not physical, so wounds do not hamper them."""
    sheet, casting = fight.sheets[fighter.index], fighter.casting
    net = modifier(fight, Reason.EDGE, sheet.edge, told)
    net += modifier(fight, Reason.FLAWS, flaw_total(fight, fighter, attempt.suited & sheet.flaws), told)
    net += _of_the_uncanny(fight, fighter, attempt, 0, told)
    if attempt.use != Use.SPELL:
        return net + modifier(fight, Reason.HORROR, -attempt.burden, told)
    spell = sheet.spells[casting.spell]
    time = for_time(fight, fighter, spell, spell.complexity + casting.band + casting.area, casting.time)
    net += modifier(fight, Reason.COMPLEXITY, -spell.complexity, told)
    net += modifier(fight, Reason.RANGE, -casting.band, told) + modifier(fight, Reason.AREA, -casting.area, told)
    net += modifier(fight, Reason.CASTING_TIME, time, told) + modifier(fight, Reason.RETRY, -casting.failures, told)
    net += modifier(fight, Reason.CONDITION, -condition_penalty(fight, fighter), told)
    net += modifier(fight, Reason.HANDICAP, -handicap(fight, fighter) * int(fight.rules.casting_handicap), told)
    return net + _of_the_action(fight, fighter, attempt, told)


@inlined
def is_action(fight: FluidFight, attempt: Attempt) -> bool:
    """Neither evading a shot nor a survival test is an action."""
    return not fight.testing or has(_TESTED_ACTIONS, attempt.use)


@inlined
def _of_the_action(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, told: bool) -> int:
    net = modifier(fight, Reason.EXTRA_ACTION, -attempt.earlier, told)
    net += modifier(fight, Reason.REPEAT, -int(repeats(fight, fighter, attempt)), told)
    net += modifier(fight, Reason.DOUBLE_MOVE, -int(fighter.winded), told)
    help_given = fighter.gift_points + max(0, fighter.gift_trait - attempt.trait_count)
    net += modifier(fight, Reason.HELP, help_given, told)
    return net + modifier(fight, Reason.AIM, -attempt.aim, told)


@inlined
def repeats(fight: FluidFight, fighter: FluidFighter, attempt: Attempt) -> bool:
    """Whether it is the same action as the last one this round, or shares a Trait with it (4.3.2)."""
    same = fighter.last_use == attempt.use and fighter.last_weapon == attempt.weapon
    same &= attempt.use != Use.SPELL or fighter.last_spell == fighter.casting.spell or fight.rules.any_spell_repeats
    return same or fighter.last_traits & attempt.traits != 0


@inlined
def _in_melee(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, target: FluidFighter, told: bool) -> int:
    """Position is higher ground, or a target that lies on the ground or has turned its back to run (4.3.1)."""
    above = fight.sheets[fighter.index].high_ground and not fight.sheets[target.index].high_ground
    net = modifier(fight, Reason.POSITION, int(above or target.prone or target.routed), told)
    net += modifier(fight, Reason.NUMBERS, max(0, target.assailants[fighter.team] - 1), told)
    net += modifier(fight, Reason.CHARGE, int(attempt.charging), told)
    return net + modifier(fight, Reason.TWO_WEAPONS, TWO_WEAPONS * int(attempt.second != NOBODY), told)


@rule
def range_band(metres: float) -> int:
    band = 0
    for step in range(5):
        band += int(metres > RANGE_BANDS[step] + SLACK)
    return band


@rule
def _at_range(fight: FluidFight, fighter: FluidFighter, target: FluidFighter, told: bool) -> int:
    net = modifier(fight, Reason.RANGE, -range_band(distance(fighter, target)), told)
    net += modifier(fight, Reason.COVER, -cover_against(fight, target, fighter), told)
    return net + modifier(fight, Reason.MOVING_TARGET, -fight.rules.moving_target * int(target.moved), told)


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
