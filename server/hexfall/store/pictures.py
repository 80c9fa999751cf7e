"""Portraits. An id is unguessable, and is told only to the seats that may see its token."""

import secrets

import sqlalchemy as sa

from hexfall.store.schema import pictures
from hexfall_rules.play.events import Refusal

MOST_FOR_A_TABLE = 5000


class Pictures:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def keep(self, table_id: str, data: bytes) -> str:
        picture_id = secrets.token_hex(16)
        kept = sa.select(sa.func.count()).where(pictures.c.table_id == table_id)
        with self._engine.begin() as connection:
            if connection.execute(kept).scalar_one() >= MOST_FOR_A_TABLE:
                raise Refusal(f"A table keeps at most {MOST_FOR_A_TABLE} pictures.")
            connection.execute(
                pictures.insert(), {"id": picture_id, "table_id": table_id, "data": data}
            )
        return picture_id

    def find(self, picture_id: str) -> bytes | None:
        with self._engine.connect() as connection:
            data: bytes | None = connection.scalar(
                sa.select(pictures.c.data).where(pictures.c.id == picture_id)
            )
        return data
