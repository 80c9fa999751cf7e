"""The listening socket and the green-thread server. Only this module names eventlet."""

import atexit
import errno
import gc
import logging
import os
import socket
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv6Address
from types import SimpleNamespace
from typing import Any, Final, ParamSpec, TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Flask

from hexfall.web.origins import FROM_ELSEWHERE
from hexfall.web.stopping import catch_stops
from hexfall_rules.engine.events import Refusal

# eventlet's resolver is slow to import, and misses some names that the system's finds.
os.environ.setdefault("EVENTLET_NO_GREENDNS", "yes")

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # eventlet warns on import that it is deprecated
    import eventlet
    from eventlet import greenio, hubs, tpool, websocket, wsgi

ASYNC_MODE: Final = "eventlet"
MAX_CONNECTIONS = 10_000
IDLE_TIMEOUT_SECONDS = 75
"""Longer than the minute for which proxies keep an idle connection."""
SHUTDOWN_TIMEOUT_SECONDS = 5

P = ParamSpec("P")
V = TypeVar("V")

log = logging.getLogger(__name__)

_pool = eventlet.GreenPool()
"""Runs every listener's connections."""


def listen(host: str, port: int) -> socket.socket:
    """Opens the listening socket. eventlet's own would share the port, and delay small sends."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def explain_listen_error(error: OSError, host: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use. Stop what is using it, or choose another with --port."
        )
    # os.strerror knows neither Windows' socket errors nor the resolver's.
    cause = (error.strerror or str(error)).partition(" (while attempting")[0].rstrip(".")
    return f"Cannot listen on {host}, port {port}: {cause}."


def address(listener: socket.socket) -> str:
    """Returns the URL at which a browser on this machine reaches the server."""
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def make_drivers_green() -> None:
    """Makes the PostgreSQL and Redis drivers yield while they wait.

    Call it before importing them.
    """
    eventlet.monkey_patch(socket=True, select=True)
    os.environ["PSYCOPG_WAIT_FUNC"] = "wait_select"  # its default waits in C


def pause(seconds: float) -> None:
    """Sleeps, and lets the other green threads run."""
    eventlet.sleep(seconds)


def yield_to_others() -> None:
    """Lets the other green threads run. Long work calls this between its steps."""
    pause(0)


def spawn(work: Callable[P, object], *arguments: P.args, **options: P.kwargs) -> None:
    eventlet.spawn_n(work, *arguments, **options)


def call_soon(work: Callable[[], None]) -> None:
    """Calls `work` after the green threads that are ready have run. `work` must not block."""
    hubs.get_hub().schedule_call_global(0, work)


def lock(holders: int = 1) -> Any:
    return eventlet.Semaphore(holders)


def queue() -> Any:
    return eventlet.Queue()


def run_in_thread(work: Callable[P, V], *arguments: P.args, **options: P.kwargs) -> V:
    """Runs slow work in a real thread and returns its result, so that no table waits for it."""

    def attempt() -> V | Refusal:
        try:
            return work(*arguments, **options)
        except Refusal as refusal:  # the thread pool would print it as an error
            return refusal

    outcome: V | Refusal = tpool.execute(attempt)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def is_websocket(request: WSGIEnvironment) -> bool:
    return bool(request.get("HTTP_UPGRADE", "").lower() == "websocket")


def close_websocket(request: WSGIEnvironment) -> None:
    """Closes a request's WebSocket at once, discarding anything unsent."""
    if is_websocket(request):
        with suppress(OSError):
            request["eventlet.input"].get_socket().shutdown(socket.SHUT_RDWR)


def send_immediately(request: WSGIEnvironment, text: str) -> bool:
    """Sends directly on a request's WebSocket, if it has an idle one. Returns whether it did."""
    own_socket = request.get("hexfall.websocket")
    return own_socket is not None and own_socket.send_immediately(text)


