"""What is typed at the table, in English or in French."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from ...scenarios import InputError, Scenario
from ...scenarios.model.overrides import typed_value
from ...sim.language.names import Vocabulary, fold, words
from ...sim.language.translation import tr

COMMANDS = Vocabulary(
    "command",
    {
        name: name
        for name in (
            *("add", "agent", "ask", "auto", "dice", "door", "help", "log", "more", "odds", "overrule", "quit"),
            *("redo", "remove", "rescue", "roster", "set", "skip", "undo", "view", "why"),
        )
    },
    {
        "ajouter": "add",
        "demander": "ask",
        "dés": "dice",
        "porte": "door",
        "aide": "help",
        "journal": "log",
        "plus": "more",
    }
    | {"chances": "odds", "reprendre": "overrule", "quitter": "quit", "rétablir": "redo", "retirer": "remove"}
    | {"secours": "rescue", "effectif": "roster", "corriger": "set", "passer": "skip", "annuler": "undo"}
    | {"voir": "view", "pourquoi": "why", "?": "help", "q": "quit", "u": "undo", "v": "view"},
)
DICE = words("value", ("real", "rixe"), {"réels": "real", "vrais": "real"})
DOORS = words("value", ("open", "closed"), {"ouverte": "open", "fermée": "closed", "close": "closed"})
REACTIONS = words("value", ("all", "main"), {"tout": "all", "principales": "main"})

_HIT = re.compile(
    r"(?:(.+?) )?(?:hits?|touche) (.+?),? (?:for|pour) (\d{1,9})(?: (?:damage|points?|dégâts?))?"
    r"(?:,? (?:(?:in|on|to) (?:the )?|(?:à|a|dans) (?:la |le |l['’])|au )?(.+?))?\.?",
    re.IGNORECASE,
)
_MISS = re.compile(r"(?:(.+?) )?(?:miss|misses|rate|manque)(?: (.+?))?\.?", re.IGNORECASE)
_KEY = re.compile(r'(?:^|[\s,]+)((?:"[^"=]*"|[^\s,="])+)\s*(\+=|-=|=)')


class Outcome(NamedTuple):
    attacker: str | None
    target: str | None
    points: int
    part: str | None


def outcome_in(text: str) -> Outcome | None:
    """As in "Durin hits Bandit 2 for 7, in the head", "hits Bandit 2 for 7" or "Durin misses"."""
    if found := _HIT.fullmatch(text):
        return Outcome(found[1], found[2], int(found[3]), found[4])
    return (found := _MISS.fullmatch(text)) and Outcome(found[1], found[2], 0, None)


def faces_in(text: str) -> list[int] | None:
    return [int(face) for face in re.findall(r"\d+", text)] if re.fullmatch(r"\d{1,6}([ ,]+\d{1,6})*", text) else None


def settings_in(text: str) -> tuple[str, list[tuple[str, str, Any]]]:
    """The words before the first key, then each key with its sign and its value, as in "Aldric hp-=3 at=[2, 0]"."""
    name, *parts = _KEY.split(re.sub(r"\s*([+-]?=)\s*", r"\1", text).replace("-=", " -=").replace("+=", " +="))
    keys, signs, values = parts[::3], parts[1::3], (value.strip() for value in parts[2::3])
    truths = {"oui": True, "vrai": True, "yes": True, "non": False, "faux": False, "no": False}
    typed = (truths.get(value.lower(), typed_value(value)) for value in values)
    return name.strip(), list(zip(keys, signs, typed, strict=True))


def fighter_called(scenario: Scenario, text: str) -> str:
    """The id of the fighter of this name, or of the only one whose name has words that start so."""
    try:
        return scenario.fighters[scenario.fighter_index(text)].id
    except InputError:
        typed = fold(text).split()
        found = [one for one in scenario.fighters if typed and all(_starts(word, one.label) for word in typed)]
        if len(found) == 1:
            return found[0].id
        if not found:
            raise
    names = ", ".join(one.label for one in found)
    raise InputError(tr('"{name}" fits several. Choose from: {names}.', name=text, names=names))


def _starts(word: str, name: str) -> bool:
    return any(own == word or (own.startswith(word) and not word.isdigit()) for own in fold(name).split())


def side_and_rest(scenario: Scenario, text: str) -> tuple[str, str]:
    """The name of the side with which the words start, and what follows it."""
    typed = text.split()
    for count in range(len(typed), 1, -1):
        with suppress(InputError):
            return scenario.sides[scenario.side_index(" ".join(typed[:count]))].name, " ".join(typed[count:])
    return scenario.sides[scenario.side_index("".join(typed[:1]))].name, " ".join(typed[1:])
