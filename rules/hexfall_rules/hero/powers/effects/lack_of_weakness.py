"""Lack of Weakness: each level comes off a Find Weakness roll against its owner."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.defense_power import DefensePower
from hexfall_rules.hero.powers.model import FIFTH_ONLY
from hexfall_rules.values import Count


class LackOfWeakness(DefensePower, frozen=True, kw_only=True, tag="lack_of_weakness"):
    label = "Lack of Weakness"
    exists_in = FIFTH_ONLY
    editable = ("levels",)
    is_rolled_when_hit = False

    levels: Count = 1

    def effect_points(self, edition: Edition) -> int:
        return self.levels

    def weakness_penalty(self) -> int:
        return self.levels
