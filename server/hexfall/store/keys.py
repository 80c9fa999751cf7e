"""Keys: the secret in each link. Only a hash is kept, so a link shown again is a new key."""

import hashlib
import secrets
from collections.abc import Collection
from typing import Literal, NamedTuple

import sqlalchemy as sa

from hexfall.store.schema import keys

Role = Literal["host", "gm", "player", "invitation"]


class Access(NamedTuple):
    role: Role
    table_id: str | None = None
    seat: str | None = None


def _hashed(key: str) -> str:
    # A key is 192 random bits, so it needs no salt or stretching.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class Keys:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def issue(self, access: Access) -> str:
        key = secrets.token_urlsafe(24)
        with self._engine.begin() as connection:
            connection.execute(keys.insert(), {"hash": _hashed(key), **access._asdict()})
        return key

    def issue_printed(self) -> str:
        """The host's link for the terminal."""
        return self.issue(Access("host"))

    def revoke(self, access: Access) -> None:
        """Every key that opens this."""
        with self._engine.begin() as connection:
            connection.execute(keys.delete().filter_by(**access._asdict()))

    def find(self, key: object) -> Access | None:
        if not isinstance(key, str):
            return None
        query = sa.select(keys.c.role, keys.c.table_id, keys.c.seat)
        with self._engine.connect() as connection:
            row = connection.execute(query.where(keys.c.hash == _hashed(key))).first()
        return Access(*row) if row else None

    def working(self, candidates: Collection[str]) -> set[str]:
        """Those of these keys that still open something."""
        by_hash = {_hashed(key): key for key in candidates}
        with self._engine.connect() as connection:
            found = connection.scalars(sa.select(keys.c.hash).where(keys.c.hash.in_(by_hash)))
            return {by_hash[each] for each in found}
