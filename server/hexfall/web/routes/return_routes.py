"""The routes by which a player asks for their seat again, and the GM answers."""

from flask import Blueprint, Response

from hexfall.store.store import Store
from hexfall.web import runtime
from hexfall.web.routes.api import body, own_table, reply
from hexfall.web.routes.link_routes import Player
from hexfall.web.sockets.socket_server import SocketServer
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Id, Value


class Answer(Value, frozen=True):
    id: Id
    let_in: bool


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    api = Blueprint("returns", __name__, url_prefix="/api")
    # Counting and storing are two steps, and PostgreSQL's driver yields between them.
    asking = runtime.lock()

    @api.post("/seat-requests")
    def ask() -> Response:
        table_id, seat = own_table(store, "invitation"), body(Player).seat
        taken = socket_server.table(table_id).table.seats.get(seat)
        if not taken or taken.watches:
            raise Refusal("Nobody has that seat at this table.")
        with asking:
            key = store.seat_requests.ask(table_id, seat)
        socket_server.announce_seat_requests(table_id)
        return reply({"table": table_id, "key": key}, 201)

    @api.get("/seat-requests")
    def waiting() -> Response:
        return reply(store.seat_requests.waiting(own_table(store)))

    @api.post("/seat-requests/answer")
    def answer() -> Response:
        table_id, given = own_table(store), body(Answer)
        store.seat_requests.answer(table_id, given.id, given.let_in)
        socket_server.announce_seat_requests(table_id)
        return reply({})

    return api
