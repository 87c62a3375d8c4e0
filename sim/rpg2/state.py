"""The records of an RPG 2.0 skirmish."""

from enum import IntEnum, auto
from typing import Annotated

from ..core.dice import FIRST_SYSTEM_PURPOSE
from ..core.records import Float32, Int8, Int16, Int32, Placed, Record, Slots
from ..core.state import MAX_FIGHTERS, MAX_PLACES, Dice, Fight, Fighter, FighterObservation, FightObservation, Sheet
from .questions import Action, ShieldZone
from .rules.tables import Part
from .rulings import Rules

MAX_WEAPONS = 6
MAX_PIECES = 8
MAX_LAYERS = 2
MAX_SPELLS = 6
MAX_POTIONS = 3
LONG_BURST_ROUNDS = 10
SHORT_BURST_ROUNDS = 3
PLENTY = 1_000_000_000  # ammunition that nobody counts


class Phase(IntEnum):
    OPEN = 0
    DECLARE = 1
    NEXT_ACTOR = 2
    PERFORM = 3
    ATTACK = 4
    NEXT_VICTIM = 5  # of a long burst
    LAND = 6
    BLAST = 7
    FOLLOW_UP = 8
    WITHDRAW = 9
    CLOSE = 10
    DREAD = 11  # as the round opens
    HAZARDS = 12  # as it closes
    AREA = 13  # of a spell


class Peril(IntEnum):
    """The kinds of hazard (5.1 to 5.5, 6.5.1)."""

    NONE = 0
    FALL = 1
    FIRE = 2
    BLAZE = 3
    ASPHYXIA = 4
    POISON = 5
    SHOCK = 6
    FEAR = 7


class Enchantment(IntEnum):
    NONE = 0
    ASLEEP = 1
    PARALYSED = 2
    HINDERED = 3


class Tally(IntEnum):
    """After the damage to each of the six parts."""

    DAMAGE_HAZARDS = 6
    HP_HEALED = 7
    MAGIC_SPENT = 8
    SANITY_LOST = 9


class Purpose(IntEnum):
    INITIATIVE = FIRST_SYSTEM_PURPOSE
    SURPRISE = auto()
    ATTACK = auto()
    DEFENCE = auto()
    LOCATION = auto()
    DAMAGE = auto()
    ARMOUR = auto()
    WOUND = auto()
    RESIST = auto()
    CARE = auto()
    MAGIC = auto()
    HAZARD = auto()
    FEAR = auto()


class Hazard(Record):
    """What a place, a weapon or a spell exposes a fighter to."""

    damage: Dice  # to sanity, for a fear
    least: Dice  # what a fear costs even on a success
    rounds: Int8
    difficulty: Int8
    kind: Int8
    resistible: bool  # a poison that allows a test
    grips: bool


class Remedy(Record):
    healing: Dice
    sanity: Dice
    ward: Dice
    ward_rounds: Int8
    antidote: bool


class Spell(Record):
    range: float
    radius: float  # 0 for one target
    damage: Dice
    remedy: Remedy
    effect: Hazard
    cost: Int16
    initiative: Int8
    reckless: bool  # its caster will catch allies in its area
    difficulty: Int8
    state: Int8
    rounds: Int8
    helpful: bool
    mental: bool
    resistible: bool


class Potion(Record):
    remedy: Remedy
    doses: Int8


class Weapon(Record):
    range: float  # of a shot or a throw
    blast: float  # metres; 0 unless it explodes
    charge_from: float
    damage: Dice  # of a shot or a throw
    blow: Dice  # in melee, where a gun is a club
    magazine: Int32
    ammo: Int32
    reload: Int16
    melee_value: Int16
    melee_domain: Int16
    melee_initiative: Int16
    missile_value: Int16
    missile_initiative: Int16
    free_throw: Int16  # metres
    hands: Int8  # 0 for what cannot be dropped
    burst: bool
    one_armed: bool  # a two-handed weapon that can still be used with an arm lost
    starts_loaded: bool


