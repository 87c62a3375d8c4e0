"""A driver or a passenger as a scenario file writes it, and the sheet that the rules read."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from ...interface.contests import Entered, Mistake, idle_keys
from ...interface.gear import GearSpec
from ...interface.notation import DiceText, write_dice
from ...interface.spec import MOST_HP, Name, OneOrMany, StateError, mistakes, one_of, same
from ...interface.system import Rules
from ...language.names import fold, suggestion
from ...language.translation import tr
from ...mechanics.pursuit import RoadState, resume_road
from ..format.gear import MATERIALS, WEAPONS
from ..format.saved_state import CARRIED_FIELDS
from ..format.sheet import write_shot
from ..format.spec import Rpg2Spec, Stats, WeaponSpec
from ..rules.tables import SIZES, column
from ..state import PLENTY
from .fighting import ram_dice
from .gear import VEHICLES
from .state import LOST_AT, MAX_GUNS, Chase, Rider, RiderSheet

Counts = Annotated[list[Annotated[int, Field(ge=0, le=PLENTY)]], Field(max_length=MAX_GUNS)]


def _plating(value: Any) -> Any:
    return MATERIALS[value]["protection"] if isinstance(value, str) and MATERIALS.find(value) else value


class VehicleSpec(GearSpec):
    catalogue = VEHICLES
    defining = ("structure",)
    aliases: ClassVar[Mapping[str, str]] = {
        "vitesse de pointe": "top_speed",
        "vp": "top_speed",
        "acc": "acceleration",
        "maniabilité": "handling",
        "man": "handling",
        "points de structure": "structure",
        "ps": "structure",
        "blindage": "armour",
        "armor": "armour",
        "armement": "weapons",
        "armes": "weapons",
        "taille": "size",
    }

    name: Name = "vehicle"
    top_speed: int = Field(ge=1, le=100_000)
    acceleration: Annotated[float, Field(gt=0)] | None = None
    handling: int = Field(0, ge=-20, le=20)
    structure: int = Field(ge=1, le=MOST_HP)
    armour: Annotated[DiceText, BeforeValidator(_plating)] | None = None
    size: Annotated[str, one_of("size", SIZES, {"minuscule": "tiny", "gigantesque": "huge"})] = "normal"
    weapons: Annotated[list[WeaponSpec], OneOrMany] = []

    @model_validator(mode="after")
    def _mounts_guns(self) -> Self:
        if blades := [index for index, weapon in enumerate(self.weapons) if weapon.kind != "ranged"]:
            raise mistakes([(("weapons", blades[0]), tr("a vehicle's weapon is one that shoots. Give it a range."))])
        return self


class RiderState(RoadState):
    aliases: ClassVar[Mapping[str, str]] = {
        "cascades": "stunts",
        "munitions": "ammo",
        "réserve": "spare",
        "rechargement": "reloading",
    }

    initiative: Annotated[int, Field(ge=1, le=200)] | None = None
    stunts: int = Field(0, ge=0, le=100)
    # For each gun in turn.
    ammo: Counts = []
    spare: Counts = []
    reloading: Counts = []


class RiderSpec(Rpg2Spec):
    aliases: ClassVar[Mapping[str, str]] = {"véhicule": "vehicle", "à bord de": "aboard", "attribut": "attribute"}

    vehicle: VehicleSpec | None = None
    aboard: Name | None = None
    attribute: Annotated[str, one_of("attribute", Stats.model_fields, Stats.aliases)] = "HAB"
    state: RiderState | None = None  # pyright: ignore[reportIncompatibleVariableOverride]

    @property
    def full_hp(self) -> int:
        return self.vehicle.structure if self.vehicle else super().full_hp

    @property
    def guns(self) -> list[WeaponSpec]:
        return [*(self.vehicle.weapons if self.vehicle else ()), *(w for w in self.weapons if w.kind == "ranged")]

    @model_validator(mode="after")
    def _drives_or_rides(self) -> Self:
        if self.vehicle and self.aboard:
            raise mistakes([(("aboard",), tr("it drives its own vehicle. Remove one of the two keys."))])
        if len(self.guns) > MAX_GUNS:
            text = "it has more than {max_guns} guns. Give some to a passenger."
            raise mistakes([(("weapons",), tr(text, max_guns=MAX_GUNS))])
        return self


def write_sheet(fight: Chase, sheet: RiderSheet, spec: RiderSpec) -> None:
    vehicle, driver = spec.vehicle, spec.name if spec.vehicle else spec.aboard
    sheet.seat = 1 + zlib.crc32(fold(driver).encode()) if driver else 0
    sheet.hab, sheet.range_column, sheet.gun_count = spec.stats.HAB, column(spec.stats.PER), len(spec.guns)
    for gun, given in zip(sheet.guns, spec.guns, strict=False):
        write_dice(gun.damage, given.damage)
        write_shot(gun, given, spec, fight.rules.shooting_attribute)
        gun.starts_loaded = given.loaded is not False
        gun.missile_initiative = gun.missile_initiative if given.initiative is None else given.initiative
    if vehicle:
        sheet.drives, sheet.mounted = True, len(vehicle.weapons)
        sheet.steering = getattr(spec.stats, spec.attribute) + spec.skills.driving
        sheet.shoving = spec.stats.COR + spec.skills.driving
        sheet.handling, sheet.top_speed, sheet.bulk = vehicle.handling, vehicle.top_speed, SIZES[vehicle.size]
        write_dice(sheet.armour, vehicle.armour or "0")


def write_state(fight: Chase, rider: Rider, spec: RiderSpec, index_of: Callable[[str], int]) -> None:
    state, guns = spec.state, fight.sheets[rider.index].guns
    if state is None:
        return
    resume_road(fight, rider, state)
    rider.initiative, rider.stunts = state.initiative or 0, state.stunts
    for key, field in CARRIED_FIELDS.items():
        for slot, count in enumerate(getattr(state, key)):
            if slot >= len(spec.guns):
                raise StateError(key, tr("it has {count} guns. Write one number for each.", count=len(spec.guns)))
            most = {"ammo": guns[slot].magazine, "spare": guns[slot].ammo, "reloading": guns[slot].reload - 1}[key]
            if count > most:
                text = "{count} is too many for {name}. Write {limits} or less."
                raise StateError(key, tr(text, count=count, name=spec.guns[slot].name, limits=most))
            setattr(rider.carried[slot], field, count)


def read_state(fight: Chase, rider: Rider, spec: RiderSpec, ids: Sequence[str]) -> dict[str, Any]:
    carried = list(rider.carried)[: len(spec.guns)]
    state = {key: [getattr(gun, field) for gun in carried] for key, field in CARRIED_FIELDS.items()}
    state = {"initiative": rider.initiative, "stunts": rider.stunts, **state}
    return {"along": rider.x} | {key: value for key, value in state.items() if value}


def describe(fight: Chase, sheet: RiderSheet, spec: RiderSpec) -> Iterator[tuple[str, str]]:
    if spec.vehicle:
        figures = spec.vehicle.model_copy(update={"weapons": []}).figures()
        yield "vehicle", tr("{name}: {text}", name=spec.vehicle.name, text=figures)
        pursuit, dice = sheet.steering + sheet.handling, ram_dice(sheet.max_hp, fight.rules.ram_structure)
        text = "drives under {pursuit}, makes contact under {shoving}, rams for {dice}d6"
        yield "tests", tr(text, pursuit=pursuit, shoving=sheet.shoving + sheet.handling, dice=dice)
    elif spec.aboard:
        yield "passenger", tr("aboard the vehicle of {aboard}", aboard=spec.aboard)
    else:
        yield "passenger", tr("aboard the only vehicle of its side")
    for slot, given in enumerate(spec.guns):
        wheel = tr(", halved at the wheel") if sheet.drives and slot >= sheet.mounted else ""
        value = sheet.guns[slot].missile_value
        text = "{name}: shoots under {missile_value}{wheel} ({figures})"
        yield "weapon", tr(text, name=given.name, missile_value=value, wheel=wheel, figures=given.figures())


def warnings(spec: RiderSpec, rules: Rules) -> Iterator[tuple[str, str]]:
    yield from idle_keys(spec, ("stats", "skills", "weapons", "vehicle", "aboard", "attribute"), "a chase")
    if idle := [weapon.name for weapon in spec.weapons if weapon.kind != "ranged"]:
        yield "weapons", tr("only what shoots is used in a chase, which leaves out {names}.", names=", ".join(idle))
    if bursts := [weapon.name for weapon in spec.guns if weapon.burst]:
        yield "weapons", tr("a chase has single shots only, so {names} fires no bursts.", names=", ".join(bursts))
    for gun in spec.guns:
        usual = WEAPONS[gun.name] if WEAPONS.find(gun.name) else {}
        for key in ("effect", "hands", "one_armed"):
            if getattr(gun, key) not in (None, usual.get(key)):
                place = "weapons" if gun in spec.weapons else "vehicle"
                yield place, tr("{name} has {key}, which does nothing in a chase.", name=gun.name, key=key)
    if vehicle := spec.vehicle:
        listed = VEHICLES[vehicle.name]["acceleration"] if VEHICLES.find(vehicle.name) else None
        if vehicle.acceleration != listed:
            yield "vehicle", tr("no rule of the book uses acceleration.")
        if spec.max_hp:
            yield "max_hp", tr("it does nothing: a driver's points are its vehicle's structure.")
        if spec.hp:
            yield "hp", tr("this is the structure that its vehicle starts with, not its own hit points.")
    else:
        for key in ("attribute", "flee_at", "hp", "max_hp"):
            if getattr(spec, key) != RiderSpec.model_fields[key].default:
                yield key, tr("it does nothing for a passenger.")


def chase_mistakes(everyone: Sequence[Entered], distance: float, rules: Rules) -> Iterator[Mistake]:
    measure = rules["measure_metres"]
    if distance % measure or not 0 < distance < LOST_AT * measure:
        text = "Write a multiple of {measure} from {measure} to {lost_at}, or set rules.measure_metres."
        cure = tr(text, measure=measure, lost_at=(LOST_AT - 1) * measure)
        text = "a chase starts at 1 to {lost_at} measures of {measure} m (7.2.1). {cure}"
        yield None, "distance", tr(text, lost_at=LOST_AT - 1, measure=measure, cure=cure)
    drivers = [entered for entered in everyone if entered.spec.vehicle]
    for index, (spec, side, flees) in enumerate(everyone):
        if spec.vehicle is None:
            yield from _seat_mistakes(index, spec, [driver.spec for driver in drivers if driver.side == side])
            continue
        fastest = max((driver.spec.vehicle.top_speed for driver in drivers if driver.flees != flees), default=0)
        if fastest > spec.vehicle.top_speed and fastest >= rules["outclassed_at"] * spec.vehicle.top_speed:
            text = "at {top_speed} km/h against {fastest}, there is no chase (7.2.1)."
            speeds = tr(text, top_speed=spec.vehicle.top_speed, fastest=fastest)
            yield index, "vehicle", tr("{speeds} Change a vehicle, or raise rules.outclassed_at.", speeds=speeds)


def _seat_mistakes(index: int, spec: RiderSpec, drivers: Sequence[RiderSpec]) -> Iterator[Mistake]:
    seats = [driver for driver in drivers if spec.aboard is None or same(driver.name, spec.aboard)]
    if not drivers:
        yield index, "vehicle", tr('nobody on its side has a vehicle. Give it one, as in vehicle = "family car".')
    elif not seats:
        hint = suggestion(spec.aboard or "", [driver.name for driver in drivers])
        yield index, "aboard", tr('no driver of its side is called "{aboard}". {hint}', aboard=spec.aboard, hint=hint)
    elif len(seats) > 1:
        cure = (
            tr("Give each driver its own name.")
            if spec.aboard
            else tr('Name its driver, as in aboard = "{name}".', name=seats[0].name)
        )
        yield index, "aboard", tr("it could be in any of {count} vehicles. {cure}", count=len(seats), cure=cure)
    elif seats[0].arrives != spec.arrives:
        yield index, "arrives", tr("it comes with its driver. Write arrives = {arrives}.", arrives=seats[0].arrives)
