"""Growth: its owner is stronger, tougher and taller, and easier to hit."""

from hexfall_rules.hero.active_effects import Changes
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.value_power import ValuePower

LEVELS_PER_DOUBLING = 3
MAX_DOUBLINGS = 10
# 6th Edition buys a size: none, Large, Enormous, Huge, Gigantic, Gargantuan or Colossal.
_BUYS_A_SIZE = ByEdition(False, True)
_SIZE_COSTS = (0, 25, 50, 90, 120, 150, 215)


class Growth(ValuePower, frozen=True, kw_only=True, tag="growth"):
    label = "Growth"

    def effect_points(self, edition: Edition) -> int:
        return _SIZE_COSTS[self._size] if edition.pick(_BUYS_A_SIZE) else 5 * self.levels

    def changes(self, edition: Edition) -> Changes:
        if edition.pick(_BUYS_A_SIZE):
            size = self._size
            return {
                "str": 15 * size, "con": 5 * size, "pre": 5 * size, "pd": 3 * size,
                "ed": 3 * size, "body": 3 * size, "stun": 6 * size, "ocv_against": 2 * size,
                "running": edition.to_sheet(12 * size), "height": size,
                "kb_resistance": edition.to_sheet(6 * size), "reach": edition.in_hexes(2**size - 1),
            }  # fmt: skip
        levels, doublings = self.levels, self.levels // LEVELS_PER_DOUBLING
        height = min(doublings, MAX_DOUBLINGS)
        return {
            "str": 5 * levels, "body": levels, "stun": levels, "kb_resistance": levels,
            "dcv": -2 * doublings, "height": height, "reach": 2**height - 1,
        }  # fmt: skip

    def mass_doublings(self, edition: Edition) -> int:
        return LEVELS_PER_DOUBLING * self._size if edition.pick(_BUYS_A_SIZE) else self.levels

    @property
    def _size(self) -> int:
        return min(self.levels, len(_SIZE_COSTS) - 1)
