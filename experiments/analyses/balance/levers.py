"""What a game master can change in the opposition, each with the settings worth trying."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ....agents.registry import DEFAULT_AGENT, REGULAR_LEVEL, agents_of, is_level
from ....scenarios import InputError, Scenario
from ....scenarios.bands import bands_of
from ....scenarios.errors import located
from ....scenarios.model.manoeuvres import manoeuvres_named
from ....scenarios.model.naming import french_name, manoeuvre_name
from ....scenarios.model.overrides import path_of
from ....sim.interface import catalogue
from ....sim.language.names import fold, words
from ....sim.language.translation import language, tr
from ...statistics.verdict import percent
from ..parameters import Group, abilities, army_sizes, groups
from .wording import LEVELS, in_words

_FRENCH = {
    "niveau": "level",
    "moral": "morale",
    "arrivée": "arrival",
    "distance": "distance",
    "surprise": "surprise",
    "équipement": "gear",
    "clémence": "mercy",
    "nombre": "numbers",
    "caractéristiques": "stats",
}
LEVERS = words("lever", _FRENCH.values(), _FRENCH)

_HP_SCALES = (0.5, 0.65, 0.8, 1.25, 1.5, 2, 3)
_FLEE_AT = (0.25, 0.5, 0.75)
_DAMAGE_SHARES = (0.75, 0.5, 0.33, 0.25)
_SHEET_CHANGE = 1.0  # rewriting a sheet is more trouble than any other change, and this is added to its size


@dataclass(frozen=True)
class Setting:
    values: Mapping[str, Any]
    size: float  # how large a change a game master would find it; "one bandit fewer" is 1
    amount: float | None = None  # how far along the lever it lies, and which way, if its settings have an order
    words: str = ""  # for what `wording` cannot tell from the changed scenario

    def phrases(self, base: Scenario) -> list[str]:
        return [self.words] if self.words else in_words(base, self.values)


@dataclass(frozen=True)
class Lever:
    kind: str  # one of LEVERS
    settings: Sequence[Setting]
    touches: Sequence[Group] = ()


def levers_of(base: Scenario, keep: Iterable[str] = ()) -> list[Lever]:
    """`keep` names kinds of lever, and foes, to leave as they are."""
    sides = base.enemy_sides(base.players)
    foes = [group for group in groups(base) if group.side in sides]
    kinds, kept = _kept(base, foes, keep)
    found = [*_opening(base, sides), *_army_sizes(base, sides), *(_level(base, side) for side in sides)]
    for group in foes:
        found += [_numbers(base, group), *_stats(base, group)]
    if not (base.mode.contest or base.army_sizes):
        for side in sides:
            found += _of_side(base, side, [group for group in foes if group.side == side])
        for group in foes:
            found += [_flight(group), _arrival(base, group), _weapon(base, group), _armour(base, group)]
    return [
        lever
        for lever in found
        if lever.settings and lever.kind not in kinds and not any(group in kept for group in lever.touches)
    ]


def _kept(base: Scenario, foes: Sequence[Group], keep: Iterable[str]) -> tuple[set[str], list[Group]]:
    kinds, kept = set(), []
    for word in keep:
        names = [(g.name, g.keys[-1], g.spec.name, french_name(g.spec.name, base.system)) for g in foes]
        named = [group for group, own in zip(foes, names, strict=True) if fold(word) in map(fold, own)]
        if not (named or LEVERS.find(word)):
            raise InputError(located("--keep", LEVERS.complaint(word, [group.name for group in foes])))
        kinds.add(LEVERS.find(word))
        kept += named
    return kinds, kept


def level_of(base: Scenario, side: int) -> int | None:
    """None for a side that a card, a style, a policy or --agent plays: `balance` leaves its play alone."""
    members, given = [base.fighters[member] for member in base.members(side)], base.sides[side].agent
    if any(member.spec.agent or member.agent != given for member in members):
        return None
    agents = agents_of(base)
    names = [agents[m].name for m in base.members(side) if base.fighters[m].spec.mind != "mindless"]
    name = names[0] if names else ""
    return _level_named(name) if is_level(name) else {"basic": 0, DEFAULT_AGENT: 100}.get(name)


def _level_named(name: str) -> int:
    return int(name.partition(":")[2] or REGULAR_LEVEL)


def _level(base: Scenario, side: int) -> Lever:
    now, path = level_of(base, side), path_of("sides", base.sides[side].name, "agent")
    gaps = {} if now is None else {name: _level_named(name) - now for name in LEVELS}
    return Lever("level", [Setting({path: name}, 0.8 + abs(gap) / 60, gap) for name, gap in gaps.items() if gap])


def _opening(base: Scenario, foes: Sequence[int]) -> Iterator[Lever]:
    contest, now = base.mode.contest, base.spec.distance
    if base.spec.now or base.mode.whole_armies:
        return
    if (not contest or contest.chase) and any(fighter.spec.at is None for fighter in base.fighters):
        tried = {2, *(max(2, round(now * scale)) for scale in (0.5, 2, 3))} if now > 2 else {10, 20}
        ratios = {metres: math.log(metres / max(1, now)) for metres in sorted(tried) if metres != now}
        yield Lever("distance", [Setting({"distance": m}, 1 + abs(ratio) / 2, ratio) for m, ratio in ratios.items()])
    for side in () if contest else (base.players, *foes):
        path, given = path_of("sides", base.sides[side].name, "surprised"), base.sides[side].surprised
        yield Lever("surprise", [Setting({path: value}, 1.8) for value in (True, False) if value != given])


def _army_sizes(base: Scenario, foes: Sequence[int]) -> Iterator[Lever]:
    for side, size in army_sizes(base):
        steps = [step for step in range(-16, 31) if side in foes and step]
        sizes = {size.value + step * size.step_size // 2: step for step in steps}
        yield Lever("numbers", [Setting({size.path: n}, 1 + abs(step) / 4, step) for n, step in sizes.items()])


def is_troop(base: Scenario, group: Group) -> bool:
    """Whether there may be more like it: it has a `count`, or is one of the bestiary's rank and file with no name."""
    troops = {name for band in bands_of(base.system).bands for name in band.troops}
    return group.spec.count is not None or (bool(group.spec.like) and group.spec.name.lower() in troops)


