"""Invisibility: no sense of its groups perceives its owner."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import ConstantPower
from hexfall_rules.hero.senses.groups import SIGHT, Group, Groups, further_groups_cost

SIGHT_COST, OTHER_COST, NO_FRINGE_COST = 20, 10, 10


class Invisibility(ConstantPower, frozen=True, kw_only=True, tag="invisibility"):
    label = "Invisibility"
    editable = ("groups",)
    condition = "invisible"
    can_lack_fringe = True

    groups: Groups = SIGHT

    @property
    def hides_from(self) -> tuple[Group, ...]:
        return self.groups

    def effect_points(self, edition: Edition) -> int:
        base = SIGHT_COST if "sight" in self.groups else OTHER_COST
        for_fringe = NO_FRINGE_COST if self.modifiers.no_fringe else 0
        return base + further_groups_cost(self.groups) + for_fringe
