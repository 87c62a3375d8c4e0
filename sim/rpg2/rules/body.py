"""What a fighter's condition, hands and legs still let it do (4.8.3, 4.8.4, 6.4)."""

from ...core.decisions import has, option
from ...core.events import emit, modifier
from ...core.rule import cold, inlined, rule
from ...core.state import Move, Status
from ...mechanics.field import REACH, distance_to, foes_of, in_reach
from ..events import Event, Reason
from ..questions import ATTACKS, Action, WeaponSlot
from ..state import MAX_WEAPONS, Rpg2Fight, Rpg2Fighter, Weapon
from .tables import ARMS, HANDICAP, LEGS, TROUBLED


@inlined
def weapon_of(fight: Rpg2Fight, fighter: Rpg2Fighter) -> Weapon:
    return fight.sheets[fighter.index].weapons[fighter.weapon]


@inlined
def at_hand(fighter: Rpg2Fighter) -> int:
    """A mask of the weapons that it can use now."""
    return fighter.usable & ~fighter.dropped


@inlined
def is_helpless(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """Bound, paralysed, asleep or unconscious (4.4.4)."""
    return (fighter.status == Status.DOWN) | (fighter.active & fighter.helpless)


@inlined
def is_helpless_foe(fight: Rpg2Fight, fighter: Rpg2Fighter, other: Rpg2Fighter) -> bool:
    return other.team != fighter.team and is_helpless(fight, other)


@inlined
def is_on_field(fighter: Rpg2Fighter) -> bool:
    return fighter.active or fighter.status == Status.DOWN


@inlined
def can_react(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return fighter.active & (not fighter.surprised) & (not fighter.helpless)


@inlined
def is_moving(fighter: Rpg2Fighter) -> bool:
    """Whether it has declared a move, and not dropped it."""
    return fighter.footwork != Move.STAY


@cold
def is_engaged(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    engaged, foes = False, foes_of(fight, fighter)
    for position in range(foes.count):
        engaged |= in_reach(fighter, fight.fighters[foes.indexes[position]])
    return engaged


@inlined
def is_moving_target(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """A move counts before it is made (4.2), except a move to close by one who already has an enemy in reach."""
    if not is_moving(fighter):
        return False
    undecided = fighter.pending and fighter.footwork == Move.CLOSE and not fighter.evaded
    return not undecided or fight.rules.unmade_move_counts or not is_engaged(fight, fighter)


@inlined
def drop_move(fighter: Rpg2Fighter) -> None:
    """Cancel a needless move, unless it has already penalised an attack: it then still halves the action."""
    if not fighter.evaded:
        fighter.footwork = Move.STAY


@inlined
def limb_handicap(fight: Rpg2Fight, fighter: Rpg2Fighter, limbs: int) -> int:
    """What the worst of these limbs takes off an action that needs them (6.4)."""
    if fighter.spent & limbs == 0:
        return 0
    light = -fight.rules.light_limb_penalty
    return min(HANDICAP, light) if fighter.broken & limbs else light


@inlined
def is_lame(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return limb_handicap(fight, fighter, LEGS) < 0


@inlined
def pace(fight: Rpg2Fight, fighter: Rpg2Fighter) -> float:
    """Metres a round: half on a spent leg, a crawl on the ground."""
    speed = fight.sheets[fighter.index].speed
    if fighter.prone | fighter.ailments.gripped:
        return 0.0 if fighter.ailments.gripped else min(speed, fight.rules.crawl_metres)
    return speed / 2 if is_lame(fight, fighter) else speed


@inlined
def can_stand(fighter: Rpg2Fighter) -> bool:
    return fighter.broken & LEGS == 0


@inlined
def arm_handicap(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """A spent arm hampers the weapon that needs it, as does the change to the other hand. Bare hands need either."""
    if fighter.spent == 0:
        return 0
    hands, arm = weapon_of(fight, fighter).hands, option(fight.sheets[fighter.index].weapon_arm)
    main, other = limb_handicap(fight, fighter, arm), limb_handicap(fight, fighter, ARMS & ~arm)
    handicap = main if hands == 1 else min(main, other) if hands == 2 else max(main, other)
    return modifier(fight, Reason.ARM, handicap)


@inlined
def hindrance(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """A spell's handicap to attacks, defences and spells."""
    return modifier(fight, Reason.HINDERED, HANDICAP) if fighter.ailments.hindered > 0 else 0


@rule
def distraction(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """What a troubled mind costs an action that needs concentration. It must have lost a point at least (6.5.2)."""
    troubled = fighter.sanity <= TROUBLED and fighter.sanity < fight.sheets[fighter.index].sanity
    return modifier(fight, Reason.TROUBLED, -int(troubled))


@rule
def break_arm(fight: Rpg2Fight, fighter: Rpg2Fighter, part: int) -> None:
    fighter.broken |= option(part)
    for slot in range(MAX_WEAPONS):
        weapon = fight.sheets[fighter.index].weapons[slot]
        if weapon.hands > 0 and (fighter.broken & ARMS == ARMS or (weapon.hands == 2 and not weapon.one_armed)):
            fighter.usable &= ~option(slot)


@rule
def drop_weapon(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """The weapon falls at its feet. An action declared with it is lost; a posture's defences remain, bare-handed."""
    slot = fighter.weapon
    if weapon_of(fight, fighter).hands == 0:
        return
    emit(fight, Event.DROPS, fighter.index, weapon=slot)
    fighter.dropped |= option(slot)
    fighter.carried[slot].x = fighter.x
    fighter.carried[slot].y = fighter.y
    fighter.weapon = WeaponSlot.BARE_HANDS
    if has(ATTACKS, fighter.action) or fighter.action == Action.RELOAD:
        lose_action(fight, fighter)


@rule
def within_grasp(fighter: Rpg2Fighter) -> int:
    """A mask of its dropped weapons that it could pick up from where it is."""
    near = 0
    for slot in range(MAX_WEAPONS):
        near |= option(slot, distance_to(fighter, fighter.carried[slot].x, fighter.carried[slot].y) <= REACH)
    return near & fighter.dropped & fighter.usable


@inlined
def end_turn(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """Strike a fighter off those who have yet to act."""
    fight.ready_count -= int(fighter.pending)
    fighter.pending = False


@rule
def lose_action(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    if fighter.pending:
        end_turn(fight, fighter)
        fighter.footwork = Move.STAY
        emit(fight, Event.LOSES_ACTION, fighter.index)
