"""Shrinking: its owner is smaller and harder to hit, and is knocked back further."""

from hexfall_rules.hero.active_effects import Changes
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.value_power import ValuePower

MAX_HALVINGS = 10


class Shrinking(ValuePower, frozen=True, kw_only=True, tag="shrinking"):
    label = "Shrinking"
    cost_per_level = ByEdition(10, 6)

    def changes(self, edition: Edition) -> Changes:
        levels = self.levels
        return {"dcv": 2 * levels, "height": -min(levels, MAX_HALVINGS), "shrinking": levels}
