"""Fluid's words for tactics files, and its options as a person reads them."""

from enum import IntEnum

from ...core.state import Move
from ...interface.ground_words import errand_orders
from ...interface.vocabulary import Order, Preference, TacticsVocabulary, conditions_in
from ...language.translation import tr
from .. import questions
from ..events import arm_name
from ..format.spec import FluidSpec
from ..questions import Action, After, Defence, Effect, Measure, Next, Pace, Part, Prepare, Question, Zone
from ..state import FluidSheet, Use
from . import conditions, heuristics, magic
from .basic import better_defence
from .heuristics import ALL, LARGEST_MATCHED_FEINT, WORTH_PRESSING, WORTH_PROLONGING
from .magic import FOR_EACH_MORE, LEAST_TOTAL

BEST_SPLIT = "take one advantage as a die and the rest as points; take a lone disadvantage as a point, and more as dice"

_STRIKE, _SHOOT = (Action.STRIKE,), (Action.SHOOT,)
_ATTACKS, _DEFENCES, _SPELLS = 1 << Use.MELEE | 1 << Use.SHOT, 1 << Use.PARRY | 1 << Use.DODGE, 1 << Use.SPELL


def _go(text: str, move: Move, *more: Preference) -> Order:
    leave = Preference(Question.ACTION, Action.MOVE, Action.DISENGAGE)
    return Order(text, leave, Preference(Question.FOOTWORK, move), *more, move=move)


def _prepare(uses: int, preparation: Prepare) -> Preference:
    return Preference(Question.PREPARE, heuristic=heuristics.prepare, given=(uses, preparation), among=(preparation,))


def _points(measure: Measure, points: int) -> Preference:
    return Preference(Question.AMOUNT, heuristic=heuristics.points, given=(measure, points))


def _fury(points: int) -> Order:
    preference = Preference(Question.PREPARE, Prepare.FURIOUS)
    return Order(f"make a furious attack of {points}", preference, _points(Measure.FURY, points))


def _spend(text: str, uses: int, points: int, *reserves: Prepare) -> Order:
    measures = sorted({Measure.RES_BEFORE if each is Prepare.SPEND_RES else Measure.STAT_BEFORE for each in reserves})
    preferences = (*(_prepare(uses, each) for each in reserves), *(_points(each, points) for each in measures))
    return Order(text, *preferences, needs=_knows_spells if uses == _SPELLS else None)


def _save_roll(text: str, gap: int, *means: After) -> Order:
    save = heuristics.save_roll
    return Order(text, *(Preference(Question.AFTER, heuristic=save, given=(gap, way), among=(way,)) for way in means))


def _aim(text: str, zone: Zone, parts: tuple[Part, ...], effect: Effect, *more: Preference) -> Order:
    aim = (
        Preference(Question.PREPARE, Prepare.AIM),
        Preference(Question.ZONE, zone),
        Preference(Question.PART, *parts),
    )
    return Order(text, *aim, Preference(Question.EFFECT, effect), *more)


def _at_head(text: str, effect: Effect) -> Order:
    half = Preference(Question.AMOUNT, heuristic=heuristics.half_as_condition)
    return _aim(text, Zone.HEAD, (Part.HEAD,), effect, half)


def _again(text: str, use: Use, actions: int) -> Order:
    return Order(text, Preference(Question.NEXT, heuristic=heuristics.act_again, given=(use, actions)))


def _knows_spells(sheet: FluidSheet) -> bool:
    return sheet.spell_count > 0


