"""A character's sheet as it is read in play and printed, in types that suit every game."""

from typing import Any

from hexfall_rules.engine.views import Term
from hexfall_rules.values import Value


class SheetLine(Value, frozen=True):
    name: str
    cells: tuple[str, ...] = ()
    """One for each of its section's columns."""
    text: str = ""
    """What is written under the name, such as a power's write-up."""
    note: str = ""
    """Longer text, which is folded until it is wanted."""
    key: str = ""
    """The `key` of the buttons in the action menu that use it."""
    roll: dict[str, Any] | None = None
    """The command that rolls it."""


class SheetSection(Value, frozen=True):
    title: str
    columns: tuple[str, ...]
    lines: tuple[SheetLine, ...]
    is_narrow: bool = False
    """Whether two such sections fit side by side."""
    note: str = ""


class PlaySheet(Value, frozen=True):
    headline: tuple[Term, ...]
    sections: tuple[SheetSection, ...]
    notes: str
