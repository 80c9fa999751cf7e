"""Requests to come back to a seat.

A request is a key that opens nothing and soon expires. If the GM lets its holder in, the same key
becomes a player's. So any worker can answer it, and it survives a restart.
"""

import time

import sqlalchemy as sa

from hexfall.store.keys import Access, Keys, hashed
from hexfall.store.schema import keys
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Value

REQUEST_SECONDS = 10 * 60
MAX_PER_SEAT, MAX_PER_TABLE = 3, 20
"""A refused request counts until it expires, so asking again cannot flood the GM."""


class SeatRequest(Value, frozen=True):
    id: str
    seat: str
    code: str


def code_of(key: str) -> str:
    """Returns the number by which a player and the GM can tell one request from another."""
    return _code(hashed(key))


def _code(key_hash: str) -> str:
    return f"{int(key_hash, 16) % 10_000:04}"


def _of_table(table_id: str) -> sa.ColumnElement[bool]:
    return (keys.c.table_id == table_id) & keys.c.role.in_(("returning", "refused"))


def _waiting(table_id: str) -> sa.ColumnElement[bool]:
    return _of_table(table_id) & (keys.c.role == "returning") & (keys.c.expires > time.time())


class SeatRequests:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def ask(self, table_id: str, seat: str) -> str:
        """Stores a request, and returns its key."""
        with self._engine.begin() as connection:
            connection.execute(
                keys.delete().where(_of_table(table_id), keys.c.expires <= time.time())
            )
            asked = connection.scalars(sa.select(keys.c.seat).where(_of_table(table_id))).all()
        if asked.count(seat) >= MAX_PER_SEAT or len(asked) >= MAX_PER_TABLE:
            raise Refusal(
                f"The GM has been asked too often. Try again in {REQUEST_SECONDS // 60} minutes, "
                "or ask them to send you your own link."
            )
        access = Access("returning", table_id, seat)
        return Keys(self._engine).issue(access, time.time() + REQUEST_SECONDS)

    def waiting(self, table_id: str) -> list[SeatRequest]:
        """Returns the requests that the GM has yet to answer, oldest first."""
        query = sa.select(keys.c.hash, keys.c.seat).where(_waiting(table_id))
        with self._engine.connect() as connection:
            rows = connection.execute(query.order_by(keys.c.expires))
            return [SeatRequest(key_hash, seat, _code(key_hash)) for key_hash, seat in rows]

    def answer(self, table_id: str, request_id: str, let_in: bool) -> None:
        this = keys.update().where(_waiting(table_id), keys.c.hash == request_id)
        change = this.values(role="player", expires=None) if let_in else this.values(role="refused")
        with self._engine.begin() as connection:
            if not connection.execute(change).rowcount and let_in:
                raise Refusal("That request has expired or been answered. They can ask again.")

    def clear(self, table_id: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(keys.delete().where(_of_table(table_id)))
