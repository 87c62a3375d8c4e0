"""The round (4.1, 4.3): turns in the order of INI, then exchanges of blows for as long as someone presses on."""

from ...core.decisions import has
from ...core.events import emit
from ...core.machine import advance, start
from ...core.questions import answers
from ...core.rounds import close_round, line_up, open_round, resume_order, surprise
from ...core.rule import cold, implements, lowest_bit, rule
from ...core.state import NOBODY, Gain, Surprise
from ...mechanics.abilities import granted
from ..events import Event
from ..questions import AFTER_ROLL, ARMS, BEFORE_ROLL, After, Measure, Prepare, Question
from ..state import CONDITIONS, STATS, FluidFight, FluidFighter, Phase, Purpose, Stat, Use
from . import actions, assisting, blows, casting, engagement, moving, preparing, ranged, rolling, sanity, spell_effects
from .body import load, set_pace
from .d10 import SUCCESS, as_dice, roll_d10
from .healing import give_care
from .survival import bleed_next, conclude_survival, conclude_will
from .traits import current_attempt
from .wounds import pay_for_success


@implements(start)
def _start(fight: FluidFight) -> None:
    for index in range(fight.setup.fighter_count):
        fighter, sheet = fight.fighters[index], fight.sheets[index]
        for stat in range(STATS):
            fighter.stats[stat] = sheet.stats[stat]
        for arm in range(ARMS):
            fighter.scores[arm] = sheet.weapons[arm].score
        fighter.armour = sheet.armour
        fighter.usable = sheet.arms
        fighter.weapon = lowest_bit(sheet.arms)
        fighter.second = NOBODY
        for condition in range(CONDITIONS):
            fighter.casters[condition] = NOBODY
        fight.supernatural |= sheet.spell_count > 0 or sheet.horror > 0 or fight.rules.carnage_shocks


@implements(advance)
def _advance(fight: FluidFight) -> None:
    phase, actor = fight.phase, fight.fighters[fight.actor]
    # The start of the round.
    if phase == Phase.OPEN:
        _open(fight)
    elif phase == Phase.BLEED:
        if not bleed_next(fight):
            fight.phase = Phase.SHOCKS if fight.supernatural else Phase.NEXT_TURN
    elif phase == Phase.SHOCKS:
        if not sanity.shock_next(fight):
            fight.phase = Phase.PROLONG
    elif phase == Phase.PROLONG:
        if not spell_effects.offer_prolonging(fight):
            fight.phase = Phase.NEXT_TURN
    # Turns, in the order of INI.
    elif fight.strained and (phase == Phase.NEXT_TURN or phase == Phase.TURN):
        pay_for_success(fight)
    elif phase == Phase.NEXT_TURN:
        _next_turn(fight)
    elif phase == Phase.TURN:
        actions.continue_turn(fight, actor)
    # A shot or a spell takes effect within its turn.
    elif phase == Phase.SHOOT:
        ranged.next_shot(fight, actor)
    elif phase == Phase.EVADE:
        ranged.evade(fight, actor)
    elif phase == Phase.REVIEW_SHOT:
        ranged.review_shot(fight, actor)
    elif phase == Phase.LAND_SHOT:
        ranged.land_shot(fight, actor)
    elif phase == Phase.NEXT_CAUGHT:
        spell_effects.next_caught(fight, actor)
    elif phase == Phase.LAND_SPELL:
        spell_effects.land_spell(fight, actor)
    # An exchange of blows, after which those who took part get another turn.
    elif phase == Phase.RESPOND:
        engagement.ask_responses(fight)
    elif phase == Phase.ROLL:
        engagement.next_roll(fight)
    elif phase == Phase.REVIEW:
        engagement.next_review(fight)
    elif phase == Phase.SHARE_OUT:
        engagement.next_victim(fight)
    elif not engagement.next_blow(fight):
        engagement.end_exchange(fight)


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
        if fighter.active or fighter.unconscious:
            fighter.initiative = fight.sheets[index].initiative - load(fight, fighter)
            set_pace(fight, fighter)
            line_up(fight, fighter, fighter.initiative + granted(fight, fighter, NOBODY, Gain.INITIATIVE))
    resume_order(fight)
    fight.phase = Phase.BLEED if fight.any_dying or fight.supernatural else Phase.NEXT_TURN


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
def _next_turn(fight: FluidFight) -> None:
    """After the last turn comes an exchange, or the end of the round if nobody has announced anything."""
    while fight.cursor < fight.order_count:
        fighter = fight.fighters[fight.order[fight.cursor]]
        fight.cursor += 1
        if fighter.due and fighter.active:
            fighter.moved &= fight.exchange > 0
            fight.actor = fighter.index
            fight.phase = Phase.TURN
            actions.continue_turn(fight, fighter)
            return
    if fight.any_announced or (fight.any_guard and fight.exchange == 0):
        fight.phase = Phase.RESPOND
    else:
        close_round(fight)


# The steps of any roll: what is put into it, the dice, what is paid afterwards, and its result.


@answers(Question.PREPARE)
def _prepare(fight: FluidFight, fighter: FluidFighter, preparation: int) -> None:
    if preparation != Prepare.READY:
        preparing.choose_preparation(fight, fighter, preparation)
    elif fight.testing:
        rolling.ask_split(fight, fighter)
    elif fighter.attempt.count == 1 or not preparing.share_out(fight, fighter):
        actions.announce(fight, fighter)


@answers(Question.SPLIT)
def _roll(fight: FluidFight, fighter: FluidFighter, split: int) -> None:
    rolling.roll_attempt(fight, fighter, current_attempt(fight, fighter), split)
    if fight.testing:
        rolling.ask_after(fight, fighter)
    elif fight.phase == Phase.ROLL:
        fight.part += 1


@answers(Question.AFTER)
def _review(fight: FluidFight, fighter: FluidFighter, after: int) -> None:
    if after != After.ACCEPT:
        rolling.ask_raise(fight, fighter, after)
    elif fight.testing:
        _conclude_test(fight, fighter)
    elif fight.phase == Phase.REVIEW:
        fight.part += 1


@cold
def _raise_score(fight: FluidFight, fighter: FluidFighter, points: int) -> None:
    if fight.measure == Measure.BOUGHT:
        rolling.buy_success(fight, fighter, points)
    else:
        rolling.spend_after(fight, fighter, points)
    if fight.phase == Phase.REVIEW:
        engagement.compare(fight)
    _review(fight, fighter, After.ACCEPT)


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


@answers(Question.AMOUNT)
def _choose_amount(fight: FluidFight, fighter: FluidFighter, amount: int) -> None:
    measure, points = fight.measure, amount if amount > 0 else fight.limit
    if has(BEFORE_ROLL, measure):
        preparing.measure_preparation(fight, fighter, points)
    elif measure == Measure.SHARE:
        fighter.attempt.shares[fight.part] = points
        _prepare(fight, fighter, Prepare.READY)
    elif has(AFTER_ROLL, measure):
        _raise_score(fight, fighter, points)
    elif measure == Measure.PORTION:
        engagement.give_portion(fight, fighter, points)
    elif measure == Measure.EFFECT or measure == Measure.STRENGTH:
        blows.measure_manoeuvre(fight, fighter, points)
    elif measure == Measure.INTENSITY:
        casting.split_margin(fight, fighter, points)
    elif measure == Measure.PROLONGING:
        spell_effects.prolong(fight, fighter, points)
    else:
        assisting.give_points(fight, fighter, points)
