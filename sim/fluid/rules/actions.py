"""A fighter's turn (4): what it may do, then the weapon and the targets of its action."""

from ...core.decisions import ask, ask_target, has, offer_target, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import cold, inlined, lowest_bit, rule, unlikely
from ...core.state import NOBODY, Move, Status
from ...mechanics.field import REACH, foes_of, in_reach, is_foe, within
from ...mechanics.targeting import offer_foes
from ...mechanics.walking import can_get_to
from ..events import Event
from ..questions import Action, Next, Pace, Question, Spread
from ..state import MAX_SPREAD, FluidFight, FluidFighter, Phase, Tally, Use
from .abilities import renew_action
from .advantages import part_aimed_at
from .assisting import can_be_helped, gifts
from .body import can_defend, is_engaged, melee_arms, metres_left, weapon_stat
from .casting import begin_casting, castable, lose_spell
from .healing import can_treat, care_burden, needs_care
from .moving import ask_footwork, can_charge, can_move, disengage, move, pick_up, stand_up, step_up, within_grasp
from .preparing import ask_preparation, begin_test
from .ranged import ask_defence, shooters_reaching
from .traits import attempt_on, attempt_with, medicine_stat


@inlined
def _end_turn(fight: FluidFight, fighter: FluidFighter) -> None:
    fighter.due = fighter.loose = False
    if fight.phase == Phase.TURN:
        fight.phase = Phase.NEXT_TURN


@rule
def continue_turn(fight: FluidFight, fighter: FluidFighter) -> None:
    """One who is engaged must fight or defend itself, even if it has already had to get up."""
    if not can_defend(fight, fighter):
        _end_turn(fight, fighter)
        return
    engaged = is_engaged(fight, fighter)
    if not engaged:
        fighter.retries = 0
    if unlikely(fight.setup.has_abilities):
        renew_action(fight, fighter, engaged)
    must_fight = engaged and fight.exchange == 0 and not fighter.attacked
    if fighter.routed:
        _flee(fight, fighter, must_fight)
    elif fighter.actions == 0 or must_fight:
        _ask_action(fight, fighter, engaged)
    else:
        may_act = max(fighter.actions, fight.exchange) < fight.rules.max_actions
        if may_act and not engaged and not _may_shoot_or_tend(fight, fighter):  # it may yet engage, or cast
            fight.engaged = False
            may_act = _open_actions(fight, fighter, False) & ~(option(Action.WAIT) | option(Action.MOVE)) != 0
        options = option(Next.STOP) | option(Next.EXTRA_ACTION, may_act)
        ask(fight, fighter, Question.NEXT, options | option(Next.MOVE, not engaged and can_move(fighter)))


@inlined
def _may_shoot_or_tend(fight: FluidFight, fighter: FluidFighter) -> bool:
    """Extra actions belong to engagements (4.3.2): several shots are a volley (4.4)."""
    return fight.rules.extra_shots or not fighter.attacked


@inlined
def _arms_in_melee(fight: FluidFight, fighter: FluidFighter) -> int:
    """A mask of what it can fight with. A ranged weapon shoots once a round, even here."""
    may_shoot = fight.engaged and fight.rules.shots_in_melee and (fight.rules.extra_shots or not fighter.has_shot)
    return fighter.usable if may_shoot else melee_arms(fight, fighter)


@cold
def _flee(fight: FluidFight, fighter: FluidFighter, engaged: bool) -> None:
    """It gets up, breaks off and runs. If it is held, it has to face its enemies for the round."""
    if fight.exchange > 0:
        _end_turn(fight, fighter)
    elif fighter.prone:
        stand_up(fight, fighter)
    elif not engaged:
        move(fight, fighter, Move.FLEE, Pace.DOUBLE, NOBODY)
        _end_turn(fight, fighter)
    elif not fighter.tried_to_leave:
        disengage(fight, fighter)
    else:
        fight.engaged = True
        ask(fight, fighter, Question.ACTION, option(Action.STRIKE) | option(Action.DEFEND))


