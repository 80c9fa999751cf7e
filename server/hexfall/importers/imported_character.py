"""The result of reading a character file."""

from typing import Any, NamedTuple

UNNAMED = "Unnamed character"


class ImportedCharacter(NamedTuple):
    ruleset: str
    name: str
    sheet: dict[str, Any]
    """As a scenario file has it, with every figured value filled in."""
    portrait: bytes | None
    """The portrait's bytes, not yet checked to be a picture."""
    automated: list[str]
    as_text: list[str]
    notes: list[str]
    facts: dict[str, Any]
    """The file's own values, before anything was converted or cut to fit."""
    looks: dict[str, Any]
    """The token's other fields, such as its `icon`, where the file has them."""
    figured: frozenset[str] = frozenset()
    """The keys of `sheet` that the file left to follow from other values."""

    @property
    def sheet_to_save(self) -> dict[str, Any]:
        """Without the figured values, so that they go on following edits."""
        return {key: value for key, value in self.sheet.items() if key not in self.figured}
