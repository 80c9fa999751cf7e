"""Armor: resistant PD and ED that stay on and cost no END."""

from fractions import Fraction

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.defense_power import ResistantDefense


class Armor(ResistantDefense, frozen=True, kw_only=True, tag="armor"):
    label = "Armor"
    sixth_label = "Resistant Protection"
    is_defensive = True

    @property
    def public_name(self) -> str:
        return "armor"

    def effect_points(self, edition: Edition) -> Fraction:
        return Rate(3, 2).of(self.total_points)
