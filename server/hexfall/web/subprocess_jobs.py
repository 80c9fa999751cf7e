"""Runs heavy work in worker processes. A thread would hold the GIL."""

import logging
import multiprocessing
import os
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from typing import IO, Any, TypeVar

import pebble

from hexfall.web import job_worker
from hexfall.web.runtime import lock, pause, run_in_thread
from hexfall_rules.engine.events import Refusal

MAX_AT_ONCE = 2
MAX_SECONDS = 180
BACKGROUND_POLL_SECONDS = 0.25
CHUNK = 1 << 18
LIGHT_BYTES = 256_000
"""A file this small is read in less time than a process takes to start."""

V = TypeVar("V")

log = logging.getLogger(__name__)

_slots = lock(MAX_AT_ONCE)
# A fork would copy the server's sockets and green threads, and Windows has none.
_SPAWN = multiprocessing.get_context("spawn")
_END = object()

# Otherwise a worker would import any pickle.py that is in the host's current folder.
os.environ["PYTHONSAFEPATH"] = "1"


def run_in_process(work: Callable[..., V], *arguments: Any, file: IO[bytes] | None = None) -> V:
    """Calls a module-level function in a worker. Its arguments and its result must pickle.

    A copy of `file`, if there is one, is passed as a last argument.
    """
    [outcome] = _results(work, arguments, file)
    made: V = outcome
    return made


def stream_from_process(
    work: Callable[..., Iterator[V]], *arguments: Any
) -> Generator[V, None, None]:
    """Runs a generator in a subprocess and yields its items. Closing this stops the process."""
    return _results(work, arguments, None)


def stream_in_background(
    seconds: float, work: Callable[..., Any], *arguments: Any
) -> Generator[Any, None, None]:
    """Like `stream_from_process`, but at the lowest priority, and in no upload's place.

    It yields None now and then while it waits, so that its caller can stop it.
    """
    return _results(work, arguments, None, background_seconds=seconds)


def run_with_deadline(seconds: float, work: Callable[..., V], *arguments: Any) -> V:
    """Calls a function that waits on the network, in a worker that takes no upload's place.

    It raises what the function raises, or `TimeoutError`.
    """
    future: Future[V] = run_in_thread(_in_process(seconds)(job_worker.call), work, *arguments)
    while not future.done():
        pause(0.05)
    return future.result()


def _in_process(seconds: float) -> Any:
    # Pebble's types name this option `mp_context`, which it ignores.
    return pebble.concurrent.process(timeout=seconds, context=_SPAWN)  # type: ignore[call-overload]


def _results(
    work: Callable[..., Any],
    arguments: tuple[Any, ...],
    file: IO[bytes] | None,
    background_seconds: float | None = None,
) -> Generator[Any, None, None]:
    is_background = background_seconds is not None
    start = _in_process(background_seconds or MAX_SECONDS)(job_worker.run)
    with nullcontext() if is_background else _slots:
        # One-way pipes, because a two-way one is a socket, which eventlet may make non-blocking.
        their_jobs, jobs = _SPAWN.Pipe(duplex=False)
        results, their_results = _SPAWN.Pipe(duplex=False)
        with their_jobs, their_results:
            future = run_in_thread(start, their_jobs, their_results, is_background)
        with jobs, results:
            try:
                run_in_thread(_send, jobs, (work, arguments, file is not None), file)
                while True:
                    while is_background and not _is_ready(results):
                        pause(BACKGROUND_POLL_SECONDS)
                        yield None
                    if (result := run_in_thread(_receive, results)) is _END:
                        break
                    yield result
                run_in_thread(_require_success, future, is_background)
            finally:
                future.cancel()


def _send(jobs: job_worker.Pipe, job: object, file: IO[bytes] | None) -> None:
    with suppress(OSError):  # the worker has died, which its future reports
        jobs.send(job)
        if file is not None:
            while chunk := file.read(CHUNK):
                jobs.send_bytes(chunk)
            jobs.send_bytes(b"")


def _is_ready(results: job_worker.Pipe) -> bool:
    try:
        return bool(results.poll())
    except OSError:  # on Windows, the worker has ended
        return True


def _receive(results: job_worker.Pipe) -> Any:
    try:
        return results.recv()
    except (EOFError, OSError):
        return _END


def _require_success(future: Future[None], is_background: bool) -> None:
    match error := future.exception():
        case Refusal():
            raise error
        case TimeoutError() | pebble.ProcessExpired() if is_background:
            raise Refusal("That was stopped. The server may be too busy, or short of memory.")
        case TimeoutError():
            raise Refusal(f"That file could not be read within {MAX_SECONDS // 60} minutes.")
        case pebble.ProcessExpired():
            raise Refusal("Reading that file was stopped. The server may have too little memory.")
        case BaseException():
            log.error("A worker process failed", exc_info=error)
            what = "that" if is_background else "that file"
            raise Refusal(f"Hexfall has a fault with {what}. The server's log has more.")
