"""A small network that scores the legal answers, for any number of fighters in any order.

Each fighter's row is embedded by one layer, and the embeddings are pooled by role. Two layers read the pools, the fight
and the decider's own row. A last layer gives a score for each option, or a query to compare with each possible target.
Another gives the chance that the decider's team wins, and the bonus that an advised network adds to `veteran`'s answer.

Every layer is a sum of rows of weights, scaled by the inputs that are not 0. That vectorises without reordering any
sum, so a policy plays the same on every machine.
"""

import math
from enum import IntEnum
from typing import Annotated

from ...sim.core.decisions import has, legal_answer
from ...sim.core.records import Float32, Int32, Record, Slots
from ...sim.core.rule import LANES, add_rows, address_of, inlined, noinline, rule, size_of, view_at
from ...sim.core.state import MAX_FIGHTERS, MAX_QUESTIONS, Fight, FighterObservation
from ...sim.core.ties import wins_tie
from ...sim.interface.observation import METRES_SCALE
from .inputs import Briefer, write_briefing, write_observation

MAX_WIDTH = 256
MAX_INPUTS = 1 << 16  # the fight's fields and every row's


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

_RELU, _LINEAR = 0.0, -math.inf  # the least output of a layer


class Layer(Record):
    """Rows of float32: the biases, then one for each input."""

    address: int
    width: int
    row_bytes: int  # rows are padded with zeros to a multiple of LANES


class Network(Record):
    fight_fields: int
    fighter_fields: int
    embedding: Layer
    first: Layer  # its inputs are the fight, the decider's row, then each pool
    second: Layer
    verdict: Layer  # the logit of a win, then what this position adds to the bonus of the advice
    judges: bool  # it has learned its win chance
    advised: bool  # it is to be briefed, and told `veteran`'s answer
    heads: Annotated[Slots[Layer], MAX_QUESTIONS]
    trusts: Annotated[Slots[Layer], MAX_QUESTIONS]  # only biases: the bonus of each option, or of any target
    known: Annotated[Slots[int], MAX_QUESTIONS]  # a mask of the options that it has learned; for targets, 1 or 0


class Vector(Record):
    values: Annotated[Slots[Float32], MAX_WIDTH]


class Workspace(Record):
    """Room to work in. Networks are kept apart, since many scenarios and threads share one."""

    like_network: Network
    win_chance: float
    best_score: float
    trust: float
    scores: Annotated[Slots[float], MAX_FIGHTERS]  # of the legal answers, in their order
    rows: Annotated[Slots[Int32], MAX_FIGHTERS]  # by fighter
    briefer: Briefer
    first: Vector
    second: Vector
    head: Vector
    pools: Annotated[Slots[Vector], ROLES]
    zeros: Vector
    shares: Vector  # of each row in the pool at hand
    embedded: Annotated[Slots[Vector], MAX_FIGHTERS]  # by row
    inputs: Annotated[Slots[Float32], MAX_INPUTS]


@inlined
def is_advised(workspace: Workspace, address: int) -> bool:
    return view_at(workspace.like_network, address).advised


@noinline
def judge(fight: Fight, workspace: Workspace, address: int, advice: int) -> float:
    """The chance that the decider's team wins, by the network at this address."""
    network, fields = view_at(workspace.like_network, address), address_of(workspace.inputs)
    rows, decider = fields + 4 * network.fight_fields, fight.fighters[fight.decider]
    if network.advised:
        write_briefing(fight, workspace.briefer, decider, advice, fields, rows)
    else:
        write_observation(fight, decider, fields, rows)
    _pool_fighters(fight, workspace, network)
    _first_layer(workspace, network)
    _layer(network.second, address_of(workspace.first), network.first.width, workspace.second, _RELU)
    _layer(network.verdict, address_of(workspace.second), network.second.width, workspace.head, _LINEAR)
    workspace.win_chance = 0.5 + 0.5 * math.tanh(workspace.head.values[0] / 2)
    workspace.trust = workspace.head.values[1]
    return workspace.win_chance


@noinline
def learned_choice(fight: Fight, workspace: Workspace, address: int, advice: int) -> int:
    """The best answer that the network has learned. If it knows none of them, or not the advice, that is the answer."""
    network = view_at(workspace.like_network, address)
    known, trusts = network.known[fight.question], view_at(workspace.head, network.trusts[fight.question].address)
    judge(fight, workspace, address, advice)
    second = address_of(workspace.second)
    _layer(network.heads[fight.question], second, network.second.width, workspace.head, _LINEAR)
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
            workspace.scores[position] += workspace.trust + trusts.values[0 if fight.asks_target else choice]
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
    shares, count = workspace.shares.values, fight.setup.fighter_count
    for row in range(count):
        workspace.rows[fight.row_fighters[row]] = row
        if _is_pooled(fight, row):
            _embed(workspace, network, row)
    for role in range(ROLES):
        total = 0.0
        for row in range(count):
            shares[row] = _weight(fight.rows[row], role) if _is_pooled(fight, row) else 0.0
            total += shares[row]
        scale = 1.0 / max(1.0 * FULL_AT[role], total)
        for row in range(count):
            shares[row] *= scale
        pool, zeros = address_of(workspace.pools[role]), address_of(workspace.zeros)
        table, row_bytes = address_of(workspace.embedded), size_of(workspace.zeros)
        _add_up(pool, zeros, network.embedding.width, table, row_bytes, address_of(shares), count, _LINEAR)


@inlined
def _is_pooled(fight: Fight, row: int) -> bool:
    return row > 0 and fight.rows[row].active > 0


@rule
def _embed(workspace: Workspace, network: Network, row: int) -> None:
    fields = address_of(workspace.inputs) + 4 * (network.fight_fields + row * network.fighter_fields)
    _layer(network.embedding, fields, network.fighter_fields, workspace.embedded[row], _RELU)


@rule
def _first_layer(workspace: Workspace, network: Network) -> None:
    layer, width, fields = network.first, network.embedding.width, network.fight_fields + network.fighter_fields
    sums = address_of(workspace.first)
    _layer(layer, address_of(workspace.inputs), fields, workspace.first, _LINEAR)
    for role in range(ROLES):
        table, least = (
            layer.address + (1 + fields + role * width) * layer.row_bytes,
            _LINEAR if role < ROLES - 1 else _RELU,
        )
        _add_up(sums, sums, layer.width, table, layer.row_bytes, address_of(workspace.pools[role]), width, least)


@rule
def _target_logit(fight: Fight, workspace: Workspace, network: Network, target: int) -> float:
    row, score = workspace.rows[target], 0.0
    if not _is_pooled(fight, row):
        _embed(workspace, network, row)
    for unit in range(network.embedding.width):
        score += workspace.head.values[unit] * workspace.embedded[row].values[unit]
    return score


@inlined
def _layer(layer: Layer, inputs: int, count: int, sums: Vector, least: float) -> None:
    table = layer.address + layer.row_bytes
    _add_up(address_of(sums), layer.address, layer.width, table, layer.row_bytes, inputs, count, least)


@noinline
def _add_up(
    sums: int, start: int, width: int, table: int, row_bytes: int, factors: int, count: int, least: float
) -> None:
    """`add_rows`, for any width."""
    for offset in range(0, 4 * width, 4 * LANES):
        add_rows(sums + offset, start + offset, table + offset, row_bytes, factors, count, least)
