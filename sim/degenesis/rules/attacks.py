"""An attack from its target to its wound, and the attacks that follow it (Attaque, Attaques mentales)."""

from ...core.decisions import ask, ask_target, has, offer_target, option
from ...core.events import emit, modifier
from ...core.questions import answers
from ...core.rule import clear, cold, inlined, rule
from ...core.state import NOBODY, Mind
from ...mechanics.abilities import face_off
from ...mechanics.field import SLACK, distance, in_reach, is_foe, nearest_foe, within
from ...mechanics.targeting import offer_foes
from ..events import Event, Reason
from ..state import Action, Defence, DegenesisFight, DegenesisFighter, FollowUp, Phase, Purpose, Question, Weapon
from .combinations import can_be_disarmed, disarm, is_off_guard, open_attack, unopposed
from .cooperation import HELPER_DIFFICULTY, ask_ally, encourage, lend
from .defence import ask_defence, defend, passive_defence
from .pools import action_dice, confront, note_failure, roll_openly
from .weapons import CHANGE, check_mishaps, fire, ready
from .wounds import deal, strike


@inlined
def ask_whom(fight: DegenesisFight, attacker: DegenesisFighter) -> None:
    action = fight.turn.action
    if action == Action.STEALTH_ATTACK or action == Action.SURPRISE_ATTACK or action == Action.DISARM:
        for index in range(fight.setup.fighter_count):
            other = fight.fighters[index]
            fit = can_be_disarmed(other) if action == Action.DISARM else is_off_guard(fight, other, attacker)
            offer_target(fight, index, fit and is_foe(attacker, other) and in_reach(attacker, other))
    else:
        offer_foes(fight, attacker, fight.sheets[attacker.index].weapons[fight.turn.weapon].reach)
    ask_target(fight, attacker, Question.TARGET)


@answers(Question.TARGET)
def choose_target(fight: DegenesisFight, attacker: DegenesisFighter, index: int) -> None:
    turn, target = fight.turn, fight.fighters[index]
    action = turn.action
    attacker.target = turn.target = index
    if action == Action.AIM:
        attacker.aims_at = index
        attacker.aims_with = turn.weapon
        emit(fight, Event.AIMS, attacker.index, index, weapon=turn.weapon)
    elif action == Action.DISARM:
        disarm(fight, attacker, target)
    elif action == Action.ASSIST:
        ask_ally(fight, attacker)
    elif action == Action.ATTACK or action == Action.PRECISE_THROW or open_attack(fight, attacker, target):
        fight.phase = Phase.ATTACK
        salvoes = fight.sheets[attacker.index].weapons[turn.weapon].salvoes
        if salvoes > 0:
            ask(fight, attacker, Question.SALVO, option(min(salvoes, attacker.carried[turn.weapon].loaded)) - 1)
        else:
            offer_defence(fight, attacker)


@answers(Question.SALVO)
def choose_salvo(fight: DegenesisFight, attacker: DegenesisFighter, salvo: int) -> None:
    fight.turn.salvo = salvo
    if salvo > 0:
        event = Event.FIRES_BOTH if _weapon_in_use(fight).double_barreled else Event.FIRES_SALVO
        emit(fight, event, attacker.index, fight.turn.target, rounds=salvo + 1)
    offer_defence(fight, attacker)


@inlined
def offer_defence(fight: DegenesisFight, attacker: DegenesisFighter) -> None:
    """An active defence is declared before the attack is rolled."""
    sheet, turn = fight.sheets[attacker.index], fight.turn
    if not has(sheet.mental, turn.weapon):
        ask_defence(fight, fight.fighters[turn.target], has(sheet.projectiles, turn.weapon))


@inlined
def _weapon_in_use(fight: DegenesisFight) -> Weapon:
    return fight.sheets[fight.actor].weapons[fight.turn.weapon]


@inlined
def salvo_bonus(fight: DegenesisFight) -> int:
    """Salvoes: each round adds a die and a point of damage. A single shot is no salvo."""
    salvo = fight.turn.salvo
    if salvo == 0 or _weapon_in_use(fight).double_barreled:
        return 0
    return salvo + int(fight.rules.salvo_counts_first_round)


