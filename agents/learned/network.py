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
from .inputs import MAX_FIELDS, Briefer, write_briefing, write_observation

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
_MAX_TERMS = 1 + 2 * MAX_FIELDS + ROLES * MAX_WIDTH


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


class Terms(Record):
    """The rows of a sum, by their offsets in a table, and their factors."""

    count: int
    offsets: Annotated[Slots[Int32], _MAX_TERMS]
    factors: Annotated[Slots[Float32], _MAX_TERMS]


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
    terms: Terms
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
    _layer(workspace, network.second, address_of(workspace.first), network.first.width, workspace.second, _RELU)
    _layer(workspace, network.verdict, address_of(workspace.second), network.second.width, workspace.head, _LINEAR)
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
    _layer(workspace, network.heads[fight.question], second, network.second.width, workspace.head, _LINEAR)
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
    terms = workspace.terms
    for row in range(fight.setup.fighter_count):
        workspace.rows[fight.row_fighters[row]] = row
        if _is_pooled(fight, row):
            _embed(workspace, network, row)
    for role in range(ROLES):
        count, total = 0, 0.0
        for row in range(fight.setup.fighter_count):
            weight = _weight(fight.rows[row], role) if _is_pooled(fight, row) else 0.0
            terms.offsets[count], terms.factors[count] = row * size_of(workspace.head), weight
            count, total = count + int(weight != 0), total + weight
        terms.count, share = count, 1.0 / max(1.0 * FULL_AT[role], total)
        for term in range(count):
            terms.factors[term] *= share
        _add_up(terms, address_of(workspace.embedded), network.embedding.width, workspace.pools[role], _LINEAR)


@inlined
def _is_pooled(fight: Fight, row: int) -> bool:
    return row > 0 and fight.rows[row].active > 0


@rule
def _embed(workspace: Workspace, network: Network, row: int) -> None:
    fields = address_of(workspace.inputs) + 4 * (network.fight_fields + row * network.fighter_fields)
    _layer(workspace, network.embedding, fields, network.fighter_fields, workspace.embedded[row], _RELU)


@rule
def _first_layer(workspace: Workspace, network: Network) -> None:
    layer, width, fields = network.first, network.embedding.width, network.fight_fields + network.fighter_fields
    _start_from_biases(workspace.terms)
    _list_inputs(workspace, layer, 0, address_of(workspace.inputs), fields)
    for role in range(ROLES):
        _list_inputs(workspace, layer, fields + role * width, address_of(workspace.pools[role]), width)
    _add_up(workspace.terms, layer.address, layer.width, workspace.first, _RELU)


@rule
def _target_logit(fight: Fight, workspace: Workspace, network: Network, target: int) -> float:
    row, score = workspace.rows[target], 0.0
    if not _is_pooled(fight, row):
        _embed(workspace, network, row)
    for unit in range(network.embedding.width):
        score += workspace.head.values[unit] * workspace.embedded[row].values[unit]
    return score


@rule
def _layer(workspace: Workspace, layer: Layer, inputs: int, count: int, sums: Vector, least: float) -> None:
    _start_from_biases(workspace.terms)
    _list_inputs(workspace, layer, 0, inputs, count)
    _add_up(workspace.terms, layer.address, layer.width, sums, least)


@inlined
def _start_from_biases(terms: Terms) -> None:
    terms.count, terms.offsets[0], terms.factors[0] = 1, 0, 1.0


@noinline
def _list_inputs(workspace: Workspace, layer: Layer, first: int, address: int, count: int) -> None:
    """Add a term for each of the inputs at an address that is not 0."""
    terms, inputs, step = workspace.terms, view_at(workspace.inputs, address), layer.row_bytes
    listed, offset = terms.count, (first + 1) * step
    for position in range(count):
        value = inputs[position]
        terms.offsets[listed], terms.factors[listed] = offset, value
        listed, offset = listed + int(value != 0), offset + step
    terms.count = listed


@noinline
def _add_up(terms: Terms, table: int, width: int, sums: Vector, least: float) -> None:
    for start in range(0, 4 * width, 4 * LANES):
        add_rows(address_of(sums) + start, table + start, terms.offsets, terms.factors, terms.count, least)
