"""The base of the powers that name another character of the roster."""

from fractions import Fraction
from typing import Annotated, ClassVar

from msgspec import Meta

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.values import Count, Label

POINTS_PER_POINT, COST_PER_DOUBLING = 5, 5
MAX_NUMBER_CALLED = 64


class SelfPower(Power, frozen=True, kw_only=True):
    editable: ClassVar[tuple[str, ...]] = ("character", "points")

    character: Label = ""
    """The name or the id of a character in the roster."""
    points: Count = 0
    """The Character Points of that character, which set the price."""

    def effect_points(self, edition: Edition) -> Fraction:
        return Fraction(self.points, POINTS_PER_POINT)


class CallingPower(SelfPower, frozen=True, kw_only=True):
    """A power that puts its character on the map."""

    editable: ClassVar[tuple[str, ...]] = ("character", "points", "number")
    shares_body: ClassVar[bool] = False
    """Whether those it calls are parts of its owner, who start and end with the same damage."""

    number: Annotated[int, Meta(ge=1, le=MAX_NUMBER_CALLED)] = 1
    """How many it can have on the map at once."""

    def effect_points(self, edition: Edition) -> Fraction:
        return super().effect_points(edition) + COST_PER_DOUBLING * (self.number - 1).bit_length()
