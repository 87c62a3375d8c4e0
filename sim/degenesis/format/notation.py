"""Figures as a character sheet writes them: 6+F/3, +1D, 15/60 m."""

import re
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from ...interface.spec import MOST_METRES, written
from ...language.translation import tr

MOST_DAMAGE = 100
MOST_DAMAGE_DICE = 6

_TERM = re.compile(
    r"(?P<fixed>\d{1,9})|(?P<triggers>T|DC)|(?:(?P<force>F)|(?P<dice>\d{1,9})D)(?:/(?P<divisor>\d{1,9}))?", re.ASCII
)
_DICE = re.compile(r"([+-]?\d{1,9})\s*D?\s*(?:\(?\+(\d{1,2})S\)?)?", re.ASCII | re.IGNORECASE)
_TWO_FIGURES = re.compile(r"(\d{1,9}[Dm]?) ?\((\+?\d{1,9}[DmS]?)\)", re.ASCII)
_CHOICE = re.compile(r"(\d{1,9}D?) ?(?:/| or | ou ) ?(\d{1,9}D?(?: ?\([^()]{1,100}\))?)", re.ASCII)
_METRES = re.compile(r"\s*(\d{1,9}(?:[.,]\d{1,9})?)\s*m?\s*", re.ASCII | re.IGNORECASE)


class Formula(NamedTuple):
    fixed: int = 0
    divisor: int = 0  # of F; 0 when F plays no part
    dice: int = 0
    dice_divisor: int = 1
    triggers: bool = False

    def __str__(self) -> str:
        terms = [
            str(self.fixed or ""),
            _divided("F", self.divisor) if self.divisor else "",
            _divided(f"{self.dice}D", self.dice_divisor) if self.dice else "",
            "T" if self.triggers else "",
        ]
        return "+".join(filter(None, terms)) or "0"

    def value(self, force: int, round_up: bool) -> int:
        """Before dice and triggers."""
        if not self.divisor:
            return self.fixed
        return self.fixed + (-(-force // self.divisor) if round_up else force // self.divisor)


def _divided(term: str, divisor: int) -> str:
    return term if divisor == 1 else f"{term}/{divisor}"


def _term(text: str) -> dict[str, Any]:
    """The fields of a `Formula` that it sets, or none if it cannot be read."""
    if not (match := _TERM.fullmatch(text)):
        return {}
    divisor = int(match["divisor"] or 1)
    if match["dice"]:
        return {"dice": int(match["dice"]), "dice_divisor": divisor}
    if match["fixed"]:
        return {"fixed": int(match["fixed"])}
    return {"divisor": divisor} if match["force"] else {"triggers": True}


def formula(value: Any) -> Formula:
    shown = written(value)
    tight = re.sub(r"\s*([+/])\s*", r"\1", str(value).strip().upper())
    terms = [_term(text) for text in tight.split("+")]
    fields = {key: figure for term in terms for key, figure in term.items()}
    if type(value) not in (str, int) or not all(terms) or len(fields) < sum(map(len, terms)):
        message = tr(
            '{value} is not a damage formula. Write a number, or one such as "6+F/3", "1+T" or "4+1D".', value=shown
        )
        raise ValueError(message)
    found = Formula(**fields)
    divisors = [fields.get(key, 1) for key in ("divisor", "dice_divisor")]
    if found.fixed > MOST_DAMAGE or found.dice > MOST_DAMAGE_DICE or not all(1 <= n <= MOST_DAMAGE for n in divisors):
        figures = {"value": shown, "most_damage": MOST_DAMAGE, "most_dice": MOST_DAMAGE_DICE}
        message = tr(
            "{value} is out of range. Use up to {most_damage} and {most_dice}D, and divide by 1 or more.", **figures
        )
        raise ValueError(message)
    return found


def dice_count(value: Any) -> Any:
    """From "+1D" or "7D". A profile prints the dice beyond twelve as successes: "12D (+3S)" is 15."""
    if not isinstance(value, str):
        return value
    match = _DICE.fullmatch(value.strip().replace("−", "-").replace("–", "-"))
    if not match or (match[2] and match[1] != "12"):
        raise ValueError(tr('{value} is not a number of dice. Write one such as 2 or "+2D".', value=written(value)))
    return int(match[1]) + int(match[2] or 0)


def two_figures(value: Any) -> tuple[Any, str | None]:
    """A profile prints "6D (4D)" for a figure that changes in some cases: the usual one, and the other."""
    match = _TWO_FIGURES.fullmatch(value.strip()) if isinstance(value, str) else None
    if not match or match[2].upper().endswith("S"):
        return value, None
    return int(match[1]) if match[1].isdecimal() else match[1], match[2]


def choice_of_figures(value: Any) -> tuple[Any, str | None]:
    """The same for a weapon, which may also print "10D or 8D (split)", or "5/8"."""
    match = _CHOICE.fullmatch(value.strip()) if isinstance(value, str) else None
    if not match:
        return two_figures(value)
    return int(match[1]) if match[1].isdecimal() else match[1], match[2]


def metres(value: Any) -> Any:
    """From "5m". Anything else is left as it is."""
    match = _METRES.fullmatch(value) if isinstance(value, str) else None
    return float(match[1].replace(",", ".")) if match else value


def distances(value: Any) -> list[float]:
    """From one number, a pair, or "10/40 m"."""
    given = value.split("/") if isinstance(value, str) else value if isinstance(value, list) else [value]
    pair = [metres(one) for one in given] * (2 if len(given) == 1 else 1)
    numbers = len(pair) == 2 and all(type(one) in (int, float) for one in pair)
    if not numbers or not 0 < pair[0] <= pair[1] <= MOST_METRES:
        shown = written(value)
        message = tr("{value} is not a range. Write two distances in metres, the nearer first: [10, 40].", value=shown)
        raise ValueError(message)
    return pair


Damage = Annotated[str, BeforeValidator(lambda value: str(formula(value)))]
