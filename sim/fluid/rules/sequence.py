"""The round (4.1, 4.3): turns in the order of INI, then exchanges of blows for as long as someone presses on."""

from ...core.decisions import ask, ask_target
from ...core.events import emit
from ...core.machine import advance, apply, start
from ...core.rounds import close_round, line_up, open_round, resume_order, surprise
from ...core.rule import cold, implements, inlined, lowest_bit, rule
from ...core.shortcuts import reply
from ...core.state import NOBODY, Surprise
from ..events import Event
from ..state import (
    ARMS,
    CONDITIONS,
    After,
    Defence,
    Effect,
    FluidFight,
    FluidFighter,
    Measure,
    Next,
    Phase,
    Prepare,
    Purpose,
    Question,
    Spread,
    Stat,
    Use,
)
from . import actions, assisting, blows, casting, enchanting, engagement, moving, preparing, ranged, rolling, sanity
from .body import is_engaged, load, set_pace
from .d10 import SUCCESS, as_dice, roll_d10
from .healing import give_care
from .survival import bleed_next, conclude_survival, conclude_will
from .traits import add_trait, attempt_at_hand
from .wounds import pay_for_success


@implements(start)
def _start(fight: FluidFight) -> None:
    for index in range(fight.setup.fighter_count):
        fighter, sheet = fight.fighters[index], fight.sheets[index]
        for stat in range(Stat.MAG + 1):
            fighter.stats[stat] = sheet.stats[stat]
        for arm in range(ARMS):
            fighter.scores[arm] = sheet.weapons[arm].score
        fighter.armour = sheet.armour
        fighter.usable = sheet.arms
        fighter.weapon = lowest_bit(sheet.arms)
        fighter.second = NOBODY
        for condition in range(CONDITIONS):
            fighter.casters[condition] = NOBODY
        fight.uncanny |= sheet.spell_count > 0 or sheet.horror > 0 or fight.rules.carnage_shocks


@implements(advance)
def _advance(fight: FluidFight) -> None:
    phase, actor = fight.phase, fight.fighters[fight.actor]
    if phase == Phase.NEXT_TURN or phase == Phase.TURN:
        if fight.strained:
            pay_for_success(fight)
        elif phase == Phase.TURN:
            actions.go_on(fight, actor)
        elif not _next_turn(fight):
            _end_turns(fight)
        while _replies_in_turn(fight, fight.fighters[fight.decider]):
            pass
    elif phase == Phase.ROLL:
        engagement.next_roll(fight)
        while reply(fight, fight.fighters[fight.decider], Question.SPLIT):
            pass
    elif phase == Phase.REVIEW:
        engagement.next_review(fight)
        while reply(fight, fight.fighters[fight.decider], Question.AFTER):
            pass
    elif phase == Phase.NEXT_BLOW:
        if not engagement.next_blow(fight):
            engagement.end_exchange(fight)
        reply(fight, fight.fighters[fight.decider], Question.EFFECT)
    elif phase == Phase.RESPOND:
        engagement.gather(fight)
    elif phase == Phase.OPEN:
        _open(fight)
    elif phase == Phase.SHARE_OUT:
        engagement.next_victim(fight)
    elif phase == Phase.SHOOT:
        ranged.next_shot(fight, actor)
    elif phase == Phase.EVADE:
        ranged.evade(fight, actor)
    elif phase == Phase.REVIEW_SHOT:
        ranged.review_shot(fight, actor)
    elif phase == Phase.LAND_SHOT:
        ranged.land_shot(fight, actor)
    elif phase != Phase.BLEED:
        _advance_uncanny(fight, actor)
    elif not bleed_next(fight):
        fight.phase = Phase.SHOCKS if fight.uncanny else Phase.NEXT_TURN


@inlined
def _replies_in_turn(fight: FluidFight, fighter: FluidFighter) -> bool:
    """The usual turn: whether to press on, or the details of an attack."""
    return reply(fight, fighter, Question.NEXT) or (
        reply(fight, fighter, Question.WEAPON)
        and reply(fight, fighter, Question.TARGET)
        and reply(fight, fighter, Question.PREPARE)
    )


@cold
def _advance_uncanny(fight: FluidFight, actor: FluidFighter) -> None:
    if fight.phase == Phase.NEXT_CAUGHT:
        enchanting.next_caught(fight, actor)
    elif fight.phase == Phase.LAND_SPELL:
        enchanting.land_spell(fight, actor)
    elif fight.phase == Phase.SHOCKS:
        if not sanity.shock_next(fight):
            fight.phase = Phase.PROLONG
    elif not enchanting.offer_prolonging(fight):
        fight.phase = Phase.NEXT_TURN


