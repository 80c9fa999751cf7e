"""Density Increase: its owner is stronger, harder and heavier."""

from fractions import Fraction

from hexfall_rules.hero.active_effects import Changes
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.value_power import ValuePower

_WITHOUT_STR, _WITHOUT_A_DEFENSE = ByEdition(Fraction(-1, 2), Fraction(-1)), Fraction(-1, 4)


class DensityIncrease(ValuePower, frozen=True, kw_only=True, tag="density_increase"):
    label = "Density Increase"
    editable = ("levels", "gives_str", "gives_pd", "gives_ed")
    cost_per_level = ByEdition(5, 4)

    gives_str: bool = True
    gives_pd: bool = True
    gives_ed: bool = True

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        values = {}
        if not self.gives_str:
            values["no_str_increase"] = edition.pick(_WITHOUT_STR)
        if missing := (self.gives_pd, self.gives_ed).count(False):
            values["no_defense_increase"] = missing * _WITHOUT_A_DEFENSE
        return values

    def changes(self, edition: Edition) -> Changes:
        return {
            "str": 5 * self.levels if self.gives_str else 0,
            "pd": self.levels if self.gives_pd else 0,
            "ed": self.levels if self.gives_ed else 0,
            "kb_resistance": self.levels * edition.sheet_units_per_hex,
        }

    def mass_doublings(self, edition: Edition) -> int:
        return self.levels
