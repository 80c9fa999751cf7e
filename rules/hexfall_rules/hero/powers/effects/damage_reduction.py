"""Damage Reduction: takes a share off physical, energy or mental damage, after defenses."""

from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.defense_power import DefensePower

if TYPE_CHECKING:
    from hexfall_rules.hero.defenses.hit_locations import HitLocation

_NORMAL_COSTS = {25: 10, 50: 20, 75: 40, 100: 80}


class DamageReduction(DefensePower, frozen=True, kw_only=True, tag="damage_reduction"):
    label = "Damage Reduction"
    editable = ("percent", "vs", "resistant")
    is_defensive = True

    percent: Literal[25, 50, 75, 100] = 25
    vs: Literal["pd", "ed", "mental"] = "pd"
    resistant: bool = False

    def effect_points(self, edition: Edition) -> int:
        """Resistant and mental Damage Reduction cost half as much again."""
        cost = _NORMAL_COSTS[self.percent]
        return cost * 3 // 2 if self.resistant or self.vs == "mental" else cost

    def adjusted_by(self, share: Fraction) -> "DamageReduction":
        """It moves by whole steps, as far as the points pay for."""
        own = _NORMAL_COSTS[self.percent]
        least, most = sorted((Fraction(own), own * (1 + share)))
        within = [percent for percent, cost in _NORMAL_COSTS.items() if least <= cost <= most]
        return replace(self, percent=max(within) if share > 0 else min(within))

    def meets(self, attack: AttackPower, location: "HitLocation | None") -> bool:
        is_its_kind = attack.does_damage and attack.defense == self.vs
        return is_its_kind and (self.resistant or not attack.is_killing)

    def reduction_percent(self) -> int:
        return self.percent
