"""What we decided where the summary is silent or says two things, and the figures that it leaves out."""

from enum import IntEnum
from typing import Annotated

from ..core.records import Int16, Record, Slots
from ..interface.rulings import choice, number, switch


class Bids(IntEnum):
    SECRET = 0
    OPEN = 1


class DefenceTies(IntEnum):
    DEFENDER = 0
    TRIGGERS = 1


class Cooperation(IntEnum):
    BONUS_DICE = 0
    POOLED = 1


class OffGuard(IntEnum):
    DISTRACTED = 0
    UNTARGETED = 1


class Piercing(IntEnum):
    THRESHOLD = 0
    SUBTRACTS = 1


class Rules(Record):
    bids: int = choice(
        Bids, "Initiative", "Ego may be spent openly or in secret. Open bids go in an order drawn by lot."
    )
    may_bid_last_ego: bool = switch(
        False, "Initiative", "Whoever bids its last point collapses before it acts, so that bid is not offered."
    )
    surprise_lowers_defence: bool = switch(
        True, "Initiative", "The surprised lack the +1 for being aware until they first act or defend."
    )
    defence_ties: int = choice(
        DefenceTies, "Défense active", "A tie stops the blow here, while Confrontation lets triggers break ties."
    )
    dodge_with_stamina: bool = switch(
        False, "Défense active", "A dodge is AGI + mobility here, while the table of tests also allows PHY + stamina."
    )
    move_after_defence: bool = switch(
        True, "Défense active", "Moving takes no action, so whoever spent its last one on a defence may still move."
    )
    triggers_add_damage: bool = switch(True, "Blessures", "The summary adds triggers to the damage of every weapon.")
    combination_difficulty: int = number(
        2, 1, 10, (1, 4), "Combinaison de tests", "The game master sets it, for each test that nobody opposes."
    )
    off_guard: int = choice(
        OffGuard,
        "Combinaison de tests",
        "Stealth and surprise attacks need a foe who is busy with another, or only one who is not attacking them.",
    )
    quick_draw_waives_penalty: bool = switch(
        True,
        "Combinaison de tests",
        "A quick draw is given no effect but its triggers. We lift the −2D for the change.",
    )
    cooperation: int = choice(
        Cooperation, "Coopération", "A helper's triggers become dice, or its successes and triggers are added."
    )
    unpacking_actions: int = number(
        2, 1, 20, (1, 4), "Changer d'arme", "Searching a pack for a weapon costs actions, of no stated number."
    )
    force_rounds_up: bool = switch(True, "outside the summary", "Fractions of F in a damage formula round up.")
    range_penalties: Annotated[Slots[Int16], 2] = number(
        [4, 8], 0, 20, ([2, 4],), "outside the summary", "Dice lost beyond a weapon's first and second distances."
    )
    range_limit: int = number(
        4, 1, 100, (1, 2), "outside the summary", "No shot carries further than this many times the second distance."
    )
    scatter_loss: int = number(
        4, 0, 100, (2,), "outside the summary", "Damage that a scatter weapon loses beyond its first distance."
    )
    follow_up_penalty: int = number(
        2, 1, 20, (1, 4), "outside the summary", "Dice lost by each further attack of a smooth running weapon."
    )
    salvo_counts_first_round: bool = switch(
        True, "outside the summary", "Every round of a salvo adds a die and a point of damage, the first included."
    )
    piercing: int = choice(
        Piercing, "outside the summary", "Piercing (n) ignores an armour of n or less, or takes n off any armour."
    )
    massive_stops_bullets: bool = switch(
        False, "outside the summary", "Massive is described against edges and points, and bullets are not named."
    )
    armour_stops_dazing: bool = switch(True, "Attaque", "Armour counts against a weapon that harms Ego.")
    armour_stops_fatal: bool = switch(False, "outside the summary", "Armour does not count against a fatal weapon.")
    collapse_outlasts_fight: bool = switch(
        False, "Zéro absolu", "It lasts for the fight, so any rest gives 1 Ego back. Otherwise that takes a day."
    )
    concept_played: bool = switch(
        False, "Régénération", "The game master judges who has played its concept, for 1d6 more Ego each day."
    )
    first_aid: bool = switch(
        True, "Blessures", "Medicine is given no effect. We let a test mend 1 + triggers of a fight's flesh wounds."
    )
    flesh_wounds_a_day: int = number(1, 0, 1000, (0, 3), "Blessures", "No pace is given for their healing.")
    days_a_trauma: int = number(10, 1, 1000, (3, 30), "Traumatisme", "No pace is given for its healing.")
    thrown_weapons_return: bool = switch(True, "Recharger", "Nothing says whether they are found again after a fight.")
