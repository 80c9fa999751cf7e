"""Aid: gives Character Points to a characteristic, up to the most that its dice can roll."""

from typing import TYPE_CHECKING

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero import adjustments
from hexfall_rules.hero.active_effects import Adjustable
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.model import NEVER, NonDamagingAttack, Outcome

if TYPE_CHECKING:
    from hexfall_rules.hero.damage import DamageRoll
    from hexfall_rules.hero.state import Character


class Aid(NonDamagingAttack, frozen=True, kw_only=True, tag="aid"):
    label = "Aid"
    editable = ("dice", "affects", "ranged")
    cost_per_die = ByEdition(10, 6)
    costs_end = ByEdition(False, True)
    usually_ranged = NEVER
    dice_word = "aid"
    dice_purpose = "damage"
    is_helpful = True

    affects: Adjustable = "stun"

    def on_hit(self, target: "Character", rolled: "DamageRoll", edition: Edition) -> Outcome:
        room = rolled.formula.highest - adjustments.points_on(target, self.affects)
        gained = max(0, min(rolled.damage.stun, room))
        words = f" gains {gained} Character Points of {self.affects.upper()}."
        return Outcome(
            adjustments.adjust(target, self.affects, gained, edition),
            Secret((target.named,), words, " is Aided."),
            total=rolled.damage.stun,
        )
