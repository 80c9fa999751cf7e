"""Damage Negation: takes Damage Classes off an attack before it is rolled."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.defense_power import DefensePower
from hexfall_rules.hero.powers.model import SIXTH_ONLY
from hexfall_rules.values import Count

COST_PER_CLASS = 5


class DamageNegation(DefensePower, frozen=True, kw_only=True, tag="damage_negation"):
    label = "Damage Negation"
    editable = ("pd", "ed", "mental")
    exists_in = SIXTH_ONLY
    is_defensive = True
    is_rolled_when_hit = False

    pd: Count = 0
    ed: Count = 0
    mental: Count = 0

    def effect_points(self, edition: Edition) -> int:
        return COST_PER_CLASS * (self.pd + self.ed + self.mental)

    def negated_classes(self, vs: str) -> int:
        return {"pd": self.pd, "ed": self.ed, "mental": self.mental}.get(vs, 0)
