"""The 3d6 roll behind every skill and attack."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from hexfall_rules.play.dice import Dice

_WAYS = Counter(map(sum, product(range(1, 7), repeat=3)))


def succeeds(total: int, needs: int) -> bool:
    return total == 3 or (total != 18 and total <= needs)


def chance(needs: int) -> float:
    """
    >>> chance(10), round(chance(-5), 4), round(chance(30), 4)
    (0.5, 0.0046, 0.9954)
    """
    return sum(ways for total, ways in _WAYS.items() if succeeds(total, needs)) / 216


class Check(NamedTuple):
    faces: tuple[int, ...]
    needs: int

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def succeeds(self) -> bool:
        return succeeds(self.total, self.needs)


def roll_skill(dice: Dice, purpose: str, needs: int) -> Check:
    return Check(dice.roll(purpose, 3), needs)
