"""The routes that import and export maps."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import accumulate, chain
from typing import Annotated, Any

import msgspec
import sqlalchemy as sa
from flask import Blueprint, Response, request
from msgspec import Meta
from msgspec.structs import replace

from hexfall.images import map_tiles
from hexfall.importers.maps import jobs
from hexfall.importers.maps.jobs import ImportedMap, ImportProgress, MapUpload
from hexfall.importers.maps.layout import ImportOptions
from hexfall.importers.maps.storeys import NamedFile
from hexfall.live.live_table import save_error_message
from hexfall.scenarios import scenario_reader, scenario_writer
from hexfall.store.keys import Access
from hexfall.store.store import Store
from hexfall.table import maps
from hexfall.table.state import AnyTable, Table
from hexfall.web.routes.api import (
    JSON_LINES,
    authenticate,
    json_line,
    new_key,
    own_table,
    read_request_body,
    reply,
    reply_in_lines,
)
from hexfall.web.runtime import run_in_thread, yield_to_others
from hexfall.web.sockets.socket_server import SocketServer
from hexfall.web.subprocess_jobs import (
    LIGHT_BYTES,
    run_in_process,
    stream_from_process,
)
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import normalise_keys, read, read_form
from hexfall_rules.values import Value


class MapReport(Value, frozen=True):
    id: str | None
    """The new map's id, or None if it was imported as a new table."""
    table: str
    key: str | None
    """The GM's key, for a new table."""
    title: str
    found: str
    notes: list[str]


class FilePart(Value, frozen=True):
    name: str
    size: Annotated[int, Meta(ge=1)]


class MapImportQuery(Value, frozen=True):
    name: str = ""
    picture_at: int | None = None
    """The offset in the body at which the file ends, and its picture begins."""
    choices: str = "{}"
    files: str = "[]"
    """For a building: the name and size of each file in the body, from the lowest storey up."""


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    api = Blueprint("maps", __name__, url_prefix="/api")

    def new_table(imported: ImportedMap) -> Access:
        table_id = store.create(run_in_thread(_read, imported).table)
        store.pictures.save_all(table_id, imported.pictures, yield_to_others)
        return Access("gm", table_id)

    @api.post("/tables/from-file")
    def make_table_from_file() -> Response:
        authenticate(store, "host")
        return new_key(store, new_table(_uploaded_scenario()))

    @api.get("/encounters")
    def encounters() -> Response:
        ruleset = socket_server.table(own_table(store)).table.ruleset
        tables = {name: each.table for name, each in scenario_reader.bundled_encounters().items()}
        return reply({name: each.title for name, each in tables.items() if each.ruleset == ruleset})

    @api.post("/map")
    def change_map_from_file() -> Response:
        table_id = own_table(store)
        imported = _uploaded_scenario()
        return reply(_run_map_command(store, socket_server, table_id, imported, "change_map", "to"))

    @api.post("/map-preview")
    def preview_map() -> Response:
        authenticate(store, "gm", "host")
        return Response(run_in_process(jobs.preview, _uploaded_map()), mimetype="application/json")

    @api.post("/maps")
    def import_map() -> Response:
        """Imports a map: as an inactive map for a GM, or as a new table for the host."""
        table_id, upload = authenticate(store, "gm", "host").table_id, _uploaded_map()
        if table_id:
            ruleset = socket_server.table(table_id).table.ruleset
            upload = upload._replace(choices=replace(upload.choices, ruleset=ruleset))

        def save(imported: ImportedMap) -> MapReport:
            if table_id:
                return add_imported_map(store, socket_server, table_id, imported)
            gm = new_table(imported)
            summary = imported.title, imported.found, imported.notes
            return MapReport(None, str(gm.table_id), store.keys.issue(gm), *summary)

        steps = stream_from_process(jobs.import_map, upload)
        if request.accept_mimetypes.best != JSON_LINES:
            return reply(save(jobs.final_result(steps)), 201)
        return reply_in_lines(_stream_progress(steps, save))

    @api.get("/scenario")
    def export_map() -> Response:
        table_id = own_table(store)
        live = socket_server.table(table_id)
        live.catch_up(store.last_seq(table_id))
        maps.require_map(live.table, map_id := request.args.get("map", live.table.map_id))
        table = maps.open_map(live.table, map_id)
        ids = {token.portrait for token in table.fight.tokens.values()}
        portraits = _fetch_all({key: partial(store.pictures.find, key) for key in ids})
        tiles = {}
        for picture in table.fight.board.pictures:
            whole = (
                at
                for at in map_tiles.tile_addresses((picture.width, picture.height))
                if not at.level
            )
            tile = partial(store.pictures.tile, table_id, picture.id)
            tiles[picture.id] = _fetch_all({place: partial(tile, place) for place in whole})
        state = msgspec.json.encode(bare_map(table))
        file = run_in_process(scenario_writer.scenario_file, state, portraits, tiles)
        return Response(file, mimetype="application/json")

    return api


