"""Maps coming in and going out as files."""

from functools import partial

from flask import Blueprint, Response, request

from hexfall import scenario
from hexfall.store.keys import Access
from hexfall.store.store import Store
from hexfall.web.api import key_holder, new_key, reply
from hexfall.web.runtime import aside
from hexfall.web.sockets import Hall


def routes(store: Store, hall: Hall) -> Blueprint:
    api = Blueprint("maps", __name__, url_prefix="/api")
    holder = partial(key_holder, store)

    @api.post("/tables/from-file")
    def make_table_from_file() -> Response:
        holder("host")
        table = aside(scenario.read_scenario, request.stream.read(scenario.MOST_BYTES + 1)).table
        return new_key(store, Access("gm", store.create(table)))

    @api.get("/encounters")
    def encounters() -> Response:
        ruleset = hall.table(str(holder("gm").table_id)).table.ruleset
        tables = {name: each.table for name, each in scenario.bundled().items()}
        return reply({name: each.title for name, each in tables.items() if each.ruleset == ruleset})

    @api.post("/map")
    def change_map_from_file() -> Response:
        table = hall.table(str(holder("gm").table_id))
        document = aside(scenario.document_of, request.stream.read(scenario.MOST_BYTES + 1))
        return reply(table.carry_out(None, {"do": "change_map", "to": document}))

    return api
