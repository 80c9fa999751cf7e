"""Writes and reads Hexfall's own character files."""

from typing import Any

from hexfall.decoding import parse_json
from hexfall.games import game_named
from hexfall.importers.imported_character import UNNAMED, ImportedCharacter
from hexfall.upgrades.format_3_sheets import upgrade_exported_sheet
from hexfall_rules.board.board import Board
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import PublicToken
from hexfall_rules.engine.parsing import normalise_keys, normalise_keyword, read
from hexfall_rules.values import Colour, Label, Value, as_json

VERSION = 2
# Enough for a sheet with every list and every text at its limit.
MAX_SHEET_BYTES = 8_000_000


class ExportedCharacter(Value, frozen=True):
    hexfall_character: int
    sheet: dict[str, Any]
    ruleset: Label = "hero5"
    name: Label = ""
    portrait: bytes | None = None
    icon: Label = ""
    colour: Colour | None = None
    about: Label = ""


# A field that only a token on a map has is refused as unknown.
_SHARED_FIELDS = {*ExportedCharacter.__struct_fields__, *PublicToken.__struct_fields__, "now"}


def exported(ruleset: str, token: dict[str, Any], portrait: bytes | None) -> dict[str, Any]:
    """Returns the file for a roster entry's token."""
    return {"hexfall_character": VERSION, "ruleset": ruleset} | token | {"portrait": portrait}


def read_exported(text: str) -> ImportedCharacter:
    document = _document(text)
    shared = {key: value for key, value in document.items() if key in _SHARED_FIELDS}
    # Any other field is for the game to read, or to refuse.
    own = {key: value for key, value in document.items() if key not in shared and value is not None}
    written = read(shared, ExportedCharacter, "The character")
    ruleset, name = normalise_keyword(written.ruleset), written.name or UNNAMED
    game = game_named(ruleset)
    fight = game.new_fight(Board(), {})
    looks: dict[str, Any] = {"icon": written.icon, "colour": written.colour, "about": written.about}
    looks = {key: value for key, value in looks.items() if value}
    given = normalise_keys(written.sheet)
    if written.hexfall_character == 1:
        given = upgrade_exported_sheet(ruleset, given)
    token = game.read_token(fight, own | {"id": name, "at": [0, 0], "sheet": given})
    sheet = as_json(token.sheet)
    rewritten = game.write_token(fight, token)
    looks |= {key: rewritten.get(key, value) for key, value in own.items()}
    return ImportedCharacter(
        ruleset=ruleset,
        name=name,
        sheet=sheet,
        portrait=written.portrait or None,
        automated=["The whole sheet, as it was exported."],
        as_text=[],
        notes=[],
        facts={"name": name},
        looks=looks,
        figured=frozenset(sheet).difference(rewritten["sheet"], given),
    )


def _document(text: str) -> dict[str, Any]:
    written = parse_json(text, max_values=MAX_SHEET_BYTES // 2)
    document = normalise_keys(written) if isinstance(written, dict) else {}
    portrait = document.get("portrait")
    if len(text) - (len(portrait) if isinstance(portrait, str) else 0) > MAX_SHEET_BYTES:
        most = MAX_SHEET_BYTES // 10**6
        raise Refusal(f"Without its portrait, a character is at most {most} MB.")
    if "hexfall_character" not in document:
        raise Refusal('This is not a character: it is JSON with no "hexfall_character" in it.')
    # Check the version first: a newer file's unknown fields would give a less clear error.
    version = read(document["hexfall_character"], int, 'The "hexfall_character" number')
    if not 1 <= version <= VERSION:
        maker = "A newer Hexfall exported this" if version > VERSION else "This is unknown"
        raise Refusal(
            f'{maker}: its "hexfall_character" is {version}, and this Hexfall writes {VERSION}.'
        )
    return document
