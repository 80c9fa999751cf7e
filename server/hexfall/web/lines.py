"""Socket.IO, and the limits on each line to a browser that Socket.IO itself does not have."""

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

from hexfall.web import packets, polling, runtime
from hexfall.web.origins import is_ours
from hexfall.web.rates import Rates, Turns

LARGEST_MESSAGE = 500_000
LARGEST_GREETING = 2000
MOST_STRANGERS = 1500
SECONDS_TO_SHOW_A_KEY = 10
SECONDS_BETWEEN_PINGS, SECONDS_TO_ANSWER_A_PING = 10, 20
LARGEST_BACKLOG = 8_000_000
"""In bytes. The cost of a queued packet is taken to be its length and `_PACKET_BYTES`."""
_PACKET_BYTES = 500
MOST_ALIKE_WARNINGS = 10

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Line:
    id: str
    request: WSGIEnvironment
    """The one that opened it, or that made it a WebSocket."""
    since: float
    """When it last became a stranger's."""
    sender: Hashable = None
    """Whose time its messages take. None for a stranger, who has shown no key yet."""
    table_id: str | None = None
    greetings: int = 0
    backlog: int = 0

    @property
    def is_local(self) -> bool:
        """From this machine, and not by way of a proxy."""
        marks = ("HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO", "HTTP_FORWARDED")
        is_proxied = any(mark in self.request for mark in marks)
        return not is_proxied and self.request["REMOTE_ADDR"] in ("127.0.0.1", "::1")


