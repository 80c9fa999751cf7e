"""Finds the same hexes as `Mover.reach`, in the same order, but quickly for a long move.

A set of hexes is the bits of one integer, so a whole ring steps over open ground in six shifts.
"""

from functools import lru_cache

import numpy as np

from hexfall_rules.board.hexes import DIRECTIONS, Hex
from hexfall_rules.board.open_ground import OpenGround
from hexfall_rules.board.paths import Mover

WIDE_FROM = 12
"""The least movement budget for which this search is quicker than `Mover.reach`."""


@lru_cache(maxsize=4)
def _square(corner: Hex, side: int) -> list[Hex]:
    """Returns the hexes of a range of q and r, in order. A hex's index there is its bit."""
    return [Hex(corner.q + q, corner.r + r) for q in range(side) for r in range(side)]


def _bits(hexes: int) -> list[int]:
    if not hexes:
        return []
    packed = np.frombuffer(hexes.to_bytes(hexes.bit_length() // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(bool).nonzero()[0].tolist()


def _open_hexes(mover: Mover, cells: list[Hex], side: int) -> int:
    """Returns the hexes of the square that are open ground, with nobody on them."""
    ground, (left, top) = mover.board.derived(OpenGround), cells[0]
    grid = np.zeros((side, side), bool)
    for row in range(side):
        for _, first, last, is_open in ground.row(top + row):
            if is_open and last >= left:
                grid[max(first - left, 0) : last - left + 1, row] = True
    for q, r in filter(mover.crowd, cells):
        grid[q - left, r - top] = False
    return int.from_bytes(np.packbits(grid, bitorder="little").tobytes(), "little")


def wide_reach(mover: Mover, budget: int) -> dict[Hex, int]:
    side = 2 * budget + 1
    cells = _square(mover.body.at.minus(Hex(budget, budget)), side)
    steps = [step.q * side + step.r for step in DIRECTIONS]
    plain = _open_hexes(mover, cells, side)
    rings, done = [1 << len(cells) // 2, *[0] * budget], 0
    found: dict[Hex, int] = {}
    is_checked = False
    for cost, ring in enumerate(rings):
        ring &= ~done
        done |= ring
        easy, hard = ring & plain, _bits(ring & ~plain)
        found.update(dict.fromkeys(map(cells.__getitem__, _bits(ring)), cost))
        for bit in hard if mover.body.size == 1 else _bits(ring):
            if not mover.can_stop_at(cells[bit]):
                del found[cells[bit]]
        if cost == budget:
            break
        tries = [(bit, bit + step) for bit in hard for step in steps]
        for step in steps:
            ahead = (easy << step if step > 0 else easy >> -step) & ~done
            if not is_checked and (opened := ahead & plain):
                end, is_checked = opened.bit_length() - 1, True
                if mover.step_cost(cells[end - step], cells[end]) != 1:
                    return mover.reach(budget)  # such as a swimmer, on dry land
            rings[cost + 1] |= ahead & plain
            tries += ((bit - step, bit) for bit in _bits(ahead & ~plain))
        for start, end in tries:
            if not (done | rings[cost + 1]) >> end & 1:
                price = mover.step_cost(cells[start], cells[end])
                if price and cost + price <= budget:
                    rings[cost + price] |= 1 << end
    return found
