"""Runs a program until this script's standard input closes.

The server holds the other end of that pipe, so the program ends with the server on any system,
even if the server is killed. This is run as a script, and imports nothing of Hexfall's.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

_JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000


class _JobLimits(ctypes.Structure):
    """Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION. Only the flags are set."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("process_limit", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("priorities", ctypes.c_uint32 * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def _join_windows_job() -> None:
    """Makes Windows end all of this process's descendants when it ends, however it ends."""
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = _JobLimits(flags=_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)
        kernel.SetInformationJobObject(
            job, _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))


def _kill(child: subprocess.Popen[bytes]) -> None:
    """Kills the child's own children too, since a package manager may have put a launcher first."""
    with suppress(OSError):
        if sys.platform == "win32":
            child.kill()  # this process then ends, and its job ends the rest
        else:
            os.killpg(child.pid, signal.SIGKILL)


def main(command: list[str]) -> int:
    _join_windows_job()
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        print(f"It could not be run: {error.strerror}.", flush=True)
        return 1

    def kill_when_input_closes() -> None:
        with suppress(OSError):
            os.read(sys.stdin.fileno(), 1)
        _kill(child)

    signal.signal(signal.SIGTERM, lambda *_: _kill(child))
    threading.Thread(target=kill_when_input_closes, daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
