"""Keys: the secret in each link.

Only hashes are stored, so showing a link again makes a new key.
"""

import hashlib
import logging
import secrets
import time
from collections.abc import Collection
from contextlib import suppress
from typing import Literal, NamedTuple

import sqlalchemy as sa

from hexfall.store import full_disk
from hexfall.store.schema import keys, tables

Role = Literal["host", "gm", "player", "invitation", "returning", "refused"]
"""`returning` and `refused` are requests to come back to a seat, and open nothing."""

STARTUP_KEY_SECONDS = 24 * 3600

log = logging.getLogger(__name__)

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


class _UnsavedKey(NamedTuple):
    access: Access
    expires: float
    beside: set[str]
    """The stored keys with the same access. Renewing a link, in any process, replaces those."""


def hashed(key: str) -> str:
    # A key is 192 random bits, so it needs no salt or stretching.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class Keys:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._unsaved: dict[str, _UnsavedKey] = {}

    def issue(self, access: Access, expires: float | None = None) -> str:
        key = secrets.token_urlsafe(24)
        row = {"hash": hashed(key), "expires": expires, **access._asdict()}
        with self._engine.begin() as connection:
            connection.execute(keys.insert(), row)
        return key

    def issue_to_host(self, access: Access, expires: float | None = None) -> str:
        """Issues a key even on a full disk. It is then kept in memory, for at most a day."""
        try:
            return self.issue(access, expires)
        except sa.exc.DBAPIError as error:
            if not full_disk.is_cause_of(error):
                raise
        log.warning("The disk is full. Tables can be read and exported, but nothing can be saved.")
        key, tomorrow = secrets.token_urlsafe(24), time.time() + STARTUP_KEY_SECONDS
        self._unsaved[hashed(key)] = _UnsavedKey(access, tomorrow, self._granting(access))
        return key

    def issue_startup_key(self) -> str:
        """Returns the host's key for the start-up link.

        It expires, since terminals and logs keep it.
        """
        with suppress(sa.exc.OperationalError), self._engine.begin() as connection:
            connection.execute(keys.delete().where(keys.c.expires < time.time()))
        return self.issue_to_host(Access("host"), time.time() + STARTUP_KEY_SECONDS)

    def revoke(self, access: Access) -> None:
        """Revokes every key that grants this access."""
        with self._engine.begin() as connection:
            connection.execute(keys.delete().filter_by(**access._asdict()))

    def find(self, key: object) -> Access | None:
        return self._valid([hashed(key)]).get(hashed(key)) if isinstance(key, str) else None

    def working(self, candidates: Collection[str]) -> set[str]:
        """Returns those of the given keys that are still valid."""
        by_hash = {hashed(key): key for key in candidates}
        return {by_hash[each] for each in self._valid(list(by_hash))}

    def _valid(self, hashes: list[str]) -> dict[str, Access]:
        """Returns the access of each valid key. A deleted table's are invalid until undeleted."""
        with self._engine.connect() as connection:
            rows = connection.execute(_VALID, {"hashes": hashes, "now": time.time()})
            valid = {row.hash: Access(*row[1:]) for row in rows}
        for each in self._unsaved.keys() & hashes:
            access, expires, beside = self._unsaved[each]
            stored = self._granting(access)
            if time.time() < expires and (beside <= stored if beside else not stored):
                valid[each] = access
        return valid

    def _granting(self, access: Access) -> set[str]:
        """Returns the hashes of the stored keys that grant this access, and never expire."""
        lasting = sa.select(keys.c.hash).filter_by(**access._asdict(), expires=None)
        query = lasting.select_from(keys.outerjoin(tables)).where(tables.c.deleted.is_(None))
        with self._engine.connect() as connection:
            return set(connection.scalars(query))