def _numbers(base: Scenario, group: Group) -> Lever:
    if base.mode.whole_armies:
        return Lever("numbers", [])
    count, alone = len(group.members), len(group.members) == len(base.members(group.side))
    steps = range(-min(count - alone, 8), max(6, count) + 1 if is_troop(base, group) else 0)
    sizes = {step: 3 if step == -count else 0.5 + abs(step) / min(count + 1, 4) for step in steps if step}
    settings = [Setting({group.path("count"): count + step}, size, step) for step, size in sizes.items()]
    return Lever("numbers", settings, [group])


def _stats(base: Scenario, group: Group) -> Iterator[Lever]:
    if not base.mode.whole_armies:
        hp = group.spec.full_hp
        ratios = {new: math.log(new / hp) for scale in _HP_SCALES if (new := round(hp * scale)) not in (0, hp)}
        path = group.path("max_hp")
        yield Lever("stats", [Setting({path: n}, _SHEET_CHANGE + 2 * abs(r), r) for n, r in ratios.items()], [group])
    for each in abilities(base, group):
        values = {step: each.value + step * each.step_size for step in (-4, -3, -2, -1, 1, 2, 3, 4)}
        settings = [Setting({each.path: v}, _SHEET_CHANGE + 0.6 * abs(step), step) for step, v in values.items()]
        yield Lever("stats", settings, [group])


