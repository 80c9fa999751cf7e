"""Drain: takes Character Points from a characteristic, less Power Defense."""

from typing import TYPE_CHECKING

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero import adjustments
from hexfall_rules.hero.active_effects import Adjustable
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.model import NonDamagingAttack, Outcome

if TYPE_CHECKING:
    from hexfall_rules.hero.damage import DamageRoll
    from hexfall_rules.hero.state import Character


class Drain(NonDamagingAttack, frozen=True, kw_only=True, tag="drain"):
    label = "Drain"
    editable = ("dice", "affects", "ranged")
    cost_per_die = ByEdition(10, 10)
    usually_ranged = ByEdition(False, True)
    usual_defense = "power"
    dice_word = "drain"
    dice_purpose = "damage"

    affects: Adjustable = "stun"

    def on_hit(self, target: "Character", rolled: "DamageRoll", edition: Edition) -> Outcome:
        total, defense = rolled.damage.stun, target.stats.special_defense(self.defense)
        lost = max(0, total - defense)
        words = f" loses {lost} Character Points of {self.affects.upper()}."
        return Outcome(
            adjustments.adjust(target, self.affects, -lost, edition),
            Secret((target.named,), words, " is hit by a Drain."),
            sums=f"{total} − {defense} Power Defense" if defense else "",
            total=lost,
        )
