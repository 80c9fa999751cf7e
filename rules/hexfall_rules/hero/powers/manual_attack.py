"""An `other` power as it is aimed: it rolls to hit, and leaves its roll for the GM to apply."""

from fractions import Fraction

from msgspec.structs import asdict

from hexfall_rules.hero.active_effects import ActiveEffect
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.adjustment import EffectRollAttack, Use
from hexfall_rules.hero.powers.attack_power import Outcome
from hexfall_rules.hero.powers.effects.other import ManualPower

WAITING_ROLL = "waiting roll"


class ManualAttack(EffectRollAttack, frozen=True, kw_only=True, tag="other"):
    label = "Hit"
    cost_per_die = ByEdition(0, 0)
    costs_end = ManualPower.costs_end
    usual_defense = ""
    verb = "Use"

    @classmethod
    def of(cls, power: ManualPower) -> "ManualAttack":
        fields = asdict(power)
        fields.update(dice=power.dice or "0d6", ranged=True)
        return cls(**fields)

    @property
    def has_unlimited_range(self) -> bool:
        """Its range is for the GM to judge."""
        return True

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        return {}

    def plain_cost_of_a_class(self, edition: Edition) -> Fraction:
        return Fraction(1)

    def on_target(self, use: Use) -> Outcome:
        waiting = ActiveEffect(name="A power's roll", roll=(use.total, use.body))
        rolled = f" for {use.total} ({use.body} BODY)" if self.formula.highest else ""
        text = f" is hit{rolled}. The GM says what that does."
        return Outcome(use.target.with_effect(WAITING_ROLL, waiting), text, total=use.total)
