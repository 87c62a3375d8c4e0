"""What we decided where the book is silent or says two things."""

from enum import IntEnum
from typing import Annotated

from ..core.records import Int16, Record, Slots
from ..interface.rulings import choice, number, switch


class DefencesPerRound(IntEnum):
    UNLIMITED = 0
    ONE = 1


class MoveOrder(IntEnum):
    SLOWEST_FIRST = 0
    FASTEST_FIRST = 1


class BlowUnseen(IntEnum):
    STEALTH_ROLL = 0
    ALWAYS = 1
    NEVER = 2


class Untrained(IntEnum):
    FAILS = 0
    ATTRIBUTE = 1


class Rules(Record):
    defences_per_round: int = choice(
        DefencesPerRound, "3.3.3", "How often a fighter may defend. The book sets no limit.", ("unlimited", 1)
    )
    melee_adds_att: bool = switch(
        False, "3.3.2", "A weapon's ATT also counts in melee. The book adds it in the ranged formulas only."
    )
    move_metres: float = number(
        0.0, 0, 1000, (6.0, 15.0), "3.2", "A Movement's length for all. The book gives none; 0 means 5 + RAP / 10."
    )
    move_order: int = choice(
        MoveOrder, "3.2", "Left to the game master. When the fastest moves first, a pursuer never lands a blow."
    )
    movers_counter: bool = switch(
        False,
        "3.2, 3.3.2",
        "A fighter who laid Movement may still counter. The book lets that card do nothing but move.",
    )
    blow_unseen: int = choice(
        BlowUnseen,
        "3.3.2, 3.3.3",
        "When an attack in force on the unaware meets no defence. In the book, surprise takes a stealth roll.",
    )
    counter_after_stealth: bool = switch(
        False, "3.3.2", "A stealth attack that goes unseen and then misses opens a counter. The book does not say."
    )
    melee_hides_shots: bool = switch(
        False, "3.3.2", "A fighter with an enemy in reach is too busy to notice a ranged attack from further off."
    )
    parry_missiles: bool = switch(
        True, "3.3.3", "As written, all three defences work at range, so a blade can stop a bullet."
    )
    untrained: int = choice(
        Untrained, "2.2, 2.3.1", "A skill of 0 fails outright, or gives way to AGI, INT or PER with a malus."
    )
    untrained_malus: int = number(
        30, 0, 99, (0, 10), "2.3.1", 'The malus when untrained = "attribute". The book\'s example takes 30.'
    )
    cover_malus: Annotated[Slots[Int16], 3] = number(
        [10, 20, 30], 0, 99, ([0, 0, 0], [20, 30, 50]), "2.3.2", "Off ranged attacks on cover 1, 2 and 3."
    )
    light_malus: Annotated[Slots[Int16], 2] = number(
        [10, 30], 0, 99, ([0, 0], [20, 50]), "2.3.2", "Off ranged attacks and detection, in dim light and in the dark."
    )
    long_range_malus: int = number(
        0,
        0,
        99,
        (10, 20),
        "2.3.2",
        "Off ranged attacks beyond half their range. The book leaves it to the game master.",
    )
    unarmed_damage: Annotated[Slots[Int16], 3] = number(
        [1, 2, 3], 0, 100, ([1, 1, 2],), "4.1", "The damage table of bare hands. The book gives none."
    )
    first_aid_hp: Annotated[Slots[Int16], 3] = number(
        [1, 2, 3], 0, 100, ([2, 4, 6],), "2.2.1", "The table of what first aid restores. The book only names the skill."
    )
    blast_metres: float = number(
        3.0, 0, 1000, (1.0, 6.0), "4.1", "The radius of an explosive that states no blast. The book gives one range."
    )
    wreck_breaks: int = number(
        0, 0, 100, (25, 50), "4", "The chance in 100 that gear at wear 1 to 10 breaks at a use. The book has no figure."
    )
    wear_between_fights: bool = switch(
        True, "3.4.1, 4", "Used gear wears after each fight of a day. The book suggests it once a session."
    )
    thrown_recovered: bool = switch(
        True, "4.1", "What was thrown is picked up between fights, explosives apart. The book does not say."
    )
    hp_per_day: int = number(
        2, 0, 1000, (0, 5), "4.1", "Hit points regained for each 24 hours of rest. The book has no natural healing."
    )
    repair_minutes: int = number(
        480, 0, 525_600, (10, 1440), "3.4.1", "The unbroken rest that restores armour points. The book gives no figure."
    )
    power_rest_minutes: int = number(
        480, 0, 525_600, (10, 1440), "4.4", "The unbroken rest that restores a Power's uses. The book gives no figure."
    )
