"""Entangle: the BODY counted the normal way, with a DEF equal to its dice."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta
from msgspec.structs import replace

from hexfall_rules.hero.active_effects import Entangle
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.formula import Formula, parse
from hexfall_rules.hero.powers.attack_power import NonDamagingAttack, Outcome
from hexfall_rules.values import Count, Label

if TYPE_CHECKING:
    from hexfall_rules.hero.damage import DamageRoll
    from hexfall_rules.hero.state import Character

EXTRA_COST = 5


class EntangleAttack(NonDamagingAttack, frozen=True, kw_only=True, tag="entangle"):
    label = "Entangle"
    cost_per_die = ByEdition(10, 10)
    dice_word = "entangle"
    dice_purpose = "damage"
    can_be_deflected = False
    editable = ("dice", "extra_body", "extra_def", "vulnerable_to", "ranged")

    extra_body: Annotated[int, Meta(ge=0, le=100)] = 0
    """Dice that add BODY and no DEF."""
    extra_def: Count = 0
    vulnerable_to: Label = ""
    """The special effect, such as "fire", that does the Entangle double BODY."""

    @property
    def formula(self) -> Formula:
        bought = parse(self.dice)
        return bought._replace(dice=bought.dice + self.extra_body)

    @property
    def defenses(self) -> tuple[str, ...]:
        return ()

    def effect_points(self, edition: Edition) -> int:
        """Extra BODY and extra DEF each cost half of a whole die."""
        return super().effect_points(edition) + EXTRA_COST * (self.extra_def - self.extra_body)

    def with_dice(self, formula: Formula) -> "EntangleAttack":
        """The extra BODY and DEF go with the last of its dice."""
        if not formula.faces:
            return replace(self, dice=str(formula), extra_body=0, extra_def=0)
        return replace(self, dice=str(formula))

    def _def_of(self, formula: Formula) -> int:
        return max(0, formula.dice - self.extra_body) + self.extra_def

    def amounts(self, body: int, defenses: Mapping[str, int]) -> dict[str, int]:
        return {"BODY": body}

    def fixed_figures(self, formula: Formula) -> dict[str, str]:
        return {"DEF": str(self._def_of(formula))}

    def on_hit(
        self, target: "Character", rolled: "DamageRoll", defenses: Mapping[str, int]
    ) -> Outcome:
        """A second Entangle leaves the stronger of the two, with 1 more BODY."""
        new = Entangle(self._def_of(rolled.formula), rolled.count_of_body, self.vulnerable_to)
        if not new.body:
            return Outcome(target, " shakes off the Entangle.")
        if old := target.now.entangle:
            stronger = max(old, new, key=lambda each: (each.defense + each.body, each.defense))
            new = replace(stronger, body=stronger.body + 1)
        text = f" is Entangled: DEF {new.defense}, BODY {new.body}."
        return Outcome(target.with_now(entangle=new), text)
