"""What each kind of entry does to the table. An entry is a table of JSON values with a `kind`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ...scenarios import InputError, Scenario
from ...scenarios.staging.questions import Action, action_of
from ...sim.interface.narration import counted, spoken
from ...sim.language.translation import tr
from .course import PLAYER, Answer, Course
from .position import ALL, MAIN, NONE, Position
from .rolls import dice_code
from .turns import legal_actions, named

Entry = Mapping[str, Any]


def entered(before: Position, entry: Entry) -> Position:
    """The position that follows an entry. The one before is left as it was."""
    now = before.copy()
    now = _KINDS[entry["kind"]](now, entry) or now
    now.run_on()
    pairs = zip(before.course.steps, now.course.steps, strict=False)
    now.told = sum(1 for old, new in pairs if old is new)
    return now


def expect_question(now: Position, turn: bool = False) -> None:
    if now.course.over:
        raise InputError(tr("the fight is over. Undo its end first."))
    if now.wanted:
        raise InputError(tr("dice are wanted first. Give their faces, or the outcome."))
    if turn and now.course.stage.asks[now.course.fight().question].reaction:
        raise InputError(tr("a reaction is wanted first. Choose one."))


def no_turn(scenario: Scenario, index: int) -> InputError:
    return InputError(tr("rixe has chosen nothing for {name} yet. Name another.", name=scenario.fighters[index].label))


def _action(scenario: Scenario, fighter: int, question: str, name: str) -> Action:
    code = {spoken(known): known for known in scenario.mode.questions}[question]
    options = scenario.mode.questions[code]
    answer = {spoken(option): int(option) for option in options}[name] if options else scenario.fighter_index(name)
    return action_of(scenario, fighter, int(code), answer)


def _turn(now: Position, entry: Entry) -> None:
    expect_question(now, turn=True)
    stage, fight = now.course.stage, now.course.fight()
    plan = tuple(_action(stage.scenario, fight.decider, *answer) for answer in entry["answers"])
    if not plan or plan[0] not in legal_actions(stage, fight):
        raise InputError(tr("that turn is not open now. Choose another."))
    now.plan(plan)


def _answer(now: Position, entry: Entry) -> None:
    expect_question(now)
    fight = now.course.fight()
    legal = legal_actions(now.course.stage, fight)
    found = [action for action in legal if action.name == entry["answer"]] or named(legal, entry["answer"])
    if len(found) != 1:
        template = (
            '"{name}" fits several. Choose from: {names}.'
            if found
            else '"{name}" is not open now. Choose from: {names}.'
        )
        raise InputError(tr(template, name=entry["answer"], names=", ".join(one.text for one in found or legal)))
    now.given = Answer(fight.decider, *found[0].code, PLAYER)
    if fight.question not in now.course.stage.rules.main_reactions:
        now.spelling = fight.decider
    if fight.question in now.course.stage.rules.openers:
        now.plans.pop(fight.decider, None)
    if entry["always"]:
        if fight.question in now.course.stage.rules.openers:
            raise InputError(tr("a standing order is for a reaction or a detail. A turn is repeated instead."))
        now.orders[fight.decider, fight.question] = found[0].code[1]


def _dice(now: Position, entry: Entry) -> None:
    if not now.wanted:
        raise InputError(tr("no dice are wanted now."))
    dice, faces = now.wanted.dice, entry["faces"]
    if faces is not None:
        code = dice_code([die.sides for die in dice])
        if len(faces) != len(dice):
            wanted = counted(len(dice), "{count} face", "{count} faces")
            raise InputError(tr("give {faces} for {dice}, with no bonus added.", faces=wanted, dice=code))
        for die, face in zip(dice, faces, strict=True):
            if type(face) is not int or not 1 <= face <= die.sides:
                raise InputError(
                    tr("a d{sides} has no face {face}. Give it with no bonus added.", sides=die.sides, face=face)
                )
        dice = tuple(die._replace(face=face) for die, face in zip(dice, faces, strict=True))
    now.known = (*now.known, *dice)


def _corrections(now: Position, entry: Entry) -> None:
    """Only the last may call for dice."""
    if now.correction:
        raise InputError(tr("the last outcome waits for its dice. Give them first, or undo it."))
    *firsts, now.correction = entry["corrections"]
    for correction in firsts:
        corrected = now.course.corrected(correction)
        assert isinstance(corrected, Course)
        now.course = corrected
    now.known = ()


def _overrule(now: Position, entry: Entry) -> Position:
    scenario = now.course.stage.scenario
    index = scenario.fighter_index(entry["fighter"])
    if (start := now.turns.get(index)) is None:
        raise no_turn(scenario, index)
    back = replace(start.copy(), real=now.real, overruled=start.overruled | {index})
    back.orders, back.asked = now.orders, now.asked
    return back


def _real_dice(now: Position, entry: Entry) -> None:
    side = {now.course.stage.scenario.side_index(entry["side"])}
    now.real = now.real | side if entry["real"] else now.real - side


def checked_reactions(which: str) -> str:
    if which not in (ALL, MAIN, NONE):
        raise InputError(tr("Choose from: {names}.", names=f"{ALL}, {MAIN}, {NONE}"))
    return which


def _reactions(now: Position, entry: Entry) -> None:
    stage = now.course.stage
    fighters = {stage.scenario.fighter_index(entry["fighter"])} if entry["fighter"] else set(stage.players)
    if not fighters <= set(stage.players):
        raise InputError(tr("rixe already plays that fighter. Name a player's."))
    now.asked = {**now.asked, **dict.fromkeys(fighters, checked_reactions(entry["asked"]))}
    if entry["asked"] != NONE:
        now.orders = {key: answer for key, answer in now.orders.items() if key[0] not in fighters}


_KINDS: dict[str, Callable[[Position, Entry], Position | None]] = {
    "turn": _turn,
    "answer": _answer,
    "dice": _dice,
    "corrections": _corrections,
    "overrule": _overrule,
    "real dice": _real_dice,
    "reactions": _reactions,
}
