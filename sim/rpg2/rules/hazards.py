"""Falls, fire, asphyxia, poison and shocks (5.1 to 5.5), from a place, a weapon or a spell."""

from ...core.decisions import has, option
from ...core.dice import copy_dice, roll, roll_dice
from ...core.events import emit, modifier
from ...core.rule import cold, rule
from ...core.state import NOBODY, Dice, Move, Status
from ...mechanics.ability_effects import stop_abilities
from ...mechanics.field import SLACK, distance_to, is_in
from ...mechanics.moves import displace
from ..events import Event, Reason
from ..questions import Action
from ..state import Enchantment, Hazard, Peril, Phase, Purpose, Rpg2Fight, Rpg2Fighter, Tally
from .body import is_on_field, lose_action, pace
from .d20 import halved, roll_under
from .ranged import is_missile
from .sanity import frighten
from .tables import FAILED
from .wounds import cling_to_life, fall, is_in_care, lose_points, update_dying

HEART_JOLT = 4  # points from one shock that put the heart at risk (5.5)
LAST_BREATH = 10  # the round from which breath is held under COR × 1 (5.3)
CLEARANCE = 0.5  # metres past a hazard's edge at which a fighter stops


@rule
def is_exposed(fight: Rpg2Fight, fighter: Rpg2Fighter, peril: int) -> bool:
    return is_on_field(fighter) and not has(fight.sheets[fighter.index].immune, peril)


@rule
def _harm(fight: Rpg2Fight, victim: Rpg2Fighter, peril: int, points: int, by: int) -> None:
    """A hazard takes global hit points, whatever the armour."""
    emit(fight, Event.HARMS, victim.index, peril=peril, points=points)
    lose_points(fight, victim, points, by)
    victim.tallies[Tally.DAMAGE_HAZARDS] += points
    if points > 0 and victim.hp <= 0:
        cling_to_life(fight, victim)


@cold
def expose(fight: Rpg2Fight, victim: Rpg2Fighter, hazard: Hazard, by: int) -> None:
    """One hit with this effect, or one round in this place."""
    kind = Peril.FIRE if hazard.kind == Peril.BLAZE else hazard.kind
    fight.perilous = True
    if not is_exposed(fight, victim, kind):
        return
    if kind == Peril.FALL:
        _suffer_fall(fight, victim, hazard, by)
    elif kind == Peril.FIRE:
        _scorch(fight, victim, hazard, by)
    elif kind == Peril.POISON:
        _poison(fight, victim, hazard)
    elif kind == Peril.SHOCK:
        _shock(fight, victim, hazard, by)
    elif kind == Peril.FEAR:
        frighten(fight, victim, hazard, by)
    elif hazard.rounds > victim.ailments.choking:
        victim.ailments.choking = hazard.rounds
        emit(fight, Event.CHOKES, victim.index, rounds=hazard.rounds)


@cold
def apply_effect(fight: Rpg2Fight, attacker: Rpg2Fighter, victim: Rpg2Fighter, slot: int, wounded: bool) -> None:
    """A weapon's effect follows any hit, but a poison needs a wound. The butt of a gun has none."""
    sheet = fight.sheets[attacker.index]
    if has(sheet.with_effect, slot) and (is_missile(attacker.action) or has(sheet.made_for_melee, slot)):
        effect = sheet.effects[slot]
        if wounded or effect.kind != Peril.POISON:
            expose(fight, victim, effect, attacker.index if victim.team != attacker.team else NOBODY)


@rule
def _suffer_fall(fight: Rpg2Fight, victim: Rpg2Fighter, hazard: Hazard, by: int) -> None:
    """1d6 for each 3 m, less 1d6 with HAB + survival (5.1)."""
    value, lands_well = fight.sheets[victim.index].survival, victim.active and not victim.helpless
    if lands_well:
        lands_well = roll_under(fight, Event.BREAKS_FALL, victim, NOBODY, Purpose.HAZARD, value) != FAILED
    points = roll_dice(fight, victim, Purpose.HAZARD, hazard.damage)
    if lands_well:
        points = max(0, points - roll(fight, victim, Purpose.HAZARD, 6))
    _harm(fight, victim, Peril.FALL, points, by)
    victim.prone = True
    if victim.action == Action.CHARGE:
        lose_action(fight, victim)


