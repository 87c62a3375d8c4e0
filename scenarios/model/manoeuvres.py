"""Which manoeuvres a fighter may not use: those that its file forbids, and those beyond its mind."""

from collections.abc import Collection, Iterable

from ...sim.interface.system import Mode
from ...sim.language.names import words
from .naming import french_words

UNBALANCED = "unbalanced"
# All that is left to the mindless: to close in, attack and defend.
_REFLEXES = (
    *("movement", "wait", "strike", "shoot", "throw", "reload", "chain", "follow_up"),
    *("parry", "dodge", "block", "counter"),
)


def manoeuvres_named(typed: Collection[str], mode: Mode) -> tuple[str, ...]:
    """From words in either language. "unbalanced" stands for all that the system lists as such. Raises ValueError."""
    if not typed:
        return ()
    french = french_words("order", mode.manoeuvres) | dict.fromkeys(("déséquilibré", "déséquilibrées"), UNBALANCED)
    known = words("manoeuvre", [*mode.manoeuvres, UNBALANCED], french)
    names = [known.name(word) for word in typed]
    return tuple(
        dict.fromkeys(one for name in names for one in (mode.vocabulary.unbalanced if name == UNBALANCED else [name]))
    )


def beyond(mind: str, mode: Mode) -> Iterable[str]:
    """A beast has no technique. The mindless have only their reflexes, whoever plays them."""
    if mind == "mindless":
        return [name for name in mode.manoeuvres if name not in _REFLEXES]
    return mode.vocabulary.techniques if mind == "beast" else ()
