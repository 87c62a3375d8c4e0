"""Fluid's events in words."""

from collections import Counter
from collections.abc import Iterator

from ..core.events import Cast, Line, LoggedEvent
from ..core.state import NOBODY
from ..interface.narration import counted, said, spoken
from ..interface.spec import MOST_ROUNDS
from ..language.translation import tr
from .events import Event, Reason
from .format.spec import FluidSpec
from .rules.body import suffers
from .rules.d10 import Rank, advantages_text
from .rules.spells import AREA_RADII
from .state import Action, Arm, CastingTime, Condition, FluidFight, FluidFighter, Part, Stat, Use, Zone

REASONS = {reason: spoken(reason) for reason in Reason} | {
    Reason.TRAITS: "Traits",
    Reason.FLAWS: "negative Traits",
    Reason.SPENT: "points spent",
    Reason.HELP: "an ally's help",
    Reason.NUMBERS: "outnumbering",
    Reason.LIGHTER: "lighter equipment",
    Reason.REPEAT: "same action or Trait",
    Reason.LIGHT: "poor light",
    Reason.HANDICAP: "equipment",
    Reason.STRESS: "stress of the fight",
    Reason.SHARE: "share of stat and Traits",
    Reason.POINTS: "taken as points",
    Reason.FURY: "furious attack",
    Reason.RETRY: "trying again",
}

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


def arm_name(spec: FluidSpec, arm: int) -> str:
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
    return (
        tr(", and costs {change} RES", change=-change)
        if change < 0
        else tr(", and {change} RES comes back", change=change) * (change > 0)
    )


def _reserve(stat: int, event: LoggedEvent, cast: Cast) -> str:
    return "RES" if stat == NOBODY else Stat(stat).name


def _disadvantages(count: int, event: LoggedEvent, cast: Cast) -> str:
    return counted(count, "{count} disadvantage", "{count} disadvantages")


def _purpose(use: int, event: LoggedEvent, cast: Cast) -> str:
    return tr(_ROLLS[Use(use)], target=cast.names[event.target], weapon=_arm(event.values[2], event, cast))


def _critical(rank: int, event: LoggedEvent, cast: Cast) -> str:
    return tr(", a {rank}", rank=said(Rank(rank))) if rank in (Rank.CRITICAL_FAILURE, Rank.CRITICAL_SUCCESS) else ""


def _hampering(condition: int, event: LoggedEvent, cast: Cast) -> str:
    _, strength, rounds = event.values[:3]
    span = _rounds(rounds, event, cast)
    if condition == Condition.NUMBED:
        return tr("has a numb hand for {span}", span=span)
    cost = {
        Condition.SLOWED: tr("{strength} m less", strength=strength),
        Condition.WARDED: tr("{strength} more armour", strength=strength),
        Condition.BLESSED: counted(strength, "{count} advantage", "{count} advantages"),
    }.get(Condition(condition), _disadvantages(strength, event, cast))
    return tr("is {state}: {cost} for {span}", state=said(Condition(condition)), cost=cost, span=span)


