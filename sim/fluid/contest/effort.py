"""One opposed roll: further Traits and reserves before it, the dice, and raising the score afterwards (3.2)."""

from ...core.decisions import ask, has, option
from ...core.events import emit, modifier
from ...core.questions import answers
from ...core.rounds import line_up, resume_order
from ...core.rule import hook, inlined, rule
from ...core.state import NOBODY
from ...interface.observation import scaled
from ..rules.d10 import Rank, rank_of, roll_d10
from ..rules.rolling import COST_AFTER, dice_among, splits
from ..rules.wounds import GRAVE
from .events import Event, Reason
from .questions import After, Effort, Points, Question
from .state import (
    NEGATIVE_TRAITS,
    NEXT_PHASE,
    OPPOSED,
    RES_SPENT,
    STAT_SPENT,
    Contestant,
    ContestantObservation,
    ContestFight,
    Phase,
    Way,
)

_ROLLED = 1 << Phase.MEND | 1 << Phase.RESOLVE | 1 << Phase.PRESS | 1 << Phase.RENEW


@hook
def res_left(fight: ContestFight, fighter: Contestant) -> int:
    return fighter.hp


@hook
def lose_res(fight: ContestFight, fighter: Contestant, points: int) -> None:
    fighter.hp -= points
    fighter.damage_taken += points


@hook
def circumstances(fight: ContestFight, fighter: Contestant) -> int:
    """The mode's own advantages and disadvantages."""
    return 0


@hook
def score_bonus(fight: ContestFight, fighter: Contestant) -> int:
    """What the mode's manoeuvres add to the score."""
    return 0


@rule
def order_by_initiative(fight: ContestFight) -> None:
    """The surprised roll nothing, nor does whoever has acted in a round that is resumed."""
    fight.order_count = 0
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fighter.rolls = fighter.active and not (fighter.surprised or fighter.acted)
        take_way(fight, fighter, 0)
        if fighter.active:
            line_up(fight, fighter, fight.sheets[index].initiative)
    resume_order(fight)
    enter(fight, Phase.ANNOUNCE)


@inlined
def enter(fight: ContestFight, phase: int) -> None:
    fight.phase = phase
    fight.cursor = 0


@rule
def next_to_roll(fight: ContestFight) -> int:
    """The next in the order who takes part. After the last comes NOBODY, and the next phase."""
    while fight.cursor < fight.order_count:
        fighter = fight.fighters[fight.order[fight.cursor]]
        fight.cursor += 1
        if fighter.rolls and fighter.active:
            return fighter.index
    enter(fight, NEXT_PHASE[fight.phase])
    return NOBODY


@inlined
def way_of(fight: ContestFight, fighter: Contestant) -> Way:
    return fight.sheets[fighter.index].ways[fighter.way]


@inlined
def stat_of(fight: ContestFight, fighter: Contestant) -> int:
    stat = way_of(fight, fighter).stat
    return fight.sheets[fighter.index].stats[stat] - fighter.drained[stat]


@inlined
def spare_res(fight: ContestFight, fighter: Contestant) -> int:
    """A minion keeps its last point, without which it would be out (4.7)."""
    return max(0, res_left(fight, fighter) - int(fight.sheets[fighter.index].minion))


@rule
def take_way(fight: ContestFight, fighter: Contestant, way: int) -> None:
    """A new roll, with the best Trait that suits it."""
    fighter.way = way
    fighter.traits_used = min(1, way_of(fight, fighter).trait_count)
    fighter.tried = fighter.spent = fighter.pledged = fighter.net = 0
    fighter.score = fighter.shortfall = fighter.rescue = 0


@rule
def next_trait(fight: ContestFight, fighter: Contestant) -> int:
    """What one more Trait would add: the second counts for 1 less, the third for 2 less, and so on."""
    way, used = way_of(fight, fighter), fighter.traits_used
    return max(0, way.scores[used] - used) if used < way.trait_count else 0


@inlined
def ask_points(fight: ContestFight, fighter: Contestant, question: int, most: int) -> None:
    ask(fight, fighter, question, (2 << min(most, Points.TEN)) - 2)


@rule
def ask_effort(fight: ContestFight, fighter: Contestant) -> None:
    res = spare_res(fight, fighter)
    options = option(Effort.SPEND_RES, res > 0) | option(Effort.SPEND_STAT, stat_of(fight, fighter) > 1)
    options = options & ~fighter.tried | option(Effort.ADD_TRAIT, res > 0 and next_trait(fight, fighter) > 0)
    ask(fight, fighter, Question.EFFORT, option(Effort.READY) | options)


@answers(Question.EFFORT)
def _make_effort(fight: ContestFight, fighter: Contestant, effort: int) -> None:
    fighter.tried |= option(effort)
    if effort == Effort.ADD_TRAIT:
        slot = way_of(fight, fighter).slots[fighter.traits_used]
        emit(fight, Event.ADDS_TRAIT, fighter.index, trait=slot, gain=next_trait(fight, fighter))
        _spend(fight, fighter, True, 1)
        fighter.traits_used += 1
        ask_effort(fight, fighter)
    elif effort == Effort.SPEND_RES:
        ask_points(fight, fighter, Question.RES_BEFORE, spare_res(fight, fighter))
    elif effort == Effort.SPEND_STAT:
        ask_points(fight, fighter, Question.STAT_BEFORE, stat_of(fight, fighter) - 1)


@answers(Question.RES_BEFORE, Question.STAT_BEFORE)
def _spend_before(fight: ContestFight, fighter: Contestant, points: int) -> None:
    stat = _spend(fight, fighter, fight.question == Question.RES_BEFORE, points)
    fighter.spent += points
    fighter.pledged += points * int(stat != NOBODY)
    emit(fight, Event.SPENDS, fighter.index, points=points, reserve=stat)
    ask_effort(fight, fighter)


