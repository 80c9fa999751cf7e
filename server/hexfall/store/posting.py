"""Stores where each table posts, and how far it has got.

This is kept apart from the table's state, so no view, journal entry or export can hold the address.
"""

from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from hexfall.posting.turns import Awaited
from hexfall.store.schema import posting, tables
from hexfall_rules.values import Value

_IN_USE = (
    sa.select(posting.c.table_id, posting.c.settings, posting.c.progress)
    .select_from(posting.join(tables))
    .where(tables.c.deleted.is_(None))
)


class Mention(Value, frozen=True):
    seat: str | None
    since: int
    """When the seat was taken, so that its next player does not inherit the mention."""
    text: str


class PostingSettings(Value, frozen=True):
    address: str
    service: str
    wait_seconds: int
    mentions: tuple[Mention, ...] = ()


class Progress(Value, frozen=True):
    seq: int
    """The last entry that a post has covered."""
    announced: Awaited | None = None
    trying: Awaited | None = None
    """The wait whose post is being sent, or has failed."""
    tries: int = 0
    retry_at: float = 0
    problem: str | None = None


class Posting(NamedTuple):
    table_id: str
    settings: PostingSettings
    progress: Progress
    stored_progress: bytes


class Postings:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def every(self) -> list[Posting]:
        """Returns the posting of each table that has one and is not deleted."""
        return self._read(_IN_USE)

    def of(self, table_id: str) -> Posting | None:
        return next(iter(self._read(_IN_USE.where(posting.c.table_id == table_id))), None)

    def start(self, table_id: str, settings: PostingSettings, seq: int) -> None:
        """Replaces a table's posting with one that covers what happens after `seq`."""
        row = {"settings": settings, "progress": Progress(seq)}
        encoded = {name: msgspec.json.encode(value) for name, value in row.items()}
        with self._engine.begin() as connection:
            connection.execute(posting.delete().filter_by(table_id=table_id))
            connection.execute(posting.insert().values(table_id=table_id, **encoded))

    def change(self, table_id: str, settings: PostingSettings) -> None:
        this = posting.update().filter_by(table_id=table_id)
        with self._engine.begin() as connection:
            connection.execute(this.values(settings=msgspec.json.encode(settings)))

    def stop(self, table_id: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(posting.delete().filter_by(table_id=table_id))

    def advance(self, old: Posting, progress: Progress) -> Posting | None:
        """Stores new progress, or returns None if another worker has changed it first."""
        stored = msgspec.json.encode(progress)
        unchanged = posting.update().filter_by(table_id=old.table_id, progress=old.stored_progress)
        with self._engine.begin() as connection:
            is_stored = connection.execute(unchanged.values(progress=stored)).rowcount
        return old._replace(progress=progress, stored_progress=stored) if is_stored else None

    def _read(self, query: sa.Executable) -> list[Posting]:
        with self._engine.connect() as connection:
            return [
                Posting(
                    row.table_id,
                    msgspec.json.decode(row.settings, type=PostingSettings),
                    msgspec.json.decode(row.progress, type=Progress),
                    row.progress,
                )
                for row in connection.execute(query)
            ]
