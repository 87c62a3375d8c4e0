"""Dice codes as the books write them: 2d6, d8 + 2, 2+1d6, 1d6+1d4, 1d6/2, or a plain number."""

import re
from collections import Counter
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from ..core.state import Dice
from ..language.names import shortened
from ..language.translation import tr

MOST_DICE, MOST_SIDES, MOST_BONUS = 100, 1000, 1000

FEW_DICE = 20  # so that sixteen hazards at once fit the log
_TERM = re.compile(r"(\+-|[+-]?)(?:(\d{0,9})d(\d{1,9})|(\d{1,9}))", re.ASCII)
_CODE = re.compile(r"(?P<sum>[+-]?[\dd]+(?:(?:\+-|[+-])[\dd]+){0,9})(?:/(?P<divisor>\d{1,9}))?", re.ASCII)


class Code(NamedTuple):
    dice: int
    sides: int
    bonus: int = 0
    divisor: int = 1
    extra_dice: int = 0
    extra_sides: int = 0

    def __str__(self) -> str:
        if not self.dice:
            return str(self.bonus)
        extra = f"+{self.extra_dice}d{self.extra_sides}" if self.extra_dice else ""
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.dice}d{self.sides}{extra}{bonus}" + (f"/{self.divisor}" if self.divisor > 1 else "")


def _terms(total: str) -> tuple[Counter[int], int] | None:
    """How many dice of each kind a sum adds, and its bonus. None when it is no such sum."""
    dice, bonus = Counter[int](), 0
    for text in re.split(r"(?<=[\dd])(?=[+-])", total):
        if not (term := _TERM.fullmatch(text)) or (term[3] and "-" in term[1]):
            return None
        if term[3]:
            dice[int(term[3])] += int(term[2] or 1)
        else:
            bonus += -int(term[4]) if "-" in term[1] else int(term[4])
    return dice, bonus


@lru_cache(maxsize=1024)
def parse(text: str) -> Code:
    tight = re.sub(r" ?([d+\-/]) ?", r"\1", re.sub("[−–]", "-", " ".join(text.lower().split())))
    text, match = shortened(text), _CODE.fullmatch(tight)
    terms = match and _terms(match["sum"])
    if not match or not terms or len(terms[0]) > 2 or (not terms[0] and not _TERM.fullmatch(tight)):
        template = '"{text}" is not a dice code. Add up one or two kinds of die and a bonus, as in "2d6" or "1d8+2".'
        raise ValueError(tr(template, text=text))
    dice, bonus = terms
    (sides, count), (extra_sides, extra_count) = [*dice.items(), (0, 0), (0, 0)][:2]
    code = Code(count, sides, bonus, int(match["divisor"] or 1), extra_count, extra_sides)
    rolled = all(1 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES for sides, count in dice.items())
    if not rolled or dice.total() > MOST_DICE or abs(bonus) > MOST_BONUS or not 1 <= code.divisor <= MOST_SIDES:
        raise ValueError(
            tr(
                '"{text}" is out of range. Use 1 to {most_dice} dice of 1 to {most_sides} sides, '
                "a bonus within ±{most_bonus} and a divisor from 1 to {most_sides}.",
                text=text,
                most_dice=MOST_DICE,
                most_sides=MOST_SIDES,
                most_bonus=MOST_BONUS,
            )
        )
    return code


def write_dice(dice: Dice, text: str) -> None:
    dice.count, dice.sides, dice.bonus, dice.divisor, dice.extra_count, dice.extra_sides = parse(text)


def dice_text(dice: Dice) -> str:
    return str(Code(dice.count, dice.sides, dice.bonus, dice.divisor, dice.extra_count, dice.extra_sides))


def _tidied(value: Any) -> Any:
    return str(parse(str(value))) if type(value) in (str, int) else value


DiceText = Annotated[str, BeforeValidator(_tidied)]


def _modest(code: str) -> str:
    dice, sides, bonus, _, extra_dice, extra_sides = parse(code)
    if dice + extra_dice > FEW_DICE or not 0 < dice * sides + extra_dice * extra_sides + bonus <= 2000:
        text = '"{code}" will not do here. Write at most {most_dice} dice, whose best total is 1 to 2,000.'
        raise ValueError(tr(text, code=code, most_dice=FEW_DICE))
    return code


FewDice = Annotated[DiceText, AfterValidator(_modest)]
