"""Removes old daily backups, so that together they take a bounded multiple of the database."""

import logging
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import NamedTuple

import msgspec

from hexfall.store import sqlite_files
from hexfall.store.stored_json import snapshot_json

MAX_COUNT = 14
MAX_MULTIPLE = 4
"""Of the size of the newest sound backup, which is the database without its free space."""

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_TABLES = """
SELECT id, deleted IS NOT NULL, (SELECT count(*) FROM journal WHERE table_id = tables.id)
FROM tables WHERE is_readable(state)
"""

log = logging.getLogger(__name__)


class _Contents(NamedTuple):
    steps: dict[str, int]
    """The number of journal entries of each table whose snapshot can be read."""
    deleted: set[str]
    erased: set[str]


def daily_backups(folder: Path) -> list[Path]:
    """Returns the daily backups in a folder, oldest first."""
    return sorted(folder.glob("hexfall.????-??-??.backup"))


def prune(folder: Path) -> None:
    """Never removes the newest sound backup, or one that has play which the others lack."""
    sizes = {file: file.stat().st_size for file in reversed(daily_backups(folder))}
    if len(_within_bounds(list(sizes), sizes)) == len(sizes):
        return
    sound = {file: contents for file in sizes if (contents := _read(file))}
    if not sound:
        return
    kept = _within_bounds(_most_useful_first(list(sound)), sizes)
    for file in _last_copies(sound, kept):
        log.warning("%s is kept, since it has play that the database has lost.", file)
        kept.append(file)
    for file in sizes.keys() - kept:
        file.unlink(missing_ok=True)


def _within_bounds(files: list[Path], sizes: dict[Path, int]) -> list[Path]:
    """Returns the first file, and those of the rest that fit beside it."""
    kept = files[:1]
    for file in files[1:]:
        total = sum(sizes[each] for each in (*kept, file))
        if len(kept) < MAX_COUNT and total <= MAX_MULTIPLE * sizes[files[0]]:
            kept.append(file)
    return kept


def _most_useful_first(newest_first: list[Path]) -> list[Path]:
    """Puts each week's first backup after the newest two, since a loss may be noticed late."""
    weeks = {
        date.fromisoformat(file.suffixes[0][1:]).isocalendar()[:2]: file for file in newest_first
    }
    return list(dict.fromkeys([*newest_first[:2], *weeks.values(), *newest_first]))


def _last_copies(sound: dict[Path, _Contents], kept: list[Path]) -> list[Path]:
    """Returns the other backups that have more of some table than the kept ones have.

    That happens when the database has been damaged, replaced or put back to an earlier day.
    """
    # Earlier versions did not record an erasure, but a table had to be deleted first.
    is_deleted = {
        key: key in each.deleted for each in reversed(sound.values()) for key in each.steps
    }
    given_up = {key for key in is_deleted if is_deleted[key] and key not in sound[kept[0]].steps}
    given_up.update(*(each.erased for each in sound.values()))
    most: dict[str, int] = {}
    last_copies = []
    for file in dict.fromkeys([*kept, *sound]):
        more = {key: steps for key, steps in sound[file].steps.items() if steps > most.get(key, -1)}
        most |= more
        if file not in kept and more.keys() - given_up:
            last_copies.append(file)
    return last_copies


def _is_readable(snapshot: object) -> bool:
    if not isinstance(snapshot, bytes):
        return False
    try:
        msgspec.json.decode(snapshot_json(snapshot), type=msgspec.Raw)
    except (ValueError, msgspec.DecodeError):
        return False
    return True


def _read(file: Path) -> _Contents | None:
    """Returns None if the backup is damaged. A passing fault raises, so that nothing is removed."""
    try:
        with closing(sqlite_files.connect(file, "ro")) as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return None
            connection.create_function("is_readable", 1, _is_readable)
            rows = connection.execute(_TABLES).fetchall()
            is_recorded = connection.execute("PRAGMA table_info(erased_tables)").fetchall()
            erased = connection.execute("SELECT id FROM erased_tables") if is_recorded else ()
            return _Contents(
                {key: steps for key, _, steps in rows},
                {key for key, is_deleted, _ in rows if is_deleted},
                {key for (key,) in erased},
            )
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF in _DAMAGE:
            return None
        raise
