"""A power with no rule. Using it rolls its dice and pays its END, and the GM does the rest."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import NEVER, Power


class ManualPower(Power, frozen=True, kw_only=True, tag="other"):
    label = "Left to the GM"
    editable = ("dice",)
    costs_end = NEVER
    is_default_kind = True

    @property
    def public_name(self) -> str:
        return "a power"

    def effect_points(self, edition: Edition) -> int:
        """All of its points are `adders`."""
        return 0
