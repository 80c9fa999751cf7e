"""Maps coming in and going out as files."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Any

import msgspec
import sqlalchemy as sa
from flask import Blueprint, Response, request
from msgspec.structs import replace

from hexfall import art, exporting, scenario
from hexfall.importers.maps import arrival
from hexfall.importers.maps.arrival import Arrival, Brought, ImportProgress
from hexfall.importers.maps.layout import Choices
from hexfall.live import unsaved
from hexfall.store.keys import Access
from hexfall.store.store import Store
from hexfall.table import atlas
from hexfall.table.state import AnyTable, Table
from hexfall.web.apart import LIGHT_BYTES, apart, apart_in_steps, received
from hexfall.web.api import key_holder, new_key, reply
from hexfall.web.runtime import aside, give_way
from hexfall.web.sockets import Hall
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.reading import keywords, read, read_form
from hexfall_rules.values import Value

LINES = "application/x-ndjson"


class MapReport(Value, frozen=True):
    id: str | None
    """The new map's, unless it has a new table to itself."""
    table: str
    key: str | None
    """The GM's, for a new table."""
    title: str
    found: str
    notes: list[str]


class Asked(Value, frozen=True):
    name: str = ""
    picture_at: int | None = None
    """Where in the body the file ends, and a picture for it begins."""
    choices: str = "{}"


def routes(store: Store, hall: Hall) -> Blueprint:
    api = Blueprint("maps", __name__, url_prefix="/api")
    holder = partial(key_holder, store)

    def new_table(arrived: Arrival) -> Access:
        table_id = store.create(aside(_read, arrived).table)
        store.pictures.keep_all(table_id, arrived.pictures, give_way)
        return Access("gm", table_id)

    def carry_out(table_id: str, arrived: Arrival, do: str, field: str) -> Any:
        store.pictures.keep_all(table_id, arrived.pictures, give_way)
        command = {"do": do, field: scenario.already_read(aside(_read, arrived))}
        return hall.table(table_id).carry_out(None, command)

    @api.post("/tables/from-file")
    def make_table_from_file() -> Response:
        holder("host")
        return new_key(store, new_table(_scenario_brought()))

    @api.get("/encounters")
    def encounters() -> Response:
        ruleset = hall.table(str(holder("gm").table_id)).table.ruleset
        tables = {name: each.table for name, each in scenario.bundled().items()}
        return reply({name: each.title for name, each in tables.items() if each.ruleset == ruleset})

    @api.post("/map")
    def change_map_from_file() -> Response:
        table_id = str(holder("gm").table_id)
        return reply(carry_out(table_id, _scenario_brought(), "change_map", "to"))

    @api.post("/map-preview")
    def preview_map() -> Response:
        holder("gm", "host")
        return Response(apart(arrival.preview, _map_brought()), mimetype="application/json")

    @api.post("/maps")
    def import_map() -> Response:
        """It is added to a GM's table, unseen by the players. The host gets a new table."""
        table_id, brought = holder("gm", "host").table_id, _map_brought()
        if table_id:
            ruleset = hall.table(table_id).table.ruleset
            brought = brought._replace(choices=replace(brought.choices, ruleset=ruleset))

        def keep(arrived: Arrival) -> MapReport:
            told = arrived.title, arrived.found, arrived.notes
            if table_id:
                added = carry_out(table_id, arrived, "add_map", "from")
                live = hall.table(table_id)
                fog, own = (
                    atlas.opened(live.table, key).fight.board.fog for key in (None, added["id"])
                )
                if own == "off" != fog:  # or bringing the players would show them all of it
                    live.carry_out(None, {"do": "fog", "mode": fog, "map": added["id"]})
                    arrived.notes.append("It has the same kind of fog as the map in play.")
                return MapReport(added["id"], table_id, None, *told)
            gm = new_table(arrived)
            return MapReport(None, str(gm.table_id), store.keys.issue(gm), *told)

        steps = apart_in_steps(arrival.map_arriving, brought)
        if request.accept_mimetypes.best != LINES:
            return reply(keep(arrival.arrived(steps)), 201)
        return Response(_in_lines(steps, keep), mimetype=LINES, headers={"X-Accel-Buffering": "no"})

    @api.get("/scenario")
    def export_map() -> Response:
        table_id = str(holder("gm").table_id)
        live = hall.table(table_id)
        live.catch_up(store.last_seq(table_id))
        atlas.require(live.table, map_id := request.args.get("map", live.table.map_id))
        table = atlas.opened(live.table, map_id)
        fight = replace(table.fight, memories={})
        bare: AnyTable = Table(title=table.shown_title, ruleset=table.ruleset, fight=fight)
        ids = {token.portrait for token in table.fight.tokens.values()}
        portraits = _found({key: partial(store.pictures.find, key) for key in ids})
        picture, tiles = table.fight.board.picture, {}
        if picture:
            whole = (at for at in art.places((picture.width, picture.height)) if not at.level)
            tile = partial(store.pictures.tile, table_id, picture.id)
            tiles = _found({place: partial(tile, place) for place in whole})
        state = msgspec.json.encode(bare)
        file = apart(exporting.scenario_file, state, portraits, tiles)
        return Response(file, mimetype="application/json")

    return api


def _read(arrived: Arrival) -> scenario.Scenario:
    return scenario.scenario_from(msgspec.json.decode(arrived.scenario))


def _found(finders: dict[Any, Callable[[], bytes | None]]) -> dict[Any, bytes]:
    found = {}
    for key, find in finders.items():
        if data := find():
            found[key] = data
        give_way()
    return found


def _scenario_brought() -> Arrival:
    data = received(scenario.MOST_BYTES, "A scenario file")
    if len(data) <= LIGHT_BYTES:
        document = aside(scenario.document_of, data)
        if not (isinstance(document, dict) and keywords(document).get("pictures")):
            return aside(arrival.arrived, arrival.scenario_arriving(data))
    return arrival.arrived(apart_in_steps(arrival.scenario_arriving, data))


def _map_brought() -> Brought:
    asked = read(request.args.to_dict(), Asked, "That request")
    written = scenario.json_of(asked.choices.encode())
    choices = read_form(written, Choices, "One of the choices", {})
    data = received(scenario.MOST_BYTES, "A map file")
    if asked.picture_at is None:
        return Brought(data, asked.name, b"", choices)
    return Brought(data[: asked.picture_at], asked.name, data[asked.picture_at :], choices)


def _in_lines(
    steps: Generator[ImportProgress | Arrival, None, None], keep: Callable[[Arrival], MapReport]
) -> Iterator[bytes]:
    """Progress, and then the report or an error. A browser that hangs up stops the import."""
    try:
        with closing(steps):
            for step in chain([ImportProgress("Reading the file")], steps):
                if isinstance(step, ImportProgress):
                    yield msgspec.json.encode(step) + b"\n"
                else:
                    arrived = step
        yield msgspec.json.encode(ImportProgress("Saving")) + b"\n"
        yield msgspec.json.encode(keep(arrived)) + b"\n"
    except Refusal as refusal:
        yield msgspec.json.encode({"error": str(refusal)}) + b"\n"
    except sa.exc.DBAPIError as error:
        yield msgspec.json.encode({"error": unsaved(error)}) + b"\n"
