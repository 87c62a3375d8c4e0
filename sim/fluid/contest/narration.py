"""A roll in words."""

from collections.abc import Iterator

from ...core.events import Line
from ...core.state import NOBODY
from ...interface.narration import spoken
from ...language.translation import tr
from ..rules.d10 import advantages_text
from ..state import Stat
from .state import Contestant, Event, Reason

REASONS = {reason: spoken(reason) for reason in Reason} | {
    Reason.TRAITS: "Traits",
    Reason.FLAWS: "negative Traits",
    Reason.STRAIN: "negative Traits taken",
}
_RESERVES = {NOBODY: "RES"} | {stat: stat.name for stat in Stat}


LINES = {
    Event.ADDS_TRAIT: Line(
        "3.2",
        "{actor} also uses {trait}, for +{gain} and 1 RES.",
        trait=lambda slot, event, cast: list(cast.specs[event.actor].skills)[slot],
        gain=int,
    ),
    Event.SPENDS: Line("3.2", "{actor} spends {points} {reserve}.", points=int, reserve=_RESERVES),
    Event.WEIGHS: Line("3.2", "{actor} has {net}{reasons}.", net=advantages_text),
    Event.ROLLS: Line(
        "3.4", "{actor} rolls {stat}: {dice}, for a score of {score}{modifiers}.", score=int, stat=_RESERVES
    ),
    Event.SPENDS_AFTER: Line(
        "3.2", "{actor} spends {points} {reserve} to reach {score}.", points=int, reserve=_RESERVES, score=int
    ),
    Event.BUYS: Line("3.2", "{actor} takes a negative Trait of {points} to reach {score}.", points=int, score=int),
}


def toll(fighter: Contestant) -> Iterator[str]:
    yield from (
        tr("{drained} {name} spent", drained=fighter.drained[stat], name=stat.name)
        for stat in Stat
        if fighter.drained[stat]
    )
    if fighter.strain:
        yield tr("negative Traits {strain}", strain=fighter.strain)
