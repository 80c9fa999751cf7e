"""Lets a player plan a walk across a floor that they have not seen, as in the dark."""

from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import Hex, within
from hexfall_rules.board.sight.cell_mask import CellMask, contains
from hexfall_rules.board.sight.storey_cells import level_at
from hexfall_rules.board.surfaces import floor_underfoot

# The room to go round something, beyond the straight way to the furthest stop.
DETOUR = 3
MAX_RADIUS = 40


def with_assumed_floor(known: Board, explored: CellMask, body: Figure, stops: list[Hex]) -> Board:
    """Returns a known map on which the floor underfoot goes on over the unexplored hexes.

    The map is unchanged if every stop is known. The move itself ends where the real floor does.
    """
    if not (spot := floor_underfoot(known, body.at, body.feet(known))):
        return known
    floor = spot.floor

    def is_unknown(cell: Hex) -> bool:
        if any(abs(level - floor.elevation) < 1 for level in known.floor_index.get(cell, ())):
            return False
        return not contains(explored, cell.centre, level_at(known, cell, floor.elevation))

    if not any(map(is_unknown, stops)):
        return known
    radius = min(MAX_RADIUS, DETOUR + max(map(body.at.steps_to, stops)))
    more = (cell for cell in within(body.at, radius) if cell in known and is_unknown(cell))
    wider = replace(floor, hexes=(*floor.hexes, *more))
    return known.with_new_floors(known.floors | {floor.id: wider})
