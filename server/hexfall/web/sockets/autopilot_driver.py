"""Plays the tokens that play themselves, one command at a time, while somebody is at the table."""

import logging
import secrets
import time
from dataclasses import dataclass, field

from hexfall.live.live_table import LiveTable
from hexfall.table import autoplay
from hexfall.table.autopilot import HandOver, hand_overs
from hexfall.table.decide import Outcome
from hexfall.table.state import AnyTable, Pace
from hexfall.web.sockets.connections import Connection
from hexfall_rules.engine.autopilot.plans import Plan

TICK_SECONDS = 0.1
PAUSE_SECONDS: dict[Pace, float] = {"slow": 3, "steady": 1.5, "quick": 0.4}
QUIET_STEP_SHARE = 1 / 3
"""The share of a pause that follows a step with nothing to watch, such as setting levels."""
EVENING_SECONDS = 12 * 3600
"""How long a player's character stays handed over."""

log = logging.getLogger(__name__)


def _situation(table: AnyTable) -> object:
    """Returns a value that changes with whatever a plan depends on. Chat leaves it alone."""
    return table.fight_changed_at, table.paused, table.autopilot


@dataclass(eq=False)
class AutopilotDriver:
    """One table's driver on one worker.

    Every worker that has the table may try a step. The journal takes only the first, and the
    others then find a new situation, and wait again.
    """

    live: LiveTable[Connection]
    _seen: object = None
    _due_at: float | None = None
    _begun: Plan | None = None
    _written_at: dict[int, float] = field(default_factory=dict)

    def is_due(self, seats_online: list[str | None]) -> bool:
        """Whether `play` should be called now. It is not due again until that has returned."""
        table = self.live.table
        if not table.autopilot.orders or set(seats_online) <= set(table.spectators):
            self._seen = None
        elif self._seen != _situation(table):
            self._wait(table)
        elif self._due_at is not None and self._due_at <= time.monotonic():
            self._due_at = None
            return True
        return False

    def play(self) -> None:
        seen, begun = self._seen, self._begun
        try:
            table, _, progress = self.live.apply(lambda table: self._step(table, seen, begun))
        except BaseException:
            self._seen = None  # so that it is tried again, as when the database is back
            raise
        if progress:
            self._wait(table, 1 if progress.is_eventful else QUIET_STEP_SHARE)
            self._begun = progress.rest

    def _wait(self, table: AnyTable, share: float = 1) -> None:
        has_work = self._expired(table) or autoplay.next_actor(table)
        self._seen, self._begun, self._due_at = _situation(table), None, None
        if has_work:
            self._due_at = time.monotonic() + share * PAUSE_SECONDS[table.autopilot.pace]

    def _expired(self, table: AnyTable) -> list[HandOver]:
        current, earliest = list(hand_overs(table)), time.time() - EVENING_SECONDS
        for seq in {each.orders.since for each in current} - self._written_at.keys():
            self._written_at[seq] = self.live.written_at(seq)
        return [each for each in current if self._written_at[each.orders.since] < earliest]

    def _step(self, table: AnyTable, seen: object, begun: Plan | None) -> Outcome:
        if ended := self._expired(table):
            return autoplay.hand_back(table, ended)
        if seen != _situation(table) or not (actor := autoplay.next_actor(table)):
            return Outcome(table, None, None)
        if self.live.is_unattended:
            return autoplay.stop(table, "unattended")
        try:
            return autoplay.play_step(table, actor, begun, secrets.randbelow, self.live.entry)
        except Exception:
            log.exception("The autopilot failed")
            return autoplay.stop(table, "stuck")
