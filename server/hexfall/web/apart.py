"""Heavy reading is done in a process of its own. A thread would hold the GIL, and every table."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, TypeVar

from flask import request

from hexfall.web.runtime import aside, give_way, pause
from hexfall_rules.play.events import Refusal

MOST_AT_ONCE = 2
MOST_SECONDS = 180
CHUNK = 1 << 18
LIGHT_BYTES = 256_000
"""A file this small is read in less time than a process takes to start."""

V = TypeVar("V")

_turns = threading.BoundedSemaphore(MOST_AT_ONCE)


def received(most_bytes: int, what: str = "That file") -> bytes:
    """The request's body. A sender on a fast line would otherwise never let a table in."""
    chunks: list[bytes] = []
    size = 0
    while max(size, request.content_length or 0) <= most_bytes:
        if not (chunk := request.stream.read(CHUNK)):
            return aside(b"".join, chunks)
        chunks.append(chunk)
        size += len(chunk)
        give_way()
    raise Refusal(f"{what} is at most {most_bytes // 10**6} MB.")


def apart(work: Callable[..., V], *arguments: Any) -> V:
    """`work` is a module's own function. What it takes and gives must pickle."""
    [outcome] = _made_by(work, arguments)
    made: V = outcome
    return made


def apart_in_steps(work: Callable[..., Iterator[V]], *arguments: Any) -> Generator[V, None, None]:
    """What a generator yields, as it comes. Closing this stops the process."""
    return _made_by(work, arguments)


def _made_by(work: Callable[..., Any], arguments: tuple[Any, ...]) -> Generator[Any, None, None]:
    with _worker() as (jobs, answers):
        aside(_send, (work, arguments), jobs)
        while (answer := aside(_answer, answers))[0] == "made":
            yield answer[1]
    if answer[0] == "refused":
        raise Refusal(answer[1])


@contextmanager
def _worker() -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    while not _turns.acquire(blocking=False):
        pause(0.05)
    try:
        command = [sys.executable, "-P", "-m", "hexfall.importers.worker"]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout
        limit = threading.Timer(MOST_SECONDS, process.kill)
        limit.daemon = True
        limit.start()
        try:
            yield process.stdin, process.stdout
        finally:
            limit.cancel()
            process.kill()
            aside(process.wait)
            process.stdout.close()
    finally:
        _turns.release()


def _send(job: object, pipe: IO[bytes]) -> None:
    with suppress(BrokenPipeError), pipe:  # if it has died, its silence says so
        pickle.dump(job, pipe)


def _answer(pipe: IO[bytes]) -> tuple[str, Any]:
    try:
        answer: tuple[str, Any] = pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):
        raise Refusal(
            f"That file could not be read within {MOST_SECONDS // 60} minutes and the server's "
            "memory."
        ) from None
    return answer