@rule
def _open(fight: FluidFight) -> None:
    """INI less equipment gives the order of turns, and the metres of a move (4.1, 4.2)."""
    open_round(fight)
    if fight.round_number == 1:
        _roll_surprise(fight)
    fight.order_count = fight.cursor = fight.exchange = 0
    fight.any_guard = False
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fighter.walked = 0.0
        fighter.actions = fighter.moves = fighter.last_traits = fighter.lent = 0
        fighter.doubled = fighter.attacked = fighter.committed = fighter.guarding = False
        fighter.tried_to_leave = fighter.assisted = fighter.has_shot = False
        fighter.last_weapon = NOBODY
        fighter.due = fighter.active and not fighter.acted
        if fighter.active or fighter.senseless:
            fighter.initiative = fight.sheets[index].initiative - load(fight, fighter)
            set_pace(fight, fighter)
            line_up(fight, fighter, fighter.initiative)
    resume_order(fight)
    fight.phase = Phase.BLEED if fight.any_dying or fight.uncanny else Phase.NEXT_TURN


@rule
def _roll_surprise(fight: FluidFight) -> None:
    """The book has no such test, so this is a plain one of PER."""
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fighter.active and fight.setup.sides[fighter.side].surprise == Surprise.ROLL:
            dice = as_dice(fight.sheets[index].edge)
            score = fighter.stats[Stat.PER] + roll_d10(fight, fighter, Purpose.SURPRISE, dice, fight.rules)
            emit(fight, Event.WATCHES, index, score=score)
            if score < SUCCESS:
                surprise(fight, fighter)


@rule
def _next_turn(fight: FluidFight) -> bool:
    """Start the turn of the next to play. False after the last."""
    while fight.cursor < fight.order_count:
        fighter = fight.fighters[fight.order[fight.cursor]]
        fight.cursor += 1
        if fighter.due and fighter.active:
            fighter.moved &= fight.exchange > 0
            fight.actor = fighter.index
            fight.phase = Phase.TURN
            actions.go_on(fight, fighter)
            return True
    return False


@inlined
def _hand_over(fight: FluidFight) -> None:
    """A turn that has just ended leads to the next within the same step."""
    if fight.phase == Phase.NEXT_TURN and not fight.strained and not fight.unsettled:
        _next_turn(fight)


@inlined
def _end_turns(fight: FluidFight) -> None:
    """An exchange follows, unless nobody has announced anything."""
    if fight.any_announced or (fight.any_guard and fight.exchange == 0):
        fight.phase = Phase.RESPOND
    else:
        close_round(fight)


@implements(apply)
@inlined
def _apply(fight: FluidFight, fighter: FluidFighter, question: int, choice: int) -> None:
    if question == Question.ACTION:
        actions.choose_action(fight, fighter, choice)
    elif question == Question.WEAPON:
        actions.choose_weapon(fight, fighter, choice)
    elif question == Question.TARGET:
        actions.choose_target(fight, fighter, choice)
    elif question == Question.PREPARE and choice == Prepare.READY:
        _ready(fight, fighter)
    elif question == Question.SPLIT:
        _roll(fight, fighter, choice)
    elif question == Question.AFTER and choice == After.ACCEPT:
        _settle_score(fight, fighter)
    elif question == Question.NEXT and choice == Next.STOP:
        actions.end_turn(fight, fighter)
        _hand_over(fight)
    elif question == Question.EFFECT and choice == Effect.WOUND:
        blows.wound(fight, fighter)
    else:
        _apply_less_common(fight, fighter, question, choice)


@rule
def _apply_less_common(fight: FluidFight, fighter: FluidFighter, question: int, choice: int) -> None:
    if question == Question.AMOUNT:
        _measure(fight, fighter, choice if choice > 0 else fight.limit)
    elif question == Question.VICTIM:
        engagement.choose_victim(fight, fighter, choice)
    elif question == Question.FOOTWORK:
        moving.choose_footwork(fight, fighter, choice)
    elif question == Question.APPROACH:
        moving.ask_pace(fight, fighter, choice)
    elif question == Question.PACE:
        moving.move(fight, fighter, fight.footwork, choice, fight.heading)
    elif question == Question.NEXT:
        _carry_on(fight, fighter, choice)
    elif question == Question.DEFENCE:
        _defend(fight, fighter, choice)
    elif question == Question.PARRY_WITH:
        ranged.defend_with(fight, fighter, choice)
    elif question == Question.PREPARE:
        preparing.choose_preparation(fight, fighter, choice)
    elif question == Question.AFTER:
        rolling.ask_mending(fight, fighter, choice)
    elif question == Question.EFFECT:
        blows.choose_manoeuvre(fight, fighter, choice)
    elif question == Question.PART:
        blows.choose_part(fight, fighter, choice)
    elif question == Question.ALLY:
        actions.choose_ally(fight, fighter, choice)
    elif question == Question.GIFT:
        assisting.choose_gift(fight, fighter, choice)
    elif question == Question.LENT_TRAIT:
        assisting.lend_trait(fight, fighter, choice)
    elif question == Question.SPREAD and choice == Spread.ONE_MORE:
        actions.offer_targets(fight, fighter)
        ask_target(fight, fighter, Question.TARGET)
    elif question >= Question.SPELL:
        _apply_magic(fight, fighter, question, choice)
    else:
        _prepare(fight, fighter, question, choice)


