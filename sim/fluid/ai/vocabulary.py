"""Fluid's words for tactics files, and its questions as a person reads them."""

from enum import IntEnum

from ...core.state import Move
from ...interface.vocabulary import Measure, Order, Preference, TacticsVocabulary
from ...language.translation import tr
from .. import state
from ..format.spec import FluidSpec
from ..narration import arm_name
from ..state import (
    Action,
    After,
    Amount,
    Arm,
    CastingTime,
    Defence,
    Effect,
    Gift,
    OffHand,
    Pace,
    Part,
    Prepare,
    Prolong,
    Question,
    SpellSlot,
    Split,
    Spread,
    TraitSlot,
    Zone,
)
from .conditions import Sign
from .estimates import LARGEST_MATCHED_FEINT, WORTH_PRESSING
from .heuristics import ALL, WORTH_PROLONGING, Heuristic, Rolls, coded
from .magic import FOR_EACH_MORE, LEAST_TOTAL, School

BEST_SPLIT = "take one advantage as a die and the rest as points; take a lone disadvantage as a point, and more as dice"

_STRIKE, _SHOOT = (Action.STRIKE,), (Action.SHOOT,)
_ANSWERS: dict[Heuristic, tuple[int, ...]] = {
    Heuristic.STRONG_TRAIT: (Prepare.ADD_TRAIT,),
    Heuristic.RESCUE: (Action.HEAL,),
    Heuristic.LEND: (Action.ASSIST,),
    Heuristic.PRESS: (state.Next.EXTRA_ACTION,),
    Heuristic.PROLONG: (Prolong.SPEND_RES,),
}


def _go(text: str, move: Move, *more: Preference) -> Order:
    leave = Preference(Question.ACTION, Action.MOVE, Action.DISENGAGE)
    return Order(text, leave, Preference(Question.FOOTWORK, move), *more, move=move)


def _heuristic(question: Question, heuristic: Heuristic, first: int = 0, second: int = 0) -> Preference:
    among = (second,) if heuristic in (Heuristic.PREPARE, Heuristic.TURN_ROLL) else _ANSWERS.get(heuristic, ())
    return Preference(question, heuristic=coded(heuristic, first, second), among=among)


def _points(measure: state.Measure, points: int) -> Preference:
    return _heuristic(Question.AMOUNT, Heuristic.POINTS, measure, points)


def _fury(points: int) -> Order:
    preference = Preference(Question.PREPARE, Prepare.FURIOUS)
    return Order(f"make a furious attack of {points}", preference, _points(state.Measure.FURY, points))


def _spend(text: str, rolls: Rolls, points: int, *reserves: Prepare) -> Order:
    measures = sorted(
        {state.Measure.RES_BEFORE if r is Prepare.SPEND_RES else state.Measure.STAT_BEFORE for r in reserves}
    )
    preferences = [_heuristic(Question.PREPARE, Heuristic.PREPARE, rolls, reserve) for reserve in reserves]
    return Order(text, *preferences, *(_points(measure, points) for measure in measures))


def _turn(text: str, gap: int, *means: After) -> Order:
    return Order(text, *(_heuristic(Question.AFTER, Heuristic.TURN_ROLL, gap, after) for after in means))


def _aim(text: str, zone: Zone, parts: tuple[Part, ...], *more: Preference) -> Order:
    return Order(
        text,
        Preference(Question.PREPARE, Prepare.AIM),
        Preference(Question.ZONE, zone),
        Preference(Question.PART, *parts),
        *more,
    )


def _again(text: str, use: state.Use, actions: int) -> Order:
    return Order(text, _heuristic(Question.NEXT, Heuristic.ACT_AGAIN, use, actions))


def _cast(kind: str, whom: str, school: School) -> Order:
    heuristic = coded(Heuristic.SPELL, school)
    details = (
        Preference(question, heuristic=heuristic) for question in (Question.SPELL, Question.SPELL_TARGET, Question.AREA)
    )
    text = (
        f"cast at once its best {kind} on {whom}, if stat and Trait less disadvantages come to {LEAST_TOTAL}, "
        f"counting {FOR_EACH_MORE} for each further one in the area"
    )
    return Order(text, Preference(Question.ACTION, heuristic=heuristic, among=(Action.CAST,)), *details)


