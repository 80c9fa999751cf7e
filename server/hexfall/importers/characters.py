"""Reads a character file: Hero Designer's, or one that Hexfall exported."""

import json

from hexfall.importers.exported import read_exported
from hexfall.importers.hdc.character import read_hdc
from hexfall.importers.imported import Imported
from hexfall_rules.play.events import Refusal

__all__ = ["MOST_BYTES", "Imported", "read_character"]

# Room for a portrait of 10 MB, which Hero Designer stores as base64 in UTF-16.
MOST_BYTES = 30_000_000


def read_character(data: bytes) -> Imported:
    if len(data) > MOST_BYTES:
        raise Refusal(f"A character file is at most {MOST_BYTES // 10**6} MB.")
    # The bytes decide, because re-saved files declare an encoding that they do not have.
    text = data.decode(json.detect_encoding(data), errors="replace").strip()
    if not text:
        raise Refusal("The file is empty.")
    reader = {"<": read_hdc, "{": read_exported}.get(text[0])
    if not reader:
        raise Refusal(
            "This is not a character: it is neither a Hero Designer file (.hdc) nor one that "
            "Hexfall exported."
        )
    imported = reader(text)
    if "\N{REPLACEMENT CHARACTER}" in text:
        imported.notes.append(
            "Some letters are not Unicode, and show as \N{REPLACEMENT CHARACTER}. "
            "Save the file again as UTF-8 or UTF-16 to keep them."
        )
    return imported
