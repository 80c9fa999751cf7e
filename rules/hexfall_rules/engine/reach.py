"""Finds the hexes to shade as a character's reach, storey by storey."""

from collections import defaultdict

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.paths import Mover, Place
from hexfall_rules.board.movement.storey_paths import StoreyMover, cheapest_by_hex
from hexfall_rules.board.movement.wide_reach import WIDE_FROM, wide_reach, wide_reach_by_storey
from hexfall_rules.engine.views import LevelRange


def reach_of(mover: Mover, budget: int) -> tuple[dict[Hex, int], dict[Place, int]]:
    """Returns the cost of each hex in reach and, on a map with storeys, of each place."""
    if not isinstance(mover, StoreyMover):
        return wide_reach(mover, budget) if budget >= WIDE_FROM else mover.reach(budget), {}
    is_wide = budget >= WIDE_FROM and mover.crosses_open_ground_evenly
    places = wide_reach_by_storey(mover, budget) if is_wide else mover.places_in_reach(budget)
    return cheapest_by_hex(places), places


def level_ranges(places: dict[Place, int], near: int) -> tuple[LevelRange, ...]:
    """Groups places by height. Those that cost at most `near` are near."""
    by_height: dict[float, tuple[list[Hex], list[Hex]]] = defaultdict(lambda: ([], []))
    for (cell, height), cost in places.items():
        nearer, further = by_height[height]
        (nearer if cost <= near else further).append(cell)
    return tuple(
        LevelRange(height, tuple(nearer), tuple(further))
        for height, (nearer, further) in sorted(by_height.items())
    )
