"""The kinds of agent, and how a name, a path or an object becomes one."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..scenarios import Scenario
from ..scenarios.errors import Origin
from ..scenarios.model.naming import agent_name
from ..scenarios.scenario import Entrant
from ..sim.language.names import fold, suggestion, words
from ..sim.language.translation import tr
from .learned.policies import Learned, is_policy, read_policy, shipped_evaluator, shipped_policy
from .outside import PythonPolicy, as_policy, names_code
from .tactics.levels import TOP_LEVEL, at_level
from .tactics.minds import beyond_a_beast
from .tactics.reading import from_document, read_tactics
from .tactics.rules import Tactics

DEFAULT_AGENT = "veteran"
ROLLOUTS = {"quick": 256, "": 2048, "deep": 16_384}
MOST_ROLLOUTS = 10_000_000
REGULAR_LEVEL = 50

AGENTS = {
    "random": "Any legal action.",
    "basic": "A beginner: plain attacks on the nearest enemy. The fixed yardstick.",
    "regular": "An ordinary player: level:50, on a scale from level:0 (basic) to level:100 (veteran, playing fair).",
    "veteran": "Sound play for the side's goal. The default.",
    "berserker": "Always attacks, all out, and never gives ground.",
    "cautious": "Keeps its guard up, takes cover, and runs when badly hurt.",
    "skirmisher": "Keeps its distance, and picks off the weak.",
    "protector": "Stays by an ally, and goes for whoever attacks it.",
    "search": "Plays each choice out many times. Also search:quick, search:deep, or search:ROLLOUTS.",
    "learned": "A small network, trained on random fights.",
    "master": "Plans for its whole side. A little stronger than search, and faster. Also master:quick and master:deep.",
}
_SHIPPED = {*AGENTS, "level"}
_FRENCH = {
    "aléatoire": "random",
    "basique": "basic",
    "ordinaire": "regular",
    "prudent": "cautious",
    "tirailleur": "skirmisher",
    "protecteur": "protector",
    "recherche": "search",
    "appris": "learned",
    "maître": "master",
}
_NAMES = words("agent", AGENTS, _FRENCH)


@dataclass(frozen=True)
class Random:
    name: str = "random"


@dataclass(frozen=True)
class Searching:
    name: str
    rollouts: int  # the most for one decision


@dataclass(frozen=True)
class Master(Searching):
    policy: Learned | None  # it proposes answers and judges positions


Agent = Random | Tactics | Searching | Learned | PythonPolicy


def agent_of(given: Any, origin: Origin, scenario: Scenario) -> Agent:
    if isinstance(given, Agent):
        return given
    if isinstance(given, Mapping):
        return from_document(given, origin, scenario)
    if callable(given):
        return as_policy(given)
    if not isinstance(given, str | os.PathLike | None):
        raise origin.error("", tr("an agent is a name, a path, or a function of observations."))
    text = DEFAULT_AGENT if given is None else os.fspath(given)
    name, colon, level = text.partition(":")
    known = _NAMES.find(name)
    if is_level(text):
        return _levelled(text, origin, scenario)
    if known == "search":
        return Searching(*_allowance(known, fold(level), origin))
    if known == "master":
        return Master(*_allowance(known, fold(level), origin), shipped_evaluator(scenario))
    if known == "learned" and not colon:
        return shipped_policy(scenario)
    if known and not colon:
        return Random() if known == "random" else read_tactics(known, scenario)
    path = origin.source.folder / text.replace("\\", "/")
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        if text.startswith("python:"):
            raise origin.error("", tr("{name} was a policy in Python, which is not saved. Give it again.", name=text))
        if names_code(text):
            template = '"{name}" names code, which no file may do. Give it on the command line, as --agent SIDE={name}.'
            raise origin.error("", tr(template, name=text))
        template = 'unknown agent "{name}", and there is no file {path}. {hint}'
        hint = suggestion(text, map(_NAMES.shown, AGENTS), [*_FRENCH, *AGENTS])
        raise origin.error("", tr(template, name=text, path=path, hint=hint))
    return read_policy(path, scenario) if is_policy(path) else read_tactics(path, scenario)


def is_level(name: str) -> bool:
    kind, colon, _ = name.partition(":")
    return fold(kind) in ("level", "niveau") if colon else _NAMES.find(name) == "regular"


def is_built_in(name: str) -> bool:
    return name in AGENTS or is_level(name)


def _levelled(text: str, origin: Origin, scenario: Scenario) -> Tactics:
    _, colon, level = (part.strip() for part in text.partition(":"))
    if not colon:
        return at_level(REGULAR_LEVEL, "regular", scenario)
    if not re.fullmatch("[0-9]{1,3}", level) or int(level) > TOP_LEVEL:
        raise origin.error("", tr("a level is a whole number from 0 to 100, as in level:70."))
    return at_level(int(level), f"level:{int(level)}", scenario)


def _allowance(name: str, level: str, origin: Origin) -> tuple[str, int]:
    """The agent's full name, and its rollouts."""
    level = {"rapide": "quick", "profonde": "deep", "profond": "deep", "default": ""}.get(level, level)
    rollouts = int(level) if re.fullmatch("[0-9]{1,9}", level) else ROLLOUTS.get(level, 0)
    if not 1 <= rollouts <= MOST_ROLLOUTS:
        template = "{agent} takes quick, deep, or a number of rollouts up to {most}, as in {agent}:500."
        raise origin.error("", tr(template, agent=agent_name(name), most=f"{MOST_ROLLOUTS:,}"))
    return f"{name}:{level}".removesuffix(":"), rollouts


