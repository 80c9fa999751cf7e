"""The routes that rehearse a map, and show one fight of a rehearsal."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from typing import Any

from flask import Blueprint, Response

from hexfall.scenarios import table_rehearsal
from hexfall.scenarios.table_rehearsal import RehearsalRequest, RunRequest, Setup
from hexfall.store.store import Store
from hexfall.table import maps
from hexfall.web.routes.api import body, json_line, own_table, reply_in_lines
from hexfall.web.runtime import pause
from hexfall.web.sockets.socket_server import SocketServer
from hexfall.web.subprocess_jobs import stream_in_background
from hexfall_rules.engine.events import Refusal

Results = Generator[bytes, None, None]

MAX_AT_ONCE = 2
"""On this server process, where each table may have one."""
HANDOVER_SECONDS = 20
"""How long a table's new job waits for its last one to stop."""
KILL_AFTER_SECONDS = table_rehearsal.MAX_SECONDS + 120


class _Jobs:
    """The tables that have a worker. A table's new job stops its last one."""

    def __init__(self) -> None:
        self._running: set[str] = set()
        self._latest: dict[str, object] = {}

    def results(self, table_id: str, work: Callable[..., Any], *arguments: Any) -> Results:
        with (
            self._worker_slot(table_id) as job,
            closing(stream_in_background(KILL_AFTER_SECONDS, work, *arguments)) as results,
        ):
            for result in results:
                if self._latest.get(table_id) is not job:
                    raise Refusal("Another rehearsal was started at this table.")
                yield result or b""

    @contextmanager
    def _worker_slot(self, table_id: str) -> Iterator[object]:
        self._latest[table_id] = job = object()
        try:
            for _ in range(HANDOVER_SECONDS * 10):
                if table_id not in self._running or self._latest.get(table_id) is not job:
                    break
                pause(0.1)
            if table_id in self._running:
                raise Refusal("This table's last rehearsal is still running. Try again soon.")
            if len(self._running) >= MAX_AT_ONCE:
                raise Refusal("Other tables on this server are rehearsing. Try again in a minute.")
            self._running.add(table_id)
            try:
                yield job
            finally:
                self._running.remove(table_id)
        finally:
            if self._latest.get(table_id) is job:
                del self._latest[table_id]


def routes(store: Store, socket_server: SocketServer) -> Blueprint:
    api = Blueprint("rehearsal", __name__, url_prefix="/api")
    jobs = _Jobs()

    def start(work: Callable[..., Any], kind: type[Setup]) -> Results:
        table_id, asked = own_table(store), body(kind)
        table = socket_server.table(table_id).table
        maps.require_map(table, asked.map)
        return jobs.results(table_id, work, table_rehearsal.encoded_for(table, asked.map), asked)

    @api.post("/rehearse")
    def rehearse() -> Response:
        return reply_in_lines(_as_lines(start(table_rehearsal.progress, RehearsalRequest)))

    @api.post("/rehearsed-fight")
    def rehearsed_fight() -> Response:
        replay = b"".join(start(table_rehearsal.replay_of_run, RunRequest))
        return Response(replay, mimetype="application/json")

    return api


def _as_lines(results: Results) -> Iterator[bytes]:
    """Yields a line for each result, or for an error.

    Empty lines are sent in between, since only a write finds that the browser has cancelled.
    """
    try:
        with closing(results):
            for result in results:
                yield result + b"\n"
    except Refusal as refusal:
        yield json_line({"error": str(refusal)})
