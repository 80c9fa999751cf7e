"""Under fog, a browser can ask for only some squares of a tile, and never gets more by it."""

import base64

import numpy as np

from hexfall.images.map_tiles import TILE_SIZE
from hexfall.images.tile_fog import SQUARE
from tests.server.files.test_map_files import HALVES, pixels, play_on, tile


def in_tile(response):
    left, top = map(int, response.headers["Hexfall-Offset"].split(","))
    whole, part = np.zeros((TILE_SIZE, TILE_SIZE, 4), int), pixels(response)
    whole[top : top + part.shape[0], left : left + part.shape[1]] = part
    return whole


def test_squares_are_that_part_of_the_masked_tile(table):
    picture = play_on(table, HALVES)
    table.gm.do("place", target="ace", to=[-2, 0])
    table.gm.do("fog", mode="sight")
    chosen = np.zeros((TILE_SIZE // SQUARE,) * 2, bool)
    chosen[5:9, 3:] = True
    squares = base64.urlsafe_b64encode(np.packbits(chosen)).decode()
    whole, part = (in_tile(tile(table, "ann", picture, **q)) for q in ({}, {"squares": squares}))
    asked = chosen.repeat(SQUARE, 0).repeat(SQUARE, 1)
    assert 0 < (part[asked][:, 3] > 0).mean() < 1
    assert (part[asked][:, 3] == whole[asked][:, 3]).all()
    assert abs(part - whole)[asked & (whole[..., 3] == 255)].mean() < 3
    assert not (part[..., 3] > whole[..., 3]).any() and not part[: 4 * SQUARE, :, 3].any()

    nothing = base64.urlsafe_b64encode(np.packbits(chosen & False)).decode()
    assert tile(table, "ann", picture, squares=nothing).status_code == 204
    for wrong in ("", "é", squares[:-4], squares[:-1]):
        assert "512 bytes" in tile(table, "ann", picture, squares=wrong).json()["error"]
