"""A policy file, and how its weights are matched by name with today's observations and actions."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel, ValidationError

from ...scenarios import InputError, Scenario
from ...sim.core import records
from ...sim.core.rule import LANES
from ...sim.core.state import MAX_FIGHTERS
from ...sim.interface import catalogue
from ...sim.interface.narration import spoken
from ...sim.interface.system import Mode
from ...sim.language.translation import tr
from ..runtime.spaces import Layout, options_of
from .archives import Arrays, damaged, pack, read_bytes, unpack
from .inputs import MAX_FIELDS
from .network import MAX_INPUTS, MAX_WIDTH, ROLES, Layer, Network

SUFFIX = ".npz"
_SHIPPED = Path(__file__).parent / "shipped"
_MOST_NAMED = 5


class Names(NamedTuple):
    fight_fields: list[str]
    fighter_fields: list[str]
    actions: list[str]  # the options; targets need no names


class _About(BaseModel):
    system: str
    mode: str
    fight_fields: list[str]
    fighter_fields: list[str]
    actions: list[str]


@dataclass(frozen=True, eq=False)
class Learned:
    """An agent. It must outlive any controllers that hold the address of its network."""

    name: str
    content: bytes = field(repr=False)  # of its file
    system: str
    mode: str
    network: Network = field(repr=False)
    layers: Sequence[np.ndarray] = field(repr=False)  # what the network points at

    def __reduce__(self) -> tuple[Any, ...]:
        """Its network holds addresses, so a copy is read again from the file's content."""
        return policy_from, (self.content, self.name, self.system, self.mode)

    @property
    def file_name(self) -> str:
        """In a results folder."""
        return f"policy-{hashlib.sha256(self.content).hexdigest()[:12]}{SUFFIX}"


def names_of(mode: Mode, advised: bool = False) -> Names:
    """Questions go by their names rather than their numbers, so that a system may add one anywhere."""
    layout = Layout(mode, 0, briefed=advised)
    questions = {f"question[{int(question)}]": _asked(question) for question in mode.questions}
    fight_fields = [questions.get(name, name) for name in layout.fight_fields]
    return Names(fight_fields, list(layout.fighter_fields), layout.action_names)


def _is_advised(arrays: Mapping[str, np.ndarray]) -> bool:
    return "trust" in arrays


def _asked(question: Any) -> str:
    return f"question: {spoken(question)}"


def policy_bytes(system: str, mode: str, weights: Mapping[str, np.ndarray], notes: Mapping[str, Any]) -> bytes:
    """The file for weights in today's layout. It leaves out the fields and the options that training never met."""
    names, arrays = names_of(catalogue.system(system).modes[mode], _is_advised(weights)), dict(weights)
    fight, actions = arrays["fight"].any(axis=1), arrays["options"].any(axis=1) | (arrays["options_bias"] != 0)
    fighter = arrays["embedding"].any(axis=1) | arrays["own"].any(axis=1)
    met = {
        "fight": fight,
        "embedding": fighter,
        "own": fighter,
        "options": actions,
        "options_bias": actions,
        "trust": actions,
    }
    arrays |= {name: arrays[name][rows] for name, rows in met.items() if name in arrays}
    kept = Names(
        *(np.array(known)[rows].tolist() for known, rows in zip(names, (fight, fighter, actions), strict=True))
    )
    return pack({"system": system, "mode": mode, **kept._asdict(), "notes": dict(notes)}, arrays)


def is_policy(path: Path) -> bool:
    """Whether a file is meant as a policy rather than as tactics."""
    try:
        with path.open("rb") as file:
            return path.suffix.lower() == SUFFIX or file.read(4) == b"PK\3\4"
    except OSError:
        return False


@cache
def _shipped(system: str, mode: str) -> Learned | None:
    for served in _serving(system, mode):
        if (path := _SHIPPED / f"{system}-{served}{SUFFIX}").is_file():
            return policy_from(read_bytes(path), "learned", system, mode)
    return None


