"""How the `basic` agent plays SYSTMJ, and how search guesses a face-down card from that."""

from ...core.decisions import allowed, has, option, preferred
from ...core.dice import draw
from ...core.machine import beginner_choice, redraw_secrets
from ...core.rule import count_bits, implements, inlined, lowest_bit, rule
from ...core.state import NOBODY, Move
from ...core.ties import is_better
from ...mechanics.field import FAR, REACH, SLACK
from ...mechanics.targeting import quarry_distance, usual_target
from .. import state
from ..rules.cards import hand
from ..rules.defence import defence_score
from ..rules.equipment import missiles
from ..rules.ranged import reloadable
from ..state import Action, Card, Defence, Phase, Purpose, Question, SystmjFight, SystmjFighter, WeaponSlot

GUESS_ODDS = 4  # a guess at a hidden card is the unexpected one once in this many


@implements(beginner_choice)
def _choose(fight: SystmjFight, fighter: SystmjFighter, question: int) -> int:
    if question == Question.CARD:
        return preferred(fight, usual_card(fight, fighter))
    if question == Question.ACTION:
        return _action(fight, fighter)
    if question == Question.DEFENCE:
        return _highest_defence(fight, fighter)
    if question == Question.ALLY:
        return _worst_off(fight, fighter)
    if fight.asks_target:
        return usual_target(fight)
    if question == Question.MOVE:
        return preferred(fight, Move.CLOSE)
    # The first option is the plain one: the first listed weapon, the counter.
    return lowest_bit(fight.options)


@inlined
def first_weapon(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """The first listed that it can still use, once reloaded if need be."""
    sheet = fight.sheets[fighter.index]
    slots = fighter.held & sheet.melee | option(WeaponSlot.BARE_HANDS)
    if sheet.shooters | sheet.throwables != 0:
        ways, ready = allowed(fight, fighter, Question.ACTION, state.RANGED), missiles(fight, fighter)
        if fighter.empty != 0 and has(ways, Action.RELOAD):
            ready |= reloadable(fight, fighter) & fighter.empty
        slots |= ready & sheet.shooters if has(ways, Action.SHOOT) else 0
        slots |= ready & sheet.throwables if has(ways, Action.THROW) else 0
    return lowest_bit(slots)


@inlined
def usual_card(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """Action when its weapon can reach its target or needs loading, and otherwise Movement."""
    sheet, slot, gap = fight.sheets[fighter.index], first_weapon(fight, fighter), quarry_distance(fight, fighter)
    reach = REACH if has(sheet.melee, slot) or slot == WeaponSlot.BARE_HANDS else sheet.gear[slot].range
    may_throw = allowed(fight, fighter, Question.ACTION, option(Action.THROW)) != 0
    if may_throw and has(sheet.melee & sheet.throwables, slot):
        reach = max(reach, sheet.gear[slot].range)
    return Card.ACTION if gap <= reach + SLACK or gap >= FAR or has(fighter.empty, slot) else Card.MOVEMENT


@inlined
def _action(fight: SystmjFight, fighter: SystmjFighter) -> int:
    sheet, slot = fight.sheets[fighter.index], first_weapon(fight, fighter)
    preference = Action.STRIKE
    if has(fighter.empty, slot):
        preference = Action.RELOAD
    elif has(sheet.shooters, slot):
        preference = Action.SHOOT
    elif has(sheet.throwables, slot) and not (has(sheet.melee, slot) and has(fight.options, Action.STRIKE)):
        preference = Action.THROW
    if has(fight.options, preference):
        return preference
    plain = fight.options & (option(Action.STRIKE) | option(Action.SHOOT) | option(Action.WAIT))
    return lowest_bit(plain if plain != 0 else fight.options)


@inlined
def _highest_defence(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """On a tie, the dodge, then the parry."""
    best, highest = 0, 0
    for defence in range(state.DEFENCE_COUNT):
        if defence != Defence.TAKE_IT and has(fight.options, defence):
            score, change = defence_score(fight, fighter, defence)
            if best == Defence.TAKE_IT or score + change > highest:
                best, highest = defence, score + change
    return best


@rule
def _worst_off(fight: SystmjFight, carer: SystmjFighter) -> int:
    worst, least = NOBODY, FAR
    for position in range(fight.choices):
        index = fight.targets[position]
        share = fight.fighters[index].hp / fight.sheets[index].max_hp
        if is_better(fight, carer, index, share, worst, least):
            worst, least = index, share
    return worst


@implements(redraw_secrets)
def guess_cards(fight: SystmjFight, team: int) -> None:
    """Each face-down card of another team becomes, more often than not, the one that a beginner would lay."""
    if fight.phase != Phase.CARDS:
        return
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        chose = not fighter.routed and count_bits(allowed(fight, fighter, Question.CARD, hand(fight, fighter))) > 1
        if fighter.team != team and fighter.card != state.NO_CARD and chose:
            unexpected = draw(fight, fighter, Purpose.GUESS, GUESS_ODDS) == 0
            fighter.card = usual_card(fight, fighter) ^ int(unexpected)
