"""Healing: restores what was lost, up to its starting value, and does not fade."""

from typing import TYPE_CHECKING, Literal

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero import adjustments
from hexfall_rules.hero.active_effects import VITALS, ActiveEffect, Adjustable
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.model import NEVER, NonDamagingAttack, Outcome

if TYPE_CHECKING:
    from hexfall_rules.hero.damage import DamageRoll
    from hexfall_rules.hero.state import Character

SEGMENTS_IN_A_DAY = 24 * 60 * 60


class Healing(NonDamagingAttack, frozen=True, kw_only=True, tag="healing"):
    label = "Healing"
    editable = ("dice", "affects", "ranged")
    cost_per_die = ByEdition(10, 10)
    usually_ranged = NEVER
    dice_word = "healing"
    is_helpful = True

    affects: Literal["simplified", Adjustable] = "simplified"
    """Simplified Healing is rolled as normal damage, and restores that STUN and that BODY."""

    def on_hit(self, target: "Character", rolled: "DamageRoll", edition: Edition) -> Outcome:
        """Heals the target. Within a day, a later roll adds only its excess over the best one."""
        if target.dead:
            return Outcome(target, " is past healing.")
        stun, body = rolled.damage
        rolls: dict[Adjustable, int] = (
            {"stun": stun, "body": body} if self.affects == "simplified" else {self.affects: stun}
        )
        healed, sums = target, []
        for name, roll in rolls.items():
            key = f"{self.affects} healing of {name}"
            best = target.effect(key).points
            if best:
                sums.append(f"{name.upper()}: {roll}, against the day's best of {best}")
            if roll > best:
                healed = self._restored(healed, name, best, roll, edition)
                healed = healed.with_effect(
                    key, ActiveEffect(points=roll, segments=SEGMENTS_IN_A_DAY)
                )
        gains = (f"{_value(healed, name) - _value(target, name)} {name.upper()}" for name in rolls)
        text = Secret((target.named,), f" regains {' and '.join(gains)}.", " is healed.")
        return Outcome(healed, text, "; ".join(sums), total=stun)

    def _restored(
        self, target: "Character", name: Adjustable, best: int, roll: int, edition: Edition
    ) -> "Character":
        if name not in VITALS:
            drained = max(0, -adjustments.points_on(target, name))
            return adjustments.adjust(target, name, min(roll - best, drained), edition)
        cost = 1 if self.affects == "simplified" else edition.adjustment_cost(name)
        now, gain = target.vital(name), roll // cost - best // cost
        return target.with_vital(name, max(now, min(now + gain, target.sheet.value(name))))


def _value(character: "Character", name: Adjustable) -> int:
    return character.vital(name) if name in VITALS else character.stats.value(name)
