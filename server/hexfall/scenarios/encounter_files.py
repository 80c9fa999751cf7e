"""Finds the bundled encounters, and gives each its form for the other editions of its game.

A file in `editions/` has one edition's sheets, by token id. The maps are the encounters' own.
"""

from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any

import msgspec

from hexfall_rules.values import Value

FIRST_ENCOUNTER = "street"

Json = dict[str, Any]


class EditionSheets(Value, frozen=True):
    ruleset: str
    in_place_of: str
    """The ruleset of the encounters that these sheets are for."""
    suffix: str
    """What follows an encounter's name."""
    sheets: dict[str, Json]


def encounter_documents() -> dict[str, Json]:
    folder = resources.files("hexfall_maps")
    own = {name: msgspec.json.decode(data) for name, data in _json_files(folder).items()}
    documents = dict(own)
    for data in _json_files(folder / "editions").values():
        edition = msgspec.json.decode(data, type=EditionSheets)
        for name, document in own.items():
            has_sheets = all(token["id"] in edition.sheets for token in document["tokens"])
            if document.get("ruleset") == edition.in_place_of and has_sheets:
                documents[name + edition.suffix] = _for_edition(document, edition)
    return documents


def _json_files(folder: Traversable) -> dict[str, bytes]:
    files = {f.name.removesuffix(".json"): f for f in folder.iterdir() if f.name.endswith(".json")}
    names = sorted(files, key=lambda name: (name != FIRST_ENCOUNTER, name))
    return {name: files[name].read_bytes() for name in names}


def _for_edition(document: Json, edition: EditionSheets) -> Json:
    tokens = [token | {"sheet": edition.sheets[token["id"]]} for token in document["tokens"]]
    return document | {"ruleset": edition.ruleset, "tokens": tokens}
