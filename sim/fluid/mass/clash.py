"""One exchange: every army rolls at once, and each score is a number of enemy casualties (4.6)."""

from ...core.events import emit, modifier
from ...core.rule import inlined, rule
from ...core.state import NOBODY, Status
from ...mechanics.casualties import hurt, put_out
from ..rules.d10 import SUCCESS, Rank, rank_of, roll_d10
from .events import SOURCES, Event, Reason
from .state import COMMAND, ROUTED, SOURCE_COUNT, Army, Battle, Order

MOST_DOUBLINGS = 24  # more than any two armies can differ by


@inlined
def for_numbers(ours: int, theirs: int) -> int:
    """One advantage at 3 to 2, and one more for each doubling."""
    count = 0
    while count < MOST_DOUBLINGS and theirs > 0 and 2 * ours >= (3 * theirs) << count:
        count += 1
    return count


@inlined
def attacks(army: Army) -> bool:
    return army.order == Order.ATTACK or army.order == Order.CHARGE


@rule
def standing_advantages(fight: Battle, army: Army, against: int) -> int:
    """The commander's Trait and the five sources. Numbers are those of whole teams; with no target, of all enemies."""
    sheet, net = fight.sheets[army.index], 0
    for slot in range(SOURCE_COUNT):
        net += modifier(fight, SOURCES[slot], sheet.advantages[slot])
    if sheet.counts_numbers:
        theirs = 0
        for team in range(fight.setup.side_count):
            counted = team != army.team if against == NOBODY else team == fight.fighters[against].team
            theirs += fight.strength[team] * int(counted)
        net += modifier(fight, Reason.NUMBERS, for_numbers(fight.strength[army.team], theirs))
    return net


@rule
def count_advantages(fight: Battle, army: Army) -> None:
    """Every further exchange repeats the last, and whoever calls for it pays for an extra action too (4.3.2)."""
    net = standing_advantages(fight, army, army.target if attacks(army) else NOBODY)
    net += modifier(fight, Reason.CHARGE, int(army.order == Order.CHARGE))
    net += modifier(fight, Reason.EXTRA_ACTION, -fight.exchange * int(army.presses))
    army.net = net + modifier(fight, Reason.REPEAT, -int(fight.exchange > 0))
    emit(fight, Event.WEIGHS, army.index, net=army.net)


@rule
def clash(fight: Battle) -> None:
    """All losses are taken before any army breaks."""
    for position in range(fight.order_count):
        army = fight.fighters[fight.order[position]]
        army.score = roll_score(fight, army) if army.rolls else 0
    for position in range(fight.order_count):
        army = fight.fighters[fight.order[position]]
        if army.rolls and army.order == Order.DISENGAGE:
            disengage(fight, army)
    for position in range(fight.order_count):
        army = fight.fighters[fight.order[position]]
        if army.rolls and attacks(army) and fight.fighters[army.target].active:
            strike(fight, army, fight.fighters[army.target])
    break_armies(fight)


@rule
def roll_score(fight: Battle, army: Army) -> int:
    stat = fight.sheets[army.index].stat
    score = modifier(fight, Reason.STAT, stat)
    score += modifier(fight, Reason.DICE, roll_d10(fight, army, COMMAND, army.dice, fight.rules))
    score += modifier(fight, Reason.POINTS, army.net - army.dice)
    score += modifier(fight, Reason.FURY, -army.fury)
    score += modifier(fight, Reason.FULL_DEFENCE, stat // 2 if army.order == Order.FULL_DEFENCE else 0)
    army.criticals += int(rank_of(score) == Rank.CRITICAL_SUCCESS)
    army.fumbles += int(rank_of(score) == Rank.CRITICAL_FAILURE)
    emit(fight, Event.ROLLS, army.index, score=score)
    return score


@rule
def disengage(fight: Battle, army: Army) -> None:
    """On a success the army gives up the field in good order, before the enemy's blow."""
    if army.score >= SUCCESS:
        emit(fight, Event.WITHDRAWS, army.index, left=army.hp)
        put_out(fight, army, Status.FLED)
    else:
        emit(fight, Event.HELD, army.index)


@rule
def strike(fight: Battle, army: Army, target: Army) -> None:
    """A furious attack pays when it beats the enemy's score. A full defence takes its own score off (4.3.2)."""
    points = modifier(fight, Reason.SCORE, army.score)
    if army.score > max(0, target.score):
        points += modifier(fight, Reason.FURY, 2 * army.fury)
    if target.order == Order.FULL_DEFENCE:
        points += modifier(fight, Reason.FULL_DEFENCE, -max(0, target.score))
    lost = min(target.hp, max(0, points) * fight.rules.scale)
    hurt(fight, target, lost, army.index)
    army.attacks += 1
    army.hits += int(lost > 0)
    army.engaged = True
    target.engaged = True
    emit(fight, Event.STRIKES, army.index, target.index, lost=lost, left=target.hp)


@rule
def break_armies(fight: Battle) -> None:
    for index in range(fight.setup.fighter_count):
        army = fight.fighters[index]
        if army.active and army.hp <= 0:
            put_out(fight, army, Status.DEAD)
        elif army.active and (army.routed or army.hp <= fight.sheets[index].flees_at):
            army.routed = True
            army.tallies[ROUTED] = 1
            emit(fight, Event.BREAKS, index, left=army.hp, size=fight.sheets[index].max_hp)
            put_out(fight, army, Status.FLED)
