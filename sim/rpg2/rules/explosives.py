"""Explosives (4.6.3)."""

from ...core.decisions import has, option
from ...core.dice import roll, roll_dice
from ...core.events import emit
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY, Status
from ...mechanics.ability_effects import stop_abilities
from ...mechanics.field import SLACK, distance_to
from ...mechanics.walls import Passage, clear_share, is_clear
from ..events import Event
from ..questions import Action
from ..state import Phase, Purpose, Rpg2Fight, Rpg2Fighter
from .armour import armour_stops, roll_location
from .body import is_on_field, weapon_of
from .hazards import apply_effect
from .tables import PART_OF, Part, Spot
from .wounds import cling_to_life, drain_gauge, gives_way, lose_points, suffer

# The eight points of the compass, in thousandths.
_COMPASS = ((0, 1000), (707, 707), (1000, 0), (707, -707), (0, -1000), (-707, -707), (-1000, 0), (-707, 707))


@inlined
def throws_explosive(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return fighter.action == Action.THROW and weapon_of(fight, fighter).blast > 0


@cold
def explode(fight: Rpg2Fight, thrower: Rpg2Fighter, target: Rpg2Fighter, metres_off: int, spared: int) -> None:
    """Roll the damage once for everyone in the zone, whom `catch_next` then goes through."""
    attack = fight.attack
    attack.blast_x = target.x
    attack.blast_y = target.y
    if metres_off > 0:
        heading = roll(fight, thrower, Purpose.LOCATION, 8) - 1
        across, along = _COMPASS[heading][0] * metres_off / 1000, _COMPASS[heading][1] * metres_off / 1000
        share = clear_share(fight, Passage.SIGHT, target.x, target.y, across, along)
        attack.blast_x += across * share
        attack.blast_y += along * share
        emit(fight, Event.SCATTERS, thrower.index, target.index, metres=metres_off)
    attack.blast_damage = roll_dice(fight, thrower, Purpose.DAMAGE, weapon_of(fight, thrower).damage)
    emit(fight, Event.EXPLODES, thrower.index, target.index, weapon=thrower.weapon, points=attack.blast_damage)
    attack.blast_slot = thrower.weapon
    attack.spared = spared
    attack.next_victim = 0
    fight.simultaneous = True
    fight.phase = Phase.BLAST


@cold
def catch_next(fight: Rpg2Fight, thrower: Rpg2Fighter) -> None:
    """The blast reaches the next fighter in its zone, friend or foe, standing or down."""
    attack = fight.attack
    if attack.next_victim == fight.setup.fighter_count:
        fight.simultaneous = False
        fight.phase = Phase.WITHDRAW
        return
    victim, weapon = fight.fighters[attack.next_victim], fight.sheets[thrower.index].weapons[attack.blast_slot]
    attack.next_victim += 1
    exposed = is_on_field(victim) and victim.index != attack.spared
    exposed = exposed and is_clear(fight, Passage.SIGHT, attack.blast_x, attack.blast_y, victim.x, victim.y)
    if exposed and distance_to(victim, attack.blast_x, attack.blast_y) <= weapon.blast + SLACK:
        points = attack.blast_damage
        if fight.rules.armour_against_blasts:
            points = max(0, points - armour_stops(fight, victim, thrower.index, Spot.CHEST, True))
        lose_points(fight, victim, points, thrower.index if victim.team != thrower.team else NOBODY)
        if points > 0 and victim.hp <= 0:
            cling_to_life(fight, victim)
        if fight.rules.local_hp:
            _share_out(fight, victim, points, max(1, weapon.damage.count + weapon.damage.extra_count))
        apply_effect(fight, thrower, victim, attack.blast_slot, points > 0)
        if points > 0:
            stop_abilities(fight, victim, fight.sheets[thrower.index].granted.stops[attack.blast_slot])


@rule
def _share_out(fight: Rpg2Fight, victim: Rpg2Fighter, points: int, locations: int) -> None:
    """A location for each die of damage, each emptied in turn. An emptied head kills, as in the book's example."""
    emptied = 0
    for _ in range(locations):
        if points == 0 or victim.status == Status.DEAD:
            return
        part = PART_OF[roll_location(fight, victim, victim)]
        if has(emptied, part) and not fight.rules.blast_rolls_again:
            continue
        emptied |= option(part)
        gauge = max(0, victim.gauges[part])
        taken = min(points, gauge)
        drain_gauge(fight, victim, part, taken)
        victim.tallies[part] += taken
        if gives_way(fight, part, gauge - points) or (part == Part.HEAD and taken == gauge):
            suffer(fight, victim, part)
        points -= taken
