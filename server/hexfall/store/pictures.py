"""Stores portraits, and the tiles of maps' pictures.

A portrait's id is unguessable, and is sent only to the seats that may see its token. If a player
uploaded it, the id starts with a prefix for their seat, so that their uploads can be counted. A
tile's id contains dots, and is looked up only together with its table's id.
"""

import hashlib
import re
import secrets
from collections.abc import Callable, Mapping

import sqlalchemy as sa

from hexfall.store.schema import pictures, tables
from hexfall_rules.engine.events import Refusal

MAX_PORTRAITS, MAX_PER_PLAYER = 5000, 200
MAX_BYTES = 1_000_000_000
ROWS_AT_ONCE = 8
SAVE_ATTEMPTS = 3

_PORTRAIT = re.compile(r"[0-9a-f]{32}")
# Built once, since a move under fog asks for about ten tiles.
_TILE = sa.select(pictures.c.data).where(
    pictures.c.table_id == sa.bindparam("table_id"), pictures.c.id == sa.bindparam("id")
)


def new_portrait_id() -> str:
    return secrets.token_hex(16)


def tile_id(picture_id: str, place: tuple[int, int, int]) -> str:
    return ".".join((picture_id, *map(str, place)))


class Pictures:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def save(self, table_id: str, data: bytes, seat: str | None = None) -> str:
        """Stores a portrait that a player or the GM uploaded, and returns its id."""
        portrait_id = new_portrait_id()
        if seat is not None:
            mark = hashlib.sha256(ascii(seat).encode()).hexdigest()[:6]
            portrait_id = mark + portrait_id[len(mark) :]
            theirs = (pictures.c.table_id == table_id, pictures.c.id.startswith(mark))
            with self._engine.connect() as connection:
                count = connection.execute(sa.select(sa.func.count()).where(*theirs)).scalar_one()
            if count >= MAX_PER_PLAYER:
                raise Refusal(f"A player can bring {MAX_PER_PLAYER} portraits. Ask the GM.")
        self.save_all(table_id, {portrait_id: data})
        return portrait_id

    def save_all(
        self, table_id: str, by_id: Mapping[str, bytes], between: Callable[[], None] = lambda: None
    ) -> None:
        """Stores pictures in small batches, so that other tables can write.

        Skips any already stored.
        """
        sizes = sa.select(pictures.c.id, sa.func.length(pictures.c.data))
        for attempt in range(1, SAVE_ATTEMPTS + 1):
            with self._engine.connect() as connection:
                rows = connection.execute(sizes.where(pictures.c.table_id == table_id))
                kept: dict[str, int] = {key: size for key, size in rows}  # noqa: C416
            new = [key for key in by_id if key not in kept]
            _require_room(kept | {key: len(by_id[key]) for key in new})
            try:
                for first in range(0, len(new), ROWS_AT_ONCE):
                    some = new[first : first + ROWS_AT_ONCE]
                    batch = [{"id": key, "table_id": table_id, "data": by_id[key]} for key in some]
                    with self._engine.begin() as connection:
                        connection.execute(pictures.insert(), batch)
                    between()
                return
            except sa.exc.IntegrityError:  # another worker is storing the same picture
                if attempt == SAVE_ATTEMPTS:
                    raise

    def copy_all(self, source_id: str, table_id: str, between: Callable[[], None]) -> None:
        """Copies one table's pictures to another, in small batches."""
        of_source = pictures.c.table_id == source_id
        with self._engine.connect() as connection:
            ids = connection.scalars(sa.select(pictures.c.id).where(of_source)).all()
        rows = sa.select(sa.literal(table_id), pictures.c.id, pictures.c.data).where(of_source)
        for first in range(0, len(ids), ROWS_AT_ONCE):
            some = rows.where(pictures.c.id.in_(ids[first : first + ROWS_AT_ONCE]))
            with self._engine.begin() as connection:
                connection.execute(pictures.insert().from_select(["table_id", "id", "data"], some))
            between()

    def find(self, portrait_id: str) -> bytes | None:
        """Returns a portrait from any table that has not been deleted, or None."""
        if not _PORTRAIT.fullmatch(portrait_id):
            return None
        in_use = (pictures.c.table_id == tables.c.id, tables.c.deleted.is_(None))
        return self._one(sa.select(pictures.c.data).where(pictures.c.id == portrait_id, *in_use))

    def tile(self, table_id: str, picture_id: str, place: tuple[int, int, int]) -> bytes | None:
        key = tile_id(picture_id, place)
        if "\0" in key:  # PostgreSQL rejects text that contains NUL
            return None
        return self._one(_TILE, table_id=table_id, id=key)

    def _one(self, query: sa.Executable, **values: str) -> bytes | None:
        with self._engine.connect() as connection:
            data: bytes | None = connection.scalar(query, values)
        return data


def _require_room(sizes: Mapping[str, int]) -> None:
    if sum("." not in key for key in sizes) > MAX_PORTRAITS:
        raise Refusal(f"A table keeps at most {MAX_PORTRAITS} portraits.")
    if sum(sizes.values()) > MAX_BYTES:
        raise Refusal(f"A table keeps at most {MAX_BYTES // 10**6:,} MB of pictures.")
