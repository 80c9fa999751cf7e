"""Recognises a full disk, so that tables can still be read and exported."""

import errno
import io
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import IO

MESSAGE = "database or disk is full"
"""SQLite's own words."""

# SQLite reports a quota, or a limit on a file's size, as a failed write.
_SQLITE_CODES = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_SHMOPEN,
    sqlite3.SQLITE_IOERR_SHMSIZE,
)
_POSTGRESQL_CODE = "53100"


def is_cause_of(error: BaseException) -> bool:
    cause = getattr(error, "orig", error)
    if isinstance(cause, OSError):
        return cause.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return (
        getattr(cause, "sqlite_errorcode", None) in _SQLITE_CODES
        or getattr(cause, "sqlstate", None) == _POSTGRESQL_CODE
    )


def scratch_file(write: Callable[[IO[bytes]], None]) -> IO[bytes]:
    """Returns a rewound temporary file, which `write` has filled. The caller closes it.

    If the disk has no room, `write` is called again with a file in memory.
    """
    try:
        return _filled(tempfile.TemporaryFile(), write)
    except OSError as error:
        # Python finds no temporary folder if it can write in none.
        if not (is_cause_of(error) or isinstance(error, FileNotFoundError)):
            raise
    return _filled(io.BytesIO(), write)


def _filled(file: IO[bytes], write: Callable[[IO[bytes]], None]) -> IO[bytes]:
    try:
        write(file)
        file.seek(0)
    except BaseException:
        with suppress(OSError):  # closing tries again to write what is buffered
            file.close()
        raise
    return file
