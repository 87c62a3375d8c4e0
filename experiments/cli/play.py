"""`rixe play`."""

import math

import click

from ...agents.match import Match
from ...agents.registry import DEFAULT_AGENT
from ...scenarios import InputError, Scenario
from ...scenarios.staging.questions import Action, Question
from ...sim.language.names import fold
from ...sim.language.translation import figure, tr
from ..command_line import command_line
from ..running.batches import chosen_seed
from ..storage.atomic_write import WriteError, refuse_existing, refuse_inputs
from ..table.records import played_record
from . import file_guard, options
from .replay import keep_record, show_standings
from .run import title_line
from .screen import complain, heading, read_line, say
from .standalone import save_standalone

_COMMANDS = {
    "hint": ("h", "hint", "conseil", "c"),
    "view": ("v", "view", "voir"),
    "save": ("s", "save", "sauver"),
    "quit": ("q", "quit", "quitter"),
}
_HINTS = "master"
_HELP = "Type a number, or Enter for the choice marked *. Also: hint, view, save FILE, quit."


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.option("--side", help="The side that you play; the players' by default.")
@options.seed
@options.variant
@options.record()
@options.overwrite
def play(
    source: str, side: str | None, seed: int | None, variant: options.Variant, record: str | None, overwrite: bool
) -> None:
    """Take one side yourself, against any agent.

    For a hard opponent: rixe play bridge-ambush --agent bandits=master
    """
    scenario, seed = variant.load(source), chosen_seed(seed)
    own = scenario.sides[scenario.players if side is None else scenario.side_index(side)].name
    if record is not None:
        file_guard.writes(record)
        refuse_existing(record, overwrite)
    title_line(scenario, tr("seed {seed}", seed=seed))
    say(tr("You play {side}.", side=scenario.shown(own)), tr(_HELP))
    match = Match(scenario.with_agents({own: DEFAULT_AGENT}), seed, own)
    try:
        _Game(scenario, own, match, overwrite).play()
    finally:
        if record is not None:
            answers = [choice.action.code[1] for choice in match.choices if not choice.forced]
            keep_record(played_record(scenario, seed, 0, [scenario.side_index(own)], answers), record, overwrite)


class _Game:
    def __init__(self, scenario: Scenario, side: str, match: Match, overwrite: bool) -> None:
        self._scenario, self._side, self._overwrite = scenario, side, overwrite
        self._match = match
        self._saved: set[str] = set()

    def play(self) -> None:
        match, shown = self._match, 0
        say(*(event.line for event in match.latest_events))
        while question := match.question:
            if match.round != shown:
                shown = match.round
                show_standings(self._scenario, match.fighters, question.fighter)
            if (action := self._ask(question)) is None:
                say(tr("You leave the fight in round {number}.", number=shown))
                return
            match.apply(action)
            say(*(event.line for event in match.latest_events))
        show_standings(self._scenario, match.fighters)
        if match.winner is not None:
            heading("\n" + (tr("You win.") if match.reward(self._side) > 0 else tr("You lose.")))

    def _labels(self, question: Question, actions: list[Action]) -> list[str]:
        if not question.asks_target:
            return [action.text for action in actions]
        fighters = self._match.fighters
        template = "{name} ({hp} hit points, {metres} m away)"
        here, others = fighters[question.fighter].at, (fighters[action.name] for action in actions)
        return [tr(template, name=one.name, hp=one.hp, metres=figure(math.dist(here, one.at), ".0f")) for one in others]

    def _ask(self, question: Question) -> Action | None:
        actions, usual = self._match.legal_actions(), self._match.suggest()
        labels = self._labels(question, actions)
        heading("\n" + question.text)
        for number, (action, label) in enumerate(zip(actions, labels, strict=True), 1):
            say(f" {'*' if action == usual else ' '}{number:>2}. {label}")
        numbered = {str(number): action for number, action in enumerate(actions, 1)} | {"": usual}
        while (typed := read_line()) is not None:
            word, _, rest = typed.partition(" ")
            command = next((name for name, spellings in _COMMANDS.items() if fold(word) in spellings), None)
            if typed in numbered:
                return numbered[typed]
            if command == "quit":
                break
            if command == "hint":
                index = actions.index(self._match.suggest(_HINTS))
                say(tr("Master would choose {number}: {choice}.", number=index + 1, choice=labels[index]))
            elif command == "view":
                show_standings(self._scenario, self._match.fighters, question.fighter)
            elif command == "save" and rest.strip():
                self._save(rest.strip().strip("\"'"))
            else:
                say(tr(_HELP))
        return None

    def _save(self, path: str) -> None:
        try:
            refuse_inputs([path], file_guard.inputs())
            save_standalone(self._scenario, self._match.saved_round(), path, self._overwrite or path in self._saved)
        except (InputError, WriteError) as error:
            complain(str(error))
            return
        self._saved.add(path)
        again = command_line("play", path, "--side", self._side)
        say(tr("Saved from the start of this round. To go on: {command}", command=again))
