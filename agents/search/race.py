"""A race of contenders against a default, all on the same dice, by sequential halving.

Every rollout stops early for an evaluation, which is steady but may be off. Some go on to the end, which is right but
noisy. The gap between the two corrects a contender's gain, and counts for more as full rollouts add up. What was
expected of a contender beforehand is a Bayesian prior: it counts for less as any rollouts add up.
"""

import math
from typing import Annotated

from ...sim.core.records import Int16, Int32, Record, Slots, dtype
from ...sim.core.rule import clear, copy_bytes, noinline, rule

MAX_CONTENDERS = 256
DEFAULT = -1  # the cursor's first place
ALONE = -1  # in the place of a follow-up

_FIRST_SAMPLES = 4
_TO_JUDGE = 8  # samples before a contender may be found hopeless
_HOPE = 1.5  # the standard errors by which a contender may trail, and stay in the race
_NEGLIGIBLE, _A_SWING = 0.001, 0.5  # of a win
_MISTRUST = 0.3  # the share of the square of a gain that is added to the variance of its prior


class Contender(Record):
    """Its sums are of differences from the default."""

    gain: float  # by the early evaluation
    gain_squares: float
    correction: float  # what going on to the end added to it
    correction_squares: float
    expected: float  # its gain, as it is thought beforehand
    leaning: float  # added to its estimate, as a share of its spread
    estimate: float
    error: float  # the standard error of the estimate
    lot: float  # it settles ties, and who enters when there are too many
    choice: Int32
    follow_up: Int32  # contenders may share a choice, and differ in what comes after it
    out: bool


_CONTENDER_BYTES = dtype(Contender).itemsize


class Race(Record):
    bias: float  # how far off the early evaluation may be, as a share of a contender's spread
    surprise: float  # and how far from the expected a gain may be
    caution: float  # the standard errors by which the winner must lead
    left: float  # rollouts
    spent: float
    default_value: float  # on the dice of the sample under way
    default_correction: float
    rollouts: Int32
    samples: Int32
    full_samples: Int32
    checkpoint: Int32
    default_choice: Int32
    count: Int16  # still in the race. Those that dropped out lie behind them, the latest first
    entered: Int16
    cursor: Int16  # the next to try these dice
    over: bool
    spare: Contender
    contenders: Annotated[Slots[Contender], MAX_CONTENDERS]


@noinline
def enter(race: Race, choice: int, leaning: float, lot: float, expected: float = 0.0, follow_up: int = ALONE) -> None:
    """Set `count` to 0 before the first. When the race is full, the lowest lot makes room."""
    known, lowest = False, 0
    for position in range(race.count):
        other = race.contenders[position]
        known |= other.choice == choice and other.follow_up == follow_up
        if other.lot < race.contenders[lowest].lot:
            lowest = position
    full = race.count == MAX_CONTENDERS
    if not known and (not full or lot > race.contenders[lowest].lot):
        contender = race.contenders[lowest if full else race.count]
        clear(contender)
        contender.choice, contender.leaning, contender.lot = choice, leaning, lot
        contender.expected, contender.follow_up = expected, follow_up
        race.count += int(not full)