@rule
def _spend(fight: ContestFight, fighter: Contestant, from_res: bool, points: int) -> int:
    """Returns the stat that paid, or NOBODY for RES."""
    if from_res:
        lose_res(fight, fighter, points)
        fighter.tallies[RES_SPENT] += points
        return NOBODY
    stat = way_of(fight, fighter).stat
    fighter.drained[stat] += points
    fighter.tallies[STAT_SPENT] += points
    return stat


@rule
def advantages(fight: ContestFight, fighter: Contestant) -> int:
    way, traits = way_of(fight, fighter), 0
    for rank in range(fighter.traits_used):
        traits += way.scores[rank] - rank
    net = modifier(fight, Reason.TRAITS, traits) + modifier(fight, Reason.FLAWS, way.flaws)
    net += modifier(fight, Reason.EDGE, fight.sheets[fighter.index].edge)
    net += modifier(fight, Reason.SPENT, fighter.spent) + modifier(fight, Reason.STRAIN, -fighter.strain)
    return net + circumstances(fight, fighter)


@rule
def ask_split(fight: ContestFight, fighter: Contestant) -> None:
    fighter.net = advantages(fight, fighter)
    emit(fight, Event.WEIGHS, fighter.index, net=fighter.net)
    fighter.tried = 0
    ask(fight, fighter, Question.SPLIT, splits(fighter.net))


@answers(Question.SPLIT)
def _split(fight: ContestFight, fighter: Contestant, split: int) -> None:
    fighter.dice = dice_among(fighter.net, split)


@rule
def roll_attempt(fight: ContestFight, fighter: Contestant) -> None:
    """Points spent from the stat are lost after the roll that they helped."""
    score = modifier(fight, Reason.STAT, stat_of(fight, fighter) + fighter.pledged)
    score += modifier(fight, Reason.DICE, roll_d10(fight, fighter, OPPOSED, fighter.dice, fight.rules))
    score += modifier(fight, Reason.POINTS, fighter.net - fighter.dice)
    fighter.score = score + score_bonus(fight, fighter)
    rank = rank_of(fighter.score)
    fighter.criticals += int(rank == Rank.CRITICAL_SUCCESS)
    fighter.fumbles += int(rank == Rank.CRITICAL_FAILURE)
    emit(fight, Event.ROLLS, fighter.index, score=fighter.score, stat=way_of(fight, fighter).stat)


@inlined
def may_buy(fight: ContestFight, fighter: Contestant) -> bool:
    """Only with a negative Trait that would call for no survival test (4.4.3)."""
    return 0 < fighter.shortfall <= min(GRAVE, fight.sheets[fighter.index].full_res - fighter.strain)


@rule
def ask_after(fight: ContestFight, fighter: Contestant) -> None:
    """The mode has set its `shortfall` and `rescue`."""
    options = option(After.SPEND_RES, spare_res(fight, fighter) >= COST_AFTER)
    options |= option(After.SPEND_STAT, stat_of(fight, fighter) > COST_AFTER)
    options |= option(After.BUY_SUCCESS, may_buy(fight, fighter))
    ask(fight, fighter, Question.AFTER, option(After.ACCEPT) | options & ~fighter.tried)


@answers(Question.AFTER)
def _pay_after(fight: ContestFight, fighter: Contestant, after: int) -> None:
    fighter.tried |= option(after)
    if after == After.SPEND_RES:
        ask_points(fight, fighter, Question.RES_AFTER, spare_res(fight, fighter) // COST_AFTER)
    elif after == After.SPEND_STAT:
        ask_points(fight, fighter, Question.STAT_AFTER, (stat_of(fight, fighter) - 1) // COST_AFTER)
    elif after == After.BUY_SUCCESS:
        emit(fight, Event.BUYS, fighter.index, points=fighter.shortfall, score=fighter.score + fighter.shortfall)
        fighter.strain += fighter.shortfall
        fighter.tallies[NEGATIVE_TRAITS] += fighter.shortfall
        _raise_score(fight, fighter, fighter.shortfall)


@rule
def _raise_score(fight: ContestFight, fighter: Contestant, points: int) -> None:
    fighter.score += points
    fighter.shortfall = max(0, fighter.shortfall - points)
    fighter.rescue = max(0, fighter.rescue - points)
    ask_after(fight, fighter)


@answers(Question.RES_AFTER, Question.STAT_AFTER)
def _spend_after(fight: ContestFight, fighter: Contestant, gain: int) -> None:
    cost = COST_AFTER * gain
    stat = _spend(fight, fighter, fight.question == Question.RES_AFTER, cost)
    emit(fight, Event.SPENDS_AFTER, fighter.index, points=cost, reserve=stat, score=fighter.score + gain)
    _raise_score(fight, fighter, gain)


@rule
def observe_roll(fight: ContestFight, fighter: Contestant, row: ContestantObservation) -> None:
    row.stat = scaled(stat_of(fight, fighter), 10.0)
    row.advantages = scaled(advantages(fight, fighter), 10.0)
    row.next_trait = scaled(next_trait(fight, fighter), 10.0)
    row.res = scaled(res_left(fight, fighter), 20.0)
    row.strain = scaled(fighter.strain, 10.0)
    row.spent = scaled(fighter.spent, 10.0)
    row.has_rolled = fighter.rolls and has(_ROLLED, fight.phase)
    row.score = scaled(fighter.score, 30.0)
    row.shortfall = scaled(fighter.shortfall, 10.0)
    row.rescue = scaled(fighter.rescue, 10.0)
