"""Socket.IO connections, with the limits on each that Socket.IO does not provide."""

import logging
import time
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs
from wsgiref.types import StartResponse, WSGIEnvironment

import engineio.packet
from flask import Flask
from flask_socketio import SocketIO

from hexfall.web import polling, runtime
from hexfall.web.fair_scheduler import FairScheduler
from hexfall.web.origins import is_same_origin, visitor_of
from hexfall.web.rate_limit import RateLimiter
from hexfall.web.sockets import packets

MAX_MESSAGE_BYTES = 500_000
MAX_HANDSHAKE_BYTES = 2000
MAX_UNAUTHENTICATED = 1500
AUTH_TIMEOUT_SECONDS = 10
PING_INTERVAL_SECONDS, PING_TIMEOUT_SECONDS = 10, 20
MAX_BACKLOG_BYTES = 8_000_000
"""A queued packet counts as its length plus `_PACKET_BYTES`."""
_PACKET_BYTES = 500
MAX_REPEATED_WARNINGS = 10

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Connection:
    id: str
    request: WSGIEnvironment
    """The request that opened the connection, or that upgraded it to a WebSocket."""
    since: float
    """When it last became unauthenticated."""
    sender: Hashable = None
    """Who is charged for the time that its messages take, or None if unauthenticated."""
    table_id: str | None = None
    handshake_messages: int = 0
    backlog: int = 0


