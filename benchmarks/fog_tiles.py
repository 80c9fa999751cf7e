"""Measures a player's move under fog with the picture's tiles that it brings, against 0.2.0's way.

Each side is a server of its own, and is sent the requests that its page would make.
"""

import base64
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import chain, groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec
import numpy as np

from benchmarks import tile_pictures
from benchmarks.clients import Client, keys_to, serving, table_of
from benchmarks.fog_costs import field, loaded, new_store, roam
from benchmarks.maps import Written
from benchmarks.result_rows import Row
from hexfall.images import map_tiles, tile_fog
from hexfall.images.map_tiles import TileAddress
from hexfall.images.shown_pixels import SQUARE, SQUARES_ACROSS, axes_of, shown_pixels
from hexfall.store.pictures import tile_id
from hexfall.store.store import Store
from hexfall.table.views import explored_by
from hexfall.web.routes.tile_routes import MAX_TILES_AT_ONCE, PARTIAL
from hexfall_rules.board.decor import Picture
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.sight.cell_mask import (
    CELL_HEIGHT,
    CELL_WIDTH,
    CellGrid,
    CellMask,
    Flags,
    subtract,
)

WIDTH, HEIGHT, PIXELS_A_HEX = 4000, 3000, 70
MOVES = 8
_X, _Y = WIDTH / PIXELS_A_HEX / 2, HEIGHT / PIXELS_A_HEX / 2
PICTURE = Picture("art", WIDTH, HEIGHT, Point(-_X, -_Y), Point(_X, -_Y), Point(-_X, _Y))
AXES = axes_of(PICTURE, 0)
PAINTED = np.zeros((6 * SQUARES_ACROSS, 8 * SQUARES_ACROSS), bool)
"""The squares that the page paints for a screen of 2880 by 1800, with 128 pixels to each side."""
PAINTED[472 // SQUARE : 2528 // SQUARE, 432 // SQUARE : 3568 // SQUARE] = True


class Move(NamedTuple):
    to: Hex
    gained: CellMask
    explored: CellMask


class Page:
    """A player's socket and requests. It counts the bytes of the updates and of the requests."""

    def __init__(self, stack: ExitStack, address: str, key: str) -> None:
        self._socket = stack.enter_context(closing(Client(address, key)))
        self._http = stack.enter_context(closing(HTTPConnection(address)))
        self._headers, self._deflater = {"Authorization": f"Bearer {key}"}, zlib.compressobj()
        self.bytes = 0
        self._partial = [place for place, _ in _by_tile(PAINTED)]

    def move(self, to: Hex) -> None:
        self._socket.send({"do": "move", "by": "hero-1", "to": to})
        update = self._socket.await_event('42["update"').encode()
        self._socket.await_answer()
        # A browser's socket is deflated, and this client's is not.
        self.bytes += len(self._deflater.compress(update) + self._deflater.flush(zlib.Z_SYNC_FLUSH))

    def fetch_tiles(self, move: Move) -> None:
        """The page of 0.2.0 fetched each partly fogged tile again if a block under it changed."""
        self._partial = [
            place
            for place in self._partial
            if not tile_fog.blocks_near(move.gained, AXES, [place]) or self._fetch_whole(place)
        ]

    def fetch_squares(self, move: Move) -> None:
        tiles = [
            {"column": place.column, "row": place.row, "runs": runs}
            for place, runs in _changed_squares(move)
        ]
        for first in range(0, len(tiles), MAX_TILES_AT_ONCE):
            body = {"level": 0, "tiles": tiles[first : first + MAX_TILES_AT_ONCE]}
            self._request("POST", "squares", json.dumps(body, separators=(",", ":")))

    def _fetch_whole(self, place: TileAddress) -> bool:
        return self._request("GET", "/".join(map(str, place)))

    def _request(self, method: str, part: str, body: str = "") -> bool:
        """Returns whether the answer is a partly fogged tile."""
        path = f"/api/tiles/{PICTURE.id}/{part}"
        self._http.request(method, path, body or None, self._headers)
        response = self._http.getresponse()
        image = response.read()
        if response.status > 204:
            raise RuntimeError(image)
        self.bytes += len(path) + len(body) + len(bytes(response.headers)) + len(image)
        return PARTIAL in response.headers


def _by_tile(squares: Flags) -> Iterator[tuple[TileAddress, Flags]]:
    tiles = squares.reshape(-1, SQUARES_ACROSS, squares.shape[1] // SQUARES_ACROSS, SQUARES_ACROSS)
    for row, column in np.argwhere(tiles.any((1, 3))).tolist():
        yield TileAddress(0, column, row), tiles[row, :, column].flatten()


def _changed_squares(move: Move) -> Iterator[tuple[TileAddress, str]]:
    """Yields the squares that the page asks for: on screen, near a new cell, and not blank."""
    grid, explored = CellGrid.of(move.gained), CellGrid.of(move.explored)
    stale = np.zeros_like(PAINTED)
    for row, column in np.argwhere(grid.cells) + np.array([grid.top, grid.left]):
        ys = (np.array([row - 1, row + 1]) * CELL_HEIGHT + _Y) * PIXELS_A_HEX / SQUARE
        xs = (np.array([column - 1, column + 1]) * CELL_WIDTH + _X) * PIXELS_A_HEX / SQUARE
        (top, bottom), (left, right) = (
            (each + np.array([0, 1])).clip(0).astype(int) for each in (ys, xs)
        )
        stale[top:bottom, left:right] = True
    for place, wanted in _by_tile(stale & PAINTED):
        corners = tile_fog.corners_of(place, np.flatnonzero(wanted))
        wanted[wanted.copy()] = shown_pixels(explored, AXES, *corners).any((1, 2))
        if wanted.any():
            runs = [0] if wanted[0] else []
            for _, alike in groupby(np.trim_zeros(wanted, "b")):
                full, rest = divmod(len(list(alike)), 255)
                runs += [255, 0] * full + [rest]
            yield place, base64.b64encode(bytes(runs)).decode()


def _moves(scenario: Written) -> Iterator[Move]:
    """Yields the hero's starting place, and then each move."""
    with ExitStack() as stack:
        live, _ = loaded(new_store(stack), scenario)
        was: CellMask = {}
        for seat in chain(["player-1"], roam(live, MOVES)):
            now = explored_by(live.table, seat, None) or {}
            yield Move(live.table.fight.tokens["hero-1"].at, subtract(now, was), now)
            was = now


def _cost(
    module: str, fetch: Callable[[Page, Move], None], scenario: Written, tiles: dict[str, bytes]
) -> tuple[float, float]:
    """Returns the kilobytes of a move, and the milliseconds of the server's processor."""
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        store = stack.enter_context(closing(Store(Path(folder))))
        key, _ = keys_to(store, table_of(scenario))
        access = store.keys.find(key)
        assert access and access.table_id
        store.pictures.save_all(access.table_id, tiles)
        server = stack.enter_context(serving(module, "serve", "--port", "0", "--data", folder))
        page = Page(stack, server.address, key)
        start, *moves = _moves(scenario)
        fetch(page, start)
        size, seconds = page.bytes, server.processor_seconds
        for move in moves:
            page.move(move.to)
            fetch(page, move)
        size, seconds = page.bytes - size, server.processor_seconds - seconds
    return size / 1000 / MOVES, 1000 * seconds / MOVES


def fog_tiles() -> Iterator[Row]:
    scenario = field(radius=35, walls=100, players=1, fog="sight")
    scenario["map"] |= {"corners": [[-_X, -_Y], [_X, _Y]], "picture": msgspec.to_builtins(PICTURE)}
    for paint in (tile_pictures.photograph, tile_pictures.drawing):
        cut = map_tiles.tiles_of(paint((WIDTH, HEIGHT)))
        tiles = {tile_id(PICTURE.id, place): tile for place, tile in cut}
        size, time = _cost("hexfall", Page.fetch_squares, scenario, tiles)
        old_size, old_time = _cost(
            "benchmarks.whole_tiles_server", Page.fetch_tiles, scenario, tiles
        )
        title, baseline = f"A move in fog on a {paint.__name__}, with its tiles", "Whole tiles"
        yield Row(title, size, baseline, old_size, 0.2, "kB")
        yield Row("The same, processor time", time, baseline, old_time, 0.2)
