"""The routes by which the GM makes links, revokes them and removes players."""

from flask import Blueprint, Response

from hexfall.store.keys import Access
from hexfall.store.store import Store
from hexfall.table import seats
from hexfall.web.routes.api import body, new_key, own_table, reply
from hexfall.web.sockets.socket_server import SocketServer
from hexfall_rules.values import Id, Value


class Player(Value, frozen=True):
    seat: Id


class Renewal(Value, frozen=True, kw_only=True):
    renew: bool = False
    """Whether to revoke every earlier link to the seat."""


class SeatLink(Renewal, frozen=True):
    seat: Id


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    links = Blueprint("links", __name__, url_prefix="/api")

    def access_to_seat(table_id: str, seat: str) -> Access:
        socket_server.table(table_id).table.require_seat(seat)
        return Access("player", table_id, seat)

    def revoke(access: Access) -> None:
        store.keys.revoke(access)
        socket_server.disconnect_revoked()

    def stop_inviting(table_id: str) -> None:
        store.keys.revoke(Access("invitation", table_id))
        store.seat_requests.clear(table_id)
        socket_server.announce_seat_requests(table_id)

    @links.post("/invitation")
    def invite() -> Response:
        return new_key(store, Access("invitation", own_table(store)))

    @links.post("/close-invitation")
    def close_invitation() -> Response:
        stop_inviting(own_table(store))
        return reply({})

    @links.post("/seat-link")
    def seat_link() -> Response:
        table_id, wanted = own_table(store), body(SeatLink)
        access = access_to_seat(table_id, wanted.seat)
        if wanted.renew:
            revoke(access)
        return new_key(store, access)

    @links.post("/spectator-link")
    def spectator_link() -> Response:
        table_id, wanted = own_table(store), body(Renewal)
        seat = socket_server.table(table_id).apply(seats.add_spectators).result
        access = Access("player", table_id, seat)
        if wanted.renew:
            revoke(access)
        return new_key(store, access)

    @links.post("/stop-spectators")
    def stop_spectators() -> Response:
        live = socket_server.table(table_id := own_table(store))
        for seat in live.table.spectators:
            revoke(Access("player", table_id, seat))
            live.unseat(seat)
        return reply({})

    @links.post("/renew-gm-link")
    def renew_gm_link() -> Response:
        revoke(access := Access("gm", own_table(store)))
        return new_key(store, access)

    @links.post("/remove-player")
    def remove_player() -> Response:
        table_id, seat = own_table(store), body(Player).seat
        access = access_to_seat(table_id, seat)
        stop_inviting(table_id)  # or the removed player could join again
        revoke(access)
        socket_server.table(table_id).unseat(seat)
        return reply({})

    return links
