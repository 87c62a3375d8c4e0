"""The table in a terminal: what it shows before each entry, and what each entry does."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from ...scenarios import InputError
from ...scenarios.staging.questions import Action
from ...sim.language.names import Vocabulary, fold
from ...sim.language.translation import figure, tr
from ..command_line import command_line
from ..statistics.verdict import rounded
from ..storage.atomic_write import WriteError, refuse_inputs
from ..table import Line, Odds, Remedy, Table, Turn
from . import file_guard
from .replay import show_standings
from .screen import complain, heading, indented, read_line, say, table
from .table_words import (
    COMMANDS,
    DICE,
    DOORS,
    REACTIONS,
    faces_in,
    fighter_called,
    outcome_in,
    settings_in,
    side_and_rest,
)

_HELP = (
    ("2", "Play that choice. Enter alone plays the one marked *, or has rixe roll the dice."),
    ("strike bandit 2", "Spell out a turn."),
    ("more", "Give this turn question by question."),
    ("2!", "Make that reaction a standing order."),
    ("NAME hits NAME for 7, in the head", "Give an outcome, past armour. Also: NAME misses."),
    ("set NAME hp=5 status=down", "Correct a fighter. Also hp-=3, at=[2,0], and every key that `view NAME` shows."),
    ("add SIDE bandit count=2", "Bring in fighters, as the next round opens."),
    ("remove NAME, skip NAME", "Take a fighter out of the fight, or out of this round."),
    ("door NAME open, door NAME closed", "Open or close a door."),
    ("undo, redo", "Take back an entry, or make it again."),
    ("why NAME, overrule NAME", "Ask why rixe chose so for a fighter, or go back and choose yourself."),
    ("auto NAME, ask all NAME, ask main NAME", "Be asked none of a player's reactions, all, or the main ones."),
    ("dice SIDE real, dice SIDE rixe", "Say whose dice a side rolls."),
    ("agent SIDE level:30, agent SIDE me", "Say who plays a side."),
    ("view, view NAME, log", "See the fighters, one of them, or this round and the last die by die."),
    ("odds, rescue, rescue 2", "See the players' chances, list what would save them, or apply one of those."),
    ("roster FILE.toml", "Save the party as it is, for --party."),
    ("quit", "Stop here. Everything is saved."),
)
_WORSE = 0.25  # the rise in the chance of a wipe-out after which the table warns again


class Prompt:
    def __init__(self, game: Table, path: str, overwrite: bool) -> None:
        self._game, self._path, self._overwrite = game, path, overwrite
        self._offered: Sequence[Turn | Action] = []
        self._usual = 0
        self._stepping: str | None = None  # the fighter whose turn is given question by question
        self._remedies: list[Remedy] = []
        self._warned_at: float | None = None
        self._round = 0  # whose standings were last shown
        self._rosters: set[str] = set()

    def run(self) -> None:
        say(tr("Type help to see what you can enter. Without a NAME, it is for whoever's turn it is."))
        self._show([line for line in self._game.lines if line.round >= self._game.round - 1])
        while (typed := read_line()) is not None:
            typed = " ".join(typed.split())
            if COMMANDS.find(typed) == "quit" or (self._game.over and not typed):
                break
            try:
                self._enter(typed)
            except (InputError, WriteError) as error:
                complain(*(error.shown if isinstance(error, InputError) else [str(error)]))
        if self._game.over:
            say(tr("To see what decided it: {command}", command=command_line("review", self._path)))
        else:
            say(tr("To go on from here: {command}", command=command_line("table", self._path)))

    # What it shows.

    def _show(self, lines: Sequence[Line] | None = None) -> None:
        """What has happened, by default since the last entry, and then what is wanted."""
        game, self._remedies = self._game, []
        for line in game.news if lines is None else lines:
            heading(f"\n{line.text}") if line.heading else indented(line.text)
        if game.over:
            self._round = 0
            show_standings(game.scenario, game.fighters)
            say("", tr("The fight is over. Enter leaves. You can still undo, set, or save a roster."))
            return
        if game.question and game.round != self._round:
            self._round = game.round
            self._standings()
        if not game.roll:
            self._chances(game.odds())
        self._offer()

    def _standings(self) -> None:
        game = self._game
        fighters = {key: game.fighters[key] for key in (*game.order, *game.fighters)}
        show_standings(game.scenario, fighters, game.question and game.question.fighter)
        for name, is_open in game.doors.items():
            say(tr("{door}: open." if is_open else "{door}: closed.", door=name))

    def _chances(self, odds: Odds) -> None:
        template = "The players' chances: a win {win}, a death {death}, a wipe-out {wipe}."
        shown = tr(template, win=rounded(odds.win), death=rounded(odds.any_dead), wipe=rounded(odds.wiped_out))
        say(f"\n{shown}", style="dim")
        risk = odds.wiped_out.mean
        if odds.alarming and (self._warned_at is None or risk >= self._warned_at + _WORSE):
            self._warned_at = risk
            say(tr("Careful: a wipe-out is growing likely."), style="bold red")
            self._list_remedies()
        elif not odds.alarming and self._warned_at is not None and risk < self._warned_at / 2:
            self._warned_at = None

    def _list_remedies(self) -> None:
        self._remedies = self._game.remedies()
        for number, remedy in enumerate(self._remedies, 1):
            template = "  rescue {number}: {text}. Then a win {win}, a wipe-out {wipe}."
            win, wipe = rounded(remedy.odds.win), rounded(remedy.odds.wiped_out)
            say(tr(template, number=number, text=remedy.text, win=win, wipe=wipe))
        if not self._remedies:
            say(tr("No small change would do much for them now."))

    def _offer(self) -> None:
        game = self._game
        if (question := game.question) is None:
            self._offered = []
            if roll := game.roll:
                heading(f"\n{roll.text}")
                say(tr("Type the faces, or the outcome. Enter has rixe roll."))
            return
        self._stepping = self._stepping if self._stepping == question.fighter else None
        turns = [] if self._stepping else game.turns()
        actions = [] if turns else game.legal_actions()
        self._offered, self._usual = turns or actions, 0 if turns else actions.index(game.suggest())
        name, whole = game.fighters[question.fighter].name, turns and not question.asks_target
        heading("\n" + (tr("What does {fighter} do?", fighter=name) if whole else question.text))
        for place, choice in enumerate(self._offered):
            again = f" ({tr('again')})" if isinstance(choice, Turn) and choice.repeats else ""
            say(f" {'*' if place == self._usual else ' '}{place + 1:>2}. {choice.text}{again}")

    # Entries.

    def _enter(self, typed: str) -> None:
        game, (word, _, rest) = self._game, typed.partition(" ")
        answers = {fold(name): action for action in game.legal_actions() for name in (action.name, action.text)}
        by_question = bool(self._offered) and not isinstance(self._offered[0], Turn)
        if by_question and not typed.rstrip("! ").isdigit() and (found := answers.get(fold(typed.rstrip("!")))):
            game.answer(found, typed.endswith("!"))
        elif command := COMMANDS.find(word):
            getattr(self, f"_{command}")(rest)
            return
        elif outcome := outcome_in(typed):
            attacker = self._fighter(outcome.attacker)
            if outcome.target is None:
                game.miss(attacker)
            else:
                game.hit(attacker, self._fighter(outcome.target), outcome.points, outcome.part)
        elif "=" in typed:
            self._set(typed)
            return
        elif game.roll:
            if typed and faces_in(typed) is None:
                raise InputError(tr("dice are wanted first. Give their faces, or the outcome."))
            game.give_dice(faces_in(typed))
        elif not game.over and (found := re.fullmatch(r"([0-9]{0,9}) ?(!?)", typed)):
            choice = _numbered(self._offered, found[1] or str(self._usual + 1))
            if isinstance(choice, Turn) and found[2]:
                raise InputError(tr("a standing order is for a reaction or a detail. A turn is repeated instead."))
            game.play(choice) if isinstance(choice, Turn) else game.answer(choice, bool(found[2]))
        elif by_question:
            game.answer(typed.rstrip("!"), typed.endswith("!"))
        else:
            say(f"  {game.play(typed).text}", style="dim")
        self._show()

    def _fighter(self, name: str | None) -> str:
        """By default, the one who must answer or roll."""
        if name:
            return fighter_called(self._game.scenario, name)
        if (asked := self._game.question or self._game.roll) is None:
            raise InputError(tr("the fight is over. Name a fighter."))
        return asked.fighter

    def _named(self, name: str) -> str | None:
        return self._fighter(name) if name else None

    def _help(self, _: str) -> None:
        table(("", ""), [(tr(entry, "typed"), tr(text)) for entry, text in _HELP], 2)

    def _more(self, rest: str) -> None:
        _nothing_after("more", rest)
        self._stepping = self._game.question and self._game.question.fighter
        self._offer()

    def _set(self, rest: str) -> None:
        name, settings = settings_in(rest)
        fighter, values = self._fighter(name), {}
        for key, sign, value in settings:
            values[key] = value if sign == "=" else self._shifted(fighter, key, value, sign)
            if isinstance(value, str) and fold(key) in ("at", "position", "target", "cible"):
                values[key] = _fighter_or_as_typed(self._game, value)
        self._game.correct(fighter, values)
        self._show()

    def _shifted(self, fighter: str, key: str, amount: Any, sign: str) -> int:
        now = self._game.value_of(fighter, key)
        if type(amount) is not int or type(now) is not int:
            raise InputError(tr("{key} has no number to add to or take from. Give its new value, with =.", key=key))
        return now + amount if sign == "+=" else now - amount

    def _add(self, rest: str) -> None:
        words, settings = settings_in(rest)
        side, like = side_and_rest(self._game.scenario, words)
        if not like and not settings:
            raise InputError(tr("say who comes, as in: add SIDE bandit count=2"))
        self._game.add(side, ({"like": like} if like else {}) | {key: value for key, _, value in settings})
        self._show()

    def _remove(self, rest: str) -> None:
        self._game.remove(self._fighter(rest))
        self._show()

    def _skip(self, rest: str) -> None:
        self._game.skip(self._fighter(rest))
        self._show()

    def _door(self, rest: str) -> None:
        name, _, state = rest.rpartition(" ")
        self._game.set_door(name, _one_of(DOORS, state) == "open")
        self._show()

    def _undo(self, rest: str) -> None:
        _nothing_after("undo", rest)
        self._game.undo()
        self._went_back()

    def _redo(self, rest: str) -> None:
        _nothing_after("redo", rest)
        self._game.redo()
        self._show()

    def _overrule(self, rest: str) -> None:
        self._game.overrule(self._named(rest))
        self._went_back()

    def _went_back(self) -> None:
        self._stepping = None
        say(tr("Back in round {number}, after this:", number=self._game.round))
        lines = self._game.lines
        self._show(lines[max((place for place, line in enumerate(lines) if not line.heading), default=0) :])

    def _why(self, rest: str) -> None:
        say(*self._game.why(self._named(rest)))

    def _auto(self, rest: str) -> None:
        self._game.ask_reactions("none", self._named(rest))
        say(tr("rixe now takes those reactions, by the standing orders if there are any."))
        self._show()

    def _ask(self, rest: str) -> None:
        which, _, name = rest.partition(" ")
        self._game.ask_reactions(_one_of(REACTIONS, which), self._named(name))
        say(tr("You will be asked those reactions."))
        self._show()

    def _dice(self, rest: str) -> None:
        side, whose = side_and_rest(self._game.scenario, rest)
        real = _one_of(DICE, whose or "real") == "real"
        self._game.set_dice(side, real)
        template = "Real dice for {side}." if real else "rixe rolls for {side}."
        say(tr(template, side=self._game.scenario.shown(side)))
        self._show()

    def _agent(self, rest: str) -> None:
        game = self._game
        side, agent = side_and_rest(game.scenario, rest)
        if not agent:
            raise InputError(tr("say who plays it, as in: agent SIDE level:30"))
        game.set_agent(side, None if fold(agent) in ("me", "moi") else agent)
        self._show()

    def _view(self, rest: str) -> None:
        if rest:
            state = self._game.state_of(self._fighter(rest))
            say("  " + " ".join(_settings(state)), tr("Other keys: {names}.", names=", ".join(self._game.state_keys)))
        else:
            self._standings()
        self._offer()

    def _log(self, rest: str) -> None:
        _nothing_after("log", rest)
        say(*(event.line for event in self._game.events if event.round >= self._game.round - 1))
        self._offer()

    def _odds(self, rest: str) -> None:
        _nothing_after("odds", rest)
        self._chances(self._game.odds(20_000))

    def _rescue(self, rest: str) -> None:
        if rest and self._remedies:
            self._game.apply(_numbered(self._remedies, rest))
            self._show()
        else:
            self._list_remedies()

    def _roster(self, rest: str) -> None:
        if not (path := rest.strip("\"'")).lower().endswith(".toml"):
            raise InputError(tr("name a file that ends with .toml, as in: roster party-after.toml"))
        refuse_inputs([path], file_guard.inputs())
        self._game.save_roster(path, self._overwrite or path in self._rosters)
        self._rosters.add(path)
        say(tr("The party is saved. For the next fight, add: --party {path}", path=path))

    def _quit(self, rest: str) -> None:
        _nothing_after("quit", rest)


def _numbered(choices: Sequence[Any], typed: str) -> Any:
    if typed not in map(str, range(1, len(choices) + 1)):
        raise InputError(tr("give a number from 1 to {count}.", count=figure(len(choices))))
    return choices[int(typed) - 1]


def _nothing_after(command: str, rest: str) -> None:
    if rest:
        raise InputError(tr("{command} takes nothing after it.", command=COMMANDS.shown(command)))


def _one_of(known: Vocabulary[str], word: str) -> str:
    if (name := known.find(word)) is None:
        raise InputError(known.complaint(word))
    return name


def _fighter_or_as_typed(game: Table, name: str) -> str:
    """A place comes before the start of a fighter's name."""
    places = [
        fold(text) for one in game.scenario.spec.place for text in (one.name, game.scenario.shown(one.name, "name"))
    ]
    return name if fold(name) in places else fighter_called(game.scenario, name)


def _settings(state: dict[str, Any], start: str = "") -> Iterator[str]:
    """As `set` takes them."""
    for key, value in state.items():
        path = start + (f'"{key}"' if " " in key else key)
        if isinstance(value, dict):
            yield from _settings(value, f"{path}.")
        else:
            yield f"{path}={json.dumps(value, ensure_ascii=False)}"
