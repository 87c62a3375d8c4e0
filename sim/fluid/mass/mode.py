"""The battle, as the rest of rixe sees it."""

from collections.abc import Iterator

from ...core.declared import declarations
from ...interface.system import Mode
from ...language.translation import tr
from . import observation, sequence, spec  # noqa: F401 (importing a hook's version registers it)
from .events import LINES, Reason
from .state import Army, Battle, Question
from .vocabulary import VOCABULARY


def _condition(fight: Battle, army: Army, given: spec.FluidArmy) -> Iterator[str]:
    if army.routed:
        yield tr("routed")


MASS = Mode(
    fight=Battle,
    fighter=spec.FluidArmy,
    army=spec.FluidArmy,
    write_sheet=spec.write_sheet,
    asks=tuple(Question),
    lines=LINES,
    describe=spec.describe,
    condition=_condition,
    reasons=declarations(Reason),
    tallies=("routed",),
    warnings=spec.warnings,
    vocabulary=VOCABULARY,
    write_state=spec.write_state,
    read_state=spec.read_state,
)