def _cast(kind: str, whom: str, school: int) -> Order:
    asked = (Question.SPELL, Question.SPELL_TARGET, Question.AREA)
    details = (Preference(question, heuristic=magic.spell_choice, given=(school,)) for question in asked)
    cast = Preference(Question.ACTION, heuristic=magic.spell_choice, given=(school,), among=(Action.CAST,))
    text = (
        f"cast at once its best {kind} on {whom}, if stat and Trait less disadvantages come to {LEAST_TOTAL}, "
        f"counting {FOR_EACH_MORE} for each further one in the area"
    )
    return Order(text, cast, *details, needs=_knows_spells)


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
        Preference(Question.ACTION, instead_of=(Action.MOVE, Action.STRIKE), heuristic=heuristics.hold_ground),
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
        _prepare(_ATTACKS, Prepare.READY),
    ),
    "best weapon": Order(
        "use the weapon whose stat, Trait and score add up highest",
        Preference(Question.WEAPON, heuristic=heuristics.best_weapon, given=(False,)),
    ),
    "melee": Order(
        "fight hand to hand instead of shooting",
        Preference(Question.ACTION, Action.STRIKE, Action.MOVE, instead_of=_SHOOT),
        Preference(Question.WEAPON, heuristic=heuristics.best_weapon, given=(True,)),
    ),
    "shoot": Order("shoot instead of closing in", Preference(Question.ACTION, Action.SHOOT, instead_of=(Action.MOVE,))),
    "charge": Order("charge when there is room", Preference(Question.ACTION, Action.CHARGE, instead_of=_STRIKE)),
    "feint": Order(
        "feint by as much as its AGI", Preference(Question.PREPARE, Prepare.FEINT), _points(Measure.FEINT, ALL)
    ),
    "measured feint": Order(
        f"feint by its AGI, less the points above {LARGEST_MATCHED_FEINT} that its target has too",
        Preference(Question.PREPARE, Prepare.FEINT),
        Preference(Question.AMOUNT, heuristic=heuristics.measured_feint),
    ),
    "small feint": Order("feint by 2", Preference(Question.PREPARE, Prepare.FEINT), _points(Measure.FEINT, 2)),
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
        Preference(Question.SPREAD, questions.Spread.ONE_MORE),
    ),
    "volley": Order(
        "fire at two enemies, in even shares", Preference(Question.ACTION, Action.VOLLEY, instead_of=_SHOOT)
    ),
    "strike twice": _again("strike a second time in the round", Use.MELEE, 2),
    "keep striking": _again("strike as many times a round as it may", Use.MELEE, ALL),
    "press a lead": Order(
        f"strike again at one who cannot strike back, or while it would still lead by {WORTH_PRESSING}",
        Preference(Question.NEXT, heuristic=heuristics.press_a_lead, among=(Next.EXTRA_ACTION,)),
    ),
    "shoot twice": _again("shoot a second time in the round, if extra_shots allows it", Use.SHOT, 2),
    "keep shooting": _again("shoot as many times a round as extra_shots allows", Use.SHOT, ALL),
    "pick off": Order(
        "of those that it can attack, take the one that does most harm for the time that it takes to fell",
        Preference(Question.TARGET, heuristic=heuristics.best_target),
        Preference(Question.VICTIM, heuristic=heuristics.best_target),
    ),
    "finish": Order("finish off a fallen enemy nearby", Preference(Question.ACTION, Action.FINISH)),
    # What damage becomes.
    "share damage": Order(
        "when it beats several minions, give each just enough damage to drop it",
        Preference(Question.AMOUNT, heuristic=heuristics.enough_to_drop),
    ),
    "stun": _at_head("aim at the head, and turn half the damage into a stun of one round", Effect.STUN),
    "blind": _at_head("aim at the head, and turn half the damage into a blinding of one round", Effect.BLIND),
    "disarm": _aim(
        "aim at the hand, and give up 3 damage to send the weapon flying",
        Zone.HAND,
        (Part.RIGHT_ARM, Part.LEFT_ARM),
        Effect.DISARM,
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
        _prepare(_DEFENCES, Prepare.FIRST_TRAIT),
    ),
    "parry": Order("parry rather than dodge, even a shot", Preference(Question.DEFENCE, Defence.PARRY)),
    "best defence": Order(
        "parry or dodge, whichever has the higher stat and Trait",
        Preference(Question.DEFENCE, heuristic=better_defence),
        _prepare(_DEFENCES, Prepare.FIRST_TRAIT),
    ),
    # Dice, Traits and reserves.
    "best split": Order(BEST_SPLIT, Preference(Question.SPLIT, heuristic=heuristics.split)),
    "points": Order(
        "take all advantages and disadvantages as points", Preference(Question.SPLIT, questions.Split.ALL_POINTS)
    ),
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
        Preference(Question.PREPARE, heuristic=heuristics.strong_trait, given=(2,), among=(Prepare.ADD_TRAIT,)),
    ),
    "spend": _spend("spend 1 RES before each attack", _ATTACKS, 1, Prepare.SPEND_RES),
    "spend hard": _spend("spend 3 RES before each attack", _ATTACKS, 3, Prepare.SPEND_RES),
    "spend everything": _spend("spend all its RES before an attack", _ATTACKS, ALL, Prepare.SPEND_RES),
    "spend spare stat": _spend(
        "before a blow, spend 2 of FOR or AGI, whichever it does not roll", _ATTACKS, 2, Prepare.SPEND_OTHER_STAT
    ),
    "last effort": _spend(
        "spend all the RES and stat points that it can before an attack", _ATTACKS, ALL, Prepare.SPEND_RES, *_STATS
    ),
    "spend after": _save_roll("when a roll fails by 2 or less, spend RES to save it", 2, After.SPEND_RES),
    "strain after": _save_roll(
        "when a roll fails by 2 or less, spend stat points to save it", 2, After.SPEND_OTHER_STAT, After.SPEND_STAT
    ),
    "buy success": _save_roll("when a roll fails by 2 or less, take a wound to succeed", 2, After.BUY_SUCCESS),
    "buy dearly": _save_roll("when a roll fails by 5 or less, take a wound to succeed", 5, After.BUY_SUCCESS),
    "cling to life": Order(
        "after a failed survival test, spend CON or VOL if that makes it a success",
        Preference(Question.AFTER, heuristic=heuristics.survive),
    ),
    # Magic.
    "attack spell": _cast("damaging spell", "an enemy, sparing allies", magic.ATTACK),
    "hampering spell": _cast("hampering spell", "an enemy not yet under it, sparing allies", magic.HAMPERING),
    "protective spell": _cast("ward or blessing", "an ally not yet under it", magic.PROTECTION),
    "healing spell": _cast("healing spell", "an ally who is wounded or at half RES", magic.HEALING),
    "slow casting": Order(
        "take five rounds over a spell that is not prepared",
        Preference(Question.CASTING_TIME, questions.CastingTime.PREPARED, questions.CastingTime.FIVE_ROUNDS),
    ),
    "power spells": _spend("put 2 RES into each spell", _SPELLS, 2, Prepare.SPEND_RES),
    "overpower spells": _spend("put 4 RES into each spell", _SPELLS, 4, Prepare.SPEND_RES),
    "brief spells": Order(
        "give a lasting spell one round, and the rest as strength",
        Preference(Question.AMOUNT, heuristic=heuristics.one_round),
    ),
    "prolong": Order(
        f"spend 1 RES to prolong a spell of strength {WORTH_PROLONGING} or more",
        Preference(Question.PROLONG, heuristic=heuristics.prolong),
    ),
    "break off": Order("try to break off", Preference(Question.ACTION, Action.DISENGAGE)),
    # Allies.
    "first aid": Order(
        "give first aid to whoever is bleeding or unconscious nearby",
        Preference(Question.ACTION, heuristic=heuristics.first_aid, among=(Action.HEAL,)),
        Preference(Question.ALLY, heuristic=heuristics.neediest),
    ),
    "tend wounds": Order(
        "treat the worst hurt of the wounded nearby",
        Preference(Question.ACTION, Action.HEAL),
        Preference(Question.ALLY, heuristic=heuristics.neediest),
    ),
    "assist": Order(
        "lend the nearest ally a Trait of 3 or more that its own weapon does not use",
        Preference(Question.ACTION, heuristic=heuristics.lend_spare_trait, among=(Action.ASSIST,)),
        Preference(Question.GIFT, questions.Gift.TRAIT),
        Preference(Question.LENT_TRAIT, heuristic=heuristics.lend_spare_trait),
    ),
    "give res": Order(
        "give the nearest ally 2 RES for its next action",
        Preference(Question.ACTION, Action.ASSIST),
        Preference(Question.GIFT, questions.Gift.RES),
        _points(Measure.RES_GIVEN, 2),
    ),
}
ORDERS |= errand_orders(_go, ORDERS["hold ground"])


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
    if isinstance(option, questions.Arm | questions.OffHand):
        return arm_name(spec, option)
    if type(option) is questions.TraitSlot:
        return list(spec.skills)[option]
    if type(option) is questions.SpellSlot:
        return spec.spells[option].name
    if type(option) is questions.Amount:
        return str(option.value) if option else None
    return tr(_LABELS.get((type(option), option), ""))


VOCABULARY = TacticsVocabulary(
    orders=ORDERS,
    conditions=conditions_in(conditions),
    label=_label,
    shoots=lambda sheet: sheet.shooters != 0,
    unbalanced=("feint",),
    techniques=(
        *("feint", "aim", "thrust", "two_weapons", "stun", "blind", "disarm", "harm_equipment"),
        *("first_aid", "assist"),
    ),
    habit="keep its target or take the nearest, close in, and attack once a round with its first weapon and that"
    " weapon's Trait. Take every advantage as a die, spend nothing, and dodge any shot.",
)
