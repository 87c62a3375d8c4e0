"""The orders that RPG 2.0 gives tactics files."""

from enum import IntEnum

from ...core.state import Move
from ...interface.ground_words import errand_orders
from ...interface.vocabulary import Order, Preference, TacticsVocabulary, conditions_in
from ..events import weapon_name
from ..format.spec import Rpg2Spec
from ..questions import (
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
from ..rules.tables import Spot
from ..state import Rpg2Sheet
from . import conditions, heuristics
from .estimates import best_target
from .magic import attack_spell, cast_if_able, go_to_patient, likely_counter, needed_remedy, tend_if_needed


def _go(text: str, move: Move) -> Order:
    return Order(
        text, Preference(Question.ACTION, Action.STAND_UP, Action.MOVE), Preference(Question.FOOTWORK, move), move=move
    )


def _instead(action: Action, *usual: Action) -> Preference:
    """Declare an action where `basic` would declare one of the usual ones."""
    return Preference(Question.ACTION, action, instead_of=usual)


def _fire(text: str, mode: FireMode, *more: Preference) -> Order:
    return Order(text, Preference(Question.FIRE_MODE, mode), *more)


def _has_magic_or_potions(sheet: Rpg2Sheet) -> bool:
    return sheet.has_magic_or_potions or sheet.spell_count > 0


def _cast(text: str, overspends: bool) -> Order:
    action = Preference(Question.ACTION, heuristic=cast_if_able, given=(overspends,), among=(Action.CAST,))
    spell = Preference(Question.SPELL, heuristic=attack_spell, given=(overspends,))
    return Order(text, action, spell, needs=_has_magic_or_potions)


def _tend(text: str, action: Action, which: Question) -> Order:
    going = (Question.FOOTWORK, Question.APPROACH, Question.PATIENT)
    return Order(
        text,
        Preference(Question.ACTION, heuristic=tend_if_needed, given=(action,), among=(action,)),
        Preference(which, heuristic=needed_remedy, given=(action,)),
        *(Preference(question, heuristic=go_to_patient, given=(action,)) for question in going),
        needs=_has_magic_or_potions,
    )


_AIM = (_instead(Action.AIMED_STRIKE, Action.STRIKE), _instead(Action.AIMED_SHOT, Action.SHOOT))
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
        _instead(Action.STRIKE, Action.STRIKE),
        Preference(Question.POSTURE, Posture.NORMAL),
    ),
    "close in": Order("close on the target", Preference(Question.FOOTWORK, Move.CLOSE)),
    "hold ground": Order(
        "stay put, and let them come", _instead(Action.STRIKE, Action.MOVE), Preference(Question.FOOTWORK, Move.STAY)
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
        Preference(Question.SPOT, heuristic=heuristics.bare_spot),
    ),
    "aim arm": Order("aim at the right arm", *_AIM, Preference(Question.SPOT, Spot.RIGHT_ARM)),
    "aim leg": Order("aim at a leg", *_AIM, Preference(Question.SPOT, Spot.RIGHT_LEG)),
    "strike": Order("strike to wound, without charging", _instead(Action.STRIKE, Action.STRIKE)),
    "knock out": Order("strike to knock out", _instead(Action.KNOCK_OUT, Action.STRIKE)),
    "disarm": Order("strike to disarm", _instead(Action.DISARM, Action.STRIKE)),
    "charge": Order("charge when there is room", _instead(Action.CHARGE, Action.STRIKE)),
    "melee": Order("fight hand to hand instead of shooting", _instead(Action.STRIKE, Action.SHOOT, Action.RELOAD)),
    "shoot": Order("shoot instead of closing in", _instead(Action.SHOOT, Action.MOVE)),
    "throw": Order(
        "throw a spare weapon or an explosive when the throw is at -2 or better, never catching an ally",
        Preference(Question.ACTION, heuristic=heuristics.easy_throw, among=(Action.THROW,)),
        Preference(Question.WEAPON, heuristic=heuristics.easy_throw),
        Preference(Question.TARGET, heuristic=heuristics.blast_target),
    ),
    "keep firing": Order("change to a loaded weapon instead of reloading", _instead(Action.SHOOT, Action.RELOAD)),
    "fight on": Order(
        "strike with what is left instead of picking a weapon up", _instead(Action.STRIKE, Action.PICK_UP)
    ),
    "stay down": Order("go on shooting from the ground", _instead(Action.SHOOT, Action.STAND_UP)),
    "target unguarded": Order(
        "strike at an enemy with no defence left, first one who has yet to act",
        Preference(Question.TARGET, heuristic=heuristics.unguarded_target),
    ),
    "target best odds": Order(
        "go for the enemy who is both most dangerous and easiest to fell, first one who has yet to act",
        Preference(Question.TARGET, heuristic=best_target),
        Preference(Question.APPROACH, heuristic=best_target),
    ),
    "finish": Order("finish off a helpless enemy nearby", Preference(Question.ACTION, Action.FINISH)),
    "first aid": Order(
        "give first aid to whoever nearby is bleeding, or has a stopped heart",
        Preference(Question.ACTION, Action.FIRST_AID),
    ),
    "best weapon": Order(
        "use its deadliest weapon, or its surest to knock out",
        Preference(Question.WEAPON, heuristic=heuristics.weapon_for_action),
    ),
    "shoot plainly": Order("shoot without aiming", _instead(Action.SHOOT, Action.SHOOT)),
    "quick": _fire("fire quickly", FireMode.QUICK),
    "precision": _fire("use precision fire", FireMode.PRECISION),
    "short burst": _fire("fire a short burst", FireMode.SHORT_BURST),
    "long burst": _fire("fire a long burst", FireMode.LONG_BURST),
    "spray": _fire("sweep a long burst over all it can", FireMode.LONG_BURST, Preference(Question.SPRAY, Spray.WIDEN)),
    "delay": Order("let the others act first", Preference(Question.TIMING, Timing.DELAY)),
    "duck": Order(
        "dodge a shot or a spell when the dodge is under 7 or more, even at the cost of its action",
        Preference(Question.DEFENCE, heuristic=heuristics.likely_dodge),
        Preference(Question.RESISTANCE, heuristic=heuristics.likely_dodge),
    ),
    "shield low": Order("hold the shield low", Preference(Question.SHIELD, ShieldZone.BOTTOM)),
    "shield middle": Order("hold the shield over the body", Preference(Question.SHIELD, ShieldZone.MIDDLE)),
    "parry": Order("parry rather than dodge", Preference(Question.DEFENCE, Defence.PARRY)),
    "dodge": Order(
        "always dodge, even at the cost of its action",
        Preference(Question.DEFENCE, Defence.DODGE),
        Preference(Question.RESISTANCE, Resistance.DODGE),
    ),
    "cast": _cast("cast its first attack spell that it can pay for and that has a target in range", overspends=False),
    "overspend": _cast(
        "cast its first attack spell that has a target in range, paying up to half its hit points", overspends=True
    ),
    "heal": _tend(f"cast a spell that helps {_IN_NEED}", Action.CAST, Question.SPELL),
    "potion": _tend(f"use a potion on itself or {_IN_NEED}", Action.POTION, Question.POTION),
    "duel": Order("duel an enemy mage", Preference(Question.ACTION, Action.DUEL), needs=_has_magic_or_potions),
    "counter": Order(
        "shield itself from a spell when the test is under 4 or more",
        Preference(Question.COUNTER, heuristic=likely_counter),
    ),
    "douse": Order("put out flames on itself or an ally nearby", Preference(Question.ACTION, Action.DOUSE)),
    "get clear": Order("leave a place that harms it", Preference(Question.ACTION, Action.GET_CLEAR)),
}
ORDERS |= errand_orders(_go, ORDERS["hold ground"])


def _label(option: IntEnum, spec: Rpg2Spec) -> str | None:
    if isinstance(option, SpellSlot | PotionSlot):
        return (spec.spells if isinstance(option, SpellSlot) else spec.potions)[option].name
    return weapon_name(spec, option) if isinstance(option, WeaponSlot) else None


VOCABULARY = TacticsVocabulary(
    orders=ORDERS,
    conditions=conditions_in(conditions),
    label=_label,
    shoots=lambda sheet: sheet.shooters | sheet.throwables != 0,
    unbalanced=("knock_out", "aim"),
    techniques=("knock_out", "disarm", "aim", "precision", "first_aid", "potion", "duel"),
    habit="keep its target or take the nearest, close in, and attack with its first weapon, in the normal posture or"
    " with single shots. Parry or dodge, whichever is likelier, but never lose an action to dodge a shot.",
)
