"""The listening socket and the green-thread server. Only this module names eventlet."""

import errno
import os
import socket
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Final, ParamSpec, TypeVar

from flask import Flask

from hexfall_rules.play.events import Refusal

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # it announces its retirement on import
    import eventlet
    from eventlet import greenio, tpool, wsgi

ASYNC_MODE: Final = "eventlet"
MOST_CONNECTIONS = 4096

P = ParamSpec("P")
V = TypeVar("V")


def listen(host: str, port: int) -> socket.socket:
    """eventlet's own listener would let a second server share the port, and delay small sends."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=1024)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def explain(error: OSError, host: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use. Stop what is using it, or choose another with --port."
        )
    cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
    return f"Cannot listen on {host}, port {port}: {cause}."


def address(listener: socket.socket) -> str:
    """Where this machine's own browser finds the server."""
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def pause(seconds: float) -> None:
    """Lets the other green threads run meanwhile."""
    eventlet.sleep(seconds)


def give_way() -> None:
    """For long work to call between its steps."""
    pause(0)


def aside(work: Callable[P, V], *arguments: P.args, **options: P.kwargs) -> V:
    """Does slow work in a real thread, so that no table waits for it."""

    def attempt() -> V | Refusal:
        try:
            return work(*arguments, **options)
        except Refusal as refusal:  # the pool would print it as a fault
            return refusal

    outcome: V | Refusal = tpool.execute(attempt)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def serve(listener: socket.socket, site: Flask) -> None:
    with suppress(KeyboardInterrupt):
        wsgi.server(
            greenio.GreenSocket(listener),
            site,
            log_output=False,
            debug=False,
            minimum_chunk_size=0,  # progress is streamed in short lines
            max_size=MOST_CONNECTIONS,
        )
