"""The routes that are used before taking a seat: making tables, and joining one."""

from flask import Blueprint, Response
from msgspec.structs import replace

from hexfall.scenarios import scenario_reader
from hexfall.store import deletion
from hexfall.store.keys import Access
from hexfall.store.seat_requests import code_of
from hexfall.store.store import Store, TableListing
from hexfall.table.change_map import blank_table
from hexfall.table.characters.roster import free_heroes
from hexfall.table.decide import with_preset
from hexfall.table.messages import TableView
from hexfall.table.state import AnyTable
from hexfall.table.views import SeatView
from hexfall.web.routes.api import authenticate, bearer_key, body, new_key, own_table, reply
from hexfall.web.sockets.socket_server import SocketServer
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Id, Label, Value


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


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    api = Blueprint("lobby", __name__, url_prefix="/api")

    @api.get("/key")
    def what_it_opens() -> Response:
        access = authenticate(store)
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
            return reply(Returning(code_of(bearer_key()), access.role == "refused"))
        return reply(SeatInfo(access.table_id))

    @api.post("/host-key")
    def host_key() -> Response:
        """Returns a host key that does not expire, for a browser to keep."""
        return new_key(store, authenticate(store, "host"), is_for_host=True)

    @api.post("/tables")
    def make_table() -> Response:
        authenticate(store, "host")
        wanted = body(NewTable)
        table = _starting_point(wanted)
        table = replace(table, title=wanted.title or table.title)
        table = with_preset(table, wanted.preset) if wanted.preset else table
        return new_key(store, Access("gm", store.create(table)))

    @api.post("/join")
    def join() -> Response:
        table_id, joining = own_table(store, "invitation"), body(JoinRequest)
        seat = socket_server.table(table_id).join(joining.name, joining.seat)
        return new_key(store, Access("player", table_id, seat))

    return api
