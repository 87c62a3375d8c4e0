"""Real dice. A step is played again with the faces known so far, which shows the next die and what it is for."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import groupby, takewhile
from typing import NamedTuple

from ...sim.core.events import Common, LoggedEvent
from ...sim.core.state import MAX_SCRIPTED, Fight
from ...sim.interface.narration import Narrator, drain
from ...sim.language.translation import tr
from .stage import Stage

Act = Callable[[Fight], None]
Log = tuple[LoggedEvent, ...]

_PLAIN_FACE = 2  # it neither explodes nor fumbles in any system
_LARGEST_ROLL = 40  # dice
_SILENT = (Common.DIE, Common.MODIFIER, Common.CHOICE)
_TOKEN = re.compile(r"[-+]?\w+|\W")


class Die(NamedTuple):
    fighter: int
    sides: int
    face: int


@dataclass(frozen=True)
class Roll:
    """Dice that someone at the table must roll."""

    fighter: str  # an id
    dice: tuple[int, ...]  # the sides of each
    text: str = field(compare=False)


class Played(NamedTuple):
    state: bytes
    log: Log


class Wanted(NamedTuple):
    """A step that waits for real dice."""

    known: tuple[Die, ...]  # those that come before them
    dice: tuple[Die, ...]  # with the faces that rixe would roll
    log: Log  # up to them
    endings: tuple[Log, ...]  # how the log would go on to their sentence, with various faces


def dice_in(log: Sequence[LoggedEvent]) -> tuple[Die, ...]:
    return tuple(Die(event.actor, *event.values[:2]) for event in log if event.kind == Common.DIE)


def _played(stage: Stage, state: bytes, act: Act, faces: Sequence[int]) -> Played:
    fight, faces = stage.load(state), faces[:MAX_SCRIPTED]
    log = fight.log
    log.scripted, log.faces_given, log.faces_used = True, len(faces), 0
    for position, face in enumerate(faces):
        log.faces[position] = face
    try:
        act(fight)
    finally:
        log.scripted = False
    return Played(stage.engine.state().tobytes(), tuple(drain(fight)))


def play(stage: Stage, state: bytes, act: Act, known: Sequence[Die], real: Collection[int]) -> Played | Wanted:
    """`real` are the sides that roll their own dice. Known dice are dropped from the first that the step lacks."""
    played = _played(stage, state, act, [die.face for die in known])
    dice = dice_in(played.log)
    fitting = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(known, dice, strict=False)))
    if fitting < len(known):
        return play(stage, state, act, known[:fitting], real)
    sides = [stage.scenario.fighters[die.fighter].side for die in dice[: MAX_SCRIPTED - _LARGEST_ROLL]]
    first = next((place for place in range(len(known), len(sides)) if sides[place] in real), None)
    if first is None:
        return played
    start = [place for place, event in enumerate(played.log) if event.kind == Common.DIE][first]
    before = [die.face for die in dice[:first]]
    for face in (1, dice[first].sides):
        if dice_in(_played(stage, state, act, [*before, face]).log)[first:][:1] != (dice[first]._replace(face=face),):
            return played  # dice that the log leaves out have come before it, so the rest of the step is rixe's

    def ending(faces: list[int]) -> Log:
        log = _played(stage, state, act, before + faces + [_PLAIN_FACE] * _LARGEST_ROLL).log[start:]
        return log[: next((place + 1 for place, event in enumerate(log) if event.kind not in _SILENT), len(log))]

    plain = ending([])
    group = list(takewhile(lambda die: die.fighter == dice[first].fighter, dice_in(plain)))[:_LARGEST_ROLL]
    tried = [[max(1, round(die.sides * part)) for die in group] for part in (0, 0.5, 0.8, 1)]
    own = [*dice[first : first + len(group)], *group[len(dice) - first :]]
    natural = tuple(one if one[:2] == die[:2] else die for one, die in zip(own, group, strict=True))
    return Wanted(dice[:first], natural, played.log[:start], (plain, *map(ending, tried)))


def dice_code(sides: Sequence[int]) -> str:
    """As in "2d6 + d4"."""
    counts = ((len(list(group)), size) for size, group in groupby(sides))
    return " + ".join(f"{count if count > 1 else ''}d{size}" for count, size in counts)


class _Foreteller(Narrator):
    code = ""

    def _faces(self) -> str:
        return self.code


def roll_of(stage: Stage, wanted: Wanted) -> Roll:
    """Its text is the sentence that the dice will make, less the words that depend on their faces."""
    scenario, sides = stage.scenario, tuple(die.sides for die in wanted.dice)
    roller, sentences = scenario.fighters[wanted.dice[0].fighter], []
    waiting = [*takewhile(lambda event: event.kind in _SILENT, reversed(wanted.log))][::-1]
    for ending in wanted.endings:
        narrator = _Foreteller(scenario.mode.lines, scenario.mode.reasons, scenario.cast)
        narrator.code = dice_code(sides)
        if ending[-1].kind == wanted.endings[0][-1].kind:
            sentences += [
                sentence.text.removesuffix(f" [{narrator.code}]") for sentence in narrator.tell([*waiting, *ending])
            ]
    text = tr("{name} rolls {dice}", name=roller.label, dice=dice_code(sides))
    if not sentences:
        return Roll(roller.id, sides, text)
    shared = _shared_words(sentences)
    return Roll(
        roller.id, sides, shared if roller.label in shared and dice_code(sides) in shared else f"{text}. {shared}"
    )


def _shared_words(sentences: Sequence[str]) -> str:
    first = _TOKEN.findall(sentences[0])
    kept = set(range(len(first)))
    for other in sentences[1:]:
        blocks = SequenceMatcher(None, first, _TOKEN.findall(other), autojunk=False).get_matching_blocks()
        kept &= {place for block in blocks for place in range(block.a, block.a + block.size)}
    text = "".join(token if place in kept or not token[-1].isalnum() else "…" for place, token in enumerate(first))
    text = re.sub(r"\s*\([\s…,]*\)", "", re.sub(r"…(?:[\s,']*…)+", "…", text))
    return re.sub(r"(?:[,:]\s*…|[\s.])+$", "", text).rstrip(",:\u00a0 ")
