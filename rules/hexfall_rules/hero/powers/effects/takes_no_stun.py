"""Takes No STUN: an automaton loses only BODY, and is knocked out at 0 BODY."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.defense_power import DefensePower


class TakesNoStun(DefensePower, frozen=True, kw_only=True, tag="takes_no_stun"):
    is_lendable = False
    label = "Takes No STUN"
    is_switchable = False
    removes_stun = True

    def __post_init__(self) -> None:
        if self.modifiers.bought or self.on is False:
            raise ValueError("Takes No STUN always applies, so only the GM can apply a modifier")

    def effect_points(self, edition: Edition) -> int:
        return 60
