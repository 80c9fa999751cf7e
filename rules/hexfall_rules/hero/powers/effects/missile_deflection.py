"""Missile Deflection: a Block against ranged attacks, which Reflection sends back."""

from fractions import Fraction
from typing import Literal

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.model import FIFTH_ONLY, Power


class MissileDeflection(Power, frozen=True, kw_only=True, tag="missile_deflection"):
    label = "Missile Deflection"
    exists_in = FIFTH_ONLY
    replaced_by = "Deflection or Reflection"
    editable = ("reflection", "protects")
    costs_end = ByEdition(False, True)
    is_switchable = False
    deflects = True

    reflection: bool = False

    protects: Literal["self", "adjacent", "at_range"] = "self"
    """Whom else it deflects attacks for: nobody, allies in the next hex, or those in range."""

    @property
    def reflects(self) -> bool:
        return self.reflection

    def effect_points(self, edition: Edition) -> int:
        return 40 if self.reflection else 20

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        value = {"adjacent": Fraction(1, 2), "at_range": Fraction(1)}.get(self.protects)
        return {"protects": value} if value else {}

    @property
    def guards_allies(self) -> Literal["adjacent", "at_range"] | None:
        return None if self.protects == "self" else self.protects
