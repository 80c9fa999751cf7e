"""Dispel: switches a power off, if its total is at least that power's Active Points."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero import adjustments
from hexfall_rules.hero.active_effects import ActiveEffect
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

    can_be_cumulative = True

    ranged: bool = True

    @property
    def names_a_power(self) -> bool:
        return True

    def can_name(self, power: Power, owner: "Character") -> bool:
        """It works on a power that is on, on an instant one, and on a move that has no switch."""
        has_no_switch = not owner.sheet.power(power.id)
        is_usable = power.is_instant and power.is_switchable
        is_there = power.id in owner.now.on or is_usable or has_no_switch
        return is_there and super().can_name(power, owner)

    def needed(self, use: Use) -> int:
        points = _active_points(use)
        if not self.modifiers.cumulative or points > self.highest_total(use.highest):
            return points
        return points - self._so_far(use)[1].points

    def on_target(self, use: Use) -> Outcome:
        assert use.named_power
        target, total, is_done = use.target, use.total, use.total >= self.needed(use)
        if self.modifiers.cumulative:
            key, effect = self._so_far(use)
            total = min(effect.points + total, self.highest_total(use.highest))
            kept = replace(effect, points=total) if total and not is_done else None
            target = target.with_effect(key, kept)
        fate = "is dispelled" if is_done else "resists the Dispel"
        hidden = " has a power dispelled." if is_done else " is not affected."
        text = Secret((target.named,), f"'s {use.named_power.title} {fate}.", hidden)
        so_far = " in all" if self.modifiers.cumulative else ""
        sums = f"{total}{so_far} against {_active_points(use)} Active Points"
        return Outcome(target, text, sums, total)

    def _so_far(self, use: Use) -> tuple[str, ActiveEffect]:
        """Returns the key and the effect that hold what Cumulative has built up so far."""
        assert use.named_power
        like = ActiveEffect(
            name=self.label, affected_power=use.named_power.id, by=use.attacker.id, source=self.id
        )
        key = adjustments.key_of(use.target, like)
        return key, use.target.now.effects.get(key, like)


def _active_points(use: Use) -> int:
    assert use.named_power
    return use.named_power.price(use.target.sheet.priced_by).undiscounted
