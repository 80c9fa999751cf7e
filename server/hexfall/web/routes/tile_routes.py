"""The routes that serve a map's tiles, masked to what the requesting seat has explored."""

from typing import Annotated

from flask import Blueprint, Response, abort, request
from msgspec import Meta

from hexfall.images import map_tiles, tile_fog, tile_squares
from hexfall.images.map_tiles import TileAddress
from hexfall.images.shown_pixels import SQUARES_ACROSS
from hexfall.store.keys import Access
from hexfall.store.store import Store
from hexfall.table import maps
from hexfall.table.views import explored_by
from hexfall.web.routes.api import authenticate, body
from hexfall.web.routes.http_quota import spend
from hexfall.web.runtime import run_in_thread
from hexfall.web.sockets.socket_server import SocketServer
from hexfall_rules.board.decor import Picture
from hexfall_rules.board.sight.cell_mask import CellMask
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Count, Value

PARTIAL = "Hexfall-Partial"
"""The header that marks a tile as partly masked, and so still likely to change."""
MAX_TILES_AT_ONCE = 16
MAX_BODY = 100_000
NO_PICTURE = "There is no such picture."


class WantedTile(Value, frozen=True):
    column: Count
    row: Count
    runs: bytes
    """How many of its squares to skip and to take, in turn."""


class WantedSquares(Value, frozen=True):
    level: Count
    tiles: Annotated[list[WantedTile], Meta(min_length=1, max_length=MAX_TILES_AT_ONCE)]


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    api = Blueprint("tiles", __name__, url_prefix="/api")

    def find_picture(access: Access, picture_id: str) -> tuple[Picture, CellMask | None]:
        """Returns a picture, and what the seat has explored of its storey if there is fog.

        A GM may add `?map=ID` for an inactive map, or `?as=SEAT`.
        """
        table_id, seat, map_id = str(access.table_id), access.seat, None
        live = socket_server.table(table_id)
        # The browser may have had a newer update from another worker.
        live.catch_up(store.last_seq(table_id))
        if seat is None and (seat := request.args.get("as")) is not None:
            live.table.require_seat(seat)
        elif seat is None:
            map_id = request.args.get("map")
        table = maps.open_map(live.table, map_id)
        if not (found := table.fight.board.picture_by_id(picture_id)):
            abort(404, NO_PICTURE)
        base, picture = found
        explored = explored_by(table, seat, base)
        if base is not None and explored == {}:  # that the storey exists is a secret too
            abort(404, NO_PICTURE)
        return picture, explored

    def find_tile(access: Access, picture: Picture, place: TileAddress) -> bytes:
        whole = store.pictures.tile(str(access.table_id), picture.id, place)
        return whole or abort(404, NO_PICTURE)

    @api.get("/tiles/<picture_id>/<int:level>/<int:column>/<int:row>")
    def tile(picture_id: str, level: int, column: int, row: int) -> Response:
        access, place = authenticate(store, "gm", "player"), TileAddress(level, column, row)
        picture, explored = find_picture(access, picture_id)
        shown: bytes | None
        shown = whole = find_tile(access, picture, place)
        if explored is not None:
            shown = run_in_thread(tile_fog.mask_tile, whole, picture, place, explored)
        headers = {} if shown == whole else {PARTIAL: "1"}
        return Response(shown, 200 if shown else 204, headers, map_tiles.MIME_TYPE)

    @api.post("/tiles/<picture_id>/squares")
    def squares(picture_id: str) -> Response:
        """Serves some squares of several tiles, packed in one image. Each tile counts as a read."""
        access = authenticate(store, "gm", "player", spending="reads")
        asked = body(WantedSquares, MAX_BODY)
        for _ in asked.tiles[1:]:
            spend(access, "reads")
        picture, explored = find_picture(access, picture_id)
        wanted = []
        for each in asked.tiles:
            if sum(each.runs) > SQUARES_ACROSS**2 or not any(each.runs[1::2]):
                raise Refusal(f'"runs" must take some of a tile\'s {SQUARES_ACROSS**2} squares.')
            place = TileAddress(asked.level, each.column, each.row)
            whole = find_tile(access, picture, place)
            chosen = tile_squares.squares_from_runs(each.runs)
            wanted.append(tile_squares.TileSquares(place, whole, chosen))
        packed = run_in_thread(tile_squares.pack_squares, wanted, picture, explored)
        return Response(packed, mimetype=map_tiles.MIME_TYPE)

    return api