class Piece(Record):
    covers: Int32
    protection: Dice
    projectiles_only: bool


class Rpg2Sheet(Sheet):
    speed: float
    # Masks of weapon slots.
    melee_weapons: Int16
    shooters: Int16
    throwables: Int16
    made_for_melee: Int16  # all but guns swung as clubs
    with_effect: Int16  # such as a poison
    cor: Int16
    hab: Int16
    range_column: Int8
    bonus_dice: Int8
    bonus_points: Int8
    bulk: Int8  # what its size adds to attacks on it
    dodge: Int16
    armour_penalty: Int16
    endurance: Int16
    medicine: Int16
    stealth: Int16
    investigation: Int16
    spots: Int32  # the locations that its body has
    gauges: Annotated[Slots[Int16], 6]
    weapon_arm: Int8
    shield_arm: Int8
    encumbered: bool
    helpless: bool
    attentive: bool
    has_magic_or_potions: bool
    shield_zones: Int8
    shield_hp: Int32
    shield: Dice
    piece_count: Int8
    mean_protections: Annotated[Slots[float], 32]  # by `Spot`
    pieces: Annotated[Slots[Piece], MAX_PIECES]
    weapons: Annotated[Slots[Weapon], MAX_WEAPONS + 1]
    # Values of tests.
    casting: Int16
    will: Int16
    nerve: Int16
    survival: Int16
    surgery: Int16  # 0 without the domain
    magic: Int16  # 0 for one who uses none
    sanity: Int16
    immune: Int16  # a mask of perils
    fear: Hazard
    spell_count: Int8
    spells: Annotated[Slots[Spell], MAX_SPELLS]
    potions: Annotated[Slots[Potion], MAX_POTIONS]
    effects: Annotated[Slots[Hazard], MAX_WEAPONS]


class Carried(Record):
    """The state of one weapon."""

    loaded: Int32  # rounds in it, or how many are left to throw
    spare: Int32
    x: Float32  # where it fell
    y: Float32
    reloading: Int16  # rounds spent on it so far


class Ailments(Record):
    """What goes on from round to round. Counts of rounds include the present one."""

    poison: Dice
    ward: Dice
    warded: Int8
    poisoned: Int8
    choking: Int8
    airless: Int8  # rounds without air so far
    arrest: Int8  # rounds left to restart its heart
    paralysed: Int8
    hindered: Int8
    burning: bool
    suffocating: bool
    gripped: bool


class Rpg2Fighter(Fighter):
    initiative: Int16
    declared_posture: Int8  # in a resumed round, 1 + the posture that it had already declared
    # This round's declaration.
    action: Int8
    weapon: Int8
    reaches_for: Int8  # the slot of the weapon to pick up, the spell or the potion
    posture: Int8
    fire_mode: Int8
    footwork: Int8
    in_melee: bool  # has declared a blow or a posture
    pending: bool  # has yet to act
    evaded: bool  # its declared move has penalised an attack, so it can no longer be dropped
    defences: Int8
    defences_made: Int16
    # Masks of weapon slots.
    usable: Int16
    dropped: Int16
    empty: Int16
    # Masks of parts.
    spent: Int8
    broken: Int8
    severed: Int8
    prone: bool
    helpless: bool
    doomed: bool  # a vital organ is hit
    failing: bool  # and it has hours rather than days
    needs_care: bool  # down from a coma or a wound to the torso, and not yet tended
    drained: bool  # in a coma from overspending
    bleeding: Int16  # points a round
    ailments: Ailments
    shield_zone: Int8
    shield_hp: Int32
    gauges: Annotated[Slots[Int32], 6]
    carried: Annotated[Slots[Carried], MAX_WEAPONS]
    inside: Int32  # a mask of the hazards in which it ended the last round
    shield_fallen: Int32  # the points of a shield that it has dropped
    magic: Int16
    sanity: Int16
    doses: Annotated[Slots[Int8], MAX_POTIONS]
    # Between fights.
    unfit_to_tend: bool  # as the last fight left it
    operated: bool
    minutes_to_live: Int16  # 0 until it is rolled
    minutes_to_wake: Int16  # from a knock-out, or once it is rolled, from overspending


