"""A runner or a driver as a scenario file writes it, and the sheet that the rules read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from ...interface.contests import Entered, Mistake, idle_keys
from ...interface.gear import GearSpec, catalogue
from ...interface.spec import Name, StateError, mistakes
from ...interface.system import Rules
from ...language.translation import tr
from ...mechanics.pursuit import RoadState, resume_road
from ..contest import spec as contest
from ..contest.spec import Approach, ContestState, TraitNames
from ..contest.state import Contestant
from ..format.spell_spec import StatName
from .state import BY_VEHICLE, Chase, RunnerSheet

# Ours: the book has no vehicles, and only says that equipment gives advantages (3.2).
VEHICLES = catalogue(
    "vehicle",
    [
        ("cart", "charrette", {"advantages": -2}),
        ("coach", "carrosse", {"advantages": -1}),
        ("horse", "cheval", {"advantages": 1}),
        ("lorry", "camion", {"advantages": -2}),
        ("van", "camionnette", {"advantages": -1}),
        ("car", "voiture", {"advantages": 0}),
        ("motorbike", "moto", {"advantages": 1}),
        ("sports car", "voiture de sport", {"advantages": 2}),
    ],
    {"truck": "lorry"},
)
# The Traits that count when `using` does not say.
ON_FOOT = ("athletics", "running", "course")
AT_THE_WHEEL = ("driving", "conduite", "piloting", "pilotage", "riding", "équitation")


class VehicleSpec(GearSpec):
    catalogue = VEHICLES
    defining = ("advantages",)
    aliases: ClassVar[Mapping[str, str]] = {"avantages": "advantages"}

    name: Name = "vehicle"
    advantages: Annotated[int, Field(ge=-20, le=20)] = 0


class RunnerState(RoadState, ContestState):
    stands_without_hp = True


class RunnerSpec(contest.ContestantSpec):
    aliases: ClassVar[Mapping[str, str]] = contest.ALIASES | {"véhicule": "vehicle"}

    attribute: StatName = "AGI"
    using: TraitNames | None = None
    vehicle: VehicleSpec | None = None
    state: RunnerState | None = None  # pyright: ignore[reportIncompatibleVariableOverride]

    @property
    def approach(self) -> Approach:
        usual = AT_THE_WHEEL if self.vehicle else ON_FOOT
        return Approach(self.attribute, contest.own_traits(self, usual if self.using is None else self.using))

    def handicap(self, applies: bool) -> int:
        """Its heaviest piece of equipment, on foot (4.4.1)."""
        scores = [self.armour, self.shield, *(weapon.score for weapon in self.weapons if not weapon.natural)]
        return max(scores) if applies and not self.vehicle else 0

    @model_validator(mode="after")
    def _uses_its_own_traits(self) -> Self:
        if found := list(contest.unknown_traits(self, self.using or (), "using")):
            raise mistakes(found)
        return self


def write_sheet(fight: Chase, sheet: RunnerSheet, spec: RunnerSpec) -> None:
    contest.write_contestant(sheet, spec, [spec.approach], spec.full_hp)
    sheet.handicap = spec.handicap(fight.rules.equipment_handicap)
    sheet.vehicle, sheet.stride = (spec.vehicle.advantages, BY_VEHICLE) if spec.vehicle else (0, 1)


def write_state(fight: Chase, runner: Contestant, spec: RunnerSpec, index_of: Callable[[str], int]) -> None:
    if runner.hp < 0:
        raise StateError("hp", tr("this is the RES that it has left. Write 0 or more."))
    if spec.state:
        contest.write_spent(runner, spec, spec.state)
        resume_road(fight, runner, spec.state)


def read_state(fight: Chase, runner: Contestant, spec: RunnerSpec, ids: Sequence[str]) -> dict[str, Any]:
    return {"along": runner.x} | contest.read_spent(runner)


def describe(fight: Chase, sheet: RunnerSheet, spec: RunnerSpec) -> Iterator[tuple[str, str]]:
    yield "roll", contest.roll_text(spec, spec.approach)
    if spec.vehicle:
        text = tr("{name}: {advantages:+} advantages", name=spec.vehicle.name, advantages=spec.vehicle.advantages)
        yield "vehicle", text
    if sheet.handicap:
        yield "equipment", tr("{handicap} advantages", handicap=-sheet.handicap)
    limit = fight.rules.escape_at or 2 * fight.setup.distance
    text = tr(
        "{stride} m for each point of margin; a catch at 0 m, an escape at {limit:g} m",
        stride=sheet.stride,
        limit=limit,
    )
    yield "gap", text


def warnings(spec: RunnerSpec, rules: Rules) -> Iterator[tuple[str, str]]:
    weighs = ("weapons", "armour", "shield") if rules["equipment_handicap"] and not spec.vehicle else ()
    yield from idle_keys(spec, (*contest.READ, "vehicle", *weighs), "this chase")
    if spec.using is None:
        yield from contest.unused_traits(spec, [spec.approach])


def chase_mistakes(everyone: Sequence[Entered], distance: float, rules: Rules) -> Iterator[Mistake]:
    if distance < 1:
        yield None, "distance", tr("the quarry is caught already. Write its lead in metres, 1 or more.")
    elif 0 < rules["escape_at"] <= distance:
        text = tr(
            "the quarry has got away already. Lower it, or raise rules.escape_at above {distance:g}.", distance=distance
        )
        yield None, "distance", text
    if any(entered.spec.vehicle for entered in everyone):
        for index, entered in enumerate(everyone):
            if not entered.spec.vehicle:
                cure = tr("Give it one too, or leave all on foot and write a mount as edge = 2.")
                text = tr("others have a vehicle, and a chase is on one scale (4.8). {cure}", cure=cure)
                yield index, "vehicle", text
