"""Restores a backup, only into a database with no tables, so that nothing is overwritten."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from hexfall.store import backups, database
from hexfall.store.database import FILE_NAME, CannotOpen
from hexfall.store.schema import host_settings, keys, metadata, tables


def require_unused(file: Path) -> None:
    # SQLite would replay a leftover write-ahead log into the new database.
    for path in (file, file.with_name(f"{file.name}-wal")):
        if path.exists():
            raise CannotOpen(
                f"{path} already exists. Choose another place, so that it is not lost."
            )


def restore(file: Path, folder: Path, url: str | None) -> None:
    if not file.is_file():
        raise CannotOpen(f"There is no file {file}.")
    if not url:
        require_unused(folder / FILE_NAME)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=backups.DRAFTS) as scratch:
        draft = Path(scratch, FILE_NAME)
        source = _checked(file, draft)
        try:
            if url:
                _fill(database.connect(folder, url), source)
            else:
                backups.copy(draft, folder / FILE_NAME)
        finally:
            source.dispose()


def _checked(file: Path, draft: Path) -> sa.Engine:
    """Returns an engine for a copy of the backup, checked and migrated to this version."""
    try:
        backups.copy(file, draft)
        with closing(sqlite3.connect(draft)) as connection:
            [verdict] = connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        raise CannotOpen(f"Cannot copy {file} as Hexfall's data: {error}.") from None
    if verdict != "ok":
        raise CannotOpen(f"{file} is damaged. Try an earlier backup.")
    try:
        return database.connect(draft.parent)
    except CannotOpen as error:
        raise CannotOpen(str(error).replace(str(draft), str(file))) from None


def _fill(engine: sa.Engine, backup: sa.Engine) -> None:
    with engine.begin() as target, backup.connect() as source:
        if target.scalar(sa.select(tables.c.id).limit(1)):
            name = database.display_name(engine)
            raise CannotOpen(f"{name} already has tables. Restore into an empty database.")
        # A server that was started here has made host keys, and the backup may contain the same
        # ones.
        ours = source.scalars(sa.select(keys.c.hash).where(keys.c.table_id.is_(None))).all()
        target.execute(keys.delete().where(keys.c.hash.in_(ours)))
        target.execute(host_settings.delete())
        for table in metadata.sorted_tables:
            backups.copy_rows(table, source, target)
