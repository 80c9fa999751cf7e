"""The routes for whole tables: list, delete, undelete, erase, export, import and copy."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar

from flask import Blueprint, Response, abort, stream_with_context

from hexfall.notebook.pages import for_copy
from hexfall.store import deletion, full_disk, import_table, jobs, map_pictures
from hexfall.store.keys import Access
from hexfall.store.notebooks import Notebook
from hexfall.store.store import Store
from hexfall.table import erased_maps
from hexfall.table.conversion import converted_table
from hexfall.web.routes.api import (
    authenticate,
    body,
    body_chunks,
    new_key,
    own_table,
    reply,
    require_table,
)
from hexfall.web.routes.lobby_routes import StoredTables
from hexfall.web.runtime import run_in_thread, yield_to_others
from hexfall.web.sockets.socket_server import SocketServer
from hexfall.web.subprocess_jobs import CHUNK, run_in_process, stream_from_process
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Id, Value

V = TypeVar("V")


class CopyRequest(Value, frozen=True):
    ruleset: Id


class MapToErase(Value, frozen=True):
    target: Id


@contextmanager
def _explaining_disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"The server could not finish that: {error.strerror}.") from None


def _spooled(chunks: Iterable[bytes]) -> IO[bytes]:
    """Copies chunks into a file with no name, which goes even if the server is killed.

    A table with many maps is too large to hold in memory. The caller closes the file.
    """
    with _explaining_disk_errors(), ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        file.writelines(chunks)
        file.seek(0)
        on_failure.pop_all()
    return file


def _chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while chunk := file.read(CHUNK):
            yield chunk
            yield_to_others()


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    api = Blueprint("tables", __name__, url_prefix="/api")

    def require(found: bool, kind: str = "table") -> None:
        if not found:
            abort(404, f"There is no such {kind}.")

    def run_job(work: Callable[..., V], *arguments: Any, file: IO[bytes] | None = None) -> V:
        done: V = run_in_process(jobs.run, store.engine.url, work, *arguments, file=file)
        return done

    def exported(table_id: str) -> Response:
        require_table(store, table_id)
        url, name = store.engine.url, f"{table_id}.hexfall"

        def write(file: IO[bytes]) -> None:
            with closing(stream_from_process(jobs.export, url, table_id)) as chunks:
                file.writelines(chunks)

        with _explaining_disk_errors():
            file = full_disk.scratch_file(write)
        response = Response(stream_with_context(_chunks_of(file)), mimetype="application/zip")
        response.content_length = file.seek(0, io.SEEK_END)
        file.seek(0)
        response.headers.set("Content-Disposition", "attachment", filename=name)
        return response

    @api.get("/tables")
    def listed() -> Response:
        authenticate(store, "host")
        return reply(StoredTables(store.listed(), deletion.deleted_tables(store)))

    @api.post("/tables/<table_id>/gm-link")
    def gm_link(table_id: str) -> Response:
        authenticate(store, "host")
        require_table(store, table_id)
        return new_key(store, Access("gm", table_id), is_for_host=True)

    @api.post("/tables/<table_id>/delete")
    def delete(table_id: str) -> Response:
        authenticate(store, "host")
        require(store.delete(table_id))
        socket_server.disconnect_revoked()
        return reply({})

    @api.post("/tables/<table_id>/undelete")
    def undelete(table_id: str) -> Response:
        authenticate(store, "host")
        require(deletion.undelete(store, table_id), "deleted table")
        return reply({})

    @api.post("/tables/<table_id>/erase")
    def erase(table_id: str) -> Response:
        authenticate(store, "host")
        require(
            any(each.id == table_id for each in deletion.deleted_tables(store)), "deleted table"
        )
        run_job(deletion.erase, table_id)
        return reply({})

    @api.post("/erase-map")
    def erase_map() -> Response:
        table_id = own_table(store, spending="files")
        map_id, live = body(MapToErase).target, socket_server.table(table_id)
        live.apply(lambda table: erased_maps.erase(table, map_id, live.entry))
        run_job(map_pictures.free, table_id)
        return reply({})

    @api.get("/tables/<table_id>/export")
    def export(table_id: str) -> Response:
        authenticate(store, "host", spending="files")
        return exported(table_id)

    @api.get("/export")
    def export_own() -> Response:
        return exported(own_table(store, spending="files"))

    @api.post("/copy")
    def copy() -> Response:
        """Makes a copy of the GM's table for another edition."""
        source = own_table(store, spending="files")
        ruleset = body(CopyRequest).ruleset
        original = socket_server.table(source).table
        table = run_in_thread(converted_table, original, ruleset)
        with deletion.unlisted_table(store, table, made_from=source) as table_id:
            store.pictures.copy_all(source, table_id, yield_to_others)
            notebook = Notebook(store.engine, source, yield_to_others)
            notebook.copy_to(table_id, lambda page: for_copy(page, original))
        return new_key(store, Access("gm", table_id))

    @api.post("/tables/import")
    def import_() -> Response:
        authenticate(store, "host", spending="files")
        with _spooled(body_chunks(import_table.MAX_BYTES, import_table.TOO_BIG)) as file:
            return new_key(store, Access("gm", run_job(import_table.import_archive, file=file)))

    return api