@cold
def _apply_magic(fight: FluidFight, fighter: FluidFighter, question: int, choice: int) -> None:
    if question == Question.SPELL:
        casting.choose_spell(fight, fighter, choice)
    elif question == Question.CASTING_TIME:
        casting.choose_time(fight, fighter, choice)
    elif question == Question.SPELL_TARGET:
        casting.choose_spell_target(fight, fighter, choice)
    elif question == Question.AREA:
        casting.choose_area(fight, fighter, choice)
    else:
        enchanting.choose_prolonging(fight, fighter, choice)


@cold
def _prepare(fight: FluidFight, fighter: FluidFighter, question: int, choice: int) -> None:
    if question == Question.TRAIT:
        add_trait(fight, fighter, attempt_at_hand(fight, fighter), choice)
    elif question == Question.SECOND_WEAPON:
        preparing.take_second_weapon(fight, fighter, choice)
    elif question == Question.THRUST:
        preparing.take_thrust(fight, fighter, choice)
    elif question == Question.ZONE:
        preparing.aim(fight, fighter, choice)
    elif question == Question.AMOUNT:
        preparing.measure_preparation(fight, fighter, choice)
    preparing.ask_preparation(fight, fighter)


@rule
def _measure(fight: FluidFight, fighter: FluidFighter, points: int) -> None:
    measure = fight.measure
    if measure == Measure.PORTION:
        engagement.give_portion(fight, fighter, points)
    elif measure <= Measure.AIM:
        _prepare(fight, fighter, Question.AMOUNT, points)
    elif measure == Measure.SHARE:
        fighter.attempt.shares[fight.part] = points
        _ready(fight, fighter)
    elif measure <= Measure.STAT_AFTER:
        rolling.spend_after(fight, fighter, points)
        _settle_mended_score(fight, fighter)
    elif measure <= Measure.STAT_GIVEN:
        assisting.give_points(fight, fighter, points)
    elif measure == Measure.INTENSITY:
        casting.split_margin(fight, fighter, points)
    elif measure == Measure.PROLONGING:
        enchanting.prolong(fight, fighter, points)
    elif measure == Measure.BOUGHT:
        rolling.buy_success(fight, fighter, points)
        _settle_mended_score(fight, fighter)
    else:
        blows.measure_manoeuvre(fight, fighter, points)


@rule
def _carry_on(fight: FluidFight, fighter: FluidFighter, choice: int) -> None:
    if choice == Next.MOVE:
        moving.ask_footwork(fight, fighter)
    else:
        emit(fight, Event.PRESSES, fighter.index, number=fighter.actions + 1)
        actions.ask_action(fight, fighter, is_engaged(fight, fighter))


@rule
def _defend(fight: FluidFight, fighter: FluidFighter, defence: int) -> None:
    if defence == Defence.DODGE:
        ranged.defend_with(fight, fighter, NOBODY)
    else:
        ask(fight, fighter, Question.PARRY_WITH, ranged.parrying_arms(fight, fighter))


@inlined
def _ready(fight: FluidFight, fighter: FluidFighter) -> None:
    if fight.testing:
        _ask_test_split(fight, fighter)
    elif fighter.attempt.count == 1 or not preparing.share_out(fight, fighter):
        actions.announce(fight, fighter)
        _hand_over(fight)


@rule
def _ask_test_split(fight: FluidFight, fighter: FluidFighter) -> None:
    rolling.ask_split(fight, fighter)


@inlined
def _roll(fight: FluidFight, fighter: FluidFighter, split: int) -> None:
    rolling.throw(fight, fighter, attempt_at_hand(fight, fighter), split)
    if fight.testing:
        rolling.ask_after(fight, fighter)
    elif fight.phase == Phase.ROLL:
        fight.part += 1
        engagement.next_roll(fight)


@rule
def _settle_mended_score(fight: FluidFight, fighter: FluidFighter) -> None:
    if fight.phase == Phase.REVIEW:
        engagement.compare(fight)
    _settle_score(fight, fighter)


@inlined
def _settle_score(fight: FluidFight, fighter: FluidFighter) -> None:
    if fight.testing:
        _conclude_test(fight, fighter)
    elif fight.phase == Phase.REVIEW:
        fight.part += 1
        engagement.next_review(fight)


@rule
def _conclude_test(fight: FluidFight, fighter: FluidFighter) -> None:
    use, score = fight.test.use, fight.test.scores[0]
    fight.testing = False
    if use == Use.SURVIVAL:
        conclude_survival(fight, fighter)
    elif use == Use.WILL:
        conclude_will(fight, fighter)
    elif use == Use.DISENGAGE:
        moving.break_off(fight, fighter, score >= SUCCESS)
    elif use == Use.MEDICINE:
        give_care(fight, fighter, fight.fighters[fight.heading], score)
    elif use == Use.SPELL:
        casting.conclude_casting(fight, fighter, score)
    elif use == Use.SANITY:
        sanity.lose_san(fight, fighter, fight.rules.shock_threshold - score)
    else:
        fight.blow.defence = max(fight.blow.defence, score)
