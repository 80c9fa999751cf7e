"""Gliding: Flight that costs no END, and loses height each Phase."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import NEVER
from hexfall_rules.hero.powers.movement_power import MovementPower


class Gliding(MovementPower, frozen=True, kw_only=True, tag="gliding"):
    label = "Gliding"
    mode = "gliding"
    costs_end = NEVER
    can_fly = True

    def effect_points(self, edition: Edition) -> int:
        return self.levels
