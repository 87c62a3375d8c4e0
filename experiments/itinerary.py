"""What a day is made of: one party in all its scenarios, and the rests between them."""

import re
from collections.abc import Sequence
from typing import Any

from ..agents.roles import agents_of
from ..scenarios import InputError, Scenario
from ..scenarios.errors import Origin, Source
from ..scenarios.loader import from_document
from ..sim.language import tr

MOST_REST = 366 * 24 * 60
MOST_FIGHTS_A_DAY = 50

_MINUTES = {
    "m": 1,
    "min": 1,
    "minute": 1,
    "h": 60,
    "hour": 60,
    "heure": 60,
    "d": 1440,
    "day": 1440,
    "j": 1440,
    "jour": 1440,
}
_WORDS = {"none": 0, "0": 0, "aucun": 0, "short": 60, "night": 480, "nuit": 480, "long": 480}
_OWN_TO_A_FIGHT = ("at", "arrives", "flee_at", "forbid")


def minutes_of(text: str | int) -> int:
    """As in 10m, 1h, 1h30m, 2d, night or none."""
    typed = str(text).strip().lower().replace(" ", "")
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
    agents: dict[str, Any] = {}
    for scenario in scenarios:
        if (scenario.system, scenario.spec.mode) != (model.system, model.spec.mode) or scenario.mode.whole_armies:
            template = "{name}: a day's fights are all of one system and mode, and between fighters rather than armies."
            raise InputError(tr(template, name=scenario.name))
        document = scenario.document(brief=True)
        side = document["side"][scenario.players]
        if same_party and chain:
            side["fighter"] = [dict(sheet) for sheet in sheets.values()]
        elif chain and not any(table["id"] in sheets for table in side["fighter"]):
            template = "{name}: none of {ids} fought earlier. Use the same ids, --party FILE or --same-party."
            raise InputError(tr(template, name=scenario.name, ids=", ".join(table["id"] for table in side["fighter"])))
        for position, table in enumerate(side["fighter"]):
            own = {key: table[key] for key in _OWN_TO_A_FIGHT if key in table}
            sheet = {key: value for key, value in table.items() if key not in (*own, "hp", "state")}
            if table["id"] in sheets:
                if table != sheets[table["id"]] | own:
                    template = "{name}: {fighter} differs from its first fight, whose sheet and wounds are kept."
                    warnings.append(tr(template, name=scenario.name, fighter=table["name"]))
                side["fighter"][position] = sheets[table["id"]] | own
            sheets.setdefault(table["id"], sheet)
        cast = dict(zip((fighter.id for fighter in scenario.fighters), agents_of(scenario), strict=True))
        agents = agents or {
            model.fighters[index].id: cast[model.fighters[index].id] for index in model.members(model.players)
        }
        origin = Origin(Source(scenario.name))
        chain.append(
            from_document(scenario.name, document, origin, {}, None).cast_with(
                cast | (agents if same_party else {}), origin
            )
        )
    return chain
