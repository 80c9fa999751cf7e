"""The host's tables: listing, deleting and bringing back, and each as one file."""

from flask import Blueprint, Response, abort

from hexfall.store import erasing
from hexfall.store.keys import Access
from hexfall.store.store import Store
from hexfall.web.api import Stored, key_holder, new_key, reply
from hexfall.web.sockets import Hall


def routes(store: Store, hall: Hall) -> Blueprint:
    api = Blueprint("tables", __name__, url_prefix="/api")

    def require(found: bool, kind: str = "table") -> None:
        if not found:
            abort(404, f"There is no such {kind}.")

    @api.get("/tables")
    def listed() -> Response:
        key_holder(store, "host")
        return reply(Stored(store.listed(), erasing.deleted(store)))

    @api.post("/tables/<table_id>/gm-link")
    def gm_link(table_id: str) -> Response:
        key_holder(store, "host")
        require(store.has(table_id))
        return new_key(store, Access("gm", table_id))

    @api.post("/tables/<table_id>/delete")
    def delete(table_id: str) -> Response:
        key_holder(store, "host")
        require(store.delete(table_id))
        hall.show_out_stopped()
        return reply({})

    @api.post("/tables/<table_id>/undelete")
    def undelete(table_id: str) -> Response:
        key_holder(store, "host")
        require(erasing.bring_back(store, table_id), "deleted table")
        return reply({})

    return api