def bare_map(table: AnyTable) -> AnyTable:
    """Returns a table with nothing but this one's active map."""
    fight = replace(table.fight, memories={})
    return Table(title=table.shown_title, ruleset=table.ruleset, fight=fight)


def add_imported_map(
    store: Store, socket_server: SocketServer, table_id: str, imported: ImportedMap
) -> MapReport:
    added = _run_map_command(store, socket_server, table_id, imported, "add_map", "from")
    live = socket_server.table(table_id)
    fog, own = (maps.open_map(live.table, key).fight.board.fog for key in (None, added["id"]))
    if own == "off" and fog != "off":  # or moving the players there would reveal the whole map
        live.run_command(None, {"do": "fog", "mode": fog, "map": added["id"]})
        imported.notes.append("It has the same kind of fog as the map in play.")
    return MapReport(added["id"], table_id, None, imported.title, imported.found, imported.notes)


def _run_map_command(
    store: Store,
    socket_server: SocketServer,
    table_id: str,
    imported: ImportedMap,
    do: str,
    field: str,
) -> Any:
    store.pictures.save_all(table_id, imported.pictures, yield_to_others)
    command = {"do": do, field: scenario_reader.already_read(run_in_thread(_read, imported))}
    result = socket_server.table(table_id).run_command(None, command)
    # Erasing a map with the same picture may have removed it meanwhile.
    store.pictures.save_all(table_id, imported.pictures, yield_to_others)
    return result


def _read(imported: ImportedMap) -> scenario_reader.Scenario:
    return scenario_reader.scenario_from(msgspec.json.decode(imported.scenario))


def _fetch_all(finders: dict[Any, Callable[[], bytes | None]]) -> dict[Any, bytes]:
    found = {}
    for key, find in finders.items():
        if data := find():
            found[key] = data
        yield_to_others()
    return found


def _uploaded_scenario() -> ImportedMap:
    data = read_request_body(scenario_reader.MAX_BYTES, "A scenario file")
    if len(data) <= LIGHT_BYTES:
        document = run_in_thread(scenario_reader.document_of, data)
        if not (isinstance(document, dict) and normalise_keys(document).get("pictures")):
            return run_in_thread(jobs.final_result, jobs.import_scenario(data))
    return jobs.final_result(stream_from_process(jobs.import_scenario, data))


def _uploaded_map() -> MapUpload:
    asked = read(request.args.to_dict(), MapImportQuery, "That request")
    written = scenario_reader.json_of(asked.choices.encode())
    choices = read_form(written, ImportOptions, "One of the choices", {})
    data = read_request_body(scenario_reader.MAX_BYTES, "A map file")
    if parts := read(scenario_reader.json_of(asked.files.encode()), list[FilePart], '"files"'):
        ends = list(accumulate(part.size for part in parts))
        if ends[-1] != len(data):
            raise Refusal(f'The sizes in "files" come to {ends[-1]:,} bytes, not {len(data):,}.')
        pairs = zip(parts, ends, strict=True)
        files = tuple(NamedFile(part.name, data[end - part.size : end]) for part, end in pairs)
        return MapUpload(b"", choices=choices, storeys=files)
    if asked.picture_at is None:
        return MapUpload(data, asked.name, b"", choices)
    return MapUpload(data[: asked.picture_at], asked.name, data[asked.picture_at :], choices)


def _stream_progress(
    steps: Generator[ImportProgress | ImportedMap, None, None],
    save: Callable[[ImportedMap], MapReport],
) -> Iterator[bytes]:
    """Yields progress lines, then the report or an error. A disconnect stops the import."""
    try:
        with closing(steps):
            for step in chain([ImportProgress("Reading the file")], steps):
                if isinstance(step, ImportProgress):
                    yield json_line(step)
                else:
                    imported = step
        yield json_line(ImportProgress("Saving"))
        yield json_line(save(imported))
    except Refusal as refusal:
        yield json_line({"error": str(refusal)})
    except sa.exc.DBAPIError as error:
        yield json_line({"error": save_error_message(error)})
