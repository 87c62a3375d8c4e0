"""An exchange of arguments, by the rules of an engagement (4.3, 4.9)."""

from ...core.decisions import ask, ask_target, offer_target, option
from ...core.events import emit, modifier, unlog
from ...core.questions import answers
from ...core.rule import implements, inlined, rule
from ...core.state import NOBODY, Status
from ...mechanics.casualties import hurt, put_out
from ...mechanics.field import is_foe
from ..contest.effort import circumstances, lose_res, res_left, score_bonus, stat_of, way_of
from ..contest.events import Reason
from ..contest.questions import Portion, Question, Stance
from ..rulings import BARE_STAT
from .events import DebateEvent
from .state import Debate, Speaker

LOWEST = -(1 << 30)


@implements(res_left)
def _res_left(fight: Debate, speaker: Speaker) -> int:
    return speaker.res


@implements(lose_res)
def _lose_res(fight: Debate, speaker: Speaker, points: int) -> None:
    speaker.res -= points


@inlined
def argues(speaker: Speaker) -> bool:
    return speaker.announced and speaker.stance != Stance.FULL_DEFENCE


@inlined
def opposed(one: Speaker, other: Speaker) -> bool:
    """Two speakers are opposed when either argues against the other."""
    against = (argues(one) and one.target == other.index) or (argues(other) and other.target == one.index)
    return against and is_foe(one, other)


@inlined
def score_to_beat(fight: Debate, speaker: Speaker) -> int:
    if speaker.rolls:
        return speaker.score
    return stat_of(fight, speaker) if fight.rules.defenceless_score == BARE_STAT else fight.rules.defenceless_score


@rule
def traits_in_use(fight: Debate, speaker: Speaker) -> int:
    traits = 0
    for rank in range(speaker.traits_used):
        traits |= option(way_of(fight, speaker).slots[rank])
    return traits


@implements(circumstances)
def _circumstances(fight: Debate, speaker: Speaker) -> int:
    """Allies against the same opponent (4.3.1), and further actions (4.3.2)."""
    allies = 0
    for index in range(fight.setup.fighter_count if argues(speaker) else 0):
        other = fight.fighters[index]
        allies += int(argues(other) and other.team == speaker.team and other.target == speaker.target)
    net = modifier(fight, Reason.NUMBERS, max(0, allies - 1))
    net += modifier(fight, Reason.EXTRA_ACTION, -speaker.actions * int(speaker.presses))
    same = speaker.way == speaker.last_way or traits_in_use(fight, speaker) & speaker.last_traits != 0
    return net + modifier(fight, Reason.REPEAT, -int(speaker.actions > 0 and same))


@implements(score_bonus)
def manoeuvre_bonus(fight: Debate, speaker: Speaker) -> int:
    """A full defence adds half the stat, as a dodge does (4.3.2)."""
    if speaker.stance == Stance.FULL_DEFENCE:
        return modifier(fight, Reason.FULL_DEFENCE, stat_of(fight, speaker) // 2)
    speaker.attacks += 1
    if speaker.stance == Stance.FEINT:
        return modifier(fight, Reason.FEINT, speaker.shift)
    return modifier(fight, Reason.FURY, -speaker.shift)


@rule
def damage_of(fight: Debate, speaker: Speaker, margin: int) -> int:
    points = modifier(fight, Reason.MARGIN, margin)
    points += modifier(fight, Reason.ARGUMENT, fight.sheets[speaker.index].weights[speaker.way])
    if speaker.stance == Stance.FEINT:
        return points + modifier(fight, Reason.FEINT, -speaker.shift)
    return points + modifier(fight, Reason.FURY, 2 * speaker.shift)


@rule
def compare_scores(fight: Debate, speaker: Speaker) -> None:
    """How far it is from beating all its opponents, and from outlasting the worst of them."""
    logged = fight.log.count
    speaker.shortfall = speaker.rescue = 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if opposed(speaker, other):
            margin = score_to_beat(fight, other) - speaker.score
            speaker.shortfall = max(speaker.shortfall, margin + 1)
            if argues(other) and margin > 0:
                excess = damage_of(fight, other, margin) - fight.sheets[speaker.index].composure - speaker.hp
                speaker.rescue = max(speaker.rescue, min(margin, excess + 1))
    unlog(fight, logged)


@rule
def land_next(fight: Debate) -> bool:
    """The highest score goes first, so whoever it silences deals nothing. False when all have had their say."""
    best, highest = NOBODY, LOWEST
    for position in range(fight.order_count):
        speaker = fight.fighters[fight.order[position]]
        if speaker.active and argues(speaker) and not speaker.landed and speaker.score > highest:
            best, highest = speaker.index, speaker.score
    if best != NOBODY:
        _land(fight, fight.fighters[best])
    return best != NOBODY


@rule
def _land(fight: Debate, speaker: Speaker) -> None:
    """One who beats several deals damage by its lowest margin, and shares it among them (4.3.1)."""
    speaker.landed = True
    closest, highest = NOBODY, LOWEST
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        other.beaten = opposed(speaker, other) and score_to_beat(fight, other) < speaker.score
        if other.beaten and score_to_beat(fight, other) > highest:
            closest, highest = index, score_to_beat(fight, other)
    if closest != NOBODY:
        speaker.hits += 1
        fight.to_share = max(0, damage_of(fight, speaker, speaker.score - highest))
        emit(
            fight, DebateEvent.BEATS, speaker.index, closest, ours=speaker.score, theirs=highest, points=fight.to_share
        )
        _ask_victim(fight, speaker)


@rule
def _ask_victim(fight: Debate, speaker: Speaker) -> None:
    for index in range(fight.setup.fighter_count):
        offer_target(fight, index, fight.fighters[index].beaten and fight.to_share > 0)
    ask_target(fight, speaker, Question.VICTIM)


@answers(Question.VICTIM)
def choose_victim(fight: Debate, speaker: Speaker, victim: int) -> None:
    """The last of the beaten takes whatever is left."""
    fight.victim = victim
    fight.fighters[victim].beaten = False
    others = False
    for index in range(fight.setup.fighter_count):
        others |= fight.fighters[index].beaten
    smaller = option(Portion.HALF, fight.to_share > 3) | option(Portion.ONE_POINT, fight.to_share > 1)
    ask(fight, speaker, Question.PORTION, option(Portion.ALL) | (smaller if others else 0))


@answers(Question.PORTION)
def shake(fight: Debate, speaker: Speaker, portion: int) -> None:
    """Damage comes off AUR, and whoever has none left is beaten or won over (4.9)."""
    victim = fight.fighters[fight.victim]
    points = fight.to_share if portion == Portion.ALL else fight.to_share // 2 if portion == Portion.HALF else 1
    fight.to_share -= points
    composure = fight.sheets[victim.index].composure
    lost = min(victim.hp, max(0, points - composure))
    hurt(fight, victim, lost, speaker.index)
    emit(fight, DebateEvent.SHAKES, speaker.index, victim.index, lost=lost, left=victim.hp, composure=composure)
    if victim.hp == 0:
        put_out(fight, victim, Status.SURRENDERED)
    _ask_victim(fight, speaker)
