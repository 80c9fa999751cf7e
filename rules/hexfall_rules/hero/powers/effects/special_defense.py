"""Mental, Power or Flash Defense as a power, which can be switched and can have modifiers."""

from typing import Literal

from hexfall_rules.hero.powers.defense_power import SingleDefense
from hexfall_rules.values import Count


class SpecialDefense(SingleDefense, frozen=True, kw_only=True, tag="special_defense"):
    label = "Special Defense"
    editable = ("vs", "levels")
    is_defensive = True

    vs: Literal[
        "mental", "power", "flash", "flash_hearing", "flash_smell", "flash_touch", "flash_radio",
        "flash_mental", "flash_unusual",
    ] = "mental"  # fmt: skip
    levels: Count = 1

    @property
    def public_name(self) -> str:
        return "a defense"
