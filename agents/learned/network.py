"""A small network that scores the legal answers, for any number of fighters in any order.

Each fighter's row is embedded by one layer, and the embeddings are pooled by role. Two layers read the pools, the fight
and the decider's own row. A last layer gives a score for each option, or a query to compare with each possible target.
Another gives the chance that the decider's team wins. An advised network adds a bonus to `veteran`'s answer.

Every layer is a sum of rows of weights, scaled by the inputs that are not 0. Such loops vectorise without reordering
any sum, so a policy plays the same on every machine.
"""

import math
from enum import IntEnum
from typing import Annotated

from ...sim.core.decisions import has, legal_answer
from ...sim.core.records import Float32, Record, Slots
from ...sim.core.rule import clear_bytes, copy_bytes, inlined, noinline, rule, view_at
from ...sim.core.state import MAX_FIGHTERS, MAX_QUESTIONS, Fight, FighterObservation
from ...sim.core.ties import wins_tie
from ...sim.interface.observation import METRES_SCALE, observe

MAX_WIDTH = 256
MAX_FIELDS = 2048


class Role(IntEnum):
    """What a standing fighter is to the one who decides."""

    ALLY = 0
    ENEMY = 1
    NEAR_ENEMY = 2
    ATTACKER = 3
    TARGET = 4


ROLES = len(Role)
# A pool is a sum, divided by the larger of this and its total weight: it counts small groups and averages crowds.
FULL_AT = (5, 5, 1, 2, 1)
NEAR_METRES = 2.0
NEAR_WEIGHT = 1000.0  # enough for one enemy to fill its pool from the edge of sight


class Layer(Record):
    """Rows of float32: the biases, then one for each input."""

    address: int
    width: int


class Network(Record):
    fight_fields: int
    fighter_fields: int
    embedding: Layer
    first: Layer  # its inputs are the fight, the decider's row, then each pool
    second: Layer
    win: Layer  # one logit
    judges: bool  # it has learned its win chance
    advised: bool  # it is to be told `veteran`'s answer
    heads: Annotated[Slots[Layer], MAX_QUESTIONS]
    trusts: Annotated[Slots[Layer], MAX_QUESTIONS]  # only biases: the bonus of each option, or of any target
    known: Annotated[Slots[int], MAX_QUESTIONS]  # a mask of the options that it has learned; for targets, 1 or 0


class Vector(Record):
    values: Annotated[Slots[float], MAX_WIDTH]


class Workspace(Record):
    """Room to work in. Networks are kept apart, since many scenarios and threads share one."""

    like_network: Network
    like_weights: Annotated[Slots[Float32], MAX_WIDTH]
    fields: Annotated[Slots[Float32], MAX_FIELDS]
    win_chance: float
    best_score: float
    totals: Annotated[Slots[float], ROLES]
    scores: Annotated[Slots[float], MAX_FIGHTERS]  # of the legal answers, in their order
    rows: Annotated[Slots[int], MAX_FIGHTERS]  # by fighter
    first: Vector
    second: Vector
    head: Vector
    pools: Annotated[Slots[Vector], ROLES]
    embedded: Annotated[Slots[Vector], MAX_FIGHTERS]  # by row


@inlined
def is_advised(workspace: Workspace, address: int) -> bool:
    return view_at(workspace.like_network, address).advised


@noinline
def judge(fight: Fight, workspace: Workspace, address: int) -> float:
    """The chance that the decider's team wins, by the network at this address."""
    network = view_at(workspace.like_network, address)
    observe(fight, fight.fighters[fight.decider])
    _pool_fighters(fight, workspace, network)
    _first_layer(fight, workspace, network)
    _linear(workspace, network.second, workspace.first, network.first.width, workspace.second)
    _relu(workspace.second, network.second.width)
    _linear(workspace, network.win, workspace.second, network.second.width, workspace.head)
    workspace.win_chance = 0.5 + 0.5 * math.tanh(workspace.head.values[0] / 2)
    return workspace.win_chance


@noinline
def learned_choice(fight: Fight, workspace: Workspace, address: int, advice: int) -> int:
    """The best answer that the network has learned. If it knows none of them, or not the advice, that is the answer."""
    network = view_at(workspace.like_network, address)
    known, trusts = (
        network.known[fight.question],
        view_at(workspace.like_weights, network.trusts[fight.question].address),
    )
    judge(fight, workspace, address)
    _linear(workspace, network.heads[fight.question], workspace.second, network.second.width, workspace.head)
    best, unknown = -1, False
    for position in range(fight.choices):
        choice = legal_answer(fight, position)
        learned = known != 0 if fight.asks_target else has(known, choice)
        score = 0.0
        if learned:
            score = (
                _target_logit(fight, workspace, network, choice) if fight.asks_target else workspace.head.values[choice]
            )
        workspace.scores[position] = score
        if learned and choice == advice:
            workspace.scores[position] += trusts[0 if fight.asks_target else choice]
        unknown |= choice == advice and not learned
        if learned and (best < 0 or _outscores(fight, workspace, position, best)):
            best = position
    workspace.best_score = workspace.scores[max(0, best)]
    return advice if unknown or best < 0 else legal_answer(fight, best)


