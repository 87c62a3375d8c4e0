"""What follows `if`, in a tactics file or an ability: read, written back, and put in words."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ...sim.core.state import Clause
from ...sim.interface.conditions import MEASURES
from ...sim.interface.subjects import FIRST_NAMED, Subject
from ...sim.interface.system import Mode
from ...sim.interface.vocabulary import Measure
from ...sim.language.names import Vocabulary, fold, suggestion
from ...sim.language.translation import figure, tr
from ...sim.mechanics.field import SLACK
from .naming import french_words

COMPARISONS = {
    "below": "less than {number}",
    "at most": "at most {number}",
    "is": "exactly {number}",
    "at least": "at least {number}",
    "above": "more than {number}",
}
_WHO = {Subject.SELF: "it", Subject.TARGET: "its target", Subject.WARD: "the ally it guards"}


_SIGNS = {
    "<=": "at most",
    ">=": "at least",
    "≤": "at most",
    "≥": "at least",
    "<": "below",
    ">": "above",
    "==": "is",
    "=": "is",
    "under": "below",
    "over": "above",
    "sous": "below",
    "moins de": "below",
    "au plus": "at most",
    "vaut": "is",
    "au moins": "at least",
    "plus de": "above",
} | {word: word for word in COMPARISONS}
_COMPARED = re.compile(rf"(.+?) ?({'|'.join(_SIGNS)}) ?(\d{{1,9}}(?:[.,]\d{{1,9}})?) ?(%|m)?")
_SUBJECTS = {
    "my": Subject.SELF,
    "target": Subject.TARGET,
    "cible": Subject.TARGET,
    "ward": Subject.WARD,
    "protege": Subject.WARD,
}


class Named(NamedTuple):
    """The fighter that a condition names."""

    number: int
    id: str
    label: str


@dataclass(frozen=True)
class Condition:
    name: str
    measure: Measure = field(compare=False)
    subject: Subject = Subject.SELF
    comparison: str = ""  # none for a flag
    value: float = 0
    negated: bool = False
    about: Named | None = None  # in place of the subject

    def _number(self) -> str:
        return f"{100 * self.value:g}%" if self.measure.name == "health" else f"{self.value:g}"

    def __str__(self) -> str:
        """As a file writes it."""
        subject = "" if self.subject == Subject.SELF else self.subject.name.lower()
        subject = f'"{self.about.id}"' if self.about else subject
        name = "hp" if self.measure.name == "health" else self.name
        words = ("not" * self.negated, subject, name, self.comparison, self._number() * bool(self.comparison))
        return " ".join(filter(None, words))

    def in_words(self) -> str:
        who = self.about.label if self.about else tr(_WHO[self.subject])
        if not self.comparison:
            return tr(self.measure.negated if self.negated else self.measure.text, who=who)
        number = figure(self.value, "g")
        if self.measure.name == "health":
            number = tr("{number}%", number=figure(100 * self.value, "g"))
        text = tr(self.measure.text, who=who, amount=tr(COMPARISONS[self.comparison], number=number))
        return tr("it is not so that {fact}", fact=text) if self.negated else text


def measures_of(mode: Mode) -> Vocabulary[Measure]:
    measures = {**MEASURES, **mode.vocabulary.measures}
    return Vocabulary("condition", measures, french_words("condition", measures))


def read_named_condition(phrase: str, measures: Vocabulary[Measure], find: Callable[[str], Named | None]) -> Condition:
    """It may start with a fighter's name, as in "Chief down". Raises ValueError."""
    try:
        return read_condition(phrase, measures)
    except ValueError:
        words = phrase.split()
        negation = words[:1] if words and fold(words[0]) in ("not", "non", "pas") else []
        for end in range(len(words) - 1, len(negation), -1):
            if about := find(" ".join(words[len(negation) : end]).strip('"')):
                rest = " ".join([*negation, *words[end:]])
                return replace(read_condition(rest, measures), about=about)
        raise


def read_condition(phrase: str, measures: Vocabulary[Measure]) -> Condition:
    """Raises ValueError."""
    if re.search(r"[-−]\s*\d", phrase):
        raise ValueError(tr('"{phrase}" has a negative number. Compare with 0 or more.', phrase=phrase))
    text = fold(phrase)
    negated = bool(found := re.match(r"(not|non|pas) ", text))
    text = text[found.end() :] if found else text
    compared = _COMPARED.fullmatch(text)
    name, subject = compared[1] if compared else text, Subject.SELF
    first, _, rest = name.partition(" ")
    if not measures.find(name) and first in _SUBJECTS and rest:
        name, subject = rest.removeprefix("s "), _SUBJECTS[first]
    if (known := measures.find(name.removesuffix(" is").removeprefix("is "))) is None:
        raise ValueError(unknown_word(name, measures))
    if bool(compared) != bool(measures[known].steps):
        if compared:
            raise ValueError(tr('"{name}" is true or false. Write it alone, or after "not".', name=known))
        template = '"{name}" needs a comparison, as in "{name} below 3". Use: {words}.'
        raise ValueError(tr(template, name=measures.shown(known), words=tr("below, at most, is, at least, above")))
    if not compared:
        return Condition(known, measures[known], subject, negated=negated)
    value, share = float(compared[3].replace(",", ".")), compared[4] == "%"
    if (share and known not in ("hp", "health")) or (
        not share and (known == "health" or (known == "hp" and value % 1))
    ):
        raise ValueError(
            tr('"{phrase}" will not do: only hp takes a share, written as in "hp below 50%".', phrase=phrase)
        )
    known = "health" if share else known
    return Condition(known, measures[known], subject, _SIGNS[compared[2]], value / 100 if share else value, negated)


def split_phrases(phrases: list[str]) -> Iterator[str]:
    """At "and" and at commas, but not inside quotes or a decimal."""
    for phrase in phrases:
        parts = re.split(r'(?i)(?:,?\s+(?:and|et)\s+|,(?!\d))(?=(?:[^"]*"[^"]*")*[^"]*$)', phrase)
        yield from (part.strip() for part in parts)


def unknown_word(word: str, known: Vocabulary[Any]) -> str:
    hint = suggestion(word, [], [*known.entries, *known.aliases], otherwise="")
    template = 'unknown {kind} "{word}". {hint}The words allowed here: {words}.'
    return tr(
        template,
        kind=tr(known.kind, "kind"),
        word=word,
        hint=f"{hint} " * bool(hint),
        words=", ".join(map(known.shown, known.entries)),
    )


def span_of(condition: Condition) -> tuple[float, float]:
    value = condition.value
    return {
        "": (0.5, math.inf),
        "below": (-math.inf, value - SLACK),
        "at most": (-math.inf, value + SLACK),
        "is": (value - SLACK, value + SLACK),
        "at least": (value - SLACK, math.inf),
        "above": (value + SLACK, math.inf),
    }[condition.comparison]


def write_clause(clause: Clause, condition: Condition) -> None:
    clause.low, clause.high = span_of(condition)
    clause.code, clause.negated = condition.measure.code, condition.negated
    clause.subject = FIRST_NAMED + condition.about.number if condition.about else condition.subject
