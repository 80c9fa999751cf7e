"""Works out what an earlier file gave a character, where that was not recorded.

Version 0.2.0 kept no original. Without one, whatever its importer wrote and today's does not, such
as a fixed END, would be taken for an edit by hand and kept.
"""

from typing import Any

from hexfall.table.characters.merging import IDENTITY_KEYS, PROSE_KEYS

Json = dict[str, Any]

# Nobody types these: an importer works them out.
_IMPORTERS_OWN = ("from_powers",)


def presumed_original(sheet: Json, file: Json) -> Json:
    """Returns the sheet without its notes, and without the entries that the file does not name."""
    rows = (row for value in file.values() if isinstance(value, list | tuple) for row in value)
    names = {name for row in rows for name in _names(row)}
    original: Json = {}
    for key, value in sheet.items():
        if isinstance(value, list):
            original[key] = [row for row in value if _is_from_file(row, names, file.get(key))]
        elif isinstance(value, dict) and key not in _IMPORTERS_OWN:
            given = file[key] if isinstance(file.get(key), dict) else {}
            original[key] = {name: each for name, each in value.items() if name in given}
        elif key not in PROSE_KEYS:
            original[key] = value
    return original


def _is_from_file(row: Any, names: set[str], list_in_file: Any) -> bool:
    """A row may have moved to another list. One with no name goes by whether the file has any."""
    own = _names(row)
    return bool(own & names) if own else bool(list_in_file)


def _names(row: Any) -> set[str]:
    if not isinstance(row, dict):
        return {str(row).lower()}
    return {str(row[key]).lower() for key in IDENTITY_KEYS if row.get(key)}
