"""Rapid Attack: a series of attacks, such as a Sweep, takes a half Phase."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.talent import ScopedTalent


class RapidAttack(ScopedTalent, frozen=True, kw_only=True, tag="rapid_attack"):
    label = "Rapid Attack"
    editable = ("covers",)
    is_switchable = False

    def effect_points(self, edition: Edition) -> int:
        return 5 if self.covers else 10
