"""Characters and portraits coming in and going out as files."""

from typing import Any

from flask import Blueprint, Response, abort, request

from hexfall import portraits
from hexfall.importers import characters
from hexfall.store.store import Store
from hexfall.table import roster
from hexfall.web.apart import LIGHT_BYTES, apart, received
from hexfall.web.api import key_holder, reply
from hexfall.web.runtime import aside
from hexfall.web.sockets import Hall
from hexfall_rules.play.events import Refusal
from hexfall_rules.values import Value

EXPORT_FORMAT = 1


class ImportReport(Value, frozen=True):
    id: str
    name: str
    automated: list[str]
    as_text: list[str]
    notes: list[str]


def routes(store: Store, hall: Hall) -> Blueprint:
    site = Blueprint("characters", __name__)

    def seated() -> tuple[str, str | None]:
        access = key_holder(store, "gm", "player")
        if access.seat in hall.table(str(access.table_id)).table.spectators:
            abort(403, "Spectators can only watch.")
        return str(access.table_id), access.seat

    def kept(table_id: str, seat: str | None, picture: bytes) -> str:
        return store.pictures.keep(table_id, aside(portraits.portrait_from, picture), seat)

    @site.get("/pictures/<picture_id>")
    def picture(picture_id: str) -> Response:
        data = store.pictures.find(picture_id) or abort(404, "There is no such picture.")
        return Response(data, mimetype=portraits.MIME_TYPE)

    @site.post("/api/portraits")
    def add_portrait() -> Response:
        return reply({"id": kept(*seated(), received(portraits.MOST_BYTES, "A portrait"))}, 201)

    @site.post("/api/characters")
    def import_character() -> Response:
        """With `?over=ID`, it takes that character's place, and their tokens keep their wounds."""
        table_id, seat = seated()
        if (over := request.args.get("over")) is not None:
            roster.editable(hall.table(table_id).table, seat, over)  # before anything is stored
        data = received(characters.MOST_BYTES, "A character file")
        found = (aside if len(data) <= LIGHT_BYTES else apart)(characters.read_character, data)
        if found.ruleset != hall.table(table_id).table.ruleset:
            raise Refusal("That character is for another game than this table's.")
        token, notes = {"name": found.name, "sheet": found.sheet, **found.looks}, list(found.notes)
        try:
            token |= {"portrait": kept(table_id, seat, found.portrait)} if found.portrait else {}
        except Refusal as refusal:
            notes.append(f"The portrait was left out. {refusal}")
        save = {"do": "save_character", "target": over, "token": token}
        character = hall.table(table_id).carry_out(seat, save)["id"]
        return reply(
            ImportReport(character, found.name, found.automated, found.as_text, notes), 201
        )

    @site.get("/api/character")
    def export_character() -> Response:
        table_id, seat = seated()
        table = hall.table(table_id).table
        token = roster.editable(table, seat, request.args.get("id", "")).token
        file: dict[str, Any] = {"hexfall_character": EXPORT_FORMAT, "ruleset": table.ruleset}
        return reply(file | token | {"portrait": store.pictures.find(token["portrait"])})

    return site
