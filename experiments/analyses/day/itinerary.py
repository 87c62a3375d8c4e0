"""What a day is made of: one party in all its scenarios, and the rests between them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ....scenarios import InputError, Message, Scenario
from ....scenarios.errors import Origin, Source
from ....scenarios.loader import from_document
from ....scenarios.scenario import Entrant
from ....sim.language.translation import tr

MOST_REST = 366 * 24 * 60
MOST_FIGHTS_A_DAY = 50

_UNITS = {1: ("m", "min", "minute"), 60: ("h", "hour", "heure"), 1440: ("d", "day", "j", "jour")}
_MINUTES = {unit: minutes for minutes, units in _UNITS.items() for unit in units}
_WORDS = {"none": 0, "0": 0, "aucun": 0, "short": 60, "night": 480, "nuit": 480, "long": 480}
_HABITS = ("flee_at", "forbid")  # which --same-party takes along
_OWN_TO_A_FIGHT = ("at", "arrives", *_HABITS)


def minutes_of(text: str | int) -> int:
    """As in 10m, 1h, 1h30, 1h30m, 2d, night or none."""
    typed = re.sub(r"(?<=\dh)(\d\d)$", r"\1m", str(text).strip().lower().replace(" ", ""))
    parts = re.findall(r"(\d{1,9})([a-z]+)", typed) if re.fullmatch(r"(\d{1,9}[a-z]+)+", typed) else [("", "")]
    minutes = text if isinstance(text, int) else _WORDS.get(typed, -1)
    if all(unit.removesuffix("s") in _MINUTES for _, unit in parts):
        minutes = sum(int(count) * _MINUTES[unit.removesuffix("s")] for count, unit in parts)
    if not 0 <= minutes <= MOST_REST:
        raise InputError(
            tr("--rest {text}: write a time of up to a year, as in 10m, 1h, 2d, night or none.", text=text)
        )
    return minutes


def with_one_party(scenarios: Sequence[Scenario], same_party: bool, warnings: list[str]) -> list[Scenario]:
    """Each of the players' fighters keeps the sheet that it first came with."""
    if not 2 <= len(scenarios) <= MOST_FIGHTS_A_DAY:
        raise InputError(tr("a day has 2 to {most} fights. Name them in order.", most=MOST_FIGHTS_A_DAY))
    model, chain = scenarios[0], []
    sheets: dict[str, dict[str, Any]] = {}
    party = [model.fighters[index] for index in model.members(model.players)] if same_party else []
    habits: dict[str, dict[str, Any]] = {}
    met: dict[str, Entrant] = {}
    for scenario in scenarios:
        if (scenario.system, scenario.spec.mode) != (model.system, model.spec.mode) or scenario.mode.whole_armies:
            template = "{name}: a day's fights are all of one system and mode, and between fighters rather than armies."
            raise InputError(tr(template, name=scenario.name))
        if scenario.mode.contest:
            raise InputError(
                tr("{name}: a chase or a debate cannot be part of a day. Leave it out.", name=scenario.name)
            )
        document = scenario.document(brief=True)
        side = document["side"][scenario.players]
        if same_party and chain:
            side["fighter"] = [sheet | habits[key] for key, sheet in sheets.items()]
        elif chain and not any(table["id"] in sheets for table in side["fighter"]):
            template = "{name}: none of {ids} fought earlier. Use the same ids, --party FILE or --same-party."
            raise InputError(tr(template, name=scenario.name, ids=", ".join(table["id"] for table in side["fighter"])))
        for position, table in enumerate(side["fighter"]):
            own = {key: table[key] for key in _OWN_TO_A_FIGHT if key in table}
            sheet = {key: value for key, value in table.items() if key not in (*own, "hp", "state")}
            if table["id"] in sheets:
                if table != sheets[table["id"]] | own:
                    template = "{name}: {fighter} differs from its first fight, whose sheet and wounds are kept."
                    warnings.append(Message(tr(template, name=scenario.name, fighter=table["name"])))
                side["fighter"][position] = sheets[table["id"]] | own
            sheets.setdefault(table["id"], sheet)
            habits.setdefault(table["id"], {key: own[key] for key in _HABITS if key in own})
        staged = from_document(scenario.name, document, Origin(Source(scenario.name)), {}, None)
        # Agents are read afresh, since tactics that name a fighter hold its place in the list.
        given = {fighter.id: fighter for fighter in (*scenario.fighters, *party)}
        cast = (replace(f, agent=given[f.id].agent, agent_origin=given[f.id].agent_origin) for f in staged.fighters)
        met = {
            scenario.fighters[index].id: scenario.fighters[index] for index in scenario.members(scenario.players)
        } | met
        named = (_named_as(f, met[f.id] if f.side == scenario.players else given[f.id]) for f in cast)
        chain.append(replace(staged, fighters=tuple(named), _texts=scenario._texts))
    return chain


def _named_as(fighter: Entrant, first: Entrant) -> Entrant:
    """A document no longer tells shipped names, which are translated, from a user's own."""
    return replace(fighter, label=fighter.label.replace(first.spec.name, first.shown.name, 1), shown=first.shown)