@rule
def _ask_action(fight: FluidFight, fighter: FluidFighter, engaged: bool) -> None:
    fight.engaged = engaged
    ask(fight, fighter, Question.ACTION, _open_actions(fight, fighter, engaged))


@answers(Question.NEXT)
def _choose_next(fight: FluidFight, fighter: FluidFighter, choice: int) -> None:
    if choice == Next.STOP:
        _end_turn(fight, fighter)
    elif choice == Next.MOVE:
        ask_footwork(fight, fighter)
    else:
        emit(fight, Event.PRESSES, fighter.index, number=fighter.actions + 1)
        _ask_action(fight, fighter, is_engaged(fight, fighter))


@rule
def _open_actions(fight: FluidFight, fighter: FluidFighter, engaged: bool) -> int:
    near, allies, foes = 0, False, foes_of(fight, fighter)
    for position in range(foes.count):
        near += int(in_reach(fighter, fight.fighters[foes.indexes[position]]))
    for index in range(fight.setup.fighter_count):
        if can_be_helped(fighter, fight.fighters[index]):
            allies = True
            break
    actions = option(Action.STRIKE, near > 0) | option(Action.SWEEP, near > 1 and _sweeping_arms(fight, fighter) != 0)
    actions |= option(Action.DEFEND, not fighter.committed)
    actions |= option(Action.ASSIST, allies and not fighter.assisted and gifts(fight, fighter) != 0)
    if fighter.actions < fight.rules.max_actions:
        actions |= option(Action.STAND_UP, fighter.prone)
        actions |= option(Action.DISENGAGE, engaged and not fighter.tried_to_leave and not fighter.prone)
        actions |= option(Action.PICK_UP, fighter.dropped != 0 and within_grasp(fight, fighter) != 0)
    if not engaged:
        actions |= option(Action.WAIT) | option(Action.MOVE, can_move(fighter)) | _free_actions(fight, fighter)
    if fight.supernatural:
        actions |= option(Action.CAST, castable(fight, fighter) != 0)
    return actions


@rule
def _free_actions(fight: FluidFight, fighter: FluidFighter) -> int:
    actions, metres, may_shoot_or_tend = 0, metres_left(fighter), _may_shoot_or_tend(fight, fighter)
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if can_get_to(fight, fighter, other, metres):
            actions |= option(Action.HEAL, may_shoot_or_tend and needs_care(fighter, other))
            actions |= option(Action.FINISH, other.team != fighter.team and other.status == Status.DOWN)
            if is_foe(fighter, other):
                actions |= option(Action.STRIKE) | option(Action.CHARGE, can_charge(fight, fighter, other))
    if may_shoot_or_tend and fighter.usable & fight.sheets[fighter.index].shooters != 0:
        actions |= option(Action.SHOOT, shooters_reaching(fight, fighter, 1) != 0)
        actions |= option(Action.VOLLEY, _able_to_split(fight, fighter, shooters_reaching(fight, fighter, 2)) != 0)
    return actions


@inlined
def _sweeping_arms(fight: FluidFight, fighter: FluidFighter) -> int:
    return _able_to_split(fight, fighter, melee_arms(fight, fighter))


@inlined
def _able_to_split(fight: FluidFight, fighter: FluidFighter, arms: int) -> int:
    """Those of these arms whose stat has a point for each of two targets."""
    able = 0
    while arms != 0:
        arm = lowest_bit(arms)
        arms &= arms - 1
        able |= option(arm, fighter.stats[weapon_stat(fight, fighter, arm)] > 1)
    return able


@inlined
def _attacks(other: FluidFighter, fighter: FluidFighter) -> bool:
    if not other.announced or not other.active or not in_reach(fighter, other):
        return False
    return part_aimed_at(other.attempt, fighter.index) != NOBODY


