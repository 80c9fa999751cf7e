"""The routes used before taking a seat (making tables and joining), and helpers for all routes."""

from functools import partial
from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Response, abort, request
from msgspec.structs import replace
from werkzeug.exceptions import RequestEntityTooLarge

from hexfall.scenarios import scenario_reader
from hexfall.store import deletion
from hexfall.store.keys import Access, Role
from hexfall.store.seat_requests import code_of
from hexfall.store.store import Store, TableListing
from hexfall.table.change_map import BLANK
from hexfall.table.decide import with_preset
from hexfall.table.messages import TableView
from hexfall.table.roster import free_heroes
from hexfall.table.state import AnyTable
from hexfall.table.views import SeatView
from hexfall.web.routes.http_quota import SMALL_BODY, Kind, spend
from hexfall.web.sockets.socket_server import SocketServer
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import read_form
from hexfall_rules.values import Id, Label, Value

V = TypeVar("V")

NOT_KNOWN = (
    "This link's key is not known here. It was cut short, it has been stopped, "
    "or its table has been deleted."
)


class Encounter(Value, frozen=True):
    id: str
    description: str
    picture: TableView


class StoredTables(Value, frozen=True):
    tables: list[TableListing]
    deleted: list[TableListing]


class Lobby(StoredTables, frozen=True, tag="host"):
    encounters: list[Encounter]


class FreeHero(Value, frozen=True):
    seat: str
    name: str
    about: str
    icon: str
    colour: str | None
    portrait: str


class Invitation(Value, frozen=True, tag="invitation"):
    table: str
    title: str
    heroes: list[FreeHero]
    players: dict[str, str]
    """The name at each taken seat, for a player who is coming back."""


class Returning(Value, frozen=True, tag="returning"):
    """A request to come back that the GM has not granted."""

    code: str
    is_refused: bool


class SeatInfo(Value, frozen=True, tag="seat"):
    table: str


KeyInfo = Lobby | Invitation | Returning | SeatInfo


class NewTable(Value, frozen=True):
    encounter: Id | None = None
    ruleset: Id | None = None
    """With no encounter, it is a blank map for this game."""
    title: Label = ""
    preset: Id | None = None


class JoinRequest(Value, frozen=True):
    name: Id
    seat: Id | None = None


def reply(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def _bearer_key() -> str:
    return (request.authorization and request.authorization.token) or ""


def authenticate(store: Store, *roles: Role, spending: Kind | None = None) -> Access:
    """Returns the access that the request's key grants, after checking its role and its quota."""
    access = store.keys.find(_bearer_key())
    if not access:
        abort(401, NOT_KNOWN)
    if roles and access.role not in roles:
        abort(403, "This link does not allow that.")
    spend(access, spending)
    return access


def new_key(store: Store, access: Access, is_for_host: bool = False) -> Response:
    key = store.keys.issue_to_host(access) if is_for_host else store.keys.issue(access)
    return reply({"table": access.table_id, "key": key}, 201)


def query(kind: type[V]) -> V:
    """Reads the request's query string. Parameters that `kind` lacks are refused."""
    try:
        return msgspec.convert(request.args.to_dict(), kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"That request is not right: {error}.") from None


def body(kind: type[V], max_bytes: int = SMALL_BODY) -> V:
    request.max_content_length = max_bytes + 1  # a chunked body is silently cut at this length
    try:
        if len(data := request.get_data()) > max_bytes:
            raise RequestEntityTooLarge
        return read_form(msgspec.json.decode(data), kind, "That request", {})
    except RequestEntityTooLarge:
        abort(413, f"That request is at most {max_bytes // 1000} kB.")
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise Refusal("That request is not JSON.") from None


def _heroes(table: AnyTable) -> list[FreeHero]:
    heroes = []
    for seat, looks in free_heroes(table).items():
        names = " and ".join(each["name"] for each in looks)
        first = (looks[0][key] for key in ("about", "icon", "colour", "portrait"))
        heroes.append(FreeHero(seat, names, *first))
    return heroes


def _starting_point(wanted: NewTable) -> AnyTable:
    if wanted.encounter:
        return scenario_reader.encounter(wanted.encounter).table
    if not wanted.ruleset:
        raise Refusal('A new table needs an "encounter", or a "ruleset" for a blank map.')
    return blank_table(wanted.ruleset)


def blank_table(ruleset: str) -> AnyTable:
    return scenario_reader.scenario_from(BLANK | {"ruleset": ruleset}).table


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    api = Blueprint("api", __name__, url_prefix="/api")

    holder = partial(authenticate, store)

    @api.get("/key")
    def what_it_opens() -> Response:
        access = holder()
        if access.table_id is None:
            encounters = [
                Encounter(name, each.description, SeatView.of(each.table, None).view)
                for name, each in scenario_reader.bundled_encounters().items()
            ]
            return reply(Lobby(store.listed(), deletion.deleted_tables(store), encounters))
        if access.role == "invitation":
            # The page does not know the table yet, so a proxy may have sent this to any worker.
            table = socket_server.read_table(access.table_id)
            players = {key: seat.name for key, seat in table.seats.items() if not seat.watches}
            return reply(Invitation(access.table_id, table.title, _heroes(table), players))
        if access.role in ("returning", "refused"):
            return reply(Returning(code_of(_bearer_key()), access.role == "refused"))
        return reply(SeatInfo(access.table_id))

    @api.post("/host-key")
    def host_key() -> Response:
        """Returns a host key that does not expire, for a browser to keep."""
        return new_key(store, holder("host"), is_for_host=True)

    @api.post("/tables")
    def make_table() -> Response:
        holder("host")
        wanted = body(NewTable)
        table = _starting_point(wanted)
        table = replace(table, title=wanted.title or table.title)
        table = with_preset(table, wanted.preset) if wanted.preset else table
        return new_key(store, Access("gm", store.create(table)))

    @api.post("/join")
    def join() -> Response:
        table_id, joining = str(holder("invitation").table_id), body(JoinRequest)
        seat = socket_server.table(table_id).join(joining.name, joining.seat)
        return new_key(store, Access("player", table_id, seat))

    return api
