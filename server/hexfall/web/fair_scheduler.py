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
PLAYING_SECONDS = 1
"""A table counts as playing for this long after it was last served."""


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
        self._paid_off_at: dict[Hashable, float] = {}
        """When each sender's share will have covered the time that it has used."""
        self._unanswered: set[Hashable] = set()
        self._is_switch_due = False
        self._last_table: str | None = None
        self._served_at = self._another_served_at = -float("inf")
        self._current: tuple[Hashable, str | None, float, bool] | None = None

    def begin(self, sender: Hashable, table_id: str | None) -> None:
        self._stop_clock()
        did_not_wait = sender in self._unanswered
        if did_not_wait:
            self._pause(0)
        while (owed := self._paid_off_at.get(sender, 0) - self._clock() - CREDIT_SECONDS) > 0:
            if self._is_another_table_playing(table_id):
                self._pause(owed)
            else:
                self._paid_off_at[sender] -= owed + 0.001
        self._stop_clock()
        self._current = (sender, table_id, self._clock(), did_not_wait)
        self._watch_for_switch()

    def end(self, sender: Hashable) -> None:
        self._stop_clock()
        self._unanswered.add(sender)
        self._watch_for_switch()

    def forget_idle_senders(self) -> None:
        now = self._clock()
        self._paid_off_at = {sender: at for sender, at in self._paid_off_at.items() if at > now}

    def _watch_for_switch(self) -> None:
        if not self._is_switch_due:
            self._is_switch_due = True
            self._soon(self._on_switch)

    def _on_switch(self) -> None:
        """Stops counting the current sender's time, since other green threads are running."""
        self._is_switch_due = False
        self._unanswered.clear()
        self._stop_clock()

    def _stop_clock(self) -> None:
        if not self._current:
            return
        (sender, table_id, began, did_not_wait), now = self._current, self._clock()
        self._current = None
        cost = min(now - began, MAX_CHARGED_SECONDS) - (0 if did_not_wait else FREE_SECONDS)
        if cost > 0:
            self._paid_off_at[sender] = max(self._paid_off_at.get(sender, 0), began) + cost / SHARE
        if table_id:
            if table_id != self._last_table:
                self._last_table, self._another_served_at = table_id, self._served_at
            self._served_at = now

    def _is_another_table_playing(self, table_id: str | None) -> bool:
        at = self._another_served_at if table_id == self._last_table else self._served_at
        return self._clock() - at < PLAYING_SECONDS
