"""Reads a scenario, with its changes, into a `Scenario`."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from ..sim.core.state import MAX_SIDES
from ..sim.interface import catalogue
from ..sim.interface.system import Mode
from ..sim.language.names import Vocabulary, fold, shortened, suggestion, words
from ..sim.language.translation import in_french, speaking, tr
from . import shipped
from .errors import InputError, Message, Mistakes, Origin, Source, located
from .files.grids import is_spreadsheet
from .files.reading import as_plain, read_toml
from .model.armies import armies_of, as_fighters, is_for_army, players_team, with_soldiers
from .model.fighters import Individual, expand_tables
from .model.manoeuvres import beyond, manoeuvres_named
from .model.maps import unfolded
from .model.merging import Draft
from .model.misplaced import misplaced
from .model.naming import FRENCH_MODES, french_words, shown_spec, shown_texts
from .model.overrides import Change, change
from .model.rosters import Library
from .model.schema import RosterSpec, ScenarioSpec, SideSpec
from .model.validation import RELIED_ON, check_staged, validate, warnings
from .scenario import Entrant, Scenario
from .staging.layout import field_round_map


def load(
    source: str | os.PathLike[str] | Mapping[str, Any] | Scenario,
    changes: Mapping[str, Any] | None = None,
    *,
    party: str | os.PathLike[str] | None = None,
    lang: str | None = None,
) -> Scenario:
    """Read a scenario from a path, the name of a shipped one, or a dictionary shaped like the file.

    `changes` maps paths to values, as `--set` does. `party` is a roster that replaces the players' fighters.
    Raises `InputError`.
    """
    if lang is not None:
        with speaking(lang):
            return load(source, changes, party=party)
    if isinstance(source, Scenario):
        if party is not None:
            raise InputError(
                tr("a party is brought in when the file is read. Pass party= with the path, not with a Scenario.")
            )
        return source.changed(changes) if changes else source
    if isinstance(source, Mapping):
        return from_document("scenario", as_plain(source, "scenario"), Origin(Source("scenario")), changes or {}, party)
    path, label = locate(os.fspath(source))
    if is_spreadsheet(path) or path.suffix.lower() == ".json":
        raise InputError(located(Message(label, label), _is_a_roster()))
    return from_document(path.stem, *read_toml(path, label), changes or {}, party)


def locate(name: str) -> tuple[Path, str]:
    """A scenario's file, and what messages call it."""
    names = words("scenario", shipped.encounters())
    for path in (name, f"{name}.toml"):
        if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112 (these two never raise)
            return Path(path), path
    if known := names.find(name.removesuffix(".toml")):
        return shipped.encounters()[known], known
    nearby = [path.name for path in Path().glob("*.toml")]
    hint = suggestion(name, [], [*nearby, *names.entries], otherwise=tr("Check the path."))
    raise InputError(
        tr(
            "{name}: there is no such file, and no shipped scenario of that name. {hint} "
            "`rixe list` shows those shipped.",
            name=name,
            hint=hint,
        )
    )


