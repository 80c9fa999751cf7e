"""Measures the picture's tiles that a player's move brings under fog, as the page asks for them."""

from collections.abc import Iterator
from contextlib import ExitStack
from time import process_time

import numpy as np
from PIL import Image

from benchmarks.fog_costs import field, loaded, new_store, roam
from benchmarks.result_rows import Row
from hexfall.images import map_tiles, tile_fog
from hexfall.images.map_tiles import TILE_SIZE, TileAddress
from hexfall.images.tile_fog import SQUARE
from hexfall.table.views import explored_by
from hexfall_rules.board.cell_mask import CELL_HEIGHT, CELL_WIDTH, CellGrid, CellMask, subtract
from hexfall_rules.board.decor import Picture
from hexfall_rules.board.hexes import Point

WIDTH, HEIGHT, PIXELS_A_HEX = 4000, 3000, 70
MOVES = 6
_X, _Y = WIDTH / PIXELS_A_HEX / 2, HEIGHT / PIXELS_A_HEX / 2
PICTURE = Picture("art", WIDTH, HEIGHT, Point(-_X, -_Y), Point(_X, -_Y), Point(-_X, _Y))


def painted_tile() -> bytes:
    """Noise at several scales, which compresses about as a painted map does."""
    chance, pixels = np.random.default_rng(1), np.zeros((TILE_SIZE, TILE_SIZE, 3))
    for side, weight in ((8, 0.5), (64, 0.3), (256, 0.2)):
        noise = Image.fromarray(chance.integers(0, 256, (side, side, 3), np.uint8))
        pixels += weight * np.asarray(noise.resize((TILE_SIZE, TILE_SIZE)))
    return map_tiles.encode_image(Image.fromarray(pixels.astype(np.uint8)))


def _stale_squares(gained: CellMask) -> Iterator[tuple[TileAddress, bytes]]:
    """Yields each full-size tile that has changed, with the squares that the page would mark."""
    grid, across = CellGrid.of(gained), TILE_SIZE // SQUARE
    places = [place for place in map_tiles.tile_addresses((WIDTH, HEIGHT)) if not place.level]
    stale = np.zeros(((places[-1].row + 1) * across, (places[-1].column + 1) * across), bool)
    for row, column in np.argwhere(grid.cells) + np.array([grid.top, grid.left]):
        ys = (np.array([row - 1, row + 1]) * CELL_HEIGHT + _Y) * PIXELS_A_HEX / SQUARE
        xs = (np.array([column - 1, column + 1]) * CELL_WIDTH + _X) * PIXELS_A_HEX / SQUARE
        (top, bottom), (left, right) = (
            (each + np.array([0, 1])).clip(0).astype(int) for each in (ys, xs)
        )
        stale[top:bottom, left:right] = True
    for place in places:
        squares = stale[place.row * across :, place.column * across :][:across, :across]
        if squares.any():
            yield place, np.packbits(squares).tobytes()


def fog_tiles() -> Iterator[Row]:
    tile, scenario = painted_tile(), field(radius=35, walls=100, players=1, fog="sight")
    scenario["map"]["corners"] = [[-_X, -_Y], [_X, _Y]]
    kilobytes, times = [0.0, 0.0], [0.0, 0.0]
    with ExitStack() as stack:
        live, _ = loaded(new_store(stack), scenario)
        was = explored_by(live.table, "player-1", None) or {}
        for seat in roam(live, MOVES):
            now = explored_by(live.table, seat, None) or {}
            for place, stale in _stale_squares(subtract(now, was)):
                for which, squares in enumerate((stale, None)):
                    start = process_time()
                    part = tile_fog.mask_tile(tile, PICTURE, place, now, squares)
                    times[which] += 1000 * (process_time() - start) / MOVES
                    kilobytes[which] += len(part.image if part else b"") / 1000 / MOVES
            was = now
    title, baseline = "The tiles that a move in fog brings", "Each changed tile whole"
    yield Row(title, kilobytes[0], baseline, kilobytes[1], 0.3, "kB")
    yield Row("The same, processor time", times[0], baseline, times[1], 0.7)
