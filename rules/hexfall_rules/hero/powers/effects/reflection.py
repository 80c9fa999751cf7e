"""Reflection: sends a Blocked ranged attack of up to `levels` Active Points back."""

from fractions import Fraction

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.model import SIXTH_ONLY, Power
from hexfall_rules.values import Count


class Reflection(Power, frozen=True, kw_only=True, tag="reflection"):
    label = "Reflection"
    editable = ("levels",)
    exists_in = SIXTH_ONLY
    is_switchable = False
    deflects = True

    levels: Count = 30

    def returns(self, active_points: int) -> bool:
        return active_points <= self.levels

    def effect_points(self, edition: Edition) -> Fraction:
        return Rate(2, 3).of(self.levels)
