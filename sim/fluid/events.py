"""What can happen in a Fluid skirmish, and how a replay words it."""

from typing import Any

from ..core.declared import Declared
from ..core.events import Cast, Events, Line, LoggedEvent
from ..core.state import NOBODY
from ..interface.narration import counted, said, spoken
from ..interface.spec import MOST_ROUNDS
from ..language.translation import tr
from .questions import Action, Arm, CastingTime, Part, Zone
from .rules.d10 import Rank, advantages_text
from .rules.spells import AREA_RADII
from .state import Condition, Stat, Use

_ATTACKS = {
    Action.STRIKE: "attacks",
    Action.CHARGE: "charges",
    Action.SWEEP: "sweeps at",
    Action.SHOOT: "shoots at",
    Action.VOLLEY: "aims part of a volley at",
    Action.FINISH: "goes to finish",
}
_ROLLS = {
    Use.MELEE: "against {target}",
    Use.SHOT: "to hit {target}",
    Use.PARRY: "to parry with {weapon}",
    Use.DODGE: "to dodge",
    Use.DISENGAGE: "to break off",
    Use.MEDICINE: "to treat {target}",
    Use.SURVIVAL: "to survive",
    Use.WILL: "to stay conscious",
    Use.SPELL: "to cast",
    Use.RESISTANCE: "to resist",
    Use.SANITY: "to bear the shock",
}
_OUTCOMES = {
    Rank.CRITICAL_FAILURE: "tears reality, to whatever ill effect the game master likes",
    Rank.MAJOR_FAILURE: "goes wrong",
    Rank.FAILURE: "fails",
    Rank.MARGINAL_FAILURE: "works only feebly",
    Rank.MARGINAL_SUCCESS: "just works",
} | dict.fromkeys((Rank.SUCCESS, Rank.MAJOR_SUCCESS, Rank.CRITICAL_SUCCESS), "works")
_FACES = {9: ": any part", 10: ": two parts"}


def arm_name(spec: Any, arm: int) -> str:
    return said(Arm(arm)) if arm >= Arm.SHIELD else spec.weapons[arm].name


def _arm(arm: int, event: LoggedEvent, cast: Cast) -> str:
    return tr("armour") if arm == NOBODY else arm_name(cast.specs[event.actor], arm)


def _trait(slot: int, event: LoggedEvent, cast: Cast) -> str:
    name, score = list(cast.specs[event.actor].skills.items())[slot]
    return f"{name} {score}"


