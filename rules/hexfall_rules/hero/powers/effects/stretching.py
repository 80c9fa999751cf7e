"""Stretching: hand-to-hand attacks reach further."""

from hexfall_rules.hero.active_effects import Changes
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.value_power import ValuePower


class Stretching(ValuePower, frozen=True, kw_only=True, tag="stretching"):
    label = "Stretching"
    cost_per_level = ByEdition(5, 1)

    def changes(self, edition: Edition) -> Changes:
        return {"reach": edition.in_hexes(self.levels)}
