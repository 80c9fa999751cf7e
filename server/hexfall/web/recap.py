"""After the fight: its replay, and its log as text."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, TypeVar

import msgspec
from flask import Blueprint, Response, abort, request
from msgspec import Meta

from hexfall.store.store import Store
from hexfall.table import past
from hexfall.table.messages import LogEntry, TableView
from hexfall.table.onlooker import ONLOOKER, Onlooker, is_onlooker
from hexfall.table.replay import replay
from hexfall.table.state import AnyTable, Entry
from hexfall.table.transcript import Format, Style, transcript
from hexfall.table.views import Watcher
from hexfall.web.api import key_holder, reply
from hexfall.web.runtime import aside, give_way
from hexfall.web.sockets import Hall
from hexfall_rules.play.events import Refusal
from hexfall_rules.values import Id, Value

ENTRIES_A_READ = 50
MOST_EXPORTED = 20_000
MOST_AT_ONCE = 2
"""For one seat."""

Seq = Annotated[int, Meta(ge=0, le=2**31)]


class Asked(Value, frozen=True):
    seat: Id | None = msgspec.field(name="as", default=None)
    """For the GM: as this seat knows it."""
    since: Seq | None = None


class ReplayAsked(Asked, frozen=True):
    until: Seq | None = None


class LogAsked(Asked, frozen=True):
    format: Format = "markdown"
    sums: bool = False
    chat: bool = True
    whispers: bool = False
    picture: Annotated[str, Meta(max_length=2000)] = ""


class Transcript(Value, frozen=True):
    text: str
    seq: int
    state: TableView
    """As the same seat knows it, for the picture."""


A = TypeVar("A", bound=Asked)


def _asked(kind: type[A]) -> A:
    try:
        return msgspec.convert(request.args.to_dict(), kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"That request is not right: {error}.") from None


def routes(store: Store, hall: Hall) -> Blueprint:
    api = Blueprint("recap", __name__, url_prefix="/api")
    busy: list[tuple[str, str | None]] = []

    def journal(table_id: str, last: int) -> Iterator[Entry]:
        """Newest first. Every table gets its turn between one entry and the next."""
        for end in range(last, 0, -ENTRIES_A_READ):
            for entry in reversed(store.entries(table_id, end - ENTRIES_A_READ + 1, end)):
                give_way()
                yield entry

    @contextmanager
    def looking_back(asked: Asked) -> Iterator[tuple[AnyTable, Iterator[past.Deed], str | None]]:
        access = key_holder(store, "gm", "player")
        table_id, seat = str(access.table_id), asked.seat or access.seat
        table = hall.table(table_id).table
        if seat != access.seat:
            if access.role != "gm":
                abort(403, "Only the GM may look as another seat.")
            if seat != ONLOOKER:
                table.require_seat(str(seat))
        if busy.count(asker := (table_id, access.seat)) >= MOST_AT_ONCE:
            abort(429, "Hexfall is still working on this seat's last replay or export.")
        busy.append(asker)
        try:
            yield table, past.deeds(table, journal(table_id, table.seq)), seat
        finally:
            busy.remove(asker)

    @api.get("/replay")
    def step_by_step() -> Response:
        asked = _asked(ReplayAsked)
        with looking_back(asked) as (table, deeds, seat):
            until = table.seq if asked.until is None else asked.until
            return reply(replay(table, deeds, seat, until, asked.since))

    @api.get("/log")
    def as_text() -> Response:
        asked = _asked(LogAsked)
        style = Style(asked.format, asked.sums, asked.chat, asked.whispers, asked.picture)
        with looking_back(asked) as (table, deeds, seat):
            is_for_anyone = is_onlooker(table, seat) and key_holder(store).role == "gm"
            onlooker = Onlooker(table) if is_for_anyone else None
            watcher = onlooker.watcher if onlooker else Watcher.of(table, seat)
            entries: list[LogEntry] = []
            for count, deed in enumerate(deeds):
                if deed.entry.seq <= (asked.since or 0):
                    break
                if count == MOST_EXPORTED:
                    raise Refusal(f"An export holds at most {MOST_EXPORTED} steps. Ask for fewer.")
                entries += onlooker.read(deed) if onlooker else watcher.read([deed.entry])
                if asked.since is None and deed.starts_combat:
                    break
            text = aside(transcript, table.title, entries[::-1], style)
            return reply(Transcript(text, table.seq, watcher.shown))

    return api
