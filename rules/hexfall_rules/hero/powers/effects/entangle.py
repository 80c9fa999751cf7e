"""Entangle: the BODY counted the normal way, with a DEF equal to its dice."""

from typing import TYPE_CHECKING

from hexfall_rules.hero.active_effects import Entangle
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.model import NonDamagingAttack, Outcome

if TYPE_CHECKING:
    from hexfall_rules.hero.damage import DamageRoll
    from hexfall_rules.hero.state import Character


class EntangleAttack(NonDamagingAttack, frozen=True, kw_only=True, tag="entangle"):
    label = "Entangle"
    cost_per_die = ByEdition(10, 10)
    dice_word = "entangle"
    dice_purpose = "damage"

    def on_hit(self, target: "Character", rolled: "DamageRoll", edition: Edition) -> Outcome:
        """A second Entangle leaves the stronger of the two, with 1 more BODY."""
        new = Entangle(rolled.formula.dice, rolled.count_of_body)
        if not new.body:
            return Outcome(target, " shakes off the Entangle.")
        if old := target.now.entangle:
            stronger = max(old, new, key=lambda each: (each.defense + each.body, each.defense))
            new = Entangle(stronger.defense, stronger.body + 1)
        text = f" is Entangled: DEF {new.defense}, BODY {new.body}."
        return Outcome(target.with_now(entangle=new), text)
