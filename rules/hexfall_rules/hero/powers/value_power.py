"""The base of the powers that change their owner's own values while they are on."""

from typing import ClassVar

from hexfall_rules.hero.active_effects import Changes
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.model import ConstantPower
from hexfall_rules.values import Count


class ValuePower(ConstantPower, frozen=True, kw_only=True):
    editable: ClassVar[tuple[str, ...]] = ("levels",)
    cost_per_level: ClassVar[ByEdition[int]]

    levels: Count = 1

    @property
    def changes_figured(self) -> bool:
        """Whether the figured characteristics follow the power's changes."""
        return False

    def changes(self, edition: Edition) -> Changes:
        """Returns what the power adds to each value. Only reach is in hexes."""
        raise NotImplementedError

    def effect_points(self, edition: Edition) -> int:
        return edition.pick(self.cost_per_level) * self.levels

    def mass_doublings(self, edition: Edition) -> int:
        return 0
