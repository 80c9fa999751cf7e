"""Decides when each table posts. It polls the database, so a command does no work for it."""

import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import sqlalchemy as sa
from msgspec.structs import replace

from hexfall.live.live_table import LOG_PAGE
from hexfall.posting import delivery
from hexfall.posting.text import Post
from hexfall.posting.turns import Awaited, awaited, summarise
from hexfall.store.posting import Posting, PostingSettings, Progress
from hexfall.store.store import Store
from hexfall.table.state import AnyTable, JournalEntry
from hexfall.web import runtime
from hexfall.web.sockets.socket_server import SocketServer
from hexfall.web.subprocess_jobs import run_with_deadline
from hexfall_rules.engine.events import Refusal

POLL_SECONDS = 2.0
SEND_SECONDS = 45
RETRY_SECONDS = (60, 300, 1800, 6 * 3600)
"""The last repeats."""
MAX_AT_ONCE = 4

log = logging.getLogger(__name__)


@dataclass
class _Watch:
    """What this worker has seen of one table. The times are monotonic."""

    seq: int = -1
    wait: Awaited | None = None
    began: float = 0
    away_since: float = 0
    is_busy: bool = False


def seat_since(table: AnyTable, seat: str | None) -> int:
    return table.seats[seat].since if seat else 0


def mention_of(settings: PostingSettings, table: AnyTable, seat: str | None) -> str:
    player = seat, seat_since(table, seat)
    return next((each.text for each in settings.mentions if (each.seat, each.since) == player), "")


def _mentions(settings: PostingSettings, table: AnyTable, seats: Iterable[str | None]) -> str:
    return " ".join(filter(None, (mention_of(settings, table, seat) for seat in seats)))


def _is_same(wait: Awaited | None, earlier: Awaited | None) -> bool:
    return wait.continues(earlier) if wait else earlier is None


class Poster:
    def __init__(
        self, store: Store, socket_server: SocketServer, link: Callable[[], str | None]
    ) -> None:
        """Starts polling. `link` returns the address at which players reach the server, if any."""
        self._store, self._sockets, self._link = store, socket_server, link
        self._watches: dict[str, _Watch] = {}
        self._slots = runtime.lock(MAX_AT_ONCE)
        runtime.spawn(self._poll)

    def service_name(self, address: str) -> str:
        return self._call(delivery.service_name, address) or ""

    def send_test(self, posting: Posting) -> None:
        """Posts at once, with every mention, or raises a `Refusal`."""
        table = self._sockets.table(posting.table_id).table
        mentions = _mentions(posting.settings, table, (None, *table.seats))
        headline = "This is a test. Turns will be posted here."
        post = Post(table.title, mentions, headline, [], self._link())
        self._call(delivery.deliver, posting.settings.address, post)
        if posting.progress.problem:
            self._store.postings.advance(
                posting, replace(posting.progress, problem=None, retry_at=0)
            )

    def _call(self, work: Callable[..., str | None], *arguments: object) -> str | None:
        try:
            return run_with_deadline(SEND_SECONDS, work, *arguments)
        except Refusal:
            raise
        except TimeoutError:
            raise Refusal(f"The service did not answer within {SEND_SECONDS} seconds.") from None
        except Exception as error:  # its text may quote the address
            raise Refusal(f"Apprise failed with {type(error).__name__}.") from None

    def _poll(self) -> None:
        while True:
            runtime.pause(POLL_SECONDS)
            _attempt(self._check_all)

    def _check_all(self) -> None:
        postings = {each.table_id: each for each in self._store.postings.every()}
        # Only a worker that has a table loaded knows who is at it.
        for table_id in self._sockets.kept_elsewhere(postings):
            del postings[table_id]
        for table_id in self._watches.keys() - postings.keys():
            del self._watches[table_id]
            self._sockets.show_posting_problem(table_id, None)
        for table_id, seq in self._store.progress(postings).items() if postings else ():
            watch = self._watches.setdefault(table_id, _Watch())
            self._sockets.show_posting_problem(table_id, postings[table_id].progress.problem)
            if not watch.is_busy:
                watch.is_busy = True
                runtime.spawn(self._check_alone, postings[table_id], watch, seq)

    def _check_alone(self, posting: Posting, watch: _Watch, seq: int) -> None:
        _attempt(lambda: self._check(posting, watch, seq))
        watch.is_busy = False

    def _check(self, posting: Posting, watch: _Watch, seq: int) -> None:
        table_id, settings, progress, _ = posting
        now, has_changed = time.monotonic(), False
        if watch.seq != seq:
            watch.seq = seq  # first, so that a damaged table is not loaded at every poll
            try:
                wait = awaited(self._sockets.read_table(table_id))
            except sa.exc.DBAPIError:
                watch.seq = -1
                raise
            if has_changed := not _is_same(wait, watch.wait):
                watch.began, watch.away_since = now, now
            watch.wait = wait
        wait = watch.wait
        if wait and self._are_all_online(table_id, wait):
            watch.away_since = now
        if _is_same(wait, progress.announced):
            return
        if old := progress.announced:
            # If an undo brings that wait back, it is news again, unless it was gone only briefly
            # and its player never answered it.
            has_lasted = now - watch.began >= settings.wait_seconds
            since = self._entries(posting, seq) if has_changed else ()
            if has_lasted or any(entry.seat in old.seats for entry in since):
                forgotten = self._store.postings.advance(posting, replace(progress, announced=None))
                if not forgotten:
                    return
                posting = forgotten
        is_too_soon = wait == progress.trying and time.time() < progress.retry_at
        if wait and now - watch.away_since >= settings.wait_seconds and not is_too_soon:
            with self._slots:
                self._announce(posting, wait)

    def _are_all_online(self, table_id: str, wait: Awaited) -> bool:
        return set(wait.seats) <= set(self._sockets.online(table_id))

    def _entries(self, posting: Posting, seq: int) -> list[JournalEntry]:
        """Returns the latest of the entries that no post has covered."""
        first = max(posting.progress.seq, seq - LOG_PAGE) + 1
        return self._store.entries(posting.table_id, first, seq)

    def _announce(self, posting: Posting, wait: Awaited) -> None:
        table_id, settings, progress, _ = posting
        table = self._sockets.read_table(table_id)
        if awaited(table) != wait or self._are_all_online(table_id, wait):
            return
        if self._sockets.kept_elsewhere([table_id]):  # it was opened while this waited for a slot
            return
        tries = progress.tries if wait == progress.trying else 0
        # Other workers leave it alone until then. If this one is killed, it is tried again.
        retry_at = time.time() + 2 * SEND_SECONDS
        progress = replace(progress, trying=wait, tries=tries + 1, retry_at=retry_at)
        if not (claimed := self._store.postings.advance(posting, progress)):
            return
        summary = summarise(table, wait, self._entries(posting, table.seq), runtime.yield_to_others)
        post = Post(table.title, _mentions(settings, table, wait.seats), *summary, self._link())
        try:
            self._call(delivery.deliver, settings.address, post)
            progress = Progress(table.seq, announced=wait)
        except Refusal as refusal:
            log.warning("Table %s could not post: %s", table_id, refusal)
            retry_at = time.time() + RETRY_SECONDS[min(tries, len(RETRY_SECONDS) - 1)]
            progress = replace(progress, problem=str(refusal), retry_at=retry_at)
        self._store.postings.advance(claimed, progress)


def _attempt(work: Callable[[], None]) -> None:
    try:
        work()
    except (sa.exc.DBAPIError, Refusal):
        pass  # the socket server reports a failing database or a damaged table
    except Exception:
        log.exception("Posting failed")
