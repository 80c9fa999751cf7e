"""Counts what each sender has done in the present second."""

import time
from collections import Counter
from collections.abc import Callable, Hashable


class Rates:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._second = 0
        self._counts: Counter[Hashable] = Counter()

    def allows(self, sender: Hashable, most: int) -> bool:
        if (second := int(self._clock())) != self._second:
            self._second, self._counts = second, Counter()
        self._counts[sender] += 1
        return self._counts[sender] <= most
