"""The 3d6 roll behind every skill and attack."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from hexfall_rules.engine.dice import Dice
from hexfall_rules.hero.dice_purposes import Purpose
from hexfall_rules.hero.options import Options

UNSKILLED_ROLL = 8
"""The roll of a skill that is not on the sheet."""
_WAYS = Counter(map(sum, product(range(1, 7), repeat=3)))


class TargetNumber(NamedTuple):
    number: int
    high: bool = False
    """The house rule that attacks roll at or over their number."""

    @classmethod
    def to_hit(cls, ocv: int, dcv: int, options: Options) -> "TargetNumber":
        high = options.attack_roll == "high"
        return cls(11 + dcv - ocv if high else 11 + ocv - dcv, high)

    def margin(self, total: int) -> int:
        return total - self.number if self.high else self.number - total

    def met_by(self, total: int) -> bool:
        if total in (3, 18):
            return self.high == (total == 18)
        return self.margin(total) >= 0

    @property
    def chance(self) -> float:
        """
        >>> tuple(round(TargetNumber(number).chance, 4) for number in (10, -5, 30))
        (0.5, 0.0046, 0.9954)
        """
        return sum(ways for total, ways in _WAYS.items() if self.met_by(total)) / 216

    def roll(self, dice: Dice[Purpose], purpose: Purpose) -> "RollResult":
        return RollResult(dice.roll(purpose, 3), self)

    def __str__(self) -> str:
        return f"{self.number} or {'more' if self.high else 'less'}"


class RollResult(NamedTuple):
    faces: tuple[int, ...]
    target_number: TargetNumber

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def margin(self) -> int:
        return self.target_number.margin(self.total)

    @property
    def succeeds(self) -> bool:
        return self.target_number.met_by(self.total)

    def beats(self, other: "RollResult") -> bool:
        """Whether this roll wins a contest, by having the larger margin."""
        return self.margin > other.margin
