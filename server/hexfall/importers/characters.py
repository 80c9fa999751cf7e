"""Reads a character file: Hero Designer's, or one that Hexfall exported."""

from hexfall.decoding import decode_text, looks_like_json
from hexfall.importers.hdc.character import read_hdc
from hexfall.importers.hexfall_character import read_exported
from hexfall.importers.imported_character import ImportedCharacter
from hexfall_rules.engine.events import Refusal

# Room for a portrait of 10 MB, which Hero Designer stores as base64 in UTF-16.
MAX_BYTES = 30_000_000
_NOT_A_CHARACTER = (
    "This is not a character: it is neither a Hero Designer file (.hdc) nor one that "
    "Hexfall exported."
)


def read_character(data: bytes) -> ImportedCharacter:
    if len(data) > MAX_BYTES:
        raise Refusal(f"A character file is at most {MAX_BYTES // 10**6} MB.")
    text = decode_text(data, _NOT_A_CHARACTER)
    if looks_like_json(text):
        return read_exported(text)
    if is_xml(text):
        return read_hdc(text.lstrip())
    raise Refusal(_NOT_A_CHARACTER)


def is_xml(text: str) -> bool:
    return text.lstrip().startswith("<")
