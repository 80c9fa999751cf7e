"""Find Weakness: a roll that halves one target's PD and ED against its owner."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import FIFTH_ONLY, NEVER, Power
from hexfall_rules.values import Count

BASE_ROLL, BASE_COST, COST_PER_POINT = 11, 30, 5


class FindWeakness(Power, frozen=True, kw_only=True, tag="find_weakness"):
    label = "Find Weakness"
    exists_in = FIFTH_ONLY
    editable = ("roll",)
    costs_end = NEVER
    is_switchable = False

    roll: Count = BASE_ROLL

    def effect_points(self, edition: Edition) -> int:
        """Returns the price of Find Weakness with all attacks."""
        return BASE_COST + COST_PER_POINT * max(0, self.roll - BASE_ROLL)
