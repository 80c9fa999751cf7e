"""Reads a character that Hexfall exported."""

from typing import Any

import msgspec

from hexfall.games import GAMES
from hexfall.importers.imported import UNNAMED, Imported
from hexfall.text import json_in
from hexfall_rules.board.board import Board
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.reading import keywords, read, word
from hexfall_rules.values import Colour, Label, Value

VERSION = 1
# Enough for a sheet with every list and every text at its limit.
MOST_SHEET_BYTES = 8_000_000


class Exported(Value, frozen=True):
    hexfall_character: int
    sheet: dict[str, Any]
    ruleset: Label = "hero5"
    name: Label = ""
    portrait: bytes | None = None
    icon: Label = ""
    colour: Colour | None = None
    about: Label = ""
    minion: bool | None = None


def read_exported(text: str) -> Imported:
    written = read(_document(text), Exported, "The character")
    ruleset, name = word(written.ruleset), written.name or UNNAMED
    if not (game := GAMES.get(ruleset)):
        raise Refusal(f'The ruleset "{ruleset}" is unknown. Hexfall plays: {", ".join(GAMES)}.')
    fight = game.new_fight(Board(), {})
    looks: dict[str, Any] = {"icon": written.icon, "colour": written.colour, "about": written.about}
    looks = {key: value for key, value in looks.items() if value}
    token = game.read_token(fight, {"id": name, "at": [0, 0], "sheet": written.sheet})
    sheet = msgspec.json.decode(msgspec.json.encode(token.sheet))
    rewritten = game.write_token(fight, token)
    if written.minion is not None and "minion" in rewritten:
        looks["minion"] = written.minion
    return Imported(
        ruleset=ruleset,
        name=name,
        sheet=sheet,
        portrait=written.portrait or None,
        automated=["The whole sheet, as it was exported."],
        as_text=[],
        notes=[],
        facts={"name": name},
        looks=looks,
        figured=frozenset(sheet).difference(rewritten["sheet"], keywords(written.sheet)),
    )


def _document(text: str) -> dict[str, Any]:
    written = json_in(text, most_values=MOST_SHEET_BYTES // 2)
    document = keywords(written) if isinstance(written, dict) else {}
    portrait = document.get("portrait")
    if len(text) - (len(portrait) if isinstance(portrait, str) else 0) > MOST_SHEET_BYTES:
        most = MOST_SHEET_BYTES // 10**6
        raise Refusal(f"Without its portrait, a character is at most {most} MB.")
    if "hexfall_character" not in document:
        raise Refusal('This is not a character: it is JSON with no "hexfall_character" in it.')
    # Checked first, because a newer file may have fields that would be refused less clearly.
    version = read(document["hexfall_character"], int, 'The "hexfall_character" number')
    if version != VERSION:
        maker = "A newer Hexfall exported this" if version > VERSION else "This is unknown"
        raise Refusal(
            f'{maker}: its "hexfall_character" is {version}, and this Hexfall reads {VERSION}.'
        )
    return document
