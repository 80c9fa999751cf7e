"""Gives a player's own copy of the map the elevation of the ground under each floor on it."""

from msgspec.structs import replace

from hexfall_rules.board.board import Board


def with_ground_under_floors(known_map: Board, board: Board) -> Board:
    """Returns the known map with the true elevation, and nothing else, under its floors.

    An altitude is measured from the ground, so without this nobody would be standing on them.
    """
    if not known_map.floors or (board.is_level and known_map.is_level):
        return known_map
    changes = {
        cell: replace(known_map.ground_at(cell), elevation=board.elevation(cell))
        for cell in board.uneven_hexes | known_map.uneven_hexes
        if cell in known_map.floor_index and known_map.elevation(cell) != board.elevation(cell)
    }
    return known_map.with_ground(dict(sorted(changes.items()))) if changes else known_map
