"""Transfer: a Drain whose points come to the attacker as an Aid."""

from hexfall_rules.hero.active_effects import ActiveEffect, Adjustable
from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.powers.adjustment import FadingAdjustment, Use, gain
from hexfall_rules.hero.powers.attack_power import Outcome
from hexfall_rules.hero.powers.model import FIFTH_ONLY


class Transfer(FadingAdjustment, frozen=True, kw_only=True, tag="transfer"):
    label = "Transfer"
    exists_in = FIFTH_ONLY
    replaced_by = "a Drain and an Aid"
    editable = ("dice", "affects", "also", "to", "per", "ranged")
    cost_per_die = ByEdition(15, 15)
    dice_word = "transfer"
    gives_points = True

    to: Adjustable | None = None
    """What the attacker gains. With none, it is what the target loses."""

    def on_attacker(self, use: Use) -> Outcome | None:
        attacker, own_power = use.attacker, None
        if use.named_power and not self.to:
            alike = (each.id for each in attacker.sheet.powers if each.kind == use.named_power.kind)
            if not (own_power := next(alike, None)):
                return None
        like = ActiveEffect(
            self.to or self.affects,
            affected_power=own_power,
            by=attacker.id,
            source=self.id,
            per=self.per,
        )
        return gain(self, attacker, like, use.total, use.highest, use.edition)
