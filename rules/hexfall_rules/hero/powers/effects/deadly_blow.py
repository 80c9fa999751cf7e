"""Deadly Blow and Weaponmaster: more Damage Classes with weapons, while they are switched on."""

from typing import ClassVar, Literal

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.talent import LevelledTalent

CLASSES_PER_LEVEL = 3
Breadth = Literal["very_limited", "limited", "any"]


class DeadlyBlow(LevelledTalent, frozen=True, kw_only=True, tag="deadly_blow"):
    label = "Deadly Blow"
    editable = ("levels", "breadth", "covers")
    cost_per_level: ClassVar[dict[Breadth, ByEdition[int]]] = {
        "very_limited": ByEdition(4, 12),
        "limited": ByEdition(7, 16),
        "any": ByEdition(10, 19),
    }

    breadth: Breadth = "any"
    """How often it applies, which sets only its price."""

    @property
    def classes(self) -> int:
        return CLASSES_PER_LEVEL * self.levels

    @property
    def starts_on(self) -> bool:
        """Its owner says when its circumstances hold."""
        return bool(self.on)

    def effect_points(self, edition: Edition) -> int:
        return edition.pick(self.cost_per_level[self.breadth]) * self.levels


class Weaponmaster(DeadlyBlow, frozen=True, kw_only=True, tag="weaponmaster"):
    label = "Weaponmaster"
    cost_per_level: ClassVar[dict[Breadth, ByEdition[int]]] = {
        "very_limited": ByEdition(12, 12),
        "limited": ByEdition(20, 20),
        "any": ByEdition(24, 24),
    }
