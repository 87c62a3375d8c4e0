"""A speaker as a scenario file writes it, and the sheet that the rules read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from ...interface.contests import idle_keys
from ...interface.spec import MOST_HP, Name, OneOrMany, Spec, StateError, mistakes
from ...interface.system import Rules
from ...language.translation import tr
from ..contest import spec as contest
from ..contest.spec import Approach, ContestState, TraitNames
from ..contest.state import MAX_WAYS
from ..format.spell_spec import StatName
from .state import Debate, Speaker, SpeakerSheet

Gauge = Annotated[int, Field(ge=1, le=MOST_HP)]

# The Traits that count when `using` does not say.
ORATORY = ("eloquence", "persuasion", "rhetoric", "rhétorique", "oratory", "diplomacy", "diplomatie")


class ArgumentSpec(Spec):
    """A debate's weapon. What it leaves out is the speaker's own."""

    aliases: ClassVar[Mapping[str, str]] = contest.ALIASES | {"trait": "using", "traits": "using", "poids": "score"}

    name: Name
    attribute: StatName | None = None
    using: TraitNames | None = None
    score: Annotated[int, Field(ge=0, le=10)] = 0


class SpeakerState(ContestState):
    res: Annotated[int, Field(ge=0, le=MOST_HP)] | None = None


class SpeakerSpec(contest.ContestantSpec):
    aliases: ClassVar[Mapping[str, str]] = contest.ALIASES | {"aura": "aur", "aplomb": "composure"}

    attribute: StatName = "CHA"
    using: TraitNames | None = None
    arguments: Annotated[list[ArgumentSpec], Field(max_length=MAX_WAYS), OneOrMany] = []
    composure: int = Field(0, ge=0, le=3)
    aur: Gauge | None = None
    state: SpeakerState | None = None  # pyright: ignore[reportIncompatibleVariableOverride]

    @property
    def full_hp(self) -> int:
        """The rules count AUR. `max_hp` stays its RES, as in any Fluid fighter."""
        return self.aur or self.stats.CHA + self.stats.CONN

    @property
    def case(self) -> list[ArgumentSpec]:
        return self.arguments or [ArgumentSpec(name=tr("an argument"))]

    @property
    def approaches(self) -> list[Approach]:
        usual = ORATORY if self.using is None else self.using
        return [
            Approach(a.attribute or self.attribute, contest.own_traits(self, usual if a.using is None else a.using))
            for a in self.case
        ]

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        found = list(contest.unknown_traits(self, self.using or (), "using"))
        for position, argument in enumerate(self.arguments):
            found += contest.unknown_traits(self, argument.using or (), "arguments", position, "using")
        if found:
            raise mistakes(found)
        return self


def write_sheet(fight: Debate, sheet: SpeakerSheet, spec: SpeakerSpec) -> None:
    contest.write_contestant(sheet, spec, spec.approaches, spec.max_hp or spec.natural_hp())
    sheet.composure = spec.composure
    for position, argument in enumerate(spec.case):
        sheet.weights[position] = argument.score


def write_state(fight: Debate, speaker: Speaker, spec: SpeakerSpec, index_of: Callable[[str], int]) -> None:
    if spec.state:
        contest.write_spent(speaker, spec, spec.state)
        if (spec.state.res or 0) > speaker.res:
            raise StateError("res", tr("it is above the maximum of {res}. Lower it.", res=speaker.res))
        speaker.res = speaker.res if spec.state.res is None else spec.state.res


def read_state(fight: Debate, speaker: Speaker, spec: SpeakerSpec, ids: Sequence[str]) -> dict[str, Any]:
    return {"res": speaker.res} | contest.read_spent(speaker)


def describe(fight: Debate, sheet: SpeakerSheet, spec: SpeakerSpec) -> Iterator[tuple[str, str]]:
    text = tr(
        "AUR {max_hp} (its hp here), RES {full_res}, INI {initiative}",
        max_hp=sheet.max_hp,
        full_res=sheet.full_res,
        initiative=sheet.initiative,
    )
    yield "derived", text
    for argument, approach in zip(spec.case, spec.approaches, strict=True):
        text = tr(
            "{name}: {roll_text}; +{score} to damage",
            name=argument.name,
            roll_text=contest.roll_text(spec, approach),
            score=argument.score,
        )
        yield "argument", text


def warnings(spec: SpeakerSpec, rules: Rules) -> Iterator[tuple[str, str]]:
    yield from idle_keys(spec, (*contest.READ, "arguments", "composure", "aur"), "a debate")
    if spec.using is None:
        yield from contest.unused_traits(spec, spec.approaches)
    if spec.hp:
        yield "hp", tr("in a debate this is the AUR that it starts with. For RES, write state = { res = POINTS }.")
