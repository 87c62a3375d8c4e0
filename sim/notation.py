"""Dice codes as the books write them: 2d6, d8 + 2, 1d6/2, or a plain number."""

import re
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from .language import tr
from .names import shortened
from .state import Dice

MOST_DICE, MOST_SIDES, MOST_BONUS = 100, 1000, 1000

_CODE = re.compile(r"(\d{0,9})d(\d{1,9})([+-]\d{1,9})?(?:/(\d{1,9}))?|([+-]?\d{1,9})", re.ASCII)


class Code(NamedTuple):
    dice: int
    sides: int
    bonus: int = 0
    divisor: int = 1

    def __str__(self) -> str:
        if not self.dice:
            return str(self.bonus)
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.dice}d{self.sides}{bonus}" + (f"/{self.divisor}" if self.divisor > 1 else "")


def parse(text: str) -> Code:
    tight = re.sub(r" ?([d+\-/]) ?", r"\1", re.sub("[−–]", "-", " ".join(text.lower().split())))
    text = shortened(text)
    if not (match := _CODE.fullmatch(tight)):
        raise ValueError(
            tr('"{text}" is not a dice code. Write one kind of die and a bonus, such as "2d6" or "1d8+2".', text=text)
        )
    count, sides, bonus, divisor, flat = match.groups()
    code = Code(0, 0, int(flat)) if flat else Code(int(count or 1), int(sides), int(bonus or 0), int(divisor or 1))
    rolled = flat or (1 <= code.dice <= MOST_DICE and 1 <= code.sides <= MOST_SIDES)
    if not rolled or abs(code.bonus) > MOST_BONUS or not 1 <= code.divisor <= MOST_SIDES:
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
    dice.count, dice.sides, dice.bonus, dice.divisor = parse(text)


def _tidied(value: Any) -> Any:
    return str(parse(str(value))) if type(value) in (str, int) else value


DiceText = Annotated[str, BeforeValidator(_tidied)]
