"""Whole turns: the likely ones, one that is spelled out, and how a turn answers the questions that it then meets.

A turn is found by looking ahead through the round on redrawn dice, so it never tells what the real ones hold.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ...agents.runtime.controllers import PAUSE
from ...agents.search.rollouts import determinize
from ...scenarios import InputError
from ...scenarios.staging.questions import Action, action_of
from ...sim.core.decisions import legal_answer
from ...sim.core.dice import mix
from ...sim.core.events import unlog
from ...sim.core.machine import beginner_choice
from ...sim.core.state import NOBODY, Ending, Fight
from ...sim.language.names import fold
from ...sim.language.translation import tr
from .course import Course
from .stage import Stage, step

MOST_OFFERED = 8
_PROBES = 4  # dice on which a turn is tried, since on some the fighter falls or its target leaves
_LONGEST = 40  # answers in a turn
_FILLERS = {"and", "at", "on", "the", "to", "with", "a", "au", "avec", "et", "l", "la", "le", "les", "sur", "vers"}
_FILLERS |= {"d", "de", "du", "en"}

Plan = tuple[Action, ...]
Pick = Callable[[Sequence[Action]], Action | None]


@dataclass(frozen=True)
class Turn:
    text: str = field(compare=False)
    actions: Plan
    repeats: bool = False  # it is the fighter's last turn, as far as that can be played again


class _Met(NamedTuple):
    action: Action
    legal: Sequence[Action]
    obvious: bool  # it goes without saying


def plain_answer(fight: Fight) -> int:
    """That of `basic`, which spends nothing."""
    logged = fight.log.count
    choice = int(beginner_choice(fight, fight.fighters[fight.decider], fight.question))
    unlog(fight, logged)
    return choice


def legal_actions(stage: Stage, fight: Fight) -> list[Action]:
    answers = (legal_answer(fight, position) for position in range(fight.choices))
    return [action_of(stage.scenario, fight.decider, fight.question, answer) for answer in answers]


def _is_action(action: Action) -> bool:
    return action.question == "action"


def next_in(plan: Plan, stage: Stage, question: int) -> tuple[Action | None, Plan]:
    """A plan's answer to a question, and what is left of the plan. A detail belongs to the action under way."""
    opens = question in stage.rules.openers
    for place, action in enumerate(plan):
        if action.code[0] == question:
            return action, plan[place + 1 :] if opens else plan[:place] + plan[place + 1 :]
        if _is_action(action) if opens else action.code[0] in stage.rules.openers:
            break
    return None, plan


def _followed(course: Course, pick: Pick, own_agent: bool, probe: int, target: int = NOBODY) -> list[_Met]:
    """The decider's answers up to the end of its action. What `pick` leaves open goes to its agent, or to `basic`."""
    stage, scout = course.stage, course.stage.scout
    fight = stage.load(course.state, scout)
    index, number, controllers, met = fight.decider, fight.round_number, scout.controllers, []
    determinize(fight, mix(fight.agent_key, number * _PROBES + probe), fight.fighters[index].team)
    if target != NOBODY and fight.fighters[target].team != fight.fighters[index].team:
        fight.fighters[index].target = target
    while fight.ending == Ending.UNDER_WAY and not fight.between_rounds and len(met) < _LONGEST:
        if fight.choices == 0 or fight.decider != index or stage.asks[fight.question].reaction:
            step(scout)
            continue
        acted = any(_is_action(one.action) and one.action.name != "move" for one in met)
        if acted and fight.question in stage.rules.openers:
            break
        legal, plain = legal_actions(stage, fight), plain_answer(fight)
        usual = plain
        if own_agent and fight.choices > 1:
            controllers.fighters[index].external, controllers.active_scripts[index] = True, PAUSE
            step(scout)
            usual = controllers.suggested
            controllers.fighters[index].external = False
            controllers.active_scripts[index] = controllers.fighters[index].script
        action = pick(legal) or next((one for one in legal if one.code[1] == usual), legal[0])
        if len(legal) > 1 or action.asks_target or _is_action(action):
            telling = action.asks_target or _is_action(action) or action.question == "weapon"
            met.append(_Met(action, legal, not telling and action.code[1] == plain == 0))
        step(scout, action.code[1])
    return met


def _wishing(wishes: Sequence[Action]) -> Pick:
    """Each option once. A fighter is wished for whenever it is offered."""
    left, targets = list(wishes), [wish.name for wish in wishes if wish.asks_target]

    def pick(legal: Sequence[Action]) -> Action | None:
        if found := next((wish for wish in left if wish in legal), None):
            left.remove(found)
            return found
        return next((one for name in reversed(targets) for one in legal if one.asks_target and one.name == name), None)

    return pick


def _fullest(course: Course, wishes: Sequence[Action], own_agent: bool = False) -> list[_Met]:
    target = next((wish.code[1] for wish in wishes if wish.asks_target), NOBODY)
    return max((_followed(course, _wishing(wishes), own_agent, probe, target) for probe in range(2)), key=len)


def _turn(met: Sequence[_Met], repeats: bool = False) -> Turn:
    words = [one.action.text for one in met if not one.obvious] or [met[0].action.text]
    return Turn(" · ".join(dict.fromkeys(words)), tuple(one.action for one in met), repeats)


