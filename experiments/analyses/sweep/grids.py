"""Values to try, as `--vary` writes them: 1..12, 0..40:5, level:0..100:25, or a list with commas."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from ....agents.outside import imported
from ....agents.registry import agent_warnings, is_level
from ....scenarios import InputError, Message, Scenario
from ....scenarios.model.overrides import change, split_setting, typed_value
from ....sim.language.names import fold
from ....sim.language.translation import tr
from ...storage.inputs import inputs_of

MOST_VALUES = 10_000
MOST_CELLS = 1_000_000
MOST_SAMPLED_FROM = 10**18

_NUMBER = r"[+-]?\d{1,12}(?:\.\d{1,9})?"
_RANGE = re.compile(rf"({_NUMBER})\s*\.\.\s*({_NUMBER})(?:\s*(?::|\.\.|step|by)\s*({_NUMBER}))?", re.ASCII)

Axes = dict[str, list[Any]]


def values_of(path: str, given: Any) -> list[Any]:
    """From a text, or from any other iterable."""
    if isinstance(given, str):
        values = _parsed(path, given.strip())
    else:
        values = list(given) if isinstance(given, Iterable) and not isinstance(given, Mapping) else [given]
        values = [value.item() if isinstance(value, np.generic) else value for value in values]
    if not 0 < len(values) <= MOST_VALUES or len({id(v) if callable(v) else repr(v) for v in values}) < len(values):
        raise _refusal(path, tr("give 1 to {most} values, each once.", most=f"{MOST_VALUES:,}"))
    return values


def _refusal(path: str, message: str) -> InputError:
    return InputError(f"--vary {path}: {message}")


def _parsed(path: str, text: str) -> list[Any]:
    kind, _, levels = text.partition(":")
    if is_level(text) and _RANGE.fullmatch(levels):
        return [f"{kind}:{level}" for level in _parsed(path, levels)]
    if found := _RANGE.fullmatch(text):
        first, last = Decimal(found[1]), Decimal(found[2])
        whole = "." not in "".join(part or "" for part in found.groups())
        places = max(len(end.partition(".")[2]) for end in (found[1], found[2]))
        step = Decimal(found[3]) if found[3] else Decimal(10) ** -places
        if last < first or step <= 0:
            raise _refusal(path, tr("a range goes upwards by a step above 0, as in 1..12 or 0..40:5."))
        count = min(MOST_VALUES + 1, int((last - first) / step) + 1)
        return [(int if whole else float)(first + position * step) for position in range(count)]
    if re.match(rf"{_NUMBER}\s*(\.\.|…|-\d+$)", text):
        raise _refusal(path, tr("a range goes upwards by a step above 0, as in 1..12 or 0..40:5."))
    if isinstance(listed := typed_value(f"[{text}]"), list):
        return listed
    parts = [part.strip() for part in text.split(",")]
    if not all(parts):
        raise _refusal(path, tr("a value is missing between two commas. Add it, or remove a comma."))
    return [typed_value(part) for part in parts]


def axes_of(vary: Mapping[str, Any], most: int = MOST_CELLS) -> Axes:
    axes = {path: values_of(path, given) for path, given in vary.items()}
    if (cells := math.prod(map(len, axes.values()))) > most:
        template = "this grid has {count} cells, and the most is {most}. Use fewer values, or larger steps."
        raise InputError(tr(template, count=f"{cells:,}", most=f"{most:,}"))
    return axes


def cell_numbers(axes: Axes, sample: int | None, seed: int) -> Sequence[int]:
    """All of the grid's cells, or that many drawn at random, each once and in the grid's order."""
    total = math.prod(map(len, axes.values()))
    if sample is None or sample >= total:
        return range(total)
    return sorted(np.random.default_rng(seed).choice(total, sample, replace=False).tolist())


def values_at(axes: Axes, number: int) -> dict[str, Any]:
    """Those of one cell. The last axis changes fastest."""
    values = {}
    for path, axis in reversed(axes.items()):
        number, position = divmod(number, len(axis))
        values[path] = axis[position]
    return {path: values[path] for path in axes}


def probes(base: Scenario, axes: Axes) -> Iterator[Scenario]:
    """Enough cells to find a mistake before the work starts. Of a long run of numbers, the two ends will do."""
    first = values_at(axes, 0)
    for path, axis in axes.items():
        numbers = len(axis) > 20 and all(type(value) in (int, float) for value in axis)
        for value in (min(axis), max(axis)) if numbers else axis:
            yield cell_of(base, first | {path: value})


def new_warnings(base: Scenario, cells: Iterable[Scenario], axes: Axes) -> list[str]:
    """Those that the axes bring, such as a key that these rules never read."""
    known = {*base.warnings, *agent_warnings(base)}
    texts = (text for cell in cells for text in (*cell.warnings, *agent_warnings(cell)) if text not in known)
    return list(dict.fromkeys(_as_vary(text, axes) for text in texts))


def from_flags(texts: Sequence[str]) -> dict[str, Any]:
    """Unlike an experiment file, a flag may name code as an agent."""
    pairs = [split_setting(text, "--vary", "distance=0..40:5") for text in texts]
    for position, (path, _) in enumerate(pairs):
        if path in dict(pairs[:position]):
            raise InputError(tr("{flag} {name} is given twice. Keep one.", flag="--vary", name=path))
    return {path: list(map(imported, values_of(path, text))) if agent_side(path) else text for path, text in pairs}


def agent_side(path: str) -> str | None:
    """The side of a path such as agent.bandits or sides.bandits.agent, which names the agent of all its fighters."""
    keys = list(change(path, None).keys)
    folded = [fold(key) for key in keys]
    named = (len(keys) == 2 and folded[0] in ("agent", "agents")) or folded[::2] in (
        ["sides", "agent"],
        ["side", "agent"],
    )
    return keys[1] if named and len(keys) <= 3 else None


def short_paths(paths: Sequence[str]) -> list[str]:
    """For the heads of a table: without the side, or the word stats or skills, unless two would then read alike."""

    def short(path: str) -> str:
        keys = change(path, None).keys
        if fold(keys[0]) not in ("sides", "side"):
            return path
        keys = keys[1:] if len(keys) < 4 or keys[2] in ("army", "goal") else keys[2:]
        return " ".join(key for key in keys if key not in ("stats", "skills"))

    shorts = [short(path) for path in paths]
    return [text if shorts.count(text) == 1 else path for path, text in zip(paths, shorts, strict=True)]


def cell_of(scenario: Scenario, values: Mapping[str, Any]) -> Scenario:
    agents = {side: value for path, value in values.items() if (side := agent_side(path))}
    changes = {path: value for path, value in values.items() if not agent_side(path)}
    try:
        return (scenario.changed(changes) if changes else scenario).with_agents(agents)
    except InputError as error:
        shown = ", ".join(f"{path} = {value}" for path, value in values.items())
        where = f" {tr('This is with {values}.', values=shown)}" * (len(values) > 1)
        raise InputError(*(_as_vary(mistake, values, where) for mistake in error.mistakes)) from None


def grid_inputs(base: Scenario, axes: Axes) -> list[Path]:
    """The files that its cells read. Only a value that is no number can name a file."""
    first = values_at(axes, 0)
    named = [{path: value} for path, axis in axes.items() for value in axis if not isinstance(value, int | float)]
    return inputs_of(base, *(cell_of(base, first | values) for values in named))


def _as_vary(message: str, paths: Iterable[str], ending: str = "") -> Message:
    """The same message, about --vary rather than --set."""
    text = message
    for path in paths:
        text = text.replace(f"--set {path}:", f"--vary {path}:")
    return Message.of(message).reworded(text + ending)
