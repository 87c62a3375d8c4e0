"""What an agent loses to the best possible play, in the duels that `tests/support/solved_duels.py` solves.

Counting wins would take 10,000 fights for a point. The solver knows what each plan costs in each position, so this adds
up those costs instead. A round with any choice that the solver lacks is charged whatever its position then lost.
"""

import argparse
import sys
from pathlib import Path

from held_out import SEED, score_of

from rixe.agents.registry import agents_of
from rixe.agents.runtime.simulator import Simulator
from rixe.sim.rpg2.questions import Action, Posture, Question

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.solved_duels import DUELS, EVERY_PLAN, Duel

_SOLVED_PLAY = {"rule": [{"then": "attack all out"}]}  # how the solver answers every other question


def losses(duel: Duel, agent: str, fights: int) -> tuple[list[float], float]:
    """What was lost in each fight, and the share of rounds that the solver could not judge."""
    values, worth = duel.solve(EVERY_PLAN)
    simulator = Simulator(duel.scenario().with_agents({"a": agent}), external=[0], advised=True)
    plain, fight = agents_of(duel.scenario().with_agents({"a": _SOLVED_PLAY})), simulator.fight
    lost, unjudged = [], []
    for number in range(fights):
        simulator.begin(SEED, number)
        lost.append(0.0)
        while not simulator.over:
            state, round_number = (fight.fighters[0].hp, fight.fighters[1].hp), fight.round_number
            chosen, known = {Question.ACTION: Action.WAIT, Question.POSTURE: Posture.NORMAL}, True
            while not simulator.over and fight.round_number == round_number:
                answer = simulator.controllers.suggested
                if fight.question in chosen:
                    chosen[fight.question] = answer
                else:
                    known &= answer == simulator.suggestion(plain)
                simulator.answer(answer)
            if known and chosen[Question.ACTION] in (Action.STRIKE, Action.KNOCK_OUT):
                plan = Posture(chosen[Question.POSTURE]).name.lower(), chosen[Question.ACTION] == Action.KNOCK_OUT
                after, known = worth(*state, *plan), True
            elif simulator.over:
                after, known = float(fight.winner == 0), False
            else:
                after, known = values[fight.fighters[0].hp, fight.fighters[1].hp], False
            lost[-1] += values[state] - after
            unjudged.append(not known)
    return lost, sum(unjudged) / len(unjudged)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="*", default=["veteran", "learned", "search", "master"])
    parser.add_argument("--fights", type=int, default=200)
    given = parser.parse_args()
    print("| Duel | Best possible | Agent | Lost | Rounds not judged |\n| --- | ---: | --- | ---: | ---: |")
    for name, duel in DUELS.items():
        for agent in given.agents:
            lost, share = losses(duel, agent, given.fights)
            print(
                f"| {name} | {duel.win_chance(EVERY_PLAN):.1%} | `{agent}` | {score_of(lost)} | {share:.0%} |",
                flush=True,
            )