class Lines:
    def __init__(self, site: Flask, on_close: Callable[[Line], None]) -> None:
        self._warnings = Rates()
        theirs = logging.getLogger("socket.io")
        theirs.setLevel(logging.ERROR)
        theirs.addFilter(lambda _: self._warnings.allows(theirs, MOST_ALIKE_WARNINGS))
        io = SocketIO(  # type: ignore[call-arg]  # the stubs lack `serializer`
            site,
            async_mode=runtime.ASYNC_MODE,
            async_handlers=False,  # so that a browser's commands are decided in order
            max_http_buffer_size=LARGEST_MESSAGE,
            cors_allowed_origins=is_ours,  # type: ignore[arg-type]  # and a function here
            ping_interval=SECONDS_BETWEEN_PINGS,
            ping_timeout=SECONDS_TO_ANSWER_A_PING,
            serializer=packets.Packet,
            json=packets.Json,
            logger=theirs,
            engineio_logger=theirs,
        )
        # Handlers go on the server itself. A Flask request for each would slow every move.
        self._server = io.server  # type: ignore[attr-defined]
        self._engine = engine = self._server.eio
        self._on_close = on_close
        self._lines: dict[str, Line] = {}
        self._strangers: dict[str, Line] = {}
        self.turns = Turns()

        self._socket_io = dict(engine.handlers)
        engine.on("connect", self._opened)
        engine.on("message", self._received)
        engine.on("disconnect", self._closed)
        self._queue, engine.send_packet = engine.send_packet, self._send_packet
        self._site, site.wsgi_app = site.wsgi_app, self._request  # type: ignore[assignment]

    def on(self, event: str, handler: Callable[..., Any]) -> None:
        """The handler is given the line, and then whatever Socket.IO gives."""

        def handle(sid: str, *arguments: Any) -> Any:
            line = self._lines.get(self._server.manager.eio_sid_from_sid(sid, "/"))
            return line and handler(line, *arguments)

        self._server.on(event, handle)

    def is_open(self, line: Line) -> bool:
        return line.id in self._lines

    def recognise(self, line: Line, sender: Hashable, table_id: str) -> None:
        line.sender, line.table_id = sender, table_id
        self._strangers.pop(line.id, None)

    def disown(self, line: Line) -> None:
        """A browser that is turned away hangs up. If it does not, it goes as any stranger does."""
        if self.is_open(line) and line.sender is not None:
            line.sender, line.since = None, time.monotonic()
            self._strangers[line.id] = line

    def send(self, lines: Iterable[Line], event: str, payload: Any) -> None:
        packet = engineio.packet.Packet(engineio.packet.MESSAGE, packets.event(event, payload))
        for line in lines:
            socket = self._engine.sockets.get(line.id)
            # Waking the line's writer costs more than the writing. It is idle if it is `getting`.
            is_idle = socket and socket.queue.getting() and not socket.queue.qsize()
            if not (is_idle and runtime.send_at_once(line.request, packet.encode())):
                self._send_packet(line.id, packet)

    def show_out(self, line: Line) -> None:
        """Tells the browser not to come back. Closing a line alone would have it try again."""
        if sid := self._server.manager.sid_from_eio_sid(line.id, "/"):
            self._server.disconnect(sid)

    def close_all(self) -> None:
        """After what is already queued for each."""
        for socket in list(self._engine.sockets.values()):
            socket.close(wait=False)

    def drop(self, line: Line, why: str) -> None:
        self.warn("Dropped a browser at table %s: %s.", line.table_id or "none", why)
        if socket := self._engine.sockets.pop(line.id, None):
            socket.close(wait=False, abort=True)
        runtime.hang_up(line.request)

    def warn(self, message: str, *values: object) -> None:
        """For what a client can bring about at will, and so must not fill the log."""
        if self._warnings.allows(message, MOST_ALIKE_WARNINGS):
            log.warning(message, *values)

    def tidy(self) -> None:
        self.turns.forget_the_rested()
        too_early = time.monotonic() - SECONDS_TO_SHOW_A_KEY
        for line in [line for line in self._strangers.values() if line.since < too_early]:
            self.drop(line, "it showed no key")

    def _request(self, request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if not request["PATH_INFO"].startswith("/socket.io"):
            if request.get("HTTP_TRANSFER_ENCODING", "").lower() == "chunked":
                request["wsgi.input_terminated"] = True  # or Werkzeug takes the body as empty
            address = request.get("HTTP_X_FORWARDED_FOR") or request["REMOTE_ADDR"]
            self.turns.begin(sender := request.get("HTTP_AUTHORIZATION") or address, None)
            try:
                return self._site(request, respond)
            finally:
                self.turns.end(sender)
        runtime.give_way()
        line = self._lines.get(parse_qs(request.get("QUERY_STRING", "")).get("sid", [""])[0])
        if line and runtime.is_websocket(request) and not runtime.is_websocket(line.request):
            line.request = request
        if line and request["REQUEST_METHOD"] == "POST":
            most = polling.MOST_PACKETS if line.sender else polling.MOST_PACKETS_BEFORE_A_KEY
            if fault := polling.buffer_body(request, LARGEST_MESSAGE, most):
                self.drop(line, fault)
        try:
            return self._site(request, respond)
        except ValueError:  # from a frame that is no Engine.IO packet
            for line in list(self._lines.values()):
                if line.request["wsgi.input"] is request["wsgi.input"]:
                    self.drop(line, "it sent nonsense")
            respond("400 Bad Request", [])
            return []

    def _opened(self, line_id: str, request: WSGIEnvironment) -> None:
        self._socket_io["connect"](line_id, request)
        self._lines[line_id] = self._strangers[line_id] = Line(line_id, request, time.monotonic())
        if len(self._strangers) > MOST_STRANGERS:  # the oldest, so that idlers keep nobody out
            self.drop(next(iter(self._strangers.values())), "too many have shown no key")

    def _received(self, line_id: str, message: Any) -> None:
        if not (line := self._lines.get(line_id)):
            return
        if line.sender is None:
            line.greetings += 1
            if line.greetings > 3 or len(str(message)) > LARGEST_GREETING:
                self.drop(line, "it showed no key")
        else:
            if socket := self._engine.sockets.get(line_id):
                # Any message does for a pong, which may be far back in a script's long burst.
                socket.schedule_ping()
            self.turns.begin(line.sender, line.table_id)
        try:
            if self.is_open(line):
                self._socket_io["message"](line_id, message)
        except (ValueError, LookupError, TypeError):
            self.drop(line, "it sent nonsense")
        finally:
            self.turns.end(line.sender)

    def _closed(self, line_id: str, reason: str) -> None:
        self._strangers.pop(line_id, None)
        if line := self._lines.pop(line_id, None):
            self._on_close(line)
        self._socket_io["disconnect"](line_id, reason)

    def _send_packet(self, line_id: str, packet: Any) -> None:
        line, socket = self._lines.get(line_id), self._engine.sockets.get(line_id)
        if not line or not socket:
            return
        if not socket.queue.qsize():
            line.backlog = 0
        if line.backlog > LARGEST_BACKLOG:
            self.drop(line, "it has stopped reading")
            return
        line.backlog += len(packet.data) + _PACKET_BYTES
        self._queue(line_id, packet)