@rule
def ask_response(fight: FluidFight, fighter: FluidFighter) -> None:
    """One who is attacked outside its own turn answers its attackers, at no cost for a further action (4.3.2)."""
    fight.engaged = True
    attackers = 0
    for index in range(fight.setup.fighter_count):
        attackers += int(_attacks(fight.fighters[index], fighter))
    actions = option(Action.STRIKE) | option(Action.SWEEP, attackers > 1 and _sweeping_arms(fight, fighter) != 0)
    ask(fight, fighter, Question.ACTION, actions | option(Action.DEFEND, not fighter.committed))


@answers(Question.ACTION)
def choose_action(fight: FluidFight, fighter: FluidFighter, action: int) -> None:
    fight.action = action
    if fighter.casting.left > 0 and action != Action.CAST and action != Action.MOVE and action != Action.WAIT:
        lose_spell(fight, fighter)
    if action == Action.STRIKE:
        ask(fight, fighter, Question.WEAPON, _arms_in_melee(fight, fighter))
    elif action == Action.CHARGE or action == Action.FINISH:
        ask(fight, fighter, Question.WEAPON, melee_arms(fight, fighter))
    elif action == Action.SWEEP:
        ask(fight, fighter, Question.WEAPON, _sweeping_arms(fight, fighter))
    elif action == Action.SHOOT:
        ask(fight, fighter, Question.WEAPON, shooters_reaching(fight, fighter, 1))
    elif action == Action.VOLLEY:
        ask(fight, fighter, Question.WEAPON, _able_to_split(fight, fighter, shooters_reaching(fight, fighter, 2)))
    elif action == Action.PICK_UP:
        ask(fight, fighter, Question.WEAPON, within_grasp(fight, fighter))
    elif action == Action.DEFEND:
        _guard(fight, fighter)
    elif action == Action.MOVE:
        ask_footwork(fight, fighter)
    elif action == Action.DISENGAGE:
        disengage(fight, fighter)
    elif action == Action.STAND_UP:
        stand_up(fight, fighter)
    elif action == Action.CAST:
        begin_casting(fight, fighter)
    elif action == Action.WAIT:
        if fighter.walked == 0 and fighter.actions == 0:
            emit(fight, Event.WAITS, fighter.index)
        _end_turn(fight, fighter)
    else:
        for index in range(fight.setup.fighter_count):
            other = fight.fighters[index]
            legal = can_treat(fight, fighter, other) if action == Action.HEAL else can_be_helped(fighter, other)
            offer_target(fight, index, legal)
        ask_target(fight, fighter, Question.ALLY)


@rule
def _guard(fight: FluidFight, fighter: FluidFighter) -> None:
    """Full defence lasts the round. Whether to parry or dodge is asked at each attack."""
    fighter.guarding = fight.any_guard = True
    emit(fight, Event.GUARDS, fighter.index)
    _end_turn(fight, fighter)
    if fight.responding:
        ask_defence(fight, fighter)


@answers(Question.WEAPON)
def choose_weapon(fight: FluidFight, fighter: FluidFighter, arm: int) -> None:
    """Changing weapons is free: the book sets no cost."""
    if fight.action == Action.PICK_UP:
        pick_up(fight, fighter, arm)
    else:
        is_shot = fight.action == Action.SHOOT or fight.action == Action.VOLLEY
        attempt_with(fight, fighter, fighter.attempt, Use.SHOT if is_shot else Use.MELEE, arm)
        fighter.attempt.count = 0
        offer_targets(fight, fighter)
        ask_target(fight, fighter, Question.TARGET)


@rule
def offer_targets(fight: FluidFight, fighter: FluidFighter) -> None:
    """Those whom the chosen action can reach, and does not target yet."""
    action, attempt = fight.action, fighter.attempt
    metres = REACH if fight.engaged or action == Action.SWEEP else REACH + metres_left(fighter)
    steps_up = fight.setup.has_ground and attempt.use != Use.SHOT and metres > REACH
    if attempt.use == Use.SHOT:
        metres = fight.sheets[fighter.index].weapons[attempt.weapon].range
    if action == Action.STRIKE and not fight.responding and not steps_up:
        offer_foes(fight, fighter, metres)
        return
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if fight.responding:
            legal = _attacks(other, fighter)
        elif action == Action.FINISH:
            legal = other.team != fighter.team and other.status == Status.DOWN
        else:
            legal = is_foe(fighter, other) and (action != Action.CHARGE or can_charge(fight, fighter, other))
        legal = legal and (not steps_up or can_get_to(fight, fighter, other, metres_left(fighter)))
        offer_target(fight, index, legal and within(fighter, other, metres) and part_aimed_at(attempt, index) == NOBODY)


