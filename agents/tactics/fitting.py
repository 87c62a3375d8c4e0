"""A file's rules cut down to one fighter in one scenario, so that the interpreter reads none that cannot apply."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from ...scenarios.model.conditions import span_of
from ...sim.core.decisions import has
from ...sim.core.state import Fight, Move
from ...sim.interface.conditions import measure
from ...sim.interface.subjects import Subject
from ...sim.interface.vocabulary import Order
from .rules import Condition, Rule
from .targets import TARGETING
from .words import Words

_NEEDED: dict[Move | None, str] = {
    Move.TAKE_COVER: "places",
    Move.TO_GOAL: "places",
    Move.TO_DOOR: "doors",
    Move.CHANGE_PLACES: "bodies",
    Move.FREE_CAPTIVE: "captives",
    Move.KILL_CAPTIVE: "captives",
}


def fitted(rules: Sequence[Rule], words: Words, fight: Fight, index: int) -> Iterator[Rule]:
    scenario = words.scenario
    shoots = scenario.mode.vocabulary.shoots
    present = _features(fight) | {"shooters": shoots(fight.sheets[index])}
    any_shooter = any(shoots(sheet) for sheet in islice(fight.sheets, len(scenario.fighters)))
    for rule in rules:
        if rule.fighters and not any(index in words.called(name) for name in rule.fighters):
            continue
        settled = [_settled(condition, fight, index, present) for condition in rule.conditions]
        if False not in settled:
            conditions = [c for c, known in zip(rule.conditions, settled, strict=True) if known is None]
            orders = tuple(item for item in rule.orders if _is_open(item[1], fight, index, any_shooter))
            yield replace(rule, conditions=tuple(conditions), orders=orders, fighters=())


def _features(fight: Fight) -> dict[str, bool]:
    setup = fight.setup
    found = {"places": setup.place_count > 0, "goals": setup.has_goals, "doors": fight.ground.door_count > 0}
    return found | {"bodies": setup.bodies, "captives": setup.has_captives}


def is_in_play(order: Order, fight: Fight) -> bool:
    """Whether the fight has the place, door or captive that an order is about."""
    needed = "captives" if order is TARGETING["target nearest the captive"] else _NEEDED.get(order.move)
    return needed is None or _features(fight)[needed]


def _settled(condition: Condition, fight: Fight, index: int, present: Mapping[str, bool]) -> bool | None:
    """Whether a condition holds, if that cannot change during the fight."""
    known = condition.measure
    if condition.about or condition.subject != Subject.SELF or (not known.fixed and present.get(known.needs, True)):
        return None
    low, high = span_of(condition)
    return (low <= measure(fight, fight.fighters[index], known.code) <= high) != condition.negated


def _is_open(order: Order, fight: Fight, index: int, any_shooter: bool) -> bool:
    if order is TARGETING["target shooter"]:
        return any_shooter
    if order.needs and not order.needs(fight.sheets[index]):
        return False
    if not is_in_play(order, fight):
        return False
    return not any(
        has(fight.sheets[index].forbidden[preference.question], option)
        for preference in order.preferences
        for option in preference.options
        if option is order.move
    )
