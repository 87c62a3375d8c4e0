"""The chase as a mode."""

from collections.abc import Iterator

from ...core.declared import declarations
from ...core.state import Status
from ...interface.contests import Contest, Fate
from ...interface.system import Mode
from ...language.translation import tr
from ...mechanics import pursuit
from . import observation, sequence, spec  # noqa: F401 (importing a hook's version registers it)
from .ai import VOCABULARY
from .events import Event, Reason
from .state import TALLIES, Chase, Question, Rider


def _condition(fight: Chase, rider: Rider, given: spec.RiderSpec) -> Iterator[str]:
    yield given.vehicle.name if given.vehicle else tr("passenger (own hit points)")
    yield from pursuit.gap_words(fight, rider)


CHASE = Mode(
    fight=Chase,
    fighter=spec.RiderSpec,
    write_sheet=spec.write_sheet,
    asks=tuple(Question),
    lines=pursuit.LINES | declarations(Event),
    describe=spec.describe,
    condition=_condition,
    reasons=declarations(Reason),
    tallies=TALLIES,
    warnings=spec.warnings,
    reads=frozenset({"light"}),
    contest=Contest(
        "Structure", (*pursuit.FATES, Fate("stopped", Status.DOWN)), chase=True, mistakes=spec.chase_mistakes
    ),
    vocabulary=VOCABULARY,
    write_state=spec.write_state,
    read_state=spec.read_state,
)
