"""What a reader makes of a character file."""

from typing import Any, NamedTuple

UNNAMED = "Unnamed character"


class Imported(NamedTuple):
    ruleset: str
    name: str
    sheet: dict[str, Any]
    """As a scenario file has it. A figured value that is left out follows its base."""
    portrait: bytes | None
    """As found: nothing has checked that it is a picture."""
    automated: list[str]
    as_text: list[str]
    notes: list[str]
    facts: dict[str, Any]
    """The file's own values, before anything was converted or cut to fit."""
    looks: dict[str, Any]
    """The token's other fields, such as its `icon`, where the file has them."""
