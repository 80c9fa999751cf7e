"""Runs Hexfall with the masking of release 0.2.0, as the baseline of `fog_tiles`.

That release decoded, masked and encoded a whole tile for each request.
"""

import io
from functools import lru_cache

import numpy as np
from PIL import Image

from hexfall.cli import main
from hexfall.images import map_tiles, tile_fog
from hexfall.images.map_tiles import TILE_SIZE, TileAddress
from hexfall.images.shown_pixels import BLEED_PIXELS, Axis
from hexfall_rules.board.sight.cell_mask import CellGrid


@lru_cache(tile_fog.CACHE_SIZE)
def mask_whole_tile(
    tile: bytes, axes: tuple[Axis, Axis], place: TileAddress, near: frozenset[tuple[str, bytes]]
) -> bytes | None:
    image, grid = Image.open(io.BytesIO(tile)), CellGrid.of(dict(near))
    origin, across, down = np.array(axes).T
    corner = origin + TILE_SIZE * (place.column * across + place.row * down)
    columns, rows = np.arange(image.width), np.arange(image.height)
    centres = np.outer(columns + 0.5, across) + (np.outer(rows + 0.5, down) + corner)[:, None]
    reach = (0.5 + BLEED_PIXELS) * (abs(across) + abs(down))
    low, high = np.floor(centres - reach).astype(int), np.floor(centres + reach).astype(int)

    height, width = grid.cells.shape
    sums = np.pad(grid.cells, (1, 0)).cumsum(0, np.int32).cumsum(1, np.int32)
    left, right = ((x - grid.left).clip(0, width) for x in (low[..., 0], high[..., 0] + 1))
    top, bottom = ((y - grid.top).clip(0, height) for y in (low[..., 1], high[..., 1] + 1))
    found = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    spans = high - low + 1

    x, y = corner
    cells = Image.fromarray(np.pad(grid.cells, 1).astype(np.uint8) * 255)
    matrix = across[0], down[0], x - grid.left + 1, across[1], down[1], y - grid.top + 1
    smooth = cells.transform(image.size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    faded = np.asarray(smooth.point(lambda value: max(0, min(255, (value - 130) * 2.2))))
    opacity = (found == spans[..., 0] * spans[..., 1]) * faded
    if opacity.min() == 255:
        return tile
    if not opacity.any():
        return None
    pixels = np.dstack([np.asarray(image.convert("RGB")), opacity])
    pixels[opacity == 0] = 0
    return map_tiles.encode_image(Image.fromarray(pixels))


if __name__ == "__main__":
    assert tile_fog._mask_tile, "the function to replace has been renamed"
    tile_fog._mask_tile = mask_whole_tile
    main()
