"""A sense that was bought, such as Radar or Nightvision."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import NEVER, ConstantPower
from hexfall_rules.hero.senses.groups import Group, Sense
from hexfall_rules.values import Count

BASE_COST, TARGETING_COST, BONUS_COST = 5, 10, 1


class BoughtSense(ConstantPower, frozen=True, kw_only=True, tag="sense"):
    label = "Sense"
    editable = ("group", "targeting", "nightvision", "infrared", "reach", "bonus")
    costs_end = NEVER
    duration = "persistent"

    group: Group = "sight"
    targeting: bool = False
    nightvision: bool = False
    infrared: bool = False
    reach: Count | None = None
    bonus: Count = 0

    @property
    def public_name(self) -> str:
        return "a sense"

    @property
    def sense(self) -> Sense:
        """Every sense of the sight group is targeting."""
        is_sight = self.group == "sight"
        needs_light = is_sight and not (self.nightvision or self.infrared)
        return Sense(self.group, self.targeting or is_sight, self.reach, self.bonus, needs_light)

    def effect_points(self, edition: Edition) -> int:
        is_made_targeting = self.targeting and self.group != "sight"
        base = BASE_COST * max(1, self.nightvision + self.infrared)
        return base + (TARGETING_COST if is_made_targeting else 0) + BONUS_COST * self.bonus
