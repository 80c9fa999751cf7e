"""Merges a saved character with unsaved edits or with a newer file, and reports the overlap."""

from typing import Any, NamedTuple

from msgspec import UNSET

from hexfall.table.characters.merging import PROSE_KEYS, Path, merge
from hexfall.table.characters.presumed_original import presumed_original
from hexfall.table.commands import Draft
from hexfall.table.state import AnyTable, RosterEntry
from hexfall_rules.engine.parsing import normalise_keys
from hexfall_rules.engine.read_errors import field_name
from hexfall_rules.values import Value, as_json

MAX_LINES_REPORTED = 100
MAX_VALUE_SHOWN = 60
_LABELS = {"about": "In a line", "icon": "Emblem"}


class OpenedCharacter(Value, frozen=True):
    """The answer to `character`."""

    token: dict[str, Any]
    owner: str | None
    revision: int
    size: int
    draft: dict[str, Any] | None = None
    """The asker's unsaved edits, made to this revision."""
    conflicts: tuple[str, ...] = ()
    """A sentence for each field that somebody else changed too. The draft has the asker's value."""


class Updated(NamedTuple):
    token: dict[str, Any]
    kept: list[str]
    """The changes made by hand that the file did not touch."""
    replaced: list[str]


def opened(table: AnyTable, roster_entry: RosterEntry, draft: Draft | None) -> OpenedCharacter:
    saved = (roster_entry.token, roster_entry.owner, roster_entry.revision, roster_entry.size)
    if not draft:
        return OpenedCharacter(*saved)
    merged = merge(draft.base, draft.token, as_json(roster_entry.token), mine_wins=True)
    conflicts = (
        f"{_name(table, draft.token, path)} is now {_shown(theirs)}, and you have {_shown(mine)}."
        for path, mine, theirs in merged.conflicts[:MAX_LINES_REPORTED]
    )
    return OpenedCharacter(*saved, merged.value, tuple(conflicts))


def updated(table: AnyTable, roster_entry: RosterEntry, file: dict[str, Any]) -> Updated:
    """The file's changes, and those made by hand. The file wins where both changed one value."""
    base = _in_full(table, roster_entry.original) if roster_entry.original else {}
    mine, theirs = _in_full(table, roster_entry.token), base | _in_full(table, file)
    merged = merge(base, mine, theirs, mine_wins=False)
    if not base:
        presumed = {"sheet": presumed_original(mine["sheet"], theirs["sheet"])}
        merged = merge(presumed, mine, theirs, mine_wins=False)._replace(conflicts=merged.conflicts)
    paths = (path for path in merged.kept if len(path) > 1 or mine.get(str(path[0])))
    kept = list(dict.fromkeys(_name(table, mine, path) for path in paths))
    replaced = [
        f"{_name(table, mine, path)} was {_shown(was)}, and is now {_shown(now)}."
        for path, was, now in merged.conflicts[:MAX_LINES_REPORTED]
    ]
    return Updated(merged.value, kept[:MAX_LINES_REPORTED], replaced)


def original_of_handmade(token: dict[str, Any]) -> dict[str, Any]:
    """Returns the original of a character made by hand, without its lists and notes.

    No file gave it those, so a file that lacks them must not remove them.
    """
    sheet = {
        key: value
        for key, value in normalise_keys(as_json(token.get("sheet", {}))).items()
        if not isinstance(value, list | dict) and key not in PROSE_KEYS
    }
    return token | {"sheet": sheet}


def _in_full(table: AnyTable, written: dict[str, Any]) -> dict[str, Any]:
    """Spells out a sheet's defaults, so that one which a side wrote down is not taken for a change.

    A value that was left to be figured stays out.
    """
    name, sheet = str(written.get("name") or "character"), written.get("sheet", {})
    placed = {"id": name, "name": name, "at": [0, 0], "sheet": sheet}
    token = table.game.read_token(table.fight, placed)
    full = as_json(table.game.write_token(table.fight, token)["sheet"])
    values = as_json(token.sheet)
    given = {key: values[key] for key in normalise_keys(sheet) if values.get(key) is not None}
    return written | {"sheet": full | given}


def _name(table: AnyTable, token: dict[str, Any], path: Path) -> str:
    return field_name(token, list(path), {**_LABELS, **table.game.labels})


def _shown(value: Any) -> str:
    if value is UNSET or value in (None, ""):
        return "empty"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, str):
        return f'"{value[:MAX_VALUE_SHOWN]}"'
    return "something else" if isinstance(value, list | dict) else str(value)
