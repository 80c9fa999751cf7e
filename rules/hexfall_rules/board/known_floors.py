"""A player's own copy of the floors, which has only the hexes of each that they have seen."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.cell_mask import Flags, Numbers
from hexfall_rules.board.features import Floor
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.rays import Codes, centres_of, codes_of, hex_of

Sees = Callable[[Numbers, Numbers, Numbers], Flags]
"""Returns whether each of many points, given by x, y and height, is in view."""


def update_known_floors(known_map: Board, board: Board, sees: Sees) -> Board:
    """Returns the known map with each hex of floor in view as it now is."""
    floors = dict(known_map.floors)
    gone = [(old, _missing_hexes(old, board.floors.get(key))) for key, old in floors.items()]
    for old, cells in _in_view(gone, sees):
        floors[old.id] = old.with_hexes(cell for cell in old.hexes if cell not in cells)
    news = [(floor, _new_hexes(floor, floors.get(key))) for key, floor in board.floors.items()]
    for floor, cells in _in_view(news, sees):
        floors[floor.id] = _known_part(floor, floors.get(floor.id), cells)
    # In the map's own order, which decides between two floors in one place.
    order = (key for key in board.floors | floors if key in floors)
    floors = {key: floors[key] for key in order if floors[key].hexes}
    return known_map if floors == known_map.floors else known_map.with_new_floors(floors)


def _in_view(parts: Sequence[tuple[Floor, Codes]], sees: Sees) -> list[tuple[Floor, set[Hex]]]:
    """Returns those of each floor's given hexes that are in view."""
    if not (parts := [(floor, codes) for floor, codes in parts if len(codes)]):
        return []
    codes = np.concatenate([codes for _, codes in parts])
    part = np.repeat(np.arange(len(parts)), [len(codes) for _, codes in parts])
    heights = np.array([floor.elevation for floor, _ in parts], float)[part]
    seen, found = sees(*centres_of(codes), heights), dict[int, set[Hex]]()
    for index, code in zip(part[seen].tolist(), codes[seen].tolist(), strict=True):
        found.setdefault(index, set()).add(hex_of(code))
    return [(parts[index][0], cells) for index, cells in found.items()]


def _missing_hexes(old: Floor, now: Floor | None) -> Codes:
    """Returns the hexes of a remembered floor that are no longer there."""
    there = now.hexes if now and now.elevation == old.elevation else ()
    return np.setdiff1d(codes_of(old.hexes), codes_of(there), assume_unique=True)


def _new_hexes(floor: Floor, old: Floor | None) -> Codes:
    """Returns the hexes of a floor that are not remembered as they are."""
    if not old or replace(old, hexes=floor.hexes, worn=floor.worn) != floor:
        return codes_of(floor.hexes)
    changed = {Hex.from_key(key) for key, _ in floor.worn.items() ^ old.worn.items()}
    known = tuple(cell for cell in old.hexes if cell not in changed) if changed else old.hexes
    return np.setdiff1d(codes_of(floor.hexes), codes_of(known), assume_unique=True)


def _known_part(floor: Floor, old: Floor | None, seen: set[Hex]) -> Floor:
    if not old or old.elevation != floor.elevation:
        old = replace(floor, hexes=(), worn={})
    worn = {key: left for key, left in old.worn.items() if Hex.from_key(key) not in seen}
    worn |= {key: left for key, left in floor.worn.items() if Hex.from_key(key) in seen}
    return replace(floor, hexes=(*old.hexes, *sorted(seen.difference(old.hexes))), worn=worn)
