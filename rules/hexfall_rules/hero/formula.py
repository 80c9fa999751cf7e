"""Parses dice formulas, and converts between dice and Damage Classes."""

import re
from functools import lru_cache
from typing import NamedTuple

from hexfall_rules.engine.events import Refusal

MAX_DICE = 1000

_SPELLING = re.compile(
    r"""
    (?: (?P<dice>\d{1,12})? \s* (?P<half> ½ | [.,]5 | (?<!\d)1/2 )? \s* d \s* 6?
        (?P<extra> \s* \+ \s* (?: 1?d3 | (?:½|1/2) \s* d6 ) )?
      | (?P<alone> 1?d3 ) )
    (?: \s* (?P<sign>[-+−]) \s* (?P<plus>\d{1,4}) )?
    | (?P<points>\d{1,4}) \s* (?: points? | pips? )
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Formula(NamedTuple):
    dice: int
    half: bool = False
    plus: int = 0

    def __str__(self) -> str:
        if not (self.dice or self.half):
            return f"{self.plus} point{'' if self.plus == 1 else 's'}" if self.plus else "0d6"
        plus = f"{self.plus:+}" if self.plus else ""
        return f"{self.dice or ''}{'½' if self.half else ''}d6{plus}"

    @property
    def faces(self) -> int:
        return self.dice + self.half

    @classmethod
    def normal(cls, points: int) -> "Formula":
        """Returns normal dice: one for each 5 Active Points, and a half die for 3 or 4 more.

        >>> str(Formula.normal(13))
        '2½d6'
        """
        dice, spare = divmod(max(points, 0), 5)
        return cls(dice, spare >= 3)

    @classmethod
    def killing(cls, classes: int, minus_one: bool = False) -> "Formula":
        """
        >>> [str(Formula.killing(dc)) for dc in (1, 2, 3, 4, 20)]
        ['1 point', '½d6', '1d6', '1d6+1', '6½d6']
        """
        dice, spare = divmod(classes, 3)
        if spare == 2 and minus_one:
            return cls(dice + 1, plus=-1)
        return cls(dice, spare == 2, int(spare == 1))

    @property
    def highest(self) -> int:
        return 6 * self.dice + (3 if self.half else 0) + self.plus

    @property
    def normal_points(self) -> int:
        return 5 * self.dice + (3 if self.half else 0)

    @property
    def killing_classes(self) -> int:
        return 3 * self.dice + (2 if self.half else 0) + max(-1, min(1, self.plus))


def parse_or_refuse(text: str) -> Formula:
    """Parses dice that were typed in a command."""
    try:
        return parse(text)
    except ValueError as error:
        raise Refusal(f"That cannot be rolled: {error}.") from None


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """
    >>> [str(parse(text)) for text in ("3.5d6", "3 1/2 D6", "3d6+1d3", "4d-1", "d6")]
    ['3½d6', '3½d6', '3½d6', '4d6-1', '1d6']
    """
    found = _SPELLING.fullmatch(" ".join(text.split()))
    if not found or (found["half"] and found["extra"]):
        raise ValueError(f'"{text}" is not dice; write them like 12d6, 3½d6 or 2d6+1')
    if found["points"]:
        return Formula(0, plus=int(found["points"]))
    is_only_half = bool(found["half"] or found["alone"])
    dice = int(found["dice"] or (0 if is_only_half else 1))
    plus = int(found["plus"] or 0)
    has_half = is_only_half or bool(found["extra"])
    formula = Formula(dice, has_half, plus if found["sign"] == "+" else -plus)
    if formula.faces > MAX_DICE:
        raise ValueError(f"a roll is at most {MAX_DICE} dice")
    return formula
