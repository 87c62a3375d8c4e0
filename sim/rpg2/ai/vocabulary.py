"""RPG 2.0's words for tactics files, and its questions as a person reads them."""

from enum import IntEnum

from ...core.state import Move
from ...interface.vocabulary import Measure, Order, Preference, TacticsVocabulary
from ..format.spec import Rpg2Spec
from ..narration import weapon_name
from ..rules.tables import Spot
from ..state import (
    Action,
    Defence,
    FireMode,
    Posture,
    PotionSlot,
    Question,
    Resistance,
    ShieldZone,
    SpellSlot,
    Spray,
    Timing,
    WeaponSlot,
)
from .conditions import Heuristic, Sign
from .magic import Lore

_STRIKE, _SHOOT = (Action.STRIKE,), (Action.SHOOT,)
_AIM = (
    Preference(Question.ACTION, Action.AIMED_STRIKE, instead_of=_STRIKE),
    Preference(Question.ACTION, Action.AIMED_SHOT, instead_of=_SHOOT),
)


def _go(text: str, move: Move) -> Order:
    return Order(
        text, Preference(Question.ACTION, Action.STAND_UP, Action.MOVE), Preference(Question.FOOTWORK, move), move=move
    )


def _instead_of_a_blow(text: str, action: Action) -> Order:
    return Order(text, Preference(Question.ACTION, action, instead_of=_STRIKE))


def _fire(text: str, mode: FireMode, *more: Preference) -> Order:
    return Order(text, Preference(Question.FIRE_MODE, mode), *more)


def _by_lore(text: str, heuristic: Lore, *questions: Question) -> Order:
    action = Preference(
        Question.ACTION, heuristic=heuristic, among=(Action.POTION if heuristic == Lore.POTION else Action.CAST,)
    )
    return Order(text, action, *(Preference(question, heuristic=heuristic) for question in questions))


_TENDING = (Question.FOOTWORK, Question.APPROACH, Question.PATIENT)
_IN_NEED = "an ally who is fallen, dying, at a third of its hit points, badly poisoned or unhinged"