def from_document(
    name: str, data: Mapping[str, Any], origin: Origin, changes: Mapping[str, Any], party: str | os.PathLike[str] | None
) -> Scenario:
    top, mistakes = Draft(ScenarioSpec, data, origin), Mistakes()
    _refuse_other_kinds(top)
    for_sides = []
    for path, value in changes.items():
        with mistakes.gathered():
            item = change(path, value)
            if ScenarioSpec.keys().find(item.keys[0]) == "side":
                for_sides.append(item)
            else:
                top.put(item.keys, item.value, item.origin)
    spec = top.salvage(mistakes, system=next(iter(catalogue.SYSTEMS)))
    if spec is None or "format" in mistakes.lost:  # the rest of a later format would only add noise
        raise mistakes.error()
    drafts = _side_drafts(top, spec, mistakes)
    mode = _mode(top, spec, mistakes)
    for_fighters = []
    for item in for_sides:
        with mistakes.gathered():
            if mode and drafts and (routed := _route(item, drafts, mode)):
                for_fighters.append(routed)
    sides = [draft.salvage(mistakes, name="?") or SideSpec(name="?") for draft in drafts]
    if mode is None:
        raise mistakes.error()
    spec = spec.model_copy(update={"mode": _mode_names(spec).name(spec.mode)})
    rules = _rules(top, spec, mode, mistakes)
    spec, backdrop = unfolded(top, spec, mistakes)

    individuals: list[Individual] = []
    armies: list[Draft[Any]] = []
    with mistakes.gathered("army"):
        armies = [] if "army" in mistakes.lost else armies_of(mode, drafts, for_fighters)
    for index, army in enumerate(armies):
        sides[index] = sides[index].model_copy(update={"army": {"size": army.data["size"]}})
    library = Library(spec.system, mode.fighter, mistakes)
    if armies or not mode.whole_armies:
        with mistakes.gathered("fighter"):
            individuals = _individuals(library, mode, drafts, sides, armies, for_fighters, party)
    entrants = _entrants(individuals, drafts, sides, top, spec, mode, mistakes)
    if mistakes.lost & RELIED_ON:
        raise mistakes.error()

    reload = partial(_reloaded, name, data, origin, changes, party)
    texts = shown_texts(top, drafts)
    read = (origin.source.file, *library.files, backdrop and backdrop.file)
    files = tuple(dict.fromkeys(file.resolve() for file in read if file))
    scenario = Scenario(name, spec, rules, tuple(sides), entrants, (), reload, _texts=texts, files=files)
    if backdrop:
        spec = spec.model_copy(update=field_round_map(scenario, backdrop.width, backdrop.height))
        scenario = replace(scenario, spec=spec, backdrop=backdrop)
    fighters = [one.draft for one in individuals]
    validate(scenario, top, drafts, fighters, mistakes)
    of_the_ground = check_staged(scenario, top, drafts, fighters)
    notices = (*library.notices, *warnings(scenario, top, drafts, fighters), *of_the_ground)
    return replace(scenario, warnings=tuple(map(Message.of, dict.fromkeys(notices))))


def _reloaded(
    name: str, data: Mapping[str, Any], origin: Origin, changes: Mapping[str, Any], party: Any, more: Mapping[str, Any]
) -> Scenario:
    """Changes apply in order, so a path that is given again moves to the end."""
    earlier = {path: value for path, value in changes.items() if path not in more}
    return from_document(name, data, origin, earlier | dict(more), party)


def _is_a_roster() -> str:
    return tr("this is a roster, not a scenario. Bring it into one with --party, or with roster on a side.")


def _refuse_other_kinds(top: Draft[ScenarioSpec]) -> None:
    keys = {fold(key) for key in top.data}
    if "side" in keys:
        return
    if "fighter" in RosterSpec.in_english(top.data):
        raise top.error((), _is_a_roster())
    if keys & {"rule", "regle"}:
        raise top.error((), tr("this is a tactics file, not a scenario. Give it to a side with --agent SIDE=FILE."))
    if keys & {"vary", "varier"}:
        raise top.error((), tr("this is an experiment, not a scenario. Run it with `rixe sweep`."))


def _mode_names(spec: ScenarioSpec) -> Vocabulary[str]:
    return words("mode", catalogue.system(spec.system).modes, FRENCH_MODES)


def _mode(top: Draft[ScenarioSpec], spec: ScenarioSpec, mistakes: Mistakes) -> Mode | None:
    if mistakes.lost & {"system", "mode"}:
        return None
    if name := _mode_names(spec).find(spec.mode):
        return catalogue.system(spec.system).modes[name]
    mistakes.add(top.says(("mode",), _mode_names(spec).complaint(spec.mode)))
    return None


def _side_drafts(top: Draft[ScenarioSpec], spec: ScenarioSpec, mistakes: Mistakes) -> list[Draft[SideSpec]]:
    if not 2 <= len(spec.side) <= MAX_SIDES and "side" not in mistakes.lost:
        count = len(spec.side)
        text = tr(
            "a fight has 2 to {most} sides, not {count}. Start each with a [[side]] line.", most=MAX_SIDES, count=count
        )
        mistakes.add(top.says(("side",), text))
        mistakes.lost.add("side")
    return [_side_draft(table, top.origin("side", index), index) for index, table in enumerate(spec.side[:MAX_SIDES])]


def _rules(top: Draft[ScenarioSpec], spec: ScenarioSpec, mode: Mode, mistakes: Mistakes) -> dict[str, Any]:
    keys = words("ruling", mode.rulings, french_words("ruling", mode.rulings) if spec.rules else {})
    given: dict[str, Any] = {}
    for typed, value in spec.rules.items():
        try:
            key = keys.name(typed)
            if key in given:
                raise ValueError(tr('this repeats "{key}". Keep one.', key=key))
            given[key] = mode.rulings[key].checked(value)
        except ValueError as error:
            mistakes.add(top.says(("rules", typed), (not keys.find(typed) and misplaced(typed, None)) or str(error)))
    return {key: given.get(key, ruling.default) for key, ruling in mode.rulings.items()}


