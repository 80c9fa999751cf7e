"""Shares the server among senders: by counting what each sends, and by timing it."""

import time
from collections import Counter
from collections.abc import Callable, Hashable

WINDOW_SECONDS = 10


class RateLimiter:
    """Its windows are long enough to let a script send a burst."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._window = 0
        self._counts: Counter[Hashable] = Counter()

    def allows(self, sender: Hashable, most: int) -> bool:
        if (window := int(self._clock() // WINDOW_SECONDS)) != self._window:
            self._window, self._counts = window, Counter()
        self._counts[sender] += 1
        return self._counts[sender] <= most
