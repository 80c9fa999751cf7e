"""Catches the ways in which a system asks the server to stop, so that it can stop cleanly."""

import signal
import sys
import time
from collections.abc import Callable
from typing import Any

SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGUSR1", "SIGUSR2", "SIGXCPU")
"""Each system has only some of these."""
SECONDS_WINDOWS_WAITS = 5
_CTRL_CLOSE_EVENT = 2
"""Logging off and shutting down have higher numbers. Ctrl+C and Ctrl+Break have lower ones."""

_console_handlers: list[Any] = []  # ctypes would free a handler that nothing refers to


def catch_stops() -> Callable[[], bool]:
    """Installs the handlers. The result says whether any of them has been called."""
    asked: list[bool] = []  # setting an Event takes a lock, which a signal handler must not
    for name in SIGNALS:
        number = getattr(signal, name, None)
        is_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
        if number and not is_nohup:
            signal.signal(number, lambda *_: asked.append(True))
    if sys.platform == "win32":
        import ctypes

        def on_console_event(event: int) -> bool:
            if event < _CTRL_CLOSE_EVENT:
                return False
            asked.append(True)
            time.sleep(SECONDS_WINDOWS_WAITS)  # Windows ends the process when this returns
            return True

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return lambda: bool(asked)