@noinline
def start_race(race: Race, rollouts: float, most: int) -> None:
    """With no more contenders than `most`: those of the highest lots."""
    _sort(race)
    race.count = race.entered = min(race.count, most)
    race.left, race.spent, race.rollouts, race.samples, race.full_samples = rollouts, 0.0, 0, 0, 0
    race.checkpoint = max(1, min(_FIRST_SAMPLES, int(rollouts) // (3 * (race.count + 1))))
    race.cursor, race.over = DEFAULT, race.count == 0


@rule
def report(race: Race, value: float, correction: float, full: bool, cost: float) -> None:
    """Take the rollout of whoever is at the cursor. Those of one sample are all `full`, or none is."""
    if race.cursor == DEFAULT:
        race.default_value, race.default_correction = value, correction
    else:
        contender = race.contenders[race.cursor]
        gain, corrected = value - race.default_value, correction - race.default_correction
        contender.gain += gain
        contender.gain_squares += gain * gain
        contender.correction += corrected
        contender.correction_squares += corrected * corrected
    race.left -= cost
    race.spent += cost
    race.rollouts += 1
    race.cursor += 1
    if race.cursor == race.count:
        race.cursor = DEFAULT
        race.samples += 1
        race.full_samples += int(full)
        if race.samples == race.checkpoint:
            _halve(race)


@noinline
def winner(race: Race) -> int:
    """The position of the contender that has beaten the default, or DEFAULT."""
    best, lead = DEFAULT, _NEGLIGIBLE
    for position in range(race.count):
        if _cautious(race, race.contenders[position]) > lead:
            best, lead = position, _cautious(race, race.contenders[position])
    return best


@rule
def stakes(race: Race) -> float:
    """The largest usual gap between a contender's evaluation and the default's, on the same dice."""
    squares = 0.0
    for position in range(race.entered):
        squares = max(squares, race.contenders[position].gain_squares)
    return math.sqrt(squares / max(1, race.samples))


@rule
def _cautious(race: Race, contender: Contender) -> float:
    return contender.estimate - race.caution * contender.error


@rule
def _measure(race: Race, contender: Contender) -> tuple[float, float, float]:
    """Its gain by the rollouts alone, the variance of that, and the spread of one full rollout.

    Variances are taken around 0, so that a few lucky samples prove little. A gain that is expected may come from rare
    swings, so a few samples without one prove little too.
    """
    gain, full_samples = contender.gain / race.samples, max(1, race.full_samples)
    early = (contender.gain_squares + _A_SWING * max(0.0, contender.expected)) / race.samples
    late = (contender.correction_squares + early) / (race.full_samples + 1)
    proven = _beyond_noise(contender.correction / full_samples, late / full_samples)
    bias = race.bias * race.bias * (early + late) + 0.1 * gain * gain + proven
    weight = bias / (race.full_samples * bias + late) if late > 0 else 0.0
    return gain + weight * contender.correction, early / race.samples + weight * late, math.sqrt(early + late)


@rule
def _assess(race: Race, contender: Contender) -> None:
    """Weigh what was measured against what was expected. The prior widens when it is plainly wrong."""
    measured, noise, spread = _measure(race, contender)
    news, usual = measured - contender.expected, race.surprise * spread
    doubt = usual * usual + _MISTRUST * (contender.expected * contender.expected + _beyond_noise(news, noise))
    share = doubt / (doubt + noise) if noise > 0 else 1.0
    contender.estimate = contender.expected + share * news + contender.leaning * spread
    contender.error = math.sqrt(share * noise)


@rule
def _beyond_noise(mean: float, variance: float) -> float:
    """The part of its square that noise does not explain."""
    return max(0.0, mean * mean - _HOPE * variance)


@noinline
def _halve(race: Race) -> None:
    """Keep as many as the rollouts left can tell apart, and end the race when more would change nothing."""
    for position in range(race.count):
        _assess(race, race.contenders[position])
    _sort(race)
    bar, kept = max(0.0, _cautious(race, race.contenders[0])), 0
    for position in range(race.count):
        contender = race.contenders[position]
        hopeless = contender.estimate + _HOPE * contender.error < bar + _NEGLIGIBLE and position > 0
        hopeless |= contender.estimate + _HOPE * contender.error < _NEGLIGIBLE
        idle = contender.error == 0 and race.entered > _TO_JUDGE  # among many, it is not worth waiting for
        contender.out = idle or (hopeless and race.samples >= _TO_JUDGE) or _is_twin(race, position)
        kept += int(not contender.out)
    _sort(race)
    affordable = int(race.left * race.rollouts / race.spent)
    race.count = min(kept, max(1, affordable // (2 * race.samples) - 1))
    _keep_controls(race, kept)
    more = min(race.samples, affordable // (race.count + 1))
    race.checkpoint += more
    race.over = race.count == 0 or more <= 0 or _is_decided(race)


@rule
def _keep_controls(race: Race, kept: int) -> None:
    """The default choice stays in with each follow-up that does, or an idle choice could take the credit for it."""
    for position in range(race.count, kept):
        control, needed = race.contenders[position], False
        for ahead in range(race.count):
            needed |= race.contenders[ahead].follow_up == control.follow_up
        if needed and control.choice == race.default_choice:
            copy_bytes(race.spare, control, _CONTENDER_BYTES)
            copy_bytes(control, race.contenders[race.count], _CONTENDER_BYTES)
            copy_bytes(race.contenders[race.count], race.spare, _CONTENDER_BYTES)
            race.count += 1


@rule
def _is_decided(race: Race) -> bool:
    """Whether all who are left make one choice, which is the default's or clearly better. Follow-ups can wait."""
    leader, agreed = race.contenders[0], True
    for position in range(race.count):
        agreed &= race.contenders[position].choice == leader.choice
    return agreed and (leader.choice == race.default_choice or leader.estimate > 2 * _HOPE * leader.error > 0)


@rule
def _is_twin(race: Race, position: int) -> bool:
    """Whether it has had the very same rollouts as one that is preferred: for the default choice, or as it is ahead."""
    one, found = race.contenders[position], False
    for place in range(race.count):
        other = race.contenders[place]
        if one.gain == other.gain and one.correction == other.correction:
            plain, plainer = one.choice == race.default_choice, other.choice == race.default_choice
            found |= place < position if plain == plainer else plainer
    return found and one.gain != 0


@rule
def _precedes(one: Contender, other: Contender) -> bool:
    if one.out != other.out:
        return other.out
    return one.estimate > other.estimate or (one.estimate == other.estimate and one.lot > other.lot)


@noinline
def _sort(race: Race) -> None:
    for position in range(1, race.count):
        copy_bytes(race.spare, race.contenders[position], _CONTENDER_BYTES)
        place = position
        while place > 0 and _precedes(race.spare, race.contenders[place - 1]):
            copy_bytes(race.contenders[place], race.contenders[place - 1], _CONTENDER_BYTES)
            place -= 1
        copy_bytes(race.contenders[place], race.spare, _CONTENDER_BYTES)
