"""What we decided where the book is silent or says two things, and the book's own options."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Annotated, Any

from ..core.records import Int16, Record, Slots
from ..interface.rulings import choice, number, switch
from ..language.translation import tr


class DamageMargin(IntEnum):
    OWN = 0
    DIFFERENCE = 1


class TurnOrder(IntEnum):
    SIMULTANEOUS = 0
    AGILITY = 1


class StressTest(IntEnum):
    STA = 0
    PLAIN = 1


class Miracle(IntEnum):
    NONE = 0
    DISTRACTION = 1
    ROUT = 2
    SECOND_WIND = 3
    GETAWAY = 4


class Backlash(IntEnum):
    NEVER = 0
    FUMBLE = 1
    FAILURE = 2


class TaskTalent(IntEnum):
    FOR = 0
    SAN = 1
    AGI = 2
    INT = 3
    STA = 4
    PRE = 5


def _difficulty(section: str, reason: str) -> int:
    return number(15, 1, 100, (10, 20), section, reason)


class Rules(Record):
    melee_difficulty: int = _difficulty("Corps à Corps", "The book sets none, and its one melee example uses 15.")
    damage_margin: int = choice(
        DamageMargin, "Blessures", "In melee, the winner's total less the difficulty, or less the loser's total."
    )
    pistol_multiplier: float = number(
        2.0,
        0,
        100,
        (1,),
        "Blessures",
        "The pistol's cell of the table is blank: it may go with the row below or above.",
    )
    turn_order: int = choice(
        TurnOrder, "Affrontement", "The book has no initiative. Blows land together, or by AGI from the highest."
    )
    retry_malus: int = number(
        0, 0, 30, (2, 5), "Test d'opposition", "When both fail, what the lower loses if it tries the same again."
    )
    held_opposes: bool = switch(True, "Corps à Corps", "The struggle of someone held also opposes other attackers.")
    submits_after: int = number(
        0, 0, 100, (1, 3), "Affrontement", "Tests that a holder must win for its victim to give in; 0 for never."
    )
    ranged_difficulty: Annotated[Slots[Int16], 5] = number(
        [10, 15, 20, 25, 30],
        1,
        100,
        ([15, 15, 20, 25, 30], [15, 20, 25, 30, 40]),
        "Combat à distance",
        "Up to 5 m, 15 m, 50 m, 100 m and beyond. The book leaves it to the narrator.",
    )
    cover_difficulty: int = number(5, 0, 100, (0, 10), "Combat à distance", "What cover of any level adds to a shot.")
    darkness_difficulty: int = number(
        5, 0, 100, (0, 10), "Combat à distance", "What darkness adds to a shot. Dim light adds half."
    )
    move_metres: float = number(10.0, 0, 1000, (5, 20), "Affrontement", "A round's move. The book gives none.")
    move_and_act: bool = switch(True, "Affrontement", "Any move but flight can go with an action, at no cost.")
    surprised_opposes: bool = switch(False, "Corps à Corps", "The surprised never act; this lets them defend.")
    ambush_difficulty: int = _difficulty(
        "Test d'opposition", "Of stealth against sixth sense, when surprise is rolled."
    )
    care_difficulty: int = _difficulty("Soins et récupération", "Of first aid, medicine and psychology.")
    care_stabilises: bool = switch(
        True, "Soins et récupération", "A success in medicine or psychology saves the dying, as first aid does."
    )
    hospital: bool = switch(
        True,
        "Soins et récupération",
        "Between fights, the gravest cases reach a hospital. Without one they last a day.",
    )
    hp_per_day: int = number(
        1, 0, 1000, (0, 2), "Soins et récupération", "Regained in each full day of rest. The book gives no figure."
    )
    stress_per_day: int = number(1, 0, 1000, (0, 2), "Stress", "Likewise for stress points.")
    criticals_decide: bool = switch(
        True, "Échecs et réussites critiques", "Two 10s succeed and all 1s fail, whatever the total."
    )
    crossed_tests: bool = switch(False, "Test d'Aptitude croisé", "The book's option: a talent adds to a skill's dice.")
    open_rolls: bool = switch(False, "Jet ouvert", "The book's option: each 10 is rolled again and added.")
    dodge_shots: bool = switch(False, "Combat à distance", "The book's option: athletics, or AGI, opposes a shot.")
    dodge_difficulty: int = _difficulty("Combat à distance", "Of that dodge, whose margin must match the shot's.")
    stress: bool = switch(False, "Stress", "The book's option: deaths and the supernatural cost stress points.")
    stress_test: int = choice(
        StressTest, "Stress", "The book names no talent: 2d10 + STA, or 2d10 alone.", ("STA", "plain")
    )
    stress_repeats: bool = switch(True, "Stress", "Every death calls for a test, and not only the first of its kind.")
    confront_metres: float = number(
        5.0, 0, 1000, (2, 15), "Stress", "Within this, a supernatural creature is faced rather than glimpsed."
    )
    deusex_effect: int = choice(
        Miracle, "Test DeusEx", "What a passed DeusEx test does. With none, the test is not offered."
    )
    deusex_difficulty: int = _difficulty("Test DeusEx", "The book leaves it to the narrator.")
    deusex_must_exceed: bool = switch(
        True,
        "Test DeusEx",
        "The book asks for more than the difficulty, yet likens it to other tests, which may equal it.",
    )
    deusex_healing: int = number(5, 1, 1000, (3, 10), "Test DeusEx", "The hit points that a second wind gives back.")
    deusex_backlash: int = choice(
        Backlash, "Test DeusEx", "When a failed test makes things worse: the caller's team is surprised for the round."
    )
    task_total: int = number(
        0,
        0,
        100_000,
        (),
        "Tests coopératifs",
        "The sum of successful rolls that meets a hold goal early; 0 for no task.",
    )
    task_difficulty: int = _difficulty("Tests coopératifs", "Of each worker's roll.")
    task_talent: int = choice(
        TaskTalent, "Tests coopératifs", "Used by workers who lack the task skill.", [t.name for t in TaskTalent]
    )


# Each option, and the keys that only tune it.
_TUNED_BY = {
    "dodge_shots": ("dodge_difficulty",),
    "stress": ("stress_test", "stress_repeats", "confront_metres", "stress_per_day"),
    "deusex_effect": ("deusex_difficulty", "deusex_must_exceed", "deusex_backlash"),
    "task_total": ("task_difficulty", "task_talent"),
}


def idle_rulings(rules: Mapping[str, Any], goals: set[str]) -> Iterator[tuple[str, str]]:
    for option, keys in _TUNED_BY.items():
        if not rules[option] or rules[option] == "none":
            yield from ((key, tr("it does nothing unless {option} is set too.", option=option)) for key in keys)
    if rules["deusex_effect"] != "second_wind":
        yield "deusex_healing", tr('it does nothing unless deusex_effect is "second_wind".')
    if "hold" not in goals:
        yield "task_total", tr("the task is done at the place of a hold goal, and no side has one. Add one.")
