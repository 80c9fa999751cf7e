"""Messages between workers, over Redis. They are only hints: the database holds the state.

Each table has a channel, to which a worker subscribes while it has that table loaded.
"""

import logging
import secrets
import time
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from hexfall.store.database import CannotOpen
from hexfall.web import runtime
from hexfall.web.sockets.signals import Signal

if TYPE_CHECKING:
    from redis import Redis
    from redis.client import PubSub

SILENCE_TIMEOUT_SECONDS = 7
"""Workers announce their seats more often than this, so one that stops is assumed dead."""
MAX_UNSENT = 10_000

log = logging.getLogger(__name__)


class TableAdvanced(msgspec.Struct, tag="Moved"):
    table_id: str
    seq: int


class KeysRevoked(msgspec.Struct, tag="KeysStopped"):
    pass


class SeatRequestsChanged(msgspec.Struct, tag="SeatRequests"):
    table_id: str


class NotebookChanged(msgspec.Struct, tag="Notebook"):
    table_id: str
    seats: list[str]
    """The players who may read what changed."""


class SignalSent(msgspec.Struct, tag="Signalled"):
    table_id: str
    map_id: str
    signal: Signal


class SeatsOnline(msgspec.Struct, tag="Present"):
    table_id: str
    seats: list[str | None]


class TableFollowed(msgspec.Struct, tag="Followed"):
    """A worker has begun to hear of a table, and may have missed news. It hears this itself."""

    table_id: str


PeerMessage = (
    TableAdvanced
    | KeysRevoked
    | NotebookChanged
    | SeatRequestsChanged
    | SignalSent
    | SeatsOnline
    | TableFollowed
)

_read = msgspec.json.Decoder(tuple[str, PeerMessage]).decode


class _Presence(NamedTuple):
    heard_at: float
    seats: list[str | None]


class Peers:
    """The link to the other workers. With no Redis address, it does nothing."""

    def __init__(self, url: str | None, hear: Callable[[PeerMessage], None]) -> None:
        self._name, self._hear = secrets.token_hex(8), hear
        self._followed: dict[str, dict[str, _Presence]] = {}
        """For each followed table, who is at it on each other worker."""
        self._outbox = runtime.queue()
        self._redis = _connect(url) if url else None
        if self._redis:
            # Channels are shared by all of a Redis server's numbered databases.
            self._common = f"hexfall-{self._redis.get_connection_kwargs().get('db', 0)}"
            self._own = f"{self._common}-worker-{self._name}"
            self._table_prefix = f"{self._common}-table-"
            runtime.spawn(self._listen_loop, self._redis)
            runtime.spawn(self._publish_loop, self._redis)

    @property
    def are_possible(self) -> bool:
        return self._redis is not None

    def follow(self, table_id: str) -> None:
        self._followed[table_id] = {}
        self.wake_listener()

    def unfollow(self, table_id: str) -> None:
        del self._followed[table_id]
        self.wake_listener()

    def wake_listener(self) -> None:
        """Makes the listener bring its subscriptions up to date, and shows it that Redis is there.

        Call it more often than `SILENCE_TIMEOUT_SECONDS`.
        """
        if self._redis:
            self._post(self._own, b"")

    def followed_elsewhere(self, table_ids: Collection[str]) -> set[str]:
        """Returns those of these tables that another worker has loaded, and this one has not."""
        others = [each for each in table_ids if each not in self._followed]
        if not (self._redis and others):
            return set()
        from redis import RedisError

        try:
            counts: Any = self._redis.pubsub_numsub(*(self._table_prefix + each for each in others))
        except RedisError:  # the listener reports it
            return set()
        return {each for each, (_, count) in zip(others, counts, strict=True) if count}

    def publish(self, news: PeerMessage) -> None:
        if self._redis:
            channel = self._common
            if not isinstance(news, KeysRevoked):
                channel = self._table_prefix + news.table_id
            self._post(channel, msgspec.json.encode((self._name, news)))

    def seats_at(self, table_id: str) -> set[str | None]:
        """Returns the seats that are online on other workers, at a followed table."""
        lately = time.monotonic() - SILENCE_TIMEOUT_SECONDS
        workers = self._followed.get(table_id, {}).values()
        return {seat for each in workers if each.heard_at > lately for seat in each.seats}

    def _post(self, channel: str, message: bytes) -> None:
        if self._outbox.qsize() < MAX_UNSENT:
            self._outbox.put((channel, message))

    def _publish_loop(self, redis: "Redis") -> None:
        from redis import RedisError

        while True:
            batch = redis.pipeline(transaction=False)
            batch.publish(*self._outbox.get())
            while self._outbox.qsize():
                batch.publish(*self._outbox.get())
            try:
                batch.execute()
            except RedisError:  # the listener reports it
                runtime.pause(0.2)

    def _listen_loop(self, redis: "Redis") -> None:
        from redis import RedisError

        is_lost = False
        while True:
            try:
                with redis.pubsub() as subscriber:
                    subscriber.subscribe(self._common, self._own)
                    if is_lost:
                        is_lost = False
                        log.info("Redis is back.")
                    self._listen(subscriber)
            except RedisError as error:
                if not is_lost:
                    log.error("Redis is away, so other workers' news will be late: %s", error)
                is_lost = True
                runtime.pause(0.5)

    def _listen(self, subscriber: "PubSub") -> None:
        """Listens until the connection is silent. No other green thread may use it."""
        subscribed: set[str] = set()
        while message := subscriber.get_message(timeout=SILENCE_TIMEOUT_SECONDS):
            channel = message["channel"].decode()
            if channel == self._own:
                wanted = {self._table_prefix + each for each in self._followed}
                if new := wanted - subscribed:
                    subscriber.subscribe(*new)
                if old := subscribed - wanted:
                    subscriber.unsubscribe(*old)  # type: ignore[no-untyped-call]
                subscribed = wanted
            elif message["type"] == "message":
                self._receive(message["data"])
            elif message["type"] == "subscribe" and channel != self._common:
                self.publish(TableFollowed(channel.removeprefix(self._table_prefix)))

    def _receive(self, message: bytes) -> None:
        try:
            name, news = _read(message)
        except msgspec.DecodeError:  # from another version of Hexfall
            return
        if name == self._name and not isinstance(news, TableFollowed):
            return
        if isinstance(news, SeatsOnline) and news.table_id in self._followed:
            self._followed[news.table_id][name] = _Presence(time.monotonic(), news.seats)
        runtime.spawn(self._hear, news)


def _connect(url: str) -> "Redis":
    try:
        import redis
    except ImportError:
        raise CannotOpen('Redis needs its driver: pip install ".[redis]"') from None
    try:
        client = redis.Redis.from_url(url.strip(), socket_connect_timeout=3, socket_timeout=5)
        client.ping()
    except ValueError:
        raise CannotOpen("A message queue's address looks like redis://HOST:6379/0.") from None
    except redis.RedisError as error:
        raise CannotOpen(f"Cannot reach the message queue: {error}") from None
    return client
