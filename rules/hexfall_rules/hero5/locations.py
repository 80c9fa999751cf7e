"""Hit locations."""

from fractions import Fraction
from typing import NamedTuple

from hexfall_rules.hero5.commands import Location
from hexfall_rules.hero5.damage import HALF


class Place(NamedTuple):
    name: Location
    highest_roll: int
    to_aim: int
    killing_stun: int
    normal_stun: Fraction | int
    body: Fraction | int


PLACES = {
    place.name: place
    for place in (
        Place("head", 5, -8, 5, 2, 2),
        Place("hand", 6, -6, 1, HALF, HALF),
        Place("arm", 8, -5, 2, HALF, HALF),
        Place("shoulder", 9, -5, 3, 1, 1),
        Place("chest", 11, -3, 3, 1, 1),
        Place("stomach", 12, -7, 4, 3 * HALF, 1),
        Place("vitals", 13, -8, 4, 3 * HALF, 2),
        Place("thigh", 14, -4, 2, 1, 1),
        Place("leg", 16, -6, 2, HALF, HALF),
        Place("foot", 18, -8, 1, HALF, HALF),
    )
}


def place_at(roll: int) -> Place:
    return next(place for place in PLACES.values() if roll <= place.highest_roll)
