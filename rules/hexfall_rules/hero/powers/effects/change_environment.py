"""Change Environment: an area that puts its marker on whoever is inside."""

from msgspec.structs import force_setattr

from hexfall_rules.hero.active_effects import Markable
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.values import Number

COST_OF_A_DOUBLING, COST_OF_A_CHANGE = 5, 5


class ChangeEnvironment(PlacedPower, frozen=True, kw_only=True, tag="change_environment"):
    label = "Change Environment"
    editable = ("radius", "no_range", "changes")

    changes: dict[Markable, Number] = {}
    affects: Markable = "ocv"
    amount: Number = 0
    """With `affects`, the short way to write one of its changes."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.amount:
            force_setattr(self, "changes", self.changes | {self.affects: self.amount})
            force_setattr(self, "amount", 0)

    @property
    def marker(self) -> dict[Markable, int]:
        return {name: amount for name, amount in self.changes.items() if amount}

    def effect_points(self, edition: Edition) -> int:
        """The first point of change comes with the radius."""
        points = sum(map(abs, self.marker.values()))
        size = COST_OF_A_DOUBLING * (1 + (edition.sheet_to_hexes(self.radius) - 1).bit_length())
        return size + COST_OF_A_CHANGE * max(0, points - 1)
