"""Stores a table's pages and their pictures apart from its state, so that play never reads them.

A page is replaced only if its row is as it was read, so workers need nothing more to agree.
"""

import secrets
import time
from collections.abc import Callable, Collection, Iterator
from typing import Any

import msgspec
import sqlalchemy as sa

from hexfall.notebook.pages import Page, WholePage
from hexfall.store.schema import notebook_pages as pages
from hexfall.store.schema import notebook_pictures as pictures
from hexfall_rules.engine.events import Refusal

MAX_PAGES, MAX_TEXT_BYTES = 10_000, 100_000_000
MAX_PICTURES, MAX_PICTURE_BYTES = 5000, 800_000_000
PLAYERS_SHARE = 10
"""Each player may add this fraction (one in so many) of each limit."""
PAGES_AT_ONCE = 100
UNUSED_PICTURE_SECONDS = 30 * 24 * 3600
"""A picture that is in no page is kept this long, since it may be in somebody's unsaved draft."""

_read_page = msgspec.json.Decoder(Page).decode


def page_row(whole: WholePage) -> dict[str, Any]:
    page, text = whole.page, whole.text.encode()
    return {
        "id": page.id,
        "version": secrets.token_hex(8),
        "author": _escaped(page.author and page.author[0]),
        "is_private": page.sharing == "gm",
        "map_id": page.pin and _escaped(page.pin.map),
        "shown_at": page.shown_at,
        "size": len(text),
        "pictures": " ".join(page.pictures),
        "page": msgspec.json.encode(page),
        "text": text,
    }


def picture_row(picture_id: str, data: bytes, seat: str | None = None) -> dict[str, Any]:
    return {
        "id": picture_id,
        "author": _escaped(seat),
        "added": time.time(),
        "size": len(data),
        "data": data,
    }


def _escaped(name: str | None) -> str | None:
    """Escapes an id, since PostgreSQL's text cannot hold NUL."""
    return name and ascii(name)


