"""Writes rules into a `Playbook`."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...scenarios import InputError
from ...scenarios.model.conditions import Condition, write_clause
from ...sim.core.state import MAX_QUESTIONS, Move
from ...sim.interface.system import Mode
from ...sim.interface.vocabulary import NO_HEURISTIC, Order
from ...sim.language.translation import tr
from .interpreter import BASIC, IN_DOORWAY, MAX_ENTRIES, Playbook
from .rules import Rule
from .targets import NAMED, Targeting

_ANY = (1 << 62) - 1


def entries_of(order: Order, mode: Mode) -> Iterator[tuple[int, dict[str, Any]]]:
    """For each answer that an order may give, its question and the fields of its entry."""
    if isinstance(order, Targeting):
        fields = {"pick": order.pick, "first_named": order.named[0], "last_named": order.named[1]}
        yield from ((question, fields) for question, options in mode.questions.items() if options is None)
    if order.in_doorway:
        yield from (
            (question, fields | {"move": IN_DOORWAY}) for question, fields in entries_of(order.in_doorway, mode)
        )
    for preference in order.preferences:
        instead_of = sum(1 << option for option in preference.instead_of)
        if preference.heuristic is not None:
            code = mode.vocabulary.heuristics.index((preference.heuristic, *preference.given))
            among = sum(1 << option for option in preference.among) or _ANY
            yield preference.question, {"options": among, "instead_of": instead_of, "heuristic": code}
        for option in preference.options:
            if mode.questions[preference.question] is None:
                yield preference.question, {"pick": NAMED, "first_named": option, "last_named": option}
            else:
                yield preference.question, {"options": 1 << option, "instead_of": instead_of}


class Assembler:
    def __init__(self, playbook: Playbook, mode: Mode) -> None:
        self._playbook, self._mode = playbook, mode
        self._programs: dict[tuple[Rule, ...], int] = {(): BASIC}
        self._entries = self._clauses = 0

    def program(self, rules: Sequence[Rule]) -> int:
        """The number of the program that plays these rules."""
        rules = tuple(rules)
        if rules not in self._programs:
            self._write(rules, len(self._programs))
            self._programs[rules] = len(self._programs)
        return self._programs[rules]

    def _write(self, rules: tuple[Rule, ...], number: int) -> None:
        by_question: list[list[dict[str, Any]]] = [[] for _ in range(MAX_QUESTIONS)]
        for rule in rules:
            span = {"first_clause": self._clauses, "end_clause": self._add_clauses(rule.conditions)}
            for _, order in rule.orders:
                for question, fields in entries_of(order, self._mode):
                    by_question[question].append(span | {"move": order.move or Move.STAY} | fields)
        self._make_room(self._entries + sum(map(len, by_question)))
        starts = [self._entries]
        for entries in by_question:
            for fields in entries:
                entry = self._playbook.entries[self._entries]
                for name, value in (
                    {"options": 0, "instead_of": 0, "heuristic": NO_HEURISTIC, "pick": 0} | fields
                ).items():
                    setattr(entry, name, value)
                self._entries += 1
            starts.append(self._entries)
        program = self._playbook.programs[number]
        program.ruled = sum(1 << question for question, entries in enumerate(by_question) if entries)
        amending = (any(fields.get("instead_of") for fields in entries) for entries in by_question)
        program.amending = sum(flag << question for question, flag in enumerate(amending))
        for question, start in enumerate(starts):
            program.starts[question] = start

    def _add_clauses(self, conditions: Sequence[Condition]) -> int:
        self._make_room(self._clauses + len(conditions))
        for condition in conditions:
            write_clause(self._playbook.clauses[self._clauses], condition)
            self._clauses += 1
        return self._clauses

    def _make_room(self, needed: int) -> None:
        if needed > MAX_ENTRIES:
            raise InputError(tr("the tactics of this fight hold too many rules between them. Use fewer."))
