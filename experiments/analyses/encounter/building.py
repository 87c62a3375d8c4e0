"""`encounter`: a few different fights from the bestiary, each measured against the party."""

import threading
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ....scenarios import Scenario, load
from ....scenarios.files.editing import edited
from ....scenarios.files.writing import to_toml
from ....scenarios.model.naming import foe_name
from ....sim.language.translation import tr
from ...running.batches import chosen_seed, fight_count
from ...running.progress import OnProgress, per_call, tracked
from ...running.results import ScenarioLike
from ...storage.atomic_write import PathLike, refuse_inputs, save_text
from ..balance.balancing import Answer, confirmed
from ..balance.levers import Lever, levers_of
from ..balance.proposals import proposals, shortfall
from ..balance.racing import FIRST_FIGHTS, Candidate, Race
from ..balance.targets import Target, preferred, targets_of
from ..parameters import groups
from ..sweep.grids import cell_of
from .documents import file_text, party_document, with_foes
from .line_ups import KINDS, LineUp, line_ups

DEFAULT_FIGHTS = 8000
OFFERED = 3


@dataclass(frozen=True, kw_only=True)
class Encounter(Answer):
    """Its `words` name the foes, and then how they differ from the bestiary. Its `values` are already in `document`."""

    kind: str  # lone, chief or horde
    document: Mapping[str, Any] = field(repr=False)

    @property
    def title(self) -> str:
        return self.scenario.title

    def toml(self, folder: PathLike = ".") -> str:
        """The scenario file, for a place in that folder."""
        return file_text(self.document, Path(folder))

    def save(self, path: PathLike, overwrite: bool = False) -> None:
        refuse_inputs([path], self.scenario.files)
        save_text(path, self.toml(Path(path).parent), overwrite)

    def as_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "title": self.title, **super().as_dict(), "document": self.document}


@dataclass(frozen=True)
class Encounters:
    targets: Sequence[Target]
    seed: int
    encounters: list[Encounter]  # those on target come first
    warnings: list[str]

    def as_dict(self) -> dict[str, Any]:
        return {
            "targets": [vars(target) for target in self.targets],
            "seed": self.seed,
            "warnings": self.warnings,
            "met": self.encounters[0].met,
            "encounters": [each.as_dict() for each in self.encounters],
        }


@dataclass(frozen=True)
class _Draft:
    line_up: LineUp
    document: Mapping[str, Any]
    candidate: Candidate


@per_call
def encounter(
    party: ScenarioLike,
    difficulty: Sequence[str] | str = "fair",
    foes: Sequence[str] | str = (),
    fights: int | None = None,
    seed: int | None = None,
    *,
    system: str | None = None,
    jobs: int | None = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Encounters:
    """`party` is a roster, with `system` if it names none, or a scenario whose players are taken.

    `difficulty` is whatever `balance` takes as targets, and `foes` names the only bestiary entries to use. Each
    encounter is confirmed on `fights` fights.
    """
    texts, foes = ([given] if isinstance(given, str) else list(given) for given in (difficulty, foes))
    aims, seed, fights = targets_of(texts), chosen_seed(seed), fight_count(fights, DEFAULT_FIGHTS)
    document = party_document(party, system)
    alone = load(with_foes(document, "", [{"name": "?"}]))
    document["system"], limits = alone.system, preferred(texts, alone)
    offered: list[Encounter] = []
    with tracked(progress, None, tr("fights")) as meter:
        race = Race(aims, seed, max(1, fights // 4), jobs, meter.update)
        stricter, size = race.also(limits), len(alone.members(alone.players))
        drafts = [_sized(stricter, document, line_up, size) for line_up in line_ups(alone, foes, seed)]
        drafts.sort(key=lambda draft: _least_shortfall(stricter, draft.candidate))
        for draft in _varied(drafts):
            base = draft.candidate.scenario
            (best, *_), _ = proposals(race, draft.candidate, _levers(draft, size), limits, wanted=1)
            text = edited(to_toml(draft.document), base, best.values, (Path(), Path()))
            final = tomllib.loads(text)
            rest = [each for each in best.settings if not any(path.endswith(".count") for path in each.values)]
            words = [_roll_call(best.scenario), *(phrase for setting in rest for phrase in setting.phrases(base))]
            answer = confirmed(load(final), aims, fights, seed, jobs, best.values, words)
            offered.append(Encounter(**vars(answer), kind=draft.line_up.kind, document=final))
    return Encounters(aims, seed, sorted(offered, key=lambda each: not each.met), list(alone.warnings))


def _sized(race: Race, party: Mapping[str, Any], line_up: LineUp, size: int) -> _Draft:
    """With the number of troops that comes closest. It is found by halving, since more foes make a harder fight."""
    system, tried = party["system"], []
    names = [foe_name(name.capitalize(), system) for name in (line_up.leader, line_up.troop) if name]
    title = tr("{kind}: {names}", kind=tr(KINDS[line_up.kind]), names=", ".join(names))
    counts = line_up.counts(size)
    while counts:
        middle = len(counts) // 3  # small fights are the likelier, and the cheaper
        document = with_foes(party, title, line_up.tables(counts[middle], system))
        tried.append(_Draft(line_up, document, candidate := Candidate({}, load(document))))
        race.play_up_to([candidate], FIRST_FIGHTS)
        too_hard = any(target.is_too_hard(candidate.estimate(target.measure).mean) for target in race.targets)
        counts = counts[:middle] if too_hard else counts[middle + 1 :]
    return min(tried, key=lambda draft: shortfall(race.targets, draft.candidate))


def _least_shortfall(race: Race, candidate: Candidate) -> float:
    """Foes who kill too often may do once they spare their blows, which beasts cannot."""
    base, variants = candidate.scenario, [candidate]
    if any(t.measure == "death" and t.is_too_hard(candidate.estimate("death").mean) for t in race.targets):
        spared = [lever.settings[-1].values for lever in levers_of(base) if lever.kind == "mercy" and lever.touches]
        variants += [Candidate(values, cell_of(base, values)) for values in spared[-1:]]
    race.play_up_to(variants, FIRST_FIGHTS)
    return min(shortfall(race.targets, variant) for variant in variants)


def _levers(draft: _Draft, party: int) -> list[Lever]:
    """The number of troops may change, as long as the line-up stays of its kind."""
    base, counts = draft.candidate.scenario, draft.line_up.counts(party)
    troops = [lever for lever in levers_of(base) if lever.kind == "numbers" and lever.touches[0].spec.count]
    return levers_of(base, ["numbers"]) + [
        replace(lever, settings=[each for each in lever.settings if set(each.values.values()) <= set(counts)])
        for lever in troops
    ]


def _varied(ranked: Sequence[_Draft]) -> list[_Draft]:
    """The best of each kind, with foes not yet used where there is a choice, and then the next best."""
    chosen: list[_Draft] = []
    for kind in KINDS:
        used = {name for draft in chosen for name in (draft.line_up.leader, draft.line_up.troop) if name}
        same = [draft for draft in ranked if draft.line_up.kind == kind]
        chosen += sorted(same[:2], key=lambda draft: not used.isdisjoint((draft.line_up.leader, draft.line_up.troop)))[
            :1
        ]
    return [*chosen, *(draft for draft in ranked if draft not in chosen)][:OFFERED]


def _roll_call(scenario: Scenario) -> str:
    foes = [group for group in groups(scenario) if group.side != scenario.players]
    return ", ".join(g.name if len(g.members) == 1 else f"{g.name} × {len(g.members)}" for g in foes)