@inlined
def _outscores(fight: Fight, workspace: Workspace, position: int, best: int) -> bool:
    if fight.asks_target and workspace.scores[position] == workspace.scores[best]:
        return wins_tie(fight, fight.fighters[fight.decider], fight.targets[position], fight.targets[best])
    return workspace.scores[position] > workspace.scores[best]


@inlined
def _weight(row: FighterObservation, role: int) -> float:
    if role == Role.ALLY:
        return 1.0 - row.is_enemy
    if role == Role.NEAR_ENEMY:
        remoteness = 1.0 + row.distance * (METRES_SCALE / NEAR_METRES)
        return row.is_enemy * NEAR_WEIGHT / (remoteness * remoteness)
    if role == Role.ATTACKER:
        return row.is_enemy * row.targets_me
    return row.is_enemy if role == Role.ENEMY else row.my_target


@rule
def _pool_fighters(fight: Fight, workspace: Workspace, network: Network) -> None:
    width = network.embedding.width
    for role in range(ROLES):
        workspace.totals[role] = 0.0
        clear_bytes(workspace.pools[role], 8 * width)
    for row in range(fight.setup.fighter_count):
        workspace.rows[fight.row_fighters[row]] = row
        if _is_pooled(fight, row):
            _embed(fight, workspace, network, row)
            for role in range(ROLES):
                weight = _weight(fight.rows[row], role)
                if weight != 0:
                    workspace.totals[role] += weight
                    _add_to_pool(workspace.pools[role], workspace.embedded[row], weight, width)


@inlined
def _is_pooled(fight: Fight, row: int) -> bool:
    return row > 0 and fight.rows[row].active > 0


@rule
def _add_to_pool(pool: Vector, embedded: Vector, weight: float, width: int) -> None:
    for unit in range(width):
        pool.values[unit] += weight * embedded.values[unit]


@rule
def _embed(fight: Fight, workspace: Workspace, network: Network, row: int) -> None:
    _set_to_biases(workspace, network.embedding, workspace.embedded[row])
    copy_bytes(workspace.fields, fight.rows[row], 4 * network.fighter_fields)
    _add_fields(workspace, network.embedding, 0, network.fighter_fields, workspace.embedded[row])
    _relu(workspace.embedded[row], network.embedding.width)


@rule
def _first_layer(fight: Fight, workspace: Workspace, network: Network) -> None:
    layer, width = network.first, network.embedding.width
    _set_to_biases(workspace, layer, workspace.first)
    copy_bytes(workspace.fields, fight.observation, 4 * network.fight_fields)
    _add_fields(workspace, layer, 0, network.fight_fields, workspace.first)
    copy_bytes(workspace.fields, fight.rows[0], 4 * network.fighter_fields)
    _add_fields(workspace, layer, network.fight_fields, network.fighter_fields, workspace.first)
    for role in range(ROLES):
        share = 1.0 / max(1.0 * FULL_AT[role], workspace.totals[role])
        start = network.fight_fields + network.fighter_fields + role * width
        for unit in range(width):
            _add_input(workspace, layer, start + unit, share * workspace.pools[role].values[unit], workspace.first)
    _relu(workspace.first, layer.width)


@rule
def _target_logit(fight: Fight, workspace: Workspace, network: Network, target: int) -> float:
    row, score = workspace.rows[target], 0.0
    if not _is_pooled(fight, row):
        _embed(fight, workspace, network, row)
    for unit in range(network.embedding.width):
        score += workspace.head.values[unit] * workspace.embedded[row].values[unit]
    return score


@rule
def _linear(workspace: Workspace, layer: Layer, inputs: Vector, count: int, sums: Vector) -> None:
    _set_to_biases(workspace, layer, sums)
    for position in range(count):
        _add_input(workspace, layer, position, inputs.values[position], sums)


@rule
def _add_fields(workspace: Workspace, layer: Layer, first: int, count: int, sums: Vector) -> None:
    for field in range(count):
        _add_input(workspace, layer, first + field, workspace.fields[field], sums)


@inlined
def _set_to_biases(workspace: Workspace, layer: Layer, sums: Vector) -> None:
    biases = view_at(workspace.like_weights, layer.address)
    for unit in range(layer.width):
        sums.values[unit] = biases[unit]


@inlined
def _add_input(workspace: Workspace, layer: Layer, position: int, value: float, sums: Vector) -> None:
    if value != 0:
        weights = view_at(workspace.like_weights, layer.address + 4 * layer.width * (position + 1))
        for unit in range(layer.width):
            sums.values[unit] += value * weights[unit]


@inlined
def _relu(sums: Vector, width: int) -> None:
    for unit in range(width):
        sums.values[unit] = sums.values[unit] if sums.values[unit] > 0 else 0.0