LINES = {
    Event.WATCHES: Line("3.1", "{actor} keeps watch: {score} on PER [{dice}].", score=int),
    Event.WAITS: Line("4", "{actor} waits."),
    Event.DOUBLES: Line("4.2", "{actor} has made a double move, and takes a disadvantage on the next action."),
    Event.STANDS_UP: Line("4.3.1", "{actor} gets up."),
    Event.PICKS_UP: Line("4.4.1", "{actor} picks up the {arm}.", arm=_arm),
    Event.BREAKS_OFF: Line("4.3.2", "{actor} breaks off."),
    Event.HELD: Line("4.3.2", "{actor} cannot get away."),
    Event.GUARDS: Line("4.3.2", "{actor} goes into full defence."),
    Event.PAUSES: Line("4.3.2", "{actor} gets 1 RES back in the pause, and has {res}.", res=int),
    Event.PRESSES: Line("4.3.2", "{actor} goes on to action {number} of the round.", number=int),
    Event.ATTACKS: Line("4.3", "{actor} {verb} {target} with {arm}.", verb=_ATTACKS, arm=_arm),
    Event.LOSES_TARGET: Line("4.3", "{actor} has nobody left within reach."),
    Event.LENDS: Line("4.3.2", "{actor} lends {trait} to {target}, for 1 RES.", trait=_trait),
    Event.GIVES: Line("4.3.2", "{actor} gives {target} {points} of its {reserve}.", points=int, reserve=_reserve),
    Event.ADDS_TRAIT: Line(
        "3.2",
        "{actor} adds {trait}, worth {gain}{cost}.",
        trait=_trait,
        gain=advantages_text,
        cost={0: "", 1: ", for 1 RES"},
    ),
    Event.SPENDS: Line("3.2", "{actor} spends {points} {reserve} before the roll.", points=int, reserve=_reserve),
    Event.TWO_WEAPONS: Line("4.3.2", "{actor} strikes with the {arm} too.", arm=_arm),
    Event.AIMS: Line(
        "4.3.2",
        "{actor} aims{zone}, for {cost}.",
        zone={NOBODY: ""} | {zone: f" at the {spoken(zone)}" for zone in Zone},
        cost=_disadvantages,
    ),
    Event.FURIOUS: Line(
        "4.3.2", "{actor} attacks furiously: -{cost} to the score, +{gain} to damage.", cost=int, gain=int
    ),
    Event.FEINTS: Line("4.3.2", "{actor} feints: +{points} to the score, -{points} to damage.", points=int),
    Event.THRUSTS: Line("4.3.2", "{actor} tries a secret thrust: {trait}.", trait=_trait),
    Event.WEIGHS: Line("3.2", "{actor} has {net} {purpose}{reasons}.", purpose=_purpose, net=advantages_text),
    Event.ROLLS: Line(
        "3.4",
        "{actor} scores {score} on {stat}{modifiers}{critical} [{dice}].",
        score=int,
        critical=_critical,
        stat=_reserve,
    ),
    Event.TESTS: Line(
        "3.1", "{actor} scores {score} on {stat}{modifiers}: {rank} [{dice}].", score=int, rank=Rank, stat=_reserve
    ),
    Event.SPENDS_AFTER: Line(
        "3.2",
        "{actor} spends {points} {reserve} to raise the score to {score}.",
        points=int,
        reserve=_reserve,
        score=int,
    ),
    Event.BUYS: Line(
        "3.2", "{actor} takes a negative Trait of {size} to raise the score to {score}.", size=int, score=int
    ),
    Event.MISSES: Line("4.4", "{actor} misses {target}, {score} to {defence}.", score=int, defence=int),
    Event.BEATS: Line(
        "4.4.1",
        "{actor} beats {target}{others}, {score} to {defence}: {points} damage{modifiers}.",
        score=int,
        defence=int,
        points=int,
        others=lambda count, event, cast: counted(count, " and {count} other", " and {count} others") if count else "",
    ),
    Event.HITS: Line(
        "4.4.1",
        "{target} is hit for {points}{armour}.",
        points=int,
        armour=lambda armour, event, cast: (
            tr(", less {armour} of armour: {left}", armour=armour, left=event.values[2]) if armour else ""
        ),
    ),
    Event.THRUST_LANDS: Line("4.3.2", "{actor} lands {trait} on {target}.", trait=_trait),
    Event.PUSHES: Line("4.4.1", "{actor} turns {points} of the damage into a push on {target}.", points=int),
    Event.FALLS: Line("4.4.1", "{actor} is knocked to the ground."),
    Event.HAMPERED: Line("4.3.1", "{actor} {hampering}.", hampering=_hampering),
    Event.DROPS: Line("4.4.1", "{actor} loses the {arm}, which falls {metres} m away.", arm=_arm, metres=int),
    Event.HARMS: Line("4.4.1", "The {arm} of {actor} is damaged: its score is now {score}.", arm=_arm, score=int),
    Event.LOSES_RES: Line("4.4.2", "{actor} takes {damage}, and has {res} RES.", damage=int, res=int),
    Event.LOCATION: Line(
        "4.4.2",
        "{actor} rolls for the location{face}{shift} [{dice}].",
        face=lambda face, event, cast: tr(_FACES.get(face, "")),
        shift=lambda shift, event, cast: tr(", and may shift it by {shift}", shift=shift) if shift else "",
    ),
    Event.WOUNDED: Line(
        "4.4.2",
        "{actor} suffers a wound of {size}{part}; wounds now total {total}.",
        size=int,
        part={NOBODY: ""} | {part: f" to the {spoken(part)}" for part in Part},
        total=int,
    ),
    Event.MAIMED: Line("4.4.3", "The wound costs {actor} a limb or an organ."),
    Event.BLEEDS: Line("4.4.3", "{actor} is bleeding, and will test again with {burden}.", burden=_disadvantages),
    Event.STOPS_BLEEDING: Line("4.4.3", "{actor} stops bleeding."),
    Event.TENDS: Line(
        "4.5", "After the fight, {actor} tends {target}, and scores {score}: {rank} [{dice}].", score=int, rank=Rank
    ),
    Event.BLEEDS_ON: Line(
        "4.4.3",
        "After the fight, {actor} bleeds through {tests}, and {fate}.",
        tests=lambda count, event, cast: counted(count, "{count} more survival test", "{count} more survival tests"),
        fate={0: "pulls through", 1: "does not survive"},
    ),
    Event.COMA: Line("4.4.3", "{actor} falls into a coma."),
    Event.FAINTS: Line("4.4.3", "{actor} loses consciousness."),
    Event.ADRENALINE: Line("4.4.3", "{actor} has a rush of adrenaline."),
    Event.SHRUGS_OFF: Line("4.4.3", "Adrenaline spares {actor} a survival test."),
    Event.HEALS: Line("4.5", "{actor} takes {points} off the wounds of {target}.", points=int),
    Event.CASTS: Line(
        "5",
        "{actor} casts {spell}{time} on {target}{area}.",
        spell=_spell,
        area=lambda area, event, cast: tr(" and all within {radius} m", radius=AREA_RADII[area]) * (area > 0),
        time={time: ", prepared," * (time == CastingTime.PREPARED) for time in CastingTime},
    ),
    Event.INCANTS: Line("5.3", "{actor} incants {spell}, with {left} to go.", spell=_spell, left=_rounds),
    Event.LOSES_SPELL: Line("5.3", "{actor} breaks off the incantation of {spell}.", spell=_spell),
    Event.SPELL_ENDS_IN: Line("5.4", "The spell of {actor} {outcome}{res}.", outcome=_OUTCOMES, res=_res_change),
    Event.RESISTS: Line("5.5", "{actor} escapes the spell, {defence} to {score}.", defence=int, score=int),
    Event.DRAINS: Line("5.6", "{actor} steals {points} RES from {target}, and has {res}.", points=int, res=int),
    Event.MENDS: Line(
        "5.5",
        "{actor} heals {target}, who has {mended}{res} RES.",
        mended=lambda points, event, cast: tr("{points} less in wounds and ", points=points) * (points > 0),
        res=int,
    ),
    Event.PROLONGS: Line(
        "5.5",
        "{actor} spends {points} {reserve} to prolong the spell on {target} for {rounds}.",
        points=int,
        reserve=_reserve,
        rounds=_rounds,
    ),
    Event.SHOCKED: Line(
        "4.4.4",
        "{actor} faces {sight}.",
        observation=lambda horror, event, cast: (
            tr("an ally's death") if horror == NOBODY else tr("the sight of {names}", names=cast.names[horror])
        ),
    ),
    Event.LOSES_SAN: Line("4.4.4", "{actor} takes a shock of {points}, and has {san} SAN.", points=int, san=int),
    Event.TRAUMA: Line("4.4.4", "{actor} suffers a trauma of {size}; traumas now total {total}.", size=int, total=int),
}