_BEST_WEAPON = _heuristic(Question.WEAPON, Heuristic.BEST_WEAPON)
_STATS = (Prepare.SPEND_OTHER_STAT, Prepare.SPEND_STAT)

ORDERS = {
    # Moving.
    "close in": Order(
        "close on the target at a double move",
        Preference(Question.FOOTWORK, Move.CLOSE),
        Preference(Question.PACE, Pace.DOUBLE),
    ),
    "hold ground": Order(
        "stay put, and let them come",
        Preference(Question.ACTION, instead_of=(Action.MOVE, Action.STRIKE), heuristic=coded(Heuristic.STAY)),
    ),
    "back away": _go("break off and back away", Move.BACK_AWAY),
    "take cover": _go("run for cover", Move.TAKE_COVER),
    "flee": _go("break off and flee at a double move", Move.FLEE, Preference(Question.PACE, Pace.DOUBLE)),
    "go to an ally": _go("go to an ally", Move.REACH_ALLY),
    "go to the objective": _go("make for the objective", Move.TO_GOAL),
    "double move": Order("make any move a double one", Preference(Question.PACE, Pace.DOUBLE)),
    # Attacking.
    "fight normally": Order(
        "strike plainly, adding nothing to the roll",
        Preference(Question.ACTION, Action.STRIKE, instead_of=_STRIKE),
        _heuristic(Question.PREPARE, Heuristic.PREPARE, Rolls.ATTACKS, Prepare.READY),
    ),
    "best weapon": Order("use the weapon whose stat, Trait and score add up highest", _BEST_WEAPON),
    "melee": Order(
        "fight hand to hand instead of shooting",
        Preference(Question.ACTION, Action.STRIKE, Action.MOVE, instead_of=_SHOOT),
        _heuristic(Question.WEAPON, Heuristic.BEST_BLADE),
    ),
    "shoot": Order("shoot instead of closing in", Preference(Question.ACTION, Action.SHOOT, instead_of=(Action.MOVE,))),
    "charge": Order("charge when there is room", Preference(Question.ACTION, Action.CHARGE, instead_of=_STRIKE)),
    "feint": Order(
        "feint by as much as its AGI", Preference(Question.PREPARE, Prepare.FEINT), _points(state.Measure.FEINT, ALL)
    ),
    "measured feint": Order(
        f"feint by its AGI, less the points above {LARGEST_MATCHED_FEINT} that its target has too",
        Preference(Question.PREPARE, Prepare.FEINT),
        _heuristic(Question.AMOUNT, Heuristic.MEASURED_FEINT),
    ),
    "small feint": Order("feint by 2", Preference(Question.PREPARE, Prepare.FEINT), _points(state.Measure.FEINT, 2)),
    "attack all out": _fury(2),
    "attack wildly": _fury(5),
    "two weapons": Order("strike with a weapon in each hand", Preference(Question.PREPARE, Prepare.TWO_WEAPONS)),
    "thrust": Order("try its best secret thrust", Preference(Question.PREPARE, Prepare.THRUST)),
    "sweep": Order(
        "sweep at two enemies in reach, in even shares", Preference(Question.ACTION, Action.SWEEP, instead_of=_STRIKE)
    ),
    "wide sweep": Order(
        "sweep at all the enemies in reach, in even shares",
        Preference(Question.ACTION, Action.SWEEP, instead_of=_STRIKE),
        Preference(Question.SPREAD, Spread.ONE_MORE),
    ),
    "volley": Order(
        "fire at two enemies, in even shares", Preference(Question.ACTION, Action.VOLLEY, instead_of=_SHOOT)
    ),
    "strike twice": _again("strike a second time in the round", state.Use.MELEE, 2),
    "keep striking": _again("strike as many times a round as it may", state.Use.MELEE, ALL),
    "press a lead": Order(
        f"strike again at one who cannot strike back, or while it would still lead by {WORTH_PRESSING}",
        _heuristic(Question.NEXT, Heuristic.PRESS),
    ),
    "shoot twice": _again("shoot a second time in the round, if extra_shots allows it", state.Use.SHOT, 2),
    "keep shooting": _again("shoot as many times a round as extra_shots allows", state.Use.SHOT, ALL),
    "pick off": Order(
        "of those that it can attack, take the one that does most harm for the time that it takes to fell",
        _heuristic(Question.TARGET, Heuristic.PREY),
        _heuristic(Question.VICTIM, Heuristic.PREY),
    ),
    "finish": Order("finish off a fallen enemy nearby", Preference(Question.ACTION, Action.FINISH)),
    # What damage becomes.
    "share damage": Order(
        "when it beats several minions, give each just enough damage to drop it",
        _heuristic(Question.AMOUNT, Heuristic.PORTION),
    ),
    "stun": _aim(
        "aim at the head, and turn half the damage into a stun of one round",
        Zone.HEAD,
        (Part.HEAD,),
        Preference(Question.EFFECT, Effect.STUN),
        _heuristic(Question.AMOUNT, Heuristic.HALF),
    ),
    "blind": _aim(
        "aim at the head, and turn half the damage into a blinding of one round",
        Zone.HEAD,
        (Part.HEAD,),
        Preference(Question.EFFECT, Effect.BLIND),
        _heuristic(Question.AMOUNT, Heuristic.HALF),
    ),
    "disarm": _aim(
        "aim at the hand, and give up 3 damage to send the weapon flying",
        Zone.HAND,
        (Part.RIGHT_ARM, Part.LEFT_ARM),
        Preference(Question.EFFECT, Effect.DISARM),
    ),
    "trip": Order("give up some damage to knock the target down", Preference(Question.EFFECT, Effect.TRIP)),
    "push": Order("give up 3 damage to push the target out of reach", Preference(Question.EFFECT, Effect.PUSH)),
    "break armour": Order("give up damage to take 1 off the armour", Preference(Question.EFFECT, Effect.HARM_ARMOUR)),
    "break weapon": Order("give up damage to take 1 off the weapon", Preference(Question.EFFECT, Effect.HARM_WEAPON)),
    # Defending.
    "defend": Order("go into full defence", Preference(Question.ACTION, Action.DEFEND)),
    "dodge": Order(
        "dodge rather than parry, with its best Trait",
        Preference(Question.DEFENCE, Defence.DODGE),
        _heuristic(Question.PREPARE, Heuristic.PREPARE, Rolls.DEFENCES, Prepare.FIRST_TRAIT),
    ),
    "parry": Order("parry rather than dodge, even a shot", Preference(Question.DEFENCE, Defence.PARRY)),
    "best defence": Order(
        "parry or dodge, whichever has the higher stat and Trait",
        _heuristic(Question.DEFENCE, Heuristic.BEST_DEFENCE),
        _heuristic(Question.PREPARE, Heuristic.PREPARE, Rolls.DEFENCES, Prepare.FIRST_TRAIT),
    ),
    # Dice, Traits and reserves.
    "best split": Order(BEST_SPLIT, _heuristic(Question.SPLIT, Heuristic.BEST_SPLIT)),
    "points": Order("take all advantages and disadvantages as points", Preference(Question.SPLIT, Split.ALL_POINTS)),
    "use a trait": Order(
        "give a roll that has no Trait the best one that suits", Preference(Question.PREPARE, Prepare.FIRST_TRAIT)
    ),
    "multiple traits": Order(
        "add every Trait that suits, for 1 RES each",
        Preference(Question.PREPARE, Prepare.FIRST_TRAIT, Prepare.ADD_TRAIT),
    ),
    "strong traits": Order(
        "add a further Trait, for 1 RES, when it is worth 2 advantages or more",
        Preference(Question.PREPARE, Prepare.FIRST_TRAIT),
        _heuristic(Question.PREPARE, Heuristic.STRONG_TRAIT, 2),
    ),
    "spend": _spend("spend 1 RES before each attack", Rolls.ATTACKS, 1, Prepare.SPEND_RES),
    "spend hard": _spend("spend 3 RES before each attack", Rolls.ATTACKS, 3, Prepare.SPEND_RES),
    "spend everything": _spend("spend all its RES before an attack", Rolls.ATTACKS, ALL, Prepare.SPEND_RES),
    "spend spare stat": _spend(
        "before a blow, spend 2 of FOR or AGI, whichever it does not roll", Rolls.ATTACKS, 2, Prepare.SPEND_OTHER_STAT
    ),
    "last effort": _spend(
        "spend all the RES and stat points that it can before an attack", Rolls.ATTACKS, ALL, Prepare.SPEND_RES, *_STATS
    ),
    "spend after": _turn("when a roll fails by 2 or less, spend RES to save it", 2, After.SPEND_RES),
    "strain after": _turn(
        "when a roll fails by 2 or less, spend stat points to save it", 2, After.SPEND_OTHER_STAT, After.SPEND_STAT
    ),
    "buy success": _turn("when a roll fails by 2 or less, take a wound to succeed", 2, After.BUY_SUCCESS),
    "buy dearly": _turn("when a roll fails by 5 or less, take a wound to succeed", 5, After.BUY_SUCCESS),
    "cling to life": Order(
        "after a failed survival test, spend CON or VOL if that makes it a success",
        _heuristic(Question.AFTER, Heuristic.SURVIVE),
    ),
    # Magic.
    "attack spell": _cast("damaging spell", "an enemy, sparing allies", School.ATTACK),
    "hampering spell": _cast("hampering spell", "an enemy not yet under it, sparing allies", School.HAMPERING),
    "protective spell": _cast("ward or blessing", "an ally not yet under it", School.PROTECTION),
    "healing spell": _cast("healing spell", "an ally who is wounded or at half RES", School.HEALING),
    "slow casting": Order(
        "take five rounds over a spell that is not prepared",
        Preference(Question.CASTING_TIME, CastingTime.PREPARED, CastingTime.FIVE_ROUNDS),
    ),
    "power spells": _spend("put 2 RES into each spell", Rolls.SPELLS, 2, Prepare.SPEND_RES),
    "overpower spells": _spend("put 4 RES into each spell", Rolls.SPELLS, 4, Prepare.SPEND_RES),
    "brief spells": Order(
        "give a lasting spell one round, and the rest as strength", _heuristic(Question.AMOUNT, Heuristic.INTENSITY, 1)
    ),
    "prolong": Order(
        f"spend 1 RES to prolong a spell of strength {WORTH_PROLONGING} or more",
        _heuristic(Question.PROLONG, Heuristic.PROLONG),
    ),
    "break off": Order("try to break off", Preference(Question.ACTION, Action.DISENGAGE)),
    # Allies.
    "first aid": Order(
        "give first aid to whoever is bleeding or unconscious nearby",
        _heuristic(Question.ACTION, Heuristic.RESCUE),
        _heuristic(Question.ALLY, Heuristic.NEEDIEST),
    ),
    "tend wounds": Order(
        "treat the worst hurt of the wounded nearby",
        Preference(Question.ACTION, Action.HEAL),
        _heuristic(Question.ALLY, Heuristic.NEEDIEST),
    ),
    "assist": Order(
        "lend the nearest ally a Trait of 3 or more that its own weapon does not use",
        _heuristic(Question.ACTION, Heuristic.LEND),
        Preference(Question.GIFT, Gift.TRAIT),
        _heuristic(Question.LENT_TRAIT, Heuristic.SPARE_TRAIT),
    ),
    "give res": Order(
        "give the nearest ally 2 RES for its next action",
        Preference(Question.ACTION, Action.ASSIST),
        Preference(Question.GIFT, Gift.RES),
        _points(state.Measure.RES_GIVEN, 2),
    ),
}

