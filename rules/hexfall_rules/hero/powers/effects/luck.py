"""Luck and Unluck: dice whose sixes, or ones, are counted for the GM."""

from typing import ClassVar

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.talent import CountedDice

COST_PER_DIE = 5


class Luck(CountedDice, frozen=True, kw_only=True, tag="luck"):
    label = "Luck"
    counted_face: ClassVar[int] = 6

    def effect_points(self, edition: Edition) -> int:
        return COST_PER_DIE * self.formula.dice


class Unluck(CountedDice, frozen=True, kw_only=True, tag="unluck"):
    label = "Unluck"
    counted_face: ClassVar[int] = 1
