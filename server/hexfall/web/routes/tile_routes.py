"""The route that serves a map's tiles, masked to what the requesting seat has explored."""

import base64
from contextlib import suppress

from flask import Blueprint, Response, abort, request

from hexfall.images import map_tiles, tile_fog
from hexfall.store.store import Store
from hexfall.table import maps
from hexfall.table.views import explored_by
from hexfall.web.routes.api import authenticate
from hexfall.web.runtime import run_in_thread
from hexfall.web.sockets.socket_server import SocketServer

PARTIAL = "Hexfall-Partial"
"""The header that marks a tile as partly masked, and so still likely to change."""
OFFSET = "Hexfall-Offset"
"""The header that says where in its tile an image lies, in pixels across and down."""


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    api = Blueprint("tiles", __name__, url_prefix="/api")

    @api.get("/tiles/<picture_id>/<int:level>/<int:column>/<int:row>")
    def tile(picture_id: str, level: int, column: int, row: int) -> Response:
        """Serves a tile. A GM may add `?map=ID` for an inactive map, or `?as=SEAT`.

        Under fog, `?squares=` asks for only a part of the tile.
        """
        access = authenticate(store, "gm", "player")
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
            abort(404, "There is no such picture.")
        (base, picture), place = found, map_tiles.TileAddress(level, column, row)
        explored = explored_by(table, seat, base)
        if base is not None and explored == {}:  # that the storey exists is a secret too
            abort(404, "There is no such picture.")
        whole = store.pictures.tile(table_id, picture_id, place)
        if not whole:
            abort(404, "There is no such picture.")
        if explored is None:
            return Response(whole, 200, mimetype=map_tiles.MIME_TYPE)
        part = run_in_thread(tile_fog.mask_tile, whole, picture, place, explored, _squares())
        if not part:
            return Response(None, 204, {PARTIAL: "1"})
        headers = {} if part.image == whole else {PARTIAL: "1", OFFSET: f"{part.left},{part.top}"}
        return Response(part.image, 200, headers, map_tiles.MIME_TYPE)

    return api


def _squares() -> bytes | None:
    if (text := request.args.get("squares")) is None:
        return None
    squares = b""
    with suppress(ValueError):
        squares = base64.urlsafe_b64decode(text)
    if len(squares) != tile_fog.SQUARES_BYTES:
        abort(400, f'"squares" must be {tile_fog.SQUARES_BYTES} bytes, in base 64 for URLs.')
    return squares
