"""Messages between workers, over Redis. They are only hints: the database holds the state."""

import logging
import secrets
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import msgspec

from hexfall.store.database import CannotOpen
from hexfall.web import runtime
from hexfall.web.sockets.signals import Signal

if TYPE_CHECKING:
    from redis import Redis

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


class SignalSent(msgspec.Struct, tag="Signalled"):
    table_id: str
    map_id: str
    signal: Signal


class SeatsOnline(msgspec.Struct, tag="Present"):
    seats: dict[str, list[str | None]]
    """The online seats, by table."""
    is_everyone: bool = False


PeerMessage = TableAdvanced | KeysRevoked | SeatRequestsChanged | SignalSent | SeatsOnline

_read = msgspec.json.Decoder(tuple[str, PeerMessage]).decode


class Peers:
    """The link to the other workers. With no Redis address, it does nothing."""

    def __init__(self, url: str | None, hear: Callable[[PeerMessage], None]) -> None:
        self._name, self._hear = secrets.token_hex(8), hear
        self._present: dict[str, tuple[float, dict[str, list[str | None]]]] = {}
        self._outbox = runtime.queue()
        self._redis = _connect(url) if url else None
        if self._redis:
            # Channels are shared by all of a Redis server's numbered databases.
            self._channel = f"hexfall-{self._redis.get_connection_kwargs().get('db', 0)}"
            runtime.spawn(self._listen_loop, self._redis)
            runtime.spawn(self._publish_loop, self._redis)

    def publish(self, news: PeerMessage) -> None:
        if self._redis and self._outbox.qsize() < MAX_UNSENT:
            self._outbox.put(msgspec.json.encode((self._name, news)))

    def seats_at(self, table_id: str) -> set[str | None]:
        lately = time.monotonic() - SILENCE_TIMEOUT_SECONDS
        self._present = {name: each for name, each in self._present.items() if each[0] > lately}
        return {seat for _, seats in self._present.values() for seat in seats.get(table_id, ())}

    def _publish_loop(self, redis: "Redis") -> None:
        from redis import RedisError

        while True:
            batch = redis.pipeline(transaction=False)
            batch.publish(self._channel, self._outbox.get())
            while self._outbox.qsize():
                batch.publish(self._channel, self._outbox.get())
            try:
                batch.execute()
            except RedisError:  # the listener reports it
                runtime.pause(0.2)

    def _listen_loop(self, redis: "Redis") -> None:
        from redis import RedisError

        is_lost = False
        while True:
            try:
                with redis.pubsub() as channel:
                    channel.subscribe(self._channel)
                    # Our own messages come back too, so silence means that the connection is dead.
                    while message := channel.get_message(timeout=SILENCE_TIMEOUT_SECONDS):
                        if message["type"] == "message":
                            self._receive(message["data"])
                        elif is_lost:
                            is_lost = False
                            log.info("Redis is back.")
            except RedisError as error:
                if not is_lost:
                    log.error("Redis is away, so other workers' news will be late: %s", error)
                is_lost = True
                runtime.pause(0.5)

    def _receive(self, message: bytes) -> None:
        try:
            name, news = _read(message)
        except msgspec.DecodeError:  # from another version of Hexfall
            return
        if name == self._name:
            return
        if isinstance(news, SeatsOnline):
            _, seats = self._present.get(name, (0, {}))
            seats = news.seats if news.is_everyone else seats | news.seats
            self._present[name] = time.monotonic(), seats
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
