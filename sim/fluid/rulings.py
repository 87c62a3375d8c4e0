"""What we decided where the book is silent or says two things, and the book's own options."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any

from ..interface.rulings import Ruling, choice, number, switch
from ..language.names import fold
from ..language.translation import tr
from .rules.d10 import DiceRules

BARE_STAT = -1  # as the record holds a `defenceless_score` of "stat"
_BEST_DEFENCELESS = 20


class _ScoreOrStat(Ruling):
    @property
    def allowed(self) -> str:
        return tr('{numbers}, or "stat"', numbers=super().allowed)

    def checked(self, value: Any) -> Any:
        return "stat" if fold(str(value)) in ("stat", "caracteristique") else super().checked(value)


def defenceless_ruling(reason: str) -> Any:
    stored = {score: score for score in range(_BEST_DEFENCELESS + 1)} | {"stat": BARE_STAT}
    return _ScoreOrStat(10, (0, "stat"), "4.3.1", reason, stored, (0, _BEST_DEFENCELESS))


class WoundPenalty(IntEnum):
    WORST = 0
    SUM = 1
    LOCATED = 2


class Haemorrhage(IntEnum):
    UNTIL_PASSED = 0
    UNTIL_TREATED = 1
    ONE_TEST = 2


class Aftercare(IntEnum):
    MEDIC = 0
    ANYONE = 1
    NOBODY = 2


class MedicineStat(IntEnum):
    CONN = 0
    INT = 1


class MagicStat(IntEnum):
    BEST = 0
    MAG = 1
    INT = 2


class SanityStat(IntEnum):
    INT = 0
    VOL = 1
    PER = 2


class Trauma(IntEnum):
    RELATED = 0
    ALL = 1


class Rules(DiceRules):
    plain_ranks: bool = switch(False, "3.1", "The option under which a test only succeeds or fails.")
    max_actions: int = number(5, 1, 10, (1, 2), "4.3.2", "The book sets no limit to the actions of a round.")
    extra_shots: bool = switch(
        False, "4.4", "Extra actions belong to engagements, and several shots in a round are a volley."
    )
    extra_incantations: bool = switch(
        False, "5.3", "An incantation takes the whole round, so only a prepared spell can be an extra action."
    )
    any_spell_repeats: bool = switch(
        False, "4.3.2", "Two different spells are not the same action, unless they share a Trait."
    )
    spend_other_stat: bool = switch(
        True, "3.2", "Any stat that bears on an action can be spent; here FOR and AGI in melee, INT and MAG in magic."
    )
    bought_margin: int = number(
        1, 0, 19, (0, 10), "3.2", "How far past the least success a negative Trait may go. The example goes 1 past."
    )
    defenceless_score: int = defenceless_ruling("An attack needs a score to beat when its target rolls nothing.")
    charge_run: float = number(
        0.5, 0, 1, (0.0, 1.0), "4.3.2", "A charge uses up the whole move, and must cover at least this share of it."
    )
    feint_with_furious: bool = switch(
        False, "4.3.2", "A feint and a furious attack of the same size would add damage at no cost."
    )
    pause_restores: bool = switch(True, "4.3.2", "The game master may give back 1 RES when everyone only defends.")
    disengage_handicap: bool = switch(
        False, "4.4.1", "Breaking off is taken as a combat action, which equipment does not hamper."
    )
    shots_in_melee: bool = switch(
        True, "4.3", "Any action can enter an engagement's opposed roll, so a ranged weapon can."
    )
    engaged_see_shots: bool = switch(
        True, "4.4", "The book does not say whether someone in a melee sees a shot coming."
    )
    moving_target: int = number(1, 0, 5, (0, 2), "4.4", "Disadvantages for shooting at someone on the move.")
    dim_light: int = number(1, 0, 5, (0, 2), "3.3", "Disadvantages for fighting in dim light.")
    darkness: int = number(2, 0, 5, (1, 3), "3.3", "Disadvantages for fighting in the dark.")
    shield_is_armour: bool = switch(
        False, "4.4.1", "A shield serves in attack and in defence, but only a full-defence parry says how."
    )
    trip_cost: int = number(2, 1, 10, (1, 4), "4.4.1", "Points of damage that a fall is worth; the book gives none.")
    equipment_difference: bool = switch(False, "4.4.1", "The option that gives the lighter fighter an advantage.")
    notable_difference: int = number(
        2, 1, 9, (1, 3), "4.4.1", "How much lighter it must be, in the scores of weapon, armour and shield together."
    )
    hit_locations: bool = switch(False, "4.4.2", "The option that places each wound, and lets an aim shift the die.")
    wound_penalty: int = choice(
        WoundPenalty, "4.4.2", "A wound hampers the actions that involve it, and the book does not say which those are."
    )
    simple_wounds: bool = switch(False, "4.4.3", "The option of negative RES in place of survival tests.")
    haemorrhage: int = choice(
        Haemorrhage, "4.4.3", "A haemorrhage brings another test; the book does not say whether more follow."
    )
    aftercare: int = choice(
        Aftercare, "4.4.3", "The book does not say who tends a haemorrhage once no enemy is left standing."
    )
    wound_hampers_care: bool = switch(
        True, "4.4.3", "A survival test passes its disadvantages to the tests in its results, and medicine is one."
    )
    sanity_stat: int = choice(
        SanityStat,
        "4.4.4",
        "The book leaves open the stat that a shock tests; its example has INT.",
        ("INT", "VOL", "PER"),
    )
    shock_threshold: int = number(
        10, 10, 11, (11,), "4.4.4", "A margin of failure counts from 10 in the rule (3.1), and from 11 in the example."
    )
    carnage_shocks: bool = switch(False, "4.4.4", "Whether the death of an ally is a shock is left to the game master.")
    trauma_hampers: int = choice(
        Trauma, "4.4.4", "A trauma hampers what relates to it: here, rolls of the mind and attacks on a horror."
    )
    medicine_stat: int = choice(MedicineStat, "4.5", "The book names no stat for medicine.", ("CONN", "INT"))
    medicine_stress: int = number(1, 0, 5, (0, 2), "4.5", "Disadvantages for giving care during a fight.")
    pause_minutes: int = number(
        15, 1, 120, (5, 60), "4.5", "A pause of this length gives 1 RES, and one four times as long 2. None is given."
    )
    night_hours: int = number(8, 1, 24, (6, 12), "4.5", "The shortest rest that counts as a night.")
    minion_survival: bool = switch(False, "4.7", "The option that gives a minion a survival test at 0 RES.")
    magic_stat: int = choice(
        MagicStat, "5", "The book gives mages MAG, and its example rolls INT.", ("best", "MAG", "INT")
    )
    spells_in_melee: bool = switch(False, "5.3", "The book does not say whether one who is engaged can cast.")
    casting_handicap: bool = switch(
        False, "4.4.1", "Casting is taken as a combat action, which equipment does not hamper."
    )
    areas_spare_allies: bool = switch(False, "5.2", "The book does not say whether a harmful area catches allies.")


def idle_rulings(rules: Mapping[str, Any], goals: set[str]) -> Iterator[tuple[str, str]]:
    if not rules["equipment_difference"]:
        yield "notable_difference", "it does nothing unless equipment_difference is true."
    if rules["simple_wounds"]:
        for key in ("haemorrhage", "aftercare", "wound_hampers_care", "minion_survival"):
            yield key, "it does nothing: simple_wounds leaves no survival tests."
