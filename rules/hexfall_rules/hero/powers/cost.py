"""The one price calculation: Active Points, real cost and END, for typed and imported powers."""

import math
from fractions import Fraction
from typing import NamedTuple

ZERO = Fraction(0)
POINTS_PER_END = 10
FIXED_SLOT_SHARE, FLEXIBLE_SLOT_SHARE = 10, 5


class Rate(NamedTuple):
    """So many points for each so many levels, or part of that."""

    points: Fraction | int
    levels: Fraction | int = 1

    @property
    def per_level(self) -> Fraction:
        return Fraction(self.points, self.levels)

    def of(self, levels: Fraction | int) -> Fraction:
        """
        >>> Rate(3, 2).of(5)
        Fraction(9, 1)
        """
        return Fraction(self.points * math.ceil(Fraction(levels) / self.levels))


def round_cost(points: Fraction | int) -> int:
    """Rounds a cost: it is cut to one decimal, and then an exact half goes down.

    >>> round_cost(Fraction("8.57")), round_cost(Fraction("8.6"))
    (8, 9)
    """
    return (math.floor(points * 10) + 4) // 10


def end_for_points(active_points: int, round_up: bool = False, per: int = POINTS_PER_END) -> int:
    """The END that using so many Active Points costs.

    >>> [end_for_points(points) for points in (0, 2, 15, 25, 26, 60)]
    [0, 1, 1, 2, 3, 6]
    """
    if active_points <= 0:
        return 0
    exact = Fraction(active_points, per)
    return max(1, math.ceil(exact) if round_up else round_cost(exact))


class Price(NamedTuple):
    """A power's base points and modifiers, from which its costs follow."""

    base: Fraction
    """The power's points with its adders, before any modifier."""
    modifiers: tuple[Fraction, ...] = ()
    """The value of each but Reduced END. One above 0 is an advantage."""
    reduced_end: Fraction = ZERO
    """Reduced END's value, which is apart because END is not paid for it."""
    costs_end: bool = False
    half_end: bool = False
    end_multiple: int = 1
    discount: Fraction = ZERO
    """Points that a custom adder takes off the base. The power is no weaker for that."""
    also_modifies: Fraction = ZERO
    """The points of a natural characteristic on which its advantages are paid too."""

    @property
    def advantages(self) -> Fraction:
        return sum((value for value in self.modifiers if value > 0), self.reduced_end)

    @property
    def limitations(self) -> Fraction:
        return -sum((value for value in self.modifiers if value < 0), ZERO)

    @property
    def active(self) -> int:
        base = max(ZERO, self.base - self.discount)
        return round_cost(base + (base + self.also_modifies) * self.advantages)

    @property
    def undiscounted(self) -> int:
        """The Active Points that measure its strength, as for its range."""
        return self._replace(discount=ZERO).active

    @property
    def real(self) -> int:
        return self._limited(self.active)

    def end(self, round_up: bool = False) -> int:
        """The END of one use. `round_up` is the house rule that any fraction counts."""
        if not self.costs_end:
            return 0
        end = end_for_points(self._replace(reduced_end=ZERO).undiscounted, round_up)
        if self.half_end:
            end = end_for_points(end, round_up, per=2)
        return end * self.end_multiple

    def in_elemental_control(self, control: Fraction | int) -> int:
        """Returns the real cost as a slot of an Elemental Control with these base points."""
        return self._limited(round_cost(max(control, self.active - control)))

    def _limited(self, points: int) -> int:
        return max(1, round_cost(points / (1 + self.limitations))) if points else 0


def in_multipower(real: int, is_fixed: bool) -> int:
    """The real cost of a power as a slot of a Multipower."""
    return max(1, round_cost(Fraction(real, FIXED_SLOT_SHARE if is_fixed else FLEXIBLE_SLOT_SHARE)))