MEASURES = {
    "skill": Measure(Sign.SKILL, "{who} has {amount} in its weapon's stat and Trait together", steps=(6, 8, 10)),
    "lead": Measure(Sign.LEAD, "{who} leads its target by {amount} in stat and Trait", steps=(1, 3, 5)),
    "lag": Measure(Sign.LAG, "{who} trails its target by {amount} in stat and Trait", steps=(1, 3, 5)),
    "AGI": Measure(Sign.AGI, "{who} has an AGI of {amount}", steps=(4, 6)),
    "armour": Measure(Sign.ARMOUR, "{who} has {amount} of armour", steps=(1, 2, 3)),
    "wounds": Measure(Sign.WOUNDS, "{who} has wounds totalling {amount}", steps=(1, 3, 6)),
    "actions": Measure(Sign.ACTIONS, "{who} has taken {amount} actions this round", steps=(1, 2, 3)),
    "medicine": Measure(Sign.MEDICINE, "{who} has {amount} in a Trait for medicine", steps=(1, 3)),
    "minion": Measure(Sign.MINION, "{who} is a minion", "{who} is no minion"),
    "armed": Measure(Sign.ARMED, "{who} holds a weapon", "{who} holds no weapon"),
    "prone": Measure(Sign.PRONE, "{who} is on the ground", "{who} is on its feet"),
    "hampered": Measure(
        Sign.HAMPERED, "{who} is stunned, blinded or entangled", "{who} is not stunned, blinded or entangled"
    ),
    "defenceless": Measure(Sign.DEFENCELESS, "{who} cannot defend itself", "{who} can defend itself"),
    "defending": Measure(Sign.DEFENDING, "{who} is in full defence", "{who} is not in full defence"),
    "faster": Measure(Sign.FASTER, "{who} has a higher INI than its target", "{who} has no higher INI than its target"),
    "bleeding": Measure(Sign.BLEEDING, "{who} is bleeding", "{who} is not bleeding"),
    "SAN": Measure(Sign.SAN, "{who} has {amount} SAN", steps=(3, 6)),
    "trauma": Measure(Sign.TRAUMA, "{who} has traumas totalling {amount}", steps=(1, 3)),
    "prepared spells": Measure(Sign.PREPARED, "{who} has {amount} spells prepared", steps=(1, 3)),
    "caster": Measure(Sign.CASTER, "{who} knows spells", "{who} knows no spell"),
    "incanting": Measure(Sign.INCANTING, "{who} is part-way through a spell", "{who} has no spell under way"),
    "warded": Measure(Sign.WARDED, "{who} is under a ward", "{who} is under no ward"),
    "horror": Measure(Sign.HORROR, "{who} is a horror", "{who} is no horror"),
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
    Question.SPELL: "Which spell does {fighter} cast?",
    Question.CASTING_TIME: "How long does {fighter} take over it?",
    Question.SPELL_TARGET: "On whom does {fighter} cast it?",
    Question.AREA: "How wide does {fighter} make it?",
    Question.PROLONG: "A spell of {fighter} is ending. Prolong it?",
}


