"""Measures many tables on one server: throughput, and how much one table can slow another."""

import multiprocessing
import selectors
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import cycle
from multiprocessing.synchronize import Barrier, Event
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

import pytest

from benchmarks import maps
from benchmarks.clients import (
    TIMEOUT_SECONDS,
    Client,
    Server,
    hexfall,
    keys_to,
    relayed,
    seated,
    side_by_side,
    table_of,
)
from benchmarks.maps import Written
from benchmarks.measures import until_all_have_it
from benchmarks.result_rows import Row
from hexfall.store.store import Store
from tests.services import PostgreSQL, Redis

TABLES, SHARED_TABLES, STORED = 100, 40, 1000
ROUNDS, SECONDS_PER_ROUND = 4, 1.5
MOVES_PER_ROUND, FLOOD_AHEAD = 200, 20


class Crowd:
    """At each table one player moves again as soon as the last move is answered."""

    def __init__(self, tables: list[list[Client]]) -> None:
        pacing = maps.pacing(maps.street())
        self._moves = {clients[0]: cycle(pacing) for clients in tables}
        self._selector = selectors.DefaultSelector()
        for client in (client for clients in tables for client in clients):
            self._selector.register(client.socket, selectors.EVENT_READ, client)

    def commands_a_second(self) -> float:
        start, answered = perf_counter(), 0
        for mover, moves in self._moves.items():
            mover.send(next(moves))
        waiting = len(self._moves)
        while waiting:
            ready = self._selector.select(TIMEOUT_SECONDS)
            assert ready, "the server has stopped answering"
            for key, _ in ready:
                if key.data.skim():
                    answered += 1
                    if perf_counter() < start + SECONDS_PER_ROUND:
                        key.data.send(next(self._moves[key.data]))
                    else:
                        waiting -= 1
        return answered / (perf_counter() - start)


def _rates(*crowds: Crowd) -> list[float]:
    """They take turns, after one round to warm up."""
    taken = [[crowd.commands_a_second() for crowd in crowds] for _ in range(1 + ROUNDS)]
    return [median(each) for each in zip(*taken[1:], strict=True)]


def _streets(store: Store, count: int) -> list[list[str]]:
    table = table_of(maps.street())
    return [keys_to(store, table) for _ in range(count)]


def busy_table() -> Iterator[Row]:
    with side_by_side() as (server, store, relay):
        relaying = Crowd([relayed(relay, 6)])
        # A new table for each round, since one player would otherwise pass their rate limit.
        taken = [
            (Crowd([seated([server], keys)]).commands_a_second(), relaying.commands_a_second())
            for keys in _streets(store, 1 + ROUNDS)
        ]
        ours, theirs = (median(each) for each in zip(*taken[1:], strict=True))
        yield Row("Moves at one table", ours, "The relay", theirs, 0.85, "a second", at_least=True)


def crowd() -> Iterator[Row]:
    with side_by_side() as (server, store, relay):
        ours, theirs = _rates(
            Crowd([seated([server], keys) for keys in _streets(store, TABLES)]),
            Crowd([relayed(relay, 6) for _ in range(TABLES)]),
        )
        title = f"{TABLES} tables of six"
        yield Row(f"{title}, commands", ours, "The relay", theirs, 0.6, "a second", at_least=True)
        yield Row(f"{title}, memory", server.megabytes, "The relay", relay.megabytes, 2, "MB")


def idle() -> Iterator[Row]:
    def start(folder: str) -> tuple[float, float]:
        began = perf_counter()
        with hexfall(folder) as server:
            return 1000 * (perf_counter() - began), server.megabytes

    with TemporaryDirectory() as full, TemporaryDirectory() as empty:
        store, table = Store(Path(full)), table_of(maps.street())
        for _ in range(STORED):
            keys_to(store, table)
        store.close()
        taken = [(*start(full), *start(empty)) for _ in range(1 + 5)]
    time, memory, bare_time, bare_memory = map(median, zip(*taken[1:], strict=True))
    yield Row(f"Starting with {STORED:,} stored tables", time, "With none", bare_time, 1.2)
    yield Row("The same, memory", memory, "With none", bare_memory, 1.2, "MB")


