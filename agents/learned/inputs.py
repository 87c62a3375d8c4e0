"""A network's inputs, as one run of float32: the fight's fields, then each fighter's row.

An advised network gets more than the observation of `-v0`: the extras of `-v1`, a briefing, the value of each condition
of the tactics vocabulary, `veteran`'s answer, and the questions in which something is forbidden to the one who decides.
"""

from typing import Annotated

from ...sim.core.events import unlog
from ...sim.core.records import Float32, Int16, Record, Slots
from ...sim.core.rule import clear, clear_bytes, copy_bytes, inlined, noinline, rule, size_of, view_at
from ...sim.core.state import MAX_QUESTIONS, NO_ANSWER, Fight, Fighter
from ...sim.interface.briefing import FightBriefing, FighterBriefing, brief_fighter, finish_briefing, squashed
from ...sim.interface.conditions import measure
from ...sim.interface.extras import observe_extras
from ...sim.interface.observation import observe
from ...sim.mechanics.targeting import quarry_of

MAX_FIELDS = 2048  # of the fight, or of one row
_MAX_MEASURES = 128


class Briefer(Record):
    """What a mode's inputs are made of, and room to work in."""

    option_count: int
    measure_count: int
    offsets: Annotated[Slots[Int16], MAX_QUESTIONS]  # the action of each question's option 0
    widths: Annotated[Slots[Int16], MAX_QUESTIONS]  # and how many of its options have an action
    codes: Annotated[Slots[Int16], _MAX_MEASURES]
    halves: Annotated[Slots[float], _MAX_MEASURES]  # the value of each measure whose input is a half
    fight: FightBriefing
    row: FighterBriefing
    like_fields: Annotated[Slots[Float32], MAX_FIELDS]


@inlined
def _put(part: Record, address: int) -> int:
    """Return the address after it."""
    copy_bytes(view_at(part, address), part, size_of(part))
    return address + size_of(part)


@rule
def write_observation(fight: Fight, viewer: Fighter, fields: int, rows: int) -> None:
    """At these two addresses."""
    observe(fight, viewer)
    _put(fight.observation, fields)
    copy_bytes(view_at(fight.rows, rows), fight.rows, fight.setup.fighter_count * size_of(fight.rows[0]))


@noinline
def write_briefing(fight: Fight, briefer: Briefer, viewer: Fighter, advice: int, fields: int, rows: int) -> None:
    """As `write_observation`, for an advised network."""
    logged, quarry = fight.log.count, quarry_of(fight, viewer)
    observe(fight, viewer)
    observe_extras(fight, viewer)
    clear(briefer.fight)
    for row in range(fight.setup.fighter_count):
        fighter = fight.fighters[fight.row_fighters[row]]
        brief_fighter(fight, viewer, fighter, briefer.row, briefer.fight)
        briefer.row.is_my_quarry = fighter.index == quarry
        briefer.row.is_advised = fight.asks_target and fighter.index == advice
        rows = _put(briefer.row, _put(fight.extra_rows[row], _put(fight.rows[row], rows)))
    finish_briefing(fight, viewer, briefer.fight)
    rest = view_at(briefer.like_fields, _put(briefer.fight, _put(fight.extras, _put(fight.observation, fields))))
    clear_bytes(rest, 4 * (briefer.measure_count + briefer.option_count + MAX_QUESTIONS))
    for position in range(briefer.measure_count if viewer.active else 0):
        rest[position] = squashed(measure(fight, viewer, briefer.codes[position]), briefer.halves[position])
    if advice != NO_ANSWER and not fight.asks_target:
        has_action = advice < briefer.widths[fight.question]
        rest[briefer.measure_count + briefer.offsets[fight.question] + advice * int(has_action)] = has_action
    for question in range(MAX_QUESTIONS):
        restricted = fight.sheets[viewer.index].forbidden[question] != 0
        rest[briefer.measure_count + briefer.option_count + question] = restricted
    unlog(fight, logged)