def _spell(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return cast.specs[event.actor].spells[slot].name


def _rounds(count: int, event: LoggedEvent, cast: Cast) -> str:
    if count == MOST_ROUNDS:
        return tr("the rest of the fight")
    return counted(count, "{count} round", "{count} rounds") if count else tr("this round")


def _res_change(change: int, event: LoggedEvent, cast: Cast) -> str:
    if change < 0:
        return tr(", and costs {change} RES", change=-change)
    return tr(", and {change} RES comes back", change=change) if change else ""


def _armour(armour: int, event: LoggedEvent, cast: Cast) -> str:
    return tr(", less {armour} of armour: {left}", armour=armour, left=event.fields["left"]) if armour else ""


def _sight(horror: int, event: LoggedEvent, cast: Cast) -> str:
    return tr("an ally's death") if horror == NOBODY else tr("the sight of {names}", names=cast.names[horror])


RESERVES = {NOBODY: "RES"} | {stat: stat.name for stat in Stat}


def _reserve(stat: int, event: LoggedEvent, cast: Cast) -> str:
    return RESERVES[stat]


def _disadvantages(count: int, event: LoggedEvent, cast: Cast) -> str:
    return counted(count, "{count} disadvantage", "{count} disadvantages")


def _purpose(use: int, event: LoggedEvent, cast: Cast) -> str:
    return tr(_ROLLS[Use(use)], target=cast.names[event.target], weapon=_arm(event.fields["arm"], event, cast))


def _critical(rank: int, event: LoggedEvent, cast: Cast) -> str:
    return tr(", a {rank}", rank=said(Rank(rank))) if rank in (Rank.CRITICAL_FAILURE, Rank.CRITICAL_SUCCESS) else ""


def _hampering(condition: int, event: LoggedEvent, cast: Cast) -> str:
    strength, span = event.fields["strength"], _rounds(event.fields["rounds"], event, cast)
    if condition == Condition.NUMBED:
        return tr("has a numb hand for {span}", span=span)
    cost = {
        Condition.SLOWED: tr("{strength} m less", strength=strength),
        Condition.WARDED: tr("{strength} more armour", strength=strength),
        Condition.BLESSED: counted(strength, "{count} advantage", "{count} advantages"),
    }.get(Condition(condition), _disadvantages(strength, event, cast))
    return tr("is {state}: {cost} for {span}", state=said(Condition(condition)), cost=cost, span=span)


class Event(Events):
    WATCHES = Line("3.1", "{actor} keeps watch: {score} on PER [{dice}].", score=int)
    WAITS = Line("4", "{actor} waits.")
    DOUBLES = Line("4.2", "{actor} has made a double move, and takes a disadvantage on the next action.")
    STANDS_UP = Line("4.3.1", "{actor} gets up.")
    PICKS_UP = Line("4.4.1", "{actor} picks up the {arm}.", arm=_arm)
    BREAKS_OFF = Line("4.3.2", "{actor} breaks off.")
    HELD = Line("4.3.2", "{actor} cannot get away.")
    GUARDS = Line("4.3.2", "{actor} goes into full defence.")
    PAUSES = Line("4.3.2", "{actor} gets 1 RES back in the pause, and has {res}.", res=int)
    PRESSES = Line("4.3.2", "{actor} goes on to action {number} of the round.", number=int)
    ATTACKS = Line("4.3", "{actor} {verb} {target} with {arm}.", verb=_ATTACKS, arm=_arm)
    LOSES_TARGET = Line("4.3", "{actor} has nobody left within reach.")
    LENDS = Line("4.3.2", "{actor} lends {trait} to {target}, for 1 RES.", trait=_trait)
    GIVES = Line("4.3.2", "{actor} gives {target} {points} of its {reserve}.", points=int, reserve=_reserve)
    ADDS_TRAIT = Line(
        "3.2",
        "{actor} adds {trait}, worth {gain}{cost}.",
        trait=_trait,
        gain=advantages_text,
        cost={0: "", 1: ", for 1 RES"},
    )
    SPENDS = Line("3.2", "{actor} spends {points} {reserve} before the roll.", points=int, reserve=_reserve)
    TWO_WEAPONS = Line("4.3.2", "{actor} strikes with the {arm} too.", arm=_arm)
    AIMS = Line(
        "4.3.2",
        "{actor} aims{zone}, for {cost}.",
        zone={NOBODY: ""} | {zone: f" at the {spoken(zone)}" for zone in Zone},
        cost=_disadvantages,
    )
    FURIOUS = Line("4.3.2", "{actor} attacks furiously: -{cost} to the score, +{gain} to damage.", cost=int, gain=int)
    FEINTS = Line("4.3.2", "{actor} feints: +{points} to the score, -{points} to damage.", points=int)
    THRUSTS = Line("4.3.2", "{actor} tries a secret thrust: {trait}.", trait=_trait)
    WEIGHS = Line("3.2", "{actor} has {net} {purpose}{reasons}.", purpose=_purpose, net=advantages_text, arm=int)
    ROLLS = Line(
        "3.4",
        "{actor} scores {score} on {stat}{modifiers}{critical} [{dice}].",
        score=int,
        critical=_critical,
        stat=_reserve,
    )
    TESTS = Line(
        "3.1", "{actor} scores {score} on {stat}{modifiers}: {rank} [{dice}].", score=int, rank=Rank, stat=_reserve
    )
    SPENDS_AFTER = Line(
        "3.2",
        "{actor} spends {points} {reserve} to raise the score to {score}.",
        points=int,
        reserve=_reserve,
        score=int,
    )
    BUYS = Line("3.2", "{actor} takes a negative Trait of {size} to raise the score to {score}.", size=int, score=int)
    MISSES = Line("4.4", "{actor} misses {target}, {score} to {defence}.", score=int, defence=int)
    BEATS = Line(
        "4.4.1",
        "{actor} beats {target}{others}, {score} to {defence}: {points} damage{modifiers}.",
        score=int,
        defence=int,
        points=int,
        others=lambda count, event, cast: counted(count, " and {count} other", " and {count} others") if count else "",
    )
    HITS = Line("4.4.1", "{target} is hit for {points}{armour}.", points=int, armour=_armour, left=int)
    THRUST_LANDS = Line("4.3.2", "{actor} lands {trait} on {target}.", trait=_trait)
    PUSHES = Line("4.4.1", "{actor} turns {points} of the damage into a push on {target}.", points=int)
    FALLS = Line("4.4.1", "{actor} is knocked to the ground.")
    HAMPERED = Line("4.3.1", "{actor} {hampering}.", hampering=_hampering, strength=int, rounds=int)
    DROPS = Line("4.4.1", "{actor} loses the {arm}, which falls {metres} m away.", arm=_arm, metres=int)
    HARMS = Line("4.4.1", "The {arm} of {actor} is damaged: its score is now {score}.", arm=_arm, score=int)
    LOSES_RES = Line("4.4.2", "{actor} takes {damage}, and has {res} RES.", damage=int, res=int)
    LOCATION = Line(
        "4.4.2",
        "{actor} rolls for the location{face}{shift} [{dice}].",
        face=lambda face, event, cast: tr(_FACES.get(face, "")),
        shift=lambda shift, event, cast: tr(", and may shift it by {shift}", shift=shift) if shift else "",
    )
    WOUNDED = Line(
        "4.4.2",
        "{actor} suffers a wound of {size}{part}; wounds now total {total}.",
        size=int,
        part={NOBODY: ""} | {part: f" to the {spoken(part)}" for part in Part},
        total=int,
    )
    MAIMED = Line("4.4.3", "The wound costs {actor} a limb or an organ.")
    BLEEDS = Line("4.4.3", "{actor} is bleeding, and will test again with {burden}.", burden=_disadvantages)
    STOPS_BLEEDING = Line("4.4.3", "{actor} stops bleeding.")
    TENDS = Line(
        "4.5", "After the fight, {actor} tends {target}, and scores {score}: {rank} [{dice}].", score=int, rank=Rank
    )
    BLEEDS_ON = Line(
        "4.4.3",
        "After the fight, {actor} bleeds through {tests}, and {fate}.",
        tests=lambda count, event, cast: counted(count, "{count} more survival test", "{count} more survival tests"),
        fate={0: "pulls through", 1: "does not survive"},
    )
    COMA = Line("4.4.3", "{actor} falls into a coma.")
    FAINTS = Line("4.4.3", "{actor} loses consciousness.")
    ADRENALINE = Line("4.4.3", "{actor} has a rush of adrenaline.")
    SHRUGS_OFF = Line("4.4.3", "Adrenaline spares {actor} a survival test.")
    HEALS = Line("4.5", "{actor} takes {points} off the wounds of {target}.", points=int)
    CASTS = Line(
        "5",
        "{actor} casts {spell}{time} on {target}{area}.",
        spell=_spell,
        area=lambda area, event, cast: tr(" and all within {radius} m", radius=AREA_RADII[area]) * (area > 0),
        time={time: ", prepared," * (time == CastingTime.PREPARED) for time in CastingTime},
    )
    INCANTS = Line("5.3", "{actor} incants {spell}, with {left} to go.", spell=_spell, left=_rounds)
    LOSES_SPELL = Line("5.3", "{actor} breaks off the incantation of {spell}.", spell=_spell)
    SPELL_ENDS_IN = Line("5.4", "The spell of {actor} {outcome}{res}.", outcome=_OUTCOMES, res=_res_change)
    RESISTS = Line("5.5", "{actor} escapes the spell, {defence} to {score}.", defence=int, score=int)
    DRAINS = Line("5.6", "{actor} steals {points} RES from {target}, and has {res}.", points=int, res=int)
    MENDS = Line(
        "5.5",
        "{actor} heals {target}, who has {mended}{res} RES.",
        mended=lambda points, event, cast: tr("{points} less in wounds and ", points=points) * (points > 0),
        res=int,
    )
    PROLONGS = Line(
        "5.5",
        "{actor} spends {points} {reserve} to prolong the spell on {target} for {rounds}.",
        points=int,
        reserve=_reserve,
        rounds=_rounds,
    )
    SHOCKED = Line("4.4.4", "{actor} faces {sight}.", sight=_sight)
    LOSES_SAN = Line("4.4.4", "{actor} takes a shock of {points}, and has {san} SAN.", points=int, san=int)
    TRAUMA = Line("4.4.4", "{actor} suffers a trauma of {size}; traumas now total {total}.", size=int, total=int)
    ACTS_AGAIN = Line("4.3.2", "{actor} takes an extra action, with no disadvantage.")
    REGENERATES = Line("4.5", "The wounds of {actor} lessen by {mended}, and its RES is {res}.", mended=int, res=int)


class Reason(Declared):
    """Where an advantage, a point of a score or a point of damage comes from."""

    TRAITS = "Traits"
    FLAWS = "negative Traits"
    EDGE = "edge"
    SPENT = "points spent"
    HELP = "an ally's help"
    POSITION = "position"
    NUMBERS = "outnumbering"
    CHARGE = "charge"
    LIGHTER = "lighter equipment"
    TWO_WEAPONS = "two weapons"
    AIM = "aim"
    EXTRA_ACTION = "extra action"
    REPEAT = "same action or Trait"
    DOUBLE_MOVE = "double move"
    WOUNDS = "wounds"
    CONDITION = "condition"
    LIGHT = "poor light"
    RANGE = "range"
    COVER = "cover"
    MOVING_TARGET = "moving target"
    HANDICAP = "equipment"
    STRESS = "stress of the fight"
    CRITICAL_WOUND = "critical wound"
    STAT = "stat"
    SHARE = "share of stat and Traits"
    DICE = "dice"
    POINTS = "taken as points"
    FEINT = "feint"
    FURY = "furious attack"
    FULL_DEFENCE = "full defence"
    MARGIN = "margin"
    WEAPON = "weapon"
    RETRY = "trying again"
    COMPLEXITY = "complexity"
    AREA = "area"
    CASTING_TIME = "casting time"
    BLESSING = "blessing"
    HORROR = "horror"
    TRAUMA = "trauma"
    ABILITY = "abilities"
