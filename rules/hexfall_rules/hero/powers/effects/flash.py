"""Flash: blindness for as many Segments as the BODY counted, less Flash Defense."""

from typing import TYPE_CHECKING

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero.active_effects import ActiveEffect
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.model import NonDamagingAttack, Outcome

if TYPE_CHECKING:
    from hexfall_rules.hero.damage import DamageRoll
    from hexfall_rules.hero.state import Character


class Flash(NonDamagingAttack, frozen=True, kw_only=True, tag="flash"):
    label = "Flash"
    cost_per_die = ByEdition(5, 5)
    usual_defense = "flash"
    dice_word = "flash"
    dice_purpose = "damage"
    passes_barriers = True

    def on_hit(self, target: "Character", rolled: "DamageRoll", edition: Edition) -> Outcome:
        defense = target.stats.special_defense(self.defense)
        segments = rolled.count_of_body - defense
        sums = f"{rolled.count_of_body} BODY − {defense} Flash Defense"
        if segments <= 0:
            return Outcome(target, " is not dazzled.", sums)
        left = max(segments, target.effect("flash").segments or 0)
        blinded = target.with_effect("flash", ActiveEffect(condition="blind", segments=left))
        text = Secret((target.named,), f" is blind for {segments} Segments.", " is blind.")
        return Outcome(blinded, text, sums)
