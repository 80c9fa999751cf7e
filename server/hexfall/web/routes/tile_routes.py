"""The route that serves a map's tiles, masked to what the requesting seat has explored."""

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


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    api = Blueprint("tiles", __name__, url_prefix="/api")

    @api.get("/tiles/<picture_id>/<int:level>/<int:column>/<int:row>")
    def tile(picture_id: str, level: int, column: int, row: int) -> Response:
        """Serves a tile. A GM may add `?map=ID` for an inactive map, or `?as=SEAT`."""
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
        picture, place = table.fight.board.picture, map_tiles.TileAddress(level, column, row)
        if not picture or picture.id != picture_id:
            abort(404, "There is no such picture.")
        explored = explored_by(table, seat)
        whole = store.pictures.tile(table_id, picture_id, place)
        if not whole:
            abort(404, "There is no such picture.")
        shown = (
            whole
            if explored is None
            else run_in_thread(tile_fog.mask_tile, whole, picture, place, explored)
        )
        headers = {} if shown == whole else {PARTIAL: "1"}
        return Response(shown, 200 if shown else 204, headers, map_tiles.MIME_TYPE)

    return api