def likely_turns(course: Course, last: Plan) -> list[Turn]:
    """The last one again, the plain one, its agent's, then the first of those with another target or opening.

    A mere move comes after the plain turn, or a fighter would go on walking once it had arrived.
    """
    starts = [(_fullest(course, ()), False), (_fullest(course, (), own_agent=True), False)]
    again = _fullest(course, last) if last else []
    if again and {one.action for one in again} >= _main(last):
        arrived = _is_mere_move(last) and not _is_mere_move(_turn(starts[0][0]).actions)
        starts.insert(int(arrived), (again, True))
    turns: dict[str, Turn] = {}
    for met, repeats in starts:
        turns.setdefault(_turn(met).text, _turn(met, repeats))
    for wishes in _variants(course, starts[0][0]):
        if len(turns) >= MOST_OFFERED:
            break
        met = _fullest(course, wishes)
        if wishes[-1] in (one.action for one in met):
            turns.setdefault(_turn(met).text, _turn(met))
    return list(turns.values())


def _main(plan: Plan) -> set[Action]:
    return set([action for action in plan if _is_action(action)][-1:])


def _is_mere_move(plan: Plan) -> bool:
    return any(action.name == "move" for action in _main(plan))


def _variants(course: Course, met: Sequence[_Met]) -> Iterator[list[Action]]:
    """Wishes, of which the last makes the variant: the two nearest other targets, then other openings in turn."""
    fight = course.fight()
    own, rows = fight.fighters[fight.decider], course.stage.rows(course.state)
    gaps = (rows["x"] - own.x) ** 2 + (rows["y"] - own.y) ** 2
    if aimed := next((one for one in met if one.action.asks_target and len(one.legal) > 1), None):
        others = sorted((one for one in aimed.legal if one != aimed.action), key=lambda one: gaps[one.code[1]])
        options = [one.action for one in met if not one.action.asks_target]
        yield from ([*options, other] for other in others[:2])
    openings = [(place, one) for place, one in enumerate(met) if one.action.code[0] in course.stage.rules.openers]
    for rank in range(_LONGEST):
        for place, one in openings or [(0, met[0])]:
            for other in islice((other for other in one.legal if other != one.action), rank, rank + 1):
                yield [*(earlier.action for earlier in met[:place]), other]


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", fold(text)) if word not in _FILLERS]


def _fit(typed: Sequence[str], action: Action) -> tuple[float, int, int]:
    """How well some words in a row name an action, with the place of the first and their count."""
    best = (0.0, 0, 0)
    for name in (_words(action.text), _words(action.name)):
        for start in range(len(typed)):
            for skipped in range(len(name)):
                count = 0
                for word, own in zip(typed[start:], name[skipped:], strict=False):
                    if word != own and not (len(word) >= 3 and word.isalpha() and own.startswith(word)):
                        break
                    count += 1
                if count and (not typed[start].isdigit() or not skipped):
                    best = max(best, (count + count / len(name) / 2 - skipped / 100, -start, count))
    return best[0], -best[1], best[2]


def named(legal: Sequence[Action], text: str) -> list[Action]:
    """The actions that all these words name best."""
    fits = [(_fit(_words(text), action), action) for action in legal]
    best = max(fit[0] for fit, _ in fits)
    return [action for fit, action in fits if fit[0] == best > 0 and fit[2] == len(_words(text))]


def _named_fighters(course: Course, typed: list[str]) -> list[Action]:
    """They are taken out of the words. One word of a longer name, such as "sword", is left for the options."""
    fighters, found = course.stage.scenario.fighters, []
    cast = [Action("", one.id, True, one.label, (NOBODY, index)) for index, one in enumerate(fighters)]
    while True:
        fits = [(_fit(typed, one), one) for one in cast]
        (score, start, count), best = max(fits, key=lambda pair: (pair[0][0], -pair[0][1]))
        if not score:
            return [action for _, action in sorted(found, key=lambda pair: pair[0])]
        rivals = [one.text for fit, one in fits if fit[1:] == (start, count) and count < len(_words(best.text))]
        if len(rivals) > 1:
            name = " ".join(typed[start : start + count])
            raise InputError(tr('"{name}" fits several. Choose from: {names}.', name=name, names=", ".join(rivals)))
        found.append((start, best))
        typed[start : start + count] = [""] * count


def spelled_turn(course: Course, text: str) -> Turn:
    """The turn in which each word is an answer. What the words leave open is played plainly."""
    typed = _words(text)
    targets = _named_fighters(course, typed)
    typed, offered = [word for word in typed if word], {}

    def tried(wishes: Sequence[Action], probe: int) -> tuple[list[_Met], list[str]]:
        left, waiting, wished = list(typed), list(targets), _wishing(wishes)

        def pick(legal: Sequence[Action]) -> Action | None:
            if legal[0].asks_target:
                found = next((one for t in (*waiting, *targets[::-1]) for one in legal if one.name == t.name), None)
                waiting[:] = [target for target in waiting if not found or target.name != found.name]
                return found
            offered.update(dict.fromkeys(one.text for one in legal if len(legal) > 1 and not one.text.isdigit()))
            if found := wished(legal):
                legal = [found]
            (score, start, count), best = max(((_fit(left, one), one) for one in legal), key=lambda pair: pair[0][0])
            del left[start : start + count]
            return best if score else found

        met = _followed(course, pick, False, probe, targets[0].code[1] if targets else NOBODY)
        return met, left + [target.text for target in waiting]

    plain, unread = tried((), 0)
    detours = [
        [*(earlier.action for earlier in plain[:place] if not earlier.action.asks_target), other]
        for place, one in enumerate(plain)
        for other in one.legal[:MOST_OFFERED]
        if other != one.action and not other.asks_target and (not _is_action(other) or other.name == "move")
    ]
    for wishes in ([], *detours) if typed or targets else ():
        for probe in range(1 if wishes else _PROBES):
            met, left = tried(wishes, probe)
            if not left:
                return _turn(met)
            unread = min(unread, left, key=len)
    template = '"{words}" fits no turn that is open now. Name a fighter within reach, and choose from: {names}.'
    raise InputError(tr(template, words=" ".join(unread) or text, names=", ".join(offered)))
