"""The routes that import and export characters and portraits."""

from typing import Any

from flask import Blueprint, Response, abort, request

from hexfall.images import portraits
from hexfall.importers import characters, hexfall_character
from hexfall.store.store import Store
from hexfall.table import aliases, roster
from hexfall.table.state import RosterEntry
from hexfall.web.routes.api import authenticate, reply
from hexfall.web.runtime import run_in_thread
from hexfall.web.sockets.socket_server import SocketServer
from hexfall.web.subprocess_jobs import LIGHT_BYTES, read_request_body, run_in_process
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Value


class ImportReport(Value, frozen=True):
    id: str
    name: str
    automated: list[str]
    as_text: list[str]
    notes: list[str]
    kept: list[str]
    """For an update: the changes made by hand that are still there."""
    replaced: list[str]
    """And those that the file changed too."""


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    blueprint = Blueprint("characters", __name__)

    def seated() -> tuple[str, str | None]:
        access = authenticate(store, "gm", "player")
        if access.seat in socket_server.table(str(access.table_id)).table.spectators:
            abort(403, "Spectators can only watch.")
        return str(access.table_id), access.seat

    def editable(table_id: str, seat: str | None, character: str) -> RosterEntry:
        table = socket_server.table(table_id).table
        meant = aliases.meant_by(table, seat)
        try:
            return roster.editable_entry(table, seat, meant.get(character, character))
        except Refusal as refusal:
            raise aliases.as_written(refusal, character, meant) from None

    def kept(table_id: str, seat: str | None, picture: bytes) -> str:
        return store.pictures.save(table_id, run_in_thread(portraits.portrait_from, picture), seat)

    def kept_unless_unchanged(
        table_id: str, seat: str | None, picture: bytes, earlier_id: str
    ) -> str:
        """The same picture under a new id would replace a portrait chosen since."""
        portrait = run_in_thread(portraits.portrait_from, picture)
        if earlier_id and store.pictures.find(earlier_id) in (picture, portrait):
            return earlier_id
        return store.pictures.save(table_id, portrait, seat)

    @blueprint.get("/pictures/<picture_id>")
    def picture(picture_id: str) -> Response:
        data = store.pictures.find(picture_id) or abort(404, "There is no such picture.")
        return Response(data, mimetype=portraits.MIME_TYPE)

    @blueprint.post("/api/portraits")
    def add_portrait() -> Response:
        return reply(
            {"id": kept(*seated(), read_request_body(portraits.MAX_BYTES, "A portrait"))}, 201
        )

    @blueprint.post("/api/characters")
    def import_character() -> Response:
        """Imports a character.

        With `?over=ID` it updates that one, keeping damage and manual edits.
        """
        table_id, seat = seated()
        earlier = ""
        if (over := request.args.get("over")) is not None:  # checked before anything is stored
            roster_entry = editable(table_id, seat, over)
            earlier = (roster_entry.original or {}).get("portrait", "")
        data = read_request_body(characters.MAX_BYTES, "A character file")
        found = (run_in_thread if len(data) <= LIGHT_BYTES else run_in_process)(
            characters.read_character, data
        )
        if found.ruleset != socket_server.table(table_id).table.ruleset:
            raise Refusal("That character is for another game than this table's.")
        token, notes = (
            {"name": found.name, "sheet": found.sheet_to_save, **found.looks},
            list(found.notes),
        )
        try:
            if found.portrait:
                token["portrait"] = kept_unless_unchanged(table_id, seat, found.portrait, earlier)
        except Refusal as refusal:
            notes.append(f"The portrait was left out. {refusal}")
        save = {"do": "save_character", "target": over, "token": token, "from_file": True}
        save["report"] = {"automated": found.automated, "as_text": found.as_text, "notes": notes}
        saved = socket_server.table(table_id).run_command(seat, save)
        by_hand = (saved.get("kept", []), saved.get("replaced", []))
        return reply(
            ImportReport(saved["id"], found.name, found.automated, found.as_text, notes, *by_hand),
            201,
        )

    @blueprint.get("/api/character")
    def export_character() -> Response:
        table_id, seat = seated()
        table = socket_server.table(table_id).table
        token = editable(table_id, seat, request.args.get("id", "")).token
        file: dict[str, Any] = {
            "hexfall_character": hexfall_character.VERSION,
            "ruleset": table.ruleset,
        }
        return reply(file | token | {"portrait": store.pictures.find(token["portrait"])})

    return blueprint
