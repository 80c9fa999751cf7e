"""The timed operations. Each runs once, and returns the seconds that it took."""

import json
import secrets
from collections.abc import Callable, Iterable
from itertools import cycle
from time import perf_counter

from benchmarks import maps
from benchmarks.clients import Client, Server, result_of
from benchmarks.maps import Written
from benchmarks.result_rows import Measure
from hexfall.live.audience import Viewpoint
from hexfall.live.live_table import LiveTable
from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.store.store import Store
from hexfall.table.commands import parse
from hexfall.table.decide import decide
from hexfall.table.state import JournalEntry


def joining(server: Server, player: str, gm: str) -> Measure:
    """From the first packet to the snapshot. The GM is there, and nobody in the seat."""
    host = Client(server.address, gm)

    def measure() -> float:
        host.emit("earlier", 0)  # by whose answer the last to join has been seen off
        host.await_event("431")
        start = perf_counter()
        client = Client(server.address, player)
        took = perf_counter() - start
        client.close()
        return took

    return measure


def opening(store: Store, key: str) -> Measure:
    """What the first to join waits for besides, if the table is not in memory."""
    access = store.keys.find(key)
    assert access and access.table_id
    table_id, seat = access.table_id, access.seat

    def measure() -> float:
        start = perf_counter()
        live = LiveTable[str](store, table_id, send=lambda *_: None)
        live.watch("browser", Viewpoint(seat))
        live.snapshot("browser")
        return perf_counter() - start

    return measure


def until_all_have_it(clients: list[Client], commands: Iterable[Written]) -> Measure:
    sender, upcoming = clients[0], cycle(commands)

    def measure() -> float:
        start = perf_counter()
        sender.send(next(upcoming))
        for client in clients:
            client.await_update()
        took = perf_counter() - start
        sender.await_answer()
        return took

    return measure


def round_trip(client: Client, command: Written, must_have: str | None = None) -> Measure:
    def measure() -> float:
        start = perf_counter()
        client.send(command)
        answer = client.await_event("431")
        took = perf_counter() - start
        result = result_of(answer)
        assert not must_have or result[must_have]
        return took

    return measure


def attack(*, crowded: bool, walled: bool, on: Callable[[Written], Written] = dict) -> Measure:
    """A 12d6 hit, and 7" of flight onto open ground, or 10" that breaks through a wall.

    `on` changes the map first.
    """
    dice = {"to_hit": [1, 1, 2], "damage": [4] * 12, "knockback": [2, 3], "impact": [3] * 4}
    if walled:
        dice |= {"knockback": [1, 1], "impact": [3] * 8}

    def check(impacts: list[Written]) -> None:
        assert [hit["with"] for hit in impacts] == ["backstop" if walled else "ground"]

    return deciding(on(maps.duel(crowded=crowded, walled=walled)), dice, check)


def deciding(scenario: Written, dice: Written, check: Callable[[list[Written]], None]) -> Measure:
    """A duel's attack, in either game. `check` is given what its flight hit."""
    table = read_scenario(json.dumps(scenario).encode()).table
    order = parse(table.game, {"do": "attack", **maps.ATTACK, "dice": dice, "prompts": False})
    journal: dict[int, JournalEntry] = {}

    def measure() -> float:
        start = perf_counter()
        outcome = decide(table, None, order, secrets.randbelow, journal.__getitem__)
        took = perf_counter() - start
        check(outcome.result["knockback"]["impacts"])
        return took

    return measure
