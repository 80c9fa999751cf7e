"""Dispel: switches a power off, if its total is at least that power's Active Points."""

from typing import TYPE_CHECKING

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.powers.adjustment import EffectRollAttack, Use
from hexfall_rules.hero.powers.attack_power import Outcome
from hexfall_rules.hero.powers.model import Power

if TYPE_CHECKING:
    from hexfall_rules.hero.state import Character


class Dispel(EffectRollAttack, frozen=True, kw_only=True, tag="dispel"):
    label = "Dispel"
    cost_per_die = ByEdition(3, 3)
    dice_word = "dispel"
    switches_off = True

    ranged: bool = True

    @property
    def names_a_power(self) -> bool:
        return True

    def can_name(self, power: Power, owner: "Character") -> bool:
        return power.id in owner.now.on and super().can_name(power, owner)

    def needed(self, use: Use) -> int:
        assert use.named_power
        return use.named_power.price(use.target.sheet.priced_by).undiscounted

    def on_target(self, use: Use) -> Outcome:
        assert use.named_power
        needed, power = self.needed(use), use.named_power
        fate = "is dispelled" if use.total >= needed else "resists the Dispel"
        hidden = " has a power dispelled." if use.total >= needed else " is not affected."
        text = Secret((use.target.named,), f"'s {power.title} {fate}.", hidden)
        return Outcome(use.target, text, f"{use.total} against {needed} Active Points", use.total)
