"""Regeneration: restores BODY each Turn, or each longer step of the Time Chart."""

from fractions import Fraction

from hexfall_rules.hero.clock.time_chart import LongSpan, steps_past_a_turn
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.model import NEVER, ConstantPower
from hexfall_rules.values import Count

# 5th Edition builds it from Healing: Persistent at no END, for oneself only, with Extra Time.
_IS_BUILT_FROM_HEALING = ByEdition(True, False)


class Regeneration(ConstantPower, frozen=True, kw_only=True, tag="regeneration"):
    label = "Regeneration"
    editable = ("levels", "per")
    duration = "persistent"
    costs_end = NEVER

    levels: Count = 1
    per: LongSpan = "turn"

    def effect_points(self, edition: Edition) -> int:
        if edition.pick(_IS_BUILT_FROM_HEALING):
            return 10 * self.levels
        return max(2, 16 - 2 * steps_past_a_turn(self.per)) * self.levels

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        if not edition.pick(_IS_BUILT_FROM_HEALING):
            return {}
        return {"regenerates": Fraction(1), "per": -Fraction(7 + steps_past_a_turn(self.per), 4)}