@answers(Question.TARGET)
def choose_target(fight: FluidFight, fighter: FluidFighter, index: int) -> None:
    attempt = fighter.attempt
    if fight.retargeting:
        fight.retargeting = False
        attempt.count = 1
        attempt.targets[0] = fighter.target = index
        emit(fight, Event.ATTACKS, fighter.index, index, verb=Action.STRIKE, arm=attempt.weapon)
        return
    attempt.targets[attempt.count] = index
    attempt.count += 1
    if attempt.count == 1 and fight.action != Action.FINISH:
        fighter.target = index
    if attempt.use == Use.MELEE:
        step_up(fight, fighter, fight.fighters[index])
        if not fighter.active:
            return
    emit(fight, Event.ATTACKS, fighter.index, index, verb=fight.action, arm=attempt.weapon)
    if fight.action == Action.SWEEP or fight.action == Action.VOLLEY:
        _ask_spread(fight, fighter)
        return
    if fight.action == Action.CHARGE:
        attempt.charging = True
        attempt.suited |= fight.sheets[fighter.index].suited[Use.CHARGE]
        fighter.walked = fighter.pace
    ask_preparation(fight, fighter)


@rule
def _ask_spread(fight: FluidFight, fighter: FluidFighter) -> None:
    """At least two targets, and no more than the stat has points."""
    attempt = fighter.attempt
    offer_targets(fight, fighter)
    more = fight.choices > 0 and attempt.count < min(MAX_SPREAD, attempt.value)
    ask(fight, fighter, Question.SPREAD, option(Spread.ENOUGH, attempt.count > 1) | option(Spread.ONE_MORE, more))


@answers(Question.SPREAD)
def _choose_spread(fight: FluidFight, fighter: FluidFighter, spread: int) -> None:
    if spread == Spread.ONE_MORE:
        offer_targets(fight, fighter)
        ask_target(fight, fighter, Question.TARGET)
    else:
        ask_preparation(fight, fighter)


@inlined
def announce(fight: FluidFight, fighter: FluidFighter) -> None:
    """A shot, or a blow at someone who is down, is rolled at once. Any other waits for the exchange."""
    attempt = fighter.attempt
    if not fight.responding:
        attempt.earlier = fighter.actions
        fighter.tallies[Tally.EXTRA_ACTIONS] += int(fighter.actions > 0)
    fighter.actions += 1
    fighter.attacked = True
    fighter.has_shot |= has(fight.sheets[fighter.index].shooters, attempt.weapon)
    fighter.committed |= not fighter.guarding
    if not fight.responding and (attempt.use == Use.SHOT or fight.action == Action.FINISH):
        fight.part = 0
        fight.phase = Phase.SHOOT
    else:
        fighter.announced = fight.any_announced = True
        _end_turn(fight, fighter)


@answers(Question.ALLY)
@cold
def choose_ally(fight: FluidFight, fighter: FluidFighter, index: int) -> None:
    fight.heading = index
    if fight.action == Action.ASSIST:
        ask(fight, fighter, Question.GIFT, gifts(fight, fighter))
        return
    step_up(fight, fighter, fight.fighters[index])
    if fighter.active:
        attempt_on(fight, fighter, fight.test, Use.MEDICINE, medicine_stat(fight))
        fight.test.targets[0] = index
        fight.test.burden = care_burden(fight, fight.fighters[index])
        fight.test.earlier = fighter.actions
        fighter.actions += 1
        fighter.attacked = fighter.committed = True
        begin_test(fight, fighter)