def _flight(group: Group) -> Lever:
    now, shares = group.spec.flee_at or 0, () if group.spec.mind == "mindless" else _FLEE_AT
    path = group.path("flee_at")
    return Lever("morale", [Setting({path: s}, 1 + abs(s - now), s - now) for s in shares if s != now], [group])


def _arrival(base: Scenario, group: Group) -> Lever:
    """Somebody has to be there from the start."""
    now = group.spec.arrives
    others = (base.fighters[m].spec.arrives for m in base.members(group.side) if m not in group.members)
    rounds = [now + step for step in (-now + 1, 1, 2, 4) if step] if 1 in others and not base.spec.now else []
    path = group.path("arrives")
    return Lever("arrival", [Setting({path: n}, 1 + abs(n - now) / 4, n - now) for n in rounds], [group])


def _ladder(base: Scenario, group: Group) -> tuple[Sequence[str], int]:
    """The weapons that can stand in for its first, and its place among them. Claws and heirlooms have none."""
    for weapon in group.spec.weapons[:1] if group.spec.state is None else ():
        name = weapon.catalogue.find(weapon.name)
        for ladder in (ladder for ladder in bands_of(base.system).weapons if name in ladder):
            return ladder, ladder.index(name)
    return (), 0


def has_guns(base: Scenario, side: int) -> bool:
    specs: list[Any] = [base.fighters[member].spec for member in base.members(side)]
    weapons = (weapon for spec in specs for weapon in spec.weapons)
    return any(weapon.catalogue.find(weapon.name) in bands_of(base.system).guns for weapon in weapons)


def _gear_name(base: Scenario, kind: str, name: str) -> str:
    """In the current language. A French listing gives the English in brackets."""
    listed = catalogue.system(base.system).gear()[kind] if language() == "fr" else ()
    return next((both.removesuffix(f" ({name})") for both in listed if both.endswith(f" ({name})")), name)


def _as_written(weapon: Any) -> Any:
    """By its name alone, where that says everything."""
    table = weapon.model_dump(exclude_unset=True, exclude_none=True, by_alias=True)
    plain = weapon.catalogue.find(weapon.name) and type(weapon).model_validate(weapon.name) == weapon
    return weapon.catalogue.shown(weapon.name) if plain else table


def _weapon(base: Scenario, group: Group) -> Lever:
    ladder, at = _ladder(base, group)
    rest, settings = [_as_written(weapon) for weapon in group.spec.weapons[1:]], []
    for step in (step for step in (-3, -2, -1, 1) if 0 <= at + step < len(ladder)):
        new, old = (_gear_name(base, "weapons", ladder[rung]) for rung in (at + step, at))
        text = tr("{name}: {new} instead of {old}", name=group.name, new=new, old=old)
        weapons = [new, *(weapon for weapon in rest if weapon != new)]
        settings.append(Setting({group.path("weapons"): weapons}, 1 + abs(step) / 4, step, text))
    return Lever("gear", settings, [group])


def _armour(base: Scenario, group: Group) -> Lever:
    """Only for those who bear arms, since a monster's armour is its hide."""
    bands, path, settings = bands_of(base.system), group.path("armour"), []
    if _ladder(base, group)[0] and group.spec.armour and bands.no_armour is not None:
        settings.append(Setting({path: bands.no_armour}, 1.5, words=tr("{name}: no armour", name=group.name)))
    for name in bands.armours if _ladder(base, group)[0] else ():
        shown = _gear_name(base, "armour", name)
        settings.append(Setting({path: shown}, 1.5, words=tr("{name}: wears {armour}", name=group.name, armour=shown)))
    return Lever("gear", settings, [group])


