"""The routes that import and export characters and portraits."""

from flask import Blueprint, Response, abort, request
from msgspec.structs import replace

from hexfall.games import game_named
from hexfall.images import portraits
from hexfall.importers import characters, hexfall_character
from hexfall.importers.conversion import converted_character
from hexfall.importers.imported_character import UNNAMED, ImportedCharacter
from hexfall.store.keys import Access
from hexfall.store.library import Library
from hexfall.store.store import Store
from hexfall.table import aliases
from hexfall.table.change_map import blank_table
from hexfall.table.characters import roster, roster_search
from hexfall.table.commands import SearchRoster
from hexfall.table.state import AnyTable, RosterEntry
from hexfall.web.routes.api import authenticate, new_key, read_request_body, reply
from hexfall.web.runtime import run_in_thread
from hexfall.web.sockets.socket_server import SocketServer
from hexfall.web.subprocess_jobs import LIGHT_BYTES, run_in_process
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import MAX_NUMBER, Value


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


class ConversionOffer(Value, frozen=True):
    """The answer to an import with `ask`, if the character is of another edition."""

    name: str
    game: str
    """The title of the game that it is for."""
    changes: list[str]


class UpdateOffer(Value, frozen=True):
    """The answer to an import with `match`, if the seat has characters of that name."""

    name: str
    matches: dict[str, str]
    """A label for each of them, by id."""


def _matches(table: AnyTable, seat: str | None, name: str) -> dict[str, str]:
    """Returns the characters that have this name, or had it when they were made or imported."""
    found, sent = {}, aliases.sent_to(table, seat)
    for row in roster_search.search(table, table, seat, SearchRoster(most=MAX_NUMBER)).rows:
        key, listing, entry = row.id, row.listing, table.roster.get(row.id)
        # The GM may have renamed a character to hide from its player who it is.
        knows_original = entry and seat in (None, entry.imported_by)
        original = entry.original if entry and knows_original else None
        names = (listing.name, str((original or {}).get("name", "")))
        if name != UNNAMED and name.casefold() in map(str.casefold, names):
            player = table.seats.get(listing.owner or "")
            detail = "" if seat else player.name if player else row.folder
            found[sent.get(key, key)] = f"{listing.name} ({detail})" if detail else listing.name
    return found


def uploaded_character() -> ImportedCharacter:
    data = read_request_body(characters.MAX_BYTES, "A character file")
    run = run_in_thread if len(data) <= LIGHT_BYTES else run_in_process
    found: ImportedCharacter = run(characters.read_character, data)
    return found


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    blueprint = Blueprint("characters", __name__)

    def own_seat() -> tuple[str, str | None]:
        access = authenticate(store, "gm", "player")
        if access.seat in socket_server.table(str(access.table_id)).table.spectators:
            abort(403, "Spectators can only watch.")
        return str(access.table_id), access.seat

    def editable(table_id: str, seat: str | None, character: str) -> RosterEntry:
        table = socket_server.table(table_id).table
        if seat is None:
            return roster_search.entry_on_any_map(table, character)
        meant = aliases.meant_by(table, seat)
        try:
            return roster.editable_entry(table, seat, meant.get(character, character))
        except Refusal as refusal:
            raise aliases.as_written(refusal, character, meant) from None

    def save_portrait_unless_unchanged(
        table_id: str, seat: str | None, picture: bytes, earlier_id: str
    ) -> str:
        """The same picture under a new id would replace a portrait chosen since."""
        portrait = run_in_thread(portraits.portrait_from, picture)
        if earlier_id and store.pictures.find(earlier_id) in (picture, portrait):
            return earlier_id
        return store.pictures.save(table_id, portrait, seat)

    def save_character(
        table_id: str,
        seat: str | None,
        found: ImportedCharacter,
        over: str | None = None,
        earlier_portrait: str = "",
    ) -> ImportReport:
        token = {"name": found.name, "sheet": found.sheet_to_save, **found.looks}
        notes = list(found.notes)
        try:
            if found.portrait:
                token["portrait"] = save_portrait_unless_unchanged(
                    table_id, seat, found.portrait, earlier_portrait
                )
        except Refusal as refusal:
            notes.append(f"The portrait was left out. {refusal}")
        save = {"do": "save_character", "target": over, "token": token, "from_file": True}
        save["report"] = {"automated": found.automated, "as_text": found.as_text, "notes": notes}
        done = socket_server.table(table_id).run_command(seat, save)
        by_hand = (done.get("kept", []), done.get("replaced", []))
        return ImportReport(done["id"], found.name, found.automated, found.as_text, notes, *by_hand)

    @blueprint.get("/pictures/<picture_id>")
    def picture(picture_id: str) -> Response:
        data = store.pictures.find(picture_id) or Library(store.engine).portrait(picture_id)
        if not data:
            abort(404, "There is no such picture.")
        return Response(data, mimetype=portraits.MIME_TYPE)

    @blueprint.post("/api/portraits")
    def add_portrait() -> Response:
        table_id, seat = own_seat()
        picture = read_request_body(portraits.MAX_BYTES, "A portrait")
        portrait = run_in_thread(portraits.portrait_from, picture)
        return reply({"id": store.pictures.save(table_id, portrait, seat)}, 201)

    @blueprint.post("/api/characters")
    def import_character() -> Response:
        """Imports a character.

        With `?over=ID` it updates that one, keeping damage and manual edits. One of another
        edition is converted. With `?ask` it is not, and the answer says what would change.
        With `?match`, one whose name the seat already has is not imported, and the answer says so.
        """
        table_id, seat = own_seat()
        earlier = ""
        if (over := request.args.get("over")) is not None:  # checked before anything is stored
            roster_entry = editable(table_id, seat, over)
            earlier = (roster_entry.original or {}).get("portrait", "")
        found, table = uploaded_character(), socket_server.table(table_id).table
        is_matching = over is None and "match" in request.args
        if is_matching and (matches := _matches(table, seat, found.name)):
            return reply(UpdateOffer(found.name, matches))
        if found.ruleset != table.ruleset:
            title = game_named(found.ruleset).about.title
            found, changes = run_in_thread(converted_character, found, table)
            if "ask" in request.args:
                return reply(ConversionOffer(found.name, title, changes))
        return reply(save_character(table_id, seat, found, over, earlier), 201)

    @blueprint.post("/api/tables/for-character")
    def make_table_for_character() -> Response:
        """Makes a table of a character's own game, with that character on a blank map."""
        access = authenticate(store, "host", "gm", spending="files")
        found = uploaded_character()
        title = f"{found.name[:90]}'s table"
        table_id = store.create(replace(blank_table(found.ruleset), title=title), access.table_id)
        character = save_character(table_id, None, found).id
        deploy = {"do": "deploy", "target": character, "at": [0, 0]}
        socket_server.table(table_id).run_command(None, deploy)
        return new_key(store, Access("gm", table_id))

    @blueprint.get("/api/character")
    def export_character() -> Response:
        table_id, seat = own_seat()
        table = socket_server.table(table_id).table
        token = editable(table_id, seat, request.args.get("id", "")).token
        portrait = store.pictures.find(token["portrait"])
        return reply(hexfall_character.exported(table.ruleset, token, portrait))

    return blueprint
