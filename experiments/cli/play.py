"""`rixe play`."""

import sys
from typing import Any

import click

from ...agents.registry import DEFAULT_AGENT, ROLLOUTS, Searching
from ...agents.runtime.simulator import Simulator
from ...scenarios import InputError, Scenario
from ...scenarios.staging.questions import answer_label, prompt
from ...scenarios.staging.saved_state import snapshot
from ...sim.core.state import NOBODY
from ...sim.language.names import fold
from ...sim.language.translation import figure, tr
from ...sim.mechanics.field import distance
from ..analyses.replays import line_of
from ..running.batches import chosen_seed
from ..storage.atomic_write import WriteError, refuse_inputs
from . import ledger, options
from .replay import show_standings
from .run import title_line
from .screen import complain, heading, plain, say
from .standalone import save_standalone

_COMMANDS = {
    "hint": ("h", "hint", "conseil", "c"),
    "view": ("v", "view", "voir"),
    "save": ("s", "save", "sauver"),
    "quit": ("q", "quit", "quitter"),
}
_HELP = "Type a number, or Enter for the choice marked *. Also: hint, view, save FILE, quit."


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.option("--side", help="The side that you play; the players' by default.")
@options.seed
@options.variant
@options.overwrite
def play(source: str, side: str | None, seed: int | None, variant: options.Variant, overwrite: bool) -> None:
    """Take one side yourself, against any agent.

    For a hard opponent: rixe play bridge-ambush --agent bandits=search
    """
    scenario, seed = variant.load(source), chosen_seed(seed)
    own = scenario.players if side is None else scenario.side_index(side)
    title_line(scenario, tr("seed {seed}", seed=seed))
    say(tr("You play {side}.", side=scenario.shown(scenario.sides[own].name)), tr(_HELP))
    _Game(scenario, own, overwrite).play(seed)


class _Game:
    def __init__(self, scenario: Scenario, side: int, overwrite: bool) -> None:
        self._scenario, self._side, self._overwrite = scenario, side, overwrite
        coached = scenario.with_agents({scenario.sides[side].name: DEFAULT_AGENT})
        self._simulator = Simulator(coached, external=[side], logged=True, advised=True)
        self._simulator.before_round = self._keep_round
        self._round: dict[str, Any] = {}
        self._saved: set[str] = set()

    def _keep_round(self) -> None:
        self._round = snapshot(self._scenario, self._simulator.fight)

    def play(self, seed: int) -> None:
        simulator, shown = self._simulator, 0
        simulator.begin(seed, 0)
        while not simulator.over:
            say(*map(line_of, simulator.new_sentences()))
            if simulator.fight.round_number != shown:
                shown = simulator.fight.round_number
                self._view()
            if (choice := self._ask()) is None:
                say(tr("You leave the fight in round {number}.", number=shown))
                return
            simulator.answer(choice)
        say(*map(line_of, simulator.new_sentences()))
        show_standings(self._scenario, simulator.fight)
        if simulator.fight.winner != NOBODY:
            won = self._scenario.teams[simulator.fight.winner] == self._scenario.teams[self._side]
            heading("\n" + (tr("You win.") if won else tr("You lose.")))

    def _view(self) -> None:
        show_standings(self._scenario, self._simulator.fight, self._simulator.fight.decider)

    def _label(self, answer: int) -> str:
        fight = self._simulator.fight
        label = answer_label(self._scenario, fight.decider, fight.question, answer)
        if not fight.asks_target:
            return label
        other = fight.fighters[answer]
        template = "{name} ({hp} hit points, {metres} m away)"
        return tr(
            template, name=label, hp=other.hp, metres=figure(distance(fight.fighters[fight.decider], other), ".0f")
        )

    def _ask(self) -> int | None:
        answers, usual = self._simulator.legal_answers(), self._simulator.controllers.suggested
        heading("\n" + prompt(self._scenario, self._simulator.fight))
        say(
            *(
                f" {'*' if answer == usual else ' '}{number:>2}. {self._label(answer)}"
                for number, answer in enumerate(answers, 1)
            )
        )
        numbered = {str(number): answer for number, answer in enumerate(answers, 1)} | {"": usual}
        while (typed := _read()) is not None:
            word, _, rest = typed.partition(" ")
            command = next((name for name, spellings in _COMMANDS.items() if fold(word) in spellings), None)
            if typed in numbered:
                return numbered[typed]
            if command == "quit":
                break
            if command == "hint":
                hint = self._hint()
                say(
                    tr(
                        "Search would choose {number}: {choice}.",
                        number=answers.index(hint) + 1,
                        choice=self._label(hint),
                    )
                )
            elif command == "view":
                self._view()
            elif command == "save" and rest.strip():
                self._save(rest.strip().strip("\"'"))
            else:
                say(tr(_HELP))
        return None

    def _hint(self) -> int:
        simulator, searching = self._simulator, Searching("search", 2 * ROLLOUTS[""])
        return simulator.second_opinion(
            [searching if i in simulator.external else agent for i, agent in enumerate(simulator.agents)]
        )

    def _save(self, path: str) -> None:
        try:
            refuse_inputs([path], ledger.inputs())
            save_standalone(self._scenario, self._round, path, self._overwrite or path in self._saved)
        except (InputError, WriteError) as error:
            complain(str(error))
            return
        self._saved.add(path)
        again = options.command_line("play", path, "--side", self._scenario.sides[self._side].name)
        say(tr("Saved from the start of this round. To go on: {command}", command=again))


def _read() -> str | None:
    """None at the end of the input."""
    print("> ", end="", flush=True)
    line = sys.stdin.readline()
    if not sys.stdin.isatty():
        print(plain(line.strip()))
    return line.strip() if line else None