@inlined
def salvo_damage(fight: DegenesisFight) -> int:
    """Double barreled: the second barrel adds the weapon's damage again."""
    weapon = _weapon_in_use(fight)
    return weapon.damage * fight.turn.salvo if weapon.double_barreled else salvo_bonus(fight)


@inlined
def range_penalty(fight: DegenesisFight, weapon: Weapon, metres: float) -> int:
    if metres <= weapon.near + SLACK or weapon.scatter:
        return 0
    return -fight.rules.range_penalties[int(metres > weapon.far + SLACK)]


@inlined
def attack_dice(fight: DegenesisFight, attacker: DegenesisFighter) -> int:
    """PHY + brawl, PHY + melee or AGI + projectiles, and all that bears on it."""
    turn = fight.turn
    weapon, target = fight.sheets[attacker.index].weapons[turn.weapon], fight.fighters[turn.target]
    dice = action_dice(fight, attacker, weapon.attack, turn.ego_dice)
    dice += modifier(fight, Reason.CHANGE, CHANGE * int(turn.changed))
    if not within(attacker, target, weapon.near):
        dice += modifier(fight, Reason.RANGE, range_penalty(fight, weapon, distance(attacker, target)))
    dice += modifier(fight, Reason.SALVO, salvo_bonus(fight))
    dice += modifier(fight, Reason.FOLLOW_UP, -fight.rules.follow_up_penalty * turn.follow_ups)
    return dice + modifier(fight, Reason.HELP, attacker.lent.dice * int(turn.action != Action.ASSIST))


@inlined
def _with_help(fight: DegenesisFight, attacker: DegenesisFighter, successes: int, triggers: int) -> tuple[int, int]:
    """Add what allies have lent and what a first test has carried over, both of which serve once."""
    lent, turn = attacker.lent, fight.turn
    if lent.successes > 0:
        successes += lent.successes
        triggers += lent.triggers
        emit(fight, Event.ADDS_HELP, attacker.index, successes=successes, triggers=triggers)
    clear(lent)
    turn.ego_dice = 0
    return successes, _with_carried(fight, attacker, triggers)


@inlined
def _with_carried(fight: DegenesisFight, attacker: DegenesisFighter, triggers: int) -> int:
    carried = fight.turn.carried
    if carried > 0:
        emit(fight, Event.CARRIES, attacker.index, carried=carried, total=triggers + carried)
        fight.turn.carried = 0
    return triggers + carried


@rule
def roll_attack(fight: DegenesisFight, attacker: DegenesisFighter) -> None:
    """It hits when its successes reach the passive defence, unless an active one stops it."""
    turn, sheet = fight.turn, fight.sheets[attacker.index]
    slot, target = turn.weapon, fight.fighters[turn.target]
    fight.phase = Phase.NEXT_ACTOR
    attacker.attacks += 1
    face_off(fight, attacker, target, not has(sheet.mental, slot))
    dice = attack_dice(fight, attacker)
    if has(sheet.mental, slot):
        attack_mind(fight, attacker, target, dice)
        return
    needed = passive_defence(fight, target, attacker, turn.unnoticed)
    rolled, sixes, ones = roll_openly(fight, Event.ATTACKS, attacker, target.index, Purpose.ATTACK, dice, slot, needed)
    successes, triggers = _with_help(fight, attacker, rolled, sixes)
    stopped = turn.defence != Defence.PASSIVE and defend(fight, target, successes, triggers)
    hits = successes >= needed and not stopped
    if not hits:
        emit(fight, Event.MISSES if successes < needed else Event.STOPPED, attacker.index, target.index)
        note_failure(fight, attacker, successes, ones)
    elif turn.action == Action.PRECISE_THROW:
        hits = unopposed(fight, Event.FOLLOWS_THROUGH, attacker, target.index, sheet.mobility)
        triggers = _with_carried(fight, attacker, triggers)
    if hits:
        attacker.hits += 1
        strike(fight, attacker, target, slot, triggers, salvo_damage(fight))
    _after_use(fight, attacker, triggers * int(hits), sixes, ones)
    if hits and 0 < sheet.weapons[slot].smooth_running <= triggers:
        offer_follow_up(fight, attacker)


