"""Light: its owner carries a light while it is on. The rulebook buys it as limited Images."""

from fractions import Fraction

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import ConstantPower
from hexfall_rules.hero.powers.modifiers import AreaLength

BASE_COST, ONLY_TO_CREATE_LIGHT = 10, Fraction(-1)


class CarriedLight(ConstantPower, frozen=True, kw_only=True, tag="light"):
    label = "Light"
    editable = ("radius",)

    radius: AreaLength = 4

    @property
    def light_radius(self) -> int:
        return self.radius

    @property
    def public_name(self) -> str:
        return "a light"

    def effect_points(self, edition: Edition) -> int:
        """Each doubling of the radius adds a quarter."""
        return BASE_COST + BASE_COST * (edition.sheet_to_hexes(self.radius) - 1).bit_length() // 4

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        return {"only_to_create_light": ONLY_TO_CREATE_LIGHT}
