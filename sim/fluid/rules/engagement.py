"""Exchanges of blows (4.3): everyone engaged announces, each rolls once, and the highest scores land first.

Two fighters are opposed when either attacks the other. All engagements go through an exchange together.
"""

from ...core.decisions import ask_target, has, offer_target, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import clear, cold, inlined, lowest_bit, rule
from ...core.state import NOBODY
from ...mechanics.field import REACH, foes_of, in_reach, is_foe
from ...mechanics.targeting import offer_foes
from ..events import Event
from ..questions import Measure, Question
from ..state import NO_NEED, FluidFight, FluidFighter, Phase, Use
from .actions import ask_response
from .advantages import part_aimed_at
from .blows import damage_of, hit, land_thrust, with_abilities
from .body import can_defend, defenceless_score, weapon_stat
from .healing import share_pause
from .preparing import ask_amount
from .ranged import ask_defence
from .rolling import ask_after, ask_split


@inlined
def strikes(fighter: FluidFighter) -> bool:
    return fighter.announced & (fighter.attempt.use == Use.MELEE)


@inlined
def _within_blow(fighter: FluidFighter, other: FluidFighter) -> bool:
    return other.active & in_reach(fighter, other)


@rule
def ask_responses(fight: FluidFight) -> None:
    """Ask the next fighter who is attacked and has announced nothing. When there is none, the dice can roll."""
    for position in range(fight.order_count):
        fighter = fight.fighters[fight.order[position]]
        fighter.announced &= fighter.active
        if strikes(fighter) and _asks_something(fight, fighter):
            return
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if strikes(fighter):
            for part in range(fighter.attempt.count):
                fight.fighters[fighter.attempt.targets[part]].assailants[fighter.team] += 1
    if fight.any_guard and fight.exchange == 0 and fight.rules.pause_restores:
        share_pause(fight)
    fight.cursor = 0
    fight.part = 0
    fight.phase = Phase.ROLL


@inlined
def _asks_something(fight: FluidFight, fighter: FluidFighter) -> bool:
    attempt, present = fighter.attempt, False
    for part in range(attempt.count):
        target = fight.fighters[attempt.targets[part]]
        if _within_blow(fighter, target):
            present = True
            if not target.announced and can_defend(fight, target):
                _respond(fight, target)
                return True
    return not present and _retarget(fight, fighter)


@rule
def _respond(fight: FluidFight, fighter: FluidFighter) -> None:
    fight.responding = True
    if fighter.guarding:
        ask_defence(fight, fighter)
    else:
        ask_response(fight, fighter)


@rule
def _retarget(fight: FluidFight, fighter: FluidFighter) -> bool:
    """When its target has fallen or left since the announcement, it may turn on another within reach."""
    offer_foes(fight, fighter, REACH)
    fight.retargeting = ask_target(fight, fighter, Question.TARGET)
    if not fight.retargeting:
        fighter.announced = False
        emit(fight, Event.LOSES_TARGET, fighter.index)
    return fight.retargeting


@inlined
def _next_roller(fight: FluidFight) -> int:
    """Who makes the roll at the cursor, or the next one. NOBODY after the last."""
    while fight.cursor < fight.order_count:
        fighter = fight.fighters[fight.order[fight.cursor]]
        if fighter.announced and fight.part < fighter.attempt.count:
            return fighter.index
        fight.cursor += 1
        fight.part = 0
    fight.cursor = 0
    return NOBODY


@inlined
def next_roll(fight: FluidFight) -> None:
    index = _next_roller(fight)
    if index != NOBODY:
        ask_split(fight, fight.fighters[index])
    else:
        compare(fight)
        fight.phase = Phase.REVIEW


@inlined
def score_against(fight: FluidFight, fighter: FluidFighter, other: FluidFighter) -> int:
    """A sweep meets someone whom it did not go for with its lowest score."""
    attempt = fighter.attempt
    if not fighter.announced:
        return defenceless_score(fight, fighter, weapon_stat(fight, fighter, fighter.weapon))
    lowest = attempt.scores[0]
    if attempt.count <= 1:
        return lowest
    for part in range(attempt.count):
        if attempt.targets[part] == other.index:
            return attempt.scores[part]
        lowest = min(lowest, attempt.scores[part])
    return lowest


@rule
def compare(fight: FluidFight) -> None:
    """Find who beats someone, and what each would need to beat all its opponents, or to keep them all off."""
    for index in range(fight.setup.fighter_count):
        fight.fighters[index].attempt.winning = 0
        fight.fighters[index].attempt.needed = NO_NEED
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        for part in range(fighter.attempt.count if strikes(fighter) else 0):
            target = fight.fighters[fighter.attempt.targets[part]]
            if _within_blow(fighter, target):
                ours, theirs = fighter.attempt.scores[part], score_against(fight, target, fighter)
                fighter.attempt.winning |= option(part, ours > theirs)
                fighter.attempt.needed = max(fighter.attempt.needed, theirs + 1)
                target.attempt.needed = max(target.attempt.needed, ours + int(strikes(target)))
                target.attempt.winning |= int((theirs > ours) & strikes(target) & (target.attempt.count == 1))