def condition(fight: FluidFight, fighter: FluidFighter, spec: FluidSpec) -> Iterator[str]:
    wounds = Counter((wound.part, wound.score) for wound in list(fighter.wounds)[: fighter.wound_count] if wound.score)
    for (where, score), count in wounds.items():
        part = "" if where == NOBODY else said(Part(where))
        yield tr("{part} wound {score}" if part else "wound {score}", part=part, score=score) + f" ×{count}" * (
            count > 1
        )
    for kind in Condition:
        if strength := suffers(fight, fighter, kind):
            yield f"{said(kind)} {strength}"
    for stat in Stat:
        if fighter.stats[stat] < getattr(spec.stats, stat.name):
            yield tr("{name} down to {stats}", name=stat.name, stats=fighter.stats[stat])
    yield from (tr("{arm_name} dropped", arm_name=arm_name(spec, arm)) for arm in Arm if fighter.dropped >> arm & 1)
    if fighter.mind.san_lost:
        yield tr("{san_lost} SAN lost", san_lost=fighter.mind.san_lost)
    if fighter.mind.trauma:
        yield tr("trauma {trauma}", trauma=fighter.mind.trauma)
    if fighter.casting.left and fighter.active:
        yield tr("incanting {name}", name=spec.spells[fighter.casting.spell].name)
    for spell, used in zip(spec.spells, fighter.used, strict=False):
        if used < spell.prepared:
            yield tr("{prepared} {name} prepared", prepared=spell.prepared - used, name=spell.name)
    flags = {
        tr("on the ground"): fighter.prone and fighter.active,
        tr("in full defence"): fighter.guarding,
        tr("bleeding"): fighter.dying,
        tr("unconscious"): fighter.senseless,
    }
    yield from (text for text, holds in flags.items() if holds)
