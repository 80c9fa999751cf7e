"""Commits the rows of busy tables together, since the disk flush is most of a move's time."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

import sqlalchemy as sa

Row = dict[str, Any]

BUSY_SECONDS = 0.005
"""A row that arrives this soon after another table's is batched, since more are likely."""
POLL_SECONDS = 0.005


class _Batch(NamedTuple):
    rows: list[Row]
    outcome: Future[None]


class GroupCommitter:
    """Batches rows into one commit. A row waits only for green threads that are ready to run."""

    def __init__(
        self,
        commit: Callable[[list[Row]], None],
        pause: Callable[[float], None],
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self._commit, self._pause, self._clock = commit, pause, clock
        self._open: _Batch | None = None
        self._last_rows: list[Row] = []
        self._last_at = -BUSY_SECONDS

    def insert(self, row: Row) -> None:
        """Inserts a row, and returns once it is on disk."""
        if not (self._open or self._is_busy(row)):
            self._write([row])
            return
        batch = self._open = self._open or _Batch([], Future())
        batch.rows.append(row)
        self._pause(0)
        if batch is self._open:
            self._close(batch)
        while not batch.outcome.done():  # the writer of this batch is waiting for a lock
            self._pause(POLL_SECONDS)
        try:
            batch.outcome.result()
        except sa.exc.IntegrityError:  # one row caused this, and it may be another table's
            self._write([row])

    def _is_busy(self, row: Row) -> bool:
        is_soon = self._clock() - self._last_at < BUSY_SECONDS
        return is_soon and any(last["table_id"] != row["table_id"] for last in self._last_rows)

    def _close(self, batch: _Batch) -> None:
        self._open = None
        try:
            self._write(batch.rows)
        except BaseException as error:  # raised for every writer in the batch, including this one
            batch.outcome.set_exception(error)
        else:
            batch.outcome.set_result(None)

    def _write(self, rows: list[Row]) -> None:
        self._commit(rows)
        self._last_rows, self._last_at = rows, self._clock()
