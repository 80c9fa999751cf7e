"""Finds the same places as a mover's own search for its reach, but quickly for a long move.

A set of hexes is the bits of one integer, so a whole ring steps over open ground in six shifts.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from hexfall_rules.board.hexes import DIRECTIONS, Hex
from hexfall_rules.board.movement.open_ground import Floors, OpenGround
from hexfall_rules.board.movement.paths import Mover, Place
from hexfall_rules.board.movement.storey_paths import StoreyMover
from hexfall_rules.board.movement.storey_search import Step

WIDE_FROM = 12
"""The least movement budget for which this search is quicker than a mover's own."""


class _Ways(NamedTuple):
    """How a mover gets about. On a map with no storeys, every place has one height."""

    start: Place
    keeps_level: bool
    steps_into: Callable[[Place, Hex], Sequence[Step]]
    climbs_from: Callable[[Place], Sequence[Step]]
    can_rest_at: Callable[[Place], bool]


def wide_reach(mover: Mover, budget: int) -> dict[Hex, int]:
    """Returns what `Mover.reach` does, in the same order."""

    def steps_into(start: Place, cell: Hex) -> Sequence[Step]:
        return [(0, cost)] if (cost := mover.step_cost(start.cell, cell)) else []

    start = Place(mover.body.at, 0)
    ways = _Ways(start, True, steps_into, lambda _: (), lambda at: mover.can_stop_at(at.cell))
    found: dict[Hex, int] = {}
    for cost, _, cells in _rings(mover, ways, budget):
        found.update(zip(cells, repeat(cost)))
    return found


def wide_reach_by_storey(mover: StoreyMover, budget: int) -> dict[Place, int]:
    """Returns what `StoreyMover.places_in_reach` does."""
    ways = _Ways(
        mover.start, mover.keeps_level, mover.steps_into, mover.climbs_from, mover.can_rest_at
    )
    rings = _rings(mover, ways, budget)
    return {Place(cell, height): cost for cost, height, cells in rings for cell in cells}


def _rings(mover: Mover, ways: _Ways, budget: int) -> Iterator[tuple[int, float, Iterator[Hex]]]:
    """Yields a cost, a height, and the hexes where a move of that cost can end, cheapest first."""
    side = 2 * budget + 1
    cells = _square(mover.body.at.minus(Hex(budget, budget)), side)
    shifts = [step.q * side + step.r for step in DIRECTIONS]
    regions = _open_hexes(mover, cells, side)

    @cache
    def plain_at(height: float) -> int:
        return sum(each for each in regions if _is_plain(ways, each, height, cells, side))

    rings = [defaultdict[float, int](int) for _ in range(budget + 1)]
    rings[0][ways.start.height] = 1 << len(cells) // 2
    done = defaultdict[float, int](int)

    def reach(bit: int, cost: int, steps: Sequence[Step]) -> None:
        for height, price in steps:
            if cost + price <= budget:
                rings[cost + price][height] |= 1 << bit

    for cost, by_height in enumerate(rings):
        while by_height:
            height, ring = by_height.popitem()
            ring &= ~done[height]
            done[height] |= ring
            plain = plain_at(height)
            easy, hard, ends = ring & plain, _bits(ring & ~plain), ring
            for bit in hard if mover.body.size == 1 else _bits(ring):
                if not ways.can_rest_at(Place(cells[bit], height)):
                    ends ^= 1 << bit
            yield cost, height, map(cells.__getitem__, _bits(ends))
            for bit in hard:
                reach(bit, cost, ways.climbs_from(Place(cells[bit], height)))
            if cost == budget:
                continue
            tries = [(bit, bit + shift) for bit in hard for shift in shifts]
            for shift in shifts:
                ahead = easy << shift if shift > 0 else easy >> -shift
                rings[cost + 1][height] |= ahead & plain
                tries += ((bit - shift, bit) for bit in _bits(ahead & ~plain))
            for start, end in tries:
                is_reached = (done[height] | rings[cost + 1][height]) >> end & 1
                if not (is_reached and ways.keeps_level):
                    reach(end, cost, ways.steps_into(Place(cells[start], height), cells[end]))


@lru_cache(maxsize=4)
def _square(corner: Hex, side: int) -> list[Hex]:
    """Returns the hexes of a range of q and r, in order. A hex's index there is its bit."""
    return [Hex(corner.q + q, corner.r + r) for q in range(side) for r in range(side)]


def _bits(hexes: int) -> list[int]:
    if not hexes:
        return []
    packed = np.frombuffer(hexes.to_bytes(hexes.bit_length() // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(bool).nonzero()[0].tolist()


def _open_hexes(mover: Mover, cells: list[Hex], side: int) -> list[int]:
    """Returns the square's open hexes with nobody on them, as one set for each stack of floors."""
    ground, (left, top) = mover.board.derived(OpenGround), cells[0]
    numbers: dict[Floors, int] = {}
    grid = np.full((side, side), -1)
    for row in range(side):
        for r, first, last, is_open in ground.row(top + row):
            if is_open and last >= left:
                number = numbers.setdefault(ground.floors(r).get(first, ()), len(numbers))
                grid[max(first - left, 0) : last - left + 1, row] = number
    for q, r in filter(mover.crowd, cells):
        grid[q - left, r - top] = -1
    packed = (np.packbits(grid == number, bitorder="little") for number in numbers.values())
    return [int.from_bytes(each.tobytes(), "little") for each in packed]


def _is_plain(ways: _Ways, region: int, height: float, cells: list[Hex], side: int) -> bool:
    """Whether steps in a region are level, and cost 1. One step shows it, as they are all alike."""
    if not (with_a_neighbour := region & region >> side):
        return False
    bit = with_a_neighbour.bit_length() - 1
    place = Place(cells[bit], height)
    is_level = list(ways.steps_into(place, cells[bit + side])) == [(height, 1)]
    return is_level and ways.can_rest_at(place) and not ways.climbs_from(place)
