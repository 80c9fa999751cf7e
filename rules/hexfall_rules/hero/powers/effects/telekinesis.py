"""Telekinesis: a STR of its own that Strikes, Grabs, squeezes and throws at range."""

from msgspec import field
from msgspec.structs import force_setattr, replace

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.powers.attack_power import POINTS_PER_DC, AttackPower
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.values import Count, Label

MAX_STRENGTH = 5000


class Telekinesis(AttackPower, frozen=True, kw_only=True, tag="telekinesis"):
    label = "Telekinesis"
    editable = ("str",)
    rate = Rate(3, 2)
    cost_per_die = ByEdition(POINTS_PER_DC, POINTS_PER_DC)  # added dice come as they do to STR
    does_damage = True
    does_body = True

    strength: Count = field(default=10, name="str")
    dice: Label = ""
    """Always those of its STR."""
    ranged: bool = True

    def __post_init__(self) -> None:
        if self.adds_str:
            raise ValueError("Telekinesis has its own STR, and its owner's does not add")
        if self.strength > MAX_STRENGTH:
            raise ValueError(f"Telekinesis has at most {MAX_STRENGTH} STR")
        force_setattr(self, "dice", str(Formula.normal(self.strength)))
        super().__post_init__()

    @property
    def own_strength(self) -> int:
        return self.strength

    @property
    def damage_points(self) -> int:
        return self.strength

    def with_dice(self, formula: Formula) -> "Telekinesis":
        return replace(self, strength=formula.normal_points)

    def effect_points(self, edition: Edition) -> int:
        return int(self.rate.of(self.strength))