def shipped_evaluator(scenario: Scenario) -> Learned | None:
    """The policy that can judge this fight's positions. One that has learned skirmishes knows nothing of armies."""
    policy = _shipped(scenario.system, scenario.spec.mode)
    return policy if policy and policy.network.judges and not scenario.mode.army else None


def shipped_policy(scenario: Scenario) -> Learned:
    if policy := _shipped(scenario.system, scenario.spec.mode):
        return policy
    template = "no learned policy is shipped for {system} in mode {mode}. Make one with `rixe train`."
    raise InputError(tr(template, system=scenario.system, mode=scenario.spec.mode))


def read_policy(path: Path, scenario: Scenario) -> Learned:
    return policy_from(read_bytes(path), str(path), scenario.system, scenario.spec.mode)


def _serving(system: str, mode: str) -> tuple[str, ...]:
    """The modes whose policies can play this one. A battle that is played by its heroes asks what a skirmish does."""
    rules = catalogue.system(system).modes[mode]
    return (mode, "skirmish") if rules.army and not rules.whole_armies else (mode,)


@lru_cache(maxsize=16)
def policy_from(content: bytes, name: str, system: str, mode: str) -> Learned:
    header, arrays = unpack(content, name)
    try:
        about = _About.model_validate(header)
    except ValidationError as error:
        raise damaged(name, tr("its header has no proper {key}", key=error.errors()[0]["loc"][0])) from None
    if about.system != system or about.mode not in _serving(system, mode):
        template = "{path}: is a policy for {theirs}, and this fight is {ours}. Use another, or run `rixe train`."
        raise InputError(tr(template, path=name, theirs=f"{about.system} {about.mode}"[:80], ours=f"{system} {mode}"))
    stored, rules = Names(about.fight_fields, about.fighter_fields, about.actions), catalogue.system(system).modes[mode]
    _check_shapes(arrays, stored, name)
    _check_names(stored, names_of(rules, _is_advised(arrays)), name)
    return Learned(name, content, system, mode, *_assembled(arrays, stored, rules))


def _check_shapes(arrays: Arrays, names: Names, label: str) -> None:
    embedded, hidden = (np.size(arrays.get(name, ())) for name in ("embedding_bias", "first_bias"))
    shapes = {
        "embedding_bias": (embedded,),
        "first_bias": (hidden,),
        "embedding": (len(names.fighter_fields), embedded),
        "fight": (len(names.fight_fields), hidden),
        "own": (len(names.fighter_fields), hidden),
        "pools": (ROLES * embedded, hidden),
        "second": (hidden, hidden),
        "second_bias": (hidden,),
        "options": (len(names.actions), hidden),
        "options_bias": (len(names.actions),),
        "query": (hidden, embedded),
        "query_bias": (embedded,),
    }
    shapes |= {"win": (hidden,), "win_bias": (1,)} if "win" in arrays else {}
    shapes |= {"trust": (len(names.actions),), "target_trust": (1,)} if _is_advised(arrays) else {}
    shapes |= {"confidence": (hidden,)} if "confidence" in arrays else {}
    for name in shapes | arrays:
        if name not in arrays or arrays[name].shape != shapes.get(name):
            raise damaged(label, tr("{name} is missing, unknown or of the wrong shape", name=name))
    if not (0 < embedded <= MAX_WIDTH and 0 < hidden <= MAX_WIDTH):
        raise damaged(label, tr("a layer has 1 to {most} units", most=MAX_WIDTH))


def _check_names(stored: Names, today: Names, label: str) -> None:
    if any(len(set(names)) != len(names) for names in stored):
        raise damaged(label, tr("a name is given twice"))
    if lost := [name for theirs, ours in zip(stored, today, strict=True) for name in theirs if name not in ours]:
        shown = ", ".join(f'"{name[:60]}"' for name in lost[:_MOST_NAMED]) + ", ..." * (len(lost) > _MOST_NAMED)
        template = "{path}: was trained on another layout, with {names}, which this rixe lacks. Train it again."
        raise InputError(tr(template, path=label, names=shown))


