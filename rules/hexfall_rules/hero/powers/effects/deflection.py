"""Deflection: a Block against ranged attacks, on its owner or on an ally within its range."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import SIXTH_ONLY, Power


class Deflection(Power, frozen=True, kw_only=True, tag="deflection"):
    label = "Deflection"
    exists_in = SIXTH_ONLY
    is_switchable = False
    deflects = True
    deflects_by = "guard"

    def effect_points(self, edition: Edition) -> int:
        return 20
