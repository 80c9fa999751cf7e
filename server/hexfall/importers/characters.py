"""Reads a character file: Hero Designer's, or one that Hexfall exported."""

from hexfall.importers.exported import read_exported
from hexfall.importers.hdc.character import read_hdc
from hexfall.importers.imported import Imported
from hexfall.text import is_meant_as_json, text_of
from hexfall_rules.play.events import Refusal

__all__ = ["MOST_BYTES", "Imported", "read_character"]

# Room for a portrait of 10 MB, which Hero Designer stores as base64 in UTF-16.
MOST_BYTES = 30_000_000
_NOT_A_CHARACTER = (
    "This is not a character: it is neither a Hero Designer file (.hdc) nor one that "
    "Hexfall exported."
)


def read_character(data: bytes) -> Imported:
    if len(data) > MOST_BYTES:
        raise Refusal(f"A character file is at most {MOST_BYTES // 10**6} MB.")
    text = text_of(data, _NOT_A_CHARACTER)
    if is_meant_as_json(text):
        return read_exported(text)
    if is_xml(text):
        return read_hdc(text.lstrip())
    raise Refusal(_NOT_A_CHARACTER)


def is_xml(text: str) -> bool:
    return text.lstrip().startswith("<")
