"""Playing an Action card (3.2): what to do, with what, and to whom."""

from ...core.decisions import allowed, ask, ask_target, has, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import cold, inlined, lowest_bit, rule
from ...core.state import NOBODY
from ...mechanics.field import REACH
from .. import state
from ..events import Event
from ..state import EFFECTS, HELPFUL, MELEE, Action, Counter, Question, Skill, Spread, SystmjFight, SystmjFighter
from . import powers
from .equipment import melee_weapons
from .melee import attack_by_stealth, attack_in_force, counter, sneak_up
from .ranged import attack_at_range, in_range, reload, reloadable
from .targets import count_targets, has_foe_within, offer_targets
from .wounds import give_first_aid


@inlined
def ask_action(fight: SystmjFight, fighter: SystmjFighter) -> None:
    sheet = fight.sheets[fighter.index]
    actions = option(Action.WAIT) | option(Action.STRIKE, has_foe_within(fight, fighter, REACH))
    if sheet.shooters | sheet.throwables != 0:
        slots = in_range(fight, fighter)
        actions |= option(Action.SHOOT, slots & sheet.shooters != 0)
        actions |= option(Action.THROW, slots & sheet.throwables != 0)
        actions |= option(Action.RELOAD, reloadable(fight, fighter) != 0)
    if fight.unaware_left:
        actions |= option(Action.SNEAK, count_targets(fight, fighter, Action.SNEAK, REACH) > 0)
    if sheet.skills[Skill.FIRST_AID] > 0:
        actions |= option(Action.FIRST_AID, count_targets(fight, fighter, Action.FIRST_AID, REACH) > 0)
    for effect in range(state.ACTION_COUNT if sheet.effects != 0 else 0):
        actions |= option(effect, has(sheet.effects, effect) and powers.playable(fight, fighter, effect) != 0)
    if allowed(fight, fighter, Question.ACTION, actions) != 0:
        ask(fight, fighter, Question.ACTION, actions)
    else:
        fighter.pending = False
        emit(fight, Event.WAITS, fighter.index)


@answers(Question.ACTION)
def choose_action(fight: SystmjFight, fighter: SystmjFighter, action: int) -> None:
    """An attack in force waits for the initiative. Anything else is done at once (3.3.1)."""
    fighter.action = action
    if action == Action.WAIT:
        fighter.waiting = has(fight.options, Action.STRIKE)
        fighter.pending = False
        emit(fight, Event.WAITS, fighter.index)
    elif has(EFFECTS, action):
        ask(fight, fighter, Question.ASSET, powers.playable(fight, fighter, action))
    elif action != Action.STRIKE:
        perform(fight, fighter)


@answers(Question.ASSET)
def choose_asset(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> None:
    fighter.asset = slot
    if fighter.action != Action.SWEEP:
        perform(fight, fighter)


@rule
def perform(fight: SystmjFight, fighter: SystmjFighter) -> None:
    turn, sheet = fight.turn, fight.sheets[fighter.index]
    fighter.pending = False
    turn.actor = fighter.index
    turn.target = NOBODY
    turn.chosen_count = 0
    if has(MELEE, fighter.action) and not has_foe_within(fight, fighter, REACH):
        emit(fight, Event.NO_TARGET, fighter.index)
        return
    turn.targets_left = _play_asset(fight, fighter) if has(EFFECTS, fighter.action) else 1
    action = fighter.action
    if has(MELEE, action):
        ask(fight, fighter, Question.WEAPON, melee_weapons(fight, fighter))
    elif action == Action.SHOOT or action == Action.THROW:
        kind = sheet.shooters if action == Action.SHOOT else sheet.throwables
        ask(fight, fighter, Question.WEAPON, in_range(fight, fighter) & kind)
    elif action == Action.RELOAD:
        turn.targets_left = 0
        ask(fight, fighter, Question.WEAPON, reloadable(fight, fighter))
    elif turn.targets_left > 0:
        ask_whom(fight, fighter)


@cold
def _play_asset(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """Return how many targets it gets. A failed sweep or ambush becomes a plain attack (3.3.2)."""
    asset = fight.sheets[fighter.index].assets[fighter.asset]
    if powers.invoke(fight, fighter):
        return asset.targets
    if has(MELEE, fighter.action):
        fighter.action = Action.STRIKE if fighter.action == Action.SWEEP else Action.SNEAK
        return 1
    if fighter.action == Action.BOLT:  # it misses all whom it could have hit
        missed = min(asset.targets, count_targets(fight, fighter, Action.BOLT, asset.range))
        fighter.attacks += missed
        if missed > 0:
            emit(fight, Event.MISSES_ALL, fighter.index, power=fighter.asset, targets=missed)
    return 0


@answers(Question.COUNTER, Question.IDLE_COUNTER)
def choose_counter(fight: SystmjFight, fighter: SystmjFighter, choice: int) -> None:
    if choice == Counter.COUNTER:
        fight.turn.countering = True
        ask(fight, fighter, Question.WEAPON, melee_weapons(fight, fighter))


@answers(Question.WEAPON)
def choose_weapon(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> None:
    """Changing weapons is free: the book sets no cost."""
    if fight.turn.countering:
        counter(fight, fighter, slot)
    elif fighter.action == Action.RELOAD:
        reload(fight, fighter, slot)
    else:
        fight.turn.weapon = slot
        ask_whom(fight, fighter)


@rule
def ask_whom(fight: SystmjFight, fighter: SystmjFighter) -> None:
    offer_targets(fight, fighter)
    ask_target(fight, fighter, Question.ALLY if has(HELPFUL, fighter.action) else Question.TARGET)


@answers(Question.TARGET, Question.ALLY)
def choose_target(fight: SystmjFight, fighter: SystmjFighter, index: int) -> None:
    turn, action, target = fight.turn, fighter.action, fight.fighters[index]
    turn.target = target.index
    turn.chosen[turn.chosen_count] = target.index
    turn.chosen_count += 1
    turn.targets_left -= 1
    if target.team != fighter.team:
        fighter.target = target.index
    if action == Action.STRIKE or action == Action.SWEEP:
        attack_in_force(fight, fighter, target)
    elif action == Action.SHOOT or action == Action.THROW:
        attack_at_range(fight, fighter, target)
    elif action == Action.SNEAK:
        sneak_up(fight, fighter, target)
    elif action == Action.AMBUSH:
        attack_by_stealth(fight, fighter, target)
    elif action == Action.FIRST_AID:
        give_first_aid(fight, fighter, target)
    else:
        powers.take_effect(fight, fighter, target)


@cold
def ask_to_spread(fight: SystmjFight) -> None:
    """Only a Power reaches more than one target (3.3.2). A counter that fells its user ends it."""
    turn = fight.turn
    fighter = fight.fighters[turn.actor]
    if fighter.active:
        offer_targets(fight, fighter)
    if fight.choices == 0:
        turn.targets_left = 0
        return
    if fighter.action == Action.SWEEP and not has(melee_weapons(fight, fighter), turn.weapon):  # it has just broken
        turn.weapon = lowest_bit(melee_weapons(fight, fighter))
    ask(fight, fighter, Question.SPREAD, option(Spread.ANOTHER_TARGET) | option(Spread.STOP))


@answers(Question.SPREAD)
def choose_spread(fight: SystmjFight, fighter: SystmjFighter, choice: int) -> None:
    if choice == Spread.ANOTHER_TARGET:
        ask_whom(fight, fighter)
    else:
        fight.turn.targets_left = 0