def _flood(address: str, key: str, commands: list[Written], meet: Barrier, stop: Event) -> None:
    """It keeps commands waiting at the server, in a process of its own."""
    client, upcoming, unanswered = Client(address, key), cycle(commands), 0
    meet.wait(TIMEOUT_SECONDS)
    deadline = perf_counter() + TIMEOUT_SECONDS
    while unanswered or not stop.is_set():
        while unanswered < FLOOD_AHEAD and not stop.is_set():
            client.send(next(upcoming))
            unanswered += 1
        client.await_event("431")
        unanswered -= 1
        assert perf_counter() < deadline


def _stall(address: str, key: str, _: list[Written], meet: Barrier, stop: Event) -> None:
    """It keeps asking for snapshots, and never reads one."""
    client = Client(address, key)
    meet.wait(TIMEOUT_SECONDS)
    deadline = perf_counter() + TIMEOUT_SECONDS
    with suppress(OSError):  # it has been dropped
        while not stop.wait(0.02) and perf_counter() < deadline:
            client.emit("resync")


Nuisance = Callable[[str, str, list[Written], Barrier, Event], None]


def neighbours() -> Iterator[Row]:
    street, duel = maps.street(), maps.duel(crowded=True, walled=True)
    nuisances: list[tuple[str, Nuisance, Written, list[Written]]] = [
        ("floods another table with moves", _flood, street, maps.pacing(street)),
        ("floods another table with previews", _flood, duel, [{"do": "aim", **maps.ATTACK}]),
        ("has stopped reading at another table", _stall, duel, []),
    ]
    with side_by_side() as (server, store, _):
        for does, nuisance, scenario, commands in nuisances:
            gm = keys_to(store, table_of(scenario))[-1]
            clients = seated([server], keys_to(store, table_of(street)))
            move = until_all_have_it(clients, maps.pacing(street))
            quiet: list[float] = []
            beside: list[float] = []
            for _round in range(ROUNDS):
                quiet += (1000 * move() for _ in range(MOVES_PER_ROUND))
                meet, stop = multiprocessing.Barrier(2), multiprocessing.Event()
                arguments = (server.address, gm, commands, meet, stop)
                process = multiprocessing.Process(target=nuisance, args=arguments, daemon=True)
                process.start()
                meet.wait(TIMEOUT_SECONDS)
                beside += (1000 * move() for _ in range(MOVES_PER_ROUND))
                stop.set()
                process.join(TIMEOUT_SECONDS)
                assert process.exitcode == 0
            yield Row(f"A move while a GM {does}, mean", mean(beside), "In peace", mean(quiet), 2)


def workers() -> Iterator[Row]:
    with ExitStack() as stack:
        try:
            database = stack.enter_context(PostgreSQL()).new_database()
            shared = ("--database", database, "--message-queue", stack.enter_context(Redis()).url)
        except pytest.skip.Exception as missing:
            print(f"Left out: {missing}")
            return
        folder = stack.enter_context(TemporaryDirectory())
        store = Store(Path(folder), database)
        pair: list[Server] = [stack.enter_context(hexfall(folder, *shared)) for _ in range(2)]

        def dealt(deal: Callable[[int], list[Server]]) -> Crowd:
            tables = enumerate(_streets(store, SHARED_TABLES))
            return Crowd([seated(deal(number), keys) for number, keys in tables])

        one, apart, across = _rates(
            dealt(lambda _: pair[:1]),
            dealt(lambda number: [pair[number % 2]]),
            dealt(lambda number: pair if number % 2 else pair[::-1]),
        )
        title = f"{SHARED_TABLES} tables on PostgreSQL and two workers, each table on one"
        yield Row(title, apart, "One worker", one, None, "a second")
        yield Row("The same, each table on both", across, "One worker", one, None, "a second")
