"""Whole copies of the database, which can be taken while a fight goes on."""

import logging
import sqlite3
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

DAYS_KEPT = 14
SECONDS_BETWEEN_LOOKS = 3600

log = logging.getLogger(__name__)


def copy(file: Path, to: Path) -> None:
    """`to` is never left half written."""
    with TemporaryDirectory(dir=to.parent) as scratch:
        draft = Path(scratch, to.name)
        draft.touch(mode=0o600)
        source = sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)
        with closing(source), closing(sqlite3.connect(draft)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")  # so that it stays one file
            target.execute("SELECT 1 FROM tables, journal LIMIT 1")  # fails if it is not ours
        draft.replace(to)


def dated(file: Path) -> list[Path]:
    """The oldest first."""
    return sorted(file.parent.glob(f"{file.stem}.????-??-??.backup"))


def take_dated(file: Path, today: date) -> None:
    """At most one a day, and none while nobody plays, so that idle weeks push out no old ones."""
    to, earlier = file.with_suffix(f".{today}.backup"), dated(file)
    if to.exists():
        return
    now = _progress(file)
    if not any(now) or (earlier and now == _progress(earlier[-1])):
        return
    copy(file, to)
    for old in dated(file)[:-DAYS_KEPT]:
        old.unlink()


def _progress(file: Path) -> tuple[int, int]:
    query = "SELECT (SELECT count(*) FROM tables), (SELECT count(*) FROM journal)"
    with closing(sqlite3.connect(file)) as connection:
        tables, entries = connection.execute(query).fetchone()
    return tables, entries


def keep_taking(file: Path) -> None:
    """For a thread of its own."""
    while True:
        try:
            take_dated(file, date.today())
        except (OSError, sqlite3.Error) as error:
            log.error("Today's backup could not be made: %s", error)
        time.sleep(SECONDS_BETWEEN_LOOKS)
