"""Random skirmishes like those that people write: odd sheets, house rulings, goals, latecomers, unequal numbers."""

from collections import Counter
from functools import cached_property
from threading import Event

import numpy as np

from ...agents.runtime.simulator import Simulator
from ...scenarios import InputError, Scenario, load
from ...sim.core.state import NOBODY
from ...sim.envs.sampler import SIDES, Cast, FairScenarios, random_ground
from ...sim.interface import catalogue
from ...sim.interface.system import Mode
from .sheets import OddSheets, Table

_TRIAL_FIGHTS, _RECASTS = 24, 5
_LEAST_SHARE, _MOST_DRAWS = 0.1, 0.3  # of the trial's fights
_KEPT_UNFAIR = 0.03  # the chance at each trial, so that a win chance is learned near 0 and 1 too
_ODD, _GIFTED = 0.6, 0.08  # the shares of kinds of fighter that are altered, and that get an ability
_EXTREME = 0.2  # and, in training only, that get extreme figures
_WALLED = 0.1
_EFFECTS = ("attack", "defence", "damage", "armour", "initiative", "regenerates", "actions")
_TERMS = ({}, {}, {"aura": 5}, {"limit": 2}, {"if": "hp below 50%"}, {"if": "target attackers at least 2"})


class VariedFights(FairScenarios):
    """It shares their split: no held-out fight of either list pits the kinds of fighter that an ordinary one does."""

    def __repr__(self) -> str:
        return super().__repr__().replace("FairScenarios", "VariedFights")

    def held_back(self, size: int | None = None) -> "VariedFights":
        size = size or len(super().held_back())
        return VariedFights(self.system, size, self._seed, held_out=not self._held_out, max_fighters=self.max_fighters)

    @cached_property
    def _sheets(self) -> OddSheets:
        return OddSheets(self.system)

    def _attempt(self, rng: np.random.Generator) -> Scenario | None:
        while self._is_held_out(cast := [self._line_up(rng) for _ in SIDES]) != self._held_out:
            continue
        ground, tables = random_ground(rng, self._reads, mirrored=False), dict[tuple[int, int], Table]()
        if ground["distance"] >= 5 and rng.random() < _WALLED:
            _add_wall(rng, ground)
        _add_house_rules(rng, ground, catalogue.system(self.system).modes["skirmish"])
        for _ in range(_RECASTS):
            if self._is_held_out(cast) != self._held_out:
                return None
            try:
                scenario = load(ground | {"system": self.system, "side": self._sides(rng, ground, cast, tables)})
            except InputError:  # rulings and gear that do not go together
                return None
            winners = Simulator(scenario).batch(self._seed, 0, _TRIAL_FIGHTS, Event())[0]["winner"]
            shares = [np.mean(winners == side) for side in range(len(SIDES))]
            if np.mean(winners == NOBODY) > _MOST_DRAWS:
                return None
            if min(shares) >= _LEAST_SHARE or rng.random() < _KEPT_UNFAIR:
                return scenario
            for _ in range(1 + int(min(shares) == 0 and rng.random() < 0.6)):
                self._even_out(rng, cast[int(np.argmin(shares))], cast[int(np.argmax(shares))])
        return None

    def _sides(
        self, rng: np.random.Generator, ground: Table, cast: Cast, tables: dict[tuple[int, int], Table]
    ) -> list[Table]:
        """`tables` keeps each side's kinds as they were first drawn."""
        sides = []
        for number, (side, (leader, *others)) in enumerate(zip(ground["side"], cast, strict=True)):
            for kind in cast[number]:
                if (number, kind) not in tables:
                    tables[number, kind] = self._table(rng, ground, side, kind, late=kind != leader)
            fighters = [tables[number, leader] | {"id": f"leader-{side['name']}", "arrives": 1}]
            fighters += [tables[number, kind] | {"count": count} for kind, count in Counter(others).items()]
            sides.append(side | {"fighter": fighters})
        return sides

    def _table(self, rng: np.random.Generator, ground: Table, side: Table, kind: int, late: bool) -> Table:
        foe = self._bestiary[kind]
        table = self._sheets.altered(rng, foe) if rng.random() < _ODD else dict(foe)
        if not self._held_out and rng.random() < _EXTREME:
            table = self._sheets.extreme(rng, table)
        if side.get("players") or rng.random() < 0.3:
            table.pop("flee_at", None)
        if late and rng.random() < 0.08:
            table["arrives"] = int(rng.integers(2, 5))
        if rng.random() < _GIFTED:
            table["abilities"] = [_ability(rng)]
        shelter = f"cover {side['name']}"
        if rng.random() < 0.3 and any(place["name"] == shelter for place in ground["place"]):
            table["at"] = shelter
        return table


def _ability(rng: np.random.Generator) -> Table:
    effect = _EFFECTS[rng.integers(len(_EFFECTS))]
    return {"name": "Gift", effect: 1 if effect == "actions" else int(rng.integers(1, 4))} | _TERMS[
        rng.integers(len(_TERMS))
    ]


def _add_wall(rng: np.random.Generator, ground: Table) -> None:
    """Between the sides, with one gap, which may have a door."""
    x, gap = round(rng.uniform(-1.5, 1.5), 1), rng.choice([0.5, 0.5, 1.5]).item()
    blocks = str(rng.choice(["all", "all", "movement"]))
    ground["wall"] = [{"points": [[x, sign * gap], [x, sign * 12]], "blocks": blocks} for sign in (-1, 1)]
    if blocks == "all" and rng.random() < 0.5:
        ground["door"] = [
            {"name": "door", "points": [[x, -gap], [x, gap]], "state": str(rng.choice(["open", "closed"]))}
        ]


def _add_house_rules(rng: np.random.Generator, ground: Table, mode: Mode) -> None:
    changes = rng.choice([0, 0, 1, 2, 4]) / len(mode.rulings)
    ground["rules"] = {
        key: ruling.others[rng.integers(len(ruling.others))]
        for key, ruling in mode.rulings.items()
        if ruling.others and rng.random() < changes
    }
    if rng.random() < 0.5:
        ground["forbid"] = ["unbalanced"]
    if "confined" in mode.reads and rng.random() < 0.1:
        ground["confined"] = True
    for side in ground["side"]:
        if rng.random() < 0.2:
            side["forbid"] = rng.choice(list(mode.manoeuvres), rng.integers(1, 4), replace=False).tolist()
