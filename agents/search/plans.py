"""A team's plan: a few standing orders of the tactics vocabulary, laid over `veteran`'s rules.

An order is for everyone or for one kind of fighter. The two are packed in one number, a directive. A plan is changed
by toggling a directive: it goes on top, or leaves the plan if it was there.
"""

from ...sim.core.dice import mix
from ...sim.core.records import dtype
from ...sim.core.rule import copy_bytes, noinline, rule
from ...sim.core.state import MAX_DIRECTIVES, MAX_FIGHTERS, Fight, Plan
from ..runtime.controllers import Controllers, Kind
from ..tactics.interpreter import BASIC, FIRST_LAYER, Program
from .lots import uniform
from .race import enter

EVERYONE = MAX_FIGHTERS  # in the place of a kind, which is the index of its first fighter
AS_BASIC = 0  # the order to drop `veteran`'s rules

_KINDS = MAX_FIGHTERS + 1
_PROGRAM_BYTES = dtype(Program).itemsize
_TRIED_AGAIN, _TRIED_BY_KIND = 10, 4  # of the runners-up of a race
_LEANING = -0.02  # an order that gains nothing is only a risk
_FIRST = 2.0  # above every lot


@noinline
def toggle(plan: Plan, directive: int) -> None:
    kept = 0
    for position in range(plan.count):
        if plan.directives[position] != directive:
            plan.directives[kept] = plan.directives[position]
            kept += 1
    if kept == plan.count:
        if kept == MAX_DIRECTIVES:  # the oldest makes room
            kept -= 1
            for position in range(kept):
                plan.directives[position] = plan.directives[position + 1]
        plan.directives[kept] = directive
        kept += 1
    plan.count = kept


@rule
def _binds(controllers: Controllers, directive: int, index: int) -> bool:
    controller, kind = controllers.fighters[index], directive % _KINDS
    meant = controller.kind == Kind.MASTER and (kind == EVERYONE or kind == controller.first_of_kind)
    return meant and controllers.portfolio.orders[directive // _KINDS].takers[index]


@noinline
def script_under(controllers: Controllers, plan: Plan, index: int) -> int:
    """The program by which a fighter follows a plan. It lasts until the next call for that fighter."""
    programs, script = controllers.playbook.programs, controllers.fighters[index].script
    for position in range(plan.count):
        if plan.directives[position] // _KINDS == AS_BASIC and _binds(controllers, plan.directives[position], index):
            script = BASIC
    for position in range(plan.count):
        directive = plan.directives[position]
        if directive // _KINDS != AS_BASIC and _binds(controllers, directive, index):
            layer = FIRST_LAYER + index * MAX_DIRECTIVES + position
            order = controllers.portfolio.orders[directive // _KINDS]
            copy_bytes(programs[layer], programs[order.program], _PROGRAM_BYTES)
            programs[layer].ruled |= programs[script].ruled
            programs[layer].amending |= programs[script].amending
            programs[layer].otherwise = script
            script = layer
    return script


@noinline
def enter_directives(fight: Fight, controllers: Controllers, team: int, key: int) -> None:
    """A team's first plan tries every order on everyone. Later ones give half of them to a kind drawn by lot."""
    race, plan = controllers.deliberation.race, fight.plans[team]
    race.count = 0
    for position in range(plan.count):
        enter(race, plan.directives[position], 0.0, _FIRST)
    for order in range(controllers.portfolio.count):
        kind, lot = EVERYONE, uniform(key, 3 * order)
        if plan.next_round > 0 and uniform(key, 3 * order + 1) < 0.5:
            kind = _kind_by_lot(fight, controllers, team, mix(key, 3 * order + 2))
        _enter_if_followed(fight, controllers, team, order * _KINDS + kind, lot)


@noinline
def enter_runners_up(fight: Fight, controllers: Controllers, team: int, key: int, adopted: int) -> None:
    """Those that lasted longest in the last race run again, and the first few once for each of some kinds."""
    race, shortlist = controllers.deliberation.race, controllers.deliberation.shortlist
    count = min(race.entered, _TRIED_AGAIN)
    for position in range(count):
        shortlist[position] = race.contenders[position].choice
    race.count = 0
    for position in range(count):
        directive = shortlist[position]
        if directive != adopted:
            enter(race, directive, _LEANING, _FIRST - position / _TRIED_AGAIN)
            for attempt in range(4 * int(position < _TRIED_BY_KIND and directive % _KINDS == EVERYONE)):
                kind = _kind_by_lot(fight, controllers, team, mix(key, 4 * position + attempt))
                _enter_if_followed(fight, controllers, team, directive - EVERYONE + kind, 1.0)


@noinline
def _enter_if_followed(fight: Fight, controllers: Controllers, team: int, directive: int, lot: float) -> None:
    followed = False
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        followed |= fighter.team == team and fighter.active and _binds(controllers, directive, index)
    if followed:
        enter(controllers.deliberation.race, directive, _LEANING, lot)


@noinline
def _kind_by_lot(fight: Fight, controllers: Controllers, team: int, key: int) -> int:
    """That of a standing fighter, or EVERYONE if they are all of one."""
    kind, highest, several = EVERYONE, 0.0, False
    for index in range(fight.setup.fighter_count):
        fighter, controller = fight.fighters[index], controllers.fighters[index]
        if fighter.team == team and fighter.active and controller.kind == Kind.MASTER:
            several |= kind != EVERYONE and kind != controller.first_of_kind
            if uniform(key, fight.sheets[index].id_hash) > highest:
                kind, highest = controller.first_of_kind, uniform(key, fight.sheets[index].id_hash)
    return kind if several else EVERYONE
