"""Stores the library: the characters and maps that the host shares with every table.

An item has its own copies of its pictures, so it outlasts the table that it came from.
"""

import secrets
import time
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

import msgspec
import sqlalchemy as sa
from msgspec.structs import asdict, replace

from hexfall.store.pictures import ROWS_AT_ONCE
from hexfall.store.schema import library_items as items
from hexfall.store.schema import library_pictures as pictures
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Value

MAX_ITEMS = 5000
MAX_BYTES = 4_000_000_000
ABANDONED_SECONDS = 24 * 3600

ItemKind = Literal["character", "map"]


class LibraryItem(Value, frozen=True):
    id: str
    kind: ItemKind
    name: str
    ruleset: str
    portrait: str
    icon: str = ""
    colour: str | None = None


class _Look(msgspec.Struct):
    """The part of an exported character that says how its token looks."""

    icon: str = ""
    colour: str | None = None


class NewItem(NamedTuple):
    kind: ItemKind
    name: str
    ruleset: str
    source: str
    """Where it came from. It replaces an item of its kind with the same source."""
    document: bytes
    """An exported character or a scenario, without its pictures."""
    pictures: Mapping[str, bytes]
    portrait: str = ""


_COLUMNS = ("id", "kind", "name", "ruleset", "portrait")
_LISTED = sa.select(*(items.c[name] for name in _COLUMNS)).where(items.c.is_listed)


class Library:
    """Pictures are written and deleted in small batches, so that tables can play on.

    Meanwhile their item is unlisted. `between` is called after each batch.
    """

    def __init__(self, engine: sa.Engine, between: Callable[[], None] = lambda: None) -> None:
        self._engine, self._between = engine, between
        self._looks: dict[str, _Look] = {}
        """By item id. An item never changes, so its document is read for this only once."""

    def listed(self) -> list[LibraryItem]:
        with self._engine.connect() as connection:
            found = [LibraryItem(*row) for row in connection.execute(_LISTED)]
        looks = self._looks_of([item.id for item in found if item.kind == "character"])
        found = [replace(item, **asdict(looks.get(item.id, _Look()))) for item in found]
        return sorted(found, key=lambda item: (item.name.casefold(), item.id))

    def read(self, item_id: str, kind: ItemKind) -> tuple[LibraryItem, bytes, dict[str, bytes]]:
        """Returns an item, its document and its pictures."""
        own = sa.select(pictures.c.id, pictures.c.data).where(pictures.c.item_id == item_id)
        found = {}
        for batch in self._picture_batches(item_id):
            with self._engine.connect() as connection:
                rows = connection.execute(own.where(pictures.c.id.in_(batch)))
                found.update({key: data for key, data in rows})  # noqa: C416
            self._between()
        # Last, since an item is unlisted before any of its pictures is deleted.
        this = _LISTED.add_columns(items.c.document).where(items.c.id == item_id)
        with self._engine.connect() as connection:
            row = connection.execute(this.where(items.c.kind == kind)).first()
        if not row:
            raise Refusal(f"That {kind} is not in the library now.")
        return LibraryItem(*row[:-1]), row.document, found

    def portrait(self, portrait_id: str) -> bytes | None:
        """Returns the portrait of one of the library's characters, or None."""
        if not (portrait_id.isascii() and portrait_id.isalnum()):
            return None
        query = sa.select(pictures.c.data).join(items).where(items.c.portrait == portrait_id)
        with self._engine.connect() as connection:
            data: bytes | None = connection.scalar(query.where(items.c.is_listed))
        return data

    def add(self, new: NewItem) -> LibraryItem:
        # PostgreSQL's text cannot hold NUL.
        name, source = (text.replace("\0", "") for text in (new.name, new.source))
        item = LibraryItem(secrets.token_hex(16), new.kind, name, new.ruleset, new.portrait)
        is_earlier = (items.c.kind == new.kind) & (items.c.source == source)
        size = len(new.document) + sum(map(len, new.pictures.values()))
        self._require_room(size, ~is_earlier)
        row = {field: getattr(item, field) for field in _COLUMNS}
        row |= {"source": source, "document": new.document, "size": size}
        with self._engine.begin() as connection:
            connection.execute(items.insert(), row | {"added": time.time(), "is_listed": False})
        rows = [{"item_id": item.id, "id": key, "data": data} for key, data in new.pictures.items()]
        for first in range(0, len(rows), ROWS_AT_ONCE):
            with self._engine.begin() as connection:
                connection.execute(pictures.insert(), rows[first : first + ROWS_AT_ONCE])
            self._between()
        with self._engine.begin() as connection:
            connection.execute(_unlisting(is_earlier))
            connection.execute(items.update().where(items.c.id == item.id).values(is_listed=True))
        self._clear_abandoned()
        return item

    def remove(self, item_id: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(_unlisting(items.c.id == item_id))
        self._clear_abandoned()

    def _looks_of(self, ids: list[str]) -> dict[str, _Look]:
        looks = {key: self._looks[key] for key in ids if key in self._looks}
        unread = [key for key in ids if key not in looks]
        for first in range(0, len(unread), ROWS_AT_ONCE):
            batch = items.c.id.in_(unread[first : first + ROWS_AT_ONCE])
            with self._engine.connect() as connection:
                rows = connection.execute(sa.select(items.c.id, items.c.document).where(batch))
                looks |= {key: msgspec.json.decode(data, type=_Look) for key, data in rows}
            self._between()
        self._looks = looks
        return looks

    def _require_room(self, size: int, stays: sa.ColumnElement[bool]) -> None:
        totals = sa.select(sa.func.count(), sa.func.coalesce(sa.func.sum(items.c.size), 0))
        with self._engine.connect() as connection:
            count, used = connection.execute(totals.where(items.c.is_listed, stays)).one()
        if count >= MAX_ITEMS:
            raise Refusal(f"The library holds at most {MAX_ITEMS:,} characters and maps.")
        if used + size > MAX_BYTES:
            raise Refusal(f"The library holds at most {MAX_BYTES // 10**6:,} MB.")

    def _picture_batches(self, item_id: str) -> list[list[str]]:
        own = sa.select(pictures.c.id).where(pictures.c.item_id == item_id)
        with self._engine.connect() as connection:
            ids = list(connection.scalars(own))
        return [ids[first : first + ROWS_AT_ONCE] for first in range(0, len(ids), ROWS_AT_ONCE)]

    def _clear_abandoned(self) -> None:
        """Deletes the items that were removed, and what is left of additions that were killed."""
        old = (~items.c.is_listed, items.c.added < time.time() - ABANDONED_SECONDS)
        with self._engine.connect() as connection:
            abandoned = connection.scalars(sa.select(items.c.id).where(*old)).all()
        for item_id in abandoned:
            own = pictures.delete().where(pictures.c.item_id == item_id)
            for batch in self._picture_batches(item_id):
                with self._engine.begin() as connection:
                    connection.execute(own.where(pictures.c.id.in_(batch)))
                self._between()
            with self._engine.begin() as connection:
                connection.execute(items.delete().where(items.c.id == item_id))


def _unlisting(which: sa.ColumnElement[bool]) -> sa.Update:
    """Hides items and marks them as abandoned, so that they are deleted even after a crash."""
    return items.update().where(which, items.c.is_listed).values(is_listed=False, added=0)