class Connections:
    def __init__(self, app: Flask, on_close: Callable[[Connection], None]) -> None:
        self._warnings = RateLimiter()
        library_log = logging.getLogger("socket.io")
        library_log.setLevel(logging.ERROR)
        library_log.addFilter(lambda _: self._warnings.allows(library_log, MAX_REPEATED_WARNINGS))
        io = SocketIO(  # type: ignore[call-arg]  # the stubs lack `serializer`
            app,
            async_mode=runtime.ASYNC_MODE,
            async_handlers=False,  # so that a browser's commands are decided in order
            max_http_buffer_size=MAX_MESSAGE_BYTES,
            cors_allowed_origins=is_same_origin,  # type: ignore[arg-type]  # and a function here
            ping_interval=PING_INTERVAL_SECONDS,
            ping_timeout=PING_TIMEOUT_SECONDS,
            serializer=packets.Packet,
            json=packets.Json,
            logger=library_log,
            engineio_logger=library_log,
        )
        # Register handlers on the server itself: a Flask request per message would slow moves.
        self._server = io.server  # type: ignore[attr-defined]
        self._engine = engine = self._server.eio
        self._on_close = on_close
        self._connections: dict[str, Connection] = {}
        self._unauthenticated: dict[str, Connection] = {}
        self.scheduler = FairScheduler()

        self._socket_io = dict(engine.handlers)
        engine.on("connect", self._opened)
        engine.on("message", self._received)
        engine.on("disconnect", self._closed)
        self._queue, engine.send_packet = engine.send_packet, self._send_packet
        self._app, app.wsgi_app = app.wsgi_app, self._request  # type: ignore[assignment]

    def on(self, event: str, handler: Callable[..., Any]) -> None:
        """Registers a handler, which gets the connection and then Socket.IO's arguments."""

        def handle(sid: str, *arguments: Any) -> Any:
            connection = self._connections.get(self._server.manager.eio_sid_from_sid(sid, "/"))
            return connection and handler(connection, *arguments)

        self._server.on(event, handle)

    def is_open(self, connection: Connection) -> bool:
        return connection.id in self._connections

    def mark_authenticated(self, connection: Connection, sender: Hashable, table_id: str) -> None:
        connection.sender, connection.table_id = sender, table_id
        self._unauthenticated.pop(connection.id, None)

    def mark_unauthenticated(self, connection: Connection) -> None:
        """Marks a refused connection as unauthenticated, so that it soon times out."""
        if self.is_open(connection) and connection.sender is not None:
            connection.sender, connection.since = None, time.monotonic()
            self._unauthenticated[connection.id] = connection

    def send(self, connections: Iterable[Connection], event: str, payload: Any) -> None:
        packet = engineio.packet.Packet(engineio.packet.MESSAGE, packets.event(event, payload))
        for connection in connections:
            self._send_packet(connection.id, packet)

    def disconnect(self, connection: Connection) -> None:
        """Disconnects a browser and tells it not to reconnect, as it would after a plain close."""
        if sid := self._server.manager.sid_from_eio_sid(connection.id, "/"):
            self._server.disconnect(sid)

    def close_all(self) -> None:
        """Closes every connection, after sending what is already queued for it."""
        for socket in list(self._engine.sockets.values()):
            socket.close(wait=False)

    def drop(self, connection: Connection, why: str) -> None:
        self.warn("Dropped a browser at table %s: %s.", connection.table_id or "none", why)
        if socket := self._engine.sockets.pop(connection.id, None):
            socket.close(wait=False, abort=True)
        runtime.close_websocket(connection.request)

    def warn(self, message: str, *values: object) -> None:
        """Logs a warning, limiting repeats so that a client cannot fill the log."""
        if self._warnings.allows(message, MAX_REPEATED_WARNINGS):
            log.warning(message, *values)

    def drop_expired(self) -> None:
        self.scheduler.forget_idle_senders()
        too_early = time.monotonic() - AUTH_TIMEOUT_SECONDS
        for connection in [
            connection
            for connection in self._unauthenticated.values()
            if connection.since < too_early
        ]:
            self.drop(connection, "it showed no key")

    def _request(self, request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if not request["PATH_INFO"].startswith("/socket.io"):
            if request.get("HTTP_TRANSFER_ENCODING", "").lower() == "chunked":
                request["wsgi.input_terminated"] = True  # or Werkzeug takes the body as empty
            sender = request.get("HTTP_AUTHORIZATION") or visitor_of(request)
            self.scheduler.begin(sender, None)
            try:
                return self._app(request, respond)
            finally:
                self.scheduler.end(sender)
        runtime.yield_to_others()
        connection = self._connections.get(
            parse_qs(request.get("QUERY_STRING", "")).get("sid", [""])[0]
        )
        if (
            connection
            and runtime.is_websocket(request)
            and not runtime.is_websocket(connection.request)
        ):
            connection.request = request
        if connection and request["REQUEST_METHOD"] == "POST":
            max_packets = (
                polling.MAX_PACKETS if connection.sender else polling.MAX_PACKETS_BEFORE_A_KEY
            )
            if fault := polling.buffer_body(request, MAX_MESSAGE_BYTES, max_packets):
                self.drop(connection, fault)
        try:
            return self._app(request, respond)
        except ValueError:  # the frame is not an Engine.IO packet
            for connection in list(self._connections.values()):
                if connection.request["wsgi.input"] is request["wsgi.input"]:
                    self.drop(connection, "it sent nonsense")
            respond("400 Bad Request", [])
            return []

    def _opened(self, connection_id: str, request: WSGIEnvironment) -> None:
        self._socket_io["connect"](connection_id, request)
        self._connections[connection_id] = self._unauthenticated[connection_id] = Connection(
            connection_id, request, time.monotonic()
        )
        if len(self._unauthenticated) > MAX_UNAUTHENTICATED:
            # Drop the oldest, so that idle ones cannot block new ones.
            self.drop(next(iter(self._unauthenticated.values())), "too many have shown no key")

    def _received(self, connection_id: str, message: Any) -> None:
        if not (connection := self._connections.get(connection_id)):
            return
        if connection.sender is None:
            connection.handshake_messages += 1
            if connection.handshake_messages > 3 or len(str(message)) > MAX_HANDSHAKE_BYTES:
                self.drop(connection, "it showed no key")
        else:
            if socket := self._engine.sockets.get(connection_id):
                # Count any message as a pong, since the real one may be queued behind a long burst.
                socket.schedule_ping()
            self.scheduler.begin(connection.sender, connection.table_id)
        try:
            if self.is_open(connection):
                self._socket_io["message"](connection_id, message)
        except (ValueError, LookupError, TypeError):
            self.drop(connection, "it sent nonsense")
        finally:
            self.scheduler.end(connection.sender)

    def _closed(self, connection_id: str, reason: str) -> None:
        self._unauthenticated.pop(connection_id, None)
        if connection := self._connections.pop(connection_id, None):
            self._on_close(connection)
        self._socket_io["disconnect"](connection_id, reason)

    def _send_packet(self, connection_id: str, packet: Any) -> None:
        connection = self._connections.get(connection_id)
        socket = self._engine.sockets.get(connection_id)
        if not connection or not socket:
            return
        if not socket.queue.qsize():
            connection.backlog = 0
            # Writing directly is cheaper than waking the writer, which is idle if `getting`.
            if socket.queue.getting() and runtime.send_immediately(
                connection.request, packet.encode()
            ):
                return
        if connection.backlog > MAX_BACKLOG_BYTES:
            self.drop(connection, "it has stopped reading")
            return
        connection.backlog += len(packet.data) + _PACKET_BYTES
        self._queue(connection_id, packet)
