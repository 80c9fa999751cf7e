"""Cannot Be Stunned: its owner loses STUN as usual, but no blow Stuns them."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.defense_power import DefensePower


class CannotBeStunned(DefensePower, frozen=True, kw_only=True, tag="cannot_be_stunned"):
    label = "Cannot Be Stunned"
    is_rolled_when_hit = False
    prevents_stunning = True

    def effect_points(self, edition: Edition) -> int:
        return 15
