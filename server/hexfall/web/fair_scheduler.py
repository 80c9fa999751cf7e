"""Shares the server's time fairly among senders, by pausing those who use too much."""

import time
from collections.abc import Callable, Hashable

from hexfall.web import runtime

SHARE = 1 / 8
"""The share of the server's time that one sender may use while another table is playing."""
FREE_SECONDS = 0.004
"""A message this cheap is not charged for, if its sender waited for the last answer."""
MAX_CHARGED_SECONDS = 0.1
CREDIT_SECONDS = 0.25
CROWDED_SECONDS = 1


class FairScheduler:
    """Pauses a sender who uses too much of the one thread that serves every table.

    Nothing is refused or lost: a paused sender's socket is just not read. Nobody is paused unless
    another table is playing.
    """

    def __init__(
        self,
        clock: Callable[[], float] = time.perf_counter,
        pause: Callable[[float], None] = runtime.pause,
        soon: Callable[[Callable[[], None]], None] = runtime.call_soon,
    ) -> None:
        self._clock, self._pause, self._soon = clock, pause, soon
        self._rested_at: dict[Hashable, float] = {}
        self._unanswered: set[Hashable] = set()
        self._is_lap_due = False
        self._last_table: str | None = None
        self._served_at = self._another_served_at = -float("inf")
        self._current: tuple[Hashable, str | None, float, bool] | None = None

    def begin(self, sender: Hashable, table_id: str | None) -> None:
        self._stop_clock()
        is_hasty = sender in self._unanswered
        if is_hasty:
            self._pause(0)
        while (owed := self._rested_at.get(sender, 0) - self._clock() - CREDIT_SECONDS) > 0:
            if self._is_crowded(table_id):
                self._pause(owed)
            else:
                self._rested_at[sender] -= owed + 0.001
        self._stop_clock()
        self._current = (sender, table_id, self._clock(), is_hasty)
        self._await_lap()

    def end(self, sender: Hashable) -> None:
        self._stop_clock()
        self._unanswered.add(sender)
        self._await_lap()

    def forget_idle_senders(self) -> None:
        now = self._clock()
        self._rested_at = {sender: at for sender, at in self._rested_at.items() if at > now}

    def _await_lap(self) -> None:
        if not self._is_lap_due:
            self._is_lap_due = True
            self._soon(self._lap)

    def _lap(self) -> None:
        """Stops counting the current sender's time, since other green threads are running."""
        self._is_lap_due = False
        self._unanswered.clear()
        self._stop_clock()

    def _stop_clock(self) -> None:
        if not self._current:
            return
        (sender, table_id, began, is_hasty), now = self._current, self._clock()
        self._current = None
        cost = min(now - began, MAX_CHARGED_SECONDS) - (0 if is_hasty else FREE_SECONDS)
        if cost > 0:
            self._rested_at[sender] = max(self._rested_at.get(sender, 0), began) + cost / SHARE
        if table_id:
            if table_id != self._last_table:
                self._last_table, self._another_served_at = table_id, self._served_at
            self._served_at = now

    def _is_crowded(self, table_id: str | None) -> bool:
        at = self._another_served_at if table_id == self._last_table else self._served_at
        return self._clock() - at < CROWDED_SECONDS
