"""What Mind Control, Mental Illusions, Telepathy and Mind Scan have in common."""

from typing import ClassVar

from hexfall_rules.hero.conditions import Condition
from hexfall_rules.hero.dice_purposes import Purpose
from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.combat_use import CombatUse

LEVEL_STEP = 10


class MentalPower(AttackPower, frozen=True, kw_only=True):
    """A power whose total, less Mental Defense, must reach the target's EGO + a declared level."""

    editable: ClassVar[tuple[str, ...]] = ("dice",)
    cost_per_die = ByEdition(5, 5)
    usual_defense = "mental"
    dice_purpose: ClassVar[Purpose] = "effect"
    is_mental = True
    passes_barriers = True
    can_be_cumulative = True

    target_condition: ClassVar[Condition]
    outcome: ClassVar[str]
    """What the log says after the name of a target on whom the power works."""
    level_texts: ClassVar[tuple[str, ...]]
    """What the power achieves at EGO + 0, EGO + 10, and so on."""
    text_label: ClassVar[str] = ""
    """What the attacker's words are called, if the power takes any."""
    outlasts_attacker: ClassVar[bool] = False
    """The effect stays when its attacker is Stunned or knocked out."""
    must_stay_on: ClassVar[bool] = False
    """The effect lasts only while the power is on, and paid for each Phase."""
    locates: ClassVar[bool] = False
    """The attacker learns where the target is."""
    pacifies_from: ClassVar[int | None] = None
    """The least level at which a target whom the autopilot plays spares the attacker's side."""
    turns_with: ClassVar[CombatUse | None] = None
    """The level and the words with which such a target fights for that side."""

    @property
    def effect_levels(self) -> dict[int, str]:
        return {LEVEL_STEP * index: text for index, text in enumerate(self.level_texts)}