def agents_of(scenario: Scenario) -> list[Agent]:
    """Each fighter's. A file is read once, however many it plays. The mindless are `basic`, whoever is named."""
    read: dict[Any, Agent] = {}

    def agent(fighter: Entrant) -> Agent:
        chosen = named(fighter)
        return read_tactics("basic", scenario) if fighter.spec.mind == "mindless" else chosen

    def named(fighter: Entrant) -> Agent:
        key = (
            fighter.agent if isinstance(fighter.agent, str) else id(fighter.agent),
            fighter.agent_origin.source.folder,
        )
        if key not in read:
            read[key] = agent_of(fighter.agent, fighter.agent_origin, scenario)
        return read[key]

    return [agent(fighter) for fighter in scenario.fighters]


def agent_warnings(scenario: Scenario) -> list[str]:
    agents = agents_of(scenario)
    found = [text for agent in agents if isinstance(agent, Tactics) for text in agent.warnings]
    return list(dict.fromkeys([*found, *_mind_warnings(scenario, agents)]))


def _mind_warnings(scenario: Scenario, agents: Sequence[Agent]) -> Iterator[str]:
    """A level, or a shipped agent, is given to a whole side without a thought for each mind in it."""
    for index, (fighter, agent) in enumerate(zip(scenario.fighters, agents, strict=True)):
        origin, name = fighter.agent_origin, fighter.shown.name
        if fighter.spec.mind == "mindless" and fighter.agent is not None:
            given = agent_of(fighter.agent, origin, scenario).name
            alone = all(scenario.fighters[other].spec.mind == "mindless" for other in scenario.members(fighter.side))
            if (alone or fighter.spec.agent) and not re.fullmatch(r"basic|regular|veteran|level:\d+", given):
                template = "{name} is mindless: it only closes in and attacks, whatever {agent} would do."
                yield origin.says("", tr(template, name=name, agent=given))
        elif (
            fighter.spec.mind == "beast" and isinstance(agent, Tactics) and agent.name.partition(":")[0] not in _SHIPPED
        ):
            for order in beyond_a_beast(agent, scenario, index):
                template = '{name} is a beast, and does not follow the order "{order}".'
                yield origin.says("", tr(template, name=name, order=tr(order, "order")))


def recorded_name(agent: Agent) -> str:
    """In a manifest, a policy in Python must not pass for an agent that rixe could play again."""
    return f"python:{agent.name.removeprefix('python:')}" if isinstance(agent, PythonPolicy) else agent.name


def stored(agent: Agent) -> Mapping[str, Any] | None:
    """What a manifest keeps to play the same again: shipped tactics too, since releases improve them."""
    return agent.document() if isinstance(agent, Tactics) and agent.name != "basic" else None
