"""The DeusEx test: luck steps in, once for each team (Test DeusEx)."""

from ...core.decisions import ask, has, option
from ...core.events import Common, emit
from ...core.questions import answers
from ...core.rounds import surprise
from ...core.rule import cold, rule
from ...core.state import NOBODY, Status
from ...mechanics.casualties import put_out
from ...mechanics.field import is_foe
from ..events import Event
from ..rulings import Backlash, Miracle
from ..state import Call, Check, DeusExFight, DeusExFighter, Question
from .d10 import spend_point, take_test
from .health import heal
from .tables import BASE_DICE


@rule
def offer_deusex_test(fight: DeusExFight, fighter: DeusExFighter) -> None:
    if fighter.active and not fighter.acted and fighter.points > 0 and not has(fight.miracles_called, fighter.team):
        ask(fight, fighter, Question.DEUSEX_TEST, option(Call.PASS) | option(Call.CALL))


@answers(Question.DEUSEX_TEST)
@cold
def call_deusex_test(fight: DeusExFight, caller: DeusExFighter, choice: int) -> None:
    """It costs a point, and is always 2d10: neither wounds nor more points change luck."""
    if choice == Call.PASS:
        return
    rules, backlash, fumbles = fight.rules, fight.rules.deusex_backlash, caller.fumbles
    fight.miracles_called |= option(caller.team)
    for index in range(fight.setup.fighter_count):
        fight.fighters[index].luck_called |= fight.fighters[index].team == caller.team
    spend_point(fight, caller, Check.MIRACLE)
    needed = rules.deusex_difficulty + int(rules.deusex_must_exceed)
    if take_test(fight, caller, Check.MIRACLE, Event.DEUSEX_TEST, NOBODY, BASE_DICE, 0, 0, needed):
        emit(fight, Event.MIRACLE, caller.index, effect=rules.deusex_effect)
        for index in range(fight.setup.fighter_count):
            _intervene(fight, caller, fight.fighters[index])
    elif backlash == Backlash.FAILURE or (backlash == Backlash.FUMBLE and caller.fumbles > fumbles):
        emit(fight, Event.BACKLASH, caller.index)
        for index in range(fight.setup.fighter_count):
            if fight.fighters[index].active and fight.fighters[index].team == caller.team:
                surprise(fight, fight.fighters[index])


@rule
def _intervene(fight: DeusExFight, caller: DeusExFighter, fighter: DeusExFighter) -> None:
    effect, ally = fight.rules.deusex_effect, fighter.team == caller.team
    if effect == Miracle.DISTRACTION and is_foe(caller, fighter):
        surprise(fight, fighter)
    elif effect == Miracle.ROUT and is_foe(caller, fighter) and not fighter.routed:
        fighter.routed = True
        emit(fight, Common.ROUTED, fighter.index)
    elif effect == Miracle.SECOND_WIND and ally and (fighter.active or fighter.status == Status.DOWN):
        if fighter.hp < fight.sheets[fighter.index].max_hp:
            heal(fight, fighter, fight.rules.deusex_healing, True)
    elif effect == Miracle.GETAWAY and ally and fighter.status == Status.STANDING:
        fighter.escaped = True
        put_out(fight, fighter, Status.FLED)