@rule
def _after_use(fight: DegenesisFight, attacker: DegenesisFighter, triggers: int, sixes: int, ones: int) -> None:
    slot = fight.turn.weapon
    if has(fight.sheets[attacker.index].loadable, slot):
        fire(fight, attacker, slot, fight.turn.salvo + 1)
    check_mishaps(fight, attacker, slot, triggers, sixes, ones)
    if _weapon_in_use(fight).thunder_strike and not attacker.heard:
        thunder(fight, attacker)


@cold
def thunder(fight: DegenesisFight, shooter: DegenesisFighter) -> None:
    """Thunder strike: the unaware are roused, and from now on the shooter catches nobody off guard."""
    shooter.heard = True
    emit(fight, Event.THUNDERS, shooter.index, weapon=fight.turn.weapon)
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if other.unaware:
            other.harm.thunder = True
            deal(fight, other)


@cold
def attack_mind(fight: DegenesisFight, attacker: DegenesisFighter, target: DegenesisFighter, dice: int) -> None:
    """The target resists with PSY + faith or willpower, for no action. Damage comes off Ego (Attaques mentales)."""
    slot = fight.turn.weapon
    rolled, sixes, ones = roll_openly(fight, Event.ATTACKS_MIND, attacker, target.index, Purpose.ATTACK, dice, slot)
    successes, triggers = _with_help(fight, attacker, rolled, sixes)
    sheet = fight.sheets[target.index]
    if sheet.mind != Mind.MINDLESS and confront(
        fight, Event.RESISTS, target, sheet.resist, attacker.index, successes, triggers
    ):
        attacker.hits += 1
        strike(fight, attacker, target, slot, triggers, 0)
    else:
        emit(fight, Event.STOPPED, attacker.index, target.index)
        note_failure(fight, attacker, successes, ones)
    _after_use(fight, attacker, triggers, sixes, ones)


@answers(Question.ALLY)
def choose_ally(fight: DegenesisFight, helper: DegenesisFighter, index: int) -> None:
    if fight.turn.action == Action.ASSIST:
        assist(fight, helper, fight.fighters[index])
    else:
        encourage(fight, helper, fight.fighters[index])


@cold
def assist(fight: DegenesisFight, helper: DegenesisFighter, ally: DegenesisFighter) -> None:
    """An attack at +1 difficulty that wounds nobody, and opens the way for an ally's (Coopération)."""
    slot, target = fight.turn.weapon, fight.fighters[fight.turn.target]
    face_off(fight, helper, target, True)
    dice, needed = attack_dice(fight, helper), passive_defence(fight, target, helper) + HELPER_DIFFICULTY
    rolled, sixes, ones = roll_openly(fight, Event.ASSISTS, helper, target.index, Purpose.HELP, dice, slot, needed)
    if rolled >= needed:
        lend(fight, helper, ally, rolled, sixes)
    else:
        note_failure(fight, helper, rolled, ones)
    _after_use(fight, helper, sixes * int(rolled >= needed), sixes, ones)


@rule
def offer_follow_up(fight: DegenesisFight, attacker: DegenesisFighter) -> None:
    """Smooth running (n): a hit with n triggers gives another attack. The dice dwindle, and so the chain ends."""
    slot, foe = fight.turn.weapon, nearest_foe(fight, attacker)
    reach = fight.sheets[attacker.index].weapons[slot].reach
    if foe != NOBODY and within(attacker, fight.fighters[foe], reach) and has(ready(fight, attacker), slot):
        ask(fight, attacker, Question.FOLLOW_UP, option(FollowUp.GO_ON) | option(FollowUp.STOP))


@answers(Question.FOLLOW_UP)
def follow_up(fight: DegenesisFight, attacker: DegenesisFighter, choice: int) -> None:
    if choice == FollowUp.GO_ON:
        turn = fight.turn
        turn.action, turn.defence, turn.unnoticed, turn.salvo = Action.ATTACK, Defence.PASSIVE, False, 0
        turn.follow_ups += 1
        emit(fight, Event.FOLLOWS_UP, attacker.index, weapon=turn.weapon)
        ask_whom(fight, attacker)
