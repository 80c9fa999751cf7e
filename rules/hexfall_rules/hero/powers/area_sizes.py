"""The size of an area that was bought as a shape alone, as 5th Edition's are."""

from msgspec.structs import replace

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.modifiers import size_by_points


def implied_area_size(power: Power, priced_by: Edition) -> int:
    """Returns it in hexes: from an explosion's own dice, or else from the Active Points."""
    if power.modifiers.area == "explosion":
        return max(1, power.formula.faces)
    without_area = replace(power, modifiers=replace(power.modifiers, area=None))
    return size_by_points(str(power.modifiers.area), without_area.price(priced_by).undiscounted)