def _of_side(base: Scenario, side: int, members: Sequence[Group]) -> Iterator[Lever]:
    spec, name = base.sides[side], base.shown(base.sides[side].name)
    fearful, now = [group for group in members if group.spec.mind != "mindless"], spec.morale or 1
    if fearful and len(base.members(side)) > 1:
        path = path_of("sides", spec.name, "morale")
        shares = [share for share in (0.25, 0.5, 0.75, 1) if share != now]
        yield Lever("morale", [Setting({path: share}, 0.8 + abs(share - now), share - now) for share in shares])
    if len(fearful) > 1:
        template = "{side} each run at {share} of their hit points"
        texts = {share: tr(template, side=name, share=percent(share, 0)) for share in _FLEE_AT}
        paths = [group.path("flee_at") for group in fearful]
        yield Lever("morale", [Setting(dict.fromkeys(paths, s), 1.2 + s, s, t) for s, t in texts.items()], fearful)
    if armed := [group for group in members if _ladder(base, group)[0] and group.spec.mind == "person"]:
        who = name if len(armed) == len(members) > 1 else ", ".join(group.name for group in armed)
        weapon, paths = (
            _gear_name(base, "weapons", bands_of(base.system).sparing_weapon),
            [g.path("weapons") for g in armed],
        )
        texts = tr("{name}: no weapon but {weapon}", name=who, weapon=weapon), tr("{name}: bare hands", name=who)
        arms = zip(([weapon], []), (2, 3), texts, strict=True)
        yield Lever("mercy", [Setting(dict.fromkeys(paths, w), size, words=text) for w, size, text in arms], armed)
    if any(group.spec.mind == "person" for group in members):
        yield Lever("mercy", list(_mercy(base, side)), members)
    yield Lever("mercy", list(_pulled_blows(base, side)))


def _pulled_blows(base: Scenario, side: int) -> Iterator[Setting]:
    """Smaller wounds wear a party down, where large ones kill. It is the one way in which a beast can spare."""
    spec, shown = base.sides[side], base.shown(base.sides[side].name)
    own = [each.model_dump(exclude_unset=True, exclude_none=True, by_alias=True) for each in spec.abilities or ()]
    for share in _DAMAGE_SHARES:
        values = {path_of("sides", spec.name, "abilities"): [*own, {"name": tr("Pulled blows"), "multiplier": share}]}
        text = tr("{side} deal only {share} of their damage", side=shown, share=percent(share, 0))
        yield Setting(values, 1.5 - math.log(share), math.log(share), text)


def _mercy(base: Scenario, side: int) -> Iterator[Setting]:
    """Giving up the blows that kill, and then going for the one that does not."""
    bands, spec, name = bands_of(base.system), base.sides[side], base.shown(base.sides[side].name)
    path, blow = path_of("sides", spec.name, "forbid"), bands.sparing_blow
    everyones = manoeuvres_named(base.spec.forbid, base.mode)
    blows = [*bands.killing_blows, *(bands.killing_shots if has_guns(base, side) else ())]
    killing = [each for each in blows if each not in (*everyones, *manoeuvres_named(spec.forbid, base.mode))]
    if killing:
        listed = ", ".join(manoeuvre_name(each).replace("_", " ") for each in killing)
        text = tr("{side} hold back (no {manoeuvres})", side=name, manoeuvres=listed)
        yield Setting({path: [*spec.forbid, *killing]}, 1.3, words=text)
    # A ban by name is the game master's own choice, and one through "unbalanced" is only a default.
    by_name = [manoeuvres_named([word], base.mode) for word in (*base.spec.forbid, *spec.forbid)]
    if blow and (blow,) not in by_name and level_of(base, side) is not None:
        banned = dict.fromkeys((*manoeuvres_named(spec.forbid, base.mode), *killing))
        values: dict[str, Any] = {path: [each for each in banned if each != blow]}
        values[path_of("sides", spec.name, "agent")] = DEFAULT_AGENT
        if blow in everyones:
            values["forbid"] = [each for each in everyones if each != blow]
            others = (other for other in base.sides if other is not spec)
            values |= {path_of("sides", other.name, "forbid"): [*other.forbid, blow] for other in others}
        text = tr("{side} want prisoners: they fight like experts, and knock out when it pays", side=name)
        yield Setting(values, 2, words=text)
