"""The host's tables: listing, deleting and bringing back, and each as one file."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from flask import Blueprint, Response, abort, request, stream_with_context

from hexfall.store import archive, erasing, errands, unpacking
from hexfall.store.keys import Access
from hexfall.store.store import Store
from hexfall.web.apart import CHUNK, apart
from hexfall.web.api import Stored, key_holder, new_key, reply
from hexfall.web.runtime import give_way
from hexfall.web.sockets import Hall
from hexfall_rules.play.events import Refusal

V = TypeVar("V")


def _receive(file: Path) -> None:
    """Onto the disk, since a table with many maps is too large to hold."""
    with file.open("wb") as stream:
        while max(stream.tell(), request.content_length or 0) <= unpacking.MOST_BYTES:
            if not (chunk := request.stream.read(CHUNK)):
                return
            stream.write(chunk)
            give_way()
    raise Refusal(unpacking.TOO_BIG)


def _sent(file: Path, scratch: TemporaryDirectory[str]) -> Iterator[bytes]:
    with scratch, file.open("rb") as stream:
        while chunk := stream.read(CHUNK):
            yield chunk
            give_way()


def routes(store: Store, hall: Hall) -> Blueprint:
    api = Blueprint("tables", __name__, url_prefix="/api")

    def require(found: bool, kind: str = "table") -> None:
        if not found:
            abort(404, f"There is no such {kind}.")

    def errand(work: Callable[..., V], *arguments: Any) -> V:
        done: V = apart(errands.run, store.engine.url, work, *arguments)
        return done

    def exported(table_id: str) -> Response:
        require(store.has(table_id))
        scratch = TemporaryDirectory()
        file = Path(scratch.name, f"{table_id}.hexfall")
        try:
            errand(archive.export, table_id, file)
        except BaseException:
            scratch.cleanup()
            raise
        response = Response(stream_with_context(_sent(file, scratch)), mimetype="application/zip")
        response.content_length = file.stat().st_size
        response.headers.set("Content-Disposition", "attachment", filename=file.name)
        return response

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

    @api.post("/tables/<table_id>/erase")
    def erase(table_id: str) -> Response:
        key_holder(store, "host")
        require(any(each.id == table_id for each in erasing.deleted(store)), "deleted table")
        errand(erasing.erase, table_id)
        return reply({})

    @api.get("/tables/<table_id>/export")
    def export(table_id: str) -> Response:
        key_holder(store, "host", spending="files")
        return exported(table_id)

    @api.get("/export")
    def export_own() -> Response:
        return exported(str(key_holder(store, "gm", spending="files").table_id))

    @api.post("/tables/import")
    def import_() -> Response:
        key_holder(store, "host", spending="files")
        with TemporaryDirectory() as scratch:
            _receive(file := Path(scratch, "table.hexfall"))
            return new_key(store, Access("gm", errand(unpacking.unpack, file)))

    return api