@rule
def _scorch(fight: Rpg2Fight, victim: Rpg2Fighter, hazard: Hazard, by: int) -> None:
    """Clothes catch on a 6, and in a blaze on a 1 too (5.2)."""
    stop_abilities(fight, victim, fight.abilities.stopped_by_fire)
    if is_rolled(hazard.damage):
        _harm(fight, victim, Peril.FIRE, roll_dice(fight, victim, Purpose.HAZARD, hazard.damage), by)
    if victim.status != Status.DEAD and not victim.ailments.burning:
        die = roll(fight, victim, Purpose.HAZARD, 6)
        victim.ailments.burning = die == 6 or (die == 1 and hazard.kind == Peril.BLAZE)
        emit(fight, Event.CATCHES_FIRE, victim.index, result=victim.ailments.burning)
        update_dying(fight, victim)


@rule
def is_rolled(dice: Dice) -> bool:
    return dice.count > 0 or dice.bonus > 0


@rule
def _poison(fight: Rpg2Fight, victim: Rpg2Fighter, hazard: Hazard) -> None:
    """COR on a d20, if it allows a test (5.4). A new dose replaces the last."""
    if hazard.resistible:
        value = modifier(fight, Reason.BASE, fight.sheets[victim.index].cor)
        value += modifier(fight, Reason.DIFFICULTY, hazard.difficulty)
        if roll_under(fight, Event.RESISTS_POISON, victim, NOBODY, Purpose.HAZARD, value) != FAILED:
            return
    copy_dice(victim.ailments.poison, hazard.damage)
    victim.ailments.poisoned = hazard.rounds
    emit(fight, Event.POISONED, victim.index, rounds=hazard.rounds)


@rule
def _shock(fight: Rpg2Fight, victim: Rpg2Fighter, hazard: Hazard, by: int) -> None:
    """COR + endurance for the heart, which leaves 1d6 rounds for first aid, and COR + HAB to let go (5.5)."""
    sheet, points = fight.sheets[victim.index], roll_dice(fight, victim, Purpose.HAZARD, hazard.damage)
    _harm(fight, victim, Peril.SHOCK, points, by)
    at_risk = points >= HEART_JOLT and victim.status != Status.DEAD and victim.ailments.arrest == 0
    value = sheet.cor + sheet.endurance
    if at_risk and roll_under(fight, Event.RESISTS_SHOCK, victim, NOBODY, Purpose.HAZARD, value) == FAILED:
        rounds = roll(fight, victim, Purpose.HAZARD, 6)
        victim.ailments.arrest = rounds + int(fight.phase != Phase.HAZARDS)  # this round is not one of them
        emit(fight, Event.HEART_STOPS, victim.index, rounds=rounds)
        fall(fight, victim, Status.DOWN)
        update_dying(fight, victim)
    if hazard.grips and victim.active:
        freed = roll_under(fight, Event.LETS_GO, victim, NOBODY, Purpose.HAZARD, sheet.cor + sheet.hab) != FAILED
        victim.ailments.gripped |= not freed


