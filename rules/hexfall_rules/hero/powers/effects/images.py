"""Images: something on the map that its maker names, and the GM describes."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.senses.groups import SIGHT, Groups, further_groups_cost


class Images(PlacedPower, frozen=True, kw_only=True, tag="images"):
    label = "Images"
    editable = ("radius", "groups", "no_range")
    is_described = True

    groups: Groups = SIGHT

    @property
    def public_name(self) -> str:
        return "a power"

    def zone_label(self, words: str) -> str:
        """Onlookers are not told that it is an image."""
        return words or "Something"

    def effect_points(self, edition: Edition) -> int:
        """Each doubling of the radius adds a quarter."""
        base = (10 if "sight" in self.groups else 5) + further_groups_cost(self.groups)
        return base + base * (edition.sheet_to_hexes(self.radius) - 1).bit_length() // 4
