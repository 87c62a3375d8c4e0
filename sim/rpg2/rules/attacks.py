"""An attack from its target to its wound, and the attacks that follow it."""

from ...core.decisions import ask, ask_target, offer_target, option
from ...core.dice import roll, roll_dice
from ...core.events import emit, unlog
from ...core.questions import answers
from ...core.rule import cold, inlined, rule, unlikely
from ...core.state import NOBODY, Move, Status
from ...mechanics.abilities import face_off, rolled_critical
from ...mechanics.ability_effects import after_hit, boosted
from ...mechanics.field import REACH, SLACK, distance, in_reach, is_foe, within
from ...mechanics.moves import go
from ...mechanics.targeting import offer_foes
from ..events import Event
from ..questions import Action, Chain, Defence, FireMode, Posture, Question, Spray
from ..rulings import ChainStart, FinishingBlow, MissedExplosive
from ..state import LONG_BURST_ROUNDS, SHORT_BURST_ROUNDS, Phase, Purpose, Rpg2Fight, Rpg2Fighter
from . import melee
from .armour import ask_shield, past_armour, roll_location
from .body import drop_move, is_helpless_foe, is_moving_target, pace, weapon_of
from .d20 import judge, margin_of, roll_under
from .declarations import finishes_with_shot
from .defence import defends, open_defences
from .explosives import explode, throws_explosive
from .hazards import apply_effect
from .ranged import ROUNDS_FIRED, bullets_for, is_missile, missile_value, spend_ammunition
from .tables import FAILED, PART_OF
from .wounds import fall, wound

AIM = -2  # 4.4.4
POINT_BLANK = 1.0


@inlined
def ask_whom_to_attack(fight: Rpg2Fight, attacker: Rpg2Fighter) -> None:
    action = attacker.action
    if is_missile(action):
        offer_foes(fight, attacker, weapon_of(fight, attacker).range)
    elif action == Action.DISARM or action == Action.FINISH or action == Action.CHARGE:
        _offer_special_targets(fight, attacker)
    else:
        offer_foes(fight, attacker, REACH)
    if not ask_target(fight, attacker, Question.TARGET):
        if fight.attack.number == 0:
            emit(fight, Event.NO_TARGET, attacker.index)
        fight.phase = Phase.WITHDRAW


@rule
def _offer_special_targets(fight: Rpg2Fight, attacker: Rpg2Fighter) -> None:
    held = attacker.action == Action.CHARGE and melee.is_held_in_melee(fight, attacker)
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if attacker.action == Action.CHARGE:
            fit = not held and melee.can_charge(fight, attacker, other, weapon_of(fight, attacker).charge_from)
        elif attacker.action == Action.DISARM:
            fit = is_foe(attacker, other) and in_reach(attacker, other) and weapon_of(fight, other).hands > 0
        else:
            fit = is_helpless_foe(fight, attacker, other) and in_reach(attacker, other)
        offer_target(fight, index, fit)
    if attacker.action == Action.CHARGE:
        fight.attack.charging = fight.choices > 0
        if fight.choices == 0:  # the enemy has come too near to be charged: one plain blow remains
            drop_move(attacker)
            offer_foes(fight, attacker, REACH)


@inlined
def choose_target(fight: Rpg2Fight, attacker: Rpg2Fighter, index: int) -> None:
    attack, target = fight.attack, fight.fighters[index]
    attacker.target = index
    attack.target = index
    fight.phase = Phase.ATTACK
    if attack.charging:
        go(fight, attacker, Move.CLOSE, pace(fight, attacker), index)
        if not attacker.active:
            fight.phase = Phase.WITHDRAW
    elif attacker.action == Action.AIMED_STRIKE or attacker.action == Action.AIMED_SHOT:
        # No location die will be rolled, so the shield is placed first, and the attacker aims around it.
        if not ask_shield(fight, target):
            ask_spot(fight, attacker)
    elif attacker.fire_mode == FireMode.LONG_BURST:
        add_to_spray(fight, attacker, index)


