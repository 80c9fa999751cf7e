"""The host's routes that set where a table posts. None of them sends the address back."""

from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta

from hexfall.posting.text import mention, mention_hint
from hexfall.store.posting import Mention, PostingSettings
from hexfall.store.store import Store
from hexfall.table.state import AnyTable
from hexfall.web.poster import Poster, mention_of, seat_since
from hexfall.web.routes.api import authenticate, body, reply, require_table
from hexfall.web.sockets.socket_server import SocketServer
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Id, Value

DEFAULT_WAIT_SECONDS = 60
NO_ADDRESS = "This table has no address to post to yet."


class SeatMention(Value, frozen=True):
    seat: Id | None
    """None for the GM."""
    mention: Annotated[str, Meta(max_length=120)]


class PostingChange(Value, frozen=True):
    """A field that is left out keeps its value, as does each seat that is not listed."""

    address: Annotated[str, Meta(max_length=2000)] = ""
    wait_seconds: Annotated[int, Meta(ge=1, le=7200)] | None = None
    mentions: tuple[SeatMention, ...] = ()


class PostingStatus(Value, frozen=True):
    service: str
    wait_seconds: int
    mentions: list[SeatMention]
    mention_hint: str
    problem: str | None


def _changed(settings: PostingSettings, change: PostingChange, table: AnyTable) -> PostingSettings:
    mentions = {each.seat: each for each in settings.mentions}
    for each in change.mentions:
        if each.seat:
            table.require_player(each.seat)
        text = mention(settings.service, each.mention)
        mentions[each.seat] = Mention(each.seat, seat_since(table, each.seat), text)
    wait_seconds = change.wait_seconds or settings.wait_seconds
    return PostingSettings(settings.address, settings.service, wait_seconds, (*mentions.values(),))


def routes(store: Store, socket_server: SocketServer, poster: Poster) -> Blueprint:
    api = Blueprint("posting", __name__, url_prefix="/api/tables/<table_id>")

    def table_for_host(table_id: str) -> AnyTable:
        authenticate(store, "host")
        return existing(table_id)

    def existing(table_id: str) -> AnyTable:
        require_table(store, table_id)
        return socket_server.table(table_id).table

    def status(table_id: str, table: AnyTable) -> Response:
        if not (posting := store.postings.of(table_id)):
            return reply(None)
        _, settings, progress, _ = posting
        seats = (None, *(seat for seat in table.seats if seat not in table.spectators))
        mentions = [SeatMention(seat, mention_of(settings, table, seat)) for seat in seats]
        hint = mention_hint(settings.service)
        return reply(
            PostingStatus(settings.service, settings.wait_seconds, mentions, hint, progress.problem)
        )

    @api.get("/posting")
    def read(table_id: str) -> Response:
        return status(table_id, table_for_host(table_id))

    @api.post("/posting")
    def change(table_id: str) -> Response:
        authenticate(store, "host")
        wanted, table = body(PostingChange), existing(table_id)
        address = wanted.address.strip()
        service = poster.service_name(address) if address else ""
        posting = store.postings.of(table_id)
        old = posting.settings if posting else PostingSettings("", "", DEFAULT_WAIT_SECONDS)
        if address and address != old.address:
            mentions = old.mentions if service == old.service else ()
            new = PostingSettings(address, service, old.wait_seconds, mentions)
            store.postings.start(table_id, _changed(new, wanted, table), table.seq)
        elif posting:
            store.postings.change(table_id, _changed(old, wanted, table))
        else:
            raise Refusal(NO_ADDRESS)
        return status(table_id, table)

    @api.post("/test-post")
    def test(table_id: str) -> Response:
        table = table_for_host(table_id)
        if not (posting := store.postings.of(table_id)):
            raise Refusal(NO_ADDRESS)
        poster.send_test(posting)
        return status(table_id, table)

    @api.post("/stop-posting")
    def stop(table_id: str) -> Response:
        table_for_host(table_id)
        store.postings.stop(table_id)
        return reply(None)

    return api
