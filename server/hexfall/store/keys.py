"""Keys: the secret in each link.

Only hashes are stored, so showing a link again makes a new key.
"""

import hashlib
import secrets
import time
from collections.abc import Collection
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from hexfall.store.schema import keys, tables

Role = Literal["host", "gm", "player", "invitation", "returning", "refused"]
"""The last two are requests to come back to a seat. They open nothing."""

STARTUP_KEY_SECONDS = 24 * 3600

_VALID = (
    sa.select(keys.c.hash, keys.c.role, keys.c.table_id, keys.c.seat)
    .select_from(keys.outerjoin(tables))
    .where(keys.c.hash.in_(sa.bindparam("hashes", expanding=True)), tables.c.deleted.is_(None))
    .where(keys.c.expires.is_(None) | (keys.c.expires > sa.bindparam("now")))
)


class Access(NamedTuple):
    role: Role
    table_id: str | None = None
    seat: str | None = None


def hashed(key: str) -> str:
    # A key is 192 random bits, so it needs no salt or stretching.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class Keys:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def issue(self, access: Access, expires: float | None = None) -> str:
        key = secrets.token_urlsafe(24)
        row = {"hash": hashed(key), "expires": expires, **access._asdict()}
        with self._engine.begin() as connection:
            connection.execute(keys.insert(), row)
        return key

    def issue_startup_key(self) -> str:
        """Returns the host's key for the start-up link.

        It expires, since terminals and logs keep it.
        """
        with self._engine.begin() as connection:
            connection.execute(keys.delete().where(keys.c.expires < time.time()))
        return self.issue(Access("host"), time.time() + STARTUP_KEY_SECONDS)

    def revoke(self, access: Access) -> None:
        """Revokes every key that grants this access."""
        with self._engine.begin() as connection:
            connection.execute(keys.delete().filter_by(**access._asdict()))

    def find(self, key: object) -> Access | None:
        rows = self._valid_rows([hashed(key)]) if isinstance(key, str) else []
        return Access(*rows[0][1:]) if rows else None

    def working(self, candidates: Collection[str]) -> set[str]:
        """Returns those of the given keys that are still valid."""
        by_hash = {hashed(key): key for key in candidates}
        return {by_hash[row.hash] for row in self._valid_rows(list(by_hash))}

    def _valid_rows(self, hashes: list[str]) -> list[Any]:
        """Returns the rows of valid keys.

        A deleted table's keys are invalid until it is undeleted.
        """
        with self._engine.connect() as connection:
            return list(connection.execute(_VALID, {"hashes": hashes, "now": time.time()}))