_LABELS: dict[tuple[type, int], str] = {
    (type(option), option): text
    for option, text in (
        (Action.DEFEND, "full defence"),
        (Action.CAST, "cast a spell"),
        (Action.HEAL, "give first aid"),
        (Prepare.READY, "nothing more"),
        (Prepare.FIRST_TRAIT, "use its best Trait"),
        (Prepare.ADD_TRAIT, "add a Trait, for 1 RES"),
        (Prepare.SPEND_RES, "spend RES"),
        (Prepare.SPEND_STAT, "spend the stat rolled"),
        (Prepare.SPEND_OTHER_STAT, "spend the other stat that bears on the roll"),
        (After.ACCEPT, "keep the score"),
        (After.SPEND_RES, "spend 2 RES a point"),
        (After.SPEND_STAT, "spend 2 of the stat rolled a point"),
        (After.SPEND_OTHER_STAT, "spend 2 of the other stat a point"),
        (After.BUY_SUCCESS, "take a wound to succeed"),
        (Effect.WOUND, "deal it as damage"),
    )
}


def _label(option: IntEnum, spec: FluidSpec) -> str | None:
    if isinstance(option, Arm | OffHand):
        return arm_name(spec, option)
    if type(option) is TraitSlot:
        return list(spec.skills)[option]
    if type(option) is SpellSlot:
        return spec.spells[option].name
    if type(option) is Amount:
        return str(option.value) if option else None
    return tr(_LABELS.get((type(option), option), ""))


VOCABULARY = TacticsVocabulary(
    orders=ORDERS,
    measures=MEASURES,
    prompts=PROMPTS,
    label=_label,
    shoots=lambda sheet: sheet.shooters != 0,
    reactions=frozenset(
        {
            Question.DEFENCE,
            Question.PARRY_WITH,
            Question.AFTER,
            Question.VICTIM,
            Question.EFFECT,
            Question.PART,
            Question.PROLONG,
        }
    ),
    unbalanced=("feint",),
    habit="keep its target or take the nearest, close in, and attack once a round with its first weapon and that"
    " weapon's Trait. Take every advantage as a die, spend nothing, and dodge any shot.",
)
