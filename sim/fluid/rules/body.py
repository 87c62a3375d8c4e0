"""What a fighter holds, how fast it is, what hampers it, and whom it is engaged with."""

from ...core.decisions import has
from ...core.events import emit
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY, Gain, Status
from ...mechanics.abilities import bonus_of
from ...mechanics.field import foes_of, in_reach, is_foe
from ..events import Event
from ..questions import Arm, Part
from ..rulings import BARE_STAT, WoundPenalty
from ..state import Condition, FluidFight, FluidFighter, Stat, Use

SLOWEST = 1  # metres a round, however heavy the load

_CORE = 1 << Part.CHEST | 1 << Part.ABDOMEN | 1 << Part.HEAD
_UPPER = _CORE | 1 << Part.LEFT_ARM | 1 << Part.RIGHT_ARM
_LOWER = _CORE | 1 << Part.LEFT_LEG | 1 << Part.RIGHT_LEG


@inlined
def arm_score(fighter: FluidFighter, arm: int) -> int:
    """0 once it is dropped or ruined, and for NOBODY."""
    return fighter.scores[arm] if arm != NOBODY and has(fighter.usable, arm) else 0


@inlined
def _weight(fight: FluidFight, fighter: FluidFighter, arm: int) -> int:
    is_carried = arm != NOBODY and arm != Arm.SHIELD and fight.sheets[fighter.index].weapons[arm].hands > 0
    return arm_score(fighter, arm) if is_carried else 0


@inlined
def load(fight: FluidFight, fighter: FluidFighter) -> int:
    """The scores of the weapons in hand, the armour and the shield, which come off INI (4.1)."""
    weapons = _weight(fight, fighter, fighter.weapon) + _weight(fight, fighter, fighter.second)
    return weapons + fighter.armour + arm_score(fighter, Arm.SHIELD)


@rule
def handicap(fight: FluidFight, fighter: FluidFighter) -> int:
    """The disadvantages of an action that is not combat: the heaviest piece of equipment (4.4.1)."""
    weapon = max(_weight(fight, fighter, fighter.weapon), _weight(fight, fighter, fighter.second))
    return max(weapon, max(fighter.armour, arm_score(fighter, Arm.SHIELD)))


@inlined
def protection(fight: FluidFight, fighter: FluidFighter) -> int:
    armour = fighter.armour + (suffers(fight, fighter, Condition.WARDED) if fight.supernatural else 0)
    if fight.rules.shield_is_armour and fight.sheets[fighter.index].weapons[fighter.weapon].hands < 2:
        armour += arm_score(fighter, Arm.SHIELD)
    return max(0, armour + bonus_of(fighter, Gain.ARMOUR))


@inlined
def weapon_stat(fight: FluidFight, fighter: FluidFighter, arm: int) -> int:
    stat = fight.sheets[fighter.index].weapons[arm].stat
    if stat != NOBODY:
        return stat
    return Stat.FOR if fighter.stats[Stat.FOR] > fighter.stats[Stat.AGI] else Stat.AGI


@inlined
def melee_arms(fight: FluidFight, fighter: FluidFighter) -> int:
    """A mask of the melee arms that it can use. Bare hands are always among them."""
    return fighter.usable & ~fight.sheets[fighter.index].shooters


@inlined
def set_pace(fight: FluidFight, fighter: FluidFighter) -> None:
    fighter.pace = max(SLOWEST, fighter.initiative - suffers(fight, fighter, Condition.SLOWED))


@inlined
def metres_left(fighter: FluidFighter) -> float:
    if fighter.prone:
        return 0.0
    return max(0.0, fighter.pace * (1 + int(fighter.doubled)) - fighter.walked)


@inlined
def can_defend(fight: FluidFight, fighter: FluidFighter) -> bool:
    """One who cannot rolls no dice (4.3.1)."""
    return fighter.active & (not fighter.surprised) & (not fight.sheets[fighter.index].helpless)


@inlined
def is_on_field(fighter: FluidFighter) -> bool:
    return fighter.status == Status.STANDING or fighter.status == Status.DOWN


@inlined
def defenceless_score(fight: FluidFight, fighter: FluidFighter, stat: int) -> int:
    """What an attack must beat when its target does not roll this stat."""
    return fighter.stats[stat] if fight.rules.defenceless_score == BARE_STAT else fight.rules.defenceless_score


@inlined
def in_turn_order(fight: FluidFight, position: int) -> FluidFighter:
    """The first `order_count` positions follow the order of INI. The next ones list every fighter by index."""
    return fight.fighters[fight.order[position] if position < fight.order_count else position - fight.order_count]


@inlined
def holds(fight: FluidFight, other: FluidFighter, fighter: FluidFighter) -> bool:
    """Whether the other is an enemy that keeps this fighter engaged."""
    return is_foe(fighter, other) & in_reach(fighter, other) & can_defend(fight, other)


@rule
def is_engaged(fight: FluidFight, fighter: FluidFighter) -> bool:
    if fighter.loose:
        return False
    if fighter.target != NOBODY and holds(fight, fight.fighters[fighter.target], fighter):
        return True
    foes = foes_of(fight, fighter)
    for position in range(foes.count):  # noqa: SIM110
        if holds(fight, fight.fighters[foes.indexes[position]], fighter):
            return True
    return False


@inlined
def suffers(fight: FluidFight, fighter: FluidFighter, condition: int) -> int:
    """The strength of a condition, or 0 once it has passed."""
    return fighter.strengths[condition] if fight.round_number <= fighter.until[condition] else 0


@inlined
def condition_penalty(fight: FluidFight, fighter: FluidFighter) -> int:
    if fight.round_number > fighter.hampered_until:
        return 0
    blinded, stunned = suffers(fight, fighter, Condition.BLINDED), suffers(fight, fighter, Condition.STUNNED)
    return blinded + stunned + suffers(fight, fighter, Condition.ENTANGLED)


@cold
def hamper(fight: FluidFight, fighter: FluidFighter, condition: int, strength: int, rounds: int) -> bool:
    """It lasts for the rest of this round and so many more. Of two alike, the one with more still to come stays."""
    left = suffers(fight, fighter, condition) * (fighter.until[condition] - fight.round_number)
    if strength * rounds >= left:
        fighter.strengths[condition] = strength
        fighter.casters[condition] = NOBODY
        fighter.until[condition] = fight.round_number + rounds
        fighter.hampered_until = max(fighter.hampered_until, fighter.until[condition])
        emit(fight, Event.HAMPERED, fighter.index, hampering=condition, strength=strength, rounds=rounds)
    return strength * rounds >= left


@rule
def wound_penalty(fight: FluidFight, fighter: FluidFighter, use: int) -> int:
    """The disadvantages that wound Traits give to a physical test (4.4.2)."""
    if fight.rules.wound_penalty == WoundPenalty.SUM:
        return fighter.wound_total
    parts = _LOWER if use == Use.DODGE or use == Use.DISENGAGE else _UPPER
    penalty = 0
    for slot in range(fighter.wound_count):
        wound = fighter.wounds[slot]
        if fight.rules.wound_penalty == WoundPenalty.WORST:
            penalty = max(penalty, wound.score)
        elif wound.part == NOBODY or has(parts, wound.part):
            penalty += wound.score
    return penalty
