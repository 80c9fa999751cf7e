"""The library's routes. Only the host adds and removes. Any GM may list it and take copies."""

from typing import Any

import msgspec
from flask import Blueprint, Response
from msgspec.structs import replace

from hexfall.games import GAMES
from hexfall.images import map_tiles, portraits
from hexfall.importers import hexfall_character
from hexfall.importers.maps.jobs import ImportedMap
from hexfall.scenarios import scenario_reader, scenario_writer
from hexfall.store.library import Library, LibraryItem, NewItem
from hexfall.store.pictures import new_portrait_id, tile_id
from hexfall.store.store import Store
from hexfall.table import maps
from hexfall.table.characters import roster_search
from hexfall.table.state import AnyTable, RandomId
from hexfall.web.routes.api import authenticate, body, own_table, query, reply, require_table
from hexfall.web.routes.character_routes import uploaded_character
from hexfall.web.routes.map_routes import add_imported_map, bare_map
from hexfall.web.runtime import run_in_thread, yield_to_others
from hexfall.web.sockets.socket_server import SocketServer
from hexfall_rules.engine.action_context import ActionContext
from hexfall_rules.engine.dice import Dice
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Id, Value


class LibraryContents(Value, frozen=True):
    items: list[LibraryItem]
    games: dict[str, str]
    """Each game's title, by ruleset."""
    systems: dict[str, str]
    """Each game's system, by ruleset. A table can take only its own system's items."""


class ItemRequest(Value, frozen=True):
    id: RandomId


class ThingToShare(Value, frozen=True):
    character: Id | None = None
    map: Id | None = None


def _character_item(
    ruleset: str, token: dict[str, Any], portrait: bytes | None, source: str
) -> NewItem:
    document = msgspec.json.encode(hexfall_character.exported(ruleset, token, None))
    pictures = {new_portrait_id(): portrait} if portrait else {}
    portrait_id = next(iter(pictures), "")
    return NewItem("character", token["name"], ruleset, source, document, pictures, portrait_id)


def _map_item(store: Store, table_id: str, table: AnyTable, map_id: str) -> NewItem:
    """The players' characters stay behind."""
    maps.require_map(table, map_id)
    if map_id in table.scenes:
        raise Refusal("A scene has no map to put in the library.")
    table = maps.open_map(table, map_id)
    party = [key for key, token in table.fight.tokens.items() if token.owner in table.seats]
    fight = maps.without_tokens(table, ActionContext(table.fight, Dice(lambda _: 0)), party)
    found = {
        key: store.pictures.find(key) for key in {each.portrait for each in fight.tokens.values()}
    }
    for picture in fight.board.pictures:
        for place in map_tiles.tile_addresses((picture.width, picture.height)):
            found[tile_id(picture.id, place)] = store.pictures.tile(table_id, picture.id, place)
            yield_to_others()
    bare = msgspec.json.encode(bare_map(replace(table, fight=fight)))
    document = run_in_thread(scenario_writer.scenario_file, bare, {}, {})
    pictures = {key: data for key, data in found.items() if data}
    source = f"{table_id} {map_id}"
    return NewItem("map", table.shown_title, table.ruleset, source, document, pictures)


def _for_game(item: LibraryItem, document: bytes, ruleset: str) -> tuple[bytes, list[str]]:
    """Returns a map's scenario for a table's game, and a note if its tokens were converted."""
    if item.ruleset == ruleset:
        return document, []
    about, game = GAMES[item.ruleset].about, GAMES[ruleset]
    if about.system != game.about.system:
        raise Refusal(f"That map is for {about.title}, which this table does not play.")
    source = scenario_reader.scenario_from(msgspec.json.decode(document)).table
    table = replace(source, ruleset=ruleset, fight=game.converted_fight(source.fight))
    notes = [f"Its tokens were converted to {game.about.title}."] if table.fight.tokens else []
    return msgspec.json.encode(scenario_writer.scenario_of(table)), notes


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    api = Blueprint("library", __name__, url_prefix="/api")
    library = Library(store.engine, yield_to_others)

    @api.get("/library")
    def listed() -> Response:
        authenticate(store, "host", "gm")
        titles = {ruleset: game.about.title for ruleset, game in GAMES.items()}
        systems = {ruleset: game.about.system for ruleset, game in GAMES.items()}
        return reply(LibraryContents(library.listed(), titles, systems))

    @api.post("/tables/<table_id>/to-library")
    def add_from_table(table_id: str) -> Response:
        authenticate(store, "host", spending="files")
        wanted = body(ThingToShare)
        require_table(store, table_id)
        table = socket_server.read_table(table_id)
        if wanted.map and not wanted.character:
            return reply(library.add(_map_item(store, table_id, table, wanted.map)), 201)
        if wanted.map or not wanted.character:
            raise Refusal('Give either a "character" or a "map".')
        token = roster_search.entry_on_any_map(table, wanted.character).token
        portrait, source = store.pictures.find(token["portrait"]), f"{table_id} {wanted.character}"
        return reply(library.add(_character_item(table.ruleset, token, portrait, source)), 201)

    @api.post("/library/characters")
    def add_from_file() -> Response:
        authenticate(store, "host", spending="files")
        found = uploaded_character()
        token = {"name": found.name, "sheet": found.sheet_to_save, **found.looks}
        try:
            portrait = found.portrait and run_in_thread(portraits.portrait_from, found.portrait)
        except Refusal:  # as at a table, a damaged portrait does not stop the import
            portrait = None
        source = f"file {found.ruleset} {found.name}"
        return reply(library.add(_character_item(found.ruleset, token, portrait, source)), 201)

    @api.get("/library/character")
    def character_file() -> Response:
        """Returns a character as an exported file, which a table imports as it does any other."""
        authenticate(store, "host", "gm")
        item, document, pictures = library.read(query(ItemRequest).id, "character")
        return reply(msgspec.json.decode(document) | {"portrait": pictures.get(item.portrait)})

    @api.post("/library/take-map")
    def take_map() -> Response:
        table_id = own_table(store, spending="files")
        item, document, pictures = library.read(body(ItemRequest).id, "map")
        ruleset = socket_server.table(table_id).table.ruleset
        document, notes = run_in_thread(_for_game, item, document, ruleset)
        arrived = ImportedMap(document, pictures, item.name, "", notes)
        return reply(add_imported_map(store, socket_server, table_id, arrived), 201)

    @api.post("/library/remove")
    def remove() -> Response:
        authenticate(store, "host")
        library.remove(body(ItemRequest).id)
        return reply({})

    return api
