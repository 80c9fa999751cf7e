"""Measures what each change to eventlet saves, by running a server without it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import maps
from benchmarks.clients import Server, keys_to, seated, serving, table_of
from benchmarks.measures import until_all_have_it
from benchmarks.result_rows import Measure, Row
from hexfall.store.store import Store

ROUNDS, MOVES_PER_ROUND, LARGE_PER_ROUND = 20, 100, 2
LARGE_MESSAGE = "x" * 490_000

REMOVALS = {
    "nothing": "",
    "writing straight to idle sockets": "runtime.send_immediately = lambda *_: False",
    "unmasking in bulk": "del runtime._WebSocket._apply_mask",
    "the checks on each frame": "del runtime._WebSocket._recv_frame",
}
"""The statement that takes out each change."""


def _processor_ms(pairs: list[tuple[Server, Measure]], times: int) -> list[float]:
    """Returns each server's processor time for one operation. They take turns."""
    before = [server.processor_seconds for server, _ in pairs]
    for _ in range(ROUNDS):
        for _server, measure in pairs:
            for _time in range(times):
                measure()
    used = (server.processor_seconds - was for (server, _), was in zip(pairs, before, strict=True))
    return [1000 * seconds / (ROUNDS * times) for seconds in used]


def overrides() -> Iterator[Row]:
    street = maps.street()
    with ExitStack() as stack:
        moves: list[tuple[Server, Measure]] = []
        large: list[tuple[Server, Measure]] = []
        for name in REMOVALS:
            folder = stack.enter_context(TemporaryDirectory())
            keys = keys_to(Store(Path(folder)), table_of(street))
            arguments = (name, "serve", "--port", "0", "--data", folder)
            server = stack.enter_context(serving("benchmarks.overrides", *arguments))
            clients = seated([server], keys)
            moves.append((server, until_all_have_it(clients, maps.pacing(street))))
            if name in ("nothing", "unmasking in bulk"):
                large.append((server, _large_message(clients[0].emit, clients[0].await_event)))
        usual, *others = _processor_ms(moves, MOVES_PER_ROUND)
        for name, without in zip(list(REMOVALS)[1:], others, strict=True):
            yield Row(f"A move's processor time without {name}", without, "With it", usual, None)
        usual, without = _processor_ms(large, LARGE_PER_ROUND)
        yield Row("A 490 kB message without unmasking in bulk", without, "With it", usual, None)


def _large_message(emit: Callable[..., None], await_event: Callable[[str], str]) -> Measure:
    def measure() -> float:
        emit("earlier", LARGE_MESSAGE)
        await_event("431")
        return 0

    return measure


if __name__ == "__main__":
    from hexfall.cli import main
    from hexfall.web import runtime

    exec(REMOVALS[sys.argv.pop(1)], {"runtime": runtime})
    main()