ORDERS = {
    "attack all out": Order("take the offensive posture", Preference(Question.POSTURE, Posture.OFFENSIVE)),
    "defend": Order(
        "take the defensive posture",
        Preference(Question.ACTION, Action.STRIKE),
        Preference(Question.POSTURE, Posture.DEFENSIVE),
    ),
    "fight normally": Order(
        "strike plainly, in the normal posture",
        Preference(Question.ACTION, Action.STRIKE, instead_of=_STRIKE),
        Preference(Question.POSTURE, Posture.NORMAL),
    ),
    "close in": Order("close on the target", Preference(Question.FOOTWORK, Move.CLOSE)),
    "hold ground": Order(
        "stay put, and let them come",
        Preference(Question.ACTION, Action.STRIKE, instead_of=(Action.MOVE,)),
        Preference(Question.FOOTWORK, Move.STAY),
    ),
    "back away": Order("back away while acting", Preference(Question.FOOTWORK, Move.BACK_AWAY)),
    "take cover": _go("run for cover", Move.TAKE_COVER),
    "flee": _go("flee", Move.FLEE),
    "go to an ally": _go("go to an ally", Move.REACH_ALLY),
    "go to the objective": _go("make for the objective", Move.TO_GOAL),
    "aim head": Order("aim at the head", *_AIM, Preference(Question.SPOT, Spot.HEAD)),
    "aim": Order(
        "aim at the head or neck, whichever is less armoured",
        *_AIM,
        Preference(Question.SPOT, heuristic=Heuristic.BARE_SPOT),
    ),
    "aim arm": Order("aim at the right arm", *_AIM, Preference(Question.SPOT, Spot.RIGHT_ARM)),
    "aim leg": Order("aim at a leg", *_AIM, Preference(Question.SPOT, Spot.RIGHT_LEG)),
    "strike": _instead_of_a_blow("strike to wound, without charging", Action.STRIKE),
    "knock out": _instead_of_a_blow("strike to knock out", Action.KNOCK_OUT),
    "disarm": _instead_of_a_blow("strike to disarm", Action.DISARM),
    "charge": _instead_of_a_blow("charge when there is room", Action.CHARGE),
    "melee": Order(
        "fight hand to hand instead of shooting",
        Preference(Question.ACTION, Action.STRIKE, instead_of=(Action.SHOOT, Action.RELOAD)),
    ),
    "shoot": Order("shoot instead of closing in", Preference(Question.ACTION, Action.SHOOT, instead_of=(Action.MOVE,))),
    "throw": Order(
        "throw a spare weapon or an explosive when the throw is at -2 or better, never catching an ally",
        Preference(Question.ACTION, heuristic=Heuristic.THROW, among=(Action.THROW,)),
        Preference(Question.WEAPON, heuristic=Heuristic.THROWN_WEAPON),
        Preference(Question.TARGET, heuristic=Heuristic.THROW_TARGET),
    ),
    "keep firing": Order(
        "change to a loaded weapon instead of reloading",
        Preference(Question.ACTION, Action.SHOOT, instead_of=(Action.RELOAD,)),
    ),
    "fight on": Order(
        "strike with what is left instead of picking a weapon up",
        Preference(Question.ACTION, Action.STRIKE, instead_of=(Action.PICK_UP,)),
    ),
    "stay down": Order(
        "go on shooting from the ground", Preference(Question.ACTION, Action.SHOOT, instead_of=(Action.STAND_UP,))
    ),
    "target unguarded": Order(
        "strike at an enemy with no defence left, first one who has yet to act",
        Preference(Question.TARGET, heuristic=Heuristic.UNGUARDED),
    ),
    "target best odds": Order(
        "go for the enemy who is both most dangerous and easiest to fell, first one who has yet to act",
        Preference(Question.TARGET, heuristic=Heuristic.BEST_TARGET),
        Preference(Question.APPROACH, heuristic=Heuristic.BEST_TARGET),
    ),
    "finish": Order("finish off a helpless enemy nearby", Preference(Question.ACTION, Action.FINISH)),
    "first aid": Order(
        "give first aid to whoever nearby is bleeding, or has a stopped heart",
        Preference(Question.ACTION, Action.FIRST_AID),
    ),
    "best weapon": Order(
        "use its deadliest weapon, or its surest to knock out",
        Preference(Question.WEAPON, heuristic=Heuristic.BEST_WEAPON),
    ),
    "shoot plainly": Order("shoot without aiming", Preference(Question.ACTION, Action.SHOOT, instead_of=_SHOOT)),
    "quick": _fire("fire quickly", FireMode.QUICK),
    "precision": _fire("use precision fire", FireMode.PRECISION),
    "short burst": _fire("fire a short burst", FireMode.SHORT_BURST),
    "long burst": _fire("fire a long burst", FireMode.LONG_BURST),
    "spray": _fire("sweep a long burst over all it can", FireMode.LONG_BURST, Preference(Question.SPRAY, Spray.WIDEN)),
    "delay": Order("let the others act first", Preference(Question.TIMING, Timing.DELAY)),
    "duck": Order(
        "dodge a shot or a spell when the dodge is under 7 or more, even at the cost of its action",
        Preference(Question.DEFENCE, heuristic=Heuristic.LIKELY_DODGE),
        Preference(Question.RESISTANCE, heuristic=Lore.DUCK),
    ),
    "shield low": Order("hold the shield low", Preference(Question.SHIELD, ShieldZone.BOTTOM)),
    "shield middle": Order("hold the shield over the body", Preference(Question.SHIELD, ShieldZone.MIDDLE)),
    "parry": Order("parry rather than dodge", Preference(Question.DEFENCE, Defence.PARRY)),
    "dodge": Order(
        "always dodge, even at the cost of its action",
        Preference(Question.DEFENCE, Defence.DODGE),
        Preference(Question.RESISTANCE, Resistance.DODGE),
    ),
    "cast": _by_lore(
        "cast its first attack spell that it can pay for and that has a target in range", Lore.CAST, Question.SPELL
    ),
    "overspend": _by_lore(
        "cast its first attack spell that has a target in range, paying up to half its hit points",
        Lore.OVERSPEND,
        Question.SPELL,
    ),
    "heal": _by_lore(f"cast a spell that helps {_IN_NEED}", Lore.HEAL, Question.SPELL, *_TENDING),
    "potion": _by_lore(f"use a potion on itself or {_IN_NEED}", Lore.POTION, Question.POTION, *_TENDING),
    "duel": Order("duel an enemy mage", Preference(Question.ACTION, Action.DUEL)),
    "counter": Order(
        "shield itself from a spell when the test is under 4 or more",
        Preference(Question.COUNTER, heuristic=Lore.COUNTER),
    ),
    "douse": Order("put out flames on itself or an ally nearby", Preference(Question.ACTION, Action.DOUSE)),
    "get clear": Order("leave a place that harms it", Preference(Question.ACTION, Action.GET_CLEAR)),
}