class Notebook:
    """One table's pages and pictures. `between` is called between the batches of a long job."""

    def __init__(
        self, engine: sa.Engine, table_id: str, between: Callable[[], None] = lambda: None
    ) -> None:
        self._engine, self._id, self._between = engine, table_id, between
        self._own_pages = pages.c.table_id == table_id
        self._own_pictures = pictures.c.table_id == table_id

    def listed(self, with_private: bool = True) -> Iterator[Page]:
        return self._pages(sa.true() if with_private else ~pages.c.is_private)

    def pinned_to(self, map_id: str) -> Iterator[Page]:
        return self._pages(pages.c.map_id == _escaped(map_id))

    def shown_since(self, time: float) -> Iterator[Page]:
        return self._pages(pages.c.shown_at > time)

    def with_picture(self, picture_id: str) -> Iterator[Page]:
        return self._pages(pages.c.pictures.contains(picture_id))

    def read(self, ids: Collection[str]) -> Iterator[WholePage]:
        """Yields those of these pages that exist."""
        wanted = list(ids)
        for first in range(0, len(wanted), PAGES_AT_ONCE):
            some = pages.c.id.in_(wanted[first : first + PAGES_AT_ONCE])
            rows = self._rows(sa.select(pages.c.page, pages.c.text).where(self._own_pages, some))
            yield from (WholePage(_read_page(page), text.decode()) for page, text in rows)
            self._between()

    def change(
        self, page_id: str, edit: Callable[[WholePage | None], WholePage], seat: str | None = None
    ) -> tuple[WholePage | None, WholePage]:
        """Stores what `edit` makes of a page, or of None if it is new. Returns before and after.

        If another writer gets there first, `edit` is called again with what that one wrote.
        """
        this = (self._own_pages, pages.c.id == page_id)
        query = sa.select(pages.c.page, pages.c.text, pages.c.version, pages.c.size).where(*this)
        while True:
            old = next(iter(self._rows(query)), None)
            before = old and WholePage(_read_page(old.page), old.text.decode())
            if (after := edit(before)) == before:
                return before, after
            row = page_row(after)
            if not old or row["size"] > old.size:
                author = seat if row["author"] == _escaped(seat) else None
                self._require_room(pages, author, not old, row["size"] - (old.size if old else 0))
            write = (
                pages.update().where(*this, pages.c.version == old.version).values(row)
                if old
                else pages.insert().values(row | {"table_id": self._id})
            )
            try:
                with self._engine.begin() as connection:
                    if connection.execute(write).rowcount or not old:
                        return before, after
            except sa.exc.IntegrityError:
                if not self._rows(query):
                    raise

    def erase(self, page: Page, in_scenes: Collection[str | None]) -> None:
        """Removes a page for good, unless it has changed.

        Its pictures go too, and so do old ones, unless a page or a scene has them.
        """
        this = (self._own_pages, pages.c.id == page.id, pages.c.page == msgspec.json.encode(page))
        with self._engine.begin() as connection:
            connection.execute(pages.delete().where(*this))
        is_old = pictures.c.added < time.time() - UNUSED_PICTURE_SECONDS
        old = self._rows(sa.select(pictures.c.id).where(self._own_pictures, is_old))
        used = {key for each in self.listed() for key in each.pictures} | set(in_scenes)
        for picture_id in {*page.pictures, *(row.id for row in old)} - used:
            with self._engine.begin() as connection:
                connection.execute(
                    pictures.delete().where(self._own_pictures, pictures.c.id == picture_id)
                )
            self._between()

    def add_picture(self, data: bytes, seat: str | None) -> str:
        self._require_room(pictures, seat, True, len(data))
        row = picture_row(picture_id := secrets.token_hex(16), data, seat)
        with self._engine.begin() as connection:
            connection.execute(pictures.insert(), row | {"table_id": self._id})
        return picture_id

    def picture_ids(self) -> list[str]:
        return [row.id for row in self._rows(sa.select(pictures.c.id).where(self._own_pictures))]

    def picture(self, picture_id: str) -> bytes | None:
        this = (self._own_pictures, pictures.c.id == picture_id)
        return next((row.data for row in self._rows(sa.select(pictures.c.data).where(*this))), None)

    def is_picture_from(self, picture_id: str, seat: str) -> bool:
        this = (
            self._own_pictures,
            pictures.c.id == picture_id,
            pictures.c.author == _escaped(seat),
        )
        return bool(self._rows(sa.select(pictures.c.id).where(*this)))

    def copy_to(self, table_id: str, adapt: Callable[[Page], Page]) -> None:
        """Copies everything to another table, in short transactions."""
        ids = [page.id for page in self.listed()]
        for first in range(0, len(ids), PAGES_AT_ONCE):
            rows = [
                page_row(WholePage(adapt(whole.page), whole.text)) | {"table_id": table_id}
                for whole in self.read(ids[first : first + PAGES_AT_ONCE])
            ]
            if rows:
                with self._engine.begin() as connection:
                    connection.execute(pages.insert(), rows)
        kept = [column for column in pictures.c if column.name != "table_id"]
        source = sa.select(sa.literal(table_id), *kept).where(self._own_pictures)
        for picture_id in self.picture_ids():
            one = source.where(pictures.c.id == picture_id)
            with self._engine.begin() as connection:
                connection.execute(pictures.insert().from_select(["table_id", *kept], one))
            self._between()

    def _require_room(self, kind: sa.Table, seat: str | None, is_new: bool, size: int) -> None:
        limits = (MAX_PAGES, MAX_TEXT_BYTES) if kind is pages else (MAX_PICTURES, MAX_PICTURE_BYTES)
        what = "pages" if kind is pages else "pictures"
        used = sa.select(sa.func.count(), sa.func.sum(kind.c.size))
        used = used.where(kind.c.table_id == self._id)
        checks = [("A journal keeps", used, 1)]
        if seat is not None:
            theirs = used.where(kind.c.author == _escaped(seat))
            checks.append(("A player can add", theirs, PLAYERS_SHARE))
        for who, query, share in checks:
            [(count, total)] = self._rows(query)
            most, most_bytes = (limit // share for limit in limits)
            if count + is_new > most or (total or 0) + size > most_bytes:
                raise Refusal(
                    f"{who} at most {most:,} {what}, and {most_bytes // 10**6} MB of them. "
                    "The GM can make room by erasing deleted pages."
                )

    def _pages(self, where: sa.ColumnElement[bool]) -> Iterator[Page]:
        rows = self._rows(sa.select(pages.c.page).where(self._own_pages, where))
        return (_read_page(page) for (page,) in rows)

    def _rows(self, query: sa.Executable) -> list[Any]:
        with self._engine.connect() as connection:
            return list(connection.execute(query))
