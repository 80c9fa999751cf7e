"""The tiles of a map's picture, each as far as the seat that asks has explored it."""

from flask import Blueprint, Response, abort, request

from hexfall import art, masking
from hexfall.store.store import Store
from hexfall.table import atlas
from hexfall.table.views import explored_by
from hexfall.web.api import key_holder
from hexfall.web.runtime import aside
from hexfall.web.sockets import Hall

PARTIAL = "Hexfall-Partial"
"""The header of a tile that will grow as the seat explores."""


def routes(store: Store, hall: Hall) -> Blueprint:
    api = Blueprint("tiles", __name__, url_prefix="/api")

    @api.get("/tiles/<picture_id>/<int:level>/<int:column>/<int:row>")
    def tile(picture_id: str, level: int, column: int, row: int) -> Response:
        """A GM may add `?map=ID` for a map that is not in play, or `?as=SEAT`."""
        access = key_holder(store, "gm", "player")
        table_id, seat, map_id = str(access.table_id), access.seat, None
        live = hall.table(table_id)
        live.catch_up(store.last_seq(table_id))  # another worker may have told the browser of more
        if seat is None and (seat := request.args.get("as")) is not None:
            live.table.require_seat(seat)
        elif seat is None:
            map_id = request.args.get("map")
        table = atlas.opened(live.table, map_id)
        picture, place = table.fight.board.picture, art.Place(level, column, row)
        if not picture or picture.id != picture_id:
            abort(404, "There is no such picture.")
        explored = explored_by(table, seat)
        whole = store.pictures.tile(table_id, picture_id, place)
        if not whole:
            abort(404, "There is no such picture.")
        shown = (
            whole if explored is None else aside(masking.masked, whole, picture, place, explored)
        )
        headers = {} if shown == whole else {PARTIAL: "1"}
        return Response(shown, 200 if shown else 204, headers, art.MIME_TYPE)

    return api