def _side_draft(table: Mapping[str, Any], origin: Origin, index: int) -> Draft[SideSpec]:
    draft = Draft(SideSpec, table, origin)
    draft.place = (
        tr('side "{name}"', name=shortened(str(draft.data["name"])))
        if "name" in draft.data
        else tr("side {number}", number=index + 1)
    )
    return draft


def _route(item: Change, drafts: Sequence[Draft[SideSpec]], mode: Mode) -> tuple[int, Change] | None:
    """Apply a change to its side, or hand it on when it is for a fighter."""
    if len(item.keys) < 3:
        raise item.error(tr("name a side and a key, as in sides.bandits.morale or sides.bandits.Bandit.count"))
    names = [str(draft.data.get("name", "")) for draft in drafts]
    spellings = chain(enumerate(names), enumerate(in_french(name, "side") for name in names))
    side = next((index for index, name in spellings if fold(name) == fold(item.keys[1])), None)
    if side is None:
        raise item.error(
            tr('there is no side "{name}". {hint}', name=item.keys[1], hint=suggestion(item.keys[1], names))
        )
    keys = item.keys[2:]
    key = SideSpec.keys().find(keys[0])
    if len(keys) == 1 or key in ("goal", "abilities") and not mode.fighter.keys().find(keys[1]):  # noqa: RUF021
        drafts[side].put(keys, item.value, item.origin)
        return None
    return side, replace(item, keys=keys)


def _individuals(
    library: Library,
    mode: Mode,
    drafts: Sequence[Draft[SideSpec]],
    sides: Sequence[SideSpec],
    armies: Sequence[Draft[Any]],
    changes: Sequence[tuple[int, Change]],
    party: str | os.PathLike[str] | None,
) -> list[Individual]:
    players = next((index for index, side in enumerate(sides) if side.players), 0)
    tables = []
    for index, (draft, side) in enumerate(zip(drafts, sides, strict=True)):
        if party is not None and index == players:
            flag = Draft(SideSpec, {"name": side.name, "roster": os.fspath(party)}, Origin(Source("--party")))
            tables.append(library.fighters_of(flag, flag.check()))
        else:
            tables.append(library.fighters_of(draft, side))
    if mode.army:
        changes = [(side, item) for side, item in changes if not is_for_army(item)]
    if armies:
        if mode.whole_armies:
            return expand_tables(library, as_fighters(armies, drafts, tables), changes)
        return expand_tables(
            library, with_soldiers(library, armies, players_team(sides, players), tables, changes), changes
        )
    return expand_tables(library, tables, changes)


def _entrants(
    individuals: Sequence[Individual],
    drafts: Sequence[Draft[SideSpec]],
    sides: Sequence[SideSpec],
    top: Draft[ScenarioSpec],
    spec: ScenarioSpec,
    mode: Mode,
    mistakes: Mistakes,
) -> tuple[Entrant, ...]:
    specs = [shown_spec(one.spec, one.draft, spec.system) for one in individuals]
    # A name keeps the number that `count` gave it.
    labels = [one.name.replace(one.spec.name, shown.name, 1) for one, shown in zip(individuals, specs, strict=True)]
    namesakes, entrants = Counter(labels), []
    for one, shown, name in zip(individuals, specs, labels, strict=True):
        side, forbid = sides[one.side], set(beyond(one.spec.mind, mode))
        for owner, names in ((top, spec.forbid), (drafts[one.side], side.forbid), (one.draft, one.spec.forbid)):
            try:
                forbid.update(manoeuvres_named(names, mode))
            except ValueError as error:
                mistakes.add(owner.says(("forbid",), str(error)))
        table, agent = (one.draft, one.spec.agent) if one.spec.agent else (drafts[one.side], side.agent)
        label = name if namesakes[name] == 1 else f"{name} ({one.id})"
        entrants.append(
            Entrant(
                one.id,
                one.name,
                label,
                one.side,
                one.spec,
                shown,
                tuple(sorted(forbid)),
                agent,
                table.origin("agent"),
                one.entry,
                one.draft.says,
            )
        )
    return tuple(entrants)
