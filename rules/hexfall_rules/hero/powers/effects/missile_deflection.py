"""Missile Deflection: a Block against ranged attacks, which Reflection sends back."""

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.model import FIFTH_ONLY, Power


class MissileDeflection(Power, frozen=True, kw_only=True, tag="missile_deflection"):
    label = "Missile Deflection"
    exists_in = FIFTH_ONLY
    replaced_by = "Deflection or Reflection"
    editable = ("reflection",)
    costs_end = ByEdition(False, True)
    is_switchable = False
    deflects = True

    reflection: bool = False

    @property
    def reflects(self) -> bool:
        return self.reflection

    def effect_points(self, edition: Edition) -> int:
        return 40 if self.reflection else 20
