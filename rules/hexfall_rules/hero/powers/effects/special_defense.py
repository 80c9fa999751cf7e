"""Mental, Power or Flash Defense as a power, which can be switched and can have modifiers."""

from typing import TYPE_CHECKING, Literal

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.defense_power import DefensePower
from hexfall_rules.values import Count

if TYPE_CHECKING:
    from hexfall_rules.hero.defenses.hit_locations import HitLocation


class SpecialDefense(DefensePower, frozen=True, kw_only=True, tag="special_defense"):
    label = "Special Defense"
    editable = ("vs", "levels")
    takes_defense_modifiers = True
    is_defensive = True

    vs: Literal[
        "mental", "power", "flash", "flash_hearing", "flash_smell", "flash_touch", "flash_radio",
        "flash_mental", "flash_unusual",
    ] = "mental"  # fmt: skip
    levels: Count = 1

    @property
    def public_name(self) -> str:
        return "a defense"

    def effect_points(self, edition: Edition) -> int:
        return self.levels

    def points_against(self, vs: str) -> int:
        return self.levels if vs == self.vs else 0

    def meets(self, attack: AttackPower, location: "HitLocation | None") -> bool:
        return self.vs in attack.defenses
