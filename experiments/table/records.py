"""A fight kept in a file: its scenario, and every choice, die and correction, by name. docs/table.md lists its keys."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from ...agents.registry import AGENTS, DEFAULT_AGENT, Agent, PythonPolicy, agents_of, is_built_in, stored
from ...agents.runtime.simulator import MOST_SEED
from ...scenarios import InputError, Scenario
from ...scenarios.errors import Origin, Source
from ...scenarios.files.reading import FORMAT, check_format
from ...scenarios.loader import from_document
from ...scenarios.staging.questions import action_of
from ...sim.core.state import NOBODY, Ending, Status
from ...sim.core.version import ENGINE_VERSION
from ...sim.language.translation import tr
from ..storage.atomic_write import PathLike, save_text
from ..storage.manifests import with_counts
from . import story
from .course import AGENT_SAID, FORCED, PLAYER, Course, Step
from .rolls import dice_in

Whole = Annotated[int, Field(ge=0, le=MOST_SEED)]

_OF_A_ROUND = ("now", "field_centre", "field_radius", "door")  # keys of a scenario


class Fact(BaseModel):
    """A step in which somebody chose, rolled or corrected."""

    round: int
    fighter: str | None = None
    question: str | None = None
    answer: str | None = None
    by: Literal["player", "agent", "default"] | None = None
    dice: list[tuple[str, Annotated[int, Field(ge=1, le=30_000)], Annotated[int, Field(ge=1, le=30_000)]]] = []
    correction: dict[str, Any] | None = None
    at_once: bool = False  # a correction that follows another, with no step between them


class Record(BaseModel):
    format: int = FORMAT
    engine_version: int
    name: str
    seed: Whole
    fight: Whole
    scenario: dict[str, Any]
    agents: dict[str, str | dict[str, Any]]  # by fighter id: a name, a path, or whole tactics
    by_hand: list[str]  # sides
    steps: list[Fact]
    rounds: list[dict[str, Any]]  # as each opened: `now`, and each fighter's `at` and `state` by id
    story: list[tuple[int, str]]
    ending: str | None
    winner: str | None
    fighters: dict[str, dict[str, Any]]  # by id, as the record ends: `status` and `hp`
    # At the table only: how it began, the entries in force, and those that are undone.
    real_dice: list[str] = []
    reactions: Literal["all", "main", "none"] = "main"
    entries: list[dict[str, Any]] | None = None
    undone: list[dict[str, Any]] = []


def kept_agent(agent: Agent) -> str | dict[str, Any]:
    if isinstance(agent, PythonPolicy):
        return DEFAULT_AGENT
    if is_built_in(agent.name) or agent.name.partition(":")[0] in AGENTS:
        return agent.name
    return dict(stored(agent) or {}) or str(Path(agent.name).resolve())


def facts_of(steps: Iterable[Step]) -> Iterator[Fact]:
    for last, step in pairwise(steps):
        ids, answer = [fighter.id for fighter in step.stage.scenario.fighters], step.answer
        fact: dict[str, Any] = (
            {"correction": step.correction, "at_once": bool(last.correction)} if step.correction else {}
        )
        if answer and answer.by != FORCED:
            action = action_of(step.stage.scenario, *answer[:3])
            fact = {"fighter": ids[answer.fighter], "question": action.question, "answer": action.name, "by": answer.by}
        if dice := [(ids[die.fighter], die.sides, die.face) for die in dice_in(step.log)]:
            fact["dice"] = dice
        if fact:
            yield Fact(round=step.round, **fact)


def standings(course: Course) -> dict[str, dict[str, Any]]:
    rows = zip(course.stage.scenario.fighters, course.stage.rows(course.state), strict=True)
    return {one.id: {"status": Status(row["status"]).name.lower(), "hp": int(row["hp"])} for one, row in rows}


def _rounds(steps: Sequence[Step]) -> Iterator[dict[str, Any]]:
    for last, step in pairwise(steps):
        if step.round > last.round:
            document, scenario = step.stage.saved(step.before), step.stage.scenario
            tables = zip(scenario.fighters, scenario.fighter_tables(document), strict=True)
            fighters = {
                one.id: {key: table[key] for key in ("at", "arrives", "state") if key in table} for one, table in tables
            }
            yield {key: document[key] for key in _OF_A_ROUND if key in document} | {"fighters": fighters}


def record_of(course: Course, seed: int, number: int, **more: Any) -> Record:
    first = course.steps[0].stage
    scenario, fight = first.scenario, course.fight()
    return Record(
        engine_version=ENGINE_VERSION,
        name=scenario.name,
        seed=seed,
        fight=number,
        ending=None if fight.ending == Ending.UNDER_WAY else Ending(fight.ending).name.lower(),
        winner=None if fight.winner == NOBODY else scenario.sides[fight.winner].name,
        scenario=scenario.document(),
        agents={one.id: kept_agent(agent) for one, agent in zip(scenario.fighters, first.engine.agents, strict=True)},
        by_hand=[scenario.sides[side].name for side in sorted(first.by_hand)],
        steps=list(facts_of(course.steps)),
        rounds=list(_rounds(course.steps)),
        story=[(line.round, line.text) for line in story.lines(course.steps)],
        fighters=standings(course),
        **more,
    )


def played_record(
    scenario: Scenario, seed: int, number: int, sides: Sequence[int] = (), answers: Iterable[int] = ()
) -> Record:
    """The record of a fight in which people gave these answers for `sides`, as far as they go, and agents the rest."""
    course, left = Course.start(scenario, sides, seed, number), iter(answers)
    engine = course.stage.engine
    while (fight := course.fight()).ending == Ending.UNDER_WAY:
        if fight.choices <= 1:
            stepped = course.stepped()
        elif fight.decider not in course.stage.players:
            stepped = course.stepped(engine.suggestion(engine.agents), AGENT_SAID)
        elif (choice := next(left, None)) is not None:
            stepped = course.stepped(choice, PLAYER)
        else:
            break
        assert isinstance(stepped, Course)
        course = stepped
    return record_of(course, seed, number)


def holds(record: Record, scenario: Scenario) -> bool:
    """Whether the record began with this scenario and its agents."""
    return [record.scenario, record.agents] == json.loads(json.dumps([scenario.document(), _kept_agents(scenario)]))


def _kept_agents(scenario: Scenario) -> dict[str, str | dict[str, Any]]:
    return {one.id: kept_agent(agent) for one, agent in zip(scenario.fighters, agents_of(scenario), strict=True)}


def save_record(record: Record, path: PathLike, overwrite: bool) -> None:
    """One line for each item of a list, so that a person can read it."""
    data = record.model_dump(mode="json") | {"steps": [f.model_dump(exclude_defaults=True) for f in record.steps]}

    def written(value: Any) -> str:
        if isinstance(value, list) and value and not isinstance(value[0], str):
            return "[\n" + ",\n".join(f"    {json.dumps(item, ensure_ascii=False)}" for item in value) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    text = "{\n" + ",\n".join(f'  "{key}": {written(value)}' for key, value in data.items()) + "\n}\n"
    save_text(path, text.encode(errors="backslashreplace").decode(), overwrite)


def read_record(path: PathLike) -> Record:
    try:
        data = json.loads(Path(path).read_bytes())
        check_format(data.get("format", FORMAT))
        return Record.model_validate(data)
    except OSError as error:
        raise InputError(
            tr("{path} cannot be read ({reason}). Check the path.", path=path, reason=error.strerror)
        ) from None
    except (json.JSONDecodeError, UnicodeError, AttributeError, RecursionError, ValidationError):
        raise not_a_record(path) from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def not_a_record(path: PathLike) -> InputError:
    return InputError(tr("{path} is not the record of a fight, or is damaged. Name a file from --record.", path=path))


def scenario_of(record: Record, path: PathLike, document: Mapping[str, Any] | None = None) -> Scenario:
    """With its agents. `veteran` stands in for a policy whose file is gone."""
    origin = Origin(Source(os.fspath(path)))
    scenario = from_document(record.name, with_counts(dict(document or record.scenario)), origin, {}, None)
    scenario = scenario.cast_with({key: agent for key, agent in record.agents.items() if not _is_gone(agent)}, origin)
    agents_of(scenario)
    return scenario


def _is_gone(agent: str | Mapping[str, Any]) -> bool:
    return isinstance(agent, str) and Path(agent).is_absolute() and not os.path.isfile(agent)  # noqa: PTH113
