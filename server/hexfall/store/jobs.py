"""Runs long database work on one table, in a subprocess of the server."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, TypeVar

import sqlalchemy as sa

from hexfall.store import export_table, full_disk
from hexfall.store.database import CannotOpen, error_cause
from hexfall.store.store import Store
from hexfall_rules.engine.events import Refusal

CHUNK = 1 << 20

V = TypeVar("V")


def run(url: sa.URL, work: Callable[..., V], *arguments: Any) -> V:
    """Opens the server's database, calls `work` with it, and returns the result."""
    try:
        if url.get_backend_name() == "sqlite":
            return work(Store(Path(str(url.database)).parent), *arguments)
        return work(Store(Path(), url.render_as_string(hide_password=False)), *arguments)
    except (CannotOpen, sa.exc.DBAPIError, OSError) as error:
        raise Refusal(f"The server could not finish that: {error_cause(error)}.") from None


def export(url: sa.URL, table_id: str) -> Iterator[bytes]:
    """Yields a table's exported file, in chunks."""
    with run(url, _exported, table_id) as file:
        while chunk := file.read(CHUNK):
            yield chunk


def _exported(store: Store, table_id: str) -> IO[bytes]:
    return full_disk.scratch_file(lambda file: export_table.export(store, table_id, file))