class Attack(Record):
    """The action under way."""

    target: Int16
    number: Int16  # in its chain or burst, from 1
    margin: Int16
    spot: Int8  # aimed at, or 0
    failures: Int16  # blows that have missed or been stopped
    charging: bool
    shield_placed: bool
    hits_left: Int8  # on the present target
    bullets: Int8  # of a long burst, that found the zone
    victim_count: Int8
    next_victim: Int16
    victims: Annotated[Slots[Int8], LONG_BURST_ROUNDS]
    blast_slot: Int8  # the thrower may drop what it holds before the blast is over
    blast_damage: Int32
    blast_x: float
    blast_y: float
    spared: Int16  # who dived clear of the blast
    overspent: Int16
    centre: Int16  # the target around which a spell's area lies


class WeaponObservation(Record):
    ready: Float32
    melee_value: Float32
    melee_damage: Float32
    missile_value: Float32
    missile_damage: Float32
    range: Float32
    loaded: Float32
    blast: Float32


class SpellObservation(Record):
    cost: Float32
    range: Float32
    damage: Float32
    healing: Float32
    disables: Float32
    mental: Float32


class Rpg2Observation(FightObservation):
    margin: Float32
    attack_number: Float32
    parry_chance: Float32
    dodge_chance: Float32
    local_hp: Float32
    weapons: Annotated[Slots[WeaponObservation], MAX_WEAPONS + 1]
    resist_chance: Float32
    hazard_nearness: Float32
    spells: Annotated[Slots[SpellObservation], MAX_SPELLS]
    potion_healing: Annotated[Slots[Float32], MAX_POTIONS]


class Rpg2FighterObservation(FighterObservation):
    cor: Float32
    initiative: Float32
    attack_value: Float32
    melee_domain: Float32
    dodge: Float32
    damage: Float32
    range: Float32
    head_armour: Float32
    chest_armour: Float32
    shield: Float32
    shield_zone: Annotated[Slots[Float32], len(ShieldZone), ShieldZone]
    gauges: Annotated[Slots[Float32], len(Part), Part]
    action: Annotated[Slots[Float32], len(Action), Action]
    offensive: Float32
    defensive: Float32
    moving: Float32
    pending: Float32
    defences: Float32
    prone: Float32
    bleeding: Float32
    disarmed: Float32
    helpless: Float32
    acting: Float32
    under_attack: Float32
    magic: Float32
    casting: Float32
    will: Float32
    sanity_lost: Float32
    fearsome: Float32
    doses: Float32
    burning: Float32
    poisoned: Float32
    airless: Float32
    heart_stopped: Float32
    hindered: Float32
    in_hazard: Float32


class Rpg2Fight(Fight):
    cursor: Int16  # in `order`
    actor: Int16
    ready_count: Int16  # fighters from the cursor on who have yet to act
    delayed: bool  # someone before the cursor has yet to act, and the count is made again after this action
    bleeders: Int16
    perilous: bool  # there are hazards, or someone has had an ailment
    fearsome: bool  # someone causes fear
    # During the declarations.
    surveyed: bool
    huddled: bool  # all are on one spot
    helpless_count: Int16
    helpless: Annotated[Slots[Int8], MAX_FIGHTERS]
    attack: Attack

    fighters: Annotated[Slots[Rpg2Fighter], MAX_FIGHTERS, Placed.LAST]

    rules: Annotated[Rules, Placed.NOT_COPIED]
    sheets: Annotated[Slots[Rpg2Sheet], MAX_FIGHTERS, Placed.NOT_COPIED]
    hazards: Annotated[Slots[Hazard], MAX_PLACES, Placed.NOT_COPIED]
    observation: Annotated[Rpg2Observation, Placed.NOT_COPIED]
    rows: Annotated[Slots[Rpg2FighterObservation], MAX_FIGHTERS, Placed.NOT_COPIED]
