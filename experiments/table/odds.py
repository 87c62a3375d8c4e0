"""The chances from any moment of a fight, by playing it out."""

from dataclasses import dataclass

import numpy as np

from ...agents.search.rollouts import determinize
from ...sim.core.dice import mix
from ...sim.core.machine import keep_opening
from ...sim.core.state import NO_ANSWER, Status
from ..running.batches import Chunk
from ..running.progress import cancel_event
from ..running.trials import Trial, joined, played, trial_of
from ..statistics.intervals import Estimate
from .stage import Stage

ALARMING = 0.25  # the chance of a wipe-out from which the table warns
_GUESSES = 4  # at the enemies' secrets


@dataclass(frozen=True)
class Odds:
    """The players', if everyone goes on as its agent would."""

    win: Estimate
    any_dead: Estimate
    wiped_out: Estimate  # none of them is left standing or has got away

    @property
    def alarming(self) -> bool:
        return self.wiped_out.mean >= ALARMING


@dataclass(frozen=True)
class Outcomes:
    trial: Trial
    lead: np.ndarray  # how much fitter the side's team ends than its enemies, from -1 to 1


def played_out(
    stage: Stage, state: bytes, seed: int, fights: int, choice: int = NO_ANSWER, decider: bool = False
) -> Outcomes:
    """How the fight ends for the players, once for each redrawing of its dice. One seed always gives the same dice.

    With a `choice`, the question at hand gets that answer. With `decider`, it is how the fight ends for the one who
    is asked, who does not know its enemies' secrets. Every chance of the table and of a review comes from here, and
    any thread may call it.
    """
    scenario, chunks, size = stage.scenario, list[Chunk](), -(-fights // _GUESSES) if decider else fights
    with stage.rollouts.borrowed() as engine:
        fight = stage.load(state, engine)
        side = fight.fighters[fight.decider].side if decider else scenario.players
        for first in range(0, fights, size):
            stage.load(state, engine)
            if decider:
                determinize(fight, mix(seed, first), scenario.teams[side])
            if choice != NO_ANSWER:
                fight.choices, fight.targets[0], fight.options = 1, choice, 0 if fight.asks_target else 1 << choice
            keep_opening(fight)
            chunks += played(engine, seed, range(first, min(first + size, fights)), cancel_event())
        full = np.array([fight.sheets[index].max_hp for index in range(len(scenario.fighters))])
    hp, status = (np.concatenate([chunk.fighters[name] for chunk in chunks]) for name in ("hp", "status"))
    fit = (status == Status.STANDING) * (0.5 + 0.5 * hp.clip(0) / full.clip(1))
    ours = np.array([scenario.teams[one.side] == scenario.teams[side] for one in scenario.fighters])
    trial = joined([trial_of(scenario, chunk, side) for chunk in chunks])
    return Outcomes(trial, fit[:, ours].mean(axis=1) - fit[:, ~ours].mean(axis=1))


def odds_of(stage: Stage, state: bytes, seed: int, fights: int) -> Odds:
    trial = played_out(stage, state, seed, fights).trial
    return Odds(trial.estimate("win"), trial.estimate("death"), trial.estimate("wipe"))
