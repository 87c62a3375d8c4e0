"""Fluid's words for tactics files, and its questions as a person reads them."""

from enum import IntEnum

from ..craft import Craft, Order, Wish, danger, health, shooting_range
from ..field import Move
from ..rule import implements, lowest_bit
from .body import arm_score, weapon_stat
from .spec import FluidSpec
from .state import Action, Amount, Arm, FluidFight, FluidFighter, OffHand, Pace, Prepare, Question, TraitSlot
from .telling import arm_name
from .traits import weapon_skill


def _go(text: str, move: Move, *more: Wish) -> Order:
    leave = Wish(Question.ACTION, Action.MOVE, Action.DISENGAGE)
    return Order(text, leave, Wish(Question.FOOTWORK, move), *more, move=move)


ORDERS = {
    "attack all out": Order("make a furious attack of 2", Wish(Question.PREPARE, Prepare.FURIOUS)),
    "defend": Order("go into full defence", Wish(Question.ACTION, Action.DEFEND)),
    "close in": Order(
        "close on the target at a double move", Wish(Question.FOOTWORK, Move.CLOSE), Wish(Question.PACE, Pace.DOUBLE)
    ),
    "hold ground": Order("stay put, and let them come", Wish(Question.ACTION, Action.WAIT, instead_of=(Action.MOVE,))),
    "back away": _go("break off and back away", Move.BACK_AWAY),
    "take cover": _go("run for cover", Move.TAKE_COVER),
    "flee": _go("break off and flee at a double move", Move.FLEE, Wish(Question.PACE, Pace.DOUBLE)),
    "go to an ally": _go("go to an ally", Move.REACH_ALLY),
    "go to the objective": _go("make for the objective", Move.TO_GOAL),
}

PROMPTS = {
    Question.ACTION: "What does {fighter} do?",
    Question.NEXT: "Does {fighter} do anything more this round?",
    Question.WEAPON: "Which weapon does {fighter} take?",
    Question.TARGET: "Whom does {fighter} attack?",
    Question.SPREAD: "Does {fighter} add another target?",
    Question.PREPARE: "Does {fighter} add anything to the roll?",
    Question.TRAIT: "Which Trait does {fighter} add?",
    Question.SECOND_WEAPON: "Which second weapon does {fighter} strike with?",
    Question.THRUST: "Which secret thrust does {fighter} try?",
    Question.ZONE: "Where does {fighter} aim?",
    Question.AMOUNT: "How many points does {fighter} put into it?",
    Question.SPLIT: "Does {fighter} take the advantages or disadvantages as dice, or as points?",
    Question.AFTER: "Does {fighter} pay to raise the score?",
    Question.FOOTWORK: "Where does {fighter} go?",
    Question.PACE: "How far does {fighter} go?",
    Question.APPROACH: "Whom does {fighter} go to?",
    Question.DEFENCE: "How does {fighter} defend?",
    Question.PARRY_WITH: "What does {fighter} parry with?",
    Question.VICTIM: "Who gets a share of the damage of {fighter}?",
    Question.EFFECT: "What does {fighter} do with the damage?",
    Question.PART: "Which part does {fighter} hit?",
    Question.ALLY: "Whom does {fighter} help?",
    Question.GIFT: "What does {fighter} give?",
    Question.LENT_TRAIT: "Which Trait does {fighter} lend?",
}


def _label(option: IntEnum, spec: FluidSpec) -> str | None:
    if isinstance(option, Arm | OffHand):
        return arm_name(spec, option)
    if type(option) is TraitSlot:
        return list(spec.skills)[option]
    return str(option.value) if type(option) is Amount and option else None


CRAFT = Craft(
    orders=ORDERS,
    prompts=PROMPTS,
    label=_label,
    reactions=frozenset(
        {Question.DEFENCE, Question.PARRY_WITH, Question.AFTER, Question.VICTIM, Question.EFFECT, Question.PART}
    ),
    unbalanced=("feint",),
)


@implements(health)
def _health(fight: FluidFight, fighter: FluidFighter) -> float:
    """A full character can bear as much again in wounds as it has RES."""
    sheet = fight.sheets[fighter.index]
    if sheet.minion:
        return max(0, fighter.hp) / sheet.max_hp
    return (max(0, fighter.hp) + max(0, sheet.max_hp - fighter.wound_total)) / (2 * sheet.max_hp)


@implements(danger)
def _danger(fight: FluidFight, fighter: FluidFighter) -> float:
    arm = lowest_bit(fighter.usable)
    total = (
        fighter.stats[weapon_stat(fight, fighter, arm)] + weapon_skill(fight, fighter, arm) + arm_score(fighter, arm)
    )
    return 0.0 if fight.sheets[fighter.index].helpless else 1.0 * max(0, total)


@implements(shooting_range)
def _shooting_range(fight: FluidFight, fighter: FluidFighter) -> float:
    return fight.sheets[fighter.index].weapons[lowest_bit(fighter.usable)].range
