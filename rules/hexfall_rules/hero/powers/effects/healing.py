"""Healing: restores what was lost, up to its starting value, and does not fade."""

from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero import adjustments
from hexfall_rules.hero.active_effects import VITALS, ActiveEffect, Affected
from hexfall_rules.hero.clock.time_chart import TIME_CHART, LongSpan, steps_past_a_turn
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.adjustment import (
    EffectRollAttack,
    MoreValues,
    Use,
    several_values,
    subject_of,
)
from hexfall_rules.hero.powers.attack_power import Outcome
from hexfall_rules.hero.powers.model import NEVER

if TYPE_CHECKING:
    from hexfall_rules.hero.state import Character


class Healing(EffectRollAttack, frozen=True, kw_only=True, tag="healing"):
    label = "Healing"
    editable = ("dice", "affects", "also", "per", "ranged")
    cost_per_die = ByEdition(10, 10)
    usually_ranged = NEVER
    dice_word = "healing"
    is_helpful = True
    verb = "Heal"

    affects: Literal["simplified", Affected] = "simplified"
    """Simplified Healing is rolled as normal damage, and restores that STUN and that BODY."""
    per: LongSpan = "day"
    """For this long, a later roll adds only what it beats the best one by."""

    also: MoreValues = ()

    @property
    def parts(self) -> tuple[EffectRollAttack, ...]:
        own = ("stun", "body") if self.affects == "simplified" else (self.affects,)
        more = (name for name in dict.fromkeys(self.also) if name not in own)
        return (self, *(replace(self, affects=name) for name in more))

    @property
    def names_a_power(self) -> bool:
        return self.affects == "power"

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        sooner = steps_past_a_turn("day") - steps_past_a_turn(self.per)
        values = super().implied_values(edition) | several_values(self.also, edition)
        return values | {"per": Fraction(sooner, 4)} if sooner > 0 else values

    def on_target(self, use: Use) -> Outcome:
        target = healed = use.target
        if target.dead:
            return Outcome(target, " is past healing.")
        rolls: dict[Affected, int] = (
            {"stun": use.total, "body": use.body}
            if self.affects == "simplified"
            else {self.affects: use.total}
        )
        gains, sums = [], []
        for name, roll in rolls.items():
            like = ActiveEffect(
                name, affected_power=use.named_power.id if use.named_power else None
            )
            key = f"{self.affects} healing of {like.affected_power or name}"
            best, subject, before = target.effect(key).points, subject_of(like, target), healed
            if best:
                sums.append(f"{subject}: {roll}, against the best so far of {best}")
            if roll > best:
                healed = self._restored(healed, like, best, roll, use.edition)
                record = ActiveEffect(points=roll, segments=TIME_CHART[self.per])
                healed = healed.with_effect(key, record)
            unit = " points of" if like.affected_power else ""
            gains.append(f"{_value(healed, like) - _value(before, like)}{unit} {subject}")
        text = Secret((target.named,), f" regains {' and '.join(gains)}.", " is healed.")
        return Outcome(healed, text, "; ".join(sums), total=use.total)

    def _restored(
        self, target: "Character", like: ActiveEffect, best: int, roll: int, edition: Edition
    ) -> "Character":
        if (name := like.affects) in VITALS:
            cost = 1 if self.affects == "simplified" else edition.adjustment_cost(name)
            now, gain = target.vital(name), roll // cost - best // cost
            return target.with_vital(name, max(now, min(now + gain, target.stats.value(name))))
        left = roll - best
        for key, effect in adjustments.effects_on(target, like).items():
            if effect.points < 0 and not effect.is_sustained:
                back = min(left, -effect.points)
                restored = replace(target.effect(key), points=effect.points + back)
                target, left = adjustments.with_points(target, key, restored, edition), left - back
        return target


def _value(character: "Character", like: ActiveEffect) -> int:
    if (name := like.affects) in VITALS:
        return character.vital(name)
    return sum(each.change for each in adjustments.effects_on(character, like).values())
