"""A scenario that has been read and checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from ..sim.core.events import Cast
from ..sim.interface import catalogue
from ..sim.interface.spec import FighterSpec
from ..sim.interface.system import Mode
from ..sim.language.names import fold, suggestion
from ..sim.language.translation import in_french, tr
from .errors import InputError, KeyPath, Message, Origin, Source
from .model.abilities import Grants, grants_of
from .model.ground_spec import DoorSpec
from .model.maps import Backdrop
from .model.naming import french_name
from .model.schema import ScenarioSpec, SideSpec


@dataclass(frozen=True)
class Entrant:
    """One fighter, after `like` and `count` have been worked out."""

    id: str
    name: str
    label: str  # its name, with its id when another has the same name
    side: int
    spec: FighterSpec
    shown: Any = field(compare=False, repr=False)  # the same, with shipped names in the user's language
    forbid: tuple[str, ...]  # its own and its side's
    agent: Any  # a name, a path or a policy; None for the default
    agent_origin: Origin = field(compare=False)
    entry: str  # the id of the table that it came from, which those of one `count` share
    says: Callable[[KeyPath, str], str] = field(compare=False, repr=False)  # places a message at one of its keys

    def __repr__(self) -> str:
        return f"<Entrant {self.id!r} of side {self.side}>"


@dataclass(frozen=True)
class Scenario:
    name: str
    spec: ScenarioSpec
    rules: Mapping[str, Any]  # every ruling
    sides: tuple[SideSpec, ...]
    fighters: tuple[Entrant, ...]
    warnings: tuple[Message, ...]
    _reload: Callable[[Mapping[str, Any]], "Scenario"] = field(compare=False, repr=False)
    _agents: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    # The French of its shipped texts, when French is spoken.
    _texts: Mapping[tuple[str, str], str] = field(default_factory=dict, compare=False, repr=False)
    files: tuple[Path, ...] = field(default=(), compare=False, repr=False)  # its own, its rosters' and its map's
    backdrop: Backdrop | None = field(default=None, compare=False, repr=False)

    def __repr__(self) -> str:
        sides = ", ".join(f"{side.name} ({len(self.members(index))})" for index, side in enumerate(self.sides))
        return f"<Scenario {self.name!r}, {self.system} {self.spec.mode}: {sides}>"

    @property
    def system(self) -> str:
        return self.spec.system

    @property
    def title(self) -> str:
        return self.shown(self.spec.title or self.name, "title")

    @property
    def description(self) -> str | None:
        return self.spec.description and self.shown(self.spec.description, "description")

    def shown(self, name: str, kind: str = "side") -> str:
        """The name of a side or a place, for reading. Results and paths keep that of the file."""
        return self._texts.get((kind, name), name)

    @property
    def mode(self) -> Mode:
        return catalogue.system(self.system).modes[self.spec.mode]

    @cached_property
    def players(self) -> int:
        """The side whose risk is reported."""
        return next((index for index, side in enumerate(self.sides) if side.players), 0)

    @cached_property
    def teams(self) -> tuple[int, ...]:
        """For each side, the first side of its team. A side with no `team` forms one under its own name."""
        names = [fold(side.team or side.name) for side in self.sides]
        return tuple(names.index(name) for name in names)

    @cached_property
    def cast(self) -> Cast:
        allies = [
            f" {tr('and')} ".join(
                self.shown(side.name) for side, other in zip(self.sides, self.teams, strict=True) if other == team
            )
            for team in self.teams
        ]
        labels, specs = [one.label for one in self.fighters], [one.shown for one in self.fighters]
        doors = [self.shown(door.name or "", "door") for door in self.doors]
        return Cast(labels, specs, allies, self.system, [ability.name for ability in self.abilities.entries], doors)

    @cached_property
    def abilities(self) -> Grants:
        return grants_of(self)

    @cached_property
    def doors(self) -> tuple[DoorSpec, ...]:
        """Those that are not locked."""
        return tuple(door for door in self.spec.door if door.state != "locked")

    @property
    def has_walls(self) -> bool:
        return bool(self.spec.wall or self.spec.door)

    @property
    def bodies(self) -> bool:
        return self.has_walls if self.spec.bodies is None else self.spec.bodies

    @property
    def has_errands(self) -> bool:
        """Whether fighters may hold doors, change places or go to captives."""
        return self.bodies or bool(self.doors) or any(fighter.spec.captive for fighter in self.fighters)

    @cached_property
    def army_sizes(self) -> tuple[int, ...]:
        """For each side in a battle; empty otherwise."""
        return tuple(side.army["size"] for side in self.sides if side.army)

    def members(self, side: int) -> list[int]:
        return [index for index, fighter in enumerate(self.fighters) if fighter.side == side]

    def enemy_sides(self, side: int) -> list[int]:
        return [index for index, team in enumerate(self.teams) if team != self.teams[side]]

    def side_index(self, name: str) -> int:
        names = [side.name for side in self.sides]
        for index, known in chain(enumerate(names), enumerate(in_french(known, "side") for known in names)):
            if fold(known) == fold(name):
                return index
        template = '{scenario}: there is no side "{name}". {hint}'
        raise InputError(tr(template, scenario=self.name, name=name, hint=suggestion(name, names)))

    def fighter_index(self, name: str) -> int:
        """By id, or else by name."""
        exact = [index for index, fighter in enumerate(self.fighters) if fighter.id == name]
        named = [index for index, fighter in enumerate(self.fighters) if fold(fighter.name) == fold(name)]
        loose = [index for index, fighter in enumerate(self.fighters) if fold(fighter.id) == fold(name)]
        shown = [index for index, fighter in enumerate(self.fighters) if fold(fighter.label) == fold(name)]
        french = (fold(french_name(fighter.name, self.system)) for fighter in self.fighters)
        found = exact or named or loose or shown or [index for index, known in enumerate(french) if known == fold(name)]
        if len(found) > 1:
            ids = ", ".join(self.fighters[index].id for index in found)
            raise InputError(tr('"{name}" fits several fighters. Use one of their ids: {ids}.', name=name, ids=ids))
        if not found:
            raise InputError(
                tr(
                    'there is no fighter "{name}". {hint}',
                    name=name,
                    hint=suggestion(name, [fighter.name for fighter in self.fighters]),
                )
            )
        return found[0]

    def changed(self, changes: Mapping[str, Any]) -> "Scenario":
        """A variant, from paths to values as `--set` takes them. None removes a key."""
        return self._reload(changes).with_agents(self._agents)

    def with_agents(self, agents: Mapping[str, Any]) -> "Scenario":
        """A variant in which these agents play every fighter of these sides."""
        fighters = self.fighters
        for name, agent in agents.items():
            side, origin = self.side_index(name), Origin(Source(f"--agent {name}={agent}"))
            fighters = tuple(replace(f, agent=agent, agent_origin=origin) if f.side == side else f for f in fighters)
        return replace(self, fighters=fighters, _agents={**self._agents, **agents})

    def cast_with(self, agents: Mapping[str, Any], origin: Origin) -> "Scenario":
        """A variant in which these agents play the fighters of these ids."""
        fighters = (replace(f, agent=agents[f.id], agent_origin=origin) if f.id in agents else f for f in self.fighters)
        return replace(self, fighters=tuple(fighters))

    def document(self, brief: bool = False) -> dict[str, Any]:
        """The whole scenario with nothing left to look up, as `load` takes it. Agents are left out.

        Unless `brief`, it also spells out every default.
        """

        def dump(spec: Any, *left_out: str) -> dict[str, Any]:
            return spec.model_dump(exclude=set(left_out), exclude_none=True, exclude_unset=brief, by_alias=True)

        sides = [dump(side, "agent", "roster", "fighter") | {"fighter": []} for side in self.sides]
        for fighter in self.fighters:
            own = dump(fighter.spec, "name", "id", "agent", "like", "count")
            sides[fighter.side]["fighter"].append({"name": fighter.name, "id": fighter.id} | own)
        if self.mode.whole_armies:
            for side in sides:
                side["army"] = side.pop("fighter")[0]
        rules = {key: v for key, v in self.rules.items() if not brief or v != self.mode.rulings[key].default}
        return {"format": self.spec.format} | dump(self.spec, "map", "rules", "side") | {"rules": rules, "side": sides}

    def fighter_tables(self, document: Mapping[str, Any]) -> list[dict[str, Any]]:
        """Each fighter's table in a document of this scenario."""
        return [table for side in document["side"] for table in side.get("fighter", [side.get("army")])]