@rule
def ask_spot(fight: Rpg2Fight, attacker: Rpg2Fighter) -> None:
    fight.attack.shield_placed = True
    ask(fight, attacker, Question.SPOT, fight.sheets[fight.attack.target].spots)


@answers(Question.SHIELD)
def _place_shield(fight: Rpg2Fight, bearer: Rpg2Fighter, zone: int) -> None:
    bearer.shield_zone = zone
    emit(fight, Event.PLACES_SHIELD, bearer.index, zone=zone)
    if fight.phase == Phase.ATTACK:
        ask_spot(fight, fight.fighters[fight.actor])


@answers(Question.SPOT)
def _aim(fight: Rpg2Fight, attacker: Rpg2Fighter, spot: int) -> None:
    fight.attack.spot = spot
    emit(fight, Event.AIMS, attacker.index, fight.attack.target, spot=spot)


@answers(Question.SPRAY)
def _choose_spray(fight: Rpg2Fight, shooter: Rpg2Fighter, choice: int) -> None:
    if choice == Spray.WIDEN:
        offer_spray_targets(fight, shooter)
        ask_target(fight, shooter, Question.NEXT_IN_SPRAY)


@answers(Question.NEXT_IN_SPRAY)
@cold
def add_to_spray(fight: Rpg2Fight, shooter: Rpg2Fighter, index: int) -> None:
    attack = fight.attack
    attack.victims[attack.victim_count] = index
    attack.victim_count += 1
    offer_spray_targets(fight, shooter)
    room = fight.choices > 0 and attack.victim_count < LONG_BURST_ROUNDS
    ask(fight, shooter, Question.SPRAY, option(Spray.FIRE) | option(Spray.WIDEN, room))


@rule
def offer_spray_targets(fight: Rpg2Fight, shooter: Rpg2Fighter) -> None:
    attack = fight.attack
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        fit = is_foe(shooter, other) and within(shooter, other, weapon_of(fight, shooter).range)
        for position in range(attack.victim_count):
            fit &= attack.victims[position] != index
        offer_target(fight, index, fit and within(fight.fighters[attack.victims[0]], other, fight.rules.spray_metres))


@rule
def _value(fight: Rpg2Fight, attacker: Rpg2Fighter, target: Rpg2Fighter, aim: int) -> int:
    if is_missile(attacker.action):
        return missile_value(fight, attacker, target, aim)
    return melee.blow_value(fight, attacker, target, aim)


@inlined
def _attack_event(fight: Rpg2Fight, action: int) -> int:
    if is_missile(action):
        return Event.THROWS if action == Action.THROW else Event.SHOOTS
    if fight.attack.charging:
        return Event.CHARGES
    return Event.CHAINS if fight.attack.number > melee.OFFENSIVE_ATTACKS else Event.STRIKES


@inlined
def roll_attack(fight: Rpg2Fight, attacker: Rpg2Fighter) -> None:
    """4.3.5, 4.4.3. Each round of a burst counts as an attack, since each may count as a hit."""
    attack, target = fight.attack, fight.fighters[fight.attack.target]
    attack.number += 1
    attacker.attacks += LONG_BURST_ROUNDS if attacker.fire_mode == FireMode.LONG_BURST else 1
    fight.phase = Phase.FOLLOW_UP
    face_off(fight, attacker, target, False)
    if attacker.action == Action.FINISH:
        _finish(fight, attacker, target)
        return
    if is_missile(attacker.action) and attack.number == 1:
        spend_ammunition(attacker, ROUNDS_FIRED[attacker.fire_mode])
    value = _value(fight, attacker, target, AIM if attack.spot > 0 else 0)
    if is_moving_target(fight, target):
        target.evaded = not fight.rules.unmade_move_counts
    die = roll(fight, attacker, Purpose.ATTACK, 20)
    if target.helpless and _cannot_miss(attacker, target):
        attack.margin = max(0, value - die)
        emit(fight, Event.STRIKES_HELPLESS, attacker.index, target.index, value=value, margin=attack.margin)
    else:
        attack.margin = judge(fight, _attack_event(fight, attacker.action), attacker, target.index, die, value)
    if attack.margin == FAILED and attack.spot > 0:
        _stray(fight, attacker, target, die)
    if attack.margin == FAILED:
        attack.failures += 1
        if throws_explosive(fight, attacker) and fight.rules.missed_explosive == MissedExplosive.SCATTERS:
            explode(fight, attacker, target, max(1, die - value), NOBODY)
    elif attacker.fire_mode == FireMode.LONG_BURST:
        attack.bullets = roll(fight, attacker, Purpose.ATTACK, LONG_BURST_ROUNDS)
        emit(fight, Event.SPRAYS, attacker.index, bullets=attack.bullets)
        fight.phase = Phase.NEXT_VICTIM
    else:
        attack.hits_left = 1
        _ask_defence(fight, attacker, target)


