"""Playing an Action card (3.2): what to do, with what, and to whom."""

from ...core.decisions import allowed, ask, ask_target, has, option
from ...core.events import emit
from ...core.rule import cold, count_bits, inlined, lowest_bit, rule
from ...core.state import NOBODY
from ...mechanics.field import REACH
from ...mechanics.targeting import offer_foes
from ..events import Event
from ..state import Action, Question, Skill, Spread, SystmjFight, SystmjFighter
from . import powers
from .awareness import count_foes_within, has_foe_within
from .equipment import melee_weapons
from .melee import attack_by_stealth, attack_in_force, counter, sneak_up
from .ranged import attack_at_range, in_range, reload, reloadable
from .targets import has_target, is_helpful, offer_targets
from .wounds import give_first_aid


@inlined
def open_actions(fight: SystmjFight, fighter: SystmjFighter) -> int:
    sheet = fight.sheets[fighter.index]
    actions = option(Action.WAIT) | option(Action.STRIKE, has_foe_within(fight, fighter, REACH))
    if sheet.shooters | sheet.throwables != 0:
        slots = in_range(fight, fighter)
        actions |= option(Action.SHOOT, slots & sheet.shooters != 0) | option(
            Action.THROW, slots & sheet.throwables != 0
        )
        actions |= option(Action.RELOAD, reloadable(fight, fighter) != 0)
    if fight.unaware_left:
        actions |= option(Action.SNEAK, has_target(fight, fighter, Action.SNEAK, REACH))
    if sheet.skills[Skill.FIRST_AID] > 0:
        actions |= option(Action.FIRST_AID, has_target(fight, fighter, Action.FIRST_AID, REACH))
    if sheet.has_assets != 0:
        _, effects = powers.playable(fight, fighter)
        actions |= effects
    return allowed(fight, fighter, Question.ACTION, actions)


@inlined
def ask_action(fight: SystmjFight, fighter: SystmjFighter) -> None:
    actions = open_actions(fight, fighter)
    if actions == 0:
        _wait(fight, fighter)
    else:
        ask(fight, fighter, Question.ACTION, actions)


@inlined
def _wait(fight: SystmjFight, fighter: SystmjFighter) -> None:
    fighter.pending = False
    emit(fight, Event.WAITS, fighter.index)


@inlined
def choose_action(fight: SystmjFight, fighter: SystmjFighter, action: int) -> None:
    """An attack in force waits for the initiative. Anything else is done at once (3.3.1)."""
    fighter.action = action
    if action == Action.WAIT:
        fighter.waiting = has(fight.options, Action.STRIKE)
        _wait(fight, fighter)
    elif action >= Action.SWEEP:
        ask(fight, fighter, Question.ASSET, powers.with_effect(fight, fighter, action))
    elif action != Action.STRIKE:
        perform(fight, fighter)


@rule
def choose_asset(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> None:
    fighter.asset = slot
    if fighter.action != Action.SWEEP:
        perform(fight, fighter)


@rule
def perform(fight: SystmjFight, fighter: SystmjFighter) -> None:
    deed, sheet = fight.deed, fight.sheets[fighter.index]
    fighter.pending = False
    deed.actor = fighter.index
    deed.target = NOBODY
    deed.chosen_count = 0
    if _is_melee(fighter.action) and not has_foe_within(fight, fighter, REACH):
        emit(fight, Event.NO_TARGET, fighter.index)
        return
    deed.targets_left = _play_asset(fight, fighter) if fighter.action >= Action.SWEEP else 1
    action = fighter.action
    if _is_melee(action):
        _ask_melee_weapon(fight, fighter)
    elif action == Action.SHOOT or action == Action.THROW:
        kind = sheet.shooters if action == Action.SHOOT else sheet.throwables
        ask(fight, fighter, Question.WEAPON, in_range(fight, fighter) & kind)
    elif action == Action.RELOAD:
        deed.targets_left = 0
        ask(fight, fighter, Question.WEAPON, reloadable(fight, fighter))
    elif deed.targets_left > 0:
        ask_whom(fight, fighter)


@inlined
def _is_melee(action: int) -> bool:
    return action == Action.STRIKE or action == Action.SNEAK or action == Action.SWEEP or action == Action.AMBUSH


@cold
def _play_asset(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """How many targets it gets. A failed sweep or ambush leaves the plain attack whose limit it would lift (3.3.2)."""
    asset = fight.sheets[fighter.index].assets[fighter.asset]
    if powers.invoke(fight, fighter):
        return asset.targets
    if _is_melee(fighter.action):
        fighter.action = Action.STRIKE if fighter.action == Action.SWEEP else Action.SNEAK
        return 1
    if fighter.action == Action.BOLT:  # it misses all whom it could have hit
        fighter.attacks += min(asset.targets, count_foes_within(fight, fighter, asset.range))
    return 0


@inlined
def _ask_melee_weapon(fight: SystmjFight, fighter: SystmjFighter) -> None:
    weapons = melee_weapons(fight, fighter)
    if count_bits(weapons) > 1:
        ask(fight, fighter, Question.WEAPON, weapons)
    else:
        fight.deed.weapon = lowest_bit(weapons)
        ask_whom(fight, fighter)


@inlined
def choose_counter(fight: SystmjFight, fighter: SystmjFighter) -> None:
    weapons = melee_weapons(fight, fighter)
    if count_bits(weapons) > 1:
        fight.deed.countering = True
        ask(fight, fighter, Question.WEAPON, weapons)
    else:
        counter(fight, fighter, lowest_bit(weapons))


@rule
def choose_weapon(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> None:
    """Changing weapons is free: the book sets no cost."""
    if fight.deed.countering:
        counter(fight, fighter, slot)
    elif fighter.action == Action.RELOAD:
        reload(fight, fighter, slot)
    else:
        fight.deed.weapon = slot
        ask_whom(fight, fighter)


@inlined
def ask_whom(fight: SystmjFight, fighter: SystmjFighter) -> None:
    if fighter.action == Action.STRIKE:
        offer_foes(fight, fighter, REACH)
    else:
        offer_targets(fight, fighter)
    ask_target(fight, fighter, Question.ALLY if is_helpful(fighter.action) else Question.TARGET)


@inlined
def choose_target(fight: SystmjFight, fighter: SystmjFighter, target: SystmjFighter) -> None:
    deed, action = fight.deed, fighter.action
    deed.target = target.index
    deed.chosen[deed.chosen_count] = target.index
    deed.chosen_count += 1
    deed.targets_left -= 1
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
    deed = fight.deed
    fighter = fight.fighters[deed.actor]
    if fighter.active:
        offer_targets(fight, fighter)
    if fight.choices == 0:
        deed.targets_left = 0
        return
    if fighter.action == Action.SWEEP and not has(melee_weapons(fight, fighter), deed.weapon):  # it has just broken
        deed.weapon = lowest_bit(melee_weapons(fight, fighter))
    ask(fight, fighter, Question.SPREAD, option(Spread.ANOTHER_TARGET) | option(Spread.STOP))
