"""Foes of a system's bestiary with odd figures and borrowed gear."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...scenarios import shipped
from ...scenarios.files.reading import read_toml
from ...sim.interface import catalogue

Table = dict[str, Any]


class OddSheets:
    def __init__(self, system: str) -> None:
        self._spec = catalogue.system(system).modes["skirmish"].fighter
        self._bestiary: list[Table] = read_toml(shipped.bestiary(system), "the bestiary")[0]["fighter"]
        gear = catalogue.system(system).gear().items()
        self._weapons = [name.partition(" (")[0] for kind, names in gear if "weapon" in kind.lower() for name in names]

    def any_foe(self, rng: np.random.Generator) -> Table:
        return self._bestiary[rng.integers(len(self._bestiary))]

    def altered(self, rng: np.random.Generator, foe: Table) -> Table:
        """An oddity that the system refuses is left out."""
        fighter = {key: value for key, value in foe.items() if key != "description"}
        return self._with(fighter, self._oddities(rng, fighter))

    def extreme(self, rng: np.random.Generator, foe: Table) -> Table:
        """Some of its figures are anywhere up to the bestiary's highest, and beyond. Its hit points may not follow."""
        fighter = {key: value for key, value in foe.items() if key != "description"}
        return self._with(fighter, self._extremes(rng, fighter))

    def _extremes(self, rng: np.random.Generator, fighter: Table) -> Iterator[Table]:
        if rng.random() < 0.5:
            yield {"max_hp": self._spec.model_validate(fighter).full_hp}
        for key in ("stats", "skills"):
            for name, value in fighter.get(key, {}).items():
                if type(value) is int and rng.random() < 0.35:
                    known = (other.get(key, {}).get(name) for other in self._bestiary)
                    highest = max([value, *(figure for figure in known if type(figure) is int)])
                    yield {key: fighter[key] | {name: round(highest * rng.uniform(0.1, 1.3))}}

    def _with(self, fighter: Table, oddities: Iterator[Table]) -> Table:
        for oddity in oddities:
            try:
                self._spec.model_validate(fighter | oddity)
            except ValueError:
                continue
            fighter |= oddity
        return fighter

    def _oddities(self, rng: np.random.Generator, fighter: Table) -> Iterator[Table]:
        for key in ("stats", "skills"):
            for name, value in fighter.get(key, {}).items() if rng.random() < 0.4 else ():
                if type(value) is int and rng.random() < 0.5:
                    yield {key: fighter[key] | {name: round(value * rng.uniform(0.4, 1.8))}}
        if rng.random() < 0.25:
            yield {"weapons": [*fighter.get("weapons", [])[: rng.integers(3)], str(rng.choice(self._weapons))]}
        for key in ("weapons", "armour"):
            if rng.random() < 0.1 and key in (other := self.any_foe(rng)):
                yield {key: other[key]}
        hit_points = self._spec.model_validate(fighter).full_hp
        if (draw := rng.random()) < 0.1:
            yield {"max_hp": max(1, round(hit_points * rng.choice([0.5, 2, 4])))}
        elif draw < 0.16:
            yield {"hp": max(1, hit_points // 2)}
