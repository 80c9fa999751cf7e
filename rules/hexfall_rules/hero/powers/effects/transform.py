"""Transform: its totals add up, and at twice the target's BODY the target is transformed."""

import math
from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero.active_effects import ActiveEffect, unused_key
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.adjustment import EffectRollAttack, Use
from hexfall_rules.hero.powers.attack_power import Outcome

Degree = Literal["cosmetic", "minor", "major", "severe"]
_COSTS: dict[Degree, ByEdition[int]] = {
    "cosmetic": ByEdition(5, 3),
    "minor": ByEdition(10, 5),
    "major": ByEdition(15, 10),
    "severe": ByEdition(15, 15),
}


class Transform(EffectRollAttack, frozen=True, kw_only=True, tag="transform"):
    label = "Transform"
    editable = ("dice", "degree", "ranged")
    cost_per_die = _COSTS["major"]
    dice_word = "transform"

    ranged: bool = True
    degree: Degree = "major"

    def effect_points(self, edition: Edition) -> int:
        for_degree = Fraction(edition.pick(_COSTS[self.degree]), edition.pick(self.cost_per_die))
        return math.ceil(super().effect_points(edition) * for_degree)

    def needed(self, use: Use) -> int:
        return 2 * use.target.stats.body - self._so_far(use)[1].points

    def on_target(self, use: Use) -> Outcome:
        (key, effect), target = self._so_far(use), use.target
        total, is_done = effect.points + use.total, use.total >= self.needed(use)
        effect = replace(effect, points=total, condition="transformed" if is_done else None)
        sums = f"{total} so far, against twice {target.stats.body} BODY"
        words = " is partly transformed." if total else " is not affected."
        text = Secret((target.named,), words, " is not transformed.")
        return Outcome(
            target.with_effect(key, effect if total else None),
            " is transformed. The GM says into what." if is_done else text,
            sums,
            total,
        )

    def _so_far(self, use: Use) -> tuple[str, ActiveEffect]:
        effects = use.target.now.effects
        for key, each in effects.items():
            if (each.name, each.by, each.source) == (self.label, use.attacker.id, self.id):
                return key, each
        new = ActiveEffect(name=self.label, by=use.attacker.id, source=self.id)
        return unused_key(effects, self.kind), new
