"""Force Field: resistant PD and ED while it is on."""

from fractions import Fraction

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.model import ConstantPower
from hexfall_rules.values import Count


class ForceField(ConstantPower, frozen=True, kw_only=True, tag="force_field"):
    label = "Force Field"
    editable = ("rpd", "red")
    rate = ByEdition(Rate(1), Rate(3, 2))
    costs_end = ByEdition(True, False)
    condition = "force_field"
    is_defensive = True

    rpd: Count = 0
    red: Count = 0

    @property
    def public_name(self) -> str:
        return "a force field"

    def stays_on(self, edition: Edition) -> bool:
        """Where a Force Field costs no END, it is Resistant Protection, which is persistent."""
        return self.is_persistent or not edition.pick(self.costs_end)

    def effect_points(self, edition: Edition) -> Fraction:
        return edition.pick(self.rate).of(self.rpd + self.red)

    def resistant_defense(self, vs: str) -> int:
        return self.rpd if vs == "pd" else self.red
