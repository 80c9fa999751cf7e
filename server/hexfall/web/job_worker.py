"""Runs one job from `subprocess_jobs` in a worker process."""

import gc
import signal
import sys
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from tempfile import TemporaryFile
from typing import Any

from hexfall_rules.engine.events import Refusal

Pipe = Any
"""One end of a `multiprocessing.Pipe`, whose class differs between systems."""


def _stop_quietly() -> None:
    """Pebble's own handler prints a traceback if it is stopped just as the process ends."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def call(work: Callable[..., Any], *arguments: Any) -> Any:
    """Runs a job whose arguments and result are small enough for Pebble to pass."""
    _stop_quietly()
    return work(*arguments)


def _lower_priority() -> None:
    """Lets this process have only the processor time that no other wants."""
    import psutil

    with suppress(psutil.AccessDenied):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
        else:
            psutil.Process().nice(19)


def run(jobs: Pipe, results: Pipe, is_background: bool = False) -> None:
    """Receives the job and any file that follows it, and sends back each of its results."""
    if is_background:
        _lower_priority()
    else:
        gc.disable()  # the process runs one short job, and collecting would add a fifth to its time
    _stop_quietly()
    try:
        with results, ExitStack() as opened:
            work, arguments, has_file = jobs.recv()
            if has_file:
                file = opened.enter_context(TemporaryFile())
                file.writelines(iter(jobs.recv_bytes, b""))
                file.seek(0)
                arguments = (*arguments, file)
            outcome = work(*arguments)
            for each in outcome if isinstance(outcome, Generator) else [outcome]:
                results.send(each)
    except Refusal as refusal:
        raise Refusal(str(refusal)) from None  # a subclass may not pickle
    except MemoryError:
        raise Refusal("The server has too little memory to read that file.") from None
