"""Fluid at the table."""

from ..core import records
from ..core.machine import answer, beginner_choice
from ..interface.at_table import TableRules
from ..interface.narration import spoken
from ..language.names import Vocabulary
from .events import Event
from .format.state_spec import _PARTS
from .questions import Part, Question
from .rules import wounds
from .rules.engagement import strikes
from .rules.ranged import ask_defence
from .state import FluidFight, FluidFighter, Phase, Use

_TURN = (Phase.TURN, Phase.SHOOT, Phase.EVADE, Phase.REVIEW_SHOT, Phase.LAND_SHOT, Phase.NEXT_CAUGHT, Phase.LAND_SPELL)
_ENDURED = (Use.SURVIVAL, Use.WILL, Use.SANITY)


def wound(fight: FluidFight, attacker: FluidFighter, victim: FluidFighter, points: int, part: int) -> None:
    """The survival test that it may call for is rolled plainly, and any test under way then goes on."""
    test, kept = records.raw(fight.test).copy(), (fight.testing, fight.measure, fight.limit)
    fight.testing = False
    wounds.deal(fight, attacker, victim, points, part)
    while fight.choices > 0:
        answer(fight, beginner_choice(fight, fight.fighters[fight.decider], fight.question))
    records.raw(fight.test)[:] = test
    fight.testing, fight.measure, fight.limit = kept


def end_turn(fight: FluidFight, fighter: FluidFighter, whole_round: bool) -> None:
    """One who is attacked in the exchange still rolls to keep the blows off."""
    asked = fight.choices > 0 and fight.decider == fighter.index
    own_turn = fight.phase in _TURN and fight.actor == fighter.index
    if fight.testing and fight.test.use in _ENDURED:
        if asked and not fighter.active:
            fight.choices, fight.testing = 0, False
    elif asked and fight.phase == Phase.RESPOND and fighter.active and not fighter.announced:
        ask_defence(fight, fighter)
    elif own_turn or (asked and (fight.phase not in _TURN or not fighter.active)):
        fight.choices, fight.testing, fight.retargeting = 0, False, False
        fight.phase = Phase.NEXT_TURN if fight.phase in _TURN else fight.phase
    if own_turn:
        fight.phase = Phase.NEXT_TURN
    if fight.phase == Phase.SHARE_OUT and fight.blow.attacker == fighter.index:
        fight.blow.pool = 0
    if strikes(fighter):
        fighter.attempt.use = Use.PARRY
    fighter.announced &= fighter.active and _is_attacked(fight, fighter)
    fighter.attempt.winning, fighter.due, fighter.acted = 0, False, True


def _is_attacked(fight: FluidFight, fighter: FluidFighter) -> bool:
    others = (fight.fighters[index] for index in range(fight.setup.fighter_count))
    return any(fighter.index in list(one.attempt.targets)[: one.attempt.count] for one in others if strikes(one))


TABLE = TableRules(
    openers={Question.ACTION},
    main_reactions={Question.DEFENCE, Question.PROLONG},
    asides={Event.WEIGHS, Event.LOCATION, Event.HITS},
    wound=wound,
    end_turn=end_turn,
    parts=Vocabulary(
        "part", {spoken(part): part for part in Part}, {k: v.replace("_", " ") for k, v in _PARTS.items()}
    ),
    needs_part=wounds.locates,
    passing={
        *("weapon", "second_weapon", "dropped", "prone", "adrenaline", "rested", "moved", "winded", "retries"),
        *("lent_trait", "given_points", "conditions", "incanting", "failed_spell", "deaths_faced", "horror_faced"),
    },
)
