"""Flash: takes the senses of its groups for as many Segments as the BODY counted, less defense."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero.active_effects import ActiveEffect
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.attack_power import NonDamagingAttack, Outcome
from hexfall_rules.hero.senses.groups import (
    SIGHT,
    Group,
    Groups,
    flash_key,
    further_groups_cost,
    groups_text,
)

if TYPE_CHECKING:
    from hexfall_rules.hero.damage import DamageRoll
    from hexfall_rules.hero.state import Character

SAVING_WITHOUT_SIGHT = 2
"""Each die costs this much less if the Flash is not against sight."""


class Flash(NonDamagingAttack, frozen=True, kw_only=True, tag="flash"):
    label = "Flash"
    editable = ("dice", "groups", "ranged")
    cost_per_die = ByEdition(5, 5)
    usual_defense = "flash"
    dice_word = "flash"
    dice_purpose = "damage"
    passes_barriers = True

    groups: Groups = SIGHT

    @property
    def defenses(self) -> tuple[str, ...]:
        return tuple(map(self._defense_for, self.groups))

    def _defense_for(self, group: Group) -> str:
        return self.defense if self.vs or group == "sight" else f"flash_{group}"

    def effect_points(self, edition: Edition) -> int:
        saving = 0 if "sight" in self.groups else SAVING_WITHOUT_SIGHT * self.formula.dice
        return super().effect_points(edition) - saving + further_groups_cost(self.groups)

    def amounts(self, body: int, defenses: Mapping[str, int]) -> dict[str, int]:
        lost = {group: max(0, body - defenses[self._defense_for(group)]) for group in self.groups}
        if len(lost) == 1:
            return {"Segments": max(lost.values())}
        return {f"Segments of {group}": segments for group, segments in lost.items()}

    def on_hit(
        self, target: "Character", rolled: "DamageRoll", defenses: Mapping[str, int]
    ) -> Outcome:
        """Each group has its own Flash Defense, and recovers by itself."""
        after, sums = target, []
        lost: dict[Group, int] = {}
        for group in dict.fromkeys(self.groups):
            defense = defenses[self._defense_for(group)]
            against = "" if self.groups == SIGHT else f" for {group}"
            sums.append(f"{rolled.count_of_body} BODY − {defense} Flash Defense{against}")
            if (segments := rolled.count_of_body - defense) > 0:
                key, lost[group] = flash_key(group), segments
                left = max(segments, target.effect(key).segments or 0)
                after = after.with_effect(key, ActiveEffect(condition="blind", segments=left))
        if not lost:
            return Outcome(target, " is not dazzled.", "; ".join(sums))
        is_blinded = after.blind and list(lost) == ["sight"]
        what = " is blind" if is_blinded else f" loses {groups_text(list(lost))} senses"
        most = f"{'up to ' if len(set(lost.values())) > 1 else ''}{max(lost.values())}"
        # Which groups a Flash took would give away the target's defenses.
        public = " is blind." if after.blind else " is Flashed."
        text = Secret((target.named,), f"{what} for {most} Segments.", public)
        return Outcome(after, text, "; ".join(sums))
