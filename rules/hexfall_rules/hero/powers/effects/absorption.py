"""Absorption: the BODY of attacks of one kind comes to its owner as an Aid. It is no defense."""

import math
from fractions import Fraction
from typing import Literal

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.active_effects import Adjustable
from hexfall_rules.hero.clock.time_chart import LongSpan
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.adjustment import MAXIMUM_RATE, fade_rate_value
from hexfall_rules.hero.powers.model import FIFTH_ONLY, NEVER, ConstantPower, Power
from hexfall_rules.values import Count

COST_PER_DIE = 5
_HAS_DICE = FIFTH_ONLY


class Absorption(ConstantPower, frozen=True, kw_only=True, tag="absorption"):
    label = "Absorption"
    editable = ("dice", "levels", "vs", "affects", "per")
    costs_end = NEVER
    gives_points = True

    levels: Count = 0
    """The most BODY that it takes in a Segment, if it has no dice, as in 6th Edition."""
    vs: Literal["pd", "ed"] = "pd"
    affects: Adjustable = "stun"
    per: LongSpan = "turn"

    @property
    def highest(self) -> int:
        """The most points that it can give in all."""
        usual = self.formula.highest if self.dice else 2 * self.levels
        return usual + self.modifiers.increased_maximum

    @classmethod
    def fields_absent_from(cls, edition: Edition) -> tuple[str, ...]:
        return () if edition.pick(_HAS_DICE) else ("dice",)

    def at_table(self, edition: Edition) -> Power:
        if self.dice and not edition.pick(_HAS_DICE):
            raise Refusal(f"{self.title}: Absorption has levels in this edition, and no dice.")
        return self

    def effect_points(self, edition: Edition) -> int:
        points = int(MAXIMUM_RATE.of(self.modifiers.increased_maximum))
        if not self.dice:
            return points + self.levels
        dice = self.formula.dice + Fraction(self.formula.half, 2)
        return points + math.ceil(COST_PER_DIE * dice)

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        return fade_rate_value(self.per)
