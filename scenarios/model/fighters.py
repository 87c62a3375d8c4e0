"""From the fighter tables of each side to single fighters, each with a unique id."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from ...sim.core.state import MAX_FIGHTERS
from ...sim.interface.spec import FighterSpec
from ...sim.language.names import fold, suggestion
from ...sim.language.translation import tr
from ..errors import InputError
from .naming import french_name
from .overrides import Change
from .rosters import FighterDraft, Library, called

_MOST_TABLES = 4 * MAX_FIGHTERS  # some may have a count of 0


@dataclass
class Individual:
    side: int
    draft: FighterDraft  # with what it is `like`
    spec: FighterSpec
    name: str
    id: str
    entry: str


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", fold(name)).strip("-") or "fighter"


def _unused(stem: str, taken: set[str]) -> str:
    free = next(name for name in (f"{stem}-{n}" if n > 1 else stem for n in count(1)) if fold(name) not in taken)
    taken.add(fold(free))
    return free


def expand_tables(
    library: Library, sides: Sequence[list[FighterDraft]], changes: Sequence[tuple[int, Change]]
) -> list[Individual]:
    """Each change has a side, and keys that start with the name or id of a table, or of one fighter of its `count`."""
    mistakes, tables, names = library.mistakes, [], []
    listed_tables = [(side, draft) for side, drafts in enumerate(sides) for draft in drafts]
    if len(listed_tables) > _MOST_TABLES:
        raise _too_many(listed_tables[MAX_FIGHTERS][1])
    for side, draft in listed_tables:
        with mistakes.gathered("fighter"):
            names.append(called(library.completed(draft)) or ["fighter"])
            tables.append((side, draft.copy()))
    taken = {fold(draft.data["id"]) for _, draft in tables if isinstance(draft.data.get("id"), str)}
    entries = [
        known[0] if "id" in draft.data else _unused(slug(known[0]), taken)
        for (_, draft), known in zip(tables, names, strict=True)
    ]

    def is_like(change: Change) -> bool:
        return len(change.keys) == 2 and library.spec.keys().find(change.keys[1]) == "like"

    for_one = []
    # Any other change takes in the keys of what the table is like, so that must be settled first.
    for side, change in sorted(changes, key=lambda routed: not is_like(routed[1])):
        listed = [(index, entries[index], names[index][-1]) for index, table in enumerate(tables) if table[0] == side]
        with mistakes.gathered("fighter"):
            if (index := _match(change, listed, library.system)) is None:
                for_one.append((side, change))
            else:
                draft = tables[index][1] if is_like(change) else library.completed(tables[index][1])
                draft.put(change.keys[1:], change.value, change.origin)
                tables[index] = (side, draft)

    checked = []
    for (side, draft), entry in zip(tables, entries, strict=True):
        with mistakes.gathered("fighter"):
            whole = library.completed(draft)
            if (spec := whole.salvage(mistakes, name="?")) is None:
                raise mistakes.error()
            if spec.member is not None:
                raise whole.error(
                    ("member",), tr("only a table under a side or a roster can change a member. Write name.")
                )
            checked.append((side, whole, spec, entry))
    fighters = list(_number(checked))

    for side, change in for_one:
        listed = [(index, fighter.id, fighter.name) for index, fighter in enumerate(fighters) if fighter.side == side]
        with mistakes.gathered():
            if (index := _match(change, listed, library.system)) is not None:
                _change_one(fighters[index], change)
            elif not mistakes.lost & {"fighter", "roster", "name", "id", "like", "count"}:
                known = [name[-1] for name, table in zip(names, tables, strict=True) if table[0] == side]
                hint = suggestion(change.keys[0], known, [name for _, _, name in listed])
                raise change.error(tr('that side has no fighter "{name}". {hint}', name=change.keys[0], hint=hint))
    return fighters


def _too_many(draft: FighterDraft) -> InputError:
    text = tr("this makes over {most} fighters, the most that a fight holds. Use fewer.", most=MAX_FIGHTERS)
    return draft.error(("count",) if "count" in draft.data else (), text)


def _match(change: Change, listed: list[tuple[int, str, str]], system: str) -> int | None:
    wanted = change.keys[0]
    found = [item for item in listed if item[1] == wanted] or [item for item in listed if fold(item[2]) == fold(wanted)]
    found = found or [item for item in listed if fold(item[1]) == fold(wanted)]
    found = found or [item for item in listed if fold(french_name(item[2], system)) == fold(wanted)]
    if len(found) > 1:
        template = '"{wanted}" fits several fighters. Use one of their ids: {ids}.'
        raise change.error(tr(template, wanted=wanted, ids=", ".join(item[1] for item in found)))
    if found and len(change.keys) < 2:
        raise change.error(tr("the path stops at a fighter. Add one of its keys, such as .count or .max_hp"))
    return found[0][0] if found else None


def _change_one(fighter: Individual, change: Change) -> None:
    key = fighter.spec.keys().find(change.keys[1])
    if key in ("count", "id", "name", "like"):
        template = '{name} is one of a group. Set the {key} of the whole group, "{group}".'
        raise change.error(tr(template, name=fighter.name, key=key, group=fighter.entry))
    fighter.draft = fighter.draft.copy()
    fighter.draft.put(change.keys[1:], change.value, change.origin)
    fighter.spec = fighter.draft.check()


def _number(checked: list[tuple[int, FighterDraft, FighterSpec, str]]) -> Iterator[Individual]:
    """A `count` numbers its fighters, carrying on from an earlier table of the same name."""
    numbered: Counter[str] = Counter()
    singles: list[tuple[int, FighterDraft, FighterSpec, str, str, str | None]] = []
    for side, draft, spec, entry in checked:
        if spec.count is None:
            singles.append((side, draft, spec, entry, spec.name, spec.id))
        for position in range(1, (spec.count or 0) + 1):
            numbered[fold(spec.name)] += 1
            name = f"{spec.name} {numbered[fold(spec.name)]}"
            singles.append((side, draft, spec, entry, name, spec.id and f"{spec.id}-{position}"))
        if len(singles) > MAX_FIGHTERS:
            raise _too_many(draft)
    taken: set[str] = set()
    for _, draft, _, _, _, given in singles:
        if given and fold(given) in taken:
            raise draft.error(("id",), tr('another fighter has the id "{given}". Change one of them.', given=given))
        taken.add(fold(given or ""))
    for side, draft, spec, entry, name, given in singles:
        yield Individual(side, draft, spec, name, given or _unused(slug(name), taken), entry)
