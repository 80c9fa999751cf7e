"""Deflection: a Block against ranged attacks, on its owner or on an ally within its range."""

from typing import Literal

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import SIXTH_ONLY, Power


class Deflection(Power, frozen=True, kw_only=True, tag="deflection"):
    label = "Deflection"
    exists_in = SIXTH_ONLY
    is_switchable = False
    deflects = True

    @property
    def guards_allies(self) -> Literal["at_range"]:
        return "at_range"

    def effect_points(self, edition: Edition) -> int:
        return 20
