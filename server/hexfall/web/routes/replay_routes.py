"""The routes that serve a fight's replay, and its log as text."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort
from msgspec import Meta

from hexfall.store.store import Store
from hexfall.table.journal import history
from hexfall.table.journal.onlooker import ONLOOKER, Onlooker, is_onlooker
from hexfall.table.journal.replay import replay
from hexfall.table.journal.transcript import Format, Style, transcript
from hexfall.table.messages import LogEntry, TableView
from hexfall.table.state import AnyTable, JournalEntry
from hexfall.table.views import SeatView
from hexfall.web.routes.api import authenticate, query, reply
from hexfall.web.runtime import run_in_thread, yield_to_others
from hexfall.web.sockets.socket_server import SocketServer
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Id, Value

ENTRIES_PER_READ = 50
MAX_EXPORTED = 20_000
MAX_AT_ONCE = 2
"""The limit on concurrent requests from one seat."""

Seq = Annotated[int, Meta(ge=0, le=2**31)]


class HistoryQuery(Value, frozen=True):
    seat: Id | None = msgspec.field(name="as", default=None)
    """The seat whose view the GM wants."""
    since: Seq | None = None


class ReplayQuery(HistoryQuery, frozen=True):
    until: Seq | None = None


class LogQuery(HistoryQuery, frozen=True):
    format: Format = "markdown"
    sums: bool = False
    chat: bool = True
    whispers: bool = False
    picture: Annotated[str, Meta(max_length=2000)] = ""


class Transcript(Value, frozen=True):
    text: str
    seq: int
    state: TableView
    """The table as the same seat sees it, from which the picture is drawn."""


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    api = Blueprint("replay", __name__, url_prefix="/api")
    busy: list[tuple[str, str | None]] = []

    def journal(table_id: str, last: int) -> Iterator[JournalEntry]:
        """Yields the journal, newest first, and lets other tables run between entries."""
        for end in range(last, 0, -ENTRIES_PER_READ):
            for entry in reversed(store.entries(table_id, end - ENTRIES_PER_READ + 1, end)):
                yield_to_others()
                yield entry

    @contextmanager
    def open_history(
        asked: HistoryQuery,
    ) -> Iterator[tuple[AnyTable, Iterator[history.HistoryStep], str | None]]:
        access = authenticate(store, "gm", "player")
        table_id, seat = str(access.table_id), asked.seat or access.seat
        table = socket_server.table(table_id).table
        if seat != access.seat:
            if access.role != "gm":
                abort(403, "Only the GM may look as another seat.")
            if seat != ONLOOKER:
                table.require_seat(str(seat))
        if busy.count(asker := (table_id, access.seat)) >= MAX_AT_ONCE:
            abort(429, "Hexfall is still working on this seat's last replay or export.")
        busy.append(asker)
        try:
            yield table, history.walk_back(table, journal(table_id, table.seq)), seat
        finally:
            busy.remove(asker)

    @api.get("/replay")
    def fight_replay() -> Response:
        asked = query(ReplayQuery)
        with open_history(asked) as (table, steps_back, seat):
            until = table.seq if asked.until is None else asked.until
            return reply(replay(table, steps_back, seat, until, asked.since))

    @api.get("/log")
    def log_as_text() -> Response:
        asked = query(LogQuery)
        style = Style(asked.format, asked.sums, asked.chat, asked.whispers, asked.picture)
        with open_history(asked) as (table, steps_back, seat):
            is_for_anyone = is_onlooker(table, seat) and authenticate(store).role == "gm"
            onlooker = Onlooker(table) if is_for_anyone else None
            watcher = onlooker.watcher if onlooker else SeatView.of(table, seat)
            entries: list[LogEntry] = []
            for count, step in enumerate(steps_back):
                if step.entry.seq <= (asked.since or 0):
                    break
                if count == MAX_EXPORTED:
                    raise Refusal(f"An export holds at most {MAX_EXPORTED} steps. Ask for fewer.")
                entries += onlooker.read(step) if onlooker else watcher.read([step.entry])
                if asked.since is None and step.starts_combat:
                    break
            text = run_in_thread(transcript, table.title, entries[::-1], style)
            return reply(Transcript(text, table.seq, watcher.shown))

    return api