MEASURES = {
    "attack value": Measure(Sign.ATTACK_VALUE, "{who} attacks under {amount}", steps=(8, 11, 14)),
    "COR": Measure(Sign.COR, "{who} has a COR of {amount}", steps=(5, 7, 10)),
    "head armour": Measure(Sign.HEAD_ARMOUR, "{who} wears head armour that stops {amount} on average", steps=(1, 3)),
    "damage": Measure(Sign.DAMAGE, "{who} has a weapon that does {amount} on average", steps=(4, 6, 9)),
    "armour": Measure(Sign.ARMOUR, "{who} wears chest armour that stops {amount} on average", steps=(1, 3, 6)),
    "dodge value": Measure(Sign.DODGE, "{who} dodges under {amount}", steps=(8, 11, 14)),
    "speed": Measure(Sign.SPEED, "{who} can move {amount} metres a round", steps=(5, 10)),
    "bursts": Measure(Sign.BURSTS, "{who} can fire a burst", "{who} cannot fire a burst"),
    "knock out pays": Measure(
        Sign.KNOCK_OUT_PAYS,
        "{who} would fell its target sooner by a knock-out",
        "{who} would fell its target sooner by wounds",
    ),
    "charge pays": Measure(
        Sign.CHARGE_PAYS,
        "{who} would do better to charge than to walk up and strike twice",
        "{who} would gain nothing by a charge",
    ),
    "spell pays": Measure(
        Sign.SPELL_PAYS,
        "{who} would do more with a spell than with its weapon",
        "{who} would do more with its weapon than with a spell",
    ),
    "clearing pays": Measure(
        Sign.CLEARING_PAYS,
        "{who} has weaker enemies between it and the objective",
        "{who} has a free way to the objective, or stronger enemies",
    ),
    "all out": Measure(Sign.ALL_OUT, "{who} is in the offensive posture", "{who} is not in the offensive posture"),
    "shield": Measure(Sign.SHIELD, "{who} bears a shield", "{who} bears no shield"),
    "armed": Measure(Sign.ARMED, "{who} holds a weapon", "{who} holds no weapon"),
    "in melee": Measure(Sign.IN_MELEE, "{who} has declared melee", "{who} has not declared melee"),
    "on guard": Measure(Sign.ON_GUARD, "{who} has a defence left this round", "{who} has no defence left this round"),
    "prone": Measure(Sign.PRONE, "{who} is on the ground", "{who} is on its feet"),
    "bleeding": Measure(Sign.BLEEDING, "{who} is bleeding", "{who} is not bleeding"),
    "helpless": Measure(Sign.HELPLESS, "{who} is bound or paralysed", "{who} is neither bound nor paralysed"),
    "burning": Measure(Sign.BURNING, "{who} is on fire", "{who} is not on fire"),
    "poisoned": Measure(Sign.POISONED, "{who} is poisoned", "{who} is not poisoned"),
    "in danger": Measure(Sign.IN_HAZARD, "{who} is in a place that harms it", "{who} is in a safe place"),
    "caster": Measure(Sign.CASTER, "{who} can cast a spell", "{who} cannot cast a spell"),
    "magic": Measure(Sign.MAGIC, "{who} has {amount} magic points", steps=(3, 8, 15)),
    "casting value": Measure(Sign.CASTING, "{who} casts under {amount}", steps=(10, 14)),
    "sanity": Measure(Sign.SANITY, "{who} has {amount} sanity points", steps=(5, 10)),
    "doses": Measure(Sign.DOSES, "{who} has {amount} doses of potion", steps=(1, 3)),
}

PROMPTS = {
    Question.ACTION: "What does {fighter} declare?",
    Question.WEAPON: "Which weapon does {fighter} use?",
    Question.POSTURE: "Which posture does {fighter} take?",
    Question.FIRE_MODE: "How does {fighter} fire?",
    Question.FOOTWORK: "Does {fighter} move? A move halves the value of any action.",
    Question.TIMING: "It is the turn of {fighter}. Act now?",
    Question.APPROACH: "Whom does {fighter} go to?",
    Question.TARGET: "Whom does {fighter} attack?",
    Question.SPOT: "Where does {fighter} aim?",
    Question.SPRAY: "Does {fighter} widen the burst?",
    Question.NEXT_IN_SPRAY: "Who else does {fighter} catch in the burst?",
    Question.DEFENCE: "How does {fighter} defend?",
    Question.SHIELD: "Where does {fighter} hold the shield?",
    Question.CHAIN: "Does {fighter} chain another blow?",
    Question.PATIENT: "Whom does {fighter} tend?",
    Question.SPELL: "Which spell does {fighter} cast?",
    Question.POTION: "Which potion does {fighter} use?",
    Question.COUNTER: "Does {fighter} raise a shield of magic against the spell?",
    Question.RESISTANCE: "Does {fighter} resist the spell? A dodge costs an action not yet taken.",
}


def _label(option: IntEnum, spec: Rpg2Spec) -> str | None:
    if isinstance(option, SpellSlot | PotionSlot):
        return (spec.spells if isinstance(option, SpellSlot) else spec.potions)[option].name
    return weapon_name(spec, option) if isinstance(option, WeaponSlot) else None


VOCABULARY = TacticsVocabulary(
    orders=ORDERS,
    measures=MEASURES,
    prompts=PROMPTS,
    label=_label,
    shoots=lambda sheet: sheet.shooters | sheet.throwables != 0,
    reactions=frozenset({Question.DEFENCE, Question.SHIELD, Question.CHAIN, Question.COUNTER, Question.RESISTANCE}),
    unbalanced=("knock_out", "aim"),
    habit="keep its target or take the nearest, close in, and attack with its first weapon, in the normal posture or"
    " with single shots. Parry or dodge, whichever is likelier, but never lose an action to dodge a shot.",
)