class _WebSocket(websocket.RFC6455WebSocket):  # type: ignore[misc]
    """A WebSocket that limits fragmented messages and yields while reading, unlike eventlet's."""

    _frames = _size = 0

    def __init__(self, sock: Any, request: WSGIEnvironment, *more: Any, **options: Any) -> None:
        super().__init__(sock, request, *more, **options)
        request["hexfall.websocket"] = self

    def send_immediately(self, text: str) -> bool:
        """Sends without blocking. Whatever does not fit is sent before any later message."""
        if self._sendlock.balance < 1:  # another green thread is sending, or waiting to
            return False
        frame = self._pack_message(text)
        try:
            sent = self.socket.fd.send(frame)
        except OSError:
            sent = 0
        if sent < len(frame):
            self._sendlock.acquire()
            spawn(self._finish, frame[sent:])
        return True

    def _finish(self, rest: bytes) -> None:
        try:
            self.socket.sendall(rest)
        except (OSError, EOFError):
            close_websocket(self.environ)
        finally:
            self._sendlock.release()

    @staticmethod
    def _apply_mask(data: bytes, mask: Any, length: int | None = None, offset: int = 0) -> bytes:
        """Unmasks a frame in bulk.

        eventlet goes byte by byte, which can stall every table for 0.1 s.
        """
        key = (bytes(mask) * (len(data) // 4 + 2))[offset % 4 :][: len(data)]
        return (int.from_bytes(data) ^ int.from_bytes(key)).to_bytes(len(data))

    def _recv_frame(self, message: Any = None) -> Any:
        self._frames += 1
        if self._frames % 16 == 0:
            yield_to_others()
        pieces = len(message.data) if message else 0
        read = super()._recv_frame(message)
        if read is message:
            self._size += sum(len(piece) + 8 for piece in read.data[pieces:])
            if self._size > self.max_frame_length:
                raise websocket.FailedConnectionError(1009, "The message is too large.")
        elif not message:
            self._size = 0
        return read


class _Listener(greenio.GreenSocket):  # type: ignore[misc]
    """eventlet's server would stop at the first connection that fails as it is accepted."""

    _logged: set[int | None] = set()

    def accept(self) -> tuple[Any, tuple[str, int]]:
        while True:
            try:
                client, (host, port, *_) = super().accept()
            except OSError as error:
                if error.errno in (errno.EBADF, errno.ENOTSOCK):  # the listener itself is gone
                    raise
                if error.errno not in self._logged:
                    self._logged.add(error.errno)
                    log.warning("A connection could not be accepted: %s", error)
                pause(0.01)
            else:
                # A listener on "::" gives an IPv4 client's address as ::ffff:127.0.0.1.
                mapped = IPv6Address(host).ipv4_mapped if ":" in host else None
                return client, (str(mapped or host), port)


class _Protocol(wsgi.HttpProtocol):  # type: ignore[misc]
    """Has small buffers, since a WebSocket keeps them unused. A large body bypasses them."""

    rbufsize = wbufsize = 2048


def _max_connections() -> int:
    """Leaves some file descriptors for the database and for workers."""
    if sys.platform == "win32":
        return 500  # about as many as select() can watch on Windows
    import resource

    spare = 200
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS + spare
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return max(most - spare, 10)


def _start_server(listener: socket.socket, app: Flask, pool: Any, marks: dict[str, bool]) -> Any:
    return eventlet.spawn(
        wsgi.server,
        _Listener(listener),
        app,
        environ=marks,
        protocol=_Protocol,
        log_output=False,
        debug=False,
        minimum_chunk_size=0,  # progress is streamed in short lines
        custom_pool=pool,
        socket_timeout=IDLE_TIMEOUT_SECONDS,
    )


class ExtraServer:
    """Serves the app on one more address. Its requests never count as this machine's own."""

    def __init__(self, host: str, port: int, app: Flask) -> None:
        self._listener = listen(host, port)
        self.url = address(self._listener)
        # It shares the limit on connections, but does not wait for the others' when it closes.
        pool = SimpleNamespace(spawn=_pool.spawn, waitall=lambda: None)
        self._server = _start_server(self._listener, app, pool, {FROM_ELSEWHERE: True})

    def close(self) -> None:
        """Stops listening, and closes each connection once its running request is answered."""
        self._server.kill()
        self._listener.close()


def serve(
    listener: socket.socket, app: Flask, ready: Callable[[], None], close: Callable[[], None]
) -> None:
    """Serves until asked to stop, then calls `close` and lets running requests finish."""
    websocket.RFC6455WebSocket = _WebSocket
    is_asked_to_stop = catch_stops()
    _pool.resize(_max_connections())
    server = _start_server(listener, app, _pool, {})
    # With the default settings, garbage collection took a sixth of the server's time.
    gc.freeze()
    gc.set_threshold(10_000, 5, 2)
    # glibc keeps free memory of up to twice the largest block that it has freed. With less, it
    # gives back and maps again the memory of every large snapshot, which is a third of a join.
    bytes(2_000_000)
    ready()
    while not is_asked_to_stop() and not server.dead:
        pause(0.2)
    close()
    with eventlet.Timeout(SHUTDOWN_TIMEOUT_SECONDS, False):
        server.kill(SystemExit)  # eventlet then stops accepting connections
        server.wait()
    # It would let the green threads run as Python exits, and they would reopen the database.
    atexit.unregister(tpool.killall)
