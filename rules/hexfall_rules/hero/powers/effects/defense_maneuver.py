"""Defense Maneuver: nobody attacks its owner from behind."""

from typing import Annotated

from msgspec import Meta

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.talent import Talent

_COSTS = (3, 5, 8, 10)


class DefenseManeuver(Talent, frozen=True, kw_only=True, tag="defense_maneuver"):
    label = "Defense Maneuver"
    editable = ("levels",)
    is_switchable = False

    levels: Annotated[int, Meta(ge=1, le=len(_COSTS))] = 1

    @property
    def takes_time(self) -> bool:
        """Whether it is a half Phase, good until the next Phase. The last level always works."""
        return self.levels < len(_COSTS)

    def effect_points(self, edition: Edition) -> int:
        return _COSTS[self.levels - 1]