@inlined
def next_review(fight: FluidFight) -> None:
    """With all the scores on the table, each fighter in turn may mend its own (3.2)."""
    index = _next_roller(fight)
    if index == NOBODY:
        fight.phase = Phase.NEXT_BLOW
        return
    fighter = fight.fighters[index]
    if fighter.attempt.count > 1:
        target = fight.fighters[fighter.attempt.targets[fight.part]]
        fighter.attempt.needed = score_against(fight, target, fighter) + 1 if _within_blow(fighter, target) else NO_NEED
    ask_after(fight, fighter)


@inlined
def next_blow(fight: FluidFight) -> bool:
    """The highest score still to land goes first, so whoever it fells strikes no blow. False when none is left."""
    best, best_part, best_score = NOBODY, 0, NO_NEED
    for position in range(fight.order_count):
        fighter = fight.fighters[fight.order[position]]
        part = 0 if fighter.attempt.winning <= 1 else _best_part(fighter)
        score = fighter.attempt.scores[part]
        higher = fighter.active & (fighter.attempt.winning != 0) & (score > best_score)  # no branch: it is a coin toss
        best = fighter.index if higher else best
        best_part = part if higher else best_part
        best_score = score if higher else best_score
    if best != NOBODY:
        fight.fighters[best].attempt.winning &= ~option(best_part)
        _land(fight, fight.fighters[best], best_part)
    return best != NOBODY


@cold
def _best_part(fighter: FluidFighter) -> int:
    """The highest of a sweep's scores that have yet to land."""
    attempt = fighter.attempt
    best = lowest_bit(attempt.winning)
    for part in range(best + 1, attempt.count):
        if has(attempt.winning, part) and attempt.scores[part] > attempt.scores[best]:
            best = part
    return best


@inlined
def _land(fight: FluidFight, fighter: FluidFighter, part: int) -> None:
    """One who beats several deals damage by its lowest margin, and shares it among them as it likes (4.3.1)."""
    attempt, score = fighter.attempt, fighter.attempt.scores[part]
    fights_all = attempt.count == 1 and attempt.thrust == NOBODY
    beaten, closest, highest, foes = 0, NOBODY, NO_NEED, foes_of(fight, fighter)
    for position in range(foes.count):
        index = foes.indexes[position]
        other = fight.fighters[index]
        attacks = fights_all & other.announced & (other.attempt.targets[0] == fighter.index)
        if other.attempt.count > 1:
            attacks = fights_all and other.announced and part_aimed_at(other.attempt, fighter.index) != NOBODY
        opposed = (attacks | (index == attempt.targets[part])) & in_reach(fighter, other)
        theirs = score_against(fight, other, fighter)
        other.beaten = opposed & (theirs < score)
        beaten += int(other.beaten)
        closer = other.beaten & (theirs > highest)
        closest = index if closer else closest
        highest = theirs if closer else highest
    if beaten == 0:
        return
    fighter.hits += 1
    if attempt.thrust != NOBODY:
        land_thrust(fight, fighter, fight.fighters[closest])
        return
    points = damage_of(fight, fighter, score - highest)
    emit(fight, Event.BEATS, fighter.index, closest, score=score, defence=highest, points=points, others=beaten - 1)
    points = with_abilities(fight, fighter, fight.fighters[closest], points, score)
    if beaten == 1:
        hit(fight, fighter, fight.fighters[closest], points)
    else:
        for index in range(fight.setup.fighter_count):
            fight.fighters[index].beaten &= is_foe(fighter, fight.fighters[index])
        fight.blow.attacker = fighter.index
        fight.blow.beaten = beaten
        fight.blow.pool = points
        fight.phase = Phase.SHARE_OUT


@rule
def next_victim(fight: FluidFight) -> None:
    if fight.blow.pool == 0:
        fight.phase = Phase.NEXT_BLOW
        return
    for index in range(fight.setup.fighter_count):
        offer_target(fight, index, fight.fighters[index].beaten)
    ask_target(fight, fight.fighters[fight.blow.attacker], Question.VICTIM)


@answers(Question.VICTIM)
def choose_victim(fight: FluidFight, fighter: FluidFighter, index: int) -> None:
    """The last of the beaten takes whatever is left."""
    fight.blow.victim = index
    fight.blow.beaten -= 1
    fight.fighters[index].beaten = False
    if fight.blow.beaten == 0:
        give_portion(fight, fighter, fight.blow.pool)
    else:
        ask_amount(fight, fighter, Measure.PORTION, fight.blow.pool)


@rule
def give_portion(fight: FluidFight, fighter: FluidFighter, points: int) -> None:
    fight.blow.pool -= points
    hit(fight, fighter, fight.fighters[fight.blow.victim], points)


@inlined
def end_exchange(fight: FluidFight) -> None:
    """Those who took part may announce another action, in the order of INI (4.3.2)."""
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fighter.due = fighter.announced and not fighter.guarding
        fighter.announced = False
        fighter.attempt.winning = 0
        clear(fighter.assailants)
    fight.exchange += 1
    fight.any_announced = False
    fight.responding = False
    fight.cursor = 0
    fight.phase = Phase.NEXT_TURN