@rule
def _cannot_miss(attacker: Rpg2Fighter, target: Rpg2Fighter) -> bool:
    """The helpless are hit with no test in melee, and by a shot at point-blank range (4.4.4)."""
    return not is_missile(attacker.action) or distance(attacker, target) <= POINT_BLANK + SLACK


@cold
def _stray(fight: Rpg2Fight, attacker: Rpg2Fighter, target: Rpg2Fighter, die: int) -> None:
    """An aimed attack that would have hit without the aim still lands, at random (4.4.4)."""
    logged = fight.log.count
    value = _value(fight, attacker, target, 0)
    unlog(fight, logged)
    fight.attack.spot = 0
    fight.attack.margin = margin_of(die, value)
    if fight.attack.margin != FAILED:
        emit(fight, Event.STRAYS, attacker.index, target.index, value=value)


@cold
def _finish(fight: Rpg2Fight, attacker: Rpg2Fighter, victim: Rpg2Fighter) -> None:
    """Death on a success, and the weapon's highest damage on a failure (4.4.4)."""
    shot = finishes_with_shot(fight, attacker)
    if shot:
        spend_ammunition(attacker, 1)
    attacker.hits += 1
    if fight.rules.finishing_blow == FinishingBlow.CERTAIN:
        emit(fight, Event.SLAYS, attacker.index, victim.index)
    else:
        value = missile_value(fight, attacker, victim, 0) if shot else melee.blow_value(fight, attacker, victim, 0)
        if roll_under(fight, Event.FINISHES, attacker, victim.index, Purpose.ATTACK, value) == FAILED:
            spot = roll_location(fight, attacker, victim)
            _injure(fight, attacker, victim, spot, melee.highest_damage(fight, attacker, shot), shot)
            return
    fall(fight, victim, Status.DEAD)


@cold
def next_in_spray(fight: Rpg2Fight, shooter: Rpg2Fighter) -> None:
    """The bullets of a long burst land together."""
    attack = fight.attack
    position, victims = attack.next_victim, attack.victim_count
    attack.next_victim += 1
    attack.hits_left = bullets_for(position, victims, attack.bullets) if position < victims else 0
    fight.simultaneous = attack.hits_left > 0
    if attack.hits_left == 0:
        fight.phase = Phase.WITHDRAW
        return
    attack.target = attack.victims[position]
    emit(fight, Event.TAKES_BULLETS, shooter.index, attack.target, bullets=attack.hits_left)
    _ask_defence(fight, shooter, fight.fighters[attack.target])


@inlined
def _ask_defence(fight: Rpg2Fight, attacker: Rpg2Fighter, defender: Rpg2Fighter) -> None:
    """A defence is spent only on an attack that has hit."""
    fight.phase = Phase.LAND
    defences = open_defences(fight, attacker, defender)
    if defences != 0:
        ask(fight, defender, Question.DEFENCE, option(Defence.TAKE_IT) | defences)


@answers(Question.DEFENCE)
@inlined
def choose_defence(fight: Rpg2Fight, defender: Rpg2Fighter, defence: int) -> None:
    attacker = fight.fighters[fight.actor]
    if defence == Defence.TAKE_IT or not defends(fight, attacker, defender, defence):
        return
    fight.attack.failures += 1
    fight.phase = Phase.NEXT_VICTIM if attacker.fire_mode == FireMode.LONG_BURST else Phase.FOLLOW_UP
    if throws_explosive(fight, attacker):
        explode(fight, attacker, defender, 0, defender.index)


