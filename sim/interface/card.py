"""A system's part in tactics cards: the moments of a turn, and how its orders read to someone with no computer."""

import importlib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any

from ..language.translation import tr
from .system import Mode


@dataclass(frozen=True)
class Moment:
    """A heading of a card. An order stands under the one that names it, or else under that of its first question."""

    title: str
    questions: Collection[int] = ()
    orders: Collection[str] = ()


@dataclass(frozen=True)
class CardGuide:
    """Its texts are in the language that was spoken when it was made."""

    moments: Sequence[Moment]
    # For what must be so before they apply, such as "it is about to shoot", the orders whose text leaves that unsaid.
    situations: Mapping[str, Collection[str]] = field(default_factory=dict)
    # By order, a text to replace one that tells only a part of what the order does.
    deeds: Mapping[str, str] = field(default_factory=dict)
    # Orders that weigh odds, each with plainer ones for the search to start from. No card holds one.
    computed_orders: Mapping[str, Sequence[str]] = field(default_factory=dict)
    computed_conditions: Collection[str] = ()
    # Labelled figures that the table needs beyond `Mode.describe`, given a fighter's spec.
    figures: Callable[[Any], Iterable[tuple[str, str]]] = lambda spec: ()


def card_guide(system: str, mode: Mode) -> CardGuide:
    """That of the system's `ai/card.py`, if its moments are made of this mode's questions. Otherwise a plain one."""
    module = f"..{system}.ai.card"
    if find_spec(module, __package__):
        own: CardGuide = importlib.import_module(module, __package__).guide()
        if any(question is mode.asks[0] for moment in own.moments for question in moment.questions):
            return own
    reactions = [question for question in mode.asks if question.declaration.reaction]
    planned = [question for question in mode.asks if question not in reactions]
    return CardGuide([Moment(tr("In its turn"), planned), Moment(tr("In reaction"), reactions)])
