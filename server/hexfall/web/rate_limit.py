"""Limits how many messages or requests each sender may send in a window of time."""

import time
from collections import Counter
from collections.abc import Callable, Hashable

WINDOW_SECONDS = 10


class RateLimiter:
    """Counts each sender's messages in fixed windows, long enough to allow a script's burst."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._window = 0
        self._counts: Counter[Hashable] = Counter()

    def allows(self, sender: Hashable, most: int) -> bool:
        if (window := int(self._clock() // WINDOW_SECONDS)) != self._window:
            self._window, self._counts = window, Counter()
        self._counts[sender] += 1
        return self._counts[sender] <= most
