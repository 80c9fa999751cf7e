"""The base of the constant powers that are aimed at a hex, and stay there."""

from fractions import Fraction
from typing import ClassVar

from hexfall_rules.hero.active_effects import Markable
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import ConstantPower
from hexfall_rules.hero.powers.modifiers import HALF, AreaLength
from hexfall_rules.hero.senses.groups import Group


class PlacedPower(ConstantPower, frozen=True, kw_only=True):
    is_aimed_by_borrower = True
    also_takes: ClassVar[tuple[str, ...]] = (
        "no_range_modifier", "half_range_modifier", "line_of_sight", "range", "indirect",
        "personal_immunity",
    )  # fmt: skip
    is_described: ClassVar[bool] = False
    """Whether its user says in words what it shows."""
    is_remote_sense: ClassVar[bool] = False
    """Whether it is placed through walls, and is shown only to those who know the sheet."""

    radius: AreaLength = 1
    no_range: bool = False

    @property
    def ranged(self) -> bool:
        return not self.no_range

    @property
    def starts_on(self) -> bool:
        """A placed power cannot start on, since it has no hex yet."""
        return False

    @property
    def blocks(self) -> tuple[Group, ...]:
        """The groups whose senses it stops."""
        return ()

    @property
    def marker(self) -> dict[Markable, int] | None:
        """The changes of the marker that it puts on whoever is inside, if it has one."""
        return None

    def zone_label(self, words: str) -> str:
        """Returns what the map calls it, given what its user said of it."""
        return self.label

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        return {} if self.ranged else {"ranged": -HALF}
