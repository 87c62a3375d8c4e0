"""Changes to a scenario in a game master's words."""

from collections.abc import Iterator, Mapping
from typing import Any

from ....agents.registry import agents_of
from ....scenarios import InputError, Scenario
from ....sim.language.translation import figure, tr
from ...statistics.verdict import percent
from ..parameters import Group, abilities, army_sizes, groups
from ..sweep.grids import cell_of

# Each level of play that is proposed, in words.
LEVELS = {
    "level:0": "{side} fight like beginners",
    "level:25": "{side} fight carelessly",
    "regular": "{side} fight like ordinary players",
    "level:75": "{side} fight well",
    "level:100": "{side} fight like experts",
}


def change_in_words(values: Mapping[str, Any]) -> str:
    """As paths."""
    shown = (f"{path} = {figure(value, 'g') if isinstance(value, float) else value}" for path, value in values.items())
    return ", ".join(shown) or tr("the scenario as it is")


def in_words(base: Scenario, values: Mapping[str, Any]) -> list[str]:
    """A phrase for each value that changes something, or else its path."""
    phrases = []
    for path, value in values.items():
        try:
            changed = cell_of(base, {path: value})
        except InputError:  # it is valid only beside another
            phrases.append(change_in_words({path: value}))
            continue
        found = list(_differences(base, changed))
        phrases += found or [change_in_words({path: value})] * (changed.document() != base.document())
    return phrases


def _differences(before: Scenario, after: Scenario) -> Iterator[str]:
    if after.spec.distance != before.spec.distance:
        yield tr("starting {metres} m apart", metres=figure(after.spec.distance, "g"))
    for (_, old), (_, new) in zip(army_sizes(before), army_sizes(after), strict=False):
        if new.value != old.value:
            yield _instead(old.name, new.value, old.value)
    for index in range(len(before.sides)):
        yield from _of_side(before, after, index)
    later = {group.keys: group for group in groups(after)}
    for group in groups(before):
        if group.keys not in later:
            yield tr("without {name}", name=group.name)
            continue
        yield from () if before.army_sizes else _of_numbers(group, len(later[group.keys].members))
        yield from () if before.mode.whole_armies else _of_group(group, later[group.keys])
        values = {parameter.path: parameter.value for parameter in abilities(after, later[group.keys])}
        for old in abilities(before, group):
            if (new := values.get(old.path, 0)) != old.value:
                yield _instead(old.name, new, old.value)


def _instead(name: str, new: int, old: int) -> str:
    return tr("{name} {new} instead of {old}", name=name, new=figure(new), old=figure(old))


def _of_side(before: Scenario, after: Scenario, index: int) -> Iterator[str]:
    old, new, side = before.sides[index], after.sides[index], before.shown(before.sides[index].name)
    was, now = ({agents_of(one)[member].name for member in one.members(index)} for one in (before, after))
    if now - was and len(now - {"basic"} or now) == 1:
        agent = (now - was).pop()
        yield (
            tr(LEVELS[agent], side=side) if agent in LEVELS else tr("{side} played by {agent}", side=side, agent=agent)
        )
    if new.morale != old.morale:
        if new.morale in (None, 1):
            yield tr("{side} fight to the last", side=side)
        else:
            yield tr("{side} run once {share} of them are out", side=side, share=percent(new.morale, 0))
    if new.surprised != old.surprised and new.surprised != "roll":
        yield tr("{side} taken by surprise" if new.surprised else "{side} not surprised", side=side)


def _of_numbers(group: Group, count: int) -> Iterator[str]:
    more = count - len(group.members)
    if abs(more) == 1:
        yield tr("one more {name}" if more > 0 else "one {name} fewer", name=group.name)
    elif more:
        yield tr("{name}: {new} of them instead of {old}", name=group.name, new=count, old=len(group.members))


def _of_group(group: Group, changed: Group) -> Iterator[str]:
    old, new, name = group.spec, changed.spec, group.name
    if new.max_hp != old.max_hp:
        yield tr("{name}: {new} hit points instead of {old}", name=name, new=new.full_hp, old=old.full_hp)
    if new.flee_at != old.flee_at and new.flee_at is not None:
        yield tr("{name}: runs at {share} of its hit points", name=name, share=percent(new.flee_at, 0))
    if new.arrives != old.arrives:
        template = "{name}: there from the start" if new.arrives == 1 else "{name}: arrives in round {number}"
        yield tr(template, name=name, number=new.arrives)
