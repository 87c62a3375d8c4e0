"""Who should treat a patient, and how."""

from ...core.rule import implements, rule
from ...core.state import NOBODY
from ...core.ties import is_better
from ...mechanics.field import FAR, is_friend
from ..rules.care import care_pool, needs
from ..rules.movement import can_reach
from ..rules.recovery import choose_carer
from ..rules.tables import GRAVE, MOST_REGAINED
from ..state import Action, DeusExFight, DeusExFighter
from .estimates import chance


@rule
def worth_of_care(fight: DeusExFight, carer: DeusExFighter, patient: DeusExFighter, action: int, lost: int) -> float:
    """For the dying, the chance of saving them. For others, the points regained on average."""
    pool, difficulty, worth = care_pool(fight, carer, action), fight.rules.care_difficulty, 0.0
    if action == Action.FIRST_AID:
        return chance(pool, lost, difficulty)
    points = patient.hp if action == Action.MEDICINE else patient.stress
    if (patient.dies_in if action == Action.MEDICINE else patient.despairs_in) > 0:
        return chance(pool, lost, difficulty + (0 if fight.rules.care_stabilises else 2 * (GRAVE + 1 - points)))
    for regained in range(1, MOST_REGAINED + 1):
        worth += chance(pool, lost, difficulty + 2 * regained)
    return worth


@rule
def best_care(fight: DeusExFight, carer: DeusExFighter, patient: DeusExFighter, lost: int) -> int:
    first_aid = worth_of_care(fight, carer, patient, Action.FIRST_AID, lost)
    medicine = worth_of_care(fight, carer, patient, Action.MEDICINE, lost)
    return Action.MEDICINE if medicine > first_aid else Action.FIRST_AID


@implements(choose_carer)
def _best_carer(fight: DeusExFight, patient: DeusExFighter, talks: bool) -> tuple[int, int]:
    best, best_action, most = NOBODY, int(Action.WAIT), 0.0
    for index in range(fight.setup.fighter_count):
        carer = fight.fighters[index]
        if carer.can_care and carer.team == patient.team and not (talks and index == patient.index):
            action = int(Action.PSYCHOLOGY) if talks else best_care(fight, carer, patient, carer.care_dice_lost)
            worth = worth_of_care(fight, carer, patient, action, carer.care_dice_lost)
            if is_better(fight, patient, index, -worth, best, -most):
                best, best_action, most = index, action, worth
    return best, best_action


@rule
def dying_friend(fight: DeusExFight, carer: DeusExFighter) -> int:
    """The ally with the least time left whom it could treat this round, or NOBODY."""
    found, least = NOBODY, FAR
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        dying = other.dies_in > 0 and is_friend(carer, other) and needs(fight, carer, other, Action.FIRST_AID)
        if dying and can_reach(fight, carer, other) and is_better(fight, carer, index, other.dies_in, found, least):
            found, least = index, other.dies_in
    return found
