"""Density Increase: its owner is stronger, harder and heavier."""

from fractions import Fraction

from hexfall_rules.hero.active_effects import Changes
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.value_power import ValuePower


class DensityIncrease(ValuePower, frozen=True, kw_only=True, tag="density_increase"):
    label = "Density Increase"
    editable = ("levels", "gives_str", "gives_pd", "gives_ed")
    cost_per_level = ByEdition(5, 4)

    gives_str: bool = True
    gives_pd: bool = True
    gives_ed: bool = True

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        values = {
            "no_str_increase": Fraction(self.gives_str - 1, edition.pick(ByEdition(2, 1))),
            "no_defense_increase": Fraction(self.gives_pd + self.gives_ed - 2, 4),
        }
        return {key: value for key, value in values.items() if value}

    def changes(self, edition: Edition) -> Changes:
        return {
            "str": 5 * self.levels * self.gives_str,
            "pd": self.levels * self.gives_pd,
            "ed": self.levels * self.gives_ed,
            "kb_resistance": self.levels * edition.sheet_units_per_hex,
        }

    def mass_doublings(self, edition: Edition) -> int:
        return self.levels