@inlined
def land(fight: Rpg2Fight, attacker: Rpg2Fighter) -> None:
    """One hit that nothing has stopped."""
    attack, victim, action = fight.attack, fight.fighters[fight.attack.target], attacker.action
    explodes = throws_explosive(fight, attacker)
    wounds = action != Action.KNOCK_OUT and action != Action.DISARM and not explodes
    if wounds and not attack.shield_placed and ask_shield(fight, victim):
        attack.shield_placed = True
        return
    attack.shield_placed = False
    attacker.hits += 1
    fight.phase = Phase.FOLLOW_UP
    if wounds:
        spot = attack.spot if attack.spot > 0 else roll_location(fight, attacker, victim)
        missile, dice = is_missile(action), weapon_of(fight, attacker).damage
        damage = roll_dice(fight, attacker, Purpose.DAMAGE, dice) if missile else melee.blow_damage(fight, attacker)
        before = victim.hp
        _injure(fight, attacker, victim, spot, damage, missile)
        if fight.sheets[attacker.index].with_effect != 0:
            apply_effect(fight, attacker, victim, attacker.weapon, victim.hp < before)
    elif action == Action.KNOCK_OUT:
        melee.knock_out(fight, attacker, victim)
    elif action == Action.DISARM:
        melee.disarm(fight, victim)
    else:
        explode(fight, attacker, victim, 0, NOBODY)
    if attacker.fire_mode == FireMode.LONG_BURST:
        attack.hits_left -= 1
        fight.phase = Phase.LAND if attack.hits_left > 0 and victim.status != Status.DEAD else Phase.NEXT_VICTIM


@inlined
def _injure(
    fight: Rpg2Fight, attacker: Rpg2Fighter, victim: Rpg2Fighter, spot: int, damage: int, projectile: bool
) -> None:
    emit(
        fight,
        Event.DAMAGE,
        attacker.index,
        victim.index,
        points=damage,
        formula=attacker.weapon,
        projectile=projectile,
        charging=fight.attack.charging,
        highest=attacker.action == Action.FINISH,
    )
    if unlikely(fight.setup.has_abilities):
        damage = boosted(fight, attacker, victim, damage, rolled_critical(attacker))
    points = past_armour(fight, victim, attacker.index, spot, damage, projectile)
    wound(fight, victim, PART_OF[spot], points, attacker.index)
    if unlikely(fight.setup.has_abilities):
        after_hit(fight, attacker, victim, attacker.weapon, points > 0)


@inlined
def _may_chain(fight: Rpg2Fight) -> bool:
    """Where each hit earns a further blow, each of the first two starts a chain that one failure ends."""
    return fight.attack.failures < (melee.OFFENSIVE_ATTACKS if fight.rules.chain_start == ChainStart.EACH_HIT else 1)


@inlined
def follow_up(fight: Rpg2Fight, attacker: Rpg2Fighter) -> None:
    """The second blow of the offensive posture, a chain (4.4.1, 4.4.4), or the next round of a short burst (4.3.3)."""
    attack = fight.attack
    fight.phase = Phase.WITHDRAW
    if attacker.posture == Posture.OFFENSIVE:
        if attack.number < melee.OFFENSIVE_ATTACKS:
            ask_whom_to_attack(fight, attacker)
        elif _may_chain(fight) and attack.number < fight.rules.max_attacks:
            ask(fight, attacker, Question.CHAIN, option(Chain.GO_ON) | option(Chain.STOP))
    elif attacker.fire_mode == FireMode.SHORT_BURST and attack.number < SHORT_BURST_ROUNDS:
        fight.phase = Phase.ATTACK if fight.fighters[attack.target].active else Phase.WITHDRAW


@answers(Question.CHAIN)
def _choose_chain(fight: Rpg2Fight, attacker: Rpg2Fighter, choice: int) -> None:
    if choice == Chain.GO_ON:
        ask_whom_to_attack(fight, attacker)
