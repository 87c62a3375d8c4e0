"""What we decided where the book is silent or says two things, and the book's own options."""

from enum import IntEnum

from ..core.records import Record
from ..interface.rulings import choice, number, switch


class ChainPenalty(IntEnum):
    CUMULATIVE = 0
    FLAT = 1


class ChainStart(IntEnum):
    BOTH_BLOWS = 0
    EACH_HIT = 1


class DeathTest(IntEnum):
    COR_AND_ENDURANCE = 0
    COR = 1


class Threshold(IntEnum):
    AS_WRITTEN = 0
    ZERO = 1


class ShootingAttribute(IntEnum):
    HAB = 0
    PER = 1


class UnarmedAttribute(IntEnum):
    HAB = 0
    COR = 1


class BlastRadius(IntEnum):
    HALF_ZONE = 0
    ZONE = 1


class MissedExplosive(IntEnum):
    HARMLESS = 0
    SCATTERS = 1


class FinishingBlow(IntEnum):
    TEST = 0
    CERTAIN = 1


class SurpriseRoller(IntEnum):
    WORST = 0
    BEST = 1


class Rules(Record):
    local_hp: bool = switch(
        True, "2.5.1", "Head, torso and limbs have gauges of their own. Without them a location only picks the armour."
    )
    death_test: int = choice(
        DeathTest,
        "2.5.1, 4.8.0",
        "What a fighter out of hit points rolls under to live. The two sections disagree.",
        ("cor+endurance", "cor"),
    )
    location_threshold: int = choice(
        Threshold, "4.8", "As written, arms give way at 0 and the rest below 0. Otherwise all give way at 0."
    )
    bleeding_kills: bool = switch(
        True, "4.8.0", "Each point bled in a coma calls for the death test again. The book tests only once."
    )
    rises_untended: bool = switch(
        False, "2.5.1, 4.8.2", "Rest alone ends a coma, or the pain of a wound to the torso. The book asks for care."
    )
    light_limb_penalty: int = number(
        5,
        0,
        20,
        (2, 0),
        "4.8.3, 6.4",
        "Off what needs a limb that gave way without breaking. At 0 it is as good as whole.",
    )
    move_metres: float = number(10.0, 1, 1000, (6.0, 15.0), "4.2", "A round's move. The book gives no speed.")
    crawl_metres: float = number(2.0, 0, 1000, (0.0,), "4.8.4", "A round's move for a fighter on the ground.")
    prone_penalty: int = number(
        5, 0, 20, (0, 2), "6.4", "Off blows and parries made from the ground, taken as a serious handicap."
    )
    moving_halves_defence: bool = switch(
        True, "4.2", "Moving while in a posture halves its defences as well as its attacks."
    )
    unmade_move_counts: bool = switch(
        False,
        "4.2, 4.4.2",
        "A fighter is a moving target from its declaration, even if it then stays and acts at full value.",
    )
    shooting_attribute: int = choice(
        ShootingAttribute, "4.3.5", "4.3.5 says HAB, while 4.3.0 and the aiming example say PER.", ("HAB", "PER")
    )
    throw_limit: float = number(
        2.0, 1, 10, (1.0, 3.0), "4.3.2", "The longest throw, in multiples of the distance that is free of penalty."
    )
    spray_metres: float = number(
        3.0, 0, 100, (1.0, 6.0), "4.3.3", "How far from its first target a long burst can catch others."
    )
    charge_when_engaged: bool = switch(
        False, "4.4.4", "A fighter with an enemy within reach may charge another. The book allows no charge in a melee."
    )
    chain_start: int = choice(
        ChainStart,
        "4.4.1, 4.4.4",
        "4.4.4 starts a chain once both blows have landed. In 4.4.1 each hit earns a further blow.",
    )
    chain_penalty: int = choice(
        ChainPenalty, "4.4.4", "Whether the third and later attacks are at -1, -2, ... or all at -1."
    )
    max_attacks: int = number(20, 2, 100, (3,), "4.4.4", "Where a chain stops. The book sets no end to it.")
    many_attackers: bool = switch(
        False, "4.4.4", "The book's option: past its posture's defences, a fighter has more, each at half the last."
    )
    many_attackers_from: int = number(
        2, 1, 8, (1,), "4.4.4", "How many enemies must be striking at a fighter for many_attackers to apply."
    )
    finishing_blow: int = choice(
        FinishingBlow, "4.4.4", "Whether killing the helpless takes a test. The book leaves it to the game master."
    )
    surprise_roller: int = choice(
        SurpriseRoller, "4.4.4", "Which of several ambushers makes the one stealth test for all."
    )
    unarmed_attribute: int = choice(
        UnarmedAttribute, "4.6.4", "The attribute of bare hands. The book leaves it to each art.", ("HAB", "COR")
    )
    blast_radius: int = choice(
        BlastRadius, "4.6.3", "The book gives cubic metres. A zone of 6 reaches either 3 m or 6 m."
    )
    missed_explosive: int = choice(
        MissedExplosive, "4.6.3", "A missed throw hurts nobody, or lands a metre off for each point that it missed by."
    )
    blast_rolls_again: bool = switch(
        False,
        "4.6.3",
        "A part that comes up twice in one blast rolls on its table twice, though it has no more to lose.",
    )
    armour_against_blasts: bool = switch(
        False, "4.6.3", "The chest's armour lessens a blast. The book takes blasts straight off the hit points."
    )
    healing_revives: bool = switch(
        True, "4.8.0, 6.3", "A potion or a spell puts a fallen fighter who has hit points back in the fight."
    )
    casting_on_empty: bool = switch(
        False,
        "2.5.2, 8.2.1",
        "With no magic points, spells are paid in hit points. 2.5.2 allows it and 8.2.1 does not.",
    )
    raw_magic_cost: int = number(
        1, 0, 30, (0, 3), "8.4", "The magic points of a counter-shield, or of a bolt in a duel. The book gives no cost."
    )
    duel_metres: float = number(
        30.0, 0, 1000, (10.0,), "8.4", "How far a duellist's bolt carries. The book does not say."
    )
    mend_below: float = number(
        0.5,
        0,
        1,
        (0.0, 1.0),
        "6.3",
        "Between fights, potions and spells go to those below this share of their hit points. At 0 none are used.",
    )
    operation_minutes: int = number(
        60, 1, 10_000, (480,), "6.2", "The shortest rest that allows an operation. The book gives no time."
    )
    operation_difficulty: int = number(
        0, -20, 20, (-5,), "6.2", "Added to an operation's test. The book leaves its conditions to the game master."
    )
    poor_rest: bool = switch(
        False, "6.1, 8.2.2", "Nights between fights are bad ones: they give 1d20 magic points, and no hit points."
    )
