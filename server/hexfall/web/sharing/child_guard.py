"""Runs a program until this script's standard input closes.

The server holds the other end of that pipe, so the program ends with the server on any system,
even if the server is killed. This is run as a script, and imports nothing of Hexfall's.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress


def _kill(child: subprocess.Popen[bytes]) -> None:
    """Kills the child's own children too, since a package manager may have put a launcher first."""
    with suppress(OSError):
        if sys.platform == "win32":
            tree = ["taskkill", "/F", "/T", "/PID", str(child.pid)]
            subprocess.run(tree, stdin=subprocess.DEVNULL, capture_output=True)
        else:
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()


def main(command: list[str]) -> int:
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
