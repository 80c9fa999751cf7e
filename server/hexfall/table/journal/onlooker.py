"""The log for anyone to read: what any player's character saw, and none of the GM's secrets.

It is the GM's usual export, so it does not depend on whether there is a spectators' seat.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from msgspec.structs import replace

from hexfall.table.arrivals import NEVER, Newcomer, arrival
from hexfall.table.journal.history import HistoryStep
from hexfall.table.messages import LogEntry
from hexfall.table.seats import SPECTATORS
from hexfall.table.state import AnyTable
from hexfall.table.views import SeatView
from hexfall_rules.board.known.secret_doors import public_board
from hexfall_rules.board.sight.cell_mask import subtract
from hexfall_rules.engine.events import HiddenEvents
from hexfall_rules.engine.fight import EVERYONE, Fight, Token
from hexfall_rules.engine.visibility import fog
from hexfall_rules.engine.visibility.invisibility import undetected

ONLOOKER = SPECTATORS


def is_onlooker(table: AnyTable, seat: str | None) -> bool:
    return seat == ONLOOKER and (seat not in table.seats or table.seats[seat].watches)


class Onlooker:
    """Reads a table's history steps, which must come newest first.

    From before the first player arrived, it leaves out what the GM went on to hide.
    """

    def __init__(self, table: AnyTable) -> None:
        fight = fog.update_fog(table.fight, table.fight, (), [ONLOOKER])
        self.watcher = SeatView.of(replace(table, fight=fight), ONLOOKER)
        self._first_arrival = min((arrival(table, seat) for seat in table.seats), default=NEVER)
        self._last_states: dict[str, Token] = {}
        for inactive in table.maps.values():
            self._last_states |= inactive.fight.tokens
        self._last_states |= fight.tokens
        self._last_board = fight.board
        self._is_covered_later = False
        self._vanish_later: set[str] = set()

    def read(self, step: HistoryStep) -> tuple[LogEntry, ...]:
        entry, before, after = step.entry, step.before.fight, step.after.fight
        if step.changes_the_fight:
            self._last_states = before.tokens | after.tokens | self._last_states
            if entry.seq < self._first_arrival:
                self._vanish_later |= _vanished(before, after)
        watcher = self.watcher._replace(newcomer=self._newcomer(entry.seq))
        shown = watcher.read(
            [replace(entry, hidden_events=_missed_by_all(entry.hidden_events.values()))]
        )
        if entry.changes_map:
            self._last_board, self._is_covered_later = before.board, False
        elif entry.seq < self._first_arrival and _covers(before, after):
            self._is_covered_later = True
        return shown

    def _newcomer(self, seq: int) -> Newcomer:
        if seq >= self._first_arrival:
            return Newcomer()
        names = {
            key: token.name
            for key, token in self._last_states.items()
            if not token.hidden
            and (token.owner or not (self._is_covered_later or key in self._vanish_later))
        }
        board = None if self._is_covered_later else public_board(self._last_board).board
        return Newcomer(self._first_arrival, names, board)


def _covers(before: Fight[Any], after: Fight[Any]) -> bool:
    """Whether fog has fallen on anything."""
    if before is after or after.board.fog == "off":
        return False
    areas = ((then.explored, after.memory_of(s).explored) for s, then in before.memories.items())
    is_less_explored = any(then is not now and subtract(then, now) for then, now in areas)
    return before.board.fog != after.board.fog or is_less_explored


def _vanished(before: Fight[Any], after: Fight[Any]) -> set[str]:
    """Returns the tokens that have turned invisible, and that no player's character senses."""
    turned = {token.id for token in after.invisible_tokens if token.id in before.tokens}
    turned -= {token.id for token in before.invisible_tokens}
    return turned.intersection(*(undetected(after, seat) for seat in after.parties))


def _missed_by_all(by_seat: Iterable[HiddenEvents]) -> dict[str, HiddenEvents]:
    if not (hidden := list(by_seat)):
        return {}
    unseen = set(hidden[0].unseen).intersection(*(each.unseen for each in hidden))
    hexes = set(hidden[0].unseen_hexes).intersection(*(each.unseen_hexes for each in hidden))
    missed_all = all(each.missed_all for each in hidden)
    stops = {
        (cell, height)
        for cell, height in chain.from_iterable(each.unseen_stops for each in hidden)
        if all(cell in each.unseen_hexes or (cell, height) in each.unseen_stops for each in hidden)
    }
    aliases = hidden[0].aliases
    return {EVERYONE: HiddenEvents(tuple(unseen), tuple(hexes), aliases, missed_all, tuple(stops))}
