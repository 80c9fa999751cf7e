"""A sense that is a Perception roll for one kind of thing, such as Detect Magic or Tracking."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.talent import RolledTalent
from hexfall_rules.values import Count

BASE_COST = 5


class Detect(RolledTalent, frozen=True, kw_only=True, tag="detect"):
    label = "Detect"
    editable = ("bonus", "telescopic", "half_phase")

    bonus: Count = 0
    telescopic: Count = 0
    """How much of the range modifier it offsets."""
    half_phase: bool = True
    """Whether using it takes a half Phase. One that was bought as a Sense takes no time."""

    def effect_points(self, edition: Edition) -> int:
        return BASE_COST + self.bonus + (self.telescopic + 1) // 2 + (0 if self.half_phase else 2)
