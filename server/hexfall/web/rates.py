"""Counts what each sender has done lately, in windows long enough to let a script send a burst."""

import time
from collections import Counter
from collections.abc import Callable, Hashable

SECONDS = 10


class Rates:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._window = 0
        self._counts: Counter[Hashable] = Counter()

    def allows(self, sender: Hashable, most: int) -> bool:
        if (window := int(self._clock() // SECONDS)) != self._window:
            self._window, self._counts = window, Counter()
        self._counts[sender] += 1
        return self._counts[sender] <= most