@rule
def hazards_around(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """A mask of the places with a hazard that it is in."""
    places = 0
    for index in range(fight.setup.place_count):
        places |= option(index, fight.hazards[index].kind != Peril.NONE and is_in(fighter, fight.setup.places[index]))
    return places


@cold
def endure(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """The end of one fighter's round: the places that it is in, and then what it suffers from."""
    if not is_on_field(fighter):
        return
    ailments, entered = fighter.ailments, ~fighter.inside
    _count_down(fight, fighter)
    fighter.inside = hazards_around(fight, fighter)
    airless = ailments.choking > 0
    for index in range(fight.setup.place_count):
        hazard = fight.hazards[index]
        if has(fighter.inside, index):
            airless |= hazard.kind == Peril.ASPHYXIA or hazard.kind == Peril.BLAZE
            if _lasts(hazard) or has(entered, index):
                expose(fight, fighter, hazard, NOBODY)
    ailments.choking = max(0, ailments.choking - 1)
    if ailments.burning:
        stop_abilities(fight, fighter, fight.abilities.stopped_by_fire)
        _harm(fight, fighter, Peril.FIRE, roll(fight, fighter, Purpose.HAZARD, 6), NOBODY)
    if ailments.poisoned > 0:
        ailments.poisoned -= 1
        _harm(fight, fighter, Peril.POISON, roll_dice(fight, fighter, Purpose.HAZARD, ailments.poison), NOBODY)
    if airless and is_exposed(fight, fighter, Peril.ASPHYXIA):
        _go_without_air(fight, fighter)
    else:
        ailments.airless, ailments.suffocating = 0, False


@rule
def _lasts(hazard: Hazard) -> bool:
    """A fall or a fright comes once, on entering the place."""
    return hazard.kind != Peril.FALL and hazard.kind != Peril.FEAR


@rule
def _count_down(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    ailments = fighter.ailments
    if ailments.paralysed == 1:
        emit(fight, Event.SPELL_ENDS, fighter.index, state=Enchantment.PARALYSED)
    if ailments.hindered == 1:
        emit(fight, Event.SPELL_ENDS, fighter.index, state=Enchantment.HINDERED)
    if ailments.warded == 1:
        emit(fight, Event.WARD_ENDS, fighter.index)
    ailments.warded = max(0, ailments.warded - 1)
    ailments.paralysed = max(0, ailments.paralysed - 1)
    ailments.hindered = max(0, ailments.hindered - 1)
    ailments.gripped = False
    fighter.helpless = fight.sheets[fighter.index].helpless or ailments.paralysed > 0
    if ailments.arrest == 1:
        fall(fight, fighter, Status.DEAD)
    ailments.arrest = max(0, ailments.arrest - 1)


@rule
def _go_without_air(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """A d100 under COR × 10, then × 9, and so on. From the first failure, 1d6 a round (5.3)."""
    ailments = fighter.ailments
    ailments.airless = min(ailments.airless + 1, LAST_BREATH)
    if not ailments.suffocating:
        value = fight.sheets[fighter.index].cor * (LAST_BREATH + 1 - ailments.airless)
        ailments.suffocating = roll(fight, fighter, Purpose.HAZARD, 100) > value
        emit(fight, Event.HOLDS_BREATH, fighter.index, value=value, result=ailments.suffocating)
    if ailments.suffocating:
        _harm(fight, fighter, Peril.ASPHYXIA, roll(fight, fighter, Purpose.HAZARD, 6), NOBODY)


@rule
def threat_to(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """The first place where it stands that will go on harming it, or NOBODY."""
    for index in range(fight.setup.place_count):
        hazard, immune = fight.hazards[index], fight.sheets[fighter.index].immune
        perils = option(Peril.FIRE) | option(Peril.ASPHYXIA) if hazard.kind == Peril.BLAZE else option(hazard.kind)
        harms = hazard.kind != Peril.NONE and _lasts(hazard) and perils & ~immune != 0
        if harms and is_in(fighter, fight.setup.places[index]):
            return index
    return NOBODY


@cold
def get_clear(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """Straight to the nearest point outside, or from the very middle to the rear."""
    index = threat_to(fight, fighter)
    if index == NOBODY:
        return
    place, side = fight.setup.places[index], fight.setup.sides[fighter.side]
    gap, across, along = distance_to(fighter, place.x, place.y), side.home_x, side.home_y
    if gap > SLACK:
        across, along = (fighter.x - place.x) / gap, (fighter.y - place.y) / gap
    metres = min(pace(fight, fighter), place.radius - gap + CLEARANCE)
    displace(fight, fighter, Move.BACK_AWAY, across * metres, along * metres, NOBODY)


@rule
def needs_dousing(fighter: Rpg2Fighter, other: Rpg2Fighter) -> bool:
    return other.ailments.burning and is_in_care(fighter, other)


@cold
def douse(fight: Rpg2Fight, fighter: Rpg2Fighter, victim: Rpg2Fighter) -> None:
    """Smothering another's flames always works. Putting out its own takes HAB + survival (5.2)."""
    if victim.index != fighter.index:
        emit(fight, Event.SMOTHERS, fighter.index, victim.index)
    else:
        value = modifier(fight, Reason.BASE, fight.sheets[fighter.index].survival)
        if fighter.footwork != Move.STAY:
            value = halved(fight, Reason.ON_THE_MOVE, value)
        if roll_under(fight, Event.DOUSES, fighter, NOBODY, Purpose.HAZARD, value) == FAILED:
            return
    victim.ailments.burning = False
    update_dying(fight, victim)
