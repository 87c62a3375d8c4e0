"""Who has which abilities, and what is wrong with them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from ...sim.core.rule import inherited
from ...sim.core.state import MAX_ABILITIES, MAX_CLAUSES, MAX_GRANTED, NOBODY, Fight
from ...sim.interface.ability_spec import AbilitySpec
from ...sim.interface.system import Mode
from ...sim.language.names import fold, suggestion
from ...sim.language.translation import in_french, tr
from ...sim.mechanics.ability_effects import regain
from ..errors import KeyPath
from .conditions import Condition, measures_of, read_condition, split_phrases
from .merging import Draft

if TYPE_CHECKING:
    from ..scenario import Scenario

_FIRE = ("fire", "feu")


@dataclass(frozen=True)
class Grant:
    spec: AbilitySpec
    name: str  # as it is shown
    place: int = NOBODY


@dataclass(frozen=True)
class Grants:
    entries: list[Grant]  # the different ones
    owned: list[list[int]]  # by fighter, places in `entries`: its own first

    def of(self, fighter: int) -> list[Grant]:
        return [self.entries[index] for index in self.owned[fighter]]


def grants_of(scenario: "Scenario") -> Grants:
    """Two abilities that are written alike are one, and so never add up."""
    entries: list[Grant] = []
    indexes: dict[tuple[str, int], int] = {}

    def listed(holder: Any, shown: Any, place: int = NOBODY) -> Iterator[int]:
        for spec, twin in zip(holder.abilities or (), shown.abilities or (), strict=True):
            if (key := (spec.model_dump_json(), place)) not in indexes:
                indexes[key] = len(entries)
                entries.append(Grant(spec, twin.name, place))
            yield indexes[key]

    shared = list(listed(scenario.spec, scenario.spec))
    shared += [index for number, place in enumerate(scenario.spec.place) for index in listed(place, place, number)]
    of_sides = [list(listed(side, side)) for side in scenario.sides]
    owned = [[*listed(one.spec, one.shown), *of_sides[one.side], *shared] for one in scenario.fighters]
    return Grants(entries, [list(dict.fromkeys(each)) for each in owned])


def plays_abilities(mode: Mode) -> bool:
    return inherited(regain, mode.fight) is not inherited(regain, Fight)


def conditions_of(spec: AbilitySpec, mode: Mode) -> list[Condition]:
    """Raises ValueError."""
    phrases = list(split_phrases(spec.when or []))
    if len(phrases) > MAX_CLAUSES:
        raise ValueError(tr("an ability has at most {most} conditions. Use fewer.", most=MAX_CLAUSES))
    return [read_condition(phrase, measures_of(mode)) for phrase in phrases]


def is_fire(word: str, mode: Mode) -> bool:
    """Only a system with hazards knows what fire is."""
    return mode.hazard is not None and fold(word) in _FIRE


def is_named(weapon: Any, word: str) -> bool:
    """Whether the word is the weapon's name, in either language, or stands in it."""
    names = (weapon.name, in_french(weapon.name))
    return weapon.is_also_called(word) or any(f" {fold(word)} " in f" {fold(name)} " for name in names)


def _holders(scenario: "Scenario", top: Draft[Any], sides: Sequence[Draft[Any]]) -> Iterator[tuple[Any, Any]]:
    """Each table that has abilities, with what places a message at a path below them."""

    def below(says: Any, keys: KeyPath, path: KeyPath, message: str) -> str:
        return says((*keys, "abilities", *path), message)

    tables: list[tuple[Any, Any, KeyPath]] = [(scenario.spec, top.says, ())]
    tables += [(place, top.says, ("place", index)) for index, place in enumerate(scenario.spec.place)]
    tables += [(side, draft.says, ()) for side, draft in zip(scenario.sides, sides, strict=True)]
    tables += [(one.spec, one.says, ()) for one in scenario.fighters]
    yield from ((table.abilities, partial(below, says, keys)) for table, says, keys in tables if table.abilities)


def ability_mistakes(scenario: "Scenario", top: Draft[Any], sides: Sequence[Draft[Any]]) -> Iterator[str]:
    for abilities, says in _holders(scenario, top, sides):
        if not plays_abilities(scenario.mode):
            yield says((), tr("abilities are played in skirmishes, and not in this mode. Remove them."))
            continue
        for index, spec in enumerate(abilities):
            if any(fold(other.name) == fold(spec.name) for other in abilities[:index]):
                yield says((index, "name"), tr("another ability of this list has this name. Rename one."))
            try:
                conditions_of(spec, scenario.mode)
            except ValueError as error:
                yield says((index, "if"), str(error))
    if len(scenario.abilities.entries) > MAX_ABILITIES:
        yield top.says((), tr("a fight holds at most {most} different abilities. Use fewer.", most=MAX_ABILITIES))
    text = "with those of its side, the places and the fight, it has over {most} abilities. Use fewer."
    for fighter, owned in zip(scenario.fighters, scenario.abilities.owned, strict=True):
        if len(owned) > MAX_GRANTED:
            yield fighter.says((), tr(text, most=MAX_GRANTED))


def ability_warnings(scenario: "Scenario", top: Draft[Any], sides: Sequence[Draft[Any]]) -> Iterator[str]:
    for abilities, says in _holders(scenario, top, sides):
        for index, spec in enumerate(abilities):
            for word in spec.stopped_by or ():
                weapons = [weapon for one in scenario.fighters for weapon in getattr(one.spec, "weapons", ())]
                if not is_fire(word, scenario.mode) and not any(is_named(weapon, word) for weapon in weapons):
                    hint = suggestion(word, dict.fromkeys(weapon.name for weapon in weapons))
                    text = 'no weapon in this fight is called "{name}", so none stops it. {hint}'
                    yield says((index, "stopped_by"), tr(text, name=word, hint=hint))