def _in_order(rows: np.ndarray, stored: Sequence[str], today: Sequence[str]) -> np.ndarray:
    """Rows of zeros stand for what is new."""
    ordered = np.zeros((len(today), *rows.shape[1:]), np.float32)
    ordered[[today.index(name) for name in stored]] = rows
    return ordered


def _in_layout(arrays: Arrays, stored: Names, today: Names) -> Arrays:
    named = zip((("fight",), ("embedding", "own"), ("options", "options_bias", "trust")), stored, today, strict=True)
    return arrays | {
        key: _in_order(arrays[key], theirs, ours) for keys, theirs, ours in named for key in keys if key in arrays
    }


def weights_of(policy: Learned, advised: bool) -> Arrays:
    """In today's layout, as `policy_bytes` takes them. That of an advised policy suits any."""
    header, arrays = unpack(policy.content, policy.name)
    stored = Names(*(header[key] for key in Names._fields))
    return _in_layout(arrays, stored, names_of(catalogue.system(policy.system).modes[policy.mode], advised))


def _padded(weights: np.ndarray) -> np.ndarray:
    """As `add_rows` takes them. Each row starts on a cache line, or every load would span two."""
    rows, width = len(weights), LANES * math.ceil(weights.shape[1] / LANES)
    room = np.zeros(rows * width + LANES, np.float32)
    table = room[-room.ctypes.data // 4 % LANES :][: rows * width].reshape(rows, width)
    table[:, : weights.shape[1]] = weights
    return table


def _assembled(arrays: Arrays, stored: Names, mode: Mode) -> tuple[Network, list[np.ndarray]]:
    today, network, layers = names_of(mode, _is_advised(arrays)), records.new(Network), []
    network.fight_fields, network.fighter_fields = len(today.fight_fields), len(today.fighter_fields)
    if network.fight_fields > MAX_FIELDS or network.fighter_fields * MAX_FIGHTERS > MAX_INPUTS - MAX_FIELDS - LANES:
        raise OverflowError("an observation has more fields than MAX_FIELDS and MAX_INPUTS allow")

    def fill(layer: Layer, *rows: np.ndarray) -> None:
        layers.append(table := _padded(weights := np.vstack(rows)))
        layer.address, layer.width, layer.row_bytes = table.ctypes.data, weights.shape[1], table.strides[0]

    arrays = _in_layout(arrays, stored, today)
    options, biases = arrays["options"], arrays["options_bias"]
    fill(network.embedding, arrays["embedding_bias"], arrays["embedding"])
    fill(network.first, arrays["first_bias"], arrays["fight"], arrays["own"], arrays["pools"])
    fill(network.second, arrays["second_bias"], arrays["second"])
    network.judges, network.advised = "win" in arrays, _is_advised(arrays)
    verdict = np.column_stack([arrays.get(name, np.zeros(network.second.width)) for name in ("win", "confidence")])
    fill(network.verdict, np.append(arrays.get("win_bias", 0), 0), verdict)
    trust = arrays.get("trust", np.zeros(len(today.actions)))
    offsets = Layout(mode, 0).offsets
    for question, choices in mode.questions.items():
        if choices is None:
            fill(network.heads[question], arrays["query_bias"], arrays["query"])
            fill(network.trusts[question], arrays.get("target_trust", np.zeros(1)))
            network.known[question] = int(_asked(question) in stored.fight_fields)
        else:
            span = slice(offsets[question], offsets[question] + max(options_of(choices)) + 1)
            fill(network.heads[question], biases[span], options[span].T)
            fill(network.trusts[question], trust[span])
            network.known[question] = sum(
                1 << n for n, name in enumerate(today.actions[span]) if name in stored.actions
            )
    return network, layers
