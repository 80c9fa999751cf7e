"""Hit locations."""

from fractions import Fraction
from typing import NamedTuple

from hexfall_rules.hero.commands import Location
from hexfall_rules.hero.damage import HALF


class HitLocation(NamedTuple):
    name: Location
    highest_roll: int
    to_aim: int
    killing_stun: int
    normal_stun: Fraction | int
    body: Fraction | int

    @property
    def rolls(self) -> range:
        """The totals of 3d6 that land on it."""
        lower = (
            e.highest_roll for e in HIT_LOCATIONS.values() if e.highest_roll < self.highest_roll
        )
        return range(max(lower, default=2) + 1, self.highest_roll + 1)


HIT_LOCATIONS = {
    location.name: location
    for location in (
        HitLocation("head", 5, -8, 5, 2, 2),
        HitLocation("hand", 6, -6, 1, HALF, HALF),
        HitLocation("arm", 8, -5, 2, HALF, HALF),
        HitLocation("shoulder", 9, -5, 3, 1, 1),
        HitLocation("chest", 11, -3, 3, 1, 1),
        HitLocation("stomach", 12, -7, 4, 3 * HALF, 1),
        HitLocation("vitals", 13, -8, 4, 3 * HALF, 2),
        HitLocation("thigh", 14, -4, 2, 1, 1),
        HitLocation("leg", 16, -6, 2, HALF, HALF),
        HitLocation("foot", 18, -8, 1, HALF, HALF),
    )
}


def location_for_roll(roll: int) -> HitLocation:
    return next(location for location in HIT_LOCATIONS.values() if roll <= location.highest_roll)
